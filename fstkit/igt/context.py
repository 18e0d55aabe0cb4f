"""The features of a word's surroundings that the tagger and the glosser both weigh."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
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


@lru_cache(1 << 16)
def _of_key(key: str) -> array[int]:
    ends = f"-1 end {key[-2:]}", f"+1 end {key[-2:]}", f"-1 start {key[:3]}", f"+1 start {key[:3]}"
    return hashed([f"-1 {key}", f"+1 {key}", f"-2 {key}", f"+2 {key}", *ends])


class _TagFeatures(NamedTuple):
    """A tag's features at each of four distances, and those of its parts on either side."""

    near: array[int]
    left: array[int]
    right: array[int]


@lru_cache(1 << 16)
def _of_tag(tag: str) -> _TagFeatures:
    left, right = (hashed(f"{side} {part}" for part in tag.split("-")) for side in ("left", "right"))
    return _TagFeatures(hashed(f"{place} tag {tag}" for place in ("-1", "+1", "-2", "+2")), left, right)


@lru_cache(1 << 12)
def _of_shapes(before: str, own: str, after: str) -> array[int]:
    return hashed(["bias", f"shape {own}", f"shapes {before} {own[:1]}", f"shapes+ {own[-1:]} {after}"])


def surroundings(forms: Sequence[str], keys: Sequence[str], tags: Sequence[str]) -> list[array[int]]:
    """Hash each word's features, from the words as written, their plain spellings, and a guess at their tags."""
    shapes, keys, tags = ([EDGE] * 4 + list(line) + [EDGE] * 4 for line in (map(shape, forms), keys, tags))
    of_keys = list(map(_of_key, keys))
    of_tags, lefts, rights = zip(*map(_of_tag, tags), strict=True)
    contexts = []
    for at in range(4, len(forms) + 4):
        before, after = of_keys[at - 1], of_keys[at + 1]
        features = (
            *(before[0], after[1], of_keys[at - 2][2], of_keys[at + 2][3]),
            crc32(f"-1+1 {keys[at - 1]} {keys[at + 1]}".encode()),
            *(before[4], after[5], before[6], after[7]),
            *(of_tags[at - 1][0], of_tags[at + 1][1], of_tags[at - 2][2], of_tags[at + 2][3]),
            crc32(f"tags {tags[at - 1]} {tags[at + 1]}".encode()),
            *dict.fromkeys(chain(*lefts[at - 4 : at], *rights[at + 1 : at + 5])),
        )
        contexts.append(_of_shapes(shapes[at - 1], shapes[at], shapes[at + 1]) + array("I", features))
    return contexts
