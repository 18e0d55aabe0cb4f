"""Finding reduplication. A copy is replaced by one symbol, which later steps treat as a letter of an affix."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fstkit.draft.paradigms.inflected import Inflected
from fstkit.grammar.alphabet import SPACE, Letters

WHOLE = "ROOT"
SKELETONS = (WHOLE, "CVCV", "CVC", "VCV", "CV", "VC", "C")
# A copy has to be spelled in this many ways, and to be in this share of the words that have some feature.
MIN_SPELLINGS, MIN_SHARE = 4, 0.5
JOINERS = ("-", SPACE)


class CopyShape(NamedTuple):
    """A copy of the stem's start before it (`side` -1), or of its end after it (1)."""

    skeleton: str
    side: int

    @property
    def symbol(self) -> str:
        return f"\n{self.skeleton}{self.side}"

    def of(self, stem: Letters, vowels: frozenset[str]) -> Letters:
        """Return the letters that it copies, or none if the stem has no such shape."""
        if self.skeleton == WHOLE:
            return stem
        part = stem[: len(self.skeleton)] if self.side < 0 else stem[-len(self.skeleton) :]
        return part if "".join("V" if letter in vowels else "C" for letter in part) == self.skeleton else ()


COPIES = {copy.symbol: copy for skeleton in SKELETONS for copy in (CopyShape(skeleton, -1), CopyShape(skeleton, 1))}


def mark_copies(words: Sequence[Inflected], vowels: frozenset[str]) -> None:
    """Put a symbol in the place of each copy that some feature regularly brings."""
    uses = Counter(feature for word in words for feature in word.features)
    marked: set[int] = set()
    for copy in COPIES.values():
        spans = {n: span for n, word in enumerate(words) if n not in marked for span in _spans(word, copy, vowels)}
        having: defaultdict[str, list[int]] = defaultdict(list)
        for number in spans:
            for feature in sorted(words[number].features):
                having[feature].append(number)
        for feature, numbers in having.items():
            spellings = {words[number].form[spans[number]] for number in numbers}
            if len(spellings) >= MIN_SPELLINGS and len(numbers) >= MIN_SHARE * uses[feature]:
                for number in set(numbers) - marked:
                    form, span = words[number].form, spans[number]
                    words[number].form = (*form[: span.start], copy.symbol, *form[span.stop :])
                    marked.add(number)


def _spans(word: Inflected, copy: CopyShape, vowels: frozenset[str]) -> Iterator[slice]:
    """Yield where a copy stands beside the lemma in the form, perhaps after a hyphen."""
    part = copy.of(word.lemma, vowels)
    if not part or len(word.form) < len(word.lemma) + len(part):
        return
    for between in ((), *((joiner,) for joiner in JOINERS)):
        both = (*part, *between, *word.lemma) if copy.side < 0 else (*word.lemma, *between, *part)
        for at in range(len(word.form) - len(both) + 1):
            if word.form[at : at + len(both)] == both:
                start = at if copy.side < 0 else at + len(both) - len(part)
                yield slice(start, start + len(part))
                return


def spell_copies(shape: Letters, stem: Letters, vowels: frozenset[str]) -> Letters:
    return sum((COPIES[letter].of(stem, vowels) if letter in COPIES else (letter,) for letter in shape), ())
