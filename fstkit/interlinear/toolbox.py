r"""Toolbox (Shoebox) texts. A record is wrapped into bundles of aligned lines:

\ref 001
\tx dogs    bark
\mb dog -s  bark
\ge dog -PL bark
\ft Dogs bark.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from fstkit.files.markers import MarkedField, read_fields
from fstkit.interlinear.aligned import (
    AlignedColumn,
    AlignedLine,
    Width,
    by_spelling,
    cut,
    in_bytes,
    lay_out,
    under,
    usual_width,
)
from fstkit.interlinear.columns import MorphCells, assemble, glosses_for, group, take_apart, unsegmented
from fstkit.interlinear.document import (
    Document,
    Input,
    edit_lines,
    is_new,
    one_line,
    pack_note,
    read_confidence,
    unpack_note,
)
from fstkit.interlinear.sentence import GAP, UNALIGNED, Sentence, Word

# The usual markers for each role. The first is the one that is written.
MARKERS = {
    "id": ("ref",),
    "text": ("fulltext",),
    "words": ("tx", "t", "wd", "w", "txt", "mot", "trs", "text"),
    "morphs": ("mb", "m", "mr", "mph", "morph"),
    "gloss": ("ge", "g", "gl", "gls", "gloss", "gn"),
    "pos": ("ps", "p", "pos"),
    "translation": ("ft", "fe", "fte", "ften", "l", "eng", "tr", "f", "fn", "ftn", "ftr", "ftf"),
    "confidence": ("conf",),
    "speaker": ("ELANParticipant", "speaker"),
    "start": ("ELANBegin",),
    "end": ("ELANEnd",),
}
WRITTEN = {role: names[0] for role, names in MARKERS.items()}
RESERVED = {name.lower() for names in MARKERS.values() for name in names} | {"note", "lx", "_sh"}
# Written for a space inside a word or morph, where a real one would start a column.
SPACE = "␣"
INTERLINEAR = ("words", "morphs", "gloss", "pos", "confidence")


def _line(item: MarkedField) -> AlignedLine:
    return AlignedLine(item.value, len(item.marker) + 2)


@dataclass
class Bundle:
    """One wrap of a record: its aligned lines, and their cells."""

    fields: dict[str, MarkedField] = field(default_factory=dict)
    columns: list[AlignedColumn] = field(default_factory=list)
    sure: bool = True


def read(source: Input) -> Document:
    fields = read_fields(source.text)
    roles = _roles(fields, source)
    records = [(record, _bundles(record, roles, source)) for record in _records(fields, roles)]
    records = [(record, bundles) for record, bundles in records if any(item.value.strip() for item in record)]
    sentences = [_sentence(record, bundles, roles, source) for record, bundles in records]

    def fill(glossed: Sequence[Sentence]) -> str:
        every = [bundle.fields for _, bundles in records for bundle in bundles]
        pairs = [(f[roles["words"]], f[roles["morphs"]]) for f in every if {roles["words"], roles["morphs"]} <= set(f)]
        width = usual_width([(_line(a), _line(b)) for a, b in pairs[:200]]) if source.encoding == "utf-8" else len
        edits: dict[int, list[str]] = {}
        for (_, bundles), old, new in zip(records, sentences, glossed, strict=True):
            changes = iter([b if is_new(a, b) else None for a, b in zip(old.words, new.words, strict=True)])
            for bundle in bundles:
                edits |= _fill(bundle, [next(changes) for _ in bundle.columns], roles, width)
        return edit_lines(source.text, edits)

    return Document(sentences, fill)


def _roles(fields: Sequence[MarkedField], source: Input) -> dict[str, str]:
    """Choose each role's marker: the user's, or the first usual one that is well filled, or the one to write."""
    filled = Counter[str]()
    for item in fields:
        filled[item.marker] += bool(item.value.strip())
    spelt = {marker.lower(): marker for marker in filled}
    roles = {role: source.named(role, filled, "marker") or "" for role in source.tiers}
    for role, names in MARKERS.items():
        present = [spelt[n.lower()] for n in names if n.lower() in spelt and spelt[n.lower()] not in roles.values()]
        most = max((filled[marker] for marker in present), default=0)
        is_short = role in ("morphs", "gloss") and roles["words"] == "t"  # `\t` goes with `\m` and `\g`
        usual = names[1] if is_short else names[0]
        free = usual if usual not in roles.values() else "fstkit-" + role
        roles.setdefault(role, next((marker for marker in present if filled[marker] >= most / 2), free))
    if "text" in source.tiers and roles["words"] not in filled and roles["morphs"] not in filled:
        roles["words"], roles["text"] = roles["text"], WRITTEN["text"]
    if "lx" in spelt and "words" not in source.tiers:
        remedy = "`fstkit import` reads dictionaries. For its example sentences, use `--tier words=xv`."
        raise source.error(r"this is a Toolbox dictionary (it has \lx), not a text", remedy)
    if roles["words"] not in filled and roles["morphs"] not in filled:
        found = " ".join("\\" + marker for marker in list(filled)[:20]) or "none"
        remedy = "Name them, as in `--tier words=tx --tier morphs=mb --tier gloss=ge --tier translation=ft`."
        raise source.error(f"cannot tell which marker holds the words (markers: {found})", remedy)
    return roles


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
        elif bundles and item.marker not in roles.values():
            bundles[-1].fields.setdefault(item.marker, item)
    if bundles[1:] and roles["words"] in bundles[0].fields and all(roles["words"] not in b.fields for b in bundles[1:]):
        bundles = [_unwrap(bundles, interlinear)]
    for bundle in bundles:
        _find_columns(bundle, roles)
    return bundles


def _unwrap(bundles: Sequence[Bundle], interlinear: set[str]) -> Bundle:
    """Join the wraps of a record whose words are all on one line."""
    joined = Bundle()
    for marker in dict.fromkeys(marker for bundle in bundles for marker in bundle.fields if marker in interlinear):
        parts = [bundle.fields[marker] for bundle in bundles if marker in bundle.fields]
        value = one_line(" ".join(part.value for part in parts))
        joined.fields[marker] = MarkedField(marker, value, tuple(number for part in parts for number in part.lines))
    return joined


def _find_columns(bundle: Bundle, roles: Mapping[str, str]) -> None:
    """Fill in the bundle's columns. Lines of other markers join them if they line up, or else leave the bundle."""
    words, morphs = (bundle.fields.get(roles[role], MarkedField("", "", ())) for role in ("words", "morphs"))
    runs, bundle.sure = _morphs_of_words(words, morphs)
    forms = words.value.split()
    forms += [""] * (len(runs) - len(forms))
    rows = [{morphs.marker: piece} for piece in morphs.value.split()]
    columns = [
        AlignedColumn({words.marker: form}, [rows[at] for at in run]) for form, run in zip(forms, runs, strict=True)
    ]
    has_morphs = bool(rows)
    for marker, item in list(bundle.fields.items()):
        if item is words or item is morphs:
            continue
        count = len(item.value.split())
        if marker in (roles["gloss"], roles["pos"], roles["confidence"]):
            by_morph = has_morphs and marker != roles["confidence"]
        else:
            by_morph = has_morphs and item.lines[0] > morphs.lines[0]
            if count != len(morphs.value.split() if by_morph else forms) or count < 2:
                del bundle.fields[marker]
                continue
        cells, sure = _cells(morphs if by_morph else words, item, grouped=not by_morph and count != len(forms))
        if not sure and marker != roles["gloss"]:
            del bundle.fields[marker]
            continue
        bundle.sure &= sure
        targets = rows if by_morph else [column.word for column in columns]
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
    runs, sure = under(_line(words), _line(morphs), group(pieces))
    if not pieces or (sure and all(runs) and len(runs) == len(forms)):
        return runs, sure
    spelt = by_spelling(forms, pieces)
    return (spelt, True) if spelt else (runs, sure)


