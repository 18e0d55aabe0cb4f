r"""The text that a piece of LaTeX prints, with small capitals as capitals.

>>> printed(r"\'{a}go-1\textsc{sg}.\Pst{}")
'ágo-1SG.PST'
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Any

from fstkit.interlinear.inventory import LEIPZIG

# The keys by which the package tipa spells phonetic letters.
TIPA = str.maketrans('@EONSZPIUABDGJTRVXYQHLMKFCW0123456789:"', "əɛɔŋʃʒʔɪʊɑβðɣʝθɾʋχʏʕɦʎɱʁɸɕɯʉɨʌɜɥɐɒɤɵɘːˈ")
SIGNS = {
    "emptyset": "∅",
    "varnothing": "∅",
    "textquotesingle": "'",
    "textasciigrave": "`",
    "textbackslash": "\\",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "sim": "~",
    "textschwa": "ə",
    "textepsilon": "ɛ",
    "textopeno": "ɔ",
    "textglotstop": "ʔ",
    "textesh": "ʃ",
    "textbari": "ɨ",
    **dict.fromkeys(
        ("bf", "it", "em", "rm", "sf", "tt", "upshape", "itshape", "bfseries", "normalfont", "footnotemark"), ""
    ),
}
# What annotates an example and is no part of it.
SILENT = ("label", "footnote", "index", "is", "il", "jambox", "trailingcitation")
PERSONS = {"First": "1", "Second": "2", "Third": "3"}
COMMAND = re.compile(r"\\(?:([A-Za-z]+)(\{\}|(?=\{)|\s*)|.)", re.DOTALL)


def printed(latex: str) -> str:
    """Return the text on one line. A command that is not known gives its argument, or else stays as it is."""
    if "\\" not in latex and "$" not in latex:
        return " ".join(latex.replace("{", "").replace("}", "").replace("~", " ").split())
    return _printed(latex)


@lru_cache(1 << 14)
def _printed(latex: str) -> str:
    known, convert = _converter()

    def spelled(command: re.Match[str]) -> str:
        name = command[1]
        if not name or known.get_macro_spec(name):
            return command[0]
        if command.string.startswith("{", command.end()):
            return ""
        tag = _tag(name)
        return f"{{{tag}}}" if tag else rf"\textbackslash{{}}{name}"

    latex = re.sub(r"\{\\(?:sc|scshape)\b\s*", r"\\textsc{", latex)
    latex = re.sub(r"\\textipa\{([^{}\\]*)\}", lambda found: "{" + found[1].translate(TIPA) + "}", latex)
    return " ".join(convert(COMMAND.sub(spelled, latex)).split())


def _tag(name: str) -> str:
    r"""Return the tag that a command of the package leipzig prints: `\Erg`, `\Third`, `\Fsg`."""
    person = re.fullmatch(r"([FST])(sg|du|pl)", name)
    if person:
        return str("FST".index(person[1]) + 1) + person[2].upper()
    return PERSONS.get(name) or (name.upper() if name[0].isupper() or name.upper() in LEIPZIG else "")


@cache
def _converter() -> tuple[Any, Any]:
    """Return the commands that are known, and the function that prints them."""
    from pylatexenc import latex2text, latexwalker, macrospec

    def capitals(node: Any, l2tobj: Any) -> str:
        return str(l2tobj.nodelist_to_text(node.nodeargd.argnlist if node.nodeargd else [])).upper()

    in_capitals = ("textsc", "gsc")
    syntax = latexwalker.get_default_latex_context_db()
    syntax.add_context_category(
        "examples", [macrospec.MacroSpec(name, "{") for name in in_capitals + SILENT], prepend=True
    )
    meanings = latex2text.get_default_latex_context_db()
    specs = [latex2text.MacroTextSpec(name, capitals) for name in in_capitals]
    specs += [latex2text.MacroTextSpec(name, sign, discard=True) for name, sign in SIGNS.items()]
    specs.append(latex2text.MacroTextSpec("mbox", discard=False))
    specs += [latex2text.MacroTextSpec(name, discard=True) for name in SILENT]
    meanings.add_context_category("examples", specs, prepend=True)
    printer = latex2text.LatexNodes2Text(meanings)
    return meanings, lambda latex: printer.latex_to_text(latex, latex_context=syntax)
