"""Training a model on pairs, into a folder that `--model` can name."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import torch

from fstkit.analyzer.learning import DividedWords, fitted, rehearse
from fstkit.analyzer.model_fit import digests_of
from fstkit.analyzer.model_folder import CHECKPOINT_FILE, CURVE_FILE, MODEL_FILE, STATISTICS_FILE, claim_model
from fstkit.analyzer.statistics import Statistics, keys_of, save_statistics
from fstkit.files import StrPath, remove, stage
from fstkit.grammar.alphabet import nfd
from fstkit.language import Language, LanguageLike, open_language
from fstkit.neural.batches import Batches
from fstkit.neural.curve import plot_curve
from fstkit.neural.morph_units import uncut
from fstkit.neural.network import Network
from fstkit.neural.network_files import device, new_network, save_network
from fstkit.neural.settings import Settings
from fstkit.neural.trainer import Trainer, TrainingProgress
from generator.teachers import check_architecture, teacher_for
from generator.training_pairs import MAX_HELD_OUT, Pair, sampled_words


class Trained(NamedTuple):
    network: Network
    progress: TrainingProgress


def train(
    grammar: LanguageLike,
    pairs: Sequence[Pair],
    dev: Sequence[Pair],
    statistics: Statistics,
    folder: StrPath,
    settings: Settings,
    *,
    seed: int = 0,
    minutes: float | None = None,
) -> Trained:
    """Train a model into a folder. After an interruption, the same call goes on from the last validation."""
    language = open_language(grammar)
    check_architecture(language, settings)
    claim_model(folder)
    if not statistics.weights:  # the pairs stand in for the corpus, which the statistics were not fitted on
        samples = sampled_words(pairs)
        statistics = fitted(statistics, rehearse(language, statistics, DividedWords({}, []), samples=samples))
    result = trained(language, pairs, dev, folder, settings, seed=seed, minutes=minutes)
    save_model(language, result.network, statistics, folder)
    return result


def trained(
    language: Language,
    pairs: Sequence[Pair],
    dev: Sequence[Pair],
    folder: StrPath,
    settings: Settings,
    *,
    seed: int,
    minutes: float | None,
) -> Trained:
    """Train a network. The folder gets its checkpoint and its curve."""
    teacher = teacher_for(language)
    with stage("Aligning"):
        known = teacher.examples(pairs)
    order = teacher.order(known)
    torch.manual_seed(seed % 2**63)
    network = new_network(settings, known, order, language.guesser).to(device())
    # A grammar of a few words has too few to hold any out.
    held_out = Batches(network, teacher.examples(dev[:MAX_HELD_OUT])) or Batches(network, known[:MAX_HELD_OUT])
    checkpoint = Path(folder, CHECKPOINT_FILE)
    seconds = 60 * minutes if minutes else None
    trainer = Trainer(network, Batches(network, known), held_out, checkpoint, seed=seed, seconds=seconds)
    progress = trainer.run()
    plot_curve(progress.curve, Path(folder, CURVE_FILE))
    return Trained(network, progress)


def save_model(language: Language, network: Network, statistics: Statistics, folder: StrPath) -> None:
    statistics = replace(statistics, keys=sorted(keys_of(language.machine)), digests=digests_of(language))
    # The two files belong together. Without the old model, an interruption here leaves a folder that does not load.
    remove(Path(folder, MODEL_FILE))
    save_statistics(statistics, Path(folder, STATISTICS_FILE))
    save_network(network, Path(folder, MODEL_FILE))
    remove(Path(folder, CHECKPOINT_FILE))


@stage("Scoring the model")
def exact_match(language: Language, network: Network, pairs: Sequence[Pair]) -> float:
    """Return the share of words whose best reading is the pair's own, or another that the grammar gives the word."""
    words = [pair.word for pair in pairs]
    teacher, right = teacher_for(language), 0
    readings = network.read([nfd(word) for word in words], width=4)
    for pair, found, analyses in zip(pairs, readings, language.machine.analyze_many(words), strict=True):
        valid = teacher.examples([pair, *(Pair.of(a) for a in analyses if a.origin == "grammar")])
        if found and uncut(found[0].units) in {uncut(example.units) for example in valid}:
            right += 1
    return right / len(pairs)
