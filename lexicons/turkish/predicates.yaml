# What ends a predicate, whether it is a verb or not: the copula and the person.
slots:
  early-plural:             # gel-miş-ler-di, beside gel-miş-ti-ler
    3PL: {form: -lAr, requires: adverbial or copula or assertion, excludes: number}

  adverbial:
    while: {form: [-yken / V _, -ken], excludes: PST or COND or OPT, template: converb, kind: time}
    as.if:
      form: {either: [-ÇAsInA, [-ymIşçAsInA / V _, -mIşçAsInA]]}
      excludes: PST or COND or OPT or copular-verb
      template: converb

  copula:
    COP.PST: {form: [-yDI / V _, -DI], class: k}
    COP.COND: {form: [-ysA / V _, -sA], class: k, excludes: COND or OPT}
    COP.EVID: {form: [-ymIş / V _, -mIş], class: ∅, excludes: PST}
    COP.PST.COND: {form: [-yDIysA / V _, -DIysA], class: k, excludes: COND or OPT}
    COP.EVID.COND: {form: [-ymIşsA / V _, -mIşsA], class: k, excludes: PST or COND or OPT}

  # The long endings are the rule. Class k has the short ones, which follow -DI and -sA.
  person:
    1SG: [-yIm / V _, -Im]
    2SG: -sIn
    3SG: {form: ∅, requires: tense or copula}
    1PL: [-yIz / V _, -Iz]
    2PL: -sInIz
    3PL: {form: -lAr, requires: tense or copula or case or predicate, excludes: early-plural}
    3PL/2: {form: ∅, gloss: 3PL, hidden: yes, requires: early-plural}     # already said
    3PL.ASSERT: {form: -DIrlAr, excludes: early-plural or assertion}
    by-class:
      k: {1SG: -m, 2SG: -n, 1PL: -k, 2PL: -nIz, 3PL.ASSERT: []}
      optative: {1PL: -lIm, 3PL.ASSERT: []}
      imperative:
        1SG: []
        2SG: ∅
        3SG: -sIn
        1PL: []
        2PL: {either: [[-yIn / V _, -In], [-yInIz / V _, -InIz]]}
        3PL: -sInlAr
        3PL.ASSERT: []
      after-z: {1SG: [], 1PL: []}
      without-z: {1SG: -m, 2SG: [], 3SG: [], 2PL: [], 3PL: [], 3PL.ASSERT: []}

  conditional:              # gel-di-n-se, beside gel-di-yse-n
    COP.COND: {form: -sA, requires: PST, excludes: 3SG or 3PL or COND}

  assertion:                # -DIr states a fact or a firm guess; -A makes a plea: gel-se-n-e 'do come'
    ASSERT: {form: -DIr, excludes: PST or COND}
    EMPH: {form: -A, requires: COND and 2SG or COND and 2PL, excludes: copula or conditional}

unimorph:
  COP: ∅
  EMPH: ∅
  ASSERT: DECL
  person: {1SG: 1;SG, 2SG: 2;SG, 3SG: 3;SG, 1PL: 1;PL, 2PL: 2;PL, 3PL: 3;PL}
  early-plural: ∅

words:
  evdeyim: house-LOC-1SG
  hastaydık: ill-COP.PST-1PL
  öğretmenmişsiniz: teacher-COP.EVID-2PL
  güzeldir: beautiful-ASSERT
  çocukken: child-while
  geliyordum: come-PROG-COP.PST-1SG
  gelmişlerdi: come-EVID-3PL-COP.PST
  gelmiştiler: come-EVID-COP.PST-3PL
  gelseydin: come-COND-COP.PST-2SG
  gelmezdim: come-NEG-AOR-COP.PST-1SG
  gelmiştirler: come-EVID-3PL.ASSERT
  geldinse: come-PST-2SG-COP.COND
  giderken: go-AOR-while
  değilim: not-1SG
  musunuz: Q-2PL
  miydi: Q-COP.PST-3SG
  idim: be-COP.PST-1SG
  iken: be-while
never:
  hastadı: the copula is y after a vowel
  geldiyim: the past takes the short endings
  gelmişlerdim: one subject cannot be both
  geldiken: -ken does not follow the past
  geldiymiş: what was witnessed is not hearsay
  geldidir: -DIr does not follow the past
