"""What `bootstrap` foretells: how the analyzer does on the words of held-out entries, beside plain analogy."""

from __future__ import annotations

from typing import NamedTuple

from fstkit.analyzer.combined import THRESHOLD
from fstkit.analyzer.margins import MIN_STEM, KnownWord, cut
from fstkit.analyzer.rehearsal import Accuracy, Rehearsal
from generator.scoring import rate

CONTEXT = 3
"""The most letters of a stem's end that plain analogy looks at."""


class Forecast(NamedTuple):
    """`analogy` counts the words that the baseline gets right. Words that are not `is_real` were sampled."""

    accuracy: Accuracy
    analogy: int
    is_real: bool
    has_model: bool

    def __str__(self) -> str:
        scores = self.accuracy
        rows = {"the analyzer": scores.combined, "given one word at a time": scores.by_itself}
        if self.has_model:
            rows |= {"its guesser alone": scores.guesser, "its neural model alone": scores.neural}
        rows["plain analogy"] = self.analogy
        source = "corpus" if self.is_real else "sampled"
        lines = [f"Top-1 accuracy, in %, on {scores.words:,} {source} words of {scores.entries:,} held-out lemmas:"]
        lines += [f"  {name:<26}{rate(right, scores.words)}" for name, right in rows.items()]
        if scores.shown:
            shown, right = scores.shown / scores.words, scores.shown_right / scores.shown
            lines.append(f"By default {shown:.0%} of them get a guess, and {right:.0%} of those are right.")
        if not self.is_real:
            lines.append("Sampled words say little of real ones. Give a `--corpus` with words that the grammar knows.")
        return "\n".join(lines)


def forecast(rehearsal: Rehearsal) -> Forecast | None:
    """Score the test fold, unless it has no words."""
    accuracy = rehearsal.accuracy(THRESHOLD)
    if not accuracy.words:
        return None
    baseline = _PlainAnalogy(rehearsal)
    right = sum(baseline.guess(trial.case.word) in trial.right for trial in rehearsal.test.trials if trial.is_lost)
    return Forecast(accuracy, right, rehearsal.is_real, "model" in rehearsal.weights)


class _Frame(NamedTuple):
    """How many letters of a word follow its stem, and what stands around the stem in its reading."""

    cut_off: int
    before: str
    after: str


class _PlainAnalogy:
    """Reads a word as the known words do that share the most of its beginning and end."""

    def __init__(self, rehearsal: Rehearsal) -> None:
        self._frames: dict[tuple[str, str], dict[_Frame, float]] = {}
        for word, analyses in rehearsal.test.kept.items():
            for analysis in analyses:
                reading, lemma = rehearsal.guesser.reading(analysis), analysis.root.headword
                at = reading.find(f":{lemma} ") + 1 or max(reading.find(lemma), 0)
                if found := cut(KnownWord(word, "", lemma, "", ""), {}):
                    front, stem, back = found
                    frame = _Frame(len(back.word), reading[:at] + front.lemma, back.lemma + reading[at + len(lemma) :])
                    for size in range(min(CONTEXT, len(stem) - 1) + 1):
                        ends = front.word, stem[len(stem) - size :] + back.word
                        frames = self._frames.setdefault(ends, {})
                        frames[frame] = frames.get(frame, 0.0) + 1 / len(analyses)

    def guess(self, word: str) -> str:
        votes: dict[str, float] = {}
        for start in range(len(word)):
            for end in range(start + 1, len(word) + 1):
                frames = self._frames.get((word[:start], word[end:]), {})
                weight = 3 ** (len(word) - end + start) / (sum(frames.values()) + 1)
                for (cut_off, before, after), number in frames.items():
                    if len(stem := word[start : len(word) - cut_off]) >= MIN_STEM:
                        votes[before + stem + after] = votes.get(before + stem + after, 0.0) + weight * number
        return max(votes, key=votes.__getitem__, default="")
