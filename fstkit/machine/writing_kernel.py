"""The kernel that ranks each word's paths, drops their duplicates, and writes them in any format.

It knows a path as a row of units, and a format as a program whose steps copy the units' ready-made texts.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.machine.automaton import Ints
from fstkit.machine.cutting_kernel import END_UNIT, FIRST_UNIT, PATH_WIDTH, ROOT_UNIT, STEM_UNIT, WEIGHT_UNIT
from fstkit.machine.native import Kernel, compare_bytes, copy_bytes

(STOP, LITERAL, BETWEEN, INDENT, TYPED, SPELLING, REMARK, ROOT, LEMMA) = range(9)
"""Steps that copy one text. A step is three numbers: what it does, and its operands."""
(EACH, EACH_BY_LAYER, FEATURES, JUMP, JUMP_IF_NONE, NEXT_LEMMA) = range(9, 15)
STEP = 3
HEAD, READING, TAIL, UNKNOWN, EXACT_TIES, RESPELLED_TIES = range(6)
"""A program starts with where each of these starts."""

ORDER, SHOWN, TRAITS, SLOT, FEATURE_LIST, FEATURE_COUNT, IDS, IDS_POWER, GLOSS, GLOSS_POWER, TEXTS = range(11)
"""A row for each unit. Its text `c` is `text[row[TEXTS + c]:row[TEXTS + c + 1]]`. A weight's `ORDER` sorts as it does.

`IDS` and `GLOSS` are polynomial hashes, so those of a path do not depend on where its texts are cut.
"""
IS_MORPH, IS_ODD, ENDS_RING, DERIVES, STARTS_LEMMA = (1 << bit for bit in range(5))
ROOT_SLOT = 0

EXACT, SAME, VARIANT, DOUBTFUL = range(4)
PATH, GROUP, SPELLED_AS, WEIGHT, SIZE, ALL_IDS, ALL_GLOSSES, ALL_TRAITS, TIE_START, TIE_END, RIVAL = range(11)
"""A row for each path of the word at hand, which has `RIVAL` numbers."""
MAX_RIVALS = 1024
MAX_FEATURES = 512
SHORT = 32
"""So many bytes are copied at once, and every array of text has that many to spare."""
LEFT_TO_PYTHON = -1


class UnitTexts(NamedTuple):
    """A unit's `FEATURE_LIST` is a place in `lists`: its features, how many slots are unmarked, and each of those.

    A slot is its number and its features. Features are their count, and then each one's start and end in `text`.
    """

    rows: NDArray[np.int64]
    width: int
    lists: Ints
    text: NDArray[np.uint8]
    program: Ints


class TypedWords(NamedTuple):
    """The search was for `size` words, and then for other spellings: word `w` has `others[w]` to `others[w + 1]`.

    `groups` has the kind of each spelling. `text` has a line for each word as it is to be written, and for an imported
    transducer, from the line `first_spelling` on, one for each spelling.
    """

    size: int
    others: Ints
    groups: Ints
    text: NDArray[np.uint8]
    starts: Ints
    first_spelling: int
    limit: int
    merges: int


class WrittenWords(NamedTuple):
    """Word `w` ends at `ends[w + 1]` and has `counts[w]` analyses, each a path and a group in `chosen`."""

    text: NDArray[np.uint8]
    room: int
    ends: NDArray[np.int64]
    counts: Ints
    chosen: Ints


def write_words(table: Any, cut: Any, paths: Any, words: Any, scratch: Any, out: Any) -> int:
    """Fill `out`, but for the words that are `LEFT_TO_PYTHON` in its counts. Return the room that this needs."""
    rivals, ranked, lines, features = scratch
    at = needed = chosen = 0
    for word in range(words.size):
        count = LEFT_TO_PYTHON if out.counts[word] else _gather(table, cut, paths, words, word, rivals, ranked)
        if count > 1 and _sort(table, cut, rivals, ranked, count, out, False):
            end = at
            for rival in range(0, RIVAL * count, RIVAL):
                entry = EXACT_TIES if rivals[rival + GROUP] == EXACT else RESPELLED_TIES
                rivals[rival + TIE_START] = end
                end = rivals[rival + TIE_END] = _run(
                    table, cut, words, word, rivals, rival, 0, entry, features, out, end
                )
            needed = max(needed, end)
            if end <= out.room:
                _sort(table, cut, rivals, ranked, count, out, True)
        if count > 1:
            count = min(_keep_distinct(rivals, ranked, count), words.limit)
        written = 0
        for place in range(-1, count + (count > 0)):  # no step for a word that is left to Python
            entry = UNKNOWN if not count else HEAD if place < 0 else TAIL if place == count else READING
            rival = ranked[place] if entry == READING else -1
            end = _run(table, cut, words, word, rivals, rival, place, entry, features, out, at)
            needed = max(needed, end)
            if entry == READING:
                out.chosen[chosen], out.chosen[chosen + 1] = rivals[rival + PATH], rivals[rival + GROUP]
                chosen += 2
                lines[written], lines[written + 1] = at, end
                if words.merges and end <= out.room and _repeats(out.text, lines, written):
                    continue
                written += 1
            at = end
        out.counts[word], out.ends[word + 1] = count, at
    return needed


def _gather(table: Any, cut: Any, paths: Any, words: Any, word: int, rivals: Any, ranked: Any) -> int:
    """Fill a row of `rivals` for each path of each of a word's spellings. Return how many, or `LEFT_TO_PYTHON`."""
    count = 0
    for other in range(words.others[word] - 1, words.others[word + 1]):
        spelling = word if other < words.others[word] else other
        for path in range(paths[spelling], paths[spelling + 1]):
            row, rival = PATH_WIDTH * path, RIVAL * count
            if count == MAX_RIVALS or not cut.rows[row + WEIGHT_UNIT]:
                return LEFT_TO_PYTHON
            size = ids = glosses = traits = features = 0
            for place in range(cut.rows[row + FIRST_UNIT], cut.rows[row + END_UNIT]):
                unit = table.width * cut.units[place]
                size += table.rows[unit + SHOWN]
                features += table.rows[unit + FEATURE_COUNT]
                traits |= table.rows[unit + TRAITS]
                ids = _wrapping_sum(ids * table.rows[unit + IDS_POWER], table.rows[unit + IDS])
                glosses = _wrapping_sum(glosses * table.rows[unit + GLOSS_POWER], table.rows[unit + GLOSS])
            if traits & IS_ODD or features > MAX_FEATURES:
                return LEFT_TO_PYTHON
            rivals[rival + PATH], rivals[rival + SPELLED_AS] = path, spelling
            rivals[rival + GROUP], rivals[rival + SIZE] = words.groups[spelling], size
            rivals[rival + WEIGHT] = table.rows[table.width * cut.rows[row + WEIGHT_UNIT] + ORDER]
            rivals[rival + ALL_IDS], rivals[rival + ALL_GLOSSES], rivals[rival + ALL_TRAITS] = ids, glosses, traits
            ranked[count] = rival
            count += 1
    return count


