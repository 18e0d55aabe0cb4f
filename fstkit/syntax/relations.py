"""Naming an arc. The translation's relation stands where it suits the two words; otherwise their glosses decide."""

from __future__ import annotations

from collections.abc import Collection

from fstkit.syntax.attachment import Dependent
from fstkit.syntax.glosses import CASES
from fstkit.syntax.word_classes import NOMINALS

_OF_FUNCTION_WORDS = {"DET": "det", "SCONJ": "mark", "CCONJ": "cc", "INTJ": "discourse", "ADV": "advmod"}
_CLAUSAL = {"advcl", "ccomp", "xcomp", "csubj", "conj", "parataxis"}
_ARGUMENTS = {"nsubj", "obj", "iobj", "obl", "vocative", "dislocated"}
_ADNOMINAL = {"nmod", "nmod:poss", "appos", "conj", "compound", "flat", "nsubj"}
_OBLIQUE_CASES = CASES - {"NOM", "ACC", "ABS", "ERG", "OBL", "DAT", "GEN", "VOC"}


def relation(
    word: Dependent, head: Dependent, projected: str, *, has_adposition: bool, siblings: Collection[str]
) -> str:
    """Name the arc from `head` to `word`.

    `projected` is the translation's relation for this arc, if it has one, and `siblings` holds the relations that
    the head's other dependents have so far.
    """
    tags = word.gloss.tags
    if word.upos in _OF_FUNCTION_WORDS:
        return _OF_FUNCTION_WORDS[word.upos]
    if word.upos == "ADP":
        return "mark" if head.upos == "VERB" else "case"
    if word.upos == "AUX":
        return "cop" if "COP" in tags or head.upos != "VERB" else "aux"
    if word.upos == "PART":
        if tags & {"NEG", "PROH", "FOC", "TOP"}:
            return "advmod"
        return "mark" if projected == "mark" else "discourse"
    if head.upos in NOMINALS:
        return _under_noun(word, projected)
    if word.upos in ("VERB", "ADJ"):
        if projected in _CLAUSAL:
            return projected
        return "xcomp" if word.upos == "ADJ" or "INF" in tags else "advcl"
    return _argument(word, projected, has_adposition, siblings)


def _under_noun(word: Dependent, projected: str) -> str:
    tags = word.gloss.tags
    if word.upos == "VERB":
        return projected if projected in ("advcl", "conj", "parataxis") else "acl"
    if word.upos in ("ADJ", "NUM"):
        return "amod" if word.upos == "ADJ" else "nummod"
    if "GEN" in tags or ("POSS" in tags and word.upos == "PRON"):
        return "nmod:poss"
    return projected if projected in _ADNOMINAL else "nmod"


def _argument(word: Dependent, projected: str, has_adposition: bool, siblings: Collection[str]) -> str:
    """Name a noun's or pronoun's role: by its case, or else by the translation, or else by what is left."""
    tags = word.gloss.tags
    if has_adposition or tags & _OBLIQUE_CASES:
        return "obl"
    if tags & {"ACC", "OBJ"}:
        return "obj"
    if "VOC" in tags:
        return "vocative"
    if "ERG" in tags and "nsubj" not in siblings:
        return "nsubj"
    if projected in _ARGUMENTS:
        return projected
    if "DAT" in tags:
        return "iobj"
    if "nsubj" not in siblings and (word.upos == "PRON" or "NOM" in tags):
        return "nsubj"
    return "obl" if "obj" in siblings else "obj"
