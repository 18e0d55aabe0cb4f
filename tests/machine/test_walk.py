"""The shared walk over morphs, and the graph helpers under it."""

from collections import Counter

import pytest

import fstkit
from fstkit import graphs
from fstkit.machine.walk import Monitor
from tests.grammars import compiled, every_analysis


class Counting(Monitor):
    """Wants one root and ends by refusing or accepting every word. It counts what it hears."""

    def __init__(self, headword, accepting=True):
        self.headword, self.accepting, self.heard = headword, accepting, Counter()

    def roots(self, memory):
        return frozenset({self.headword})

    def after_morph(self, memory, morph):
        self.heard[morph.kind] += 1
        return memory

    def accepts(self, memory):
        return self.accepting


@pytest.fixture(scope="module")
def vast(tmp_path_factory):
    """It has 3 ** 30 words for each root."""
    slots = [f"s{number}" for number in range(30)]
    return compiled(
        tmp_path_factory.mktemp("vast"),
        f"""
        letters: {{V: a i, C: k t}}
        template: [ROOT, {", ".join(f"({slot})" for slot in slots)}]
        slots: {{{", ".join(f"{slot}: {{A{slot}: -a, I{slot}: -i}}" for slot in slots)}}}
        roots: {{kat: one, kit: two, tak: three}}
        """,
    )


@pytest.mark.parametrize("name", ["turkish", "tagalog", "german"])
def test_the_default_monitor_gets_every_path(name):
    machine = fstkit.load(name)
    assert Counter(machine.walk.analyses(Monitor(), start=())) == Counter(every_analysis(machine))


def test_a_root_is_looked_up_and_the_first_word_comes_at_once(vast):
    monitor = Counting("kit")
    assert next(vast.walk.analyses(monitor, start=())).lemma == "kit"
    assert monitor.heard["root"] == 1


def test_a_dead_end_is_searched_once(vast):
    monitor = Counting("kit", accepting=False)
    assert list(vast.walk.analyses(monitor, start=())) == []
    assert monitor.heard.total() < 5000


def test_a_loop_is_gone_round_while_the_memory_changes(tmp_path):
    class TwoTags(Monitor):
        def after_morph(self, memory, morph):
            tags = memory + (morph.kind == "tag")
            return tags if tags <= 2 else None

    (tmp_path / "loop.att").write_text("0\t1\ta\ta\n1\t1\t+Dim\ti\n1\n")
    walk = fstkit.load(tmp_path / "loop.att").walk
    assert sorted(a.gloss for a in walk.analyses(TwoTags(), start=0)) == ["a", "a+Dim", "a+Dim+Dim"]
    assert sorted(a.gloss for a in walk.analyses(Monitor(), start=0)) == ["a", "a+Dim"]


def test_graph_helpers():
    edges = [(0, 1), (0, 2), (1, 3), (2, 3), (2, 4), (5, 3)]
    graph = graphs.adjacency(edges)
    assert graphs.on_a_path(edges, [0], [3]) == {0, 1, 2, 3}
    assert graphs.distances(graphs.reverse(graph), [3]) == {3: 0, 1: 1, 2: 1, 5: 1, 0: 2}
    assert list(graphs.postorder(0, lambda node: graph.get(node, ()))) == [3, 1, 4, 2, 0]
    assert graphs.count_routes(0, lambda node: graph.get(node, ()), lambda node: node == 3) == 2
    assert graphs.count_routes(0, lambda node: [1 - node], bool) is None
