# Root-and-pattern morphology, with a circumfix that agrees in aspect. A toy fragment: no speaker has checked it.
language: Arabic (toy, romanised)

letters:
  V: a i u ā ī ū
  C: b k l q r š t w y

template:
  - ROOT
  - stem                    # a pattern turns the root's radicals into a stem
  - person

agree:
  aspect: stem person
features:
  aspect: PFV IPFV

slots:
  stem:
    by-class:
      a-u: {PFV: {pattern: C1 a C2 a C3}, IPFV: {pattern: C1 C2 u C3}}
      i-a: {PFV: {pattern: C1 a C2 i C3}, IPFV: {pattern: C1 C2 a C3}}
    CAUS.PFV: {pattern: C1 a C2 C2 a C3}      # beside `by-class`, so for every class
    PASS.PFV: {pattern: C1 u C2 i C3}
  person:
    3SG.M.PFV: -a
    3SG.M.IPFV: ya-...-u

roots:
  k t b: {gloss: write, class: a-u}
  q w l: {gloss: say, class: a-u}
  š r b: {gloss: drink, class: i-a}

rules:
  hollow-roots: |
    a w a -> ā / C _ C
    u w i -> ī / C _ C
    w u -> ū / C _ C

words:
  kataba: write:PFV-3SG.M.PFV
  yaktubu: write:IPFV-3SG.M.IPFV
  kattaba: write:CAUS.PFV-3SG.M.PFV
  kutiba: write:PASS.PFV-3SG.M.PFV
  šariba: drink:PFV-3SG.M.PFV
  qāla: say:PFV-3SG.M.PFV
  qīla: say:PASS.PFV-3SG.M.PFV
  yaqūlu: say:IPFV-3SG.M.IPFV

never:
  yakatabu: aspect clash
  šaraba: wrong stem vowel
