"""The glosser: full glosses, and a segmentation where the corpus has one.

    glosser = train_glosser(read("glossed.txt"))
    sentences = glosser.gloss(read("new.txt"))

Each word gets candidates from the corpus, from a search over its known morphs, from the translation and from a
grammar. A CRF chooses among them. It is trained on candidates that were proposed without the sentence's own part of
the corpus, so it meets unknown words as often as it will in use, and its probabilities can serve as confidences.
"""

from fstkit.igt.glosser.fitting import train_glosser
from fstkit.igt.glosser.parallel import gloss_in_parallel
from fstkit.igt.glosser.trained import Glosser, View

__all__ = ["Glosser", "View", "gloss_in_parallel", "train_glosser"]
