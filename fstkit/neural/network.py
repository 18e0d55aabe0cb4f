"""What the two architectures share: tokens that an automaton constrains, the loss, and beam search."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from fstkit.neural.morph_units import MorphUnit, ScoredUnits, TrainingExample, uncut
from fstkit.neural.order import DONE, Order
from fstkit.neural.settings import Settings

EDGE, UNKNOWN, FIRST_SOURCE = 0, 1, 2
FORBIDDEN = -1e9
NEVER = 1 << 20

Step = Callable[[int, Tensor, Tensor, Tensor], tuple[Tensor, Tensor]]
"""From the time, and each hypothesis's last token, state and memory, to its next token's logits and new memory."""


class TokenVocabulary(NamedTuple):
    """`target[0]` ends or pads a sequence. `tags` has the tag of each key, and `stems` the listed roots' shapes."""

    source: list[str]
    target: list[str]
    order: Order
    tags: dict[str, str]
    letters: list[str]
    stems: list[str]


class Network(nn.Module):
    """`table[state, token]` is the next state, or -1. The last state is the end, and `distance` the way there."""

    table: Tensor
    distance: Tensor

    def __init__(self, settings: Settings, vocabulary: TokenVocabulary, moves: list[dict[int, int]]) -> None:
        super().__init__()
        self.settings, self.vocabulary = settings, vocabulary
        self.source_numbers = {token: number for number, token in enumerate(vocabulary.source, FIRST_SOURCE)}
        self.target_numbers = {token: number for number, token in enumerate(vocabulary.target)}
        table = torch.full((len(moves) + 1, len(vocabulary.target)), -1)
        for state, row in enumerate([*moves, {0: DONE}]):
            table[state, list(row)] = torch.tensor([len(moves) if to == DONE else to for to in row.values()]).long()
        distance = torch.tensor([NEVER] * len(moves) + [0, NEVER])
        while True:
            closer = torch.minimum(distance[:-1], distance[table].amin(1) + 1)
            if closer.equal(distance[:-1]):
                break
            distance[:-1] = closer
        self.register_buffer("table", table, persistent=False)
        self.register_buffer("distance", distance, persistent=False)

    def source(self, word: str) -> list[int]:
        """Number a decomposed word's letters."""
        raise NotImplementedError

    def target(self, example: TrainingExample) -> list[str]:
        raise NotImplementedError

    def units(self, word: str, tokens: Sequence[str]) -> tuple[MorphUnit, ...]:
        """Read tokens back, as the inverse of `target`."""
        raise NotImplementedError

    def forward(self, source: Tensor, previous: Tensor, states: Tensor) -> Tensor:
        """Return the logits of every target token at once, given the right ones before it."""
        raise NotImplementedError

    def start(self, source: Tensor, width: int) -> tuple[Step, Tensor, int]:
        """Return the step of a search with `width` hypotheses a word, their first memory, and the most steps."""
        raise NotImplementedError

    def states(self, target: Tensor) -> Tensor:
        """Return the state before each token."""
        states = [target.new_zeros(len(target))]
        for tokens in target.T[:-1]:
            states.append(self.table[states[-1], tokens])
        return torch.stack(states, 1)

    def loss(self, source: Tensor, target: Tensor) -> Tensor:
        """Return the mean cross-entropy of a word. Forbidden tokens take no share, so padding costs nothing."""
        states = self.states(target)
        logits = self(source, nn.functional.pad(target[:, :-1], (1, 0)), states)
        logits = logits.masked_fill((self.table < 0)[states], FORBIDDEN)
        return cross_entropy(logits.flatten(0, 1), target.flatten(), reduction="sum") / len(source)

    @torch.inference_mode()
    def read(self, words: Sequence[str], width: int | None = None) -> list[list[ScoredUnits]]:
        """Return each decomposed word's readings, best first. `width` overrides that of the beam."""
        self.eval()
        by_length: dict[int, list[str]] = {}
        sources = {word: self.source(word) for word in words}
        for word, source in sources.items():
            by_length.setdefault(len(source), []).append(word)
        found: dict[str, list[ScoredUnits]] = {}
        for length, same in by_length.items():
            size = max(1, 1024 // length)
            for batch in (same[start : start + size] for start in range(0, len(same), size)):
                stacked = torch.tensor([sources[word] for word in batch], device=self.table.device)
                tokens, scores = self._search(stacked, width or self.settings.beam)
                found |= {
                    word: self._readings(word, *beam)
                    for word, *beam in zip(batch, tokens.tolist(), scores.tolist(), strict=True)
                }
        return [found[word] for word in words]

    def _search(self, source: Tensor, width: int) -> tuple[Tensor, Tensor]:
        step, memory, limit = self.start(source, width)
        words, size = len(source), self.table.shape[1]
        states, history = source.new_zeros(words * width), source.new_zeros(words * width, 1)
        scores = torch.full((words, width), FORBIDDEN, device=source.device)
        scores[:, 0] = 0
        for time in range(limit):
            logits, memory = step(time, history[:, -1], states, memory)
            targets = self.table[states]
            chances = logits.masked_fill(targets < 0, FORBIDDEN).log_softmax(1)
            chances = chances.masked_fill(self.distance[targets] >= limit - time, FORBIDDEN)
            scores, best = (scores.view(-1, 1) + chances).view(words, -1).topk(width)
            origins = (best // size + width * torch.arange(words, device=source.device)[:, None]).flatten()
            tokens = best.flatten() % size
            states, memory = targets[origins, tokens].clamp(min=0), memory[origins]
            history = torch.cat([history[origins], tokens[:, None]], 1)
            if ((states == len(self.table) - 1) | (scores.flatten() < FORBIDDEN / 2)).all():
                break
        return history[:, 1:].view(words, width, -1), scores

    def _readings(self, word: str, beam: list[list[int]], scores: list[float]) -> list[ScoredUnits]:
        """Merge the hypotheses that differ only in where they cut the word."""
        merged: dict[tuple[tuple[str, str], ...], ScoredUnits] = {}
        ranks = {}
        for numbers, score in zip(beam, scores, strict=True):
            if score > FORBIDDEN / 2:
                units = self.units(word, [self.vocabulary.target[number] for number in numbers])
                key = uncut(units)
                known = merged.get(key, ScoredUnits(units, 0.0))
                merged[key] = known._replace(probability=known.probability + math.exp(score))
                ranks[key] = (
                    score / (1 + sum(map(bool, numbers))) if self.settings.normalize else merged[key].probability
                )
        return [merged[key] for key in sorted(merged, key=lambda key: -ranks[key])]
