"""Links between a sentence's words and its translation: sections 5.1 and 5.2 of "Tagging Ingush".

Glosses are matched against the translation first. Statistical links then fill in for words that are still unlinked.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from fstkit.interlinear.inventory import PUNCTUATION
from fstkit.interlinear.sentence import is_punctuation
from fstkit.syntax.aligner import Link, align
from fstkit.syntax.glosses import PERSONS, ParsedGloss, tags_for
from fstkit.syntax.trees import Tree, TreeWord
from fstkit.syntax.word_splitting import is_mark

PRONOUNS = {
    ("1", "SG"): "i me my mine myself",
    ("1", "PL"): "we us our ours ourselves",
    ("2", "SG"): "you your yours yourself",
    ("2", "PL"): "you your yours yourselves",
    ("3", "SG"): "he him his himself she her hers herself it its itself",
    ("3", "PL"): "they them their theirs themselves",
}
"""The only English in the method."""

_SAME_WORD, _SAME_START, _FREE_PRONOUN, _AGREEMENT = range(4)
MIN_PREFIX = 3
MIN_MATCHED_STEMS = 0.15
"""If fewer stems than this are found in their translations, the glosses are in another language."""


@dataclass(frozen=True)
class SentencePair:
    """A sentence, its glosses, its parsed translation, and the links that have been found between the two.

    `labels` are the words' parts of speech, if their file has them. `word_glosses` translate whole words, if the file
    has those beside the morphs' glosses, and the links are then found by them.
    """

    sentence: Tree
    glosses: tuple[ParsedGloss, ...]
    translation: Tree
    gloss_links: frozenset[Link] = frozenset()
    statistical_links: frozenset[Link] = frozenset()
    labels: tuple[str, ...] = ()
    word_glosses: tuple[ParsedGloss, ...] = ()

    @property
    def links(self) -> frozenset[Link]:
        """The gloss links, and the statistical links between words that have no gloss link."""
        rows, columns = {i for i, _ in self.gloss_links}, {j for _, j in self.gloss_links}
        return self.gloss_links | {(i, j) for i, j in self.statistical_links if i not in rows and j not in columns}

    def kind(self, index: int) -> str:
        """Name a word in all its forms: by its gloss's stem or tags, or without a gloss by the word itself."""
        return self.glosses[index].kind or self.sentence.words[index].form.casefold()

    def is_punctuation(self, index: int) -> bool:
        """Say whether a word is a mark such as `,`, is glossed `PUNCT`, or is another symbol that has no gloss."""
        gloss, form = self.glosses[index], self.sentence.words[index].form
        return is_mark(form) or gloss.kind.upper() == PUNCTUATION or (not gloss.kind and is_punctuation(form))


@dataclass(frozen=True)
class LinkCounts:
    """The counts that the paper reports."""

    words: int
    gloss_links: int
    statistical_links: int
    merged_links: int
    gloss_linked_words: int
    linked_words: int


def count_links(pairs: Sequence[SentencePair]) -> LinkCounts:
    return LinkCounts(
        words=sum(len(pair.glosses) for pair in pairs),
        gloss_links=sum(len(pair.gloss_links) for pair in pairs),
        statistical_links=sum(len(pair.statistical_links) for pair in pairs),
        merged_links=sum(len(pair.links) for pair in pairs),
        gloss_linked_words=sum(len({i for i, _ in pair.gloss_links}) for pair in pairs),
        linked_words=sum(len({i for i, _ in pair.links}) for pair in pairs),
    )


def pharaoh(links: Iterable[Link]) -> str:
    """Spell links as `word-translation` indexes from 0: `0-0 1-2`."""
    return " ".join(f"{i}-{j}" for i, j in sorted(links))


def link(pairs: Sequence[SentencePair], *, plain: bool = False) -> list[SentencePair]:
    """Find a corpus's links. With `plain`, the statistical ones come from word forms, as in the paper."""
    linked = [replace(pair, glosses=pair.word_glosses or pair.glosses) for pair in pairs]
    if glosses_match_translations(linked):
        linked = [with_gloss_links(pair) for pair in linked]
    linked = with_statistical_links(linked, stems=not plain)
    return [replace(new, glosses=old.glosses) for new, old in zip(linked, pairs, strict=True)]


