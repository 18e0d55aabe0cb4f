"""Sampling, guessing and discovery on an invented transducer with flags, a lemma's accent, and numerals."""

import random
from collections import Counter
from itertools import count, product

import pytest

import fstkit
from fstkit.analyzer.combined import Analyzer
from fstkit.analyzer.discovery import discover
from fstkit.analyzer.learning import learn
from fstkit.analyzer.lemma_index import LemmaIndex
from fstkit.analyzer.source_entries import as_source_entries
from fstkit.analyzer.statistics import load_statistics, save_statistics
from generator import letter_graph
from generator.sampling import Steering, sample

STEMS = random.Random(0).sample(["".join(letters) for letters in product("bdklmst", "aiu", "lmstý", "aiu", "lms")], 130)
LISTED, MISSING = STEMS[:120], STEMS[120:]


def forms(stem):
    """Return a stem's words with their analyses. A verb's lemma ends in `ew`, and its first person has a circumfix."""
    plain = stem.replace("ý", "y")
    if STEMS.index(stem) % 2:
        return {f"{plain}o": f"{stem}o+N+Sg", f"{plain}ok": f"{stem}o+N+Pl", f"{plain}ohk": f"{stem}o+N+Loc"}
    return {f"ni{plain}an": f"{stem}ew+V+1", f"{plain}ew": f"{stem}ew+V+3", f"{plain}at": f"{stem}ew+V+Cnj"}


def att(stems):
    rows, states = [], count(6)

    def path(source, target, upper, lower):
        size = max(len(upper), len(lower))
        padded = ([*side, *["@0@"] * (size - len(side))] for side in (upper, lower))
        places = [source, *(next(states) for _ in range(size - 1)), target]
        rows.extend(zip(places, places[1:], *padded, strict=False))

    path(0, 1, ["@P.me.on@"], ["@P.me.on@", "n", "i"])
    path(0, 1, ["@0@"], ["@0@"])
    for stem in stems:
        plain = stem.replace("ý", "y")
        path(*((0, 3, stem + "o", plain + "o") if STEMS.index(stem) % 2 else (1, 2, stem + "ew", plain)))
    for flag, tag, ending in (("@R.me@", "+1", "an"), ("@D.me@", "+3", "ew"), ("@D.me@", "+Cnj", "at")):
        path(2, 5, [flag, "+V", tag], [flag, *ending])
    for tag, ending in (("+Sg", ""), ("+Pl", "k"), ("+Loc", "hk")):
        path(3, 5, ["+N", tag], ending)
    rows += [(source, 4, digit, digit) for source in (0, 4) for digit in "0123456789"]
    path(4, 5, ["+Num"], "")
    return "".join("\t".join(map(str, row)) + "\n" for row in rows) + "5\n"


@pytest.fixture(scope="module")
def transducer(tmp_path_factory):
    path = tmp_path_factory.mktemp("transducer") / "t.att"
    path.write_text(att(LISTED), "utf-8")
    return fstkit.open_language(path)


@pytest.fixture(scope="module")
def words():
    return sorted({word for stem in STEMS for word in forms(stem)})


@pytest.fixture(scope="module")
def analyzer(transducer, words, tmp_path_factory):
    path = tmp_path_factory.mktemp("statistics") / "statistics.json"
    save_statistics(learn(transducer, words), path)
    assert not [word for word in words if word in path.read_text("utf-8")]
    return Analyzer(transducer, load_statistics(path))


def test_lemmas_and_their_classes_are_found_in_the_machine(transducer):
    expected = {
        analysis.split("+")[0]: {("+" + analysis.split("+")[1],)} for s in LISTED for analysis in forms(s).values()
    }
    assert LemmaIndex(transducer.machine).classes == expected


@pytest.mark.parametrize(
    ("limit", "size"), [("MAX_FLAGGED_PLACES", 1), ("MAX_FLAGGED_PLACES", 10_000), ("MAX_GRAPH_ARCS", 1)]
)
def test_numerals_do_not_take_over_a_sample(transducer, monkeypatch, limit, size):
    monkeypatch.setattr(letter_graph, limit, size)
    pairs = sample(transducer, 150)
    assert len(set(pairs)) == 150
    classes = Counter(pair.ids.split("+")[1] for pair in pairs)
    assert min(classes["N"], classes["V"]) > 45 > classes["Num"]
    valid = {pair for stem in LISTED for pair in forms(stem).items()}
    assert {(pair.word, pair.ids) for pair in pairs if "+Num" not in pair.ids} <= valid


def test_a_corpus_steers_the_walk(transducer, words):
    pairs = sample(transducer, 40, steering=Steering([word for word in words if word.endswith("hk")]))
    assert sum(pair.ids.endswith("+Loc") for pair in pairs) > 30


def test_the_words_of_missing_lemmas_are_guessed(analyzer):
    unseen = {word: analysis for stem in MISSING for word, analysis in forms(stem).items()}
    found = [analyses[0] for analyses in analyzer.analyze_many(unseen) if analyses]
    assert len(found) > 0.8 * len(unseen)
    assert [(a.ids, a.origin) for a in found] == [(unseen[a.word], "guesser") for a in found]


def test_foreign_words_get_no_guess_by_default(analyzer):
    foreign = ["hello", "Tokyo", "what", "chromosome", "x9"]
    assert not any(analyzer.analyze_many(foreign))
    assert Analyzer(analyzer.language, analyzer.statistics, threshold=0).analyze("hello")


def test_discover_copies_the_entries_of_listed_lemmas(analyzer, words, tmp_path):
    proposals = discover(analyzer, words)
    lemmas = {stem: next(iter(forms(stem).values())).split("+")[0] for stem in STEMS}
    assert {proposal.headword for proposal in proposals} == {lemmas[stem] for stem in MISSING}

    def lexc(stem):
        return f"{stem}o Noun ;" if STEMS.index(stem) % 2 else f"{stem}ew:{stem} Verb ;"

    def dix(stem):
        name = "o__n" if STEMS.index(stem) % 2 else "ew__v"
        return f'<e lm="{lemmas[stem]}"><i>{stem}</i><par n="{name}"/></e>'

    for style, entry in (("lexc", lexc), ("dix", dix)):
        (source := tmp_path / f"stems.{style}").write_text("\n".join(map(entry, LISTED)), "utf-8")
        text = as_source_entries(analyzer, proposals, style, source)
        assert all(entry(stem) in text for stem in MISSING)
        assert as_source_entries(analyzer, proposals, style, None).count("LIKE_") == len(MISSING)
