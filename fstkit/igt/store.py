"""Trained models on disk: one `.npz` file each, of arrays and a JSON description. Loading runs no code."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Unpack, get_args

import numpy as np

from fstkit.collector import collector_paused
from fstkit.compiler.recipes import Recipe, RecipeOptions
from fstkit.errors import bad_input
from fstkit.files import StrPath
from fstkit.files.archives import ArchiveFormat, NamedArrays
from fstkit.igt import crf, tagger
from fstkit.igt.glosser import Glosser, View, candidates
from fstkit.igt.glosser.cutting import GlossUnit
from fstkit.igt.glosser.listed import ListedMorph, Side
from fstkit.igt.glosser.morphology import GlossedWord
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.inventory import Inventory

# Weights belong to the features that they were trained on, so any change to those is a new version.
# Version 2 adds a glosser's `grammar_options`, `listed` and `conventions`.
GLOSSER = ArchiveFormat("glosser", 2, "compressed npz", "Make one with `fstkit igt train FILE -o FOLDER`.")
TAGGER = ArchiveFormat("tagger", 2, "compressed npz", "Make one with `fstkit igt train-tagger FILE -o FOLDER`.")


def model_file(kind: ArchiveFormat, folder: StrPath) -> Path:
    """Return where a folder keeps its glosser or its tagger. It may have both."""
    return Path(folder, f"{kind.noun}.npz")


def save_glosser(glosser: Glosser, folder: StrPath) -> None:
    description: dict[str, Any] = {
        "inventory": dict(glosser.inventory.known),
        "grammar": glosser.grammar,
        "grammar_options": glosser.grammar_options,
        "bare_punctuation": glosser.bare_punctuation,
        "listed": glosser.listed,
        "conventions": glosser.conventions.to_json(),
        "links": [[*link, count] for link, count in glosser.links.items()],
    }
    arrays: dict[str, crf.Array] = {}
    for name, view in (("written", glosser.written), ("segmented", glosser.segmented)):
        if view:
            description[name] = [[*entry, count] for entry, count in view.entries.items()]
            arrays |= _arrays(view.weights, name)
    GLOSSER.save(model_file(GLOSSER, folder), description, arrays)


@collector_paused()
def load_glosser(folder: StrPath, *, grammar: str | None = None, **options: Unpack[RecipeOptions]) -> Glosser:
    """Load a glosser. `grammar` says where the grammar is now, and `options` add to those of training."""
    with GLOSSER.open(_existing(GLOSSER, folder)) as (description, arrays):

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
            [_listed(*row) for row in description.get("listed", ())],
            Conventions.from_json(description.get("conventions", {})),
        )


def save_tagger(model: tagger.Tagger, folder: StrPath) -> None:
    description = {"inventory": dict(model.inventory.known), "lexicon": model.lexicon, "system": model.system}
    arrays = _arrays(model.weights, "crf") | {"first_pass": model.first_pass.astype(np.float16)}
    TAGGER.save(model_file(TAGGER, folder), description, arrays)


def load_tagger(folder: StrPath) -> tagger.Tagger:
    with TAGGER.open(_existing(TAGGER, folder)) as (description, arrays):
        if description["system"] not in tagger.OVERRIDES:
            raise ValueError("no such system")
        model = tagger.Tagger(
            Inventory(dict(description["inventory"])),
            {word: {tag: _count(n) for tag, n in tags.items()} for word, tags in description["lexicon"].items()},
            _finite(arrays["first_pass"]).ravel(),
            _weights(arrays, "crf", tagger.MEASURES),
            description["system"],
        )
        names, parts = model.tagset
        if len(model.first_pass) <= len(names) + parts.items.max() + 1:
            raise ValueError("too few weights")
        return model


def _listed(spelling: str, morph: str, gloss: str, side: Side, pos: str, rank: int) -> ListedMorph:
    if not (spelling and morph and gloss.strip("=")) or side not in get_args(Side):
        raise ValueError("a dictionary's morph is incomplete")
    return ListedMorph(_text(spelling), _text(morph), _text(gloss), side, _text(pos), _count(rank + 1) - 1)


def _arrays(weights: crf.Weights, name: str) -> dict[str, crf.Array]:
    return {f"{name}_table": weights.table.astype(np.float16), f"{name}_network": weights.network}


def _weights(arrays: NamedArrays, name: str, measures: int) -> crf.Weights:
    """Check the weights' shapes, since the compiled code does not check its indices."""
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


def _existing(kind: ArchiveFormat, folder: StrPath) -> Path:
    path = model_file(kind, folder)
    if not path.is_file():
        raise bad_input(f"there is no {kind.noun} in this folder", kind.remedy, folder)
    return path
