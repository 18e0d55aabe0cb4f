# The closed classes of prefixes between the pronominal and the root.
slots:
  directional:
    towards: M-     # m- or kum-: see the rule `directional`
    away: bal-
  aspect:
    IMM: h-
  misc1:            # adverbs, then adjectives, aspect words and quantifiers
    again: {either: [yawoyh-, yawoh-]}
    together: {either: [djorrk-, djarrk-]}
    a.bit: woh-
    at.night: kak-
    differently: barrkid-
    properly: wernh-
    vigorously: ngudj-
    in.fear: kele-
    wrong: warrebu-
    wounded: {form: ngoreng-, unimorph: LGSPEC07}
    similar: {either: [rohrouk-, rohrok-], unimorph: LGSPEC07}
    cooked: {form: djoleng-, unimorph: LGSPEC07}
    now: {form: bad-, unimorph: LGSPEC08}
    before: {form: yingkih-, unimorph: LGSPEC08}
    almost: {form: kuyin-, unimorph: LGSPEC08}
    nearly: {form: barlanh-, unimorph: LGSPEC08}
    each: {form: bebbeh-, unimorph: LGSPEC02}
    only: {form: djal-, unimorph: LGSPEC02}
    many: {form: mirnde-, unimorph: LGSPEC02}
  benefactive:
    BEN: marne-
  misc2:            # quantifiers
    only: djal-
    close.up: darnh-
    small: yaw-
    each: bebbeh-
    many: mirnde-
  adjective:
    tight: djokko-
    big: kimuk-
    many: {form: wern-, unimorph: LGSPEC02}
  comitative:
    COM: yi-
