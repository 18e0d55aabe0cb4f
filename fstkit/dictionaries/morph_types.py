"""Telling roots from affixes and clitics, by what a dictionary states or else by how it writes the headword."""

from __future__ import annotations

import re

from fstkit.dictionaries.entry import DictionaryEntry, MorphType
from fstkit.interlinear.inventory import PART, Inventory

# FLEx's morph types, and the abbreviations that stand for a part of speech in Toolbox.
NAMES = {
    MorphType.ROOT: "root, stem, particle",
    MorphType.BOUND_ROOT: "bound root, bound stem, bd root, bd stem",
    MorphType.PHRASE: "phrase, discontiguous phrase",
    MorphType.PREFIX: "prefix, prefixing interfix, pfx, pref, prfx",
    MorphType.SUFFIX: "suffix, suffixing interfix, sfx, suf, suff, sufx",
    MorphType.INFIX: "infix, infixing interfix, ifx, infx",
    MorphType.CIRCUMFIX: "circumfix, cfx",
    MorphType.AFFIX: "affix, aff, afx, simulfix, suprafix",
    MorphType.PROCLITIC: "proclitic, procl",
    MorphType.ENCLITIC: "enclitic, encl",
    MorphType.CLITIC: "clitic, clit",
}
BY_NAME = {name: morph_type for morph_type, names in NAMES.items() for name in names.split(", ")}
HYPHENS = "-‐‑–"
MARKS = HYPHENS + "=* "
HALVES = re.compile(rf"[{HYPHENS}]\s*(?:\.\.\.|…|\s)\s*[{HYPHENS}]")
OPEN_CLASS = re.compile(r"((in)?transitive |stative |proper )?(noun|verb|adjective)|(n[a-z]?|v[a-z]?|vtr|adj)\b.*|n\d")
# Glosses of affixes, as they are written out in full.
GRAMMATICAL = re.compile(
    r"\b(singular|dual|plural|past|present|future|(im)?perfect\w*|progressive|habitual|passive|agent\w*|participle"
    r"|\w+(ative|itive|utive|essive|i[sz]er)|reflexive|reciprocal|negation|instrument\w*|person|marker|\w+fix|nom)\b",
    re.IGNORECASE,
)


def bare(form: str) -> str:
    """Take off the marks that show a morph's type."""
    return HALVES.sub("...", form.strip(MARKS))


def settle_type(entry: DictionaryEntry, stated: str) -> None:
    """Set the type of an entry whose headword is still as it was written, and take the marks off the headword.

    FLEx writes `*tim` for a bound root, and MDF writes `nara-`, which only the rest of the entry tells from a prefix.
    """
    written = entry.as_written = entry.headword
    entry.headword = bare(written)
    named = BY_NAME.get(stated.casefold())
    marked = _by_marks(written)
    if named is None:
        categories = {BY_NAME.get(sense.pos.casefold().rstrip(".")) for sense in entry.senses}
        named = categories.pop() if len(categories) == 1 else None
        named = None if named is MorphType.ROOT else named
    if named in (MorphType.AFFIX, MorphType.CLITIC) and not marked.is_root:
        entry.morph_type = marked
    elif named is MorphType.ROOT and marked is not MorphType.ROOT:
        entry.morph_type = MorphType.BOUND_ROOT
    elif named:
        entry.morph_type = named
    elif marked in (MorphType.PREFIX, MorphType.SUFFIX, MorphType.INFIX) and _is_lexical(entry):
        entry.morph_type = MorphType.BOUND_ROOT
    else:
        entry.morph_type = marked


def _by_marks(written: str) -> MorphType:
    starts, ends = written.startswith(tuple(HYPHENS)), written.endswith(tuple(HYPHENS))
    if HALVES.search(written):
        return MorphType.CIRCUMFIX
    if written.startswith("*") and not written.endswith("*"):
        return MorphType.BOUND_ROOT
    if written.startswith("="):
        return MorphType.ENCLITIC
    if written.endswith("="):
        return MorphType.PROCLITIC
    if starts:
        return MorphType.INFIX if ends else MorphType.SUFFIX
    return MorphType.PREFIX if ends else MorphType.ROOT


def _is_lexical(entry: DictionaryEntry) -> bool:
    """Say whether an entry has a lexical meaning, and a whole word to cite it by or an open part of speech."""
    senses = entry.all_senses
    meaning = senses[0].meaning("") if senses else ""
    if GRAMMATICAL.search(meaning) or any(map(Inventory().is_tag, PART.findall(meaning)[:1])):
        return False
    if entry.citation and entry.citation == bare(entry.citation):
        return True
    return bool(meaning) and bool(OPEN_CLASS.fullmatch(senses[0].pos.casefold()))
