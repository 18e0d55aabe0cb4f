import re
from collections import Counter
from itertools import pairwise

import pytest

from fstkit.analyzer.learning import learn
from fstkit.analyzer.statistics import Statistics
from fstkit.language import open_language
from generator.bootstrap import Plan, prepared
from generator.hallucination import hallucinate
from generator.invention import invent
from generator.sampling import sample
from generator.training_pairs import Pair
from generator.zipf import resample, scores
from tests.toy import ROOTS, forms


def reduplicant(language, pair):
    analysis = next(a for a in language.machine.analyze(pair.word) if Pair.of(a) == pair)
    return next(morph for morph in analysis.morphs if morph.kind == "reduplicant")


def test_eight_percent_are_reduplicated_on_both_sides_by_the_longest_template(language, pairs):
    made = hallucinate(language, pairs)
    assert len(set(made)) == round(0.08 * len(pairs))
    assert not any("REDUP" in pair.tags for pair in pairs)
    assert {pair.ids.replace("[again:ITER]", "") for pair in made} <= {pair.ids for pair in pairs}
    assert {len(reduplicant(language, pair).surface) for pair in made} == {3}
    assert made == hallucinate(language, pairs) != hallucinate(language, pairs, seed=1)


def test_any_template_may_be_used(language, pairs):
    assert {len(reduplicant(language, pair).surface) for pair in hallucinate(language, pairs, longest=False)} == {2, 3}


def test_kunwinjku_gets_every_type_and_keeps_its_rules():
    language = open_language("kunwinjku")
    made = hallucinate(language, sample(language.base, 300), share=1)
    assert {reduplicant(language, pair).gloss for pair in made} == {"ITER", "INCEP", "EXT"}
    plain = Pair.of(language.base.analyze("karradjke")[0])
    words = {pair.word for seed in range(12) for pair in hallucinate(language, [plain], share=1, seed=seed)}
    assert words
    assert all(word.startswith("karra") for word in words)


def test_invented_morphs_are_new_sound_right_and_follow_the_rules(language, pairs):
    made = [new for new, old in zip(invent(language, pairs, share=0.5), pairs, strict=True) if new != old]
    assert 0.15 < len(made) / len(pairs) <= 0.5
    roots = {m[1] for pair in made if (m := re.search(r"(\w+)\[ROOT/\?", pair.ids))}
    nouns = {m[1] for pair in made if (m := re.search(r"(\w+)\[noun/\?", pair.ids))}
    assert len(roots) > 10
    assert nouns
    assert roots.isdisjoint(ROOTS)
    assert {both for root in roots for both in pairwise(root)} <= {both for root in ROOTS for both in pairwise(root)}
    assert not any("ed" in pair.word for pair in made)
    assert any(re.search(r"[GTSL]\]d\w+\[ROOT/\?", pair.ids) for pair in made)


def test_a_word_counts_once_and_is_shared_among_its_analyses(language):
    first, *_, ambiguous = forms(next(iter(ROOTS)))
    tags = learn(language, [first, ambiguous], guess=False).tags
    assert tags[""] == {"[1SG]": 1, "[3SG.PST]": 0.5, "[3PL.PST]": 0.5}
    assert tags["ROOT"] == {"[PRS]": 1, "[PST]": 1}


def test_resampling_follows_zipfs_law_and_the_corpus(language, pairs):
    tags = learn(language, [word for root in ROOTS for word in forms(root)], guess=False).tags
    drawn = resample(language, pairs, tags, 20_000)
    assert sum("[N]" in pair.tags for pair in pairs) / len(pairs) == pytest.approx(6 / 7)
    assert sum("[N]" in pair.tags for pair in drawn) / len(drawn) < 0.45
    ranked = sorted(scores(language, pairs, tags), reverse=True)
    halves = resample(language, pairs, tags, 20_000, buckets=7)
    best = Counter(score >= ranked[len(pairs) // 7 - 1] for score in scores(language, halves, tags))
    assert best[True] / 20_000 == pytest.approx(1 / sum(1 / k for k in range(1, 8)), abs=0.02)


def test_a_hallucinated_tag_does_not_lower_a_score(language, pairs):
    tags = learn(language, list(forms(next(iter(ROOTS)))), guess=False).tags
    (made,) = hallucinate(language, pairs[:1], share=1)
    assert scores(language, [made], tags) == scores(language, pairs[:1], tags)


def test_a_grammar_of_a_few_words_still_gets_its_share_of_reduplication():
    language = open_language("tagalog")
    drawn = prepared(
        language, sample(language.base, 100), 2000, Statistics(), plan=Plan(invented=0), seed=0, templates=None
    )
    assert sum("~" in pair.gloss for pair in drawn) / len(drawn) == pytest.approx(0.08 / 1.08, abs=0.02)
    assert len({pair for pair in drawn if "~" in pair.gloss}) == 8
