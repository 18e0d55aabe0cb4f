"""Analysing text as it arrives, block by block, so that memory does not grow with its length."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from fstkit.machine.imported import ImportedMachine
from fstkit.machine.machine import INTERPRETED_WORDS, Machine
from fstkit.machine.output_formats import FORMATS
from fstkit.machine.text import AnalyzedWord, AnalyzeMany, analyze_lines
from fstkit.orthography.tokenizer import Tokenizer


def analyze_stream(
    machine: Machine,
    blocks: Iterable[str],
    style: str,
    *,
    best: bool = False,
    analyze_many: AnalyzeMany | None = None,
    tokenizer: Tokenizer | None = None,
) -> Iterator[Iterable[bytes]]:
    """Yield each block's output as pieces of UTF-8. `analyze_many` and `tokenizer` replace the machine's own."""
    tokenizer = tokenizer or machine.orthography.tokenizer()
    bulk, seen = None, 0
    may_be_bulk = style == "tsv" and not analyze_many and not isinstance(machine, ImportedMachine)
    for block in tokenizer.blocks(blocks):
        seen += len(block)
        if may_be_bulk and seen > 20 * INTERPRETED_WORDS:
            from fstkit.machine.bulk import BulkAnalyzer

            bulk = bulk or BulkAnalyzer(machine, best=best)
            yield bulk.tsv(tokenizer.words(block))
        else:
            lines = analyze_lines(tokenizer, analyze_many or machine.analyze_many, block)
            shown = ([AnalyzedWord(text, found[:1]) for text, found in line] if best else line for line in lines)
            yield (FORMATS[style](line).encode(errors="replace") for line in shown)
