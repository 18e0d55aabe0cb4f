"""Writing proposals for an imported transducer as lexc or dix entries, each like that of a listed lemma.

A compiled transducer no longer has the names of its continuation classes or paradigms. Given its source, the listed
lemma's entry is copied with the new stem. Without it, the entry names the listed lemma in that name's place.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from fstkit.analyzer.combined import Analyzer
from fstkit.analyzer.discovery import Proposal
from fstkit.analyzer.hypotheses import Headword
from fstkit.analyzer.resemblance import shared_letters
from fstkit.errors import bad_input
from fstkit.files import StrPath, output_format, read_text
from fstkit.grammar.alphabet import nfc

FORMATS = ("lexc", "dix")
MODELS = 12
"""How many of the listed lemmas that rhyme with a new one are tried as its model."""
HEADING = "Entries that fstkit proposes from a corpus. No one has checked them."

LEXC_ENTRY = re.compile(r"^\s*(?P<form>(?:%.|[^\s!;%])+)\s+(?P<next>[^\s!;\"]+)\s*(?:\"[^\"]*\"\s*)?;")
LEXC_NOISE = re.compile(r"@[A-Z]\.[^@]*@|%(?=.)")
DIX_ENTRY = re.compile(r"<e\s[^>]*?\blm=\"(?P<lemma>[^\"]+)\"[^>]*>.*?</e>", re.DOTALL)


class _Model(NamedTuple):
    """A listed lemma. The new one has `new` where this begins with `old`, and both end alike."""

    lemma: str
    old: str
    new: str


def source_format(output: StrPath, like: StrPath | None) -> str:
    """Return `lexc` or `dix`: that of the source, or else that of the output's name."""
    source = Path(like).suffix[1:].lower() if like else ""
    return output_format(output, FORMATS, asked=source if source in FORMATS else None)


def as_source_entries(analyzer: Analyzer, proposals: Sequence[Proposal], style: str, like: StrPath | None) -> str:
    """Return the entries' text. `like` is the transducer's lexicon. Lemmas that are listed get only a comment."""
    entries: dict[str, str] = {}
    if like:
        text = nfc(read_text(like))
        entries = dict(_lexc_entries(text) if style == "lexc" else _dix_entries(text))
        if not entries:
            raise bad_input(f"this file has no {style} entries", "Give the file that lists the stems.", like)
    copy, blank, comment = (
        (_lexc_copy, _lexc_blank, "! {}") if style == "lexc" else (_dix_copy, _dix_blank, "<!-- {} -->")
    )
    lines = [comment.format(HEADING)]
    assert analyzer.scales
    classes = Counter(entry.text for entry in analyzer.scales.guesser.resemblance.listed)
    for proposal in proposals:
        models = [] if proposal.is_listed else _models(analyzer, proposal, classes)
        copies = ((model, copy(entries[model.lemma], model)) for model in models if model.lemma in entries)
        model, entry = next(((model, entry) for model, entry in copies if entry), (None, ""))
        if models and not model:
            model, entry = models[0], blank(proposal.headword, models[0])
        about = f"like {model.lemma}" if model else "listed in another class"
        remark = f"{proposal.headword}{proposal.inflection}, {about}: {proposal.note}".replace("--", "- -")
        lines.append(f"{entry} {comment.format(remark)}".lstrip())
    if style == "dix":
        lines = ['<section id="proposed" type="standard">', *(f"  {line}" for line in lines), "</section>"]
    return "\n".join(lines) + "\n"


def _models(analyzer: Analyzer, proposal: Proposal, classes: Counter[str]) -> list[_Model]:
    """Return listed lemmas that rhyme with a new one, first those that have the most of its words, and one class."""
    assert analyzer.scales
    text = proposal.headword
    models = []
    for lemma in analyzer.scales.guesser.resemblance.alike(
        Headword(proposal.key, proposal.inflection, text), count=MODELS
    ):
        rhyme = min(shared_letters(lemma[::-1], text[::-1]), len(lemma) - 1, len(text) - 1)
        models.append(_Model(lemma, lemma[: len(lemma) - rhyme], text[: len(text) - rhyme]))

    def regenerated(model: _Model) -> int:
        words = [word.replace(model.new, model.old, 1) for word in proposal.words]
        return sum(any(a.lemma == model.lemma for a in found) for found in analyzer.machine.analyze_many(words))

    return sorted(models, key=lambda model: (-regenerated(model), classes[model.lemma] > 1))


# lexc


def _lexc_entries(text: str) -> Iterator[tuple[str, str]]:
    """Yield each lemma with its entry, the first in the file last. The entry is without its gloss and comment."""
    for line in reversed(text.split("\n")):
        if entry := LEXC_ENTRY.match(line):
            yield re.split("[+:]", LEXC_NOISE.sub("", entry["form"]))[0], f"{entry['form']} {entry['next']} ;"


def _lexc_copy(entry: str, model: _Model) -> str:
    """Return nothing if a side of the entry does not begin as its lemma does."""
    form, rest = entry.rsplit(" ", 2)[0], entry.rsplit(" ", 2)[1:]
    start = re.compile(rf"((?:^|(?<!%):)(?:@[A-Z]\.[^@]*@)*)%?{'%?'.join(map(re.escape, model.old))}")
    changed, count = start.subn(lambda match: match[1] + _lexc_escaped(model.new), form)
    return " ".join([changed, *rest]) if count == len(re.split("(?<!%):", form)) else ""


def _lexc_blank(lemma: str, model: _Model) -> str:
    return f"{_lexc_escaped(lemma)} LIKE_{_lexc_escaped(model.lemma)} ;"


def _lexc_escaped(text: str) -> str:
    return re.sub(r"[\s!\"#%0:;<>@]", r"%\g<0>", text)


# dix


def _dix_entries(text: str) -> Iterator[tuple[str, str]]:
    for entry in reversed(list(DIX_ENTRY.finditer(re.sub("<!--.*?-->", "", text, flags=re.DOTALL)))):
        if not re.match(r"<e\s[^>]*\br=", entry[0]):  # one for a single direction is a variant
            yield entry["lemma"], " ".join(entry[0].split())


def _dix_copy(entry: str, model: _Model) -> str:
    body = entry[entry.index(">") + 1 :]
    changed, count = re.subn(rf"(<[ilr]>){re.escape(escape(model.old))}", lambda m: m[1] + escape(model.new), body)
    lemma = model.new + model.lemma.removeprefix(model.old)
    return f"<e lm={quoteattr(lemma)}>{changed}" if count == len(re.findall("<[ilr]>", body)) > 0 else ""


def _dix_blank(lemma: str, model: _Model) -> str:
    return f"<e lm={quoteattr(lemma)}><i>{escape(lemma)}</i><par n={quoteattr(f'LIKE_{model.lemma}')}/></e>"
