"""The roots that would give a word an analysis if the lexicon had them, and the other words that they would."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import combinations, islice
from typing import NamedTuple

from fstkit.grammar.alphabet import nfc, nfd
from fstkit.grammar.interpreter.selections import Choice
from fstkit.grammar.model import NO_CLASS, Affix, Grammar, Root
from fstkit.workbench.phrases import quoted
from fstkit.workbench.why.charts import Chart
from fstkit.workbench.why.judging import Judge, verified_cost, with_own_pieces
from fstkit.workbench.why.likelihoods import NO_BARE_ROOT, UNKNOWN_WORD, Likelihoods
from fstkit.workbench.why.moves import Moves, Span
from fstkit.workbench.why.near_search import NearSearch
from fstkit.workbench.why.new_roots import ENDING, NewRoots, RootKind, RootSpelling, made_up
from fstkit.workbench.why.obstacles import Diagnosis, Explanation, Obstacle, variant_text
from fstkit.workbench.why.readings import Reading
from fstkit.workbench.why.sightings import BEFORE, Listing, Sighting, Spotter

MAX_ROOTS = 5
SPARE_LENGTH = 12
"""By how many characters a new root may be longer than the lexicon's longest."""
MAX_STRETCHES, MAX_STARTS = 40, 1500
"""How many stretches of a word are tried as a root, and how many of their spellings and classes in all."""
ROUGH_LETTER_COST = 2.5
MAX_READINGS_OF_ROOT = 30
MAX_AFFIX_COST = 100.0


class _Start(NamedTuple):
    """A root to try. `bound` is its own `cost` and the least for the rest of the word."""

    span: Span
    spelling: RootSpelling
    kind: RootKind
    cost: float
    bound: float


