"""Correcting a draft's costs by how it ranks the corpus's words, and finding the preferences that costs cannot state.

Counts say how common a morph is, but not which of two that are spelled alike is meant. So the draft analyses its own
words, each as if it were new, and a logistic model learns to put the right analysis first.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from math import log, prod
from typing import NamedTuple

import numpy as np

from fstkit.draft.sketch import ROOT, DraftPreference, Evidence, Sketch, WordClass
from fstkit.draft.texts.attested import Attested
from fstkit.draft.texts.contests import Contests, FeatureTable
from fstkit.draft.texts.cooccurrence import NAME
from fstkit.draft.texts.costs import importance
from fstkit.draft.trial import gloss_items, own_analyses
from fstkit.grammar.conditions import NameFinder, any_of
from fstkit.machine.analysis import Analysis, layer_numbers
from fstkit.machine.machine import Machine

# This many words are analysed at most, and this many of the analyses of each are weighed.
MAX_WORDS, MAX_RIVALS = 12_000, 30
# Preferences are added a few at a time. One has to gain this much, in nats, and is written if it costs this much.
MAX_PREFERENCES, PER_ROUND, MIN_GAIN, MIN_COST = 32, 8, 2.5, 0.5
# How many combinations of morphs the machine may have to remember: across the root, and anywhere else.
# Ten times as many rank hardly better, and make each build several times slower.
MAX_AT_ROOT, MAX_ELSEWHERE = 3, 6

Pair = tuple[str, str]
RootKey = tuple[str, str]


class _Rival(NamedTuple):
    """An analysis in a contest, with its cost if its word were new, and what conditions can call each layer."""

    analysis: Analysis
    cost: float
    is_right: bool
    layers: list[frozenset[str]]


def reweigh(sketch: Sketch, machine: Machine, words: Sequence[Attested]) -> None:
    """Change the weights of a sketch, which was compiled as `machine`, and give it preferences."""
    names = _Names(sketch)
    rivals, contests = _contests(machine, words, names)
    if not rivals:
        return
    morphs = FeatureTable.of(_affixes(rival.analysis) for rival in rivals)
    usual = _usual_classes(rivals, sketch.templates)
    pairs = FeatureTable.of([pair for pair in _pairs(rival) if pair not in usual] for rival in rivals)
    chosen: list[Pair] = []
    table, costs = morphs, contests.fit(morphs)
    while len(chosen) < MAX_PREFERENCES and (best := _best_pairs(contests.gains(table, costs, pairs), chosen, names)):
        chosen += best
        table = morphs.plus(pairs, chosen)
        costs = contests.fit(table)

    of_morphs, of_pairs = np.split(costs, [len(morphs.features)])
    changes = dict(zip(morphs.features, of_morphs.tolist(), strict=True))
    for name, slot in sketch.slots.items():
        for morph in slot.morphs:
            morph.weight += changes.get((name, morph.gloss), 0.0)
    weighed = sorted(zip(of_pairs.tolist(), chosen, strict=True))
    sketch.preferences = [_preference(pair, cost, rivals) for cost, pair in weighed if abs(cost) >= MIN_COST]


def _preference(pair: Pair, cost: float, rivals: Sequence[_Rival]) -> DraftPreference:
    """Write a preference, with the number of ambiguous words that meet it, and a reading that it moves."""
    meeting = [rival for rival in rivals if any(names.issuperset(pair) for names in rival.layers)]
    right = [rival for rival in meeting if rival.is_right]
    helped = right if cost < 0 else [rival for rival in meeting if not rival.is_right]
    example = min((rival.analysis for rival in helped[:20] or meeting), key=lambda one: len(one.morphs))
    remark = f"{'for' if cost < 0 else 'against'} {example.segmentation} ‘{example.gloss}’"
    return DraftPreference(" and ".join(pair), cost, Evidence(len(right), remark=remark))


def _contests(machine: Machine, words: Sequence[Attested], names: _Names) -> tuple[list[_Rival], Contests]:
    """Set each word's right analysis against its others. A root that only this word shows is not known yet."""
    of_root = defaultdict[RootKey, float](float)
    of_form: defaultdict[str, defaultdict[RootKey, float]] = defaultdict(lambda: defaultdict(float))
    for word in words:
        of_root[word.root.headword, word.root.gloss] += importance(word)
        of_form[word.form][word.root.headword, word.root.gloss] += importance(word)
    sample = words[:: 1 + len(words) // MAX_WORDS]
    analyses = own_analyses(machine, [word.form for word in sample])

    def as_new(word: Attested) -> Iterator[_Rival]:
        gloss = gloss_items(word.gloss)
        for analysis in analyses[word.form][:MAX_RIVALS]:
            root = analysis.root.headword, analysis.root.gloss
            if (elsewhere := of_root[root] - of_form[word.form][root]) > 0.5:
                cost = analysis.weight + log(of_root[root] / elsewhere)
                yield _Rival(analysis, cost, gloss_items(analysis.gloss) == gloss, names.of_layers(analysis))

    groups = (list(as_new(word)) for word in sample)
    contested = [group for group in groups if len({rival.is_right for rival in group}) == 2]
    rivals = [rival for group in contested for rival in group]
    sizes = [len(group) for group in contested]
    return rivals, Contests(sizes, [rival.cost for rival in rivals], [rival.is_right for rival in rivals])


def _affixes(analysis: Analysis) -> list[Pair]:
    return [(morph.slot, morph.gloss) for morph in analysis.morphs if morph.kind != "root"]


def _pairs(rival: _Rival) -> Iterator[Pair]:
    for names in rival.layers:
        yield from combinations(sorted(names), 2)


def _usual_classes(rivals: Sequence[_Rival], classes: Collection[str]) -> set[Pair]:
    """Pair each name with the word class that has it most. A morph's own weight is to be its cost there."""
    counts = Counter(pair for rival in rivals if rival.is_right for pair in _pairs(rival))
    usual = {}
    for pair, _ in reversed(counts.most_common()):
        for name, partner in (pair, pair[::-1]):
            if partner in classes:
                usual[name] = pair
    return set(usual.values())


def _best_pairs(gains: Mapping[Pair, float], chosen: Sequence[Pair], names: _Names) -> list[Pair]:
    """Choose the pairs that gain most. Those that share a name may tell the same, so they wait for the next round."""
    best: list[Pair] = []
    for pair in sorted(gains, key=lambda pair: (-round(gains[pair], 3), pair)):
        if gains[pair] < MIN_GAIN or len(best) == PER_ROUND:
            break
        is_new = pair not in chosen and all(set(pair).isdisjoint(other) for other in best)
        if is_new and names.are_apart(pair) and names.can_remember([*chosen, *best, pair]):
            best.append(pair)
    return best


class _Names:
    """What a preference can name: slots, word classes, and the glosses of affixes."""

    def __init__(self, sketch: Sketch) -> None:
        self._templates = sketch.templates
        self._of_root = {(root.headword, root.gloss): root.templates for root in sketch.roots}
        affixes = [(name, morph.gloss) for name, slot in sketch.slots.items() for morph in slot.morphs]
        finder = NameFinder(any_of(gloss) for _, gloss in affixes if NAME.fullmatch(gloss))
        self._of_gloss = cache(lambda gloss: finder.among(frozenset(gloss.split(".")), gloss))
        self._slots: defaultdict[str, set[str]] = defaultdict(set, {name: {ROOT} for name in sketch.templates})
        for slot, gloss in affixes:
            for name in (slot, *self._of_gloss(gloss)):
                self._slots[name].add(slot)

    def of_layers(self, analysis: Analysis) -> list[frozenset[str]]:
        layers: defaultdict[int, set[str]] = defaultdict(set)
        for morph, layer in zip(analysis.morphs, layer_numbers(analysis.morphs), strict=True):
            own = self._of_root[morph.headword, morph.gloss] if morph.kind == "root" else [morph.slot]
            layers[layer].update(own, self._of_gloss(morph.gloss))
            if morph.derives:
                layers[layer + 1].update([morph.derives], self._of_gloss(morph.gloss))
        return [frozenset(names) for names in layers.values()]

    def are_apart(self, pair: Pair) -> bool:
        """Say whether two names are never those of one morph."""
        return self._slots[pair[0]].isdisjoint(self._slots[pair[1]])

    def can_remember(self, pairs: Sequence[Pair]) -> bool:
        return all(self._fits(template, pairs) for template in self._templates.values())

    def _fits(self, template: WordClass, pairs: Sequence[Pair]) -> bool:
        """Say whether, between any two slots, few enough combinations of morphs still wait for their partners."""
        slots = [place.slot for place in template.places]
        for cut in range(1, len(slots)):
            waiting = {
                name
                for pair in pairs
                for name, partner in (pair, pair[::-1])
                if not self._slots[partner].isdisjoint(slots[cut:])
            }
            choices = (1 + sum(slot in self._slots[name] for name in waiting) for slot in slots[:cut] if slot != ROOT)
            if prod(choices) > (MAX_AT_ROOT if slots[cut] == ROOT else MAX_ELSEWHERE):
                return False
        return True
