"""Reading and writing an interlinear file in any format, within the limits that all formats obey."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from unicodedata import normalize

import webencodings

from fstkit.errors import bad_input, suggest
from fstkit.files import StrPath, read_bytes, read_text, write_bytes
from fstkit.interlinear import (
    conllu_glosses,
    display,
    elan,
    example_table,
    flex,
    jsonl,
    sigmorphon,
    toolbox,
    typed_examples,
)
from fstkit.interlinear.detection import CONLLU_ROW, MARKER, XML, marker_format, xml_format
from fstkit.interlinear.document import ROLES, Document, Input, one_line
from fstkit.interlinear.sentence import Sentence, Word

READERS: Mapping[str, Callable[[Input], Document]] = {
    "toolbox": toolbox.read,
    "flextext": flex.read,
    "elan": elan.read,
    "sigmorphon": sigmorphon.read,
    "csv": example_table.read,
    "tsv": example_table.read,
    "conllu": conllu_glosses.read,
    "jsonl": jsonl.read,
    "plain": typed_examples.read,
    "text": typed_examples.read_text,
}
WRITERS: Mapping[str, Callable[[Sequence[Sentence]], str]] = {
    "toolbox": toolbox.write,
    "flextext": flex.write,
    "elan": elan.write,
    "sigmorphon": sigmorphon.write,
    "csv": example_table.write,
    "tsv": partial(example_table.write, delimiter="\t"),
    "conllu": conllu_glosses.write,
    "jsonl": jsonl.write,
    "plain": typed_examples.write,
    "html": display.write_html,
    "latex": display.write_latex,
}
# Other names for the formats, most of them file extensions.
ALIASES = {"flex": "flextext", "eaf": "elan", "cldf": "csv", "tex": "latex", "gb4e": "latex"}
ALIASES |= {"htm": "html", "sfm": "toolbox", "tbt": "toolbox", "shoebox": "toolbox", "conll-u": "conllu"}
MAX_FILE_BYTES = 256 << 20
MAX_LINE_LENGTH = 1_000_000
MAX_WORD_LENGTH = 1000
GLOSS_HEADING = re.compile(r'[,;\t|] *["*]*gloss(es)?["*]* *([,;\t|]|$)', re.IGNORECASE | re.MULTILINE)
NAME_THE_ENCODING = "Name its encoding with `--encoding`, such as `--encoding cp1252` or `--encoding macroman`."


@dataclass(frozen=True)
class InterlinearFile:
    """A file that has been read, and can be written again with machine glosses added and all else kept."""

    format: str
    sentences: list[Sentence]
    source: Input
    document: Document

    def save_glossed(self, glossed: Sequence[Sentence], path: StrPath) -> None:
        """Write the file, in its own encoding and line ends, with the new glosses of `glossed`."""
        text = self.document.fill(glossed)
        start = read_bytes(self.source.path)[: 1 << 16] if Path(self.source.path).is_file() else b""
        if b"\r\n" in start:
            text = text.replace("\n", "\r\n")
        if start.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):
            _save(path, "\ufeff" + text, "utf-8", self.sentences)
        else:
            _save(path, text, "utf-8" if self.format in ("flextext", "elan") else self.source.encoding, self.sentences)


def open_file(
    path: StrPath, *, format: str | None = None, encoding: str = "utf-8", tiers: Mapping[str, str] | None = None
) -> InterlinearFile:
    """Read an interlinear file; see `read`."""
    tiers = dict(tiers or {})
    for role in tiers:
        if role not in ROLES:
            raise bad_input(f"`{role}` is not the role of a tier", suggest(role, ROLES))
    if Path(path).is_dir():
        path = next(iter(sorted(Path(path).glob("*metadata.json"))), path)
    if os.fspath(path).endswith("metadata.json"):
        path, columns = example_table.locate_examples(Path(path))
        format, tiers = "csv", columns | tiers
    encoding = _standard_name(encoding)
    text = read_text(path, encoding=encoding, remedy=NAME_THE_ENCODING, limit=MAX_FILE_BYTES)
    source = Input(os.fspath(path), text, tiers, encoding)
    _check_text(source)
    format = format_name(format, READERS) if format else _detect(source)
    document = READERS[format](source)
    if not document.sentences:
        raise source.error(f"there is no sentence in this file, read as {format}", "Name its format with `--from`.")
    return InterlinearFile(format, [_checked(sentence, source) for sentence in document.sentences], source, document)


def read(
    path: StrPath, *, format: str | None = None, encoding: str = "utf-8", tiers: Mapping[str, str] | None = None
) -> list[Sentence]:
    """Read an interlinear file. `tiers` names its markers, tiers or columns by role: `{"gloss": "gf"}`.

    The format is told from the file's contents and name unless it is given. All text comes back composed (NFC).
    """
    return open_file(path, format=format, encoding=encoding, tiers=tiers).sentences


def render(sentences: Sequence[Sentence], format: str) -> str:
    """Return the sentences as the text of a file."""
    return WRITERS[format_name(format, WRITERS)](sentences)


def write(sentences: Sequence[Sentence], path: StrPath, format: str) -> None:
    """Write sentences in UTF-8. The file appears whole or not at all."""
    _save(path, render(sentences, format), "utf-8", sentences)


def format_name(name: str, known: Mapping[str, object] = WRITERS) -> str:
    format = ALIASES.get(name.lower(), name.lower())
    if format not in known:
        raise bad_input(f"`{name}` is not a format that can be used here", suggest(name, known))
    return format


def format_for(path: StrPath) -> str | None:
    """Return the format that a file's extension names, if it names one."""
    extension = Path(path).suffix[1:].lower()
    name = ALIASES.get(extension, extension)
    return name if name in WRITERS else None


