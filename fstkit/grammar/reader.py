"""A grammar's files into a `Grammar`, with every problem reported in one run."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from fstkit.errors import Problem, Source
from fstkit.files import StrPath
from fstkit.grammar.bundled import locate
from fstkit.grammar.entries import Context, declared_marks, fusions
from fstkit.grammar.includes import SECTIONS, read_tree
from fstkit.grammar.labels import read_labels
from fstkit.grammar.model import ROOT, Affix, Agreement, Entry, Example, Grammar, OpenClass, Root, Rule, Template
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
    text_of,
    unknown,
)
from fstkit.grammar.notation import Notation, read_alphabet
from fstkit.grammar.properties import read_properties
from fstkit.grammar.roots import read_root
from fstkit.grammar.rules import read_rule
from fstkit.grammar.slots import declared_classes, read_slot
from fstkit.grammar.templates import read_agreements, read_template
from fstkit.grammar.validation import check_marks, validate
from fstkit.grammar.variant_spellings import read_spelling

KEYS = ("language", "include", "abstract", "template", "fused", *SECTIONS, *NOTES)
E = TypeVar("E", bound=Entry)


def read_grammar(grammar_path: StrPath) -> Grammar:
    """Read a grammar and all that it includes. Raises `InputError` with every problem found."""
    report = Report()
    grammar = None
    with report:
        tree, files = read_tree(locate(grammar_path), report)
        grammar = _Reader(tree, files, report).grammar()
    report.finish()
    assert grammar
    return replace(grammar, warnings=tuple(dict.fromkeys(report.warnings)))


class _Reader:
    def __init__(self, tree: Fields, files: dict[str, str], report: Report) -> None:
        self.tree, self.files, self.report = tree, files, report
        self.main = Source(next(iter(files)), 1)
        check_keys(tree, KEYS, report)
        self.sections = {name: Fields({}, self.main) for name in SECTIONS}
        for name in set(SECTIONS) - {"letters", "sets"}:
            with report:
                self.sections[name] = as_fields(tree.get(name), f"`{name}`", "name: ...")
        alphabet = read_alphabet(tree, report)
        if not alphabet.letters:
            self._lacks("letters", "List them, like `letters: {V: a i u, C: p t k}`.")
            report.file_missing = True  # or every morph would be reported too
        marks = declared_marks(self.sections["roots"]) | declared_marks(self.sections["slots"])
        features: dict[str, tuple[str, ...]] = {}
        for key, node in self.sections["features"]:
            with report:
                features[key.value] = tuple(name.value for name in as_names(node, "a feature value"))
        fused = {}
        with report:
            fused = fusions(tree.get("fused"), features)
        self.context = Context(Notation(alphabet, marks), features, fused, self.sections["rules"].pairs, report)
        self.classes = declared_classes(self.sections["slots"])

    def _lacks(self, key: str, remedy: str) -> None:
        if not self.report.file_missing:
            self.report.errors.append(Problem(f"the grammar has no `{key}`", remedy, self.main))

    def grammar(self) -> Grammar:
        repeatable: dict[str, Source] = {}
        templates = self.templates(repeatable)
        positions = [position for template in templates for position in template.positions]
        slots = self.slots(templates)
        roots = self.roots(templates)
        root_slots = {ROOT, *(position.slot for position in positions if position.incorporates)}
        labelled = [*root_slots, *(t.name for t in templates), *(p.default.gloss for p in positions if p.default)]
        grammar = Grammar(
            language=text_of(self.tree, "language", Path(self.main.file).stem),
            alphabet=self.context.notation.alphabet,
            features=self.context.features,
            templates=tuple(templates),
            agreements=self.agreements([*slots, *root_slots]),
            slots={name: self.ranked(affixes) for name, affixes in slots.items()},
            roots=self.ranked(roots),
            rules=self.rules(),
            words=self.examples("words", "gloss"),
            never=self.examples("never", "reason"),
            spelling=read_spelling(self.sections["spelling"], self.context.notation, self.report),
            open_classes=self.open_classes([*slots, *root_slots]),
            unimorph=read_labels(self.sections["unimorph"], slots, labelled, self.report),
            tags=read_labels(self.sections["tags"], slots, labelled, self.report),
            files=self.files,
            warnings=(),
            classes=tuple(self.classes),
            properties=read_properties(self.sections["properties"], self.context),
        )
        validate(grammar, self.context.conditions, repeatable, self.report)
        check_marks(grammar, self.context.notation.named_marks, self.report)
        return grammar

    def ranked(self, entries: Iterable[E]) -> tuple[E, ...]:
        """Number entries by their file, their line, and their place on the line."""
        file_rank = {file: rank for rank, file in enumerate(self.files)}
        on_line: dict[Source, int] = {}
        ranked = []
        for entry in entries:
            place = on_line[entry.source] = min(on_line.get(entry.source, -1) + 1, (1 << 16) - 1)
            ranked.append(replace(entry, order=file_rank[entry.source.file] << 44 | entry.source.line << 16 | place))
        return tuple(ranked)

    def templates(self, repeatable: dict[str, Source]) -> list[Template]:
        nodes = {key.value: node for key, node in self.sections["templates"]}
        if main := self.tree.get("template"):
            nodes = {"": main} | nodes
        if not nodes:
            self._lacks("template", "List the slots in order, with `ROOT` among them.")
        templates = []
        for name, node in nodes.items():
            with self.report:
                templates.append(read_template(name, node, self.sections["slots"].pairs, repeatable, self.context))
        return templates

    def slots(self, templates: Sequence[Template]) -> Mapping[str, list[Affix]]:
        slots: dict[str, list[Affix]] = {}
        for key, node in self.sections["slots"]:
            sides = frozenset(
                "prefix" if index < template.root_index else "suffix"
                for template in templates
                for index, position in enumerate(template.positions)
                if position.slot == key.value
            )
            slots[key.value] = []
            with self.report:
                if key.value.split(":")[0] == ROOT:
                    raise fault(key, f"a slot cannot be called `{key.value}`", "List roots under `roots`.")
                either_side = frozenset({"prefix", "suffix"})
                slots[key.value] = read_slot(key.value, node, sides or either_side, self.classes, self.context)
            if not sides:
                self.report.warnings.append(Problem(f"no template has `{key.value}`", "Add it to one.", key.source))
        return slots

    def roots(self, templates: Sequence[Template]) -> list[Root]:
        if not self.sections["roots"].pairs:
            self._lacks("roots", "Add some, like `roots: {ev: {gloss: house}}`.")
        incorporated = [position.incorporates for template in templates for position in template.positions]
        kinds = list(filter(None, [*self.sections["templates"].pairs, *incorporated]))
        roots = []
        for key, node in self.sections["roots"]:
            with self.report:
                root = read_root(key, node, self.classes, kinds, self.context)
                if (
                    not root.templates
                    and "template" not in self.tree
                    and len(named := self.sections["templates"].pairs)
                ):
                    if len(named) > 1 and not (isinstance(node, Fields) and "template" in node):
                        remedy = f"Add `template:` with one or more of {', '.join(f'`{name}`' for name in named)}."
                        raise fault(key, f"`{key.value}` belongs to no template", remedy)
                    root = replace(root, templates=tuple(named))
                roots.append(root)
        return roots

    def agreements(self, slots: list[str]) -> tuple[Agreement, ...]:
        found: list[Agreement] = []
        for key, node in self.sections["agree"]:
            with self.report:
                found += read_agreements(key, node, slots, self.context)
        return tuple(found)

    def rules(self) -> tuple[Rule, ...]:
        found = []
        for key, node in self.sections["rules"]:
            with self.report:
                found.append(read_rule(key, node, self.context.notation, self.report))
        return tuple(found)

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
