"""Writing files that appear whole or not at all."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fstkit.errors import bad_input
from fstkit.files.reading import StrPath

DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path to write to, which becomes `path` only if the block succeeds."""
    target, scratch = Path(path), None
    try:
        if target.is_char_device() or target.is_fifo():
            yield target
        elif os.path.abspath(target).startswith(DESCRIPTORS):  # noqa: PTH100
            with _appending(target) as temporary:
                yield temporary
        else:
            target = target.resolve()
            if target.is_dir() or (target.exists() and not target.stat().st_mode & stat.S_IWUSR):
                raise OSError(0, "it is a folder" if target.is_dir() else "it is read-only")
            make_folder(target.parent)
            yield (scratch := target.with_name(f".{target.name}.{os.urandom(4).hex()}.part"))
            if target.is_file():
                shutil.copymode(target, scratch)
            scratch.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise bad_input(f"cannot write this file: {error.strerror}", "Choose another path.", path) from None
    finally:
        if scratch and os.path.lexists(scratch):
            scratch.unlink()


@contextmanager
def _appending(target: Path) -> Iterator[Path]:
    """`/dev/stdout` may stand for a file that the shell has opened, and that already holds other output."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        yield (temporary := Path(folder, "output"))
        with temporary.open("rb") as source, target.open("ab") as sink:
            shutil.copyfileobj(source, sink)


def make_folder(path: StrPath) -> None:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "a file has its name" if isinstance(error, FileExistsError) else error.strerror
        raise bad_input(f"cannot write in this folder: {cause}", "Choose another path.", path) from None


def write_text(path: StrPath, text: str) -> None:
    """Write UTF-8 text, whole or not at all."""
    with replacing(path) as scratch:
        scratch.write_text(text, "utf-8", newline="\n")
