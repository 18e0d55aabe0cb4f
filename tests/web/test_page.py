"""The page in headless Chromium, against the real command."""

import re
import signal
import subprocess
import sys

import pytest

import fstkit
from tests.web.conftest import MARKUP, copied, press

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def url(grammar):
    command = [sys.executable, "-m", "fstkit", "serve", grammar.name, "--port", "0"]
    with subprocess.Popen(command, cwd=grammar.parent, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stderr.read(), server.wait()) == ("", 0)


@pytest.fixture
def page(browser, url):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
    page.goto(url)
    expect(page.get_by_role("status")).to_contain_text("up to date")
    yield page
    page.close()
    assert faults == []


def test_everything_works_by_keyboard(page):
    page.keyboard.type("kadolke ngakele")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(2)
    press(page, "ArrowDown", "ArrowDown", "Enter")
    expect(page.locator("#text")).to_have_value("kadolke ngakeleminj")
    expect(page.locator(".morph")).to_have_text(["nga-1SG-", "kelefear", "-minj-PST"])
    expect(page.locator(".analysis .badge")).to_have_text("grammar")

    press(page, "Tab", "Enter")
    expect(page.locator("#why")).to_contain_text("the rule flapping is obligatory")
    press(page, "Tab", "Tab", "Enter")
    expect(page.locator("#why .steps li").last).to_contain_text("ka+rrolke")

    page.get_by_role("tab", name="Words").focus()
    press(page, "ArrowRight", "Tab", "Tab", "Tab", "Tab", "Enter")
    expect(page.locator("#morphs .word")).to_have_text(["kele", "dolke", "wo"])
    page.locator("#morphs .word").first.press("Enter")
    expect(page.locator(".paradigm tr").nth(1)).to_have_text("1SGngakelemengakeleminj")
    press(page, "Tab", "t", "a")
    expect(page.locator(".paradigm tr").first).to_have_text("tam1SG3SG.NPST3SG.PST")


def test_it_fits_a_phone_and_text_stays_text(page):
    def assert_fits():
        assert page.evaluate("document.documentElement.scrollWidth") <= 340

    page.set_viewport_size({"width": 340, "height": 600})
    page.fill("#text", f"ngayawobidwong {MARKUP} {'ngakele' * 12}")
    page.get_by_role("button", name="ngayawobidwong").click()
    expect(page.locator("#why h3")).to_contain_text(MARKUP)
    expect(page.locator("#why h2")).to_be_in_viewport()
    expect(page.locator("#glossed .word").first).to_be_in_viewport()
    assert_fits()
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#why")).to_be_hidden()
    page.get_by_role("tab", name="Template").click()
    page.get_by_role("button", name="ROOT").click()
    expect(page.locator("#morphs")).to_contain_text(MARKUP)
    assert_fits()
    page.get_by_role("button", name="wo", exact=True).click()
    expect(page.locator("#tables h2")).to_contain_text(MARKUP)
    assert_fits()
    assert page.locator("img").count() == 0


def test_a_completion_goes_with_the_caret_and_can_be_undone(page):
    options = page.get_by_role("listbox").get_by_role("option")
    page.fill("#text", "kadolke 1999\nkarrolke\n")
    page.keyboard.type("“Ngakele")
    expect(options.first).to_contain_text("“Ngakeleme")
    expect(page.locator(".unknown .word")).to_have_text(["kadolke", "Ngakele"])
    press(page, "ArrowDown", "Enter", "Control+z")
    expect(page.locator("#text")).to_have_value("kadolke 1999\nkarrolke\n“Ngakele")
    press(page, "Control+End", "Backspace", "e")
    expect(options).to_have_count(2)
    press(page, "Control+Home", "End", "ArrowDown", "Enter")
    expect(page.locator("#text")).to_have_value("kadolke 1999\nkarrolke\n\n“Ngakele")


def test_a_reload_keeps_everything_and_copies_keep_their_columns(page):
    page.fill("#text", "karrolke ngakeleminj")
    expect(page.locator(".analysis")).to_have_count(2)
    assert (
        copied(page, "#glossed") == "karrolke\tngakeleminj\nka-rrolke-∅\tnga-kele-minj\n3SG.NPST-cut-NPST\t1SG-fear-PST"
    )
    page.get_by_role("tab", name="Template").click()
    page.fill("#search", "zzz")
    expect(page.locator("#morphs")).to_contain_text("No morph or root has “zzz”")
    page.fill("#search", "fear")
    page.locator("#morphs .word").click()
    page.select_option("[name=rows]", "tam")
    page.reload()
    expect(page.locator(".paradigm tr").first).to_have_text("tam1SG3SG.NPST3SG.PST")
    assert (page.input_value("#text"), page.input_value("#search")) == ("karrolke ngakeleminj", "fear")
    assert "\tngakeleme\tkakeleme" in copied(page, "#tables")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert ",ngakeleme,kakeleme" in download.value.path().read_text("utf-8")

    page.route("**/api/paradigm?*", lambda route: None)  # an answer that is slow to come
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#tables")).to_have_attribute("aria-busy", "true")
    expect(page.get_by_text("up to date")).to_be_hidden()
    page.unroute_all(behavior="ignoreErrors")


def test_a_wide_paradigm_prints_whole(browser, tmp_path):
    persons = ", ".join(f"P{number}: -{'ta' * (4 + number)}" for number in range(14))
    path = tmp_path / "wide.yaml"
    path.write_text(
        "letters: {V: a, C: k l t}\ntemplate: [ROOT, tense, person]\nroots: {kal: go}\n"
        f"slots: {{tense: {{A: -a}}, person: {{{persons}}}}}"
    )
    page = browser.new_page(viewport={"width": 680, "height": 900})
    page.emulate_media(media="print")
    page.set_content(fstkit.format_tables(fstkit.paradigm(path, "kal", rows=["tense"], columns=["person"]), "html"))
    assert page.locator("td").count() == 14
    assert page.evaluate("[...document.querySelectorAll('td')].every(td => td.getBoundingClientRect().right <= 680)")
    page.close()


def test_saving_rebuilds_and_the_last_good_build_answers_meanwhile(page, grammar):
    roots = grammar.with_name("roots.csv")
    saved = roots.read_text()
    page.fill("#text", "ngamuminj")
    expect(page.locator("#why")).to_contain_text("no analysis")

    page.fill("#text", "ngamuminj\n" * 40)
    page.locator(".line").nth(39).scroll_into_view_if_needed()
    roots.write_text(saved + "mu,sing,mee\n")
    expect(page.get_by_role("alert")).to_contain_text("roots.csv:3 unknown class mee")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    page.fill("#text", "ngamuminj ngakeleme")
    expect(page.locator(".analysis")).to_have_count(1)

    roots.write_text(saved + "mu,sing,me\n")
    expect(page.locator(".analysis")).to_have_count(2)
    expect(page.locator("#why")).to_contain_text("1SG-sing-PST")
    expect(page.get_by_role("alert")).to_be_empty()
