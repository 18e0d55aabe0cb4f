"""Interlinear glossed text: read linguists' files, clean them, and gloss the rest."""

from fstkit.igt.formats import read
from fstkit.igt.sentence import Sentence, Word

__all__ = ["Sentence", "Word", "read"]
