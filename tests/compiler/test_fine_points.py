"""Corners of the grammar format, each with the whole language of a tiny grammar."""

import pytest

from tests.grammars import compiled, pairs


def rewritten(folder, root, rule, suffix="∅", keys=""):
    text = f"""
        template: [ROOT, s]
        slots: {{s: {{X: "{suffix}"}}}}
        roots: {{{root}: {{gloss: r, marks: m}}}}
        rules: {{one: {{rule: {rule}, {keys}}}, two: "u -> o / _ +"}}
    """
    return sorted(pair.split()[0] for pair in pairs(compiled(folder, text)))


@pytest.mark.parametrize(
    ("root", "suffix", "rule", "keys", "expected"),
    [
        ("aaa", "∅", '"a -> e / a _"', "", ["aee"]),
        ("aaa", "∅", '"a -> e / a _"', "apply: left-to-right", ["aea"]),
        ("aaa", "∅", '"a -> e / _ a"', "apply: right-to-left", ["aea"]),
        ("aaa", "∅", '"a a -> e"', "", ["ea"]),
        ("tak", "∅", '["a -> e", "t a -> s"]', "", ["sk"]),
        ("tak", "∅", '["a -> e", "a k -> s"]', "", ["tek"]),
        ("ta", "-i", '"a i -> u"', "", ["to"]),
        ("t", "-t", '"∅ -> u / t _ t"', "", ["tot"]),
        ("t", "-t", '"∅ -> u / + _ t"', "", ["tut"]),
        ("t", "-t", '"∅ -> u / <m> _ t"', "", ["tot"]),
        ("ta", "∅", '"a -> e / _ +"', "", ["ta"]),
        ("ta", "=k", '"a -> e / _ +"', "", ["tek"]),
        ("ta", "-k", '"a -> e / _ ="', "", ["tak"]),
        ("ta", "∅", '"∅ -> h"', "", ["hthah"]),
        ("tan", "-ga", '"ng -> m"', "", ["tanga"]),
        ("tata", "∅", '"a -> e"', "optional: yes", ["tata", "tate", "teta", "tete"]),
        ("takalap", "∅", '"p -> b / # (C V)* _"', "", ["takalab"]),
    ],
)
def test_rules(tmp_path, root, suffix, rule, keys, expected):
    assert rewritten(tmp_path, root, rule, suffix, keys) == expected


def test_each_morph_supplies_the_joiner_on_its_root_side(tmp_path):
    text = """
        template: [neg, voice, aspect, ROOT, person]
        slots:
          neg: {NEG: di-}
          voice: {AV: {infix: um, at: "# C* _ V"}}
          aspect: {IPFV: {copy: C V}}
          person: {3SG: =ya}
        roots: {sulat: write}
    """
    [analysis] = compiled(tmp_path, text).analyze("disumusulatya")
    assert (analysis.gloss, analysis.segmentation) == ("NEG-<AV>IPFV~write=3SG", "di-s<um>u~sulat=ya")
    assert [(m.slot, m.surface, m.source.line) for m in analysis.morphs] == [
        ("neg", "di", 3),
        ("voice", "um", 4),
        ("aspect", "su", 5),
        ("ROOT", "sulat", 7),
        ("person", "ya", 6),
    ]


def test_a_pattern_applies_before_affixes_and_a_wrong_root_is_reported(tmp_path):
    text = """
        template: [(stem), ROOT, (number)]
        slots:
          stem: {PFV: {pattern: C1 a C2 a C3}}
          number: {PL: [-u / a C _, -i]}
        roots: {k t b: {gloss: write, marks: m}, k l: all}
        rules: {r: "u -> o / <m> _"}
    """
    machine = compiled(tmp_path, text)
    assert pairs(machine) == {
        *("katab PFV:write", "katabo PFV:write-PL", "k t b write", "k t bi write-PL"),
        *("k l all", "k li all-PL"),
    }
    assert ["`k l` has 2 radical" in warning.cause for warning in machine.warnings] == [True]


