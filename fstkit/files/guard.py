"""No command destroys work.

A command replaces a file only if it wrote that file itself and the file is unchanged since, or if it is forced. It
never replaces one of its inputs. The command line runs every command inside `guarding`, where the readers of this
package call `note_input` and its writers `claim`. So the rule holds for a command that knows nothing of it. To be
refused before its work and not after, a command claims its outputs first.
"""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from fstkit.errors import InputError, bad_input
from fstkit.files import ledger
from fstkit.files.names import StrPath

DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")
STDIN, STDOUT = 0, 1

File = StrPath | int
"""A path, or an open file's descriptor."""


class Guard:
    """What one run of a command has read, and what it may replace."""

    def __init__(self, command: str, force: bool) -> None:
        self.command, self.force = command, force
        self.inputs: set[Path | int] = set()
        self.outputs: dict[File, StrPath] = {}
        """What must not be read, each with the name that the user knows it by."""
        self.replaceable: dict[Path, str | None] = {}
        """The fingerprint of each claimed file, as it was when it was claimed or last written."""

    def may_replace(self, target: Path) -> bool:
        """Say whether a file holds nothing of the user's, or only what they have agreed to lose."""
        contents = ledger.fingerprint(target)
        return not contents or contents == self.replaceable.get(target) or ledger.wrote(self.command, target, contents)

    def note_written(self, target: Path, scratch: Path) -> None:
        """Record a file just before it takes its place, so that no interruption leaves it there unknown."""
        self.replaceable[target] = ledger.fingerprint(scratch)
        self.outputs.pop(target, None)
        if self.command:
            ledger.record(self.command, target, self.replaceable[target])


_current: ContextVar[Guard | None] = ContextVar("guard", default=None)


def current() -> Guard | None:
    return _current.get()


@contextmanager
def guarding(command: str = "", *, force: bool = False) -> Iterator[Guard]:
    """Hold a block to the rule, as part of the running command if there is one. Without a name, nothing is recorded."""
    guard = current() or Guard(command, force)
    token = _current.set(guard)
    try:
        yield guard
    finally:
        _current.reset(token)


@contextmanager
def unguarded() -> Iterator[None]:
    """Exempt a block that reads or writes fstkit's own working files, such as the cache."""
    token = _current.set(None)
    try:
        yield
    finally:
        _current.reset(token)


def note_input(*files: File) -> None:
    """Say that the running command depends on some files, and refuse it if one of them is an output."""
    guard = current()
    if not guard:
        return
    for file in files:
        for output, name in guard.outputs.items():
            if _same_file(file, output):
                guard.inputs.add(output if isinstance(output, int) else Path(output))  # in case the error is caught
                raise _input_as_output(name)
        if isinstance(file, int):
            guard.inputs.add(file)
        elif not any(_same_file(file, written) for written in guard.replaceable):
            guard.inputs.add(Path(file).absolute())


def refuse_inputs(path: StrPath, inputs: Iterable[File] = ()) -> None:
    """Refuse an output that is, by any name or link, one of `inputs` or a file that the running command has read."""
    guard, files = current(), list(inputs)
    if guard:
        files += guard.inputs
    if any(_same_file(path, file) for file in files):
        raise _input_as_output(path)


def claim(*paths: StrPath) -> None:
    """Refuse now what could not be written later: a file in a closed folder, an input, or the user's work."""
    for path in paths:
        with explaining_failure(path):
            refuse_inputs(path)
            if not is_stream(path):
                _claim(path, Path(os.path.realpath(path)))


def _claim(path: StrPath, target: Path) -> None:
    guard = current()
    if guard and target in guard.replaceable:
        return
    if target.is_dir():
        raise bad_input("cannot write this file: it is a folder", "Name a file to write.", path)
    if os.path.lexists(target) and not target.stat().st_mode & stat.S_IWUSR:
        raise bad_input("cannot write this file: it is read-only", "Choose another path.", path)
    check_folder(target.parent, path)
    if not guard:
        return
    if not guard.force and not guard.may_replace(target):
        cause = f"this file has been edited, or `fstkit {guard.command}` did not write it, so it is left as it is"
        raise bad_input(cause, "Write to another name, or add `--force` to replace it if it is no input.", path)
    guard.replaceable[target] = ledger.fingerprint(target)
    guard.outputs[target] = path


@contextmanager
def rereading(path: StrPath) -> Iterator[None]:
    """Let a block read a claimed output. It counts as an input unless it is the command's own, unchanged result."""
    guard, target = current(), Path(os.path.realpath(path))
    contents = guard.replaceable.get(target) if guard else None
    if not guard or not contents or not ledger.wrote(guard.command, target, contents):
        yield
        return
    name = guard.outputs.pop(target)
    try:
        yield
    finally:
        guard.outputs[target] = name


def check_folder(folder: StrPath, name: StrPath | None = None) -> None:
    """Refuse a folder that could not be made or written in, and leave no trace. `name` is the path to blame."""
    from tempfile import TemporaryFile

    nearest = Path(folder).absolute()
    while not os.path.lexists(nearest) and nearest != nearest.parent:
        nearest = nearest.parent
    try:
        if os.name == "nt":  # where `tempfile` takes a refusal for a name that is in use, and tries others for hours
            probe = nearest / f".{os.urandom(4).hex()}.part"
            probe.touch()
            probe.unlink()
        else:
            TemporaryFile(dir=nearest).close()
    except OSError as error:
        cause = "a file has its name" if nearest.is_file() else error.strerror
        raise bad_input(f"cannot write in this folder: {cause}", "Choose another path.", name or folder) from None


def is_stream(path: StrPath) -> bool:
    """Say whether writing to a path adds to something, as with a pipe or a terminal, and replaces nothing."""
    return Path(path).is_char_device() or Path(path).is_fifo() or is_descriptor(path)


def is_descriptor(path: StrPath) -> bool:
    return os.path.abspath(path).startswith(DESCRIPTORS)  # noqa: PTH100, since links must not be followed


@contextmanager
def explaining_failure(path: StrPath) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise bad_input(f"cannot write this file: {error.strerror}", "Choose another path.", path) from None


def _same_file(one: File, other: File) -> bool:
    try:
        status = os.stat(one)  # noqa: PTH116, since it may be a descriptor
        return stat.S_ISREG(status.st_mode) and os.path.samestat(status, os.stat(other))  # noqa: PTH116
    except (OSError, ValueError):
        return False


def _input_as_output(path: StrPath) -> InputError:
    return bad_input("this file is an input, so it is never overwritten", "Write to another file.", path)
