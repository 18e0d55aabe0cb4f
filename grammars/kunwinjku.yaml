# Kunwinjku verbs.
#
# Kunwinjku belongs to the Bininj people of West Arnhem Land. No speaker has checked this grammar.
# Its facts come from William Lane's grammar (github.com/abbottLane/local-word-discovery, MIT licence), from
# kunwok.org, and from Lane and Bird (2020), "Bootstrapping Techniques for Polysynthetic Morphological Analysis".
language: Kunwinjku

include:
  - ../lexicons/kunwinjku/pronominals.yaml
  - ../lexicons/kunwinjku/prefixes.yaml
  - ../lexicons/kunwinjku/nouns.yaml
  - ../lexicons/kunwinjku/reduplication.yaml
  - ../lexicons/kunwinjku/roots.yaml
  - ../lexicons/kunwinjku/conjugations.yaml

letters:
  V: a e i o u
  C: b d rd dj k g h m n rn nj ng l rl rr r w y     # g is the Gundjeihmi spelling of k
sets:
  Nasal: m n rn nj ng
abstract: M

template:
  - pronominal
  - (directional)
  - (aspect)
  - (misc1) x3
  - (benefactive)
  - (misc2)
  - (aspect) requires misc2
  - (general-noun)
  - (body-part)
  - (adjective)
  - (comitative)
  - (reduplication)       # `--without reduplication` leaves it out
  - ROOT
  - (derivation)
  - tam

features:
  tense: NPST PST
  valence: intransitive transitive

agree:
  tense: pronominal tam   # IMP and IRR have no tense, so they take either prefix
  valence: {slots: pronominal ROOT, unless: benefactive or comitative}

rules:
  directional: |
    M -> m / V _
    M -> k u m
  ngarr-re: |
    r -> ∅ / # ng a rr + _
  flapping:
    note: Only after a prefix of one syllable. That condition is inferred from word counts, and has exceptions.
    rule: |
      d -> rr / {#, +} C* V + _ V

# The shapes of morphs that the lexicon may lack, for the guesser.
open:
  ROOT: C V (C C* V)* C*
  general-noun: C V (C C* V) (C C* V) C*
  body-part: C V (C C* V) (C C* V) C*

unimorph:
  ROOT: V
  pronominal:
    {1SG: 1;SG, 2SG: 2;SG, 3SG: 3;SG, 12M: 1;INCL, 12UA: 1;DU;INCL, 1UA: 1;DU, 2UA: 2;DU, 3UA: 3;DU,
     1PL: 1;PL, 2PL: 2;PL, 3PL: 3;PL, PST: ∅, NPST: ∅,
     ">1": ARGAC1, ">1SG": ARGAC1SG, ">1UA": ARGAC1DU, ">1PL": ARGAC1PL,
     ">2": ARGAC2, ">2UA": ARGAC2DU, ">2PL": ARGAC2PL,
     ">3SG": ARGAC3SG, ">3HSG": ARGAC3SGHUM, ">3UA": ARGAC3DU, ">3PL": ARGAC3PL}
  directional: {towards: VERS, away: ∅}
  aspect: LGSPEC05
  misc1: LGSPEC01
  misc2: LGSPEC02
  general-noun: LGSPEC04
  body-part: LGSPEC03
  adjective: LGSPEC07
  reduplication: REDUP
  derivation: {RR: REFL/RECP, PERSIST: LGSPEC06}
  tam: {NPST: "non{PST}"}

# The tags of Lane and Bird (2020), such as [3sg.3ua.nonpast] and [GIN].
tags:
  pronominal:
    {1SG: 1sg, 2SG: 2sg, 3SG: 3sg, 12M: 12m, 12UA: 12ua, 1UA: 1ua, 2UA: 2ua, 3UA: 3ua,
     1PL: 1pl, 2PL: 2pl, 3PL: 3pl, EXCL: excl, INCL: incl, PST: past, NPST: nonpast,
     ">1": 1, ">1SG": 1sg, ">1UA": 1ua, ">1PL": 1pl, ">2": 2, ">2UA": 2ua, ">2PL": 2pl,
     ">3SG": 3sg, ">3HSG": 3Hsg, ">3UA": 3ua, ">3PL": 3pl}
  directional: {towards: DIR.towards, away: DIR.away}
  general-noun: GIN
  body-part: BPIN
  reduplication: REDUP

words:
  # From Lane and Bird (2020).
  karridjalbebbehni: 1PL.INCL-only-each-ni-NPST
  ngabidkeleminj: 1SG-hand-be.afraid-PST.PFV
  ngakakkeleminj: 1SG-at.night-be.afraid-PST.PFV
  ngarriwokyibidbidbuni: 1PL.EXCL-word-COM-ITER~climb.up-PST.IPFV
  # The alternations.
  karrowen: 3SG.NPST-be.sick-NPST
  kabirridowen: 3PL.NPST-be.sick-NPST
  kamre: 3SG.NPST-towards-go-NPST
  kumwam: 3SG.PST-towards-go-PST.PFV
  ngarre: 12M-go-NPST
  bom: 3SG>3SG.PST-hit-PST.PFV
  # The paper's reduplicated stems, inflected by this grammar.
  karradjdadjke: 3SG>3SG.NPST-ITER~dadjke-NPST
  kabongubongun: 3SG>3SG.NPST-ITER~bongu-NPST
  karengehre: 3SG.NPST-ITER~go-NPST
  kayahyame: 3SG>3SG.NPST-INCEP~yame-NPST
  karrurnhdurndeng: 3SG.NPST-INCEP~return-NPST
  kadjordohdjordmen: 3SG.NPST-EXT~grow.up-NPST
  kawirriwirrkme: 3SG>3SG.NPST-EXT~scratch-NPST

never:
  kadowen: flapping is obligatory after a prefix of one syllable
  kabirrirrowen: no flapping after a longer prefix
  kabirridoweng: a non-past pronominal with a past ending
  kakumre: the directional is m- after a vowel
