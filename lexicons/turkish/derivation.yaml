# Productive suffixes on nouns, adjectives and numerals. Those on verbs are under `non-finite` in verbs.yaml.
#
# `lemma: yes` marks a suffix that makes a new dictionary word. -lI and -sIz go on whole phrases, as in mavi gözlü
# 'blue-eyed', so they leave the lemma as it is.
slots:
  derivation:
    with: {form: -lI, template: adjective}
    without: {form: -sIz, template: adjective}
    ADJZ: {form: -sAl, requires: noun, template: adjective, lemma: yes}
    ish: {form: [-msI / V _, -ImsI], requires: noun or adjective, template: adjective, lemma: yes}

    NMLZ: {form: -lIK, template: noun, lemma: yes}
    AGT: {form: -ÇI, requires: noun or adjective or name or VN, template: noun, lemma: yes}
    DIM: {form: -ÇIK, requires: noun or adjective, template: noun}
    poor: {form: -ÇAğIz, requires: noun, template: noun}
    fellow: {form: -DAş, requires: noun, template: noun, lemma: yes}

    VBZ: {form: -lA, requires: noun or adjective, template: verb, lemma: yes}
    become: {form: -lAş, requires: noun or adjective or name, template: verb, lemma: yes}
    acquire: {form: -lAn, requires: noun or adjective, template: verb, lemma: yes}

  series:
    ORD: {form: [-ncI / V _, -IncI], template: adjective}
    DISTR: {form: [-şAr / V _, -Ar], template: adjective}

words:
  evsiz: house-without
  tuzlu: salt-with
  bilimsel: science-ADJZ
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
  onbeş: ten-five
never:
  kitapcı: Ç is voiceless after p
  güzelliki: K softens before a vowel
  ankara'lı: a derived name has no apostrophe
