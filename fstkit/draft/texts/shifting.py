"""Moving the aligner's cuts to where a linguist would put them, since by the letters alone several are as good."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from fstkit.draft.letter_finding import LetterInventory
from fstkit.draft.texts.attested import Attested, Sign, WordPart
from fstkit.interlinear.likeness import shared_start


def _shifted(word: Attested, suffix_for: Callable[[WordPart, WordPart], str | None]) -> Attested:
    """Give each suffix the letters that `suffix_for` chooses, if it does, from those of it and the morph before it."""
    parts = list(word.parts)
    for at in range(1, len(parts)):
        inner, suffix = parts[at - 1 : at + 1]
        if suffix.side == "suffix" and "<" not in (inner.joiner, suffix.joiner):
            piece, both = suffix_for(inner, suffix), inner.piece + suffix.piece
            if piece and both.endswith(piece) and both != piece:
                parts[at - 1 : at + 1] = replace(inner, piece=both.removesuffix(piece)), replace(suffix, piece=piece)
    return word.with_parts(parts)


def with_given_suffixes(words: Sequence[Attested]) -> list[Attested]:
    """Let a suffix keep its given form where the morph before it could have the same letters: `sid-a`, not `sida-∅`."""

    def given(_: WordPart, suffix: WordPart) -> str | None:
        return suffix.given if len(suffix.piece) < len(suffix.given) else None

    return [_shifted(word, given) for word in words]


def with_steady_endings(words: Sequence[Attested]) -> list[Attested]:
    """Cut a suffix that has come out different in most words down to the letters that all of them end in."""
    pieces: defaultdict[Sign, list[str]] = defaultdict(list)
    for word in words:
        if (last := word.parts[-1]).side == "suffix" and not last.given:
            pieces[last.sign].append(last.piece[::-1])
    endings = {
        sign: min(seen)[: shared_start(min(seen), max(seen))][::-1]
        for sign, seen in pieces.items()
        if len(seen) > 2 and len(set(seen)) > len(seen) / 2
    }
    return [_shifted(word, lambda _, suffix: None if suffix.given else endings.get(suffix.sign)) for word in words]


def with_steady_stems(words: Sequence[Attested], letters: LetterInventory) -> list[Attested]:
    """Give a suffix the vowel by which the morph before it has grown: `kol-um`, as there is a word `kol`.

    A suffix that has no letters gets all that the morph has grown by.
    """
    finals: defaultdict[Sign, Counter[str]] = defaultdict(Counter)
    shapes: defaultdict[Sign, Counter[str]] = defaultdict(Counter)
    for word in words:
        finals[word.parts[-1].sign][word.parts[-1].piece] += 1
        for part in word.parts:
            shapes[part.sign][part.piece] += 1

    def regrown(inner: WordPart, suffix: WordPart) -> str | None:
        if suffix.given or inner.piece in finals[inner.sign]:
            return None
        for base, _ in finals[inner.sign].most_common() or shapes[inner.sign].most_common(0 if suffix.piece else 2):
            stem, extra = inner.piece[: len(base)], inner.piece[len(base) :]
            is_alike = len(base) > 1 and sum(a != b for a, b in zip(stem, base, strict=False)) <= (len(base) > 3)
            if extra and is_alike and (extra in letters.vowels or not suffix.piece):
                return extra + suffix.piece
        return None

    return [_shifted(word, regrown) for word in words]
