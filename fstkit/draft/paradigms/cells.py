"""What a paradigm table says: cells, their features, and lemmas."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from fstkit.draft.gloss_categories import category_of
from fstkit.errors import Source
from fstkit.grammar.bundles import NESTED, NONFINITE, atoms_of, split_bundle

PARTS_OF_SPEECH = {
    "V": "verb",
    "N": "noun",
    "ADJ": "adjective",
    "PROPN": "name",
    "PRO": "pronoun",
    "PRON": "pronoun",
    "ADV": "adverb",
    "NUM": "numeral",
    "DET": "determiner",
    "ART": "article",
    "AUX": "auxiliary",
    "ADP": "adposition",
    "CONJ": "conjunction",
    "COMP": "complementiser",
    "CLF": "classifier",
    "PART": "particle",
    "INTJ": "interjection",
}
# Features that UniMorph uses in its own way, or that the Leipzig Glossing Rules lack.
UNIMORPH_FEATURES = {
    "case": "PRT TRANS FRML PRP EQTV BEN NOMS COMPV BYWAY IN ON AT ONHR ONVR CIRC ANTE POST SUB INTER APPRX VERS",
    "polarity": "POS",
    "mood": "INTR DECL OBLIG ADM AUNPRP AUPRP DEB DED INTEN LKLY PERM SIM",
    "aspect": "PROSP SEMEL ACTY ACCMP ACH ATEL DYN PCT STAT TEL FREQ",
    "tense": "IMMED HOD RCT RMT 1DAY",
    "evidential": "FH NFH DRCT SEN VISU NVSEN AUD HRSY INFER ASSUM RPRT",
    "voice": "ACT DIR INV IMPRS AGFOC PFOC LFOC BFOC",
    "nonfinite": "FIN NFIN V.PTCP V.CVB V.MSDR",
    "gender": "HUM NHUM",
    "definiteness": "NDEF SPEC NSPEC",
    "degree": "CMPR SPRL EQT RL AB",
    "politeness": "INFM FORM COL POL ELEV HUMB AVOID LIT",
    "possessor": "PSSD ALN NALN",
}
DIMENSIONS = {feature: name for name, features in UNIMORPH_FEATURES.items() for feature in features.split()}
OFTEN_UNMARKED = frozenset(["NOM", "ABS", "SG", "INDF", "NDEF", "MASC", "3", "POS", "IND", "DECL", "PRS", "ACT", "FIN"])
CITED = (("NOM", "ABS"), ("SG",))
CITATIONS = 20
ARGUMENT = re.compile(r"ARG(NO|ER|AB|AC|DA|BE)\w*")
ROLES = {"NO": "subject", "ER": "agent", "AB": "absolutive", "AC": "object", "DA": "recipient", "BE": "recipient"}

Features = frozenset[str]


class Cell(NamedTuple):
    """A form of a lemma. `features` is a UniMorph bundle, with the part of speech if the table gives one."""

    lemma: str
    form: str
    features: str
    source: Source | None = None

    @property
    def pos(self) -> str:
        return part_of_speech(self.features)


class Lemma(NamedTuple):
    """A word to give a class and stems to, of which no form need be known. `pos` and `gloss` may be empty."""

    headword: str
    pos: str = ""
    source: Source | None = None
    gloss: str = ""


@lru_cache(maxsize=1 << 14)
def part_of_speech(bundle: str) -> str:
    """Return a bundle's part of speech, or nothing. Participles and the like are verbs."""
    features = ["V" if feature in NONFINITE else feature for feature in split_bundle(bundle)]
    return next((feature for feature in features if feature in PARTS_OF_SPEECH), "")


@lru_cache(maxsize=1 << 14)
def dimension(feature: str) -> str:
    """Name the category that a feature is a value of, or return nothing."""
    feature = "".join(split_bundle(feature, "+")[:1])
    if feature.endswith("()"):
        feature = f"{feature[:-1]} )"
    if nested := NESTED.fullmatch(feature):
        return "possessor" if nested[1] == "PSS" else ROLES.get(nested[1][:2], dimension(nested[1]))
    if argument := ARGUMENT.fullmatch(feature):
        return ROLES[argument[1]]
    if feature.startswith("PSS"):
        return "possessor"
    if feature in PARTS_OF_SPEECH or feature.startswith("LGSPEC"):
        return ""
    return DIMENSIONS.get(feature) or category_of(feature)


def citation_cells(cells: Sequence[Cell]) -> list[Cell]:
    """Return some lemmas of the main part of speech as the cell that nouns are cited in, if it has little of that."""
    pos = Counter(cell.pos for cell in cells).most_common(1)[0][0]
    cells = [cell for cell in cells if cell.pos == pos]
    seen = {feature for cell in cells for feature in split_bundle(cell.features)}
    features = [next((value for value in values if value in seen), "") for values in CITED]
    wanted = set(filter(None, features))
    cited = [
        cell
        for cell in cells
        if {one for one in split_bundle(cell.features) if dimension(one) in ("case", "number", "possessor")} == wanted
    ]
    if pos == "V" or not wanted or len(cited) > CITATIONS / 2 or 2 * sum(c.form != c.lemma for c in cited) > len(cited):
        return []
    lemmas = list(dict.fromkeys(cell.lemma for cell in cells))
    bundle = cited[0].features if cited else ";".join(filter(None, [pos, *features]))
    return [Cell(lemma, lemma, bundle) for lemma in lemmas[:: len(lemmas) // CITATIONS + 1]]


class FeatureSets:
    """The features of bundles. A morph may stand for all of `IN+ALL` or `NOM(1,SG)`, or for a part, so each counts."""

    def __init__(self, bundles: Iterable[str]) -> None:
        distinct = dict.fromkeys(bundles)
        self.written = list(dict.fromkeys(feature for bundle in distinct for feature in split_bundle(bundle, ";+")))
        joined = dict.fromkeys([*self.written, *(feature for bundle in distinct for feature in split_bundle(bundle))])
        self._compounds = [feature for feature in joined if len(atoms_of(feature)) > 1 and feature not in NONFINITE]
        self._known: dict[str, Features] = {}

    def of(self, bundle: str) -> Features:
        if bundle not in self._known:
            atoms = atoms_of(bundle)
            self._known[bundle] = atoms.union(one for one in self._compounds if atoms_of(one) <= atoms)
        return self._known[bundle]
