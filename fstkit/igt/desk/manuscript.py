"""A text that is being glossed: its edits, their history, and saving them into the linguist's own file.

    with Manuscript("story.txt") as text:
        text.gloss(0, 1, "araba-da", "car-LOC")
        text.undo()

Every edit says what it replaces, and is refused if the word has changed since. So no tab, and no undoing, overwrites
work that it has not seen.
"""

from __future__ import annotations

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock, RLock
from typing import Self

from fstkit.errors import Problem, bad_input
from fstkit.files import StrPath, claim, read_bytes, replacing, shell_quoted, unguarded
from fstkit.igt.desk.journal import Journal, PlacedEdit
from fstkit.igt.desk.word_edits import EditConflictError, EditStep, WordEdit, WordReading, check_storable, typed_reading
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.interlinear_file import MAX_FILE_BYTES, InterlinearFile, open_file
from fstkit.interlinear.sentence import Sentence

MAX_EDITED_WORDS = 500_000


class Manuscript:
    """An interlinear file that is open for editing, from any number of threads. The options are those of `open_file`.

    `sentences` is replaced, never changed, at each edit, and `revision` counts those times. `clashes` are unsaved
    edits that could not be put back, because another program changed the same words. `conventions` fill in
    where the file shows no habit of its own.
    """

    def __init__(
        self,
        path: StrPath,
        *,
        format: str | None = None,
        encoding: str = "utf-8",
        tiers: Mapping[str, str] | None = None,
        conventions: Conventions | None = None,
    ) -> None:
        self._open = partial(open_file, path, format=format, encoding=encoding, tiers=tiers, conventions=conventions)
        self._lock, self._saving = RLock(), Lock()
        self.conventions = conventions or Conventions()
        self.revision = self.unsaved = 0
        self._digests: list[str] = []
        self._stamp: tuple[object, str | None] = None, None
        file = self._open()
        self.path = Path(file.source.path)
        _check_editable(file)
        self._journal = Journal(self.path)
        self.clashes = self._journal.clashes()
        self._resume(file)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def gloss(self, sentence: int, word: int, segmentation: str, gloss: str) -> None:
        """Give one word an analysis of the linguist's, whatever it has now."""
        with self._lock:
            old = self.sentences[sentence].words[word]
            new = typed_reading(segmentation, gloss, self.sentences)
            self.edit([WordEdit(sentence, word, old.form, WordReading.of(old), new)])

    def edit(self, edits: Iterable[WordEdit], *, label: str = "", author: str = "") -> None:
        """Make some edits as one step, or raise an `InputError` and make none."""
        edits = [edit for edit in edits if edit.before != edit.after]
        if not edits:
            return
        for edit in edits:
            check_storable(edit.after.segmentation, self.file.source.encoding)
            check_storable(edit.after.gloss, self.file.source.encoding)
        with self._lock:
            step = EditStep(len(self.steps), label or _label(edits), edits, author)
            self._make(step, edits)
            self.steps.append(step)
            self._undone[author].clear()

    def next_undo(self, author: str = "") -> EditStep | None:
        """Return an author's last step that stands, or else the last one of an earlier run."""
        return next((s for s in reversed(self.steps) if s.author in (author, "") and not s.is_undone), None)

    def next_redo(self, author: str = "") -> EditStep | None:
        return next((step for step in reversed(self._undone[author]) if step.is_undone), None)

    def undo(self, author: str = "", number: int | None = None) -> EditStep | None:
        """Undo an author's last step, or any step by its number. Return it, or None if there is none."""
        with self._lock:
            step = self.next_undo(author) if number is None else self.steps[number]
            if not step or step.is_undone:
                return None
            self._make(replace(step, is_undone=True), [edit.reversed() for edit in reversed(step.edits)])
            step.is_undone = True
            self._undone[author].append(step)
            return step

    def redo(self, author: str = "") -> EditStep | None:
        with self._lock:
            step = self.next_redo(author)
            if step:
                self._make(replace(step, is_undone=False), step.edits)
                step.is_undone = False
            return step

    def is_changed_elsewhere(self) -> bool:
        """Say whether the file is no longer as it was read or last saved."""
        try:
            stamp = self.path.stat()
        except OSError:
            return True
        if (stamp.st_mtime_ns, stamp.st_size, stamp.st_ino) != self._stamp[0]:
            self._stamp = (stamp.st_mtime_ns, stamp.st_size, stamp.st_ino), _digest(self.path)
        return self._stamp[1] not in self._digests

    def save(self) -> None:
        """Write the edits into the file, unless another program has changed it. Editing may go on meanwhile."""
        with self._saving, unguarded():
            with self._lock:
                sentences, count = self.sentences, self.unsaved
            if not count:
                return
            data = self.file.revised(sentences, self.conventions | self.file.conventions)
            digest = hashlib.sha256(data).hexdigest()
            with replacing(self.path) as scratch:
                with scratch.open("wb") as written:
                    written.write(data)
                    written.flush()
                    os.fsync(written.fileno())
                if _digest(self.path) not in self._digests:
                    remedy = f"Your edits are kept in {self._journal.path.name}. Open the text again to add them."
                    cause = f"another program has changed {self.path.name}, so it is left as it is"
                    raise EditConflictError(Problem(cause, remedy))
                with self._lock:
                    self._digests = [*self._digests, digest]
                    self._journal.note_saving(self._digests)
            with self._lock:
                self._journal.note_saved(digest, count)
                self._digests, self._stamp = [digest], (None, None)
                self.unsaved -= count

    def reload(self) -> None:
        """Read the file again, and put the edits back wherever the same word is still as it was.

        That includes saved edits, which are gone if the other program saved its older copy over them.
        """
        with self._saving, self._lock:
            self._resume(self._open(), _placed(_differences(self.file.sentences, self.sentences), self.sentences))

    def forget_clashes(self) -> None:
        with self._lock:
            self._journal.keep_clashes([])
            self.clashes = []

    def close(self) -> None:
        """Save, and let go of the file. Edits that cannot be saved stay in the journal for the next time."""
        try:
            self.save()
        finally:
            with self._lock:
                self._journal.close()

    def _resume(self, file: InterlinearFile, earlier: Sequence[PlacedEdit] = ()) -> None:
        digest = hashlib.sha256(file.data).hexdigest()
        unsaved = self._journal.unsaved()
        edits, clashes = _put_back([*earlier, *unsaved], file.sentences)
        clashes = sorted(set(clashes) & (set(unsaved) - set(self.clashes)), key=lambda clash: clash.edit[:2])
        if digest in self._journal.digests:
            steps = self._journal.steps()
        else:
            steps = [EditStep(0, "Put back the edits", edits)] if edits else []
        self._journal.keep_clashes(self.clashes + clashes)
        self._journal.restart(digest, steps, _placed(edits, file.sentences))
        self.file, self.steps, self.clashes = file, steps, self.clashes + clashes
        self._digests, self._stamp = [digest], (None, None)
        self._undone: defaultdict[str, list[EditStep]] = defaultdict(list)
        self.sentences: Sequence[Sentence] = self._edited(file.sentences, edits)
        self.unsaved = len(edits)
        self.revision += 1

    def _make(self, step: EditStep, edits: Sequence[WordEdit]) -> None:
        sentences = self._edited(self.sentences, edits)
        self._journal.record(step, _placed(edits, sentences))
        self.sentences = sentences
        self.unsaved += len(edits)
        self.revision += 1

    def _edited(self, sentences: Sequence[Sentence], edits: Iterable[WordEdit]) -> list[Sentence]:
        edited = list(sentences)
        for edit in edits:
            if _reading(edited, edit) != edit.before:
                cause = f"`{edit.form}` in sentence {edit.sentence + 1} has been changed elsewhere meanwhile"
                raise EditConflictError(Problem(cause, "Nothing was overwritten. Look at it, and try again."))
            sentence, original = edited[edit.sentence], self.file.sentences[edit.sentence].words[edit.word]
            if not sentence.lined_up:
                remedy = "Line them up in the program that made the file."
                raise bad_input(f"the lines of sentence {edit.sentence + 1} do not line up", remedy)
            pos = original.pos if original.segmentation in ("", edit.after.segmentation) else ""
            words = list(sentence.words)
            words[edit.word] = replace(original, pos=pos, **edit.after._asdict())
            edited[edit.sentence] = replace(sentence, words=tuple(words))
        return edited


