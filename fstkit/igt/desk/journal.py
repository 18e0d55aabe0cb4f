"""The record of edits that outlives a killed editor: a hidden SQLite file beside the text.

Each edit is on disk before it is confirmed. SQLite's own lock keeps a second editor off the same text.
"""

from __future__ import annotations

import json
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from fstkit.errors import bad_input
from fstkit.igt.desk.word_edits import EditStep, WordEdit, WordReading

VERSION = 1
TABLES = """
    create table if not exists steps (number integer primary key, label text, edits text, is_undone integer);
    create table if not exists unsaved (number integer primary key, edit text, place text);
    create table if not exists facts (name text primary key, value text);
"""


class PlacedEdit(NamedTuple):
    """An edit, with the reference and the words of its sentence, by which it is found again if it moves."""

    edit: WordEdit
    reference: str
    words: str


class Journal:
    """`steps` are for undoing. `unsaved` lists the edits that the text's file does not have yet."""

    def __init__(self, text: Path) -> None:
        target = Path(os.path.realpath(text))
        self.path = target.with_name(f".{target.name}.fstkit-edits")
        with self._explaining():
            self._database = sqlite3.connect(self.path, timeout=0, check_same_thread=False)
            try:
                with suppress(OSError):
                    shutil.copymode(target, self.path)  # it is as private as the text
                self._database.executescript("pragma locking_mode = exclusive; begin exclusive;" + TABLES + "commit;")
                if self._fact("version", VERSION) != VERSION:
                    raise bad_input("a later fstkit wrote this journal", "Upgrade fstkit.", self.path)
            except BaseException:
                self._database.close()
                raise

    @property
    def digests(self) -> list[str]:
        """The digests that the text's file has if no other program has changed it."""
        return list(self._fact("digests", []))

    def steps(self) -> list[EditStep]:
        rows = self._database.execute("select * from steps order by number")
        return [
            EditStep(number, label, list(map(_edit, json.loads(edits))), is_undone=bool(is_undone))
            for number, label, edits, is_undone in rows
        ]

    def unsaved(self) -> list[PlacedEdit]:
        rows = self._database.execute("select edit, place from unsaved order by number")
        return [PlacedEdit(_edit(json.loads(edit)), *json.loads(place)) for edit, place in rows]

    def clashes(self) -> list[PlacedEdit]:
        return [PlacedEdit(_edit(edit), *place) for edit, *place in self._fact("clashes", [])]

    def record(self, step: EditStep, edits: Iterable[PlacedEdit]) -> None:
        """Note that a step was made, undone or redone, by these edits."""
        with self._writing():
            self._add(step, edits)

    def note_saving(self, digests: Sequence[str]) -> None:
        """Note the file's digests before and after a save that is about to be made."""
        with self._writing():
            self._set("digests", digests)

    def note_saved(self, digest: str, count: int) -> None:
        """Note that the file has the first `count` of the unsaved edits."""
        with self._writing():
            self._set("digests", [digest])
            first = "select number from unsaved order by number limit ?"
            self._database.execute(f"delete from unsaved where number in ({first})", [count])

    def restart(self, digest: str, steps: Iterable[EditStep], unsaved: Iterable[PlacedEdit]) -> None:
        """Replace the record by one for the file as it now is."""
        with self._writing():
            self._set("version", VERSION)
            self._set("digests", [digest])
            self._database.execute("delete from steps")
            self._database.execute("delete from unsaved")
            for step in steps:
                self._add(step, ())
            self._add_unsaved(unsaved)

    def keep_clashes(self, clashes: Sequence[PlacedEdit]) -> None:
        with self._writing():
            self._set("clashes", clashes)

    def close(self) -> None:
        """Let go of the text, and delete the journal if it holds nothing that the text lacks."""
        is_needed = self.unsaved() or self.clashes()
        self._database.close()
        if not is_needed:
            self.path.unlink(missing_ok=True)

    def _add(self, step: EditStep, edits: Iterable[PlacedEdit]) -> None:
        row = step.number, step.label, json.dumps(step.edits), step.is_undone
        self._database.execute("replace into steps values (?, ?, ?, ?)", row)
        self._add_unsaved(edits)

    def _add_unsaved(self, edits: Iterable[PlacedEdit]) -> None:
        rows = ((json.dumps(edit), json.dumps(place)) for edit, *place in edits)
        self._database.executemany("insert into unsaved (edit, place) values (?, ?)", rows)

    def _fact(self, name: str, default: object) -> Any:
        row = self._database.execute("select value from facts where name = ?", [name]).fetchone()
        return json.loads(row[0]) if row else default

    def _set(self, name: str, value: object) -> None:
        self._database.execute("replace into facts values (?, ?)", [name, json.dumps(value)])

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._explaining(), self._database:
            yield

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                cause, remedy = "this text is already open in another editor", "Use that one's page, or stop it."
            elif isinstance(error, sqlite3.OperationalError):
                cause, remedy = f"cannot record edits: {error}", "See that the folder can be written in, and has room."
            else:
                cause, remedy = "this journal of edits is damaged", "Delete it. The text has all that was saved."
            raise bad_input(cause, remedy, self.path) from None


def _edit(row: Sequence[Any]) -> WordEdit:
    sentence, word, form, before, after = row
    return WordEdit(sentence, word, form, WordReading(*before), WordReading(*after))
