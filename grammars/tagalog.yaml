# An infix and reduplication, which feed each other. A toy fragment: no speaker has checked it.
language: Tagalog (toy)

letters:
  V: a e i o u
  C: b d g h k l m n ng p r s t w y

template:
  - (voice)                 # added last, so the infix lands inside the copy
  - (aspect)
  - ROOT

slots:
  voice:
    AV: {infix: um, at: "# C* _ V"}
  aspect:
    IPFV: {copy: (C) V}

roots:
  alis: {gloss: leave}
  dalaw: {gloss: visit, except: flapping}
  dating: {gloss: arrive}
  sulat: {gloss: write}

rules:
  flapping: |
    d -> r / V + _ V

words:
  sumulat: <AV>write
  susulat: IPFV~write
  sumusulat: <AV>IPFV~write
  umalis: <AV>leave
  umaalis: <AV>IPFV~leave
  dumarating: <AV>IPFV~arrive
  dumadalaw: <AV>IPFV~visit

never:
  umsulat: the infix follows the onset
  susumulat: copying comes before infixing
