"""Kunwinjku with a seeded fifth of its roots, or of its incorporated nouns, taken out."""

import random
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import fstkit
from fstkit.analyzer.corpus import read_types
from fstkit.grammar.bundled import locate

NOUN_SLOTS = ("general-noun", "body-part")


@dataclass
class Unseen:
    """`answers` has, for each corpus word that only the removed morphs explain, their slots and spellings."""

    grammar: Path
    removed: set[str]
    answers: dict[str, set[tuple[str, str]]]

    def score(self, analyses, *, slot=False):
        """Count the words whose best analysis has a removed morph of theirs; with `slot`, also in the right slot."""
        right = 0
        for answers, found in zip(self.answers.values(), analyses, strict=True):
            spelled = {(morph.key, morph.headword) for analysis in found[:1] for morph in analysis.morphs}
            right += any(
                text == its_text and (key == its_key or (not slot and {key, its_key} <= set(NOUN_SLOTS)))
                for key, text in spelled
                for its_key, its_text in answers
            )
        return right


def unseen(kind, seed, corpus, folder):
    """Write the smaller grammar into a folder. `kind` is `roots` or `nouns`. Homonyms go together."""
    source = locate("kunwinjku")
    shutil.copytree(source.parent.parent / "lexicons", folder / "lexicons", dirs_exist_ok=True)
    (folder / "grammars").mkdir(exist_ok=True)
    path = Path(shutil.copy(source, folder / "grammars"))
    grammar = fstkit.read_grammar(source)
    if kind == "roots":
        spellings = {root.source: root.headword for root in grammar.roots}
    else:
        nouns = [noun for slot in NOUN_SLOTS for noun in grammar.slots[slot]]
        spellings = {noun.source: "".join(noun.variants[0].form.prefix) for noun in nouns}
    distinct = sorted(set(spellings.values()))
    removed = set(random.Random(seed).sample(distinct, len(distinct) // 5))
    gone = {place for place, spelling in spellings.items() if spelling in removed}
    file = folder / "lexicons" / "kunwinjku" / f"{kind}.yaml"
    numbers = {place.line for place in gone}
    lines = file.read_text("utf-8").splitlines(keepends=True)
    assert all(re.match(r" +\S+: \S", lines[number - 1]) for number in numbers), "an entry has several lines"
    file.write_text("".join(line for number, line in enumerate(lines, 1) if number not in numbers), "utf-8")

    full, smaller = fstkit.load(source), fstkit.load(path)
    words = read_types(full, corpus)
    answers = {
        word: {(m.slot, spellings[m.source]) for analysis in before for m in analysis.morphs if m.source in gone}
        for word, before, after in zip(words, full.analyze_many(words), smaller.analyze_many(words), strict=True)
        if before and not after
    }
    assert all(answers.values())
    return Unseen(path, removed, answers)
