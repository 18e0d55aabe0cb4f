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
