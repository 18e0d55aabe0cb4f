import pytest

from fstkit.files import read_text, stream_file
from fstkit.igt import read

PASTED = "\n```text\r\n\\t evler\n\ufeff\\g house-PL\n\\l Houses.\n```\n"


@pytest.mark.parametrize("reader", [read_text, lambda path: "".join(stream_file(path))])
def test_a_fence_and_the_marks_of_joined_files_go_and_the_lines_keep_their_numbers(tmp_path, reader):
    (tmp_path / "text").write_bytes(PASTED.encode("utf-8-sig"))
    assert reader(tmp_path / "text") == "\n\n\\t evler\n\\g house-PL\n\\l Houses.\n\n"
    assert read(tmp_path / "text")[0].translation == "Houses."


def test_a_fence_inside_a_file_stays(tmp_path):
    (tmp_path / "text").write_text("\\nt See:\n```\n")
    assert read_text(tmp_path / "text") == "\\nt See:\n```\n"
