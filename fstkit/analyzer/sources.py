"""`Sources(grammar)` is another name for `fstkit.open_language(grammar)`, which the first manual showed."""

from fstkit.language import open_language as Sources

__all__ = ["Sources"]
