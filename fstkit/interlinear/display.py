"""Formats for reading rather than editing: a web page, and LaTeX examples for gb4e."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from fstkit.files.html_pages import render_page
from fstkit.files.latex import escape_latex
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.inventory import PART, Inventory, induce_inventory
from fstkit.interlinear.sentence import Sentence, Word

DOUBTFUL = 0.8
TIERS = ("form", "segmentation", "gloss", "pos")


def _tiers(sentence: Sentence, names: Sequence[str]) -> list[str]:
    return [tier for tier in names if tier == "form" or sentence.line(tier)]


def _stretches(gloss: str, inventory: Inventory) -> list[tuple[str, bool]]:
    """Cut a gloss into its tags and what lies between them, and say of each stretch whether it is a tag."""
    lexical = {part.start() for part in inventory.lexical_parts(gloss)}
    stretches, done = [], 0
    for part in PART.finditer(gloss):
        if part.start() not in lexical:
            stretches += [(gloss[done : part.start()], False), (part[0], True)]
            done = part.end()
    return [*stretches, (gloss[done:], False)]


def write_html(sentences: Sequence[Sentence], _: Conventions) -> str:
    inventory = induce_inventory(sentences)
    return render_page(
        __file__,
        "interlinear.html",
        examples=[(sentence, _tiers(sentence, TIERS)) for sentence in sentences],
        stretches=cache(lambda gloss: _stretches(gloss, inventory)),
        has_machine_glosses=any(word.confidence is not None for sentence in sentences for word in sentence.words),
        doubtful=DOUBTFUL,
        percent="{:.0%}".format,
    )


def write_latex(sentences: Sequence[Sentence], _: Conventions) -> str:
    """Write examples to `\\input` into a document that uses gb4e."""
    inventory = induce_inventory(sentences)
    lines = [r"% Needs \usepackage{gb4e}, and XeLaTeX or LuaLaTeX for letters beyond Latin-1."]
    for sentence in sentences:
        lines += ["", r"\begin{exe}", r"\ex"]
        if machine := [str(at) for at, word in enumerate(sentence.words, 1) if word.confidence is not None]:
            lines.append("% Glossed by machine: words " + ", ".join(machine))
        tiers = [*_tiers(sentence, TIERS[:2]), "gloss"]
        rows = [" ".join(_latex_cell(word, tier, inventory) for word in sentence.words) + r" \\" for tier in tiers]
        lines += ["\\g" + "l" * len(rows) + " " + rows[0], *rows[1:]]
        if sentence.translation:
            lines.append(rf"\glt `{escape_latex(sentence.translation, prose=True)}'")
        lines.append(r"\end{exe}")
    return "\n".join(lines) + "\n"


def _latex_cell(word: Word, tier: str, inventory: Inventory) -> str:
    if tier == "gloss":
        text = "".join(
            rf"\textsc{{{escape_latex(stretch.lower())}}}" if is_tag else escape_latex(stretch)
            for stretch, is_tag in _stretches(word.gloss, inventory)
        )
    else:
        text = escape_latex(getattr(word, tier))
    return f"{{{text}}}" if not text or " " in text else text
