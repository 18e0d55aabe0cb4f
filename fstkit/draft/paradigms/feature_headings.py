"""Reading the headings of paradigm tables, such as `1sg past` or `Genitive plural`, as UniMorph features."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from fstkit.draft.paradigms.cells import PARTS_OF_SPEECH, dimension, part_of_speech
from fstkit.grammar.bundles import split_bundle

SPELLED_OUT = {
    "SG": "singular sing",
    "PL": "plural plur",
    "DU": "dual",
    "1": "1st first",
    "2": "2nd second",
    "3": "3rd third",
    "INCL": "inclusive",
    "EXCL": "exclusive",
    "NOM": "nominative",
    "ACC": "accusative",
    "GEN": "genitive",
    "DAT": "dative",
    "LOC": "locative",
    "ABL": "ablative",
    "ALL": "allative",
    "IN+ESS": "inessive iness",
    "IN+ABL": "elative elat",
    "IN+ALL": "illative illat",
    "AT+ESS": "adessive adess",
    "ON+ESS": "superessive",
    "ON+ABL": "delative",
    "ON+ALL": "sublative",
    "PRIV": "abessive privative caritive",
    "TRANS": "translative",
    "TERM": "terminative",
    "PROL": "prolative perlative",
    "BEN": "benefactive",
    "EQTV": "equative",
    "PREP": "prepositional",
    "INS": "instrumental inst instr",
    "VOC": "vocative",
    "ERG": "ergative",
    "ABS": "absolutive",
    "COM": "comitative",
    "ESS": "essive",
    "PRT": "partitive",
    "OBL": "oblique",
    "MASC": "masculine m",
    "FEM": "feminine f",
    "NEUT": "neuter",
    "DEF": "definite",
    "INDF": "indefinite indef",
    "PRS": "present pres",
    "PST": "past preterite",
    "FUT": "future",
    "NPST": "nonpast",
    "AOR": "aorist",
    "IMPF": "imperfect",
    "PFV": "perfective",
    "IPFV": "imperfective",
    "PRF": "perfect perf",
    "PROG": "progressive continuous",
    "HAB": "habitual",
    "IND": "indicative",
    "SBJV": "subjunctive",
    "COND": "conditional",
    "IMP": "imperative",
    "OPT": "optative",
    "POT": "potential",
    "JUS": "jussive",
    "INTR": "interrogative",
    "MID": "middle",
    "REFL": "reflexive",
    "ANIM": "animate",
    "INAN": "inanimate",
    "IRR": "irrealis",
    "REAL": "realis",
    "NEG": "negative",
    "POS": "positive affirmative",
    "ACT": "active",
    "PASS": "passive",
    "CAUS": "causative",
    "NFIN": "infinitive inf",
    "V.PTCP": "participle ptcp",
    "V.CVB": "converb cvb",
    "CMPR": "comparative",
    "SPRL": "superlative",
    "POSS": "possessive possessed",
    **{pos: f"{name} {name}s" for pos, name in reversed(PARTS_OF_SPEECH.items())},
}
ABBREVIATION = {name: feature for feature, names in SPELLED_OUT.items() for name in names.split()}
FILLERS = frozenset({"person", "case", "tense", "mood", "number", "form", "forms", "aspect", "voice", "gender"})
PERSON = re.compile(r"(?i)([1-4])(sg|pl|du|s|p|d)(\w*)")
NUMBERS = {"S": "SG", "P": "PL", "D": "DU"}
CAPITALS = re.compile(r"[^a-z]*[A-Z]{2}[^a-z]*")


@lru_cache(maxsize=1 << 14)
def features_in(heading: str) -> tuple[str, ...]:
    """Return what a heading says. A word that is no known feature becomes one, in capitals."""
    if is_unimorph(heading):
        return tuple(split_bundle(heading.upper() if heading.islower() else heading))
    features: list[str] = []
    for word in re.findall(r"(?i:V\.(?:PTCP|CVB|MSDR))|\w+", heading):
        if person := PERSON.fullmatch(word):
            number = person[2].upper()
            features += [person[1], NUMBERS.get(number, number), *features_in(person[3])]
        elif word.lower() not in FILLERS:
            features += [ABBREVIATION.get(part.lower(), part.upper()) for part in word.split("_") if part]
    return tuple(dict.fromkeys(features))


def is_unimorph(text: str) -> bool:
    return ";" in text or bool(re.fullmatch(r"[A-Z0-9]+(\([^a-z]+\)|(\+[A-Z0-9]+)+)", text))


def is_heading(text: str) -> bool:
    """Say whether a cell names features, and is not a word."""
    if not text or len(text) > 200:
        return False
    features = features_in(text)
    known = sum(
        feature in SPELLED_OUT or feature in PARTS_OF_SPEECH or bool(dimension(feature)) for feature in features
    )
    if is_unimorph(text):
        return known > 0 or bool(CAPITALS.fullmatch(text))
    return known > len(features) / 2 or (known > 0 and bool(CAPITALS.fullmatch(text)))


def with_part_of_speech(features: Iterable[str], pos: str) -> str:
    """Join features into a bundle, with this part of speech first unless they have one."""
    bundle = ";".join(dict.fromkeys(features))
    return bundle if part_of_speech(bundle) or not pos else f"{pos};{bundle}".rstrip(";")


def likely_part_of_speech(features: Iterable[str]) -> str:
    """Take a table that names no part of speech for one of verbs if it has their categories, and else of nouns."""
    features = set(features)
    dimensions = set(map(dimension, features))
    if dimensions & {"tense", "aspect", "mood", "nonfinite", "voice"}:
        return "V"
    return "V" if "person" in dimensions and not dimensions & {"case", "possessor"} else "N"
