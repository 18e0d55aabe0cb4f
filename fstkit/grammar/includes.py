"""A grammar file and all that it includes, merged into one tree."""

from __future__ import annotations

import os
import unicodedata
from pathlib import Path

from fstkit.errors import InputError
from fstkit.files import StrPath, digest, read_text
from fstkit.grammar.nodes import Fields, Node, Report, Text, as_fields, as_texts, fault, is_blank, unknown
from fstkit.grammar.table_file import parse_table
from fstkit.grammar.yaml_file import parse_yaml, repeated

MAX_INCLUDE_DEPTH = 20
MAX_GRAMMAR_FILE_BYTES = 64 << 20

TABLES = (".csv", ".tsv")
SECTIONS = (
    *("letters", "sets", "features", "templates", "agree", "slots", "roots", "rules", "words", "never"),
    *("spelling", "open", "unimorph", "tags", "properties", "tones", "varieties", "weights", "preferences"),
)


class Includes:
    """Reads each file once. `digests` has the digest of each, in the order in which they were read."""

    def __init__(self, report: Report, left_out: StrPath | None = None) -> None:
        self.digests: dict[str, str] = {}
        self._report = report
        self._left_out = left_out and Path(left_out).resolve()
        self._seen: set[Path] = set()

    @property
    def ranks(self) -> dict[str, int]:
        return {file: rank for rank, file in enumerate(self.digests)}

    def read(self, file: str, parents: tuple[Path, ...] = ()) -> Fields:
        """Return the tree of a file and all that it includes."""
        return self.completed(_parse(self._text(file), file, self._report), file, parents)

    def completed(self, tree: Fields, file: str, parents: tuple[Path, ...] = ()) -> Fields:
        """Add to a tree from `file` what its `include` lists."""
        parents = (*parents, Path(file).resolve())
        entries: list[Text] = []
        with self._report:
            entries = as_texts(tree.get("include"), "an included path")
        for entry in entries:
            if (Path(file).parent / entry.value.replace("\\", "/")).resolve() == self._left_out:
                continue
            try:
                child = _locate(entry, Path(file).parent, parents)
                if Path(child).resolve() not in self._seen:
                    _merge(tree, self.read(child, parents), (), self._report)
            except InputError as error:
                self._report.errors.extend(error.problems)
                self._report.file_missing = True
        return tree

    def note_other_files(self, tree: Fields, report: Report) -> None:
        """Add the digests of the files that only varieties include, since they too are the user's grammar."""
        pending = included_paths(tree, report)
        for entry in pending:
            with report:
                file = _locate(entry, Path(entry.source.file).parent, ())
                if Path(file).resolve() in (*self._seen, self._left_out):
                    continue
                text = self._text(file)
                if not file.lower().endswith(TABLES):
                    pending += included_paths(_parse(text, file, report), report)

    def _text(self, file: str) -> str:
        self._seen.add(Path(file).resolve())
        text = read_text(file, limit=MAX_GRAMMAR_FILE_BYTES)
        self.digests[file] = digest(text)
        return text


def grammar_files(main: StrPath, report: Report) -> list[str]:
    """List the files of a grammar and of its varieties, as far as they can be read."""
    includes = Includes(report)
    with report:
        includes.note_other_files(includes.read(os.fspath(main)), report)
    return list(includes.digests)


def included_paths(tree: Node, report: Report) -> list[Text]:
    """Return what a tree lists under `include`, and what its varieties do."""
    if not isinstance(tree, Fields):
        return []
    varieties, paths = tree.get("varieties"), list[Text]()
    with report:
        paths += as_texts(tree.get("include"), "an included path")
    if isinstance(varieties, Fields):
        paths += [path for _, variety in varieties for path in included_paths(variety, report)]
    return paths


def _parse(text: str, file: str, report: Report) -> Fields:
    text = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
    if file.lower().endswith(TABLES):
        return parse_table(text, file, report)
    return as_fields(parse_yaml(text, file, report), "a grammar file", "language: Turkish")


def _locate(entry: Text, folder: Path, parents: tuple[Path, ...]) -> str:
    path = folder / entry.value.replace("\\", "/")
    if not path.is_file():
        siblings = sorted(other.name for other in path.parent.glob("*.*"))
        if not siblings:
            raise fault(entry, f"there is no file `{path}`", "A path starts from the folder of the including file.")
        raise unknown(entry, "file", path.name, siblings)
    if path.resolve() in parents:
        raise fault(entry, f"`{entry.value}` includes the file that includes it", "Remove one of the two includes.")
    if len(parents) > MAX_INCLUDE_DEPTH:
        raise fault(entry, f"includes are nested more than {MAX_INCLUDE_DEPTH} deep", "List them in the main file.")
    short = os.path.normpath(path)
    return short if Path(short).resolve() == path.resolve() else str(path)


def can_merge(keys: tuple[str, ...]) -> bool:
    """Say whether two files may both add to the mapping under these keys."""
    if keys[0] == "slots":
        return len(keys) <= 2 or (keys[2] == "by-class" and len(keys) <= 4)
    return len(keys) == 1 and keys[0] in SECTIONS


def _merge(tree: Fields, other: Fields, keys: tuple[str, ...], report: Report) -> None:
    if tree.pairs.keys().isdisjoint(other.pairs):
        tree.pairs.update(other.pairs)
        return
    for key, new in other:
        here = (*keys, key.value)
        old = tree.get(key.value)
        if old is None or (can_merge(here) and is_blank(old)):
            tree.pairs[key.value] = key, new
        elif can_merge(here) and isinstance(old, Fields) and isinstance(new, Fields):
            copy = Fields(dict(old.pairs), old.source)  # an alias may share `old`
            tree.pairs[key.value] = tree.pairs[key.value][0], copy
            _merge(copy, new, here, report)
        elif here == ("abstract",) and isinstance(old, Text) and isinstance(new, Text):
            tree.pairs[key.value] = key, Text(f"{old.value} {new.value}", old.source)
        elif not _harmless(here, old, new):
            report.add(repeated(key, tree.pairs[key.value][0]))


def _harmless(keys: tuple[str, ...], old: Node, new: Node) -> bool:
    if keys == ("language",):
        return isinstance(old, Text) and isinstance(new, Text) and old.value == new.value
    return keys in (("include",), ("source",), ("note",)) or (can_merge(keys) and is_blank(new))
