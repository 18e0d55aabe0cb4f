"""The streams that taggers read: Constraint Grammar's and Apertium's. Both have a lemma and its tags for a reading."""

from __future__ import annotations

import re
import unicodedata

from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.format_parts import (
    Citation,
    EachLemma,
    EachMorph,
    Escape,
    FormatPart,
    IfAnyMorph,
    Remarks,
    TaggerTags,
    Typed,
    WordFormat,
    starts_lemma,
)

STREAM_SIGNS = "[]{}^$/\\@<>"
APERTIUM_SIGN = re.compile(f"[{re.escape(STREAM_SIGNS)}]")
IN_LEMMA = str.maketrans({sign: "\\" + sign for sign in STREAM_SIGNS + "*+#"})
NOT_IN_CG_TAG = re.compile(r'[\s"\\]')
PUNCTUATION_TAGS = {**dict.fromkeys(".!?:;…。！？؟।።", "sent"), **dict.fromkeys(",，、،", "cm")}
BRACKET_TAGS = {"Ps": "lpar", "Pe": "rpar"}


def cg_format(*, is_imported: bool) -> WordFormat:
    """Write cohorts. The last lemma of a reading is the main one, and the others its subreadings, as in `cg-conv`."""
    remarks = Remarks(lambda one: "".join(f" <{remark}>" for remark in _remarks(one, weights=bool(one.weight))))
    reading: list[FormatPart] = ['\t"', Citation(_cg_text), '"', TaggerTags(_cg_tag), remarks, "\n"]
    if is_imported:
        line: list[FormatPart] = ['\t"', _imported_lemma(_cg_text), '"', _imported_tags(_cg_tag), remarks, "\n"]
        reading = [EachLemma(line, backwards=True, indent="\t")]
    head: list[str | Typed] = ['"<', Typed(), '>"\n']
    return WordFormat(head=head, reading=reading, unknown=[*head, '\t"', Typed(), '" ?\n'], escape=_cg_text)


def cg_sign(sign: str) -> str:
    """Write a sign that the grammar does not list. GiellaLT's `CLB` marks where a clause may end."""
    tag = "CLB" if sign[0] in PUNCTUATION_TAGS else "PUNCT"
    return f'"<{_cg_text(sign)}>"\n\t"{_cg_text(sign)}" {tag}\n'


def apertium_format(*, is_imported: bool, weights: bool = False) -> WordFormat:
    """Write lexical units. An imported analysis that has tags like `<n>` is in this notation already."""
    lemma_and_tags: list[FormatPart] = [Citation(_apertium_lemma), TaggerTags(_apertium_tag)]
    if is_imported:
        converted = EachLemma([_imported_lemma(_apertium_lemma, joiner="+"), _imported_tags(_apertium_tag)])
        kept = EachMorph(lambda morph, _: morph.gloss if _is_apertium_tag(morph) else apertium_text(morph.gloss))
        lemma_and_tags = [IfAnyMorph(_is_apertium_tag, [kept], [converted])]
    remarks = Remarks(lambda analysis: "".join(map(_apertium_tag, _remarks(analysis, weights=weights))))
    return WordFormat(
        head=["^", Typed()],
        reading=["/", *lemma_and_tags, remarks],
        tail="$",
        unknown=["^", Typed(), "/*", Typed(), "$"],
        escape=apertium_text,
    )


def apertium_sign(sign: str) -> str:
    """Write a sign that the grammar does not list, with the tags that Apertium's languages share."""
    tag = PUNCTUATION_TAGS.get(sign[0]) or BRACKET_TAGS.get(unicodedata.category(sign[0]), "punct")
    return f"^{apertium_text(sign)}/{_apertium_lemma(sign)}<{tag}>$"


def apertium_text(text: str) -> str:
    return APERTIUM_SIGN.sub(r"\\\g<0>", text) if APERTIUM_SIGN.search(text) else text


def _imported_lemma(escape: Escape, *, joiner: str = "") -> EachMorph:
    def write(morph: Morph, after_root: bool) -> str:
        if starts_lemma(morph):
            return joiner + escape(morph.gloss.lstrip("+#"))
        is_rest = morph.kind == "text" and morph.gloss.startswith("# ")
        return escape(morph.gloss) if morph.kind == "root" or is_rest else ""

    return EachMorph(write)


def _imported_tags(write: Escape) -> EachMorph:
    """Tags before the first lemma count as its own."""
    return EachMorph(lambda morph, _: write(morph.features) if morph.kind == "tag" else "")


def _remarks(analysis: Analysis, *, weights: bool) -> list[str]:
    remarks = [] if analysis.origin == "grammar" else [analysis.origin]
    if weights:
        remarks.append(f"W:{analysis.weight:f}")
    return remarks


def _cg_text(text: str) -> str:
    return text.replace("\\", "\\\\").replace('" ', '\\" ')


def _cg_tag(tag: str) -> str:
    return " " + NOT_IN_CG_TAG.sub("_", tag)


def _is_apertium_tag(morph: Morph) -> bool:
    return morph.kind == "tag" and morph.gloss.startswith("<")


def _apertium_lemma(text: str) -> str:
    return text.translate(IN_LEMMA)


def _apertium_tag(tag: str) -> str:
    return f"<{apertium_text(tag.replace('<', '(').replace('>', ')'))}>"
