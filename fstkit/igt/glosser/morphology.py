"""What the glossed words say about how words are built, and the search for a new word's analyses.

Stems fall into a few classes by the affixes around them. A word is a chain of units in which each class or affix
depends on the one before; one stem may be unknown, or a misspelling of a known one. A dictionary's morphs count as
seen less than once. Those that no text has yet fall into three classes: stems, prefixes and suffixes.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import exp, inf, log
from operator import add, itemgetter
from typing import NamedTuple

import numpy as np

from fstkit.igt.glosser.cutting import MAX_LETTERS, GlossUnit, Units, join_gloss, split_morphs
from fstkit.igt.glosser.listed import ListedMorph
from fstkit.interlinear.inventory import PLACEHOLDER, Inventory

STEM_CLASSES = 8
UNKNOWN_STEM, FIRST_AFFIX = STEM_CLASSES + 1, STEM_CLASSES + 2
LISTED_PREFIX, LISTED_STEM, LISTED_SUFFIX = -1, -2, -3
LISTED = {"prefix": LISTED_PREFIX, "stem": LISTED_STEM, "suffix": LISTED_SUFFIX}
# What any word may look like, for want of texts: prefixes, a stem and suffixes.
PLAIN_WORDS = [
    (0, *prefixes, stem, *suffixes, 0)
    for stem in (LISTED_STEM, LISTED_STEM, UNKNOWN_STEM)
    for prefixes, suffixes in [((), ()), ((), (LISTED_SUFFIX,) * 2), ((LISTED_PREFIX,), (LISTED_SUFFIX,))]
]
MISPLACED = {(0, LISTED_SUFFIX), (LISTED_PREFIX, LISTED_SUFFIX), (LISTED_PREFIX, 0), (LISTED_SUFFIX, LISTED_PREFIX)}
# How often a dictionary's first sense counts as seen, and each later one.
FIRST_SENSE, LATER_SENSE = 0.5, 0.3
BEAM, GUESS_BEAM = 6, 4
UNITS_A_PIECE = 10
EDGE = "#"
# Paths this much less likely than the best, in nats, are dropped.
WIDTH = 6.0
# A guessed stem is tried only where the affixes around it are at least this likely, in nats.
AFFIX_COST = 14.0


class GlossedWord(NamedTuple):
    """A glossed word of the corpus. `key` is its spelling, or its segmentation if that is what will be given."""

    key: str
    units: Units


# Each starts with a log probability and a class. They are plain tuples, since the search makes millions.
Step = tuple[float, int, GlossUnit]
Path = tuple[float, int, Units]
# A path and one more unit. Most are dropped, so the two are not joined yet.
Extension = tuple[float, int, Units, GlossUnit]
NO_UNITS: list[Path] = [(0.0, 0, ())]
_SCORE = itemgetter(0)


class Backoff:
    """Counts of what follows each history, for Witten-Bell smoothing."""

    def __init__(self, events: Iterable[tuple[object, object]]) -> None:
        self.counts = Counter(events)
        self.histories: dict[object, tuple[int, int]] = {}
        for (history, _), count in self.counts.items():
            total, kinds = self.histories.get(history, (0, 0))
            self.histories[history] = (total + count, kinds + 1)

    def add(self, events: Iterable[tuple[object, object]]) -> None:
        for event in events:
            total, kinds = self.histories.get(event[0], (0, 0))
            self.histories[event[0]] = (total + 1, kinds + (event not in self.counts))
            self.counts[event] += 1

    def probability(self, history: object, event: object, fallback: float) -> float:
        total, kinds = self.histories.get(history, (0, 1))
        return (self.counts.get((history, event), 0) + 2 * kinds * fallback) / (total + 2 * kinds)


class Morphology:
    """Statistics of the entries. Chains count each distinct entry once: new words are like rare words."""

    def __init__(
        self,
        entries: Mapping[GlossedWord, int],
        inventory: Inventory,
        segmented: bool,
        listed: Mapping[GlossUnit, ListedMorph],
    ) -> None:
        self.segmented, self.listed = segmented, listed
        self.tag = cache(inventory.delexicalise)
        self.lexical = cache(inventory.lexical)
        self.words: defaultdict[str, dict[Units, int]] = defaultdict(dict)
        self.tokens, self.pieces, self.glosses = Counter[GlossUnit](), Counter[str](), Counter[str]()
        for entry, count in entries.items():
            self._count_tokens(entry, count)
        chains = [_chain(units) for _, units in entries]
        self.tags = Counter(tuple(map(self.tag, chain[1:-1])) for chain in chains)
        self.types: dict[GlossUnit, float] = dict(Counter(unit for _, units in entries for unit in units))
        self.gloss_types: dict[str, float] = dict(Counter(gloss for chain in chains for gloss in chain[1:]))
        self.company = self._company(chains)
        self.classes = self._classify()
        self._count_chains(entries, chains)
        self._add_listed()
        self._index_stems()
        self._forget_answers()

    def learn(self, entry: GlossedWord) -> None:
        """Count one more word. A new stem joins the class of rare stems, and a new affix gets its own."""
        is_new = entry.units not in self.words.get(entry.key, ())
        self._count_tokens(entry, 1)
        if not is_new:
            return
        for unit in entry.units:
            if self.classes.get(unit.gloss) in (None, LISTED_PREFIX, LISTED_SUFFIX):
                is_stem = self.lexical(unit.gloss)
                self.classes[unit.gloss] = UNKNOWN_STEM if is_stem else max(FIRST_AFFIX, *self.classes.values()) + 1
            if unit not in self.types:
                self._index(unit)
            self.types[unit] = self.types.get(unit, 0) + 1
            self.units[unit.piece].sort(key=self.types.__getitem__, reverse=True)
            self._note_commonness(unit.piece)
        chain = _chain(entry.units)
        for gloss in chain[1:]:
            self.gloss_types[gloss] = self.gloss_types.get(gloss, 0) + 1
        classes = [self.classes[gloss] for gloss in chain]
        self.tags[tuple(map(self.tag, chain[1:-1]))] += 1
        self.class_types.update(classes[1:])
        self.class_total += len(classes) - 1
        self.class_pairs.add(pairwise(classes))
        self.class_triples.add(_triples(classes))
        self.gloss_pairs.add(pairwise(chain))
        self.unit_pairs.add(pairwise((None, *entry.units, None)))
        self._forget_answers()

    def unlearn(self, entry: GlossedWord) -> None:
        """Take back a word, and any unit that only it had. Its share in the counts of chains stays."""
        self._count_tokens(entry, -1)
        if not self.words[entry.key][entry.units]:
            del self.words[entry.key][entry.units]
        for unit in set(entry.units):
            if not self.tokens[unit] and unit not in self.listed:
                del self.types[unit]
                self.units[unit.piece].remove(unit)
                if not self.units[unit.piece]:
                    del self.units[unit.piece]
                for variant in self._near_spellings(unit):
                    self.neighbours[variant].remove(unit)
        self._forget_answers()

    def _forget_answers(self) -> None:
        self.moves = _Moves(self)
        self.share = cache(self._share)
        self.steps = lru_cache(1 << 16)(self._steps)
        self.known_paths = lru_cache(1 << 16)(self._known_paths)
        self.outlook = lru_cache(1 << 16)(self._outlook)
        self.onward = lru_cache(1 << 16)(self._onward)
        self.guesses = lru_cache(1 << 16)(self._guesses)
        self.transition = lru_cache(1 << 17)(self._transition)

    def _count_tokens(self, entry: GlossedWord, count: int) -> None:
        analyses = self.words[entry.key]
        analyses[entry.units] = analyses.get(entry.units, 0) + count
        self.glosses[join_gloss(unit.gloss for unit in entry.units)] += count
        for unit in entry.units:
            self.tokens[unit] += count
            self.pieces[unit.piece] += count

    def _company(self, chains: Sequence[Sequence[str]]) -> dict[str, Counter[str]]:
        company: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for chain in chains:
            for before, gloss, after in zip(chain, chain[1:], chain[2:], strict=False):
                if self.lexical(gloss):
                    company[gloss]["<" + self.tag(before)] += 1
                    company[gloss][">" + self.tag(after)] += 1
        return company

    def _classify(self) -> dict[str, int]:
        """Number the word's edge 0, cluster the stems by their company, and give each affix a class of its own."""
        columns = {name: at for at, name in enumerate(dict.fromkeys(n for c in self.company.values() for n in c))}
        counts = np.zeros((len(self.company), len(columns) + 1), np.float32)
        for row, company in enumerate(self.company.values()):
            counts[row, [columns[name] for name in company]] = np.sqrt(list(company.values()))
        shares = np.random.default_rng(0).dirichlet(np.ones(STEM_CLASSES), len(counts)).astype(np.float32)
        for _ in range(25):
            profiles = shares.T @ counts + 0.05
            scores = counts @ np.log(profiles / profiles.sum(1, keepdims=True)).T + np.log(shares.sum(0) + 1)
            shares = np.exp(scores - scores.max(1, keepdims=True))
            shares /= shares.sum(1, keepdims=True)
        classes = {EDGE: 0} | dict(zip(self.company, (shares.argmax(1) + 1).tolist(), strict=True))
        affixes = [gloss for gloss in self.gloss_types if gloss not in classes]
        return classes | {gloss: at for at, gloss in enumerate(affixes, FIRST_AFFIX)}

    def _count_chains(self, entries: Iterable[GlossedWord], chains: Sequence[Sequence[str]]) -> None:
        classes = [[self.classes[gloss] for gloss in chain] for chain in chains]
        # An unknown stem has a class of its own, which behaves as the stems that were seen once do.
        rare = [
            [UNKNOWN_STEM if gloss in self.company and self.gloss_types[gloss] <= 2 else 0 for gloss in chain]
            for chain in chains
        ]
        pairs = [pair for chain in classes for pair in pairwise(chain)]
        for chain, marks in zip(classes, rare, strict=True):
            for (a, b), (rare_a, rare_b) in zip(pairwise(chain), pairwise(marks), strict=True):
                if rare_a:
                    pairs.append((rare_a, b))
                if rare_b:
                    pairs.append((a, rare_b))
        if self.listed:
            pairs += self._listed_pairs(chains)
        self.class_types = Counter(b for _, b in pairs)
        self.class_total = len(pairs) + len(self.class_types) + 1
        self.class_pairs = Backoff(pairs)
        self.class_triples = Backoff(triple for chain in classes for triple in _triples(chain))
        self.gloss_pairs = Backoff(pair for chain in chains for pair in pairwise(chain))
        self.unit_pairs = Backoff(pair for _, units in entries for pair in pairwise((None, *units, None)))

    def _listed_pairs(self, chains: Sequence[Sequence[str]]) -> list[tuple[int, int]]:
        """Return pairs of classes by which the dictionary's unseen morphs behave as the texts' rare ones do."""
        pairs = [pair for word in PLAIN_WORDS for pair in pairwise(word)]
        for chain in chains:
            stem = next((at for at, gloss in enumerate(chain) if gloss in self.company), 1)
            sides = [LISTED_PREFIX] * stem + [LISTED_STEM] + [LISTED_SUFFIX] * (len(chain) - stem - 1)
            own = [self.classes[gloss] for gloss in chain]
            is_rare = [gloss != EDGE and self.gloss_types[gloss] <= 2 for gloss in chain]
            for at in range(len(chain) - 1):
                if is_rare[at]:
                    pairs.append((sides[at], own[at + 1]))
                if is_rare[at + 1]:
                    pairs.append((own[at], sides[at + 1]))
        return pairs

    def _add_listed(self) -> None:
        self.listed_types: defaultdict[int, float] = defaultdict(float)
        for unit, morph in self.listed.items():
            if unit not in self.types:
                weight = LATER_SENSE if morph.rank else FIRST_SENSE
                self.types[unit] = weight
                self.gloss_types[unit.gloss] = self.gloss_types.get(unit.gloss, 0) + weight
                self.listed_types[self.classes.setdefault(unit.gloss, LISTED[morph.side])] += weight

    def _index_stems(self) -> None:
        self.units: defaultdict[str, list[GlossUnit]] = defaultdict(list)
        self.neighbours: defaultdict[str, list[GlossUnit]] = defaultdict(list)
        for unit in sorted(self.types, key=self.types.__getitem__, reverse=True):
            self._index(unit)
        self.type_total = sum(self.types.values()) or 1
        self.commonness: dict[str, float] = {}
        for piece in self.units:
            self._note_commonness(piece)
        stems = [unit for unit in self.types if self._is_stem(unit)]
        self.letter_pairs = Backoff(pair for unit in stems for pair in pairwise(f" {unit.piece} "))
        self.letter = cache(lambda pair: log(self.letter_pairs.probability(pair[0], pair[1], 1 / 30)))
        # A gloss such as `???` or `name`, which the linguist gives to many different stems.
        self.open_glosses = [g for g, n in Counter(u.gloss for u in stems).most_common(1) if n > 5 + len(stems) / 50]

    def _is_stem(self, unit: GlossUnit) -> bool:
        return self.classes[unit.gloss] == LISTED_STEM or 0 < self.classes[unit.gloss] < FIRST_AFFIX

    def _near_spellings(self, unit: GlossUnit) -> list[str]:
        return _variants(unit.piece) if self._is_stem(unit) else []

    def _index(self, unit: GlossUnit) -> None:
        self.units[unit.piece].append(unit)
        for variant in self._near_spellings(unit):
            self.neighbours[variant].append(unit)

    def _note_commonness(self, piece: str) -> None:
        self.commonness[piece] = min(0.0, log(self.types[self.units[piece][0]] / self.type_total))

    def follows(self, before: int, after: int) -> float:
        chance = self.class_pairs.probability(before, after, (self.class_types[after] + 1) / self.class_total)
        return chance / 30 if (before, after) in MISPLACED else chance

    def _class_size(self, kind: int) -> float:
        return self.class_types[kind] + self.listed_types.get(kind, 0)

    def _share(self, unit: GlossUnit) -> float:
        """Return the log probability of a unit within its class."""
        return log(self.types[unit] / self._class_size(self.classes[unit.gloss]))

    def class_of(self, gloss: str) -> int:
        return self.classes.get(gloss, UNKNOWN_STEM)

    def spelling(self, piece: str) -> float:
        """Return the log probability of these letters as a new stem."""
        return sum(map(self.letter, map(add, " " + piece, piece + " ")))

    def _steps(self, piece: str) -> list[Step]:
        units = self.units.get(piece, [])[:UNITS_A_PIECE]
        return [(self.share(unit), self.classes[unit.gloss], unit) for unit in units]

    def _guesses(self, piece: str) -> list[Step]:
        """Return the piece as an unknown stem, and as a new spelling of each of the nearest known ones."""
        near: dict[str, Step] = {}
        for variant in filter(self.neighbours.__contains__, _variants(piece)):
            for unit in self.neighbours[variant][:4]:
                if (piece, unit.morph, unit.gloss) not in self.types:
                    edits = len(piece) + len(unit.piece) - 2 * len(variant)
                    score = self.share(unit) - 3 - 1.5 * edits
                    step = (score, self.classes[unit.gloss], GlossUnit(piece, unit.morph, unit.gloss))
                    if unit.gloss not in near or step > near[unit.gloss]:
                        near[unit.gloss] = step
        steps = [(self.spelling(piece), UNKNOWN_STEM, GlossUnit(piece, "", PLACEHOLDER))]
        if near:
            steps += sorted(near.values(), reverse=True)[:3]
        return steps

    def search(self, key: str, guess: bool) -> list[tuple[float, Units]]:
        """Find the best chains of known units and, if `guess`, of those with a guessed stem, and score them."""
        if self.segmented:
            sure, unsure = self._through_morphs(split_morphs(key), guess)
        elif len(key) > MAX_LETTERS:
            sure, unsure = self._through_morphs([key], guess)
        else:
            sure, unsure = self._known_ends(key), self._guessed_ends(key) if guess else []
        paths = _best(self._closed(sure), BEAM) + _best(self._closed(unsure), GUESS_BEAM)
        floor = max([score for score, _, _ in paths], default=0) - WIDTH
        return [(score, units) for score, _, units in paths if score > floor]

    def _through_morphs(self, pieces: Sequence[str], guess: bool) -> tuple[list[Extension], list[Extension]]:
        """Return the ways to gloss given pieces: as known units only, and with guessed ones."""
        known, guessed = NO_UNITS, list[Path]()
        for piece in pieces:
            sure = self._extend(known, self.steps(piece))
            unsure = self._extend(guessed, self.steps(piece) or self.guesses(piece)) if guessed else []
            if guess and known:
                unsure += self._extend(known, self.guesses(piece))
            known, guessed = _best(sure.copy(), BEAM), _best(unsure.copy(), GUESS_BEAM)
        return sure, unsure

    def _known_paths(self, start: str) -> list[Path]:
        """Return the best chains of known units that spell the start of a word. Many words share these."""
        return _best(self._known_ends(start), BEAM) if start else NO_UNITS

    def _known_ends(self, text: str) -> list[Extension]:
        found = []
        for at in range(len(text)):
            if text[at:] in self.units and (paths := self.known_paths(text[:at])):
                found += self._extend(paths, self.steps(text[at:]))
        return found

    def _guessed_ends(self, key: str) -> list[Extension]:
        """Return the chains in which a guessed stem follows likely prefixes, and leaves likely suffixes."""
        outlooks = [(end, self.outlook(key[end:])) for end in range(1, len(key) + 1)]
        arriving: dict[int, list[Extension]] = {end: [] for end, outlook in outlooks if outlook > -inf}
        outlooks = [(end, outlook) for end, outlook in outlooks if end in arriving]
        for start in range(len(key)):
            if arriving.get(start):
                guessed = _best(arriving[start], GUESS_BEAM)
                for length, steps in self.onward(key[start:]):
                    arriving[start + length] += self._extend(guessed, steps)
            if known := self.known_paths(key[:start])[:2]:
                for end, outlook in outlooks:
                    if end > start and known[0][0] + outlook > -AFFIX_COST:
                        arriving[end] += self._extend(known, self.guesses(key[start:end]))
        return arriving.get(len(key), [])

    def _onward(self, rest: str) -> list[tuple[int, list[Step]]]:
        """Return the length and the units of each known piece that starts the rest of a word, and leaves known ones."""
        ends = [end for end in range(1, len(rest) + 1) if rest[:end] in self.units]
        return [(end, self.steps(rest[:end])) for end in ends if self.outlook(rest[end:]) > -inf]

    def _outlook(self, rest: str) -> float:
        """Return a rough log probability for the rest of a word as known affixes and stems."""
        best = -inf if rest else 0.0
        for end, _ in self.onward(rest):
            best = max(best, self.outlook(rest[end:]) + self.commonness[rest[:end]])
        return best

    def _extend(self, paths: Sequence[Path], steps: Sequence[Step]) -> list[Extension]:
        found = []
        for score, state, units in paths:
            moves = self.moves[state]
            for cost, kind, unit in steps:
                found.append((score + cost + moves[kind], kind, units, unit))
        return found

    def _closed(self, paths: Iterable[Extension]) -> list[Extension]:
        moves = self.moves
        return [(score + moves[state][0], 0, units, unit) for score, state, units, unit in paths]

    def likelihood(self, units: Units) -> float:
        """Return the log probability of a chain, by longer histories than the search can afford."""
        classes = self.classes
        earlier = [0, 0, *[classes.get(unit.gloss, UNKNOWN_STEM) for unit in units]]
        return sum(map(self.transition, earlier, (None, *units), (*units, None)))

    def _transition(self, earlier: int, previous: GlossUnit | None, unit: GlossUnit | None) -> float:
        before, gloss = previous.gloss if previous else EDGE, unit.gloss if unit else EDGE
        state, kind = self.class_of(before), self.class_of(gloss)
        chance = self.class_triples.probability((earlier, state), kind, exp(self.moves[state][kind]))
        if count := self.gloss_types.get(gloss):
            chance = self.gloss_pairs.probability(before, gloss, chance * count / self._class_size(kind))
            chance *= self.types.get(unit, 0.01) / count if unit else 1
            return log(self.unit_pairs.probability(previous, unit, chance))
        return log(chance) + (self.spelling(unit.piece) if unit else 0)


