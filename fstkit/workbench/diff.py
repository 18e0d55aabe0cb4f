"""What an edit changed: the words gained, lost and reanalysed, in the whole language and in a corpus."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from fstkit.corpora.word_counts import count_words
from fstkit.files import StrPath
from fstkit.language import LanguageLike, load
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine
from fstkit.workbench.check.examples import standard_analyses
from fstkit.workbench.diff_automaton import GAINED, KINDS, LOST, REANALYSED, compare
from fstkit.workbench.phrases import columns, counted, listed


class Changed(NamedTuple):
    """A word with the analyses that only the old grammar gives it, and those that only the new one does."""

    word: str
    old: tuple[Analysis, ...]
    new: tuple[Analysis, ...]
    tokens: int = 0

    def __str__(self) -> str:
        def names(analyses: Iterable[Analysis], others: Iterable[Analysis]) -> str:
            alike = {analysis.gloss for analysis in others}  # glosses are not unique, and ids are
            return listed((a.ids if a.gloss in alike else a.gloss for a in analyses), most=2)

        sides = ("-", names(self.old, self.new)), ("+", names(self.new, self.old))
        return "  ".join(f"{sign} {text}" for sign, text in sides if text)


@dataclass(frozen=True)
class Diff:
    """Each mapping has the keys `gained`, `lost` and `reanalysed`, or none if that comparison was not asked for.

    `examples` are the shortest words, and `corpus` has every changed type, the commonest first. Morphs are compared by
    id, so those that only have a new gloss are listed apart, in `reglossed`, as their id, old gloss and new gloss.
    """

    counts: Mapping[str, float]
    examples: Mapping[str, list[Changed]]
    corpus: Mapping[str, list[Changed]]
    reglossed: tuple[tuple[str, str, str], ...] = ()

    def __bool__(self) -> bool:
        return any(self.counts.values()) or any(self.corpus.values()) or bool(self.reglossed)

    def as_json(self) -> dict[str, Any]:
        def rows(words: Iterable[Changed]) -> list[dict[str, Any]]:
            return [
                {"word": word, "old": [a.gloss for a in old], "new": [a.gloss for a in new], "tokens": tokens}
                for word, old, new, tokens in words
            ]

        return {
            "counts": {kind: None if count == float("inf") else count for kind, count in self.counts.items()},
            "examples": {kind: rows(words) for kind, words in self.examples.items()},
            "corpus": {kind: rows(words) for kind, words in self.corpus.items()},
            "reglossed": self.reglossed,
        }

    def as_text(self, shown: int = 5) -> str:
        lines = []
        for kind, count in self.counts.items():
            lines.append(f"{counted(count, 'word')} {kind}")
            lines += columns([[changed.word, str(changed)] for changed in self.examples[kind][:shown]], "  ")
        if self.reglossed:
            lines.append(f"{counted(len(self.reglossed), 'morph')} with a new gloss")
            lines += columns([[name, f"- {old}  + {new}"] for name, old, new in self.reglossed[:shown]], "  ")
        if self.corpus:
            lines += ["", "In the corpus:"]
        for kind, words in self.corpus.items():
            lines.append(f"{counted(len(words), 'type')} ({counted(sum(w.tokens for w in words), 'token')}) {kind}")
            lines += columns([[f"{word.tokens:>7,}", word.word, str(word)] for word in words[:shown]])
        return "\n".join(lines).lstrip("\n")


def diff(
    old: LanguageLike, new: LanguageLike, *, corpus: StrPath | None = None, examples: int = 5, whole: bool = True
) -> Diff:
    """Compare two grammars: their `whole` languages, and what they make of a corpus."""
    before, after = load(old), load(new)
    counts, shortest = {}, {}
    if whole:
        for kind, (count, words) in compare(before, after, examples).items():
            counts[kind] = count
            shortest[kind] = [_changed(w, standard_analyses(before, w), standard_analyses(after, w)) for w in words]
    old_glosses, new_glosses = _glosses(before), _glosses(after)
    reglossed = [
        (name, was, new_glosses[name]) for name, was in old_glosses.items() if new_glosses.get(name, was) != was
    ]
    return Diff(counts, shortest, _in_corpus(before, after, corpus) if corpus else {}, tuple(reglossed))


def _changed(word: str, old: list[Analysis], new: list[Analysis], tokens: int = 0) -> Changed:
    kept = {analysis.ids for analysis in old} & {analysis.ids for analysis in new}
    only_old, only_new = (tuple(a for a in analyses if a.ids not in kept) for analyses in (old, new))
    return Changed(word, only_old, only_new, tokens)


def _in_corpus(before: Machine, after: Machine, corpus: StrPath) -> dict[str, list[Changed]]:
    counts = dict(count_words(after, corpus).most_common())
    found: dict[str, list[Changed]] = {kind: [] for kind in KINDS}
    for word, old, new in zip(counts, before.analyze_many(counts), after.analyze_many(counts), strict=True):
        changed = _changed(word, old, new, counts[word])
        if changed.old or changed.new:
            found[REANALYSED if old and new else GAINED if new else LOST].append(changed)
    return found


def _glosses(machine: Machine) -> dict[str, str]:
    affixes = (symbol.morph for symbol in machine.lexicon.symbols if symbol.morph and symbol.morph.gloss)
    glosses: dict[str, set[str]] = {}
    for morph in affixes:
        glosses.setdefault(morph.id, set()).add(morph.gloss)
    roots = {root.headword + root.homonym: root.gloss for root in machine.lexicon.roots.values()}
    return {name: ", ".join(sorted(found)) for name, found in glosses.items()} | roots
