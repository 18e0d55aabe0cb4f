"""Cutting a glossed word into units: a stretch of the word, the morph that it spells, and that morph's gloss.

Most corpora do not say where in the written word each gloss lies, so that is learnt: a gloss prefers the stretches
that it has in *other* words (collapsed variational inference for a Dirichlet process, one for each gloss).
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fstkit.igt.crf import Array
from fstkit.interlinear.inventory import PLACEHOLDER, Inventory
from fstkit.interlinear.likeness import shared_start
from fstkit.kernels import kernel

# Longer words are remembered whole, and not taken apart.
MAX_LETTERS = 64
MAX_MORPHS = 16
LETTER = 1 / 20


class GlossUnit(NamedTuple):
    """`piece` is the word's own letters. `morph` is empty where the corpus has no segmentation."""

    piece: str
    morph: str
    gloss: str


Units = tuple[GlossUnit, ...]
Labelled = tuple[str, Sequence[tuple[str, str]]]
"""A word, and its (morph, gloss) pairs."""
Known = Mapping[GlossUnit, float]
"""How often units occur in words other than those being cut."""


def split_morphs(text: str) -> list[str]:
    """Split at `-` and before `=`, which stays with its clitic. Text that would not join up again stays whole.

    Beside a dot (`O.-GEN`) there is no split, since `join_gloss` takes a dot for the joiner.
    """
    items = re.split(r"(?<!\.)-(?!\.)|(?<=.)(?==)", text)
    return items if all(item.strip("=") for item in items) and join_morphs(items) == text else [text]


def join_morphs(items: Iterable[str]) -> str:
    text = ""
    for item in items:
        text += item if not text or text[-1] == "=" or item[:1] == "=" else "-" + item
    return text


def split_gloss(gloss: str, inventory: Inventory, at_dots: bool) -> list[str]:
    """Split a gloss into morphs. With `at_dots`, `J.take.away.PNW` gives `J.`, `take.away` and `.PNW`."""
    morphs = split_morphs(gloss)
    if not at_dots:
        return morphs
    items = []
    for morph in morphs:
        parts = morph.split(".")
        lexical = [index for index, part in enumerate(parts) if PLACEHOLDER in inventory.delexicalise(part)]
        if not lexical or not all(parts):
            items.append(morph)
            continue
        items += [part + "." for part in parts[: lexical[0]]]
        items.append(".".join(parts[lexical[0] : lexical[-1] + 1]))
        items += ["." + part for part in parts[lexical[-1] + 1 :]]
    return items if join_gloss(items) == gloss else morphs


def join_gloss(items: Iterable[str]) -> str:
    gloss = ""
    for item in items:
        gloss += item if not gloss or gloss[-1] in ".=" or item[0] in "=." else "-" + item
    return gloss


def align(words: Sequence[Labelled], inventory: Inventory, known: Known | None = None) -> list[Units]:
    """Cut each word among its (morph, gloss) pairs. A morph that gets no letters joins its neighbour."""
    return [_merge(units) for units in cut_words(words, inventory, known)]


