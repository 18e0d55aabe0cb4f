"""The tiers and annotations of an ELAN file, as trees that can be read and added to."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise

from fstkit.files.safe_xml import Element, add, discard, set_text
from fstkit.interlinear.document import Input, milliseconds

ASSOCIATION, SUBDIVISION = "Symbolic_Association", "Symbolic_Subdivision"
DESCRIPTIONS = {
    ASSOCIATION: "One annotation for each annotation of the parent tier",
    SUBDIVISION: "Ordered parts of an annotation of the parent tier, without times",
}
SCHEMA_LOCATION = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"
MAX_DEPTH = 32
# The children of the root element, in the order that ELAN's schema wants.
ORDER = ("LICENSE", "HEADER", "TIME_ORDER", "TIER", "LINGUISTIC_TYPE", "LOCALE", "LANGUAGE", "CONSTRAINT")


@dataclass(eq=False)
class Annotation:
    element: Element
    tier: ElanTier
    parent: Annotation | None = None
    children: defaultdict[ElanTier, list[Annotation]] = field(default_factory=lambda: defaultdict(list))
    start: int | None = None
    end: int | None = None

    @property
    def value(self) -> str:
        return (self.element.findtext("ANNOTATION_VALUE") or "").strip()

    @property
    def id(self) -> str:
        return str(self.element.get("ANNOTATION_ID", ""))

    @property
    def slots(self) -> tuple[str, str]:
        """The time slots that it lies between, which are empty for a reference annotation."""
        return self.element.get("TIME_SLOT_REF1", ""), self.element.get("TIME_SLOT_REF2", "")

    def on(self, tier: ElanTier | None) -> list[Annotation]:
        """Return the annotations of another tier that belong with this one: above it, below it, or beside it."""
        if tier is None:
            return []
        if tier is self.tier:
            return [self]
        if self.tier in tier.line:
            return [child for above in self.on(tier.parent) for child in above.children.get(tier, ())]
        return self.parent.on(tier) if self.parent else []


@dataclass(eq=False)
class ElanTier:
    """`constraint` is empty for an independent tier."""

    element: Element
    constraint: str
    parent: ElanTier | None = None
    annotations: list[Annotation] = field(default_factory=list)

    @property
    def name(self) -> str:
        return str(self.element.get("TIER_ID", ""))

    @property
    def kind(self) -> str:
        return str(self.element.get("LINGUISTIC_TYPE_REF", ""))

    @property
    def speaker(self) -> str:
        return str(self.element.get("PARTICIPANT") or self.name.partition("@")[2])

    @property
    def line(self) -> list[ElanTier]:
        """This tier and its ancestors, nearest first."""
        return [self, *(self.parent.line if self.parent else [])]


class Eaf:
    """A parsed file."""

    def __init__(self, root: Element, source: Input) -> None:
        self.root, self.source = root, source
        self.types = {t.get("LINGUISTIC_TYPE_ID"): t.get("CONSTRAINTS", "") for t in root.iter("LINGUISTIC_TYPE")}
        self.times = {t.get("TIME_SLOT_ID"): milliseconds(t.get("TIME_VALUE", "")) for t in root.iter("TIME_SLOT")}
        self.tiers = [ElanTier(t, self.types.get(t.get("LINGUISTIC_TYPE_REF"), "")) for t in root.iter("TIER")]
        self.by_id: dict[str, Annotation] = {}
        self._link_tiers()
        for tier in sorted(self.tiers, key=lambda tier: len(tier.line)):
            self._read_annotations(tier)
        numbers = (int(match[1]) for name in self.by_id if (match := re.fullmatch(r"a([0-9]{1,18})", name)))
        self.numbers = count(max(numbers, default=0) + 1)
        self._slots = {slot.get("TIME_SLOT_ID"): slot for slot in root.iter("TIME_SLOT")}
        self._slot_numbers = count(len(self._slots) + 1)

    def _link_tiers(self) -> None:
        named = {tier.name: tier for tier in self.tiers}
        for tier in self.tiers:
            tier.parent = named.get(tier.element.get("PARENT_REF"))
        for tier in self.tiers:
            above: ElanTier | None = tier
            for _ in range(MAX_DEPTH):
                above = above.parent if above else None
            if above:
                cause = f"tier `{tier.name}` is its own ancestor, or has more than {MAX_DEPTH}"
                raise self.source.error(cause, "Change its parent in ELAN.", tier.element.sourceline)

    def _read_annotations(self, tier: ElanTier) -> None:
        for element in tier.element.iterfind("ANNOTATION/*"):
            annotation = Annotation(element, tier, self.by_id.get(element.get("ANNOTATION_REF")))
            annotation.start, annotation.end = (self.times.get(element.get(f"TIME_SLOT_REF{n}")) for n in (1, 2))
            if annotation.parent:
                annotation.start, annotation.end = annotation.parent.start, annotation.parent.end
            elif element.tag == "REF_ANNOTATION":
                cause = f"this annotation's parent `{element.get('ANNOTATION_REF')}` is missing"
                raise self.source.error(cause, "Open the file in ELAN and save it again.", element.sourceline)
            tier.annotations.append(annotation)
            self.by_id[element.get("ANNOTATION_ID", "")] = annotation
        if tier.parent and not any(annotation.parent for annotation in tier.annotations):
            _chain_time_slots(tier, tier.parent)
            for annotation, parent in zip(tier.annotations, enclosing(tier, tier.parent), strict=True):
                if parent and not annotation.parent:
                    annotation.parent = parent
                    parent.children[tier].append(annotation)
            return
        for annotation in _in_order(tier.annotations):
            if annotation.parent:
                annotation.parent.children[tier].append(annotation)

    def _insert(self, element: Element) -> Element:
        before = [child for child in self.root if child.tag in ORDER[: ORDER.index(element.tag) + 1]]
        self.root.insert(self.root.index(before[-1]) + 1 if before else 0, element)
        return element

    def add_tier(
        self, name: str, kind: str, speaker: str, parent: ElanTier | None = None, constraint: str = ""
    ) -> ElanTier:
        """Add a tier, and its linguistic type if the file has none of that name and constraint."""
        if self.types.get(kind, constraint) != constraint:
            kind = f"{kind} {constraint}"
        if kind not in self.types:
            self.types[kind] = constraint
            timing = {"CONSTRAINTS": constraint, "TIME_ALIGNABLE": "false"} if parent else {"TIME_ALIGNABLE": "true"}
            self._insert(add(None, "LINGUISTIC_TYPE", LINGUISTIC_TYPE_ID=kind, GRAPHIC_REFERENCES="false", **timing))
        if constraint and not self.root.xpath("CONSTRAINT[@STEREOTYPE=$name]", name=constraint):
            self._insert(add(None, "CONSTRAINT", DESCRIPTION=DESCRIPTIONS[constraint], STEREOTYPE=constraint))
        while any(tier.name == name for tier in self.tiers):
            name += "'"
        known = {"PARTICIPANT": speaker, "PARENT_REF": parent.name if parent else ""}
        element = add(None, "TIER", TIER_ID=name, LINGUISTIC_TYPE_REF=kind, **{k: v for k, v in known.items() if v})
        self.tiers.append(ElanTier(self._insert(element), constraint, parent))
        return self.tiers[-1]

    def add_annotation(self, tier: ElanTier, value: str, parent: Annotation | None, **links: str) -> Annotation:
        """Add an annotation at the end of a tier: under `parent`, or between two time slots."""
        is_reference = parent is not None and tier.constraint.startswith("Symbolic")
        if parent and is_reference:
            links["ANNOTATION_REF"] = parent.id
        tag = "REF_ANNOTATION" if is_reference else "ALIGNABLE_ANNOTATION"
        element = add(add(tier.element, "ANNOTATION"), tag, ANNOTATION_ID=f"a{next(self.numbers)}", **links)
        add(element, "ANNOTATION_VALUE", value)
        return Annotation(element, tier, parent)

    def put(
        self, tier: ElanTier, values: Sequence[str], parent: Annotation, old: Sequence[Annotation] | None = None
    ) -> list[Annotation]:
        """Give `parent` these values on a dependent tier, in place of a run of `old` annotations or of all that it has.

        The old annotations are used again, as far as they go.
        """
        siblings = parent.children[tier]
        old = list(siblings if old is None else old)
        run = old[: len(values)]
        for annotation, value in zip(run, values, strict=False):
            cell = annotation.element.find("ANNOTATION_VALUE")
            set_text(add(annotation.element, "ANNOTATION_VALUE") if cell is None else cell, value)
        if len(values) == len(old):
            return run
        for value in values[len(run) :]:
            new = self.add_annotation(tier, value, parent)
            if run:
                run[-1].element.getparent().addnext(new.element.getparent())
            run.append(new)
        for annotation in old[len(values) :]:
            self._remove(annotation)
        start = siblings.index(old[0]) if old else len(siblings)
        siblings[start : start + len(old)] = run
        if tier.constraint.startswith("Symbolic"):
            _link(siblings)
        elif run:
            self._share_time(run, (old[0].slots[0], old[-1].slots[1]) if old else parent.slots)
        return run

    def clear(self, annotation: Annotation) -> None:
        """Remove all that depends on an annotation."""
        for children in annotation.children.values():
            for child in children:
                self._remove(child)
        annotation.children.clear()

    def _remove(self, annotation: Annotation) -> None:
        self.clear(annotation)
        discard(annotation.element.getparent())

    def _share_time(self, run: Sequence[Annotation], span: tuple[str, str]) -> None:
        """Divide a stretch among annotations, with time slots that have no time, as ELAN's tokeniser does."""
        if span[0] not in self._slots:
            cause = f"tier `{run[0].tier.name}` is time-aligned, but its parent is not"
            raise self.source.error(cause, "Change its type in ELAN.", run[0].tier.element.sourceline)
        slots = [span[0]]
        for _ in run[1:]:
            name = next(f"ts{number}" for number in self._slot_numbers if f"ts{number}" not in self._slots)
            self._slots[name] = add(None, "TIME_SLOT", TIME_SLOT_ID=name)
            self._slots[slots[-1]].addnext(self._slots[name])
            slots.append(name)
        for annotation, (start, end) in zip(run, pairwise([*slots, span[1]]), strict=True):
            annotation.element.attrib.update({"TIME_SLOT_REF1": start, "TIME_SLOT_REF2": end})

    def close(self) -> Element:
        """Return the root element, with ELAN's count of annotations brought up to date."""
        for item in self.root.xpath("HEADER/PROPERTY[@NAME='lastUsedAnnotationId']"):
            item.text = str(max(next(self.numbers) - 1, milliseconds(item.text or "") or 0))
        # The schema leaves these two to choice, but pympi cannot do without them.
        if SCHEMA_LOCATION not in self.root.attrib:
            self.root.set(SCHEMA_LOCATION, f"http://www.mpi.nl/tools/elan/EAFv{self.root.get('VERSION', '3.0')}.xsd")
        for constraint in self.root.xpath("CONSTRAINT[not(@DESCRIPTION)]"):
            constraint.set("DESCRIPTION", DESCRIPTIONS.get(constraint.get("STEREOTYPE"), ""))
        return self.root


