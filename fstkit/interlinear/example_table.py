"""Tables with a row for each sentence: CLDF's, and other CSV."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from unicodedata import normalize

from fstkit.files.csv_writing import csv_text, guard_formula, unguard_formula
from fstkit.files.grids import Row, markdown_line
from fstkit.files.tables import Table, fold_heading, parse_table
from fstkit.interlinear.columns import with_forms
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.document import (
    MAX_WORDS,
    Document,
    Input,
    Revisions,
    edit_lines,
    one_line,
    pack_note,
    unpack_note,
)
from fstkit.interlinear.headings import HEADINGS
from fstkit.interlinear.marks import mark_lines, with_marks
from fstkit.interlinear.sentence import GAP, Sentence, Word, line_up

SENTENCE_ROLES = ("text", "words", "morphs")


def read(source: Input) -> Document:
    table = _find_table(source)
    # CLDF tables may spell the tab between words as a backslash and a t.
    if source.separator.strip(" ") and any(source.separator in cell for row in table.rows for cell in row.cells):
        between_words = source.separator
    elif any("\t" in cell for row in table.rows for cell in row.cells):
        between_words = "\t"
    else:
        between_words = r"\t" if r"\t" in source.text else source.separator or " "
    sentences = [_sentence(row, table, between_words, source) for row in table.rows]

    def revise(revisions: Revisions, _: Conventions) -> str:
        changes = {
            table.rows[number].line: _new_cells(sentences[number], revision.sentence, between_words)
            for number, revision in revisions.items()
        }
        return _filled(source.text, table, changes)

    return Document(sentences, revise)


def _find_table(source: Input) -> Table:
    """Find the table by the user's names for its columns, and the usual names for the rest."""
    headings = {role: (name, *HEADINGS[role]) for role, name in source.tiers.items()}
    headings |= {role: names for role, names in HEADINGS.items() if role not in headings}
    table = parse_table(source.text, source.path, headings, verbatim=True, header_needed=False)
    top = table.header or next(iter(table.rows), Row(1, []))
    found = [cell.strip() for cell in top.cells]
    for role in source.tiers:
        source.named(role, found, "column")
    if table.columns.keys().isdisjoint(SENTENCE_ROLES):
        remedy = "Name the columns: `--tier text=NAME --tier morphs=NAME --tier gloss=NAME --tier translation=NAME`."
        raise source.error(f"no column holds sentences (found: {', '.join(found)[:200]})", remedy, top.line)
    return table


def _new_cells(old: Sentence, new: Sentence, between_words: str) -> dict[str, str]:
    """Return the cells that change, by role."""
    cells = {}
    for role, tier in (("morphs", "segmentation"), ("gloss", "gloss"), ("pos", "pos")):
        if [normalize("NFC", item) for item in new.line(tier)] != old.line(tier):
            items = new.line(tier) if between_words == " " else _items(new, tier)
            # The morphs tell the reader how many words there are, and CLDF wants as many glosses.
            gaps = [GAP] * (len(new.words) - len(items)) if items else []
            cells[role] = between_words.join(items + gaps)
    if "morphs" in cells and [word.form for word in old.words] != old.text.split():
        cells["words"] = between_words.join(new.line("form") if between_words == " " else _items(new, "form"))
    return cells | _marks(new)


def _marks(sentence: Sentence) -> dict[str, str]:
    return dict(zip(("confidence", "checksum"), mark_lines(sentence.words), strict=True))


def _filled(text: str, table: Table, changes: Mapping[int, Mapping[str, str]]) -> str:
    """Write the table again with new cells for the rows on some lines, adding the columns that it lacks."""
    assert table.header
    rows = {row.line: list(row.cells) for row in table.grid.rows}
    header, columns = rows[table.header.line], dict(table.columns)
    for role, names in HEADINGS.items():
        if role not in columns and any(cells.get(role) for cells in changes.values()):
            columns[role] = len(header)
            header.append(names[0])
    for line, cells in changes.items():
        rows[line] += [""] * (len(header) - len(rows[line]))
        for role, cell in cells.items():
            if role in columns:
                rows[line][columns[role]] = guard_formula(cell)
    if table.grid.is_markdown:
        edits = {line: [markdown_line(rows[line])] for line in (table.header.line, *changes)}
        if table.header.line + 1 not in rows:
            edits[table.header.line + 1] = [markdown_line(["---"] * len(header))]
        return edit_lines(text, edits)
    return csv_text((row if row != [""] else [] for row in rows.values()), table.grid.separator, guarded=False)


