"""Direct projection: section 5.3 of "Tagging Ingush". Linked words take over the translation's labels and arcs."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from fstkit.syntax.aligner import Link
from fstkit.syntax.links import SentencePair
from fstkit.syntax.trees import Tree, ancestors

ROOT = -1
PROJECTED, GUESSED = "Arc=Projected", "Arc=Guessed"


@dataclass(frozen=True)
class ProposedArc:
    """A head that the translation proposes for a word, as an index from 0 or `ROOT`.

    It is `direct` if the translation has the same arc, with no unlinked word skipped, and `sure` if glosses also
    link both its ends.
    """

    head: int
    relation: str
    direct: bool = False
    sure: bool = False


def counterparts(pair: SentencePair, links: Collection[Link]) -> dict[int, int]:
    """Choose one word of the translation for each linked word: of several, the one highest in its tree."""
    depth = {j: len(list(ancestors(pair.translation, j))) for _, j in links}
    return dict(sorted(links, key=lambda link: (depth[link[1]], link), reverse=True))


def project_arcs(pair: SentencePair, links: Collection[Link]) -> dict[int, ProposedArc]:
    """Carry the translation's arcs over to the linked words, which then form a tree.

    Of several words with one counterpart, the one nearest to it in relative position heads the others. An unlinked
    word of the translation is skipped, so that its dependents attach to its head. If that leaves several roots, the
    highest heads the others.
    """
    chosen = counterparts(pair, links)
    words = pair.translation.words
    scale = len(words) / len(pair.glosses)
    stands_for = {j: i for i, j in sorted(chosen.items(), key=lambda ij: -abs((ij[0] + 0.5) * scale - ij[1] - 0.5))}
    above = {j: list(ancestors(pair.translation, j)) for j in stands_for}
    top = min(stands_for, key=lambda j: (len(above[j]), words[j].upos == "PUNCT", j), default=None)
    arcs = {}
    for i, j in chosen.items():
        by_gloss = (i, j) in pair.gloss_links
        if stands_for[j] != i:
            arcs[i] = ProposedArc(stands_for[j], "dep")
        elif j == top:
            arcs[i] = ProposedArc(ROOT, "root", not above[j], not above[j] and by_gloss)
        else:
            k = next(k for k in [*above[j], top] if k in stands_for)
            direct = above[j][:1] == [k]
            sure = direct and by_gloss and (stands_for[k], k) in pair.gloss_links
            arcs[i] = ProposedArc(stands_for[k], words[j].relation, direct, sure)
    return arcs


def plain_tree(pair: SentencePair) -> Tree:
    """Project as the paper does. It leaves unlinked words out; here they are `X`, and hang from the root."""
    links = pair.links
    arcs, chosen = project_arcs(pair, links), counterparts(pair, links)
    root = next((i for i, arc in arcs.items() if arc.head == ROOT), 0)
    words = []
    for i, word in enumerate(pair.sentence.words):
        arc = arcs.get(i) or (ProposedArc(ROOT, "root") if i == root else ProposedArc(root, "dep"))
        upos = pair.translation.words[chosen[i]].upos if i in chosen else "X"
        misc = (*word.misc, PROJECTED if i in arcs else GUESSED)
        words.append(replace(word, upos=upos, head=arc.head + 1, relation=arc.relation, misc=misc))
    return replace(pair.sentence, words=tuple(words))