def _check_editable(file: InterlinearFile) -> None:
    path = Path(file.source.path)
    if file.format == "text" or not file.document.revise:
        command = f"fstkit igt convert {shell_quoted(path)} -o {shell_quoted(path.with_suffix('.flextext'))}"
        cause = f"glosses cannot be added to a {file.format} file"
        raise bad_input(cause, f"Convert it first, as with `{command}`.", path)
    if not path.is_file():
        raise bad_input("only a file can be edited", "Save the text in a file.", path)
    if sum(len(sentence.words) for sentence in file.sentences) > MAX_EDITED_WORDS:
        raise bad_input(f"the editor takes up to {MAX_EDITED_WORDS:,} words", "Split the file into its texts.", path)
    with unguarded():
        claim(path)


def _digest(path: Path) -> str | None:
    return hashlib.sha256(read_bytes(path, limit=MAX_FILE_BYTES)).hexdigest() if path.is_file() else None


def _label(edits: Sequence[WordEdit]) -> str:
    first = edits[0]
    if len(edits) > 1:
        return f"Gloss {len(edits):,} words"
    return f"Gloss `{first.form}` as `{first.after.gloss}`" if first.after.gloss else f"Clear `{first.form}`"


def _reading(sentences: Sequence[Sentence], edit: WordEdit) -> WordReading | None:
    """Return how the word that an edit means reads now, if it is there."""
    words = sentences[edit.sentence].words if 0 <= edit.sentence < len(sentences) else ()
    if 0 <= edit.word < len(words) and words[edit.word].form == edit.form:
        return WordReading.of(words[edit.word])
    return None


