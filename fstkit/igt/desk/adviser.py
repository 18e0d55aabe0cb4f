"""Suggestions for a manuscript, which follow its edits."""

from __future__ import annotations

import os
import pickle
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock
from typing import TYPE_CHECKING, Literal

from fstkit.compiler.isolation import isolated
from fstkit.errors import Problem
from fstkit.igt.desk.manuscript import Manuscript
from fstkit.igt.desk.word_edits import morph_cells
from fstkit.igt.glosser.fitting import blank_glosser, equipped
from fstkit.igt.glosser.listed import with_listed
from fstkit.igt.glosser.live import LiveGlosser, is_checked, retrained
from fstkit.igt.glosser.trained import Glosser
from fstkit.igt.guesses import without_guess
from fstkit.interlinear.display import DOUBTFUL
from fstkit.interlinear.likeness import plain
from fstkit.interlinear.sentence import GAP, Sentence, Word, is_punctuation

if TYPE_CHECKING:
    from fstkit.dictionaries import Dictionary
    from fstkit.language import LanguageLike

SUGGESTIONS = 8
# The search for a doubtful word stops after glossing this many words, at the last of them.
SEARCHED_WORDS = 1000


def is_open(word: Word) -> bool:
    """Say whether a word still awaits the linguist."""
    return not is_checked(word) and not is_punctuation(word.form)


