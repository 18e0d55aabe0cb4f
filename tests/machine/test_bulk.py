"""The kernels give the bytes and the objects of the plain definitions."""

import pickle
import random
import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings

import fstkit
from fstkit.compiler.importing import import_transducer
from fstkit.machine.bulk_analyses import BulkAnalyzer
from fstkit.machine.bulk_generation import BulkGenerator
from fstkit.machine.streaming import analyze_stream
from fstkit.orthography.letters import nfd
from fstkit.orthography.other_tokenizers import LineTokenizer
from generator.sampling import sample
from tests.compiler.random_grammars import as_yaml, grammars, usable
from tests.grammars import compiled, every_analysis
from tests.machine.bulk_checks import STYLES, check_bulk


@pytest.fixture(scope="module")
def kunwinjku():
    """The machine, and some of its words."""
    machine = fstkit.load("kunwinjku")
    return machine, [pair.word for pair in sample(machine, 100)]


def typed(words):
    some = words[:: len(words) // 10 + 1]
    changed = (change(word) for change in (str.title, str.upper, nfd, lambda word: word[1:] + "ŋ") for word in some)
    return [*words, *changed, 'a" \\b', "<$>", ""]


def check_generation(machine, words):
    """Return how many gloss lines the kernels answered."""
    analyses = [analysis for found in machine.decode_each(words) for analysis in found[:2]]
    lines = [line for one in analyses for line in (one.gloss, one.gloss.replace(one.root.gloss, one.root.name))]
    lines += [line for one in analyses[:5] for line in (one.gloss[1:], one.gloss.replace("-", "", 1), one.gloss + "-")]
    answers = zip(lines, BulkGenerator(machine).words(lines), strict=True)
    answered = [(line, found) for line, found in answers if found is not None]
    assert answered == [(line, machine.inflect(line)) for line, _ in answered]
    return len(answered)


@settings(max_examples=20)
@given(grammars)
def test_random_grammars(tmp_path, grammar):
    usable(tmp_path, grammar)
    machine = compiled(tmp_path, as_yaml(grammar))
    words = sorted({analysis.word for analysis in every_analysis(machine)} - {""})
    words = words[:: len(words) // 40 + 1]
    check_bulk(machine, typed(words), best=len(words) % 4 == 0, weights=len(words) % 2 == 0)
    check_generation(machine, words[:10])


@pytest.mark.parametrize("name", ["kunwinjku", "turkish-large", "german", "tagalog", "arabic", "dene-style"])
def test_bundled_grammars(name):
    machine = fstkit.load(name)
    words = [pair.word for pair in sample(machine, 200)]
    # The kernels write these themselves, so the comparison is not of one path with itself.
    assert len(check_bulk(machine, typed(words))) <= len(words) // 20
    assert check_generation(machine, words[:20]) >= (0 if name == "dene-style" else 20)


def test_an_inner_morph_is_glossed_for_a_tagger_even_if_the_outer_layer_has_it_too(cli):
    assert cli("analyze", "turkish-large", "-f", "cg", "evlerdekiler").out.split("\n")[1].split().count("PL") == 2


def test_derived_lemmas_are_spelled_without_decoding():
    machine, words = fstkit.load("turkish-large"), [nfd("kitapçılar"), "evler"]
    found = machine.paths(words)
    paths = [[number for number, _ in found.events_of(path)] for path in range(found.words[-1])]
    stems = {analysis.stem for analyses in machine.decode_each(words) for analysis in analyses}
    assert set(machine.lexicon.plain_lemmas(paths)) == stems >= {"kitapçı", ""}


def test_guessed_roots():
    guesser = fstkit.open_language("turkish").guesser
    assert not check_bulk(guesser, typed(["kedide", "evlerimde", "köpekler"]))


def test_accents_respellings_and_incorporated_roots(tmp_path):
    text = """
        letters: {V: a á ą́ o, C: k n ng g t}
        spelling: {ng: ŋ, á: a}
        templates:
          verb: ["(ROOT:noun)", ROOT, "(ROOT:noun)", (end)]
          noun: [ROOT]
        slots: {end: {LOC: -gá, Q: =ko}}
        roots: {tą́n: {gloss: sée, template: verb}, nga/1: {gloss: eye, template: noun}, nga/2: {template: noun}}
    """
    machine = compiled(tmp_path, text)
    words = sorted({analysis.word for analysis in every_analysis(machine)})
    assert not check_bulk(machine, typed([*words, *(word.replace("ng", "ŋ").replace("á", "a") for word in words)]))


@pytest.mark.parametrize("seed", range(12))
def test_random_transducers(seed, tmp_path):
    chance = random.Random(seed)
    written = [*'kmé+#" /', "@0@", "+A", "+B", "+A+B", "<n>" if seed % 2 else "[x y]"]
    arcs = [(0, 1, "+S", "@0@", 0)]
    for _ in range(24):
        source, target = sorted(chance.sample(range(7), 2))
        sides = chance.choice(written).replace(" ", "@_SPACE_@"), chance.choice([*"abéA", "@0@"])
        flag = chance.choice(["@P.F.x@", "@D.F@"])
        arcs.append(
            (source, target, *((flag, flag) if chance.random() < 0.1 else sides), chance.choice([0, 0, 0.1, -2]))
        )
    (tmp_path / "a.att").write_text(
        "".join("\t".join(map(str, arc)) + "\n" for arc in sorted(arcs)) + "5\n6\n", "utf-8"
    )
    machine = import_transducer(tmp_path / "a.att", False)
    words = ["".join(letters) for size in (1, 2, 3) for letters in product("abéA", repeat=size)]
    assert any(machine.decode_each(words))
    assert not check_bulk(machine, typed(words), weights=seed % 3 == 0)
    assert check_generation(machine, words)


@pytest.mark.parametrize("most", [2048, 8192])
def test_a_full_table_loses_nothing(kunwinjku, monkeypatch, most):
    machine, words = kunwinjku
    monkeypatch.setattr("fstkit.machine.bulk.MAX_UNITS", 2048)  # this has room for 45
    analyzer = BulkAnalyzer(machine)
    monkeypatch.setattr("fstkit.machine.bulk.MAX_UNITS", most)
    assert analyzer.analyses(words[:50]) + analyzer.analyses(words[50:]) == machine.decode_each(words)


def test_a_long_list_is_answered_in_order():
    machine, words = fstkit.load("turkish"), ["evler", "xyz", "Kitabı"]
    assert list(machine.analyze_many(words * 6000)) == machine.decode_each(words) * 6000


def test_analyses_from_a_bulk_lookup_are_ordinary_objects():
    ((analysis,),) = BulkAnalyzer(fstkit.load("turkish")).analyses(["evler"])
    assert pickle.loads(pickle.dumps(analysis)) == analysis
    assert replace(analysis, morphs=analysis.morphs[:1]).gloss == "house"


@pytest.mark.parametrize("style", STYLES)
def test_a_long_text_is_printed_as_short_ones_are(kunwinjku, style, monkeypatch):
    machine, words = kunwinjku[0], kunwinjku[1][:20]
    blocks = ["Karrowen, kadowen (xyz) karrowen!\n" * 50, "", "\n".join(words) + "\n", " ".join(words) + ".\n"]
    blocks += ["kadowen xyz kadowen abc\n" * 50, "Karrowen, xyz abc!\n", "xyz\n", "karrowen\n", "karrowen xyz\n"]
    monkeypatch.setattr("fstkit.machine.streaming.LONG_BLOCK", 1000)
    outputs = []
    for takes_bulk in (False, True):
        monkeypatch.setattr(machine, "takes_bulk", lambda count, answer=takes_bulk: answer)
        outputs.append(b"".join(piece for pieces in analyze_stream(machine, blocks, style) for piece in pieces))
    monkeypatch.setattr("fstkit.machine.streaming.MAX_KEPT_BYTES", -1)  # no block knows an earlier one's words
    outputs.append(b"".join(piece for pieces in analyze_stream(machine, blocks, style) for piece in pieces))
    assert outputs[0] == outputs[1] == outputs[2]


@pytest.mark.parametrize("by_line", [False, True])
def test_a_long_block_is_answered_when_the_writer_pauses(monkeypatch, by_line):
    machine, printed = fstkit.load("turkish"), []
    monkeypatch.setattr(machine, "takes_bulk", lambda count: True)

    def writer():
        yield from ("evler\n" * 5000, "")
        assert b"".join(printed).count(b"house-PL") == 5000

    tokenizer = LineTokenizer(machine.orthography) if by_line else None
    for pieces in analyze_stream(machine, writer(), "tsv", tokenizer=tokenizer):
        printed += pieces


def test_what_came_before_a_bad_line_is_printed(monkeypatch):
    machine, printed = fstkit.load("turkish"), []
    monkeypatch.setattr(machine, "takes_bulk", lambda count: True)
    with pytest.raises(fstkit.InputError, match="longer than"):
        for pieces in analyze_stream(machine, ["evler\n" * 5000, "e" * 2000 + "\n"], "tsv"):
            printed += pieces
    assert b"".join(printed).count(b"house-PL") == 5000


def test_a_kernel_that_was_kept_runs_without_numba():
    BulkAnalyzer(fstkit.load("turkish")).analyses(["evler"])
    script = """if True:
        import sys, fstkit
        found = list(fstkit.load("turkish").analyze_many(["evler"] * 1000))
        print(found[0][0].gloss, "fstkit.machine.unit_table" in sys.modules, "numba" in sys.modules)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout == "house-PL True False\n"
