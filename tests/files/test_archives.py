"""A stored file opens as it was saved, or is refused."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest

from fstkit import InputError
from fstkit.files.archives import ArchiveFormat, is_intact, sealed

DESCRIPTION = {"words": {"kitabı": 2.0, "ev": 1}, "file": "\udcff"}


@pytest.fixture(params=["npz", "compressed npz", "safetensors", "json"])
def kind(request):
    if request.param == "safetensors":
        pytest.importorskip("safetensors")
    return ArchiveFormat("model", 2, request.param, "Make it again.")


def save(kind, path):
    kind.save(path, DESCRIPTION, {} if kind.container == "json" else {"weights": np.arange(300, dtype=np.float32)})


def opened(kind, path):
    with kind.open(path) as (description, arrays):
        return description, {name: array.tolist() for name, array in arrays.items()}


def test_a_changed_byte_never_changes_what_is_read(kind, tmp_path):
    save(kind, path := tmp_path / "model")
    data, expected, refused = path.read_bytes(), opened(kind, path), 0
    assert expected[0] == {"format": "fstkit model", "version": 2, **DESCRIPTION}
    for place in random.Random(0).sample(range(len(data)), 100):
        path.write_bytes(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :])
        try:
            assert opened(kind, path) == expected
        except InputError:
            refused += 1
    assert refused > 50


def test_another_format_a_newer_version_and_a_cut_file_are_refused(kind, tmp_path):
    path = tmp_path / "model"
    for other, message in ((replace(kind, noun="tagger"), "not an fstkit model"), (replace(kind, version=3), "newer")):
        save(other, path)
        with pytest.raises(InputError, match=message):
            kind.verify(path)
    save(kind, path)
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(InputError, match="damaged"):
        kind.verify(path)


def test_reformatted_json_is_not_damaged(tmp_path):
    save(kind := ArchiveFormat("statistics", 2, "json", ""), path := tmp_path / "statistics.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2, sort_keys=True).replace("2.0", "2"))
    kind.verify(path)


def test_another_programs_file_is_sealed():
    assert is_intact(b"weights") and is_intact(sealed(b"weights"))
    assert not is_intact(sealed(b"weights").replace(b"w", b"W"))
