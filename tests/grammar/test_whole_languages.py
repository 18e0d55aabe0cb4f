"""Derivation, pieces, varieties, weights, tone and tables: what the manual's examples do not show by their words."""

import json

import pytest

import fstkit
from tests.grammar.test_reference import EXAMPLES
from tests.grammars import compiled, glosses, pairs, problems, write

DERIVATION = EXAMPLES["Derivation"]


def only(machine, word):
    [analysis] = machine.analyze(word)
    return analysis


def test_features_and_lemma_are_those_of_the_outermost_layer(tmp_path):
    machine = compiled(tmp_path, DERIVATION)
    found = {word: only(machine, word) for word in ("palmokuni", "nadomseti", "napalkuseti")}
    assert {word: (a.lemma, a.unimorph) for word, a in found.items()} == {
        "palmokuni": ("palmoku", "N;PL"),
        "nadomseti": ("dom", "V;1SG;PST"),
        "napalkuseti": ("palku", "V;1SG;PST"),
    }


@pytest.mark.parametrize(("depth", "is_word"), [(2, False), (3, True)])
def test_depth_counts_changes_of_template(tmp_path, depth, is_word):
    assert bool(compiled(tmp_path, DERIVATION.replace("depth: 3", f"depth: {depth}")).analyze("palkuseku")) == is_word


def test_a_lemma_is_spelled_as_it_is_alone_also_in_a_stored_machine(cli, tmp_path):
    text = """
        templates: {noun: [(ROOT:noun), ROOT, (suffix), (case)]}
        slots:
          suffix: {NMLZ: {form: -lig, template: noun, lemma: yes}}
          case: {ACC: -i}
        roots: {kan: blood, pil: hand, kitab: book, lopen: {gloss: walk, form: lop}}
        rules: {devoicing: "{b, g} -> {p, k} / _ #", assimilation: "n -> m / _ p"}
    """
    assert cli("build", write(tmp_path, text), "-o", tmp_path / "m.fstk").status == 0
    machine = fstkit.load(tmp_path / "m.fstk")
    words = "kitabligi", "kampili", "pilkitabi", "kanlopi", "kampilligi", "kani"
    assert [only(machine, w).lemma for w in words] == ["kitablik", "kampil", "pilkitap", "kanlopen", "kampillik", "kan"]


def test_a_lemma_keeps_its_morphs_in_their_layers(tmp_path):
    text = """
        templates: {verb: [agent, ROOT, (plural)], noun: [place, ROOT, (plural)], name: [ROOT]}
        slots:
          agent: {AGT: {form: pe-, template: noun}}
          place: {LOC: {form: si-, template: name, lemma: yes}}
          plural: {PL: ka-...-an}
        roots: {tul: {gloss: write, template: verb}}
    """
    machine, words = compiled(tmp_path, text), ["sipekatulan", "sikapetulan"]
    assert [only(machine, word).lemma for word in words] == words


def test_a_deriving_prefix_encloses_the_suffixes_of_its_layer(tmp_path):
    text = """
        templates: {verb: [(nominaliser), ROOT, (plural)], noun: [(owner), ROOT, (plural)]}
        slots:
          nominaliser: {AGT: {form: pe-, template: noun}}
          owner: {MY: [m- / _ V, ku-]}
          plural: {PL: -an}
        roots: {tul: {gloss: write, template: verb}}
        unimorph: {verb: V, noun: N}
    """
    machine = compiled(tmp_path, text)
    assert sorted(analysis.unimorph for analysis in machine.analyze("petulan")) == ["N", "N;PL"]
    assert only(machine, "kupetulanan").gloss == "MY-AGT-write-PL-PL"


def test_constraints_see_one_layer_and_rules_all(tmp_path):
    text = """
        features: {gender: M F}
        templates: {noun: [ROOT, (diminutive), (article)]}
        agree: {gender: ROOT article}
        slots:
          diminutive: {DIM: {form: -et, template: noun, gender: F, excludes: DIM}}
          article: {M: -o, F: -a}
        roots: {kas: {gender: M}}
        rules: {r: {rule: "k -> g", requires: F and M}}
    """
    assert pairs(compiled(tmp_path, text)) == {"kas kas", "kaso kas-M", "gaset kas-DIM", "gaseta kas-DIM-F"}