def _wrapping_sum(one: Any, other: Any) -> Any:
    return np.int64(np.uint64(one) + np.uint64(other))


def _sort(table: Any, cut: Any, rivals: Any, ranked: Any, count: int, out: Any, by_text: bool) -> bool:
    """Sort as `Analysis.rank` does, each group by itself, and then `by_text` if asked. Say whether two were equal."""
    has_ties = False
    for done in range(1, count):
        rival, place = ranked[done], done
        while place:
            other = ranked[place - 1]
            sign = _compare_ranks(table, cut, rivals, rival, other)
            if not sign and by_text:
                own, its = rivals[rival + TIE_START], rivals[other + TIE_START]
                own_size, its_size = rivals[rival + TIE_END] - own, rivals[other + TIE_END] - its
                sign = compare_bytes(out.text, own, its, min(own_size, its_size)) or own_size - its_size
            has_ties |= sign == 0
            if sign >= 0:
                break
            ranked[place] = other
            place -= 1
        ranked[place] = rival
    return has_ties


def _compare_ranks(table: Any, cut: Any, rivals: Any, one: int, other: int) -> int:
    if rivals[one + GROUP] != rivals[other + GROUP]:
        return 1 if rivals[one + GROUP] > rivals[other + GROUP] else -1
    if rivals[one + WEIGHT] != rivals[other + WEIGHT]:
        return 1 if rivals[one + WEIGHT] > rivals[other + WEIGHT] else -1
    if rivals[one + SIZE] != rivals[other + SIZE]:
        return 1 if rivals[one + SIZE] > rivals[other + SIZE] else -1
    own_row, its_row = PATH_WIDTH * rivals[one + PATH], PATH_WIDTH * rivals[other + PATH]
    own, own_end = cut.rows[own_row + FIRST_UNIT], cut.rows[own_row + END_UNIT]
    its, its_end = cut.rows[its_row + FIRST_UNIT], cut.rows[its_row + END_UNIT]
    while True:
        while own < own_end and not table.rows[table.width * cut.units[own] + TRAITS] & IS_MORPH:
            own += 1
        while its < its_end and not table.rows[table.width * cut.units[its] + TRAITS] & IS_MORPH:
            its += 1
        if own == own_end or its == its_end:
            return (1 if own < own_end else 0) - (1 if its < its_end else 0)
        sign: int = table.rows[table.width * cut.units[own] + ORDER] - table.rows[table.width * cut.units[its] + ORDER]
        if sign:
            return sign
        own, its = own + 1, its + 1


