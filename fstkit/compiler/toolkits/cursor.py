"""Reading a binary file piece by piece, never past its end."""

from __future__ import annotations

import struct
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


class Damaged(ValueError):
    """A file is cut short, or contradicts itself."""


class Cursor:
    def __init__(self, data: bytes) -> None:
        self.data, self.place = data, 0

    @property
    def left(self) -> int:
        return len(self.data) - self.place

    def is_at(self, start: bytes) -> bool:
        return self.data.startswith(start, self.place)

    def take(self, size: int) -> bytes:
        if not 0 <= size <= self.left:
            raise Damaged
        self.place += size
        return self.data[self.place - size : self.place]

    def until(self, end: bytes) -> bytes:
        """Return what stands before the next `end`, and go past both."""
        found = self.take(self.data.find(end, self.place) - self.place)
        self.place += len(end)
        return found

    def numbers(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def array(self, dtype: DTypeLike, count: int) -> NDArray[Any]:
        return np.frombuffer(self.take(count * np.dtype(dtype).itemsize), dtype)
