"""What dictionaries state, as a sketch's roots and morphs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from fstkit.dictionaries import Dictionary, DictionaryEntry, MorphType, ParsedForm, Sense
from fstkit.dictionaries.entry import dotted
from fstkit.dictionaries.environments import grammar_environment
from fstkit.draft.gloss_categories import class_name
from fstkit.draft.letter_finding import LetterInventory, notation, plain_form
from fstkit.draft.sketch import DraftMorph, Evidence, Finding, Lexeme, Shape, StemShape

PREFIXES = (MorphType.PREFIX, MorphType.PROCLITIC)
CLITICS = (MorphType.PROCLITIC, MorphType.ENCLITIC, MorphType.CLITIC)
# Parts of speech that say only that an affix is one, or goes with anything.
NO_HOST = frozenset({"affix", "aff", "prefix", "pfx", "pref", "suffix", "sfx", "suff", "suf", "clitic", "any"})
FROM_DICTIONARY = Evidence(remark="from the dictionary")


@dataclass(frozen=True)
class StatedRoot:
    """One sense of a root. `glosses` are those of every language, as `gloss_key` gives them."""

    lexeme: Lexeme
    glosses: frozenset[str]
    parsed_forms: Sequence[ParsedForm] = ()


@dataclass(frozen=True)
class StatedAffix:
    """One sense of an affix, with the word class that takes it and its slot, where the dictionary gives them."""

    morph: DraftMorph
    is_prefix: bool
    host: str
    slot: str


@dataclass
class Statements:
    roots: list[StatedRoot] = field(default_factory=list)
    affixes: list[StatedAffix] = field(default_factory=list)
    unusable: list[Finding] = field(default_factory=list)

    def roots_by_form(self) -> dict[str, list[StatedRoot]]:
        index: defaultdict[str, list[StatedRoot]] = defaultdict(list)
        for root in self.roots:
            lexeme = root.lexeme
            for form in dict.fromkeys([lexeme.headword, *(shape.form for shape in lexeme.shapes + lexeme.variants)]):
                index[form].append(root)
        return dict(index)


def gloss_key(gloss: str) -> str:
    """Put a gloss into the form in which a text's and a dictionary's are compared."""
    return dotted(gloss).casefold()


def dictionary_forms(dictionaries: Iterable[Dictionary]) -> Iterator[str]:
    for dictionary in dictionaries:
        for entry in dictionary.usable:
            for form in (entry.headword, *(allomorph.form for allomorph in entry.allomorphs), *entry.variants):
                yield plain_form(form).replace("...", " ")


def read_statements(dictionaries: Iterable[Dictionary], letters: LetterInventory) -> Statements:
    found, seen = Statements(), set()
    for dictionary in dictionaries:
        for entry in dictionary.entries:
            if fault := entry.fault or _fault(entry):
                found.unusable.append(Finding(entry.as_written or entry.headword, fault, entry.source))
                continue
            for sense in entry.all_senses or [Sense()]:
                gloss = sense.gloss(dictionary.language) or plain_form(entry.headword)
                key = (entry.headword, entry.morph_type, gloss, sense.pos, sense.inflection_class)
                if key in seen:
                    continue
                seen.add(key)
                if entry.morph_type.is_root:
                    found.roots.append(_root(entry, sense, gloss, letters))
                else:
                    found.affixes.append(_affix(entry, sense, gloss, letters))
    return found


def _fault(entry: DictionaryEntry) -> str:
    if entry.morph_type in (MorphType.AFFIX, MorphType.CLITIC):
        return "the dictionary does not say on which side it attaches"
    return "" if any(map(str.isalnum, entry.headword)) or not entry.morph_type.is_root else "it has no letters"


def _shapes(entry: DictionaryEntry, letters: LetterInventory) -> tuple[list[StemShape], list[str]]:
    """Return an entry's ordered allomorphs, and the shapes that may stand anywhere."""
    conditioned, free = [], []
    for form, environments in [*entry.allomorphs, *((variant, ()) for variant in entry.variants)]:
        written = [_environment(environment, entry.morph_type, letters) for environment in environments]
        if written and all(written):
            conditioned += [StemShape(plain_form(form), environment) for environment in written]
        else:
            free.append(plain_form(form))
    headword = plain_form(entry.headword)
    own = [_environment(environment, entry.morph_type, letters) for environment in entry.environments]
    if own and all(own):
        # Where the headword is the shape with a condition, one without is for everywhere else.
        conditioned += [StemShape(headword, environment) for environment in own]
        conditioned += [StemShape(form) for form in free[:1]]
        del free[:1]
    else:
        conditioned.append(StemShape(headword))
    return conditioned, [form for form in dict.fromkeys(free) if form and form != headword]