def test_a_feature_keeps_its_name_though_the_format_has_such_a_key(tmp_path):
    text = """
        features: {weight: light heavy, change: yes no, tone: H L}
        template: [ROOT, s]
        agree: {weight: ROOT s}
        slots: {s: {A: {form: -a, weight: light, change: yes, tone: H}, B: {form: -i, weight: heavy}}}
        roots: {k: {weight: light}}
    """
    assert pairs(compiled(tmp_path, text)) == {"ka k-A"}


def test_pieces_go_by_the_roots_gloss_or_headword(tmp_path):
    machine = compiled(tmp_path, EXAMPLES["Entries in two pieces"])
    assert only(machine, "naasne").segmentation == "naa-s-ne"
    assert machine.inflect("naane-1SG-naane") == ["naasne"]
    assert machine.inflect("cry-1SG-play") == machine.inflect("1SG-play") == []


def test_a_variety_replaces_in_place_and_adds_last(cli, tmp_path):
    write(tmp_path, "root,gloss\nlomi,sing\n", "east.csv")
    text = """
        template: [ROOT, (s)]
        slots: {s: {A: -a, B: -i}}
        roots: {k: , t: }
        rules: {one: "k -> t", two: "t -> s"}
        words: {sa: k-A}
        letters: {V: a i o, C: k s t}
        varieties:
          east:
            include: east.csv
            letters: {C: k l m n s t z}
            slots: {s: {A: -i}}
            rules: {three: "s -> z", one: "k -> n"}
            words: {zi: t-B, ni: k-B, lomi: dance}
    """
    path = write(tmp_path, text)
    assert glosses(fstkit.load(path, variety="east"), "zi") == ["t-A", "t-B"]
    assert cli("inflect", path, "k-A", "--variety", "east").out == "k-A\tni\n"
    report = fstkit.check(path)
    assert (report.tests, [f.cause for f in report.failures]) == (4, ["in the variety `east`, `lomi` is not `dance`"])
    assert "Did you mean `east`?" in cli("analyze", path, "zi", "--variety", "est").err


WEIGHED = """
    template: [ROOT, (number), (case)]
    slots:
      number: {PL: -i, DU: -u, TRI: {form: -e, weight: 0}}
      case: {LOC: -ta, VOC: -o, VOC/2: {form: -ko, gloss: VOC}}
    roots: {man: hand}
"""


def test_a_morph_takes_the_weight_of_its_narrowest_name(tmp_path):
    machine = compiled(tmp_path, WEIGHED + "    weights: {case: 1, VOC: 6, DU: 9, TRI: 9, number: {DU: 3}}")
    expected = {"man": 0, "mani": 0, "manta": 1, "mano": 6, "manko": 6, "manu": 3, "manuta": 4, "mane": 0}
    assert {word: only(machine, word).weight for word in expected} == expected


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("cas: 1", "unknown slot or gloss `cas`"),
        ("LOC: {PL: 1}", "unknown slot `LOC`"),
        ("case: {PL: 1}", "unknown gloss `PL`"),
        ("case: heavy", "the weight `heavy` is not a number"),
    ],
)
def test_a_wrong_table_of_weights_is_reported_at_its_line(tmp_path, table, message):
    [problem] = problems(tmp_path, WEIGHED + f"    weights: {{{table}}}")
    assert problem.cause.startswith(message)
    assert problem.source.line == 6


def test_a_preference_orders_readings_and_removes_none(tmp_path):
    machine = compiled(tmp_path, EXAMPLES["Preferences"])
    assert [(one.gloss, one.weight) for one in machine.analyze("kasdi")] == [("man-ERG", 0), ("man-OBL", 1)]
    assert [(one.gloss, one.weight) for one in machine.analyze("kasdin")] == [("man-OBL-GEN", 1), ("man-ERG-GEN", 3)]


@pytest.mark.parametrize(("line", "message"), [("PL and LOK: 1", "unknown slot, gloss"), ("PL: often", "the weight")])
def test_a_wrong_preference_is_reported_at_its_line(tmp_path, line, message):
    [problem] = problems(tmp_path, WEIGHED + f"    preferences: {{{line}}}")
    assert (problem.cause[: len(message)], problem.source.line) == (message, 6)


