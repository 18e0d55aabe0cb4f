"""The records of a Toolbox text, and the columns of their aligned lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from fstkit.files.markers import MarkedField
from fstkit.interlinear.aligned import AlignedColumn, AlignedLine, by_spelling, cut, under
from fstkit.interlinear.columns import group
from fstkit.interlinear.document import Input, one_line
from fstkit.interlinear.toolbox_markers import MARKERS

MARKS = ("confidence", "checksum")
INTERLINEAR = ("words", "morphs", "gloss", "pos", *MARKS)
# Further markers whose names say that they are aligned, and those whose names say that they are prose.
ALIGNED = re.compile(r"g[a-z]{0,2}|gl\w+|ps\w?|pos|mot|wd", re.IGNORECASE)
PROSE = re.compile("|".join([*MARKERS["translation"], r"ft\w*|n|nq|nt\w*|notes?|com\w*|cmt?|lit|lt"]), re.IGNORECASE)
NO_FIELD = MarkedField("", "", ())


def aligned_line(item: MarkedField) -> AlignedLine:
    return AlignedLine(item.value, len(item.marker) + 2)


@dataclass
class Bundle:
    """One wrap of a record: its aligned lines, and their cells.

    `sure` says whether the morphs and glosses are known to lie under their words. The cells of the `unsure` markers
    are only the nearest ones: they keep their places when the lines are padded again, but are not read.
    """

    fields: dict[str, MarkedField] = field(default_factory=dict)
    columns: list[AlignedColumn] = field(default_factory=list)
    sure: bool = True
    unsure: set[str] = field(default_factory=set)


@dataclass
class ToolboxRecord:
    fields: list[MarkedField]
    bundles: list[Bundle]


def read_records(fields: Sequence[MarkedField], roles: Mapping[str, str], source: Input) -> list[ToolboxRecord]:
    filled = [own for own in _records(fields, roles) if any(item.value.strip() for item in own)]
    records = [ToolboxRecord(own, _bundles(own, roles, source)) for own in filled]
    bundles = [bundle for record in records for bundle in record.bundles]
    known = {line[1:] for line in source.usual("toolbox").lines if line.startswith("\\")}
    aligned = _further_lines(bundles, roles, known) | set(roles.values())
    for bundle in bundles:
        bundle.fields = {marker: item for marker, item in bundle.fields.items() if marker in aligned}
        _find_columns(bundle, roles)
    return records


def _records(fields: Sequence[MarkedField], roles: Mapping[str, str]) -> Iterator[list[MarkedField]]:
    """A record starts at its reference, or at words that follow a finished sentence."""
    markers = {item.marker for item in fields}
    first = roles["words"] if roles["words"] in markers else roles["morphs"]
    wraps = roles["id"] in markers or roles["translation"] in markers
    record: list[MarkedField] = []
    has_id = has_words = finished = False
    for item in fields:
        if item.marker.startswith("_"):
            continue
        if (item.marker == roles["id"] and (has_id or has_words)) or (item.marker == first and finished):
            yield record
            record, has_id, has_words, finished = [], False, False, False
        record.append(item)
        has_id |= item.marker == roles["id"]
        has_words |= item.marker == first
        finished |= has_words and (item.marker == roles["translation"] or not wraps)
    if record:
        yield record


def _bundles(record: Sequence[MarkedField], roles: Mapping[str, str], source: Input) -> list[Bundle]:
    interlinear = {roles[role] for role in INTERLINEAR}
    bundles: list[Bundle] = []
    lengths = Counter[str]()
    for item in record:
        if item.marker in interlinear:
            if not bundles or item.marker in bundles[-1].fields:
                bundles.append(Bundle())
            bundles[-1].fields[item.marker] = item
            lengths[item.marker] += len(source.items(item.value, item.lines[0]))
            source.check_length(max(lengths[item.marker], len(bundles)), item.lines[0])
        elif bundles and item.marker not in roles.values() and not PROSE.fullmatch(item.marker):
            bundles[-1].fields.setdefault(item.marker, item)
    if bundles[1:] and roles["words"] in bundles[0].fields and all(roles["words"] not in b.fields for b in bundles[1:]):
        bundles = [_unwrap(bundles, interlinear)]
    return bundles


def _unwrap(bundles: Sequence[Bundle], interlinear: set[str]) -> Bundle:
    """Join the wraps of a record whose words are all on one line."""
    joined = Bundle()
    for marker in dict.fromkeys(marker for bundle in bundles for marker in bundle.fields if marker in interlinear):
        parts = [bundle.fields[marker] for bundle in bundles if marker in bundle.fields]
        value = one_line(" ".join(part.value for part in parts))
        joined.fields[marker] = MarkedField(marker, value, tuple(number for part in parts for number in part.lines))
    return joined


def _upper(bundle: Bundle, item: MarkedField, roles: Mapping[str, str]) -> MarkedField:
    """Return the line whose columns a line follows: the morphs, or the words."""
    words, morphs = (bundle.fields.get(roles[role], NO_FIELD) for role in ("words", "morphs"))
    if not morphs.value.strip() or item.marker in (roles[role] for role in MARKS):
        return words
    is_of_morphs = item.marker in (roles["gloss"], roles["pos"]) or item.lines[0] > morphs.lines[0]
    return morphs if is_of_morphs else words


def _further_lines(bundles: Sequence[Bundle], roles: Mapping[str, str], known: Collection[str]) -> set[str]:
    """Return the other markers that are aligned. The whole file decides, since prose fits the columns now and then."""
    fits, seen, padded = Counter[str](), Counter[str](), set()
    used = set(roles.values())
    for bundle in bundles:
        for marker, item in bundle.fields.items():
            if marker in used or seen[marker] >= 200:
                continue
            upper = _upper(bundle, item, roles)
            count, is_padded = len(upper.value.split()), "  " in item.value.strip()
            seen[marker] += 0
            if count > 1 and item.value.strip():
                seen[marker] += 1
                is_even = len(item.value.split()) == count
                if is_even or (is_padded and under(aligned_line(upper), aligned_line(item))[1]):
                    fits[marker] += 1
                    if is_padded:
                        padded.add(marker)

    def is_aligned(marker: str) -> bool:
        if marker in known or ALIGNED.fullmatch(marker):
            return marker in known or fits[marker] >= seen[marker] / 4
        return fits[marker] > seen[marker] / 2 and marker in padded

    return set(filter(is_aligned, seen))


def _find_columns(bundle: Bundle, roles: Mapping[str, str]) -> None:
    """Fill in the bundle's columns."""
    words, morphs = (bundle.fields.get(roles[role], NO_FIELD) for role in ("words", "morphs"))
    runs, bundle.sure = _morphs_of_words(words, morphs)
    forms = words.value.split()
    forms += [""] * (len(runs) - len(forms))
    rows = [{morphs.marker: piece} for piece in morphs.value.split()]
    columns = [
        AlignedColumn({words.marker: form}, [rows[at] for at in run]) for form, run in zip(forms, runs, strict=True)
    ]
    for marker, item in list(bundle.fields.items()):
        if item is words or item is morphs or not item.value.strip():
            continue
        upper = _upper(bundle, item, roles)
        by_morph = upper is morphs and bool(rows)
        cells, sure = _cells(upper, item, grouped=not by_morph and len(item.value.split()) != len(forms))
        targets = rows if by_morph else [column.word for column in columns]
        if marker == roles["gloss"]:
            bundle.sure &= sure
        elif not sure or len(cells) > len(targets):
            bundle.unsure.add(marker)
            if len(cells) > len(targets):
                cells[len(targets) - 1 :] = [" ".join(cells[len(targets) - 1 :])]
                del cells[len(targets) :]
        for at, cell in enumerate(cells):
            if at == len(targets):
                columns.append(AlignedColumn({}, [{}] if by_morph else []))
                targets.append(columns[-1].morphs[0] if by_morph else columns[-1].word)
            targets[at][marker] = cell
    bundle.columns = columns


def _morphs_of_words(words: MarkedField, morphs: MarkedField) -> tuple[list[list[int]], bool]:
    """Return which morphs belong to each word, by their columns or else by their letters, and whether that is sure."""
    forms, pieces = words.value.split(), morphs.value.split()
    if not forms:
        return [list(run) for run in group(pieces)], True
    runs, sure = under(aligned_line(words), aligned_line(morphs), group(pieces))
    if not pieces or (sure and all(runs) and len(runs) == len(forms)):
        return runs, sure
    spelt = by_spelling(forms, pieces)
    return (spelt, True) if spelt else (runs, sure)


def _cells(upper: MarkedField, lower: MarkedField, *, grouped: bool) -> tuple[list[str], bool]:
    """Return what lies under each item of the upper line, and whether that is sure. Affixes may be `grouped`."""
    items = lower.value.split()
    found, sure = under(aligned_line(upper), aligned_line(lower), group(items) if grouped else None)
    overflowing = None if sure else cut(aligned_line(upper), aligned_line(lower))
    if overflowing is not None:
        return overflowing, True
    return [" ".join(items[index] for index in cell) for cell in found], sure
