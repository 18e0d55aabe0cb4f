"""Fuzz a parser with atheris: python tests/igt/fuzz.py toolbox|plain|sigmorphon|gloss CORPUS -max_total_time=90

pytest does not collect this file. Inputs that it has found are in `test_robustness.py`, which calls `TARGETS`.
"""

import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path


def check_file(format, text, folder):
    """A file is refused, or else it can be cleaned, checked, converted, and glossed with no word or gloss lost."""
    from fstkit.errors import InputError
    from fstkit.igt import clean, consistency, open_file, read, render, write

    (folder / "input").write_bytes(text.encode())
    try:
        file = open_file(folder / "input", format=format)
    except InputError:
        return
    with suppress(InputError):
        read(folder / "input")
    cleaned = clean.clean(file.sentences)
    consistency.check(file.sentences, cleaned.inventory)
    for other in ("html", "latex", "flextext", "csv"):
        render(file.sentences, other)
    write(file.sentences, folder / "converted", format)
    assert len(read(folder / "converted", format=format)) == len(file.sentences)

    def guess(word):
        return replace(word, gloss="new", confidence=0.5) if word.form and not word.gloss else word

    glossed = [
        one if one.has_stray_glosses else replace(one, words=tuple(map(guess, one.words))) for one in file.sentences
    ]
    file.save_glossed(glossed, folder / "glossed")
    after = read(folder / "glossed", format=format)
    assert [one.translation for one in after] == [one.translation for one in file.sentences]
    for old, new in zip(file.sentences, after, strict=True):
        for tier in ("form", "gloss"):
            kept = iter("".join(new.line(tier)))
            assert all(letter in kept for letter in "".join(old.line(tier)) if letter.isalnum())


def check_gloss(text, _):
    """A gloss can be tidied, delexicalised, and taken apart and put together again."""
    from fstkit.igt import Word
    from fstkit.igt.clean import tidy_gloss
    from fstkit.igt.glosser.cutting import join_gloss, join_morphs, split_gloss, split_morphs
    from fstkit.interlinear.columns import assemble
    from fstkit.interlinear.conventions import Conventions
    from fstkit.interlinear.inventory import Inventory

    inventory = Inventory()
    if gloss := " ".join(text.split()):
        assert tidy_gloss(gloss, inventory)[0].strip()
        assert inventory.delexicalise(gloss)
        assert join_morphs(split_morphs(gloss)) == gloss
        assert all(join_gloss(split_gloss(gloss, inventory, at_dots)) == gloss for at_dots in (False, True))
        if "***" not in gloss:
            assert assemble("a", Conventions().converted(Word("a", gloss, gloss))) == Word("a", gloss, gloss)


TARGETS = {name: partial(check_file, name) for name in ("toolbox", "plain", "sigmorphon")} | {"gloss": check_gloss}

if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["fstkit.igt"], exclude=["fstkit.igt.crf", "fstkit.igt.glosser.cutting"]):
        import fstkit.igt.clean
        import fstkit.igt.consistency  # noqa: F401

    target = TARGETS[sys.argv.pop(1)]
    with tempfile.TemporaryDirectory() as scratch:
        atheris.Setup(sys.argv, lambda data: target(data.decode(errors="ignore"), Path(scratch)))
        atheris.Fuzz()
