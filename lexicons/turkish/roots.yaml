# A sample of the open classes, with a root of each irregular kind.
roots:
  # Nouns
  araba: {gloss: car, template: noun}
  baba: {gloss: father, template: noun}
  bilim: {gloss: science, template: noun}
  ev: {gloss: house, template: noun}
  göz: {gloss: eye, template: noun}
  kapı: {gloss: door, template: noun}
  kedi: {gloss: cat, template: noun}
  kız: {gloss: girl, template: noun}
  okul: {gloss: school, template: noun}
  öğretmen: {gloss: teacher, template: noun}
  top: {gloss: ball, template: noun}
  tuz: {gloss: salt, template: noun}
  yol: {gloss: road, template: noun}
  üst: {gloss: top, template: noun}

  # The last consonant softens before a vowel
  kitap: {gloss: book, template: noun, form: [kitab / _ V, kitap]}
  ağaç: {gloss: tree, template: noun, form: [ağac / _ V, ağaç]}
  kanat: {gloss: wing, template: noun, form: [kanad / _ V, kanat]}
  çocuk: {gloss: child, template: noun, form: [çocuğ / _ V, çocuk]}
  renk: {gloss: colour, template: noun, form: [reng / _ V, renk]}

  # A vowel drops, or a consonant doubles
  ağız: {gloss: mouth, template: noun, form: [ağz / _ V, ağız]}
  şehir: {gloss: city, template: noun, form: [şehr / _ V, şehir]}
  vakit: {gloss: time, template: noun, form: [vakt / _ V, vakit], marks: front}     # the lost vowel still decides
  hak: {gloss: right, template: noun, form: [hakk / _ V, hak]}

  # Loans that take front vowels
  saat: {gloss: clock, template: noun, marks: front, kind: time}
  rol: {gloss: role, template: noun, marks: front}
  kalp: {gloss: heart, template: noun, form: [kalb / _ V, kalp], marks: front}

  # Suffixes join with y; the circumflex may be left out
  su: {gloss: water, template: noun, class: su}
  kâğıt: {gloss: paper, template: noun, form: [kâğıd / _ V, kâğıt]}

  # Compounds that end in a possessive suffix, which any other replaces
  buzdolabı: {gloss: fridge, template: noun, form: [buzdolab / _ V, buzdolap], requires: possessor or derivation}
  milletvekili: {gloss: deputy, template: noun, form: milletvekil, requires: possessor or derivation}

  # Words of time
  dün: {gloss: yesterday, template: noun, kind: time}
  bugün: {gloss: today, template: noun, kind: time}
  yarın: {gloss: tomorrow, template: noun, kind: time}
  gün: {gloss: day, template: noun, kind: time}
  akşam: {gloss: evening, template: noun, kind: time}
  şimdi: {gloss: now, template: noun, kind: time}

  # Names. The mark brings the apostrophe; capitals are the writer's business.
  Ankara: {gloss: Ankara, template: name, form: ankara, marks: name}
  İstanbul: {gloss: Istanbul, template: name, form: istanbul, marks: name}
  Avrupa: {gloss: Europe, template: name, form: avrupa, marks: name}
  Türkiye: {gloss: Turkey, template: name, form: türkiye, marks: name}

  # Adjectives
  güzel: {gloss: beautiful, template: adjective}
  hasta: {gloss: ill, template: adjective}
  iyi: {gloss: good, template: adjective}
  mavi: {gloss: blue, template: adjective}
  yeni: {gloss: new, template: adjective}
  büyük: {gloss: big, template: adjective, form: [büyüğ / _ V, büyük]}

  # Adverbs
  hemen: {gloss: at.once, template: adverb}
  yine: {gloss: again, template: adverb}
  hâlâ: {gloss: still, template: adverb}
  belki: {gloss: perhaps, template: adverb}
  daha: {gloss: more, template: adverb}
  en: {gloss: most, template: adverb}
  hiç: {gloss: at.all, template: adverb}

  # Ideophones
  fısıl: {gloss: whisper, template: ideophone}
  şırıl: {gloss: gurgle, template: ideophone}

  # Regular verbs
  bekle: {gloss: wait, template: verb}
  oku: {gloss: read, template: verb}
  söyle: {gloss: tell, template: verb}
  otur: {gloss: sit, template: verb}
  çalış: {gloss: work, template: verb}
  yap: {gloss: do, template: verb, class: ar}
  yaz: {gloss: write, template: verb, class: ar}
  sev: {gloss: love, template: verb, class: ar}

  # Verbs whose root changes
  git: {gloss: go, template: verb, class: ar, form: [gid / _ V, git]}
  et: {gloss: make, template: verb, class: ar, form: [ed / _ V, et]}
  hisset: {gloss: feel, template: verb, class: ar, form: [hissed / _ V, hisset]}
  çağır: {gloss: call, template: verb, form: [çağr / _ I l, çağır]}
  savur: {gloss: scatter, template: verb, form: [savr / _ I l, savur], marks: round}
  de/2: {gloss: say, template: verb, form: [di / _ y A, de]}
  ye: {gloss: eat, template: verb, form: [yi / _ y V, ye]}

  # The thirteen roots of one syllable whose aorist is -Ir, and a compound of one
  al: {gloss: take, template: verb}
  bil: {gloss: know, template: verb}
  bul: {gloss: find, template: verb}
  dur: {gloss: stop, template: verb}
  gel: {gloss: come, template: verb}
  gör: {gloss: see, template: verb}
  kal: {gloss: stay, template: verb}
  ol: {gloss: become, template: verb}
  öl: {gloss: die, template: verb}
  san: {gloss: suppose, template: verb}
  var/2: {gloss: arrive, template: verb}
  ver: {gloss: give, template: verb}
  vur: {gloss: hit, template: verb}
  kaybol: {gloss: get.lost, template: verb, class: dir}

  # Roots with the causative -Ir
  art: {gloss: increase, template: verb, class: ar-ir}
  aş: {gloss: surpass, template: verb, class: ar-ir}
  bat: {gloss: sink, template: verb, class: ar-ir}
  bit: {gloss: end, template: verb, class: ar-ir}
  doğ: {gloss: be.born, template: verb, class: ar-ir}
  doy: {gloss: be.sated, template: verb, class: ar-ir}
  duy: {gloss: hear, template: verb, class: ar-ir}
  düş: {gloss: fall, template: verb, class: ar-ir}
  geç: {gloss: pass, template: verb, class: ar-ir}
  göç: {gloss: migrate, template: verb, class: ar-ir}
  iç: {gloss: drink, template: verb, class: ar-ir}
  kaç/2: {gloss: flee, template: verb, class: ar-ir}
  piş: {gloss: cook, template: verb, class: ar-ir}
  şiş: {gloss: swell, template: verb, class: ar-ir}
  taş: {gloss: overflow, template: verb, class: ar-ir}
  uç: {gloss: fly, template: verb, class: ar-ir}
  yat: {gloss: lie, template: verb, class: ar-ir}
  yit: {gloss: vanish, template: verb, class: ar-ir}

  # Roots with the causative -Ar or -It
  çık: {gloss: go.out, template: verb, class: ar-ar}
  kop: {gloss: snap, template: verb, class: ar-ar}
  ak: {gloss: flow, template: verb, class: ar-it}
  kok: {gloss: smell, template: verb, class: ar-it}
  kork: {gloss: fear, template: verb, class: ar-it}
  sap: {gloss: swerve, template: verb, class: ar-it}
  sark: {gloss: hang, template: verb, class: ar-it}
  ürk: {gloss: shy, template: verb, class: ar-it}
