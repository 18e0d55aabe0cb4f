"""Parsing new text, which has neither glosses nor translations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import regex

from fstkit import igt
from fstkit.errors import bad_input
from fstkit.files import StrPath, read_text
from fstkit.igt.formats import NAME_THE_ENCODING, format_for
from fstkit.syntax.trees import Tree, check_size, identified, one_line, parse_conllu
from fstkit.syntax.udpipe import Model
from fstkit.syntax.words import letter_marks, split_words

_CONLLU_ROW = regex.compile(r"^\d+\t(?:[^\t\n]*\t){8}|^# sent_id", regex.MULTILINE)
_INTERLINEAR = regex.compile(r"""^\\\w+ |\A\s*(?:<\?xml|<document|\{")""", regex.MULTILINE)


def read_sentences(path: StrPath, model: Model, *, encoding: str = "utf-8") -> list[Tree]:
    """Read the words of CoNLL-U or of an interlinear file, or split plain text into sentences and words.

    In plain text, a line break ends a sentence.
    """
    text = read_text(path, encoding=encoding, remedy=NAME_THE_ENCODING)
    if _CONLLU_ROW.search(text) or format_for(path) == "conllu":
        sentences = parse_conllu(text, path)
    elif _INTERLINEAR.search(text) or format_for(path):
        records = [record for record in igt.read(path, encoding=encoding) if one_line(record.spaced)]
        letters = letter_marks(record.spaced for record in records)
        sentences = [
            Tree(split_words(one_line(r.spaced), letters), line=r.source.line if r.source else 0).with_comments(
                sent_id=r.id
            )
            for r in records
        ]
    else:
        lines = text.split("\n")
        for number, line in enumerate(lines, 1):
            check_size([max(line.split(), key=len, default="")], path, number)
        split = enumerate(model.tokenize(lines), 1)
        sentences = [replace(tree, line=number) for number, trees in split for tree in trees]
    if not sentences:
        raise bad_input("this file has no sentences", "Give plain text or CoNLL-U.", path)
    for sentence in sentences:
        check_size([word.form for word in sentence.words], path, sentence.line)
    return identified(sentences, [sentence.comment("sent_id") for sentence in sentences])


def parse(model: Model, sentences: Sequence[Tree]) -> list[Tree]:
    """Tag and parse sentences, and rate how sure each arc and each sentence is."""
    return [_rated(model, model.parse(sentence)) for sentence in sentences]


def _rated(model: Model, tree: Tree) -> Tree:
    ratings = model.sureness(tree)
    words = []
    for word, rating in zip(tree.words, ratings, strict=True):
        kept = (note for note in word.misc if not note.startswith(("Arc=", "Sureness=")))
        words.append(replace(word, misc=(*kept, f"Sureness={rating:.2f}")))
    return replace(tree, words=tuple(words)).with_comments(sureness=f"{fmean(ratings):.3f}")
