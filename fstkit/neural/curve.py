"""The picture of a training run."""

from __future__ import annotations

from collections.abc import Sequence

from matplotlib.figure import Figure

from fstkit.files import StrPath, replacing


def plot_curve(curve: Sequence[tuple[int, float, float]], path: StrPath) -> None:
    examples, training, held_out = zip(*curve, strict=True)
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.add_subplot(xlabel="examples seen", ylabel="cross-entropy of a word", yscale="log")
    axes.plot(examples, training, marker=".", label="training")
    axes.plot(examples, held_out, marker=".", label="held out")
    axes.legend()
    with replacing(path) as scratch:
        figure.savefig(scratch, format="png")
