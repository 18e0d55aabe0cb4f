"""Interlinear glossed text: read linguists' files, clean them, and gloss the rest."""

from fstkit.interlinear.interlinear_file import open_file, read, render, write
from fstkit.interlinear.sentence import Sentence, Word

__all__ = ["Sentence", "Word", "open_file", "read", "render", "write"]
