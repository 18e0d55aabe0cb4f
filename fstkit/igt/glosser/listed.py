"""A dictionary's morphs, as the glosser takes them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

import regex

from fstkit.igt.glosser.cutting import MAX_LETTERS, GlossUnit, split_morphs
from fstkit.interlinear.conventions import Conventions, UsualMorph, morph_key
from fstkit.interlinear.inventory import PART
from fstkit.interlinear.sentence import MorphCells

if TYPE_CHECKING:
    from fstkit.dictionaries import Dictionary, DictionaryEntry, Sense

Side = Literal["stem", "prefix", "suffix"]
PHRASE = regex.compile(r"\p{Ll}+(?:([._ ])\p{Ll}+)+")
# For each type of affix or clitic: its sides, and how a morph or gloss of that type is written.
AFFIXES: dict[str, tuple[tuple[Side, ...], str]] = {
    "prefix": (("prefix",), "{}"),
    "suffix": (("suffix",), "{}"),
    "affix": (("suffix", "prefix"), "{}"),
    "proclitic": (("prefix",), "{}="),
    "enclitic": (("suffix",), "={}"),
    "clitic": (("suffix",), "={}"),
}


class ListedMorph(NamedTuple):
    """One spelling of one sense. `morph` is what a segmentation has for it, and `rank` numbers an entry's senses."""

    spelling: str
    morph: str
    gloss: str
    side: Side
    pos: str = ""
    rank: int = 0


def list_morphs(dictionary: Dictionary, glosses: Collection[str] = ()) -> list[ListedMorph]:
    """List each spelling of each sense. A gloss is spelt as it is among `glosses`, those of the texts."""
    spell, listed = _GlossSpeller(glosses, is_from_flex=dictionary.format == "lift"), []
    for entry in dictionary.usable:
        shapes = list(_shapes(entry, cites_headword=dictionary.format != "lift"))
        for rank, sense in enumerate(entry.all_senses):
            gloss = spell(sense, dictionary.language, is_root=entry.morph_type.is_root)
            if not gloss:
                continue
            for spelling, morph, side, marked in shapes:
                listed.append(ListedMorph(spelling, marked.format(morph), marked.format(gloss), side, sense.pos, rank))
    return list(dict.fromkeys(listed))


class _GlossSpeller:
    """Writes a sense as the texts would: `take away`, `take_away` or `take.away`, and an affix's `pl` as their `PL`."""

    def __init__(self, glosses: Collection[str], *, is_from_flex: bool) -> None:
        self.used = {morph.strip("=") for gloss in glosses for morph in split_morphs(gloss)} - {""}
        self.by_letters = {_letters(gloss): gloss for gloss in sorted(self.used)}
        joiners = Counter(found[1] for gloss in sorted(self.used) if (found := PHRASE.fullmatch(gloss)))
        self.joiner = max(joiners, key=joiners.__getitem__, default=" " if is_from_flex and not self.used else ".")

    def __call__(self, sense: Sense, language: str, *, is_root: bool) -> str:
        gloss = sense.meaning(language).strip("-=")
        is_gloss = language in sense.glosses and not re.search(r"[-=;]", gloss)
        if re.search(r"[-=;\s]", gloss) and not (is_gloss and self.joiner == " "):
            gloss = sense.gloss(language)
            gloss = gloss.replace(".", self.joiner) if gloss.islower() else gloss
        if gloss in self.used or not gloss.islower():
            return gloss
        spelt = self.by_letters.get(_letters(gloss), gloss)
        return spelt if spelt.islower() or not is_root else gloss


def _letters(gloss: str) -> str:
    return re.sub(r"[\s._]+", ".", gloss).casefold()


def likeliest_language(dictionary: Dictionary, glosses: Collection[str]) -> str:
    """Return the one of a dictionary's gloss languages that shares most with `glosses`, or else the commonest."""
    used = {part.casefold() for gloss in glosses for part in PART.findall(gloss)}
    senses = [sense for entry in dictionary.usable for sense in entry.all_senses]

    def shared(language: str) -> int:
        return len(used & {sense.glosses.get(language, "").casefold() for sense in senses})

    return max(dictionary.gloss_languages(), key=shared, default="")


