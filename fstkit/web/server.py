"""Serving the workbench, to this computer only."""

from __future__ import annotations

import os
import socket
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Unpack

import uvicorn

from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input
from fstkit.files import StrPath
from fstkit.web.app import make_app
from fstkit.web.session import Session

LOOPBACK = "127.0.0.1"


def serve(
    grammar: StrPath,
    *,
    port: int = 8000,
    model: StrPath | None = None,
    unspaced: bool = False,
    announce: Callable[[str], object] = print,
    **options: Unpack[RecipeOptions],
) -> None:
    """Serve until interrupted. Port 0 is any free one. `announce` gets the page's address once it can be opened.

    `unspaced` is for a script without spaces between its words.
    """
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = f"cannot listen on port {port}: {os.strerror(error.errno or 0)}"
        raise bad_input(cause, "Choose another with `--port`, or any free one with `--port 0`.") from None
    stop = Event()
    with listener, suppress(KeyboardInterrupt):
        session = Session(grammar, model, unspaced=unspaced, **options)
        Thread(target=session.watch, args=(stop,), daemon=True).start()
        server = uvicorn.Server(uvicorn.Config(make_app(session), log_level="warning", proxy_headers=False))
        announce(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
        try:
            server.run([listener])
        finally:
            stop.set()
