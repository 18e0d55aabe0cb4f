"""The tree that a grammar file is read into, in which every piece knows its line, and ways to ask for its parts."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from types import TracebackType

from fstkit.errors import InputError, Problem, Source, suggest

NOTES = ("source", "note")


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one takes three times as long to make
class Text:
    """A scalar. `style` is YAML's: empty when plain, else the quote or block character.

    A variety's key `replaces` the grammar's at that place.
    """

    value: str
    source: Source
    style: str = '"'
    before_comment: bool = False
    replaces: Source | None = None


@dataclass(slots=True)
class Items:
    items: list[Node]
    source: Source


@dataclass
class Fields:
    """A mapping. `pairs` holds each key's own node beside its value."""

    pairs: dict[str, tuple[Text, Node]]
    source: Source

    def get(self, key: str) -> Node | None:
        return self.pairs[key][1] if key in self.pairs else None

    def __contains__(self, key: str) -> bool:
        return key in self.pairs

    def __iter__(self) -> Iterator[tuple[Text, Node]]:
        return iter(self.pairs.values())

    def texts(self) -> dict[str, str] | None:
        """Return the keys and values as strings, or None if some value is a list or a mapping."""
        texts = {name: node.value for name, (_, node) in self.pairs.items() if isinstance(node, Text)}
        return texts if len(texts) == len(self.pairs) else None


class Record(Fields):
    """A mapping of texts on one line. A large lexicon has little else, so its nodes are made only on demand."""

    def __init__(self, cells: dict[str, str], source: Source) -> None:
        self.cells, self.source = cells, source

    @cached_property
    def pairs(self) -> dict[str, tuple[Text, Node]]:  # type: ignore[override]
        return {key: (Text(key, self.source, ""), Text(cell, self.source, "")) for key, cell in self.cells.items()}

    def get(self, key: str) -> Node | None:
        return Text(self.cells[key], self.source, "") if key in self.cells else None

    def __contains__(self, key: str) -> bool:
        return key in self.cells

    def texts(self) -> dict[str, str]:
        return self.cells.copy()


Node = Text | Items | Fields


class UnknownName(InputError):
    """A name that nothing declares."""


@dataclass
class Report:
    """Collects problems, so that one run shows them all: `with report:` notes an error and goes on."""

    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    file_missing: bool = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        # A file that could not be read may well declare the name.
        if isinstance(error, InputError) and not (self.file_missing and isinstance(error, UnknownName)):
            self.errors.extend(error.problems)
        return isinstance(error, InputError)

    def add(self, error: InputError) -> None:
        self.__exit__(None, error, None)

    def finish(self) -> None:
        """Raise all errors, file by file and in the order of their lines."""
        if self.errors:
            raise InputError(*sorted(dict.fromkeys(self.errors), key=lambda problem: problem.source or Source("")))


def fault(node: Node, cause: str, remedy: str) -> InputError:
    return InputError(Problem(cause, remedy, node.source))


def unknown(node: Node, what: str, name: str, known: Iterable[str]) -> InputError:
    return UnknownName(Problem(f"unknown {what} `{name}`", suggest(name, known), node.source))


def is_blank(node: Node | None) -> bool:
    return node is None or (isinstance(node, Text) and not node.value)


def as_text(node: Node, what: str) -> Text:
    if not isinstance(node, Text):
        found = "a list" if isinstance(node, Items) else "a mapping"
        raise fault(node, f"{what} should be text, but YAML reads {found} here", "Put it in quotes.")
    return node


def as_fields(node: Node | None, what: str, example: str) -> Fields:
    """Return a mapping. A key with nothing under it is an empty one."""
    if isinstance(node, Fields):
        return node
    if node is None or is_blank(node):
        return Fields({}, node.source if node else Source(""))
    raise fault(node, f"{what} should be a mapping", f"Write it like `{example}`.")


def as_texts(node: Node | None, what: str) -> list[Text]:
    """Return the members of a list, or a single text as a list of one."""
    if node is None or is_blank(node):
        return []
    return [as_text(item, what) for item in (node.items if isinstance(node, Items) else [node])]


def as_names(node: Node | None, what: str, whole: Collection[str] = ()) -> list[Text]:
    """Return names that are listed or separated by spaces. Those in `whole` may hold spaces themselves."""
    return [
        Text(name, text.source)
        for text in as_texts(node, what)
        for name in ([text.value] if text.value in whole else text.value.split())
    ]


def text_of(fields: Fields, key: str, default: str = "") -> str:
    node = fields.get(key)
    return default if node is None else as_text(node, f"`{key}`").value or default


def choice_of(fields: Fields, key: str, *choices: str) -> str:
    """Return one of `choices`; the first is the default."""
    value = text_of(fields, key, choices[0])
    if value not in choices:
        raise fault(fields.pairs[key][1], f"`{key}` cannot be `{value}`", suggest(value, choices))
    return value


def flag_of(fields: Fields, key: str) -> bool:
    """Read `yes` or `no`, also as a spreadsheet saves them: `TRUE`, `False`."""
    value = text_of(fields, key, "no")
    if value.lower() not in ("no", "yes", "false", "true"):
        raise fault(fields.pairs[key][1], f"`{key}` cannot be `{value}`", "Write `yes` or `no`.")
    return value.lower() in ("yes", "true")


def notes_of(fields: Fields) -> tuple[tuple[str, str], ...]:
    return tuple((key, text_of(fields, key)) for key in NOTES if key in fields)


def check_keys(fields: Fields, allowed: Collection[str], report: Report) -> None:
    for name, (key, _) in fields.pairs.items():
        if name not in allowed:
            report.errors.append(Problem(f"unknown key `{name}`", suggest(name, allowed), key.source))


def trimmed(text: str) -> str:
    """Take the spaces off both ends of a text, but not one that a backslash makes a letter."""
    bare = text.strip()
    if bare.endswith("\\") and text[-1].isspace() and (len(bare) - len(bare.rstrip("\\"))) % 2:
        return f"{bare} "
    return bare
