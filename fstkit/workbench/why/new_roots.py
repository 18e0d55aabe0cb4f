"""Making up the roots that a word may have and the lexicon lacks, on the model of those that it has."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from math import ceil, log
from operator import attrgetter
from typing import NamedTuple

from fstkit.analyzer.phonotactics import Phonotactics
from fstkit.grammar.alphabet import SPACE, Letters, nfc
from fstkit.grammar.forms import ANYWHERE, Allomorph, RootPattern
from fstkit.grammar.model import Grammar, Root
from fstkit.workbench.why.likelihoods import SIGHTED_CHANGE, Likelihoods
from fstkit.workbench.why.sightings import Spotter
from fstkit.workbench.why.typos import shared_length

SAMPLED_ROOTS = 8000
CONTEXT = 3
"""From how many roots the look of a root is learnt, and on how many letters each letter depends."""
FEW_ROOTS = 5
RARE_HOMONYMS = 300
"""Until a lexicon shows otherwise, one root in so many is spelled as another is."""
MAX_SPELLINGS = 4
MOST_SAVED_BY_UNDOING = 8.0
MAX_KINDS = 6
NO_TAIL: tuple[Allomorph, ...] = (Allomorph(()),)
USUAL_ALLOMORPHY = 2
"""How many roots have to share a change of their last letters for a new one to be taken back to its basic form."""
ENDING = 2
UNSEEN_ENDING = 3.0
"""How many of a root's last letters tell its kind, and as how many roots the odds for a shorter ending count."""
LEAST_TEMPLATE_SHARE = 0.02
"""A template with few roots may be the one that lacks most, as that of names does."""


class RootSpelling(NamedTuple):
    """The `letters` that a stretch may stand for, by so many `changes` or in the shape of a `pattern`."""

    letters: Letters
    changes: int = 0
    pattern: RootPattern | None = None


@dataclass
class RootKind:
    """The roots of one template that are like the `model` but for their letters, whose `endings` are counted.

    `tails` are the model's allomorphs without the start that they share, and `tail` is what is left of its basic form.
    """

    template: str
    model: Root
    tails: tuple[Allomorph, ...]
    tail: Letters
    endings: Counter[Letters] = field(default_factory=Counter)
    size: int = 0


class NewRoots:
    def __init__(self, grammar: Grammar, spotter: Spotter, likelihoods: Likelihoods) -> None:
        self._grammar, self._spotter, self._likelihoods = grammar, spotter, likelihoods
        forms = [root.form for root in grammar.roots]
        sample = _commonest(grammar.roots)
        self._phonotactics = Phonotactics((("", form) for form in sample), CONTEXT)
        homonyms = len(forms) - len(set(forms))
        self._homonym_cost = likelihoods.any_root + log((len(forms) + RARE_HOMONYMS) / (homonyms + 1))
        self._endings = _endings_among(forms)
        self._inner_letters = set(chain.from_iterable(sample))
        self.longest = max(map(len, map("".join, forms)), default=0)
        kinds = _kinds_of(grammar.roots, forms)
        names = {template.name for template in grammar.templates}
        self._by_class: dict[tuple[str, str], list[RootKind]] = {}
        for kind in kinds:
            if kind.template in names:
                self._by_class.setdefault((kind.template, kind.model.inflection), []).append(kind)
        usual = (kind for kind in kinds if kind.size >= USUAL_ALLOMORPHY)
        self._tails = sorted(
            {(shape.letters, kind.tail) for kind in usual for shape in kind.tails if shape.letters != kind.tail}
        )
        self.spelling_cost = lru_cache(maxsize=4096)(self._spelling_cost)
        self.classes = lru_cache(maxsize=1024)(self._classes)

    def _spelling_cost(self, letters: Letters) -> float:
        """Return the cost of spelling a root out, or of taking a listed one's spelling as a homonym does.

        Where there are too few roots to learn from, all letters are about equally likely.
        """
        learnt, even = -self._phonotactics.log_probability("", letters), (len(letters) + 1) * self._likelihoods.letter
        trust = len(self._grammar.roots) / (len(self._grammar.roots) + FEW_ROOTS)
        cost = trust * learnt + (1 - trust) * even
        return min(cost, self._homonym_cost) if self._spotter.roots["".join(letters)] else cost

    def spellings(self, text: str, budget: float) -> list[RootSpelling]:
        """Return the likeliest letters of a root that shows as this stretch: as it is, or with a change undone.

        No change is tried where the stretch costs far more than the `budget`.
        """
        letters = self._grammar.alphabet.split(text)
        if self.spelling_cost(letters) - MOST_SAVED_BY_UNDOING > budget:
            return list(self._radicals(letters))
        undone = sorted(
            self._undone(letters), key=lambda found: self.spelling_cost(found.letters) + SIGHTED_CHANGE * found.changes
        )
        return [RootSpelling(letters), *undone[:MAX_SPELLINGS], *self._radicals(letters)]

    def _undone(self, letters: Letters) -> Iterator[RootSpelling]:
        sources = self._spotter.alternations.sources
        fewest: dict[Letters, int] = {}
        options = [((*letters[:-1], old.letter), old) for old in sources(letters[-1]) if len(letters) <= old.before + 1]
        options += [((*letters, old.letter), old) for old in sources("") if len(letters) <= old.before]
        options += [((old.letter, *letters[1:]), old) for old in sources(letters[0]) if len(letters) <= old.after + 1]
        options += [((old.letter, *letters), old) for old in sources("") if len(letters) <= old.after]
        for spelling, old in options:
            if old.letter in self._inner_letters or old.letter not in self._grammar.alphabet.abstract:
                fewest[spelling] = min(old.changes, fewest.get(spelling, old.changes))
        for shown, basic in self._tails:
            if len(letters) > len(shown) and _ends_in(letters, shown):
                fewest[letters[: len(letters) - len(shown)] + basic] = 0
        return (RootSpelling(*pair) for pair in fewest.items())

    def _radicals(self, letters: Letters) -> Iterator[RootSpelling]:
        for pattern in self._spotter.patterns:
            shown = dict(zip(pattern.parts, letters, strict=False))
            radicals: list[Letters] = [(shown.get(number + 1, ""),) for number in range(pattern.radicals)]
            if pattern.apply(radicals) == letters:
                spaced = tuple(letter for radical in radicals for letter in (SPACE, *radical))
                yield RootSpelling(spaced[1:], pattern=pattern)

    def _share(self, kind: RootKind, letters: Letters) -> float:
        """Return how many of the roots that end like some letters are of a kind."""
        share = kind.size / len(self._grammar.roots)
        for ending in _endings_of(letters):
            share = (kind.endings[ending] + UNSEEN_ENDING * share) / (self._endings[ending] + UNSEEN_ENDING)
        return share

    def _classes(self, ending: Letters) -> list[tuple[RootKind, float]]:
        """Return a kind for each template and class, with the cost that a root with this ending is of those."""
        shares = {key: sum(self._share(kind, ending) for kind in kinds) for key, kinds in self._by_class.items()}
        by_template: dict[str, float] = {}
        for (template, _), share in shares.items():
            by_template[template] = by_template.get(template, 0.0) + share
        return [
            (self._by_class[key][0], -log(share * max(LEAST_TEMPLATE_SHARE / by_template[key[0]], 1.0)))
            for key, share in shares.items()
        ]

    def of_each_kind(self, root: Root) -> list[tuple[Root, float]]:
        """Return a new root with each set of marks, features and allomorphs that its class has, the cheapest first."""
        kinds = self._by_class[(root.templates or ("",))[0], root.inflection]
        shares = [(kind, self._share(kind, root.form)) for kind in kinds if _ends_in(root.form, kind.tail)]
        total = sum(share for _, share in shares)
        shares.sort(key=lambda pair: -pair[1])
        return [(made_up(root.form, kind), log(total / share)) for kind, share in shares[:MAX_KINDS]]


