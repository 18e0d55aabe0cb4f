"""Reading users' files: as bytes, as text, or as a stream of text."""

from __future__ import annotations

import hashlib
import io
import os
import re
import select
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import webencodings

from fstkit.errors import bad_input
from fstkit.files.guard import STDIN, note_input
from fstkit.files.names import StrPath
from fstkit.files.progress import IDLE, stage

MAX_FILE_BYTES = 1 << 30
BLOCK = 1 << 18
PAUSE_SECONDS = 0.2
SAVE_AS_UTF8 = "Save the file as UTF-8."
FENCE = re.compile(r"^```[\w+-]*[ \t]*$", re.MULTILINE)
FENCED = re.compile(r"\s*```")
MARKS_OF_JOINED_FILES = re.compile("^\ufeff+", re.MULTILINE)


def read_bytes(path: StrPath, *, limit: int = MAX_FILE_BYTES) -> bytes:
    """Read a whole file of at most `limit` bytes."""
    note_input(path)
    try:
        with Path(path).open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_large else file.read(limit + 1)
    except OSError as error:
        raise bad_input(f"cannot read this file: {error.strerror}", "Check the path.", path) from None
    if too_large or len(data) > limit:
        raise bad_input(f"the file is larger than {limit >> 20} MB", "Split it into smaller files.", path)
    return data


def read_text(
    path: StrPath, *, encoding: str = "utf-8", remedy: str = SAVE_AS_UTF8, limit: int = MAX_FILE_BYTES
) -> str:
    """Read a text file, with `\\n` for every line end. A byte-order mark overrides `encoding`.

    `remedy` is what to tell the user when the bytes are not in that encoding.
    """
    return decode_text(read_bytes(path, limit=limit), path, encoding=encoding, remedy=remedy)


def decode_text(data: bytes, path: StrPath, *, encoding: str = "utf-8", remedy: str = SAVE_AS_UTF8) -> str:
    """Do for bytes that came from `path` what `read_text` does for a file."""
    try:
        text: str = webencodings.decode(data, encoding, errors="strict")[0]
    except LookupError:
        raise bad_input(f"unknown encoding `{encoding}`", "Try `macintosh`, `cp1252` or `latin1`.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise bad_input(f"this line is not {encoding.upper()} text", remedy, path, line) from None
    return plain_text(text)


def plain_text(text: str) -> str:
    """End each line in `\\n`, and take out what joining and pasting leave: byte-order marks, and a Markdown fence."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\ufeff" in text:
        text = MARKS_OF_JOINED_FILES.sub("", text)
    return FENCE.sub("", text) if FENCED.match(text) else text


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def stream_text(stream: io.BufferedIOBase, name: str, *, pauses: bool = False) -> Iterator[str]:
    """Yield UTF-8 text as it arrives, in blocks that end at a line's end or, inside a very long line, at a space.

    With `pauses`, an empty block says that nothing more has come for now: the writer may be waiting for an answer.
    """

    def next_bytes() -> bytes:
        with stage(IDLE):
            return stream.read1(BLOCK)

    rest, line = "", 1
    try:
        for text in webencodings.iter_decode(iter(next_bytes, b""), "utf-8", errors="strict")[0]:
            text = rest + text
            cut = text.rfind("\n") + 1 or text.rfind("\r", 0, -1) + 1
            if not cut and len(text) > BLOCK:
                cut = text.rfind(" ") + 1 or len(text)
            block, rest = _plain_lines(text[:cut], name, line), text[cut:]
            line += block.count("\n")
            if block:
                yield block
            if pauses and block and _pauses(stream):
                yield ""
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise bad_input("this line is not UTF-8 text", SAVE_AS_UTF8, name, line) from None
    if rest:
        yield _plain_lines(rest, name, line)


def _pauses(stream: io.BufferedIOBase) -> bool:
    if stream.seekable() and not stream.isatty():
        return False
    try:
        return not select.select([stream], [], [], PAUSE_SECONDS)[0]
    except OSError:  # Windows cannot wait for a pipe
        return True


def _plain_lines(text: str, name: str, line: int) -> str:
    if "\0" in text:
        raise bad_input("this is not a text file", SAVE_AS_UTF8, name, line + text.count("\n", 0, text.index("\0")))
    text = plain_text(text)
    return FENCE.sub("", text) if "`" in text else text  # the fence may have opened in an earlier block


def stream_file(path: StrPath, *, pauses: bool = False) -> Iterator[str]:
    """Like `stream_text`, for a file, or for standard input if the path is `-`."""
    if os.fspath(path) == "-":
        if sys.stdin is None:
            raise bad_input("standard input is closed", "Give the text as arguments, or name a file.")
        note_input(STDIN)
        yield from stream_text(cast(io.BufferedIOBase, sys.stdin.buffer), "standard input", pauses=pauses)
        return
    note_input(path)
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise bad_input(f"cannot read this file: {error.strerror}", "Check the path.", path) from None
    with file:
        yield from stream_text(file, os.fspath(path), pauses=pauses)
