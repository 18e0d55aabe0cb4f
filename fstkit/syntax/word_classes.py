"""Parts of speech from glosses and links.

A word glossed with tags alone is a function word, and the tags say which kind. A word with a stem takes the class
that best fits its own link, the links of that stem elsewhere, and its inflection.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from fstkit.syntax.direct import counterparts
from fstkit.syntax.glosses import CASES, PERSONS, TAM, ParsedGloss, tags_for
from fstkit.syntax.links import PRONOUNS, SentencePair, lemma

NOMINALS = frozenset({"NOUN", "PROPN", "PRON"})
DEMONSTRATIVES = tags_for("Deixis") | {"DEM", "ANAPH"}
LINKERS = frozenset({"COMP", "REL", "SUB", "SUBORD", "COND", "QUOT", "CIT", "PURP", "CSL", "TEMP", "TMP", "CONC"})

# The first row that shares a tag with a grammatical word gives its class.
_BY_TAG = [
    ({"COP", "AUX"}, "AUX"),
    (PERSONS | {"REFL", "RECP", "PRO", "LOG"}, "PRON"),
    (DEMONSTRATIVES | {"DEF", "INDF", "ART", "DET"}, "DET"),
    ({"NMLZ", "CLF"}, "NOUN"),
    ({"COORD", "CONJ", "DISJ", "SEQ"}, "CCONJ"),
    (LINKERS, "SCONJ"),
    ({"NEG", "PROH", "VOC"}, "PART"),
    (CASES | {"POSS", "PREP", "POSTP", "ADP"}, "ADP"),
    (TAM | {"PASS", "REP", "EVID"}, "AUX"),
    ({"FILL", "HES", "HESIT", "BKL", "INTJ", "INTERJ", "EXCLAM"}, "INTJ"),
    ({"IDEO", "IDEOPH", "ADV"}, "ADV"),
    (tags_for("Number"), "DET"),
]
_VERBAL = TAM | tags_for("VerbForm", "Voice")
_PRONOUNS = frozenset(" ".join(PRONOUNS.values()).split())

Vote = tuple[str, int]
Votes = defaultdict[str, Counter[str]]


@dataclass(frozen=True)
class _ClassVotes:
    """The classes that a corpus's translations give to each lemma, and its links to each stem and each tag."""

    lemmas: Votes
    stems: Votes
    tags: Votes


def word_classes(pairs: Sequence[SentencePair]) -> list[list[str]]:
    """Give every word of a corpus its universal part of speech."""
    linked = [_link_votes(pair) for pair in pairs]
    evidence = _ClassVotes(defaultdict(Counter), defaultdict(Counter), defaultdict(Counter))
    for pair, votes in zip(pairs, linked, strict=True):
        for word in pair.translation.words:
            evidence.lemmas[lemma(word)][word.upos] += 1
        for i, (upos, weight) in votes.items():
            evidence.stems[pair.kind(i)][upos] += weight
            if pair.glosses[i].meanings:
                for tag in pair.glosses[i].tags:
                    evidence.tags[tag][upos] += weight

    def classify(pair: SentencePair, i: int, link: Vote | None) -> str:
        gloss = pair.glosses[i]
        if pair.is_punctuation(i):
            return "PUNCT"
        return (
            _grammatical_class(gloss) if gloss.is_grammatical else _lexical_class(gloss, pair.kind(i), link, evidence)
        )

    return [
        _with_pronouns(pair, [classify(pair, i, votes.get(i)) for i in range(len(pair.glosses))])
        for pair, votes in zip(pairs, linked, strict=True)
    ]


def _lexical_class(gloss: ParsedGloss, kind: str, link: Vote | None, evidence: _ClassVotes) -> str:
    score: defaultdict[str, float] = defaultdict(float, NOUN=0.1)

    def weigh(votes: Counter[str], weight: float, doubt: float) -> None:
        """Share a weight among the votes. With as few votes as `doubt`, half of it is withheld."""
        for upos, count in votes.items():
            score[upos] += weight * count / (votes.total() + doubt)

    weigh(evidence.stems[kind], 2, doubt=4)
    if link:
        score[link[0]] += link[1] / 8
    words = [word.casefold() for word in gloss.meanings[0]] if gloss.meanings else []
    for word in words:
        weigh(evidence.lemmas[word], 1 / len(words), doubt=0.5)
    for tag in sorted(gloss.tags):
        weigh(evidence.tags[tag], 1.5 / len(gloss.tags), doubt=20)

    # A phrase that opens with a verb glosses a verb (`be_strong`), and no phrase glosses a determiner (`a_name`).
    phrase = len(words) > 1
    opener = [upos for upos, _ in evidence.lemmas[words[0]].most_common(1)] if phrase else []
    if phrase:
        score.pop("DET", None)
    if opener in (["VERB"], ["AUX"]) or gloss.tags & _VERBAL:
        score["VERB"] += 4 + score.pop("AUX", 0)
    elif gloss.stem.istitle() and gloss.stem.casefold() not in _PRONOUNS:
        score["PROPN"] += 1 + score["NOUN"] / 2
    score.pop("PUNCT", None)
    return max(sorted(score), key=score.__getitem__)


def linked_classes(pair: SentencePair) -> list[str]:
    """Return parts of speech by links alone, to measure what the glosses add."""
    linked = {i: upos for i, (upos, _) in _link_votes(pair).items() if upos != "PUNCT"}
    return ["PUNCT" if pair.is_punctuation(i) else linked.get(i, "X") for i in range(len(pair.glosses))]


def _link_votes(pair: SentencePair) -> dict[int, Vote]:
    """Return the class of each linked word's counterpart, with a weight: a gloss link counts four times.

    A link from an agreement affix to a pronoun says nothing of the word's class.
    """
    words = pair.translation.words
    links = [
        (i, j)
        for i, j in pair.links
        if not (words[j].upos == "PRON" and pair.glosses[i].meanings and pair.glosses[i].tags & PERSONS)
    ]
    return {i: (words[j].upos, 4 if (i, j) in pair.gloss_links else 1) for i, j in counterparts(pair, links).items()}


def _grammatical_class(gloss: ParsedGloss) -> str:
    if gloss.tags & PERSONS and gloss.tags & TAM:
        return "AUX"
    if gloss.tags & DEMONSTRATIVES and gloss.tags & {"LOC", "DIR", "ALL", "ABL"}:
        return "ADV"
    return next((upos for tags, upos in _BY_TAG if gloss.tags & tags), "PART")


def _with_pronouns(pair: SentencePair, classes: list[str]) -> list[str]:
    """Make a pronoun of each demonstrative that has no noun within two words."""
    for i, gloss in enumerate(pair.glosses):
        near = classes[max(i - 2, 0) : i + 3]
        if classes[i] == "DET" and gloss.tags & DEMONSTRATIVES and not {"NOUN", "PROPN"} & set(near):
            classes[i] = "PRON"
    return classes
