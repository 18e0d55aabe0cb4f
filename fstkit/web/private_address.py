"""Keeping a page from the computer's other accounts, which can reach its port too: its address has a secret key."""

from __future__ import annotations

import re
from contextlib import suppress
from secrets import compare_digest, token_hex

from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from fstkit.files.ledger import state_folder

KEY = re.compile(r"[0-9a-f]{32}")
REFUSAL = "This page is private. Open the whole address that fstkit printed in the terminal."


def own_key() -> str:
    """Return the user's key. It is kept if it can be, so that bookmarks and open tabs outlive a restart."""
    file, key = state_folder() / "page-key", token_hex(16)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
        earlier = file.read_text("ascii", "replace")
        if KEY.fullmatch(earlier):
            return earlier
        file.write_text(key, "ascii")
    return key


def behind_key(app: ASGIApp, key: str) -> ASGIApp:
    """Serve an app under `/KEY/`. Only the scripts and styles that all pages share need no key."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith("/common/"):
            await app(scope, receive, send)
            return
        given, slash, rest = scope["path"].removeprefix("/").partition("/")
        if slash and compare_digest(given.encode(errors="replace"), key.encode()):
            await app({**scope, "path": f"/{rest}"}, receive, send)
        else:
            await PlainTextResponse(REFUSAL, 403)(scope, receive, send)

    return guarded
