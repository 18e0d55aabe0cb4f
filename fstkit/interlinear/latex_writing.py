r"""Writing examples to `\input` into a LaTeX document that uses gb4e or expex."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from fstkit.files.latex import escape_latex
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.display import shown_tiers, stretches
from fstkit.interlinear.inventory import Inventory, induce_inventory
from fstkit.interlinear.sentence import Sentence, Word
from fstkit.interlinear.typed_examples import marks_comment

# What TeX's default font has beyond Latin-1, or what is written as a command.
PRINTABLE = "∅‘’“”„–—…ŋŊœŒıłŁšŠžŽčČğĞşŞİ"


def write_gb4e(sentences: Sequence[Sentence], _: Conventions) -> str:
    inventory = induce_inventory(sentences)
    lines = _preamble(sentences, "gb4e")
    for sentence in sentences:
        rows = [row + r" \\" for row in _rows(sentence, inventory)]
        lines += ["", r"\begin{exe}", r"\ex", *_marks(sentence, inventory)]
        lines += ["\\g" + "l" * len(rows) + " " + rows[0], *rows[1:]]
        if sentence.translation:
            lines.append(r"\glt " + _quoted(sentence.translation))
        lines.append(r"\end{exe}")
    return "\n".join(lines) + "\n"


def write_expex(sentences: Sequence[Sentence], _: Conventions) -> str:
    inventory = induce_inventory(sentences)
    lines = _preamble(sentences, "expex")
    for sentence in sentences:
        rows = dict(zip("abc", _rows(sentence, inventory), strict=False))
        if sentence.translation:
            rows["ft"] = _quoted(sentence.translation)
        lines += ["", r"\ex", *_marks(sentence, inventory), r"\begingl"]
        lines += [rf"\gl{name} {row.replace('//', '/{}/{}')} //" for name, row in rows.items()]
        lines += [r"\endgl", r"\xe"]
    return "\n".join(lines) + "\n"


def _quoted(translation: str) -> str:
    return "`" + re.sub(r'(?<!\S)"', "{}``", escape_latex(translation, prose=True)) + "'"


def _preamble(sentences: Sequence[Sentence], package: str) -> list[str]:
    """Say what the document needs. A letter that the font lacks would vanish with only a line in the log."""
    words = (word.form + word.segmentation + word.gloss for sentence in sentences for word in sentence.words)
    used = set("".join([*words, *(sentence.translation for sentence in sentences)]))
    letters = sorted(
        letter for letter in used if ord(letter) > 0xFF and letter not in PRINTABLE and letter.isprintable()
    )
    lines = [rf"% Needs \usepackage{{{package}}}."]
    if letters:
        shown = ["◌" + letter if unicodedata.combining(letter) else letter for letter in letters]
        fonts = list(dict.fromkeys(sorted(map(_font, letters))))
        lines += [
            f"% It has {' '.join(shown[:24])}, so run XeLaTeX or LuaLaTeX with a font that has them:",
            rf"% \usepackage{{fontspec}} \setmainfont{{{fonts[0]}}}",
            *(f"% Some of them need {font}." for font in fonts[1:]),
            r"\tracinglostchars=2 % Name each letter that the font lacks on the terminal.",
        ]
    return lines


def _font(letter: str) -> str:
    script = unicodedata.name(letter, "LATIN").split()[0].title()
    if not letter.isalpha() or script in ("Latin", "Cyrillic", "Modifier", "Superscript") or letter in "βθχ":
        return "Charis SIL"
    special = {"Greek": "Gentium Plus", "Arabic": "Scheherazade New", "Hangul": "Noto Serif CJK KR"}
    special |= {"Cjk": "Noto Serif CJK SC", "Hiragana": "Noto Serif CJK JP", "Katakana": "Noto Serif CJK JP"}
    return special.get(script, f"Noto's font for {script}")


def _marks(sentence: Sentence, inventory: Inventory) -> list[str]:
    """Mark the machine's glosses as they will be read, with their tags in capitals."""

    def as_read(word: Word) -> Word:
        parts = (text.lower().upper() if is_tag else text for text, is_tag in stretches(word.gloss, inventory))
        return replace(word, gloss="".join(parts))

    return marks_comment([word if word.confidence is None else as_read(word) for word in sentence.words])


def _rows(sentence: Sentence, inventory: Inventory) -> list[str]:
    tiers = [*shown_tiers(sentence, ("form", "segmentation")), "gloss"]
    return [" ".join(_cell(word, tier, inventory) for word in sentence.words) for tier in tiers]


def _cell(word: Word, tier: str, inventory: Inventory) -> str:
    if tier == "gloss":
        text = "".join(
            rf"\textsc{{{escape_latex(stretch.lower())}}}" if is_tag else escape_latex(stretch)
            for stretch, is_tag in stretches(word.gloss, inventory)
        )
    else:
        text = escape_latex(getattr(word, tier))
    if text.startswith(("+", "@")) or text in ("{[}", "{]}"):  # commands to expex
        return rf"\mbox{{{text}}}"
    return f"{{{text}}}" if not text or " " in text else text
