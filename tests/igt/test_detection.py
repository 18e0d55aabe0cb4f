import subprocess
import sys

import pytest

from fstkit.igt import Sentence, Word, write
from fstkit.interlinear.detection import format_of_text, interlinear_format

SENTENCE = Sentence((Word("evler", "ev-ler", "house-PL"), Word("geldi", "gel-di", "come-PST")), "Houses came.")


@pytest.mark.parametrize(
    "format", ["toolbox", "flextext", "elan", "sigmorphon", "csv", "conllu", "jsonl", "plain", "latex", "expex"]
)
def test_each_format_is_told_whatever_the_file_is_called(tmp_path, format):
    write([SENTENCE] * 3, tmp_path / "corpus.txt", format)
    assert interlinear_format(tmp_path / "corpus.txt") == format


@pytest.mark.parametrize(
    "text",
    [
        "",
        "evler\ngeldi\nkitap\n",
        "evler\t12\ngeldi\t3\n",
        "word,gloss\nevler,house-PL\ngeldi,come-PST\n",
        "ev\tevler\tN;PL\ngel\tgeldi\tV;PST\n",
        "speaker\ttext\nA\tevler geldi\nB\tkitap\n",
        "one two three\nfour five six\nseven eight nine\n\nten and more\nso it goes\non and on\n",
        "She turned and said:\n“Come here.”\n\n“No.”\n“Why not?”\n",
        "The NATO-led talks began.\nThey ended soon after.\n",
        "A path like\n\\temp is no marker,\nand this is a story.\n",
    ],
)
def test_running_text_and_lists_are_not_interlinear(text):
    assert format_of_text(text) is None


def test_asking_imports_nothing_heavy():
    code = "import sys, fstkit.interlinear.detection; assert not {'numba', 'numpy', 'lxml'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
