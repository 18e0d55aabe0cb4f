"""The page that tells a person what a draft holds, how well it does, and what to look at next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fstkit.draft.sketch import ROOT, DraftMorph, Lexeme, Shape, Sketch, SlotPlace
from fstkit.draft.writer import affix_text, describe
from fstkit.files.html_pages import render_page

# A chart shows this many morphs of a slot, and a list this many findings before the rest are folded away.
CHART_ROWS, LISTED = 12, 15


class DraftSize(NamedTuple):
    """How much there is to read. `listed_forms` are the roots' shapes that no rule gives."""

    templates: int
    slots: int
    affixes: int
    rule_lines: int
    classes: int
    roots: int
    listed_forms: int

    def __str__(self) -> str:
        plurals = {name: name.replace("_", " ") for name in self._fields}
        singulars = {
            name: plural.removesuffix("es" if name in ("affixes", "classes") else "s")
            for name, plural in plurals.items()
        }
        return ", ".join(f"{n:,} {(singulars if n == 1 else plurals)[name]}" for name, n in self._asdict().items())


class ChartColumn(NamedTuple):
    """A place of a template, with some of its (shapes, gloss) pairs and the number of the rest."""

    position: str
    place: SlotPlace
    entries: list[tuple[str, str]]
    more: int


def size_of(sketch: Sketch) -> DraftSize:
    whole_forms = sum(root.unimorph is not None for root in sketch.roots)
    return DraftSize(
        templates=len(sketch.templates),
        slots=len(sketch.slots),
        affixes=sum(len({morph.gloss for morph in slot.morphs}) for slot in sketch.slots.values()),
        rule_lines=sum(len(rule.lines) for rule in sketch.rules),
        classes=len(sketch.classes),
        roots=len(sketch.roots) - whole_forms,
        listed_forms=whole_forms
        + sum(
            len(root.shapes[1:]) + len(root.variants) + len(root.stems) + len(root.suppletion) for root in sketch.roots
        ),
    )


def report_page(sketch: Sketch, summary: str) -> str:
    charts = {name: _chart(sketch, name) for name, template in sketch.templates.items() if len(template.places) > 1}
    roots = Counter(name for root in sketch.roots for name in root.templates or [""])
    return render_page(
        __file__,
        "draft.html",
        sketch=sketch,
        summary=summary,
        charts=charts,
        roots=roots,
        describe=describe,
        listed=LISTED,
    )


def _chart(sketch: Sketch, name: str) -> list[ChartColumn]:
    places = sketch.templates[name].places
    root = places.index(SlotPlace(ROOT))
    columns = []
    for at, place in enumerate(places):
        if at == root:
            entries = _root_entries([one for one in sketch.roots if name in (one.templates or [""])])
        elif place.slot in sketch.slots:
            entries = _morph_entries(sketch.slots[place.slot].morphs)
        else:
            pieces = (one.pieces[place.slot] for one in sketch.roots if place.slot in one.pieces)
            entries = [(text, "") for text in dict.fromkeys(map(_shape_text, pieces))]
        position = f"{at - root:+}".replace("-", "−") if at != root else ""
        columns.append(ChartColumn(position, place, entries[:CHART_ROWS], len(entries[CHART_ROWS:])))
    return columns


def _root_entries(roots: Sequence[Lexeme]) -> list[tuple[str, str]]:
    commonest = sorted(roots, key=lambda root: root.weight)
    return [(root.headword, "" if root.gloss == root.headword else root.gloss) for root in commonest]


def _morph_entries(morphs: Sequence[DraftMorph]) -> list[tuple[str, str]]:
    shapes: dict[str, dict[str, None]] = {}
    for morph in sorted(morphs, key=lambda morph: morph.is_rare):
        if not morph.hidden and not (morph.is_rare and morph.gloss in shapes):
            shapes.setdefault(morph.gloss, {}).update(dict.fromkeys(map(_shape_text, morph.shapes)))
    return [(", ".join(list(forms)[:3]), gloss) for gloss, forms in shapes.items()]


def _shape_text(shape: Shape) -> str:
    if shape.infix:
        return f"<{shape.infix}>"
    if shape.copy:
        return f"~{shape.copy}" if shape.copies_end else f"{shape.copy}~"
    if shape.change and not (shape.prefix or shape.suffix):
        return shape.change[0]
    return shape.pattern or affix_text(shape).replace("\\", "")
