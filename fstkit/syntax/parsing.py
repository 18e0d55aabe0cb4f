"""Parsing new text, which has neither glosses nor translations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from fstkit import igt
from fstkit.errors import bad_input
from fstkit.files import StrPath, track
from fstkit.syntax.glosses import features, read_gloss
from fstkit.syntax.trees import Tree, check_size, identified, one_line, parse_conllu
from fstkit.syntax.udpipe import Model
from fstkit.syntax.word_splitting import letter_marks, split_words


def read_sentences(
    path: StrPath,
    model: Model,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    tiers: Mapping[str, str] | None = None,
) -> list[Tree]:
    """Read the words of CoNLL-U or of an interlinear file, or split plain text into sentences and words.

    The options are those of `igt.read`. In plain text, a line break ends a sentence.
    """
    file = igt.open_file(path, format=format, encoding=encoding, tiers=tiers)
    # Short stanzas can have the shape of typed examples. Without a tag to prove otherwise, they are text.
    stanzas = file.format == "plain" and not format and not _has_tags(file.sentences)
    if file.format == "conllu":
        sentences = parse_conllu(file.source.text, path)
    elif file.format == "text" or stanzas:
        split = enumerate(model.tokenize(file.source.text.split("\n")), 1)
        sentences = [replace(tree, line=number) for number, trees in split for tree in trees]
    else:
        sentences = _of_records(file.sentences)
    if not sentences:
        raise bad_input("there is no sentence in this file", "Give plain text or CoNLL-U.", path)
    for sentence in sentences:
        check_size([word.form for word in sentence.words], path, sentence.line)
    return identified(sentences, [sentence.comment("sent_id") for sentence in sentences])


def _has_tags(records: Sequence[igt.Sentence]) -> bool:
    """Say whether a gloss has a tag that stands for a feature. Other capitals, as in `USA`, may be words."""
    return any(features(read_gloss(word.gloss)) != "_" for record in records for word in record.words)


def _of_records(records: Sequence[igt.Sentence]) -> list[Tree]:
    letters = letter_marks(record.spaced for record in records)
    trees = []
    for record in records:
        if words := split_words(one_line(record.spaced), letters):
            trees.append(Tree(words, line=record.source.line if record.source else 0).with_comments(sent_id=record.id))
    return trees


def parse(model: Model, sentences: Sequence[Tree]) -> list[Tree]:
    """Tag and parse sentences, and rate how sure each arc and each sentence is."""
    return [_rated(model, model.parse(sentence)) for sentence in track("Parsing", sentences)]


def _rated(model: Model, tree: Tree) -> Tree:
    ratings = model.sureness(tree)
    words = []
    for word, rating in zip(tree.words, ratings, strict=True):
        kept = (note for note in word.misc if not note.startswith(("Arc=", "Sureness=")))
        words.append(replace(word, misc=(*kept, f"Sureness={rating:.2f}")))
    return replace(tree, words=tuple(words)).with_comments(sureness=f"{fmean(ratings):.3f}")
