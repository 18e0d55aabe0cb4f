"""Dictionaries in LIFT, Toolbox or a spreadsheet, read into one type of entry.

```python
dictionary = read_dictionary("lexicon.lift")
for entry in dictionary.usable:
    for sense in entry.all_senses:
        print(entry.headword, entry.morph_type, sense.pos, sense.gloss(dictionary.language))
```
"""

from __future__ import annotations

import os
import re
from pathlib import Path
from unicodedata import normalize

from fstkit.collector import collector_paused
from fstkit.dictionaries.entry import Dictionary, DictionaryEntry, ListedAllomorph, MorphType, ParsedForm, Sense
from fstkit.dictionaries.mdf import read_mdf
from fstkit.dictionaries.sheets import is_dictionary_table, read_sheets
from fstkit.errors import InputError, bad_input, suggest
from fstkit.files import StrPath, read_text
from fstkit.files.grids import MAX_TABLE_BYTES, is_workbook
from fstkit.interlinear.detection import interlinear_format, text_start

__all__ = [
    "Dictionary",
    "DictionaryEntry",
    "ListedAllomorph",
    "MorphType",
    "ParsedForm",
    "Sense",
    "dictionary_format",
    "read_dictionary",
]

OTHER_ENCODING = "Save the file as UTF-8, or name its encoding, as in `--encoding cp1252`."


def dictionary_format(path: StrPath) -> str | None:
    """Say whether a file is a dictionary in `lift`, in `mdf` (Toolbox) or in a `table`.

    A table counts if it has headwords with glosses or parts of speech, and holds no inflected forms or sentences.
    """
    if not Path(path).is_file():
        return None
    if not is_workbook(path):
        start = text_start(path)
        if start.lstrip().startswith("<"):
            return "lift" if re.search(r"<lift[\s>/]", start) else None
        if re.search(r"^[ \t]*\\lx\s", start, re.MULTILINE | re.IGNORECASE):
            return "mdf"
        if interlinear_format(path):
            return None
    try:
        return "table" if is_dictionary_table(path) else None
    except InputError:
        return None


@collector_paused()
def read_dictionary(
    path: StrPath,
    *,
    language: str | None = None,
    writing_system: str | None = None,
    headword_field: str | None = None,
    encoding: str = "utf-8",
) -> Dictionary:
    """Read a dictionary, whose format is told from its name and contents.

    `language` is that of the glosses and `writing_system` that of a LIFT file's headwords; each is by default the
    commonest. `headword_field` is the marker or column that holds the headword, where it is not a usual one.
    """
    file, suffix = os.fspath(path), Path(path).suffix.lower()
    text = None
    if not is_workbook(path):
        text = normalize("NFC", read_text(path, encoding=encoding, remedy=OTHER_ENCODING, limit=MAX_TABLE_BYTES))
    if text is None or suffix in (".csv", ".tsv"):
        dictionary = read_sheets(text, file, headword_field)
    elif suffix in (".lift", ".xml") or text.lstrip().startswith("<"):
        from fstkit.dictionaries.lift import read_lift

        dictionary = read_lift(text, file, writing_system)
    elif any(re.match(r"\s*\\\w+(\s|$)", line) for line in text.split("\n", 50)[:50]):
        dictionary = read_mdf(text, file, headword_field or "lx")
    else:
        dictionary = read_sheets(text, file, headword_field)
    if writing_system and dictionary.format != "lift":
        raise bad_input("only a LIFT file has writing systems", "Name the field, as in `--field root=ph`.", file)
    languages = dictionary.gloss_languages()
    if language and language not in languages and dictionary.format == "lift":
        raise bad_input(f"no gloss is in the language `{language}`", suggest(language, languages), file)
    dictionary.language = language if language and language in languages else next(iter(languages), "")
    return dictionary
