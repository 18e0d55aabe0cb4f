"""Examples as tensors. The words of a batch have one length, so a word is read the same in any company."""

from __future__ import annotations

import hashlib
import random
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
import torch
from torch import Tensor

from fstkit.neural.morph_units import TrainingExample
from fstkit.neural.network import Network

Batch = tuple[Tensor, Tensor]


class Batches:
    """Examples that the network cannot write, as held-out ones may be, are left out."""

    def __init__(self, network: Network, examples: Sequence[TrainingExample]) -> None:
        rows: dict[int, list[tuple[list[int], list[int]]]] = {}
        keys, numbers = network.vocabulary.tags, network.target_numbers
        for example in examples:
            if all(unit.key in keys for unit in example.units):
                target = [numbers.get(token, -1) for token in network.target(example)]
                source = network.source(example.word)
                if -1 not in target:
                    rows.setdefault(len(source), []).append((source, target))
        self._groups = [_stacked(rows[length]) for length in sorted(rows)]
        self._size, self._device = network.settings.batch, network.table.device

    def __len__(self) -> int:
        return sum(len(source) for source, _ in self._groups)

    def digest(self) -> str:
        return hashlib.sha256(b"".join(part.numpy().tobytes() for group in self._groups for part in group)).hexdigest()

    def epoch(self, seed: int) -> Iterator[Batch]:
        shuffler = torch.Generator().manual_seed(seed)
        picks = [
            (group, rows)
            for group in self._groups
            for rows in torch.randperm(len(group[0]), generator=shuffler).split(self._size)
        ]
        random.Random(seed).shuffle(picks)
        for (source, target), rows in picks:
            targets = target[rows]
            length = int(targets.any(0).nonzero().max()) + 2
            yield source[rows].to(self._device).long(), targets[:, :length].to(self._device).long()

    def endless(self, seed: int) -> Iterator[Batch]:
        return (batch for number in count() for batch in self.epoch(seed % 2**32 * 1_000_003 + number))


def _stacked(rows: Sequence[tuple[list[int], list[int]]]) -> Batch:
    longest = max(len(target) for _, target in rows)
    sources = np.array([source for source, _ in rows], np.int32)
    targets = np.array([target + [0] * (longest - len(target)) for _, target in rows], np.int32)
    return torch.from_numpy(sources), torch.from_numpy(targets)