def _environment(text: str, kind: MorphType, letters: LetterInventory) -> str:
    """Write an environment, or nothing if it names an unknown set or looks where an affix cannot."""
    known = {*letters.vowels, *letters.consonants}
    sets = {"V": letters.vowel_set, "C": letters.consonant_set}

    def split(spelling: str) -> list[str] | None:
        found = letters.split(spelling.lower())
        return list(map(notation, found)) if known.issuperset(found) else None

    def set_name(name: str) -> str | None:
        found = sets.get(name[0].upper()) if name.lower() in ("v", "c", "vowel", "cons", "consonant") else None
        return found if found in letters.groups else None

    environment = grammar_environment(text, split, set_name) or "_"
    left, right = environment.split("_")
    if kind.is_root or kind in (MorphType.INFIX, MorphType.CIRCUMFIX):
        return "" if environment == "_" else environment
    return environment if environment != "_" and not (left if kind in PREFIXES else right) else ""


def _root(entry: DictionaryEntry, sense: Sense, gloss: str, letters: LetterInventory) -> StatedRoot:
    shapes, variants = _shapes(entry, letters)
    lexeme = Lexeme(
        headword=plain_form(entry.headword),
        gloss=gloss,
        templates=[class_name(sense.pos)] if class_name(sense.pos) else [],
        inflection=_class_of(sense),
        shapes=shapes,
        variants=list(map(StemShape, variants)),
    )
    glosses = frozenset(map(gloss_key, [gloss, *sense.glosses.values(), *map(sense.gloss, sense.glosses)]))
    return StatedRoot(lexeme, glosses, entry.parsed_forms)


def _class_of(sense: Sense) -> str:
    return "-".join(sense.inflection_class.split())


def _affix(entry: DictionaryEntry, sense: Sense, gloss: str, letters: LetterInventory) -> StatedAffix:
    kind = entry.morph_type

    def shape(form: str, environment: str = "") -> Shape:
        form = "" if form in ("∅", "ø", "0") else form
        if kind == MorphType.INFIX:
            return Shape(infix=form, environment=environment or f"# {letters.consonant_set}* _ {letters.vowel_set}")
        before, _, after = form.rpartition("...") if kind not in PREFIXES else (form, "", "")
        return Shape(before, after, clitic=kind in CLITICS, environment=environment)

    conditioned, free = _shapes(entry, letters)
    shapes = [shape(allomorph.form, allomorph.environment) for allomorph in conditioned] + list(map(shape, free))
    morph = DraftMorph(gloss=gloss, shapes=shapes, free=bool(free), evidence=FROM_DICTIONARY)
    if _class_of(sense):
        morph.classes = [_class_of(sense)]
    host = class_name(sense.pos)
    if source := class_name(sense.fields.get("from-part-of-speech", "")):
        host, morph = source, replace(morph, template=host if host != source else "")
    is_prefix = kind in (*PREFIXES, MorphType.INFIX)
    return StatedAffix(morph, is_prefix, "" if host in NO_HOST else host, class_name(sense.fields.get("slot", "")))
