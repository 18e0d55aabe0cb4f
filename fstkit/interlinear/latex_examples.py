r"""The glossed examples of a LaTeX file: `\gll` of gb4e and its kin, `\exg.` of linguex, and `\begingl` of expex."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fstkit.interlinear.document import Document, Input
from fstkit.interlinear.latex_text import printed
from fstkit.interlinear.marks import with_packed_marks
from fstkit.interlinear.sentence import Sentence, Word, line_up
from fstkit.interlinear.typed_examples import GLOSSED, MARKS, with_segmented_top

OPENING = re.compile(r"\\(?:g(l{2,8})\b|(?:ex|[a-f])g\.|begingl\b)")
# What ends an example, or starts the next.
BOUNDARY = re.compile(r"\\(?:exi?|exr|exp|sn|ea|z|zl|zlast|xe|end|begin|item|(?:sub)*section|[a-f]\.)")
TRANSLATION = re.compile(r"\\(?:glt|trans|glft)\b")
TOKEN = re.compile(r"\\[a-f]\.|\\[A-Za-z]+[^\S\n]*|\\.|//|[{}]|\s+|[^\\{}\s/]+|.", re.DOTALL)
DEFINITION = re.compile(r"\\(?:(?:re)?newcommand\*?\{?|def)\\([A-Za-z]+)\}?\{((?:[^{}#]|\{[^{}#]*\}){0,200})\}")
QUOTED = re.compile(r"""(?:``|[`‘“"'„«])(.*)(?:[’”“"'»])([.,;?!]?)(?:\s*[(\[][^()\[\]]*[)\]]\.?)*""")
CITATION = re.compile(r"\(?\\[a-z]{0,5}cite[a-z]*\*?(?:\[[^\[\]]*\]){0,2}\{[^{}]*\}(?:[^()]{0,20}\))?")
# A line break with its options, or a space of some length.
SPACING = re.compile(r"(\\\\)\*?(?:\[-?[\d.]+ ?(?:pt|ex|em|mm|cm)\])?|\\[hv]space\*?\{[^{}\n]*\}")
MAX_NESTING = 30
MAX_EXAMPLE = 200_000


class LatexExample(NamedTuple):
    """The LaTeX of each item of each aligned line, and of the translation."""

    lines: list[list[str]]
    translation: str


def read(source: Input) -> Document:
    text = re.sub(r"(\\.)|%.*", lambda found: found[1] or "", source.text)
    commands = dict(DEFINITION.findall(text))
    text = DEFINITION.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = SPACING.sub(lambda found: found[1] or "", text)
    commented = source.text.split("\n")
    openings = list(OPENING.finditer(text))
    if not openings:
        remedy = r"Examples are read from `\gll` of gb4e, `\exg.` of linguex and `\begingl` of expex."
        raise source.error("there is no glossed example in this LaTeX file", remedy)
    sentences, line, done = [], 1, 0
    for opening, end in zip(openings, [*(other.start() for other in openings[1:]), len(text)], strict=True):
        before, body = text[done : opening.start()], text[opening.end() : min(end, opening.end() + MAX_EXAMPLE)]
        first, line, done = line, line + before.count("\n"), opening.start()
        body = re.sub(r"\\([A-Za-z]+)(\{\})?", lambda found: commands.get(found[1], found[0]), body)[:MAX_EXAMPLE]
        example = _expex(body) if "begingl" in opening[0] else _gb4e(body, len(opening[1] or "ll"))
        if not example:
            remedy = r"End each line with `\\`, or in expex with `//`, and close every brace."
            raise source.error("the lines of this example cannot be told apart", remedy, line)
        source.check_length(max(map(len, example.lines)), line)
        marks = [text for text in commented[max(first - 1, line - 3) : line - 1] if text.lstrip().startswith(MARKS)]
        words = with_packed_marks(_words(example.lines), marks[-1].partition(":")[2] if marks else "")
        labels = re.findall(r"\\label\{([^{}]*)\}|\\p?ex~?<([^<>]*)>", before[_last_start(before) :])
        name = "".join(labels[-1]) if labels else ""
        sentences.append(Sentence(words, _unquoted(example.translation), id=name, source=source.at(line)))
    return Document(sentences)


def _last_start(before: str) -> int:
    return max((found.start() for found in re.finditer(r"\\(?:p?ex|ea|a)\b", before)), default=len(before))


def _tokens(latex: str) -> Iterator[tuple[str, bool]]:
    """Yield each token, and whether it lies outside all braces. Stop at a brace that was opened earlier."""
    depth = 0
    for found in TOKEN.finditer(latex):
        token = found[0]
        depth += (token == "{") - (token == "}")
        if not 0 <= depth <= MAX_NESTING:
            return
        yield token, depth == 0 and token != "}"


def _split(latex: str, separator: str) -> list[str]:
    pieces: list[list[str]] = [[]]
    for token, is_outside in _tokens(latex):
        if is_outside and (token == separator or (separator == " " and token.isspace())):
            pieces.append([])
        else:
            pieces[-1].append(token)
    return ["".join(piece) for piece in pieces]


def _items(line: str) -> list[str]:
    """Split a line at its spaces. Options in front and a label are no items."""
    items = filter(None, _split(re.sub(r"^\s*\[[^\[\]]*(?:=|\d(?:pt|ex|em))[^\[\]]*\]", "", line), " "))
    return [item for item in items if not item.startswith("\\label") or printed(item)]


def _until_boundary(latex: str) -> str:
    kept = []
    for token, is_outside in _tokens(latex):
        if is_outside and (BOUNDARY.fullmatch(token.strip()) or token == "\\\\" or token.count("\n") > 1):
            break
        kept.append(token)
    return "".join(kept)


def _gb4e(body: str, count: int) -> LatexExample | None:
    *lines, rest = [*_split(body, "\\\\"), ""][: count + 1]
    if len(lines) < count or any(TRANSLATION.search(line) for line in lines[:-1]):
        return None
    if mark := TRANSLATION.search(lines[-1]):  # the last `\\` was left out
        lines[-1], rest = lines[-1][: mark.start()], lines[-1][mark.start() :]
    lines[-1] = _until_boundary(lines[-1].lstrip())
    rest = TRANSLATION.sub("", rest.lstrip(), count=1) if TRANSLATION.match(rest.lstrip()) else rest
    return LatexExample(list(map(_items, lines)), _until_boundary(rest))


def _expex(body: str) -> LatexExample | None:
    lines, translation = [], ""
    body = body.partition("\\endgl")[0]
    for piece in _split(body, "//"):
        command = re.search(r"\\gl(ft|preamble|[a-z])\b", piece)
        if command and command[1] == "ft":
            translation = piece[command.end() :]
        elif command and command[1] != "preamble":
            lines.append(_items(piece[command.end() :]))
    if not lines:  # the style `nlevel`: `word[gloss/more]`
        words = re.findall(
            r"([^\s\[\]]{1,1000})\[([^\[\]]*)\]", re.sub(r"^\[[^\]]*\]", "", body).partition("\\glft")[0]
        )
        rows = [[word, *below.split("/")] for word, below in words]
        lines = [[row[at] if at < len(row) else "" for row in rows] for at in range(max(map(len, rows), default=0))]
    return LatexExample(_without_layout(lines), translation) if lines else None


def _without_layout(lines: list[list[str]]) -> list[list[str]]:
    """Undo what expex's top line may hold: `@` joins two columns, and `+` and brackets have nothing under them."""
    joins: list[int] = []
    top: list[str] = []
    for item in lines[0]:
        if item == "@":
            joins.append(len(top))
        elif item not in ("+", "[", "]") and not item.startswith("\\nogloss"):
            top.append(item)
    lines = [top, *lines[1:]]
    for line in lines:
        for at in reversed(joins):
            if 0 < at < len(line):
                line[at - 1 : at + 1] = [line[at - 1] + line[at]]
    return lines


def _words(lines: Sequence[Sequence[str]]) -> tuple[Word, ...]:
    """Take the line with most tags for the glosses, and the one above it for the morphs."""
    rows = [[printed(item) for item in line] for line in lines]
    if len(rows) == 1:
        return line_up(rows[0])
    tags = [sum(bool(GLOSSED.search(item)) for item in row) for row in rows]
    at = max(reversed(range(1, len(rows))), key=tags.__getitem__)
    words = line_up(rows[0], rows[at - 1] if at > 1 else (), rows[at])
    words = tuple(word for word in words if word.form or word.gloss)
    return words if at > 1 else with_segmented_top(words)


def _unquoted(latex: str) -> str:
    latex = CITATION.sub("", latex)
    text = printed(_split(latex, "\\hfill")[0].replace("``", "“").replace("''", "”"))
    quoted = QUOTED.fullmatch(text)
    return quoted[1] + quoted[2] if quoted else text
