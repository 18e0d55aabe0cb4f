"""The JSON API, and the page that uses it. `/api/openapi.json` describes the API."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from threading import Lock
from typing import Annotated

from fastapi import Body, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from fstkit.errors import InputError, Problem, bad_input
from fstkit.grammar.alphabet import nfc
from fstkit.language import Language
from fstkit.machine.text import analyze_lines
from fstkit.web import views
from fstkit.web.session import Session
from fstkit.web.views import Json
from fstkit.workbench import completion, paradigm, suggestions
from fstkit.workbench.why import explaining, report

HOSTS = ("127.0.0.1", "localhost")
MAX_REQUEST_BYTES = 200_000
MAX_ENTRIES = 500

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
Text = Annotated[str, Query(max_length=1000)]
Names = Annotated[list[str], Query(default_factory=list, max_length=50)]
Limit = Annotated[int, Query(ge=1, le=100)]


def make_app(session: Session) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from the network.
    app = FastAPI(title="fstkit workbench", version="1", openapi_url="/api/openapi.json", docs_url=None, redoc_url=None)
    _add_guards(app)
    _add_routes(app, session)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _refusal(status: int, *problems: Problem) -> Response:
    return JSONResponse({"problems": list(map(views.problem_json, problems))}, status)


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
        is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_foreign and request.url.path.startswith("/api/"):
            return _refusal(403, Problem("only the workbench's own page may call this from a browser"))
        response = await answer(request)
        response.headers.update(HEADERS)
        return response

    app.add_middleware(TrustedHostMiddleware, allowed_hosts=HOSTS)


def _add_routes(app: FastAPI, session: Session) -> None:
    analysing = Lock()

    def language() -> Language:
        built = session.build.language
        if not built:
            raise bad_input("the grammar has not been built yet", "Correct its errors and save it.")
        return built

    @app.get("/api/status")
    def status() -> Json:
        """The last good build, which `build` numbers, and the `errors` of any later attempt."""
        build = session.build
        machine = build.language and build.language.machine
        grammar = build.language.grammar if build.language and build.language.has_grammar else None
        return {
            "build": build.number,
            "building": build.is_building,
            "language": machine.language if machine else session.path.name,
            "roots": len(machine.lexicon.roots) if machine else 0,
            "has_source": bool(grammar),
            "has_model": bool(session.model),
            "examples": [example.word for example in grammar.words[:4]] if grammar else [],
            "errors": list(map(views.problem_json, build.errors)),
            "warnings": list(map(views.problem_json, machine.warnings if machine else ())),
        }

    @app.post("/api/analyze")
    def analyze(text: Annotated[str, Body(embed=True)]) -> Json:
        """Split a text into lines of words, each with its analyses, best first."""
        machine, text = language().machine, text.encode(errors="replace").decode()
        tokenizer = machine.orthography.tokenizer(unspaced=session.unspaced)
        with analysing:
            lines = analyze_lines(tokenizer, session.build.analyze_many or machine.analyze_many, text)
        return {
            "lines": [
                [{"word": w, "analyses": list(map(views.analysis_json, found))} for w, found in line] for line in lines
            ]
        }

    @app.get("/api/why")
    def why(word: Text, limit: Limit = 3) -> Json:
        """A word's derivations, or explanations of why it has none."""
        built = language()
        return report.as_json(built, explaining.why(built, word, limit=limit))

    @app.get("/api/suggest")
    def suggest(word: Text, limit: Limit = 10) -> Json:
        """The nearest valid words."""
        found = suggestions.suggest(language(), word, limit=limit)
        return {"suggestions": [{"word": s.word, "edits": s.edits, "gloss": s.analysis.gloss} for s in found]}

    @app.get("/api/complete")
    def complete(start: Text, limit: Limit = 10) -> Json:
        """Ways to go on with a word, each to the end of its next morph."""
        return {"completions": [found._asdict() for found in completion.complete(language(), start, limit=limit)]}

    @app.get("/api/template")
    def template() -> Json:
        """The templates, slot by slot, with the features and the rules."""
        return views.template_json(language().grammar)

    @app.get("/api/morphs")
    def morphs(slot: Text, template: str | None = None, search: Text = "") -> Json:
        """The first 500 morphs of a slot, or roots of `ROOT`, that hold `search`. `total` counts them all."""
        entries = map(views.entry_json, views.slot_entries(language().grammar, slot, template))
        wanted = nfc(search).casefold()
        found = [entry for entry in entries if wanted in " ".join([entry["gloss"], *entry["forms"]]).casefold()]
        return {"total": len(found), "morphs": found[:MAX_ENTRIES]}

    @app.get("/api/paradigm")
    def paradigms(root: Text, rows: Names, columns: Names, fixed: Names) -> Json:
        """A root's tables. `rows` and `columns` name slots or features, and `fixed` morphs that every word has."""
        tables = paradigm.paradigm(language(), root, rows=rows, columns=columns, fixed=fixed)
        return {"tables": list(map(views.paradigm_json, tables))}
