# A verb with tone, of the kind that Bantu languages have. The language is invented.
language: Bantu-style (invented)

letters:
  V: a e i o u
  C: b k l m n p s t w z
tones: {H: á}             # a vowel without an accent is toneless

template: [subject, (tense), (object), ROOT, (extension), ending]

slots:
  subject: {1SG: ni-, 1PL: tu-, 3PL: bá-}
  tense:
    PST: ka-
    FUT: lí-
  object: {3SG.OBJ: mu-, 3PL.OBJ: bá-}
  extension: {APPL: -il, RECP: -an}
  ending:
    IND: -a
    SBJV: {form: -é, melody: ∅, excludes: tense}    # the stem loses its own tones

roots:
  lim: farm
  sek: laugh
  túm: send
  bón: see
  ón: burn

rules:
  elision: |
    a -> ∅ / _ + V
  Meeussen: |
    H -> ∅ / H _
  spreading: |
    # A high tone spreads to the next vowel, but not to the last one.
    ∅ -> H / H _ V

words:
  tulima: 1PL-farm-IND
  tutúma: 1PL-send-IND
  tutúmíla: 1PL-send-APPL-IND             # spreading
  bálíma: 3PL-farm-IND
  bákálimila: 3PL-PST-farm-APPL-IND       # by one vowel only
  bátúmila: 3PL-send-APPL-IND             # Meeussen's rule takes the root's tone, and the prefix's then spreads
  tulíbábona: 1PL-FUT-3PL.OBJ-see-IND
  tutumilé: 1PL-send-APPL-SBJV
  tukóna: 1PL-PST-burn-IND
  bóna: 3PL-burn-IND                      # the prefix's vowel goes, and its tone stays
never:
  tutúmá: no spreading to the last vowel
  bátúmíla: the second of two high tones is lost, so it cannot spread
  tutúmilé: the subjunctive replaces the stem's tones
