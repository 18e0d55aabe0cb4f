"""A corpus as a grammar sees it: which of its types have analyses, and which are missing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from fstkit.corpora.word_counts import count_words
from fstkit.files import StrPath
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine
from fstkit.workbench.suggestions import MAX_TYPED_LENGTH

MAX_KEPT_ANALYSES = 20_000


class CorpusWords:
    """`counts` has the tokens of each type, and `analyses` its number of analyses.

    `examples` are the first analyses of the commonest types, and `missing` the types without any, the commonest first.
    """

    def __init__(self, machine: Machine, corpus: StrPath) -> None:
        typed = count_words(machine, corpus)
        self.counts: Counter[str] = Counter()
        for word, count in zip(machine.standardize(typed), typed.values(), strict=True):
            self.counts[word] += count
        words = sorted(self.counts, key=lambda word: (-self.counts[word], word))
        self.analyses: dict[str, int] = {}
        self.examples: list[Analysis] = []
        for word, analyses in zip(words, machine.analyze_many(words), strict=True):
            self.analyses[word] = len(analyses)
            if analyses and len(self.examples) < MAX_KEPT_ANALYSES:
                self.examples.append(analyses[0])
        self.missing = [word for word in words if not self.analyses[word]]
        self._folded = {word: machine.orthography.fold(word) for word in self.missing if len(word) <= MAX_TYPED_LENGTH}

    def missing_with(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield the missing types that have some decomposed text in them, each also folded."""
        return ((word, folded) for word, folded in self._folded.items() if text in folded)
