"""Trained models on disk: one `.npz` file each, of arrays and a JSON description. Loading runs no code."""

from __future__ import annotations

import io
import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Unpack
from zipfile import BadZipFile, ZipFile

import numpy as np

from fstkit.compiler.recipes import Recipe, RecipeOptions
from fstkit.errors import bad_input
from fstkit.files import StrPath, read_bytes, replacing
from fstkit.igt import crf, tagger
from fstkit.igt.glosser import Glosser, View, candidates
from fstkit.igt.glosser.cutting import GlossUnit
from fstkit.igt.glosser.morphology import GlossedWord
from fstkit.interlinear.inventory import Inventory

# Weights belong to the features that they were trained on, so any change to those is a new version.
# Version 2 adds a glosser's `grammar_options`.
VERSION = 2
MAX_UNPACKED_BYTES = 1 << 30
GLOSSER, TAGGER = "glosser.npz", "tagger.npz"
Arrays = Mapping[str, crf.Array]


def save_glosser(glosser: Glosser, folder: StrPath) -> None:
    description: dict[str, Any] = {
        "inventory": dict(glosser.inventory.known),
        "grammar": glosser.grammar,
        "grammar_options": glosser.grammar_options,
        "bare_punctuation": glosser.bare_punctuation,
        "links": [[*link, count] for link, count in glosser.links.items()],
    }
    arrays: dict[str, crf.Array] = {}
    for name, view in (("written", glosser.written), ("segmented", glosser.segmented)):
        if view:
            description[name] = [[*entry, count] for entry, count in view.entries.items()]
            arrays |= _arrays(view.weights, name)
    _save(Path(folder, GLOSSER), description, arrays)


@crf.collector_paused()
def load_glosser(folder: StrPath, *, grammar: str | None = None, **options: Unpack[RecipeOptions]) -> Glosser:
    """Load a glosser. `grammar` says where the grammar is now, and `options` add to those of training."""
    with _opened(Path(folder, GLOSSER), "train") as (description, arrays):

        def view(name: str) -> View:
            entries = {
                GlossedWord(_text(key), tuple(GlossUnit(*map(_text, unit)) for unit in units)): _count(count)
                for key, units, count in description[name]
            }
            if not all(entry.units and all(unit.gloss for unit in entry.units) for entry in entries):
                raise ValueError("a word has no gloss")
            return View(entries, _weights(arrays, name, candidates.MEASURES))

        if (grammar or options) and not description["grammar"]:
            raise bad_input("this model was trained without a grammar", "Train it again with `--grammar`.", folder)
        return Glosser(
            Inventory(dict(description["inventory"])),
            {(_text(word), _text(stem)): _count(count) for word, stem, count in description["links"]},
            view("written"),
            view("segmented") if "segmented" in description else None,
            grammar or _text(description["grammar"]),
            bool(description["bare_punctuation"]),
            Recipe().with_options(**description.get("grammar_options", {})).with_options(**options).options,
        )


def save_tagger(model: tagger.Tagger, folder: StrPath) -> None:
    description = {"inventory": dict(model.inventory.known), "lexicon": model.lexicon, "system": model.system}
    arrays = _arrays(model.weights, "crf") | {"first_pass": model.first_pass.astype(np.float16)}
    _save(Path(folder, TAGGER), description, arrays)


def load_tagger(folder: StrPath) -> tagger.Tagger:
    with _opened(Path(folder, TAGGER), "train-tagger") as (description, arrays):
        model = tagger.Tagger(
            Inventory(dict(description["inventory"])),
            {word: {tag: _count(n) for tag, n in tags.items()} for word, tags in description["lexicon"].items()},
            _finite(arrays["first_pass"]).ravel(),
            _weights(arrays, "crf", tagger.MEASURES),
            tagger.OVERRIDES[tagger.OVERRIDES.index(description["system"])],
        )
        names, parts = model.tagset
        if len(model.first_pass) <= len(names) + parts.items.max() + 1:
            raise ValueError("too few weights")
        return model


def _arrays(weights: crf.Weights, name: str) -> dict[str, crf.Array]:
    return {f"{name}_table": weights.table.astype(np.float16), f"{name}_network": weights.network}


def _weights(arrays: Arrays, name: str, measures: int) -> crf.Weights:
    """The compiled code does not check its indices, so the shapes are checked here."""
    table, network = _finite(arrays[f"{name}_table"]), _finite(arrays[f"{name}_network"])
    if table.ndim != 1 or len(table).bit_count() != 1 or network.shape != (crf.HIDDEN, measures + 2):
        raise ValueError("the weights have the wrong shape")
    return crf.Weights(table, network)


def _finite(array: crf.Array) -> crf.Array:
    floats = np.ascontiguousarray(array, np.float32)
    if not np.isfinite(floats).all():
        raise ValueError("a weight is not a number")
    return floats


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("expected text")
    return value


def _count(value: object) -> int:
    if not isinstance(value, int) or not 0 < value < 1 << 40:
        raise TypeError("expected a count")
    return value


def _save(path: Path, description: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    text = json.dumps({"version": VERSION, **description}, ensure_ascii=False)
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, description=np.frombuffer(text.encode(), np.uint8), **arrays)


@contextmanager
def _opened(path: Path, command: str) -> Iterator[tuple[Any, Arrays]]:
    """Yield a model's description and arrays. Whatever is then found amiss in them is reported as damage."""
    remedy = f"Make one with `fstkit igt {command} FILE -o FOLDER`."
    if not path.is_file():
        raise bad_input(f"there is no {path.stem} in this folder", remedy, path.parent)
    data = io.BytesIO(read_bytes(path))
    try:
        if sum(item.file_size for item in ZipFile(data).infolist()) > MAX_UNPACKED_BYTES:
            raise bad_input(f"this model unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB", remedy, path)
        data.seek(0)
        with np.load(data, allow_pickle=False) as arrays:
            description = json.loads(arrays["description"].tobytes())
            if description["version"] not in range(1, VERSION + 1):
                cause = f"this model has format version {description['version']}, and this fstkit reads up to {VERSION}"
                raise bad_input(cause, remedy, path)
            yield description, arrays
    except (
        *(BadZipFile, zlib.error, EOFError, OSError, MemoryError, RuntimeError),
        *(ValueError, TypeError, LookupError, AttributeError),
    ) as error:
        raise bad_input(f"this model is damaged ({error})", remedy, path) from None
