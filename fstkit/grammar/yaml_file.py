"""YAML into nodes. Every scalar is a string, and whatever YAML would silently swallow is an error."""

from __future__ import annotations

from contextlib import suppress

import yaml

from fstkit.errors import InputError, Source, bad_input
from fstkit.grammar.nodes import Fields, Items, Node, Report, Text, as_text, fault, trimmed
from fstkit.grammar.plain_lines import NotPlain, PlainRun, without_plain_runs

MAX_DEPTH = 50
MAX_ALIASED_NODES = 100_000

QUOTE_IT = "Put the text in quotes."
SYNTAX = "Indent with spaces, close every bracket and quote, and quote text that starts with a symbol or holds `: `."


def parse_yaml(text: str, file: str, report: Report, *, may_repeat: bool = False) -> Node:
    """Parse one document. A syntax error is raised; lesser faults go to `report`.

    With `may_repeat`, a repeated key is no fault, and replaces the earlier one.
    """
    rest, runs = without_plain_runs(text)
    if runs:
        with suppress(NotPlain, InputError, yaml.YAMLError):  # then the whole text is parsed, which finds the cause
            own_report = Report()
            document = _Builder(rest, file, own_report, may_repeat, runs).document()
            report.errors += own_report.errors
            return document
    try:
        return _Builder(text, file, report, may_repeat, {}).document()
    except yaml.MarkedYAMLError as error:
        # An unclosed bracket or quote is noticed far below the line that has the fault.
        unclosed = "flow" in (error.context or "") or "scanning" in (error.context or "")
        mark = (error.context_mark if unclosed else None) or error.problem_mark
        cause = " ".join(filter(None, [error.problem, error.context]))
        raise bad_input(f"this is not valid YAML: {cause}", SYNTAX, file, mark.line + 1 if mark else 0) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        cause = f"the file holds the control character U+{error.character:04X}"
        raise bad_input(cause, "Remove it, and save the file as UTF-8.", file, line) from None


class _Builder:
    """Builds nodes from the parser's events, which unlike PyYAML's own nodes still show tags and anchors."""

    def __init__(self, text: str, file: str, report: Report, may_repeat: bool, runs: dict[int, PlainRun]) -> None:
        self.events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self.lines = text.split("\n")
        self.file = file
        self.report = report
        self.may_repeat = may_repeat
        self.runs = runs
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.unused: dict[str, Node] = {}
        self.size = 0
        self.aliased = 0

    def document(self) -> Node:
        documents = [self.node(next(self.events), 0) for e in self.events if isinstance(e, yaml.DocumentStartEvent)]
        if self.runs:
            raise NotPlain
        for extra in documents[1:]:
            self.report.add(fault(extra, "a second YAML document starts here", "Remove the `---` above it."))
        for name, node in self.unused.items():
            self.report.add(fault(node, f"YAML reads `&{name}` as an anchor and drops it", QUOTE_IT))
        return documents[0] if documents else Text("", Source(self.file, 1))

    def node(self, event: yaml.Event, depth: int) -> Node:
        assert isinstance(event, yaml.NodeEvent) and event.start_mark
        source = Source(self.file, event.start_mark.line + 1)
        if depth > MAX_DEPTH:
            raise bad_input(f"the nesting is deeper than {MAX_DEPTH}", "Close the brackets above.", *source)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor or "", source)
        size_before = self.size
        self.size += 1
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, source)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Items(self.children(depth), source)
        else:
            node = self.fields(self.children(depth), source, is_block=not getattr(event, "flow_style", False))
        if tag := getattr(event, "tag", None):
            self.report.add(fault(node, f"YAML reads `{tag}` as a tag and drops it", QUOTE_IT))
        if event.anchor:
            self.anchors[event.anchor] = node, self.size - size_before
            self.unused[event.anchor] = node
        return node

    def scalar(self, event: yaml.ScalarEvent, source: Source) -> Text:
        end = event.end_mark
        rest = self.lines[end.line][end.column :] if end and end.line < len(self.lines) else ""
        value = event.value if event.style == "|" else trimmed(event.value)
        return Text(value, source, event.style or "", not event.style and rest.lstrip().startswith("#"))

    def children(self, depth: int) -> list[Node]:
        found = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            found.append(self.node(event, depth + 1))
        return found

    def fields(self, children: list[Node], source: Source, *, is_block: bool) -> Fields:
        pairs: dict[str, tuple[Text, Node]] = {}
        for node, value in zip(children[::2], children[1::2], strict=True):
            if is_block and node.source.line in self.runs:
                self.add_plain(pairs, self.runs.pop(node.source.line).entries(node.source))
            with self.report:
                key = as_text(node, "a key")
                if key.value == "<<" and not key.style:
                    raise fault(key, "YAML merge keys are not read", "Use `like` or `include`.")
                if key.value in pairs and not self.may_repeat:
                    raise repeated(key, pairs[key.value][0])
                pairs[key.value] = key, value
        return Fields(pairs, source)

    def add_plain(self, pairs: dict[str, tuple[Text, Node]], entries: list[tuple[Text, Node]]) -> None:
        size = len(pairs) + len(entries)
        pairs.update({entry[0].value: entry for entry in entries})
        if len(pairs) < size:
            raise NotPlain
        self.size += 2 * len(entries)

    def alias(self, name: str, source: Source) -> Node:
        if name not in self.anchors:
            raise bad_input(f"YAML reads `*{name}` as an alias, and nothing above has that anchor", QUOTE_IT, *source)
        self.unused.pop(name, None)
        node, size = self.anchors[name]
        self.size += size
        self.aliased += size
        if self.aliased > MAX_ALIASED_NODES:
            raise bad_input(f"aliases expand to more than {MAX_ALIASED_NODES:,} items", "Use `like` instead.", *source)
        return node


def repeated(key: Text, first: Text) -> InputError:
    remedy = f"Keep one. Homonymous roots are `{key.value}/1` and `{key.value}/2`; a second morph takes a `gloss:` key."
    return fault(key, f"`{key.value}` is already given at {first.source}", remedy)
