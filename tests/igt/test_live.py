"""The glosser that learns each word as it is glossed."""

import random
from dataclasses import replace

from fstkit.igt import Sentence, Word, read
from fstkit.igt.glosser.fitting import blank_glosser
from fstkit.igt.glosser.live import LiveGlosser, retrained


def sentence(*words):
    return Sentence(tuple(Word(*word.split()) for word in words))


def offered(live, word):
    return [f"{one.segmentation} {one.gloss}" for one in live.rank(sentence(word))[0]]


def test_morphs_are_learnt_at_once_and_forgotten_when_taken_back():
    live = LiveGlosser(blank_glosser())
    assert offered(live, "evler")[0] == "evler xx"
    live.replace(0, sentence("evde ev-de house-LOC", "saatler saat-ler clock-PL"))
    assert offered(live, "evler")[0] == offered(live, "evler ev-ler")[0] == "ev-ler house-PL"
    live.replace(0, sentence("evde ev-de home-LOC", "saatler saat-ler clock-PL"))
    assert offered(live, "evler")[0] == "ev-ler home-PL"
    live.replace(0, sentence("evde", "saatler saat-ler clock-PL"))
    assert not any("ho" in one for word in ("evde", "evler", "evler ev-ler") for one in offered(live, word))


def test_guesses_are_not_learnt_and_a_project_without_morphs_gets_none():
    words = Word("evde", gloss="house-LOC"), Word("saat", "saat", "wrong", confidence=0.9)
    live = LiveGlosser(blank_glosser(), [Sentence(words)])
    assert offered(live, "evde")[0] == " house-LOC"
    assert " wrong" not in offered(live, "saat")


def test_edits_made_during_retraining_are_not_missed(samples):
    live = LiveGlosser(blank_glosser(), read(samples / "glossed.txt"))
    assert live.is_stale
    corpus = live.corpus()
    live.replace(0, sentence("zürafa zürafa giraffe"))
    live.adopt(retrained(live.start, corpus), corpus)
    assert offered(live, "zürafalar")[0] == "zürafa-lar giraffe-PL"
    assert not live.is_stale


def test_any_run_of_edits_that_is_taken_back_leaves_no_morph():
    rng, live = random.Random(0), LiveGlosser(blank_glosser())

    def word():
        morphs = rng.choices(["a", "ta", "kal", "kala", "Ø", "=ma"], k=rng.randint(1, 3))
        glosses = rng.choices(["PL", "go", "fish", "?", "xx", "A.B"], k=rng.choice([len(morphs), len(morphs), 1]))
        return Word("".join(morphs).replace("Ø", "") or ".", rng.choice(["-".join(morphs), ""]), "-".join(glosses))

    for _ in range(150):
        new = Sentence((word(), word()))
        assert all(live.rank(replace(new, words=(Word("kalata"), Word("kalata", "kala-ta")))))
        live.replace(rng.randrange(6), new)
    for index in range(6):
        live.replace(index, Sentence(()))
    assert live.units() == {}


def test_a_repeated_sentence_and_numbers_are_glossed_as_before():
    usual = [sentence("ve ve and", f"ev{number} ev house") for number in "abc"]
    live = LiveGlosser(blank_glosser(), usual)
    assert offered(live, "25") == []
    live.replace(3, sentence("ve ve or", "12 12 12"))
    assert [column[0].gloss for column in live.rank(sentence("ve", "12"))] == ["or", "12"]
    assert [column[0].gloss for column in live.rank(sentence("ve", "25"))] == ["and", "25"]
