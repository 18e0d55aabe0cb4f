"""Drafts from glossed texts and dictionaries, judged by the grammar that is written. The languages are invented."""

import os
import random
import subprocess
import sys
from itertools import product

import pytest

import fstkit
from fstkit.igt import read
from fstkit.igt.glosser.fitting import _is_drafted_from, blank_glosser, equipped

NOUNS = {"kal": "stone", "tim": "dog", "pel": "hand", "sor": "tree", "nuk": "egg", "bas": "fish", "dip": "road"}
VERBS = {"mar": "go", "lok": "see", "tes": "eat", "pin": "sit", "gul": "run"}


def paradigm(roots, *slots, before=({"": ""},)):
    """Return (segmentation, gloss) for every root with every morph of each slot. An empty morph skips the slot."""
    rows = product(*(slot.items() for slot in (*before, roots, *slots)))
    return [tuple("-".join(filter(None, line)) for line in zip(*row, strict=True)) for row in rows]


NOUN_WORDS = paradigm(NOUNS, {"": "", "ri": "PL"}, {"": "", "da": "LOC", "nu": "GEN"})
VERB_WORDS = paradigm(VERBS, {"ti": "PST", "so": "FUT"}, before=[{"na": "1SG", "wu": "3SG"}])


def corpus(words, segmented=True):
    """Write (segmentation, gloss) or (word, segmentation, gloss) as one sentence each."""
    blocks = []
    for *form, morphs, gloss in words:
        line = f"\\m {morphs}\n" if segmented else ""
        blocks.append(f"\\t {form[0] if form else morphs.replace('-', '')}\n{line}\\g {gloss}\n\\l -\n")
    return "\n".join(blocks)


@pytest.fixture
def draft(tmp_path):
    """Draft from texts of files, check the result, and return it with a function from a word to its glosses."""

    def run(*texts, names=("text.txt", "dictionary.txt")):
        for name, text in zip(names, texts, strict=False):
            (tmp_path / name).write_text(text, "utf-8")
        made = fstkit.draft_grammar([tmp_path / name for name in names[: len(texts)]], tmp_path / "draft")
        machine = fstkit.compile_grammar(fstkit.read_grammar(made.path))
        for word, lines in made.sketch.words.items():
            assert all(word in machine.inflect(line) for line in lines)
        return made, lambda word: [analysis.gloss for analysis in machine.analyze(word)]

    return run


def slots_of(made, template):
    return [place.slot for place in made.sketch.templates[template].places]


@pytest.mark.parametrize("segmented", [True, False])
def test_word_classes_get_slots_in_order_that_compose(draft, segmented):
    words = [word for word in NOUN_WORDS + VERB_WORDS if word[0] not in ("kal-ri-da", "wu-mar-so")]
    made, glosses = draft(corpus(words, segmented))
    assert slots_of(made, "noun") == ["ROOT", "number", "case"]
    assert slots_of(made, "verb") == ["person", "ROOT", "tense"]
    assert (glosses("kalrida"), glosses("wumarso")) == (["stone-PL-LOC"], ["3SG-go-FUT"])
    assert not any(map(glosses, ["kaldari", "nakalti", "namar", "namartida"]))
    assert len(made.sketch.words) == len(words)


def test_the_commoner_reading_comes_first(draft):
    _, glosses = draft(corpus([*NOUN_WORDS, ("kal", "anchor"), ("kal-da", "anchor-LOC")]))
    assert glosses("kalri") == ["stone-PL", "anchor-PL"]


def many_roots(count):
    forms = ["".join(letters) for letters in product("ptkmbg", "aeiou", "lmpk", "ae")]
    return {form: f"thing{number}" for number, form in enumerate(forms[:count])}


def test_a_preference_chooses_between_homophones_by_their_company(draft):
    """`-di` is mostly ERG, but nearly always OBL before a case. Counts of single morphs would say ERG there too."""
    roots = many_roots(200)
    words = paradigm(roots, {"": "", "di": "ERG", "ri-di": "PL-ERG"})
    words += paradigm(dict(list(roots.items())[:100]), {"di-n": "OBL-GEN"})
    words += paradigm(dict(list(roots.items())[100:112]), {"di-n": "ERG-GEN"})
    words += paradigm(dict(list(roots.items())[112:124]), {"di": "OBL"})
    made, glosses = draft(corpus(words))
    form, gloss = list(roots.items())[-1]
    assert glosses(f"{form}din") == [f"{gloss}-OBL-GEN", f"{gloss}-ERG-GEN"]
    assert glosses(f"{form}di") == [f"{gloss}-ERG", f"{gloss}-OBL"]
    assert made.sketch.preferences


