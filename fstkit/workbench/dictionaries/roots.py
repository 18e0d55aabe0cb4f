"""Turning a dictionary's records into roots: choosing them, glossing them and numbering homonyms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import count
from typing import NamedTuple

from fstkit.errors import Source
from fstkit.grammar.alphabet import nfc
from fstkit.grammar.entries import SHARED_KEYS
from fstkit.grammar.model import Grammar
from fstkit.grammar.nodes import Text
from fstkit.grammar.roots import HOMONYM, ROOT_KEYS
from fstkit.grammar.table_file import MAPPING_COLUMNS, read_stems
from fstkit.workbench.dictionaries.records import NAMES, SPOILT, Record

AFFIX_TYPES = re.compile("fix|clitic")
JOINTS = re.compile(r"[-=~\s_.]+")
KEYS = (*ROOT_KEYS, *SHARED_KEYS)

Keys = dict[str, str]
Entry = dict[str, str | Keys]
"""A root as a lexicon file has it."""


class Skipped(NamedTuple):
    headword: str
    source: Source
    reason: str


class _Root(NamedTuple):
    headword: str
    number: str
    keys: Keys
    source: Source


class RootMaker:
    """`fields` says which field fills a key. `is_table` says that columns named like a root's keys are those keys."""

    def __init__(
        self, fields: Mapping[str, str], pos: Collection[str], grammar: Grammar | None, *, is_table: bool
    ) -> None:
        self.pos, self.grammar, self.is_table = {name.casefold() for name in pos}, grammar, is_table
        keys = [*KEYS, *(grammar.features if grammar else ())]
        self.names = {key: (key.casefold(),) for key in keys if is_table} | NAMES
        self.names |= {key: NAMES[name] if name == "pos" else (name,) for key, name in fields.items()}
        self.keys = list(dict.fromkeys(["gloss", *(key for key in self.names if key not in NAMES)]))
        self.taken = {root.name for root in grammar.roots} if grammar else set()
        self.known = {(root.headword, root.gloss) for root in grammar.roots} if grammar else set()

    def roots(self, records: Iterable[Record]) -> tuple[dict[str, Entry], list[Skipped]]:
        """Return the roots by their names in a lexicon, and the records that gave none."""
        records = list(records)
        present = {name for record in records for name in record.fields}
        main = next((name for name in self.names["root"] if name in present), "")
        found: dict[object, _Root] = {}
        skipped = []
        for record in records:
            root = self._root(record, main)
            identity = root.headword, root.number, tuple(root.keys.items())
            reason = record.fault or self._reason(record, root) or "it repeats an earlier entry" * (identity in found)
            if reason:
                skipped.append(Skipped(root.headword.lstrip(SPOILT), record.source, reason))
            else:
                found[identity] = root
        return self._named(list(found.values())), skipped

    def _field(self, record: Record, key: str) -> str:
        return next((record.fields[name] for name in self.names[key] if name in record.fields), "")

    def _root(self, record: Record, main: str) -> _Root:
        numbered = HOMONYM.fullmatch(record.fields.get(main, ""))
        headword, number = (numbered[1], (numbered[2] or "")[1:]) if numbered else ("", "")
        keys = {key: value for key in self.keys if main not in self.names[key] and (value := self._field(record, key))}
        if "gloss" in keys and not keys["gloss"].startswith(SPOILT):
            keys["gloss"] = _short_gloss(keys["gloss"])
        remarks = [self._field(record, "pos"), self._field(record, "definition"), keys.get("note", "")]
        used = {main, *(name for key, names in self.names.items() if key not in ("root", "gloss") for name in names)}
        used |= {name for name in self.names["gloss"] if _same_gloss(record.fields.get(name, ""), keys.get("gloss"))}
        remarks += [
            f"{name}: {value}"
            for name, value in record.fields.items()
            if name not in used and self.is_table and value != "-"
        ]
        if note := "; ".join(dict.fromkeys(r.replace(SPOILT, "") for r in remarks if r and r != keys.get("gloss"))):
            keys["note"] = note
        number = number or self._field(record, "homonym")
        number = number if re.fullmatch("[0-9]{1,6}", number) else ""
        return _Root(headword, number, {key: value for key, value in keys.items() if value}, record.source)

    def _reason(self, record: Record, root: _Root) -> str:
        headword, category = root.headword, self._field(record, "pos").casefold()
        if not any(map(str.isalnum, headword)):
            return "it has no headword"
        if any(text.startswith(SPOILT) for text in (headword, *root.keys.values())):
            return "the spreadsheet has turned a cell into a date, a truth value or an error"
        if headword[0] in "-=" or headword[-1] in "-=" or AFFIX_TYPES.search(self._field(record, "type")):
            return "it is an affix or a clitic, which belongs in a slot"
        if self.pos and category not in self.pos:
            return "it has another part of speech"
        if not self.grammar:
            return ""
        if (headword, root.keys.get("gloss", headword)) in self.known:
            return "the grammar has it already"
        letters = self.grammar.alphabet.split(root.keys.get("form", headword))
        if stray := next((letter for letter in letters if letter not in self.grammar.alphabet.symbols), None):
            return f"`{nfc(stray)}` is not among the grammar's letters"
        if (name := root.keys.get("class")) and self.grammar.classes and name not in self.grammar.classes:
            return f"the grammar has no class `{name}`"
        templates = [template.name for template in self.grammar.templates]
        kinds = [*templates, *(p.incorporates for template in self.grammar.templates for p in template.positions)]
        if "template" not in root.keys and len(templates) > 1 and "" not in templates:
            return "it names no template: see `--field template=FIELD`"
        if name := next((name for name in root.keys.get("template", "").split() if name not in kinds), None):
            return f"the grammar has no template `{name}`"
        return ""

    def _named(self, roots: list[_Root]) -> dict[str, Entry]:
        """Homonyms keep the dictionary's numbers where those are free, so a later import gives the same names."""
        spellings = Counter(root.headword for root in roots)
        spellings.update({headword for headword, _ in self.known})
        taken, names = set(self.taken), {}
        for index, root in enumerate(roots):
            name = f"{root.headword}/{root.number}" if root.number else root.headword
            if name not in taken and (root.number or spellings[name] == 1):
                names[index] = name
                taken.add(name)
        numbers = {headword: count(1) for headword in spellings}
        for index, root in enumerate(roots):
            if index not in names:
                names[index] = next(
                    n for number in numbers[root.headword] if (n := f"{root.headword}/{number}") not in taken
                )
        return {names[index].replace("\\", "\\\\"): _entry(root) for index, root in enumerate(roots)}


def _entry(root: _Root) -> Entry:
    entry: Entry = dict(root.keys)
    for key in root.keys.keys() & MAPPING_COLUMNS:
        stems = read_stems(key, Text(root.keys[key], root.source))
        entry[key] = {gloss.value: form.value for gloss, form in stems if isinstance(form, Text)}
    return entry


def _short_gloss(text: str) -> str:
    """Take the first meaning, without remarks in brackets, and join its words with dots. A lone `-` is none."""
    first = re.split(r"[;,] |;|\. ", re.sub(r"\([^()]*\)", "", text).strip(" ;,") or text)[0]
    return JOINTS.sub(".", first).strip(".") if any(map(str.isalnum, first)) else ""


def _same_gloss(text: str, gloss: str | None) -> bool:
    return JOINTS.sub(".", text).strip(".") == gloss
