"""A reading: a way to take a word as morphs, which the grammar need not allow."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from fstkit.grammar.alphabet import nfc
from fstkit.grammar.interpreter.selections import Choice, Layer, Selection
from fstkit.grammar.model import Affix, Root, Template
from fstkit.machine.analysis import Morph, gloss_line
from fstkit.workbench.why.obstacles import kind_of
from fstkit.workbench.why.sightings import BEFORE, Sighting, TakenOut

NOWHERE = -1
"""The position of a morph whose slot has no place left, and of an unknown one that no slot asks for."""
UNKNOWN = "?"
"""The gloss of a root or morph that the grammar lacks."""


class Part(NamedTuple):
    """A morph in the layer with the number `depth`. A circumfix has two `sightings`, and a zero none."""

    depth: int
    choice: Choice
    sightings: tuple[Sighting, ...] = ()

    @property
    def is_unknown(self) -> bool:
        return not self.choice.entry.order and self.choice.entry.gloss == UNKNOWN


class Reading(NamedTuple):
    """`word` lacks the `inserts`. `parts` are the root and then the other morphs, from the inside out."""

    word: str
    inserts: tuple[TakenOut, ...]
    templates: tuple[Template, ...]
    parts: tuple[Part, ...]

    @property
    def root(self) -> Root:
        root = self.parts[0].choice.entry
        assert isinstance(root, Root)
        return root

    def with_root(self, root: Root) -> Reading:
        first, *others = self.parts
        return self._replace(parts=(first._replace(choice=first.choice._replace(entry=root)), *others))

    @property
    def selection(self) -> Selection:
        """The layers. A morph that is out of order stands in its own place, and one that has none is left out."""
        layers: list[Layer] = []
        for depth, template in enumerate(self.templates):
            choices = {part.choice.position: part.choice for part in self.parts if part.depth == depth}
            choices.pop(NOWHERE, None)
            if layers:
                deriving = layers[-1].deriving
                assert deriving and isinstance(deriving.entry, Affix)
                choices[template.root_index] = Choice(template.root_index, deriving.entry.as_root, deriving.text)
            layers.append(Layer(template, tuple(choices[position] for position in sorted(choices))))
        return tuple(layers)

    @property
    def written(self) -> list[tuple[Part, Sighting]]:
        """The stretches of the word from left to right, each with its morph."""
        row: deque[tuple[Part, Sighting]] = deque()
        for part in self.parts:
            for sighting in part.sightings:
                if self._is_before_root(sighting):
                    row.appendleft((part, sighting))
                else:
                    row.append((part, sighting))
        return list(row)

    def _is_before_root(self, sighting: Sighting) -> bool:
        root = self.parts[0].sightings[0]
        if sighting.start == sighting.end:
            return sighting.listing.side == BEFORE
        return sighting.end <= root.start

    @property
    def segmentation(self) -> str:
        line, is_after_root = "", False
        for part, (listing, start, end, _) in self.written:
            text = "".join(self._inserted_at(place) + self.word[place] for place in range(start, end)) or "∅"
            if part is self.parts[0]:
                line, is_after_root = line + text, True
            else:
                line += listing.joiner + text if is_after_root else text + listing.joiner
        return nfc(line + self._inserted_at(len(self.word)))

    def _inserted_at(self, place: int) -> str:
        return "".join(f"<{insert.text}>" for insert in self.inserts if insert.place == place)

    @property
    def gloss(self) -> str:
        """The gloss line, with the morphs that are out of order where the word has them."""
        morphs = deque([Morph("", "", self.root.gloss, kind="root")])
        for part in self.parts[1:]:
            entry = part.choice.entry
            is_piece = isinstance(entry, Affix) and entry.is_piece
            morph = Morph("", "", self.root.gloss if is_piece else entry.gloss, kind=kind_of(entry))
            is_before = part.choice.position < self.templates[part.depth].root_index
            if len(part.sightings) == 1 and not part.sightings[0].listing.is_half:
                is_before = self._is_before_root(part.sightings[0])
            if is_before:
                morphs.appendleft(morph)
            else:
                morphs.append(morph)
        return gloss_line(morphs)
