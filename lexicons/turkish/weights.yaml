# Which reading comes first. A weight is the natural logarithm of how much rarer a morph is than an empty slot, rounded:
# 2 is one word in 7, 3 one in 20, 5 one in 150 and 7 one in 1,000. They follow counts in 25,000 words of plain text.
weights:
  number: 2
  possessor: {3SG.POSS: 2, 3PL.POSS: 4, 1SG.POSS: 4, 2SG.POSS: 5, 1PL.POSS: 5, 2PL.POSS: 5}
  associative: 7
  case: {ACC: 2, DAT: 2, LOC: 2, GEN: 2, ABL: 3, INS: 3, EQU: 5}
  relative: 4

  stem-voice: 5
  causative: 3
  passive: 3
  auxiliary: 7
  ability: 3
  negation: 2
  possibility: 4
  tense: {PST: 1, PROG: 2, AOR: 2, EVID: 2, FUT: 3, IMP: 3, OPT: 4, COND: 4, NEC: 5, IPFV: 5}
  non-finite: 3             # but for these:
  VN: 2
  SBJ.PTCP: 2
  OBJ.PTCP: 2
  AOR.PTCP: 4
  CVB.ever: 5
  CVB.since: 7
  OPT.PTCP: 7

  early-plural: 3
  adverbial: 5
  copula: {COP.PST: 3, COP.COND: 5, COP.EVID: 6, COP.PST.COND: 9, COP.EVID.COND: 9}
  person: {3SG: 0, 1SG: 2, 2SG: 3, 1PL: 3, 2PL: 3, 3PL: 2, 3PL.ASSERT: 7}
  conditional: 7
  assertion: {ASSERT: 4, EMPH: 4}

  derivation: 5
  deverbal: 6
  sound: 1
  series: 3
