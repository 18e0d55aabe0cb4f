"""Running kernels on other cores while the interpreter gets the next batch ready."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from fstkit.errors import InputError

MAX_THREADS = 3
"""The one interpreter cannot keep more of them busy."""
SWITCH_SECONDS = 0.0002
"""A thread needs the interpreter for a moment between two kernels, and by default waits 5 ms for it."""

Label = TypeVar("Label")
Given = TypeVar("Given")
Result = TypeVar("Result")


class Overlap:
    def __init__(self) -> None:
        self._ahead = min(os.cpu_count() or 1, MAX_THREADS)
        self._pool = ThreadPoolExecutor(self._ahead)

    def __enter__(self) -> Overlap:
        self._interval = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_SECONDS)
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)
        sys.setswitchinterval(self._interval)

    def map(
        self, work: Callable[[Given], Result], items: Iterable[tuple[Label, Given] | None]
    ) -> Iterator[tuple[Label, Result] | None]:
        """Yield each label with the result for what came with it, in order, while the next few are worked on.

        None says that the next item may be long in coming. All results are then given, and after them None. They are
        also given before an error in a later item.
        """
        running: deque[tuple[Label, Future[Result]]] = deque()

        def finished(but: int) -> Iterator[tuple[Label, Result]]:
            while len(running) > but:
                label, future = running.popleft()
                yield label, future.result()

        rest = iter(items)
        while True:
            try:
                item = next(rest)
            except StopIteration:
                yield from finished(0)
                return
            except InputError:
                yield from finished(0)
                raise
            if item:
                running.append((item[0], self._pool.submit(work, item[1])))
                yield from finished(self._ahead)
            else:
                yield from finished(0)
                yield None
