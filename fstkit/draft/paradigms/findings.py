"""What a person should look at: likely slips in the tables, and the cells whose forms would teach the draft most."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from fstkit.draft.paradigms.calls import FeatureCall
from fstkit.draft.paradigms.cells import Cell, dimension
from fstkit.draft.paradigms.description import Explained
from fstkit.draft.paradigms.inflection_model import STEM, Built, Family, InflectionModel
from fstkit.draft.phonology.alignment import align
from fstkit.draft.sketch import Finding
from fstkit.grammar.bundles import atoms_of, split_bundle

# A form is doubted only if the draft has this many words of its cell right, and this share of them.
MIN_WITNESSES, RELIABLE = 3, 0.75
QUESTIONS_OF_A_KIND = 6


class Review(NamedTuple):
    """The cells that the model gives, those that it does not, and those among the latter that may be slips."""

    explained: list[tuple[Cell, Built]]
    irregular: list[Cell]
    unexplained: list[Finding]
    slips: list[Finding]


def review_cells(model: InflectionModel, cells: Sequence[Cell]) -> Review:
    built = [model.build(cell.lemma, cell.features) for cell in cells]
    review = Review([(cell, one) for cell, one in zip(cells, built, strict=True) if one.word == cell.form], [], [], [])
    totals, right = Counter(cell.features for cell in cells), Counter(cell.features for cell, _ in review.explained)
    wrong = Counter(cell.lemma for cell, one in zip(cells, built, strict=True) if one.word != cell.form)
    answered = {(cell.lemma, cell.features) for cell, _ in review.explained}
    for cell, one in zip(cells, built, strict=True):
        if one.word == cell.form:
            continue
        subject = f"{cell.form} ({cell.lemma}, {cell.features})"
        is_reliable = right[cell.features] >= max(MIN_WITNESSES, RELIABLE * totals[cell.features])
        is_alone = cell.form != cell.lemma and wrong[cell.lemma] == 1
        if is_reliable and is_alone and _looks_mistyped(model, cell, one):
            remark = f"{right[cell.features]} other forms of this cell lead one to expect {one.word}"
            review.slips.append(Finding(subject, remark, cell.source))
        elif (cell.lemma, cell.features) in answered:
            review.unexplained.append(Finding(subject, f"the table also has {one.word}", cell.source))
        else:
            review.irregular.append(cell)
            review.unexplained.append(Finding(subject, f"listed whole: the rules give {one.word}", cell.source))
    return review


def _looks_mistyped(model: InflectionModel, cell: Cell, built: Built) -> bool:
    """Say whether a form is one letter off, or has two swapped."""
    expected, typed = model.letters.split(built.word), model.letters.split(cell.form)
    outputs = align(expected, typed, model.sounds.vowels)
    changed = [output for letter, output in zip(expected, outputs, strict=True) if output != (letter,)]
    return (len(changed) == 1 and len(changed[0]) < 3) or (len(changed) <= 3 and sorted(expected) == sorted(typed))


def questions(model: InflectionModel, cells: Sequence[Cell], explained: Explained) -> list[Finding]:
    """Ask for cells that the tables lack, for morphs that rest on one word, and for stems that are guesses."""
    kinds = (_missing_cells(model, cells), _lone_morphs(model, cells, explained), _guessed_stems(model, explained))
    found: dict[tuple[str, str], Finding] = {}
    for kind in kinds:
        for lemma, bundle, reason in islice(kind, QUESTIONS_OF_A_KIND):
            remark = f"{reason}; the draft says {model.build(lemma, bundle).word}"
            found.setdefault((lemma, bundle), Finding(f"What is {bundle} of {lemma}?", remark))
    return list(found.values())


def _best_known(cells: Sequence[Cell]) -> dict[str, list[str]]:
    """List each part of speech's lemmas, those with most forms first."""
    lemmas: defaultdict[str, list[str]] = defaultdict(list)
    for (pos, lemma), _ in Counter((cell.pos, cell.lemma) for cell in cells).most_common():
        lemmas[pos].append(lemma)
    return lemmas


def _missing_cells(model: InflectionModel, cells: Sequence[Cell]) -> Iterator[tuple[str, str, str]]:
    """Yield the bundles that differ in one value from many attested ones, and have no pair of features unheard of."""
    lemmas = _best_known(cells)
    bundles = {cell.features: cell.pos for cell in cells}
    attested = set(map(atoms_of, bundles))
    values: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    pairs = set()
    for bundle, pos in bundles.items():
        features = split_bundle(bundle)
        pairs |= {frozenset(pair) for pair in combinations(features, 2)}
        for feature in filter(dimension, features):
            values[pos, dimension(feature)][feature] = None
    neighbours = Counter[tuple[str, str]]()
    for bundle, pos in bundles.items():
        features = split_bundle(bundle)
        for at, feature in enumerate(features):
            others = features[:at] + features[at + 1 :]
            for rival in values[pos, dimension(feature)].keys() - set(features):
                unheard = sum(frozenset((rival, other)) not in pairs for other in others)
                new = ";".join([*features[:at], rival, *features[at + 1 :]])
                if unheard <= (len(others) <= 2) and atoms_of(new) not in attested:
                    neighbours[new, pos] += 1
    for bundle, pos in sorted(neighbours, key=lambda key: (-neighbours[key], key)):
        yield lemmas[pos][0], bundle, "no lemma has this cell"


def _lone_morphs(model: InflectionModel, cells: Sequence[Cell], explained: Explained) -> Iterator[tuple[str, str, str]]:
    lemmas = _best_known(cells)
    showing: defaultdict[tuple[Family | None, int, FeatureCall], list[Cell]] = defaultdict(list)
    for cell, built in explained:
        for slot, call in built.calls.items():
            showing[model.family(cell.pos), slot, call].append(cell)
    for cell in dict.fromkeys(own[0] for own in showing.values() if len(own) == 1):
        if other := next((lemma for lemma in lemmas[cell.pos] if lemma != cell.lemma), ""):
            yield other, cell.features, f"a morph rests on {cell.form} alone"


def _guessed_stems(model: InflectionModel, explained: Explained) -> Iterator[tuple[str, str, str]]:
    """Yield for each stem a lemma that is guessed to change in it, with a cell that would show it."""
    for family in model.families:
        showing = {
            built.calls[STEM].group: cell.features
            for cell, built in explained
            if STEM in built.calls and cell.pos == family.parts[0]
        }
        for number, bundle in showing.items():
            for word in family.words:
                stems = family.stems.of(word.lemma)
                if stems[number] != stems[0] and not family.stems.is_attested(word.lemma, number):
                    yield word.cell.lemma, bundle, f"its stem {''.join(stems[number])} is a guess"
                    break
