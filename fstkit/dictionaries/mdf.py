r"""Toolbox dictionaries, with the markers of the Multi-Dictionary Formatter (Coward and Grimes 2000).

`\a` and `\u` are for Toolbox's parser: `\a` is another shape, unless a `\u` after it says what it is made of.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from fstkit.dictionaries.entry import Dictionary, DictionaryEntry, ListedAllomorph, ParsedForm, Sense
from fstkit.dictionaries.morph_types import bare, settle_type
from fstkit.errors import Source, bad_input
from fstkit.files.markers import read_fields

# The markers for each of MDF's three languages, in order of preference.
GLOSSES = {"en": ("ge", "re", "rex"), "national": ("gn", "rn"), "regional": ("gr", "rr")}
DEFINITIONS = {"en": ("de",), "national": ("dn",), "regional": ("dr",)}
MEANINGS = frozenset(marker for markers in (*GLOSSES.values(), *DEFINITIONS.values()) for marker in markers)
MAIN_GLOSSES = ("ge", "gn", "gr")
OF_THE_ENTRY = ("hm", "lc", "mn", "a", "u", "va")
INTERPRETED = MEANINGS | {*OF_THE_ENTRY, "se", "ps", "sn", "pd"}

BRACED_STYLE = re.compile(r"\|[a-z]{0,3}\{([^{}]*)\}")
PAIRED_STYLE = re.compile(r"\|[biu]([^|]*)\|r")
WORD_STYLE = re.compile(r"(?<![^\W_])(?:f[venrlsbi]|u[cbil]|sc):(\S+)")


def read_mdf(text: str, file: str, marker: str) -> Dictionary:
    """Read each record that starts with `marker`, and each subentry, as an entry."""
    records: list[tuple[Source, list[tuple[str, str]]]] = []
    for field in read_fields(text):
        name, value = field.marker.casefold(), without_styles(" ".join(field.value.split()))
        if name in (marker, "se"):
            records.append((Source(file, field.lines[0]), [(marker, value)]))
        elif records and (value or name == "sn"):
            records[-1][1].append((name, value))
    if not records:
        remedy = "Name the marker that starts an entry, as in `--field root=w`."
        raise bad_input(f"no entry starts with `\\{marker}`", remedy, file, 1)
    entries = [_entry(fields, source) for source, fields in records]
    return Dictionary("mdf", entries, interpreted=INTERPRETED | {marker})


def without_styles(text: str) -> str:
    """Take out the codes for fonts: `fv:word`, `|fv{some words}` and `|iitalics|r`."""
    if "|" in text:
        text = PAIRED_STYLE.sub(r"\1", BRACED_STYLE.sub(r"\1", text))
    return WORD_STYLE.sub(lambda styled: styled[1].replace("_", " "), text) if ":" in text else text


def _entry(record: Sequence[tuple[str, str]], source: Source) -> DictionaryEntry:
    (_, headword), *rest = record
    entry = DictionaryEntry(headword, source)
    for name, value in record:
        if name in OF_THE_ENTRY or not entry.fields:
            entry.fields.setdefault(name, value)
    entry.senses = _senses([(name, value) for name, value in rest if name not in OF_THE_ENTRY])
    entry.citation, entry.homonym = entry.fields.get("lc", ""), entry.fields.get("hm", "")
    if "mn" in entry.fields and not any(sense.meaning("") for sense in entry.senses):
        entry.fault = "it only refers to a main entry"
    settle_type(entry, "")
    _add_forms(entry, rest)
    return entry


def _add_forms(entry: DictionaryEntry, fields: Sequence[tuple[str, str]]) -> None:
    last_alternate = ""
    for name, value in fields:
        if name == "va":
            entry.variants += split_forms(value, entry.headword)
        elif name == "a":
            last_alternate = value
            entry.allomorphs += map(ListedAllomorph, split_forms(value, entry.headword))
        elif name == "u" and bare(value) != entry.headword:
            forms = list(split_forms(last_alternate, entry.headword))
            entry.allomorphs = [allomorph for allomorph in entry.allomorphs if allomorph.form not in forms]
            entry.parsed_forms += [ParsedForm(form, value) for form in forms or [entry.headword]]


def split_forms(text: str, headword: str) -> Iterator[str]:
    """Yield the forms in a list, without remarks in brackets, and without the homonym numbers that they refer to."""
    is_spelled_with_digits = any(map(str.isdigit, headword))
    for item in re.split(r"[;,]", re.sub(r"(?<!\S)\([^()]*\)(?![^\s;,])", "", text)):
        form = bare(item if is_spelled_with_digits else item.strip().rstrip("0123456789"))
        if form and form != headword:
            yield form


def _senses(fields: Sequence[tuple[str, str]]) -> list[Sense]:
    r"""Divide a record at `\sn` and `\ps`. Whether a part of speech stands above or below its gloss varies."""
    order = [name for name, _ in fields if name == "ps" or name in MEANINGS]
    gloss_first = order[:1] != ["ps"]
    groups: list[dict[str, str]] = [{}]
    for name, value in fields:
        if _starts_sense(name, groups[-1], gloss_first):
            groups.append({})
        if name in MEANINGS and name in groups[-1]:
            groups[-1][name] += "; " + value
        else:
            groups[-1].setdefault(name, value)
    first_pos = next((value for name, value in fields if name == "ps"), "")
    senses: list[Sense] = []
    for group in groups:
        above = senses[-1] if senses else Sense(pos=first_pos)
        sense = Sense(_by_language(group, GLOSSES), _by_language(group, DEFINITIONS), fields=group)
        sense.pos = group.get("ps", above.pos)
        sense.inflection_class = group.get("pd", above.inflection_class if sense.pos == above.pos else "")
        senses.append(sense)
    return senses


def _starts_sense(name: str, current: dict[str, str], gloss_first: bool) -> bool:
    if name == "sn":
        return not MEANINGS.isdisjoint(current)
    if name == "ps":
        return "ps" in current or (not gloss_first and not MEANINGS.isdisjoint(current))
    return gloss_first and name in MAIN_GLOSSES and name in current and "ps" in current


def _by_language(fields: dict[str, str], markers: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """A lone `*` or `-` says that there is none."""
    found = {}
    for language, names in markers.items():
        for name in names:
            if fields.get(name, "").strip("*- "):
                found[language] = fields[name]
                break
    return found
