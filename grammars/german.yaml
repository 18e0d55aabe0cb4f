# A circumfix, inflection classes and a listed stem. A toy fragment: no speaker has checked it.
language: German (toy)

letters:
  V: a ä e i o ö u ü
  C: b c ch d f g h j k l m n p r s ß t v w z

template:
  - (particle)              # added last, so it stands outside the circumfix
  - ROOT
  - inflection

slots:
  particle:
    open: auf-
  inflection:
    by-class:
      weak: {INF: -en, PRS.3SG: -t, PTCP: ge-...-t}
      unstressed: {like: weak, PTCP: -t}
      strong: {like: weak, PTCP: ge-...-en}

roots:
  arbeit: {gloss: work, class: weak}
  mach: {gloss: make, class: weak}
  sing: {gloss: sing, class: strong, stems: {PTCP: sung}}
  studier: {gloss: study, class: unstressed}

rules:
  epenthesis: |
    ∅ -> e / {t, d} + _ t #

words:
  gemacht: make-PTCP
  aufgemacht: open-make-PTCP
  gearbeitet: work-PTCP
  gesungen: sing-PTCP
  studiert: study-PTCP

never:
  gemach: half a circumfix
  geaufmacht: the particle is outside
  gestudiert: no ge- before an unstressed syllable
  gesingen: the listed stem blocks the regular one
