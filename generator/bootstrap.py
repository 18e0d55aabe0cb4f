"""From a grammar and some text to an analyzer: sample, hallucinate, resample and train."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from fstkit.analyzer.corpus import read_types
from fstkit.analyzer.learning import learn
from fstkit.analyzer.model_folder import claim_model
from fstkit.analyzer.statistics import Statistics, shipped_statistics
from fstkit.files import StrPath, guarding, stage
from fstkit.language import Language, LanguageLike, open_language
from fstkit.neural.requirements import require_torch
from fstkit.neural.settings import Settings, preset
from generator import hallucination, invention
from generator.confirmed import read_confirmed
from generator.counting import count_paths
from generator.sampling import sample
from generator.splitting import Split, split
from generator.teachers import teacher_for
from generator.training_pairs import Pair
from generator.zipf import resample

CONFIRMED_SHARE, MAX_REPEATS = 0.02, 50
MIN_POOL = 5000
MIN_SPLIT = 1000
"""With fewer pairs than this, all are trained on."""


@dataclass(frozen=True)
class Plan:
    """`pairs` are sampled, and `drawn` of them trained on. A share of 0, or `zipf=False`, leaves a stage out.

    Fewer slots are filled than `sample` fills, which makes the words about as long as those of a text.
    """

    preset: str | None = None
    pairs: int = 500_000
    fill: float = 0.2
    drawn: int = 250_000
    examples: int | None = None
    minutes: float | None = None
    reduplicated: float = hallucination.SHARE
    invented: float = invention.SHARE
    longest: bool = True
    zipf: bool = True

    def settings(self, language: Language) -> Settings:
        settings = preset(self.preset or teacher_for(language).architectures[0])
        return replace(settings, examples=self.examples or settings.examples)


QUICK = Plan(pairs=100_000, drawn=40_000, examples=40_000)
PAPER = Plan("paper", pairs=3_000_000, drawn=2_400_000)


class BootstrapOutcome(NamedTuple):
    """`exact` is the share of held-out pairs that the model reads as the grammar does; None if none were held out."""

    pairs: int
    examples: int
    exact: float | None


@guarding("bootstrap", force=True)
def bootstrap_model(
    grammar: LanguageLike,
    folder: StrPath,
    *,
    corpus: StrPath | None = None,
    confirmed: StrPath | None = None,
    templates: StrPath | None = None,
    plan: Plan | None = None,
    seed: int = 0,
) -> BootstrapOutcome:
    """Write a model folder. Without a corpus, the statistics beside the grammar are used, if it has any."""
    require_torch()
    claim_model(folder)
    with stage("Loading PyTorch"):
        from generator.training import MAX_HELD_OUT, exact_match, train

    language, plan = open_language(grammar), plan or Plan()
    settings = plan.settings(language)
    sure = read_confirmed(language, confirmed) if confirmed else []
    statistics = shipped_statistics(language)
    if corpus:
        statistics = learn(language, read_types(language.machine, corpus), confirmed=sure)

    pool = sample(language.base, plan.pairs, seed=seed, fill=plan.fill)
    parted = split(language.base, pool, seed=seed) if len(pool) >= MIN_SPLIT else Split(pool, pool, [])
    # A small grammar's pairs are drawn many times over, each time with a chance of a new invented root.
    drawn = min(plan.drawn, max(200 * (count_paths(language.base) or plan.drawn), 20_000))
    pairs, dev = (
        prepared(language, part[: 20 * size], size, statistics, plan=plan, seed=seed, templates=templates)
        for part, size in ((parted.train, drawn), (parted.dev, MAX_HELD_OUT))
    )
    repeats = min(MAX_REPEATS, max(1, round(CONFIRMED_SHARE * len(pairs) / max(len(sure), 1))))
    pairs += [Pair.of(analysis) for analysis in sure] * repeats

    if not plan.examples:  # a small grammar is soon learnt
        settings = replace(settings, examples=min(settings.examples, (100 if plan.preset == "paper" else 2) * drawn))
    network, progress = train(language, pairs, dev, statistics, folder, settings, seed=seed, minutes=plan.minutes)
    exact = exact_match(language, network, parted.test[:MAX_HELD_OUT]) if parted.test else None
    return BootstrapOutcome(len(pool), progress.examples, exact)


@stage("Hallucinating and resampling")
def prepared(
    language: Language,
    pairs: Sequence[Pair],
    count: int,
    statistics: Statistics,
    *,
    plan: Plan,
    seed: int,
    templates: StrPath | None,
) -> list[Pair]:
    """Hallucinate, draw `count` pairs, and put invented morphs into them."""
    pairs = list(pairs) * max(1, min(count, MIN_POOL) // len(pairs))  # or 8% of a small grammar's would be one or none
    more = hallucination.hallucinate(
        language, pairs, share=plan.reduplicated, seed=seed, longest=plan.longest, templates=templates
    )
    pool = [*pairs, *more]
    if plan.zipf and statistics.tags:
        drawn = resample(language, pool, statistics.tags, count, seed=seed)
    else:
        drawn = random.Random(seed).sample(pool, count, counts=[count // len(pool) + 1] * len(pool))
    return invention.invent(language, drawn, share=plan.invented, seed=seed)


bootstrap = bootstrap_model
"""The same function. In the package itself, `bootstrap` is the name of this module."""
