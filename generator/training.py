"""Training a model on pairs, into a folder that `--model` can name."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import torch

from fstkit.analyzer.model_folder import CHECKPOINT_FILE, CURVE_FILE, MODEL_FILE, STATISTICS_FILE, claim_model
from fstkit.analyzer.statistics import Statistics, keys_of, save_statistics
from fstkit.errors import bad_input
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
from generator.teachers import teacher_for
from generator.training_pairs import Pair

MAX_HELD_OUT = 1000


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
    teacher = teacher_for(language)
    if settings.architecture not in teacher.architectures:
        raise bad_input("the labeller needs the morph boundaries of a YAML grammar", "Use `--preset encoder-decoder`.")
    claim_model(folder)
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
    # The two files belong together. Without the old model, an interruption here leaves a folder that does not load.
    remove(Path(folder, MODEL_FILE))
    save_statistics(replace(statistics, keys=sorted(keys_of(language.machine))), Path(folder, STATISTICS_FILE))
    save_network(network, Path(folder, MODEL_FILE))
    remove(checkpoint)
    return Trained(network, progress)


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