def _keep_distinct(rivals: Any, ranked: Any, count: int) -> int:
    """Drop from `ranked` what `Machine.analyze` would. Return how many are kept, or `LEFT_TO_PYTHON`."""
    kept = 0
    for place in range(count):
        rival = ranked[place]
        is_new = rivals[rival + GROUP] != DOUBTFUL or rivals[ranked[0] + GROUP] == DOUBTFUL
        for earlier in range(kept):
            other = ranked[earlier]
            if rivals[rival + ALL_IDS] == rivals[other + ALL_IDS]:
                if (rivals[rival + ALL_TRAITS] | rivals[other + ALL_TRAITS]) & ENDS_RING:
                    return LEFT_TO_PYTHON
                is_respelled = rivals[rival + GROUP] != rivals[other + GROUP]
                is_new &= not is_respelled and rivals[rival + ALL_GLOSSES] != rivals[other + ALL_GLOSSES]
        if is_new:
            ranked[kept] = rival
            kept += 1
    return kept


def _repeats(text: Any, lines: Any, last: int) -> bool:
    size = lines[last + 1] - lines[last]
    for line in range(last):
        if lines[line + 1] - lines[line] == size and not compare_bytes(text, lines[line], lines[last], size):
            return True
    return False


def _run(
    table: Any,
    cut: Any,
    words: Any,
    word: int,
    rivals: Any,
    rival: int,
    number: int,
    entry: int,
    features: Any,
    out: Any,
    at: int,
) -> int:
    """Follow the program from an entry, for a word and one of its paths or -1. Return where the text ends."""
    program, rows, width = table.program, table.rows, table.width
    row = first = last = 0
    if rival >= 0:
        row = PATH_WIDTH * rivals[rival + PATH]
        first, last = cut.rows[row + FIRST_UNIT], cut.rows[row + END_UNIT]
    low, high, depth = first, last, -1  # the units of one of several lemmas, and its number
    step = program[entry]
    while program[step] != STOP:
        action, operand, other = program[step], program[step + 1], program[step + 2]
        step += STEP
        if action <= INDENT:
            for _ in range(1 if action == LITERAL else min(number, 1) if action == BETWEEN else depth):
                at = _put(out, at, table.text, operand, other)
        elif action <= SPELLING:
            spelling = word if action == TYPED else words.first_spelling + rivals[rival + SPELLED_AS]
            at = _put(out, at, words.text, words.starts[spelling], words.starts[spelling + 1] - 1)
        elif action <= LEMMA:
            text = width * cut.rows[row + ROOT_UNIT] + TEXTS + operand
            stem = width * cut.rows[row + STEM_UNIT] + TEXTS + operand
            if action == LEMMA and rows[stem] < rows[stem + 1]:
                text = stem
            elif action == REMARK:
                text = 0 if depth > 0 else width * cut.rows[row + WEIGHT_UNIT]
                text += TEXTS + operand + (rivals[rival + GROUP] > SAME)
            at = _put(out, at, table.text, rows[text], rows[text + 1])
        elif action <= EACH_BY_LAYER:
            root = head = first
            if action == EACH_BY_LAYER:
                root, head = _root_and_head(table, cut, row)
            for place in range(low, high):
                text = width * cut.units[place] + TEXTS + operand + (root < place <= head)
                if rows[text] < rows[text + 1]:
                    at, other = _put(out, at, table.text, rows[text] + other, rows[text + 1]), 0
        elif action == FEATURES:
            at = _put_features(table, cut, row, operand, other, features, out, at)
        elif action == NEXT_LEMMA:
            is_last = depth >= 0 and (low == first if other else high == last)
            if is_last:
                low, high, depth, step = first, last, -1, operand
            else:
                edge = (low if other else high) if depth >= 0 else (last if other else first)
                low, high = _lemma_beside(table, cut.units, edge, first, last, other)
                depth += 1
        else:
            jumps = True
            for place in range(first, last if action == JUMP_IF_NONE else first):
                text = width * cut.units[place] + TEXTS + other
                jumps &= rows[text] == rows[text + 1]
            if jumps:
                step = operand
    return at