def test_weights_order_analyses_and_variants(cli, tmp_path):
    path = write(
        tmp_path, EXAMPLES["Order of analyses"].replace("man: hand", "man: hand, tor: {gloss: hand, weight: -1}")
    )
    record = json.loads(cli("analyze", path, "mani", "-f", "jsonl").out)
    assert [(a["gloss"], a["weight"]) for a in record["analyses"]] == [("hand-PL", 1), ("peanut", 2.5)]
    assert fstkit.load(path).inflect("hand-PL") == ["tori", "mani"]


def test_a_variant_has_a_weight_of_its_own_and_a_root_a_gap(tmp_path):
    text = """
        template: [ROOT, s]
        slots: {s: {X: {either: [{form: -a, weight: 2}, -u]}, Y: -i}}
        roots: {k: {form: {either: [{form: g, weight: 1}, k]}, stems: {Y: []}}, t: {form: [t, d / _ V]}}
    """
    machine = compiled(tmp_path, text)
    assert (machine.inflect("k-X"), machine.inflect("k-Y")) == (["ku", "gu", "ka", "ga"], [])
    assert [warning.cause for warning in machine.warnings] == [
        "this allomorph is never used, since an earlier one fits everywhere"
    ]


def test_a_space_is_escaped_with_or_without_spaces_around_it(tmp_path):
    text = "template: [ROOT]\nroots: {ka ti: r}\nrules:\n  r: |\n    a\\ t -> o \\  d\n"
    assert pairs(compiled(tmp_path, text)) == {"ko di r"}


def test_an_empty_slot_has_its_features(tmp_path):
    machine = compiled(tmp_path, EXAMPLES["Unmarked features"])
    assert [only(machine, word).unimorph for word in ("pil", "pilwi", "pilta")] == ["N;SG;NOM", "N;PL;NOM", "N;SG;ACC"]


@pytest.mark.parametrize(
    ("root", "suffix", "rule", "word"),
    [
        ("ká", "-i", "a -> ∅ / _ V", "kí"),
        ("ka", "-íta", "i -> ∅ / V _", "káta"),
        ("kátìna", "∅", "i -> ∅", "kátnà"),
        ("kátì", "∅", "i -> ∅ / _ #", "kât"),
        ("kú", "-à", "u -> w / _ V", "kwâ"),
        ("ká", "-ì", "a i -> e", "kê"),
        ("káti", "∅", "a -> e / _ C i", "kéti"),
        ("kátaka", "∅", "H ∅ -> ∅ H", "katáka"),
        ("kátàk", "∅", "L -> H L / H _ #", "kátâk"),
        ("bátá", "∅", "H -> L / b _", "bàtá"),
    ],
)
def test_tones_are_a_tier(tmp_path, root, suffix, rule, word):
    text = f"""
        tones: {{H: á, L: à, H L: â}}
        template: [ROOT, s]
        slots: {{s: {{X: {suffix}}}}}
        roots: {{{root}: r}}
        rules: {{r: "{rule}"}}
    """
    assert pairs(compiled(tmp_path, text)) == {f"{word} r-X"}


def test_a_dropped_vowel_leaves_its_tone_and_a_copy_takes_none(tmp_path):
    text = """
        tones: {H: a˥, L: a}
        template: [(copy), ROOT, s]
        slots: {s: {X: {form: -i, drop: V}}, copy: {A: {copy: C V}, B: {copy: C V, keep: tones}}}
        roots: {ta˥ka˥: r}
    """
    assert pairs(compiled(tmp_path, text)) == {"ta˥ki˥ r-X", "tata˥ki˥ A~r-X", "ta˥ta˥ki˥ B~r-X"}


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_table_has_morphs_and_roots(tmp_path, separator):
    rows = [
        "Root|Slot|Gloss|Form|Class|By-class|Change|Weight|With|Comment",
        '|number|PL|"-n / V _, -en"||weak||||any note',
        "|number|PL|||strong|a -> e; o -> i|||",
        "-s|number|DU|||||||",
        'hand|||"[hant / _ #, hand]"|weak|||"0,5"||',
        "mat||||strong||||theme: u-|",
    ]
    write(tmp_path, "\n".join(rows).replace("a -> e; o -> i", '"a -> e; o -> i"').replace("|", separator), "all.csv")
    machine = compiled(tmp_path, "include: all.csv\ntemplate: [(theme), ROOT, (number)]")
    expected = {"hant hand", "handen hand-PL", "hands hand-DU", "umat mat-mat", "umet mat-mat:PL", "umats mat-mat-DU"}
    assert (pairs(machine), only(machine, "hant").weight) == (expected, 0.5)


