# The verb from its root to its tense. A root with no class has the aorist -Ir and the regular causative.
#
#   ar        aorist -Ar: most roots of one syllable, and compounds of et-
#   ar-ir     aorist -Ar, causative -Ir: bit-, iç-, düş-
#   ar-ar     aorist -Ar, causative -Ar: çık-, kop-
#   ar-it     aorist -Ar, causative -It: kork-, ak-
#   dir       causative -DIr, though the stem is long: compounds of ol-, al-, kal-
slots:
  # These voices' meanings drift, so each makes a verb of its own. Any root may take -Iş or -In here, though few do.
  stem-voice:
    RECP: {form: [-ş / V _, -Iş], excludes: RECP or REFL or CAUS, template: verb, lemma: yes}
    REFL: {form: [-n / V _, -In], excludes: RECP or REFL or CAUS, template: verb, lemma: yes}
    by-class:
      ar-ir: {CAUS: {form: -Ir, template: verb, lemma: yes}}
      ar-ar: {CAUS: {form: -Ar, template: verb, lemma: yes}}
      ar-it: {CAUS: {form: -It, template: verb, lemma: yes}}

  causative:
    CAUS: {form: ["-t / V C* V ({l, r}) _", -DIr], class: ∅}
    by-class:
      dir: {CAUS: {form: -DIr, class: ∅}}

  passive:                  # a second passive is impersonal: de-n-il-ir
    PASS: {form: [-n / V _, -In / l _, -Il], class: ∅}

  auxiliary:                # compounds of a converb with ver-, dur-, gel-, kal-
    quickly: {form: [-yIver / V _, -Iver], class: ∅}
    keep: {form: [-yAdur / V _, -Adur], class: ∅}
    always: {form: [-yAgel / V _, -Agel], class: ∅}
    remain: {form: [-yAkal / V _, -Akal], class: ∅}

  ability:                  # gel-e-me-z 'cannot come'
    ABIL: {form: [-yA / V _, -A], requires: negation}

  negation:
    NEG: {form: -mA, class: negative}

  possibility:              # gel-ebil-ir 'can come', gel-me-yebil-ir 'may not come'
    POT: {form: [-yAbil / V _, -Abil], class: ∅}

  # A tense's class names its set of person endings, which are in predicates.yaml.
  tense:
    PST: {form: -DI, class: k}
    COND: {form: -sA, class: k}
    EVID: -mIş
    FUT: [-yAcAK / V _, -AcAK]
    PROG: {form: -Iyor, drop: V}
    IPFV: -mAktA
    NEC: -mAlI
    AOR: [-r / V _, -Ir]
    OPT: {form: [-yA / V _, -A], class: optative, excludes: assertion}
    IMP: {form: ∅, class: imperative, excludes: early-plural or adverbial or copula or assertion}
    by-class:
      ar: {AOR: -Ar}
      ar-ir: {like: ar}
      ar-ar: {like: ar}
      ar-it: {like: ar}
      negative:             # gel-me-z-sin, but gel-me-m and gel-me-yiz
        AOR: {form: -z, class: after-z}
        AOR/2: {form: ∅, gloss: AOR, class: without-z, excludes: early-plural or adverbial or copula}

  non-finite:
    INF: {form: -mAK, template: infinitive}
    VN: {form: -mA, template: verbal-noun}
    VN.manner: {form: [-yIş / V _, -Iş], template: verbal-noun}

    SBJ.PTCP: {form: [-yAn / V _, -An], template: participle, unimorph: PRS}
    OBJ.PTCP: {form: -DIK, template: participle, unimorph: PST}
    FUT.PTCP: {form: [-yAcAK / V _, -AcAK], template: participle, unimorph: FUT}
    PRF.PTCP: {form: -mIş, template: tense-participle, unimorph: PRF}
    OPT.PTCP: {form: [-yAsI / V _, -AsI], template: tense-participle, unimorph: OPT}
    HAB.PTCP: {form: [-yIcI / V _, -IcI], excludes: negation, template: participle, unimorph: HAB}
    AOR.PTCP: {form: [-r / V _, -Ir], template: tense-participle, unimorph: HAB}

    CVB.and: {form: [-yIp / V _, -Ip], template: converb}
    CVB.by: {form: [-yArAk / V _, -ArAk], template: converb}
    CVB.ever: {form: [-yA / V _, -A], template: converb}          # said twice: güle güle
    CVB.when: {form: [-yIncA / V _, -IncA], template: converb}
    CVB.until: {form: [-yIncAyA / V _, -IncAyA], template: converb}
    CVB.since: {form: [-yAlI / V _, -AlI], template: converb}
    CVB.as: {form: -DIkçA, template: converb}
    CVB.without: {form: {either: [-mAdAn, -mAksIzIn]}, excludes: negation, template: converb}
    CVB.unable: {form: [-yAmAdAn / V _, -AmAdAn], excludes: negation, template: converb}
    by-class:
      ar: {AOR.PTCP: {form: -Ar, template: tense-participle, unimorph: HAB}}
      ar-ir: {like: ar}
      ar-ar: {like: ar}
      ar-it: {like: ar}
      negative: {AOR.PTCP: {form: -z, template: tense-participle, unimorph: HAB}}

