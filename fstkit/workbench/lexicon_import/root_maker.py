"""Turning a dictionary's entries into roots: choosing them, glossing them and numbering homonyms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from fstkit.dictionaries import Dictionary, DictionaryEntry, Sense
from fstkit.dictionaries.entry import dotted, short_gloss
from fstkit.errors import Source
from fstkit.files.yaml_writing import Value
from fstkit.grammar.entries import SHARED_KEYS
from fstkit.grammar.model import Grammar
from fstkit.grammar.nodes import Items, Node, Text
from fstkit.grammar.roots import ROOT_KEYS
from fstkit.grammar.table_file import MAPPING_COLUMNS, read_stems, structured
from fstkit.workbench.lexicon_import.root_forms import FormWriter, in_pieces

KEYS = (*ROOT_KEYS, *SHARED_KEYS)
# What `--field` may fill beside a root's own keys.
ENTRY_KEYS = ("root", "pos", "homonym")
# A dictionary's columns of these names are notes, unless `--field` makes them keys.
OFTEN_NOTES = frozenset({"with", "weight", "melody"})
# YAML limits the length of a key.
MAX_HEADWORD_LENGTH = 250

RootKeys = dict[str, Value]
"""A root as a lexicon file has it."""


class Remark(NamedTuple):
    """Why an entry, or a part of it, was not imported."""

    headword: str
    source: Source
    reason: str


class _RootDraft(NamedTuple):
    """What the senses of an entry that inflect alike say of their root."""

    entry: DictionaryEntry
    homonym: str
    pos: str
    keys: dict[str, str]


class RootMaker:
    """`fields` says which field fills a key. In a table, a column that is named like a root's key fills it too."""

    def __init__(
        self, dictionary: Dictionary, fields: Mapping[str, str], pos: Collection[str], grammar: Grammar | None
    ) -> None:
        self.dictionary, self.grammar = dictionary, grammar
        self.pos = {name.casefold() for name in pos}
        self.is_table = dictionary.format == "table"
        keys = [*KEYS, *(grammar.features if grammar else ())] if self.is_table else []
        taken = (dictionary.interpreted - {"class"}) | OFTEN_NOTES
        self.fields = {key: key.casefold() for key in keys if key.casefold() not in taken}
        self.fields |= {key: name for key, name in fields.items() if key != "root"}
        self.used = dictionary.interpreted | set(self.fields.values())
        self.forms = FormWriter(grammar.alphabet if grammar else None)
        self.taken = {root.name for root in grammar.roots} if grammar else set()
        self.known = {(root.headword, root.gloss) for root in grammar.roots} if grammar else set()
        self.skipped: list[Remark] = []
        self.left_out: list[Remark] = []

    def roots(self) -> dict[str, RootKeys]:
        """Return the roots by their names in a lexicon. What gave none is then in `skipped` and `left_out`."""
        found: dict[object, _RootDraft] = {}
        for entry in self.dictionary.entries:
            for root in self._candidates(entry):
                identity = entry.headword, root.homonym, *root.keys.items(), *entry.allomorphs, *entry.variants
                reason = self._why_no_root(root) or self._why_not_in_grammar(root)
                if not reason and identity in found:
                    reason = "it repeats an earlier entry"
                if reason:
                    self.skipped.append(Remark(entry.as_written or entry.headword, entry.source, reason))
                else:
                    found[identity] = root
        roots = list(found.values())
        return {name: self._written(root) for name, root in zip(self._names(roots), roots, strict=True)}

    def _candidates(self, entry: DictionaryEntry) -> list[_RootDraft]:
        """Senses share a root unless they differ in their part of speech, their class or another key."""
        senses = [sense for sense in entry.all_senses if sense.pos or sense.meaning("")]
        senses = senses or entry.all_senses or [Sense()]
        if len(senses) == 1 or entry.fault or not entry.morph_type.is_root:
            return [self._candidate(entry, senses)]
        groups: dict[tuple[str, ...], list[Sense]] = {}
        for sense in senses:
            fields = named_fields(entry, sense, self.dictionary.language)
            keys = (fields.get(name, "") for key, name in self.fields.items() if key not in ("gloss", "note"))
            key = (sense.pos, sense.inflection_class, *keys)
            # What a later sense leaves unsaid, it shares with an earlier one.
            alike = (other for other in groups if other[0] == sense.pos and _agree(key, other))
            groups.setdefault(next(alike, key), []).append(sense)
        return [self._candidate(entry, senses) for senses in groups.values()]

    def _candidate(self, entry: DictionaryEntry, senses: Sequence[Sense]) -> _RootDraft:
        fields = [named_fields(entry, sense, self.dictionary.language) for sense in reversed(senses)]
        merged = {name: value for own in fields for name, value in own.items() if value}
        keys = {"gloss": ""} | {key: merged[name] for key, name in self.fields.items() if name in merged}
        pos, homonym = keys.pop("pos", senses[0].pos), keys.pop("homonym", entry.homonym)
        meanings = [keys["gloss"], *(sense.meaning(self.dictionary.language) for sense in senses)]
        meanings = list(dict.fromkeys(filter(short_gloss, meanings)))
        keys["gloss"] = short_gloss(meanings[0]) if meanings else ""
        inflection_class = merged.get("infl-class", "")
        if self.grammar and inflection_class in self.grammar.classes:
            keys.setdefault("class", inflection_class)
        notes = [pos, merged.get("definition", ""), keys.get("note", "")]
        notes += self._meaning_notes(meanings, merged.get("definition", ""))
        if inflection_class and inflection_class != keys.get("class"):
            notes.append(f"class: {inflection_class}")
        if entry.citation and entry.citation != entry.headword:
            notes.append(f"cited as {entry.citation}")
        notes += [f"{form}: {analysis}" for form, analysis in entry.parsed_forms]
        if self.is_table:
            notes += [f"{name}: {v}" for name, v in senses[0].fields.items() if name not in self.used and v != "-"]
        keys["note"] = "; ".join(dict.fromkeys(note for note in notes if note and note != keys["gloss"]))
        homonym = homonym if re.fullmatch("[0-9]{1,6}", homonym) else ""
        return _RootDraft(entry, homonym, pos, {key: value for key, value in keys.items() if value})

    @staticmethod
    def _meaning_notes(meanings: Sequence[str], definition: str) -> Iterator[str]:
        """Keep what the root's gloss leaves out: the rest of the first meaning, and the other meanings."""
        if meanings and dotted(meanings[0]) != short_gloss(meanings[0]) and meanings[0] != definition:
            yield f"gloss: {meanings[0]}"
        if others := [meaning for meaning in meanings[1:] if meaning != definition]:
            yield f"also: {'; '.join(others)}"

    def _why_no_root(self, root: _RootDraft) -> str:
        entry = root.entry
        if entry.fault:
            return entry.fault
        if not entry.morph_type.is_root:
            return "it is an affix or a clitic, which belongs in a slot"
        if not any(map(str.isalnum, entry.headword)):
            return "it has no headword"
        if len(entry.headword) > MAX_HEADWORD_LENGTH:
            return f"its headword has more than {MAX_HEADWORD_LENGTH:,} characters"
        if self.pos and root.pos.casefold() not in self.pos:
            return "it has another part of speech"
        return "it is in two pieces" if in_pieces(root.keys.get("form", entry.headword)) else ""

    def _why_not_in_grammar(self, root: _RootDraft) -> str:
        if not self.grammar:
            return ""
        headword, keys = root.entry.headword, root.keys
        if (headword, keys.get("gloss", headword)) in self.known:
            return "the grammar has it already"
        form = _given_form(root)
        if stray := isinstance(form, str) and self.forms.stray_letter(form):
            return f"`{stray}` is not among the grammar's letters"
        if "class" in keys and self.grammar.classes and keys["class"] not in self.grammar.classes:
            return f"the grammar has no class `{keys['class']}`"
        templates = [template.name for template in self.grammar.templates]
        if "template" not in keys and len(templates) > 1 and "" not in templates:
            return "it names no template: see `--field template=FIELD`"
        kinds = [*templates, *(p.incorporates for template in self.grammar.templates for p in template.positions)]
        unknown = [name for name in keys.get("template", "").split() if name not in kinds]
        return f"the grammar has no template `{unknown[0]}`" if unknown else ""

    def _names(self, roots: Sequence[_RootDraft]) -> list[str]:
        """Homonyms keep the dictionary's numbers where those are free, so a later import gives the same names."""
        spellings = Counter(root.entry.headword for root in roots)
        spellings.update({headword for headword, _ in self.known})
        taken, names = set(self.taken), {}
        for index, root in enumerate(roots):
            name = f"{root.entry.headword}/{root.homonym}" if root.homonym else root.entry.headword
            if name not in taken and (root.homonym or spellings[name] == 1):
                names[index] = name
                taken.add(name)
        numbers = {headword: count(1) for headword in spellings}
        for index, root in enumerate(roots):
            if index not in names:
                numbered = (f"{root.entry.headword}/{number}" for number in numbers[root.entry.headword])
                names[index] = next(name for name in numbered if name not in taken)
        return [names[index].replace("\\", "\\\\") for index in range(len(roots))]

    def _written(self, root: _RootDraft) -> RootKeys:
        entry = root.entry
        written: RootKeys = dict(root.keys)
        for key in root.keys.keys() & {*MAPPING_COLUMNS, "with"}:
            written[key] = _plain(read_stems(key, Text(root.keys[key], entry.source)))
        form = _given_form(root)
        left_out: list[str] = []
        if entry.allomorphs or entry.variants or entry.environments:
            if isinstance(form, str):
                form, left_out = self.forms.form(entry, form)
            else:
                left_out = ["its allomorphs and variants are left out, since its `form` lists others"]
        self.left_out += [Remark(entry.headword, entry.source, reason) for reason in left_out]
        if form != entry.headword:
            written["form"] = form
        if "note" in written:
            written["note"] = written.pop("note")
        return written


def _given_form(root: _RootDraft) -> Value:
    """Return the headword, or else the root's `form` field, which may list allomorphs as a grammar does."""
    if "form" not in root.keys:
        return root.entry.headword
    return _plain(structured(Text(root.keys["form"], root.entry.source)))


def _plain(node: Node) -> Value:
    if isinstance(node, Text):
        return node.value
    if isinstance(node, Items):
        return list(map(_plain, node.items))
    return {key.value: _plain(value) for key, value in node}


def named_fields(entry: DictionaryEntry, sense: Sense, language: str) -> dict[str, str]:
    """Return all that `--field` can name. A few names stand for the same thing in every format."""
    common = {
        "pos": sense.pos,
        "infl-class": sense.inflection_class,
        "gloss": sense.glosses.get(language, ""),
        "definition": sense.definitions.get(language, ""),
        "homonym": entry.homonym,
    }
    return {name: value for name, value in common.items() if value} | entry.fields | sense.fields


def _agree(later: Sequence[str], earlier: Sequence[str]) -> bool:
    return all(value in ("", other) for value, other in zip(later, earlier, strict=True))
