r"""Toolbox (Shoebox) texts. A record is wrapped into bundles of aligned lines:

\ref 001
\tx dogs    bark
\mb dog -s  bark
\ge dog -PL bark
\ft Dogs bark.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from unicodedata import normalize

from fstkit.files.markers import read_fields
from fstkit.interlinear.aligned import AlignedColumn, Width, in_bytes, lay_out, usual_width
from fstkit.interlinear.columns import assemble, is_joiner, spoken_form
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.document import Document, Input, Revisions, edit_lines, one_line, pack_note, unpack_note
from fstkit.interlinear.marks import checksum, confidence_text, with_marks
from fstkit.interlinear.morph_cells import PREFIX, bare, is_line, side_of
from fstkit.interlinear.sentence import GAP, UNALIGNED, Layout, MorphCells, Sentence, Word
from fstkit.interlinear.toolbox_bundles import MARKS, NO_FIELD, Bundle, ToolboxRecord, aligned_line, read_records
from fstkit.interlinear.toolbox_markers import RESERVED, WRITTEN, choose_markers

# Written for a space inside a word or morph, where a real one would start a column.
SPACE = "␣"
OF_MORPHS = ("morphs", "gloss", "pos")


def read(source: Input) -> Document:
    fields = read_fields(source.text)
    roles, notices = choose_markers(fields, source)
    records = read_records(fields, roles, source)
    bundles = [bundle for record in records for bundle in record.bundles]

    def revise(revisions: Revisions, conventions: Conventions) -> str:
        pairs = [[bundle.fields.get(roles[role]) for role in ("words", "morphs")] for bundle in bundles[:2000]]
        lines = [(aligned_line(words), aligned_line(morphs)) for words, morphs in pairs if words and morphs]
        width = usual_width(lines[:200]) if source.encoding.startswith("utf") else len
        edits: dict[int, list[str]] = {}
        for number, (sentence, changed) in revisions.items():
            start = 0
            for bundle in records[number].bundles:
                own = slice(start, start + len(bundle.columns))
                if any(changed[own]):
                    columns = _revised_columns(bundle, sentence.words[own], changed[own], roles, conventions)
                    edits |= _edits(bundle, columns, _order(roles, conventions), width)
                start = own.stop
        return edit_lines(source.text, edits)

    sentences = [_sentence(record, roles, source) for record in records]
    return Document(sentences, revise, _layout(bundles, roles, {item.marker for item in fields}), notices)


def _layout(bundles: Sequence[Bundle], roles: Mapping[str, str], markers: set[str]) -> Layout:
    by_marker = {marker: role for role, marker in roles.items()}
    lines: dict[str, None] = {}
    for bundle in bundles:
        inner = {marker for column in bundle.columns[:3] for row in column.morphs for marker in row}
        lines |= {by_marker.get(marker, "\\" + marker): None for marker in bundle.fields if marker in inner}
    names = {role: marker for role, marker in roles.items() if marker in markers and role not in MARKS}
    return Layout("toolbox", names, tuple(lines))


def _word(column: AlignedColumn, roles: Mapping[str, str], unread: set[str]) -> Word:
    tiers = [roles[role] for role in OF_MORPHS]
    form = column.word.get(roles["words"], "")
    morphs = []
    for row in column.morphs:
        morph, gloss, pos = ("" if marker in unread else row.get(marker, "") for marker in tiers)
        details = tuple(("\\" + marker, row[marker]) for marker in row if marker not in tiers and marker not in unread)
        morphs.append(MorphCells(morph.replace(SPACE, " "), gloss, pos, details))
    if not morphs:
        gloss, pos = ("" if marker in unread else column.word.get(marker, "") for marker in tiers[1:])
        morphs = [MorphCells("", _closed_up(gloss), _closed_up(pos))]
    return assemble("" if form == GAP else form.replace(SPACE, " "), morphs)


def _closed_up(cell: str) -> str:
    return re.sub(r" (?=[-=])|(?<=[-=]) ", "", cell)


def _words(bundle: Bundle, roles: Mapping[str, str]) -> tuple[Word, ...]:
    words = [_word(column, roles, bundle.unsure) for column in bundle.columns]
    confidences, checksums = (bundle.fields.get(roles[role], NO_FIELD).value.split() for role in MARKS)
    # A confidence that was simply deleted has left an empty column.
    if confidences and len(confidences) != len(checksums or words):
        confidences = [column.word.get(roles["confidence"], "") for column in bundle.columns]
    return with_marks(words, confidences, checksums)


def _sentence(record: ToolboxRecord, roles: Mapping[str, str], source: Input) -> Sentence:
    fields, bundles = record.fields, record.bundles

    def value(role: str) -> str:
        return one_line(" ".join(item.value for item in fields if item.marker == roles[role]))

    def time(role: str) -> int | None:
        times = [source.time(item.value, 1000, item.lines[0]) for item in fields if item.marker == roles[role]]
        return times[0 if role == "start" else -1] if times else None

    words = tuple(word for bundle in bundles for word in _words(bundle, roles))
    if not any(roles["words"] in bundle.fields for bundle in bundles):
        words = tuple(replace(word, form=spoken_form(word)) for word in words)
    used = set(roles.values())
    strays = {bundle.fields[roles["pos"]] for bundle in bundles if roles["pos"] in bundle.unsure}
    others = [item for item in fields if item.marker not in used or item in strays]
    notes = [(item.marker, one_line(item.value)) for item in others if item.value.strip()]
    notes = [unpack_note(text) if name == "note" else (name, text) for name, text in notes]
    if not all(bundle.sure for bundle in bundles) and UNALIGNED not in notes:
        notes.append(UNALIGNED)
    # Runs of spaces in a translation separate alternatives, so they are kept.
    translation = " ".join(item.value.strip() for item in fields if item.marker == roles["translation"]).strip()
    return Sentence(
        words,
        translation,
        value("text"),
        value("id"),
        value("speaker"),
        time("start"),
        time("end"),
        tuple(notes),
        source.at(next((item for item in fields if item.marker in used), fields[0]).lines[0]),
    )


def _marker(line: str, roles: Mapping[str, str]) -> str:
    return line[1:] if is_line(line) else roles[line]


def _order(roles: Mapping[str, str], conventions: Conventions) -> list[str]:
    """Return the markers that may be written under the words, from the top down."""
    lines = conventions.layout("toolbox").lines
    if "gloss" not in lines:
        lines = ("gloss", *lines)
    return list(dict.fromkeys(_marker(line, roles) for line in ("morphs", *lines, "pos", *MARKS)))


def _rows(
    morphs: Sequence[MorphCells], forms: Sequence[str], roles: Mapping[str, str], conventions: Conventions
) -> list[dict[str, str]]:
    rows = conventions.rows(morphs, [SPACE.join(form.split()) for form in forms])
    return [{_marker(line, roles): cell for line, cell in row.items()} for row in rows]


def _revised_columns(
    bundle: Bundle, words: Sequence[Word], changed: Sequence[bool], roles: Mapping[str, str], conventions: Conventions
) -> list[AlignedColumn]:
    """Return a bundle's columns with the changed words in them, and every word's mark."""
    new = [word for word, is_changed in zip(words, changed, strict=True) if is_changed]
    by_word = {marker for column in bundle.columns for marker, cell in column.word.items() if cell not in ("", GAP)}
    has_morphs = any(column.morphs for column in bundle.columns)
    # The machine's morphs are no reason to divide the columns of a text that is glossed word by word.
    is_glossed_whole = roles["gloss"] in by_word
    adds_morphs = any(word.segmentation and (word.confidence is None or not is_glossed_whole) for word in new)
    columns = []
    for column, word, is_changed in zip(bundle.columns, words, changed, strict=True):
        cells, rows = dict(column.word), column.morphs
        if adds_morphs and not has_morphs:
            rows = [{roles[role]: _closed_up(cells.pop(roles[role], "")) for role in ("gloss", "pos")}]
        if is_changed and (has_morphs or adds_morphs):
            rows = _revised_rows(
                rows, word, roles, conventions, by_word - {roles["gloss"], roles["pos"]}, bundle.unsure
            )
        elif is_changed:
            cells[roles["gloss"]] = word.gloss
            if roles["pos"] not in bundle.unsure and word.pos:
                cells[roles["pos"]] = word.pos
        written = _word(AlignedColumn(cells, rows), roles, set())
        marked = replace(word, segmentation=written.segmentation, gloss=written.gloss)
        cells |= {roles["confidence"]: confidence_text(marked), roles["checksum"]: checksum(marked)}
        columns.append(AlignedColumn(cells, rows))
    return columns


def _revised_rows(
    old: Sequence[dict[str, str]],
    word: Word,
    roles: Mapping[str, str],
    conventions: Conventions,
    of_words: set[str],
    unsure: set[str],
) -> list[dict[str, str]]:
    """Return a word's new cells for each morph. Morphs that stay keep their spelling, and so does a cell that stays."""
    assert word.record
    morphs = list(word.record.morphs)
    if word.pos and not any(morph.pos for morph in morphs):
        stem = next((at for at, morph in enumerate(morphs) if side_of(morph.form) != PREFIX), 0)
        morphs[stem] = morphs[stem]._replace(pos=word.pos)
    forms = [row.get(roles["morphs"], "") for row in old]
    spelled = assemble("", [MorphCells(form.replace(SPACE, " ")) for form in forms]).segmentation
    count = sum(not is_joiner(form) for form in forms)
    is_same = bool(spelled) and normalize("NFC", spelled) == normalize("NFC", word.segmentation)
    stays = is_same and (len(forms) == 1 or count == len(morphs))
    rows = _rows(morphs, forms if stays else conventions.forms(morphs), roles, conventions)
    rows = [{marker: cell for marker, cell in row.items() if marker not in of_words | unsure} for row in rows]
    for marker in unsure & {marker for row in old for marker in row}:
        cells = [row.get(marker, "") for row in old]
        for row, cell in zip(rows, cells if stays else [one_line(" ".join(cells))], strict=False):
            row[marker] = cell
    if stays and len(rows) > 1:
        for row, was in zip(rows, old, strict=True):
            row |= {marker: cell for marker, cell in was.items() if is_joiner(row[roles["morphs"]]) and cell != GAP}
            row |= {marker: cell for marker, cell in was.items() if bare(cell) == bare(row.get(marker, ""))}
    return rows


