"""Reading unannotated text: its word types, and the stretches of it that are analysed together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from fstkit.files import StrPath
from fstkit.language import LanguageLike, load

MAX_TYPE_LENGTH = 100
STRETCH = 1_000_000
"""So many characters of a stream are gathered, unless it pauses first."""


def read_types(grammar: LanguageLike, path: StrPath) -> list[str]:
    """Return the distinct words of a corpus, each in one spelling for all the ways that it is typed.

    Counts are not used: a frequent particle that also parses as a verb would swamp them.
    """
    from fstkit.corpora.word_counts import count_words  # slow to import, and analysing seldom needs it

    machine = load(grammar)
    return sorted(set(machine.standardize(word for word in count_words(machine, path) if len(word) <= MAX_TYPE_LENGTH)))


def gathered(blocks: Iterable[str]) -> Iterator[str]:
    """Join a stream's blocks into stretches of whole lines, which are the same however a pipe divided the text.

    An empty block says that the stream pauses, and is passed on.
    """
    text = ""
    for block in blocks:
        text += block
        while len(text) > STRETCH:
            end = text.rfind("\n", 0, STRETCH) + 1 or STRETCH
            yield text[:end]
            text = text[end:]
        if not block:
            yield text
            yield ""
            text = ""
    yield text
