"""Making one sketch from any mix of glossed texts, paradigm tables and dictionaries, and testing it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fstkit.draft.gloss_categories import class_name
from fstkit.draft.inputs import FieldData
from fstkit.draft.letter_finding import LetterInventory, find_letters
from fstkit.draft.overruling import overrule
from fstkit.draft.paradigms import sketch_paradigms
from fstkit.draft.paradigms.cells import PARTS_OF_SPEECH, Lemma
from fstkit.draft.sketch import Finding, HeldOut, Lexeme, Sketch
from fstkit.draft.stated import StatedRoot, Statements, dictionary_forms, read_statements
from fstkit.draft.texts.attested import Attested, attested_words
from fstkit.draft.texts.induction import cut_up, sketch_words
from fstkit.draft.trial import build_sketch, own_analyses, rank_of
from fstkit.errors import InputError, bad_input
from fstkit.files import stage
from fstkit.grammar.bundles import split_bundle
from fstkit.interlinear.inventory import Inventory, induce_inventory
from fstkit.interlinear.sentence import Sentence, Word
from fstkit.machine.machine import Machine

# One run of sentences in this many is held out, in a corpus of at least this many runs.
FOLDS, RUN = 10, 5
# A gloss that more roots have, such as `???`, names too many words for a test to be quick.
MAX_SYNONYMS = 30
# Words become tests, the commonest first, until their gloss lines have named this many words in all.
MAX_GENERATED = 100_000


@dataclass(frozen=True)
class Prepared:
    """The data as the steps take it. `words` are those of the texts and of any tables, cut into morphs."""

    letters: LetterInventory
    statements: Statements
    words: list[Attested]
    uncut: list[Finding]
    of_tables: Sketch | None = None


def make_sketch(data: FieldData) -> Sketch:
    """Draft a grammar, keep as its tests the words that it explains, and try a second draft on held-out sentences."""
    with stage("Drafting"):
        prepared = prepare(data)
        sketch = _drafted(prepared, data)
    if not sketch.roots:
        remedy = "Give glossed texts, paradigm tables or a dictionary that has roots."
        raise bad_input("the files hold no word that a grammar could be drafted from", remedy, data.names[0])
    sketch.sources = data.names
    sketch.unexplained += prepared.uncut + data.passed_over
    with stage("Testing the draft"):
        _test(sketch, prepared.words)
    if len(data.sentences) >= FOLDS * RUN:
        with stage("Testing on held-out sentences"):
            sketch.held_out += _held_out(data)
    return sketch


def prepare(data: FieldData, *, with_tables: bool = False) -> Prepared:
    """Find the letters, and cut up the words. A table's words join in where there are texts, or `with_tables`."""
    glossed = attested_words(data.sentences)
    forms = [word.form for word in glossed] + list(dictionary_forms(data.dictionaries))
    forms += [form for cell in data.cells for form in (cell.lemma, cell.form)] + [one.headword for one in data.lemmas]
    letters = find_letters(forms)
    statements = read_statements(data.dictionaries, letters)
    of_tables = None
    if data.cells:
        of_tables = sketch_paradigms(data.cells, [*data.lemmas, *_as_lemmas(statements)], letters)
    sentences = list(data.sentences)
    if of_tables and (sentences or with_tables):
        sentences += _as_sentences(data, of_tables)
        glossed = attested_words(sentences)
    if sentences or not of_tables:
        statements.roots += _as_roots(data.lemmas)
    words = cut_up(glossed, letters, _inventory(sentences), statements) if glossed else []
    cut = {word.form for word in words}
    remark = "it is too long to cut up, or leaves no letters for its root"
    uncut = [Finding(f"{word.form} ‘{word.gloss}’", remark, word.source) for word in glossed if word.form not in cut]
    return Prepared(letters, statements, _with_lemmas(words, data), uncut, of_tables)


def _inventory(sentences: Sequence[Sentence]) -> Inventory:
    """Tell tags from lexical glosses. With no translations only their shape can, or bound roots would pass for tags."""
    translated = sum(any(map(str.isalpha, sentence.translation)) for sentence in sentences)
    return induce_inventory(sentences) if translated > len(sentences) / 2 else Inventory()


def _drafted(prepared: Prepared, data: FieldData) -> Sketch:
    if prepared.words:
        sketch = sketch_words(prepared.words, prepared.letters, prepared.statements)
        labels = {class_name(PARTS_OF_SPEECH[cell.pos]): cell.pos for cell in data.cells if cell.pos}
        sketch.unimorph = {name: label for name, label in labels.items() if name in sketch.templates}
        if data.cells:
            shown = {part for slot in sketch.slots.values() for m in slot.morphs for part in m.gloss.split(".")}
            features = {feature for cell in data.cells for feature in split_bundle(cell.features)}
            sketch.competition = sorted(features - shown - set(sketch.unimorph.values()))
    else:
        sketch = prepared.of_tables or Sketch(letters=prepared.letters.groups)
    overrule(sketch, prepared.statements)
    return sketch


