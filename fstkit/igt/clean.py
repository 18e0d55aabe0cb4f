"""Cleaning a corpus by the heuristics of Tiedemann, Nichols and Sprouse (2016, section 3).

>>> tidy_gloss("DX-J·take away·PNW NEG", Inventory())[0]
'DX-J.take_away.PNW.NEG'
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

import regex

from fstkit.errors import Source
from fstkit.igt.context import word_key
from fstkit.interlinear.inventory import PART, Inventory, induce_inventory
from fstkit.interlinear.sentence import MAX_SHORTFALL, Sentence, is_punctuation, line_up

FOREIGN_TAG = "FW"
# What marks a gloss as a foreign word's when it follows in brackets: `school (Russian)`.
FOREIGN = (
    *("foreign", "loan", "Arabic", "English", "Engl", "Eng", "French", "Fr", "Portuguese"),
    *("Russian", "Russ", "Rus", "Spanish", "Span"),
)
NUMBERS = {"s": "SG", "sg": "SG", "sing": "SG", "p": "PL", "pl": "PL", "plur": "PL", "d": "DU", "du": "DU", "dl": "DU"}
# A capital `S` or `P` after a person is left alone: in the Leipzig rules it is a role.
PERSON = re.compile(r"(?<![^\W_])([1-4])(?:[. _]?((?i:sing|sg|plur|pl|du|dl))|([spd]))(?![^\W_])")
TOKEN = regex.compile(r"\w+(?:['’-]\w+)*|[^\w\s]")


class Cleanup(NamedTuple):
    """What was done to a record, and why."""

    source: Source | None
    reason: str
    detail: str = ""
    set_aside: bool = False


class Counts(NamedTuple):
    """A pair of columns of the paper's Table 1."""

    tokens: int
    types: int


@dataclass(frozen=True)
class Cleaned:
    kept: list[Sentence]
    set_aside: list[Sentence]
    changes: list[Cleanup]
    inventory: Inventory


def clean(
    sentences: Sequence[Sentence], *, foreign: Iterable[str] = (), corrections: Mapping[str, bool] | None = None
) -> Cleaned:
    """Normalise the records and set the unreliable ones aside. `foreign` adds names for other languages.

    A record without a translation is set aside only if the corpus has translations.
    """
    inventory, marks = induce_inventory(sentences, corrections), (*FOREIGN, *foreign)
    translated = any(sentence.translation for sentence in sentences)
    kept, set_aside, changes = [], [], []
    tidy = cache(partial(tidy_gloss, inventory=inventory, foreign=marks))
    for original in sentences:
        sentence, reasons = _tidy_record(original, inventory, tidy)
        translations = _translations(sentence, reasons)
        if fault := _fault(sentence, translated and not translations):
            set_aside.append(original)
            changes.append(Cleanup(original.source, fault, original.spaced[:60], set_aside=True))
            continue
        if sentence.shortfall:
            reasons.append(("short gloss line kept", f"{sentence.shortfall} of its words have no gloss"))
        kept += [replace(sentence, translation=translation) for translation in translations or [""]]
        changes += [Cleanup(original.source, *reason) for reason in reasons]
    return Cleaned(kept, set_aside, changes, induce_inventory(kept, corrections))


def _fault(sentence: Sentence, lacks_translation: bool) -> str:
    if not sentence.spaced:
        return "no words"
    if not any(word.gloss for word in sentence.words):
        return "no glosses"
    if not sentence.lined_up:
        return "the glosses do not line up with the words"
    if sentence.shortfall > MAX_SHORTFALL:
        return f"the gloss line is {sentence.shortfall} items short"
    return "no translation" if lacks_translation else ""


def _tidy_record(
    sentence: Sentence, inventory: Inventory, tidy: Callable[[str], tuple[str, list[str]]]
) -> tuple[Sentence, list[tuple[str, str]]]:
    reasons = []
    words = []
    for word in (_join_split_glosses(sentence, inventory) or sentence).words:
        gloss, why = tidy(word.gloss)
        if why:
            reasons.append((", ".join(why), f"{word.gloss} → {gloss}"))
        words.append(replace(word, gloss=gloss) if why else word)
    return replace(sentence, words=tuple(words)), reasons


def _join_split_glosses(sentence: Sentence, inventory: Inventory) -> Sentence | None:
    """Repair a gloss line that is too long because a gloss has a space in it, if it is clear where."""
    glosses = [word.gloss for word in sentence.words if word.gloss]
    forms, morphs, pos = (sentence.line(tier) for tier in ("form", "segmentation", "pos"))
    surplus = len(glosses) - len(forms)
    if surplus <= 0:
        return None
    said = list(pairwise(tokenise(sentence.translation)))

    def evidence(left: str, right: str) -> int:
        before, after = PART.findall(left) or [""], PART.findall(right) or [""]
        lexical = [bool(inventory.lexical(part)) for part in (before[-1], after[0])]
        if all(lexical):
            phrase = any(a[:3] == before[-1].lower()[:3] and b == after[0].lower() for a, b in said)
            return 2 * phrase + (inventory.is_tag(before[0]) and inventory.is_tag(after[-1]))
        meets_at_joiner = left[-1] in ".·-=" or right[0] in ".·-="
        return 2 if meets_at_joiner and not is_punctuation(left) and not is_punctuation(right) else 0

    scores = [evidence(*pair) for pair in pairwise(glosses)]
    bar = [*sorted(scores, reverse=True), 0, 0][min(surplus, len(scores))]
    if sum(score > bar for score in scores) != surplus:
        return None
    line = glosses[:1]
    for score, gloss in zip(scores, glosses[1:], strict=True):
        if score > bar:
            line[-1] += " " + gloss
        else:
            line.append(gloss)
    return replace(sentence, words=line_up(forms, morphs, line, pos))


