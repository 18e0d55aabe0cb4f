"""`why` with each addition to the format, and where a root is simply missing."""

import json
import random

import pytest

import fstkit
from tests.workbench.conftest import opened

LETTERS = "letters: {V: a e i o u, C: b d g h k l m n p r s t v}\n"
DERIVATION = """
depth: 2
templates:
  verb: [person, ROOT, (negation), tense]
  noun: [ROOT, (verbaliser), (number)]
slots:
  person: {1SG: na-}
  negation: {NEG: -mo}
  tense: {PST: -ti, NMLZ: {form: -ku, template: noun}}
  verbaliser: {VBZ: {form: -se, template: verb}}
  number: {PL: -ni}
roots: {pal: {gloss: run, template: verb}, dom: {gloss: house, template: noun}}
"""
STEMS = """
template: [(theme), (subject), ROOT, (number), (case)]
slots:
  subject: {1SG: si-}
  number: {PL: {form: -er, change: "a -> e / _ C* #"}}
  case: {ACC: -i, LOC: -ka, DAT: -ke}
roots:
  lamb: lamb
  kitap: {gloss: book, form: [kitab / _ V, kitap]}
  naane: {form: nem, gloss: play, with: {theme: naa-}}
rules:
  voicing: {rule: "k -> g / m + _", requires: LOC}
varieties:
  east: {slots: {subject: {1SG: hu-}}}
"""
COPIES = """
template: [ROOT, (aspect), (number), (case)]
slots:
  aspect: {PL: {copy: C V, at: "_ C V C V #"}}
  number: {ABS: {copy: C V C, side: suffix, from: start}, ALL: {copy: ROOT, side: suffix}}
  case: {LOC: {form: -ka, excludes: PL or ABS or ALL}}
roots: {aloha: love, nute: land}
"""
CASES = {
    DERIVATION: {
        "napalku": ["unreached slot"],
        "domse": ["empty slot", "empty slot"],
        "palkuseku": ["depth"],
        "palkumo": ["order"],
        "domseni": ["template"],
        "gurbakuni": ["unknown root"],
        "nagurbaseti": ["unknown root"],
    },
    STEMS: {
        "lamber": ["change"],
        "kitapi": ["allomorph"],
        "kitabka": ["allomorph"],
        "sinem": ["piece"],
        "naasilamb": ["piece"],
        "naanemge": ["rule"],
        "hulamb": ["variety"],
    },
    COPIES: {"alolohaka": ["excludes"], "nutenutka": ["excludes"], "nutenuteka": ["excludes"]},
}


def first(language, word, **options):
    return fstkit.why(language, word, **options).explanations[0]


@pytest.mark.parametrize("grammar", CASES, ids=["derivation", "stems", "copies"])
def test_each_wrong_use_gets_its_own_obstacle(tmp_path, grammar):
    language = opened(tmp_path, LETTERS + grammar)
    found = {word: first(language, word) for word in CASES[grammar]}
    assert {word: [obstacle.kind for obstacle in e.obstacles] for word, e in found.items()} == CASES[grammar]
    assert all(language.machine.analyze(other.word) for e in found.values() for other in e.instead)


def test_a_variety_is_named_in_both_directions(tmp_path):
    language = opened(tmp_path, LETTERS + STEMS)
    explanation = first(language, "hulamb")
    assert (explanation.obstacles[0].subject, [other.word for other in explanation.instead]) == ("east", ["silamb"])
    assert "without `--variety`" in first(fstkit.open_language(language, variety="east"), "silamb").obstacles[0].cause


def test_tone():
    [obstacle] = first("bantu-style", "bátúmíla").obstacles
    assert obstacle[:2] == ("rule", "Meeussen")


def test_a_new_root_is_taken_back_to_its_basic_form(tmp_path):
    roots = ", ".join(f"{start}p: {{form: [{start}b / _ V, {start}p]}}" for start in ("kita", "dola", "sebe"))
    language = opened(
        tmp_path, LETTERS + f"template: [ROOT, (case)]\nslots: {{case: {{GEN: -inin}}}}\nroots: {{{roots}}}"
    )
    assert first(language, "mektubinin").obstacles[0][:2] == ("unknown root", "mektup")


def test_a_new_root_in_a_pattern():
    assert first("arabic", "yarkubu").obstacles[0][:2] == ("unknown root", "r k b")


def test_a_root_is_not_cut_into_a_suffix_and_another_root(tmp_path):
    text = """
        letters: {V: e i, C: l r ş y}
        template: [ROOT, (deriv), (number)]
        slots: {deriv: {ACT: [-ş / V _, -iş]}, number: {PL: -ler}}
        roots: {işe: urinate}
    """
    assert first(opened(tmp_path, text), "şişeler").obstacles[0][:2] == ("unknown root", "şişe")


def test_nothing_is_near_a_word_of_another_class():
    language = fstkit.open_language("kunwinjku")
    for word in ("bininj", "kunred", "nakka"):
        [explanation] = fstkit.why(language, word).explanations
        assert explanation.obstacles[0].cause.startswith("nothing in the grammar is near")
    assert "`bininj-` is listed as a prefix" in first(language, "bininj").obstacles[0].cause


def test_a_large_lexicon_lacks_a_root_more_often_than_a_typist_slips(tmp_path):
    dice = random.Random(0)
    roots = sorted({"".join(dice.choice(x) for x in ("bdgklmnprst", "aeiou") * 2 + ("bdgmnps",)) for _ in range(2000)})
    listed = ", ".join(f"{root}: x" for index, root in enumerate(roots) if index % 100)
    slots = "slots: {number: {PL: -lar}, case: {LOC: -hun}}"
    language = opened(tmp_path, f"{LETTERS}template: [ROOT, (number), (case)]\n{slots}\nroots: {{{listed}}}")
    lost = roots[::100]
    assert sum(bool(fstkit.suggest(language, root, edits=1)) for root in lost) > len(lost) / 2
    assert [first(language, root + "larhun").obstacles[0][:2] for root in lost] == [("unknown root", r) for r in lost]
    assert first(language, roots[1] + "hunlar").obstacles[0].kind == "order"
    assert first(language, roots[1] + "lrhun").obstacles[0].kind == "typo"


def test_a_corpus_speaks_for_a_root_that_recurs(cli, verbs, tmp_path):
    (tmp_path / "text").write_text("ngabidkaleminj kakaleme ngayawokaleme ngakeleme")
    assert first(verbs, "ngabidkaleminj").obstacles[0].kind == "typo"
    result = json.loads(cli("why", verbs, "ngabidkaleminj", "--corpus", tmp_path / "text", "--format", "json").out)
    [obstacle] = result["explanations"][0]["obstacles"]
    assert (obstacle["kind"], obstacle["subject"]) == ("unknown root", "kale")
    assert obstacle["cause"].endswith("it would also give `kakaleme` and `ngayawokaleme`")
