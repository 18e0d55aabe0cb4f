"""Telling whether a file is interlinear, and in which format, from its name and its beginning."""

from __future__ import annotations

import re
from pathlib import Path

import webencodings

from fstkit.files import StrPath
from fstkit.files.reading import plain_text
from fstkit.interlinear.document import Input
from fstkit.interlinear.headings import heads_glossed_examples
from fstkit.interlinear.typed_examples import is_surely_interlinear

LOOKED_AT = 1 << 16
XML = re.compile(
    r"\s*<(\?xml|!--|document|ANNOTATION_DOCUMENT|lift|xigt-corpus"
    r"|!DOCTYPE (TEXT|WORDLIST)|(TEXT|WORDLIST) (id|xml:lang))"
)
XML_ROOT = re.compile(r"<!--.*?(?:-->|$)|<([A-Za-z][\w-]*)", re.DOTALL)
XML_FORMATS = {"ANNOTATION_DOCUMENT": "elan", "xigt-corpus": "xigt"}
XML_FORMATS |= dict.fromkeys(("TEXT", "WORDLIST", "ARCHIVE"), "pangloss")
LATEX_EXAMPLE = re.compile(r"\\(?:(begingl)\b|(?:gl{2,8}\b|(?:ex|[a-f])g\.)(?:[^\n]{0,2000}+\n)?[^\n]{0,2000}\\\\)")
MARKER = re.compile(r"^[^\S\n]{0,9}\\(\w+)", re.MULTILINE)
WORDS_LINE = re.compile(r"^[^\S\n]{0,9}\\(tx?|mb)[ \t]+\S", re.MULTILINE | re.IGNORECASE)
CONLLU_ROW = re.compile(r"^1(\t[^\t\n]+){9}$", re.MULTILINE)
JSON_SENTENCE = re.compile(r'\s*\{.*"words"\s*:')


def interlinear_format(path: StrPath) -> str | None:
    """Name the interlinear format of a file or CLDF folder. Give None for running text, word lists and other tables.

    XML and Toolbox files of other kinds, such as dictionaries, are named too, and their reader says what they are.
    A pipe is not looked into, since that would use it up.
    """
    file = Path(path)
    if file.is_dir():
        return "csv" if any(file.glob("*metadata.json")) else None
    if not file.is_file():
        return None
    if file.name.endswith("metadata.json"):
        return "csv"
    return format_of_text(text_start(file))


def text_start(path: StrPath) -> str:
    """Return enough of a file to tell its format, whatever its encoding. A file that cannot be read gives nothing."""
    try:
        with Path(path).open("rb") as stream:
            text: str = webencodings.decode(stream.read(LOOKED_AT), "utf-8")[0]
    except OSError:
        return ""
    return plain_text(text)


def format_of_text(text: str) -> str | None:
    """Like `interlinear_format`, for a text or its beginning."""
    start = plain_text(text[:LOOKED_AT])
    if XML.match(start):
        return xml_format(start)
    if latex := latex_format(start):
        return latex
    lines = [line for line in start.split("\n") if line.strip()]
    marked = len(MARKER.findall(start))
    if marked > len(lines) / 2 or (marked > len(lines) / 20 and WORDS_LINE.search(start)):
        return marker_format(start)
    if CONLLU_ROW.search(start):
        return "conllu"
    if JSON_SENTENCE.match(start):
        return "jsonl"
    if any(heads_glossed_examples(re.split(r"[,;\t|]", line)) for line in lines[:30]):
        return "csv"
    return "plain" if is_surely_interlinear(Input("", start)) else None


def xml_format(start: str) -> str:
    root = next((found[1] for found in XML_ROOT.finditer(start) if found[1]), "")
    return XML_FORMATS.get(root, "flextext")


def latex_format(text: str) -> str | None:
    example = LATEX_EXAMPLE.search(text)
    if not example:
        return None
    return "expex" if example[1] else "latex"


def marker_format(text: str) -> str:
    r"""Tell SIGMORPHON's layout from a Toolbox text, which may use the same markers `\t`, `\m`, `\p`, `\g`, `\l`."""
    markers = {marker.lower() for marker in MARKER.findall(text)}
    firsts = [line.split(maxsplit=1)[0].lower() for line in text.split("\n") if line.strip()]
    if not markers <= {*"tmpgl", "conf"} or "\\t" not in firsts:
        return "toolbox"
    body = firsts[firsts.index("\\t") :]
    if not all(first.startswith("\\") for first in body):
        return "toolbox"
    start = text.lstrip()[:LOOKED_AT]
    wrapped = body.count("\\t") > body.count("\\l") > 0
    affixes_apart = re.search(r"^\\m (?>.*\S -\w).*\n\\g .*\S -\w", start, re.MULTILINE)
    return "toolbox" if "  " in start and (wrapped or affixes_apart) else "sigmorphon"
