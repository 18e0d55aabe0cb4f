"""Dividing pairs 80/10/10, and writing them as parallel text for Marian or fairseq."""

from __future__ import annotations

from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from fstkit.files import StrPath, write_text
from fstkit.grammar.alphabet import nfc
from fstkit.language import LanguageLike, load
from fstkit.machine.machine import Machine
from fstkit.neural.tokens import tag_tokens
from generator.training_pairs import Pair, parts, write_pairs

SPACE_TOKEN = "▁"


class Split(NamedTuple):
    train: list[Pair]
    dev: list[Pair]
    test: list[Pair]


def split(grammar: LanguageLike, pairs: Iterable[Pair], *, seed: int = 0, by_root: bool = False) -> Split:
    """Divide pairs with no word in two parts, nor with `by_root` any root, at the cost of some readings."""
    machine = load(grammar)
    result = Split([], [], [])
    homes: dict[str, int] = {}
    for pair in pairs:
        key = next((text for text, is_tag in parts(machine, pair)[::-1] if not is_tag), "") if by_root else pair.word
        tenth = int.from_bytes(blake2b(f"{seed} {key}".encode(), digest_size=4).digest()) % 10
        part = max(tenth - 7, 0)
        if not by_root or homes.setdefault(pair.word, part) == part:
            result[part].append(pair)
    return result


def split_files(folder: StrPath, *, parallel: bool = False) -> list[Path]:
    """Return the files that `write_split` writes."""
    endings = ("tsv", "src", "trg") if parallel else ("tsv",)
    return [Path(folder, f"{name}.{ending}") for name in Split._fields for ending in endings]


def write_split(machine: Machine, parted: Split, folder: StrPath, *, parallel: bool = False) -> None:
    """Write `train.tsv`, `dev.tsv` and `test.tsv`. With `parallel`, also the tokens in `train.src`, `train.trg`..."""
    letters = machine.orthography.split
    for name, pairs in parted._asdict().items():
        write_pairs(pairs, Path(folder, f"{name}.tsv"))
        if parallel:
            write_text(Path(folder, f"{name}.src"), "".join(_line(letters(pair.word)) for pair in pairs))
            targets = ((tag_tokens(t) if is_tag else letters(t) for t, is_tag in parts(machine, p)) for p in pairs)
            lines = (_line(token for tokens in target for token in tokens) for target in targets)
            write_text(Path(folder, f"{name}.trg"), "".join(lines))


def _line(tokens: Iterable[str]) -> str:
    return nfc(" ".join(token.replace(" ", SPACE_TOKEN) for token in tokens)) + "\n"