def _shapes(entry: DictionaryEntry, *, cites_headword: bool) -> Iterator[tuple[str, str, Side, str]]:
    """Yield an entry's spellings. Toolbox segments into headwords, and FLEx into the allomorphs themselves."""
    sides, marked = (("stem",), "{}") if entry.morph_type.is_root else AFFIXES.get(entry.morph_type, ((), ""))
    forms = {form: entry.headword if cites_headword else form for form, _ in entry.allomorphs}
    forms |= {form: form for form in (entry.headword, *entry.variants)}
    for form, morph in forms.items():
        if re.search(r"[-=\s]", form + morph) or not 0 < len(form) <= MAX_LETTERS:
            continue
        if entry.morph_type == "circumfix":
            first, _, second = form.partition("...")
            if first and second:
                yield first.lower(), first, "prefix", "{}"
                yield second.lower(), second, "suffix", "{}"
        for side in sides:
            yield form.lower(), morph, side, marked


def affix_tags(listed: Sequence[ListedMorph]) -> dict[str, bool]:
    """Return the parts of glosses that only affixes have, such as `plural`: they are tags whatever they look like."""

    def parts(morphs: Iterable[ListedMorph]) -> set[str]:
        return {part for morph in morphs for part in PART.findall(morph.gloss)}

    stems = parts(morph for morph in listed if morph.side == "stem")
    return dict.fromkeys(sorted(parts(morph for morph in listed if morph.side != "stem") - stems), True)


def with_listed(texts: Conventions, listed: Sequence[ListedMorph], *, has_glosses: bool) -> Conventions:
    """Add to the texts' habits the side of each listed affix, and each listed morph's part of speech.

    Parts of speech go where the texts have theirs, under the morphs or the words. Texts that have none get none.
    """
    keyed = {morph_key(MorphCells(morph.morph, morph.gloss)): morph for morph in reversed(listed)}
    of_morphs = {key: pos for key, usual in texts.morphs.items() if (pos := dict(usual.cells).get("pos"))}
    of_stems = {gloss: pos for gloss, details in texts.stems.items() if (pos := dict(details).get("pos"))}
    labels: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, morph in keyed.items():
        if used := of_morphs.get(key) or of_stems.get(morph.gloss):
            labels[morph.pos][used] += 1
    morphs, stems = {}, {}
    for key, morph in keyed.items():
        # The dictionary may say `Noun` where the texts say `n`.
        label = max(labels[morph.pos], key=labels[morph.pos].__getitem__, default=morph.pos)
        cells = (("pos", label),) if morph.pos else ()
        usual = UsualMorph("" if morph.side == "stem" else morph.side, cells if of_morphs or not has_glosses else ())
        if any(usual):
            morphs[key] = usual
        if cells and of_stems and morph.side == "stem":
            stems[morph.gloss] = cells
    return Conventions(morphs=morphs, stems=stems) | texts


def listed_units(listed: Sequence[ListedMorph], *, segmented: bool, with_morphs: bool) -> dict[GlossUnit, ListedMorph]:
    """Return the units that written words, or segmented ones, may be made of."""
    units: dict[GlossUnit, ListedMorph] = {}
    has_proclitics = any(morph.morph.endswith("=") for morph in listed)
    for morph in listed:
        if not segmented:
            units.setdefault(GlossUnit(morph.spelling, morph.morph if with_morphs else "", morph.gloss), morph)
            continue
        # A segmentation is split before `=`, so the sign goes with whatever follows a proclitic.
        gloss, is_enclitic = morph.gloss.strip("="), morph.morph.startswith("=")
        signs = ["="] if is_enclitic else ["", "="] if has_proclitics else [""]
        for piece in (morph.morph.strip("=").lower(), morph.spelling):
            for sign in signs:
                units.setdefault(GlossUnit(sign + piece, "", sign + gloss), morph)
    return units
