"""Learning where each morph has which shape: by the sounds beside it, or else by the lemma's inflection class.

A class is a set of lemmas that choose alike. The ending of a lemma may predict it, and then serves for new lemmas too.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fstkit.draft.phonology.contexts import CLASS, Context, Sounds, Spot
from fstkit.draft.phonology.decisions import Decision, decide, learn_decisions
from fstkit.grammar.alphabet import Letters

CAUTION, MAX_CAUTION = 1.3, 3.0
# A shape that no environment predicts makes a class if this many words show it. There are at most so many such classes.
MIN_LEXICAL, MAX_LEXICAL = 5, 10
# With this many words that show such shapes, there may be twice as many.
WELL_ATTESTED = 300
# What is too far away to choose an allomorph. A prefix sees less, because a machine has to guess what follows it.
UNSEEN = frozenset(Spot("letter", offset) for offset in (-4, -3, 2, 3, 4)) | {Spot("vowel", 2)}

MorphName = tuple[int, int]
"""A slot's number, and a group of its list."""
Allomorphs = Sequence[Decision[Letters]]


class MorphUse(NamedTuple):
    """A morph's underlying shape in one word."""

    morph: MorphName
    lemma: str
    ending: str
    context: Context
    shape: Letters


@dataclass(frozen=True, eq=False)
class Inflection:
    """An inflection class: the morphs of which it has its own allomorphs."""

    own: Mapping[MorphName, Allomorphs]


class InflectionClasses:
    """The allomorphs that serve all lemmas, and the classes that have others."""

    def __init__(self, uses: Sequence[MorphUse], sounds: Sounds) -> None:
        by_morph: defaultdict[MorphName, list[MorphUse]] = defaultdict(list)
        by_lemma: defaultdict[str, list[MorphUse]] = defaultdict(list)
        for use in uses:
            by_morph[use.morph].append(use)
            by_lemma[use.lemma].append(use)
        lists = {morph: _learn(own, sounds) for morph, own in by_morph.items()}
        self._classes: dict[tuple[object, ...], Inflection] = {}
        endings = Counter(own[0].ending for own in by_lemma.values())
        serving = {ending: {morph: _for_ending(lists[morph], ending) for morph in lists} for ending in endings}
        usual = max(
            endings,
            key=lambda one: sum(n for other, n in endings.items() if serving[other] == serving[one]),
            default="",
        )
        self.general: dict[MorphName, Allomorphs] = dict(serving.get(usual, {}))
        self.regular = self._class({})
        self._by_ending = {ending: self._class(serving[ending]) for ending in endings}
        self._by_lemma = self._lexical_classes(by_lemma)

    def inflection(self, lemma: str, ending: str) -> Inflection:
        return self._by_lemma.get(lemma) or self._by_ending.get(ending, self.regular)

    def of(self, morph: MorphName, inflection: Inflection) -> Allomorphs:
        return inflection.own.get(morph) or self.general[morph]

    def is_silent(self, morph: MorphName) -> bool:
        """Say whether a morph has no letters in any class, or is in no word."""
        lists = (inflection.own.get(morph, ()) for inflection in (*self._by_ending.values(), *self._by_lemma.values()))
        return not any(line.outcome for lines in (self.general.get(morph, ()), *lists) for line in lines)

    def _class(self, lists: Mapping[MorphName, Allomorphs]) -> Inflection:
        own = {morph: lists[morph] for morph in sorted(lists) if lists[morph] != self.general[morph]}
        key = tuple((morph, *((*line.condition.items(), line.outcome) for line in own[morph])) for morph in own)
        return self._classes.setdefault(key, Inflection(own))

    def _lexical_classes(self, by_lemma: Mapping[str, Sequence[MorphUse]]) -> dict[str, Inflection]:
        """Make classes of the shapes that lemmas keep to against the lists, and give each lemma the best class."""
        odd = {lemma: self._odd_shapes(uses) for lemma, uses in by_lemma.items()}
        support = Counter[tuple[MorphName, Letters]]()
        for shapes in odd.values():
            support.update(shapes)
        wanted = Counter[Inflection]()
        for lemma, shapes in odd.items():
            own = {morph: [Decision({}, shape)] for morph, shape in shapes if support[morph, shape] >= MIN_LEXICAL}
            if own:
                expected = self._by_ending[by_lemma[lemma][0].ending]
                wanted[self._class({**expected.own, **own})] += sum(n for key, n in shapes.items() if key[0] in own)
        most = MAX_LEXICAL if wanted.total() < WELL_ATTESTED else 2 * MAX_LEXICAL
        kept = [inflection for inflection, words in wanted.most_common(most) if words >= MIN_LEXICAL]
        chosen = {}
        for lemma, uses in by_lemma.items():
            if odd[lemma] and kept:
                rivals = [self._by_ending[uses[0].ending], *kept]
                fits = [
                    (sum(self._is_right(use, rival) for use in uses), -len(_differences(rival, rivals[0])))
                    for rival in rivals
                ]
                chosen[lemma] = rivals[fits.index(max(fits))]
        return chosen

    def _is_right(self, use: MorphUse, inflection: Inflection) -> bool:
        return decide(self.of(use.morph, inflection), use.context) == use.shape

    def _odd_shapes(self, uses: Sequence[MorphUse]) -> Counter[tuple[MorphName, Letters]]:
        """Count the shapes that a lemma mostly has, though its ending and its sounds predict others."""
        expected = self._by_ending[uses[0].ending]
        totals = Counter(use.morph for use in uses)
        predicted = ((use, decide(self.of(use.morph, expected), use.context)) for use in uses)
        wrong = Counter((use.morph, use.shape, bool(shape)) for use, shape in predicted if shape != use.shape)
        return Counter(
            {
                (morph, shape): count
                # Letters where none are expected are more often a bad cut, so they have to recur.
                for (morph, shape, is_expected), count in wrong.items()
                if count > totals[morph] / 2 and (is_expected or count > 2)
            }
        )


def _differences(first: Inflection, second: Inflection) -> list[MorphName]:
    return [morph for morph in {**first.own, **second.own} if first.own.get(morph) != second.own.get(morph)]


def _learn(uses: Sequence[MorphUse], sounds: Sounds) -> Allomorphs:
    """Count a lemma once in each context, so that one lemma's habit does not become an environment."""
    cases = {}
    for use in uses:
        context = {position: value for position, value in use.context.items() if position not in UNSEEN}
        cases[use.lemma, use.shape, *context.values()] = (context | {CLASS: use.ending}, use.shape)
    contexts, shapes = zip(*cases.values(), strict=True)
    # A morph that is often not there at all is best stated by where it is.
    default = () if shapes.count(()) > len(shapes) / 5 else None
    return learn_decisions(
        contexts, shapes, sounds, default=default, caution=min(max(CAUTION, len(cases) / 200), MAX_CAUTION)
    )


def _for_ending(lines: Allomorphs, ending: str) -> Allomorphs:
    """Keep the lines that serve the lemmas with an ending, and that change something for them."""
    kept: list[Decision[Letters]] = []
    for line in lines:
        if CLASS not in line.condition or ending in line.condition[CLASS]:
            kept.append(Decision({at: letters for at, letters in line.condition.items() if at != CLASS}, line.outcome))
            if not kept[-1].condition:
                break
    while len(kept) > 1 and kept[-2].outcome == kept[-1].outcome:
        del kept[-2]
    return kept