def _standard_name(encoding: str) -> str:
    """Accept Python's names for an encoding, such as `macroman`, beside the web's."""
    with suppress(LookupError, ValueError):
        encoding = encoding if webencodings.lookup(encoding) else codecs.lookup(encoding).name
    known = webencodings.lookup({"mac-roman": "macintosh", "utf-8-sig": "utf-8"}.get(encoding, encoding))
    return str(known.name) if known else encoding


def _save(path: StrPath, text: str, encoding: str, sentences: Sequence[Sentence]) -> None:
    try:
        data = webencodings.encode(text, encoding)
    except UnicodeEncodeError as error:
        remedy = "Convert the file with `fstkit igt convert`, which writes UTF-8, and gloss that."
        raise bad_input(f"{encoding} has no `{text[error.start]}`, which a gloss needs", remedy, path) from None
    write_bytes(path, data, inputs={sentence.source.file for sentence in sentences if sentence.source})


def _check_text(source: Input) -> None:
    text = source.text
    if "\0" in text:
        raise source.error("this is not a text file", "Export it as text. For UTF-16, use `--encoding utf-16`.")
    if not text or text.isspace():
        raise source.error("this file is empty", "Check the path.")
    if XML.match(text):
        return
    if long := re.search(rf"^.{{{MAX_LINE_LENGTH + 1}}}", text, re.MULTILINE):
        cause = f"this line has more than {MAX_LINE_LENGTH:,} characters"
        raise source.error(cause, "Give each sentence lines of its own.", text.count("\n", 0, long.start()) + 1)


def _detect(source: Input) -> str:
    start, named = source.text.lstrip()[: 1 << 16], format_for(source.path)
    if XML.match(start):
        return xml_format(start)
    if named in ("html", "latex"):
        raise source.error(f"{named} is written but not read", "Give the file that it was made from.")
    if named and named in READERS and named != "toolbox":
        return named
    if MARKER.search(source.text):
        return "toolbox" if source.tiers else marker_format(source.text)
    if CONLLU_ROW.search(start):
        return "conllu"
    if start.startswith('{"'):
        return "jsonl"
    if GLOSS_HEADING.search(start[:2000]):
        return "csv"
    return "plain" if typed_examples.is_interlinear(source) else "text"


def _checked(sentence: Sentence, source: Input) -> Sentence:
    """Return the sentence with its text composed and its spaces plain, if it is within the limits."""
    line = sentence.source.line if sentence.source else 0
    source.check_length(len(sentence.words), line)
    source.items(sentence.translation, line)
    words = []
    for word in sentence.words:
        cells = (word.form, word.segmentation, word.gloss, word.pos)
        if max(map(len, cells)) > MAX_WORD_LENGTH:
            cause = f"a word or gloss here has more than {MAX_WORD_LENGTH:,} characters"
            raise source.error(cause, "Put spaces between the words.", line)
        form, morphs, gloss, pos = (one_line(_composed(cell)) if cell else "" for cell in cells)
        words.append(Word(form, morphs, gloss, pos, word.confidence))
    return replace(
        sentence,
        words=tuple(words),
        translation=re.sub(r"[^\S ]", " ", _composed(sentence.translation)).strip(),
        text=one_line(_composed(sentence.text)),
        id=_composed(sentence.id),
        speaker=_composed(sentence.speaker),
        notes=tuple((_composed(name), one_line(_composed(value))) for name, value in sentence.notes),
    )


_composed = partial(normalize, "NFC")
