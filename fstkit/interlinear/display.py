"""Formats for reading rather than editing: a web page, and LaTeX examples for gb4e."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from html import escape

from fstkit.interlinear.inventory import PART, Inventory, induce_inventory
from fstkit.interlinear.sentence import Sentence, Word

DOUBTFUL = 0.8
TIERS = ("form", "segmentation", "gloss", "pos")
PAGE = """<!DOCTYPE html>
<html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Interlinear text</title>
<style>
body {{ font: 17px/1.4 "Charis SIL", "Noto Serif", serif; max-width: 60em; margin: 2em auto; padding: 0 1em }}
li {{ margin-bottom: 1.4em }}
.words {{ display: flex; flex-wrap: wrap; gap: .5em .6em }}
.word {{ padding: 0 .2em }}
.word > span {{ display: block; min-height: 1.4em }}
.form {{ font-style: italic }}
.pos, small {{ color: #555; font-size: .8em }}
abbr {{ font-variant-caps: all-small-caps }}
.machine .gloss, .key.machine {{ color: #14508c }}
.doubtful {{ background: #ffe9a8; border-bottom: 2px dotted #8a6500 }}
p {{ margin: .3em 0 }}
</style>
{legend}<ol>
{sentences}</ol>
</html>
"""
LEGEND = (
    '<p><span class="key machine">Blue glosses</span> are the machine’s. '
    f'<span class="doubtful">Highlighted words</span> have a confidence below {DOUBTFUL:.0%}.</p>\n'
)
LATEX = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
}


def _tiers(sentence: Sentence, names: Sequence[str]) -> list[str]:
    return [tier for tier in names if tier == "form" or sentence.line(tier)]


def _styled(gloss: str, inventory: Inventory, plain: Callable[[str], str], tag: Callable[[str], str]) -> str:
    """A gloss with its tags in one style and the rest in another."""
    lexical = {part.start() for part in inventory.lexical_parts(gloss)}
    pieces, done = [], 0
    for part in PART.finditer(gloss):
        if part.start() not in lexical:
            pieces += [plain(gloss[done : part.start()]), tag(part[0])]
            done = part.end()
    return "".join(pieces) + plain(gloss[done:])


def write_html(sentences: Sequence[Sentence]) -> str:
    inventory = induce_inventory(sentences)

    def column(word: Word, tiers: Sequence[str]) -> str:
        cells = {tier: escape(getattr(word, tier)) for tier in tiers}
        if word.gloss:
            cells["gloss"] = _styled(word.gloss, inventory, escape, lambda tag: f"<abbr>{escape(tag)}</abbr>")
        start = '<div class="word">'
        if word.confidence is not None:
            kind = "machine doubtful" if word.confidence < DOUBTFUL else "machine"
            start = f'<div class="word {kind}" title="Machine gloss, confidence {word.confidence:.0%}">'
        return start + "".join(f'<span class="{tier}">{cell}</span>' for tier, cell in cells.items()) + "</div>"

    items = []
    for sentence in sentences:
        tiers = _tiers(sentence, TIERS)
        label = escape(" ".join(filter(None, (sentence.id, sentence.speaker))))
        items += ["<li>", f"<small>{label}</small>" if label else "", '<div class="words" dir="auto">']
        items += [*(column(word, tiers) for word in sentence.words), "</div>"]
        items += [f"<p>‘{escape(sentence.translation)}’</p>"] * bool(sentence.translation)
        items += [f"<small>{escape(name)}: {escape(value)}</small><br>" for name, value in sentence.notes]
        items.append("</li>\n")
    machine = any(word.confidence is not None for sentence in sentences for word in sentence.words)
    return PAGE.format(legend=LEGEND if machine else "", sentences="".join(items))


def _latex(text: str) -> str:
    return re.sub(r"\s+", " ", text).translate(str.maketrans(LATEX))


def write_latex(sentences: Sequence[Sentence]) -> str:
    """Examples to `\\input` into a document that uses gb4e."""
    inventory = induce_inventory(sentences)

    def cell(word: Word, tier: str) -> str:
        text = _latex(getattr(word, tier))
        if tier == "gloss":
            text = _styled(word.gloss, inventory, _latex, lambda tag: rf"\textsc{{{_latex(tag.lower())}}}")
        return f"{{{text}}}" if not text or " " in text or text[0] == "*" else text

    lines = [r"% Needs \usepackage{gb4e}, and XeLaTeX or LuaLaTeX for letters beyond Latin-1."]
    for sentence in sentences:
        tiers = [*_tiers(sentence, TIERS[:2]), "gloss"]
        lines += ["", r"\begin{exe}", r"\ex"]
        if machine := [str(at) for at, word in enumerate(sentence.words, 1) if word.confidence is not None]:
            lines.append("% Glossed by machine: words " + ", ".join(machine))
        rows = [" ".join(cell(word, tier) for word in sentence.words) + r" \\" for tier in tiers]
        lines += ["\\g" + "l" * len(rows) + " " + rows[0], *rows[1:]]
        lines += [rf"\glt `{_latex(sentence.translation)}'"] * bool(sentence.translation) + [r"\end{exe}"]
    return "\n".join(lines) + "\n"
