import re
from collections import Counter

import pytest

import fstkit
from fstkit.analyzer.statistics import shipped_statistics
from generator.counting import count_paths
from generator.sampling import Steering, sample, steering_by, write_sample
from generator.splitting import split
from generator.training_pairs import Pair, read_pairs
from tests.grammars import compiled, every_analysis


@pytest.fixture(scope="module")
def kunwinjku():
    return fstkit.load("kunwinjku")


@pytest.fixture(scope="module")
def many(kunwinjku):
    return sample(kunwinjku, 60_000, seed=1)


def test_every_pair_is_distinct_and_accepted(kunwinjku, many):
    assert len({pair[:3] for pair in many}) == 60_000
    some = many[::20]
    for pair, analyses in zip(some, kunwinjku.analyze_many(pair.word for pair in some), strict=True):
        assert pair in map(Pair.of, analyses)


def test_roots_get_equal_shares_and_slots_are_filled_one_by_one(kunwinjku, many):
    roots = Counter(re.search(r"[^\]]+\[ROOT[^\]]*\]", pair.ids)[0] for pair in many)
    fair = len(many) / len(kunwinjku.lexicon.roots)
    assert len(roots) == len(kunwinjku.lexicon.roots)
    assert 0.6 * fair < min(roots.values()) <= max(roots.values()) < 1.4 * fair
    for slot in ("directional", "general-noun", "body-part"):
        assert sum(f"[{slot}:" in pair.ids for pair in many) / len(many) == pytest.approx(0.3, abs=0.02)


def test_a_seed_fixes_the_file(language, tmp_path):
    for name, seed in (("a", 7), ("b", 7), ("c", 8)):
        assert write_sample(language.machine, 500, tmp_path / name, seed=seed) == 500
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes() != (tmp_path / "c").read_bytes()
    assert read_pairs(language.machine, tmp_path / "a") == sample(language.machine, 500, seed=7)


def test_shards_share_no_word_and_miss_no_pair(language, pairs, tmp_path):
    shards = []
    for index in (1, 2, 3):
        write_sample(language.base, 10_000, tmp_path / "shard", shard=(index, 3))
        shards.append(read_pairs(language.base, tmp_path / "shard"))
    assert sorted(pair for shard in shards for pair in shard) == sorted(pairs)
    assert sum(len({pair.word for pair in shard}) for shard in shards) == len({pair.word for pair in pairs})
    assert min(map(len, shards)) > len(pairs) / 4


@pytest.mark.parametrize("name", ["turkish", "german", "tagalog", "arabic"])
def test_a_small_grammar_gives_all_that_it_has(name, cli, tmp_path):
    machine = fstkit.load(name)
    everything = [Pair.of(analysis) for analysis in every_analysis(machine)]
    assert sorted(sample(machine, 500)) == sorted(everything)
    assert cli("count", name).out == f"{len(everything)}\n"
    result = cli("sample", name, "-n", 500, "-o", tmp_path / "pairs")
    assert (result.status, result.err) == (0, f"The grammar has no more pairs than these {len(everything)}.\n")


@pytest.mark.parametrize("name", ["yupik-style", "dene-style", "bantu-style"])
@pytest.mark.parametrize("is_steered", [False, True])
def test_derived_words_and_roots_in_pieces_are_sampled_as_they_are_analysed(name, is_steered):
    machine = fstkit.load(name)
    words = [example.word for example in fstkit.read_grammar(name).words]
    pairs = sample(machine, 150, steering=steering_by(name, words if is_steered else []))
    for pair, analyses in zip(pairs, machine.analyze_many(pair.word for pair in pairs), strict=True):
        assert pair in map(Pair.of, analyses)


def test_a_corpus_steers_the_walk(kunwinjku):
    pairs = sample(kunwinjku, 2000, steering=Steering(statistics=shipped_statistics(fstkit.open_language("kunwinjku"))))
    assert sum("[adjective:" in pair.ids for pair in pairs) < 100 < sum("[aspect:" in pair.ids for pair in pairs)
    assert len({re.search(r"[^\]]+\[ROOT", pair.ids)[0] for pair in pairs}) > 300


def test_words_too_rare_to_be_met_at_random_are_found(tmp_path):
    slots = "abdghklmpr"
    machine = compiled(
        tmp_path,
        f"template: [{', '.join(f'({s})' for s in slots)}, ROOT]\nroots: {{ta: go}}\nslots:\n"
        + "".join(f"  {s}: {{{s.upper()}: {s}-}}\n" for s in slots),
    )
    assert count_paths(machine) == len(sample(machine, 2000, fill=0.01)) == 1024


def test_no_word_crosses_a_split(language, pairs):
    parted = split(language.base, pairs)
    assert [len(part) / len(pairs) for part in parted] == pytest.approx([0.8, 0.1, 0.1], abs=0.03)
    assert sum(len({pair.word for pair in part}) for part in parted) == len({pair.word for pair in pairs}) < len(pairs)


def test_no_root_crosses_a_split_by_root(kunwinjku, many):
    parted = split(kunwinjku, many, by_root=True)
    roots = [{re.search(r"([^\]]+)\[ROOT", pair.ids)[1] for pair in part} for part in parted]
    words = [{pair.word for pair in part} for part in parted]
    assert all(roots)
    assert sum(map(len, roots)) == len(set().union(*roots))
    assert sum(map(len, words)) == len(set().union(*words))


def test_parallel_text_has_the_papers_tokens(cli, tmp_path):
    (tmp_path / "pairs").write_text(
        "kabenbenebekkan\t3SG>3UA.NPST-listen-NPST\nngabidkeleminj\t1SG-hand-be.afraid-PST.PFV\n"
    )
    assert cli("split", "kunwinjku", tmp_path / "pairs", "--parallel", "-o", tmp_path).status == 0

    def lines(side):
        return sorted(line for file in tmp_path.glob(f"*.{side}") for line in file.read_text().splitlines())

    assert lines("src") == ["k a b e n b e n e b e k k a n", "ng a b i d k e l e m i nj"]
    assert lines("trg") == ["[ 3sg . 3ua . nonpast ] b e k k a [NPST]", "[1sg] [BPIN] k e l e [ PST . PFV ]"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--shard", "3/2"], "no shard"), (["--shard", "x"], "not a shard"), (["--fill", "2"], "chance")],
)
def test_bad_options_are_named(cli, tmp_path, options, cause):
    result = cli("sample", "turkish", "-n", 5, "-o", tmp_path / "pairs", *options)
    assert (result.status, cause in result.err, (tmp_path / "pairs").exists()) == (2, True, False)


def test_a_sample_does_not_replace_its_grammar(cli, language):
    before = language.path.read_text()
    assert cli("sample", language.path, "-n", 5, "-o", language.path).status == 2
    assert language.path.read_text() == before


def test_a_fourth_column_is_trusted_only_if_it_holds_this_grammars_ids(cli, language, pairs, tmp_path):
    (path := tmp_path / "pairs").write_text("\t".join([*pairs[0][:2], "a-b", "grammar"]) + "\n")
    assert read_pairs(language.machine, path) == pairs[:1]
    write_sample(language.machine, 5, path, ids=True)
    assert "pairs:1: the grammar does not analyse" in cli("split", "turkish", path, "-o", tmp_path / "parts").err