def _cells(upper: MarkedField, lower: MarkedField, *, grouped: bool) -> tuple[list[str], bool]:
    """Return what lies under each item of the upper line, and whether that is sure. Affixes may be `grouped`."""
    items = lower.value.split()
    found, sure = under(_line(upper), _line(lower), group(items) if grouped else None)
    overflowing = None if sure else cut(_line(upper), _line(lower))
    if overflowing is not None:
        return overflowing, True
    return [" ".join(items[index] for index in cell) for cell in found], sure


def _word(column: AlignedColumn, roles: Mapping[str, str], has_forms: bool) -> Word:
    tiers = [roles[role] for role in ("morphs", "gloss", "pos")]
    form = column.word.get(roles["words"], "")
    confidence = read_confidence(column.word.get(roles["confidence"], ""))
    rows = column.morphs or [{m: re.sub(r" (?=[-=])|(?<=[-=]) ", "", cell) for m, cell in column.word.items()}]
    word = assemble(
        "" if form == GAP else form, [MorphCells(*(row.get(t, "") for t in tiers)) for row in rows], confidence
    )
    form = word.form if has_forms else unsegmented(word.segmentation)
    return replace(word, form=form.replace(SPACE, " "), segmentation=word.segmentation.replace(SPACE, " "))


def _sentence(
    record: Sequence[MarkedField], bundles: Sequence[Bundle], roles: Mapping[str, str], source: Input
) -> Sentence:
    def value(role: str) -> str:
        return one_line(" ".join(item.value for item in record if item.marker == roles[role]))

    def time(role: str) -> int | None:
        times = [source.time(item.value, 1000, item.lines[0]) for item in record if item.marker == roles[role]]
        return times[0 if role == "start" else -1] if times else None

    has_forms = any(roles["words"] in bundle.fields for bundle in bundles)
    used = set(roles.values())
    placed = {number for bundle in bundles for item in bundle.fields.values() for number in item.lines}
    strays = {item for item in record if item.marker == roles["pos"] and item.lines[0] not in placed}
    others = [item for item in record if item.marker not in used or item in strays]
    notes = [(item.marker, one_line(item.value)) for item in others if item.value.strip()]
    notes = [unpack_note(text) if name == "note" else (name, text) for name, text in notes]
    if not all(bundle.sure for bundle in bundles) and UNALIGNED not in notes:
        notes.append(UNALIGNED)
    # Runs of spaces in a translation separate alternatives, so they are kept.
    translation = " ".join(item.value.strip() for item in record if item.marker == roles["translation"]).strip()
    return Sentence(
        tuple(_word(column, roles, has_forms) for bundle in bundles for column in bundle.columns),
        translation,
        value("text"),
        value("id"),
        value("speaker"),
        time("start"),
        time("end"),
        tuple(notes),
        source.at(next((item for item in record if item.marker in used), record[0]).lines[0]),
    )


