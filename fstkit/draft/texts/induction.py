"""The steps from glossed sentences to a sketch.

1. `attested`, `root_marking`, `word_cutting`, `radicals`: each distinct word is cut into its root and affixes.
2. `slips`: slips are set aside, and one-off compounds and irregular words become roots.
3. `word_structure`: roots get word classes (`root_classes`), some affixes lead from one to another (`layers`), and
   affixes get slots and an order (`positions`).
4. `nonlinear`, `allomorphy`, `conjugations`: a morph's shapes are put down to copying, rules or classes.
5. `assembly`, `costs`, `cooccurrence`: the sketch is put together.
6. `pruning`: it is tried on the corpus, and put together again without what misreads many words.
7. `reweighing`: it is tried again, and its costs are corrected so that the right analyses come first.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from fstkit.draft.letter_finding import LetterInventory
from fstkit.draft.sketch import Finding, Lexeme, Sketch
from fstkit.draft.stated import StatedRoot, Statements, gloss_key
from fstkit.draft.texts.allomorphy import find_allomorphy
from fstkit.draft.texts.assembly import SHORT, Findings, add_morphs_and_roots
from fstkit.draft.texts.attested import Attested, Sign, WordPart
from fstkit.draft.texts.conjugations import find_conjugations
from fstkit.draft.texts.cooccurrence import add_agreement
from fstkit.draft.texts.nonlinear import nonlinear_shapes
from fstkit.draft.texts.pruning import prune
from fstkit.draft.texts.questions import ask
from fstkit.draft.texts.radicals import with_patterns
from fstkit.draft.texts.reweighing import reweigh
from fstkit.draft.texts.root_marking import mark_roots, name_roots
from fstkit.draft.texts.slips import with_irregulars_whole, without_slips
from fstkit.draft.texts.word_cutting import cut
from fstkit.draft.texts.word_structure import WordStructure, find_structure, without_words
from fstkit.draft.trial import build_sketch
from fstkit.igt.glosser.cutting import MAX_LETTERS, MAX_MORPHS
from fstkit.interlinear.inventory import Inventory

# With fewer distinct words, nothing can be told from what does not occur.
MIN_FOR_PRUNING = 300
# Hyphens may stand anywhere if this share of the words have one at the edge of a morph.
HYPHENATED = 0.01


def cut_up(
    words: Sequence[Attested], letters: LetterInventory, inventory: Inventory, statements: Statements
) -> list[Attested]:
    """Cut words into their roots and affixes, and give each root its headword and any stated part of speech."""
    of_roots = {gloss for root in statements.roots for gloss in root.glosses}
    affixes = {affix.morph.gloss for affix in statements.affixes if gloss_key(affix.morph.gloss) not in of_roots}
    words = [word for word in words if len(word.form) <= MAX_LETTERS and len(word.parts) <= MAX_MORPHS]
    words = cut(mark_roots(words, inventory, affixes), letters, inventory)
    words = with_patterns(words, letters, inventory)
    words = name_roots(with_irregulars_whole(words, inventory, affixes), inventory)
    entries = statements.roots_by_form()
    return [word.with_parts(_as_stated(part, entries) for part in word.parts) for word in words] if entries else words


def _as_stated(part: WordPart, entries: Mapping[str, Sequence[StatedRoot]]) -> WordPart:
    if part.side != "root":
        return part
    homonyms = [root for form in (part.headword, part.given, part.piece) for root in entries.get(form, ())]
    if same := next((root.lexeme for root in homonyms if gloss_key(part.gloss) in root.glosses), None):
        return replace(part, headword=same.headword, pos="".join(same.templates) or part.pos)
    classes = {name for root in homonyms for name in root.lexeme.templates}
    return replace(part, pos=classes.pop()) if len(classes) == 1 and not part.pos else part


def sketch_words(words: Sequence[Attested], letters: LetterInventory, statements: Statements) -> Sketch:
    """Draft a grammar from words that are cut up."""
    every_word = words
    words, slips = without_slips(words)
    structure = find_structure(words)
    words = list(structure.words)
    nonlinear = nonlinear_shapes(words, letters)
    allomorphy = find_allomorphy(words, letters, nonlinear)
    conjugations = find_conjugations(allomorphy.realisations, _stated_classes(words, statements))
    if allomorphy.phonology.abstract and any(len(one.members) == 1 and not one.name for one in conjugations):
        conjugations = []  # a root that goes against harmony is no class
    found = Findings(structure, allomorphy, nonlinear, conjugations)

    dropped: Collection[Attested] = ()
    if len(words) >= MIN_FOR_PRUNING:
        dropped, exclusions = prune(build_sketch(_assembled(found, letters)), structure, allomorphy)
        found = replace(found, structure=without_words(structure, dropped), exclusions=exclusions)

    sketch = _assembled(found, letters)
    _add_lone_roots(sketch, every_word, structure)
    if len(words) >= MIN_FOR_PRUNING:
        reweigh(sketch, build_sketch(sketch), list(found.structure.words))
    if sum(part.piece != part.piece.strip("-") for word in words for part in word.parts) > HYPHENATED * len(words):
        sketch.ignored = ["-"]
    sketch.slips[:0] = slips
    sketch.questions = ask(sketch, found)
    for word in words:
        if word in dropped:
            sketch.unexplained.append(
                Finding(word.example, "what it needs would misread many other words", word.source)
            )
    for word in structure.misfits:
        sketch.unexplained.append(Finding(word.example, "has its affixes in no template's order", word.source))
    return sketch


def _add_lone_roots(sketch: Sketch, words: Sequence[Attested], structure: WordStructure) -> None:
    """Add the roots that occur only in words that were left out or listed whole, if no other is spelled so."""
    kinds = {word: layers[0].kind for word, layers in structure.words.items()} | structure.misfits
    taken = {root.headword for root in sketch.roots}
    weight = max((root.weight for root in sketch.roots), default=0.0)
    for word in words:
        kind = kinds.get(word) or next(iter(sketch.templates), "")
        for headword, gloss in [(word.root.headword, word.root.gloss), *word.root.members]:
            if len(headword) >= SHORT and headword not in taken and kind in sketch.templates:
                taken.add(headword)
                sketch.roots.append(Lexeme(headword=headword, gloss=gloss, templates=[kind], weight=weight))
    sketch.roots.sort(key=lambda root: root.headword)


def _stated_classes(words: Sequence[Attested], statements: Statements) -> dict[Sign, str]:
    classes = {(one.lexeme.headword, gloss): one.lexeme.inflection for one in statements.roots for gloss in one.glosses}
    roots = {word.root.sign: classes.get((word.root.headword, gloss_key(word.root.gloss))) for word in words}
    return {root: name for root, name in roots.items() if name}


def _assembled(found: Findings, letters: LetterInventory) -> Sketch:
    structure, phonology = found.structure, found.allomorphy.phonology
    sketch = Sketch(
        letters=letters.groups,
        sets=phonology.sets,
        abstract=phonology.abstract,
        rules=found.allomorphy.rules,
        templates=structure.templates,
    )
    if structure.derivations:
        sketch.depth = max(len(layers) for layers in structure.words.values()) - 1
    add_morphs_and_roots(sketch, found)
    add_agreement(sketch, structure.layers, structure.slot_of)
    return sketch
