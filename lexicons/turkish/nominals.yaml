# Number, possessor and case. The class of the stem so far chooses the next suffix:
#
#   ∅         is regular, like a root with no class
#   n         puts n before a case: after a third-person possessor or -ki, and in kendi, hepsi, biri
#   su        puts y before a possessor or the genitive: su, ne
#   bu        bu, şu, o
#   ben, sen  the personal pronouns, which add the instrumental to the genitive
slots:
  number:
    PL: {form: -lAr, class: ∅}

  possessor:
    1SG.POSS: {form: [-m / V _, -Im], class: ∅}
    2SG.POSS: {form: [-n / V _, -In], class: ∅}
    3SG.POSS: {form: [-sI / V _, -I], class: n}
    1PL.POSS: {form: [-mIz / V _, -ImIz], class: ∅}
    2PL.POSS: {form: [-nIz / V _, -InIz], class: ∅}
    3PL.POSS: {form: [-I / + l A r _, -lArI], class: n}     # -lAr is never said twice
    by-class:
      su:
        1SG.POSS: {form: -yIm, class: ∅}
        2SG.POSS: {form: -yIn, class: ∅}
        3SG.POSS: {form: -yI, class: n}
        1PL.POSS: {form: -yImIz, class: ∅}
        2PL.POSS: {form: -yInIz, class: ∅}

  associative:              # babamlar 'my father and his people'
    ASSOC: {form: -lAr, requires: 1SG.POSS or 2SG.POSS, excludes: number}

  case:
    ACC: {form: [-yI / V _, -I], excludes: adverbial or person or assertion}
    DAT: [-yA / V _, -A]
    LOC: -DA
    ABL: -DAn
    GEN: {form: [-nIn / V _, -In], excludes: infinitive}
    INS: [-ylA / V _, -lA]
    EQU: -ÇA
    by-class:
      n:
        ACC: {form: -nI, excludes: adverbial or person or assertion}
        DAT: -nA
        LOC: -ndA
        ABL: -ndAn
        EQU: -ncA
      su: {GEN: -yIn}
      bu: {like: n, INS: {either: [-nInlA, -nlA]}}
      ben: {GEN: -Im, INS: {either: [-ImlA, -lA]}}
      sen: {INS: {either: [-InlA, -lA]}}

  relative:                 # evdeki 'the one in the house', dünkü 'yesterday's'
    REL: {form: [-kü / ü n _, -ki], requires: LOC or GEN or time, template: adjective, class: n}

unimorph:
  number: {∅: SG}
  associative: ∅
  case: {∅: NOM, EQU: EQTV}
  1SG.POSS: PSS1S
  2SG.POSS: PSS2S
  3SG.POSS: PSS3S
  1PL.POSS: PSS1P
  2PL.POSS: PSS2P
  3PL.POSS: PSS3P

words:
  evlerimizden: house-PL-1PL.POSS-ABL
  evleri: [house-PL-ACC, house-PL-3SG.POSS, house-3PL.POSS, house-PL-3PL.POSS]
  arabasına: car-3SG.POSS-DAT
  arabayla: car-INS
  gözümüzün: eye-1PL.POSS-GEN
  kitapta: book-LOC
  kitabı: [book-ACC, book-3SG.POSS]
  çocuğa: child-DAT
  çocukça: child-EQU
  rengi: colour-3SG.POSS
  ağzım: mouth-1SG.POSS
  vakti: time-3SG.POSS
  hakkımız: right-1PL.POSS
  saatler: clock-PL
  rolü: role-ACC
  suyun: water-GEN
  suların: water-PL-GEN
  kâğıdı: paper-ACC
  buzdolabına: fridge-3SG.POSS-DAT
  buzdolapları: fridge-PL-3SG.POSS
  evdekilerden: house-LOC-REL-PL-ABL
  babamlara: father-1SG.POSS-ASSOC-DAT
  evdekini: house-LOC-REL-ACC
  dünkü: yesterday-REL
  ankara'da: Ankara-LOC
  istanbul'un: Istanbul-GEN
never:
  evlar: a front vowel is followed by a front one
  saatlar: this loan takes front vowels
  kitapı: p softens before a vowel
  kitapda: D is voiceless after p
  ağızı: the second vowel drops before a vowel
  arabasıda: a case takes n after a third-person possessor
  buzdolap: the compound needs its possessive suffix
  evki: -ki needs a locative, a genitive or a word of time
  ankarada: a name's suffixes follow an apostrophe
