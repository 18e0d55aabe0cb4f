"""Past a limit, the refusal is quick and clear. Each command runs under a cap on memory and on CPU time."""

import gzip
import os
import struct
import subprocess
import sys

import numpy as np
import pytest

import fstkit
from fstkit.compiler.toolkits import foma, hfstol, openfst
from fstkit.compiler.toolkits.transducer import Transducer
from tests.grammars import LETTERS, write

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on memory")

COMMAND = [sys.executable, "-m", "fstkit"]
PLAIN = "template: [ROOT]\nroots: {ka: go}\n"


def refusal(*arguments, lowered=""):
    """`lowered` names a limit to set to 3, where an input of its real size would take seconds to write and read."""
    command = COMMAND
    if lowered:
        module = lowered.rpartition(".")[0]
        command = [sys.executable, "-c", f"import {module}, fstkit.cli; {lowered} = 3; fstkit.cli.main()"]

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (40, 40))

    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [*command, *map(str, arguments)], capture_output=True, text=True, preexec_fn=cap, env=environment
    )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False), done.stderr
    return done.stderr


def test_word_length(tmp_path):
    (tmp_path / "text").write_text("a" * 50_000_000)
    assert "longer than 1,000 characters" in refusal("analyze", "turkish", "-f", "tsv", "--input", tmp_path / "text")


def test_analyses_of_a_word(tmp_path):
    slots = [f"s{number}" for number in range(30)]
    text = f"template: [{', '.join(slots)}, ROOT]\nroots: {{ka: go}}\nslots:\n"
    grammar = write(tmp_path, text + "".join(f"  {slot}: {{A: ∅, B: ∅}}\n" for slot in slots))
    assert "more than 100,000 analyses" in refusal("analyze", grammar, "ka")


def test_automaton_size(tmp_path):
    environment = " ".join(["a", *["Any"] * 60])
    grammar = write(tmp_path, f"{PLAIN}sets: {{Any: V C}}\nrules:\n  far: |\n    k -> g / {environment} _\n")
    assert "too large" in refusal("build", grammar)


def test_include_depth(tmp_path):
    for number in range(30):
        write(tmp_path, f"include: {number + 1}.yaml\n", f"{number}.yaml")
    assert "20" in refusal("build", write(tmp_path, f"include: 0.yaml\n{PLAIN}")).partition(": ")[2]


