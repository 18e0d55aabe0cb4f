# Verb roots, each with its conjugation class and valence. Where the sources give no meaning, a root is its own
# gloss. Entries that share a spelling but not a meaning or class are numbered.
roots:
  babang: {class: 1, valence: intransitive}
  babbulibu: {class: 4b, valence: transitive}
  babma: {class: 5c, valence: transitive}
  baddje: {gloss: bash, class: 5b, valence: transitive}
  badjdje: {class: 5b, valence: transitive}
  bakke: {gloss: break, class: 2, valence: transitive}
  bakme: {gloss: break, class: 1, valence: intransitive}
  balakbu: {class: 4b, valence: transitive}
  balewo: {gloss: clean, class: 3c, valence: intransitive transitive}
  balhme/1: {gloss: block, class: 1, valence: intransitive}
  balhme/2: {class: 1, valence: transitive}
  balre: {class: go, valence: intransitive}
  bame: {class: 1, valence: intransitive}
  bang: {gloss: become.aggressive, class: 11, valence: intransitive}
  barlid: {class: 9, valence: intransitive}
  barlida: {class: 6a, valence: intransitive}
  barlke: {gloss: fill, class: 2, valence: transitive}
  barlme: {class: 1, valence: intransitive}
  barlungme: {class: 1, valence: intransitive}
  barndi: {gloss: climb, class: 7a, valence: intransitive}
  barnname: {class: 1, valence: transitive}
  barrhbarrhma: {class: 5c, valence: transitive}
  barrhbu: {class: 4b, valence: intransitive}
  barrhke: {class: 2, valence: transitive}
  barrhme: {class: 1, valence: intransitive}
  baru: {gloss: rub, class: 4b, valence: intransitive}
  bawo: {gloss: leave, class: 3c, valence: transitive}
  bayahme: {class: 1, valence: transitive}
  baye: {gloss: bite, class: 2, valence: transitive}
  bebke: {gloss: reveal, class: 2, valence: transitive}
  bebme/1: {gloss: appear, class: 1, valence: intransitive}
  bebme/2: {gloss: come.out.of, class: 1, valence: transitive}
  bedjekme: {class: 1, valence: transitive}
  behke: {class: 2, valence: transitive}
  bekka: {gloss: listen, class: 3a, valence: intransitive transitive}
  bekkarre: {class: 10, valence: intransitive}
  belbme: {class: 1, valence: transitive}
  belenghme: {class: 1, valence: transitive}
  belewo: {class: 3c, valence: transitive}
  beleyerrka: {class: 3a, valence: intransitive}
  belngda: {gloss: subside, class: 6a, valence: intransitive}
  bengbu: {gloss: disturb.with.noise, class: 4b, valence: transitive}
  bengdayhke: {gloss: remind, class: 2, valence: transitive}
  bengdayhme: {gloss: remember, class: 1, valence: intransitive}
  bengdi: {gloss: sit.waiting.for.word, class: 7a, valence: intransitive}
  bengka/1: {gloss: understand, class: 3a, valence: intransitive}
  bengka/2: {class: 3a, valence: transitive}
  bengkoka: {gloss: be.confused, class: 3a, valence: intransitive}
  bengmayahke: {class: 2, valence: transitive}
  bengmayahme: {class: 1, valence: intransitive}
  bengmidjda: {class: 6a, valence: transitive}
  bengwarr: {gloss: go.crazy, class: 11, valence: intransitive}
  bengwarrewo: {class: 3c, valence: transitive}
  berddjobke: {class: 2, valence: transitive}
  bernelka: {class: 3a, valence: transitive}
  berrebbu: {gloss: promise, class: 4b, valence: transitive}
  bidbu: {gloss: climb.up, class: 4b, valence: transitive}
  bidbuyhwe: {class: 2, valence: transitive}
  biddjuyme: {class: 1, valence: transitive}
  bidjibme/1: {gloss: turn, class: 1, valence: intransitive}
  bidjibme/2: {class: 1, valence: transitive}
  bidyikarrme: {class: 1, valence: transitive}
  bimbu: {gloss: draw, class: 4b, valence: transitive}
  bimma: {class: 5c, valence: transitive}
  bimna: {class: 3b, valence: transitive}
  bimngeybu: {class: 4b, valence: transitive}
  birlika: {class: 3a, valence: transitive}
  birrhme: {gloss: sweep, class: 1, valence: intransitive}
  birrka: {class: 3a, valence: transitive}
  biwke: {class: 2, valence: transitive}
  bobidbu: {class: 4b, valence: intransitive}
  bodahkendo: {gloss: fill.a.container.with.liquid, class: 5a, valence: intransitive}
  bodda: {gloss: crouch.down, class: 6a, valence: intransitive}
  bodowe: {class: 2, valence: intransitive}
  bokde: {class: 10, valence: transitive}
  bokinje: {class: 2, valence: transitive}
  bokka: {gloss: track, class: 3a, valence: transitive}
  bolbme: {gloss: become.accustomed.to, class: 1, valence: intransitive}
  bolhkadju: {class: 5a, valence: transitive}
  bolka: {class: 3a, valence: transitive}
  bolkbawo: {class: 3c, valence: transitive}
  bolkbu: {class: 4b, valence: transitive}
  bolkdowe: {class: 2, valence: intransitive}
  bolkma: {class: 5c, valence: transitive}
  bolkmadde: {class: 5b, valence: intransitive}
  bolkna: {class: 3b, valence: transitive}
  bolknahna: {class: 3b, valence: transitive}
  bolkngeyyo: {class: 8, valence: intransitive}
  bongu: {class: 4b, valence: transitive}
  bonome: {class: 1, valence: transitive}
  bore: {gloss: flow, class: go, valence: intransitive}
  borlbme: {gloss: learn, class: 1, valence: intransitive}
  borledke: {gloss: turn.over, class: 2, valence: transitive}
  borledme: {gloss: rotate, class: 1, valence: intransitive}
  borna/1: {gloss: beget, class: 2, valence: transitive}
  borna/2: {class: 3b, valence: transitive}
  borndu: {class: 5a, valence: transitive}
  borolhme: {class: 1, valence: transitive}
  borrkbu: {class: 4b, valence: transitive}
  borrkke: {gloss: dance, class: 2, valence: intransitive}
  borrkkirri: {gloss: jump.around, class: 7a, valence: intransitive}
  borrkwa: {class: 4a, valence: transitive}
  borrme: {class: 1, valence: intransitive}
  bowe: {class: 2, valence: transitive}
  boyboyyo: {class: 8, valence: intransitive}
  bu: {gloss: hit, class: 4b, valence: intransitive transitive}
  buhme: {gloss: blow, class: 1, valence: transitive}
  bukirribu: {gloss: dream.of, class: 4b, valence: transitive}
  bukka: {gloss: show, class: 3a, valence: transitive}
  bukme/1: {gloss: dry.up, class: 3d, valence: intransitive}
  bukme/2: {class: 11, valence: transitive}
  bularrbu: {class: 4b, valence: transitive}
  bunjhma: {gloss: kiss, class: 5c, valence: transitive}
  burdebme: {class: 1, valence: transitive}
  burlume: {class: 1, valence: transitive}
  burlurlhme: {gloss: swell.up, class: 1, valence: intransitive}
  burnbu: {class: 4b, valence: intransitive}
  burrbu: {gloss: understand, class: 4b, valence: transitive}
  burre: {gloss: fight, class: 10, valence: intransitive}
  burriwe: {gloss: throw, class: 2, valence: intransitive transitive}
  burriweke: {gloss: throw, class: 2, valence: transitive}
  burrkna: {gloss: recognise, class: 3b, valence: transitive}
  da: {gloss: stand, class: 6a, valence: intransitive}
  dabke: {class: 2, valence: transitive}
  dadjke: {gloss: cut, class: 2, valence: transitive}
  dadjme: {gloss: cut, class: 1, valence: intransitive}
  dadju: {class: 5a, valence: transitive}
  dahkendi: {class: 7a, valence: intransitive}
  dahkendo/1: {gloss: place.in.a.container, class: 5a, valence: intransitive}
  dahkendo/2: {class: 5a, valence: transitive}
  dahme: {class: 1, valence: transitive}
  dakurrme: {class: 1, valence: transitive}
  daleh: {gloss: dry.up, class: 11, valence: intransitive}
  dangbalhme/1: {gloss: close.door, class: 1, valence: intransitive}
  dangbalhme/2: {class: 1, valence: transitive}
  dange: {gloss: stand, class: 10, valence: intransitive}
  dangwerre: {gloss: argue.with.each.other, class: 10, valence: intransitive}
  danjbu: {gloss: spear, class: 4b, valence: transitive}
  darlka: {gloss: swim, class: 3a, valence: intransitive}
  darlkke: {gloss: crack, class: 2, valence: transitive}
  darrhme: {gloss: poke.out, class: 1, valence: intransitive}
  dawe: {class: 5b, valence: transitive}
  dayo: {gloss: lie.in.the.sun, class: 8, valence: intransitive}
  dedjbu: {class: 4b, valence: transitive}
  dedjdjingma: {class: 5c, valence: intransitive}
  dedjdo: {gloss: copulate, class: 5a, valence: intransitive}
  dedjmelme: {class: 1, valence: transitive}
  deldelme: {class: 1, valence: intransitive}
  delkke: {class: 2, valence: transitive}
  delme: {gloss: throw, class: 1, valence: transitive}
  denghke: {class: 2, valence: transitive}
  denghme: {class: 1, valence: intransitive}
  derrehke: {gloss: move, class: 2, valence: transitive}
  derrehme: {gloss: move, class: 1, valence: intransitive}
  di: {gloss: be, class: 7a, valence: intransitive}
  dilebu: {gloss: urinate, class: 4b, valence: intransitive}
  dilhme: {class: 1, valence: intransitive}
  dimhme: {class: 1, valence: intransitive}
  dingihdi: {class: 7a, valence: intransitive}
  dirri: {gloss: play, class: 7a, valence: intransitive}
  djabd: {class: 9, valence: intransitive}
  djabda: {gloss: stick.up, class: 6a, valence: intransitive}
  djabdi: {class: 7a, valence: intransitive}
  djabname: {class: 1, valence: transitive}
  djakdu: {gloss: rain, class: 5a, valence: intransitive}
  djalkma: {class: 5c, valence: transitive}
  djalre: {class: go, valence: intransitive}
  djambarrhma: {class: 5c, valence: transitive}
  djamunme: {class: 1, valence: intransitive}
  djandi: {class: 7a, valence: intransitive}
  djangdi: {class: 7a, valence: intransitive}
  djangka/1: {gloss: go.hunting, class: 3a, valence: intransitive}
  djangka/2: {gloss: hunt, class: 3a, valence: transitive}
  djangwe: {class: 2, valence: intransitive}
  djardahme: {class: 1, valence: intransitive}
  djare: {gloss: want, class: nonverbal, valence: transitive}
  djarebu: {gloss: cause.desire, class: 4b, valence: transitive}
  djarewo: {gloss: be.hungry.for, class: 3c, valence: transitive}
  djarlkkenname: {class: 1, valence: transitive}
  djarrangbu: {gloss: sort, class: 4b, valence: transitive}
  djarrngbu: {gloss: choose, class: 4b, valence: transitive}
  djawa: {gloss: ask, class: 4a, valence: transitive}
  djawayhme: {class: 1, valence: transitive}
  djedme: {class: 1, valence: transitive}
  djekme: {gloss: laugh, class: 1, valence: intransitive}
  djerrkda: {class: 6a, valence: intransitive}
  djihbu: {gloss: sneeze, class: 4b, valence: intransitive}
  djikkawo: {class: 3c, valence: transitive}
  djirdma: {gloss: steal, class: 5c, valence: transitive}
  djirridjbu: {class: 4b, valence: transitive}
  djirrkka: {class: 3a, valence: transitive}
  djobke: {gloss: cut, class: 2, valence: intransitive transitive}
  djobme: {gloss: cut, class: 1, valence: intransitive}
  djohme: {gloss: cough, class: 1, valence: intransitive}
  djokkohmika: {class: 3a, valence: transitive}
  djolengme: {gloss: get.cooked, class: 1, valence: intransitive}
  djongbu: {class: 4b, valence: transitive}
  djongburre: {gloss: get.dressed, class: 10, valence: intransitive}
  djord: {gloss: grow.up, class: 11, valence: intransitive}
  djordmiwe: {class: 2, valence: transitive}
  djorlkme: {class: 1, valence: intransitive}
  djorndo: {gloss: pound, class: 5a, valence: transitive}
  djorrngme: {class: 1, valence: transitive}
  djowkke: {gloss: cross.over, class: 2, valence: transitive}
  djudbakke: {class: 2, valence: transitive}
  djudme: {gloss: stick.in, class: 1, valence: intransitive transitive}
  djuhke: {gloss: immerse.in.water, class: 2, valence: transitive}
  djuhme: {gloss: be.in.water, class: 1, valence: intransitive}
  djumdo: {class: 5a, valence: transitive}
  djunjwe: {class: 2, valence: transitive}
  djurrhbume: {class: 1, valence: intransitive}
  djurrkdjurrkme: {class: 1, valence: intransitive}
  djurrkka: {class: 3a, valence: transitive}
  djurrkma: {gloss: pull, class: 5c, valence: transitive}
  djurrkwo: {gloss: get.excited, class: 3c, valence: intransitive}
  djuyme: {class: 1, valence: transitive}
  do: {gloss: strike, class: 5a, valence: transitive}
  dokme: {gloss: get.going, class: 1, valence: intransitive}
  dokmiwe: {class: 2, valence: transitive}
  dolhme: {class: 1, valence: intransitive}
  dolka: {gloss: get.up, class: 3a, valence: intransitive}
  dolkka: {gloss: jump.up, class: 3a, valence: intransitive}
  dombu/1: {gloss: extinguish, class: 4a, valence: intransitive}
  dombu/2: {class: 4b, valence: transitive}
  dorname: {class: 1, valence: transitive}
  dorrorrke: {class: 2, valence: transitive}
  dowe: {gloss: be.sick, class: 2b, valence: intransitive}
  dowerre: {class: 10, valence: intransitive}
  dowime: {class: 1, valence: intransitive}
  dowkke: {class: 2, valence: transitive}
  dowkme: {class: 1, valence: intransitive}
  du: {gloss: swear.at, class: 5a, valence: transitive}
  dubbe: {gloss: block, class: 1, valence: intransitive}
  dubbedo: {gloss: be.blocked, class: 5a, valence: intransitive}
  dubberra: {class: 10, valence: intransitive}
  dudje: {gloss: bury, class: 2, valence: transitive}
  dudjendi: {class: 7a, valence: intransitive}
  dudma: {class: 5c, valence: transitive}
  duhke: {class: 2, valence: transitive}
  duhme: {class: 1, valence: intransitive}
  dukka: {gloss: tie.up, class: 3a, valence: transitive}
  dukkan: {class: 3a, valence: transitive}
  dukkayindi: {class: 7a, valence: intransitive}
  dulkimanka: {class: 3a, valence: intransitive}
  dulubu/1: {gloss: shoot, class: 4a, valence: intransitive}
  dulubu/2: {gloss: shoot, class: 4b, valence: transitive}
  dundiwe: {gloss: cause.to.return, class: 5b, valence: transitive}
  dungbang: {class: 11, valence: intransitive}
  dungbidbu: {class: 4b, valence: intransitive}
  dungre: {class: go, valence: intransitive}
  dungwarre: {class: 11, valence: intransitive}
  dungyibme: {class: 1, valence: intransitive}
  durnde: {gloss: return, class: 5b, valence: intransitive}
  durndiwe: {gloss: cause.to.return, class: 5b, valence: transitive}
  durnme: {class: 1, valence: transitive}
  durre: {gloss: curse.each.other, class: 10, valence: intransitive}
  durrkma: {class: 5c, valence: transitive}
  durrkme: {class: 1, valence: transitive}
  durrkmirri: {gloss: work, class: 7a, valence: intransitive}
  gerremadbu: {gloss: wait.for.something.to.cook, class: 4a, valence: intransitive transitive}
  gowe: {gloss: trick, class: 2, valence: transitive}
  gurrme: {gloss: put.down, class: 1, valence: transitive}
  ka: {gloss: take, class: 3a, valence: intransitive transitive}
  kabu: {gloss: nurse, class: 4b, valence: transitive}
  kadju: {gloss: follow, class: 5a, valence: transitive}
  kakre: {gloss: travel.at.night, class: go, valence: intransitive}
  kalika: {gloss: have.sex.with, class: 3a, valence: transitive}
  kan: {class: 3a, valence: transitive}
  kangebarrhme: {class: 1, valence: intransitive}
  kardma: {gloss: snare, class: 5c, valence: transitive}
  kare: {gloss: become.old, class: 11, valence: intransitive}
  kariburriwe: {gloss: knock.down, class: 2, valence: transitive}
  karrikme: {class: 1, valence: intransitive}
  karrme: {gloss: have, class: 1, valence: intransitive transitive}
  karu: {gloss: dig, class: 5a, valence: intransitive transitive}
  kawo/1: {gloss: disturb, class: 3c, valence: intransitive}
  kawo/2: {class: 3c, valence: transitive}
  kayhme: {gloss: call.out, class: 1, valence: intransitive transitive}
  kebka: {class: 3a, valence: transitive}
  kebngu: {class: 3Irr, valence: transitive}
  kele: {gloss: be.afraid, class: 11, valence: intransitive}
  kelehme: {class: 1, valence: transitive}
  kelewawme: {class: 1, valence: intransitive}
  kengeme: {class: 1, valence: transitive}
  kerlk: {class: 11, valence: intransitive}
  kerlkda: {gloss: become.soft, class: 6a, valence: intransitive}
  kerremadbu: {gloss: wait.for.something.to.cook, class: 4a, valence: intransitive transitive}
  kerribu: {gloss: roast, class: 4b, valence: transitive}
  kewkme: {class: 1, valence: intransitive}
  keyo: {gloss: lie.down, class: 8, valence: intransitive}
  kidjikme: {class: 1, valence: transitive}
  kilekme: {class: 1, valence: transitive}
  kima: {class: 5c, valence: transitive}
  kimuk/1: {gloss: get.big, class: 10, valence: intransitive}
  kimuk/2: {class: 11, valence: transitive}
  kinje: {gloss: cook, class: 2, valence: transitive}
  kodjbordehme: {class: 1, valence: intransitive}
  kodjbulume: {gloss: have.grey.hair, class: 1, valence: intransitive}
  kodjdjobke: {class: 2, valence: transitive}
  kodjdjobme: {class: 1, valence: intransitive}
  kodjdukme: {class: 1, valence: intransitive}
  kodjngalme: {class: 1, valence: intransitive}
  kolu: {gloss: go.down, class: 5a, valence: intransitive}
  koluyhwe: {class: 2, valence: transitive}
  kombakke: {class: 2, valence: transitive}
  kombukdowe: {class: 2, valence: intransitive}
  kongibu/1: {gloss: feel.compassion, class: 4b, valence: intransitive}
  kongibu/2: {class: 4b, valence: transitive}
  kowe: {class: 2, valence: transitive}
  kukborledme: {class: 1, valence: intransitive}
  kukburrbu: {class: 4b, valence: transitive}
  kukburriwe: {class: 2, valence: transitive}
  kukburriweke: {gloss: throw.down, class: 2, valence: transitive}
  kukka: {class: 3a, valence: transitive}
  kukkan: {class: 3a, valence: transitive}
  kukwarrewo: {class: 3c, valence: transitive}
  kukyime: {class: 1, valence: intransitive}
  kunidi: {class: 7a, valence: intransitive}
  kurduna: {class: 3b, valence: transitive}
  kurduyime: {class: 1, valence: intransitive}
  kurlbare: {gloss: bleed, class: go, valence: intransitive}
  kurre: {gloss: deceive, class: 10, valence: intransitive}
  kurrme: {gloss: put, class: 1, valence: transitive}
  kurrurrubu: {class: 4b, valence: transitive}
  kuwa: {class: 4a, valence: intransitive}
  kuykme: {class: 1, valence: transitive}
  lad: {gloss: become.hot, class: 11, valence: intransitive}
  lakkayenwo: {class: 3c, valence: transitive}
  lirrhme: {class: 1, valence: transitive}
  lirrhmerre: {gloss: scratch.oneself, class: 10, valence: intransitive}
  lobme: {gloss: drive, class: 1, valence: intransitive}
  lorrhmiyo: {class: 8, valence: intransitive}
  lowkma: {class: 5c, valence: transitive}
  lurlme: {class: 1, valence: intransitive}
  ma: {gloss: get, class: 5c, valence: intransitive transitive}
  madbu: {gloss: wait.around, class: 4b, valence: intransitive transitive}
  madde: {class: 5b, valence: transitive}
  mahme: {class: 1, valence: intransitive}
  mak: {gloss: become.good, class: 11, valence: intransitive}
  malaka: {class: 3a, valence: transitive}
  malelma: {class: 5c, valence: transitive}
  manjbekka: {class: 3a, valence: transitive}
  manjbu: {class: 4b, valence: transitive}
  manjngu: {class: 3Irr, valence: transitive}
  manka: {gloss: fall, class: 3a, valence: intransitive}
  marnbu: {gloss: make, class: 4a, valence: transitive}
  marnebebme: {class: 1, valence: transitive}
  marnedi: {gloss: pray, class: 7a, valence: intransitive}
  marnedjare: {gloss: love, class: nonverbal, valence: transitive}
  marnenalkbu: {class: 4b, valence: intransitive}
  marneyime: {class: 1, valence: transitive}
  marre: {gloss: marry, class: 10, valence: intransitive}
  marrhma: {gloss: open, class: 5c, valence: transitive}
  marrkma: {class: 5c, valence: transitive}
  marrmarr: {class: 11, valence: intransitive}
  marrwe: {class: 2, valence: intransitive}
  mayahme: {gloss: get.lost, class: 1, valence: intransitive}
  mayhke: {class: 2, valence: transitive}
  medda: {gloss: turn.head, class: 6a, valence: intransitive}
  melme/1: {class: 1, valence: intransitive}
  melme/2: {gloss: press, class: 1, valence: transitive}
  menmenbengka: {class: 3a, valence: transitive}
  menmenyime: {class: 1, valence: intransitive}
  merre: {class: 10, valence: intransitive}
  midbu: {class: 4b, valence: transitive}
  mika: {class: 3a, valence: transitive}
  mikme: {class: 1, valence: intransitive}
  milemarnbu: {class: 4b, valence: transitive}
  milu: {class: 5a, valence: transitive}
  mimbi: {gloss: alive, class: 7a, valence: intransitive}
  mimbime: {gloss: be.alive, class: 4b, valence: intransitive}
  mimke: {class: 2, valence: intransitive}
  mirnhke: {gloss: bend, class: 2, valence: transitive}
  mirrhmirrhme: {gloss: get.sharp, class: 1, valence: intransitive}
  modme: {class: 1, valence: intransitive}
  mok: {gloss: develop.a.sore, class: 11, valence: intransitive}
  mokdowe: {gloss: have.a.sore.heal, class: 5b, valence: intransitive}
  moname: {gloss: assemble, class: 1, valence: intransitive transitive}
  monbuhme: {class: 1, valence: transitive}
  morneka: {class: 3a, valence: transitive}
  mornema: {class: 5c, valence: transitive}
  morneni: {class: 7a, valence: intransitive}
  moyhm: {gloss: get, class: 5c, valence: transitive}
  moyhma: {class: 5c, valence: transitive}
  mudbu: {class: 4b, valence: transitive}
  mulewa: {class: 4a, valence: transitive}
  mundika: {class: 3a, valence: transitive}
  munkekadju: {class: 5a, valence: transitive}
  munkewe: {gloss: send, class: 2, valence: transitive}
  na: {gloss: see, class: 3b, valence: intransitive transitive}
  nahna: {gloss: look.after, class: 3b, valence: transitive}
  nalkbu: {class: 4b, valence: intransitive}
  name: {gloss: make, class: 1, valence: transitive}
  ngadbu: {class: 4b, valence: transitive}
  ngadduhke: {gloss: make.trouble, class: 2, valence: intransitive}
  ngadje: {class: 5b, valence: transitive}
  ngadjihbu: {class: 4b, valence: intransitive}
  ngaduhge: {gloss: fire.up, class: 2, valence: transitive}
  ngaduhke: {gloss: fire.up, class: 2, valence: transitive}
  ngakke: {class: 2, valence: transitive}
  ngakme: {class: 1, valence: intransitive}
  ngalkbu: {gloss: cry, class: 4b, valence: intransitive}
  ngalke: {gloss: find, class: 2, valence: transitive}
  ngalme: {class: 1, valence: intransitive}
  ngamka: {gloss: swim, class: 3b, valence: intransitive}
  ngarrkma: {class: 5c, valence: transitive}
  ngarrnghma: {class: 5c, valence: intransitive}
  ngayawkme: {class: 1, valence: transitive}
  ngayke: {class: 2, valence: intransitive}
  ngehke: {class: 2, valence: transitive}
  ngehme: {gloss: take.a.breath, class: 1, valence: intransitive}
  ngerrehme: {gloss: run.over, class: 1, valence: transitive}
  ngeybu/1: {gloss: be.named, class: 4b, valence: intransitive}
  ngeybu/2: {class: 4b, valence: transitive}
  ngeydi: {class: 7a, valence: intransitive}
  ngeyhme: {gloss: moan, class: 1, valence: intransitive}
  ngeyyo: {class: 8, valence: intransitive}
  ngi: {gloss: go.inside, class: 11, valence: intransitive}
  ngime: {gloss: enter, class: 1, valence: intransitive}
  ngimewo: {gloss: put, class: 3c, valence: transitive}
  ngimihwe: {class: 5b, valence: transitive}
  ngimowo: {class: 3c, valence: transitive}
  ngirrbu: {class: 4b, valence: transitive}
  ngirrihme: {class: 1, valence: transitive}
  ngiwkme: {class: 1, valence: intransitive}
  ngokda: {gloss: become.dark, class: 6a, valence: intransitive}
  ngokme: {gloss: bark, class: 1, valence: intransitive}
  ngolekwarre: {class: 11, valence: intransitive}
  ngomka: {gloss: swim, class: 3b, valence: intransitive}
  ngorrka: {gloss: carry.on.shoulders, class: 3b, valence: transitive}
  ngorrma: {class: 5c, valence: transitive}
  ngorrme: {gloss: pick.up.on.shoulders, class: 5a, valence: transitive}
  ngorrowke: {class: 2, valence: transitive}
  ngu: {gloss: eat, class: 3Irr, valence: intransitive transitive}
  ngud: {gloss: be.quiet, class: 11, valence: intransitive}
  ngudjbawo: {class: 3c, valence: transitive}
  ngudjkadju: {class: 5a, valence: transitive}
  ngudjwarre: {class: 11, valence: intransitive}
  ngukde/1: {gloss: defecate, class: 5b, valence: intransitive}
  ngukde/2: {class: 5b, valence: transitive}
  ngunjdjikka: {class: 3a, valence: transitive}
  ngurdke: {gloss: stop, class: 2, valence: transitive}
  ngurdme: {class: 1, valence: intransitive}
  ngurdulme: {class: 1, valence: intransitive}
  nguybu: {class: 4b, valence: intransitive}
  ni: {gloss: be, class: 7a, valence: intransitive}
  ningihni: {class: 7a, valence: intransitive}
  njabke: {class: 2, valence: transitive}
  njaknjakme: {class: 1, valence: intransitive}
  njirrke: {class: 2, valence: transitive}
  njokme: {gloss: bark, class: 1, valence: intransitive}
  njonjme: {class: 1, valence: transitive}
  njonjwo: {class: 3c, valence: transitive}
  njudme: {class: 1, valence: intransitive}
  nome: {gloss: smell, class: 1, valence: transitive}
  nud: {class: 11, valence: intransitive}
  rawo: {gloss: combine, class: 3d, valence: transitive}
  rayekme: {gloss: harden, class: 11, valence: intransitive}
  rayekwo: {class: 3c, valence: transitive}
  re: {gloss: go, class: go, valence: intransitive, suppletion: {PST.PFV: wam}}
  rerrka: {class: 3a, valence: intransitive}
  rlobme: {class: 1, valence: intransitive}
  rohrokme/1: {gloss: try.out, class: 1, valence: intransitive}
  rohrokme/2: {class: 1, valence: transitive}
  roka: {class: 3a, valence: intransitive}
  rokayhwo: {class: 3c, valence: transitive}
  royhme: {class: 1, valence: transitive}
  rrundiwe: {gloss: cause.to.return, class: 5b, valence: transitive}
  rrurndiwe: {gloss: cause.to.return, class: 5b, valence: transitive}
  ru: {gloss: be.hot, class: 5a, valence: intransitive}
  wabme: {class: 1, valence: intransitive}
  wabu: {class: 4b, valence: transitive}
  wage: {gloss: crawl, class: 2, valence: intransitive}
  wakbu: {gloss: pass.around, class: 4b, valence: intransitive}
  wake: {gloss: crawl, class: 2, valence: intransitive}
  wakwa: {gloss: be.unaware, class: 4a, valence: intransitive}
  wareyo: {class: 8, valence: intransitive}
  warlbu/1: {gloss: hunt, class: 4b, valence: intransitive}
  warlbu/2: {gloss: hunt, class: 4a, valence: transitive}
  warlkka: {gloss: hide, class: 3a, valence: transitive}
  warnamkurrme: {class: 1, valence: transitive}
  warnamyo: {class: 8, valence: intransitive}
  warre: {gloss: go.bad, class: 11, valence: intransitive}
  warrewo/1: {gloss: make.a.mistake, class: 3c, valence: intransitive}
  warrewo/2: {gloss: ruin, class: 3c, valence: transitive}
  warrhke: {gloss: drop, class: 2, valence: transitive}
  warrhme: {class: 1, valence: intransitive}
  warrke: {gloss: drop, class: 2, valence: transitive}
  wayhke: {gloss: lift, class: 2, valence: transitive}
  wayhme: {gloss: call.out, class: 1, valence: intransitive}
  wayini: {gloss: sing, class: 7a, valence: intransitive}
  we: {class: 2, valence: transitive}
  wehme: {class: 1, valence: transitive}
  weldi: {class: 7a, valence: intransitive}
  weleberrk: {gloss: droop, class: 11, valence: intransitive}
  welebme: {class: 1, valence: intransitive}
  welengname: {class: 1, valence: transitive}
  welewelme: {class: 1, valence: intransitive}
  welhwelhme: {gloss: hang, class: 1, valence: intransitive}
  wern: {class: 11, valence: intransitive}
  wernwo: {class: 3c, valence: transitive}
  werrhme: {class: 1, valence: transitive}
  weyka: {class: 3a, valence: transitive}
  widju: {class: 5a, valence: transitive}
  widna: {gloss: hate, class: 3b, valence: transitive}
  wilkde/1: {class: 5b, valence: transitive}
  wilkde/2: {class: 7a, valence: transitive}
  wilkdi: {gloss: put.in.ashes, class: 7a, valence: transitive}
  winhme: {class: 1, valence: transitive}
  wirdme: {class: 1, valence: intransitive}
  wirlarrkngukde: {class: 5b, valence: transitive}
  wirrkme: {gloss: scratch, class: 1, valence: transitive}
  wo: {gloss: give, class: 3c, valence: transitive}
  wodbu: {class: 4b, valence: transitive}
  wodjorrhme: {class: 1, valence: transitive}
  wohna: {class: 3b, valence: intransitive}
  wohre: {gloss: wander, class: go, valence: intransitive}
  wokdi: {gloss: be.speaking, class: 7a, valence: intransitive}
  wokma: {class: 5c, valence: transitive}
  wokmadbu: {class: 4b, valence: transitive}
  wokna: {gloss: speak, class: 3b, valence: intransitive}
  wokngi: {class: 11, valence: intransitive}
  wolebuk: {class: 11, valence: intransitive}
  wolebukkiyo: {class: 8, valence: intransitive}
  wolka: {class: 3a, valence: transitive}
  wolngwo: {gloss: smoke, class: 3c, valence: transitive}
  worrhme/1: {gloss: make.a.fire, class: 1, valence: intransitive}
  worrhme/2: {class: 1, valence: transitive}
  worrk: {gloss: be.full.of.food, class: 11, valence: intransitive}
  worromka: {class: 3a, valence: intransitive}
  worrumbokka: {class: 3a, valence: transitive}
  woybukwo: {class: 3c, valence: intransitive}
  wukme: {gloss: swallow, class: 1, valence: transitive}
  wulhke: {gloss: start.a.fire, class: 2, valence: intransitive}
  wungme: {gloss: suck, class: 1, valence: transitive}
  wurdma: {class: 5c, valence: intransitive}
  wurlebke: {gloss: wash, class: 2, valence: transitive}
  wurlebme: {gloss: swim, class: 1, valence: intransitive}
  wurlhke: {gloss: start.a.fire, class: 2, valence: transitive}
  wurlhme: {gloss: flare.up, class: 1, valence: intransitive}
  wurrkme: {class: 1, valence: transitive}
  yak: {gloss: finish, class: 11, valence: intransitive}
  yakarrbu: {class: 4b, valence: transitive}
  yakbu: {gloss: empty.out, class: 4b, valence: transitive}
  yakwo: {gloss: finish, class: 3c, valence: transitive}
  yame: {gloss: spear, class: 1, valence: transitive}
  yarlarrke: {class: 2, valence: transitive}
  yarlarrme: {class: 1, valence: intransitive}
  yawa/1: {gloss: seek, class: 4a, valence: intransitive}
  yawa/2: {gloss: search.for, class: 4a, valence: transitive}
  yawka: {class: 3a, valence: transitive}
  yayme: {gloss: feel.itchy, class: 1, valence: intransitive}
  yeme: {class: 1, valence: intransitive}
  yerrka: {gloss: sit, class: 3a, valence: intransitive}
  yerrke: {gloss: detach, class: 2, valence: transitive}
  yerrkke: {class: 2, valence: transitive}
  yerrkme: {class: 1, valence: intransitive}
  yibbu: {class: 4b, valence: transitive}
  yibke: {class: 2, valence: transitive}
  yibme: {gloss: sink, class: 1, valence: intransitive transitive}
  yiddu: {gloss: get.angry, class: 5a, valence: intransitive}
  yidduwe: {gloss: get.angry, class: 2, valence: intransitive}
  yika/1: {class: 3a, valence: transitive}
  yika/2: {class: 3b, valence: transitive}
  yikadjurre: {class: 10, valence: intransitive}
  yilka: {class: 3a, valence: transitive}
  yilkbu: {class: 4b, valence: transitive}
  yime: {gloss: say, class: 1, valence: intransitive}
  yimerra: {class: 10, valence: intransitive}
  yimerrange: {gloss: turn.into, class: 10, valence: intransitive}
  yirdebme: {class: 1, valence: intransitive}
  yirrhma: {gloss: pull.out, class: 5c, valence: intransitive}
  yirriyo: {class: 8, valence: intransitive}
  yirrkebakke: {class: 2, valence: transitive}
  yirrme/1: {gloss: brush, class: 1, valence: intransitive}
  yirrme/2: {class: 1, valence: transitive}
  yo/1: {class: 6a, valence: intransitive}
  yo/2: {gloss: lie, class: 8, valence: intransitive}
  yolyolme: {gloss: tell.a.story, class: 1, valence: transitive}
  yonge: {class: 3d, valence: intransitive}
  yorrke: {gloss: gather.a.group, class: 2, valence: transitive}
  yorrme: {class: 1, valence: intransitive}
  yowyowme: {class: 1, valence: intransitive}
  yudyudme: {class: 1, valence: intransitive}
  yurrhke: {class: 2, valence: transitive}
  yurrmiwo: {class: 3c, valence: transitive}
