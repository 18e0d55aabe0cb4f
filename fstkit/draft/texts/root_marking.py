"""Deciding which morph of each word is its root, and which spellings are the same root."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache
from math import log

from fstkit.draft.texts.attested import Attested, Side, WordPart
from fstkit.interlinear.inventory import Inventory

# A gloss with more spellings than this, such as `name` or `???`, says nothing about which are the same root.
MAX_SPELLINGS = 40
ALIKE = 0.6
ROUNDS = 3


def mark_roots(words: Sequence[Attested], inventory: Inventory, affixes: Collection[str] = ()) -> list[Attested]:
    """Give each part its side. `affixes` are the glosses that a dictionary gives to affixes only.

    The root has a lexical gloss if any part has. Among equals, an affix is the one that keeps more varied company.
    """
    company: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    alone = Counter[tuple[str, str]]()
    for word in words:
        for part in word.parts:
            company[part.gloss, part.given].update(other.gloss for other in word.parts if other is not part)
            alone[part.gloss, part.given] += len(word.parts) == 1
    is_lexical = cache(lambda gloss: bool(inventory.lexical(gloss)))

    def claim(part: WordPart) -> tuple[bool, bool, float]:
        key = part.gloss, part.given
        freedom = (1 + 3 * alone[key]) * (1 + len(part.given)) ** 2 / (3 + len(company[key]))
        return part.joiner != "<" and part.given != "∅" and part.gloss not in affixes, is_lexical(part.gloss), freedom

    roots = [max(range(len(word.parts)), key=[claim(part) for part in word.parts].__getitem__) for word in words]
    # A gloss keeps to one side of the root, which corrects the first guess where a word has two stems or none.
    for _ in range(ROUNDS):
        sides = Counter(
            (p.gloss, _side(at, root)) for w, root in zip(words, roots, strict=True) for at, p in enumerate(w.parts)
        )
        roots = [_likeliest_root(word, root, sides, is_lexical) for word, root in zip(words, roots, strict=True)]
    return [
        word.with_parts(replace(part, side=_side(at, root)) for at, part in enumerate(word.parts))
        for word, root in zip(words, roots, strict=True)
    ]


def _likeliest_root(
    word: Attested, guess: int, sides: Counter[tuple[str, Side]], is_lexical: Callable[[str], bool]
) -> int:
    def likelihood(root: int) -> float:
        total = 0.0
        for at, part in enumerate(word.parts):
            side = _side(at, root)
            in_other_words = sides[part.gloss, side] - (side == _side(at, guess))
            total += log(in_other_words + (1.0 if is_lexical(part.gloss) == (side == "root") else 0.1))
        return total

    def is_stem(gloss: str) -> bool:
        return is_lexical(gloss) and sides[gloss, "prefix"] + sides[gloss, "suffix"] <= 3 * sides[gloss, "root"] + 3

    stems = [at for at, part in enumerate(word.parts) if is_stem(part.gloss)]
    others = [at for at in stems or range(len(word.parts)) if word.parts[at].joiner != "<"]
    return max([guess, *others], key=likelihood)


def _side(at: int, root: int) -> Side:
    if at == root:
        return "root"
    return "prefix" if at < root else "suffix"


def name_roots(words: Sequence[Attested], inventory: Inventory) -> list[Attested]:
    """Give each root a headword: the commonest of the like spellings that have its gloss."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word in words:
        # The root as it stands alone is the best headword.
        spellings[word.root.gloss][_spelling(word.root)] += 1 if word.affixes else 3
    headwords: dict[tuple[str, str], str] = {}
    for gloss, counts in spellings.items():
        heads: list[str] = []
        can_merge = len(counts) <= MAX_SPELLINGS and bool(inventory.lexical(gloss))
        for spelling, _ in counts.most_common():
            likeness, head = max(((_likeness(spelling, head), head) for head in heads), default=(0.0, ""))
            headwords[gloss, spelling] = head if likeness >= ALIKE else spelling
            if can_merge and likeness < ALIKE:
                heads.append(spelling)

    def named(part: WordPart) -> WordPart:
        return replace(part, headword=headwords[part.gloss, _spelling(part)]) if part.side == "root" else part

    return [word.with_parts(map(named, word.parts)) for word in words]


def _spelling(root: WordPart) -> str:
    return root.given or root.piece


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()
