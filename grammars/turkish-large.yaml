# Standard Turkish: inflection, productive derivation, compounds and the closed classes.
#
# A language model wrote this grammar from its own knowledge of Turkish. No speaker has checked it.
# The roots are a sample. benchmarks/turkish.py adds 26,000 more, and measures the result on a treebank.
language: Turkish

include:
  - ../lexicons/turkish/nominals.yaml
  - ../lexicons/turkish/verbs.yaml
  - ../lexicons/turkish/predicates.yaml
  - ../lexicons/turkish/derivation.yaml
  - ../lexicons/turkish/weights.yaml
  - ../lexicons/turkish/closed-classes.yaml
  - ../lexicons/turkish/roots.yaml

letters:
  Vowel: a â e ı i î o ö u û ü
  Voiced: b c d g ğ j l m n r v y z w
  Voiceless: ç f h k p s ş t q x
  Apostrophe: "'"

# Suffixes are written as in a reference grammar. [-yI / V _, -I] is -(y)I, and a capital is left to the rules:
# A is a or e.  I is ı, i, u or ü.  D is d or t.  Ç is c or ç.  K is k or ğ.
abstract: A I D Ç K

sets:
  V: Vowel A I
  Consonant: Voiced Voiceless
  C: Consonant D Ç K
  Back: a â ı o u û

# Writers differ over the circumflex, which marks a long vowel or a palatal k, g or l.
spelling: {â: a, î: i, û: u, ka: kâ, ga: gâ, la: lâ, i: î, ku: kû}

# A slot in brackets may be empty. A suffix with a `template` starts that template afresh, so that
# gör-üş-tür-ül-me-si passes through verb, verb again and verbal-noun.
templates:
  noun: &nominal
    - ROOT
    - (derivation)
    - (number)
    - (possessor)
    - (associative)
    - (case)
    - (relative)
    - (early-plural) requires LOC
    - (adverbial)
    - (copula) requires person
    - (person)
    - (assertion)
  adjective: *nominal       # any adjective can stand for a noun
  pronoun: *nominal
  name: *nominal
  verbal-noun: *nominal
  participle: *nominal
  tense-participle: [ROOT, (derivation), (number), (possessor) excludes AOR, (case)]
  infinitive: [ROOT, (derivation), (case), (adverbial), (copula) requires person, (person), (assertion)]
  numeral:                  # written as one word on cheques: iki-bin-üç-yüz-elli-dört '2354'
    [ROOT, (ROOT:power), (ROOT:unit), (ROOT:power), (ROOT:ten), (ROOT:unit), (series), (derivation), (number),
     (possessor), (case), (relative), (copula) requires person, (person), (assertion)]

  verb:
    - ROOT
    - (stem-voice)
    - (causative) x2
    - (passive) x2
    - (deverbal)
    - (auxiliary)
    - (ability)
    - (negation)
    - (possibility)
    - (non-finite)
    - tense
    - (early-plural)
    - (adverbial)
    - (copula)
    - person
    - (conditional)
    - (assertion)
  copular-verb: [ROOT, (adverbial), copula, person]
  predicate: &predicate [ROOT, (early-plural), (adverbial), (copula) requires person, (person), (assertion)]
  question-particle: *predicate
  postposition: *predicate

  adverb: [ROOT, (derivation), (relative), (copula) requires person, (person) requires copula, (assertion)]
  ideophone: [ROOT, (sound)]
  converb: [ROOT, (relative)]
  determiner: [ROOT]
  conjunction: [ROOT]
  particle: [ROOT]
  interjection: [ROOT]

features:
  subject: 1SG 2SG 3SG 1PL 2PL 3PL
  kind: time unit ten power     # words of time take -ki; the others are the parts of a numeral

agree:
  subject: early-plural person

open:                       # the shape of a root that the guesser may propose
  ROOT: (Consonant) Vowel (Consonant (Consonant) Vowel)* (Consonant) (Consonant)

rules:
  harmony:
    apply: left-to-right    # each vowel follows the one before it; a root's mark overrules its own vowel
    rule: |
      A -> e / <front> C* _
      A -> a / Back C* _
      A -> e
      I -> ü / {o, ö, u, û, ü} C* <front> C* _
      I -> i / <front> C* _
      I -> u / <round> C* _
      I -> ı / {a, â, ı} C* _
      I -> u / {o, u, û} C* _
      I -> ü / {ö, ü} C* _
      I -> i
  softening: |
    K -> ğ / _ V
    K -> k
  voicing: |
    {D, Ç} -> {t, ç} / Voiceless _
    {D, Ç} -> {d, c}
  free-copula:              # i-di, i-miş, i-se, i-ken
    rule: "y -> ∅ / # i _"
    requires: copular-verb
  apostrophe:               # Ankara'da, but Ankaralı
    rule: "∅ -> ' / <name> + _"
    excludes: derivation

unimorph:
  noun: N
  adjective: ADJ
  pronoun: PRO
  name: PROPN
  numeral: NUM
  verb: V
  verbal-noun: V.MSDR
  infinitive: V;NFIN
  participle: V.PTCP
  tense-participle: V.PTCP
  converb: V.CVB
  copular-verb: AUX
  predicate: AUX
  question-particle: PART;INT
  postposition: ADP
  adverb: ADV
  ideophone: ADV
  determiner: DET
  conjunction: CONJ
  particle: PART
  interjection: INTJ