def test_adverbs_in_any_order_share_a_slot_that_repeats(draft):
    """Few pairs of them are seen in both orders."""
    adverbs = [(f"{onset}{vowel}", f"manner{onset}{vowel}") for onset in "hjwz" for vowel in "aeiou"]
    chance, words = random.Random(0), []
    for root in list(many_roots(70).items()) * 4:
        morphs = [*chance.sample(adverbs, chance.choice([0, 2, 3])), root, ("ti", "PST")]
        words.append(tuple(map("-".join, zip(*morphs, strict=True))))
    made, _ = draft(corpus(words))
    [template] = made.sketch.templates.values()
    assert [(place.slot, place.times) for place in template.places] == [("lexical", 3), ("ROOT", 1), ("tense", 1)]


def test_the_shapes_of_an_exceptional_root_stay_with_it(draft):
    regular = {form: gloss for form, gloss in NOUNS.items() if form != "kal"}
    words = paradigm(regular, {"": "", "ri": "PL"}, {"": "", "da": "LOC", "nu": "GEN"})
    words += paradigm({"kal": "stone"}, {"": "", "mek": "PL"}, {"": "", "go": "LOC", "nu": "GEN"})
    _, glosses = draft(corpus([word for word in words if word[0] != "kal-nu"]))
    assert (glosses("kalmekgo"), glosses("timmek"), glosses("timgo")) == (["stone-PL-LOC"], [], [])


def test_a_slip_is_reported_with_its_place_and_is_no_morph(draft):
    made, glosses = draft(corpus([("kal-da", "stone-LCO"), *NOUN_WORDS * 4]))
    assert glosses("timda") == ["dog-LOC"]
    assert [(slip.subject, slip.source.line) for slip in made.sketch.slips] == [("kal-da ‘stone-LCO’", 1)]


def test_a_nominaliser_leads_to_the_noun_template(draft):
    verbs = paradigm(VERBS, {"ti": "PST", "so": "FUT", "ke": "PRS", "mu": "IMP"})
    derived = paradigm(VERBS, {"po": "NMLZ"}, {"": "", "da": "LOC", "ri": "PL"})[:8]
    made, glosses = draft(corpus(NOUN_WORDS + verbs + derived))
    assert slots_of(made, "verb") == ["ROOT", "tense"]
    assert (glosses("gulporinu"), glosses("gultinu")) == (["run-NMLZ-PL-GEN"], [])


def test_slots_agree(draft):
    words = paradigm(VERBS | NOUNS, {"m": "1SG"}, before=[{"na": "1SG"}])
    words += paradigm(VERBS | NOUNS, {"t": "3SG"}, before=[{"wu": "3SG"}])
    made, glosses = draft(corpus(words))
    assert (list(made.sketch.agree), glosses("namarm"), glosses("namart")) == (["person"], ["1SG-go-1SG"], [])


def test_roots_fall_into_inflection_classes(draft):
    persons = [{"na": "1SG", "wu": "3SG", "yo": "2SG"}]
    words = paradigm({"mar": "go", "lok": "see", "tes": "eat"}, {"ti": "PST", "so": "FUT"}, before=persons)
    words += paradigm({"tar": "sit", "mok": "run", "les": "cut"}, {"um": "PST", "en": "FUT"}, before=persons)
    made, glosses = draft(corpus([word for word in words if not word[0].endswith("les-en")]))
    assert len(made.sketch.classes) == 2
    assert (glosses("nalesen"), glosses("nalesso")) == (["1SG-cut-FUT"], [])


def test_elision_is_a_rule_that_reaches_other_roots(draft):
    roots = {a + b + c: f"thing{a}{b}{c}" for a, b, c in product(["ka", "ti", "mu"], "lmns", "aio")}
    words = paradigm(roots, {"": "", "da": "LOC"})
    words += [(f"{root[:-1]}un", f"{root}-un", f"{gloss}-GEN") for root, gloss in list(roots.items())[1:]]
    made, glosses = draft(corpus(words))
    assert (glosses("kalun").count("thingkala-GEN"), glosses("kalaun"), made.size.listed_forms) == (1, [], 0)


