import mimetypes
import re
import socket
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

import fstkit
from fstkit.web.app import make_app
from fstkit.web.hosting import MAX_REQUEST_BYTES, guarded_app
from fstkit.web.private_address import behind_key, own_key
from fstkit.web.session import Session
from tests.grammars import write


def client_of(session):
    return TestClient(make_app(session), base_url="http://127.0.0.1:8000")


@pytest.fixture(scope="module")
def client(grammar):
    return client_of(Session(grammar))


def first_analyses(client, text):
    [line] = client.post("/api/analyze", json={"text": text}).json()["lines"]
    return [word["analyses"][0] if word["analyses"] else None for word in line]


def test_analyses_are_aligned_and_have_their_origin(client):
    capital, unknown = first_analyses(client, "Karrolke, kadolke")
    assert capital["aligned"] == [["ka-", "3SG.NPST-"], ["rrolke", "cut"], ["-∅", "-NPST"]]
    assert (capital["origin"], unknown) == ("grammar", None)


def test_an_infix_keeps_the_word_whole():
    assert first_analyses(client_of(Session("tagalog")), "sumulat")[0]["aligned"] == [["s<um>ulat", "<AV>write"]]


def test_the_other_calls(client):
    def get(path, **query):
        return client.get(f"/api/{path}", params=query).json()

    assert get("why", word="kadolke")["explanations"][0]["obstacles"][0]["sources"][0]["text"] == "d -> rr / V + _ V"
    assert get("suggest", word="kadolke")["suggestions"][0]["word"] == "karrolke"
    assert get("complete", start="kakele")["completions"][0]["text"] == "kakeleme"
    positions = get("template")["templates"][0]["positions"]
    assert [(p["slot"], p["morphs"], p["agrees"]) for p in positions[-2:]] == [("ROOT", 3, []), ("tam", 4, ["tense"])]
    assert [morph["forms"] for morph in get("morphs", slot="tam", search="minj")["morphs"]] == [["-minj"]]
    assert get("paradigm", root="kele", fixed="1SG")["tables"][0]["cells"] == [[["ngakeleme"]], [["ngakeleminj"]]]


def test_the_template_shows_derivation_pieces_and_varieties(tmp_path):
    noun, verb = client_of(Session("yupik-style")).get("/api/template").json()["templates"]
    assert (noun["positions"][1]["leads_to"], verb["entered_from"]) == (
        ["noun", "verb"],
        ["noun-postbase", "verb-postbase"],
    )
    dene = client_of(Session("dene-style"))
    assert dene.get("/api/template").json()["templates"][0]["positions"][0]["pieces"] == 2
    found = dene.get("/api/morphs?search=ho").json()["morphs"]
    assert [(morph["slot"], morph["remarks"]) for morph in found] == [
        ("theme", ["a piece of a root"]),
        ("ROOT", ["with `ho-` in theme"]),
    ]
    path = write(tmp_path, "template: [ROOT]\nroots: {a: x}\nvarieties: {east: {roots: {e: y}}}")
    answer = client_of(Session(path, variety="east")).get("/api/template").json()
    assert (answer["varieties"], answer["variety"]) == (["east"], "east")


def test_scripts_are_scripts_whatever_the_system_calls_them(grammar):
    mimetypes.add_type("text/plain", ".js")
    assert client_of(Session(grammar)).get("/main.js").headers["Content-Type"].startswith("text/javascript")


def test_the_manual_lists_every_call(client):
    manual = (Path(__file__).parents[2] / "docs" / "workbench.md").read_text("utf-8")
    assert set(re.findall(r"`(?:GET|POST) (/api/\w+)", manual)) == set(client.get("/api/openapi.json").json()["paths"])


@pytest.mark.parametrize(
    ("path", "status", "said"),
    [("paradigm?root=kel", 400, "no root `kel`"), ("why", 422, "`word`"), ("why?word=" + "a" * 300, 400, "longer")],
)
def test_bad_requests_get_a_cause(client, path, status, said):
    response = client.get(f"/api/{path}")
    assert (response.status_code, said in response.json()["problems"][0]["cause"]) == (status, True)


def test_guards(client):
    assert client.get("/", headers={"Host": "localhost:8000"}).status_code == 200
    assert client.get("/api/status", headers={"Host": "other.example"}).status_code == 400
    assert client.get("/api/status", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert client.post("/api/analyze", json={"text": "a"}, headers={"Origin": "http://localhost:1"}).status_code == 403
    assert client.post("/api/analyze", json={"text": "a " * MAX_REQUEST_BYTES}).status_code == 413
    assert client.post("/api/analyze", content=iter([b" " * MAX_REQUEST_BYTES] * 2)).status_code == 413
    assert client.get("/%2e%2e/app.py").status_code == 404
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]


def test_a_grammar_that_starts_broken_is_built_once_its_include_exists(tmp_path):
    session = Session(write(tmp_path, "include: roots.csv\ntemplate: [ROOT]"))
    client = client_of(session)
    assert "roots.csv" in client.get("/api/status").json()["errors"][0]["cause"]
    assert client.get("/api/why?word=a").status_code == 400
    (tmp_path / "roots.csv").write_text("root\nkat\n")
    session.refresh()
    assert (client.get("/api/status").json()["errors"], first_analyses(client, "kat")[0]["gloss"]) == ([], "kat")
    session.refresh()
    assert session.build.number == 1


def test_a_model_answers_for_words_that_the_grammar_lacks(grammar, monkeypatch):
    guess = replace(fstkit.load(grammar).analyze("karrolke")[0], origin="neural", confidence=0.75)
    analyzer = SimpleNamespace(analyze=lambda word: [guess], analyze_many=lambda words: ([guess] for _ in words))
    monkeypatch.setitem(sys.modules, "fstkit.analyzer.combined", SimpleNamespace(load_analyzer=lambda *_: analyzer))
    [found] = first_analyses(client_of(Session(grammar, "model")), "kadolke")
    assert (found["origin"], found["confidence"]) == ("neural", 0.75)


def test_a_taken_port_or_a_missing_model_is_bad_input(cli, grammar, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in cli("serve", grammar, "--port", taken.getsockname()[1]).err
    assert cli("serve", grammar, "--port", 0, "--model", tmp_path).status == 2


def test_a_varietys_own_files_are_watched(tmp_path):
    grammar = write(tmp_path, "template: [ROOT]\nroots: {ka: go}\nvarieties: {east: {include: east.csv}}")
    session = Session(grammar, variety="east")
    for root in ("kat", "doga"):
        (tmp_path / "east.csv").write_text(f"root\n{root}\n")
        session.refresh()
        assert first_analyses(client_of(session), root)[0]["gloss"] == root


def test_a_private_page_needs_the_users_key(tmp_path, monkeypatch):
    monkeypatch.setenv("FSTKIT_STATE", str(tmp_path))
    key = own_key()
    assert own_key() == key
    assert sys.platform == "win32" or (tmp_path / "page-key").stat().st_mode & 0o077 == 0
    app = guarded_app("desk", lambda app: app.get("/api/text")(lambda: "private"))
    with TestClient(behind_key(app, key), base_url="http://localhost") as visitor:
        assert visitor.get(f"/{key}/api/text").json() == "private"
        assert visitor.get(f"/{key}/api/text", headers={"Origin": "http://localhost:1"}).status_code == 403
        assert [visitor.get(path).status_code for path in (f"/{key}/", "/common/page.js")] == [200, 200]
        for path in ("/", "/api/text", f"/{'0' * 32}/api/text", "/é/api/text", "/common/%2e%2e/api/text"):
            assert visitor.get(path).status_code in (403, 404)
