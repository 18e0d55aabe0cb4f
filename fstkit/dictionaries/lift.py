"""LIFT dictionaries, as FLEx and WeSay export them.

LIFT's `variant` is FLEx's allomorph. What FLEx calls a variant is an entry of its own, related to its main entry.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import product

from fstkit.dictionaries.entry import Dictionary, DictionaryEntry, ListedAllomorph, ParsedForm, Sense
from fstkit.dictionaries.morph_types import bare, settle_type
from fstkit.errors import Source, bad_input, suggest
from fstkit.files.safe_xml import Element, parse_xml

INFLECTED = re.compile(r"irreg|inflect|plural|past", re.IGNORECASE)
INTERPRETED = frozenset({"morph-type", "environment", "pos", "gloss", "definition", "infl-class", "homonym"})


def read_lift(text: str, file: str, writing_system: str | None) -> Dictionary:
    root = parse_xml(text, file, "lift", "Export the dictionary as LIFT again.", keep_spaces=True)
    spelled = Counter(root.xpath("entry/lexical-unit/form/@lang") or root.xpath("entry/citation/form/@lang"))
    systems = [str(name) for name, _ in spelled.most_common()]
    if writing_system:
        chosen = [name for name in systems if name.casefold() == writing_system.casefold()]
        if not chosen:
            cause = f"no headword is in the writing system `{writing_system}`"
            raise bad_input(cause, suggest(writing_system, systems), file)
        systems = list(dict.fromkeys(chosen + systems))
    elements = root.findall("entry")
    entries = [_entry(element, Source(file, element.sourceline), "".join(systems[:1])) for element in elements]
    _join_variants(elements, entries)
    return Dictionary("lift", entries, writing_systems=systems, interpreted=INTERPRETED)


def _entry(element: Element, source: Source, writing_system: str) -> DictionaryEntry:
    spellings, citations = _texts(element.iterfind("lexical-unit/form")), _texts(element.iterfind("citation/form"))
    entry = DictionaryEntry(
        spellings.get(writing_system) or citations.get(writing_system, ""),
        source,
        senses=[_sense(sense, Sense()) for sense in element.iterchildren("sense")],
        environments=_environments(element),
        allomorphs=_allomorphs(element, writing_system),
        citation=citations.get(writing_system, ""),
        homonym=element.get("order", ""),
        fields=_fields(element),
    )
    if element.get("dateDeleted"):
        entry.fault = "it has been deleted"
    elif spellings and not entry.headword:
        entry.headword, entry.fault = next(iter(spellings.values())), f"it is not spelled in `{writing_system}`"
    settle_type(entry, entry.fields.get("morph-type", ""))
    return entry


def _allomorphs(element: Element, writing_system: str) -> list[ListedAllomorph]:
    """Read an entry's other shapes. FLEx lists those of a circumfix by halves, as prefixes and suffixes."""
    is_circumfix = _fields(element).get("morph-type") == "circumfix"
    whole: list[ListedAllomorph] = []
    halves: dict[str, list[str]] = {"prefix": [], "suffix": []}
    for variant in element.iterchildren("variant"):
        form = bare(_texts(variant.iterchildren("form")).get(writing_system, ""))
        kind = _fields(variant).get("morph-type", "")
        if form and is_circumfix and kind in halves:
            halves[kind].append(form)
        elif form:
            whole.append(ListedAllomorph(form, _environments(variant)))
    return whole + [ListedAllomorph("...".join(pair), ()) for pair in product(*halves.values())]


def _sense(element: Element, parent: Sense) -> Sense:
    sense = Sense(
        _texts(element.iterchildren("gloss")), _texts(element.iterfind("definition/form")), fields=_fields(element)
    )
    info = element.find("grammatical-info")
    if info is not None:
        sense.pos = " ".join(info.get("value", "").split())
        sense.fields |= _fields(info)
    # FLEx names these after the part of speech: `Noun-infl-class`, `Verb-slot`.
    for name in ("infl-class", "slot"):
        for trait, value in list(sense.fields.items()):
            if trait.endswith("-" + name):
                sense.fields.setdefault(name, value)
    sense.inflection_class = sense.fields.get("infl-class", "")
    if sense.pos in ("", parent.pos):
        sense.pos, sense.inflection_class = parent.pos, sense.inflection_class or parent.inflection_class
        sense.fields = parent.fields | sense.fields
    sense.subsenses = [_sense(subsense, sense) for subsense in element.iterchildren("subsense")]
    return sense


def _join_variants(elements: list[Element], entries: list[DictionaryEntry]) -> None:
    """Add each entry that is only a variant to its main entries, which it names by their ids or their senses' ids."""
    by_id = {
        name: entry
        for element, entry in zip(elements, entries, strict=True)
        for part in element.iter("entry", "sense", "subsense")
        for name in (part.get("id"), part.get("guid"))
        if name and not entry.fault
    }
    for element, entry in zip(elements, entries, strict=True):
        if entry.fault or any(sense.meaning("") for sense in entry.all_senses):
            continue
        for relation in element.iterchildren("relation"):
            kind = _fields(relation).get("variant-type")
            if kind is not None:
                entry.fault = _add_variant(by_id.get(relation.get("ref")), entry, kind)


def _add_variant(main: DictionaryEntry | None, variant: DictionaryEntry, kind: str) -> str:
    """Return why the variant is no entry of its own."""
    if main is None or main is variant:
        return "it only refers to a main entry, which is not in the file"
    if INFLECTED.search(kind):
        main.parsed_forms.append(ParsedForm(variant.headword, kind))
        return "it is an inflected form, and is noted at its main entry"
    main.variants.append(variant.headword)
    main.allomorphs += variant.allomorphs
    return "it is a variant, and is kept with its main entry"


def _texts(forms: Iterable[Element]) -> dict[str, str]:
    """Return the text of each form by its language. Several glosses in one language are joined."""
    found: dict[str, str] = {}
    for form in forms:
        holder = form.find("text")
        text = "" if holder is None else " ".join("".join(holder.itertext()).split())
        language = form.get("lang", "")
        if text:
            found[language] = f"{found[language]}; {text}" if language in found else text
    return found


def _environments(element: Element) -> tuple[str, ...]:
    values = (trait.get("value", "") for trait in element.iterchildren("trait") if trait.get("name") == "environment")
    return tuple(filter(str.strip, values))


def _fields(element: Element) -> dict[str, str]:
    """Return the traits and custom fields, by name."""
    found = {t.get("name", "").casefold(): " ".join(t.get("value", "").split()) for t in element.iterchildren("trait")}
    for field in element.iterchildren("field"):
        name = field.get("type") or field.get("name", "")  # renamed in LIFT 0.15
        found.setdefault(name.casefold(), _first(_texts(field.iterchildren("form"))))
    return found


def _first(texts: Mapping[str, str]) -> str:
    return next(iter(texts.values()), "")
