"""An HTML page with each sentence's two trees and the links between them, as in Figure 3 of "Tagging Ingush"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len

from fstkit.files.html_pages import render_page
from fstkit.syntax.direct import GUESSED
from fstkit.syntax.links import SentencePair
from fstkit.syntax.trees import Tree

# In pixels. The drawing is set in a monospaced font, so that a word's width follows from its letters.
_LETTER, _GAP, _ROW, _LEVEL, _LINK_HEIGHT = 8.5, 22, 17, 22, 64

_LEGEND = {
    "projected": "arc projected from the translation",
    "guessed": "arc guessed",
    "by-gloss": "link through a gloss",
    "by-statistics": "statistical link",
}


class _Caption(NamedTuple):
    """`kind` is a class of the page's style sheet."""

    kind: str
    x: int
    y: int
    text: str


class _Arrow(NamedTuple):
    """`line` and `tip` are SVG paths."""

    line: str
    tip: str
    label: _Caption


class _Drawing(NamedTuple):
    """`links` has the class and the SVG path of each link."""

    tree: Tree
    width: int
    height: int
    labels: list[_Caption]
    arrows: list[_Arrow]
    links: list[tuple[str, str]]


def picture(sentences: Sequence[tuple[SentencePair, Tree]], title: str) -> str:
    """Draw linked pairs with their projected trees, as one page that loads nothing else."""
    drawings = [_drawing(pair, tree) for pair, tree in sentences]
    return render_page(__file__, "trees.html", title=title, legend=_LEGEND, drawings=drawings)


def _drawing(pair: SentencePair, tree: Tree) -> _Drawing:
    upper = [{"upos": word.upos, "form": word.form} for word in pair.translation.words]
    lower = [
        {"form": word.form, "gloss": gloss.text, "upos": word.upos}
        for word, gloss in zip(tree.words, pair.glosses, strict=True)
    ]
    upper_widths, lower_widths = _widths(upper), _widths(lower)
    width = max(sum(upper_widths), sum(lower_widths))
    upper_x, lower_x = _centres(upper_widths, width), _centres(lower_widths, width)
    upper_levels, lower_levels = _levels(pair.translation), _levels(tree)

    upper_y = _LEVEL * max(upper_levels, default=0) + _ROW
    link_y = upper_y + 2 * _ROW + 6
    lower_y = link_y + _LINK_HEIGHT if upper else 0
    arcs_y = lower_y + 3 * _ROW + 7
    height = arcs_y + _LEVEL * max(lower_levels) + _ROW
    labels = [*_columns(upper, upper_x, upper_y), *_columns(lower, lower_x, lower_y)]
    arrows = [
        *_arrows(pair.translation, upper_x, upper_levels, upper_y, outward=-1),
        *_arrows(tree, lower_x, lower_levels, arcs_y, outward=1),
    ]
    links = []
    for i, j in sorted(pair.links):
        kind = "by-gloss" if (i, j) in pair.gloss_links else "by-statistics"
        links.append((kind, f"M{upper_x[j]} {link_y}L{lower_x[i]} {lower_y}"))
    return _Drawing(tree, width, height, labels, arrows, links)


def _widths(columns: list[dict[str, str]]) -> list[int]:
    return [round(_LETTER * max(6, *map(cell_len, column.values()))) + _GAP for column in columns]


def _centres(widths: list[int], total: int) -> list[int]:
    """Spread columns over the total width."""
    return [
        round((end - width / 2) * total / sum(widths)) for end, width in zip(accumulate(widths), widths, strict=True)
    ]


def _levels(tree: Tree) -> list[int]:
    """Return how far from the words each word's arc runs: beyond every shorter arc that it overlaps.

    The root's is last.
    """
    spans = {i: sorted((i, word.head - 1)) for i, word in enumerate(tree.words) if word.head}
    over_gap = [0] * len(tree.words)
    levels = {}
    for i, (left, right) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        levels[i] = max(over_gap[left:right]) + 1
        over_gap[left:right] = [levels[i]] * (right - left)
    return [levels.get(i, max(over_gap) + 1) for i in range(len(tree.words))]


def _columns(columns: list[dict[str, str]], centres: list[int], top: int) -> Iterator[_Caption]:
    for column, x in zip(columns, centres, strict=True):
        for row, (kind, text) in enumerate(column.items(), 1):
            yield _Caption(kind, x, top + row * _ROW, text)


def _arrows(tree: Tree, centres: list[int], levels: list[int], base: int, *, outward: int) -> Iterator[_Arrow]:
    """Draw arrows from heads to dependents, above `base` if `outward` is -1 and below it if 1."""
    for word, x, level in zip(tree.words, centres, levels, strict=True):
        y = base + outward * level * _LEVEL
        if word.head:
            toward = 1 if x > centres[word.head - 1] else -1
            start = centres[word.head - 1] + toward * max(5, 14 - 3 * level)
            near, turn = y - outward * 7, toward * 7
            line = f"M{start} {base}V{near}Q{start} {y} {start + turn} {y}H{x - turn}Q{x} {y} {x} {near}V{base}"
        else:
            start, line = x, f"M{x} {y}V{base}"
        tip = f"M{x - 3} {base + outward * 6}L{x} {base}L{x + 3} {base + outward * 6}"
        kind = "guessed" if GUESSED in word.misc else "projected"
        yield _Arrow(line, tip, _Caption(kind, (start + x) // 2, y + 4, word.relation))