def test_a_dictionarys_own_columns_stay_notes(tmp_path):
    write(tmp_path, "root,slot,weight,with\nkama,stem,heavy,my aunt\n", "roots.csv")
    assert pairs(compiled(tmp_path, "include: roots.csv\ntemplate: [ROOT]")) == {"kama kama"}


@pytest.mark.parametrize(
    ("line", "cause", "remedy"),
    [
        ("slots: {s: {X: {form: -a, template: nuon}}}", "unknown template `nuon`", "`noun`"),
        ("slots: {s: {X: {form: -a, lemma: yes}}}", "only a deriving morph", "`template`"),
        ("slots: {s: {X: {form: -a, weight: heavy}}}", "not a number", "2.5"),
        ("slots: {s: {X: {change: a -> e}}}", "in quotes", "`|`"),
        ("slots: {s: {X: {tone: H}}}", "no `tones`", "Declare"),
        ("slots: {s: {X: {copy: C V, after: r}}}", "unknown rule", "declare"),
        ("slots: {s: {X: {copy: C V, within: stem}}}", "`within` cannot be", "`root`"),
        ("depth: 99", "`depth` cannot be", "from 0 to 20"),
        ("roots: {ka: {with: {thema: a-}}}", "unknown slot `thema`", "`s`"),
        ("roots: {ka: {with: {s: a}}}", "needs a hyphen", "`a-`"),
        ("sets: {Stop: C - Nasal}", "unknown letter or set `Nasal`", "`C`"),
        ("tones: {H: k}", "not a vowel with", "`H: á`"),
        ("tones: {H: á, L: é}", "written like another", "mark of its own"),
        ("tones: {H: á, H M: â}", "unknown tone `M`", "`H`"),
        ('rules: {r: "a -> e / _ {not t a}"}', "lists a sequence", "single letters"),
        ('rules: {r: "a -> e / _ Cons"}', "unknown letter or set `Cons`", "`V`, `C`"),
        ('rules: {r: {rule: "a -> e", requires: PST}}', "unknown slot, gloss", "`s`"),
        ('rules: {r: {rule: "a -> e", within: stem}}', "`within` cannot be", "`morph`"),
    ],
)
def test_a_wrong_use_has_its_line_and_a_remedy(tmp_path, line, cause, remedy):
    rest = "templates: {noun: [ROOT, (s)]}", "slots: {s: {X: -a}}", "roots: {ka: }"
    lines = [line, *(other for other in rest if other.split(":")[0] != line.split(":")[0])]
    [problem] = problems(tmp_path, "\n".join(lines))
    assert (problem.source.line, cause in problem.cause, remedy in problem.remedy) == (1, True, True), problem


@pytest.mark.parametrize(
    ("keys", "plurals"),
    [
        ("", ["bukubuku", "petulispetulis", "tulisantulisan", "ketulisanketulisan"]),
        (", within: root", ["bukubuku", "petulistulis", "tulisantulis", "ketulisantulis"]),
    ],
)
def test_a_copy_of_root_takes_the_stem_that_stands_there(tmp_path, keys, plurals):
    text = """
        templates: {verb: [(agent), ROOT, (result)], noun: [ROOT, (number)]}
        slots:
          agent: {AGT: {form: pe-, template: noun}, ABST: {form: ke-...-an, template: noun}}
          result: {RES: {form: -an, template: noun}}
          number: {PL: {copy: ROOT, side: suffix KEYS}}
        roots: {tulis: {gloss: write, template: verb}, buku: {gloss: book, template: noun}}
    """
    machine = compiled(tmp_path, text.replace(" KEYS", keys))
    lines = ["book~PL", "AGT-write~PL", "write-RES~PL", "ABST-write~PL"]
    assert [machine.inflect(line) for line in lines] == [[plural] for plural in plurals]


