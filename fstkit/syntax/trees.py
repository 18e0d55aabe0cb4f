"""Dependency trees, and the CoNLL-U files that hold them."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import regex

from fstkit.errors import bad_input, suggest
from fstkit.files import StrPath, read_text, write_text
from fstkit.files.conllu import ConlluRow, ConlluSentence, misc_items, read_conllu, sentence_text, split_comment

MAX_WORDS = 500
"""The longest sentence or translation. Finding the best tree takes time in the cube of the length."""
MAX_WORD_LENGTH = 1000

UPOS = frozenset(
    regex.findall(r"\w+", "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")
)
RELATIONS = frozenset(
    regex.findall(
        r"\w+",
        """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated expl
        fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative
        xcomp""",
    )
)
NO_SPACE = "SpaceAfter=No"


@dataclass(frozen=True)
class TreeWord:
    """A row of CoNLL-U. `head` counts from 1; it is 0 for the root and `None` before parsing."""

    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    features: str = "_"
    head: int | None = None
    relation: str = "_"
    misc: tuple[str, ...] = ()


@dataclass(frozen=True)
class Contraction:
    """One written token that stands for the words `first` to `last`, as `don't` does for `do` and `n't`."""

    first: int
    last: int
    form: str
    misc: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tree:
    """A sentence's words, with its comment lines (less their `#`) and the line of the file where it starts."""

    words: tuple[TreeWord, ...]
    comments: tuple[str, ...] = ()
    contractions: tuple[Contraction, ...] = ()
    line: int = field(default=0, compare=False)

    def comment(self, key: str) -> str:
        """Return the value of the comment `key = value`, or an empty string."""
        return next((value for name, value in map(split_comment, self.comments) if name == key), "")

    def with_comments(self, **values: str) -> Tree:
        """Set `key = value` comments, in place of any with the same keys."""
        kept = (comment for comment in self.comments if split_comment(comment)[0] not in values)
        return replace(self, comments=(*kept, *(f"{key} = {one_line(value)}" for key, value in values.items())))

    @property
    def text(self) -> str:
        """The sentence as its tokens spell it."""
        starts = {contraction.first: contraction for contraction in self.contractions}
        tokens: list[TreeWord | Contraction] = []
        covered = 0
        for number, word in enumerate(self.words, 1):
            if number in starts:
                tokens.append(starts[number])
                covered = starts[number].last
            elif number > covered:
                tokens.append(word)
        return "".join(token.form + ("" if NO_SPACE in token.misc else " ") for token in tokens).strip()


def one_line(text: str) -> str:
    """Make text fit a CoNLL-U field: composed accents, single spaces, and no control characters."""
    return unicodedata.normalize("NFC", " ".join(regex.sub(r"\p{Cc}", " ", text).split()))


def identified(trees: Sequence[Tree], names: Sequence[str]) -> list[Tree]:
    """Give each tree its text and a `sent_id` of its own: its name, or else its number, with a suffix if need be.

    A `text` comment that the words do not spell is not valid, and becomes `text_as_given`.
    """
    taken: dict[str, int] = {}
    named = []
    for number, (tree, name) in enumerate(zip(trees, names, strict=True), 1):
        base = unique = regex.sub(r"[ /]", "_", one_line(name)) or str(number)
        while unique in taken:
            taken[base] += 1
            unique = f"{base}.{taken[base]}"
        taken[unique] = 1
        given = {} if tree.comment("text") in ("", tree.text) else {"text_as_given": tree.comment("text")}
        named.append(tree.with_comments(sent_id=unique, text=tree.text, **given))
    return named


def is_tree(heads: Sequence[int | None]) -> bool:
    """Say whether exactly one word is the root, and every other leads to it."""
    reached, frontier = 0, {0}
    while frontier:
        frontier = {number for number, head in enumerate(heads, 1) if head in frontier}
        reached += len(frontier)
    return reached == len(heads) and heads.count(0) == 1


def ancestors(tree: Tree, index: int) -> Iterator[int]:
    """Yield the indexes, from 0, of a word's head, its head's head and so on up to the root."""
    while head := tree.words[index].head:
        index = head - 1
        yield index


def check_size(forms: Sequence[str], file: StrPath | None, line: int) -> None:
    """Refuse a sentence that is past the limits."""
    if len(forms) > MAX_WORDS:
        cause = f"this sentence, or its translation, has {len(forms):,} words, and the limit is {MAX_WORDS}"
        raise bad_input(cause, "Split it into shorter sentences.", file, line)
    if any(len(form) > MAX_WORD_LENGTH for form in forms):
        cause = f"a word of this sentence is longer than {MAX_WORD_LENGTH:,} characters"
        raise bad_input(cause, "Put spaces between its words.", file, line)


