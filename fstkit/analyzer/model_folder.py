"""The files in a folder that `bootstrap` or `train` writes."""

from __future__ import annotations

from pathlib import Path

from fstkit.files import StrPath, claim

MODEL_FILE, STATISTICS_FILE = "model.safetensors", "statistics.json"
CHECKPOINT_FILE, CURVE_FILE = "checkpoint.safetensors", "curve.png"


def claim_model(folder: StrPath) -> None:
    """Refuse, before any training, a folder in which a model could not be written or would destroy something."""
    claim(*(Path(folder, name) for name in (MODEL_FILE, STATISTICS_FILE, CHECKPOINT_FILE, CURVE_FILE)))