def _chain(units: Units) -> list[str]:
    return [EDGE, *(unit.gloss for unit in units), EDGE]


def _triples(classes: Sequence[int]) -> list[tuple[tuple[int, int], int]]:
    return [((a, b), c) for a, b, c in zip([0, *classes], classes, classes[1:], strict=False)]


class _Moves(dict[int, "_MovesFrom"]):
    def __init__(self, morphology: Morphology) -> None:
        self.morphology = morphology

    def __missing__(self, state: int) -> _MovesFrom:
        self[state] = _MovesFrom(self.morphology, state)
        return self[state]


class _MovesFrom(dict[int, float]):
    """The log probability of each class after one class, worked out when first asked for."""

    def __init__(self, morphology: Morphology, state: int) -> None:
        self.morphology, self.state = morphology, state

    def __missing__(self, kind: int) -> float:
        self[kind] = log(self.morphology.follows(self.state, kind))
        return self[kind]


def _best(paths: list[Extension], beam: int) -> list[Path]:
    paths.sort(key=_SCORE, reverse=True)
    best: list[Path] = []
    for score, kind, units, unit in paths[:beam]:
        if score <= paths[0][0] - WIDTH:
            break
        best.append((score, kind, (*units, unit)))
    return best


def _variants(piece: str) -> list[str]:
    """Return the piece, and what is left without any one letter or the last two. Near spellings share a variant."""
    if not 3 <= len(piece) <= MAX_LETTERS:
        return [piece] if len(piece) == 2 else []
    if len(piece) == 3:
        return [piece, piece[:2]]
    variants = [piece, *dict.fromkeys([piece[:at] + piece[at + 1 :] for at in range(len(piece))])]
    if len(piece) > 4:
        variants.append(piece[:-2])
    return variants
