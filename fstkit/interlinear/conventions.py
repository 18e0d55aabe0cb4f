"""A project's habits, learnt from its files, so that new glosses are written as the linguist would write them.

The glosser gives a word only a segmentation and a gloss. `Conventions.complete` adds what the project has had with each
morph: its side of the stem, its part of speech, its glosses in other languages and FLEx's lexical entry.
`Conventions.rows` then puts the hyphens where the project has them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from fstkit.interlinear.columns import assemble, edges, glosses_for, is_joiner, split_line
from fstkit.interlinear.morph_cells import (
    bare,
    joiners_of,
    likeliest_stem,
    own_morphs,
    spell,
    with_sides,
)
from fstkit.interlinear.sentence import Details, Guessed, Layout, MorphCells, Word, WordRecord

# Where hyphens stand: `ni- tovu`, `ni - tovu`, `ni-tovu` in one cell, or `ni tovu`.
ATTACHED, APART, INSIDE, ABSENT = "attached", "apart", "inside", "absent"
BY_MARKER = ("toolbox", "elan")


class UsualMorph(NamedTuple):
    """What a project writes with a morph. `cells` has its part of speech as `pos`, and its details."""

    side: str = ""
    cells: Details = ()


@dataclass(frozen=True)
class Conventions:
    """`morphs` is keyed by form and gloss, `words` by a word's whole gloss, and `stems` by the gloss of its stem.

    `joined` says, of the gloss line and each other, whether an affix has its hyphen there too.
    """

    layouts: Mapping[str, Layout] = field(default_factory=dict)
    morphs: Mapping[tuple[str, str], UsualMorph] = field(default_factory=dict)
    words: Mapping[str, Details] = field(default_factory=dict)
    stems: Mapping[str, Details] = field(default_factory=dict)
    hyphens: str = ""
    joined: Mapping[str, bool] = field(default_factory=dict)
    decomposed: Mapping[str, bool] = field(default_factory=dict)

    def __or__(self, other: Conventions) -> Conventions:
        """Combine two sets of habits. Where they differ, the second holds."""
        layouts = dict(self.layouts)
        for format, layout in other.layouts.items():
            layouts[format] = self.layout(format).updated(layout)
        morphs = dict(self.morphs)
        for key, new in other.morphs.items():
            old = morphs.get(key, new)
            morphs[key] = UsualMorph(new.side or old.side, tuple((dict(old.cells) | dict(new.cells)).items()))
        return Conventions(
            layouts,
            morphs,
            {**self.words, **other.words},
            {**self.stems, **other.stems},
            other.hyphens or self.hyphens,
            {**self.joined, **other.joined},
            {**self.decomposed, **other.decomposed},
        )

    def layout(self, format: str) -> Layout:
        """Return the project's names in a format. Toolbox and ELAN borrow each other's names for the morphs' lines."""
        if format in self.layouts:
            return self.layouts[format]
        for other in BY_MARKER:
            if format in BY_MARKER and other in self.layouts:
                lent = self.layouts[other]
                names = {role: name for role, name in lent.names.items() if role in lent.lines and name.isalnum()}
                return Layout(format, names, tuple(line for line in lent.lines if line.lstrip("\\").isalnum()))
        return Layout(format)

    @cached_property
    def _by_gloss(self) -> dict[str, UsualMorph]:
        """What the morphs with one gloss agree on, for a new shape of one of them. A lexical entry is left out."""
        found: dict[str, UsualMorph] = {}
        for (_, gloss), usual in self.morphs.items():
            cells = tuple(cell for cell in usual.cells if not cell[0].startswith(("cf:", "hn:", "txt:", "sense:")))
            other = found.get(gloss, usual)
            side = usual.side if usual.side == other.side else ""
            found[gloss] = UsualMorph(side, tuple(cell for cell in cells if cell in other.cells))
        return found

    @cached_property
    def learnt_cells(self) -> set[str]:
        return {name for usual in self.morphs.values() for name, _ in usual.cells}

    def _usual(self, morph: MorphCells) -> UsualMorph:
        return self.morphs.get(morph_key(morph)) or self._by_gloss.get(bare(morph.gloss)) or UsualMorph()

    def morphs_of(self, word: Word) -> list[MorphCells]:
        """Return a word's morphs, each joiner with its affix."""
        morphs, has_sides = own_morphs(word)
        if has_sides:
            return morphs
        if len(morphs) == 1 and word.segmentation:
            morphs = self._with_hyphenated_glosses(word) or morphs
        return with_sides(morphs, [self._usual(morph).side for morph in morphs])

    def _with_hyphenated_glosses(self, word: Word) -> list[MorphCells]:
        """Divide a word that has a gloss such as `brother-in-law`, by the morphs that are known."""
        parts, morphs = split_line(word.gloss), []
        for form in split_line(word.segmentation):
            options = [MorphCells(form, bare("".join(parts[:count]))) for count in range(1, min(len(parts), 8) + 1)]
            count = max((at for at, option in enumerate(options, 1) if morph_key(option) in self.morphs), default=1)
            morphs += options[count - 1 : count]
            parts = parts[count:]
        return morphs if len(morphs) > 1 and spell(morphs, word.segmentation, word.gloss) else []

    def complete(self, new: Word, old: Word) -> Word:
        """Return a word that replaces `old`, with what still holds of the old word's cells and else the usual ones."""
        before = self.morphs_of(old)
        morphs = self.morphs_of(replace(new, record=None, pos=new.pos if new.pos != old.pos else ""))
        is_cut_alike = bool(new.segmentation) and new.segmentation == old.segmentation
        if is_cut_alike and len(before) > 1:
            glosses = glosses_for([morph.form for morph in before], new.gloss)
            dealt = [MorphCells(morph.form, bare(gloss)) for morph, gloss in zip(before, glosses, strict=True)]
            if new.pos in ("", old.pos) and (new.confidence is not None or spell(dealt, new.segmentation, new.gloss)):
                morphs = dealt
        by_form = {bare(morph.form): morph for morph in before}
        is_in_step = is_cut_alike and len(morphs) == len(before)
        earlier = before if is_in_step else [by_form.get(bare(morph.form)) for morph in morphs]
        morphs = [self._filled(morph, was, old) for morph, was in zip(morphs, earlier, strict=True)]

        details = self._word_details(new, morphs, old, before)
        pos = details.pop("pos", "")
        if new.pos != old.pos and new.pos:
            pos = new.pos
        elif not pos or (old.record and any(name.startswith("pos:") for name, _ in old.record.details)):
            pos = assemble("", morphs).pos or pos
        is_cut_by_machine = not is_cut_alike or (old.confidence is not None and old.guessed is Guessed.ANALYSIS)
        guessed = Guessed.ANALYSIS if is_cut_by_machine else Guessed.GLOSS
        return replace(new, pos=pos, guessed=guessed, record=WordRecord(tuple(morphs), tuple(details.items())))

    def _filled(self, morph: MorphCells, was: MorphCells | None, old: Word) -> MorphCells:
        usual = dict(self._usual(morph).cells) if morph.gloss else {}
        kept = named_cells(was) if was else {}
        if was and was.gloss not in ("", morph.gloss):
            if old.confidence is not None:  # what came with the guess goes with it
                came = set(self._usual(was).cells)
                is_linguists = old.guessed is not Guessed.ANALYSIS
                kept = {n: v for n, v in kept.items() if is_linguists and (n == "pos" or (n, v) not in came)}
            elif morph_key(morph) in self.morphs:
                kept = {name: value for name, value in kept.items() if name not in self.learnt_cells}
        cells = usual | kept | named_cells(morph)
        return MorphCells(morph.form, morph.gloss, cells.pop("pos", ""), tuple(cells.items()))

    def _word_details(
        self, new: Word, morphs: Sequence[MorphCells], old: Word, before: Sequence[MorphCells]
    ) -> dict[str, str]:
        """Return what belongs to the word as a whole, with its part of speech as `pos` if its morphs do not give it."""
        details = dict(self.stems.get(stem_gloss(morphs), ())) if self.stems else {}
        details.update(self.words.get(new.gloss, ()))
        if old.record and old.gloss == new.gloss:
            details |= dict(old.record.details)
        if old.pos and (not old.segmentation or not any(morph.pos for morph in before)):
            came_with_guess = old.confidence is not None and ("pos", old.pos) in self.stems.get(stem_gloss(before), ())
            if not (came_with_guess and "pos" in details):
                details["pos"] = old.pos
        return details

    def forms(self, morphs: Sequence[MorphCells], hyphens: str = "") -> list[str]:
        """Return the cells of the line of morphs."""
        hyphens = hyphens or self.hyphens
        if len(morphs) < 2 or hyphens in ("", ATTACHED):
            return [morph.form for morph in morphs]
        if hyphens == INSIDE:
            return [assemble("", morphs).segmentation]
        pairs = list(zip(joiners_of(morphs), (bare(morph.form) for morph in morphs), strict=True))
        if hyphens == APART:
            return [cell for pair in pairs for cell in pair if cell]
        return [joiner.strip("-") + form for joiner, form in pairs]

    def rows(self, morphs: Sequence[MorphCells], forms: Sequence[str]) -> list[dict[str, str]]:
        """Return what stands under each of the `forms`, by line: `morphs`, `gloss`, `pos` and the further lines."""
        cells = [{"gloss": morph.gloss, **named_cells(morph)} for morph in morphs]
        lines = [line for line in dict.fromkeys(name for own in cells for name in own) if ":" not in line]
        if len(forms) == 1:
            values = {line: [own.get(line, "") for own in cells] for line in lines}
            return [{"morphs": forms[0]} | {line: _whole(morphs, values[line]) for line in lines}]
        rows, waiting = [], iter(cells)
        for form in forms:
            own = dict.fromkeys(lines, form) if is_joiner(form) else next(waiting)
            before, after = edges(form)
            row = {"morphs": form}
            for line in lines:
                value = own.get(line, "")
                row[line] = before + value + after if value and self.joined.get(line, True) else value
            rows.append(row)
        return rows

    def converted(self, word: Word) -> list[MorphCells]:
        """Return the morphs to write for a word in a new file: one piece, unless they read back as the word."""
        morphs = self.morphs_of(word)
        whole = assemble("", morphs)
        if (whole.segmentation, whole.gloss, whole.pos) == (word.segmentation, word.gloss, word.pos):
            return morphs
        return [MorphCells(word.segmentation, word.gloss, word.pos)]

    def to_json(self) -> dict[str, Any]:
        return {
            "layouts": [[one.format, dict(one.names), one.lines, dict(one.kinds)] for one in self.layouts.values()],
            "morphs": [[*key, usual.side, dict(usual.cells)] for key, usual in self.morphs.items()],
            "words": {gloss: dict(details) for gloss, details in self.words.items()},
            "stems": {gloss: dict(details) for gloss, details in self.stems.items()},
            "hyphens": self.hyphens,
            "joined": dict(self.joined),
            "decomposed": dict(self.decomposed),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Conventions:
        """Undo `to_json`. Nothing stands for no habits."""

        def details(cells: Mapping[str, Any]) -> Details:
            return tuple((name, str(value)) for name, value in cells.items())

        layouts = {
            format: Layout(format, dict(details(names)), tuple(map(str, lines)), dict(details(kinds)))
            for format, names, lines, kinds in stored.get("layouts", ())
        }
        return cls(
            layouts,
            {(form, gloss): UsualMorph(side, details(own)) for form, gloss, side, own in stored.get("morphs", ())},
            {gloss: details(own) for gloss, own in stored.get("words", {}).items()},
            {gloss: details(own) for gloss, own in stored.get("stems", {}).items()},
            stored.get("hyphens", ""),
            dict(stored.get("joined", {})),
            dict(stored.get("decomposed", {})),
        )


def morph_key(morph: MorphCells) -> tuple[str, str]:
    return bare(morph.form).lower(), bare(morph.gloss)


def named_cells(morph: MorphCells) -> dict[str, str]:
    return {name: value for name, value in (("pos", morph.pos), *morph.details) if value}


def _whole(morphs: Sequence[MorphCells], values: Sequence[str]) -> str:
    return assemble("", [MorphCells(morph.form, value) for morph, value in zip(morphs, values, strict=True)]).gloss


def stem_gloss(morphs: Sequence[MorphCells]) -> str:
    if len(morphs) == 1 and not morphs[0].form:
        morphs = [MorphCells("", bare(part)) for part in split_line(morphs[0].gloss)]
    return morphs[likeliest_stem(morphs, [""] * len(morphs))].gloss if morphs else ""
