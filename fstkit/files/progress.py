"""Saying what a long piece of work is doing, from any layer, to whoever cares to know.

    with stage("Training", total=len(epochs)) as training:
        ...
        training.advance()

    for sentence in track("Glossing", sentences):
        ...

Neither prints anything. On a terminal the command line shows the innermost stage once a wait grows long, and a program
hears of every stage through `listening`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[str, float | None], None]
"""Hears a stage's name, and the share of it that is done if that is known."""

IDLE = ""
"""The name of a stage that waits for someone else, such as a person typing."""

_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())
_open: list[Stage] = []


class Stage:
    """A piece of work that has begun."""

    def __init__(self, name: str, total: float | None) -> None:
        self.name, self.total = name, total
        self.done = 0.0

    @property
    def share(self) -> float | None:
        return min(self.done / self.total, 1) if self.total else None

    def advance(self, amount: float = 1) -> None:
        self.update(self.done + amount)

    def update(self, done: float) -> None:
        self.done = done
        if self.name != IDLE:
            for listener in _listeners.get():
                listener(self.name, self.share)


@contextmanager
def stage(name: str, *, total: float | None = None) -> Iterator[Stage]:
    """Name the work of a block or, as a decorator, of a function. `total` is how many steps it takes."""
    begun = Stage(name, total)
    _open.append(begun)
    try:
        begun.update(0)
        yield begun
    finally:
        _open.remove(begun)


def track(name: str, items: Collection[Item]) -> Iterator[Item]:
    """Yield items as the steps of a stage."""
    with stage(name, total=len(items)) as steps:
        for item in items:
            yield item
            steps.advance()


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Call `listener(name, share)` whenever a stage in the block begins or advances."""
    token = _listeners.set((*_listeners.get(), listener))
    try:
        yield
    finally:
        _listeners.reset(token)


def open_stages() -> list[Stage]:
    """Return the stages that have begun and not ended, the outermost first."""
    return list(_open)
