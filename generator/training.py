"""Training a model on pairs, into a folder that `--model` can name."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import torch

from fstkit.analyzer.model_folder import CHECKPOINT_FILE, CURVE_FILE, MODEL_FILE, STATISTICS_FILE, claim_model
from fstkit.analyzer.regeneration import edits
from fstkit.analyzer.statistics import Statistics, keys_of, save_statistics
from fstkit.errors import bad_input
from fstkit.files import StrPath, remove, stage
from fstkit.grammar.alphabet import nfd
from fstkit.language import Language, LanguageLike, open_language
from fstkit.neural.batches import Batches
from fstkit.neural.curve import plot_curve
from fstkit.neural.morph_units import TrainingExample, aligned, respelled, unaligned
from fstkit.neural.network import Network
from fstkit.neural.network_files import device, new_network, save_network
from fstkit.neural.order import grammar_order, observed_order
from fstkit.neural.settings import LABELLER, Settings
from fstkit.neural.trainer import Trainer, TrainingProgress
from generator.training_pairs import MAX_EDITS, Pair, parts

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
    """The same call after an interruption goes on from the last validation."""
    language = open_language(grammar)
    if settings.architecture == LABELLER and not language.has_grammar:
        raise bad_input("the labeller needs the morph boundaries of a YAML grammar", "Use `--preset encoder-decoder`.")
    claim_model(folder)
    with stage("Aligning"):
        known = examples(language, pairs)
    order = grammar_order(language.grammar) if language.has_grammar else observed_order(known)
    torch.manual_seed(seed % 2**63)
    network = new_network(settings, known, order, language.guesser).to(device())
    # A grammar of a few words has too few to hold any out.
    held_out = Batches(network, examples(language, dev[:MAX_HELD_OUT])) or Batches(network, known[:MAX_HELD_OUT])
    checkpoint = Path(folder, CHECKPOINT_FILE)
    trainer = Trainer(network, Batches(network, known), held_out, checkpoint, seed, minutes and 60 * minutes)
    progress = trainer.run()
    plot_curve(progress.curve, Path(folder, CURVE_FILE))
    # The two files belong together. Without the old model, an interruption here leaves a folder that does not load.
    remove(Path(folder, MODEL_FILE))
    save_statistics(replace(statistics, keys=sorted(keys_of(language.machine))), Path(folder, STATISTICS_FILE))
    save_network(network, Path(folder, MODEL_FILE))
    remove(checkpoint)
    return Trained(network, progress)


def examples(language: Language, pairs: Sequence[Pair]) -> list[TrainingExample]:
    made = {pair: _example(language, pair) for pair in dict.fromkeys(pairs)}
    return [made[pair] for pair in pairs]


def _example(language: Language, pair: Pair) -> TrainingExample:
    if not language.has_grammar:
        return unaligned(pair.word, parts(language.machine, pair))
    machine, word = language.guesser, nfd(pair.word)
    paths = machine.steps.spell(machine.renderings.symbols(pair.ids))
    if exact := [aligned(path, machine.lexicon) for path in paths if path.text == word]:
        return min(exact)
    nearest = min(paths, key=lambda path: edits(path.text, word), default=None)
    if not nearest or edits(nearest.text, word) > max(MAX_EDITS, len(word) // 2):
        raise bad_input(f"the grammar does not spell `{pair.ids}` as `{pair.word}`", "Sample the pairs again.")
    return respelled(aligned(nearest, machine.lexicon), word)


@stage("Scoring the model")
def exact_match(language: Language, network: Network, pairs: Sequence[Pair]) -> float:
    """Return the share of words whose best reading is the pair's own, or another that the grammar gives the word."""
    words = [pair.word for pair in pairs]
    right = 0
    readings = network.read([nfd(word) for word in words], width=4)
    for pair, found, analyses in zip(pairs, readings, language.machine.analyze_many(words), strict=True):
        valid = examples(language, [pair, *(Pair.of(a) for a in analyses if a.origin == "grammar")])
        right += bool(found) and any([u[:2] for u in found[0].units] == [u[:2] for u in e.units] for e in valid)
    return right / len(pairs)
