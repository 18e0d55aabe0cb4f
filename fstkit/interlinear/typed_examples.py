"""Examples as they are typed in a paper, with an empty line between them; and plain text, a sentence a line.

    (1) Dogs bark.
        dog-s bark
        dog-PL bark
        ‘Dogs bark.’

An example has words, morphs or both, then glosses and a translation. One that awaits its glosses has no gloss line.
A last line that starts with `% fstkit-confidence:` marks the machine's glosses.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING
from unicodedata import normalize

from fstkit.interlinear.columns import unsegmented
from fstkit.interlinear.document import Document, Input, Revisions, edit_lines, one_line
from fstkit.interlinear.marks import CONFIDENCE, packed_marks, with_packed_marks
from fstkit.interlinear.sentence import GAP, Sentence, Word, line_up

if TYPE_CHECKING:
    from fstkit.interlinear.conventions import Conventions

LABEL = re.compile(r"\s*(?:\((\d{1,6}[a-z]?)\)|(\d{1,6})[.)])?(?:\s*([a-z])\.)?(?:\s+|$)")
QUOTED = re.compile(r"""['‘`"“„«](.*)['’"”“»]([.,;]?)""")
GLOSSED = re.compile(r"[-=.][123]?[A-Z]{2}|[A-Z]{2}[-=.]\w|\b[123](SG|PL|sg|pl)")
JOINER = re.compile(r"[-=~<]")
MARKS = f"% {CONFIDENCE}:"
Example = list[tuple[int, str]]


def is_interlinear(source: Input) -> bool:
    """Say whether a text has glosses or translations under its sentences."""
    lines = [line for line in source.text.split("\n") if line.strip()]
    glossed = sum(bool(GLOSSED.search(line)) for line in lines)
    examples = [[line for _, line in example] for example in _examples(source)]
    shaped = [example for example in examples if len(example) in (3, 4) and _are_even(*example[-3:-1])]
    if not _are_in_two_languages(shaped):
        shaped = []
    quoted = sum(map(_ends_in_translation, examples))
    return glossed > len(lines) / 12 or max(len(shaped), quoted) > len(examples) / 2


def _are_even(upper: str, lower: str) -> bool:
    return len(_label(upper)[1].split()) == len(lower.split())


def _are_in_two_languages(examples: Sequence[Sequence[str]]) -> bool:
    """Tell examples whose glosses have no tags from the verses of a story: glosses share words with the translation."""
    words, glosses, translations = (
        {word[:4] for example in examples for word in re.findall(r"\w+", example[at].lower())} for at in (0, -2, -1)
    )
    return len(glosses & translations) > 2 * len(words & (glosses | translations))


def _ends_in_translation(lines: Sequence[str]) -> bool:
    """Look for a quoted last line under words that lead up to no speech."""
    if len(lines) < 2 or _translation(lines[-1]) is None:
        return False
    if len(lines) > 2 and abs(len(lines[-2].split()) - len(_label(lines[-3])[1].split() or lines[-2].split())) > 2:
        return False
    return not lines[-2].rstrip().endswith((":", ",")) and not any(_translation(line) for line in lines[:-1])


def is_surely_interlinear(source: Input) -> bool:
    """Like `is_interlinear`, for a file that may well be a story, a poem or a word list."""
    examples = [[line for _, line in example] for example in _examples(source)]
    return sum(map(_is_example, examples)) > len(examples) / 2


def _is_example(lines: Sequence[str]) -> bool:
    """Look for glosses under as many words, or for a quoted translation under words that lead up to no speech."""
    lines = [line for line in (_label(lines[0])[1], *lines[1:]) if line.strip()]
    if not 2 <= len(lines) <= 4 or GLOSSED.search(lines[0]):
        return False
    if sum(bool(GLOSSED.search(line)) for line in lines) > 1 and _translation(lines[-1]) is None:
        return False
    for upper, lower in pairwise(lines):
        is_table_row = re.search(r"\w[,;|]\w", upper)
        if GLOSSED.search(lower) and len(upper.split()) == len(lower.split()) and not is_table_row:
            return True
    return _ends_in_translation(lines)


def read_text(source: Input) -> Document:
    lines = [line for paragraph in source.paragraphs() for line in paragraph]
    sentences = [Sentence(line_up(source.items(line, number)), source=source.at(number)) for number, line in lines]

    def revise(revisions: Revisions, conventions: Conventions) -> str:
        revised = (revisions[number].sentence if number in revisions else one for number, one in enumerate(sentences))
        return write(list(revised), conventions)

    return Document(sentences, revise)


def _examples(source: Input) -> Iterator[Example]:
    """Yield paragraphs without their labels. A number, or a line after a quoted translation, also starts an example."""
    for paragraph in source.paragraphs():
        example: Example = []
        for number, line in paragraph:
            if line.lstrip().startswith(MARKS):
                continue
            if len(example) >= 3 and (_label(line)[0] or _translation(example[-1][1]) is not None) and line[:1] != "'":
                yield example
                example = []
            example.append((number, line))
        if example:
            yield example


def _label(line: str) -> tuple[str, str]:
    label = LABEL.match(line[:20]) if line.strip() else None
    return ("".join(filter(None, label.groups())), line[label.end() :]) if label else ("", line)


def _translation(line: str) -> str | None:
    quoted = QUOTED.fullmatch(line.strip())
    return quoted[1] + quoted[2] if quoted else None


