from dataclasses import replace
from pathlib import Path

import pytest

from fstkit.igt import open_file, read


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[2] / "examples" / "glossing"


@pytest.fixture
def save(tmp_path):
    """Write a file for a test to read."""

    def write(text, name="input.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def columns(save):
    """The (form, segmentation, gloss) of every word of a file with this text."""

    def run(text, name="input.txt", **options):
        return [(w.form, w.segmentation, w.gloss) for one in read(save(text, name), **options) for w in one.words]

    return run


@pytest.fixture
def fill(tmp_path):
    """Gloss a file in place with a stand-in for the glosser. Gives the new file and the sentences meant for it."""

    def guess(word):
        if word.gloss or not any(map(str.isalnum, word.form)):
            return word
        morphs = word.segmentation or f"{word.form.replace('-', '').replace('=', '')}-s"
        joiners = [character for character in morphs.strip("-=") if character in "-="]
        return replace(word, segmentation=morphs, gloss="new" + "".join(j + "TAG" for j in joiners), confidence=0.25)

    def run(path, **options):
        file = open_file(path, **options)
        glossed = [replace(one, words=tuple(map(guess, one.words))) for one in file.sentences]
        file.save_glossed(glossed, tmp_path / f"filled{path.suffix}")
        return tmp_path / f"filled{path.suffix}", glossed

    return run
