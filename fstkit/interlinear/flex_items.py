"""The `item` elements of a FLEx text, and the word that they make up."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from fstkit.files.safe_xml import Element
from fstkit.interlinear.columns import JOINERS, assemble
from fstkit.interlinear.document import one_line
from fstkit.interlinear.sentence import MorphCells, Word, WordRecord

# FLEx's own marks for an analysis that a program has made, and for one that a person stands by.
GUESS, APPROVED = "guessByStatisticalAnalysis", "humanApproved"
# How FLEx spells a morph of each type. `~` joins a suprafix and `*` starts a bound root.
MORPH_TYPES = {
    **dict.fromkeys(("prefix", "prefixing interfix"), "{}-"),
    **dict.fromkeys(("suffix", "suffixing interfix"), "-{}"),
    **dict.fromkeys(("infix", "infixing interfix"), "-{}-"),
    "proclitic": "{}=",
    "enclitic": "={}",
}
# The detail that holds a sense's gloss if that has a joiner of its own, since the importer compares glosses exactly.
SENSE = "sense:"
BOUND = ("bound root", "bound stem")


class WritingSystems(NamedTuple):
    """The writing systems that are read and written. `further` has those of Toolbox's and ELAN's other gloss lines."""

    words: str
    gloss: str
    translation: str
    pos: str
    further: Mapping[str, str]

    @classmethod
    def named(cls, names: Mapping[str, str]) -> WritingSystems:
        """Fill in what is not named. `qaa` is the code that FLEx gives a language that has none."""
        gloss = names.get("gloss", names.get("translation", "en"))
        return cls(names.get("words", "qaa"), gloss, names.get("translation", gloss), names.get("pos", gloss), names)


def item_text(item: Element) -> str:
    """Return an item's text, which may come in runs of several styles or languages."""
    text: str = "".join(run.text or "" for run in item.iterchildren("run")) if len(item) else ""
    return (text or item.text or "").strip()


def items(parent: Element, kind: str, language: str | None = None) -> list[Element]:
    found = parent.iterchildren("item")
    return [item for item in found if item.get("type") == kind and language in (None, item.get("lang", ""))]


def value(parent: Element, kind: str, language: str | None = None) -> str:
    return next((text for item in items(parent, kind, language) if (text := one_line(item_text(item)))), "")


def is_guess(element: Element) -> bool:
    return bool(element.get("analysisStatus", "").startswith("guess"))


def _cells(parent: Element) -> dict[str, str]:
    """Return the texts of an element's items, by `type:language`."""
    cells: dict[str, str] = {}
    for item in parent.iterchildren("item"):
        if text := one_line(item_text(item)):
            cells.setdefault(f"{item.get('type', '')}:{item.get('lang', '')}", text)
    return cells


def _name(cells: Mapping[str, str], kind: str, language: str) -> str:
    """Name the cell of a kind in a language, or else in any."""
    if f"{kind}:{language}" in cells:
        return f"{kind}:{language}"
    return next((name for name in cells if name.startswith(kind + ":")), "")


def _morph(element: Element, languages: WritingSystems) -> MorphCells:
    cells, kind = _cells(element), element.get("type", "")
    form = cells.pop(_name(cells, "txt", languages.words), "")
    if len(form) > 1 and (kind in BOUND or not kind):
        form = form.removeprefix("*")
    if form and form == form.strip(JOINERS):
        form = MORPH_TYPES.get(kind, "{}").format(form)
    gloss = cells.pop(f"gls:{languages.gloss}", "")
    if gloss != gloss.strip(JOINERS):
        cells[SENSE] = gloss
    if gloss:  # an irregular form has the gloss of its inflection beside that of its stem
        before, after = (cells.get(f"{side}:{languages.gloss}", "") for side in ("glsPrepend", "glsAppend"))
        gloss = before + gloss + after
    pos = cells.get(_name(cells, "msa", languages.pos), "")
    cells.pop(f"msa:{languages.pos}", "")
    cells |= {f"{name}:": element.get(name) for name in ("type", "guid") if element.get(name)}
    return MorphCells(form, gloss, pos, tuple(cells.items()))


def read_word(element: Element, languages: WritingSystems) -> Word:
    """Read a word. Its own gloss and part of speech count if its morphs have none."""
    cells = _cells(element)
    form = cells.get(_name(cells, "txt", languages.words) or _name(cells, "punct", languages.words), "")
    morphs = tuple(_morph(morph, languages) for morph in element.iterfind("morphemes/morph"))
    word = assemble(form, morphs)
    own = f"gls:{languages.gloss}"
    gloss, pos = word.gloss or cells.get(own, ""), word.pos or cells.get(_name(cells, "pos", languages.pos), "")
    details = [cell for cell in cells.items() if cell[0].startswith(("gls:", "pos:")) and cell != (own, gloss)]
    return replace(word, gloss=gloss, pos=pos, record=WordRecord(morphs, tuple(details)))
