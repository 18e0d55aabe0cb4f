"""A guesser for any transducer: read a word as the words of listed lemmas are read, with a new stem in their place.

The margins that the word begins and ends with give the candidates. The best are then checked by regeneration: the
stem of a listed lemma that rhymes with the new one is put into the word, and the transducer has to read that alike.
"""

from __future__ import annotations

import heapq
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from fstkit.analyzer import resemblance
from fstkit.analyzer.hypotheses import MAX_CANDIDATES, Analysed, Guesser, Headword, Hypothesis
from fstkit.analyzer.lemma_index import lemma_index
from fstkit.analyzer.margins import (
    BETWEEN,
    MIN_STEM,
    ContextCounts,
    KnownWord,
    Margin,
    cut,
    ending_context,
    learn_patterns,
    tag_context,
)
from fstkit.analyzer.resemblance import Resemblance
from fstkit.analyzer.statistics import Table
from fstkit.errors import InputError
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.language import GUESS_BATCH, MAX_GUESSED_LENGTH, analyses_or_none
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.imported import ImportedMachine, marks_error, tag_morph, text_morph
from fstkit.machine.machine import Machine

KEY = "ROOT"
SAMPLED = 0.1
"""The weight of a sampled word beside one of the corpus."""
MAX_SAMPLED = 60_000
BEAM = 20
"""How many backs of a word are tried with each of its fronts."""
MAX_FRONTS = 30
HOPELESS = 18.0
"""A candidate whose log probability is so far under the best one's is dropped."""
CHECKED = 8
"""How many of a word's candidates are regenerated."""
ANY_STEM = 3
"""A back of so many letters is tried after any stem, and a shorter one only after the letters that it was seen with."""


class _Front(NamedTuple):
    """A margin that may be a chain of several. `first` names the first, and `log_rest` scores the others."""

    margin: Margin
    first: str
    last: Margin
    log_rest: float

    @classmethod
    def of(cls, margin: Margin) -> _Front:
        return cls(margin, BETWEEN.join(margin), margin, 0.0)


class _Back(NamedTuple):
    margin: Margin
    inflection: str


class _Cut(NamedTuple):
    log: float
    front: Margin
    headword: Headword
    back: Margin
    measures: tuple[float, ...]

    @property
    def ids(self) -> str:
        return self.front.tags + self.headword.text + self.back.tags


class Lemmas:
    """A transducer's lemmas, but for its names, and the class that an analysis shows."""

    def __init__(self, machine: Machine) -> None:
        classes = lemma_index(machine).classes
        self._classes = {tags for found in classes.values() for tags in found}
        entries = (Headword(KEY, "".join(tags), lemma) for lemma, found in classes.items() for tags in sorted(found))
        self.listed = [entry for entry in entries if entry.text == entry.text.lower() and " " not in entry.text]
        self.texts = {entry.text for entry in self.listed}

    def example(self, word: str, morphs: Sequence[Morph], weight: float = 1.0) -> KnownWord:
        names = [morph.name for morph in morphs]
        at = next((index for index, morph in enumerate(morphs) if morph.kind == "root"), len(morphs))
        after = tuple(names[at + 1 :])
        tags = next((after[:size] for size in range(min(len(after), 4), 0, -1) if after[:size] in self._classes), ())
        return KnownWord(word, "".join(names[:at]), "".join(names[at : at + 1]), "".join(tags), "".join(after), weight)

    def examples(self, analysed: Analysed) -> list[KnownWord]:
        """Return those of listed lemmas. A word's analyses share it, and one that marks an error comes last."""
        found = []
        for word, analyses in analysed.items():
            kept = [analysis for analysis in analyses if not any(map(marks_error, analysis.morphs))] or analyses
            found += [self.example(word, analysis.morphs, 1 / len(kept)) for analysis in kept]
        return [example for example in found if example.lemma in self.texts]


