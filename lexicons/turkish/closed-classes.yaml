# The closed classes.
roots:
  # Personal and demonstrative pronouns
  ben: {gloss: I, template: pronoun, class: ben, stems: {DAT: ban}, excludes: number or possessor}
  sen: {gloss: you.SG, template: pronoun, class: sen, stems: {DAT: san}, excludes: number or possessor}
  biz: {gloss: we, template: pronoun, class: ben, excludes: possessor}
  siz: {gloss: you.PL, template: pronoun, class: sen, excludes: possessor}
  o: {gloss: that, template: pronoun, class: bu, stems: {PL: on, without: on}, excludes: possessor}
  bu: {gloss: this, template: pronoun, class: bu, stems: {PL: bun, without: bun}, excludes: possessor}
  şu: {gloss: that.there, template: pronoun, class: bu, stems: {PL: şun, without: şun}, excludes: possessor}
  bura: {gloss: here, template: pronoun, form: {either: [bura, [bur / _ D A]]}}
  şura: {gloss: just.there, template: pronoun, form: {either: [şura, [şur / _ D A]]}}
  ora: {gloss: there, template: pronoun, form: {either: [ora, [or / _ D A]]}}

  # Reflexive, reciprocal and indefinite pronouns
  kendi: {gloss: self, template: pronoun, class: n}
  birbiri: {gloss: each.other, template: pronoun, form: birbir, requires: possessor}
  biri: {gloss: someone, template: pronoun, class: n}
  hiçbiri: {gloss: none, template: pronoun, class: n}
  hepsi: {gloss: all.of.them, template: pronoun, class: n, excludes: number or possessor}
  hep: {gloss: all, template: pronoun, requires: 1PL.POSS or 2PL.POSS}
  herkes: {gloss: everyone, template: pronoun}
  kimse: {gloss: anyone, template: pronoun}
  kimi: {gloss: some.people, template: pronoun, class: n}
  çoğu: {gloss: most, template: pronoun, class: n}
  öbürü: {gloss: the.other, template: pronoun, class: n}
  öteki: {gloss: the.farther, template: pronoun, class: n}
  beriki: {gloss: the.nearer, template: pronoun, class: n}
  şey: {gloss: thing, template: pronoun}

  # Question words
  kim: {gloss: who, template: pronoun, class: sen}
  ne: {gloss: what, template: pronoun, class: su}
  ne/2: {gloss: what, template: pronoun, requires: 3SG.POSS, excludes: number}
  nere: {gloss: where, template: pronoun, form: {either: [nere, [ner / _ D A]]}}
  hangi: {gloss: which, template: pronoun}
  kaç: {gloss: how.many, template: numeral}
  nasıl: {gloss: how, template: predicate, unimorph: ADV}
  niçin: {gloss: what.for, template: adverb}
  niye: {gloss: why, template: adverb}
  neden: {gloss: why, template: adverb}

  # The copula, negation, questions and existence
  i: {gloss: be, template: copular-verb}
  değil: {gloss: not, template: predicate, unimorph: AUX;NEG}
  mi: {gloss: Q, template: question-particle, form: {either: [mı, mi, mu, mü]}}
  var: {gloss: existent, template: adjective}
  yok: {gloss: absent, template: adjective, form: {either: [yok, [yoğ / _ V]]}}

  # Numerals
  bir: {gloss: one, template: numeral, kind: unit}
  iki: {gloss: two, template: numeral, kind: unit}
  üç: {gloss: three, template: numeral, kind: unit}
  dört: {gloss: four, template: numeral, kind: unit, form: [dörd / _ V, dört]}
  beş: {gloss: five, template: numeral, kind: unit}
  altı: {gloss: six, template: numeral, kind: unit}
  yedi: {gloss: seven, template: numeral, kind: unit}
  sekiz: {gloss: eight, template: numeral, kind: unit}
  dokuz: {gloss: nine, template: numeral, kind: unit}
  sıfır: {gloss: zero, template: numeral}
  buçuk: {gloss: and.a.half, template: numeral, kind: unit, form: [buçuğ / _ V, buçuk]}

  # Tens and powers
  on: {gloss: ten, template: numeral, kind: ten}
  yirmi: {gloss: twenty, template: numeral, kind: ten}
  otuz: {gloss: thirty, template: numeral, kind: ten}
  kırk: {gloss: forty, template: numeral, kind: ten}
  elli: {gloss: fifty, template: numeral, kind: ten}
  altmış: {gloss: sixty, template: numeral, kind: ten}
  yetmiş: {gloss: seventy, template: numeral, kind: ten}
  seksen: {gloss: eighty, template: numeral, kind: ten}
  doksan: {gloss: ninety, template: numeral, kind: ten}
  yüz: {gloss: hundred, template: numeral, kind: power}
  bin: {gloss: thousand, template: numeral, kind: power}
  milyon: {gloss: million, template: numeral, kind: power}
  milyar: {gloss: billion, template: numeral, kind: power}
  trilyon: {gloss: trillion, template: numeral, kind: power}

  # Determiners that do not inflect
  her: {gloss: every, template: determiner}
  herhangi: {gloss: any, template: determiner}
  hiçbir: {gloss: no, template: determiner}
  birtakım: {gloss: certain, template: determiner}
  işbu: {gloss: the.present, template: determiner}

  # Determiners that can stand for a noun
  aynı: {gloss: same, template: adjective}
  az: {gloss: few, template: adjective}
  başka: {gloss: other, template: adjective}
  bazı: {gloss: some, template: adjective}
  biraz: {gloss: a.little, template: adjective}
  birçok: {gloss: many, template: adjective, form: [birçoğ / _ V, birçok]}
  birkaç: {gloss: several, template: adjective}
  böyle: {gloss: like.this, template: adjective}
  şöyle: {gloss: like.so, template: adjective}
  öyle: {gloss: like.that, template: adjective}
  bütün: {gloss: whole, template: adjective}
  çok: {gloss: much, template: adjective, form: [çoğ / _ V, çok]}
  diğer: {gloss: other, template: adjective}
  öbür: {gloss: the.other, template: adjective}
  tüm: {gloss: all, template: adjective}
  falan: {gloss: such.and.such, template: adjective}
  filan: {gloss: so.and.so, template: adjective}

  # Postpositions. Those that are nouns with a possessor, such as üstünde 'on', are among the roots.
  için: {gloss: for, template: postposition}
  ile: {gloss: with, template: postposition}
  üzere: {gloss: about.to, template: postposition}
  ait: {gloss: belonging.to, template: postposition}
  dair: {gloss: concerning, template: postposition}
  değin: {gloss: up.to, template: postposition}
  dek: {gloss: until, template: postposition}
  göre: {gloss: according.to, template: postposition}
  rağmen: {gloss: despite, template: postposition}
  karşın: {gloss: in.spite.of, template: postposition}
  nazaran: {gloss: compared.to, template: postposition}
  beri: {gloss: since, template: postposition}
  dolayı: {gloss: because.of, template: postposition}
  ötürü: {gloss: owing.to, template: postposition}
  itibaren: {gloss: starting.from, template: postposition}
  boyunca: {gloss: throughout, template: postposition}
  denli: {gloss: as.much.as, template: postposition}
  diye: {gloss: saying, template: postposition}
  ilişkin: {gloss: relating.to, template: postposition}
  yana: {gloss: in.favour.of, template: postposition}
  gibi: {gloss: like, template: adjective, unimorph: ADP}
  kadar: {gloss: as.far.as, template: adjective, unimorph: ADP}
  önce: {gloss: before, template: noun, kind: time, unimorph: ADP}
  sonra: {gloss: after, template: noun, kind: time, unimorph: ADP}

  # Conjunctions
  ve: {gloss: and, template: conjunction}
  veya: {gloss: or, template: conjunction}
  veyahut: {gloss: or.else, template: conjunction}
  yahut: {gloss: or, template: conjunction}
  ya: {gloss: either, template: conjunction}
  hem: {gloss: both, template: conjunction}
  ama: {gloss: but, template: conjunction}
  fakat: {gloss: but, template: conjunction}
  lakin: {gloss: yet, template: conjunction}
  ancak: {gloss: however, template: conjunction}
  oysa: {gloss: whereas, template: conjunction}
  oysaki: {gloss: whereas, template: conjunction}
  halbuki: {gloss: whereas, template: conjunction}
  çünkü: {gloss: because, template: conjunction}
  zira: {gloss: for, template: conjunction}
  eğer: {gloss: if, template: conjunction}
  şayet: {gloss: in.case, template: conjunction}
  madem: {gloss: since, template: conjunction}
  mademki: {gloss: seeing.that, template: conjunction}
  meğer: {gloss: it.turns.out, template: conjunction}
  meğerse: {gloss: it.turns.out, template: conjunction}
  yoksa: {gloss: otherwise, template: conjunction}
  gerçi: {gloss: although, template: conjunction}
  gerekse: {gloss: as.well.as, template: conjunction}
  yani: {gloss: that.is, template: conjunction}
  hatta: {gloss: even, template: conjunction}
  üstelik: {gloss: moreover, template: conjunction}
  ayrıca: {gloss: besides, template: conjunction}
  nitekim: {gloss: indeed, template: conjunction}
  örneğin: {gloss: for.example, template: conjunction}
  mesela: {gloss: for.instance, template: conjunction}
  öyleyse: {gloss: in.that.case, template: conjunction}
  neyse: {gloss: anyway, template: conjunction}
  kâh: {gloss: now, template: conjunction}
  ila: {gloss: up.to, template: conjunction}
  ki: {gloss: that, template: conjunction}

  # Particles
  da: {gloss: too, template: particle}
  de: {gloss: too, template: particle}
  bile: {gloss: even, template: particle}
  dahi: {gloss: also, template: particle}
  ise: {gloss: as.for, template: particle}
  hani: {gloss: you.know, template: particle}
  işte: {gloss: there, template: particle}
  hele: {gloss: especially, template: particle}
  bari: {gloss: at.least, template: particle}
  keşke: {gloss: if.only, template: particle}
  ta: {gloss: as.far.as, template: particle}
  evet: {gloss: yes, template: particle}
  hayır: {gloss: no, template: particle}
  peki: {gloss: all.right, template: particle}

  # Interjections
  haydi: {gloss: come.on, template: interjection}
  hadi: {gloss: come.on, template: interjection}
  ah: {gloss: ah, template: interjection}
  of: {gloss: ugh, template: interjection}
  ey: {gloss: O, template: interjection}
  be: {gloss: hey, template: interjection}
  aman: {gloss: mercy, template: interjection}
  eyvah: {gloss: alas, template: interjection}
  merhaba: {gloss: hello, template: interjection}
  lütfen: {gloss: please, template: interjection}

words:
  bana: I-DAT
  benimle: I-INS
  bizim: we-GEN
  seninki: you.SG-GEN-REL
  ona: that-DAT
  onlardan: that-PL-ABL
  bununla: this-INS
  onsuz: that-without
  kendine: self-DAT
  kendimizi: self-1PL.POSS-ACC
  birbirlerine: each.other-3PL.POSS-DAT
  hepimiz: all-1PL.POSS
  neyin: what-GEN
  nesi: what-3SG.POSS
  nereden: where-ABL
  burda: here-LOC
  kaçıncı: how.many-ORD
  nasılsın: how-2SG
  yoktu: absent-COP.PST-3SG
  içindir: for-ASSERT
  önceki: before-REL
never:
  hepsiye: hepsi takes n before a case
  şuya: şu takes n before a case
  şular: şu takes n before the plural