def read(source: Input) -> Document:
    examples = list(_examples(source))
    if len(examples) > 1 and len(examples[0]) == 1 < min(map(len, examples[1:])):
        del examples[0]  # a title
    lines = [*source.text.split("\n"), ""]
    marks = [_marks_after(example, lines) for example in examples]
    sentences = [_sentence(example, source) for example in examples]
    for at, marked in enumerate(marks):
        if marked:
            words = with_packed_marks(sentences[at].words, lines[marked - 1].partition(":")[2])
            sentences[at] = replace(sentences[at], words=words)
    for (number, line), *others in examples:
        if not others and GLOSSED.search(line):
            remedy = "Remove the empty lines inside each example. For plain text, use `--from text`."
            raise source.error("this looks like a gloss line, but has no words above it", remedy, number)

    def revise(revisions: Revisions, _: Conventions) -> str:
        edits: dict[int, list[str]] = {}
        for number, revision in revisions.items():
            edits[marks[number] or 0] = []
            edits |= _fill(examples[number], sentences[number], revision.sentence)
        return edit_lines(source.text, edits)

    return Document(sentences, revise)


def _fill(example: Example, old: Sentence, new: Sentence) -> dict[int, list[str]]:
    """Keep the label, the top line and the translation, and write the lines between them anew."""
    (number, top), *rest = example if _label(example[0][1])[1].strip() else example[1:]
    words = _label(top)[1] if number == example[0][0] else top
    indent = re.sub(r"\S", " ", top[: len(top) - len(words.lstrip())])
    _, *tiers, translation = (indent + line for line in _lines(new))
    # A translation that looks like a gloss line needs its quotation marks.
    if old.translation and (_translation(rest[-1][1]) or not GLOSSED.search(rest[-1][1])):
        translation = rest[-1][1]
    if normalize("NFC", one_line(words)) != old.text and new.line("segmentation") == old.line("segmentation"):
        tiers = tiers[1:]  # the top line is the segmentation
    marks = [indent + line for line in marks_comment(new.words)]
    return {at: [] for at, _ in rest} | {number: [top, *tiers, translation, *marks]}


def _sentence(example: Example, source: Input) -> Sentence:
    name, top = _label(example[0][1])
    lines = [line for line in (top, *(line for _, line in example[1:])) if line.strip()]
    if not 1 <= len(lines) <= 4:
        remedy = "Give words, morphs, glosses and translation a line each. For plain text, use `--from text`."
        raise source.error(f"this example has {len(lines)} lines, not three or four", remedy, example[0][0])
    translation = _translation(lines[-1]) if len(lines) > 1 else None
    if translation is None:
        is_gloss = len(lines) > 1 and len(lines[-1].split()) == len(lines[-2].split()) and GLOSSED.search(lines[-1])
        translation = None if len(lines) == 1 or (is_gloss and len(lines) < 4) else lines[-1].strip()
    forms, *rest = (source.items(line, example[0][0]) for line in (lines if translation is None else lines[:-1]))
    if len(rest) == 1 and _segments(rest[0], forms):
        rest.append([])
    words = line_up(forms, rest[0] if len(rest) == 2 else (), rest[-1] if rest else ())
    if len(rest) == 1:
        words = with_segmented_top(words)
    return Sentence(words, translation or "", id=name, source=source.at(example[0][0]))


def with_segmented_top(words: Sequence[Word]) -> tuple[Word, ...]:
    """Take the top line of an example for its segmentation, if its words have as many joiners as their glosses."""
    counts = [(len(JOINER.findall(word.form)), len(JOINER.findall(word.gloss))) for word in words]
    alike = sum(above == below > 0 for above, below in counts)
    if alike <= sum(above != below for above, below in counts):
        return tuple(words)
    return tuple(replace(w, form=unsegmented(w.form), segmentation=w.form.rstrip(".,?!") or w.form) for w in words)


def _segments(items: Sequence[str], forms: Sequence[str]) -> bool:
    """Say whether a line is the words' segmentation, and so no gloss line."""
    spelled = [unsegmented(item).lower() for item in items]
    return spelled == [form.lower().strip(".,?!") for form in forms] and any("-" in item for item in items)


def _marks_after(example: Example, lines: Sequence[str]) -> int | None:
    """Return the number of the line with an example's marks."""
    near = range(example[0][0], example[-1][0] + 2)
    return next((number for number in near if lines[number - 1].lstrip().startswith(MARKS)), None)


def marks_comment(words: Sequence[Word]) -> list[str]:
    """Return the line that marks the machine's glosses, if there are any."""
    marks = packed_marks(words)
    return [f"{MARKS} {marks}"] if marks else []


def _lines(sentence: Sentence) -> list[str]:
    tiers = [sentence.typed(tier) for tier in ("form", "segmentation", "gloss")]
    if tiers[1] and not tiers[2] and not _segments(tiers[1].split(), tiers[0].split()):
        tiers[2] = GAP  # or the morphs would be read as glosses
    return [tiers[0] or GAP, *filter(None, tiers[1:]), f"‘{sentence.translation}’".replace("\n", " ")]


def write(sentences: Sequence[Sentence], _: Conventions) -> str:
    return "\n".join("\n".join(_lines(sentence) + marks_comment(sentence.words)) + "\n" for sentence in sentences)