def _edits(bundle: Bundle, columns: Sequence[AlignedColumn], order: list[str], width: Width) -> dict[int, list[str]]:
    """Lay a bundle out again, so that every line stays in its columns. The last two of `order` are the marks."""
    added = [marker for marker in order if marker not in bundle.fields]
    lines = lay_out(columns, [*bundle.fields, *added], width)
    edits: dict[int, list[str]] = {number: [] for item in bundle.fields.values() for number in item.lines}
    for marker, item in bundle.fields.items():
        was_empty = not set(item.value.split()) - {GAP}
        if lines[marker] or marker not in order[-2:]:
            edits[item.lines[0]] = [f"\\{marker} {lines[marker] or (item.value if was_empty else '')}".rstrip()]
    for marker in filter(lines.get, added):
        later = order[order.index(marker) :]
        first_below = min((bundle.fields[other].lines[0] for other in later if other in bundle.fields), default=None)
        above = [item.lines[0] for item in bundle.fields.values() if not first_below or item.lines[0] < first_below]
        edits[max(above, default=min(edits))].append(f"\\{marker} {lines[marker]}")
    return edits


def write(sentences: Sequence[Sentence], conventions: Conventions) -> str:
    roles = WRITTEN | dict(conventions.layout("toolbox").names)
    order = [roles["words"], *_order(roles, conventions)]
    lines = [r"\_sh v3.0  400  Text"]
    for sentence in sentences:
        columns = []
        for word in sentence.words:
            morphs = conventions.converted(word)
            cells = {
                "words": SPACE.join(word.form.split()),
                "confidence": confidence_text(word),
                "checksum": checksum(word),
            }
            rows = _rows(morphs, conventions.forms(morphs), roles, conventions)
            columns.append(AlignedColumn({roles[role]: cell for role, cell in cells.items()}, rows))
        aligned = lay_out(columns, order, in_bytes)
        values = {
            roles["start"]: "" if sentence.start is None else f"{sentence.start / 1000:.3f}",
            roles["end"]: "" if sentence.end is None else f"{sentence.end / 1000:.3f}",
            roles["speaker"]: one_line(sentence.speaker),
            roles["text"]: "" if sentence.text == sentence.spaced else one_line(sentence.text),
            **aligned,
            roles["translation"]: sentence.translation.replace("\n", " "),
        }
        lines += ["", f"\\{roles['id']} {one_line(sentence.id)}".rstrip()]
        lines += [f"\\{marker} {value}".rstrip() for marker, value in values.items() if value or marker == order[0]]
        for name, value in sentence.notes:
            is_marker = value and re.fullmatch(r"[^\W_][\w-]*", name) and name.lower() not in RESERVED
            if name not in order or name in roles.values() or not aligned[name]:
                is_free = is_marker and name not in roles.values()
                lines.append(one_line(f"\\{name} {value}" if is_free else "\\note " + pack_note(name, value)))
    return "\n".join(lines) + "\n"
