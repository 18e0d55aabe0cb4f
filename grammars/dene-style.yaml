# A verb whose entries come in pieces, as in Dene languages. The language is invented.
language: Dene-style (invented)

letters:
  V: a e i o aa ee ii oo
  C: b ch d g h k l ł m n s sh t y z
sets:
  Fricative: s sh h

# Inflection stands between a verb's pieces.
template: [(theme), (plural), (aspect), subject, (classifier), ROOT]

slots:
  plural: {PL: {form: da-, excludes: 1SG or 2SG}}
  aspect: {PFV: yi-}
  subject: {1SG: sh-, 2SG: ni-, 3: ∅}

roots:
  cha: cry
  naane: {gloss: play, form: ne, with: {theme: naa-}, stems: {PFV: nee}}
  hoteł: {gloss: sing, form: teł, with: {theme: ho-}}
  łbe: {gloss: boil, form: be, with: {classifier: ł-}, stems: {PFV: bez}}
  naałmo: {gloss: roll, form: mo, with: {theme: naa-, classifier: ł-}}

rules:
  classifier-loss: |
    ł -> ∅ / Fricative + _ +
  peg: |
    # A verb needs a syllable before its stem.
    ∅ -> y i / # _ (C) (C) + C V (C) #
    ∅ -> y i / # _ C V (C) #

words:
  yicha: 3-cry
  yishcha: 1SG-cry
  nicha: 2SG-cry
  naashne: play-1SG-play
  naadane: play-PL-3-play
  naayishnee: play-PFV-1SG-play
  honiteł: sing-2SG-sing
  niłbe: 2SG-boil-boil
  yishbe: 1SG-boil-boil
  naadałmo: roll-PL-3-roll-roll
never:
  nine: the verb lacks its theme
  naashcha: that theme is another verb's
  nibe: the verb lacks its classifier