def _link(siblings: Sequence[Annotation]) -> None:
    for before, annotation in pairwise([None, *siblings]):
        assert annotation
        if before:
            annotation.element.set("PREVIOUS_ANNOTATION", before.id)
        else:
            annotation.element.attrib.pop("PREVIOUS_ANNOTATION", None)


def _chain_time_slots(tier: ElanTier, above: ElanTier) -> None:
    """Give each annotation above the run that leads from its first time slot to its last. The slots need no times."""
    starting = {annotation.slots[0]: annotation for annotation in tier.annotations}
    for parent in above.annotations:
        (slot, last), run = parent.slots, []
        while slot != last and slot in starting:
            run.append(starting.pop(slot))
            slot = run[-1].slots[1]
        if slot == last:
            parent.children[tier] += run
            for annotation in run:
                annotation.parent = parent


def enclosing(tier: ElanTier, above: ElanTier) -> Iterator[Annotation | None]:
    """Yield, for each annotation, the one on another tier that it lies in. One without times follows its neighbour."""
    timed = sorted((a for a in above.annotations if a.start is not None), key=lambda a: a.start or 0)
    starts, found = [annotation.start or 0 for annotation in timed], None
    for annotation in tier.annotations:
        if annotation.start is not None:
            middle = (annotation.start + (annotation.end or annotation.start)) // 2
            after = bisect_right(starts, middle)
            found = timed[after - 1] if after else None
            if found and found.end is not None and found.end < middle:
                found = None
        yield found


def _in_order(annotations: list[Annotation]) -> list[Annotation]:
    """Follow the chains of `PREVIOUS_ANNOTATION`, which need not be in the file's order."""
    names = {annotation.element.get("ANNOTATION_ID", "") for annotation in annotations}
    following = {annotation.element.get("PREVIOUS_ANNOTATION"): annotation for annotation in annotations}
    ordered: dict[Annotation, None] = {}
    for first in annotations:
        link = None if first.element.get("PREVIOUS_ANNOTATION") in names else first
        while link and link not in ordered:
            ordered[link] = None
            link = following.get(link.element.get("ANNOTATION_ID", ""))
    return list(ordered | dict.fromkeys(annotations))
