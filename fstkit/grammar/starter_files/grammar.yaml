# yaml-language-server: $schema=grammar.schema.json
#
# A grammar to start from, with a few English nouns. Replace them with your language, piece by piece.
#
#   fstkit analyze grammar.yaml cats     analyse a word
#   fstkit inflect grammar.yaml fox-PL   generate one
#   fstkit why grammar.yaml foxs         see why a word fails
#   fstkit check grammar.yaml            run the tests at the end of this file
#   fstkit serve grammar.yaml            work in a browser
language: My language

# Roots can live in a spreadsheet, saved as CSV. A YAML file can be included too.
include:
  - roots.csv

# Every letter, in named sets. A letter may be several characters, as ch and sh are here.
letters:
  V: a e i o u
  C: b c ch d f g h j k l m n p q r s sh t v w x y z

# More sets, for rules.
sets:
  Sibilant: s z x ch sh

# The slots of a word, in order. Brackets make a slot optional.
template:
  - (prefix)
  - ROOT
  - (number)

# The morphs of each slot, as `GLOSS: morph`. The hyphen shows where a morph attaches.
slots:
  prefix:
    small: mini-
  number:
    by-class:               # each root names its class
      regular:
        PL: -s
      old:
        PL: -en

# More roots, beside those in roots.csv.
roots:
  ox: {gloss: ox, class: old}

# Sound and spelling changes, applied from top to bottom. + is a morph boundary and # the edge of the word.
rules:
  e-insertion: |
    ∅ -> e / Sibilant + _ s #
  y-to-ie: |
    y -> i e / C _ + s #

# Tests: words with their gloss lines...
words:
  cats: cat-PL
  foxes: fox-PL
  oxen: ox-PL
  minicities: small-city-PL

# ...and words that must not be accepted, with the reason.
never:
  foxs: e-insertion is obligatory
  oxes: the ending of another class

# Statements that are proved for every word.
properties:
  no bare s after a sibilant: {if: PL, lacks: "Sibilant s #"}
