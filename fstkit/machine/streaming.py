"""Analysing text as it arrives, block by block, so that memory does not grow with its length."""

from __future__ import annotations

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain, count, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from fstkit.machine import output_formats as formats
from fstkit.machine import tagger_formats as taggers
from fstkit.machine.analysis import Analysis
from fstkit.machine.format_parts import WordFormat
from fstkit.machine.imported import ImportedMachine, TaggedString
from fstkit.machine.machine import Machine
from fstkit.machine.text import AnalyzeMany
from fstkit.orthography.signs import unicode_pattern
from fstkit.orthography.tokenizer import Tokenizer

if TYPE_CHECKING:
    from fstkit.machine.bulk import BulkLookup
    from fstkit.machine.writing_kernel import WrittenWords

MAX_SIGNS = 4
"""The longest run of punctuation that is looked up as one word, such as `...` or `--`."""
WITH_PUNCTUATION = ("cg", "apertium")
LONG_BLOCK = 1 << 14
"""After a block of so many characters, more is likely to be waiting, so its answer may wait for that to be read."""
WORDS_A_PIECE = 1024
REMEMBERED = 1 << 14
MAX_KEPT_BYTES = 1 << 26
MOSTLY_NEW = 0.9
BYTES_AN_ENTRY = 150
"""About what a word and its text take in a dictionary, besides the text's own bytes."""


def analyze_stream(
    machine: Machine,
    blocks: Iterable[str],
    style: str,
    *,
    best: bool = False,
    weights: bool = False,
    analyze_many: AnalyzeMany | None = None,
    tokenizer: Tokenizer | None = None,
) -> Iterator[Iterable[Any]]:
    """Yield each block's output as pieces of UTF-8. `analyze_many`, a model's, and `tokenizer` replace the machine's.

    `weights` adds each analysis's weight to the formats that do not have it anyway.
    """
    tokenizer = tokenizer or machine.orthography.tokenizer()
    printer = _Printer(machine, tokenizer, style, best=best, weights=weights, analyze_many=analyze_many)
    return printer.outputs(tokenizer.blocks(blocks))


def word_format(machine: Machine, style: str, *, weights: bool = False, confidences: bool = False) -> WordFormat:
    formats_by_style = {
        "text": lambda: formats.column_format(weights=weights or machine.is_imported),
        "tsv": lambda: formats.tsv_format(confidences=confidences, weights=weights),
        "jsonl": formats.jsonl_format,
        "unimorph": lambda: formats.unimorph_format(weights=weights),
        "cg": lambda: taggers.cg_format(is_imported=machine.is_imported),
        "apertium": lambda: taggers.apertium_format(is_imported=machine.is_imported, weights=weights),
    }
    return formats_by_style[style]()


class _Memory:
    """Numbers words as they are first met. `texts` has what is written for each, once its block is answered."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        self.texts: list[bytes] = []
        self.size = 0

    def meet(self, words: list[str]) -> tuple[list[int], list[str]]:
        """Return the words' numbers, and the words that are new."""
        known = len(self.numbers)
        numbers = list(map(self.numbers.__getitem__, words))
        return numbers, list(islice(reversed(self.numbers), len(self.numbers) - known))[::-1]

    def add(self, texts: list[bytes]) -> None:
        self.texts += texts
        self.size += sum(map(len, texts)) + BYTES_AN_ENTRY * len(texts)


class _Block(NamedTuple):
    """Some text's words, as their `numbers` in a `memory`. Where the format shows them, it has its `gaps` or `lines`.

    A gap comes before each word, and one after the last.
    """

    numbers: Sequence[int]
    new: list[str]
    memory: _Memory
    gaps: Sequence[str] = ()
    lines: Sequence[list[str]] = ()


