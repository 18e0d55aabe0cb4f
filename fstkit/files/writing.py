"""Writing files that appear whole or not at all, under the rule in `guard`."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from fstkit.errors import bad_input
from fstkit.files import guard
from fstkit.files.names import StrPath

OPEN_FILES = Path("/proc/self/fd")


def write_text(path: StrPath, text: str, *, inputs: Iterable[StrPath] = ()) -> None:
    """Write UTF-8 text. The bytes of a file name that is not UTF-8 become `?`."""
    write_bytes(path, text.encode(errors="replace"), inputs=inputs)


def write_bytes(path: StrPath, data: bytes, *, inputs: Iterable[StrPath] = ()) -> None:
    with replacing(path, inputs=inputs) as scratch:
        scratch.write_bytes(data)


@contextmanager
def replacing(path: StrPath, *, inputs: Iterable[StrPath] = ()) -> Iterator[Path]:
    """Yield a scratch path to write to, which becomes `path` only if the block succeeds.

    `inputs` are the files that the contents come from. A command knows its own, but a call from Python does not.
    """
    guard.refuse_inputs(path, inputs)
    guard.claim(path)
    with guard.explaining_failure(path):
        if guard.is_descriptor(path):
            with _appending(Path(path)) as temporary:
                yield temporary
        elif guard.is_stream(path):
            yield Path(path)
        else:
            target = Path(os.path.realpath(path))
            target.parent.mkdir(parents=True, exist_ok=True)
            with _Scratch(target) as scratch:
                yield scratch.path
                _put_in_place(scratch, target, path)


def remove(path: StrPath) -> None:
    """Delete an output of the running command, unless someone has changed it since it was claimed."""
    running = guard.current()
    if not running or running.may_replace(Path(os.path.realpath(path))):
        Path(path).unlink(missing_ok=True)


def make_folder(path: StrPath) -> None:
    guard.check_folder(path)
    with guard.explaining_failure(path):
        Path(path).mkdir(parents=True, exist_ok=True)


def _put_in_place(scratch: _Scratch, target: Path, name: StrPath) -> None:
    running = guard.current()
    if running:
        if not running.may_replace(target):
            numbered = (target.with_stem(f"{target.stem}.new{number or ''}") for number in count())
            beside = next(path for path in numbered if not os.path.lexists(path))
            scratch.rename(beside)
            cause = "this file was changed while the command ran, so it is left as it is"
            raise bad_input(cause, f"The command's result is beside it, in {beside.name}.", name)
        running.note_written(target, scratch.path)
    scratch.rename(target)


class _Scratch:
    """A file that is being written. On Linux it has no name until it is whole, so even a killed run leaves nothing.

    Elsewhere it is a hidden `.part` file, which the next write of the same target clears away if it was abandoned.
    """

    def __init__(self, target: Path) -> None:
        prefix = f".{target.name[:50]}."
        self._part = target.with_name(f"{prefix}{os.urandom(4).hex()}.part")
        self._nameless = _open_nameless(target.parent)
        if self._nameless is None:
            _clear_abandoned(target.parent, prefix)
            self._held = self._part.open("xb")
            _lock(self._held.fileno())
            self.path = self._part
        else:
            self._held = os.fdopen(self._nameless, "wb")
            self.path = OPEN_FILES.resolve() / str(self._nameless)  # resolved, so that a child can write to it too
        with suppress(OSError):
            shutil.copymode(target, self.path)

    def rename(self, target: Path) -> None:
        if self._nameless is not None:
            # Python follows the link in /proc only if it is given a descriptor, which an absolute path then ignores.
            os.link(self.path, self._part, src_dir_fd=self._nameless)
        elif sys.platform == "win32":
            self._held.close()
        self._part.replace(target)

    def __enter__(self) -> _Scratch:
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()
        self._part.unlink(missing_ok=True)


def _open_nameless(folder: Path) -> int | None:
    """Open a file that has no name, if the system and the disk have such files."""
    if sys.platform == "linux" and OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666)
    return None


def _lock(descriptor: int) -> bool:
    """Mark a file as in use, unless it is. Windows needs no mark, since it does not delete an open file."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
    return True


def _clear_abandoned(folder: Path, prefix: str) -> None:
    from glob import escape

    for part in folder.glob(f"{escape(prefix)}{'[0-9a-f]' * 8}.part"):
        with suppress(OSError):
            with part.open("rb") as file:
                is_abandoned = _lock(file.fileno())
            if is_abandoned:
                part.unlink()


@contextmanager
def _appending(target: Path) -> Iterator[Path]:
    """Add to `/dev/stdout` or the like, which may stand for a file that already holds other output."""
    from tempfile import TemporaryDirectory

    if not target.is_file():
        yield target
        return
    with TemporaryDirectory() as folder:
        temporary = Path(folder, "output")
        yield temporary
        with temporary.open("rb") as source, target.open("ab") as sink:
            shutil.copyfileobj(source, sink)
