"""The attentional encoder-decoder of Lane and Bird (2020), after Bahdanau et al. (2014) and Sennrich et al. (2016)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import torch
from torch import Tensor, nn

from fstkit.neural.morph_units import MorphUnit, TrainingExample
from fstkit.neural.network import EDGE, UNKNOWN, Network, Step, TokenVocabulary
from fstkit.neural.order import END, Place, explore
from fstkit.neural.settings import Settings
from fstkit.neural.tokens import tag_tokens
from fstkit.orthography.letters import LetterSplitter

LABEL = "\t"
"""Starts each token that is not a letter."""

Name = tuple[str, ...]


def names(tags: Mapping[str, str]) -> dict[str, Name]:
    """Return the tokens of each key. Morphs that share a tag, as all nouns may, are named by their keys."""
    uses = Counter(tags.values())
    split = {key: tag_tokens(tag) if tag and uses[tag] == 1 else [LABEL + key] for key, tag in tags.items()}
    return {key: tuple(LABEL + token for token in tokens) for key, tokens in split.items()}


def tokens(example: TrainingExample, letters: LetterSplitter, named: Mapping[str, Name]) -> list[str]:
    return [*(token for unit in example.units for token in (*letters(unit.spelled), *named[unit.key])), END]


def _moves(vocabulary: TokenVocabulary) -> list[dict[int, int]]:
    order, named = vocabulary.order, names(vocabulary.tags) | {END: (END,)}
    numbers = {token: number for number, token in enumerate(vocabulary.target)}
    letters = [number for token, number in numbers.items() if token and not token.startswith(LABEL)]

    def moves(state: tuple[Place, Name]) -> Iterator[tuple[int, tuple[Place, Name] | None]]:
        place, begun = state
        if not begun and (spelling := order.after_letter(place)):
            yield from ((number, (spelling, ())) for number in letters)
        for key in order.moves[place[0]].keys() & named.keys():
            name = named[key]
            after = order.after_key(place, key)
            if not after or name[: len(begun)] != begun:
                continue
            longer = name[: len(begun) + 1]
            if key == END:
                yield numbers[END], None
            elif longer == name:
                yield numbers[longer[-1]], (after, ())
            else:
                yield numbers[longer[-1]], (place, longer)

    start: tuple[Place, Name] = ((0, False), ())
    return explore(start, lambda state: sorted(moves(state), key=lambda move: move[0]))


class EncoderDecoder(Network):
    """A bidirectional GRU, and a decoder of two GRU cells with additive attention between them."""

    def __init__(self, settings: Settings, vocabulary: TokenVocabulary) -> None:
        super().__init__(settings, vocabulary, _moves(vocabulary))
        self._letters, self._names = LetterSplitter(vocabulary.letters), names(vocabulary.tags)
        self._keys = {name: key for key, name in self._names.items()}
        embedding, hidden = settings.embedding, settings.hidden
        dropouts = nn.Dropout1d(settings.token_dropout), nn.Dropout(settings.dropout)
        self.embed_source = nn.Sequential(nn.Embedding(len(vocabulary.source) + 2, embedding), *dropouts)
        self.embed_target = nn.Sequential(nn.Embedding(len(vocabulary.target), embedding), *dropouts)
        self.encoder = nn.GRU(embedding, hidden, settings.layers, batch_first=True, bidirectional=True)
        self.encoded = nn.Sequential(nn.LayerNorm(2 * hidden), nn.Dropout(settings.dropout))
        self.first_state = nn.Sequential(nn.Linear(2 * hidden, hidden), nn.LayerNorm(hidden), nn.Tanh())
        self.before_attention = nn.GRUCell(embedding, hidden)
        self.after_attention = nn.GRUCell(2 * hidden, hidden)
        self.key = nn.Linear(2 * hidden, hidden // 2)
        self.query = nn.Sequential(nn.Linear(hidden, hidden // 2), nn.LayerNorm(hidden // 2))
        self.energy = nn.Linear(hidden // 2, 1, bias=False)
        self.output = nn.Sequential(
            nn.Linear(embedding + 3 * hidden, 2 * embedding),
            nn.LayerNorm(2 * embedding),
            nn.Tanh(),
            nn.Linear(2 * embedding, len(vocabulary.target)),
        )

    def source(self, word: str) -> list[int]:
        return [*(self.source_numbers.get(letter, UNKNOWN) for letter in self._letters(word)), EDGE]

    def target(self, example: TrainingExample) -> list[str]:
        return tokens(example, self._letters, self._names)

    def units(self, word: str, tokens: Sequence[str]) -> tuple[MorphUnit, ...]:
        units, spelled = [], ""
        name: Name = ()
        for token in tokens:
            if not token.startswith(LABEL):
                spelled += token
                continue
            name = (*name, token)
            if name in self._keys:
                units.append(MorphUnit(self._keys[name], spelled))
                spelled, name = "", ()
        return tuple(units)

    def forward(self, source: Tensor, previous: Tensor, states: Tensor) -> Tensor:
        contexts, keys, memory = self._encode(source)
        steps = []
        for embedded in self.embed_target(previous).unbind(1):
            features, memory = self._step(embedded, memory, contexts, keys)
            steps.append(features)
        logits: Tensor = self.output(torch.stack(steps, 1))
        return logits

    def start(self, source: Tensor, width: int) -> tuple[Step, Tensor, int]:
        contexts, keys, first = (part.repeat_interleave(width, 0) for part in self._encode(source))

        def step(time: int, previous: Tensor, states: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
            features, memory = self._step(self.embed_target(previous), memory, contexts, keys)
            return self.output(features), memory

        return step, first, 3 * source.shape[1] + int(self.distance[0]) + 30

    def _encode(self, source: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        contexts = self.encoded(self.encoder(self.embed_source(source))[0])
        return contexts, self.key(contexts), self.first_state(contexts.mean(1))

    def _step(self, embedded: Tensor, memory: Tensor, contexts: Tensor, keys: Tensor) -> tuple[Tensor, Tensor]:
        memory = self.before_attention(embedded, memory)
        weights = self.energy(torch.tanh(keys + self.query(memory)[:, None])).softmax(1)
        context = (weights.mT @ contexts)[:, 0]
        memory = self.after_attention(context, memory)
        return torch.cat([embedded, memory, context], 1), memory
