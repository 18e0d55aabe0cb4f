"""A grammar's files into a `Grammar`, with every problem reported in one run."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from fstkit.collector import collector_paused
from fstkit.errors import InputError, Problem, Source
from fstkit.files import StrPath
from fstkit.grammar.bundled import locate
from fstkit.grammar.declarations import read_alphabet
from fstkit.grammar.entries import Context, declared_marks, fusions
from fstkit.grammar.includes import SECTIONS, Includes
from fstkit.grammar.labels import read_labels
from fstkit.grammar.model import (
    DEFAULT_DEPTH,
    ROOT,
    Affix,
    Agreement,
    Example,
    Grammar,
    OpenClass,
    Preference,
    Root,
    Template,
)
from fstkit.grammar.nodes import (
    NOTES,
    Fields,
    Report,
    Text,
    as_fields,
    as_names,
    as_text,
    as_texts,
    check_keys,
    fault,
    flag_of,
    text_of,
    unknown,
)
from fstkit.grammar.notation import Notation
from fstkit.grammar.properties import read_properties
from fstkit.grammar.roots import RootReader, piece_slots
from fstkit.grammar.rules import RULE_KEYS, read_rule
from fstkit.grammar.slots import declared_classes, read_slot
from fstkit.grammar.sound_changes import Rule
from fstkit.grammar.templates import read_agreements, read_template
from fstkit.grammar.validation import check_marks, validate
from fstkit.grammar.variant_spellings import read_spelling
from fstkit.grammar.varieties import variety_names, with_variety
from fstkit.grammar.weights import check_weight_names, read_weight, read_weight_table

KEYS = ("language", "include", "abstract", "template", "fused", "depth", "competition", *SECTIONS, *NOTES)
MAX_DEPTH = 20


@collector_paused()
def read_grammar(grammar_path: StrPath, *, variety: str | None = None, awaiting: StrPath | None = None) -> Grammar:
    """Read a grammar and all that it includes, or one of its varieties. Raise `InputError` with every problem found.

    `awaiting` is a lexicon that is about to be written. It is left out, and roots may be missing.
    """
    report = Report()
    grammar = None
    with report:
        includes = Includes(report, awaiting)
        tree = includes.read(os.fspath(locate(grammar_path)))
        if variety:
            tree = with_variety(tree, variety, includes)
        includes.note_other_files(tree, Report())  # whose errors are for a build of their own variety
        grammar = _GrammarReader(tree, includes, report).grammar(roots_needed=awaiting is None)
    report.finish()
    assert grammar
    return replace(grammar, variety=variety or "", warnings=tuple(dict.fromkeys(report.warnings)))


class _GrammarReader:
    def __init__(self, tree: Fields, includes: Includes, report: Report) -> None:
        self.tree, self.includes, self.report = tree, includes, report
        self.main = Source(next(iter(includes.digests)), 1)
        check_keys(tree, KEYS, report)
        self.sections = {name: Fields({}, self.main) for name in SECTIONS}
        for name in set(SECTIONS) - {"letters", "sets", "tones"}:
            with report:
                self.sections[name] = as_fields(tree.get(name), f"`{name}`", "name: ...")
        self.context = self._context()

    def _context(self) -> Context:
        sections, report = self.sections, self.report
        alphabet = read_alphabet(self.tree, report)
        if not alphabet.letters:
            self._lacks("letters", "List them, like `letters: {V: a i u, C: p t k}`.")
            report.file_missing = True  # or every morph would be reported too
        features: dict[str, tuple[str, ...]] = {}
        for key, node in sections["features"]:
            with report:
                features[key.value] = tuple(name.value for name in as_names(node, "a feature value"))
        fused = {}
        with report:
            fused = fusions(self.tree.get("fused"), features)
        marks = declared_marks(sections["roots"]) | declared_marks(sections["slots"])
        return Context(
            Notation(alphabet, marks, warnings=report.warnings),
            report,
            files=self.includes.ranks,
            features=features,
            fused=fused,
            slots=dict.fromkeys([*sections["slots"].pairs, *piece_slots(sections["roots"])]),
            templates=sections["templates"].pairs,
            classes=dict.fromkeys(declared_classes(sections["slots"])),
            rules=sections["rules"].pairs,
            weights=read_weight_table(sections["weights"], report),
        )

    def _lacks(self, key: str, remedy: str) -> None:
        if not self.report.file_missing:
            self.report.errors.append(Problem(f"the grammar has no `{key}`", remedy, self.main))

    def grammar(self, *, roots_needed: bool) -> Grammar:
        repeatable: dict[str, Source] = {}
        templates = self.templates(repeatable)
        positions = [position for template in templates for position in template.positions]
        sides = _sides(templates)
        slots = self.slots(sides)
        check_weight_names(self.sections["weights"], slots, self.report)
        if roots_needed and not self.sections["roots"].pairs:
            self._lacks("roots", "Add some, like `roots: {ev: {gloss: house}}`.")
        kinds = [*self.context.templates, *filter(None, (position.incorporates for position in positions))]
        default = () if "template" in self.tree else tuple(self.context.templates)
        root_reader = RootReader(self.context, dict.fromkeys(kinds), default, sides)
        roots = self.roots(root_reader)
        for slot, pieces in root_reader.pieces.items():
            slots[slot] = (*slots.get(slot, ()), *pieces.values())
        root_slots = {ROOT, *(position.slot for position in positions if position.incorporates)}
        labelled = [*root_slots, *(t.name for t in templates), *(p.default.gloss for p in positions if p.default)]
        grammar = Grammar(
            language=text_of(self.tree, "language", Path(self.main.file).stem),
            alphabet=self.context.notation.alphabet,
            features=self.context.features,
            templates=tuple(templates),
            agreements=self.agreements([*slots, *root_slots]),
            slots=slots,
            roots=roots,
            rules=(*self.implied_rules(root_reader), *self.rules()),
            words=self.examples("words", "gloss"),
            never=self.examples("never", "reason"),
            spelling=read_spelling(self.sections["spelling"], self.context.notation, self.report),
            open_classes=self.open_classes([*slots, *root_slots]),
            unimorph=read_labels(self.sections["unimorph"], slots, labelled, self.report),
            tags=read_labels(self.sections["tags"], slots, labelled, self.report),
            files=self.includes.digests,
            warnings=(),
            classes=tuple(self.context.classes),
            properties=read_properties(self.sections["properties"], self.context),
            preferences=self.preferences(),
            depth=self.depth(),
            competition=self.competition(),
            varieties=variety_names(self.tree),
        )
        if roots_needed:
            validate(grammar, self.context.conditions, repeatable, self.report)
            check_marks(grammar, self.context.notation.named_marks, self.report)
        return grammar

    def preferences(self) -> tuple[Preference, ...]:
        found = []
        for key, node in self.sections["preferences"]:
            with self.report:
                found.append(Preference(self.context.condition(key), read_weight(node)))
        return tuple(found)

    def competition(self) -> tuple[str, ...] | None:
        node = self.tree.get("competition")
        if not isinstance(node, Fields):
            return () if flag_of(self.tree, "competition") else None
        check_keys(node, ("silent",), self.report)
        return tuple(name.value for name in as_names(node.get("silent"), "a feature"))

    def depth(self) -> int:
        text = text_of(self.tree, "depth", str(DEFAULT_DEPTH))
        if text not in map(str, range(MAX_DEPTH + 1)):
            remedy = f"Give the most changes of template in one word, from 0 to {MAX_DEPTH}."
            self.report.add(fault(self.tree.pairs["depth"][1], f"`depth` cannot be `{text}`", remedy))
            return DEFAULT_DEPTH
        return int(text)

    def templates(self, repeatable: dict[str, Source]) -> list[Template]:
        nodes = {key.value: node for key, node in self.sections["templates"]}
        if main := self.tree.get("template"):
            nodes = {"": main} | nodes
        if not nodes:
            self._lacks("template", "List the slots in order, with `ROOT` among them.")
        templates = []
        for name, node in nodes.items():
            with self.report:
                templates.append(read_template(name, node, repeatable, self.context))
        return templates

    def slots(self, sides: Mapping[str, frozenset[str]]) -> dict[str, tuple[Affix, ...]]:
        slots: dict[str, tuple[Affix, ...]] = {}
        for key, node in self.sections["slots"]:
            slots[key.value] = ()
            with self.report:
                if key.value.split(":")[0] == ROOT:
                    raise fault(key, f"a slot cannot be called `{key.value}`", "List roots under `roots`.")
                its_sides = sides.get(key.value, frozenset({"prefix", "suffix"}))
                slots[key.value] = tuple(read_slot(key.value, node, its_sides, self.context))
            if key.value not in sides:
                self.report.warnings.append(Problem(f"no template has `{key.value}`", "Add it to one.", key.source))
        return slots

    def roots(self, reader: RootReader) -> tuple[Root, ...]:
        roots = []
        for key, node in self.sections["roots"]:
            try:
                roots.append(reader.root(key, node))
            except InputError as error:
                self.report.add(error)
        return tuple(roots)

    def agreements(self, slots: list[str]) -> tuple[Agreement, ...]:
        found: list[Agreement] = []
        for key, node in self.sections["agree"]:
            with self.report:
                found += read_agreements(key, node, slots, self.context)
        return tuple(found)

    def implied_rules(self, roots: RootReader) -> list[Rule]:
        """Return the rules that come before the written ones: roots' melodies, and the tones that `drop` strands."""
        return [*roots.melodies.values(), *self.context.notation.tier.docking.values()]

    def rules(self) -> list[Rule]:
        context, found = self.context, list[Rule]()
        for key, node in self.sections["rules"]:
            with self.report:
                rule = read_rule(key, node, context.notation, self.report, (*RULE_KEYS, "requires", "excludes", *NOTES))
                if isinstance(node, Fields):
                    requires, excludes = (context.all_conditions(node.get(name)) for name in ("requires", "excludes"))
                    rule = replace(rule, requires=requires, excludes=excludes)
                found += context.notation.tier.settled(rule)
        return found

    def examples(self, section: str, main_key: str) -> tuple[Example, ...]:
        found: list[Example] = []
        for key, node in self.sections[section]:
            with self.report:
                if isinstance(node, Fields):
                    check_keys(node, (main_key, *NOTES), self.report)
                texts = as_texts(node.get(main_key) if isinstance(node, Fields) else node, f"a {main_key}")
                if not texts and section == "words":
                    raise fault(key, f"`{key.value}` has no gloss line", "Write it like `evler: house-PL`.")
                found += [Example(key.value, text.value, key.source) for text in texts or [Text("", key.source)]]
        return tuple(found)

    def open_classes(self, slots: list[str]) -> tuple[OpenClass, ...]:
        found = []
        for key, node in self.sections["open"]:
            with self.report:
                if key.value not in slots:
                    raise unknown(key, "slot", key.value, slots)
                shape = self.context.notation.letters_only(as_text(node, "a shape"))
                found.append(OpenClass(key.value, shape, key.source))
        return tuple(found)


def _sides(templates: Sequence[Template]) -> dict[str, frozenset[str]]:
    """Say of each slot for affixes whether the templates put it before the root, after it, or both."""
    sides: dict[str, frozenset[str]] = {}
    for template in templates:
        for index, position in enumerate(template.positions):
            if position.slot != ROOT and not position.incorporates:
                side = "prefix" if index < template.root_index else "suffix"
                sides[position.slot] = sides.get(position.slot, frozenset()) | {side}
    return sides
