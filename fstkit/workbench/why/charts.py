"""The affixes that may be in one word, by where they stand, and the least that each end of the word will cost."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import inf

from fstkit.workbench.why.likelihoods import FAULT_COSTS, SIGHTED_CHANGE, WRONG_SIDE, Likelihoods
from fstkit.workbench.why.sightings import AFTER, BEFORE, Sighting, TakenOut

MAX_UNKNOWN_MORPH = 6
"""The most characters of a morph that the grammar lacks, if it is no root."""


class Chart:
    """`word` is decomposed, and lacks the `inserts`."""

    def __init__(
        self, word: str, inserts: tuple[TakenOut, ...], sightings: Iterable[Sighting], likelihoods: Likelihoods
    ) -> None:
        self.word, self.inserts, self._likelihoods = word, inserts, likelihoods
        places = range(len(word) + 1)
        self._beside: dict[int, list[dict[str, list[Sighting]]]] = {
            side: [{} for _ in places] for side in (BEFORE, AFTER)
        }
        for sighting in sightings:
            self._beside[BEFORE][sighting.end].setdefault(sighting.listing.slot, []).append(sighting)
            self._beside[AFTER][sighting.start].setdefault(sighting.listing.slot, []).append(sighting)
        self._before, self._faulty_before = self._least_costs(BEFORE, places, lambda sighting: sighting.start)
        self._after, self._faulty_after = self._least_costs(AFTER, places[::-1], lambda sighting: sighting.end)

    def beside(self, side: int, place: int) -> dict[str, list[Sighting]]:
        """Return the sightings that end just before a place or start just after it, by their slots."""
        return self._beside[side][place]

    def cost(self, sighting: Sighting) -> float:
        listing = sighting.listing
        cost = self._likelihoods.of_entry(listing.entry, listing.slot)
        return (cost / 2 if listing.is_half else cost) + SIGHTED_CHANGE * sighting.changes

    def rest(self, start: int, end: int) -> float:
        """Return the least that prefixes before a stretch and suffixes after it can cost."""
        return self._before[start] + self._after[end]

    def faulty_rest(self, start: int, end: int) -> float:
        """Return the same if one morph is unknown or on the wrong side, with the cost of that fault."""
        return min(self._faulty_before[start] + self._after[end], self._before[start] + self._faulty_after[end])

    def _least_costs(
        self, side: int, inwards: Sequence[int], far_edge: Callable[[Sighting], int]
    ) -> tuple[list[float], list[float]]:
        sound, faulty = [inf] * len(inwards), [inf] * len(inwards)
        sound[inwards[0]] = 0.0
        for done, place in enumerate(inwards):
            for sighting in (found for slot in self.beside(side, place).values() for found in slot):
                cost, edge = self.cost(sighting), far_edge(sighting)
                if sighting.listing.side == side:
                    sound[place] = min(sound[place], cost + sound[edge])
                    faulty[place] = min(faulty[place], cost + faulty[edge])
                else:
                    faulty[place] = min(faulty[place], cost + FAULT_COSTS["order"] + WRONG_SIDE + sound[edge])
            for edge in inwards[max(done - MAX_UNKNOWN_MORPH, 0) : done]:
                faulty[place] = min(faulty[place], self._likelihoods.of_unknown_morph(abs(place - edge)) + sound[edge])
        return sound, faulty
