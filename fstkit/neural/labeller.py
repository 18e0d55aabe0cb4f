"""A model that labels each character with what the machine wrote there.

A label is a list of atoms: copy this character into the root, write another one, end a morph, or end the word.
In `karrowen`, the `a` ends the pronominal, the two `r`s write `d` and nothing, and `o`, `w` and `e` are copied.
Copying is what lets it read a root that it has never seen.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

import torch
from torch import Tensor, nn

from fstkit.neural.morph_units import MorphUnit, TrainingExample
from fstkit.neural.network import EDGE, FORBIDDEN, UNKNOWN, Network, Step, TokenVocabulary
from fstkit.neural.order import DONE, END, Order, Place, explore
from fstkit.neural.settings import Settings

COPY, WRITE, KEY, BETWEEN = "=", "+", ":", "\t"
LENGTHS = 10
"""How many lengths of a listed root, and distances to a repeated character, are told apart."""


def labels(example: TrainingExample) -> list[str]:
    """Return a label for the word's start, each of its characters, and its end."""
    word = example.word
    atoms: list[list[str]] = [[] for _ in range(len(word) + 2)]
    start = 0
    for key, spelled, end in example.units:
        assert end is not None
        place = end + (start == len(word))
        if spelled and start == end:
            atoms[place] += [WRITE + character for character in spelled]
        elif spelled:
            for offset, edits in enumerate(_edits(word[start:end], spelled), start + 1):
                atoms[offset] += edits
        atoms[place].append(KEY + key)
        start = end
    atoms[-1].append(KEY + END)
    return [BETWEEN.join(label) for label in atoms]


@lru_cache(1 << 14)
def _edits(surface: str, spelled: str) -> list[list[str]]:
    """Return the atoms for each character of a root's surface."""
    if spelled.startswith(surface):
        return [[COPY]] * (len(surface) - 1) + [[COPY, *(WRITE + character for character in spelled[len(surface) :])]]
    edits: list[list[str]] = [[] for _ in surface]
    for kind, start, end, its_start, its_end in SequenceMatcher(None, surface, spelled, False).get_opcodes():
        if kind == "equal":
            for index in range(start, end):
                edits[index].append(COPY)
        else:
            edits[min(start, len(surface) - 1)] += [WRITE + character for character in spelled[its_start:its_end]]
    return edits


def stems(examples: Sequence[TrainingExample], headwords: Collection[str]) -> list[str]:
    """Return the shapes that listed roots have in the examples."""
    found = {
        word[before.end : unit.end]
        for word, units in examples
        for before, unit in pairwise((MorphUnit("", "", 0), *units))
        if unit.spelled in headwords
    }
    return sorted(found - {""})


def _moves(order: Order, targets: Sequence[str]) -> list[dict[int, int]]:
    def moves(start: Place) -> Iterator[tuple[int, Place | None]]:
        for number, label in enumerate(targets):
            place: Place | None = start
            for atom in filter(None, label.split(BETWEEN)):
                place = place and (order.after_key(place, atom[1:]) if atom[0] == KEY else order.after_letter(place))
            if place:
                yield number, None if place[0] == DONE else place

    return explore((0, False), moves)


