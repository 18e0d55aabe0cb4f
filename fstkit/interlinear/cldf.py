"""CLDF datasets: a table of examples, and the metadata that says which column is which."""

from __future__ import annotations

import csv
import io
import json
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from fstkit.errors import InputError, bad_input
from fstkit.files import StrPath, note_input, read_text
from fstkit.files.csv_writing import csv_text
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.example_table import table_rows
from fstkit.interlinear.sentence import GAP, Sentence

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
ROLES = {"id": "id", "primaryText": "text", "analyzedWord": "morphs", "gloss": "gloss", "translatedText": "translation"}
WRITTEN_TERMS = {
    "ID": "id",
    "Language_ID": "languageReference",
    "Primary_Text": "primaryText",
    "Analyzed_Word": "analyzedWord",
    "Gloss": "gloss",
    "Translated_Text": "translatedText",
    "Comment": "comment",
}
BY_WORD = ("Words", "Analyzed_Word", "Gloss", "Part_Of_Speech")
IDENTIFIER = r"[a-zA-Z0-9_\-]+"
REMEDY = "Give the table's CSV file itself."


class ExampleTable(NamedTuple):
    """Where a dataset has its examples, its columns by role, and what stands between words."""

    path: Path
    columns: dict[str, str]
    separator: str
    encoding: str


def is_metadata(path: StrPath) -> bool:
    return Path(path).name.endswith("metadata.json")


def locate_examples(path: Path) -> ExampleTable | None:
    """Find the examples of a dataset that is given by its folder, its metadata or its table. None for other files."""
    if is_metadata(path):
        return _described(path)
    if not path.is_dir() and path.suffix.lower() != ".csv":
        return None
    refusal = None
    for metadata in sorted((path if path.is_dir() else path.parent).glob("*metadata.json")):
        try:
            if path.is_dir() or json.dumps(path.name) in metadata.read_text("utf-8", "replace"):
                table = _described(metadata)
                if path.is_dir() or table.path == path:
                    return table
        except (InputError, OSError) as error:
            refusal = error
    if path.is_dir() and isinstance(refusal, InputError):
        raise refusal
    return None


def _described(metadata: Path) -> ExampleTable:
    from csvw import TableGroup

    try:
        described = json.loads(read_text(metadata))
        note_input(*(metadata.parent / table["url"] for table in described["tables"] if "url" in table))
        own = next(table for table in described["tables"] if table.get("dc:conformsTo", "").endswith("#ExampleTable"))
        # Only what the file itself says is passed on, since csvw would download a schema or dialect given by address.
        if not all(
            isinstance(part.get(key, {}), dict) for part in (described, own) for key in ("tableSchema", "dialect")
        ):
            raise ValueError("a part is elsewhere")
        with warnings.catch_warnings(action="ignore"):
            kept = {key: described[key] for key in ("dialect", "separator") if key in described}
            group = TableGroup.fromvalue(kept | {"tables": [own]})
        table = group.tables[0]
        terms = {str(column.propertyUrl).rpartition("#")[2]: column for column in table.tableSchema.columns}
        columns = {role: str(terms[term].header) for term, role in ROLES.items() if term in terms}
        separators = [terms[term].inherit("separator") for term in ("analyzedWord", "gloss") if term in terms]
        dialect = table.dialect or group.dialect
        path = metadata.parent / own["url"]
        inside = path.resolve().is_relative_to(metadata.parent.resolve())
    except json.JSONDecodeError as error:
        raise bad_input(f"this is not valid JSON: {error.msg}", REMEDY, metadata, error.lineno) from None
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration, RecursionError, AssertionError):
        raise bad_input("this describes no CLDF ExampleTable", REMEDY, metadata) from None
    if not inside:
        raise bad_input("the example table lies outside this folder", REMEDY, metadata)
    return ExampleTable(path, columns, next(filter(None, separators), ""), dialect.encoding if dialect else "utf-8")


def dataset_paths(path: StrPath) -> tuple[Path, Path]:
    """Return where the table and the metadata go, for the name of a folder or of either file."""
    path = Path(path)
    if is_metadata(path):
        return path.with_name("examples.csv"), path
    if path.suffix and not path.is_dir():
        return path, path.with_name(path.name + "-metadata.json")
    return path / "examples.csv", path / "Generic-metadata.json"


def write(sentences: Sequence[Sentence], conventions: Conventions) -> str:
    """Return the table. References that CLDF does not take for identifiers move to the column `Original_ID`."""
    header, rows = table_rows(sentences)
    ids = [sentence.id for sentence in sentences]
    are_valid = len(set(ids)) == len(ids) and all(re.fullmatch(IDENTIFIER, name) and name[0] != "-" for name in ids)
    named = conventions.layout("flextext").names.get("words")
    for number, (sentence, row) in enumerate(zip(sentences, rows, strict=True), 1):
        if not are_valid:
            row["ID"], row["Original_ID"] = str(number), sentence.id
        own = sentence.layout.names.get("words") if sentence.layout and sentence.layout.format == "flextext" else ""
        row["Language_ID"] = named or dict(sentence.notes).get("Language_ID") or own or "und"
        row["Primary_Text"] = row["Primary_Text"] or GAP
        for name in ("Analyzed_Word", "Gloss"):  # each has an item for every word, or none
            if row[name]:
                row[name] += f"\t{GAP}" * (len(sentence.words) - 1 - row[name].count("\t"))
    header = list(dict.fromkeys(["ID", "Language_ID", *header, *([] if are_valid else ["Original_ID"])]))
    return csv_text([header, *([row.get(name, "") for name in header] for row in rows)])


def metadata_text(table: str, name: str) -> str:
    """Describe a table that `write` gave, and that is saved under a name."""
    columns: list[dict[str, object]] = []
    for heading in next(csv.reader(io.StringIO(table))):
        column: dict[str, object] = {"name": heading, "datatype": "string"}
        if not re.fullmatch(r"[A-Za-z]\w*", heading, re.ASCII):
            column = {"name": f"Note_{len(columns)}", "titles": heading, "datatype": "string"}
        if heading in WRITTEN_TERMS:
            column["propertyUrl"] = TERMS + WRITTEN_TERMS[heading]
        if heading in BY_WORD:
            column["separator"] = "\t"
        if heading in ("ID", "Language_ID", "Primary_Text"):
            column["required"] = True
        columns.append(column)
    schema = {"columns": columns, "primaryKey": ["ID"]}
    described = {
        "@context": ["http://www.w3.org/ns/csvw", {"@language": "en"}],
        "dc:conformsTo": TERMS + "Generic",
        "dialect": {"commentPrefix": None},
        "tables": [{"url": name, "dc:conformsTo": TERMS + "ExampleTable", "tableSchema": schema}],
    }
    return json.dumps(described, indent=2, ensure_ascii=False) + "\n"
