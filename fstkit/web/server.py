"""Serving the workbench, to this computer only."""

from __future__ import annotations

from collections.abc import Callable
from threading import Event, Thread
from typing import Unpack

from fstkit.compiler.recipes import RecipeOptions
from fstkit.files import StrPath
from fstkit.web.app import make_app
from fstkit.web.hosting import bound, run_app
from fstkit.web.session import Session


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
    stop = Event()
    with bound(port) as listener:
        session = Session(grammar, model, unspaced=unspaced, **options)
        Thread(target=session.watch, args=(stop,), daemon=True).start()
        try:
            run_app(make_app(session), listener, announce)
        finally:
            stop.set()
