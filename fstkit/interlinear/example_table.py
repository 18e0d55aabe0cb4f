"""Tables with a row for each sentence: CLDF example tables, and other CSV."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from fstkit.errors import bad_input
from fstkit.files import read_text
from fstkit.interlinear.columns import with_forms
from fstkit.interlinear.document import (
    Document,
    Input,
    is_new,
    one_line,
    pack_note,
    unpack_note,
    with_confidences,
    write_confidences,
)
from fstkit.interlinear.headings import HEADINGS, columns_by_role, fold_heading
from fstkit.interlinear.sentence import GAP, Sentence, line_up

CLDF_TERMS = {"primaryText": "text", "analyzedWord": "morphs", "gloss": "gloss", "translatedText": "translation"}
# What a spreadsheet would take for a formula. It is written after an apostrophe.
FORMULA = re.compile(r"'*[-=+@]")
TITLE_ROWS = 30
Row = tuple[int, list[str]]


def locate_examples(metadata: Path) -> tuple[Path, dict[str, str]]:
    """The example table that a CLDF metadata file describes, and its columns by role."""
    try:
        tables = json.loads(read_text(metadata))["tables"]
        table = next(table for table in tables if table.get("dc:conformsTo", "").endswith("#ExampleTable"))
        terms = {column.get("propertyUrl", "").rpartition("#")[2]: column for column in table["tableSchema"]["columns"]}
        columns = {role: str(terms[term]["name"]) for term, role in CLDF_TERMS.items() if term in terms}
        path = metadata.parent / table["url"]
        inside = path.resolve().is_relative_to(metadata.parent.resolve())
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration, RecursionError):
        raise bad_input("this describes no CLDF ExampleTable", "Give the table's CSV file itself.", metadata) from None
    if not inside:
        raise bad_input("the example table lies outside this folder", "Give the table's CSV file itself.", metadata)
    return path, columns


def read(source: Input) -> Document:
    delimiter, rows, top, columns = _find_table(source)
    header = rows[top][1]
    body = [at for at in range(top + 1, len(rows)) if any(map(str.strip, rows[at][1])) and rows[at][1] != header]
    # CLDF tables may spell the tab between words as a backslash and a t.
    tabs = any("\t" in cell for at in body for cell in rows[at][1])
    separator = "\t" if tabs else r"\t" if r"\t" in source.text else " "
    sentences = [_sentence(rows[at], header, columns, separator, source) for at in body]

    def fill(glossed: Sequence[Sentence]) -> str:
        table, places = [list(cells) for _, cells in rows], dict(columns)
        for at, old, new in zip(body, sentences, glossed, strict=True):
            if not any(map(is_new, old.words, new.words)):
                continue
            cells = {"confidence": write_confidences(new.words)}
            for role, tier in (("morphs", "segmentation"), ("gloss", "gloss")):
                if new.line(tier) != old.line(tier):
                    cells[role] = separator.join(new.line(tier) if separator == " " else _items(new, tier))
            for role in sorted(cells, key=list(HEADINGS).index):
                if role not in places:
                    places[role] = len(table[top])
                    table[top].append(HEADINGS[role][0])
                table[at] += [""] * (len(table[top]) - len(table[at]))
                table[at][places[role]] = _as_text(cells[role])
        for at in body:
            table[at] += [""] * (len(table[top]) - len(table[at]))
        return _csv(table, delimiter)

    return Document(sentences, fill)


def _find_table(source: Input) -> tuple[str, list[Row], int, dict[str, int]]:
    """Find the separator and the header: those by which most columns have a role."""
    options = []
    for delimiter in ",;\t|":
        for at, line in enumerate(source.text.split("\n", TITLE_ROWS)[:TITLE_ROWS], 1):
            cells = [cell.strip(' "') for cell in line.split(delimiter)]
            options.append((len(columns_by_role(cells, source.tiers)), len(cells), -at, delimiter, cells))
    *_, line_number, delimiter, cells = max(options, key=lambda option: (option[0], option[1] > 1, option[2]))
    for role in source.tiers:
        source.named(role, cells, "column")
    if not {"text", "words", "morphs"} & set(columns_by_role(cells, source.tiers)):
        remedy = "Name the columns: `--tier text=NAME --tier morphs=NAME --tier gloss=NAME --tier translation=NAME`."
        raise source.error(f"no column holds sentences (found: {', '.join(cells)[:200]})", remedy, -line_number)
    reader = csv.reader(io.StringIO(source.text), delimiter=delimiter, strict=True)
    rows: list[Row] = []
    start = 1
    try:
        for row in reader:
            rows.append((start, row))
            start = reader.line_num + 1
    except csv.Error as error:
        raise source.error(f"this row is not CSV: {error}", "Check its quotation marks.", start) from None
    top = max(at for at, (number, _) in enumerate(rows) if number <= -line_number)
    return delimiter, rows, top, columns_by_role(rows[top][1], source.tiers)


def _sentence(row: Row, header: Sequence[str], columns: Mapping[str, int], separator: str, source: Input) -> Sentence:
    number, cells = row
    if any(map(str.strip, cells[len(header) :])):
        remedy = "Put quotation marks around a cell that contains the separator."
        raise source.error(f"this row has {len(cells)} cells, and the header {len(header)}", remedy, number)
    cells = [cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell for cell in cells]
    cells += [""] * (len(header) - len(cells))
    value = {role: cells[columns[role]].strip(" \n\xa0") if role in columns else "" for role in HEADINGS}
    lines = [value[role] for role in ("words", "morphs", "gloss", "pos")]
    if separator != " ":
        lines = [line.replace(separator, "\t") for line in lines]
    # Where tabs separate the words, or there is one word, a space belongs to its item.
    by_tabs = any("\t" in line for line in lines) or len((lines[0] or lines[1] or value["text"]).split()) == 1
    forms, morphs, glosses, pos = (
        [one_line(item) for item in line.split("\t")] if line and by_tabs else line.split() for line in lines
    )
    source.check_length(len(forms or morphs), number)
    if forms or not morphs:
        words = line_up(forms or value["text"].split(), morphs, glosses, pos)
    else:
        words = line_up((), morphs, glosses, pos)
        words = with_forms(words[: len(morphs)], value["text"]) + words[len(morphs) :]
    others = [at for at, cell in enumerate(cells) if at not in columns.values() and cell.strip()]
    notes = [(header[at].strip(), one_line(cells[at])) for at in others]
    return Sentence(
        with_confidences(words, value["confidence"]),
        value["translation"].strip(),
        one_line(value["text"]),
        one_line(value["id"]),
        one_line(value["speaker"]),
        source.time(value["start"], 1, number),
        source.time(value["end"], 1, number),
        (*notes, *(unpack_note(line) for line in value["notes"].split("\n") if line)),
        source.at(number),
    )


def _items(sentence: Sentence, tier: str) -> list[str]:
    return [getattr(word, tier) or GAP for word in sentence.words[: len(sentence.line(tier))]]


def _as_text(cell: str) -> str:
    return "'" + cell if FORMULA.match(cell) else cell


def _csv(rows: Iterable[Iterable[str]], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def write(sentences: Sequence[Sentence], delimiter: str = ",") -> str:
    """Notes get a column each as long as their names allow it, and otherwise share the column `Notes`."""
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
            "confidence": write_confidences(sentence.words),
            "notes": "\n".join(pack_note(*note) for note in sentence.notes[len(own) :]),
        }
        rows.append({HEADINGS[role][0]: cell for role, cell in cells.items()} | own)
    always = ("ID", "Primary_Text", "Analyzed_Word", "Gloss", "Translated_Text")
    header = [name for name, *_ in HEADINGS.values() if name in always or any(row[name] for row in rows)] + list(extra)
    table = [header, *([row.get(name, "") for name in header] for row in rows)]
    return _csv((map(_as_text, cells) for cells in table), delimiter)


def _same_words(sentence: Sentence) -> bool:
    """Whether the text and the morphs are enough to tell what the words are."""
    forms = [word.form for word in sentence.words]
    return forms == sentence.text.split() and len(sentence.line("segmentation")) in (0, len(forms))