class Labeller(Network):
    """A bidirectional LSTM. Each label also depends on the one before it, and on how far the template has come.

    Two things would take it long to learn, so each character comes with them: the lengths of the longest listed roots
    that start and end there, and which characters nearby are the same, as they are in reduplication.
    """

    is_last: Tensor

    def __init__(self, settings: Settings, vocabulary: TokenVocabulary) -> None:
        super().__init__(settings, vocabulary, _moves(vocabulary.order, vocabulary.target))
        hidden, size = settings.hidden, len(vocabulary.target)
        self.characters = nn.Embedding(len(vocabulary.source) + 2, settings.embedding)
        self.roots = nn.Embedding(LENGTHS**2, settings.embedding)
        self.repeats = nn.Linear(2 * LENGTHS + 1, settings.embedding)
        self._stems = set(vocabulary.stems)
        self._beginnings = {stem[:end] for stem in vocabulary.stems for end in range(1, len(stem) + 1)}
        self.lstm = nn.LSTM(3 * settings.embedding, hidden, settings.layers, batch_first=True, bidirectional=True)
        self.context = nn.Sequential(nn.LayerNorm(2 * hidden), nn.Dropout(settings.dropout), nn.Linear(2 * hidden, 128))
        self.previous = nn.Embedding.from_pretrained(torch.zeros(size, 128), freeze=False)
        self.progress = nn.Embedding.from_pretrained(torch.zeros(len(self.table), 128), freeze=False)
        self.output = nn.Sequential(nn.ReLU(), nn.Linear(128, size))
        ends = [label.split(BETWEEN)[-1] == KEY + END for label in vocabulary.target]
        self.register_buffer("is_last", torch.tensor(ends), persistent=False)

    def source(self, word: str) -> list[int]:
        starting, ending = [0] * len(word), [0] * len(word)
        for start in range(len(word)):
            for end in range(start + 1, len(word) + 1):
                text = word[start:end]
                if text not in self._beginnings:
                    break
                if text in self._stems:
                    starting[start] = min(len(text), LENGTHS - 1)
                    ending[end - 1] = max(ending[end - 1], starting[start])
        numbers = (self.source_numbers.get(character, UNKNOWN) for character in word)
        return [
            EDGE,
            *((n * LENGTHS + a) * LENGTHS + b for n, a, b in zip(numbers, starting, ending, strict=True)),
            EDGE,
        ]

    def target(self, example: TrainingExample) -> list[str]:
        return labels(example)

    def units(self, word: str, tokens: Sequence[str]) -> tuple[MorphUnit, ...]:
        units, spelled = [], ""
        for place, label in enumerate(tokens):
            for atom in filter(None, label.split(BETWEEN)):
                if atom[0] != KEY:
                    spelled += atom[1:] or word[max(place - 1, 0) : place]
                elif atom != KEY + END:
                    key = atom.removeprefix(KEY)
                    is_spelled = key in self.vocabulary.order.spelled
                    units.append(MorphUnit(key, (spelled or word) if is_spelled else "", min(place, len(word))))
                    spelled = ""
        return tuple(units)

    def forward(self, source: Tensor, previous: Tensor, states: Tensor) -> Tensor:
        return self._logits(self._encode(source), previous, states)

    def start(self, source: Tensor, width: int) -> tuple[Step, Tensor, int]:
        # A word that is too short for the morphs that every word has gets more places at its end.
        source = nn.functional.pad(source, (0, max(0, int(self.distance[0]) - source.shape[1])), value=EDGE)
        contexts, length = self._encode(source), source.shape[1]

        def step(time: int, previous: Tensor, states: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
            logits = self._logits(contexts[:, time].repeat_interleave(width, 0), previous, states)
            return logits.masked_fill(self.is_last != (time == length - 1), FORBIDDEN / 4), memory

        return step, source.new_zeros(len(source) * width), length

    def _encode(self, source: Tensor) -> Tensor:
        characters = source // LENGTHS**2
        nearby = nn.functional.pad(characters, (LENGTHS, LENGTHS), value=-1).unfold(1, 2 * LENGTHS + 1, 1)
        same = (nearby == characters[..., None]).float()
        # One character recurs by chance, so a repeat is a match that its neighbour has at the same distance.
        beside = nn.functional.pad(same, (0, 0, 1, 1))
        repeats = self.repeats(same * (beside[:, :-2] + beside[:, 2:]))
        inputs = torch.cat([self.characters(characters), self.roots(source % LENGTHS**2), 4 * repeats], 2)
        contexts: Tensor = self.context(self.lstm(inputs)[0])
        return contexts

    def _logits(self, contexts: Tensor, previous: Tensor, states: Tensor) -> Tensor:
        logits: Tensor = self.output(contexts + self.previous(previous) + self.progress(states))
        return logits
