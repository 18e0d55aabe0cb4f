"""Every kind of corpus file gives the language's words, and nothing else."""

import io
import json
import sys
from collections import Counter

import pytest
from openpyxl import Workbook

import fstkit
from fstkit import igt
from fstkit.analyzer.corpus import read_types
from fstkit.corpora.passages import CorpusFile
from fstkit.corpora.word_counts import count_words

TURNS = [("12", "A", "evler kitabı"), ("15", "B", "kollarım evler xyz"), ("21", "A", "arabayı"), ("30", "B", "göz ev")]
ENGLISH = ["houses, the book", "my arms", "the car", "an eye"]
WORDS = Counter(word for _, _, text in TURNS for word in text.split())
TOOLBOX = "\\_sh v3.0 400 Text\n\n" + "".join(
    f"\\ref {time}\n\\tx {text}\n\\ge {' '.join('thing' for _ in text.split())}\n\\ft Some things.\n\n"
    for time, _, text in TURNS
)


def table(rows, separator="\t"):
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.fixture
def counted(tmp_path):
    def count(text, name="corpus.txt", **options):
        (tmp_path / name).write_text(text, options.get("encoding", "utf-8"))
        return count_words(fstkit.load("turkish"), CorpusFile(tmp_path / name, **options))

    return count


@pytest.mark.parametrize(
    "text",
    [
        *(table(TURNS, separator) for separator in ("\t", ",", ";", "|", " | ")),
        table([("Time", "Speaker", "Text"), *TURNS], ","),
        table([("Zeit", "Sprecher", "Äußerung"), *TURNS]),
        table([("n/a", *TURNS[0][1:]), *TURNS[1:]]),
        "A story, told at home\n\n" + table(TURNS),
        table((speaker, text) for _, speaker, text in TURNS),
        table(
            (f"00:00:{time}.120", f"{time}.5", text, said) for (time, _, text), said in zip(TURNS, ENGLISH, strict=True)
        ),
        table((speaker + ":", text) for _, speaker, text in TURNS).replace("\t", " "),
        "".join(f"\t{text}\n" for *_, text in TURNS),
        "evler, kitabı, kollarım\nevler, xyz, arabayı\ngöz, ev\n",
        "evler kitabı | kollarım evler |\nxyz arabayı | göz ev |\n",
        table([("word", "gloss", "count"), *((word, "thing", str(n)) for word, n in WORDS.items())], ","),
        table([("Wort", "Anzahl"), *((word, str(n)) for word, n in WORDS.items())], "|"),
        table((str(10 * line), word, "thing") for line, word in enumerate(WORDS.elements())),
        TOOLBOX,
    ],
)
def test_only_the_text_counts(counted, text):
    assert counted(text) == WORDS


@pytest.mark.parametrize("format", ["flextext", "elan", "sigmorphon", "csv", "tsv", "conllu", "jsonl", "plain"])
def test_interlinear_formats(counted, tmp_path, format):
    (tmp_path / "source").write_text(TOOLBOX.replace("thing ", "thing-PL "), "utf-8")
    assert counted(igt.render(igt.read(tmp_path / "source"), format)) == WORDS


def test_a_workbook(tmp_path):
    book = Workbook()
    for row in [("start", "speaker", "utterance"), *TURNS]:
        book.active.append(row)
    book.save(tmp_path / "talk.xlsx")
    assert count_words(fstkit.load("turkish"), tmp_path / "talk.xlsx") == WORDS


def test_an_unclear_column_is_asked_for(counted):
    rows = [("said", "meant"), *((text, text.replace("xyz", "ev")) for *_, text in TURNS)]
    with pytest.raises(fstkit.InputError, match=r"column 1 \(`said`\) or 2 \(`meant`\)"):
        counted(table(rows))
    assert counted(table(rows), column="Said") == counted(table(rows[1:]), column="1") == WORDS
    assert counted(table(rows), format="text").total() == 18
    with pytest.raises(fstkit.InputError, match="Did you mean `said`"):
        counted(table(rows), column="sayd")
    with pytest.raises(fstkit.InputError, match="no column 3"):
        counted(table(rows), column="3")


def test_a_marker_a_tier_and_an_encoding_can_be_named(counted, tmp_path):
    assert counted(TOOLBOX.replace("\\tx", "\\said"), column="said") == WORDS
    assert counted(TOOLBOX, encoding="cp1254") == counted(table(TURNS), encoding="cp1254") == WORDS
    (tmp_path / "source").write_text(TOOLBOX, "utf-8")
    elan = igt.render(igt.read(tmp_path / "source"), "elan")
    assert counted(elan, column="ft") == {"Some": 4, "things": 4}


def test_types_are_read_as_analyze_reads_them(tmp_path):
    (tmp_path / "text").write_text("KİTABI kitabı Kitap\xadlar Ankara'da", "utf-8")
    assert read_types(fstkit.load("turkish"), tmp_path / "text") == ["ankara'da", "kitabı", "kitaplar"]


def test_commands_share_the_reader(cli, tmp_path, monkeypatch):
    (toolbox := tmp_path / "text.txt").write_text(TOOLBOX, "utf-8")
    (talk := tmp_path / "talk.tsv").write_text(table(TURNS), "utf-8")
    expected = cli("analyze", "turkish", *WORDS.keys(), "-f", "tsv").out
    for source in ([toolbox], [talk, "--column", "3"]):
        assert set(cli("analyze", "turkish", "-f", "tsv", "--input", *source).out.split("\n")) == {
            *expected.split("\n")
        }
    for name, source in (("a.json", [toolbox]), ("b.json", [talk, "--column", "3"])):
        assert cli("statistics", "turkish", *source, "-o", tmp_path / name).status == 0
    assert (tmp_path / "a.json").read_text("utf-8") == (tmp_path / "b.json").read_text("utf-8")
    assert "no column 9" in cli("diff", "turkish", "turkish", "--corpus", talk, "--column", "9").err
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TOOLBOX.encode())))
    assert json.loads(cli("coverage", "turkish", "-", "--format", "json").out)["all"] == {"types": 7, "tokens": 8}


@pytest.mark.parametrize(
    "text",
    [
        table((time, speaker, "") for time, speaker, _ in TURNS[:3]),
        table(((time, speaker) for time, speaker, _ in TURNS), ","),
        table((f"00:{time}", f"Speaker {speaker}", "", "") for time, speaker, _ in TURNS),
    ],
)
def test_the_speakers_of_a_transcript_without_text_are_not_words(counted, text):
    with pytest.raises(fstkit.InputError, match="column 2 seems to name speakers"):
        counted(text)
