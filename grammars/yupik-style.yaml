# A word with recursive derivation, as in Yupik languages. The language is invented.
language: Yupik-style (invented)

letters:
  V: a i u e
  C: g k l m n ng p q r s t v y

depth: 8
templates:
  noun: [ROOT, (noun-postbase), number, (case)]
  verb: [ROOT, (verb-postbase), mood, person]

# A postbase leads to a template, where the word may take another. Some drop the consonant before them.
slots:
  noun-postbase:
    big: {form: -pig, drop: C, template: noun}
    little: {form: -sur, drop: C, template: noun}
    have: {form: -ngte, drop: C, template: verb}
    make: {form: -li, drop: C, template: verb}
  verb-postbase:
    want: {form: -yug, template: verb}
    NEG: {form: -nite, drop: C, template: verb}
    place.for: {form: -vig, template: noun, lemma: yes}
    one.who: {form: -ter, drop: C, template: noun, lemma: yes}
  number:
    SG: {form: ∅, hidden: yes}
    PL: {form: -t, drop: C, excludes: case}
  case:
    LOC: {form: -mi, drop: C}
  mood:
    IND: [-tu / C _, -gu]
  person: {1SG: -nga, 3SG: -q}

roots:
  mayar: {gloss: boat, template: noun}
  tuna: {gloss: house, template: noun}
  kalur: {gloss: eat, template: verb}
  sime: {gloss: sleep, template: verb}

rules:
  final-stops: |
    {g, r} -> {k, q} / _ #

unimorph: {noun: N, verb: V, 1SG: 1;SG, 3SG: 3;SG}

words:
  mayaq: boat
  mayat: boat-PL
  mayapik: boat-big
  mayapiliguq: boat-big-make-IND-3SG
  mayapiliyugtunga: boat-big-make-want-IND-1SG
  kalurvik: eat-place.for
  kalurvimi: eat-place.for-LOC
  kalurvingteyuniteguq: eat-place.for-have-want-NEG-IND-3SG
  mayapiliyunitetesut: boat-big-make-want-NEG-one.who-little-PL
never:
  mayali: a verb needs its mood and person
  simepik: big goes on nouns
properties:
  no word ends in g or r: {lacks: "{g, r} #"}
