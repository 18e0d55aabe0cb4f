"""Xigt's XML, in which ODIN and the AGGREGATION project keep their examples (Goodman and others 2015).

An example has tiers of items. An item has its own text, or takes it from other items by an expression such as
`p1[0:3+5:6],p2`. It says what it is a part of by `segmentation`, and what it annotates by `alignment`.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from fstkit.files.safe_xml import Element, parse_xml
from fstkit.interlinear.columns import JOINERS, assemble, group, spoken_form, unsegmented
from fstkit.interlinear.document import Document, Input, one_line
from fstkit.interlinear.sentence import MorphCells, Sentence, Word, line_up
from fstkit.interlinear.typed_examples import with_segmented_top

SELECTION = re.compile(r"([,+]?)\s*([^\W\d][-.\w]*)(?:\[([^\]]*)\])?")
SPAN = re.compile(r"([,+]?)(-?\d{1,9}):(-?\d{1,9})")
MAX_DEPTH = 32
MAX_LENGTH = 100_000


def read(source: Input) -> Document:
    root = parse_xml(source.text, source.path, "xigt-corpus", "Check it with `xigt validate`.")
    return Document([XigtExample(igt, source).sentence() for igt in root.iterchildren("igt")])


def _references(element: Element, *attributes: str) -> list[str]:
    return [found[2] for name in attributes for found in SELECTION.finditer(element.get(name, ""))]


class XigtExample:
    """An `igt` element."""

    def __init__(self, igt: Element, source: Input) -> None:
        self.igt, self.source = igt, source
        self.items = {item.get("id", ""): item for item in igt.iterfind("tier/item")}
        self.values: dict[Element, str] = {}

    def value(self, item: Element, depth: int = 0) -> str:
        """Return an item's text, or else the text that it selects."""
        if item not in self.values:
            has_text = bool((item.text or "").strip())
            self.values[item] = item.text if has_text else self._selected(item, depth)
        return self.values[item]

    def _selected(self, item: Element, depth: int) -> str:
        text = ""
        for sign, name, spans in SELECTION.findall(item.get("content") or item.get("segmentation") or ""):
            if name not in self.items or depth > MAX_DEPTH or len(text) > MAX_LENGTH:
                cause = f"this item's text comes from `{name}`, which is missing, too long or refers to itself"
                raise self.source.error(cause, "Check the file with `xigt validate`.", item.sourceline)
            whole = self.value(self.items[name], depth + 1)
            text += " " if sign == "," else ""
            for joiner, start, end in SPAN.findall(spans)[:MAX_DEPTH] or [("", "0", str(len(whole)))]:
                text += (" " if joiner == "," else "") + whole[int(start) : int(end)]
        return text

    def tier(self, kind: str, below: Sequence[Element] | None = None) -> list[Element]:
        """Return the items of the first tier of a type: of those that refer to the items `below`, if they are given."""
        names = {item.getparent().get("id") for item in below or ()}
        for tier in self.igt.iterchildren("tier"):
            links = {tier.get("segmentation"), tier.get("alignment")} - {None}
            if tier.get("type") == kind and (below is None or names & links):
                return list(tier.iterchildren("item"))
        return []

    def annotations(self, kind: str, items: Sequence[Element], joiner: str = ".") -> dict[str, str]:
        """Return what a type of tier says of each item, by the item's id."""
        found = defaultdict(list)
        for annotation in self.tier(kind, items):
            for name in _references(annotation, "alignment")[:1]:
                found[name].append(one_line(self.value(annotation)))
        return {name: joiner.join(filter(None, values)) for name, values in found.items()}

    def sentence(self) -> Sentence:
        phrases, line = self.tier("phrases"), self.igt.sourceline
        text = " ".join(one_line(self.value(phrase)) for phrase in phrases)
        translations = self.tier("translations")
        translated = {tier.get("id") for tier in self.igt.iterfind("tier[@type='translations']")}
        words = self.tier("words", phrases) or self.tier("words")
        if words and words[0].getparent().get("segmentation") in translated:
            words = []
        columns = self._words(words) or self._loose_morphs(phrases)
        if not any(word.gloss for word in columns):
            # ODIN has lines that are not yet divided, or glosses that are tied to no word.
            top, glosses = (self.source.items(self._line(tag), line) for tag in "LG")
            forms = [word.form for word in columns] or self.source.items(text, line) or top
            if glosses or not columns:
                columns, text = list(with_segmented_top(line_up(forms, glosses=glosses))), ""
        translation = "  ".join(one_line(self.value(item)) for item in translations) or self._line("T")
        is_segmented = any(word.segmentation in text.split() and word.segmentation != word.form for word in columns)
        text = "" if is_segmented else text
        return Sentence(tuple(columns), translation, text, self.igt.get("id", ""), source=self.source.at(line))

    def _line(self, tag: str) -> str:
        """Return ODIN's language, gloss or translation line, in its most processed state."""
        tiers = self.igt.findall("tier[@type='odin']")
        items = tiers[-1].iterchildren("item") if tiers else ()
        return " ".join(one_line(self.value(item)) for item in items if item.get("tag", "").split("+")[0] == tag)

    def _morph_cells(self, morphs: Sequence[Element]) -> list[MorphCells]:
        glosses, classes = self.annotations("glosses", morphs), self.annotations("pos", morphs)
        names = [morph.get("id", "") for morph in morphs]
        return [
            MorphCells(one_line(self.value(morph)), glosses.get(name, ""), classes.get(name, ""))
            for morph, name in zip(morphs, names, strict=True)
        ]

    def _words(self, words: Sequence[Element]) -> list[Word]:
        morphs, parts = self.tier("morphemes", words), defaultdict(list)
        for morph, cells in zip(morphs, self._morph_cells(morphs), strict=True):
            for name in _references(morph, "segmentation", "alignment")[:1]:
                parts[name].append(cells)
        glosses, classes = self.annotations("glosses", words, "-"), self.annotations("pos", words)
        columns = []
        for item in words:
            name, form = item.get("id", ""), one_line(self.value(item))
            word = assemble(form, _with_joiners(parts[name], form))
            if word.segmentation == form:
                word = replace(word, form=unsegmented(form))
            gloss, pos = word.gloss or glosses.get(name, ""), word.pos or classes.get(name, "")
            columns.append(replace(word, gloss=gloss, pos=pos))
        return columns if morphs else list(with_segmented_top(columns))

    def _loose_morphs(self, phrases: Sequence[Element]) -> list[Word]:
        morphs = self._morph_cells(self.tier("morphemes", phrases))
        words = [assemble("", morphs[run.start : run.stop]) for run in group([morph.form for morph in morphs])]
        return [replace(word, form=spoken_form(word)) for word in words]


def _with_joiners(morphs: Sequence[MorphCells], form: str) -> Sequence[MorphCells]:
    """Give the morphs of a word such as `dog=s` the joiners that lie between them there."""
    joiners = [sign for sign in form if sign in JOINERS]
    if "=" not in joiners or re.split("[-=]", form) != [morph.form for morph in morphs]:
        return morphs
    return [morph._replace(form=sign + morph.form) for morph, sign in zip(morphs, ["", *joiners], strict=True)]
