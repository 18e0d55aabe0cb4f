"""Serving a page and its JSON API, to this computer only and to no other site's page."""

from __future__ import annotations

import mimetypes
import os
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import uvicorn
from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp

from fstkit.errors import InputError, Problem, bad_input
from fstkit.workbench.places import place

LOOPBACK = "127.0.0.1"
HOSTS = (LOOPBACK, "localhost")
MAX_REQUEST_BYTES = 200_000
STATIC = Path(__file__).with_name("static")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# Python asks the system, and Windows's registry may call a script plain text, which a browser then refuses.
FILE_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

Json = dict[str, Any]
Text = Annotated[str, Query(max_length=1000)]


def problem_json(problem: Problem) -> Json:
    return {"place": place(problem.source), "cause": problem.cause, "remedy": problem.remedy}


def guarded_app(page: str, add_routes: Callable[[FastAPI], None]) -> FastAPI:
    """Make the app for the page in `static/PAGE`."""
    # FastAPI's own documentation pages load their scripts from the network.
    app = FastAPI(title=f"fstkit {page}", version="1", openapi_url="/api/openapi.json", docs_url=None, redoc_url=None)
    _add_guards(app)
    add_routes(app)
    for ending, kind in FILE_TYPES.items():
        mimetypes.add_type(kind, ending)
    app.mount("/common", StaticFiles(directory=STATIC / "common"))
    app.mount("/", StaticFiles(directory=STATIC / page, html=True))
    return app


@contextmanager
def bound(port: int) -> Iterator[socket.socket]:
    """Take a port for a block that Ctrl+C ends quietly. Port 0 is any free one."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = f"cannot listen on port {port}: {os.strerror(error.errno or 0)}"
        raise bad_input(cause, "Choose another with `--port`, or any free one with `--port 0`.") from None
    with listener, suppress(KeyboardInterrupt):
        yield listener


def run_app(app: ASGIApp, listener: socket.socket, announce: Callable[[str], object]) -> None:
    """Serve until interrupted. `announce` gets the server's address once it can be opened."""
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", proxy_headers=False))
    announce(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
    server.run([listener])


def _refusal(status: int, *problems: Problem) -> Response:
    return JSONResponse({"problems": list(map(problem_json, problems))}, status)


def _is_foreign(request: Request) -> bool:
    own = f"http://{request.headers.get('host')}"
    from_elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return from_elsewhere or request.headers.get("origin", own) != own


def _add_guards(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    def refuse_input(_: Request, error: InputError) -> Response:
        return _refusal(400, *error.problems)

    @app.exception_handler(RequestValidationError)
    def refuse_request(_: Request, error: RequestValidationError) -> Response:
        causes = (f"`{fault['loc'][-1]}`: {fault['msg']}" for fault in error.errors())
        return _refusal(422, *(Problem(cause, "See /api/openapi.json.") for cause in causes))

    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_REQUEST_BYTES)

    @app.middleware("http")
    async def keep_other_sites_out(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        if _is_foreign(request) and request.url.path.startswith("/api/"):
            return _refusal(403, Problem("only fstkit's own page may call this from a browser"))
        response = await answer(request)
        response.headers.update(HEADERS)
        return response

    app.add_middleware(TrustedHostMiddleware, allowed_hosts=HOSTS)
