"""Counting the words of a corpus."""

from __future__ import annotations

from collections import Counter

from fstkit.corpora.passages import CorpusFile, read_passages
from fstkit.errors import bad_input
from fstkit.files import StrPath
from fstkit.machine.machine import Machine
from fstkit.orthography.letters import nfc
from fstkit.orthography.tokenizer import Tokenizer

CHECKED_TYPES = 200


def count_words(machine: Machine, corpus: StrPath) -> Counter[str]:
    """Count the words as they are typed. A number is no word, unless the grammar has it."""
    corpus = corpus if isinstance(corpus, CorpusFile) else CorpusFile(corpus)
    tokenizer = machine.orthography.tokenizer(unspaced=bool(corpus.unspaced))
    counts: Counter[str] = Counter()
    for text, times in read_passages(corpus, tokenizer):
        words = tokenizer.words(nfc(text))
        if times == 1:
            counts.update(words)
        elif times:
            for word in words:
                counts[word] += times
    counts = Counter({word: n for word, n in counts.items() if not _is_number(word) or tokenizer.is_word(word)})
    if not counts:
        remedy = "Give running text, an interlinear text, or `word<TAB>count` lines."
        raise bad_input("this file has no words", remedy, corpus)
    if corpus.unspaced is None:
        _check_spaces(counts, tokenizer, corpus)
    return counts


def _is_number(word: str) -> bool:
    return word[0].isdigit() and not any(map(str.isalpha, word))


def _check_spaces(counts: Counter[str], tokenizer: Tokenizer, corpus: CorpusFile) -> None:
    """Refuse a text whose "words" are mostly whole phrases of a script without spaces."""
    first = list(counts)[:CHECKED_TYPES]
    phrases = [word for word in first if tokenizer.looks_unspaced(word)]
    if 2 * sum(map(len, phrases)) > sum(map(len, first)):
        cause = f"this text seems to have no spaces between its words, as in `{phrases[0][:20]}`"
        raise bad_input(cause, "Add `--unspaced` to have them found, or `--spaced` if these are words.", corpus)
