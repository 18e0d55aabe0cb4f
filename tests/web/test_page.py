"""The page in headless Chromium, against the real command."""

import re
import shutil
import signal
import subprocess
import sys

import pytest

from tests.web.conftest import MARKUP

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def url(grammar):
    command = [sys.executable, "-m", "fstkit", "serve", grammar.name, "--port", "0"]
    with subprocess.Popen(command, cwd=grammar.parent, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stderr.read(), server.wait()) == ("", 0)


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=quiet)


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


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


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
    assert_fits()
    page.get_by_role("tab", name="Template").click()
    page.get_by_role("button", name="ROOT").click()
    expect(page.locator("#morphs")).to_contain_text(MARKUP)
    assert_fits()
    page.get_by_role("button", name="wo", exact=True).click()
    expect(page.locator("#tables h2")).to_contain_text(MARKUP)
    assert_fits()
    assert page.locator("img").count() == 0


def test_saving_rebuilds_and_the_last_good_build_answers_meanwhile(page, grammar):
    roots = grammar.with_name("roots.csv")
    saved = roots.read_text()
    page.fill("#text", "ngamuminj")
    expect(page.locator("#why")).to_contain_text("no analysis")

    roots.write_text(saved + "mu,sing,mee\n")
    expect(page.get_by_role("alert")).to_contain_text("roots.csv:3 unknown class mee")
    page.fill("#text", "ngamuminj ngakeleme")
    expect(page.locator(".analysis")).to_have_count(1)

    roots.write_text(saved + "mu,sing,me\n")
    expect(page.locator(".analysis")).to_have_count(2)
    expect(page.locator("#why")).to_contain_text("1SG-sing-PST")
    expect(page.get_by_role("alert")).to_be_empty()