def cut_words(words: Sequence[Labelled], inventory: Inventory, known: Known | None = None) -> list[Units]:
    """Cut each word into a unit for each of its (morph, gloss) pairs, some of which may have no letters."""
    labels: dict[tuple[str, str], int] = {}
    spellings: dict[tuple[tuple[str, str], str], int] = {}
    edges, edges_at = array("i"), [0]
    for key, morphs in words:
        width = len(key) + 1
        if _can_cut(key, morphs):
            for index, label in enumerate(morphs):
                labels.setdefault(label, len(labels))
                for start, end in _stretches(len(key), is_first=index == 0, is_last=index == len(morphs) - 1):
                    spelling = spellings.setdefault((label, key[start:end]), len(spellings))
                    edges.extend((index * width + start, (index + 1) * width + end, spelling))
        edges_at.append(len(edges) // 3)
    lexical = {label: bool(inventory.lexical(label[1])) for label in labels}
    priors = np.array([_prior(piece, label[0], lexical[label]) for label, piece in spellings], float)
    if known:
        priors += [known.get(GlossUnit(piece, *label), 0) for label, piece in spellings]
    owners = np.array([labels[label] for label, _ in spellings], np.int64)
    table = np.asarray(edges).reshape(-1, 3)
    posteriors = _infer(table, np.array(edges_at), priors, owners, len(labels))
    aligned = []
    for (key, morphs), (start, end) in zip(words, pairwise(edges_at), strict=True):
        if end > start:
            cuts = [node % (len(key) + 1) for node in _best_path(table[start:end], posteriors[start:end])]
        else:
            cuts = [0] + [len(key)] * len(morphs)
        aligned.append(tuple(GlossUnit(key[a:b], *label) for (a, b), label in zip(pairwise(cuts), morphs, strict=True)))
    return aligned


@cache
def _stretches(length: int, *, is_first: bool, is_last: bool) -> list[tuple[int, int]]:
    """List where in a word one of its morphs may start and end."""
    starts = [0] if is_first else range(length + 1)
    if is_last:
        return [(start, length) for start in starts]
    return [(start, end) for start in starts for end in range(start, length + 1)]


def _can_cut(key: str, morphs: Sequence[tuple[str, str]]) -> bool:
    return len(key) <= MAX_LETTERS and len(morphs) <= MAX_MORPHS


def _prior(piece: str, morph: str, lexical: bool) -> float:
    """Return how likely a morph is to be spelt so, before any word has been seen."""
    if morph:
        morph = morph.lower().lstrip("=")
        shared = max(shared_start(piece, morph), shared_start(piece[::-1], morph[::-1]))
        return LETTER ** (len(piece) - shared) * 0.2 ** (len(morph) - shared)
    if not piece:
        return 1e-4 if lexical else 0.02
    length = (0.03, 0.1, 0.2)[min(len(piece), 3) - 1] if lexical else 0.5 ** len(piece)
    return length * LETTER ** len(piece)


def _merge(units: Sequence[GlossUnit]) -> Units:
    merged = [units[0]]
    for unit in units[1:]:
        last = merged[-1]
        if unit.piece and last.piece:
            merged.append(unit)
        else:
            morph = join_morphs([last.morph, unit.morph]) if last.morph else ""
            merged[-1] = GlossUnit(last.piece + unit.piece, morph, join_gloss([last.gloss, unit.gloss]))
    return tuple(merged)


@kernel()
def _infer(edges: Array, edges_at: Array, priors: Array, owners: Array, labels: int) -> Array:
    """Return the probability of each edge (from, to, spelling), each word being judged by all the others."""
    posteriors, counts, totals = np.zeros(len(edges)), np.zeros(len(priors)), np.zeros(labels)
    for sweep in range(20):
        heat = min(1.0, 0.3 + sweep / 12)
        for word in range(len(edges_at) - 1):
            span = range(edges_at[word], edges_at[word + 1])
            if not len(span):
                continue
            for edge in span:
                counts[edges[edge, 2]] -= posteriors[edge]
                totals[owners[edges[edge, 2]]] -= posteriors[edge]
            forward, backward = np.zeros((2, edges[span.stop - 1, 1] + 1))
            forward[0] = backward[-1] = 1.0
            for edge in span:
                source, target, spelling = edges[edge]
                seen = counts[spelling] if counts[spelling] > 1e-9 else 0.0
                posteriors[edge] = ((seen * min(seen, 1.0) + priors[spelling]) / (totals[owners[spelling]] + 1)) ** heat
                forward[target] += forward[source] * posteriors[edge]
            for edge in range(span.stop - 1, span.start - 1, -1):
                source, target, spelling = edges[edge]
                backward[source] += posteriors[edge] * backward[target]
                posteriors[edge] *= forward[source] * backward[target] / max(forward[-1], 1e-300)
                counts[spelling] += posteriors[edge]
                totals[owners[spelling]] += posteriors[edge]
    return posteriors


@kernel()
def _best_path(edges: Array, posteriors: Array) -> list[int]:
    best, came_from = np.full(edges[-1, 1] + 1, -1.0), np.zeros(edges[-1, 1] + 1, np.int64)
    best[0] = 0
    for (source, target, _), posterior in zip(edges, posteriors):  # noqa: B905
        if best[source] + posterior > best[target]:
            best[target], came_from[target] = best[source] + posterior, source
    path = [len(best) - 1]
    while path[-1]:
        path.append(came_from[path[-1]])
    return path[::-1]
