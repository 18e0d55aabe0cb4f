"""Reading phonological rules: `A -> B / left _ right`."""

from __future__ import annotations

import re
from difflib import get_close_matches
from itertools import product
from math import prod

from fstkit.errors import Source
from fstkit.grammar.alphabet import ZEROS, Letters, nfd, unescape
from fstkit.grammar.model import Change, Rule
from fstkit.grammar.nodes import (
    NOTES,
    Fields,
    Node,
    Report,
    Text,
    as_texts,
    check_keys,
    choice_of,
    fault,
    flag_of,
    notes_of,
)
from fstkit.grammar.notation import PUNCTUATION, Notation, braced
from fstkit.grammar.patterns import Item

MAX_SPELLINGS = 20_000

LINE = re.compile(r"(?P<a>.+?)\s*(?:->|→)\s*(?P<b>.+?)(?:\s*(?<!\\)/\s*(?P<environment>[^/]*_.*))?")
Part = tuple[str, Letters]
"""A piece of one side of a rule: how it was written, and the letters that it stands for."""


def read_rule(key: Text, node: Node, notation: Notation, report: Report) -> Rule:
    fields = node if isinstance(node, Fields) else Fields({"rule": (key, node)}, node.source)
    check_keys(fields, ("rule", "apply", "optional", *NOTES), report)
    lines = [line for block in as_texts(fields.get("rule"), "a rule") for line in _lines(block)]
    if not lines:
        raise fault(key, f"the rule `{key.value}` is empty", "Write `A -> B / left _ right` in a `|` block below it.")
    changes = []
    for line in lines:
        with report:
            changes.append(_change(line, notation))
    direction = choice_of(fields, "apply", "simultaneous", "left-to-right", "right-to-left")
    return Rule(key.value, tuple(changes), key.source, direction, flag_of(fields, "optional"), notes_of(fields))


def _lines(block: Text) -> list[Text]:
    if block.style in ("", ">"):
        cause = "a rule must be in a `|` block or in quotes, or YAML would drop a ` #` and join lines"
        raise fault(block, cause, "Put `|` after the rule's name, and the rule on the lines below.")
    file, first = block.source
    numbered = enumerate(map(str.strip, block.value.split("\n")), 1)
    return [
        Text(line, Source(file, first + (number if block.style == "|" else 0)))
        for number, line in numbered
        if line and not line.startswith("#")
    ]


def _change(line: Text, notation: Notation) -> Change:
    match = LINE.fullmatch(line.value)
    if not match or len(re.findall("->|→", line.value)) > 1:
        raise fault(line, f"cannot read the rule `{line.value}`", "Write `A -> B / left _ right`, one a line.")
    if "/" in match["b"].split() and "/" not in notation.alphabet.symbols:
        raise fault(line, "this environment has no `_`", "Write it like `V _ #`, with one `_` for the place itself.")
    before, after = _side(match["a"], line, notation), _side(match["b"], line, notation)
    if not before and not after:
        raise fault(line, "this rule turns nothing into nothing", "Put a letter on one side of the arrow.")
    if prod(len(letters) for _, letters in before) > MAX_SPELLINGS:
        raise fault(line, f"`{match['a']}` has more than {MAX_SPELLINGS:,} spellings", "Move sets to the environment.")
    sources = _sources(before, after, line)
    outputs = {
        spelling: tuple(
            letters[0] if source is None else letters[before[source][1].index(spelling[source])]
            for (_, letters), source in zip(after, sources, strict=True)
        )
        for spelling in product(*(letters for _, letters in before))
    }
    left, right = notation.environment(match["environment"], line) if match["environment"] else ((), ())
    target = tuple(Item(frozenset(letters)) for _, letters in before)
    return Change(target, outputs, left, right, line.value, line.source)


def _side(text: str, line: Text, notation: Notation) -> list[Part]:
    sets, symbols = notation.alphabet.sets, notation.alphabet.symbols
    parts: list[Part] = []
    tokens = iter([] if text in ZEROS else notation.tokens(text, line))
    for token in tokens:
        if token == "{":
            names = braced(tokens, line)
            parts.append((f"{{{', '.join(names)}}}", tuple(x for name in names for x in notation.members(name, line))))
        elif token in PUNCTUATION or token in ZEROS:
            raise fault(line, f"`{token}` cannot stand beside the arrow", "Move it to the environment after `/`.")
        elif token in sets or nfd(unescape(token)) in symbols:
            parts.append((token, notation.members(token, line)))
        elif token[:-1] in sets and token[-1].isdigit():
            parts.append((token, sets[token[:-1]]))
        elif get_close_matches(token, sets, cutoff=0.75) or not symbols.issuperset(notation.alphabet.split(token)):
            notation.members(token, line)  # raises, and names the nearest set
        else:
            parts += [(letter, (letter,)) for letter in notation.alphabet.split(token)]
    if empty := [name for name, letters in parts if not letters]:
        raise fault(line, f"the set `{empty[0]}` is empty", "List its letters.")
    return parts


def _sources(before: list[Part], after: list[Part], line: Text) -> list[int | None]:
    """Pair each set on the right with one on the left: the same name if there is one, else the next unpaired set."""
    names = [name for name, _ in before]
    kept = {name for name, _ in after}
    unpaired = (index for index, (name, letters) in enumerate(before) if len(letters) > 1 and name not in kept)
    sources: list[int | None] = []
    for name, letters in after:
        if len(letters) == 1:
            sources.append(None)
        elif names.count(name) > 1:
            raise fault(line, f"`{name}` could mean either one on the left", f"Number them: `{name}1 {name}2`.")
        elif name in names:
            sources.append(names.index(name))
        elif (source := next(unpaired, None)) is not None and len(before[source][1]) == len(letters):
            sources.append(source)
        else:
            cause = f"`{name}` on the right has no set of the same size on the left"
            raise fault(line, cause, "Sets are paired letter by letter, like `{b, d, g} -> {p, t, k}`.")
    return sources