def glosses_match_translations(pairs: Sequence[SentencePair]) -> bool:
    """Say whether the stems of the glosses are in the language of the translations.

    Names, found in both, do not count.
    """
    found = []
    for pair in pairs:
        if not pair.translation.words:
            continue
        spellings = {spelling for word in pair.translation.words for spelling in _spellings(word)}
        for i, gloss in enumerate(pair.glosses):
            if gloss.meanings and not (gloss.stem.istitle() or pair.is_punctuation(i)):
                found.append(any(word.casefold() in spellings for meaning in gloss.meanings for word in meaning))
    return sum(found) >= MIN_MATCHED_STEMS * len(found)


def with_gloss_links(pair: SentencePair) -> SentencePair:
    """Link each word to the words of the translation that its gloss names.

    Stems choose first, then free pronouns, then agreement affixes. Within each group the best and nearest matches
    come first, and a word of the translation is linked twice only by a stem that has no other match.
    """
    matches = sorted(_matches(pair))
    links: dict[tuple[int, str], int] = {}
    taken = set()
    for match in matches:
        if (match.word, match.part) not in links and match.translated not in taken:
            links[match.word, match.part] = match.translated
            taken.add(match.translated)
    for match in matches:
        if match.part:
            links.setdefault((match.word, match.part), match.translated)
    return replace(pair, gloss_links=frozenset((i, j) for (i, _), j in links.items()))


class _PossibleLink(NamedTuple):
    """A possible link, which sorts before worse ones. `part` is the word of the gloss that matches, if one does."""

    rank: int
    distance: float
    word: int
    translated: int
    part: str = ""


def _matches(pair: SentencePair) -> Iterator[_PossibleLink]:
    spellings = [_spellings(word) for word in pair.translation.words]
    for i, gloss in enumerate(pair.glosses):
        parts = dict.fromkeys(word.casefold() for meaning in gloss.meanings for word in meaning)
        pronouns = _pronouns(gloss)
        for j, spelt in enumerate(spellings):
            distance = abs((i + 0.5) / len(pair.glosses) - (j + 0.5) / len(spellings))
            for part in parts:
                if part in spelt:
                    yield _PossibleLink(_SAME_WORD, distance, i, j, part)
                elif any(_prefix_match(part, spelling) for spelling in spelt):
                    yield _PossibleLink(_SAME_START, distance, i, j, part)
            if spelt & pronouns:
                yield _PossibleLink(_AGREEMENT if parts else _FREE_PRONOUN, distance, i, j)


def with_statistical_links(pairs: Sequence[SentencePair], *, stems: bool = True) -> list[SentencePair]:
    """Align the corpus. With `stems`, a stem's gloss stands for all its forms and a lemma for the translation's."""
    if stems:
        sides = [
            ([pair.kind(i) for i in range(len(pair.glosses))], [lemma(word) for word in pair.translation.words])
            for pair in pairs
        ]
    else:
        sides = [(_forms(pair.sentence), _forms(pair.translation)) for pair in pairs]
    return [replace(pair, statistical_links=frozenset(links)) for pair, links in zip(pairs, align(sides), strict=True)]


def lemma(word: TreeWord) -> str:
    """Return a word's lemma in lower case, or its form if the parser gave none."""
    return (word.form if word.lemma == "_" else word.lemma).casefold()


def _forms(tree: Tree) -> list[str]:
    return [word.form.casefold() for word in tree.words]


def _spellings(word: TreeWord) -> set[str]:
    return {word.form.casefold(), lemma(word)}


def _prefix_match(one: str, other: str) -> bool:
    return min(len(one), len(other)) >= MIN_PREFIX and (one.startswith(other) or other.startswith(one))


def _pronouns(gloss: ParsedGloss) -> set[str]:
    """The pronouns that a gloss's person and number tags can stand for."""
    found: set[str] = set()
    for morph in gloss.morphs:
        for place, person in enumerate(morph):
            if person in PERSONS:
                number = next((tag for tag in morph[place:] if tag in tags_for("Number") | {"NSG"}), None)
                numbers = ["SG", "PL"] if number is None else ["SG" if number == "SG" else "PL"]
                found.update(word for each in numbers for word in PRONOUNS.get((person, each), "").split())
    return found
