# Productive derivation. `lemma: yes` marks a suffix that makes a new dictionary word.
#
# Several suffixes lead two lives. -lI makes the word tuzlu 'salty', but in mavi gözlü 'blue-eyed' it goes on a phrase,
# and the lemma is still göz. So with -sIz and -lIk, and with -mA, -Iş and -IcI, which verbs.yaml has as inflection.
slots:
  derivation:
    # On phrases
    with: {form: -lI, excludes: with or without or ADJZ or PRIV or infinitive, template: adjective}
    without: {form: -sIz, excludes: with or without or ADJZ or PRIV, template: adjective}
    for: {form: -lIK, requires: noun or numeral, excludes: NMLZ, template: adjective}     # üç saatlik 'three-hour'

    # Adjectives and adverbs
    ADJZ: {form: -lI, requires: noun or name or adjective, excludes: with or without or ADJZ or PRIV,
           template: adjective, lemma: yes}
    PRIV: {form: -sIz, requires: noun or adjective, excludes: with or without or ADJZ or PRIV,
           template: adjective, lemma: yes}
    relating.to: {form: -sAl, requires: noun or adjective, template: adjective, lemma: yes}
    ish: {form: [-msI / V _, -ImsI], requires: noun or adjective, template: adjective, lemma: yes}
    ish/2: {form: [-mtırak / V _, -Imtırak], gloss: ish, requires: adjective, template: adjective, lemma: yes}
    ADVZ: {form: -ÇA, requires: adjective or adverb, template: adverb, lemma: yes}

    # Nouns
    NMLZ: {form: -lIK, excludes: NMLZ or for, template: noun, lemma: yes}
    AGT: {form: -ÇI, requires: noun or adjective or name or VN, excludes: AGT, template: noun, lemma: yes}
    DIM: {form: -ÇIK, requires: noun or adjective or pronoun, template: noun, lemma: yes}
    poor: {form: -ÇAğIz, requires: noun, template: noun, lemma: yes}
    fellow: {form: -DAş, requires: noun, template: noun, lemma: yes}
    ism: {form: [-izm / C _], requires: noun or adjective or name, template: noun, lemma: yes}
    ist: {form: [-ist / C _], requires: noun or adjective or name, template: noun, lemma: yes}
    building: {form: -hane, requires: noun, template: noun, lemma: yes}
    document: {form: -name, requires: noun, template: noun, lemma: yes}

    # Verbs
    VBZ: {form: -lA, requires: noun or adjective or adverb or numeral, template: verb, lemma: yes}
    become: {form: -lAş, requires: noun or adjective or name or numeral, template: verb, lemma: yes}
    acquire: {form: -lAn, requires: noun or adjective, template: verb, lemma: yes}

  deverbal:
    ACT: {form: -mA, template: noun, lemma: yes}                          # dondurma 'ice cream'
    NMLZ: {form: [-yIş / V _, -Iş], template: noun, lemma: yes}           # satış 'sale'
    AGT: {form: [-yIcI / V _, -IcI], template: noun, lemma: yes}          # okuyucu 'reader'
    RES: {form: [-lI / V _, -IlI], template: adjective, lemma: yes}       # yazılı 'written'

  sound:                    # fısıl fısıl 'in whispers', fısılda- 'whisper', fısıltı 'a whisper'
    VBZ: {form: ["-dA / {l, r} _"], template: verb, lemma: yes}
    NMLZ: {form: ["-tI / {l, r} _"], template: noun, lemma: yes}

  series:
    ORD: {form: [-ncI / V _, -IncI], template: adjective, lemma: yes}
    DISTR: {form: [-şAr / V _, -Ar], template: adjective, lemma: yes}

words:
  evsiz: house-without
  tuzlu: [salt-ADJZ, salt-with]
  saatlik: clock-for
  güzelce: beautiful-ADVZ
  okuyucular: read-AGT-PL
  yazılı: write-RES
  fısıldadı: whisper-VBZ-PST-3SG
  bilimsel: science-relating.to
  mavimtırak: blue-ish
  mavimsi: blue-ish
  güzelliği: beautiful-NMLZ-3SG.POSS
  kitapçılık: book-AGT-NMLZ
  gözlükçüler: eye-NMLZ-AGT-PL
  kedicik: cat-DIM
  tuzladı: salt-VBZ-PST-3SG
  evlendiler: house-acquire-PST-3PL
  güzelleştirilmesi: beautiful-become-CAUS-PASS-VN-3SG.POSS
  okunabilirlik: read-PASS-POT-AOR.PTCP-NMLZ
  ankaralı: Ankara-with
  avrupalılaştıramadıklarımızdanmışsınız: Europe-with-become-CAUS-ABIL-NEG-OBJ.PTCP-PL-1PL.POSS-ABL-COP.EVID-2PL
  dördüncü: four-ORD
  ikişer: two-DISTR
  onbeşinci: ten-five-ORD
  ikibinüçyüzellidört: two-thousand-three-hundred-fifty-four
never:
  kitapcı: Ç is voiceless after p
  güzelliki: K softens before a vowel
  ankara'lı: a derived name has no apostrophe
