"""Reading the word types of unannotated text."""

from __future__ import annotations

from fstkit.corpora.word_counts import count_words
from fstkit.files import StrPath
from fstkit.language import LanguageLike, load

MAX_TYPE_LENGTH = 100


def read_types(grammar: LanguageLike, path: StrPath) -> list[str]:
    """Return the distinct words of a corpus, each in one spelling for all the ways that it is typed.

    Counts are not used: a frequent particle that also parses as a verb would swamp them.
    """
    machine = load(grammar)
    return sorted(set(machine.standardize(word for word in count_words(machine, path) if len(word) <= MAX_TYPE_LENGTH)))
