import shutil

import pytest

from tests.grammars import write
from tests.workbench.conftest import VERBS

MARKUP = "<img src=x onerror=document.title='run'>"


@pytest.fixture(scope="module")
def grammar(tmp_path_factory):
    """The verbs, with one more root in a file of its own, whose gloss looks like HTML."""
    folder = tmp_path_factory.mktemp("served")
    (folder / "roots.csv").write_text(f"root,gloss,class\nwo,{MARKUP},ke\n")
    return write(folder, VERBS + "    include: roots.csv\n")


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not installed")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=quiet)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def copied(page, selector):
    """Select all of an element, and return the plain text that copying it gives."""
    return page.locator(selector).evaluate("""element => {
        getSelection().selectAllChildren(element);
        const clipboardData = new DataTransfer();
        element.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true }));
        return clipboardData.getData("text/plain");
    }""")
