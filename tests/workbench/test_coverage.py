import json

import pytest
from lxml import html

import fstkit

TEXT = "Ngakeleme ngakeleme, kadolke 12 kadolke kadolke.\nngawarruminj kakeleminj karrolke"
COUNTS = "ngakeleme\t2\nkadolke\t3\nngawarruminj\t1\nkakeleminj\t1\nkarrolke\t1\n"


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        TEXT.replace(" ", "\u00a0").encode("utf-16"),
        COUNTS.encode(),
        ("\ufeffMy words;\r\n;\r\nWord;Count\r\n" + COUNTS.replace("\t", ";").replace("\n", "\r\n;\r\n")).encode(),
        COUNTS.replace("\t", ", ").encode() + b"Total, 8",
        "".join(f"   {line.split()[1]} {line.split()[0]}\n" for line in COUNTS.splitlines()).encode(),
        "".join(f"{rank}\t{line}\tchecked\n" for rank, line in enumerate(COUNTS.splitlines(), 1)).encode(),
        b"1\tngakeleme ngakeleme\n2\tkadolke kadolke\n7\tkadolke ngawarruminj\n9\tkakeleminj karrolke",
    ],
)
def test_text_and_counts_as_people_save_them(cli, verbs, tmp_path, saved):
    (tmp_path / "corpus").write_bytes(saved)
    report = json.loads(cli("coverage", verbs, tmp_path / "corpus", "--format", "json").out)
    assert (report["all"], report["analysed"]) == ({"types": 5, "tokens": 8}, {"types": 2, "tokens": 3})
    assert [(cause, [(w["word"], w["tokens"]) for w in words]) for cause, words in report["causes"].items()] == [
        ("rule", [("kadolke", 3)]),
        ("agreement", [("kakeleminj", 1)]),
        ("unknown root", [("ngawarruminj", 1)]),
    ]


def test_a_count_that_cannot_be_read_is_named(cli, verbs, tmp_path):
    (tmp_path / "counts.tsv").write_text(COUNTS + "kakeleme\t1,200\n")
    assert (
        "counts.tsv:6: `kakeleme 1,200` is not a word and its count"
        in cli("coverage", verbs, tmp_path / "counts.tsv").err
    )
    (tmp_path / "counts.tsv").write_text("word\tcount\nkakeleme\tn/a\n" + COUNTS)
    assert "counts.tsv:2: " in cli("coverage", verbs, tmp_path / "counts.tsv").err
    (tmp_path / "counts.tsv").write_text(COUNTS.replace("\n", "\t7\n"))
    assert "several columns" in cli("coverage", verbs, tmp_path / "counts.tsv").err
    (tmp_path / "empty").write_text("\n...\n")
    assert "has no words" in cli("coverage", verbs, tmp_path / "empty").err


def test_ambiguity_and_the_html_report(cli, tmp_path):
    (corpus := tmp_path / "<i>&.txt").write_text("studiert studiert gemacht gemach")
    result = cli("coverage", "german", corpus, "-o", tmp_path / "report.html")
    assert ["ambiguous", "1", "(33.3%)", "2", "(50.0%)"] in map(str.split, result.out.splitlines())
    page = html.fromstring((tmp_path / "report.html").read_bytes())
    assert page.findtext(".//h1").endswith("coverage of <i>&.txt")
    assert [float(bar.get("width")) for bar in page.find(".//svg").iter("rect")][:4] == [250, 250, 250, 0]
    assert not page.xpath("//script | //*[@src or @href]")
    assert "is an input" in cli("coverage", "german", corpus, "-o", corpus).err


def test_an_imported_transducer(foreign, tmp_path):
    (tmp_path / "text").write_text("cats dog dods")
    report = fstkit.coverage(foreign, tmp_path / "text")
    assert (report.total(least=1), list(report.causes)) == ((2, 2), ["typo"])


def test_what_to_add_next_counts_words_beyond_the_top_and_each_word_once(cli, verbs, tmp_path):
    (corpus := tmp_path / "counts").write_text("kadolke\t5\nngawarruminj\t4\nkawarrume\t3\nngabidwarrume\t1\n")
    steps = json.loads(cli("coverage", verbs, corpus, "--top", "3", "--format", "json").out)["next_steps"]
    assert [(step["subject"], step["tokens"], len(step["words"])) for step in steps] == [
        ("warru", 8, 3),
        ("flapping", 5, 1),
    ]
    assert "8  the root `warru` (class `me`)" in cli("coverage", verbs, corpus, "-o", tmp_path / "report.html").out
    last_table = html.fromstring((tmp_path / "report.html").read_bytes()).findall(".//table")[-1]
    assert [cell.text_content() for cell in last_table[1]][:2] == ["8", "the root warru (class me)"]
