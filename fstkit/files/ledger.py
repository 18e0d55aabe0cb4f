"""The record of which command wrote which file.

An entry is an empty file in the user's state folder, named by a digest of the command, the path and the contents. So
the record tells nothing of the user's work, and runs at the same time need no lock. A lost entry only makes a command
refuse a file that it could have replaced.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

ENTRIES_A_SHARD = 200
"""There are 256 shards, and each forgets its oldest entries."""
MAX_HASHED_BYTES = 32 << 20
"""Hashing a larger file would take as long as writing it, so it is known by its size and time."""
SHARED_RECORDS = {"schema": "init"}
"""Commands that write the same file as another, and so may replace its unedited copy."""
SIGNATURE = "# Written by `fstkit {command}`, which replaces this file only while it is unedited. Checksum {checksum}"


def fingerprint(file: Path) -> str | None:
    """Return what tells a file's contents from others, or None if there are none to lose."""
    if not file.exists() or not file.stat().st_size:
        return None
    status = file.stat()
    if status.st_size > MAX_HASHED_BYTES:
        return f"{status.st_size} {status.st_mtime_ns}"
    return hashlib.sha256(file.read_bytes()).hexdigest()


def record(command: str, file: Path, contents: str | None) -> None:
    """Note that a command wrote a file, whose fingerprint is `contents`."""
    for entry in _entries(command, file, contents):
        with suppress(OSError):
            entry.parent.mkdir(parents=True, exist_ok=True)
            entry.touch()
            _forget_oldest(entry.parent)
            return


def wrote(command: str, file: Path, contents: str) -> bool:
    """Say whether a command wrote a file as it is now."""
    return any(map(os.path.exists, _entries(command, file, contents))) or _is_signed(command, file)


def signed(command: str, text: str) -> str:
    """Head YAML with a checksum, by which the command knows it as its own in a copy or on another computer too."""
    checksum = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
    return f"{SIGNATURE.format(command=command, checksum=checksum)}\n{text}"


def _is_signed(command: str, file: Path) -> bool:
    with suppress(UnicodeDecodeError), file.open(encoding="utf-8-sig") as lines:
        first = lines.readline(2 * len(SIGNATURE))
        if first.startswith(SIGNATURE.format(command=command, checksum="")):
            rest = lines.read()
            return first + rest == signed(command, rest)
    return False


def state_folder() -> Path:
    from platformdirs import user_state_dir

    return Path(os.environ.get("FSTKIT_STATE") or user_state_dir("fstkit"))


def _entries(command: str, file: Path, contents: str | None) -> Iterator[Path]:
    """Yield an entry's place in the state folder, and then the one that serves when that is read-only."""
    from tempfile import gettempdir

    command = SHARED_RECORDS.get(command, command)
    name = hashlib.sha256(os.fsencode(f"{command}\0{os.path.normcase(file)}\0{contents}")).hexdigest()
    entry = Path("written", name[:2], name[2:32])
    yield state_folder() / entry
    user = os.getuid() if hasattr(os, "getuid") else 0
    with suppress(OSError):
        spare = Path(gettempdir(), f"fstkit-{user}")
        spare.mkdir(mode=0o700, exist_ok=True)
        if spare.lstat().st_uid == user:
            yield spare / entry


def _forget_oldest(shard: Path) -> None:
    with suppress(FileNotFoundError):  # another run is doing the same
        entries = list(shard.iterdir())
        if len(entries) > ENTRIES_A_SHARD:
            for entry in sorted(entries, key=os.path.getmtime)[:-ENTRIES_A_SHARD]:
                entry.unlink()
