"""A first table of lines for the search for slots to improve.

The commonest affixes of each cell are cut into pieces (`segmenting`), which are put into slots (`ordering`) and cut
again with the slots in view (`recutting`). Each slot then gets lines until they give its pieces.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from fstkit.draft.paradigms.affix_lines import MAX_LINES, MAX_SIZE, MAX_SLOTS, AffixLine
from fstkit.draft.paradigms.cells import Features
from fstkit.draft.paradigms.choosing import LabelPool
from fstkit.draft.paradigms.ordering import assign_slots
from fstkit.draft.paradigms.recutting import Tail, recut
from fstkit.draft.paradigms.segmenting import Piece, segment
from fstkit.draft.paradigms.tails import HOPELESS, Tails
from fstkit.draft.paradigms.voting import Floats, numbered

# So many different affixes of a cell are cut. Rarer ones are mostly noise.
VARIANTS = 3
# In cells put right: what a nat of a label's cost counts, and what a line has to gain.
LABEL_SHARE, MIN_GAIN = 0.05, 0.3


def first_tables(
    tails: Tails, edges: Sequence[int], features: Sequence[Features], pool: LabelPool, label_costs: Floats
) -> Iterator[list[AffixLine]]:
    """Yield a table for each of two ways of putting pieces into slots. `edges` has where each word's stem ends."""
    spellings = [tails.spelling(word) for word in range(len(edges))]
    by_cell: defaultdict[Features, defaultdict[Piece, list[int]]] = defaultdict(lambda: defaultdict(list))
    for word, cell in enumerate(features):
        by_cell[cell][spellings[word][edges[word] :]].append(word)
    chosen = [words[0] for own in by_cell.values() for words in sorted(own.values(), key=len, reverse=True)[:VARIANTS]]
    cells = [features[word] for word in chosen]
    cuttings = segment([spellings[word][edges[word] :] for word in chosen], cells)
    to_recut = []
    for word in chosen:
        starts = {at: float(np.exp(-cost)) for at, cost in enumerate(tails.stem_costs[word]) if cost < HOPELESS}
        after_vowel = [False, *tails.is_vowel[list(spellings[word])].tolist()]
        to_recut.append(Tail(spellings[word], after_vowel, features[word], starts | {edges[word]: 1.0}))
    for by_sense in (True, False):
        places = assign_slots(cuttings, cells, by_sense=by_sense)
        count = max((slots[-1] + 1 for slots in places if slots), default=0)
        cuts = []
        for word, cutting, slots in zip(chosen, cuttings, places, strict=True):
            sizes = dict(zip(slots, map(len, cutting), strict=True))
            cuts.append(list(accumulate((sizes.get(slot, 0) for slot in range(count)), initial=edges[word])))
        rows: dict[Features, list[Piece]] = {}
        for word, own in zip(chosen, recut(to_recut, cuts), strict=True):
            rows.setdefault(features[word], [spellings[word][start:end][:MAX_SIZE] for start, end in pairwise(own)])
        yield _table(list(zip(*rows.values(), strict=True)), pool, label_costs)


def _table(by_slot: Sequence[Sequence[Piece]], pool: LabelPool, label_costs: Floats) -> list[AffixLine]:
    """Write lines that give each cell's piece in each of the fullest slots, putting each line above the last."""
    uses = Counter(slot for slot, pieces in enumerate(by_slot) for piece in pieces if piece)
    lines: list[AffixLine] = []
    for slot in sorted(slot for slot, _ in uses.most_common(MAX_SLOTS)):
        shapes = list(dict.fromkeys([(), *by_slot[slot]]))
        wanted = numbered([(), *by_slot[slot]])[1:]
        totals = pool.totals(np.equal.outer(np.arange(len(shapes)), wanted).astype(np.float32))
        best, most = totals.argmax(axis=0), totals.max(axis=0) - LABEL_SHARE * label_costs
        given = np.zeros_like(wanted)
        while len(lines) < MAX_LINES - 1:
            gains = most - pool.totals((given == wanted).astype(np.float32))
            label = int(gains.argmax())
            if gains[label] < MIN_GAIN:
                break
            given[pool.fits[label]] = best[label]
            lines.insert(0, AffixLine(slot, label, shapes[best[label]]))
    return sorted(lines, key=lambda line: line.slot)
