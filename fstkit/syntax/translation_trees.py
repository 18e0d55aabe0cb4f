"""Parses of the translations: made by a UDPipe model, or looked up in a CoNLL-U file from any other parser."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from fstkit.errors import bad_input
from fstkit.files import StrPath, track
from fstkit.syntax import udpipe
from fstkit.syntax.trees import RELATIONS, UPOS, Tree, TreeWord, check_label, read_trees

MAX_SENTENCES = 100
"""How many of a CoNLL-U file's sentences one translation may span."""
MIN_FUNCTION_WORDS, MIN_WORDS_TO_JUDGE = 0.15, 40
"""An English model finds about 50% function words in English, and about 10% in Spanish."""
_FUNCTION_WORDS = {"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"}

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


def parse_translations(translations: Collection[str], english: StrPath) -> dict[str, Tree]:
    """Get one tree for each translation. One that a CoNLL-U file lacks is left out."""
    distinct = list(dict.fromkeys(translations))
    if not (os.fspath(english).lower().endswith(".udpipe") or udpipe.is_model(english)):
        return _look_up(distinct, _read_parses(english))
    model = udpipe.load(english)
    parses = {}
    for translation, sentences in zip(
        track("Parsing the translations", distinct), model.tokenize(distinct), strict=True
    ):
        parses[translation] = _joined([model.parse(sentence) for sentence in sentences])
    _check_language(parses.values(), english)
    return parses


def _check_language(parses: Iterable[Tree], model: StrPath) -> None:
    """A model finds few function words in a language that it does not know. Very short translations prove nothing."""
    classes = [word.upos for tree in parses if len(tree.words) > 4 for word in tree.words if word.upos != "PUNCT"]
    share = sum(upos in _FUNCTION_WORDS for upos in classes) / max(len(classes), 1)
    if len(classes) >= MIN_WORDS_TO_JUDGE and share < MIN_FUNCTION_WORDS:
        raise bad_input(
            f"the translations do not seem to be in this model's language: it finds {share:.0%} function words in them",
            "Use a model for their language, or choose another translation with `--tier translation=NAME`. If the "
            "model is right, pass its parses as CoNLL-U, made with `syntax translations` and `syntax parse`.",
            model,
        )


def _read_parses(path: StrPath) -> list[Tree]:
    trees = read_trees(path)
    for tree in trees:
        for word in tree.words:
            check_label(_upos(word), UPOS, "part of speech", path, tree.line)
    return trees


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
    words: list[TreeWord] = []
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
            upos = _upos(word)
            words.append(replace(word, upos=upos if upos in UPOS else "X", head=head, relation=relation))
    return Tree(tuple(words))


def _upos(word: TreeWord) -> str:
    return _RENAMED.get(word.upos, word.upos)


def _universal(relation: str) -> str:
    """Drop a relation's subtype, which belongs to the translation's language. Possessors are worth keeping."""
    base = relation.partition(":")[0]
    base = _RENAMED.get(base, base)
    if relation == "nmod:poss":
        return relation
    return base if base in RELATIONS - {"root"} else "dep"
