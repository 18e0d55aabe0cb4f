"""The grammatical category that a gloss belongs to, which gives a slot its name."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Mapping

# Abbreviations of the Leipzig Glossing Rules and other common ones, by category.
ABBREVIATIONS = {
    "case": "ABL ABS ACC AD ADESS ALL APUD COM DAT EL ELAT EQU ERG ESS GEN ILL INE INESS INS INST INSTR LAT LOC NOM "
    "OBL PERL PRIV PROL SUPER TERM VERS VOC",
    "possessor": "POSS POS PSS",
    "person": "1 2 3 4 12 INCL EXCL SBJ SUBJ OBJ",
    "number": "SG PL DU DL PAUC COLL MIN AUG",
    "gender": "M F N MASC FEM NEUT I II III IV V CL CLF CLASS AN ANIM INAN",
    "tense": "PST PAST PRS PRES FUT NPST NFUT AOR IMPF PRET REM",
    "aspect": "PFV IPFV PRF PERF PROG HAB DUR ITER INCH INCEP COMPL CMPL CPL INC CONT RES",
    "mood": "IMP IMPR IND SBJV COND CND OPT IRR REAL RL HORT JUSS POT PROH PROHIB DUB DES",
    "evidential": "EVID QUOT REP INFR WIT HSY",
    "polarity": "NEG AFF",
    "voice": "PASS PAS CAUS CAU APPL ANTIP AP MID REFL RECP RR TR INTR AV PV BEN",
    "nonfinite": "INF PTCP PRT PTP CVB GER MSD PURP",
    "derivation": "NMLZ NMZ NOMZ VBZ VBLZ ADJZ ADVZ AGT DIM ATTR ORD",
    "definiteness": "DEF INDF INDEF ART DET",
    "direction": "DIR VEN AND ITV CISL TRANSL",
    "discourse": "TOP FOC EMPH CNTR ADD Q INT",
}
CATEGORIES = {tag: category for category, tags in ABBREVIATIONS.items() for tag in tags.split()}
VERBAL = frozenset({"tense", "aspect", "mood", "voice", "nonfinite", "polarity"})
NOMINAL = frozenset({"case", "possessor", "number", "definiteness"})
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "adj": "adjective", "adv": "adverb", "pron": "pronoun"}
# A slot with more glosses than this, most of them words, is not named for any one.
MANY = 4
TAG = re.compile(r"[^\W\d_]+|\d+")
PERSON = re.compile(r"(?i)[aeos]?[1-4]{1,2}[a-z]*")


def category_of(gloss: str) -> str:
    """Return the category of a gloss, or nothing. Of several, `1SG.POSS` is a possessor and `3SG.PST` a person."""
    parts = re.split(r"[.:>/_ ]", gloss)
    tags = [tag.upper() for part in parts if not PERSON.fullmatch(part) for tag in TAG.findall(part)]
    found = [CATEGORIES[tag] for tag in tags if tag in CATEGORIES and not tag.isdigit() and gloss != "and"]
    if any(map(PERSON.fullmatch, parts)):
        return "possessor" if "possessor" in found else "person"
    if "nonfinite" in found or "case" in found:
        return "nonfinite" if "nonfinite" in found else "case"
    return next((category for category in found if category != "polarity"), "".join(found[:1]))


def slot_name(glosses: Mapping[str, int], taken: Collection[str]) -> str:
    """Name a slot for the categories of its glosses, given with their counts, or else for the commonest gloss."""
    words = [count for gloss, count in glosses.items() if gloss.islower() and not category_of(gloss)]
    if len(words) > MANY and sum(words) > sum(glosses.values()) / 2:
        return unused_name("lexical", taken)
    counts = Counter[str]()
    for gloss, count in glosses.items():
        counts[category_of(gloss) or re.sub(r"\W+", "-", gloss.lower()).strip("-") or "affix"] += count
    (name, _), *others = counts.most_common(2)
    if others and others[0][0] in ABBREVIATIONS and others[0][1] >= counts.total() / 3:
        name = f"{name}-{others[0][0]}"
    return unused_name(name, taken)


def class_name(pos: str) -> str:
    """Make a part of speech into a template's name. What only says that it is unknown gives none."""
    name = "" if pos.startswith("<") else re.sub(r"[^\w.]+", "-", pos.lower()).strip("-.")
    return PARTS_OF_SPEECH.get(name, name)


def unused_name(name: str, taken: Collection[str]) -> str:
    number = 1
    while (numbered := name if number == 1 else f"{name}{number}") in taken:
        number += 1
    return numbered
