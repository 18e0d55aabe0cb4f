"""The files that fstkit stores for itself: a description in JSON and some arrays. Opening one runs no code.

Each has the name of its format, a version and a checksum, whichever container holds it.
"""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.errors import bad_input
from fstkit.files.names import StrPath
from fstkit.files.reading import MAX_FILE_BYTES, read_bytes
from fstkit.files.writing import write_bytes

Container = Literal["npz", "compressed npz", "safetensors", "json"]
NamedArrays = Mapping[str, NDArray[Any]]

SEAL = b"\nfstkit checksum "

# What a decoder raises, or code that takes a description's fields on trust.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, MemoryError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError),
)


class Archive(NamedTuple):
    """`description["version"]` says which version of its format a file has."""

    description: dict[str, Any]
    arrays: NamedArrays


@dataclass(frozen=True)
class ArchiveFormat:
    """A kind of stored file. It writes `version`, and opens that and all before it.

    `noun` names it in messages and, after `fstkit`, in the file. `remedy` says how to make one anew.
    """

    noun: str
    version: int
    container: Container
    remedy: str
    limit: int = MAX_FILE_BYTES

    def save(
        self,
        path: StrPath,
        description: Mapping[str, Any],
        arrays: NamedArrays | None = None,
        *,
        inputs: Iterable[StrPath] = (),
    ) -> None:
        archive = Archive({"format": f"fstkit {self.noun}", "version": self.version, **description}, arrays or {})
        if not self._is_zip:
            archive.description["checksum"] = _checksum(archive)
        write_bytes(path, _pack(archive, self.container), inputs=inputs)

    @contextmanager
    def open(self, path: StrPath) -> Iterator[Archive]:
        """Yield a file's contents. Whatever the block then finds amiss in them is reported as damage."""
        data = read_bytes(path, limit=self.limit)
        try:
            archive = self._unpack(data, path)
            # The first glossers and taggers did not name their format.
            if archive.description.get("format", f"fstkit {self.noun}") != f"fstkit {self.noun}":
                raise ValueError("another format")
            if (version := archive.description["version"]) > self.version:
                cause = f"a newer fstkit wrote this {self.noun} file: it has version {version}, not {self.version}"
                raise bad_input(cause, "Upgrade fstkit.", path)
            self._check_sum(archive)
            yield archive
        except DAMAGE:
            raise bad_input(f"this is not an fstkit {self.noun} file, or it is damaged", self.remedy, path) from None

    def verify(self, path: StrPath) -> None:
        """Refuse a file that would not open."""
        with self.open(path):
            pass

    @property
    def _is_zip(self) -> bool:
        """A zip file has a checksum for each member already, which reading it verifies."""
        return self.container.endswith("npz")

    def _check_sum(self, archive: Archive) -> None:
        checksum = archive.description.pop("checksum", None)
        if checksum or (archive.description["version"] > 1 and not self._is_zip):
            if checksum != _checksum(archive):
                raise ValueError("the checksum differs")
        elif not all(np.isfinite(array).all() for array in archive.arrays.values() if array.dtype.kind == "f"):
            raise ValueError("a weight is not a number")

    def _unpack(self, data: bytes, path: StrPath) -> Archive:
        if self.container == "json":
            return Archive(json.loads(data), {})
        if self._is_zip:
            with zipfile.ZipFile(io.BytesIO(data)) as members:
                if sum(member.file_size for member in members.infolist()) > self.limit:
                    raise bad_input(f"this {self.noun} unpacks to more than {self.limit >> 20} MB", self.remedy, path)
                arrays = {
                    name.removesuffix(".npy"): np.load(io.BytesIO(members.read(name)), allow_pickle=False)
                    for name in members.namelist()
                }
        else:
            import safetensors.numpy

            try:
                arrays = safetensors.numpy.load(data)
            except safetensors.SafetensorError:
                raise ValueError("not safetensors") from None
        return Archive(json.loads(arrays.pop("description").tobytes()), arrays)


def _pack(archive: Archive, container: Container) -> bytes:
    # A file name that is not UTF-8 holds lone surrogates, and their backslash escapes are JSON's own.
    text = json.dumps(archive.description, ensure_ascii=False).encode(errors="backslashreplace")
    if container == "json":
        return text + b"\n"
    arrays: dict[str, Any] = {"description": np.frombuffer(text, np.uint8), **archive.arrays}
    if container == "safetensors":
        import safetensors.numpy

        return bytes(safetensors.numpy.save(arrays))
    packed = io.BytesIO()
    if container == "npz":
        np.savez(packed, **arrays)
    else:
        np.savez_compressed(packed, **arrays)
    return packed.getvalue()


def sealed(data: bytes) -> bytes:
    """Add a checksum to the end of another program's file, for a format whose readers stop before it."""
    return b"%b%b%08x\n" % (data, SEAL, zlib.crc32(data))


def is_intact(data: bytes) -> bool:
    """Say whether a file matches the checksum that `sealed` gave it. One that has none is taken on trust."""
    contents, seal, _ = data.rpartition(SEAL)
    return not seal or sealed(contents) == data


def _checksum(archive: Archive) -> str:
    """Sum the contents and not their layout, so that JSON that an editor has only reformatted still opens."""
    description = json.loads(json.dumps(archive.description), parse_int=float)
    shapes = {name: [array.dtype.str, array.shape] for name, array in archive.arrays.items()}
    checksum = zlib.crc32(json.dumps([description, shapes], sort_keys=True).encode())
    for name in sorted(archive.arrays):
        checksum = zlib.crc32(archive.arrays[name].tobytes(), checksum)
    return f"{checksum:08x}"
