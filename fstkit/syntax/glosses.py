"""What a word's gloss says about it: its meanings, its grammatical tags, and its Universal Dependencies features.

>>> read_gloss("take_away-PST.3SG").meanings, features(read_gloss("take_away-PST.3SG"))
((('take', 'away'),), 'Number=Sing|Person=3|Tense=Past')
"""

from __future__ import annotations

from dataclasses import dataclass

import regex

from fstkit.interlinear.inventory import PART, Inventory
from fstkit.interlinear.sentence import is_punctuation

FEATURES = {
    "Case": "NOM=Nom ACC=Acc ERG=Erg ABS=Abs DAT=Dat GEN=Gen LOC=Loc INS=Ins COM=Com ABL=Abl ALL=All BEN=Ben VOC=Voc "
    "ESS=Ess LAT=Lat PERL=Per TERM=Ter",
    "Number": "SG=Sing PL=Plur DU=Dual",
    "Person": "1=1 2=2 3=3 4=4",
    "Clusivity": "INCL=In EXCL=Ex",
    "Gender": "M=Masc F=Fem N=Neut",
    "Definite": "DEF=Def INDF=Ind",
    "Deixis": "PROX=Prox MED=Med DIST=Remt",
    "PronType": "DEM=Dem REL=Rel RECP=Rcp",
    "Poss": "POSS=Yes",
    "Reflex": "REFL=Yes",
    "Tense": "PST=Past PRS=Pres FUT=Fut",
    "Aspect": "PFV=Perf PRF=Perf IPFV=Imp PROG=Prog HAB=Hab ITER=Iter",
    "Mood": "IND=Ind IMP=Imp SBJV=Sub COND=Cnd OPT=Opt IRR=Irr JUSS=Jus PURP=Prp QUOT=Qot",
    "Voice": "PASS=Pass CAUS=Cau ANTIP=Antip MID=Mid",
    "VerbForm": "INF=Inf PTCP=Part CVB=Conv VN=Vnoun",
    "Polarity": "NEG=Neg",
}
_FEATURE_OF = {
    tag: (name, value) for name, pairs in FEATURES.items() for tag, value in (pair.split("=") for pair in pairs.split())
}
_ALSO_WORDS = {"Yes", "In", "Ex", "All", "Ben", "Per"}
_TAG_OF_VALUE = {value: tag for tag, (_, value) in _FEATURE_OF.items() if value not in _ALSO_WORDS}
_OTHER_VALUES = {"Aor", "Emph", "Ident", "Quest", "Top"}
_TAG_PART = regex.compile(r"^[1-4](?!\d)|\p{Lu}\p{Ll}+|\p{Lu}+")
_BY_SHAPE = Inventory()
_SYNONYMS = {"INST": "INS", "INSTR": "INS", "PAST": "PST", "PRES": "PRS", "INDEF": "INDF", "PERF": "PRF", "CV": "CVB"}
_SYNONYMS |= {"PPL": "PTCP", "PTCPL": "PTCP", "MSD": "VN", "DL": "DU", "CL": "CLF", "SUBJV": "SBJV"}
_NUMBER_LETTERS = {"s": "SG", "sg": "SG", "p": "PL", "pl": "PL", "d": "DU", "du": "DU"}


def tags_for(*names: str) -> frozenset[str]:
    """Return the tags that give a value to any of these features."""
    return frozenset(tag for tag, (name, _) in _FEATURE_OF.items() if name in names)


CASES = tags_for("Case") | {"OBL", "DIR", "ILL", "ELA", "INE", "ADE", "PRIV", "EQU", "SIMIL", "CMPR", "ASSOC"}
PERSONS = tags_for("Person")
TAM = tags_for("Tense", "Aspect", "Mood").union(
    ["NPST", "NFUT", "AOR", "IMPF", "DUR", "COMPL", "CPL", "ICPL", "CONT", "INCH", "HORT", "POT", "TAM"]
)
NONFINITE = tags_for("VerbForm") | {"PURP", "SUB", "SUBORD", "NMLZ", "REL", "DS", "SS"}