def test_yaml_aliases_and_nesting(tmp_path):
    laughs = "".join(f"  - &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))
    assert "aliases" in refusal("build", write(tmp_path, f"{PLAIN}note:\n  - &a0 ha\n{laughs}  - *a12\n"))
    assert "deep" in refusal("build", write(tmp_path, f"{PLAIN}note: {'[' * 60}{']' * 60}\n"))
    assert "grammar.yaml:3" in refusal("build", write(tmp_path, f"{PLAIN}note: {'[' * 100_000}{']' * 100_000}\n"))


def test_file_size(tmp_path):
    for name, size in (("grammar.yaml", 65 << 20), ("big.att", 8 << 30)):
        with (tmp_path / name).open("wb") as file:
            file.truncate(size)
        assert "larger than" in refusal("build", tmp_path / name)


def test_unpacked_size(tmp_path):
    (tmp_path / "big.att.gz").write_bytes(gzip.compress(b"\n" * (1 << 24)) * 1024)
    assert "larger than" in refusal("build", tmp_path / "big.att.gz")


def test_sample_size(tmp_path):
    assert "cannot sample" in refusal("sample", "turkish", "-n", 10**12, "-o", tmp_path / "pairs")


def test_concurrent_builds_leave_a_machine_that_answers(tmp_path):
    grammar = write(tmp_path, PLAIN + LETTERS)
    builds = [subprocess.Popen([*COMMAND, "build", grammar, "-o", tmp_path / "m.fstk"]) for _ in range(3)]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert fstkit.load(grammar).inflect("go") == fstkit.load(tmp_path / "m.fstk").inflect("go") == ["ka"]


def test_deriving_prefixes_that_all_have_to_be_remembered(tmp_path):
    values = [f"v{number}" for number in range(12)]
    text = f"""
        depth: 8
        features: {{kind: {" ".join(values)}}}
        templates: {{stem: [(prefix), ROOT, ending]}}
        agree: {{kind: prefix ending}}
        slots:
          prefix: {{{", ".join(f"{value}: {{form: a-, template: stem}}" for value in values)}}}
          ending: {{{", ".join(f"{value}: -i" for value in values)}}}
        roots: {{ka: }}
    """
    assert "Lower `depth`" in refusal("build", write(tmp_path, text))


def test_derived_stems_to_copy(tmp_path):
    suffixes = ", ".join(f"D{number}: {{form: -{'ka' * number}, template: noun}}" for number in range(1, 9))
    text = "depth: 6\ntemplates: {noun: [ROOT, (number), (derivation)]}\nroots: {ka: go}\n"
    grammar = write(tmp_path, text + f"slots: {{number: {{PL: {{copy: ROOT}}}}, derivation: {{{suffixes}}}}}\n")
    assert "Or lower `depth`" in refusal("build", grammar)


def test_depth_of_derivation(tmp_path):
    assert "20" in refusal("build", write(tmp_path, f"depth: 1000000\n{PLAIN}")).partition(": ")[2]


def test_size_of_a_table(tmp_path):
    (tmp_path / "long.csv").write_text("root,gloss" + "\n" * 6_000_000)
    assert "5,000,000 rows" in refusal("import", tmp_path / "long.csv", "-o", tmp_path / "roots.yaml")
    assert "400,000 rows" in refusal("draft", tmp_path / "long.csv", "-o", tmp_path)


@pytest.mark.parametrize(
    ("limit", "text", "cause"),
    [
        ("MAX_WORDS", "\\t kama\n\\g go-PL\n\n", "3 words of text"),
        ("MAX_FORMS", "ka\tkama\tN;PL\n", "3 forms"),
        ("MAX_ENTRIES", "\\lx ka\n\\ge go\n\n", "3 dictionary entries"),
    ],
)
def test_data_for_a_draft(tmp_path, limit, text, cause):
    (tmp_path / "data.txt").write_text(text * 4)
    assert cause in refusal("draft", tmp_path / "data.txt", "-o", tmp_path, lowered=f"fstkit.draft.inputs.{limit}")


def test_repeats_take_no_quadratic_time(tmp_path):
    (tmp_path / "paper.txt").write_text("{\\gll " * 10_000)
    assert "5,000 items" in refusal("igt", "check", tmp_path / "paper.txt")
    (tmp_path / "morphs.csv").write_text("slot,gloss,form\n" + "case,LOC,-de\n" * 30_000 + "case,,-ka\n")
    assert "no gloss" in refusal("build", write(tmp_path, "include: morphs.csv\n"))


def test_words_in_the_editor(tmp_path):
    (tmp_path / "story.txt").write_text("\\ref 1\n\\tx a b c d\n")
    limit = "fstkit.igt.desk.manuscript.MAX_EDITED_WORDS"
    assert "up to 3 words" in refusal("igt", "edit", tmp_path / "story.txt", "--port", 0, lowered=limit)


def test_lines_and_characters_of_a_transducer(tmp_path):
    (tmp_path / "lines.att.gz").write_bytes(gzip.compress(b"\n" * 11_000_000, 1))
    assert "10,000,000 lines" in refusal("build", tmp_path / "lines.att.gz")
    arcs = np.array([[state, state + 1, 1, 1] for state in range(1000)], np.int32)
    net = Transducer.unweighted(arcs, np.array([1000]), ["", "a" * 100_000])
    (tmp_path / "long.hfstol").write_bytes(hfstol.hfstol_bytes(net))
    assert "50,000,000 characters" in refusal("build", tmp_path / "long.hfstol")


def test_counts_that_a_binary_transducer_only_claims(tmp_path):
    header = struct.pack(hfstol.HEADER, 1, 1, *[2**32 - 1] * 4, *[0] * 9)
    (tmp_path / "a.hfstol").write_bytes(header + b"\0")
    counts = struct.pack(openfst.COUNTS, 2, 0, 0, 0, 2**60, 0)
    (tmp_path / "a.hfst").write_bytes(openfst.MAGIC + b"\6\0\0\0vector\x08\0\0\0standard" + counts + bytes(64))
    for name in ("a.hfstol", "a.hfst"):
        assert "damaged" in refusal("build", tmp_path / name)


def test_states_of_a_foma_cascade(tmp_path):
    def ring(size):
        arcs = np.array([[state, (state + 1) % size, 1, 1] for state in range(size)], np.int32)
        return foma.foma_bytes(Transducer.unweighted(arcs, np.array([0]), ["", "a"]))

    (tmp_path / "two.foma").write_bytes(ring(1741) + ring(1742))
    assert "more than 3,000,000 states" in refusal("build", tmp_path / "two.foma")