def read_trees(path: StrPath) -> list[Tree]:
    """Read a CoNLL-U file in which every sentence is a whole tree."""
    trees = parse_conllu(read_text(path), path)
    if not trees:
        raise bad_input("this file has no sentences", "Give a CoNLL-U file with trees.", path)
    for tree in trees:
        if not is_tree([word.head for word in tree.words]):
            remedy = "Give every word a HEAD, make one word the root (HEAD 0), and let no heads form a circle."
            raise bad_input("this sentence is not a tree", remedy, path, tree.line)
        if bare := next((word for word in tree.words if "_" in (word.upos, word.relation)), None):
            cause = f"`{bare.form}` in this sentence has no part of speech or no relation"
            raise bad_input(cause, "Fill in its UPOS and DEPREL; `X` and `dep` will do.", path, tree.line)
    return trees


def read_treebank(path: StrPath) -> list[Tree]:
    """Read trees to train on. A slip in a corrected label is refused, since a parser would learn it."""
    trees = read_trees(path)
    for tree in trees:
        for word in tree.words:
            check_label(word.upos, UPOS, "part of speech", path, tree.line)
            check_label(word.relation.partition(":")[0], RELATIONS, "relation", path, tree.line)
            if (word.head == 0) != (word.relation == "root"):
                cause = f"`{word.form}` in this sentence has the HEAD {word.head} and the relation `{word.relation}`"
                raise bad_input(cause, "Give `root` to the word whose HEAD is 0, and to no other.", path, tree.line)
    return trees


def check_label(label: str, known: frozenset[str], kind: str, file: StrPath, line: int) -> None:
    """Refuse a label that Universal Dependencies does not have."""
    if label not in known:
        cause = f"`{label}` in this sentence is not a universal {kind}"
        raise bad_input(cause, suggest(label, sorted(known)), file, line)


def parse_conllu(text: str, file: StrPath | None = None) -> list[Tree]:
    """Read CoNLL-U text, whether or not its words have heads. Enhanced dependencies are left out."""
    trees = (_tree(sentence, file) for sentence in read_conllu(text, file))
    return [tree for tree in trees if tree.words]


def _tree(sentence: ConlluSentence, file: StrPath | None) -> Tree:
    words: list[TreeWord] = []
    contractions = []
    for line, written in sentence.rows.items():
        row = ConlluRow(*(one_line(cell) or "_" for cell in written))
        due = len(words) + 1
        if span := regex.fullmatch(rf"{due}-([0-9]{{1,6}})", row.id):
            contractions.append(Contraction(due, int(span[1]), row.form, tuple(misc_items(row.misc))))
        elif row.id == str(due):
            words.append(_word(row, file, line))
        elif "." not in row.id:
            remedy = "Number each sentence's words from 1, and leave an empty line between sentences."
            raise bad_input(f"expected word {due} here, and found `{row.id}`", remedy, file, line)
    free = 1
    for contraction in contractions:
        if not free <= contraction.first < contraction.last <= len(words):
            cause = f"the range {contraction.first}-{contraction.last} does not fit this sentence's words"
            raise bad_input(cause, "Mend the range, or remove its row.", file, sentence.line)
        free = contraction.last + 1
    check_size([word.form for word in words], file, sentence.line)
    return Tree(tuple(words), tuple(map(one_line, sentence.comments)), tuple(contractions), sentence.line)


def _word(row: ConlluRow, file: StrPath | None, line: int) -> TreeWord:
    if not regex.fullmatch(r"_|[0-9]{1,6}", row.head):
        raise bad_input(f"the HEAD `{row.head}` is not a word's number", "Write a number, or `_`.", file, line)
    head = None if row.head == "_" else int(row.head)
    misc = tuple(misc_items(row.misc))
    return TreeWord(row.form, row.lemma, row.upos.upper(), row.xpos, row.features, head, row.relation.lower(), misc)


def to_conllu(trees: Iterable[Tree]) -> str:
    """Spell trees as CoNLL-U."""
    return "".join(sentence_text(tree.comments, _rows(tree)) for tree in trees)


def _rows(tree: Tree) -> Iterator[ConlluRow]:
    starts = {contraction.first: contraction for contraction in tree.contractions}
    for number, word in enumerate(tree.words, 1):
        if token := starts.get(number):
            yield ConlluRow(f"{number}-{token.last}", token.form, misc="|".join(token.misc))
        head = "_" if word.head is None else str(word.head)
        labels = word.lemma, word.upos, word.xpos, word.features, head, word.relation
        yield ConlluRow(str(number), word.form, *labels, misc="|".join(word.misc))


def write_trees(path: StrPath, trees: Iterable[Tree]) -> None:
    """Write a CoNLL-U file, whole or not at all."""
    write_text(path, to_conllu(trees))


def sureness(tree: Tree) -> float:
    """Return how sure a projected or parsed tree is, from 0 to 1.

    Sort by it to get those most worth correcting first.
    """
    return float(tree.comment("sureness"))
