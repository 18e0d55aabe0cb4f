"""The conversion of a lexicon for `turkish-large`, and the learning of its weights, on a few rows."""

import importlib
from collections import defaultdict
from pathlib import Path

import pytest

import fstkit

ROWS = """tag root morphophonemics features is_compound
NN dolap dolap~ ~ FALSE
NN köpek ~ ~ FALSE
NN hukuk hukuK ~ FALSE
NN ahenk ~ ~ FALSE
NN vakit vaki?t ~ FALSE
NN ret ret~" ~ FALSE
NN alkol alk%l ~ FALSE
NN plân ~ ~ FALSE
NN akarsu akarsu^ ~ FALSE
NN ayışığı ayışık ~ TRUE
NN ev ~ ~ FALSE
VB-HL-AR-DHR affet affet~ ~ FALSE
VB-HL-HR-DHR birik ~ ~ FALSE
VB-HL-HR-T çevir çevi?r ~ FALSE
"""
LEMMAS = {
    "dolap": "dolabı dolapta",
    "köpek": "köpeğe",
    "hukuk": "hukuku hukukçuluğu",
    "ahenk": "ahengi",
    "vakit": "vakti vakitler",
    "ret": "reddi",
    "alkol": "alkolü",
    "plan": "planı",
    "plân": "plânı",
    "akarsu": "akarsuyun",
    "ayışığı": "ayışığında ayışıkları",
    "affet": "affeder",
    "birik": "biriken",
    "çevir": "çevrildi çevirir",
}


@pytest.fixture(scope="module")
def benchmark_and_machine(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parent.parent / "benchmarks")
        benchmark = importlib.import_module("turkish")
    folder = tmp_path_factory.mktemp("turkish")
    (folder / "rows.tsv").write_text(ROWS.replace(" ", "\t"), "utf-8")
    return benchmark, fstkit.load(benchmark.write_grammar(folder, folder / "kept", defaultdict(int)))


def test_the_lexicon_s_marks_become_allomorphs_and_classes(benchmark_and_machine):
    _, machine = benchmark_and_machine
    for root, words in LEMMAS.items():
        for word in words.split():
            assert root in [analysis.root.headword for analysis in machine.analyze(word)], word
    assert [word for word in ("dolapı", "hukuğu", "vaktı", "alkolu", "ayışık", "çevrir") if machine.analyze(word)] == []
    assert [analysis.gloss for analysis in machine.analyze("ev")] == ["house"]


def test_a_root_is_lighter_the_more_a_text_uses_it(benchmark_and_machine):
    benchmark, machine = benchmark_and_machine
    weights = benchmark.learn_weights(machine, "Yazdı. Evde, evden, eve.")
    assert weights["ev"] < weights["yaz"] < weights["dolap"]
