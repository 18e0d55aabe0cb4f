"""Analysing text as it arrives, block by block, so that memory does not grow with its length."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from fstkit.collector import collector_paused
from fstkit.machine import output_formats as formats
from fstkit.machine import tagger_formats as taggers
from fstkit.machine.imported import ImportedMachine, TaggedString
from fstkit.machine.machine import INTERPRETED_WORDS, Machine
from fstkit.machine.tagger_formats import Printable
from fstkit.machine.text import AnalyzedWord, AnalyzeMany, analyze_lines
from fstkit.orthography.signs import unicode_pattern
from fstkit.orthography.tokenizer import Tokenizer

if TYPE_CHECKING:
    from fstkit.machine.bulk import BulkAnalyzer

MAX_SIGNS = 4
"""The longest run of punctuation that is looked up as one word, such as `...` or `--`."""


def analyze_stream(
    machine: Machine,
    blocks: Iterable[str],
    style: str,
    *,
    best: bool = False,
    weights: bool = False,
    analyze_many: AnalyzeMany | None = None,
    tokenizer: Tokenizer | None = None,
) -> Iterator[Iterable[bytes]]:
    """Yield each block's output as pieces of UTF-8. `analyze_many`, a model's, and `tokenizer` replace the machine's.

    `weights` adds each analysis's weight to the formats that do not have it anyway.
    """
    tokenizer = tokenizer or machine.orthography.tokenizer()
    printer = _Printer(machine, tokenizer, style, best=best, weights=weights, analyze_many=analyze_many)
    for block in tokenizer.blocks(blocks):
        yield printer.output(block)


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
        self._best, self._weights, self._model = best, weights, analyze_many
        self._seen = 0
        self._between = cache(self._gap)
        writers: dict[str, Callable[[str, Sequence[Printable]], str]] = {
            "tsv": partial(formats.tsv_lines, confidences=bool(analyze_many), weights=weights),
            "unimorph": partial(formats.unimorph_lines, weights=weights),
            "cg": taggers.cg_cohort,
            "apertium": partial(taggers.apertium_unit, weights=weights),
        }
        self._write = writers.get(style)

    def output(self, block: str) -> Iterable[bytes]:
        self._seen += len(block)
        is_plain_tsv = self._style == "tsv" and not (self._model or self._weights or self._machine.is_imported)
        if is_plain_tsv and self._seen > 20 * INTERPRETED_WORDS:
            return self._bulk.tsv(self._tokenizer.words(block))
        if not self._write:
            return (line.encode(errors="replace") for line in self._by_line(block))
        with collector_paused():
            if self._style in ("cg", "apertium"):
                text = self._with_punctuation(block)
            else:
                words = self._tokenizer.words(block)
                text = "".join(map(self._written(words).__getitem__, words))
        return [text.encode(errors="replace")]

    @cached_property
    def _bulk(self) -> BulkAnalyzer:
        from fstkit.machine.bulk import BulkAnalyzer

        return BulkAnalyzer(self._machine, best=self._best)

    def _by_line(self, block: str) -> Iterator[str]:
        for line in analyze_lines(self._tokenizer, self._model or self._machine.analyze_many, block):
            shown = [AnalyzedWord(text, found[:1]) for text, found in line] if self._best else line
            if self._style == "jsonl":
                yield formats.as_jsonl(shown)
            else:
                yield formats.as_text(shown, weights=self._weights or self._machine.is_imported)

    def _written(self, words: Iterable[str]) -> dict[str, str]:
        assert self._write
        distinct = list(dict.fromkeys(words))
        found = self._analyses(distinct)
        shown = [analyses[:1] for analyses in found] if self._best else found
        return dict(zip(distinct, map(self._write, distinct, shown), strict=True))

    def _analyses(self, words: Sequence[str]) -> Sequence[Sequence[Printable]]:
        if not isinstance(self._machine, ImportedMachine):
            return list((self._model or self._machine.analyze_many)(words))
        if self._model:
            return [list(map(TaggedString.of, analyses)) for analyses in self._model(words)]
        return self._machine.typed_strings(words)

    def _with_punctuation(self, block: str) -> str:
        tokens = list(self._tokenizer.tokens(block))
        written = self._written(word for _, word in tokens if word) | {"": ""}
        return "".join([self._between(gap) + written[word] for gap, word in tokens])

    def _gap(self, text: str) -> str:
        """Write the spaces and signs between two words. A sign that the grammar lists is analysed like a word."""
        signs, pieces = unicode_pattern(r"\X").findall(text), []
        while signs:
            runs = ("".join(signs[:size]) for size in range(min(MAX_SIGNS, len(signs)), 0, -1))
            known = next((run for run in runs if run == run.strip() and self._tokenizer.is_word(run)), "")
            pieces.append(self._written([known])[known] if known else self._unlisted(signs[0]))
            del signs[: len(unicode_pattern(r"\X").findall(known)) or 1]
        return "".join(pieces)

    def _unlisted(self, sign: str) -> str:
        is_blank = sign.isspace() or not sign[0].isprintable()
        if self._style == "cg":
            return "" if is_blank else taggers.cg_sign(sign)
        # lt-proc leaves a sign between the units if the dictionary lacks it.
        is_left = is_blank or (isinstance(self._machine, ImportedMachine) and self._machine.is_apertiums)
        return taggers.apertium_text(sign) if is_left else taggers.apertium_sign(sign)