def test_patterns_in_a_list_are_chosen_by_the_number_of_radicals(tmp_path):
    text = """
        template: [ROOT, stem]
        slots: {stem: {PFV: [{pattern: C1 a C2 a C3}, {pattern: C1 a C2 C3 a C4}, -a]}}
        roots: {k t b: write, t r g m: say, l m: no}
    """
    assert pairs(compiled(tmp_path, text)) == {"katab write:PFV", "targam say:PFV", "l ma no-PFV"}


def test_a_prefix_sees_the_class_that_a_suffix_made(tmp_path):
    text = """
        template: [person, ROOT, (voice)]
        slots:
          person: {by-class: {active: {1: a-}, middle: {1: i-}}}
          voice: {MID: {form: -s, class: middle}}
        roots: {to: {class: active}}
    """
    assert pairs(compiled(tmp_path, text)) == {"ato 1-to", "itos 1-to-MID"}


def test_a_zero_root_adds_no_boundary(tmp_path):
    text = """
        template: [ROOT, tense]
        slots: {tense: {PST: -ta}}
        roots: {be: {form: ∅}, go: }
        rules: {r: "t -> d / + _"}
    """
    assert pairs(compiled(tmp_path, text)) == {"ta be-PST", "goda go-PST"}


def test_suppletion_for_two_morphs_at_once(tmp_path):
    text = """
        template: [ROOT, tense, person]
        slots: {tense: {PRS: -e, PST: -o}, person: {1SG: -m, 3SG: -t}}
        roots: {s: {gloss: be, suppletion: {1SG and PRS: am}}}
    """
    assert pairs(compiled(tmp_path, text)) == {"am be-PRS-1SG", "set be-PRS-3SG", "som be-PST-1SG", "sot be-PST-3SG"}


def test_glosses_may_hold_joiners_and_roots_may_share_one(tmp_path):
    text = """
        template: [person, ROOT]
        slots: {person: {"1>2:A": a-, "non-past": i-, 1/2: u-}}
        roots: {ko/1: go, ko/2: sit, mi: go}
    """
    machine = compiled(tmp_path, text)
    assert machine.inflect("1>2:A-go") == ["ako", "ami"]
    assert machine.inflect("non-past-ko/2") == ["iko"]
    assert [analysis.gloss for analysis in machine.generate("1/2-ko")] == ["1/2-go", "1/2-sit"]


def test_analyses_come_by_fewest_morphs_and_then_in_file_order(tmp_path):
    text = """
        template: [ROOT, (s)]
        slots: {s: {Z: -a, A: -a}}
        roots: {t: short, ta: long}
    """
    assert [a.gloss for a in compiled(tmp_path, text).analyze("ta")] == ["long", "short-Z", "short-A"]


def test_an_edge_on_the_left_of_an_environment_is_the_start_of_the_word(tmp_path):
    text = """
        template: [mood, ROOT]
        slots: {mood: {FUT: [{infix: n, at: "V {C, #} _"}, =nt]}}
        roots: {ai: }
    """
    assert pairs(compiled(tmp_path, text)) == {"aint FUT=ai"}


def test_an_elsewhere_morph_does_not_itself_call_for_its_rival(tmp_path):
    text = """
        template: [ROOT, (mood)]
        slots: {mood: {Q: {form: -a, elsewhere: yes}, FUT: {form: -i, requires: mood}}}
        roots: {k: }
    """
    assert pairs(compiled(tmp_path, text)) == {"k k", "ka k-Q", "ki k-FUT"}


def test_features_are_never_zero_and_two_slots_show_one_once(tmp_path):
    text = """
        template: [subject, (adverb) x2, ROOT, ending, case]
        slots:
          subject: {"1": u-}
          adverb: {ADV: i-}
          ending: {1.PL: -t}
          case: {NOM: {form: ∅, unimorph: ∅, tag: ∅}}
        roots: {ka: }
        unimorph: {ROOT: V}
    """
    [analysis] = compiled(tmp_path, text).analyze("uiikat")
    assert (analysis.unimorph, analysis.tags) == ("V;1;ADV;ADV;PL", "[1][ADV][ADV]ka[1.PL]")
