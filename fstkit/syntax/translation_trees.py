"""Parses of the translations: made by a UDPipe model, or looked up in a CoNLL-U file from any other parser."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from fstkit.files import StrPath
from fstkit.syntax import udpipe
from fstkit.syntax.trees import RELATIONS, UPOS, Tree, Word, read_trees

MAX_SENTENCES = 100
"""How many of a CoNLL-U file's sentences one translation may span."""

# What version 1 of Universal Dependencies, which the paper used, called things.
_RENAMED = {
    "CONJ": "CCONJ",
    "dobj": "obj",
    "nsubjpass": "nsubj",
    "csubjpass": "csubj",
    "auxpass": "aux",
    "neg": "advmod",
    "name": "flat",
    "mwe": "fixed",
}


def parse_translations(
    translations: Collection[str], english: StrPath, progress: Callable[[int, int], None] | None = None
) -> dict[str, Tree]:
    """Get one tree for each translation. One that a CoNLL-U file lacks is left out."""
    distinct = list(dict.fromkeys(translations))
    if not (os.fspath(english).lower().endswith(".udpipe") or udpipe.is_model(english)):
        return _look_up(distinct, read_trees(english))
    model = udpipe.load(english)
    parses = {}
    for translation, sentences in zip(distinct, model.tokenize(distinct), strict=True):
        parses[translation] = _joined([model.parse(sentence) for sentence in sentences])
        if progress:
            progress(len(parses), len(distinct))
    return parses


def _look_up(translations: Sequence[str], trees: Sequence[Tree]) -> dict[str, Tree]:
    """Find each translation by its text, as one sentence or as a run of them."""
    wanted = {_unspaced(translation) for translation in translations}
    longest = max(map(len, wanted))
    texts = [_unspaced(tree.comment("text") or tree.text) for tree in trees]
    found: dict[str, Tree] = {}
    for start in range(len(trees)):
        text = ""
        for end in range(start, min(start + MAX_SENTENCES, len(trees))):
            text += texts[end]
            if len(text) > longest:
                break
            if text in wanted and text not in found:
                found[text] = _joined(trees[start : end + 1])
    return {text: found[_unspaced(text)] for text in translations if _unspaced(text) in found}


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _joined(sentences: Sequence[Tree]) -> Tree:
    """Make one tree of a translation's sentences, the later ones in parataxis to the first."""
    words: list[Word] = []
    root = 0
    for sentence in sentences:
        offset = len(words)
        for word in sentence.words:
            if word.head:
                head, relation = word.head + offset, _universal(word.relation)
            elif root:
                head, relation = root, "parataxis"
            else:
                head, relation, root = 0, "root", len(words) + 1
            upos = _RENAMED.get(word.upos, word.upos)
            words.append(replace(word, upos=upos if upos in UPOS else "X", head=head, relation=relation))
    return Tree(tuple(words))


def _universal(relation: str) -> str:
    """Drop a relation's subtype, which belongs to the translation's language. Possessors are worth keeping."""
    base = relation.partition(":")[0]
    base = _RENAMED.get(base, base)
    return relation if relation == "nmod:poss" else base if base in RELATIONS - {"root"} else "dep"