unimorph:
  negation: {∅: POS}
  auxiliary: ∅
  ABIL: POT
  EVID: PST;NFH
  PROG: PRS;PROG
  IPFV: PRS;IPFV
  NEC: OBLIG
  AOR: PRS;HAB

words:
  geldim: come-PST-1SG
  gitmiş: go-EVID-3SG
  gideceğiz: go-FUT-1PL
  okuyorsunuz: read-PROG-2PL
  bekliyor: wait-PROG-3SG
  söylüyorum: tell-PROG-1SG
  gelmiyor: come-NEG-PROG-3SG
  diyor: say-PROG-3SG
  diyecek: say-FUT-3SG
  yiyip: eat-CVB.and
  yapmalısın: do-NEC-2SG
  yapmaktadır: do-IPFV-3SG-ASSERT
  gelir: come-AOR-3SG
  yapar: do-AOR-3SG
  yapılır: do-PASS-AOR-3SG
  hisseder: feel-AOR-3SG
  gelmezsin: come-NEG-AOR-2SG
  gelmem: come-NEG-AOR-1SG
  gelmeyiz: come-NEG-AOR-1PL
  gelemedi: come-ABIL-NEG-PST-3SG
  gelmeyebilir: come-NEG-POT-AOR-3SG
  yapıverdi: do-quickly-PST-3SG
  okuttu: read-CAUS-PST-3SG
  yaptırttı: do-CAUS-CAUS-PST-3SG
  içirdi: drink-CAUS-PST-3SG
  korkuttu: fear-CAUS-PST-3SG
  alındı: take-PASS-PST-3SG
  denildi: say-PASS-PASS-PST-3SG
  çağrıldı: call-PASS-PST-3SG
  savruldu: scatter-PASS-PST-3SG
  görüştürülmesi: see-RECP-CAUS-PASS-VN-3SG.POSS
  görüştük: see-RECP-PST-1PL
  gel: come-IMP-2SG
  gelmeyin: come-NEG-IMP-2PL
  gelsinler: come-IMP-3PL
  gidelim: go-OPT-1PL
  okumaktan: read-INF-ABL
  gelmesini: come-VN-3SG.POSS-ACC
  gelenlere: come-SBJ.PTCP-PL-DAT
  okuduğumuz: read-OBJ.PTCP-1PL.POSS
  yapamayacaklarını: do-ABIL-NEG-FUT.PTCP-3PL.POSS-ACC
  giderek: go-CVB.by
  görmeden: see-CVB.without
  yazıcı: write-HAB.PTCP
  sevindi: love-REFL-PST-3SG
  çıkardı: go.out-CAUS-PST-3SG
  gelsene: come-COND-2SG-EMPH
never:
  geler: gel- is one of the short roots with -Ir
  yapır: yap- takes -Ar
  bekleyor: the vowel drops before -Iyor
  gelmezim: the first person drops z
  okudurdu: a long stem in a vowel takes -t
  alıldı: the passive is -In after l
  gitiyor: this t softens before a vowel
  deyecek: de- is di- before -yA
