"""Reading and writing an interlinear file in any format, within the limits that all formats obey."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from unicodedata import normalize

import webencodings

from fstkit.collector import collector_paused
from fstkit.errors import bad_input, suggest
from fstkit.files import StrPath, claim, read_bytes, write_bytes, write_text
from fstkit.files.guard import unguarded
from fstkit.files.reading import decode_text
from fstkit.interlinear import (
    cldf,
    conllu_glosses,
    display,
    elan,
    elan_writing,
    example_table,
    flex,
    flex_writing,
    jsonl,
    latex_examples,
    latex_writing,
    pangloss,
    sigmorphon,
    toolbox,
    typed_examples,
    xigt,
)
from fstkit.interlinear.convention_learning import learn_conventions
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.detection import CONLLU_ROW, MARKER, XML, latex_format, marker_format, xml_format
from fstkit.interlinear.document import ROLES, Document, Input, Revision, one_line
from fstkit.interlinear.sentence import Layout, Sentence, Word, as_tuple
from fstkit.interlinear.unicode_forms import decomposed, unicode_forms

READERS: Mapping[str, Callable[[Input], Document]] = {
    "toolbox": toolbox.read,
    "flextext": flex.read,
    "elan": elan.read,
    "sigmorphon": sigmorphon.read,
    "csv": example_table.read,
    "tsv": example_table.read,
    "cldf": example_table.read,
    "conllu": conllu_glosses.read,
    "jsonl": jsonl.read,
    "plain": typed_examples.read,
    "text": typed_examples.read_text,
    "pangloss": pangloss.read,
    "xigt": xigt.read,
    "latex": latex_examples.read,
    "expex": latex_examples.read,
}
WRITERS: Mapping[str, Callable[[Sequence[Sentence], Conventions], str]] = {
    "toolbox": toolbox.write,
    "flextext": flex_writing.write,
    "elan": elan_writing.write,
    "sigmorphon": sigmorphon.write,
    "csv": example_table.write,
    "tsv": partial(example_table.write, delimiter="\t"),
    "conllu": conllu_glosses.write,
    "jsonl": jsonl.write,
    "plain": typed_examples.write,
    "html": display.write_html,
    "latex": latex_writing.write_gb4e,
    "expex": latex_writing.write_expex,
    "cldf": cldf.write,
}
# A Word document is no text, so only `write` gives one.
WRITTEN = (*WRITERS, "docx")
# Other names for the formats, most of them file extensions.
ALIASES = {"flex": "flextext", "eaf": "elan", "word": "docx", "tex": "latex", "gb4e": "latex"}
ALIASES |= {"htm": "html", "sfm": "toolbox", "tbt": "toolbox", "shoebox": "toolbox", "conll-u": "conllu"}
BYTE_ORDER_MARKS = ((codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16le"), (codecs.BOM_UTF16_BE, "utf-16be"))
MAX_FILE_BYTES = 256 << 20
MAX_LINE_LENGTH = 1_000_000
MAX_WORD_LENGTH = 1000
GLOSS_HEADING = re.compile(r'[,;\t|] *["*]*gloss(es)?["*]* *([,;\t|]|$)', re.IGNORECASE | re.MULTILINE)
NAME_THE_ENCODING = "Name its encoding with `--encoding`, such as `--encoding cp1252` or `--encoding macroman`."


@dataclass(frozen=True)
class InterlinearFile:
    """A file that has been read, and can be written again with some words changed and all else kept."""

    format: str
    sentences: list[Sentence]
    source: Input
    document: Document
    data: bytes = field(repr=False)

    @cached_property
    def conventions(self) -> Conventions:
        """The file's own habits, and where it shows none, those that it was opened with."""
        return (self.source.conventions or Conventions()) | learn_conventions(self.sentences)

    def revised(self, sentences: Sequence[Sentence], conventions: Conventions | None = None) -> bytes:
        """Return the file as it was read, in its own encoding and line ends, with the words that differ replaced.

        `sentences` are the file's own, with other segmentations, glosses or confidences. A word without a confidence is
        the linguist's. `conventions` stand in for the file's.
        """
        text = self.revised_text(sentences, conventions)
        if text is self.source.text:
            return self.data
        mark, encoding = next((item for item in BYTE_ORDER_MARKS if self.data.startswith(item[0])), (b"", ""))
        encoding = encoding or self.source.encoding
        start = webencodings.decode(self.data[: 1 << 16], encoding)[0]
        ending = max(("\n", "\r\n", "\r"), key=re.findall(r"\r\n?|\n", start).count)
        return mark + _encoded(text.replace("\n", ending), encoding, self.source.path)

    @collector_paused()
    def revised_text(self, sentences: Sequence[Sentence], conventions: Conventions | None = None) -> str:
        """Like `revised`, before the text is encoded."""
        revisions = self._revisions(sentences, conventions)
        if not revisions:
            return self.source.text
        if not self.document.revise:
            remedy = "Convert it first, as with `fstkit igt convert FILE --to toolbox -o NEW`."
            raise self.source.error(f"glosses cannot be added to a {self.format} file", remedy)
        conventions = conventions or self.conventions
        if self.source.encoding.startswith("utf") and any(conventions.decomposed.values()):
            revisions = {at: decomposed(revision, conventions.decomposed) for at, revision in revisions.items()}
        return self.document.revise(revisions, conventions)

    def completed(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Give the words that differ from the file's what the project writes with their morphs, for another format."""
        revisions = self._revisions(sentences, None)
        return [revisions[at].sentence if at in revisions else one for at, one in enumerate(self.sentences)]

    def _revisions(self, sentences: Sequence[Sentence], conventions: Conventions | None) -> dict[int, Revision]:
        revisions = {}
        known: dict[Hashable, Word] = {}

        def complete(new: Word, old: Word) -> Word:
            """Complete a word as any earlier one that differs only in its confidence."""
            key = new.segmentation, new.gloss, new.pos, new.confidence is None, as_tuple(old)
            word = known.get(key)
            if word is None:
                word = known[key] = (conventions or self.conventions).complete(replace(new, form=old.form), old)
            if word.confidence == new.confidence:
                return word
            return Word(word.form, word.segmentation, word.gloss, word.pos, new.confidence, word.guessed, word.record)

        for at, (old, new) in enumerate(zip(self.sentences, sentences, strict=True)):
            if new.words == old.words:
                continue
            changed = tuple(map(_differs, new.words, old.words))
            if any(changed):
                words = (
                    complete(word, was) if is_changed else was
                    for word, was, is_changed in zip(new.words, old.words, changed, strict=True)
                )
                revisions[at] = Revision(replace(old, words=tuple(words)), changed)
        return revisions

    def save_glossed(self, glossed: Sequence[Sentence], path: StrPath) -> None:
        """Write what `revised` gives to another file."""
        write_bytes(path, self.revised(glossed), inputs=[self.source.path])

    def save_in_place(self, sentences: Sequence[Sentence]) -> None:
        """Replace the file by what `revised` gives, in one step, unless it has changed since it was read."""
        data, path = self.revised(sentences), self.source.path
        if data == self.data:
            return
        if not Path(path).is_file() or read_bytes(path) != self.data:
            raise self.source.error("this file has changed since it was read, so it is left as it is", "Try again.")
        with unguarded():
            write_bytes(path, data)


def _differs(new: Word, old: Word) -> bool:
    """Say whether a word is to be written. The glosser gives no part of speech, which is no reason to."""
    if (new.segmentation, new.gloss, new.confidence) != (old.segmentation, old.gloss, old.confidence):
        return True
    return new.pos not in ("", old.pos)


@collector_paused()
def open_file(
    path: StrPath,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    tiers: Mapping[str, str] | None = None,
    conventions: Conventions | None = None,
) -> InterlinearFile:
    """Read an interlinear file; see `read`. `conventions` are the project's, such as a glosser has learnt."""
    tiers = dict(tiers or {})
    for role in tiers:
        if role not in ROLES:
            raise bad_input(f"`{role}` is not the role of a tier", suggest(role, ROLES))
    format = format and format_name(format, READERS)
    dataset = cldf.locate_examples(Path(path)) if format in (None, "csv", "cldf") else None
    if dataset:
        path, tiers = dataset.path, dataset.columns | tiers
        encoding = dataset.encoding if encoding == "utf-8" else encoding
    if dataset or format == "cldf":
        format = "csv"
    encoding = _standard_name(encoding)
    data = read_bytes(path, limit=MAX_FILE_BYTES)
    text = decode_text(data, path, encoding=encoding, remedy=NAME_THE_ENCODING)
    source = Input(os.fspath(path), text, tiers, encoding, conventions, dataset.separator if dataset else "")
    _check_text(source)
    format = format or _detect(source)
    document = READERS[format](source)
    if not any(sentence.words for sentence in document.sentences):
        raise source.error(f"there is no sentence in this file, read as {format}", "Name its format with `--from`.")
    layout = replace(document.layout or Layout(format), decomposed=unicode_forms(document.sentences))
    sentences = [_checked(sentence, source, layout) for sentence in document.sentences]
    return InterlinearFile(format, sentences, source, document, data)


def read(
    path: StrPath, *, format: str | None = None, encoding: str = "utf-8", tiers: Mapping[str, str] | None = None
) -> list[Sentence]:
    """Read an interlinear file. `tiers` names its markers, tiers or columns by role: `{"gloss": "gf"}`.

    The format is told from the file's contents and name unless it is given. All text comes back composed (NFC).
    """
    return open_file(path, format=format, encoding=encoding, tiers=tiers).sentences


def render(sentences: Sequence[Sentence], format: str, *, conventions: Conventions | None = None) -> str:
    """Return the sentences as the text of a file, under the usual names or those of a project's `conventions`."""
    return WRITERS[format_name(format, WRITERS)](sentences, conventions or Conventions())


def write(sentences: Sequence[Sentence], path: StrPath, format: str, *, conventions: Conventions | None = None) -> None:
    """Write sentences in UTF-8. The file appears whole or not at all.

    For `cldf`, the path is that of the dataset's folder, or of its table or metadata, which are written side by side.
    """
    inputs = {sentence.source.file for sentence in sentences if sentence.source}
    format = format_name(format)
    if format == "docx":
        from fstkit.interlinear import docx_writing

        write_bytes(path, docx_writing.write(sentences), inputs=inputs)
    elif format == "cldf":
        table, metadata = cldf.dataset_paths(path)
        text = render(sentences, format, conventions=conventions)
        claim(table, metadata)
        write_text(table, text, inputs=inputs)
        write_text(metadata, cldf.metadata_text(text, table.name), inputs=inputs)
    else:
        write_text(path, render(sentences, format, conventions=conventions), inputs=inputs)


def format_name(name: str, known: Collection[str] = WRITTEN) -> str:
    format = ALIASES.get(name.lower(), name.lower())
    if format not in known:
        raise bad_input(f"`{name}` is not a format that can be used here", suggest(name, known))
    return format


def format_for(path: StrPath) -> str | None:
    """Return the format that a file's extension names, if it names one."""
    extension = Path(path).suffix[1:].lower()
    name = ALIASES.get(extension, extension)
    return name if name in WRITTEN else None


def _standard_name(encoding: str) -> str:
    """Accept Python's names for an encoding, such as `macroman`, beside the web's."""
    with suppress(LookupError, ValueError):
        encoding = encoding if webencodings.lookup(encoding) else codecs.lookup(encoding).name
    known = webencodings.lookup({"mac-roman": "macintosh", "utf-8-sig": "utf-8"}.get(encoding, encoding))
    return str(known.name) if known else encoding


def _encoded(text: str, encoding: str, path: StrPath) -> bytes:
    try:
        return bytes(webencodings.encode(text, encoding))
    except UnicodeEncodeError as error:
        remedy = "Convert the file with `fstkit igt convert`, which writes UTF-8, and gloss that."
        raise bad_input(f"{encoding} has no `{text[error.start]}`, which a gloss needs", remedy, path) from None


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
    if named == "html":
        raise source.error("html is written but not read", "Give the file that it was made from.")
    if latex := latex_format(source.text if named == "latex" or "\\begin{" in start else start):
        return latex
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


def _checked(sentence: Sentence, source: Input, layout: Layout) -> Sentence:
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
        is_tidy = (form, morphs, gloss, pos) == cells
        words.append(word if is_tidy else replace(word, form=form, segmentation=morphs, gloss=gloss, pos=pos))
    return replace(
        sentence,
        words=tuple(words),
        translation=re.sub(r"[^\S ]", " ", _composed(sentence.translation)).strip(),
        text=one_line(_composed(sentence.text)),
        id=_composed(sentence.id),
        speaker=_composed(sentence.speaker),
        notes=tuple((_composed(name), one_line(_composed(value))) for name, value in sentence.notes),
        layout=layout,
    )


_composed = partial(normalize, "NFC")