def test_a_morph_can_leave_the_word_with_no_class(tmp_path):
    text = """
        template: [ROOT, (number), case]
        slots:
          number: {PL: {form: -la, class: ∅}}
          case: {GEN: -n, by-class: {odd: {GEN: -yun}}}
        roots: {su: {class: odd}}
    """
    assert pairs(compiled(tmp_path, text)) == {"suyun su-GEN", "sulan su-PL-GEN"}


SHEET = """
    Slot;Gloss;Form;By class;Template;Lemma
    number;PL;"-n / V _; -en";weak;;
    number;PL;'-e;strong;;FALSE
    suffix;DIM;[-li];;noun;TRUE
"""
SHEET_GRAMMAR = """
    include: morphs.csv
    depth: 1
    templates: {noun: [ROOT, (suffix), (number)]}
    roots: {bot: {class: weak}, tag: {class: strong}}
"""


def test_morphs_as_a_spreadsheet_saves_them(tmp_path):
    write(tmp_path, SHEET, "morphs.csv")
    machine = compiled(tmp_path, SHEET_GRAMMAR)
    assert [machine.inflect(line) for line in ("bot-PL", "tag-PL")] == [["boten"], ["tage"]]
    assert only(machine, "tagli").lemma == "tagli"


@pytest.mark.parametrize(
    ("cell", "advice"),
    [("#NAME?", "as text"), ("=-e", "as text"), ("\N{EN DASH}e", "plain hyphen"), ("0", "∅"), ("{infix: e}", "column")],
)
def test_a_spoilt_cell_is_reported_with_its_cause(tmp_path, cell, advice):
    write(tmp_path, SHEET.replace("'-e", cell), "morphs.csv")
    problem = next(p for p in problems(tmp_path, SHEET_GRAMMAR) if p.source.file.endswith("morphs.csv"))
    assert (problem.source.line, advice in problem.remedy) == (3, True)


@pytest.mark.parametrize(
    ("lemma", "features", "word"),
    [("penulis", "N;PL", "penulisni"), ("dëmse", "V;PST", "dëmseti"), ("domtulisen", "V;PST", "domtulisti")],
)
def test_a_derived_lemma_is_found_if_it_is_no_word_or_its_root_has_changed(tmp_path, lemma, features, word):
    text = """
        letters: {V: e ë i o u, C: d l m n p s t}
        depth: 1
        templates: {verb: [(ROOT:noun), ROOT, tense], base: [agent, ROOT], noun: [ROOT, (verbaliser), (number)]}
        slots:
          agent: {AGT: {form: pe-, change: "t -> n / # _", template: noun, lemma: yes}}
          verbaliser: {VBZ: {form: -se, change: "o -> ë", template: verb, lemma: yes}}
          tense: {PST: -ti}
          number: {PL: -ni}
        roots: {tulisen: {form: tulis, template: verb base}, dom: {template: noun}}
        unimorph: {verb: V, noun: N, ROOT:noun: ∅}
    """
    language = fstkit.open_language(write(tmp_path, text))
    assert language.machine.inflect(lemma, features) == [word]
    [table] = fstkit.paradigm(language, lemma)
    assert word in {analysis.word for cell in table.cells.values() for analysis in cell}


@pytest.mark.parametrize("rule", ["a -> i / {k t} _", "{k t} -> {g d}"])
def test_braces_without_a_comma_are_pointed_out(tmp_path, rule):
    machine = compiled(tmp_path, f"template: [ROOT]\nroots: {{kata: }}\nrules: {{r: '{rule}'}}")
    assert (machine.warnings[0].cause, machine.warnings[0].source.line) == ("`{k t}` is read as one sequence", 3)


def test_a_weight_may_have_an_exponent(tmp_path):
    write(tmp_path, "root;weight\nka;1,5E+01\nti;2.5e-1\n", "roots.csv")
    machine = compiled(tmp_path, "include: roots.csv\ntemplate: [ROOT]")
    assert [only(machine, word).weight for word in ("ka", "ti")] == [15, 0.25]


def test_a_gloss_line_that_lacks_a_piece_gets_a_hint(tmp_path):
    assert "repeats its gloss" in compiled(tmp_path, EXAMPLES["Entries in two pieces"]).hint("1SG-play")