@pytest.mark.parametrize(
    ("name", "slots", "held_out", "written"),
    [
        ("turkish", 3, "kollarımda", "harmony:"),
        ("tagalog", 2, "sumusulat", "infix: um"),
        ("german", 2, "aufgemacht", "ge-...-t"),
        ("arabic", 2, "kuttaba", "pattern: C1 a C2 C2 a C3"),
    ],
)
def test_a_bundled_grammar_is_recovered_from_its_glossed_words(draft, cli, name, slots, held_out, written):
    rows = [line.split("\t")[:2] for line in cli("sample", name, "-n", 2000).out.splitlines()]
    made, glosses = draft(corpus([(word, "", gloss) for word, gloss in rows if word != held_out], segmented=False))
    assert made.size.slots == slots
    assert len(made.sketch.words) >= 0.8 * len(rows)
    assert made.path.read_text("utf-8").count(written) == 1
    assert glosses(held_out) == [gloss for word, gloss in rows if word == held_out]


def test_clitics_and_a_circumfix_that_is_glossed_twice(draft):
    words = paradigm(VERBS, {"ti": "PST"}) + paradigm(VERBS, {"ti": "PST"}, {"k": "NEG"}, before=[{"ma": "NEG"}])
    _, glosses = draft(corpus([*words, ("martiyo", "mar-ti=yo", "go-PST=Q"), ("loktiyo", "lok-ti=yo", "see-PST=Q")]))
    assert (glosses("pintiyo"), glosses("mapintik"), glosses("mapinti")) == (["sit-PST=Q"], ["NEG-sit-PST-NEG"], [])


DICTIONARY = """\\lx zom
\\ps n
\\ge river
\\va zum

\\lx kal
\\ps n
\\ge stone

\\lx -ge
\\ps sfx
\\ge DAT
"""


def test_a_dictionary_adds_roots_variants_and_affixes_to_the_texts(draft):
    made, glosses = draft(corpus(NOUN_WORDS + VERB_WORDS), DICTIONARY)
    assert (glosses("zumrida"), glosses("kalge"), glosses("kaldage")) == (["river-PL-LOC"], ["stone-DAT"], [])
    assert made.size.roots == len(NOUNS | VERBS) + 1


LIFT = """<lift version="0.13">
<entry><lexical-unit><form lang="x"><text>kalap</text></form></lexical-unit>
<variant><form lang="x"><text>kalab</text></form><trait name="environment" value="/ _ [V]"/></variant>
<sense><grammatical-info value="Noun"/><gloss lang="en"><text>book</text></gloss></sense></entry>
<entry><lexical-unit><form lang="x"><text>-i</text></form></lexical-unit><trait name="morph-type" value="suffix"/>
<sense><grammatical-info value="Noun"/><gloss lang="en"><text>ACC</text></gloss></sense></entry>
</lift>"""


@pytest.mark.parametrize("texts", [[], [corpus([("kalap-i", "book-ACC"), *NOUN_WORDS])]])
def test_a_stated_environment_goes_before_the_texts(draft, texts):
    _, glosses = draft(LIFT, *texts, names=("lexicon.lift", "text.txt"))
    assert [glosses(word) for word in ("kalabi", "kalap", "kalapi", "kalab")] == [["book-ACC"], ["book"], [], []]


CIRCUMFIX = """<lift version="0.13"><entry>
<lexical-unit><form lang="x"><text>ge-...-t</text></form></lexical-unit><trait name="morph-type" value="circumfix"/>
<variant><form lang="x"><text>ge-</text></form><trait name="morph-type" value="prefix"/></variant>
<variant><form lang="x"><text>-t</text></form><trait name="morph-type" value="suffix"/></variant>
<variant><form lang="x"><text>-et</text></form><trait name="morph-type" value="suffix"/></variant>
<sense><grammatical-info value="Converb"/><gloss lang="en"><text>XYZ</text></gloss></sense></entry></lift>"""


def test_flexs_halves_make_whole_circumfixes_which_particles_do_not_take(draft):
    words = NOUN_WORDS + [("ho", "yes")] * 20
    _, glosses = draft(corpus(words), CIRCUMFIX, names=("text.txt", "dictionary.lift"))
    assert glosses("gekalt") == glosses("gekalet") == ["stone-XYZ"]
    assert glosses("kalt") == glosses("kalge") == glosses("gehot") == []


def test_additions_follow_the_grammars_own_rules_and_leave_it_alone(tmp_path, cli):
    new = [("kedilerde", "", "cat-PL-LOC"), ("kedi", "", "cat"), ("evden", "", "house-ABL"), ("evler", "", "house-PL")]
    (tmp_path / "new.txt").write_text(corpus(new, segmented=False), "utf-8")
    grammar = tmp_path / "grammar.yaml"
    original = fstkit.open_language("turkish").path.read_text("utf-8")
    grammar.write_text(original, "utf-8")
    refused = cli("draft", tmp_path / "new.txt", "-o", tmp_path)
    assert (refused.status, "--grammar" in refused.err) == (2, True)
    assert cli("draft", tmp_path / "new.txt", "--grammar", grammar, "-o", tmp_path).status == 0
    assert grammar.read_text("utf-8") == original
    grammar.write_text(f"{original}include: additions.yaml\n", "utf-8")
    assert not fstkit.check(grammar).failures
    assert fstkit.load(grammar).inflect("cat-1SG.POSS-ABL") == ["kedimden"]


