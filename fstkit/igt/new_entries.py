"""The morphs that texts have and a dictionary lacks, written out as entries to add to it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fstkit.dictionaries import Dictionary, MorphType
from fstkit.files.csv_writing import csv_text
from fstkit.files.safe_xml import add, serialise
from fstkit.igt.context import EDGE_PUNCTUATION
from fstkit.igt.desk.word_edits import morph_cells
from fstkit.igt.glosser.listed import list_morphs
from fstkit.igt.trusted_glosses import training_corpus
from fstkit.interlinear.inventory import PLACEHOLDER, Inventory, induce_inventory
from fstkit.interlinear.sentence import Sentence, Word, is_punctuation

FORMATS = ("tsv", "csv", "lift", "toolbox")
MARKED = {MorphType.PREFIX: "{}-", MorphType.SUFFIX: "-{}", MorphType.PROCLITIC: "{}=", MorphType.ENCLITIC: "={}"}


class MissingEntry(NamedTuple):
    """A morph with one gloss. `is_new_sense` says that the dictionary has the form, but with other glosses."""

    form: str
    gloss: str
    morph_type: MorphType
    pos: str
    uses: int
    example: str
    is_new_sense: bool

    @property
    def headword(self) -> str:
        return MARKED.get(self.morph_type, "{}").format(self.form)

    @property
    def note(self) -> str:
        note = f"Uses in the texts: {self.uses}, as in {self.example}."
        return f"{note} The dictionary has this form with another gloss." if self.is_new_sense else note


class _TextMorph(NamedTuple):
    form: str
    gloss: str
    morph_type: MorphType
    pos: str
    example: str


def new_entries(sentences: Iterable[Sentence], dictionary: Dictionary | None = None) -> list[MissingEntry]:
    """List the morphs of the linguist's segmented words that a dictionary lacks, the commonest first."""
    corpus = training_corpus(sentences)
    inventory = induce_inventory(corpus)
    words = [word for sentence in corpus for word in sentence.words if word.gloss and word.segmentation]
    known: defaultdict[str, set[str]] = defaultdict(set)
    if dictionary:
        for listed in list_morphs(dictionary, {word.gloss for word in words}):
            known[listed.spelling].add(listed.gloss.strip("="))
    uses: defaultdict[tuple[str, str], list[_TextMorph]] = defaultdict(list)
    for word in words:
        for morph in _morphs(word, inventory):
            if morph.gloss not in known.get(morph.form.lower(), ()):
                uses[morph.form.lower(), morph.gloss].append(morph)
    entries = []
    for (form, gloss), morphs in uses.items():
        spelling = form if any(morph.form == form for morph in morphs) else morphs[0].form
        ((morph_type, _),) = Counter(morph.morph_type for morph in morphs).most_common(1)
        parts = Counter(morph.pos for morph in morphs if morph.pos)
        pos = max(parts, key=parts.__getitem__, default="")
        entries.append(MissingEntry(spelling, gloss, morph_type, pos, len(morphs), morphs[0].example, form in known))
    return sorted(entries, key=lambda entry: -entry.uses)


def _morphs(word: Word, inventory: Inventory) -> Iterator[_TextMorph]:
    """Yield a word's morphs. Its stem is the first with a lexical gloss, or else the longest."""
    cells = morph_cells(word.segmentation)
    forms, signs = [form.strip(EDGE_PUNCTUATION) for form in cells[::2]], cells[1::2]
    glosses, parts = morph_cells(word.gloss)[::2], morph_cells(word.pos)[::2]
    if len(forms) != len(glosses):
        return
    lexical = [at for at, gloss in enumerate(glosses) if inventory.lexical(gloss)]
    stem = lexical[0] if lexical else forms.index(max(forms, key=len))
    for at, (form, gloss) in enumerate(zip(forms, glosses, strict=True)):
        if at == stem or at in lexical:
            morph_type = MorphType.ROOT
        elif at < stem:
            morph_type = MorphType.PROCLITIC if signs[at] == "=" else MorphType.PREFIX
        else:
            morph_type = MorphType.ENCLITIC if signs[at - 1] == "=" else MorphType.SUFFIX
        if not (is_punctuation(form) or is_punctuation(gloss) or gloss == PLACEHOLDER):
            pos = parts[at] if len(parts) == len(forms) else ""
            yield _TextMorph(form, gloss, morph_type, pos, word.form.strip(EDGE_PUNCTUATION))


def render_entries(entries: Sequence[MissingEntry], format: str, like: Dictionary | None = None) -> str:
    """Write entries in one of `FORMATS`, with the writing system and gloss language of the dictionary `like`."""
    if format == "lift":
        return _lift(entries, like)
    if format == "toolbox":
        return _toolbox(entries, like)
    rows = [("headword", "gloss", "pos", "morph type", "note")]
    rows += [(entry.form, entry.gloss, entry.pos, entry.morph_type, entry.note) for entry in entries]
    return csv_text(rows, "\t" if format == "tsv" else ",")


def _toolbox(entries: Sequence[MissingEntry], like: Dictionary | None) -> str:
    marker = {"national": "gn", "regional": "gr"}.get(like.language if like else "", "ge")
    records = ["\\_sh v3.0  400  MDF 4.0\n"]
    for entry in entries:
        fields = {"lx": entry.headword, "ps": entry.pos, marker: entry.gloss, "nt": entry.note}
        records.append("".join(f"\\{name} {value}\n" for name, value in fields.items() if value))
    return "\n".join(records)


def _lift(entries: Sequence[MissingEntry], like: Dictionary | None) -> str:
    system, language = "qaa", "en"
    if like and like.format == "lift":
        system, language = next(iter(like.writing_systems), system), like.language or language
    root = add(None, "lift", version="0.13", producer="fstkit")
    for entry in entries:
        element = add(root, "entry")
        add(add(add(element, "lexical-unit"), "form", lang=system), "text", entry.form)
        add(element, "trait", name="morph-type", value=str(entry.morph_type))
        add(add(add(element, "note"), "form", lang="en"), "text", entry.note)
        sense = add(element, "sense")
        if entry.pos:
            add(sense, "grammatical-info", value=entry.pos)
        add(add(sense, "gloss", lang=language), "text", entry.gloss)
    return serialise(root)
