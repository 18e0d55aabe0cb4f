template: [subject, (noun), (again), ROOT, tense]
features: {time: PRS PST}
agree: {time: subject tense}
slots:
  subject: {1SG: nge-, 2SG: ye-, 3SG.PRS: he-, 3SG.PST: we-, 3PL.PST: we-}
  noun: {hand: pep-, foot: rep-, eye: gep-, ear: per-, arm: ger-, leg: reg-}
  again:
    ITER: {match: any, copy: [{copy: C V}, {copy: C V C}]}
  tense:
    by-class:
      a: {PRS: -n, PST: -ng}
      o: {PRS: -y, PST: -wen}
rules: {flapping: "d -> r / e + _"}
open: {ROOT: C V C V, noun: C V C}
tags: {noun: N, again: REDUP}
unimorph: {ROOT: V, again: REDUP, noun: INCORP}
roots:
  mama: {class: a}
  mimo: {class: o}
  bima: {class: a}
  kumo: {class: o}
  sima: {class: a}
  saso: {class: o}
  mata: {class: a}
  laso: {class: o}
  sama: {class: a}
  lumo: {class: o}
  kata: {class: a}
  silo: {class: o}
  dima: {class: a}
  lalo: {class: o}
  suta: {class: a}
  dalo: {class: o}
  kula: {class: a}
  diso: {class: o}
  lata: {class: a}
  sulo: {class: o}
  buma: {class: a}
  mumo: {class: o}
  misa: {class: a}
  lito: {class: o}
  duma: {class: a}
  kiso: {class: o}
  kuta: {class: a}
  biso: {class: o}
  dusa: {class: a}
  tamo: {class: o}
  dula: {class: a}
  tito: {class: o}
  lila: {class: a}
  damo: {class: o}
  tisa: {class: a}
  muso: {class: o}
  kila: {class: a}
  tulo: {class: o}
  dila: {class: a}
  bato: {class: o}
  tuta: {class: a}
  balo: {class: o}
  tuma: {class: a}
  kamo: {class: o}
  lisa: {class: a}
  kito: {class: o}
  muta: {class: a}
  dato: {class: o}

letters: {V: a e i o u, C: b d g h k l m n ng p r s t w y}
