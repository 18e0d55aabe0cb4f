"""The tiers and annotations of an ELAN file, as trees that can be read and added to."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from fstkit.files.safe_xml import Element, add, set_text
from fstkit.interlinear.document import Input, milliseconds

ASSOCIATION, SUBDIVISION = "Symbolic_Association", "Symbolic_Subdivision"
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
            for annotation, parent in zip(tier.annotations, enclosing(tier, tier.parent), strict=True):
                annotation.parent = parent
        for annotation in _in_order(tier.annotations):
            if annotation.parent:
                annotation.parent.children[tier].append(annotation)

    def _insert(self, element: Element) -> Element:
        before = [child for child in self.root if child.tag in ORDER[: ORDER.index(element.tag) + 1]]
        self.root.insert(self.root.index(before[-1]) + 1 if before else 0, element)
        return element

    def add_tier(self, name: str, speaker: str, parent: ElanTier | None = None, constraint: str = "") -> ElanTier:
        """Add a tier `name@speaker`, with a linguistic type of its own."""
        kind = name if self.types.get(name, constraint) == constraint else f"{name} {constraint}"
        if kind not in self.types:
            self.types[kind] = constraint
            timing = {"CONSTRAINTS": constraint, "TIME_ALIGNABLE": "false"} if parent else {"TIME_ALIGNABLE": "true"}
            self._insert(add(None, "LINGUISTIC_TYPE", LINGUISTIC_TYPE_ID=kind, GRAPHIC_REFERENCES="false", **timing))
        if constraint and not self.root.xpath("CONSTRAINT[@STEREOTYPE=$name]", name=constraint):
            self._insert(add(None, "CONSTRAINT", STEREOTYPE=constraint))
        name += "@" + speaker if speaker else ""
        while any(tier.name == name for tier in self.tiers):
            name += "'"
        known = {"PARTICIPANT": speaker, "PARENT_REF": parent.name if parent else ""}
        element = add(None, "TIER", TIER_ID=name, LINGUISTIC_TYPE_REF=kind, **{k: v for k, v in known.items() if v})
        self.tiers.append(ElanTier(self._insert(element), constraint, parent))
        return self.tiers[-1]

    def add_annotation(self, tier: ElanTier, value: str, parent: Annotation | None, **slots: str) -> Annotation:
        """Add an annotation after the others that `parent` has on the tier, or between two time slots."""
        name = f"a{next(self.numbers)}"
        siblings = parent.children[tier] if parent else []
        links = {"ANNOTATION_REF": parent.element.get("ANNOTATION_ID", "")} if parent else slots
        if siblings:
            links["PREVIOUS_ANNOTATION"] = siblings[-1].element.get("ANNOTATION_ID", "")
        tag = "REF_ANNOTATION" if parent else "ALIGNABLE_ANNOTATION"
        element = add(add(tier.element, "ANNOTATION"), tag, ANNOTATION_ID=name, **links)
        add(element, "ANNOTATION_VALUE", value)
        siblings.append(Annotation(element, tier, parent))
        return siblings[-1]

    def put(self, tier: ElanTier, values: list[str], parent: Annotation) -> list[Annotation]:
        """Give `parent` these values on a dependent tier, in the annotations that it has there and then in new ones."""
        annotations = list(parent.children[tier])
        for annotation, value in zip(annotations, values, strict=False):
            old = annotation.element.find("ANNOTATION_VALUE")
            set_text(add(annotation.element, "ANNOTATION_VALUE") if old is None else old, value)
        if len(values) > len(annotations) and not tier.constraint.startswith("Symbolic"):
            cause = f"tier `{tier.name}` is time-aligned, and has no annotations for this sentence's words"
            remedy = "Use Tier > Tokenize Tier in ELAN first, or write another format with `--to`."
            raise self.source.error(cause, remedy, parent.element.sourceline or 0)
        annotations += [self.add_annotation(tier, value, parent) for value in values[len(annotations) :]]
        return annotations[: len(values)]

    def close(self) -> Element:
        """Return the root element, with ELAN's count of annotations brought up to date."""
        for item in self.root.xpath("HEADER/PROPERTY[@NAME='lastUsedAnnotationId']"):
            item.text = str(max(next(self.numbers) - 1, milliseconds(item.text or "") or 0))
        return self.root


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