def _differences(old: Sequence[Sentence], new: Sequence[Sentence]) -> Iterator[WordEdit]:
    for index, (before, after) in enumerate(zip(old, new, strict=True)):
        for at, (was, word) in enumerate(zip(before.words, after.words, strict=True)):
            if WordReading.of(was) != WordReading.of(word):
                yield WordEdit(index, at, word.form, WordReading.of(was), WordReading.of(word))


def _placed(edits: Iterable[WordEdit], sentences: Sequence[Sentence]) -> list[PlacedEdit]:
    return [PlacedEdit(edit, sentences[edit.sentence].id, sentences[edit.sentence].spaced) for edit in edits]


def _put_back(made: Iterable[PlacedEdit], sentences: Sequence[Sentence]) -> tuple[list[WordEdit], list[PlacedEdit]]:
    """Return one edit for each word that some edits changed, and those that no longer fit."""
    histories: defaultdict[tuple[int, int], list[PlacedEdit]] = defaultdict(list)
    for placed in made:
        histories[placed.edit.sentence, placed.edit.word].append(placed)
    places: defaultdict[str, list[int]] = defaultdict(list)
    for index, sentence in enumerate(sentences):
        places[sentence.spaced].append(index)
    edits: dict[tuple[int, int], WordEdit] = {}
    clashes = []
    for history in histories.values():
        last = history[-1]
        index = _find(last, places[last.words], sentences)
        edit = last.edit._replace(sentence=index)
        now = _reading(sentences, edit)
        if now == edit.after:
            continue
        # An interrupted save may have left any of the word's earlier readings.
        is_ours = now in [placed.edit.before for placed in history] and (index, edit.word) not in edits
        if now and is_ours and sentences[index].lined_up:
            edits[index, edit.word] = edit._replace(before=now)
        elif history[0].edit.before != edit.after:
            clashes.append(last)
    return list(edits.values()), clashes


def _find(placed: PlacedEdit, alike: Sequence[int], sentences: Sequence[Sentence]) -> int:
    """Choose among the sentences that have an edit's words: by their reference, and then by their place. -1 is none."""
    matches = [index for index in alike if sentences[index].id == placed.reference] or alike
    if len(matches) == 1:
        return matches[0]
    return placed.edit.sentence if placed.edit.sentence in matches else -1
