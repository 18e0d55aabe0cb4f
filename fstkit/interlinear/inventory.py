"""Telling the grammatical parts of a gloss from the lexical ones (Tiedemann, Nichols and Sprouse 2016, Figure 2).

>>> Inventory().delexicalise("DX-J.take_away.PNW.NEG")
'DX-J.xx.PNW.NEG'
>>> Inventory().lexical("DX-J.take_away.PNW.NEG")
'take_away'
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

import regex

from fstkit.interlinear.sentence import Sentence, is_punctuation

PLACEHOLDER = "xx"
PUNCTUATION = "PUNCT"
# The standard abbreviations of the Leipzig Glossing Rules (Comrie, Haspelmath and Bickel).
LEIPZIG = frozenset(
    re.findall(
        r"\w+",
        """A ABL ABS ACC ADJ ADV AGR ALL ANTIP APPL ART AUX BEN CAUS CLF COM COMP COMPL COND COP CVB DAT DECL DEF DEM
        DET DIST DISTR DU DUR ERG EXCL F FOC FUT GEN IMP INCL IND INDF INF INS INTR IPFV IRR LOC M N NEG NMLZ NOM OBJ
        OBL P PASS PFV PL POSS PRED PRF PRS PROG PROH PROX PST PTCP PURP Q QUOT RECP REFL REL RES S SBJ SBJV SG TOP TR
        VOC""",
    )
)
# Those that are also words or names: `all` and `Ben` are tags only if the corpus uses them as affixes.
ALSO_WORDS = frozenset({"A", "ALL", "ART", "BEN", "COM", "DEM", "DU", "DUR", "PASS", "TOP"})

PART = re.compile(r"[^-=.:;,~<>\\\[\]()+/_\s·]+")
# Unicode has no small capital X, and many fonts lack the S.
SMALL_CAPITALS = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡʏᴢ"
TAG_SHAPE = regex.compile(
    r"[^\p{Ll}\p{Lo}]*\p{Lu}[^\p{Ll}\p{Lo}]*|\p{Lu}{2}.*|\$\w+|&|[1-4]|(?i:[1-4]{1,2}(sg|pl|du|dl|[spdmf])\w{0,4})"
    r"|[1-4]\p{Lu}\w*|"
    rf"(?=.*?[{SMALL_CAPITALS}])[{SMALL_CAPITALS}sx\p{{Lu}}\d]+"
)
WORD = regex.compile(r"\w+")
RUN = re.compile(rf"{PLACEHOLDER}(?:[._/,\s]+{PLACEHOLDER})+")


@dataclass(frozen=True)
class Inventory:
    """Which parts of glosses are tags. `known` has the last word; any other part is judged by its shape."""

    known: Mapping[str, bool] = field(default_factory=dict)

    def is_tag(self, part: str) -> bool:
        if part in self.known:
            return self.known[part]
        name = part.upper()
        return bool(TAG_SHAPE.fullmatch(part)) or (name in LEIPZIG and name not in ALSO_WORDS)

    def lexical_parts(self, gloss: str) -> list[re.Match[str]]:
        """Return where the lexical parts are. `I` is a noun class beside a stem (`I-go`), and a pronoun without one."""
        parts = list(PART.finditer(gloss))
        lexical = [part for part in parts if not self.is_tag(part[0])]
        return lexical or [part for part in parts[:1] if part[0] == "I" and "I" not in self.known]

    def delexicalise(self, gloss: str) -> str:
        """Return the gloss with `xx` for each run of lexical parts."""
        if gloss and is_punctuation(gloss) and gloss.strip("?*&"):
            return PUNCTUATION
        for part in reversed(self.lexical_parts(gloss)):
            gloss = gloss[: part.start()] + PLACEHOLDER + gloss[part.end() :]
        return RUN.sub(PLACEHOLDER, gloss)

    def tag(self, form: str, gloss: str) -> str:
        """Return a word's tag. The gloss `?` is an unknown stem under a word, and punctuation under a question mark."""
        return PUNCTUATION if form and gloss and is_punctuation(form + gloss) else self.delexicalise(gloss)

    def lexical(self, gloss: str) -> str:
        """Return the lexical parts alone, joined by `_`."""
        return "_".join(part[0] for part in self.lexical_parts(gloss))


def induce_inventory(sentences: Iterable[Sentence], corrections: Mapping[str, bool] | None = None) -> Inventory:
    """Work the inventory out from how the corpus uses each part.

    A part that turns up in the translations is lexical whatever its shape (`USA`). One that does not, and only ever
    occurs beside a variety of stems, is a tag whatever its shape (`hab`).
    """
    shapes = Inventory()
    glosses, uses, translated, alone = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
    stems: defaultdict[str, set[str]] = defaultdict(set)
    parts_of = cache(_parts_in_company)
    for sentence in sentences:
        written = set(WORD.findall(sentence.translation))
        folded = {word.casefold()[:4] for word in written}
        for word in sentence.words:
            for part, is_root, _ in parts_of(word.gloss):
                if part.casefold()[:4] in folded if is_root else part in written:
                    translated[part] += 1
        glosses.update([word.gloss for word in sentence.words])
    for gloss, count in glosses.items():
        for part, _, others in parts_of(gloss):
            uses[part] += count
            alone[part] += 0 if others else count
            stems[part] |= others
    known = {}
    for part, count in uses.items():
        if shapes.is_tag(part):
            if len(part) > 1 and translated[part] > count / 2:
                known[part] = False
        elif len(stems[part]) >= 3 and alone[part] <= count / 20 and translated[part] <= count / 5 and part != "???":
            known[part] = True
    return Inventory(known | dict(corrections or {}))


def _parts_in_company(gloss: str) -> list[tuple[str, bool, set[str]]]:
    """List a gloss's parts, each with whether it looks lexical, and the parts of the other morphs that do."""
    morphs, shapes = [PART.findall(morph) for morph in re.split("[-=]", gloss)], Inventory()
    roots = [{part for part in morph if not shapes.is_tag(part)} for morph in morphs]
    found = []
    for morph, own in zip(morphs, roots, strict=True):
        others = set[str]().union(*(root for root in roots if root is not own))
        found += [(part, part in own, others) for part in morph]
    return found
