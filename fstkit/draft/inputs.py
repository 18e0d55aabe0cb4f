"""Telling a linguist's files apart, and reading each as what it is."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from fstkit.dictionaries import Dictionary, dictionary_format, read_dictionary
from fstkit.draft.paradigms import is_paradigm_table, lemmas_beside, read_lemmas, read_paradigms
from fstkit.draft.paradigms.cells import Cell, Lemma
from fstkit.draft.sketch import Finding
from fstkit.errors import InputError, bad_input
from fstkit.files import StrPath, read_bytes
from fstkit.files.grids import MAX_TABLE_BYTES, is_workbook
from fstkit.igt.trusted_glosses import is_trusted, training_corpus
from fstkit.interlinear.detection import interlinear_format
from fstkit.interlinear.interlinear_file import read
from fstkit.interlinear.sentence import Sentence

MAX_WORDS, MAX_FORMS, MAX_ENTRIES = 1_000_000, 200_000, 200_000
MAX_TABLE_ROWS = 2 * MAX_FORMS
PARADIGMS = ("paradigms", "unimorph")
DICTIONARIES = ("dictionary", "lift", "mdf")


@dataclass
class FieldData:
    """All that a draft is made from. `passed_over` has the sentences whose glosses cannot be trusted."""

    names: list[str] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    lemmas: list[Lemma] = field(default_factory=list)
    dictionaries: list[Dictionary] = field(default_factory=list)
    passed_over: list[Finding] = field(default_factory=list)


def read_field_data(
    files: Iterable[StrPath],
    *,
    lemmas: StrPath | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    tiers: Mapping[str, str] | None = None,
) -> FieldData:
    """Read glossed texts, paradigm tables and dictionaries. An interlinear `format` is that of the texts only."""
    data = FieldData()
    for file in dict.fromkeys(os.fspath(file) for file in files):
        data.names.append(Path(file).name)
        _check_rows(file)
        if format in PARADIGMS or (not format and is_paradigm_table(file, encoding=encoding)):
            cells = read_paradigms(file, encoding=encoding)
            data.cells += cells
            data.lemmas += lemmas_beside(cells, file, encoding=encoding)
        elif format in DICTIONARIES or dictionary_format(file) in (
            ("lift", "mdf") if format else ("lift", "mdf", "table")
        ):
            data.dictionaries.append(read_dictionary(file, encoding=encoding))
        else:
            _add_text(data, file, read(file, format=format, encoding=encoding, tiers=tiers or {}))
        _check_amounts(data, file)
    if lemmas:
        _check_rows(lemmas)
        data.lemmas += read_lemmas(lemmas, encoding=encoding)
        _check_amounts(data, lemmas)
    return data


def _check_rows(file: StrPath) -> None:
    """Refuse a table that is far too long before it is taken apart."""
    is_text_table = Path(file).is_file() and not is_workbook(file) and not interlinear_format(file)
    if is_text_table and read_bytes(file, limit=MAX_TABLE_BYTES).count(b"\n") > MAX_TABLE_ROWS:
        raise _too_much(f"{MAX_TABLE_ROWS:,} rows of a table", file)


def _check_amounts(data: FieldData, file: StrPath) -> None:
    if sum(len(sentence.words) for sentence in data.sentences) > MAX_WORDS:
        raise _too_much(f"{MAX_WORDS:,} words of text", file)
    if len(data.cells) > MAX_FORMS:
        raise _too_much(f"{MAX_FORMS:,} forms in tables", file)
    if len(data.lemmas) + sum(len(dictionary.entries) for dictionary in data.dictionaries) > MAX_ENTRIES:
        raise _too_much(f"{MAX_ENTRIES:,} dictionary entries and lemmas", file)


def _too_much(amount: str, file: StrPath) -> InputError:
    remedy = "Draft from a part of the data, and then add the rest with `--grammar` or `fstkit import`."
    return bad_input(f"a draft is made from at most {amount}", remedy, file)


def _add_text(data: FieldData, file: str, sentences: list[Sentence]) -> None:
    if not any(map(is_trusted, sentences)):
        cause = "this file has no glossed words, paradigm or dictionary entries that a draft could be made from"
        remedy = "If it has glosses, name their line with `--tier gloss=NAME`, and see `fstkit igt check`."
        raise bad_input(cause, remedy, file)
    data.sentences += training_corpus(sentences)
    for sentence in sentences:
        if not is_trusted(sentence) and any(word.gloss for word in sentence.words):
            data.passed_over.append(
                Finding(sentence.text, "its glosses do not line up with its words", sentence.source)
            )