def _sentence(row: Row, table: Table, between_words: str, source: Input) -> Sentence:
    assert table.header
    table.check_width(row)
    cells = [unguard_formula(cell) for cell in row.cells]
    value = {role: unguard_formula(table.cell(row, role)).strip(" \n\xa0") for role in HEADINGS}
    others = [at for at, cell in enumerate(cells) if at not in table.columns.values() and cell.strip()]
    notes = [(table.header.cells[at].strip(), one_line(cells[at])) for at in others]
    if value["text"] == GAP:  # CLDF's text may not be empty
        value["text"] = ""
    notes += [unpack_note(line) for line in value["notes"].split("\n") if line]
    words = _words(value, between_words)
    source.check_length(len(words), row.line)
    return Sentence(
        with_marks(words, value["confidence"].split(), value["checksum"].split()),
        translation=value["translation"].strip(),
        text=one_line(value["text"]),
        id=one_line(value["original_id" if "original_id" in table.columns else "id"]),
        speaker=one_line(value["speaker"]),
        start=source.time(value["start"], 1, row.line),
        end=source.time(value["end"], 1, row.line),
        notes=tuple(notes),
        source=source.at(row.line),
    )


def _words(value: Mapping[str, str], between_words: str) -> tuple[Word, ...]:
    lines = [value[role] for role in ("words", "morphs", "gloss", "pos")]
    if between_words != " ":
        lines = [line.replace(between_words, "\t") for line in lines]
    # Where tabs separate the words, or there is one word, a space belongs to its item.
    by_tabs = any("\t" in line for line in lines) or len((lines[0] or lines[1] or value["text"]).split()) == 1
    forms, morphs, glosses, pos = (
        [one_line(item) for item in line.split("\t")] if line and by_tabs else line.split() for line in lines
    )
    if forms or not morphs:
        return line_up(forms or value["text"].split(), morphs, glosses, pos)
    words = line_up((), morphs, glosses, pos)
    if len(words) > MAX_WORDS:
        return words
    return with_forms(words[: len(morphs)], value["text"]) + words[len(morphs) :]


def _items(sentence: Sentence, tier: str) -> list[str]:
    return [getattr(word, tier) or GAP for word in sentence.words[: len(sentence.line(tier))]]


def write(sentences: Sequence[Sentence], _: Conventions, delimiter: str = ",") -> str:
    header, rows = table_rows(sentences)
    return csv_text([header, *([row.get(name, "") for name in header] for row in rows)], delimiter)


def table_rows(sentences: Sequence[Sentence]) -> tuple[list[str], list[dict[str, str]]]:
    """Return the header, and each row by heading.

    Notes get a column each as long as their names allow it, and otherwise share the column `Notes`.
    """
    reserved = {fold_heading(name) for names in HEADINGS.values() for name in names}
    extra: dict[str, int] = {}
    rows = []
    for sentence in sentences:
        own: dict[str, str] = {}
        last = -1
        for name, value in sentence.notes:
            if not value or fold_heading(name) in reserved or extra.setdefault(name, len(extra)) <= last:
                break
            own[name], last = value, extra[name]
        cells = {
            "id": sentence.id,
            "speaker": sentence.speaker,
            "start": "" if sentence.start is None else str(sentence.start),
            "end": "" if sentence.end is None else str(sentence.end),
            "text": sentence.text,
            "words": "" if _same_words(sentence) else "\t".join(_items(sentence, "form")),
            "morphs": "\t".join(_items(sentence, "segmentation")),
            "gloss": "\t".join(_items(sentence, "gloss")),
            "pos": "\t".join(_items(sentence, "pos")),
            "translation": sentence.translation,
            **_marks(sentence),
            "notes": "\n".join(pack_note(*note) for note in sentence.notes[len(own) :]),
        }
        rows.append({HEADINGS[role][0]: cell for role, cell in cells.items()} | own)
    always = ("ID", "Primary_Text", "Analyzed_Word", "Gloss", "Translated_Text")
    header = [name for name, *_ in HEADINGS.values() if name in always or any(row.get(name) for row in rows)] + list(
        extra
    )
    return header, rows


def _same_words(sentence: Sentence) -> bool:
    """Say whether the text and the morphs are enough to tell what the words are."""
    forms = [word.form for word in sentence.words]
    return forms == sentence.text.split() and len(sentence.line("segmentation")) in (0, len(forms))
