"""A `WordFormat` as a program for the writing kernel, with the texts that the program needs of each unit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, assert_never

from fstkit.machine import format_parts as parts
from fstkit.machine import writing_kernel as kernel
from fstkit.machine.analysis import Analysis, Morph, gloss_text
from fstkit.machine.format_parts import Escape, FormatPart, WordFormat
from fstkit.machine.imported import TAG_EDGE


class Unit(NamedTuple):
    """A morph in a word, with its part of the segmentation. A displaced text has no morph."""

    morph: Morph | None
    after_root: bool
    segment: str


class FormatProgram:
    """`columns` write the texts of many units, and `remarks` one of a weight. `literals` start the kernel's text.

    Column 0 is a unit's part of `Analysis.ids`, and column 1 that of the gloss line. A stem has only `stem_columns`.
    """

    def __init__(self, format: WordFormat, *, is_imported: bool) -> None:
        self.columns: list[Callable[[Sequence[Unit]], Iterable[str]]] = []
        self.remarks: list[Callable[[Analysis], str]] = []
        self.literals = bytearray()
        self.feature: Escape | None = None
        self.stem_columns: dict[int, Escape] = {}
        self.needs_surfaces = False
        self.steps = [0] * (kernel.RESPELLED_TIES + 1)
        self._is_imported = is_imported
        self._known: dict[FormatPart, int] = {}

        gloss_line = parts.EachMorph(gloss_text)
        self._morph_column(lambda morph, _: morph.symbol)
        self._known[gloss_line] = self._morph_column(gloss_text)
        ties: list[FormatPart] = [parts.Segmentation(), "\0", parts.MainRoot(lambda root: root.id), "\0", gloss_line]
        marked: list[FormatPart] = [parts.EachMorph(_marked)] if is_imported else []
        entries: list[Sequence[FormatPart]] = [format.head, format.reading, [format.tail], format.unknown]
        for entry, its_parts in enumerate([*entries, marked or ties, [*ties, "\0", *marked]]):
            self.steps[entry] = len(self.steps)
            self._add_all(its_parts)
            self._step(kernel.STOP)

    def _add_all(self, some: Iterable[FormatPart]) -> None:
        for part in some:
            self._add(part)

    def _add(self, part: FormatPart) -> None:
        match part:
            case str():
                self._literal(kernel.LITERAL, part)
            case parts.Between():
                self._literal(kernel.BETWEEN, part.separator)
            case parts.Typed():
                self._step(kernel.TYPED)
            case parts.Segmentation() if self._is_imported:
                self._step(kernel.SPELLING)
            case parts.Segmentation():
                if part not in self._known:
                    self._known[part] = len(self.columns)
                    self.columns.append(lambda units: [part.escape(unit.segment) for unit in units])
                self._step(kernel.EACH, self._known[part])
            case parts.EachMorph():
                self.needs_surfaces |= part.reads_surface
                if part not in self._known:
                    self._known[part] = self._morph_column(lambda *unit: part.separator + part.write(*unit))
                self._step(kernel.EACH, self._known[part], len(part.separator.encode()))
            case parts.MainRoot():
                if part not in self._known:
                    self._known[part] = self._morph_column(lambda morph, _: part.write(morph))
                self._step(kernel.ROOT, self._known[part])
            case parts.Citation():
                self.stem_columns[len(self.columns)] = part.escape
                self._step(kernel.LEMMA, self._morph_column(lambda morph, _: part.escape(morph.headword)))
            case parts.Remarks():
                self._step(kernel.REMARK, len(self.remarks))
                self.remarks += [part.write, lambda analysis: part.write(replace(analysis, origin="respelling"))]
            case parts.UnimorphFeatures():
                self.feature = lambda feature: ";" + part.escape(feature)
                self._step(kernel.FEATURES, len(self.columns), 1)
                self.columns += [lambda units: [""] * len(units)] * 2
            case parts.TaggerTags():
                self._add_tags(part)
            case parts.EachLemma():
                loop = self._step(kernel.NEXT_LEMMA, 0, part.backwards)
                self._literal(kernel.INDENT, part.indent)
                self._add_all(part.parts)
                self._step(kernel.JUMP, loop)
                self._land(loop)
            case parts.IfAnyMorph():
                test = self._step(kernel.JUMP_IF_NONE, 0, self._morph_column(lambda m, _: "!" if part.test(m) else ""))
                self._add_all(part.then)
                leave = self._step(kernel.JUMP)
                self._land(test)
                self._add_all(part.otherwise)
                self._land(leave)
            case _:
                assert_never(part)

    def _add_tags(self, part: parts.TaggerTags) -> None:
        self.feature = part.write
        self._step(kernel.FEATURES, self._morph_column(lambda morph, _: part.word_class(morph)))
        self._morph_column(lambda morph, _: part.homonym(morph))
        self._step(kernel.EACH_BY_LAYER, self._morph_column(lambda morph, _: part.gloss(morph, is_outermost=True)))
        self._morph_column(lambda morph, _: part.gloss(morph, is_outermost=False))

    def _morph_column(self, write: parts.MorphText) -> int:
        self.columns.append(lambda units: [write(morph, after) if morph else "" for morph, after, _ in units])
        return len(self.columns) - 1

    def _literal(self, action: int, text: str) -> None:
        if text:
            start = len(self.literals)
            self.literals += text.encode()
            self._step(action, start, len(self.literals))

    def _step(self, action: int, operand: int = 0, other: int = 0) -> int:
        self.steps += [action, operand, other]
        return len(self.steps) - kernel.STEP

    def _land(self, jump: int) -> None:
        """Make an earlier step jump to the next one that is added."""
        self.steps[jump + 1] = len(self.steps)


def _marked(morph: Morph, after_root: bool) -> str:
    return TAG_EDGE + morph.gloss + TAG_EDGE if morph.kind == "tag" else morph.gloss