class AnalogyGuesser(Guesser):
    """`sampled` are examples that make up for what the corpus lacks, and are needed only by `without`."""

    measures: Mapping[str, float] = {
        "tags": 1.0,
        "back": 1.0,
        "front": 1.0,
        "onset": 1.0,
        "chained": 0.0,
        "regenerated": 1.0,
        "not regenerated": -1.0,
        **resemblance.MEASURES,
    }

    def __init__(
        self,
        machine: Machine,
        lemmas: Lemmas,
        patterns: dict[str, Table],
        *,
        sampled: Sequence[KnownWord] = (),
        lacking: Collection[str] = (),
    ) -> None:
        self.patterns = patterns
        self._machine, self._lemmas, self._sampled = machine, lemmas, sampled
        self.resemblance = Resemblance([entry for entry in lemmas.listed if entry.text not in lacking])
        self._tags, self._backs = (ContextCounts(patterns[name], least_parts=1) for name in ("tags", "backs"))
        self._fronts, self._onsets = (
            ContextCounts(patterns["fronts"], least_parts=0),
            ContextCounts(patterns["onsets"], least_parts=1),
        )
        self._accented = {plain: letter for letter, cells in patterns["plain letters"].items() for plain in cells}
        self._plain = str.maketrans({letter: plain for plain, letter in self._accented.items()})
        self._fronts_by_text: dict[str, list[Margin]] = {}
        for outcome in sorted({outcome for cells in patterns["onsets"].values() for outcome in cells}):
            front = Margin(*outcome.split(BETWEEN))
            self._fronts_by_text.setdefault(front.word, []).append(front)
        self._backs_by_text = _index_backs(patterns["backs"], self._plain)
        self._likely_backs = lru_cache(1 << 16)(self._likely_backs_of)
        self._restored = lru_cache(1 << 14)(self._with_accents)

    @classmethod
    def learnt(cls, machine: Machine, analysed: Analysed, samples: Iterable[tuple[str, str]]) -> AnalogyGuesser:
        """Learn from a corpus's words, and from sampled words with their ids."""
        lemmas = Lemmas(machine)
        pairs = ((word, imported_morphs(machine, ids)) for word, ids in islice(samples, MAX_SAMPLED))
        sampled = [lemmas.example(word, morphs, SAMPLED) for word, morphs in pairs if not any(map(marks_error, morphs))]
        sampled = [example for example in sampled if example.lemma in lemmas.texts]
        return cls(machine, lemmas, learn_patterns([*lemmas.examples(analysed), *sampled]), sampled=sampled)

    def without(self, spellings: Collection[str], analysed: Analysed) -> AnalogyGuesser:
        sampled = [example for example in self._sampled if example.lemma not in spellings]
        patterns = learn_patterns([*self._lemmas.examples(analysed), *sampled])
        return AnalogyGuesser(self._machine, self._lemmas, patterns, lacking=spellings)

    def propose(self, words: Sequence[str]) -> Iterator[list[Hypothesis]]:
        for start in range(0, len(words), GUESS_BATCH):
            found = [self._trials(word) for word in words[start : start + GUESS_BATCH]]
            verdicts = self._regenerated([trial for trials in found for trial in trials[:CHECKED]])
            yield from ([self._candidate(trial, verdicts.get(trial)) for trial in trials] for trials in found)

    def candidate(self, analysis: Analysis) -> Hypothesis:
        example = self._lemmas.example(analysis.word, analysis.morphs)
        unrelated = Margin("", "", example.before), "", Margin(example.word, example.lemma, example.after)
        front, _, back = cut(example, self._plain) or unrelated
        trial = self._trial(_Front.of(front), Headword(KEY, example.inflection, example.lemma), back)
        return self._candidate(trial, None)._replace(analysis=analysis)

    def analysis(self, word: str, candidate: Hypothesis) -> Analysis:
        morphs = imported_morphs(self._machine, candidate.ids)
        return candidate.analysis or Analysis(word, morphs, word, "guesser")

    def reading(self, analysis: Analysis) -> str:
        return analysis.ids

    def spellings(self, analysis: Analysis) -> set[str]:
        return {analysis.root.headword} & self._lemmas.texts

    def spellings_in(self, ids: str) -> set[str]:
        return {morph.headword for morph in imported_morphs(self._machine, ids) if morph.kind == "root"}

    # Finding candidates

    def _trials(self, word: str) -> list[_Cut]:
        """Return the most probable ways to read a word, the best first."""
        if len(word) > MAX_GUESSED_LENGTH:
            return []
        word = word.translate(self._plain)
        ends = range(MIN_STEM, len(word) + 1)
        # Each letter that is left to the stem costs about as much as this, which makes the backs comparable.
        backs = heapq.nlargest(
            BEAM,
            (
                (log - 2.0 * max(end - 3, 0), end, back)
                for end in ends
                for log, back in self._likely_backs(word[max(end - 3, 0) : end], word[end:])
            ),
        )
        best: dict[str, _Cut] = {}
        for front, (_, end, (back, inflection)) in product(self._fronts_of(word), backs):
            start = len(front.margin.word)
            if end - start >= MIN_STEM and self._log_front(front, inflection, back) > -HOPELESS:
                for stem in self._restored(word[start:end]):
                    trial = self._trial(front, Headword(KEY, inflection, front.margin.lemma + stem + back.lemma), back)
                    best[trial.ids] = max(trial, best.get(trial.ids, trial))
        trials = heapq.nlargest(MAX_CANDIDATES, best.values())
        return [trial for trial in trials if trial.log > trials[0].log - HOPELESS]

    def _fronts_of(self, word: str) -> list[_Front]:
        """Return the fronts that a word begins with, and the chains of those that have tags, as preverbs do."""

        def at(start: int) -> list[Margin]:
            ends = range(start, len(word) - MIN_STEM + 1)
            return [margin for end in ends for margin in self._fronts_by_text.get(word[start:end], ())]

        fronts = {margin: _Front.of(margin) for margin in at(0)}
        for margin, first, _, log_rest in (queue := list(fronts.values())):
            if margin.word and not margin.lemma and len(fronts) < MAX_FRONTS:
                for last in at(len(margin.word)):
                    longer = Margin(margin.word + last.word, last.lemma, margin.tags + last.tags)
                    if last.word and last.tags and longer not in fronts:
                        log = self._fronts.log_probability((), BETWEEN.join(last))
                        fronts[longer] = _Front(longer, first, last, log_rest + log)
                        queue.append(fronts[longer])
        return list(fronts.values())

    def _likely_backs_of(self, stem_end: str, text: str) -> list[tuple[float, _Back]]:
        """Score the backs that are spelled `text` by themselves, and by the stem's last letters."""
        scored = []
        for back in self._backs_by_text.get((stem_end[-1] if len(text) < ANY_STEM else "", text), ()):
            ending = Headword(KEY, back.inflection, stem_end + back.margin.lemma)
            log = sum(self._log_back(ending, back.margin)) + self.resemblance.log_ending(ending)
            scored.append((log, back))
        return heapq.nlargest(BEAM, scored)

    def _with_accents(self, stem: str) -> list[str]:
        """Return the two likeliest ways for a lemma to spell a stem."""
        if self._accented.keys().isdisjoint(stem):
            return [stem]
        letters = ((letter, self._accented[letter]) if letter in self._accented else (letter,) for letter in stem)
        spellings = map("".join, islice(product(*letters), 16))
        return heapq.nlargest(2, spellings, key=lambda spelling: self.resemblance.sound("", spelling))

    def _log_back(self, headword: Headword, back: Margin) -> tuple[float, float]:
        outcome = BETWEEN.join((back.word, back.lemma, headword.inflection))
        return (
            self._tags.log_probability((headword.inflection,), back.tags),
            self._backs.log_probability(ending_context(back.tags, headword.text), outcome),
        )

    def _log_front(self, front: _Front, inflection: str, back: Margin) -> float:
        return self._fronts.log_probability(tag_context(inflection, back.tags), front.first) + front.log_rest

    def _trial(self, front: _Front, headword: Headword, back: Margin) -> _Cut:
        last, onsets = BETWEEN.join(front.last), self._onsets.log_probability
        onset = onsets((front.last.tags, *headword.text[:2]), last) - onsets((front.last.tags,), last)
        measures = (*self._log_back(headword, back), self._log_front(front, headword.inflection, back), onset)
        log = sum(measures) + self.resemblance.log_probability(headword)
        return _Cut(log, front.margin, headword, back, (*measures, front.last != front.margin))

    def _candidate(self, trial: _Cut, is_regenerated: bool | None) -> Hypothesis:
        measures, marks = self.resemblance.evidence(trial.headword)
        _, front, _, back, own = trial
        margins = (
            f"before {front.tags}",
            f"after {back.tags}",
            f"{trial.headword.inflection} -{back.word} for -{back.lemma}",
            f"{front.word}- for {front.lemma}-",
        )
        verdict = is_regenerated is True, is_regenerated is False
        return Hypothesis(
            trial.ids, trial.ids, trial.headword, (*own, *verdict, *measures), marks + tuple(map(sys.intern, margins))
        )

    # Checking them

    def _regenerated(self, trials: Sequence[_Cut]) -> dict[_Cut, bool]:
        """Say of each trial that a listed lemma can stand in for whether the transducer then has it."""
        stand_ins = {trial: found for trial in trials if (found := self._stand_in(trial))}
        words = list({word for word, _ in stand_ins.values()})
        if not words:
            return {}
        known = {(word, ids) for word, found in zip(words, self._look_up(words), strict=True) for ids in found}
        return {trial: pair in known for trial, pair in stand_ins.items()}

    def _look_up(self, words: Sequence[str]) -> list[list[str]]:
        """Return the ids of each word's analyses, without making their morphs unless a word has too many."""
        machine = self._machine
        assert isinstance(machine, ImportedMachine)
        try:
            return [[string.gloss for string in found] for found in machine.strings([nfd(word) for word in words])]
        except InputError:
            return [[analysis.ids for analysis in found] for found in analyses_or_none(machine, words)]

    def _stand_in(self, trial: _Cut) -> tuple[str, str] | None:
        """Return the word and the analysis that a listed lemma would have in the new one's place."""
        _, front, headword, back, _ = trial
        text = headword.text
        ending = text[len(text) - len(back.lemma) - 1 :]
        for lemma in self.resemblance.alike(headword, beginning=text[: len(front.lemma) + 1] if front.word else ""):
            if lemma.endswith(ending) and len(lemma) >= len(front.lemma + back.lemma) + MIN_STEM:
                stem = lemma[len(front.lemma) : len(lemma) - len(back.lemma)].translate(self._plain)
                return front.word + stem + back.word, front.tags + lemma + back.tags
        return None


def imported_morphs(machine: Machine, ids: str) -> tuple[Morph, ...]:
    morphs: list[Morph] = []
    for part in machine.renderings.parts(ids):
        morphs.append(tag_morph(part) if part in machine.renderings.tags else text_morph(nfc(part), morphs))
    return tuple(morphs)


def _index_backs(table: Table, plain: Mapping[int, str]) -> dict[tuple[str, str], list[_Back]]:
    """Return the backs by the stem's last letter, where that has to fit, and by their text in the word."""
    index: dict[tuple[str, str], dict[_Back, float]] = {}
    for row, cells in table.items():
        tags, *ending = row.split(BETWEEN)
        for outcome, number in cells.items():
            word, lemma, inflection = outcome.split(BETWEEN)
            last = "".join(ending[len(lemma) : len(lemma) + 1]).translate(plain) if len(word) < ANY_STEM else ""
            backs, back = index.setdefault((last, word), {}), _Back(Margin(word, lemma, tags), inflection)
            backs[back] = backs.get(back, 0.0) + number
    return {key: heapq.nlargest(4 * BEAM, backs, key=backs.__getitem__) for key, backs in index.items()}
