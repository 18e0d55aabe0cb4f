"""The shortcuts for large lexicons give what reading each line in full gives."""

import random

import pytest

import fstkit
from fstkit.errors import InputError
from fstkit.grammar import plain_lines, yaml_file
from fstkit.grammar.nodes import Fields, Items, Report
from fstkit.grammar.roots import RootReader
from tests.grammars import write

ROUNDS = 400
VALUES = [
    "",
    " x",
    " a b",
    " {}",
    " {a: b}",
    " {a: b c, d: é.1}",
    " {a: b=, c: d-}",
    " a'b",
    " ~",
    " -a",
    " {a: -b}",
    " \\x",
    " a|b",
]
ODD_VALUES = [" {a: b, a: c}", " a # b", " |", " |+", " >", ' "a', ' b"', " {", " }", " [", " &x", " *x", " - a", "b"]
ODD_LINES = [
    "",
    "top:",
    "  - a",
    "- a:",
    "    deeper",
    " k: v",
    "  ? a",
    "  : b",
    "---",
    "  # c",
    "\tk: v",
    "  k0: again",
]


def plain(node):
    if isinstance(node, Fields):
        return node.source, [(key, plain(value)) for key, value in node]
    return (node.source, list(map(plain, node.items))) if isinstance(node, Items) else node


def parsed(text):
    report = Report()
    try:
        return plain(yaml_file.parse_yaml(text, "file", report)), report.errors
    except InputError as error:
        return error.problems, report.errors


def test_plain_lines_are_read_as_the_parser_reads_them(monkeypatch):
    dice, shortened = random.Random(0), 0
    for _ in range(ROUNDS):
        lines = [f"  k{number}:{dice.choice(VALUES)}" for number in range(12)]
        for number in range(dice.randrange(4)):
            odd = dice.choice(
                [dice.choice(ODD_LINES), dice.choice(["", "  "]) + f"o{number}:{dice.choice(ODD_VALUES)}"]
            )
            lines.insert(dice.randrange(len(lines) + 1), odd)
        text = "\n".join(["roots:", *lines, ""])
        monkeypatch.setattr(plain_lines, "SHORTEST_RUN", 3)
        quick = parsed(text)
        shortened += bool(plain_lines.without_plain_runs(text)[1])
        monkeypatch.setattr(plain_lines, "SHORTEST_RUN", 1000)
        assert quick == parsed(text), text
    assert shortened > ROUNDS / 2


GRAMMAR = """
    include: [roots.FORMAT]
    letters: {V: a i u, C: p t k ng}
    features: {number: SG PL}
    template: [ROOT, (case)]
    slots: {case: {by-class: {x: {LOC: -i}, y: {LOC: -u}}}}
    rules: {raising: "a -> i / <m> _"}
"""
CELLS = {
    "gloss": ["dog", "big  dog", "dog.PL"],
    "class": ["x", "y"],
    "form": ["pa", "[pat / _ V, pak]"],
    "weight": ["1.5", "2"],
    "marks": ["m"],
    "number": ["SG"],
    "requires": ["LOC"],
    "note": ["rare"],
    "source": ["p. 3"],
}


@pytest.mark.parametrize("format", ["yaml", "tsv"])
def test_a_root_that_is_like_an_earlier_one_is_read_as_if_it_were_alone(tmp_path, monkeypatch, format):
    dice = random.Random(0)
    names = ["".join(dice.choices(["pa", "ti", "ngu"], k=3)) + f"/{number}" for number in range(300)]
    cells = CELLS | ({"remark": ["old"], "weight": ["1.5", "heavy"]} if format == "tsv" else {})
    rows = [{key: dice.choice(values) for key, values in cells.items() if dice.random() < 0.3} for _ in names]
    if format == "yaml":
        entries = (", ".join(f"{key}: {value}" for key, value in row.items()) for row in rows)
        lines = ["roots:", *(f"  {name}: {{{entry}}}" for name, entry in zip(names, entries, strict=True))]
    else:
        table = [[name, *(row.get(key, "") for key in cells)] for name, row in zip(names, rows, strict=True)]
        lines = list(map("\t".join, [["root", *cells], *table]))
    (tmp_path / f"roots.{format}").write_text("\n".join(lines) + "\n")
    path = write(tmp_path, GRAMMAR.replace("FORMAT", format))
    quick = fstkit.read_grammar(path)
    monkeypatch.setattr(RootReader, "_has_confusing_features", True)
    assert repr(quick) == repr(fstkit.read_grammar(path))
    assert len({id(root.values) for root in quick.roots}) < 250