class RootFinder:
    def __init__(self, grammar: Grammar, spotter: Spotter, moves: Moves, likelihoods: Likelihoods) -> None:
        self._grammar, self._spotter, self._moves, self._likelihoods = grammar, spotter, moves, likelihoods
        self._new_roots = NewRoots(grammar, spotter, likelihoods)

    def spelling_cost(self, root: Root) -> float:
        return self._new_roots.spelling_cost(root.form)

    def unknown_word(self, word: str, has_bare_roots: bool) -> Diagnosis:
        """Return the explanation that any other has to beat: that the word is nothing that the grammar knows of."""
        prior = self._likelihoods.new_root + UNKNOWN_WORD + (NO_BARE_ROOT if has_bare_roots else 0.0)
        spelling = self._new_roots.spelling_cost(self._grammar.alphabet.split(word))
        cause = f"nothing in the grammar is near `{nfc(word)}`"
        listings = self._spotter.affixes[word] or self._spotter.roots[word]
        if not listings:
            cause += ": it is no root, and no known morphs make up a likely part of it"
            return Diagnosis(prior + spelling, Explanation.of(Obstacle("unknown word", nfc(word), cause)))
        entry = listings[0].entry
        cause += f" as a word, but {_listed_as(listings[0])}"
        if isinstance(entry, Affix):  # the language may well have that morph as a word too
            spelling = min(spelling, self._likelihoods.of_entry(entry, entry.slot))
        else:  # a root that lacks its affixes is better explained by naming them
            spelling += NO_BARE_ROOT
        return Diagnosis(prior + spelling, Explanation.of(Obstacle("unknown word", nfc(word), cause, (entry.source,))))

    def diagnoses(self, word: str, charts: Sequence[Chart], *, ceiling: float, margin: float) -> list[Diagnosis]:
        """Return the cheapest reading with each new root, up to a margin beyond the best and up to the ceiling."""
        search = NearSearch(self._grammar, self._moves, self._likelihoods, ceiling=ceiling, faults=False)
        for start in nsmallest(MAX_STARTS, self._starts(charts, ceiling), key=lambda start: start.bound):
            listing = Listing("".join(start.spelling.letters), made_up(start.spelling.letters, start.kind))
            if not self._is_listed(listing):
                (chart, first, last), (_, changes, pattern) = start.span, start.spelling
                search.start(chart, Sighting(listing._replace(pattern=pattern), first, last, changes), start.cost)
        judge, best = Judge(self._grammar, self._likelihoods, word), dict[str, Diagnosis]()
        for found in search.readings():
            if judge.is_spent:
                break
            name = found.reading.root.name
            for root, extra in self._new_roots.of_each_kind(found.reading.root):
                cost, reading = verified_cost(found) + extra, with_own_pieces(found.reading.with_root(root))
                if cost > search.ceiling or (name in best and best[name].cost <= cost):
                    break
                if judge.allows(reading):
                    best[name] = Diagnosis(cost, self._explained(reading), reading.selection)
                    search.ceiling = min(search.ceiling, cost + margin)
        return sorted(best.values(), key=lambda diagnosis: diagnosis.cost)[:MAX_ROOTS]

    def _starts(self, charts: Sequence[Chart], ceiling: float) -> Iterator[_Start]:
        """Yield the likeliest stretches that leave the rest of the word to known affixes, as a root of each class."""

        def rough_cost(span: Span) -> float:
            return span.chart.rest(span.start, span.end) + ROUGH_LETTER_COST * (span.end - span.start)

        spans = [
            Span(chart, start, end)
            for chart in charts
            for start, end in combinations(range(len(chart.word) + 1), 2)
            if chart.rest(start, end) <= ceiling and end - start <= self._new_roots.longest + SPARE_LENGTH
        ]
        for span in nsmallest(MAX_STRETCHES, spans, key=rough_cost):
            rest = span.chart.rest(span.start, span.end)
            for spelling in self._new_roots.spellings(span.chart.word[span.start : span.end], ceiling - rest):
                letters = spelling.letters
                if len(letters) > 1 and self._grammar.alphabet.symbols.issuperset(letters):
                    spelled = self._likelihoods.new_root + self._new_roots.spelling_cost(letters)
                    for kind, extra in self._new_roots.classes(letters[-ENDING:]):
                        if spelled + extra + rest <= ceiling:
                            yield _Start(span, spelling, kind, spelled + extra, spelled + extra + rest)

    def _is_listed(self, listing: Listing) -> bool:
        """Say whether the lexicon has this root for this template. Then it is its entry that is at fault."""
        assert isinstance(listing.entry, Root)
        wanted = set(listing.entry.templates or ("",))
        entries = (other.entry for other in self._spotter.roots[listing.text])
        return any(isinstance(entry, Root) and wanted.issubset(entry.templates or ("",)) for entry in entries)

    def gives(self, root: Root, word: str, charts: Sequence[Chart]) -> bool:
        """Say whether a decomposed word would have an analysis with a new root."""
        search = NearSearch(self._grammar, self._moves, self._likelihoods, ceiling=MAX_AFFIX_COST, faults=False)
        index, judge = self._spotter.index_of([root]), Judge(self._grammar, self._likelihoods, word)
        for chart in charts:
            for sighting in self._spotter.sight(index, chart.word):
                search.start(chart, sighting, 0.0)
        readings = islice(search.readings(), MAX_READINGS_OF_ROOT)
        return any(judge.allows(found.reading) for found in readings)

    def _explained(self, reading: Reading) -> Explanation:
        root, sources = reading.root, []
        cause = f"the lexicon has no root `{root.name}`"
        namesakes = self._spotter.roots[nfd(root.name)] or self._spotter.affixes[nfd(root.name)]
        if namesakes and isinstance(namesakes[0].entry, Root):
            cause += f" for the template `{reading.templates[0].name or 'template'}`"
        if not any(part.sightings for part in reading.parts[1:]) and not reading.inserts and not namesakes:
            cause += ", and nothing in the grammar is nearer"
        elif fit := self._fit(reading):
            cause += f"; the rest of the word fits {fit}"
        if namesakes:
            cause += f"; {_listed_as(namesakes[0])}"
            sources.append(namesakes[0].entry.source)
        return Explanation(
            reading.segmentation, reading.gloss, (Obstacle("unknown root", root.name, cause, tuple(sources)),)
        )

    def _fit(self, reading: Reading) -> str:
        """Name a reading's template, and the classes that have its first morph that depends on one."""
        layer, fits = reading.selection[0], []
        if layer.template.name and len(self._grammar.templates) > 1:
            fits.append(f"the template `{layer.template.name}`")
        for choice in layer.added:
            classes = set(self._classes_like(choice))
            if classes and NO_CLASS not in classes:
                fits.append(f"the class {quoted(sorted(classes), 'or')}")
                break
        return " and ".join(fits)

    def _classes_like(self, choice: Choice) -> Iterator[str]:
        if isinstance(choice.entry, Affix):
            for affix in self._grammar.slots.get(choice.entry.slot, ()):
                if affix.gloss == choice.entry.gloss and choice.text in map(variant_text, affix.variants):
                    yield from affix.classes or ()


def _listed_as(listing: Listing) -> str:
    if isinstance(listing.entry, Root):
        templates = quoted(listing.entry.templates)
        return f"`{listing.entry.headword}` is listed as a root" + (f" for {templates}" if templates else "")
    kind = "a prefix" if listing.side == BEFORE else "a suffix"
    return f"`{listing.label}` is listed as {kind} in the slot `{listing.slot}`"