def _kinds_of(roots: Sequence[Root], forms: Sequence[Letters]) -> list[RootKind]:
    kinds: dict[Hashable, tuple[RootKind, list[Letters]]] = {}
    for root, form in zip(roots, forms, strict=True):
        shared, tails = len(form), NO_TAIL
        if len(root.allomorphs) > 1 or root.allomorphs[0].distribution is not ANYWHERE:
            shared = len(shared_start(root))
            tails = tuple([Allomorph(shape.letters[shared:], shape.distribution) for shape in root.allomorphs])
        for template in root.templates or ("",):
            key = template, tails, root.inflection, root.marks, root.requires, root.excludes, *root.values.items()
            found = kinds.get(key) or kinds.setdefault(key, (RootKind(template, root, tails, form[shared:]), []))
            found[1].append(form)
    for kind, its_forms in kinds.values():
        kind.endings, kind.size = _endings_among(its_forms), len(its_forms)
    return [kind for kind, _ in kinds.values()]


def _commonest(roots: Sequence[Root]) -> list[Letters]:
    """Return the forms of the lightest roots. Those that weigh the same are taken from all over the list."""
    stride = ceil(len(roots) / SAMPLED_ROOTS)
    spread = chain.from_iterable(roots[start::stride] for start in range(stride))
    return [root.form for root in sorted(spread, key=attrgetter("weight"))[:SAMPLED_ROOTS]]


def made_up(letters: Letters, kind: RootKind) -> Root:
    """Return a root of some kind. It has the kind's allomorphs if it ends as they need."""
    model, headword = kind.model, nfc("".join(letters))
    allomorphs: tuple[Allomorph, ...] = (Allomorph(letters),)
    if _ends_in(letters, kind.tail):
        start = letters[: len(letters) - len(kind.tail)]
        allomorphs = tuple(shape._replace(letters=start + shape.letters) for shape in kind.tails)
    return Root(
        name=headword,
        headword=headword,
        gloss="?",
        source=model.source,
        allomorphs=allomorphs,
        templates=(kind.template,) if kind.template else (),
        inflection=model.inflection,
        marks=model.marks,
        values=model.values,
        requires=model.requires,
        excludes=model.excludes,
    )


def shared_start(root: Root) -> Letters:
    """Return the letters that all of a root's allomorphs start with."""
    start, *others = (allomorph.letters for allomorph in root.allomorphs)
    for letters in others:
        start = start[: shared_length(start, letters)]
    return start


def _endings_of(letters: Letters) -> list[Letters]:
    return [letters[-size:] for size in range(1, min(ENDING, len(letters)) + 1)]


def _endings_among(forms: Iterable[Letters]) -> Counter[Letters]:
    counts = Counter[Letters]()
    for longest, count in Counter([form[-ENDING:] for form in forms]).items():
        for ending in _endings_of(longest):
            counts[ending] += count
    return counts


def _ends_in(letters: Letters, tail: Letters) -> bool:
    return letters[len(letters) - len(tail) :] == tail
