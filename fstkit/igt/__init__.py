"""Interlinear glossed text: read linguists' files, clean them, and gloss the rest."""

from fstkit.igt.formats import open_file, read, render, write
from fstkit.igt.sentence import Sentence, Word

__all__ = ["Sentence", "Word", "open_file", "read", "render", "write"]
