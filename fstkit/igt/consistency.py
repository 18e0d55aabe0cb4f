"""Where a corpus disagrees with itself. These are things for the linguist to look at; nothing is changed."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from fstkit.errors import Source
from fstkit.igt.context import word_key
from fstkit.interlinear.inventory import PART, Inventory
from fstkit.interlinear.sentence import Sentence, Word, is_punctuation


class GlossUse(NamedTuple):
    """A gloss or tag, how often it is used, and where first."""

    text: str
    times: int
    source: Source | None


class Consistency(NamedTuple):
    several_glosses: dict[str, list[GlossUse]]
    similar_tags: list[tuple[GlossUse, GlossUse]]
    mismatches: list[tuple[Source | None, str]]


def check(sentences: Sequence[Sentence], inventory: Inventory) -> Consistency:
    """Find morphs with several glosses (or words, without a segmentation), near-duplicate tags and uneven lines."""
    glosses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    tags = Counter[str]()
    first: dict[object, Source | None] = {}
    for sentence in sentences:
        if not sentence.lined_up:
            continue
        for word in sentence.words:
            for morph, gloss in _glossed_morphs(word):
                if not is_punctuation(morph) and not is_punctuation(gloss):
                    glosses[morph][gloss] += 1
                    first.setdefault((morph, gloss), sentence.source)
            for part in PART.findall(word.gloss):
                tags[part] += 1
                first.setdefault(part, sentence.source)
    several = {
        morph: [GlossUse(gloss, times, first[morph, gloss]) for gloss, times in counts.most_common()]
        for morph, counts in sorted(glosses.items(), key=lambda item: -item[1].total())
        if len(counts) > 1
    }
    uses = {tag: GlossUse(tag, times, first[tag]) for tag, times in tags.most_common() if inventory.is_tag(tag)}
    mismatches = [(sentence.source, fault) for sentence in sentences for fault in _mismatches(sentence)]
    return Consistency(several, list(_similar(uses)), mismatches)


def _glossed_morphs(word: Word) -> list[tuple[str, str]]:
    """Pair each morph with its gloss. A word with no segmentation counts as one morph."""
    morphs, glosses = _morphs(word.segmentation.lower()), _morphs(word.gloss)
    if not morphs:
        return [(word_key(word.form), word.gloss)]
    return list(zip(morphs, glosses, strict=True)) if len(morphs) == len(glosses) else []


def _morphs(text: str) -> list[str]:
    return [morph for morph in re.split("[-=]", text) if morph]


def _mismatches(sentence: Sentence) -> Iterator[str]:
    forms, morphs, glosses = (len(sentence.line(tier)) for tier in ("form", "segmentation", "gloss"))
    if glosses and (glosses > forms or sentence.shortfall):
        yield f"{forms} words but {glosses} glosses"
    elif morphs > forms:
        yield f"{forms} words but {morphs} segmented words"
    elif not sentence.lined_up:
        yield "the columns do not line up"
    else:
        for word in sentence.words:
            pieces, parts = len(_morphs(word.segmentation)), len(_morphs(word.gloss))
            if pieces and parts and pieces != parts:
                yield f"`{word.segmentation}` has {pieces} morphs, but `{word.gloss}` glosses {parts}"


def _similar(uses: Mapping[str, GlossUse]) -> Iterator[tuple[GlossUse, GlossUse]]:
    """Yield pairs (commoner, rarer) that differ in case, or in one letter when the second is much rarer: `PRS`, `PRES`.

    Tags that differ in a digit or a Roman numeral are taken to be a series.
    """
    index: defaultdict[str, list[GlossUse]] = defaultdict(list)
    for use in uses.values():
        name = use.text.upper()
        keys = [name, "".join(sorted(name))] if len(name) > 2 else [name]
        keys += [name[:at] + name[at + 1 :] for at in range(len(name)) if len(name) > 3 and name[at] not in "I12345"]
        for other in dict.fromkeys(other for key in keys for other in index[key][:5]):
            if other.text.upper() == name or (other.times >= 3 * use.times and other.text[0].upper() == name[0]):
                yield other, use
        for key in keys:
            index[key].append(use)
