"""Showing on a terminal what a command is doing, once it has kept the user waiting. Any command gets this unasked."""

import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from time import monotonic
from typing import Any, TextIO

from fstkit.files.progress import IDLE, listening, open_stages, stage

PATIENCE = 1.0
"""Seconds of silence before the line appears. Compiled code may hold it up for a moment more."""
TICK = 0.2
COMPILING = "Compiling code for this computer, which is done once"


@contextmanager
def showing_status() -> Iterator[None]:
    """Keep a line of status on standard error, if that is a terminal, out of the way of all other output."""
    if not sys.stderr.isatty():
        yield
        return
    line = _StatusLine(sys.stderr)
    with ExitStack() as stack:
        stack.enter_context(redirect_stderr(stack.enter_context(_shared(sys.stderr, line))))
        stack.enter_context(redirect_stdout(stack.enter_context(_shared(sys.stdout, line))))
        threading.Thread(target=line.keep_drawing, daemon=True).start()
        stack.callback(line.stop)
        yield


@contextmanager
def logging_stages() -> Iterator[None]:
    """Where there is no terminal, print a line for each stage and each tenth of it. For work that takes minutes."""
    printed = set()

    def log(name: str, share: float | None) -> None:
        tenths = int(10 * (share or 0))
        if (name, tenths) not in printed and not sys.stderr.isatty():
            printed.add((name, tenths))
            print(f"{name}: {10 * tenths}%" if tenths else name, file=sys.stderr)

    with listening(log):
        yield


class _StatusLine:
    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal
        self._worker = threading.get_ident()
        self._lock = threading.RLock()
        self._stopped = threading.Event()
        self._started = self._quiet_since = monotonic()
        self._is_mid_line = False
        self._shown = ""

    def keep_drawing(self) -> None:
        with suppress(OSError):  # the terminal has gone
            while not self._stopped.wait(TICK):
                with self._lock:
                    if not self._stopped.is_set():
                        self._show(self._status())

    def stop(self) -> None:
        with self._lock, suppress(OSError):
            self._stopped.set()
            self._show("")

    @contextmanager
    def stepping_aside(self, *, ends_line: bool) -> Iterator[None]:
        """Clear the line while other output goes to the terminal."""
        with self._lock:
            self._show("")
            yield
            self._quiet_since, self._is_mid_line = monotonic(), not ends_line

    def _status(self) -> str:
        stages, now = open_stages(), monotonic()
        if any(begun.name == IDLE for begun in stages):
            self._quiet_since += min(TICK, now - self._quiet_since)
            return ""
        if now - self._quiet_since < PATIENCE or self._is_mid_line or not self._is_in_foreground():
            return ""
        if self._is_compiling():
            doing = COMPILING
        elif not stages:
            doing = "Working"
        else:
            doing = stages[-1].name if stages[-1].share is None else f"{stages[-1].name}: {stages[-1].share:.0%}"
        return f"{doing} ({now - self._started:.0f} s)"

    def _is_compiling(self) -> bool:
        """Look for numba's compiler on the command's stack, since any call of a kernel may turn out to be the first."""
        frame = sys._current_frames().get(self._worker)
        while frame and not (
            frame.f_globals.get("__package__") == "numba.core" and "compile_extra" in frame.f_code.co_name
        ):
            frame = frame.f_back
        return frame is not None

    def _is_in_foreground(self) -> bool:
        if sys.platform != "win32":
            with suppress(OSError):
                return os.tcgetpgrp(self._terminal.fileno()) == os.getpgrp()
        return True

    def _show(self, text: str) -> None:
        """Use no escape codes, which not every console knows, and leave the cursor where other output starts."""
        text = text[: (os.get_terminal_size(self._terminal.fileno()).columns or 80) - 1] if text else ""
        if text != self._shown:
            self._terminal.write(f"\r{text:{len(self._shown)}}\r")
            self._terminal.flush()
            self._shown = text


class _SharedOutput(io.RawIOBase):
    """A standard stream that tells the status line of each write."""

    def __init__(self, stream: TextIO, line: _StatusLine) -> None:
        self._stream, self._line = stream, line

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, data: Any) -> int:
        # A write to a pipe waits for its reader, which may be a pager that has the terminal.
        with self._line.stepping_aside(ends_line=data[-1:] == b"\n") if self.isatty() else stage(IDLE):
            self._stream.buffer.write(data)
            self._stream.buffer.flush()
        return len(data)


@contextmanager
def _shared(stream: TextIO, line: _StatusLine) -> Iterator[TextIO]:
    buffer = io.BufferedWriter(_SharedOutput(stream, line))
    shared = io.TextIOWrapper(buffer, stream.encoding, stream.errors, line_buffering=stream.isatty())
    try:
        yield shared
    finally:
        with suppress(BrokenPipeError):
            shared.close()
