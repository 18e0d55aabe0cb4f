r"""Making text print as it is in LaTeX.

>>> escape_latex("k'a_1--%")
'k\\textquotesingle{}a\\_1-{}-\\%'
"""

from __future__ import annotations

import re

_SIGNS = {sign: "\\" + sign for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "∅": r"$\emptyset$",
    # These would be read as an argument of a `\\` before them.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
}
_IN_PROSE = str.maketrans(_SIGNS)
_IN_FORMS = str.maketrans(_SIGNS | {"'": r"\textquotesingle{}", "`": r"\textasciigrave{}"})


def escape_latex(text: str, *, prose: bool = False) -> str:
    """Escape text for one line. Apostrophes stay straight and hyphens stay apart, except in `prose`."""
    text = re.sub(r"\s+", " ", text)
    if prose:
        return text.translate(_IN_PROSE)
    return re.sub("-(?=-)", "-{}", text.translate(_IN_FORMS))
