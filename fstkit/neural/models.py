"""Making a network for some examples, and keeping it in a safetensors file. Loading runs no code."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import safetensors.torch
import torch
from torch import Tensor

from fstkit.errors import bad_input
from fstkit.files import StrPath, read_bytes, replacing
from fstkit.grammar.alphabet import nfd
from fstkit.machine.analysis import tag_text
from fstkit.machine.machine import Machine
from fstkit.neural import encoder_decoder, labeller
from fstkit.neural.network import Network, Vocabulary
from fstkit.neural.order import END, Order
from fstkit.neural.settings import ENCODER_DECODER, LABELLER, Settings
from fstkit.neural.units import Example

FORMAT, VERSION = "fstkit model", 1
ARCHITECTURES = {LABELLER: labeller.Labeller, ENCODER_DECODER: encoder_decoder.EncoderDecoder}
MAX_WEIGHTS = 500_000_000


def new_network(settings: Settings, examples: Sequence[Example], order: Order, machine: Machine) -> Network:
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
    vocabulary = Vocabulary(sorted(source), sorted({END, *target}), order, used, list(machine.letters), stems)
    return ARCHITECTURES[settings.architecture](settings, vocabulary)


def describe(network: Network) -> dict[str, Any]:
    vocabulary = network.vocabulary._asdict() | {"order": asdict(network.vocabulary.order)}
    return {"format": FORMAT, "version": VERSION, "settings": asdict(network.settings), "vocabulary": vocabulary}


def save_tensors(path: StrPath, description: Mapping[str, Any], tensors: Mapping[str, Tensor]) -> None:
    text = torch.frombuffer(bytearray(json.dumps(description).encode()), dtype=torch.uint8)
    with replacing(path) as scratch:
        plain = {name: tensor.detach().cpu().contiguous().clone() for name, tensor in tensors.items()}
        scratch.write_bytes(safetensors.torch.save({"description": text, **plain}))


def load_tensors(path: StrPath) -> tuple[Any, dict[str, Tensor]]:
    try:
        tensors = safetensors.torch.load(read_bytes(path, limit=1 << 32))
        return json.loads(tensors.pop("description").numpy().tobytes()), tensors
    except (safetensors.SafetensorError, ValueError, KeyError, TypeError):
        raise _damaged(path) from None


def save_network(network: Network, path: StrPath) -> None:
    save_tensors(path, describe(network), network.state_dict())


def load_network(path: StrPath) -> Network:
    description, tensors = load_tensors(path)
    try:
        if description["format"] != FORMAT:
            raise ValueError
        if description["version"] > VERSION:
            raise bad_input("a newer fstkit trained this model", "Upgrade fstkit.", path)
        settings = Settings(**description["settings"])
        if settings.layers * settings.hidden * (settings.hidden + settings.embedding) > MAX_WEIGHTS // 20:
            raise ValueError
        fields = description["vocabulary"]
        network = ARCHITECTURES[settings.architecture](
            settings, Vocabulary(**fields | {"order": Order(**fields["order"])})
        )
        network.load_state_dict(tensors)
    except (ValueError, LookupError, TypeError, RuntimeError, AttributeError):
        raise _damaged(path) from None
    return network.to(device()).eval()


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def _damaged(path: StrPath) -> Exception:
    return bad_input("this is not an fstkit model, or it is damaged", "Run `fstkit bootstrap` again.", path)