class Adviser:
    """Suggests glosses from all that the linguist has glossed in a text, and from a glosser, grammar or dictionary."""

    def __init__(
        self,
        text: Manuscript,
        glosser: Glosser | None = None,
        *,
        grammar: LanguageLike | None = None,
        dictionary: Dictionary | None = None,
    ) -> None:
        glosses = {word.gloss for sentence in text.sentences for word in sentence.words if is_checked(word)}
        if glosser:
            glosses |= {unit.gloss for entry in glosser.written.entries for unit in entry.units}
        self._start = equipped(glosser or blank_glosser(), grammar=grammar, dictionary=dictionary, glosses=glosses)
        self._start.check_grammar()
        text.conventions = self._start.conventions | text.conventions
        if dictionary:
            habits = text.conventions | text.file.conventions
            text.conventions = with_listed(habits, self._start.listed, has_glosses=bool(glosses))
        self._text, self._lock = text, RLock()
        self._learnt: Sequence[Sentence] = ()
        self.retrainings = 0

    def suggest(self, sentence: Sentence) -> list[list[Word]]:
        """List the suggestions for each word of a sentence, the best first. A checked word has none."""
        if not sentence.lined_up:
            return [[] for _ in sentence.words]
        words = tuple(word if is_checked(word) else _unglossed(word) for word in sentence.words)
        with self._lock:
            ranked = self._current().rank(replace(sentence, words=words), SUGGESTIONS)
        return [_keeping_parts(word, column) for word, column in zip(sentence.words, ranked, strict=True)]

    def reconsider(self, index: int, at: int, segmentation: str = "") -> list[Word]:
        """List the suggestions for one word as if it had no gloss, and had this segmentation or none."""
        sentence = self._text.sentences[index]
        words = list(sentence.words)
        words[at] = Word(words[at].form, segmentation)
        return self.suggest(replace(sentence, words=tuple(words)))[at]

    def next_doubtful(self, index: int, at: int, *, backwards: bool = False) -> tuple[int, int] | None:
        """Return the next word that has no sure suggestion, going round the end, or else the next open one."""
        sentences, step = self._text.sentences, -1 if backwards else 1
        first_open, searched = None, 0
        for distance in range(len(sentences) + 1):
            here = (index + step * distance) % len(sentences)
            places = [place for place, word in enumerate(sentences[here].words) if is_open(word)][::step]
            if not distance:
                places = [place for place in places if (place - at) * step > 0]
            if not places or not sentences[here].lined_up:
                continue
            ranked = self.suggest(sentences[here])
            places = [place for place in places if ranked[place] or sentences[here].words[place].gloss]
            for place in places:
                if not ranked[place] or (ranked[place][0].confidence or 0) < DOUBTFUL:
                    return here, place
            if not places:  # numbers and remarks, which get no gloss
                continue
            first_open = first_open or (here, places[0])
            searched += len(places)
            if searched > SEARCHED_WORDS:
                return here, places[0]
        return first_open

    def complete(self, line: Literal["segmentation", "gloss"], start: str, morph: str = "") -> list[tuple[str, str]]:
        """List known (morph, gloss) pairs whose morph, or gloss, begins with `start`. Those of `morph` come first."""
        with self._lock:
            units = self._current().units()
        scores = Counter[tuple[str, str]]()
        start, morph = plain(start), morph.lower()
        for (its_morph, gloss), count in units.items():
            pair = its_morph.strip("="), gloss.strip("=")
            text = pair[line == "gloss"]
            if not text or not plain(text).startswith(start) or len(morph_cells(text)) > 1:
                continue
            if line == "gloss" and pair[0].lower() != morph:
                scores["", text] += int(10 * count)
            else:
                scores[pair] += int(10 * count) + (1 << 30)
        best: dict[str, tuple[str, str]] = {}
        for pair, _ in scores.most_common(20 * SUGGESTIONS):
            best.setdefault(pair[line == "gloss"], pair)
        return list(best.values())[:SUGGESTIONS]

    @property
    def is_stale(self) -> bool:
        """Whether enough has been glossed for `retrain` to be worth its time."""
        with self._lock:
            return self._current().is_stale

    def retrain(self) -> None:
        """Train on the text so far, in another process. Suggestions go on meanwhile, and edits are not missed."""
        with self._lock:
            corpus = self._current().corpus()
        with TemporaryDirectory(prefix="fstkit-") as folder:  # only its owner can read or write it
            file = Path(folder, "glosser")
            file.write_bytes(pickle.dumps((replace(self._start), corpus)))
            isolated(_retrain, str(file), if_it_dies=Problem("retraining ran out of memory"))
            glosser = pickle.loads(file.read_bytes())
        glosser.rank(Sentence((Word("a"), Word("a", "a"))), 1)  # indexes it, before the lock is taken
        with self._lock:
            self._current().adopt(glosser, corpus)
            self.retrainings += 1

    @cached_property
    def _live(self) -> LiveGlosser:
        self._learnt = self._text.sentences
        return LiveGlosser(self._start, self._learnt)

    def _current(self) -> LiveGlosser:
        """Return the glosser, once it has learnt each sentence that has changed."""
        live, sentences = self._live, self._text.sentences
        if sentences is not self._learnt:
            for index in range(max(len(sentences), len(self._learnt))):
                sentence = sentences[index] if index < len(sentences) else Sentence(())
                if index >= len(self._learnt) or sentence is not self._learnt[index]:
                    live.replace(index, sentence)
            self._learnt = sentences
        return live


def _retrain(file: str) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    glosser = retrained(*pickle.loads(Path(file).read_bytes()))
    Path(file).write_bytes(pickle.dumps(replace(glosser)))


def _unglossed(word: Word) -> Word:
    """Take off a guess or a partial gloss. A segmentation stays unless it is the machine's, or has a gap."""
    word = without_guess(word)
    return Word(word.form) if GAP in word.segmentation else Word(word.form, word.segmentation, pos=word.pos)


def _keeping_parts(word: Word, suggestions: list[Word]) -> list[Word]:
    """Make suggestions agree with the parts of a gloss such as `***-PL` that the linguist has given."""
    if GAP not in word.gloss or word.confidence is not None:
        return suggestions
    given, kept = morph_cells(word.gloss), dict[str, Word]()
    for suggestion in suggestions:
        cells = morph_cells(suggestion.gloss)
        if len(cells) == len(given):
            gloss = "".join(new if GAP in old else old for old, new in zip(given, cells, strict=True))
            kept.setdefault(gloss, replace(suggestion, gloss=gloss))
    return list(kept.values())
