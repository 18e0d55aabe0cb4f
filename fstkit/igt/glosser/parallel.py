"""Glossing a long text on several cores. Each sentence is glossed on its own, so the result is the same."""

from __future__ import annotations

import gc
import os
import signal
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import active_children
from typing import Any

from fstkit.collector import collector_paused
from fstkit.compiler.isolation import end_with_parent
from fstkit.files import note_input, track
from fstkit.igt.glosser.trained import BATCH, Glosser
from fstkit.interlinear.sentence import Sentence, Word, as_tuple
from fstkit.language import open_language

# A process takes about as long to index the model as to gloss this many words.
WORDS_A_PROCESS = 2000
MAX_PROCESSES = 4
Changes = dict[int, tuple[Any, ...]]
"""The fields of a sentence's new words, by their places. Plain tuples pass between processes five times as fast."""
_glosser: Glosser
_sentences: Sequence[Sentence]


@collector_paused()
def gloss_in_parallel(glosser: Glosser, sentences: Sequence[Sentence], processes: int | None = None) -> list[Sentence]:
    """As `Glosser.gloss`. By default it takes as many cores as the text is worth, up to four."""
    if glosser.grammar:  # other processes may be the only ones to read it
        note_input(*open_language(glosser.grammar, **glosser.grammar_options).files)
    if processes is None:
        words = sum(not word.gloss or word.confidence is not None for sentence in sentences for word in sentence.words)
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        processes = min(cores, MAX_PROCESSES, words // WORDS_A_PROCESS)
    if processes < 2:
        return glosser.gloss(sentences)
    runs = _runs(len(sentences), processes)
    # The copy has none of the glosser's caches, which cannot be sent to another process.
    others = set(active_children())
    with ProcessPoolExecutor(processes, initializer=_start, initargs=(replace(glosser), sentences)) as pool:
        try:
            results = zip(pool.map(_gloss, runs), track("Glossing", runs), strict=True)
            return [sentence for changes, run in results for sentence in map(_changed, sentences[run], changes)]
        except BaseException:  # an interruption, which must not wait for the runs that have begun
            for worker in set(active_children()) - others:
                worker.kill()
            raise


def _runs(sentences: int, processes: int) -> list[slice]:
    """Cut a text into runs. Long ones share most words, and short ones keep all the processes busy at the end."""
    runs, start = [], 0
    while start < sentences:
        size = min(BATCH, 1 + (sentences - start) // (2 * processes))
        runs.append(slice(start, start + size))
        start += size
    return runs


def _start(glosser: Glosser, sentences: Sequence[Sentence]) -> None:
    global _glosser, _sentences
    _glosser, _sentences = glosser, sentences
    gc.disable()  # glossing makes no cycles
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C is the parent's to report
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    end_with_parent(os.getppid())


def _gloss(run: slice) -> list[Changes]:
    return [
        {at: as_tuple(word) for at, word in enumerate(new.words) if word is not old.words[at]}
        for old, new in zip(_sentences[run], _glosser.gloss(_sentences[run]), strict=True)
    ]


def _changed(sentence: Sentence, changes: Changes) -> Sentence:
    words = [Word(*changes[at]) if at in changes else word for at, word in enumerate(sentence.words)]
    return replace(sentence, words=tuple(words))
