"""From glossed, translated sentences to a treebank: section 5 of Tiedemann, Nichols and Sprouse, "Tagging Ingush".

Links go in, and for each sentence a tree comes out with parts of speech, features, heads and relations.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from fstkit.syntax.attachment import Dependent, Method, attach
from fstkit.syntax.direct import GUESSED, PROJECTED, ROOT, plain_tree, project_arcs
from fstkit.syntax.glosses import features
from fstkit.syntax.links import SentencePair, pharaoh
from fstkit.syntax.own_classes import is_exact, with_own_classes
from fstkit.syntax.relations import relation
from fstkit.syntax.trees import Tree, TreeWord, ancestors
from fstkit.syntax.word_classes import DEMONSTRATIVES, linked_classes, word_classes

EVERYTHING = Method()


def project(pairs: Sequence[SentencePair], method: Method = EVERYTHING) -> list[Tree]:
    """Build a tree for each linked pair. The corpus is taken as a whole, since the method learns from it."""
    classes = word_classes(pairs) if method.classes else [linked_classes(pair) for pair in pairs]
    classes = with_own_classes(classes, [pair.labels for pair in pairs])
    tokens = [_tokens(pair, upos) for pair, upos in zip(pairs, classes, strict=True)]
    attached = attach([list(sentence.values()) for sentence in tokens], method)
    return [_tree(*parts) for parts in zip(pairs, tokens, attached, strict=True)]


def project_plainly(pairs: Sequence[SentencePair]) -> list[Tree]:
    """Project as the paper does, as a baseline. A sentence's sureness is the share of its arcs that were projected."""
    trees = [plain_tree(pair) for pair in pairs]
    shares = [fmean(PROJECTED in word.misc for word in tree.words) for tree in trees]
    return [_described(*parts) for parts in zip(trees, pairs, shares, strict=True)]


def _tokens(pair: SentencePair, classes: list[str]) -> dict[int, Dependent]:
    """Return the words other than punctuation, by their index in the sentence.

    Their proposed heads count only such words.
    """
    kept = [i for i, upos in enumerate(classes) if upos != "PUNCT"] or [0]
    place = {i: n for n, i in enumerate(kept)} | {ROOT: ROOT}
    # The translation seldom has a word for a grammatical marker, so statistical links to one are mostly noise.
    markers = {i for i, gloss in enumerate(pair.glosses) if gloss.is_grammatical}
    links = [
        (i, j)
        for i, j in pair.links
        if i in place and pair.translation.words[j].upos != "PUNCT" and ((i, j) in pair.gloss_links or i not in markers)
    ]
    arcs = {i: replace(arc, head=place[arc.head]) for i, arc in project_arcs(pair, links).items()}
    return {
        i: Dependent(
            pair.sentence.words[i].form, pair.glosses[i], classes[i], i == 0 or i - 1 not in place, arcs.get(i)
        )
        for i in kept
    }


def _tree(pair: SentencePair, by_index: dict[int, Dependent], attached: list[tuple[int, float]]) -> Tree:
    kept, tokens = list(by_index), list(by_index.values())
    heads = [head for head, _ in attached]
    for n, (token, head) in enumerate(zip(tokens, heads, strict=True)):
        is_alone = token.upos == "DET" and (head == ROOT or tokens[head].upos == "VERB")
        if is_alone and token.gloss.tags & DEMONSTRATIVES and not (pair.labels and is_exact(pair.labels[kept[n]])):
            tokens[n] = replace(token, upos="PRON")
    projected = [
        token.proposed.relation if token.proposed and token.proposed.head == head else ""
        for token, head in zip(tokens, heads, strict=True)
    ]
    with_adposition = {head for token, head in zip(tokens, heads, strict=True) if token.upos == "ADP"}
    named: dict[int, set[str]] = {head: set() for head in heads}
    words = [replace(word, upos="PUNCT", relation="punct") for word in pair.sentence.words]
    for n in sorted(range(len(kept)), key=lambda n: not projected[n]):
        token, (head, probability), word = tokens[n], attached[n], words[kept[n]]
        name = "root"
        if head != ROOT:
            name = relation(
                token, tokens[head], projected[n], has_adposition=n in with_adposition, siblings=named[head]
            )
        named[head].add(name)
        misc = (*word.misc, PROJECTED if projected[n] else GUESSED, f"Sureness={probability:.2f}")
        number = 0 if head == ROOT else kept[head] + 1
        words[kept[n]] = TreeWord(word.form, "_", token.upos, "_", features(token.gloss), number, name, misc)
    tree = _punctuated(replace(pair.sentence, words=tuple(words)), kept)
    return _described(tree, pair, fmean(probability for _, probability in attached))


def _punctuated(tree: Tree, kept: list[int]) -> Tree:
    """Attach each punctuation mark to the largest phrase that it closes, or at the sentence's edge to the root."""
    words = list(tree.words)
    for i, word in enumerate(words):
        if word.head is None:
            place = bisect(kept, i)
            before = [kept[place - 1], *ancestors(tree, kept[place - 1])]
            after = {kept[place], *ancestors(tree, kept[place])} if 0 < place < len(kept) else set()
            head = next((each for each in reversed(before) if each not in after), before[0])
            words[i] = replace(word, head=head + 1, misc=(*word.misc, GUESSED))
    return replace(tree, words=tuple(words))


def _described(tree: Tree, pair: SentencePair, sureness: float) -> Tree:
    if pair.links:
        forms = " ".join(word.form.replace(" ", "_") for word in pair.translation.words)
        tree = tree.with_comments(translation_words=forms, links=pharaoh(pair.links))
    return tree.with_comments(sureness=f"{sureness:.3f}")