def _put(out: Any, at: int, text: Any, start: int, end: int) -> int:
    """Copy some text if there is room for it, and return where it would end."""
    if at + end - start <= out.room:
        if end - start <= SHORT:
            copy_bytes(out.text, at, text, start, SHORT)
        else:
            copy_bytes(out.text, at, text, start, end - start)
    return at + end - start


def _lemma_beside(table: Any, units: Any, edge: int, first: int, last: int, backwards: int) -> tuple[int, int]:
    """Return the range of the units of the lemma that starts at an edge, or with `backwards` that ends there."""
    direction = -1 if backwards else 1
    place = edge + direction
    while first < place < last and not table.rows[table.width * units[place] + TRAITS] & STARTS_LEMMA:
        place += direction
    return max(min(place, edge), first), min(max(place, edge), last)


def _root_and_head(table: Any, cut: Any, row: int) -> tuple[int, int]:
    """Return the places of the root and of the last suffix that derives, or else of the root again."""
    root = head = -1
    for place in range(cut.rows[row + FIRST_UNIT], cut.rows[row + END_UNIT]):
        if cut.units[place] == cut.rows[row + ROOT_UNIT]:
            root = head = place
        elif table.rows[table.width * cut.units[place] + TRAITS] & DERIVES:
            head = place
    return root, head


def _put_features(table: Any, cut: Any, row: int, column: int, skip: int, features: Any, out: Any, at: int) -> int:
    """Write the head's text in a column, then the features, with the root's next text after the first of all these.

    `skip` bytes of the first feature are left out.
    """
    rows, width = table.rows, table.width
    root, head = _root_and_head(table, cut, row)
    unit = width * cut.units[head] if head >= 0 else 0
    size = _collect_features(table, cut, row, root, head, features)
    start, end = rows[unit + TEXTS + column], rows[unit + TEXTS + column + 1]
    place = 0
    if start == end and size:
        start, end, place = features[0] + skip, features[1], 3
    at = _put(out, at, table.text, start, end)
    homonym = width * cut.rows[row + ROOT_UNIT] + TEXTS + column + 1
    at = _put(out, at, table.text, rows[homonym], rows[homonym + 1])
    for feature in range(place, size, 3):
        at = _put(out, at, table.text, features[feature], features[feature + 1])
    return at


def _collect_features(table: Any, cut: Any, row: int, root: int, head: int, features: Any) -> int:
    """List the start, end and slot of each feature that `Analysis.unimorph` has. Return how many numbers that is."""
    rows, lists, width = table.rows, table.lists, table.width
    listed = rows[(width * cut.units[head] if head >= 0 else 0) + FEATURE_LIST]
    size = _add_features(lists, listed, ROOT_SLOT, features, 0)
    listed += 1 + 2 * lists[listed]
    unmarked = lists[listed]
    listed += 1
    for _ in range(max(unmarked, 1)):
        is_filled = False
        for place in range(cut.rows[row + FIRST_UNIT], cut.rows[row + END_UNIT]):
            unit = width * cut.units[place]
            if not root <= place <= head and (not unmarked or rows[unit + SLOT] == lists[listed]):
                size = _add_features(lists, rows[unit + FEATURE_LIST], rows[unit + SLOT], features, size)
                is_filled = True
        if unmarked:
            if not is_filled:
                size = _add_features(lists, listed + 1, lists[listed], features, size)
            listed += 2 + 2 * lists[listed + 1]
    return size


def _add_features(lists: Any, listed: int, slot: int, features: Any, size: int) -> int:
    """Add the features that no other slot has shown."""
    for feature in range(listed + 1, listed + 1 + 2 * lists[listed], 2):
        earlier = 0
        while earlier < size and features[earlier] != lists[feature]:
            earlier += 3
        if (earlier == size or features[earlier + 2] == slot) and size < 3 * MAX_FEATURES:
            features[size], features[size + 1], features[size + 2] = lists[feature], lists[feature + 1], slot
            size += 3
    return size


WRITE_WORDS = Kernel(write_words)