class _Printer:
    """Looks up and writes each distinct word once, for as long as words recur and their texts have room."""

    def __init__(
        self,
        machine: Machine,
        tokenizer: Tokenizer,
        style: str,
        *,
        best: bool,
        weights: bool,
        analyze_many: AnalyzeMany | None,
    ) -> None:
        self._machine, self._tokenizer, self._style = machine, tokenizer, style
        self._best, self._model = best, analyze_many
        self._format = word_format(machine, style, weights=weights, confidences=bool(analyze_many))
        self._memory = _Memory()
        self._between = lru_cache(REMEMBERED)(self._gap)
        self._left_to_python = lru_cache(REMEMBERED // 16)(lambda word: self._plainly([word])[0])

    def outputs(self, texts: Iterable[str]) -> Iterator[Iterable[Any]]:
        """Answer in plain Python until the bulk lookup pays, and from then on with that."""
        rest = iter(texts)
        for text in filter(None, rest):
            block = self._split(text)
            if not self._model and self._machine.takes_bulk(len(block.new)):
                yield from self._in_bulk(block, len(text), rest)
                return
            yield self._arranged(block, self._plainly(block.new))

    def _in_bulk(self, first: _Block, length: int, texts: Iterable[str]) -> Iterator[Iterable[Any]]:
        """Answer a block that was split from a text of some length, and then further texts."""
        from fstkit.machine.overlap import Overlap

        def batches() -> Iterator[tuple[_Block, Any] | None]:
            yield first, self._bulk.prepare(first.new)
            if length < LONG_BLOCK:
                yield None
            for text in texts:
                if text:
                    block = self._split(text)
                    yield block, self._bulk.prepare(block.new)
                if len(text) < LONG_BLOCK:
                    yield None

        with Overlap() as overlap:
            searched = overlap.map(self._bulk.search, batches())
            cut = (item and (item[0], self._bulk.cut(item[1])) for item in searched)
            for block, written in filter(None, overlap.map(self._bulk.write, cut)):
                yield self._from_bulk(block, written)

    @cached_property
    def _bulk(self) -> BulkLookup:
        from fstkit.machine.bulk import BulkLookup

        return BulkLookup(self._machine, self._format, best=self._best)

    def _split(self, text: str) -> _Block:
        gaps: list[str] = []
        lines: list[list[str]] = []
        if self._style in WITH_PUNCTUATION:
            words, gaps = self._tokenizer.words_and_gaps(text)
        elif self._style == "text":
            lines = self._tokenizer.lines(text)
            words = list(chain.from_iterable(lines))
        else:
            words = self._tokenizer.words(text)
        memory = self._memory
        if not memory.numbers and len(set(words)) == len(words):
            return _Block(range(len(words)), words, _Memory(), gaps, lines)
        numbers, new = memory.meet(words)
        is_list = len(new) > MOSTLY_NEW * len(words)  # its words are unlikely to come again
        if is_list or self._model or memory.size > MAX_KEPT_BYTES:  # a model's answers depend on the words around
            self._memory = _Memory()
        return _Block(numbers, new, memory, gaps, lines)

    def _from_bulk(self, block: _Block, written: WrittenWords) -> Iterable[Any]:
        left = (written.counts < 0).nonzero()[0].tolist()
        is_list = len(block.new) == len(block.numbers) > 0 and not block.lines
        if is_list and not left and not any(map(self._between, set(block.gaps))):
            return [written.text.data]
        text, ends = written.text.tobytes(), written.ends.tolist()
        texts = list(map(text.__getitem__, map(slice, ends, islice(ends, 1, None))))
        for place in left:
            texts[place] = self._left_to_python(block.new[place])
        return self._arranged(block, texts)

    def _arranged(self, block: _Block, texts: list[bytes]) -> Iterable[bytes]:
        """Put what was written for the new words, and for the others before, in the order of the text."""
        block.memory.add(texts)
        if self._style == "text":
            return [self._side_by_side(block)]
        texts = list(map(block.memory.texts.__getitem__, block.numbers))
        if block.gaps:
            pieces = [b""] * (len(block.gaps) + len(texts))
            pieces[::2], pieces[1::2] = map(self._between, block.gaps), texts
            texts = pieces
        return (b"".join(texts[start : start + WORDS_A_PIECE]) for start in range(0, len(texts), WORDS_A_PIECE))

    def _side_by_side(self, block: _Block) -> bytes:
        columns = {number: formats.Column.of(block.memory.texts[number].decode()) for number in set(block.numbers)}
        in_order, room = map(columns.__getitem__, block.numbers), shutil.get_terminal_size().columns
        return "".join([formats.side_by_side(islice(in_order, len(line)), room) for line in block.lines]).encode()

    def _plainly(self, words: list[str]) -> list[bytes]:
        found: Iterable[list[Analysis]] = self._model(words) if self._model else self._machine.decode_each(words)
        if self._model and self._machine.is_imported and self._style not in ("text", "jsonl"):
            found = ([replace(one, morphs=TaggedString.of(one).morphs) for one in analyses] for analyses in found)
        return [
            self._format.text(word, analyses[:1] if self._best else analyses).encode(errors="replace")
            for word, analyses in zip(words, found, strict=True)
        ]

    def _gap(self, text: str) -> bytes:
        """Write the spaces and signs between two words. A sign that the grammar lists is analysed like a word."""
        signs, pieces = unicode_pattern(r"\n|\X").findall(text) if text.strip(" \n") else list(text), []
        while signs:
            size = next((size for size in range(min(MAX_SIGNS, len(signs)), 0, -1) if self._is_listed(signs[:size])), 0)
            if size:
                pieces += self._plainly(["".join(signs[:size])])
            else:
                pieces.append(self._unlisted(signs[0]).encode(errors="replace"))
            del signs[: size or 1]
        return b"".join(pieces)

    def _is_listed(self, signs: list[str]) -> bool:
        run = "".join(signs)
        return run == run.strip() and "\n" not in run and self._tokenizer.is_word(run)

    def _unlisted(self, sign: str) -> str:
        is_blank = sign.isspace() or not sign[0].isprintable()
        if self._style == "cg":
            return "" if is_blank else taggers.cg_sign(sign)
        # lt-proc leaves a sign between the units if the dictionary lacks it.
        is_left = is_blank or (isinstance(self._machine, ImportedMachine) and self._machine.is_apertiums)
        return taggers.apertium_text(sign) if is_left else taggers.apertium_sign(sign)
