"""Reading phonological rules: `A -> B / left _ right`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from itertools import chain, product
from math import prod
from typing import NamedTuple

from fstkit.errors import Source
from fstkit.grammar.alphabet import ZEROS, Letters, nfd, unescape
from fstkit.grammar.forms import Environment
from fstkit.grammar.nodes import Fields, Node, Report, Text, as_texts, check_keys, choice_of, fault, flag_of, notes_of
from fstkit.grammar.notation import PUNCTUATION, Notation
from fstkit.grammar.patterns import Item
from fstkit.grammar.sound_changes import Change, Rule
from fstkit.grammar.tones import Tone

MAX_SPELLINGS = 20_000
RULE_KEYS = ("rule", "apply", "optional", "within")
LINE = re.compile(r"(?P<a>.+?)\s*(?:->|→)\s*(?P<b>.+?)(?:\s*(?<!\\)/\s*(?P<environment>[^/]*_.*))?")


class _Part(NamedTuple):
    """A piece of one side of a rule: how it was written, and the letters or sequences that it stands for."""

    name: str
    members: tuple[Letters, ...]


def read_rule(key: Text, node: Node, notation: Notation, report: Report, keys: Collection[str]) -> Rule:
    """Read a block of lines, or a mapping with these `keys`."""
    fields = node if isinstance(node, Fields) else Fields({"rule": (key, node)}, node.source)
    check_keys(fields, keys, report)
    lines = [line for block in as_texts(fields.get("rule"), "a rule") for line in _lines(block)]
    if not lines:
        raise fault(key, f"the rule `{key.value}` is empty", "Write `A -> B / left _ right` in a `|` block below it.")
    direction = choice_of(fields, "apply", "simultaneous", "left-to-right", "right-to-left")
    optional = flag_of(fields, "optional")
    changes: list[Change] = []
    for line in lines:
        with report:
            changes += _read_line(line, notation, at_once=direction == "simultaneous" and not optional)
    within_morph = choice_of(fields, "within", "word", "morph") == "morph"
    return Rule(
        key.value, tuple(changes), key.source, direction, optional, within_morph=within_morph, notes=notes_of(fields)
    )


def _lines(block: Text) -> list[Text]:
    if block.style in ("", ">"):
        cause = "a rule must be in a `|` block or in quotes, or YAML would drop a ` #` and join lines"
        raise fault(
            block, cause, "Put it in quotes. Or put `|` after the rule's name, and the rule on the lines below."
        )
    file, first = block.source
    numbered = enumerate(map(str.strip, block.value.split("\n")), 1)
    return [
        Text(line, Source(file, first + (number if block.style == "|" else 0)))
        for number, line in numbered
        if line and not line.startswith("#")
    ]


def _read_line(line: Text, notation: Notation, *, at_once: bool) -> Iterator[Change]:
    match = LINE.fullmatch(line.value)
    if not match or len(re.findall("->|→", line.value)) > 1:
        raise fault(line, f"cannot read the rule `{line.value}`", "Write `A -> B / left _ right`, one a line.")
    if "/" in match["b"].split() and "/" not in notation.alphabet.symbols:
        raise fault(line, "this environment has no `_`", "Write it like `V _ #`, with one `_` for the place itself.")
    old, new = match["a"].split(), match["b"].split()
    levels = notation.alphabet.tones.levels
    is_tonal = any(name in levels for name in (*old, *new))
    environment = Environment()
    if match["environment"]:
        environment = notation.environment(match["environment"], line, toneless=is_tonal)
    if is_tonal:
        return _tone_changes(old, new, environment, line, notation, at_once)
    before, after = _side(match["a"], line, notation), _side(match["b"], line, notation)
    if not before and not after:
        raise fault(line, "this rule turns nothing into nothing", "Put a letter on one side of the arrow.")
    return _letter_changes(before, after, environment, line, notation)


def _tone_changes(
    old: list[str], new: list[str], environment: Environment, line: Text, notation: Notation, at_once: bool
) -> Iterator[Change]:
    """Several tones on the left become a line for each, with the others in its environment."""
    tones, tier = notation.alphabet.tones, notation.tier
    for name in (*old, *new):
        if name not in (*tones.levels, *ZEROS):
            remedy = "Give letters and tones a rule each. Name the vowels that a tone rule needs in its environment."
            raise fault(line, f"`{name}` stands beside the arrow of a tone rule", remedy)

    def tone_of(*names: str) -> Tone:
        return tones.contour(name for name in names if name not in ZEROS)

    if len(old) == 1:
        yield tier.line(tone_of(*old), tone_of(*new), *environment, line.value, line.source)
        return
    if len(old) != len(new) or not at_once:
        remedy = "Write as many tones on both sides, in a rule without `apply` or `optional`, or change one at a time."
        raise fault(line, f"cannot change the tones `{' '.join(old)}` together here", remedy)
    items = tuple(Item(tier.vowels(tone_of(name).__eq__)) for name in old)
    for index, (one, other) in enumerate(zip(map(tone_of, old), map(tone_of, new), strict=True)):
        if one != other:
            left, right = environment.left + items[:index], items[index + 1 :] + environment.right
            yield tier.line(one, other, left, right, line.value, line.source)


def _letter_changes(
    before: list[_Part], after: list[_Part], environment: Environment, line: Text, notation: Notation
) -> Iterator[Change]:
    """Yield one change, or where braces list sequences one for each of them, the longest first."""
    tones = notation.alphabet.tones
    counts = (sum(prod(len(tones.with_any_tone(x)) for x in member) for member in part.members) for part in before)
    if prod(counts) > MAX_SPELLINGS:
        raise fault(line, f"the left side has more than {MAX_SPELLINGS:,} spellings", "Move sets to the environment.")
    sources = _sources(before, after, line)
    tables: dict[tuple[Letters, ...], dict[Letters, Letters]] = {}
    for chosen in product(*(part.members for part in before)):
        written: Letters = ()
        for part, source in zip(after, sources, strict=True):
            written += part.members[0 if source is None else before[source].members.index(chosen[source])]
        named = tuple(chain.from_iterable(chosen))
        table = tables.setdefault(tuple(member if len(member) > 1 else () for member in chosen), {})
        for spelling in product(*map(tones.with_any_tone, named)):
            passed_over = [x for x, name in zip(spelling, named, strict=True) if len(tones.with_any_tone(name)) > 1]
            table.setdefault(spelling, tones.handed_on([tones.parts[x][1] for x in passed_over], written))
    for outputs in sorted(tables.values(), key=lambda outputs: -len(next(iter(outputs)))):
        target = tuple(Item(frozenset(letters)) for letters in zip(*outputs, strict=True))
        yield Change(target, outputs, *environment, line.value, line.source)


def _side(text: str, line: Text, notation: Notation) -> list[_Part]:
    parts: list[_Part] = []
    tokens = iter([] if text in ZEROS else notation.tokens(text, line))
    for token in tokens:
        if token == "{":
            parts.append(_braces(tokens, line, notation))
        elif token in PUNCTUATION or token in ZEROS:
            raise fault(line, f"`{token}` cannot stand beside the arrow", "Move it to the environment after `/`.")
        else:
            parts += _named(token, line, notation)
    if empty := [part.name for part in parts if not part.members]:
        raise fault(line, f"the set `{empty[0]}` is empty", "List its letters.")
    return parts


def _braces(tokens: Iterator[str], line: Text, notation: Notation) -> _Part:
    braces = notation.braced(tokens, line)
    if braces.negated:
        return _one_of(braces.text, notation.outside(braces, line))
    sequences = (product(*(notation.members(name, line) for name in member)) for member in braces.members)
    return _Part(braces.text, tuple(chain.from_iterable(sequences)))


def _named(token: str, line: Text, notation: Notation) -> list[_Part]:
    """Read a letter, a set, a numbered set, or several letters without spaces between them."""
    alphabet = notation.alphabet
    if token[:-1] in alphabet.sets and token[-1].isdigit() and token not in (*alphabet.sets, *alphabet.symbols):
        return [_one_of(token, alphabet.sets[token[:-1]])]
    letters = alphabet.split(token)
    is_one = token in alphabet.sets or nfd(unescape(token)) in alphabet.symbols
    if is_one or get_close_matches(token, alphabet.sets, cutoff=0.75) or not alphabet.symbols.issuperset(letters):
        return [_one_of(token, notation.members(token, line))]
    return [_one_of(letter, [letter]) for letter in letters]


def _one_of(name: str, letters: Sequence[str]) -> _Part:
    return _Part(name, tuple((letter,) for letter in letters))


def _sources(before: list[_Part], after: list[_Part], line: Text) -> list[int | None]:
    """Pair each set on the right with one on the left: the same name if there is one, else the next unpaired set."""
    names = [part.name for part in before]
    kept = {part.name for part in after}
    unpaired = (index for index, part in enumerate(before) if len(part.members) > 1 and part.name not in kept)
    sources: list[int | None] = []
    for name, members in after:
        if len(members) == 1:
            sources.append(None)
        elif names.count(name) > 1:
            raise fault(line, f"`{name}` could mean either one on the left", f"Number them: `{name}1 {name}2`.")
        elif name in names:
            sources.append(names.index(name))
        elif (source := next(unpaired, None)) is not None and len(before[source].members) == len(members):
            sources.append(source)
        else:
            cause = f"`{name}` on the right has no set of the same size on the left"
            raise fault(line, cause, "Sets are paired letter by letter, like `{b, d, g} -> {p, t, k}`.")
    return sources
