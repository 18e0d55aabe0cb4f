"""Analysing text as it arrives, block by block, so that memory does not grow with its length."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain, islice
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


class _Block(NamedTuple):
    """Some text's `words`, and the `distinct` ones. Where the format shows them, it also has its `gaps` or `lines`.

    A gap comes before each word, and one after the last.
    """

    words: list[str]
    distinct: list[str]
    gaps: Sequence[str] = ()
    lines: Sequence[list[str]] = ()


class _Printer:
    """Looks up and writes each distinct word of a block once."""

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
        self._between = lru_cache(REMEMBERED)(self._gap)
        self._left_to_python = lru_cache(REMEMBERED // 16)(lambda word: self._plainly([word])[0])

    def outputs(self, texts: Iterable[str]) -> Iterator[Iterable[Any]]:
        """Answer in plain Python until the bulk lookup pays, and from then on with that."""
        rest = iter(texts)
        for text in filter(None, rest):
            block = self._split(text)
            if not self._model and self._machine.takes_bulk(len(block.distinct)):
                yield from self._in_bulk(chain([text], rest))
                return
            yield self._arranged(block, self._plainly(block.distinct))

    def _in_bulk(self, texts: Iterable[str]) -> Iterator[Iterable[Any]]:
        from fstkit.machine.overlap import Overlap

        def batches() -> Iterator[tuple[_Block, Any] | None]:
            for text in texts:
                if text:
                    block = self._split(text)
                    yield block, self._bulk.prepare(block.distinct)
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
        return _Block(words, list(dict.fromkeys(words)), gaps, lines)

    def _from_bulk(self, block: _Block, written: WrittenWords) -> Iterable[Any]:
        left = (written.counts < 0).nonzero()[0].tolist()
        is_list = len(block.distinct) == len(block.words) and not block.lines
        if is_list and not left and not any(map(self._between, set(block.gaps))):
            return [written.text.data]
        text, ends = written.text.tobytes(), written.ends.tolist()
        texts = list(map(text.__getitem__, map(slice, ends, islice(ends, 1, None))))
        for place in left:
            texts[place] = self._left_to_python(block.distinct[place])
        return self._arranged(block, texts)

    def _arranged(self, block: _Block, texts: list[bytes]) -> Iterator[bytes]:
        """Put what was written for each distinct word in the order of the text."""
        if self._style == "text":
            yield self._side_by_side(block, texts)
            return
        if len(block.distinct) < len(block.words):
            texts = list(map(dict(zip(block.distinct, texts, strict=True)).__getitem__, block.words))
        if block.gaps:
            pieces = [b""] * (len(block.gaps) + len(texts))
            pieces[::2], pieces[1::2] = map(self._between, block.gaps), texts
            texts = pieces
        for start in range(0, len(texts), WORDS_A_PIECE):
            yield b"".join(texts[start : start + WORDS_A_PIECE])

    def _side_by_side(self, block: _Block, texts: list[bytes]) -> bytes:
        columns = dict(zip(block.distinct, map(formats.Column.of, map(bytes.decode, texts)), strict=True))
        room = shutil.get_terminal_size().columns
        return "".join([formats.side_by_side(map(columns.__getitem__, line), room) for line in block.lines]).encode()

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
