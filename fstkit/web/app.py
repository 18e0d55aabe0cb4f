"""The workbench's JSON API. `/api/openapi.json` describes it."""

from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Annotated, Literal

from fastapi import Body, FastAPI, Query, Response

from fstkit.errors import bad_input
from fstkit.files import unguarded
from fstkit.grammar.alphabet import nfc
from fstkit.language import Language
from fstkit.machine.text import analyze_lines
from fstkit.web import views
from fstkit.web.hosting import Json, Text, guarded_app, problem_json
from fstkit.web.session import Session
from fstkit.workbench import completion, paradigm, suggestions
from fstkit.workbench.paradigm_output import write_tables
from fstkit.workbench.why import explaining, report

MAX_ENTRIES = 500

Names = Annotated[list[str], Query(default_factory=list, max_length=50)]
Limit = Annotated[int, Query(ge=1, le=100)]


def make_app(session: Session) -> FastAPI:
    return guarded_app("workbench", lambda app: _add_routes(app, session))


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
            "errors": list(map(problem_json, build.errors)),
            "warnings": list(map(problem_json, machine.warnings if machine else ())),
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
    def morphs(slot: Text = "", template: str | None = None, search: Text = "") -> Json:
        """The first 500 morphs that hold `search`: of a slot, of `ROOT`, or of all. `total` counts them all."""
        found = views.find_entries(language().grammar, slot, template, nfc(search).casefold())
        return {"total": len(found), "morphs": list(map(views.entry_json, found[:MAX_ENTRIES]))}

    @app.get("/api/paradigm")
    def paradigms(root: Text, rows: Names, columns: Names, fixed: Names) -> Json:
        """A root's tables. `rows` and `columns` name slots or features, and `fixed` morphs that every word has."""
        tables = paradigm.paradigm(language(), root, rows=rows, columns=columns, fixed=fixed)
        return {"tables": list(map(views.paradigm_json, tables))}

    @app.get("/api/download")
    def download(
        root: Text, rows: Names, columns: Names, fixed: Names, format: Literal["xlsx", "csv", "html", "tex"]
    ) -> Response:
        """The tables of `/api/paradigm`, as a file."""
        tables = paradigm.paradigm(language(), root, rows=rows, columns=columns, fixed=fixed)
        with TemporaryDirectory() as folder, unguarded():
            file = Path(folder, f"paradigm.{format}")
            write_tables(tables, file)
            return Response(file.read_bytes(), media_type="application/octet-stream")
