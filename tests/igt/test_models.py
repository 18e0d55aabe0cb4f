"""The glosser and the tagger, on an invented language whose right answers are known."""

import itertools
import random
from array import array
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from fstkit.errors import InputError
from fstkit.igt import Sentence, Word, crf, read, render, store
from fstkit.igt.context import hashed
from fstkit.igt.glosser import gloss_in_parallel, train_glosser
from fstkit.igt.tagger import SYSTEMS, decide, train_tagger
from fstkit.interlinear.sentence import UNALIGNED

NOUNS = {"bako": "dog", "miru": "cat", "tolu": "bird", "sefi": "horse", "gumi": "goat", "pelo": "fish"}
VERBS = {"dar": "see", "wok": "hear", "zim": "chase"}
RARE = "otter camel raven tiger mouse snake eagle whale zebra lemur moose bison crane heron gecko hyena".split()  # noqa: SIM905
FIXTURES = Path(__file__).parent / "fixtures"


def word(*morphs):
    forms, glosses = zip(*filter(None, morphs), strict=True)
    return Word("".join(forms), "-".join(forms), "-".join(glosses))


def invented():
    """`-na` is ergative before a verb and genitive before a noun. No plural noun is ever dative."""
    rng, sentences = random.Random(0), []
    for number in range(160):
        agent, other = rng.sample(sorted(NOUNS.items()), 2)
        if number % 10 == 0:
            agent = ("".join(rng.sample("bdgkmptaeiou", 5)), RARE[number // 10])
        plural, verb = rng.choice([None, ("li", "PL")]), rng.choice(sorted(VERBS.items()))
        if rng.random() < 0.5:
            words = (word(agent, plural, ("na", "ERG")), word(verb, ("ex", "PST")), word(other, ("shu", "DAT")))
        else:
            words = (word(agent, plural, ("na", "GEN")), word(other), word(verb, ("ex", "PST")))
        sentences.append(Sentence(words, f"The {agent[1]} did {verb[1]} the {other[1]}."))
    return sentences


def unsegmented(sentences, joiner="-"):
    return [
        replace(one, words=tuple(Word(w.form, "", w.gloss.replace("-", joiner)) for w in one.words))
        for one in sentences
    ]


def bare(text, translation=""):
    return [Sentence(tuple(Word(item.replace("-", ""), item * ("-" in item)) for item in text.split()), translation)]


@pytest.fixture(scope="module")
def glosser():
    return train_glosser(invented())


@pytest.fixture(scope="module")
def tagger():
    return train_tagger(invented())


@pytest.mark.parametrize("noun", ["bakona", "bako-na"])
def test_context_chooses_between_glosses(glosser, noun):
    assert glosser.gloss(bare(f"{noun} darex mirushu"))[0].line("gloss") == ["dog-ERG", "see-PST", "cat-DAT"]
    assert glosser.gloss(bare(f"{noun} miru darex"))[0].line("gloss") == ["dog-GEN", "cat", "see-PST"]


def test_an_unseen_word_with_an_unseen_tag_is_composed_and_segmented(glosser):
    composed = glosser.gloss(bare("bakona darex mirulishu"))[0].words[2]
    assert (composed.segmentation, composed.gloss) == ("miru-li-shu", "cat-PL-DAT")


@pytest.mark.parametrize("joiner", "-.")
def test_morphs_are_found_without_any_segmentation(joiner):
    composed = train_glosser(unsegmented(invented(), joiner)).gloss(bare("bakona darex mirulishu"))[0].words[2]
    assert (composed.segmentation, composed.gloss) == ("", joiner.join(["cat", "PL", "DAT"]))


def test_an_unknown_stem_takes_its_gloss_from_the_translation(glosser):
    known, unknown = (
        glosser.gloss(bare(f"{stem}na darex mirushu", f"The {meaning} did see the cat."))[0].words[0]
        for stem, meaning in (("bako", "dog"), ("kutep", "badger"))
    )
    assert (known.gloss, unknown.gloss) == ("dog-ERG", "badger-ERG")
    assert glosser.gloss(bare("kutepna darex mirushu"))[0].words[0].confidence < 0.5 < known.confidence


def test_the_linguists_glosses_are_kept(glosser):
    own = Word("bakona", "ba-kona", "my.own")
    assert glosser.gloss([Sentence((own, Word("darex")))])[0].words[0] == own


def test_a_sentence_whose_glosses_have_slipped_is_left_for_the_linguist(glosser, tagger):
    slipped = [Sentence((Word("bakona", gloss="dog-ERG see-PST"), Word("darex")), notes=(UNALIGNED,))]
    assert glosser.gloss(slipped) == tagger[0].tag(slipped) == slipped


@pytest.mark.parametrize("form", ["-", "=", "a--b", "-a", "a=", "…", "x" * 1000, "-".join("a" * 400), "#", "xx", "İ"])
def test_any_word_gets_a_gloss(glosser, form):
    (sentence,) = replace(glosser, bare_punctuation=False).gloss([Sentence((Word(form), Word(form, form)), "A thing.")])
    assert all(len(word.gloss.split()) == 1 and 0 <= word.confidence <= 1 for word in sentence.words)


def test_several_processes_give_the_same_glosses(glosser):
    text = [bare(sentence.text, sentence.translation)[0] for sentence in invented()[:21]]
    assert gloss_in_parallel(glosser, text, 2) == glosser.gloss(text) != text


def test_machine_glosses_are_not_learnt_from():
    with pytest.raises(InputError, match="no glossed sentence"):
        train_glosser([Sentence((Word("a", gloss="x", confidence=0.9),))])


def test_one_sentence_is_enough_to_train():
    corpus = [Sentence((Word("dogs", "dog-s", "dog-PL"),))]
    assert train_glosser(corpus).gloss(bare("dogs"))[0].line("gloss") == ["dog-PL"]
    assert train_tagger(corpus)[0].tag(bare("dogs"))[0].line("gloss") == ["xx-PL"]


@pytest.mark.parametrize(("line", "tags"), [("dog-PL cat", "xx-PL xx"), ("dog-PL , cat .", "xx-PL PUNCT xx PUNCT")])
def test_punctuation_is_glossed_only_if_the_linguist_glosses_it(save, tmp_path, line, tags):
    corpus = read(save(f"\\t dogs , cat .\n\\g {line}\n"))
    store.save_glosser(train_glosser(corpus), tmp_path)
    assert f"\\g {line}\n" in render(store.load_glosser(tmp_path).gloss(bare("dogs , cat .")), "sigmorphon")
    assert train_tagger(corpus)[0].tag(bare("dogs , cat ."))[0].typed("gloss") == tags


def test_a_grammar_gives_what_the_corpus_lacks(samples, tmp_path):
    store.save_glosser(train_glosser(read(samples / "glossed.txt"), grammar="turkish"), tmp_path)
    glossed = store.load_glosser(tmp_path).gloss(bare("Gözümü,"))[0].words[0]
    assert (glossed.segmentation, glossed.gloss) == ("göz-üm-ü", "eye-1SG.POSS-ACC")


def test_context_chooses_among_a_grammars_analyses(save):
    roots = "".join(f"  {form}: {{gloss: {gloss}}}\n" for form, gloss in (NOUNS | {"kutep": "badger"}).items())
    letters = "language: Invented\nletters:\n  V: a e i o u\n  C: b f g k l m n p r s t\n"
    slots = "template: [ROOT, case]\nslots:\n  case:\n    ERG: -na\n    GEN: -na\n"
    model = train_glosser(invented(), grammar=save(f"{letters}{slots}roots:\n{roots}", "invented.yaml"))
    sentences = model.gloss(bare("kutepna darex mirushu") + bare("kutepna miru darex"))
    assert [sentence.words[0].gloss for sentence in sentences] == ["badger-ERG", "badger-GEN"]


def test_the_tagger_uses_context_and_endings(tagger):
    model, trials = tagger
    assert model.tag(bare("kutepna darex mirushu"))[0].line("gloss") == ["xx-ERG", "xx-PST", "xx-DAT"]
    assert model.tag(bare("kutepna miru darex"))[0].line("gloss") == ["xx-GEN", "xx", "xx-PST"]
    assert trials["tagger + most frequent"][0].accuracy < trials[model.system][0].accuracy == 100


def test_the_systems_of_table_5():
    cases = [{}, {"A": 1}, {"A": 1, "B": 2}]
    assert [[decide(system, {"C": 0.9, "A": 0.1}, seen) for seen in cases] for system in SYSTEMS] == [
        ["", "A", ""],
        ["xx", "xx", "xx"],
        ["xx", "A", "B"],
        ["C", "C", "C"],
        ["C", "A", "C"],
        ["C", "A", "B"],
    ]


def test_the_crfs_marginals_are_those_of_all_paths():
    def lattice(columns):
        builder = crf.LatticeBuilder()
        labels = [[crf.Label(array("I"), array("I"), hashed([name] * crf.LINKS)) for name, _ in one] for one in columns]
        priors = [array("f", [prior]) for column in columns for _, prior in column]
        builder.add(labels, [array("I")] * len(columns), measures=priors)
        return builder.build()

    table = np.random.default_rng(0).normal(0, 0.05, 64).astype(np.float32)
    weights = crf.Weights(table, np.zeros((crf.HIDDEN, 3), np.float32))
    columns = [[("a", 0.5), ("b", 0)], [("c", 0), ("a", 1), ("d", -1)], [("b", 0), ("e", 0.25)]]
    expected = [dict.fromkeys(column, 0.0) for column in columns]
    for path in itertools.product(*columns):
        links = itertools.pairwise(np.array(hashed(name for name, _ in path)))
        with np.errstate(over="ignore"):
            score = sum(prior for _, prior in path) + sum(16 * table[crf._slot.py_func(a, b, 64)] for a, b in links)
        for column, candidate in zip(expected, path, strict=True):
            column[candidate] += np.exp(score)
    shares = [value / sum(column.values()) for column in expected for value in column.values()]
    assert crf.marginals(lattice(columns), weights) == pytest.approx(shares, abs=1e-5)


def test_stored_models_answer_as_trained_ones_do(glosser, tagger, tmp_path):
    store.save_glosser(glosser, tmp_path)
    store.save_tagger(tagger[0], tmp_path)
    text = bare("kutepna darex miru-li-shu", "The badger saw cats.")
    assert store.load_glosser(tmp_path).gloss(text) == glosser.gloss(text)
    assert store.load_tagger(tmp_path).tag(text) == tagger[0].tag(text)


def test_models_of_version_1_still_load():
    """The fixtures were trained on examples/glossing/glossed.txt. If their confidences move, the features have."""
    text = bare("kitaplarım arabalarımda", "My books are in my cars.")
    glossed = store.load_glosser(FIXTURES).gloss(text)[0]
    tagged = store.load_tagger(FIXTURES).tag(bare("kitaplarım evlerde"))[0]
    assert glossed.line("gloss") == ["book-PL-1SG.POSS", "car-PL-1SG.POSS-LOC"]
    assert tagged.line("gloss") == ["xx-PL-1SG.POSS", "xx-PL-LOC"]
    confidences = [word.confidence for word in glossed.words + tagged.words]
    assert confidences == pytest.approx([0.91, 0.93, 0.43, 1], abs=0.011)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"description": np.frombuffer(b'{"version": 3}', np.uint8)}, "has version 3"),
        ({"description": np.array([{}], object)}, "damaged"),
        ({"written_network": np.zeros((2, 2))}, "damaged"),
        ({"written_table": np.full(4, np.nan)}, "damaged"),
    ],
)
def test_a_changed_model_is_refused(tmp_path, change, message):
    with np.load(FIXTURES / "glosser.npz") as arrays:
        np.savez(tmp_path / "glosser.npz", **(dict(arrays) | change))
    with pytest.raises(InputError, match=message):
        store.load_glosser(tmp_path)


def test_a_truncated_or_missing_model_is_refused(tmp_path):
    (tmp_path / "glosser.npz").write_bytes((FIXTURES / "glosser.npz").read_bytes()[:-100])
    with pytest.raises(InputError, match="damaged"):
        store.load_glosser(tmp_path)
    with pytest.raises(InputError, match="train-tagger"):
        store.load_tagger(tmp_path)
