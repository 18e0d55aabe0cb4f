"""What one morph writes on the two sides of the transducer, at one position of a template."""

from __future__ import annotations

from fstkit.compiler.operations import Attach, Check, Drop, Insert, Operation, Reduplicate
from fstkit.compiler.tape import MORPH_END, NOTHING, OPEN, STEM, Pair, align, exception, write
from fstkit.grammar.alphabet import BOUNDARY, CLITIC, ROOT_END, ROOT_START, Letters, mark
from fstkit.grammar.forms import Copy, Infix, Melody, Segments, Test, Variant
from fstkit.grammar.labels import label
from fstkit.grammar.model import ROOT, Affix, Entry, Grammar, Labels, Root, Template
from fstkit.machine import symbols
from fstkit.machine.analysis import JOINERS, Morph
from fstkit.machine.symbols import Symbol

SELF = "\nself"

Stage = tuple[bool, int, int]
"""When an operation runs: whether its slot is before the root, the slot's distance from it, and a step number."""


class Realiser:
    """Collects the operations that morphs call for, and the symbols that close their displaced pieces."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.stages: dict[Stage, dict[Operation, str]] = {}
        self.callers: dict[Stage, Affix] = {}
        self.closers: dict[str, Symbol] = {OPEN: Symbol(symbols.OPEN)}
        self._root_symbols: dict[tuple[str, int, str], Symbol] = {}

    def root(self, root: Root, form: Letters, template: Template, index: int) -> tuple[Symbol, tuple[Pair, ...]]:
        key = template.name, index, root.homonym
        if key not in self._root_symbols:
            self._root_symbols[key] = self.root_symbol(template, index, homonym=root.homonym)
        spelled = self.grammar.alphabet.split(root.headword)
        return self._root_symbols[key], self.around_root(align(spelled, form) + _flags(root), template, index)

    def root_symbol(
        self, template: Template, index: int, *, homonym: str = "", guessed_class: str | None = None
    ) -> Symbol:
        """Return the symbol that ends the letters of a listed root, or of a guess with an inflection class."""
        is_guessed = guessed_class is not None
        slot = template.positions[index].slot

        def labelled(labels: Labels) -> str:
            return labels.general.get(template.name if slot == ROOT and template.name in labels.general else slot, "")

        morph = Morph(
            "",
            slot,
            gloss="",
            source=template.positions[index].source if is_guessed else None,
            kind="root" if slot == ROOT else "incorporated",
            tag=labelled(self.grammar.tags),
            features=labelled(self.grammar.unimorph),
            template=template.name if slot == ROOT else "",
            homonym=homonym,
            is_guessed=is_guessed,
            inflection=guessed_class or "",
        )
        before, after = "-" * (index > template.root_index), "-" * (index < template.root_index)
        return Symbol(symbols.ROOT, morph.label, morph, True, before, after)

    def around_root(self, pairs: tuple[Pair, ...], template: Template, index: int) -> tuple[Pair, ...]:
        if index == template.root_index:
            return (*write(STEM, ROOT_START), *pairs, (SELF, ROOT_END))
        return _inline(pairs, BOUNDARY, index > template.root_index)

    def affix(self, affix: Affix, variant: Variant, template: Template, index: int) -> tuple[Symbol, tuple[Pair, ...]]:
        after_root, piece, form = index > template.root_index, index + 1, variant.form
        kind = "hidden" if affix.hidden else _kind(variant)
        joiner = JOINERS.get(kind, "-")
        operations = list(_checks(variant))
        symbol = Symbol(symbols.MORPH, morph=self._morph(affix, kind), piece=piece)
        pairs: tuple[Pair, ...] = (*_flags(affix), (SELF, NOTHING))
        if isinstance(form, Infix):
            operations.append(Insert(form, self._closer(piece, "<", ">")))
        elif isinstance(form, Copy):
            operations.append(Reduplicate(form, self._closer(piece, *_frame(joiner, form.suffixed))))
        elif isinstance(form, Melody):
            symbol = symbol._replace(piece=0)
        else:
            if variant.drop:
                operations.append(Drop(variant.drop, at_end=bool(form.suffix) or (after_root and not form.prefix)))
            near, far = (form.suffix, form.prefix) if after_root else (form.prefix, form.suffix)
            if far:
                close = self._closer(piece, *_frame(joiner, not after_root))
                added = (OPEN, *far, close, form.boundary) if after_root else (OPEN, form.boundary, *far, close)
                operations.append(Attach(added, at_end=not after_root))
            if near:
                pairs = _inline(write(*near) + _flags(affix), form.boundary, after_root)
            if (near or not far) and not affix.hidden:
                before, after = _frame(joiner if near else "-∅" if after_root else "∅-", after_root)
                symbol = symbol._replace(takes_text=bool(near), before=before, after=after)
            symbol = symbol._replace(piece=piece if far else 0)
        distance = abs(index - template.root_index)
        triggers = [self._trigger((not after_root, distance, n), op, affix) for n, op in enumerate(operations)]
        return symbol, (*write(*triggers), *pairs) if after_root else (*pairs, *write(*triggers[::-1]))

    def _morph(self, affix: Affix, kind: str) -> Morph:
        tag = affix.tag or label(self.grammar.tags, affix.slot, affix.gloss, ".")
        features = (
            label(self.grammar.unimorph, affix.slot, affix.gloss, ";") if affix.unimorph is None else affix.unimorph
        )
        return Morph(affix.name, affix.slot, affix.gloss, "", affix.source, kind, "", tag, features, affix.order)

    def _closer(self, piece: int, before: str, after: str) -> str:
        name = f"\tclose {before}{piece}{after}"
        self.closers[name] = Symbol(symbols.CLOSE, takes_text=True, before=before, after=after, piece=piece)
        return name

    def _trigger(self, stage: Stage, operation: Operation, caller: Affix) -> str:
        self.callers.setdefault(stage, caller)
        triggers = self.stages.setdefault(stage, {})
        return triggers.setdefault(operation, f"\ttrigger {stage} {len(triggers)}")


def _kind(variant: Variant) -> str:
    form = variant.form
    if not isinstance(form, Segments):
        return {Infix: "infix", Copy: "reduplicant", Melody: "pattern"}[type(form)]
    if form.prefix and form.suffix:
        return "circumfix"
    return "zero" if not form.prefix + form.suffix else "clitic" if form.boundary == CLITIC else "affix"


def _checks(variant: Variant) -> list[Operation]:
    """Return the operations that see to it that this allomorph is the first that fits."""
    fails: list[Test] = []
    no_copies: list[Operation] = []
    for earlier in variant.unless:
        if isinstance(earlier.form, Segments):
            fails.append(earlier.test)
        elif isinstance(earlier.form, Infix):
            fails.append((earlier.form.left + earlier.form.right,))
        elif isinstance(earlier.form, Copy):
            no_copies.append(Reduplicate(earlier.form))
    return [Check(variant.test, tuple(fails)), *no_copies] if variant.test or fails else no_copies


def _frame(joiner: str, at_end: bool) -> tuple[str, str]:
    return (joiner, "") if at_end else ("", joiner)


def _inline(pairs: tuple[Pair, ...], boundary: str, after_root: bool) -> tuple[Pair, ...]:
    if after_root:
        return (*write(boundary), *pairs, (SELF, MORPH_END))
    return (*pairs, (SELF, MORPH_END), *write(boundary))


def _flags(entry: Entry) -> tuple[Pair, ...]:
    return write(*map(mark, entry.marks), *map(exception, entry.exceptions))