def test_the_report_shows_text_as_text(draft):
    made, _ = draft(corpus([*NOUN_WORDS * 2, ("zom", "a&b\"'#:{x}"), ("zom-xa", "a&b\"'#:{x}-A&B")]))
    page = made.report.read_text("utf-8")
    assert ("A&amp;B" in page, "A&B" in page, "held-out sentences" in page) == (True, False, True)


def test_the_same_input_gives_the_same_draft(tmp_path):
    (tmp_path / "text.txt").write_text(corpus(NOUN_WORDS[::2] + VERB_WORDS[::3] + NOUN_WORDS[::5]), "utf-8")
    drafts = []
    for seed in "12":
        command = [sys.executable, "-m", "fstkit", "draft", "text.txt", "-o", seed]
        subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": seed}, check=True, capture_output=True
        )
        drafts.append([path.read_bytes() for path in sorted((tmp_path / seed).rglob("*.*"))])
    assert drafts[0] == drafts[1] != []


def test_a_file_without_glosses_says_what_is_missing(tmp_path, cli):
    (tmp_path / "story.txt").write_text("Once upon a time.\n")
    result = cli("draft", tmp_path / "story.txt", "-o", tmp_path / "draft")
    assert (result.status, "no glossed words" in result.err, (tmp_path / "draft").exists()) == (2, True, False)


def test_tables_texts_and_a_dictionary_give_one_grammar(draft):
    cells = [(root, root + ending, f"N;{features}") for root in ("kal", "tim", "wek", "yon") for ending, features in [
        ("", "SG"), ("ri", "PL"), ("ge", "DAT;SG"), ("rige", "DAT;PL"), ("da", "LOC;SG")]]  # fmt: skip
    table = "".join("\t".join(cell) + "\n" for cell in cells)
    made, glosses = draft(corpus(NOUN_WORDS), DICTIONARY, table, names=("text.txt", "lexicon.txt", "nouns.tsv"))
    assert slots_of(made, "noun") == ["ROOT", "number", "case"]
    assert [glosses(word) for word in ("kalge", "wekrinu", "zomrige")] == [
        ["stone-DAT"],
        ["wek-PL-GEN"],
        ["river-PL-DAT"],
    ]
    assert fstkit.load(made.path).inflect("pel", "N;DAT;SG") == ["pelge"]


def test_additions_to_a_variety_follow_its_rules(tmp_path, cli):
    grammar, text = tmp_path / "grammar.yaml", tmp_path / "east.txt"
    written = """
letters: {V: a i, C: k g m n}
template: [ROOT, (number), (case)]
slots: {number: {PL: -ki}, case: {LOC: -na}}
roots: {ma: go}
varieties:
  east:
    rules: {voicing: "k -> g"}
"""
    grammar.write_text(written, "utf-8")
    text.write_text("\\t nimagi\n\\m nima-gi\n\\g dog-PL\n", "utf-8")
    assert "needs a grammar" in cli("draft", text, "-o", tmp_path / "new", "--variety", "east").err
    done = cli("draft", text, "--grammar", grammar, "-o", tmp_path, "--variety", "east", "--without", "case")
    assert "roots 1, affixes 0" in done.out
    assert "the variety `east`" in done.out
    grammar.write_text(f"{written}    include: additions.yaml\n", "utf-8")
    assert fstkit.load(grammar, variety="east").inflect("dog-PL") == ["nimagi"]


def test_the_glosser_knows_a_draft_whose_tests_are_only_the_commonest_words(tmp_path):
    roots = many_roots(150)
    (tmp_path / "text.txt").write_text(corpus(paradigm(roots, {"": "", "ri": "PL", "da": "LOC"})), "utf-8")
    verdicts = []
    for count in (10, 120):
        tests = dict(list(roots.items())[:count])
        text = f"letters: {{V: a e i o u, C: p t k m b g l}}\ntemplate: [ROOT]\nroots: {roots}\nwords: {tests}\n"
        (grammar := tmp_path / f"{count}.yaml").write_text(text, "utf-8")
        glosser = equipped(blank_glosser(), grammar=grammar, dictionary=None, glosses=())
        verdicts.append(_is_drafted_from(glosser, read(tmp_path / "text.txt")))
    assert verdicts == [False, True]
