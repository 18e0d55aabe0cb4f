"""Limits, interrupted and concurrent training, and the inputs that fuzzing found."""

import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from fstkit.igt import Sentence, Word, read, render, store, write
from fstkit.igt.store import GLOSSER
from fstkit.interlinear.interlinear_file import MAX_FILE_BYTES
from tests.igt.fuzz import TARGETS

FIXTURES = Path(__file__).parent / "fixtures"
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from fstkit.errors import InputError
from fstkit.igt import read
for path in sys.argv[1:]:
    try:
        print("read", len(read(path)))
    except InputError as error:
        print(error.problems[0].cause)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")
def test_input_past_a_limit_is_refused_within_400_mb_and_10_seconds(save):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    phrase = '<document><phrases><phrase><item type="txt">{}</item></phrase></phrases></document>'
    cases = [
        ("larger than 256 MB", ""),
        ("XML entities", f'<?xml version="1.0"?><!DOCTYPE d [<!ENTITY e0 "ha">{laughs}]><document>&e10;</document>'),
        ("not well-formed", "<document>" + "<a>" * 1_000_000),
        ("more than 5,000 items", phrase.format("a " * 4_000_000)),
        ("more than 1,000,000 characters", "a " * 10_000_000),
        ("more than 5,000 items", "\\t " + "a " * 400_000),
        ("more than 5,000 items", "\\t a\n\\m " + "a -b " * 12_000),
        ("more than 5,000 items", "\\ref\n" + "\\tx a b c d e f g h\n" * 50_000),
        ("more than 1,000 characters", "\\ref\n\\tx " + "é" * 100_000 + "  a\n\\mb a" + "-b" * 100_000),
        ("more than 1,000 characters", "A" * 900_000 + "\n" + "‘" * 900_000),
        ("field larger than", "text,gloss\n" + "a" * 900_000 + ",b"),
    ]
    paths = [save(text, f"{number}.txt") for number, (_, text) in enumerate(cases)]
    with paths[0].open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    run = subprocess.run([sys.executable, "-c", CAPPED, *paths], capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, (run.stdout, run.stderr)
    for (cause, _), line in zip(cases, run.stdout.splitlines(), strict=True):
        assert cause in line


def test_a_model_that_unpacks_too_large_is_refused_unopened(cli, tmp_path, samples, monkeypatch):
    monkeypatch.setattr("fstkit.igt.store.GLOSSER", replace(GLOSSER, limit=1 << 20))
    with zipfile.ZipFile(tmp_path / "glosser.npz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("description.npy", bytes(2 << 20))
    result = cli("igt", "gloss", tmp_path, samples / "new.txt")
    assert (result.status, "more than 1 MB" in result.err) == (2, True)


def test_interrupted_training_leaves_the_earlier_model(cli, tmp_path, save, monkeypatch):
    def interrupted(file, **_):
        file.write(b"PK half a model")
        raise KeyboardInterrupt

    earlier = (FIXTURES / "glosser.npz").read_bytes()
    (folder := tmp_path / "model").mkdir()
    (folder / "glosser.npz").write_bytes(earlier)
    monkeypatch.setattr(np, "savez_compressed", interrupted)
    assert cli("igt", "train", save("\\t a\n\\g b\n"), "-o", folder, "--force").status == 130
    assert [path.read_bytes() for path in folder.iterdir()] == [earlier]


def test_while_two_models_are_saved_to_one_folder_a_reader_gets_one_of_them_whole(tmp_path):
    first = store.load_glosser(FIXTURES)
    second = type(first)(first.inventory, {("cats", "cat"): 1}, first.written, None)
    store.save_glosser(first, tmp_path)

    def save_and_load(model):
        store.save_glosser(model, tmp_path)
        loaded = store.load_glosser(tmp_path)
        return loaded.links, loaded.segmented is None

    with ThreadPoolExecutor(4) as pool:
        for found in pool.map(save_and_load, [first, second] * 10):
            assert found in [(first.links, False), (second.links, True)]
    assert [path.name for path in tmp_path.iterdir()] == ["glosser.npz"]


FOUND = [
    ("plain", "(1) .. dor2k\n dog-s barka dog-PL  .. dogs"),
    ("plain", "(1) d. .)1 dogs bark\n dog-s bVa{k\n dog-PL ogs bxbark.’"),
    ("gloss", "D.-DX-J.way"),
]


@pytest.mark.parametrize(("target", "text"), FOUND)
def test_inputs_that_fuzzing_found(tmp_path, target, text):
    TARGETS[target](text, tmp_path)


def test_a_flex_item_without_a_type_is_left_out_of_toolbox(tmp_path):
    write([Sentence((Word("kama", "ka-ma", "go-PL", "v-sfx"),))], tmp_path / "text", "flextext")
    (tmp_path / "text").write_text((tmp_path / "text").read_text().replace('type="msa"', 'type=""'))
    assert "go -PL" in render(read(tmp_path / "text"), "toolbox")
