"""The lines of CoNLL-U: sentences of comments and ten-column rows. What the columns mean is left to the caller."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fstkit.errors import bad_input
from fstkit.files import StrPath

ROW_ID = re.compile(r"[0-9]+([-.][0-9]+)?")
# What follows the backslash of an escape. In `father\pl` the backslash is that of the Leipzig Glossing Rules.
_ESCAPED = r"\\|p(?!(?:l|st|fv|rs|rf|ass|tcp|oss|rog)\b)"


class ConlluRow(NamedTuple):
    """`id` is a word's number, a range such as `1-2` for a contraction, or `1.1` for an empty node."""

    id: str
    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    features: str = "_"
    head: str = "_"
    relation: str = "_"
    enhanced: str = "_"
    misc: str = "_"

    def __str__(self) -> str:
        return "\t".join(cell or "_" for cell in self)


class ConlluSentence(NamedTuple):
    """The line where a sentence starts, its comments without their `#`, and its rows by line."""

    line: int
    comments: list[str]
    rows: dict[int, ConlluRow]


def read_conllu(text: str, file: StrPath | None) -> Iterator[ConlluSentence]:
    sentence = None
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if not line.strip():
            if sentence:
                yield sentence
            sentence = None
            continue
        sentence = sentence or ConlluSentence(number, [], {})
        if line.lstrip().startswith("#"):
            sentence.comments.append(line.lstrip()[1:].strip())
        else:
            sentence.rows[number] = _row(line, file, number)


def _row(line: str, file: StrPath | None, number: int) -> ConlluRow:
    cells = [cell.strip(" ") for cell in line.split("\t")]
    remedy = "Mend the row, or start it with `#` if it is a comment."
    if len(cells) < 10 or any(cell.strip("_") for cell in cells[10:]):
        cause = f"a CoNLL-U row has 10 columns with tabs between them, and this one has {len(cells)}"
        raise bad_input(cause, remedy, file, number)
    if not ROW_ID.fullmatch(cells[0].strip()):
        raise bad_input(f"`{cells[0]}` is not a word number", remedy, file, number)
    return ConlluRow(cells[0].strip(), *cells[1:10])


def sentence_text(comments: Iterable[str], rows: Iterable[ConlluRow]) -> str:
    """Spell a sentence, with the empty line that ends it."""
    return "".join([*(f"# {comment}\n" for comment in comments), *(f"{row}\n" for row in rows), "\n"])


def split_comment(comment: str) -> tuple[str, str]:
    """Return the two sides of `key = value`."""
    key, _, value = comment.partition("=")
    return key.strip(), value.strip()


def misc_items(misc: str) -> list[str]:
    """Split the last column into its items, as they are written."""
    return [item for item in misc.split("|") if item not in ("", "_")]


def misc_item(key: str, value: str) -> str:
    """Spell an item. `|` is `\\p`, and a backslash is doubled only where it would be taken for an escape."""
    return key + "=" + re.sub(rf"\\(?={_ESCAPED}|\|)", r"\\\\", value).replace("|", r"\p")


def misc_values(misc: str) -> dict[str, str]:
    """Read the last column, undoing the escapes of `misc_item`."""
    items = (item.partition("=") for item in misc_items(misc))
    return {key: re.sub(rf"\\(?:{_ESCAPED})", _unescaped, value) for key, _, value in items}


def _unescaped(escape: re.Match[str]) -> str:
    return "|" if escape[0] == r"\p" else "\\"
