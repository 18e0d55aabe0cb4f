"""From a grammar and some text to an analyzer: sample, hallucinate, resample and train."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from fstkit.analyzer.corpus import read_types
from fstkit.analyzer.learning import counts, divided, fitted, rehearse
from fstkit.analyzer.model_folder import claim_model
from fstkit.analyzer.model_votes import Voter
from fstkit.analyzer.rehearsal import Rehearsal
from fstkit.analyzer.statistics import Statistics, shipped_statistics
from fstkit.files import StrPath, guarding, stage
from fstkit.language import Language, LanguageLike, open_language
from fstkit.neural.requirements import require_torch
from fstkit.neural.settings import Settings, preset
from generator import hallucination, invention
from generator.confirmed import read_confirmed
from generator.forecast import Forecast, forecast
from generator.sampling import UNSTEERED, Steering, sample
from generator.splitting import Split, split
from generator.teachers import check_architecture, teacher_for
from generator.training_pairs import MAX_HELD_OUT, Pair, sampled_words
from generator.zipf import resample

CONFIRMED_SHARE, MAX_REPEATS = 0.02, 50
MIN_POOL = 5000
MIN_SPLIT = 1000
"""With fewer pairs than this, all are trained on."""


@dataclass(frozen=True)
class Plan:
    """`pairs` are sampled, and `drawn` of them trained on. A share of 0, or False, leaves a stage out.

    The walk is `steered` by the corpus, or else its pairs are resampled by `zipf`, as in the paper. Unless entries are
    `held_out` from the neural model, its say is not fitted.
    """

    preset: str | None = None
    pairs: int = 70_000
    fill: float = 0.2
    drawn: int = 60_000
    examples: int | None = None
    minutes: float | None = None
    reduplicated: float = hallucination.SHARE
    invented: float = invention.SHARE
    longest: bool = True
    steered: bool = True
    zipf: bool = True
    held_out: bool = True

    def settings(self, language: Language) -> Settings:
        settings = preset(self.preset or teacher_for(language).architectures[0])
        return replace(settings, examples=self.examples or settings.examples)


QUICK = Plan(pairs=20_000, drawn=15_000, examples=15_000)
PAPER = Plan("paper", pairs=3_000_000, drawn=2_400_000, steered=False, held_out=False)


class BootstrapOutcome(NamedTuple):
    """`exact` is the share of held-out pairs that the model reads as the grammar does; None if none were held out.

    `forecast` is how the analyzer does on words whose entries were held out, if the language has a guesser.
    """

    pairs: int
    examples: int
    exact: float | None
    forecast: Forecast | None = None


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
    language, plan = open_language(grammar), plan or Plan()
    settings = plan.settings(language)
    check_architecture(language, settings)
    sure = read_confirmed(language, confirmed) if confirmed else []
    words = divided(language, read_types(language.machine, corpus) if corpus else [])
    statistics = counts(language, words, sure) if corpus else shipped_statistics(language)

    steering = Steering(list(words.analysed), statistics) if plan.steered else UNSTEERED
    pool = sample(language.base, plan.pairs, seed=seed, fill=plan.fill, steering=steering)
    rehearsal = rehearse(language, statistics, words, samples=sampled_words(pool))
    usable = _without_held_out(pool, rehearsal) if rehearsal and plan.held_out else pool

    parted = split(language.base, usable, seed=seed) if len(usable) >= MIN_SPLIT else Split(usable, usable, [])
    # A small grammar's pairs are drawn many times over, each time with a chance of a new invented root.
    drawn = plan.drawn if len(pool) == plan.pairs else min(plan.drawn, max(200 * len(pool), 20_000))
    if not plan.examples:  # and it is soon learnt
        settings = replace(settings, examples=min(settings.examples, (100 if plan.preset == "paper" else 2) * drawn))
    if not plan.minutes:
        drawn = min(drawn, settings.examples)
    pairs, dev = (
        prepared(language, part[: 20 * size], size, statistics, plan=plan, seed=seed, templates=templates)
        for part, size in ((parted.train, drawn), (parted.dev, MAX_HELD_OUT))
    )
    repeats = min(MAX_REPEATS, max(1, round(CONFIRMED_SHARE * len(pairs) / max(len(sure), 1))))
    pairs += [Pair.of(analysis) for analysis in sure] * repeats

    with stage("Loading PyTorch"):
        from generator.training import exact_match, save_model, trained

    network, progress = trained(language, pairs, dev, folder, settings, seed=seed, minutes=plan.minutes)
    if rehearsal and usable is not pool:
        with stage("Weighing the model"):
            rehearsal.fit_model(Voter(language, network))
    save_model(language, network, fitted(statistics, rehearsal), folder)
    exact = exact_match(language, network, parted.test[:MAX_HELD_OUT]) if parted.test else None
    return BootstrapOutcome(len(pool), progress.examples, exact, forecast(rehearsal) if rehearsal else None)


def _without_held_out(pool: list[Pair], rehearsal: Rehearsal) -> list[Pair]:
    """Leave out the pairs that have a held-out entry. A grammar that has too few to spare any keeps all."""
    kept = [pair for pair in pool if rehearsal.test.spellings.isdisjoint(rehearsal.guesser.spellings_in(pair.ids))]
    return kept if len(kept) >= MIN_SPLIT else pool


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
    if plan.zipf and not plan.steered and statistics.tags:
        drawn = resample(language, pool, statistics.tags, count, seed=seed)
    else:
        drawn = random.Random(seed).sample(pool, count, counts=[count // len(pool) + 1] * len(pool))
    return invention.invent(language, drawn, share=plan.invented, seed=seed)


bootstrap = bootstrap_model
"""The same function. In the package itself, `bootstrap` is the name of this module."""