def tidy_gloss(gloss: str, inventory: Inventory, foreign: Sequence[str] = FOREIGN) -> tuple[str, list[str]]:
    """Return a gloss in its normal form, and the names of the steps that changed it."""
    if is_punctuation(gloss):
        return gloss, []

    def is_tag(part: str) -> bool:
        return not inventory.lexical(part)

    def bracket(match: re.Match[str]) -> str:
        inside = match[2].strip(" .")
        if not is_punctuation(inside) and is_tag(inside):
            return f".{inside}."
        return "" if match[1] == "[" and match[0].strip() != match.string else f"({inside})"

    def space(text: str) -> str:
        first, *rest = re.sub(r" ?([-=.:/]) ?", r"\1", text).split()
        for left, right in pairwise([first, *rest]):
            edges = (PART.findall(left)[-1:] + PART.findall(right)[:1]) or [""]
            first += ("." if any(map(is_tag, edges)) else "_") + right
        return first

    names = "|".join(map(re.escape, foreign))
    steps: dict[str, Callable[[str], str]] = {
        "mid-dot": lambda text: re.sub("[·•∙⋅]", ".", text),
        "foreign word": lambda text: re.sub(
            rf"[ _]?[(\[<] ?(?:{names})\.? ?[)\]>]", "." + FOREIGN_TAG, text, flags=re.I
        ),
        "question mark": lambda text: regex.sub(r"(?<=[\w)\]])\(?\?+\)?|\?+(?=\w)", "", text),
        "person and number": lambda text: PERSON.sub(lambda m: m[1] + NUMBERS[(m[2] or m[3]).lower()], text),
        "brackets": lambda text: re.sub(r" ?([(\[{])([^()\[\]{}]*)[)\]}]", bracket, text),
        "conjunctive marker": lambda text: re.sub(r"(?<=[\w)])[-=._ ]{0,3}&(?![ _]?\w)", "=&", text),
        "alternatives": lambda text: re.sub(r"(?<=\w)(?: ?[/|] ?|[,;] )(?=\w)", "/", text),
        "multi-word gloss": lambda text: space(text) if text.strip() else text,
        "dots": lambda text: re.sub(r"\.?([-=/])\.?", r"\1", re.sub(r"\.+", ".", text)).strip("."),
    }
    changed = []
    for name, step in steps.items():
        new = step(gloss)
        if new != gloss and not is_punctuation(new):
            gloss = new
            changed.append(name)
    return gloss, changed


def tokenise(translation: str) -> list[str]:
    return TOKEN.findall(translation.lower())


def _translations(sentence: Sentence, reasons: list[tuple[str, str]]) -> list[str]:
    """Take out a translation's comments, and split it into alternatives if those better fit the sentence."""
    text = sentence.translation
    if comments := re.findall(r"\[[^\[\]]*\]", text):
        reasons.append(("bracketed comment", " ".join(comments)))
        text = re.sub(r" ?\[[^\[\]]*\]", "", text).strip()
    whole, options = " ".join(text.split()), re.split(r"\s{2,}", text)
    if len(options) == 1:
        return [] if is_punctuation(whole) else [whole]
    length = sum(not is_punctuation(word.form) for word in sentence.words)

    def ratio(translation: str) -> float:
        return min(length, len(translation.split())) / max(length, len(translation.split()))

    if ratio(min(options, key=lambda option: len(option.split()))) < ratio(whole):
        reasons.append(("spaces in the translation", "its parts are too short to be alternatives"))
        return [whole]
    reasons.append(("alternative translations", f"the record is repeated for each of {len(options)}"))
    return options


def factor(sentence: Sentence, inventory: Inventory) -> tuple[str, str, str]:
    """Return the paper's Figure 2: tagged words, tagged lexical glosses, and the tokenised translation."""
    words = [word for word in sentence.words if word.gloss and not is_punctuation(word.form)]
    tags = [inventory.delexicalise(word.gloss) for word in words]
    return (
        " ".join(f"{word_key(word.form)}/{tag}" for word, tag in zip(words, tags, strict=True)),
        " ".join(f"{inventory.lexical(word.gloss)}/{tag}" for word, tag in zip(words, tags, strict=True)),
        " ".join(tokenise(sentence.translation)),
    )


def count(sentences: Sequence[Sentence], inventory: Inventory) -> dict[str, Counts]:
    """Return the paper's Table 1: the tokens and types of the words, their tags and the translations."""
    words = [word for sentence in sentences for word in sentence.words if not is_punctuation(word.form)]
    columns = {
        "words": [word_key(word.form) for word in words],
        "tags": [inventory.delexicalise(word.gloss) for word in words if word.gloss],
        "translation": [token for sentence in sentences for token in tokenise(sentence.translation)],
    }
    return {name: Counts(len(tokens), len(set(tokens))) for name, tokens in columns.items()}
