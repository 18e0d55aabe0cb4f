"""Making a lexicon file from a dictionary: a spreadsheet, LIFT or Toolbox."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from fstkit.errors import bad_input, suggest
from fstkit.files import StrPath, read_text
from fstkit.grammar.includes import MAX_GRAMMAR_FILE_BYTES
from fstkit.grammar.model import Grammar
from fstkit.language import LanguageLike, open_language
from fstkit.workbench.dictionaries.lexicon_file import check_unedited, write_lexicon
from fstkit.workbench.dictionaries.lift import read_lift
from fstkit.workbench.dictionaries.records import NAMES, Record
from fstkit.workbench.dictionaries.roots import KEYS, Entry, RootMaker, Skipped
from fstkit.workbench.dictionaries.sheets import read_csv, read_xlsx
from fstkit.workbench.dictionaries.toolbox import is_toolbox, read_toolbox
from fstkit.workbench.wording import counted, listed

OTHER_ENCODING = "Save the file as UTF-8, or name its encoding, as in `--encoding cp1252`."


@dataclass(frozen=True)
class Imported:
    roots: Mapping[str, Entry]
    skipped: Sequence[Skipped]

    def skipped_by_reason(self) -> dict[str, list[Skipped]]:
        groups: dict[str, list[Skipped]] = {}
        for entry in self.skipped:
            groups.setdefault(entry.reason, []).append(entry)
        return groups


def import_dictionary(
    file: StrPath,
    output: StrPath,
    *,
    grammar: LanguageLike | None = None,
    pos: Sequence[str] = (),
    fields: Mapping[str, str] | None = None,
    language: str | None = None,
    encoding: str = "utf-8",
) -> Imported:
    """Write a dictionary's roots as a YAML lexicon. An `output` that has been edited is refused.

    `fields` says which column, marker or trait fills a key, as in `{"class": "ps"}`. With a `grammar`, the entries that
    it has already or could not build are skipped. `pos` keeps only some parts of speech.
    """
    if Path(output).suffix.lower() not in (".yaml", ".yml"):
        raise bad_input("a lexicon's file name ends in `.yaml`", f"Use `-o {Path(output).stem}.yaml`.", output)
    check_unedited(output)
    source = _without(open_language(grammar).grammar, Path(output)) if grammar else None
    names = {key: name.lstrip("\\").casefold() for key, name in (fields or {}).items()}
    records, is_table = _read(os.fspath(file), names.get("root"), language, encoding)
    _check_names(names, records, source)
    result = Imported(*RootMaker(names, pos, source, is_table=is_table).roots(records))
    if not result.roots:
        reasons = (
            f"{counted(len(found), 'entry', 'entries')}: {why}" for why, found in result.skipped_by_reason().items()
        )
        remedy = f"Skipped {listed(reasons)}." if records else "Add entries below the header."
        raise bad_input("this dictionary gives no root", remedy, file)
    write_lexicon(output, Path(file).name, result.roots, result.skipped)
    return result


def _without(grammar: Grammar, output: Path) -> Grammar:
    """The roots of the file that is to be replaced do not count as known."""
    replaced = {file for file in grammar.files if Path(file).resolve() == output.resolve()}
    return replace(grammar, roots=tuple(root for root in grammar.roots if root.source.file not in replaced))


def _read(file: str, headword: str | None, language: str | None, encoding: str) -> tuple[list[Record], bool]:
    """Return the records, and whether they are the rows of a table."""
    suffix, headwords = Path(file).suffix.lower(), (headword,) if headword else NAMES["root"]
    if suffix in (".xlsx", ".xlsm"):
        return read_xlsx(file, headwords), True
    if suffix in (".xls", ".ods", ".numbers"):
        raise bad_input(f"a `{suffix}` workbook is not read", "Save it as XLSX or CSV.", file)
    text = read_text(file, encoding=encoding, remedy=OTHER_ENCODING, limit=4 * MAX_GRAMMAR_FILE_BYTES)
    if suffix not in (".csv", ".tsv"):
        if suffix in (".lift", ".xml") or text.lstrip().startswith("<"):
            return list(read_lift(text, file, language)), False
        if is_toolbox(text):
            return list(read_toolbox(text, file, headword or "lx")), False
    return list(read_csv(text, file, headwords)), True


def _check_names(names: Mapping[str, str], records: Sequence[Record], grammar: Grammar | None) -> None:
    present = list(dict.fromkeys(name for record in records for name in record.fields))
    keys = [*KEYS, "root", "pos", "homonym", *(grammar.features if grammar else ())]
    for key, name in names.items():
        if key not in keys:
            raise bad_input(f"a root has no key `{key}`", f"{suggest(key, keys)} A feature needs `--grammar`.")
        if name not in present and not (name == "pos" and set(NAMES["pos"]) & set(present)):
            raise bad_input(f"no entry has a field `{name}`", suggest(name, present))
