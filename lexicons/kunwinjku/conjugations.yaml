# The suffixes of each conjugation class. `drop: V` removes a stem-final vowel first: bu + -om is bom.
slots:
  # After a reflexive/reciprocal or persistive suffix, the verb follows the class of that name.
  derivation:
    by-class:
      1:
        RR: {form: -rre, class: RR}
        PERSIST: {form: -iyindi, drop: V, class: PERSIST}
      2:
        like: 1
        PERSIST: {form: -indi, drop: V, class: PERSIST}
      2b:
        RR: {form: -rre, class: RR}
      3a:
        like: 1
        PERSIST: {form: -yindi, class: PERSIST}
      3b: {like: 2b}
      3c: {like: 2b}
      3d: {like: 3a}
      3Irr: {like: 2b}
      4a: {like: 3a}
      4b: {like: 3a}
      5a: {like: 2b}
      5b: {like: 2}
      5c: {like: 2b}
      6a:
        RR: {form: -ngerre, class: RR}
      11:
        like: 3a
        RR: {form: -merre, class: RR}

  # Tense, aspect and mood.
  tam:
    by-class:
      1:
        NPST: ∅
        PST.PFV: -ng
        PST.IPFV: {either: [-ni, {form: -i, drop: V}]}
        IMP: -n
        IRR: {either: [{form: -inj, drop: V}, -ninj]}
      2:
        NPST: ∅
        PST.PFV: -ng
        PST.IPFV: -ni
        IMP: -men
        IRR: -meninj
      2b:
        like: 2
        NPST: -n
      3a:
        like: 3b
        PST.IPFV: {either: [-ni, ∅]}
      3b:
        NPST: -n
        PST.PFV: -ng
        PST.IPFV: -ni
        IMP: ∅
        IRR: {either: [-yinj, -yi]}
      3c:
        like: 3b
      3d:
        like: 3b
        PST.PFV: {form: -inj, drop: V}
      3Irr:
        like: 3b
        PST.PFV: -neng
        IRR: -yi
      4a:
        like: 3b
        PST.PFV: {either: [-m, {form: -om, drop: V}]}
      4b:
        like: 3b
        PST.PFV: {form: -om, drop: V}
      5a:
        NPST: -ng
        PST.PFV: -y
        PST.IPFV: -ngi
        IMP: ∅
        IRR: -yinj
      5b:
        like: 5a
        PST.PFV: {form: -i, drop: V}
        IRR: {either: [-yi, -yinj]}
      5c:
        like: 5a
        PST.PFV: {form: -ey, drop: V}
        IRR: -yi
      6a:
        NPST: {either: [-n, -ngen]}
        PST.PFV: {either: [-nj, -nginj]}
        PST.IPFV: {either: [-nj, -ngeni]}
        IMP: -ngimen
        IRR: -ngemeninj
      7a:
        NPST: ∅
        PST.PFV: ∅
        PST.IPFV: ∅
        IMP: -n
        IRR: -wirrinj
      8:
        NPST: {either: [∅, -ngen]}
        PST.PFV: {either: [-y, -nginj]}
        PST.IPFV: -y
        IMP: {form: -un, drop: V}
        IRR: {form: -uwirrinj, drop: V}
      9:
        NPST: -an
        PST.PFV: -i
        PST.IPFV: -anj
        IMP: -a
        IRR: {form: -angemeninj, drop: V}
      10:
        NPST: -n
        PST.PFV: {form: -inj, drop: V}
        PST.IPFV: -ni
        IMP: -men
        IRR: {either: [-meninj, {form: -imeninj, drop: V}]}
      11:
        NPST: -men
        PST.PFV: -minj
        PST.IPFV: -meni
        IMP: -mimen
        IRR: -meninj
      go:                 # roots that end in re
        NPST: ∅
        PST.PFV: {form: -wam, drop: r e}
        PST.IPFV: -y
        IMP: {form: -ay, drop: V}
        IRR: {form: -ayinj, drop: V}
      nonverbal:
        NPST: ∅
        PST.PFV: -minj
        PST.IPFV: -ni
        IMP: -nin
        IRR: -niwirrinj
      RR:
        like: 10
        IMP: {form: -emen, drop: V}
        IRR: {form: -imeninj, drop: V}
      PERSIST:
        NPST: {form: -i, drop: V}
        PST.PFV: {form: -anj, drop: V}
        PST.IPFV: {form: -i, drop: V}
        IMP: {form: -imen, drop: V}
        IRR: {form: -angimeninj, drop: V}
