"""Making a network for some examples, and keeping it in a safetensors file. Loading runs no code."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import torch
from torch import Tensor

from fstkit.files import StrPath
from fstkit.files.archives import NamedArrays
from fstkit.grammar.alphabet import nfd
from fstkit.machine.analysis import tag_text
from fstkit.machine.machine import Machine
from fstkit.neural import encoder_decoder, labeller
from fstkit.neural.morph_units import TrainingExample
from fstkit.neural.network import Network, TokenVocabulary
from fstkit.neural.order import END, Order
from fstkit.neural.settings import ENCODER_DECODER, LABELLER, Settings
from fstkit.neural.stored import MODEL

ARCHITECTURES = {LABELLER: labeller.Labeller, ENCODER_DECODER: encoder_decoder.EncoderDecoder}
MAX_WEIGHTS = 500_000_000


def new_network(settings: Settings, examples: Sequence[TrainingExample], order: Order, machine: Machine) -> Network:
    """Return an untrained network, which can write only the morphs that the examples have."""
    tags = {symbol.morph.id: tag_text(symbol.morph) for symbol in machine.lexicon.symbols if symbol.morph}
    stems = []
    used = {key: tags.get(key, key) for key in sorted({unit.key for example in examples for unit in example.units})}
    if settings.architecture == LABELLER:
        source = {character for example in examples for character in example.word}
        target = {label for example in examples for label in labeller.labels(example)}
        stems = labeller.stems(examples, {nfd(headword) for headword, _ in machine.lexicon.roots})
    else:
        split = machine.orthography.split
        source = {letter for example in examples for letter in split(example.word)}
        spellings = {unit.spelled for example in examples for unit in example.units}
        target = {letter for spelling in spellings for letter in split(spelling)}
        target |= {token for name in encoder_decoder.names(used).values() for token in name}
    vocabulary = TokenVocabulary(sorted(source), sorted({END, *target}), order, used, list(machine.letters), stems)
    return ARCHITECTURES[settings.architecture](settings, vocabulary)


def describe(network: Network) -> dict[str, Any]:
    vocabulary = network.vocabulary._asdict() | {"order": asdict(network.vocabulary.order)}
    return {"settings": asdict(network.settings), "vocabulary": vocabulary}


def as_arrays(tensors: Mapping[str, Tensor]) -> NamedArrays:
    return {name: tensor.detach().cpu().contiguous().numpy() for name, tensor in tensors.items()}


def as_tensors(arrays: NamedArrays) -> dict[str, Tensor]:
    return {name: torch.tensor(array) for name, array in arrays.items()}


def save_network(network: Network, path: StrPath) -> None:
    MODEL.save(path, describe(network), as_arrays(network.state_dict()))


def load_network(path: StrPath) -> Network:
    with MODEL.open(path) as (description, arrays):
        settings = Settings(**description["settings"])
        if settings.layers * settings.hidden * (settings.hidden + settings.embedding) > MAX_WEIGHTS // 20:
            raise ValueError
        fields = description["vocabulary"]
        network = ARCHITECTURES[settings.architecture](
            settings, TokenVocabulary(**fields | {"order": Order(**fields["order"])})
        )
        network.load_state_dict(as_tensors(arrays))
    return network.to(device()).eval()


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