def _rows(word: Word, roles: Mapping[str, str]) -> list[dict[str, str]]:
    rows = take_apart(word)
    return [{roles["morphs"]: SPACE.join(m.split()), roles["gloss"]: g, roles["pos"]: p} for m, g, p in rows]


def _fill(
    bundle: Bundle, changes: Sequence[Word | None], roles: Mapping[str, str], width: Width
) -> dict[int, list[str]]:
    """Lay a bundle out again with its new glosses, so that every tier stays in its columns."""
    if not any(changes):
        return {}
    has_morphs = any(column.morphs for column in bundle.columns)
    by_word = not has_morphs and (
        any(
            column.word.get(roles[role], GAP) not in ("", GAP) for column in bundle.columns for role in ("gloss", "pos")
        )
        or not any(word.segmentation for word in changes if word)
    )
    columns = [
        _glossed(column, word, roles, by_word) if word else column
        for column, word in zip(bundle.columns, changes, strict=True)
    ]
    added = [roles[role] for role in ("morphs", "gloss", "confidence") if roles[role] not in bundle.fields]
    lines = lay_out(columns, [*bundle.fields, *added], width)
    edits: dict[int, list[str]] = {number: [] for item in bundle.fields.values() for number in item.lines}
    for marker, item in bundle.fields.items():
        edits[item.lines[0]] = [f"\\{marker} {lines[marker] or item.value}".rstrip()]
    for marker in filter(lines.get, added):
        above = {roles["morphs"]: INTERLINEAR[:1], roles["gloss"]: INTERLINEAR[:2]}.get(marker, INTERLINEAR)
        places = [bundle.fields[roles[role]].lines[0] for role in above if roles[role] in bundle.fields]
        edits[max(places, default=min(edits))].append(f"\\{marker} {lines[marker]}")
    return edits


def _glossed(column: AlignedColumn, word: Word, roles: Mapping[str, str], by_word: bool) -> AlignedColumn:
    """Put a gloss into a column: whole if the file glosses `by_word`, or else under its own morphs or new ones."""
    cells, rows = column.word | {roles["confidence"]: f"{word.confidence:.2f}"}, column.morphs
    forms = [row.get(roles["morphs"], "") for row in rows]
    if by_word:
        cells[roles["gloss"]] = word.gloss
    elif forms not in ([], [GAP]):
        rows = [row | {roles["gloss"]: new} for row, new in zip(rows, glosses_for(forms, word.gloss), strict=True)]
    else:
        first, *rest = _rows(word, roles)
        rows = [(rows[0] if rows else {}) | {marker: cell for marker, cell in first.items() if cell}, *rest]
    return AlignedColumn(cells, rows)


def write(sentences: Sequence[Sentence]) -> str:
    lines = [r"\_sh v3.0  400  Text"]
    for sentence in sentences:
        columns = []
        for word in sentence.words:
            confidence = "" if word.confidence is None else f"{word.confidence:.2f}"
            cells = {WRITTEN["words"]: SPACE.join(word.form.split()), WRITTEN["confidence"]: confidence}
            columns.append(AlignedColumn(cells, _rows(word, WRITTEN)))
        values = {
            "ELANBegin": "" if sentence.start is None else f"{sentence.start / 1000:.3f}",
            "ELANEnd": "" if sentence.end is None else f"{sentence.end / 1000:.3f}",
            "ELANParticipant": one_line(sentence.speaker),
            "fulltext": "" if sentence.text == sentence.spaced else one_line(sentence.text),
            **lay_out(columns, [WRITTEN[role] for role in INTERLINEAR], in_bytes),
            "ft": sentence.translation.replace("\n", " "),
        }
        lines += ["", f"\\ref {one_line(sentence.id)}".rstrip()]
        lines += [f"\\{marker} {value}".rstrip() for marker, value in values.items() if value or marker == "tx"]
        for name, value in sentence.notes:
            plain = value and re.fullmatch(r"[^\W_][\w-]*", name) and name.lower() not in RESERVED
            lines.append(one_line(f"\\{name} {value}" if plain else "\\note " + pack_note(name, value)))
    return "\n".join(lines) + "\n"
