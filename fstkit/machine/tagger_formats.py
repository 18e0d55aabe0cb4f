"""The streams that taggers read: Constraint Grammar's and Apertium's. Both have a lemma and its tags for a reading."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fstkit.machine.analysis import Analysis, outermost_layer, split_features
from fstkit.machine.imported import PATH_END, TAG_EDGE, TaggedString, tag_morph

Printable = Analysis | TaggedString

STREAM_SIGNS = "[]{}^$/\\@<>"
APERTIUM_SIGN = re.compile(f"[{re.escape(STREAM_SIGNS)}]")
IN_LEMMA = str.maketrans({sign: "\\" + sign for sign in STREAM_SIGNS + "*+#"})
NOT_IN_CG_TAG = re.compile(r'[\s"\\]')
PUNCTUATION_TAGS = {**dict.fromkeys(".!?:;…。！？؟।።", "sent"), **dict.fromkeys(",，、،", "cm")}
BRACKET_TAGS = {"Ps": "lpar", "Pe": "rpar"}


class TaggedLemma(NamedTuple):
    """A reading has one of these, or several for an imported compound or a word with clitics."""

    lemma: str
    tags: list[str]


def tagged_lemmas(analysis: Printable) -> list[TaggedLemma]:
    """Give a grammar's word its UniMorph features, and the gloss of each morph that they do not cover."""
    if isinstance(analysis, TaggedString):
        return _imported_lemmas(analysis.marked)
    head, outermost = outermost_layer(analysis.morphs)
    tags = list(split_features(analysis.unimorph))
    if not head.features and (word_class := head.derives or head.template):
        tags.insert(0, word_class)
    if analysis.root.homonym:
        tags.insert(1, "Hom" + analysis.root.homonym.strip("/"))
    for morph in analysis.morphs:
        if morph.kind not in ("root", "hidden") and not morph.is_piece and not (morph.features and morph in outermost):
            tags.append(morph.gloss)
    return [TaggedLemma(analysis.lemma, tags)]


def _imported_lemmas(marked: str) -> list[TaggedLemma]:
    """Tags before the first lemma count as its own. Apertium's `# out` after the tags is the rest of the lemma."""
    found = [TaggedLemma("", [])]
    for place, part in enumerate(marked.split(TAG_EDGE)):
        if place % 2:
            found[-1].tags.append(tag_morph(part).features)
        elif part and (not found[-1].lemma or part.startswith("# ")):
            found[-1] = TaggedLemma(found[-1].lemma + part, found[-1].tags)
        elif lemma := part.lstrip("+#"):
            found.append(TaggedLemma(lemma, []))
    return found


def _remarks(analysis: Printable, *, weights: bool) -> list[str]:
    remarks = [] if analysis.origin == "grammar" else [analysis.origin]
    if weights:
        remarks.append(f"W:{analysis.weight:f}")
    return remarks


def cg_cohort(text: str, analyses: Sequence[Printable]) -> str:
    """The last lemma of a reading is the main one, and the others are its subreadings, as `cg-conv` has it."""
    readings = []
    for analysis in analyses:
        lines = _cg_lines(analysis)
        if remarks := _remarks(analysis, weights=bool(analysis.weight)):
            lines = lines.replace("\n", "".join(f" <{remark}>" for remark in remarks) + "\n", 1)
        readings.append(lines)
    body = "".join(dict.fromkeys(readings)) or f"\t{_cg_line(TaggedLemma(text, ['?']))}\n"
    return f'"<{_cg_text(text)}>"\n{body}'


def cg_sign(sign: str) -> str:
    """Write a sign that the grammar does not list. GiellaLT's `CLB` marks where a clause may end."""
    tag = "CLB" if sign[0] in PUNCTUATION_TAGS else "PUNCT"
    return f'"<{_cg_text(sign)}>"\n\t{_cg_line(TaggedLemma(sign, [tag]))}\n'


def _cg_lines(analysis: Printable) -> str:
    if isinstance(analysis, TaggedString):
        lemma, edge, ending = analysis.marked.partition(TAG_EDGE)
        if lemma:
            return _cg_frame(edge + ending).replace(PATH_END, _cg_text(lemma))
    return _indented(tagged_lemmas(analysis))


@lru_cache(maxsize=1 << 16)
def _cg_frame(ending: str) -> str:
    """Write the lines for what follows a lemma, which many words share. `PATH_END`, which none has, stands for it."""
    return _indented(_imported_lemmas(PATH_END + ending))


def _indented(parts: list[TaggedLemma]) -> str:
    return "".join("\t" * depth + _cg_line(part) + "\n" for depth, part in enumerate(reversed(parts), 1))


def _cg_line(part: TaggedLemma) -> str:
    return " ".join([f'"{_cg_text(part.lemma)}"', *map(_cg_tag, part.tags)])


def _cg_text(text: str) -> str:
    return text.replace("\\", "\\\\").replace('" ', '\\" ')


@lru_cache(maxsize=4096)
def _cg_tag(tag: str) -> str:
    return NOT_IN_CG_TAG.sub("_", tag)


def apertium_unit(text: str, analyses: Sequence[Printable], *, weights: bool = False) -> str:
    surface = apertium_text(text)
    readings = dict.fromkeys([_apertium_reading(analysis, weights) for analysis in analyses])
    return f"^{surface}/{'/'.join(readings) or '*' + surface}$"


def apertium_sign(sign: str) -> str:
    """Write a sign that the grammar does not list, with the tags that Apertium's languages share."""
    tag = PUNCTUATION_TAGS.get(sign[0]) or BRACKET_TAGS.get(unicodedata.category(sign[0]), "punct")
    return f"^{apertium_text(sign)}/{sign.translate(IN_LEMMA)}<{tag}>$"


def apertium_text(text: str) -> str:
    return APERTIUM_SIGN.sub(r"\\\g<0>", text) if APERTIUM_SIGN.search(text) else text


def _apertium_reading(analysis: Printable, weights: bool) -> str:
    if isinstance(analysis, TaggedString) and TAG_EDGE + "<" in analysis.marked:  # it is in this notation already
        lemma, _, rest = analysis.marked.partition(TAG_EDGE)
        reading = apertium_text(lemma) + _apertium_ending(rest)
    else:
        parts = tagged_lemmas(analysis)
        reading = "+".join(part.lemma.translate(IN_LEMMA) + "".join(map(_apertium_tag, part.tags)) for part in parts)
    for remark in _remarks(analysis, weights=weights):
        reading += _apertium_tag(remark)
    return reading


@lru_cache(maxsize=1 << 16)
def _apertium_ending(marked: str) -> str:
    """Write what follows a lemma, which starts with a tag. Many words share it."""
    parts = enumerate(marked.split(TAG_EDGE))
    return "".join(part if place % 2 == 0 and part.startswith("<") else apertium_text(part) for place, part in parts)


@lru_cache(maxsize=4096)
def _apertium_tag(tag: str) -> str:
    return f"<{apertium_text(tag.replace('<', '(').replace('>', ')'))}>"
