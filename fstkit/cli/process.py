"""The process that a command runs in: its standard streams, its memory, and the signals that end it."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from fstkit.collector import collector_paused


def prepare_streams() -> None:
    """Make all output UTF-8, and give each closed stream a stand-in, so that no file that is opened takes its place."""
    if sys.stdin is None:
        os.open(os.devnull, os.O_RDONLY)
    if sys.stdout is None:  # writing a result must fail
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")


def collect_less_garbage() -> None:
    """Spare a quick command the searches for cycles among all that it imports, which take a fifth of its time."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


@contextmanager
def without_collector() -> Iterator[None]:
    """Spare a command that ends soon all searches for cycles, which take a tenth of its time on a large lexicon."""
    with collector_paused():
        yield
        gc.freeze()  # with the next line, this makes all objects old, or they would be searched as the pause ends
        gc.unfreeze()


def discard_output() -> None:
    """Stop writing results that cannot be written, so that Python does not try again as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Let `kill` or a closed terminal end a command as Ctrl+C does: children are ended and scratch files removed."""
    with ExitStack() as handlers:
        for number in signal.Signals:
            is_ours = number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL
            if is_ours and threading.current_thread() is threading.main_thread():
                signal.signal(number, lambda number, _: sys.exit(128 + number))
                handlers.callback(signal.signal, number, signal.SIG_DFL)
        yield
