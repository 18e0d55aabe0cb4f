"""The parts of speech that a file already has, as universal ones.

A usual abbreviation such as `vt` or `postp` is known. Any other label gets the class that most of its words would have
had without it.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.morph_cells import bare, likeliest_stem, side_of
from fstkit.interlinear.sentence import UPOS_DETAIL, Word
from fstkit.syntax.trees import UPOS

# A label, and the classes that it may stand for. The first holds unless the gloss and the links say one of the others.
_USUAL = {
    r"propn|n\.?pn|n\.?pr(op)?|pn|prop(er)?(\.?n(oun)?)?|name": "PROPN",
    r"n|nn|noun|subst": "NOUN PROPN",
    r"v|vb|verb|v[tis]|v?(tr|intr)|vd|vdt": "VERB AUX",
    r"adj|adjective": "ADJ",
    r"adv|adverb|ideo(ph)?": "ADV",
    r"pro|pron|pronoun|prn|pers|pro-?form": "PRON DET",
    r"dem|det|art|dtm|quant": "DET PRON",
    r"num|numeral|card(num)?": "NUM",
    r"adp|prep|post|postp|postpos|pp": "ADP",
    r"aux|cop": "AUX",
    r"cconj|coord(conn)?": "CCONJ",
    r"sconj|sub(o|ord)?(conn)?|comp": "SCONJ",
    r"conj|conn|cnj": "CCONJ SCONJ",
    r"intj|interj|itj|excl": "INTJ",
    r"part|prt|ptcl?|particle|neg": "PART AUX ADP ADV CCONJ SCONJ INTJ DET",
}
_EXACT = "="
LEAST_WORDS, LEAST_SHARE = 5, 0.6


def own_label(word: Word) -> str:
    """Return a word's part of speech as its file has it: the whole word's, or else its stem's."""
    details = dict(word.record.details if word.record else ())
    if details.get(UPOS_DETAIL) in UPOS:
        return _EXACT + details[UPOS_DETAIL]
    whole = next((label for name, label in details.items() if name.startswith("pos:")), "")
    if whole or not word.pos:
        return whole
    morphs = Conventions().morphs_of(word)
    stem = morphs[likeliest_stem(morphs, [side_of(morph.form) for morph in morphs])]
    label = bare(stem.pos if any(morph.pos for morph in morphs) else word.pos)
    return label if any(map(str.isalpha, label)) else ""


def is_exact(label: str) -> bool:
    """Say whether a label is a universal part of speech that the file itself gives."""
    return label.startswith(_EXACT)


def _options(label: str) -> list[str]:
    if is_exact(label):
        return [label.removeprefix(_EXACT)]
    for name in (label, *re.findall(r"[^\W\d_]+", label)[:1]):
        for pattern, classes in _USUAL.items():
            if re.fullmatch(pattern, name, re.IGNORECASE):
                return classes.split()
    return []


def with_own_classes(guessed: Sequence[Sequence[str]], labels: Sequence[Sequence[str]]) -> list[list[str]]:
    """Correct the classes that were `guessed` for each sentence's words by their labels, where they have any."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for classes, own in zip(guessed, labels, strict=True):
        for upos, label in zip(classes, own, strict=False):
            if label and upos != "PUNCT":
                votes[label][upos] += 1
    options = {label: _options(label) or _by_vote(counts) for label, counts in votes.items()}

    def corrected(upos: str, label: str) -> str:
        allowed = options.get(label)
        return allowed[0] if allowed and upos not in (*allowed, "PUNCT") else upos

    return [
        list(map(corrected, classes, own)) if own else list(classes)
        for classes, own in zip(guessed, labels, strict=True)
    ]


def _by_vote(counts: Counter[str]) -> list[str]:
    ((upos, count),) = counts.most_common(1)
    if counts.total() < LEAST_WORDS or count < LEAST_SHARE * counts.total():
        return []
    return next((kin for kin in map(str.split, _USUAL.values()) if kin[0] == upos), [upos])
