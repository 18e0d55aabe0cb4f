"""An HTML page with each sentence's two trees and the links between them, as in Figure 3 of "Tagging Ingush"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate

from rich.cells import cell_len

from fstkit.syntax.direct import GUESSED
from fstkit.syntax.links import Pair
from fstkit.syntax.trees import Tree

# In pixels. The drawing is set in a monospaced font, so that a word's width follows from its letters.
_LETTER, _GAP, _ROW, _LEVEL, _LINK_HEIGHT = 8.5, 22, 17, 22, 64

_STYLE = """
:root { color-scheme: light dark; --paper: #fff; --ink: #1d2228; --soft: #59636e; --link: #0b62a4; --guess: #a84a00 }
@media (prefers-color-scheme: dark) {
  :root { --paper: #15181c; --ink: #e6e9ed; --soft: #a3adb8; --link: #6cb6ff; --guess: #ffab5e }
}
body { margin: 2rem; font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper) }
section { padding: 1rem 0; border-top: 1px solid #8886; overflow-x: auto;
  content-visibility: auto; contain-intrinsic-size: auto 400px }
h2 { margin: 0; font-size: 1rem } h2 small { margin-left: 1em; font-weight: normal; color: var(--soft) }
section p { margin: 0 } ul { display: flex; flex-wrap: wrap; gap: 0 2em; padding: 0; list-style: none }
text { font: 14px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; text-anchor: middle; fill: var(--ink) }
.form { font-weight: bold } .upos, .gloss { fill: var(--soft) } .upos { font-size: 11px }
path { fill: none; stroke: currentColor; stroke-width: 1.3 }
g text { font-size: 11px; fill: currentColor; stroke: var(--paper); stroke-width: 5; paint-order: stroke }
.guessed { color: var(--guess) } .guessed .arc { stroke-dasharray: 5 3 }
.by-gloss { color: var(--link); stroke-width: 2 } .by-statistics { color: var(--link); stroke-dasharray: 2 4 }
"""
_LEGEND = {
    "projected": "arc projected from the translation",
    "guessed": "arc guessed",
    "by-gloss": "link through a gloss",
    "by-statistics": "statistical link",
}


def picture(sentences: Sequence[tuple[Pair, Tree]], title: str) -> str:
    """Draw linked pairs with their projected trees, as one page that loads nothing else."""
    legend = "".join(
        f'<li><svg width="34" height="10" class="{name}"><path class="arc {name}" d="M0 5H30"/></svg> {meaning}</li>'
        for name, meaning in _LEGEND.items()
    )
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(title)}</title><style>{_STYLE}</style>",
            f"<h1>{escape(title)}</h1><ul>{legend}</ul>",
            *(_section(pair, tree) for pair, tree in sentences),
            "</html>\n",
        ]
    )


def _section(pair: Pair, tree: Tree) -> str:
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
    shapes = [
        *_arcs(pair.translation, upper_x, upper_levels, upper_y, -1),
        *_columns(upper, upper_x, upper_y),
        *(
            f'<path class="{"by-gloss" if (i, j) in pair.gloss_links else "by-statistics"}" '
            f'd="M{upper_x[j]} {link_y}L{lower_x[i]} {lower_y}"/>'
            for i, j in sorted(pair.links)
        ),
        *_columns(lower, lower_x, lower_y),
        *_arcs(tree, lower_x, lower_levels, arcs_y, 1),
    ]
    name, sureness, translation = (escape(tree.comment(key)) for key in ("sent_id", "sureness", "translation"))
    return (
        f'<section><h2>{name}<small>sureness {sureness}</small></h2><p dir="auto">{translation}</p>'
        f'<svg width="{width}" height="{height}" role="img" aria-label="{escape(tree.text)}">{"".join(shapes)}</svg>'
        "</section>"
    )


def _widths(columns: list[dict[str, str]]) -> list[int]:
    return [round(_LETTER * max(6, *map(cell_len, column.values()))) + _GAP for column in columns]


def _centres(widths: list[int], total: int) -> list[int]:
    """Spread columns over the total width."""
    return [
        round((end - width / 2) * total / sum(widths)) for end, width in zip(accumulate(widths), widths, strict=True)
    ]


def _levels(tree: Tree) -> list[int]:
    """How far from the words each word's arc runs: beyond every shorter arc that it overlaps. The root's is last."""
    spans = {i: sorted((i, word.head - 1)) for i, word in enumerate(tree.words) if word.head}
    over_gap = [0] * len(tree.words)
    levels = {}
    for i, (left, right) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        levels[i] = max(over_gap[left:right]) + 1
        over_gap[left:right] = [levels[i]] * (right - left)
    return [levels.get(i, max(over_gap) + 1) for i in range(len(tree.words))]


def _columns(columns: list[dict[str, str]], centres: list[int], top: int) -> Iterator[str]:
    for column, x in zip(columns, centres, strict=True):
        for row, (kind, text) in enumerate(column.items(), 1):
            yield f'<text class="{kind}" x="{x}" y="{top + row * _ROW}">{escape(text)}</text>'


def _arcs(tree: Tree, centres: list[int], levels: list[int], base: int, outward: int) -> Iterator[str]:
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
        yield (
            f'<g class="{"guessed" if GUESSED in word.misc else "projected"}"><path class="arc" d="{line}"/>'
            f'<path d="M{x - 3} {base + outward * 6}L{x} {base}L{x + 3} {base + outward * 6}"/>'
            f'<text x="{(start + x) // 2}" y="{y + 4}">{escape(word.relation)}</text></g>'
        )
