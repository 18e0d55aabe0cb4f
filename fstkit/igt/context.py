"""The features of a word's surroundings that the tagger and the glosser both weigh."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple
from zlib import crc32

from fstkit.interlinear.sentence import is_punctuation

EDGE = "#"
EDGE_PUNCTUATION = '.,;:!?¿¡"“”„«»()[]…'


def hashed(features: Iterable[str]) -> array[int]:
    return array("I", map(crc32, map(str.encode, features)))


@lru_cache(1 << 16)
def word_key(form: str) -> str:
    """Return a word without its capitals and the punctuation at its edges."""
    return form if is_punctuation(form) else form.strip(EDGE_PUNCTUATION).lower()


@lru_cache(1 << 16)
def shape(form: str) -> str:
    """Capitals, digits and the punctuation that clings to the word."""
    if is_punctuation(form):
        return form
    letters = form.lstrip('¿¡"“„«([')
    start = "A" if letters[:1].isupper() else "0" if letters[:1].isdigit() else "a"
    return form[: len(form) - len(letters)] + start + form[len(form.rstrip('.,;:!?"”»)]…')) :]


def hashed_start(text: str) -> int:
    """Hash the start of some features, for `hashed_with` to finish."""
    return crc32(text.encode())


def hashed_with(starts: Iterable[int], ending: bytes) -> array[int]:
    """Finish the hashes of features that end alike."""
    return array("I", map(crc32, repeat(ending), starts))


class _KeyFeatures(NamedTuple):
    """A spelling's features at each of four distances, those of its edges, and its halves of a feature of two words."""

    near: Sequence[int]
    edges: Sequence[int]
    as_first: int
    as_second: bytes


@lru_cache(1 << 16)
def _of_key(key: str) -> _KeyFeatures:
    near = hashed([f"-1 {key}", f"+1 {key}", f"-2 {key}", f"+2 {key}"])
    edges = hashed([f"-1 end {key[-2:]}", f"+1 end {key[-2:]}", f"-1 start {key[:3]}", f"+1 start {key[:3]}"])
    return _KeyFeatures(near, edges, hashed_start(f"-1+1 {key} "), key.encode())


class _TagFeatures(NamedTuple):
    """A tag's features at each of four distances, and those of its parts on either side."""

    near: list[int]
    left: dict[int, None]
    right: dict[int, None]


@lru_cache(1 << 16)
def _of_tag(tag: str) -> _TagFeatures:
    left, right = (dict.fromkeys(hashed(f"{side} {part}" for part in tag.split("-"))) for side in ("left", "right"))
    return _TagFeatures(hashed(f"{place} tag {tag}" for place in ("-1", "+1", "-2", "+2")).tolist(), left, right)


@lru_cache(1 << 12)
def _of_shapes(before: str, own: str, after: str) -> array[int]:
    return hashed(["bias", f"shape {own}", f"shapes {before} {own[:1]}", f"shapes+ {own[-1:]} {after}"])


def surroundings(forms: Sequence[str], keys: Sequence[str], tags: Sequence[str]) -> list[array[int]]:
    """Hash each word's features, from the words as written, their plain spellings, and a guess at their tags."""
    shapes, keys, tags = ([EDGE] * 4 + list(line) + [EDGE] * 4 for line in (map(shape, forms), keys, tags))
    of_keys, edges, as_first, as_second = zip(*map(_of_key, keys), strict=True)
    of_tags, lefts, rights = zip(*map(_of_tag, tags), strict=True)
    contexts = []
    for at in range(4, len(forms) + 4):
        before, after = edges[at - 1], edges[at + 1]
        features = [
            of_keys[at - 1][0], of_keys[at + 1][1], of_keys[at - 2][2], of_keys[at + 2][3],
            crc32(as_second[at + 1], as_first[at - 1]),
            before[0], after[1], before[2], after[3],
            of_tags[at - 1][0], of_tags[at + 1][1], of_tags[at - 2][2], of_tags[at + 2][3],
            crc32(f"tags {tags[at - 1]} {tags[at + 1]}".encode()),
        ]  # fmt: skip
        features += {
            **lefts[at - 4], **lefts[at - 3], **lefts[at - 2], **lefts[at - 1],
            **rights[at + 1], **rights[at + 2], **rights[at + 3], **rights[at + 4],
        }  # fmt: skip
        contexts.append(_of_shapes(shapes[at - 1], shapes[at], shapes[at + 1]) + array("I", features))
    return contexts
