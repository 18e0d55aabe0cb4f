"""The glossing desk in headless Chromium. The real command runs wherever it is to be killed."""

import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from threading import Thread
from urllib.parse import urljoin

import pytest
import uvicorn

from fstkit.igt import Adviser, Manuscript, Sentence, Word, read, write
from fstkit.igt.desk.chores import Chores
from fstkit.web.desk_api import make_desk_app
from fstkit.web.hosting import bound
from tests.web.conftest import MARKUP, copied, press

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=90_000)  # the first run ever compiles the numerical code

ENDINGS = {"toolbox": "txt", "flextext": "flextext", "elan": "eaf"}


def story(path, format, *lines):
    """Write a text whose words are `form` or `form/morphs/gloss`."""
    sentences = [
        Sentence(
            tuple(Word(*word.split("/")) for word in line.split()), MARKUP, id=str(number), notes=(("note", "kept"),)
        )
        for number, line in enumerate(lines, 1)
    ]
    write(sentences, path, format)
    return path


def glosses(path):
    return [" ".join(word.gloss or "_" for word in sentence.words) for sentence in read(path)]


@contextmanager
def served(path):
    """Serve a text from this process."""
    with Manuscript(path) as text, bound(0) as listener, Chores(text, Adviser(text)) as chores:
        server = uvicorn.Server(uvicorn.Config(make_desk_app(chores), log_level="warning"))
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def visit(browser):
    faults = []

    def open_page(url):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(urljoin(url, "/")) or faults.append(request.url))
        page.goto(url)
        expect(page.locator("#choices:not([aria-busy]) li").first).to_be_visible()
        return page

    with browser.new_context() as context:
        yield open_page
    assert faults == []


@pytest.fixture(scope="module")
def editors(browser, tmp_path_factory):
    """The real command on a file of each format. They start together, which saves time."""
    started = {}
    with ExitStack() as running:
        for format, ending in ENDINGS.items():
            lines = "evler arabada", "arabalar evde", "evde saatler"
            path = story(tmp_path_factory.mktemp(format) / f"story.{ending}", format, *lines)
            command = [sys.executable, "-m", "fstkit", "igt", "edit", path, "--port", "0"]
            server = running.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
            running.callback(server.kill)
            started[format] = path, server
        yield started


def word(page, index):
    return page.locator(".column").nth(index)


def expect_word(page, index, text):
    expect(word(page, index)).to_have_attribute("aria-label", re.compile(re.escape(text)))


def retype(page, morphs, gloss):
    press(page, "s")
    page.keyboard.insert_text(morphs)
    press(page, "Enter", "Control+a")
    page.keyboard.insert_text(gloss)
    press(page, "Enter")


@pytest.mark.parametrize("format", ENDINGS)
def test_gloss_correct_undo_kill_and_reopen(editors, visit, format):
    path, server = editors[format]
    page = visit(re.search(r"http://127\.0\.0\.1:\d+/\w+/", server.stderr.readline())[0])
    retype(page, "ev-ler", "house-PL")
    retype(page, "araba-da", "car-LOC")
    retype(page, "araba-lar", "car-PL")
    retype(page, "ev-de", "house-LOC")
    expect_word(page, 4, "ev-de, house-LOC, suggested")
    expect_word(page, 5, "saat-ler")
    press(page, "Enter", "ArrowUp", "g", "Control+a")
    page.keyboard.insert_text("cart-PL")
    press(page, "Enter")
    expect_word(page, 2, "cart-PL, checked")
    press(page, "Control+z")
    expect_word(page, 2, "car-PL, checked")
    press(page, "n")
    expect(word(page, 5)).to_be_focused()
    with page.expect_response("**/api/edit?*"):
        retype(page, "saat-ler", "clock-PL")
    server.kill()
    server.wait()
    expect(page.locator("#errors")).to_contain_text("does not answer")

    with served(path) as url:
        page = visit(url)
        expect(page.get_by_role("status")).to_have_text("6 of 6 words · saved")
        assert glosses(path) == ["house-PL car-LOC", "car-PL house-LOC", "house-LOC clock-PL"]
        press(page, "Control+z")
        expect_word(page, 5, "suggested")
    assert glosses(path)[2] == "house-LOC _"
    assert {(one.translation, one.notes[-1][1]) for one in read(path)} == {(MARKUP, "kept")}


def test_two_tabs_a_change_everywhere_and_another_program(visit, tmp_path):
    lines = ["evler/ev-ler/house-PL saatler/saat-ler/clock-PL"] * 2 + ["evler saatler"] * 10
    path = story(tmp_path / "story.txt", "toolbox", *lines)
    with served(path) as url:
        one, other = visit(url), visit(url)
        press(other, "j", "1", "0", "Enter", "Shift+Enter", "Enter")
        expect(other.get_by_role("status")).to_contain_text("7 of 24")
        press(one, "c", "Tab", "Tab", "Tab")
        one.keyboard.type("PLUR")
        expect(one.locator("#change")).to_have_text("Change 7 words")
        one.get_by_role("checkbox").first.press("Space")
        one.locator("#change").press("Enter")
        expect_word(other, 0, "house-PLUR, checked")
        expect_word(other, 1, "clock-PLUR, suggested")
        press(other, "Control+z")
        expect(other.locator("#notice")).to_contain_text("changed elsewhere")
        press(one, "Escape")
        assert copied(one, ".sentence >> nth=0") == f"evler\tsaatler\nev-ler\tsaat-ler\nhouse-PL\tclock-PLUR\n{MARKUP}"

        press(one, "ArrowDown", "g", "Control+a")
        one.keyboard.type("ho")
        expect(one.get_by_role("option")).to_have_count(1)
        press(one, "ArrowDown", "Enter", "Enter")
        expect(one.locator("#refusal")).to_contain_text("do not line up")
        expect(one.locator("#gloss")).to_have_value("house")

        expect(one.get_by_role("status")).to_contain_text("· saved")
        theirs = path.read_text().replace("kept", "theirs")
        path.write_text(theirs)
        press(one, "Escape", "ArrowDown", "Enter", "Control+s")
        expect(one.get_by_role("status")).to_contain_text("not saved")
        assert path.read_text() == theirs
        one.get_by_role("button", name="Read it again").click()
        expect(one.get_by_role("status")).to_have_text("8 of 24 words · saved")
        assert "kept" not in path.read_text()


def test_right_to_left_text_and_marks_on_a_phone(visit, tmp_path):
    path = story(tmp_path / "story.txt", "toolbox", "בתים/בת-ים/house-PL גדולים", f"kà/ka-\u0300/go-PST {'long' * 30}")
    with served(path) as url:
        page = visit(url)
        page.set_viewport_size({"width": 340, "height": 640})
        stem, _, suffix = (morph.bounding_box()["x"] for morph in word(page, 0).locator(".morph").all())
        assert word(page, 1).bounding_box()["x"] < suffix < stem
        press(page, "ArrowLeft")
        expect(word(page, 1)).to_be_focused()
        expect(word(page, 2).locator(".form").last).to_have_text("◌\u0300")
        word(page, 3).click()
        expect(page.get_by_role("button", name="Accept", exact=True)).to_be_in_viewport()
        assert (page.evaluate("document.documentElement.scrollWidth"), page.locator("img").count()) == (340, 0)
