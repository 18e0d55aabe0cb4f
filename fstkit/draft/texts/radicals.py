"""Parting a stem that is glossed `write:PFV` into its consonants and the pattern between them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from fstkit.draft.letter_finding import LetterInventory
from fstkit.draft.texts.attested import PATTERN, Attested, WordPart
from fstkit.grammar.alphabet import Letters
from fstkit.interlinear.inventory import Inventory

# The language has patterns if this many roots are each seen in several, and never without one.
MIN_ROOTS = 2


def with_patterns(words: Sequence[Attested], letters: LetterInventory, inventory: Inventory) -> list[Attested]:
    """Make each such stem a root such as `k t b` and a suffix that has no letters, and the pattern as its `lead`."""
    stems: defaultdict[str, set[tuple[str, Letters]]] = defaultdict(set)
    for word in words:
        meaning, _, tag = word.root.gloss.partition(PATTERN)
        if inventory.lexical(meaning) and not inventory.lexical(tag):
            stems[meaning].add((tag, letters.split(word.root.piece)))
    tags = {meaning: {tag for tag, _ in seen} for meaning, seen in stems.items()}
    if sum(len(seen) > 1 and all(seen) for seen in tags.values()) < MIN_ROOTS:
        return list(words)
    radicals = {
        meaning: _radicals([stem for _, stem in sorted(stems[meaning])], letters)
        for meaning in tags
        if all(tags[meaning])
    }

    def parted(word: Attested) -> Attested:
        meaning, _, tag = word.root.gloss.partition(PATTERN)
        pattern = _pattern(letters.split(word.root.piece), radicals.get(meaning, ())) if tag else ""
        if not pattern:
            return word
        root = replace(word.root, gloss=meaning, given="", piece=" ".join(radicals[meaning]))
        at = word.parts.index(word.root)
        morph = WordPart(tag, joiner=PATTERN, lead=pattern, side="suffix")
        return word.with_parts([*word.parts[:at], root, morph, *word.parts[at + 1 :]])

    return [parted(word) for word in words]


def _radicals(stems: Sequence[Letters], letters: LetterInventory) -> Letters:
    """Return the commonest row of three or more consonants, or else the longest."""
    rows = Counter(tuple(letter for letter, _ in groupby(stem) if letter in letters.consonants) for stem in stems)
    return max(rows, key=lambda row: (min(len(row), 3), rows[row]))


def _pattern(stem: Letters, radicals: Letters) -> str:
    """Write a stem with numbers for its radicals, or nothing if it lacks the last."""
    items, reached = [], 0
    for letter in stem:
        if letter in radicals[reached:]:
            reached = radicals.index(letter, reached) + 1
        items.append(f"C{reached}" if reached and letter == radicals[reached - 1] else letter)
    return " ".join(items) if radicals and reached == len(radicals) else ""
