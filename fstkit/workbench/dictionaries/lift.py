"""LIFT dictionaries, as FLEx and WeSay export them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from lxml import etree

from fstkit.errors import Source, bad_input, suggest
from fstkit.workbench.dictionaries.records import Record, tidy

Element = Any
EXPORT_AGAIN = "Export the dictionary as LIFT again."


def read_lift(text: str, file: str, language: str | None) -> Iterator[Record]:
    """Yield each entry once for each part of speech. Glosses are in `language`, or else in the commonest one."""
    root = _parse(text, file)
    glossed = Counter(root.xpath("entry/sense/gloss/@lang") or root.xpath("entry/sense/definition/form/@lang"))
    if language and language not in glossed:
        raise bad_input(f"no gloss is in the language `{language}`", suggest(language, glossed), file)
    language = language or max(glossed, key=glossed.__getitem__, default="")
    spelled = Counter(root.xpath("entry/lexical-unit/form/@lang"))
    orthography = max(spelled, key=spelled.__getitem__, default="")
    for entry in root.iterfind("entry"):
        source = Source(file, entry.sourceline)
        own = _traits(entry) | {"homonym": entry.get("order", "")}
        own["root"] = _text(entry, "lexical-unit/form", orthography) or _text(entry, "citation/form", orthography)
        fault = "it has been deleted" if entry.get("dateDeleted") else ""
        if not own["root"] and (other := entry.find("lexical-unit/form")) is not None:
            own["root"], fault = tidy("".join(other.itertext())), f"it is not spelled in `{orthography}`"
        if not entry.findall("sense") and entry.xpath("relation/trait[@name='variant-type']"):
            fault = "it only refers to a main entry"
        by_category: dict[str, dict[str, str]] = {}
        for sense in entry.iterfind("sense"):
            category = tidy("".join(sense.xpath("grammatical-info/@value")))
            found = {"pos": category, "gloss": _text(sense, "gloss", language)}
            found |= {"definition": _text(sense, "definition/form", language), **_traits(sense)}
            by_category[category] = found | {k: v for k, v in by_category.get(category, {}).items() if v}
        for fields in by_category.values() or [{}]:
            yield Record({name: value for name, value in (own | fields).items() if value}, source, fault)


def _parse(text: str, file: str) -> Element:
    if (at := text.find("<!ENTITY")) >= 0:
        raise bad_input("XML entities are not read", EXPORT_AGAIN, file, text.count("\n", 0, at) + 1)
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise bad_input(f"this is not well-formed XML: {error.msg}", EXPORT_AGAIN, file, error.lineno or 0) from None
    if root.tag != "lift":
        raise bad_input(f"expected <lift>, but found <{root.tag}>", EXPORT_AGAIN, file, root.sourceline or 0)
    return root


def _text(parent: Element, path: str, language: str) -> str:
    found = parent.xpath(f"{path}[@lang=$language]/text", language=language)
    return tidy("".join(found[0].itertext())) if found else ""


def _traits(parent: Element) -> dict[str, str]:
    """FLEx calls an inflection class `Noun-infl-class`, `Verb-infl-class` and so on; each is also `infl-class`."""
    traits = {
        t.get("name", "").casefold(): tidy(t.get("value", "")) for t in parent.xpath("trait|grammatical-info/trait")
    }
    return traits | {"infl-class": next((value for name, value in traits.items() if name.endswith("-infl-class")), "")}
