"""What `fstkit.igt` offers from lower layers, since a package's stub can name only its own modules."""

from fstkit.dictionaries import read_dictionary
from fstkit.interlinear.interlinear_file import open_file, read, render, write
from fstkit.interlinear.inventory import induce_inventory
from fstkit.interlinear.sentence import Sentence, Word

__all__ = ["Sentence", "Word", "induce_inventory", "open_file", "read", "read_dictionary", "render", "write"]
