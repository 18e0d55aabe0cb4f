"""The models' sizes and how they are trained."""

from __future__ import annotations

from dataclasses import dataclass

from fstkit.errors import bad_input, suggest

LABELLER, ENCODER_DECODER = "labeller", "encoder-decoder"


@dataclass(frozen=True)
class Settings:
    """Training ends after `examples`, or once `patience` validations in a row have brought no better loss.

    `smoothing` is the share of each step in the moving average of the weights that is kept, if there is one.
    """

    architecture: str
    embedding: int
    hidden: int
    examples: int
    layers: int = 1
    batch: int = 64
    rate: float = 0.005
    dropout: float = 0.0
    token_dropout: float = 0.0
    smoothing: float = 0.0
    validate_every: int = 250
    patience: int = 5
    beam: int = 12
    normalize: bool = False


PRESETS = {
    "labeller": Settings(LABELLER, embedding=24, hidden=96, layers=2, examples=60_000, dropout=0.05),
    "encoder-decoder": Settings(ENCODER_DECODER, embedding=64, hidden=128, examples=40_000, dropout=0.05),
    # The appendix of Lane and Bird (2020). The embedding, the rate and the smoothing are Marian's defaults.
    "paper": Settings(
        ENCODER_DECODER,
        embedding=512,
        hidden=1024,
        examples=100_000_000,
        batch=256,
        rate=0.0001,
        dropout=0.2,
        token_dropout=0.1,
        smoothing=0.0001,
        validate_every=10_000,
        normalize=True,
    ),
}


def preset(name: str) -> Settings:
    if name not in PRESETS:
        raise bad_input(f"there is no preset `{name}`", suggest(name, PRESETS))
    return PRESETS[name]
