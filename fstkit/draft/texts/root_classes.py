"""Sorting words into word classes: by their parts of speech where those are stated, else by their roots' affixes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from fstkit.draft.gloss_categories import NOMINAL, VERBAL, category_of, class_name, unused_name
from fstkit.draft.texts.attested import Attested, Sign

Matrix = NDArray[np.float64]

UNINFLECTED, OTHER = "particle", "other"
MAX_CLASSES = 12
CLUSTERS, STARTS, ROUNDS = 6, 4, 30
# Clusters are one class if their affixes overlap this much, or one has less than this share of the affixes.
OVERLAP, SMALL = 0.6, 0.02
# A cluster with fewer affixes than this is compared by their categories, since it shares few by chance alone.
SPARSE = 30
# A root that is seen this often and never with an affix takes none.
BARE_TOKENS = 12
# A word leaves its root's class for one in which its affixes are this much likelier, in nats.
CONVERSION = 5.0


def classify(words: Sequence[Attested]) -> list[str]:
    """Return the name of each word's class."""
    stated = _stated_classes(words)
    affixes = {sign: at for at, sign in enumerate(dict.fromkeys(sign for word in words for sign in word.affixes))}
    roots = {sign: at for at, sign in enumerate(dict.fromkeys(word.root.sign for word in words))}
    if all(stated) or not affixes:
        return [name or UNINFLECTED for name in stated]
    counts = np.zeros((len(roots), len(affixes)))
    for word in words:
        for sign in word.affixes:
            counts[roots[word.root.sign], affixes[sign]] += 1
    counts = np.sqrt(counts)
    profiles = np.array(_merged(_cluster(counts), affixes))
    chances = np.log((profiles + 0.05) / (profiles + 0.05).sum(1, keepdims=True))
    best = (counts @ chances.T + np.log(profiles.sum(1))).argmax(1)
    clusters = {sign: int(best[at]) for sign, at in roots.items() if counts[at].any()}

    votes = [Counter[str]() for _ in profiles]
    for word, name in zip(words, stated, strict=True):
        if name and word.affixes:
            votes[clusters[word.root.sign]][name] += 1
    names: list[str] = []
    for profile, voted in zip(profiles, votes, strict=True):
        names.append(voted.most_common(1)[0][0] if voted else unused_name(_guess_name(profile, affixes), names))
    of_root = {sign: names[cluster] for sign, cluster in clusters.items()}
    of_root |= {word.root.sign: name for word, name in zip(words[::-1], stated[::-1], strict=True) if name}
    of_root |= _bare_roots(words, of_root)

    def class_of(word: Attested) -> str:
        fits = chances[:, [affixes[sign] for sign in word.affixes]].sum(1)
        is_converted = word.affixes and fits.max() > fits[clusters[word.root.sign]] + CONVERSION
        return names[fits.argmax()] if is_converted else of_root[word.root.sign]

    return [name or class_of(word) for word, name in zip(words, stated, strict=True)]


def _stated_classes(words: Sequence[Attested]) -> list[str]:
    """Return the parts of speech, with the smallest put together where there are more than a reader can take in."""
    names = [class_name(word.root.pos) for word in words]
    inflected = {word.root.sign for word in words if word.affixes}
    sizes = Counter(filter(None, names))
    kept = {"", *(name for name, _ in sizes.most_common(MAX_CLASSES))}
    others = [OTHER if word.root.sign in inflected else UNINFLECTED for word in words]
    return [name if name in kept else other for name, other in zip(names, others, strict=True)]


def _cluster(counts: Matrix) -> list[Matrix]:
    """Fit a mixture to the roots' counts of affixes, and return each cluster's counts."""
    counts = counts[counts.any(1)]
    chance, fits = np.random.default_rng(0), []
    for _ in range(STARTS if len(counts) else 0):
        shares = chance.dirichlet(np.ones(CLUSTERS), len(counts))
        for _ in range(ROUNDS):
            # Not `@`, whose threads are slow on matrices this small and do not always add in one order.
            profiles = np.einsum("rk,ra->ka", shares, counts) + 0.05
            chances = np.log(profiles / profiles.sum(1, keepdims=True))
            scores = np.einsum("ra,ka->rk", counts, chances) + np.log(shares.sum(0) + 0.1)
            totals = np.logaddexp.reduce(scores, axis=1, keepdims=True)
            shares = np.exp(scores - totals)
        fits.append((round(float(totals.sum()), 3), np.eye(CLUSTERS)[shares.argmax(1)].T @ counts))
    return [profile for profile in max(fits, key=lambda fit: fit[0])[1] if profile.any()] if fits else []


def _merged(profiles: list[Matrix], affixes: Iterable[Sign]) -> list[Matrix]:
    _, kinds = np.unique([f"{one.side} {category_of(one.gloss) or one.gloss}" for one in affixes], return_inverse=True)
    total = sum(profile.sum() for profile in profiles)

    def overlap(pair: tuple[int, int]) -> float:
        one, other = profiles[pair[0]], profiles[pair[1]]
        if min(one.sum(), other.sum()) < SPARSE:
            one, other = (np.bincount(kinds, profile).astype(float) for profile in (one, other))
        shared = float(np.sqrt(one * other / one.sum() / other.sum()).sum())
        return shared + (OVERLAP if shared and min(one.sum(), other.sum()) < SMALL * total else 0)

    while len(profiles) > 1:
        first, second = pair = max(combinations(range(len(profiles)), 2), key=overlap)
        if overlap(pair) < OVERLAP:
            break
        profiles[first] = profiles[first] + profiles.pop(second)
    return sorted(profiles, key=lambda profile: -profile.sum())


def _guess_name(profile: Matrix, affixes: Iterable[Sign]) -> str:
    shares = Counter[str]()
    for sign, share in zip(affixes, profile / profile.sum(), strict=True):
        shares[category_of(sign.gloss)] += share
    verbal, nominal = (sum(shares[category] for category in sorted(kind)) for kind in (VERBAL, NOMINAL))
    if max(verbal, nominal) <= 0.1:
        return "word"
    return "verb" if verbal > nominal else "noun"


def _bare_roots(words: Sequence[Attested], known: Mapping[Sign, str]) -> dict[Sign, str]:
    """Place the roots that are never seen with an affix: a rare one with the class that most often goes without."""
    bare = Counter(known[word.root.sign] for word in words if not word.affixes and word.root.sign in known)
    tokens = Counter[Sign]()
    for word in words:
        if word.root.sign not in known:
            tokens[word.root.sign] += word.count
    likeliest = max(bare, key=bare.__getitem__, default=UNINFLECTED)
    return {sign: UNINFLECTED if count >= BARE_TOKENS else likeliest for sign, count in tokens.items()}
