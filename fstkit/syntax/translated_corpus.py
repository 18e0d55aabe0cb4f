"""Reading an interlinear file as sentences paired with their parsed translations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import regex

from fstkit import igt
from fstkit.errors import Source, bad_input
from fstkit.files import StrPath
from fstkit.files.conllu import misc_item
from fstkit.interlinear.inventory import induce_inventory
from fstkit.interlinear.sentence import MAX_SHORTFALL, WORD_GLOSS_DETAIL, is_punctuation
from fstkit.syntax.glosses import read_gloss
from fstkit.syntax.links import SentencePair, glosses_match_translations
from fstkit.syntax.own_classes import own_label
from fstkit.syntax.translation_trees import parse_translations
from fstkit.syntax.trees import Tree, TreeWord, check_size, identified, one_line
from fstkit.syntax.word_splitting import joined, letter_marks, split_token

MAX_WORD_PAIRS = 20_000_000
"""The limit on the sum of the squared sentence lengths, in which memory grows: 100,000 sentences of 14 words."""


class _Column(NamedTuple):
    """A word, its gloss, and what else its file may give: its part of speech, and a gloss of the whole word."""

    word: TreeWord
    gloss: str = ""
    label: str = ""
    word_gloss: str = ""


_Row = list[_Column]


@dataclass(frozen=True)
class Corpus:
    """A file's sentences with their parsed translations, and what a user should know about how much can be used."""

    pairs: list[SentencePair]
    notices: list[str]


def read_corpus(
    path: StrPath,
    english: StrPath,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    tiers: Mapping[str, str] | None = None,
) -> Corpus:
    """Read a file as `igt.read` does, and get its translations' trees from `english`: a model or a CoNLL-U file.

    The words of CoNLL-U stay as they are. In other formats, punctuation is split off them.
    """
    file = igt.open_file(path, format=format, encoding=encoding, tiers=tiers)
    texts = translations(file.sentences, path)
    sentences = [sentence for sentence in file.sentences if one_line(sentence.spaced)]
    letters = letter_marks(sentence.spaced for sentence in sentences)
    rows = [_columns(sentence, letters, file.format) for sentence in sentences]
    _check_sizes(sentences, rows)
    pairs = _pair_up(sentences, rows, parse_translations(texts, english))
    return Corpus(pairs, _notices(file.sentences, pairs))


def translations(sentences: Sequence[igt.Sentence], file: StrPath | None = None) -> list[str]:
    """Return the distinct translations, as they go to a parser. There must be at least one."""
    texts = dict.fromkeys(_translation(sentence) for sentence in sentences if one_line(sentence.spaced))
    if not any(texts):
        remedy = "If the file has translations, say where: `--tier translation=NAME`."
        if names := sorted({name for sentence in sentences for name, value in sentence.notes if value}):
            remedy += f" Its other fields include {', '.join(f'`{name}`' for name in names[:12])}."
        raise bad_input("no sentence has both words and a translation", remedy, file)
    return list(filter(None, texts))


def _pair_up(sentences: Sequence[igt.Sentence], rows: Sequence[_Row], parses: Mapping[str, Tree]) -> list[SentencePair]:
    inventory = induce_inventory(sentences)
    gloss_of = cache(lambda text: read_gloss(text, inventory))
    trees = identified(
        [Tree(tuple(column.word for column in row)) for row in rows], [sentence.id for sentence in sentences]
    )
    pairs = []
    for sentence, row, tree in zip(sentences, rows, trees, strict=True):
        text = _translation(sentence)
        if text and text not in parses:
            remedy = "Parse what `fstkit syntax translations` writes, keeping its paragraphs apart."
            raise bad_input("the file of parses lacks this sentence's translation", remedy, *_place(sentence))
        if sentence.translation.strip():
            tree = tree.with_comments(translation=sentence.translation)
        if sentence.line("gloss") and not any(column.gloss for column in row):
            tree = tree.with_comments(unaligned_glosses=" ".join(sentence.line("gloss")))
        glosses, labels = tuple(gloss_of(column.gloss) for column in row), tuple(column.label for column in row)
        pair = SentencePair(tree, glosses, parses.get(text, Tree(())), labels=labels if any(labels) else ())
        if any(column.word_gloss for column in row):
            pair = replace(pair, word_glosses=tuple(gloss_of(column.word_gloss or column.gloss) for column in row))
        pairs.append(pair)
    return pairs


def _notices(sentences: Sequence[igt.Sentence], pairs: Sequence[SentencePair]) -> list[str]:
    counts = {
        "Left out, since they have no words": len(sentences) - len(pairs),
        "Without a translation, so that all their arcs are guessed": sum(not pair.translation.words for pair in pairs),
        "With glosses that do not line up with the words, and are not used": sum(
            bool(pair.sentence.comment("unaligned_glosses")) for pair in pairs
        ),
    }
    found = [f"{what}: {count:,} of {len(sentences):,} sentences." for what, count in counts.items() if count]
    if not any(gloss.kind for pair in pairs for gloss in pair.glosses):
        found.append("No word has a gloss. Going on with statistical links alone.")
    elif not glosses_match_translations(pairs):
        found.append(
            "The glosses are in another language than the translations. "
            "Going on with statistical links, and with the glosses' grammatical tags."
        )
    return found


def _translation(sentence: igt.Sentence) -> str:
    return "" if is_punctuation(sentence.translation) else one_line(sentence.translation)


def _place(sentence: igt.Sentence) -> Source:
    return sentence.source or Source("<sentences>")


def _lines_up(sentence: igt.Sentence, format: str) -> bool:
    """Say whether to use the glosses. Where only order ties them to words, a very short line is not trusted."""
    by_order = format in ("sigmorphon", "plain", "csv", "latex", "expex")
    return sentence.lined_up and not (by_order and sentence.shortfall > MAX_SHORTFALL)


def _columns(sentence: igt.Sentence, letters: str, format: str) -> _Row:
    usable = _lines_up(sentence, format)
    columns = []
    for word in sentence.words:
        if token := one_line(word.form):
            opening, form, closing = ([], token, []) if format == "conllu" else split_token(token, letters)
            for number, part in enumerate(joined([*opening, form, *closing])):
                columns.append(_column(part, word) if usable and number == len(opening) else _Column(part))
    return columns


def _column(part: TreeWord, word: igt.Word) -> _Column:
    gloss = one_line(word.gloss)
    word_gloss = dict(word.record.details if word.record else ()).get(WORD_GLOSS_DETAIL, "")
    items = {"Gloss": word_gloss, "MGloss": gloss} if word_gloss else {"Gloss": gloss}
    misc = (*(misc_item(key, value) for key, value in items.items() if value), *part.misc)
    return _Column(TreeWord(part.form, misc=misc), gloss, own_label(word), word_gloss)


def _check_sizes(sentences: Sequence[igt.Sentence], rows: Sequence[_Row]) -> None:
    total = 0
    for sentence, row in zip(sentences, rows, strict=True):
        translated = regex.findall(r"\w+|\S", sentence.translation)
        check_size([column.word.form for column in row], *_place(sentence))
        check_size(translated, *_place(sentence))
        total += len(row) * max(len(row), len(translated))
    if total > MAX_WORD_PAIRS:
        cause = f"this corpus has {total:,} pairs of words within its sentences, and the limit is {MAX_WORD_PAIRS:,}"
        raise bad_input(cause, "Split the file, or its longest sentences.", _place(sentences[0]).file)
