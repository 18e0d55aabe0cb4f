"""Keeping slips, one-off compounds and irregular words out of the grammar's affixes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from fstkit.draft.sketch import Finding
from fstkit.draft.texts.attested import Attested, Sign, WordPart
from fstkit.interlinear.inventory import Inventory

# What occurs once is suspect beside what occurs this often.
COMMON = 10
# So is what occurs in this few words, beside what occurs this many times as often.
FEW_WORDS, OUTNUMBERED = 2, 50
# A second stem is an affix if it is seen with this many roots.
PRODUCTIVE = 3
# A word has no root if the gloss of what was taken for one is this many times as often an affix's.
ROOTLESS = 3
# A zero morph has no letters in this share of its words, which are at least one in this many of all words.
ZERO_SHARE, ZERO_RARITY = 0.25, 300


def without_slips(words: Sequence[Attested]) -> tuple[list[Attested], list[Finding]]:
    """Set aside each word with a morph that is hardly seen, where the same letters very often have another gloss."""
    tokens, types = Counter[_GlossedPiece](), Counter[_GlossedPiece]()
    for word in words:
        for part in word.parts:
            tokens[_reading(part)] += word.count
            types[_reading(part)] += 1
    usual = {(reading.side, reading.piece): reading for reading, _ in tokens.most_common()[::-1]}
    of_gloss = Counter[tuple[str, str]]()
    for reading, count in tokens.items():
        of_gloss[reading.side, reading.gloss] += count

    def suspicion(part: WordPart) -> str:
        own = _reading(part)
        rival = usual[part.side, part.piece]
        is_outnumbered = types[own] <= FEW_WORDS and tokens[own] * OUTNUMBERED <= tokens[rival]
        is_alone = of_gloss[part.side, part.gloss] == 1
        is_misspelt = is_alone and tokens[rival] >= COMMON and _is_like(own.gloss, rival.gloss)
        if is_outnumbered or is_misspelt:
            return f"has {part.piece or '∅'} as ‘{part.gloss}’, which is ‘{rival.gloss}’ {tokens[rival]:,} times"
        other_side = "suffix" if part.side == "prefix" else "prefix"
        if part.side != "root" and is_alone and of_gloss[other_side, part.gloss] >= COMMON:
            return (
                f"has {part.gloss} as a {part.side}, which is a {other_side} {of_gloss[other_side, part.gloss]:,} times"
            )
        return ""

    remarks = [next(filter(None, map(suspicion, word.parts)), "") for word in words]
    kept = [word for word, remark in zip(words, remarks, strict=True) if not remark]
    slips = [Finding(word.example, remark, word.source) for word, remark in zip(words, remarks, strict=True) if remark]
    return kept, slips[::-1]


class _GlossedPiece(NamedTuple):
    side: str
    piece: str
    gloss: str


def _reading(part: WordPart) -> _GlossedPiece:
    return _GlossedPiece(part.side, part.piece, part.gloss)


def _is_like(gloss: str, other: str) -> bool:
    return SequenceMatcher(None, gloss.lower(), other.lower()).ratio() >= 0.8


def with_irregulars_whole(words: Sequence[Attested], inventory: Inventory, affixes: Collection[str]) -> list[Attested]:
    """List as one root what cannot be taken apart by any general statement, with all that stands between.

    That is a root with a second stem that is seldom seen beside others, or with an affix that has no letters here
    and is no zero morph: it mostly has some, or is hardly seen. A word that is made of affixes alone is listed whole.
    """
    uses = Counter(sign for word in words for sign in word.affixes)
    silences = Counter(part.sign for word in words for part in word.parts if part.is_silent)
    zeros = {
        sign for sign, count in silences.items() if count >= max(ZERO_SHARE * uses[sign], len(words) / ZERO_RARITY)
    }
    roots: defaultdict[Sign, set[str]] = defaultdict(set)
    for word in words:
        for sign in word.affixes:
            roots[sign].add(word.root.gloss)
    least = min(PRODUCTIVE, len({word.root.gloss for word in words}) // 10)
    rare = {sign for sign, hosts in roots.items() if len(hosts) < least and inventory.lexical(sign.gloss)}
    rare = {sign for sign in rare if sign.gloss not in affixes}

    as_root = Counter(word.root.gloss for word in words if word.affixes)
    as_affix = Counter(sign.gloss for word in words for sign in word.affixes)

    def is_bound(part: WordPart) -> bool:
        return part.side == "root" or part.sign in rare or (part.is_silent and part.sign not in zeros)

    def fused(word: Attested) -> Attested:
        is_rootless = as_affix[word.root.gloss] > ROOTLESS * as_root[word.root.gloss] and not inventory.lexical(
            word.gloss
        )
        stems = [at for at, part in enumerate(word.parts) if is_rootless or is_bound(part)]
        first, *rest = parts = word.parts[stems[0] : stems[-1] + 1]
        if not rest or any(part.joiner == "<" or part.lead for part in parts):
            return word
        gloss = first.gloss + "".join(part.joiner + part.gloss for part in rest)
        root = replace(word.root, gloss=gloss, given="", joiner=first.joiner, piece="".join(p.piece for p in parts))
        members = tuple((part.given, part.gloss) for part in parts if part.given and inventory.lexical(part.gloss))
        root = replace(root, members=members)
        return word.with_parts([*word.parts[: stems[0]], root, *word.parts[stems[-1] + 1 :]])

    return [fused(word) for word in words]
