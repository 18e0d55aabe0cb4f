# ruff: noqa: E402
from dataclasses import replace

import pytest

torch = pytest.importorskip("torch")

from fstkit.files.progress import listening
from fstkit.language import open_language
from fstkit.neural.batches import Batches
from fstkit.neural.labeller import labels
from fstkit.neural.morph_units import MorphUnit, TrainingExample
from fstkit.neural.network_files import load_network, new_network, save_network
from fstkit.neural.order import grammar_order
from fstkit.neural.settings import PRESETS
from fstkit.neural.trainer import Trainer
from generator.sampling import sample
from generator.teachers import teacher_for

TINY = {"embedding": 8, "hidden": 16, "batch": 8, "examples": 200, "validate_every": 5}


def network_for(grammar, preset, **changes):
    language = open_language(grammar)
    known = teacher_for(language).examples(sample(language.machine, 150))
    torch.manual_seed(0)
    settings = replace(PRESETS[preset], **TINY | changes)
    return new_network(settings, known, grammar_order(language.grammar), language.machine), known


def test_a_root_is_copied_and_mended():
    example = TrainingExample(
        "karrowen", (MorphUnit("3SG", "", 2), MorphUnit("ROOT", "dowe", 7), MorphUnit("NPST", "", 8))
    )
    assert labels(example) == ["", "", ":3SG", "+d", "", "=", "=", "=\t:ROOT", ":NPST", ":"]


@pytest.mark.parametrize("preset", ["labeller", "encoder-decoder"])
@pytest.mark.parametrize("grammar", ["kunwinjku", "turkish", "german", "tagalog", "arabic"])
def test_every_example_is_allowed_and_reads_back(grammar, preset):
    network, known = network_for(grammar, preset)
    for example in known:
        tokens = network.target(example)
        assert [unit[:2] for unit in network.units(example.word, tokens)] == [unit[:2] for unit in example.units]
        state = 0
        for token in tokens:
            state = network.table[state, network.target_numbers[token]]
            assert state >= 0
        assert state == len(network.table) - 1


@pytest.mark.parametrize("preset", ["labeller", "encoder-decoder"])
def test_even_an_untrained_network_keeps_to_the_grammars_order(preset):
    network, _ = network_for("kunwinjku", preset)
    order = network.vocabulary.order
    for readings in network.read(["a", "karrowen", "x" * 40]):
        assert readings
        for units, _ in readings:
            state = 0
            for unit in units:
                assert bool(unit.spelled) == (unit.key in order.spelled)
                state = order.moves[state][unit.key]
            assert "" in order.moves[state]


class Interrupted(Exception):
    pass


@pytest.mark.parametrize("preset", ["labeller", "paper"])
def test_an_interrupted_run_goes_on_to_the_same_weights(preset, tmp_path):
    def run(name, stop_at=None):
        network, known = network_for("turkish", preset, rate=0.01)
        steps = []

        trainer = Trainer(network, Batches(network, known), Batches(network, known), tmp_path / name, seed=0)

        def listen(stage, share):
            if share:
                steps.append(trainer.progress.steps)
            if trainer.progress.steps == stop_at:
                raise Interrupted

        with listening(listen):
            progress = trainer.run()
        return network, progress, steps

    whole, progress, _ = run("whole")
    with pytest.raises(Interrupted):
        run("broken", stop_at=12)
    resumed, _, steps = run("broken")
    assert steps[0] == 11
    assert progress.curve[-1][2] < progress.curve[0][2]
    save_network(resumed, tmp_path / "model")
    torch.testing.assert_close(load_network(tmp_path / "model").cpu().state_dict(), whole.state_dict())


def test_training_stops_when_the_held_out_loss_no_longer_falls(tmp_path):
    network, known = network_for("turkish", "labeller", rate=0.0, examples=10**9, patience=2)
    progress = Trainer(network, Batches(network, known), Batches(network, known), tmp_path / "checkpoint", seed=0).run()
    assert progress.steps == 15