@dataclass(frozen=True)
class ParsedGloss:
    """A word's gloss, taken apart.

    Each meaning is a stem or one of its alternatives, as words. `morphs` holds the tags of each morph that has any.
    """

    text: str = ""
    meanings: tuple[tuple[str, ...], ...] = ()
    morphs: tuple[tuple[str, ...], ...] = ()

    @property
    def tags(self) -> frozenset[str]:
        return frozenset(tag for morph in self.morphs for tag in morph)

    @property
    def stem(self) -> str:
        """The first meaning, or an empty string for a purely grammatical word."""
        return "_".join(self.meanings[0]) if self.meanings else ""

    @property
    def is_grammatical(self) -> bool:
        """Whether the gloss is tags alone."""
        return bool(self.morphs) and not self.meanings

    @property
    def kind(self) -> str:
        """What the word's inflected forms have in common: its stem, or else its first morph's tags."""
        return self.stem or ".".join(self.morphs[0] if self.morphs else ())


def read_gloss(text: str, inventory: Inventory = _BY_SHAPE) -> ParsedGloss:
    """Take a word's gloss apart. The inventory says which parts are tags."""
    meanings: list[tuple[str, ...]] = []
    morphs = []
    for morph in regex.split(r"[-=~<\\]", text):
        tags: list[str] = []
        for alternative in regex.split(r"[/,;]", morph):
            words: list[str] = []
            for part in filter(_has_word, PART.findall(alternative)):
                # In `3Sing.Icpl` and `thing.Cons`, a capital marks a tag. In `uncle_Ali` and `DEF.Ali`, a name.
                inflected = f".{part}" in alternative and (bool(PERSONS & set(tags)) or "".join(words).islower())
                if (inflected and part[0].isupper()) or (_is_tag(part, inventory) and text != "I"):
                    tags += _standard(part)
                else:
                    words.append(part.strip("?!*{}\"“”‘’'") or part)
            if words:
                meanings.append(tuple(words))
        if tags:
            morphs.append(tuple(tags))
    return ParsedGloss(text, tuple(meanings), tuple(morphs))


def _has_word(part: str) -> bool:
    return not is_punctuation(part)


def _is_tag(part: str, inventory: Inventory) -> bool:
    """Besides the inventory's tags, some corpora gloss with feature values: `Perf`, `Plur`, `ProxH`."""
    first = _TAG_PART.match(part)
    return inventory.is_tag(part) or bool(first and (first[0] in _TAG_OF_VALUE or first[0] in _OTHER_VALUES))


def _standard(tag: str) -> list[str]:
    """Spell a tag as Leipzig abbreviations: `3MascGen` is `3`, `M` and `GEN`, and `LOC2` is `LOC`."""
    if person := regex.fullmatch(r"([1-4])(s|sg|p|pl|d|du)", tag):
        return [person[1], _NUMBER_LETTERS[person[2]]]
    parts = _TAG_PART.findall(tag) or regex.findall(r"\p{L}+", tag)
    return [_TAG_OF_VALUE.get(part) or _SYNONYMS.get(part.upper(), part.upper()) for part in parts]


def features(gloss: ParsedGloss) -> str:
    """Spell a gloss's tags as the FEATS column.

    A feature with two different values, as with agreement for subject and object, is left out. The person and
    number of a possessive affix are the possessor's.
    """
    values: dict[str, set[str]] = {}
    for morph in gloss.morphs:
        possessor = bool(gloss.meanings) and "POSS" in morph
        for name, value in (_FEATURE_OF[tag] for tag in morph if tag in _FEATURE_OF):
            if possessor and name in ("Person", "Number", "Gender", "Clusivity"):
                name += "[psor]"
            if not (possessor and name == "Poss"):
                values.setdefault(name, set()).add(value)
    single = sorted((name for name in values if len(values[name]) == 1), key=str.lower)
    return "|".join(f"{name}={values[name].pop()}" for name in single) or "_"