def _as_lemmas(statements: Statements) -> list[Lemma]:
    labels = {name: label for label, name in reversed(PARTS_OF_SPEECH.items())}
    roots = (root.lexeme for root in statements.roots)
    return [Lemma(root.headword, labels[name]) for root in roots for name in root.templates if name in labels]


def _as_roots(lemmas: Sequence[Lemma]) -> list[StatedRoot]:
    roots = []
    for headword, pos, _, gloss in lemmas:
        templates = [class_name(PARTS_OF_SPEECH.get(pos, pos))] if pos else []
        roots.append(StatedRoot(Lexeme(headword=headword, gloss=gloss or headword, templates=templates), frozenset()))
    return roots


def _as_sentences(data: FieldData, of_tables: Sketch) -> list[Sentence]:
    """Give each cell of the tables as a glossed word, with the morphs that the tables' own draft found in it."""
    sentences = []
    for cell in data.cells:
        lines = [line for line in of_tables.words.get(cell.form, ()) if cell.lemma in line]
        pos = PARTS_OF_SPEECH.get(cell.pos, "")
        sentences += [Sentence((Word(cell.form, "", line, pos),), source=cell.source) for line in lines]
    return sentences


def _with_lemmas(words: list[Attested], data: FieldData) -> list[Attested]:
    """Head each root of the tables by its lemma, and make it one with the root of the texts that is spelled alike."""
    lemmas = {cell.lemma for cell in data.cells}
    in_texts = {word.root.headword: word.root for word in words[::-1] if word.root.gloss not in lemmas}
    renamed = {}
    for root in (word.root for word in words if word.root.gloss in lemmas):
        twin = in_texts.get(root.gloss) or in_texts.get(root.headword) or root
        renamed[root.sign] = renamed[twin.sign] = (root.gloss, twin.gloss, twin.pos or root.pos)

    def rename(word: Attested) -> Attested:
        if word.root.sign not in renamed:
            return word
        headword, gloss, pos = renamed[word.root.sign]
        root = replace(word.root, headword=headword, gloss=gloss, pos=pos)
        word = replace(word, gloss=word.gloss.replace(word.root.gloss, gloss, 1))
        return word.with_parts(root if part.side == "root" else part for part in word.parts)

    return list(map(rename, words))


def _test(sketch: Sketch, words: Sequence[Attested]) -> None:
    """Build the draft. The words that it explains become its tests, and the report gets the others."""
    from_tables = {} if words else sketch.words
    sketch.words = {}
    machine = build_sketch(sketch)
    analyses = own_analyses(machine, [*from_tables, *(word.form for word in words)])
    for form, lines in from_tables.items():
        # A dictionary may have given the lemma a gloss since.
        found = {one.gloss.replace(one.root.gloss, one.lemma, 1): one.gloss for one in analyses[form]}
        if kept := [found[line] for line in lines if line in found]:
            sketch.words[form] = kept
    reported = {finding.subject for finding in (*sketch.slips, *sketch.unexplained)}
    synonyms = Counter(root.gloss for root in sketch.roots)
    budget = MAX_GENERATED
    for word in words:
        rank = rank_of(word.gloss, analyses[word.form])
        if word.example in reported:
            continue
        if rank is None:
            sketch.unexplained.append(Finding(word.example, "the rules give it another shape", word.source))
        elif budget > 0 and synonyms[word.root.gloss] <= MAX_SYNONYMS:
            line = analyses[word.form][rank].gloss
            forms = _generated(machine, line)
            budget -= len(forms)
            if word.form in forms:
                sketch.words[word.form] = list(dict.fromkeys([*sketch.words.get(word.form, ()), line]))


def _generated(machine: Machine, line: str) -> list[str]:
    """Return the words that a gloss line names, or none if they are too many to list."""
    try:
        return [analysis.word for analysis in machine.generate(line)]
    except InputError:
        return []


def _held_out(data: FieldData) -> list[HeldOut]:
    """Draft from nine tenths of the sentences, and score the rest."""
    runs = [data.sentences[start : start + RUN] for start in range(0, len(data.sentences), RUN)]
    rest = replace(data, sentences=[one for at, run in enumerate(runs) if at % FOLDS for one in run])
    prepared = prepare(rest)
    sketch = _drafted(prepared, rest)
    words = attested_words(sentence for run in runs[::FOLDS] for sentence in run)
    if not sketch.roots or not words:
        return []
    analyses = own_analyses(build_sketch(sketch), [word.form for word in words])
    seen = {word.form for word in prepared.words}
    glosses = {part.gloss for word in prepared.words for part in word.parts}
    new = [word for word in words if word.form not in seen and glosses.issuperset(p.gloss for p in word.parts)]

    def score(what: str, words: Sequence[Attested]) -> HeldOut:
        ranks = [(rank_of(word.gloss, analyses[word.form]), word.count) for word in words]
        right = sum(count for rank, count in ranks if rank is not None)
        return HeldOut(what, sum(count for _, count in ranks), right, sum(count for rank, count in ranks if rank == 0))

    scores = [score("words of held-out sentences", words), score("of those, new words whose glosses are known", new)]
    return [one for one in scores if one.total]
