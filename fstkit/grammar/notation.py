"""Reading what linguists write with letters: spellings, and environments such as `{t, d} + _ V #`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from fstkit.errors import InputError, Problem, suggest
from fstkit.grammar.alphabet import (
    BOUNDARY,
    CLITIC,
    SPACE,
    ZEROS,
    Alphabet,
    Letters,
    is_letter,
    mark,
    nfc,
    nfd,
    unescape,
)
from fstkit.grammar.forms import Environment
from fstkit.grammar.nodes import Text, UnknownName, fault, trimmed, unknown
from fstkit.grammar.patterns import EDGE, Item, Pattern, symbols_of
from fstkit.grammar.tone_rules import Tier

MAX_PATTERN_TOKENS = 200
SIGNS = {"#": EDGE.symbols, "+": frozenset({BOUNDARY, CLITIC}), "=": frozenset({CLITIC})}
PUNCTUATION = "{}(),*#+_"
FIRST_LEVEL, LAST_LEVEL = 0, -1


class Braces(NamedTuple):
    """The tokens of each member of `{a, t i}`, or of `{not a, C}`."""

    members: list[list[str]]
    negated: bool

    @property
    def text(self) -> str:
        listed = ", ".join(" ".join(member) for member in self.members)
        return f"{{not {listed}}}" if self.negated else f"{{{listed}}}"


class _Side(NamedTuple):
    """How a pattern reads tones: by which `level` of a contour, and whether `∅` is a toneless vowel."""

    where: Text
    level: int = FIRST_LEVEL
    toneless: bool = False


@dataclass(frozen=True)
class Notation:
    """Reads text with one grammar's letters, sets, tones and marks."""

    alphabet: Alphabet
    marks: Collection[str]
    named_marks: set[str] = field(default_factory=set)
    warnings: list[Problem] = field(default_factory=list)

    @cached_property
    def tier(self) -> Tier:
        return Tier(self.alphabet)

    def spell(self, text: str, where: Text) -> Letters:
        """Split a morph into letters."""
        letters = self.alphabet.split(unescape(text))
        if not self.alphabet.symbols.issuperset(letters):
            stray = nfc(next(letter for letter in letters if letter not in self.alphabet.symbols))
            codes = " ".join(f"U+{ord(character):04X}" for character in stray)
            cause = f"`{stray}` ({codes}) in `{where.value}` is not a letter"
            raise UnknownName(Problem(cause, "Correct the spelling, or add it to `letters`.", where.source))
        return letters

    def levels(self, text: Text) -> tuple[str, ...]:
        """Read the tones of a melody: `H L`, or `HL` where that can mean only one thing."""
        known = self.alphabet.tones.levels
        if not known:
            raise fault(text, "the grammar has no `tones`", "Declare them, like `tones: {H: á, L: à}`.")
        levels = tuple(level for name in text.value.split() or [""] for level in ([name] if name in known else name))
        if not levels or not set(levels) <= set(known):
            raise unknown(text, "tone", text.value, known)
        return levels

    @cached_property
    def _token(self) -> re.Pattern[str]:
        names = [*self.alphabet.sets, *map(nfc, self.alphabet.symbols)]
        signs = re.escape(PUNCTUATION)
        odd = sorted((name for name in names if len(name) > 1 and re.search(f"[{signs}]", name)), key=len, reverse=True)
        declared = "".join(f"{re.escape(name)}(?![^\\s{signs}])|" for name in odd)
        return re.compile(rf"{declared}<[^<>\s]+>|[{signs}]|(?:\\\S|(?!<[^<>\s]+>)[^\s{signs}])+")

    def tokens(self, text: str, where: Text) -> list[str]:
        tokens = [part for token in self._token.findall(text) for part in self._before_space(token)]
        if len(tokens) > MAX_PATTERN_TOKENS:
            raise fault(where, f"this has more than {MAX_PATTERN_TOKENS} parts", "Name the letters as a set.")
        return tokens

    def _before_space(self, token: str) -> list[str]:
        """Split off a last backslash, which escapes the space after it, unless it belongs to a letter."""
        is_escape = len(token) > 1 and unescape(token).endswith("\\") and not token.endswith("\\\\")
        return [token[:-1], "\\"] if is_escape and nfd(token) not in self.alphabet.symbols else [token]

    def members(self, token: str, where: Text) -> Letters:
        """Return the letters that a letter or a set name stands for. A backslash before a space is that space."""
        alphabet, letter = self.alphabet, nfd(unescape(token))
        if token in alphabet.sets:
            return alphabet.sets[token]
        if letter in alphabet.symbols:
            return (letter,)
        if token == "\\":
            return (SPACE,)
        if alphabet.symbols.issuperset(alphabet.split(letter)):
            remedy = f"Put spaces between letters. {suggest(token, alphabet.sets)}"
        elif len(alphabet.split(letter)) > 1:
            remedy = suggest(token, [*alphabet.sets, *alphabet.tones.levels])
        else:
            remedy = f"Add it to `letters`. {suggest(token, [*alphabet.sets, *map(nfc, alphabet.letters)])}"
        raise UnknownName(Problem(f"unknown letter or set `{token}`", remedy, where.source))

    def with_any_tone(self, letters: Iterable[str]) -> frozenset[str]:
        return frozenset(toned for letter in letters for toned in self.alphabet.tones.with_any_tone(letter))

    def outside(self, braces: Braces, where: Text) -> Letters:
        """Return the letters and abstract symbols that `{not ...}` does not list, as they are named without tones."""
        if any(len(member) > 1 for member in braces.members):
            raise fault(where, f"`{braces.text}` lists a sequence", "List single letters or sets, with commas between.")
        listed = {letter for (name,) in braces.members for letter in self.members(name, where)}
        tones = self.alphabet.tones
        toned = {letter for letter, (bearer, _) in tones.parts.items() if letter != bearer}
        return tuple(x for x in (*self.alphabet.letters, *self.alphabet.abstract) if x not in listed and x not in toned)

    def letters_only(self, text: Text, also: frozenset[str] = frozenset()) -> Pattern:
        pattern = self._pattern(self.tokens(text.value, text), _Side(text))
        if not all(map(is_letter, symbols_of(pattern) - also)):
            raise fault(text, f"`{text.value}` may name only letters and sets", "Take out boundaries and marks.")
        return pattern

    def environment(self, text: str, where: Text, *, toneless: bool = False) -> Environment:
        """Read `left _ right`. With `toneless`, `∅` stands for a vowel without a tone."""
        if where.before_comment:
            raise swallowed(where)
        tokens = self.tokens(text, where)
        if tokens.count("_") != 1:
            remedy = "Write it like `V _ #`, with one `_` for the place itself."
            raise fault(where, f"`{text.strip()}` is not an environment", remedy)
        place = tokens.index("_")
        left = self._pattern(tokens[:place], _Side(where, LAST_LEVEL, toneless))
        return Environment(left, self._pattern(tokens[place + 1 :], _Side(where, FIRST_LEVEL, toneless)))

    def _pattern(self, tokens: list[str], side: _Side) -> Pattern:
        groups: list[list[Item]] = [[]]
        rest = iter(tokens)
        for token in rest:
            if token == "(":
                groups.append([])
            elif token == ")" and len(groups) > 1 and groups[-1]:
                group = tuple(groups.pop())
                groups[-1].append(Item(options=(group,), optional=True))
            elif token == "*" and groups[-1]:
                groups[-1][-1] = replace(groups[-1][-1], repeats=True)
            elif token == "{":
                groups[-1].append(self._choice(self.braced(rest, side.where), side))
            else:
                groups[-1].append(Item(self._symbols(token, side)))
        if len(groups) > 1:
            raise fault(side.where, "a `(` is not closed", "Add the `)`.")
        return tuple(groups[0])

    def braced(self, tokens: Iterator[str], where: Text) -> Braces:
        """Take the comma-separated members up to the next `}`."""
        members: list[list[str]] = [[]]
        for token in tokens:
            if token == "}" and any(members):
                negated = len(members[0]) > 1 and members[0][0] == "not"
                if negated:
                    members[0].pop(0)
                braces = Braces([member for member in members if member], negated)
                if len(braces.members) == 1 and len(braces.members[0]) > 1:
                    remedy = "For a choice of letters, put commas between them. A single sequence needs no braces."
                    self.warnings.append(Problem(f"`{braces.text}` is read as one sequence", remedy, where.source))
                return braces
            if token == ",":
                members.append([])
            else:
                members[-1].append(token)
        raise fault(where, "a `{` is not closed, or holds nothing", "Write it like `{t, d}`.")

    def _choice(self, braces: Braces, side: _Side) -> Item:
        if any(len(member) > 1 for member in braces.members):
            if braces.negated:
                self.outside(braces, side.where)
            return Item(options=tuple(self._pattern(member, side) for member in braces.members))
        listed = frozenset().union(*(self._symbols(name, side) for (name,) in braces.members))
        return Item(self.alphabet.symbols - listed - {SPACE} if braces.negated else listed)

    def _symbols(self, token: str, side: _Side) -> frozenset[str]:
        tones, where = self.alphabet.tones, side.where
        is_declared = nfd(token) in self.alphabet.symbols
        if token in SIGNS and not (token == "=" and is_declared):
            return SIGNS[token]
        if token in tones.levels:
            return self.tier.vowels(lambda tone: bool(tone) and tone[side.level] == token)
        if token in ZEROS and side.toneless:
            return self.tier.vowels(lambda tone: tone == tones.plain)
        if token in PUNCTUATION or token in ZEROS:
            raise fault(where, f"`{token}` is out of place", f"If it is a letter, write `\\{token}`.")
        if token[0] == "<" and token[-1] == ">" and not is_declared:
            if token[1:-1] not in self.marks:
                raise unknown(where, "mark", token[1:-1], self.marks)
            self.named_marks.add(token[1:-1])
            return frozenset({mark(token[1:-1])})
        return self.with_any_tone(self.members(token, where))


def split_environment(text: str) -> tuple[str, str | None]:
    """Split `-m / V _` into the form and the environment, if there is one."""
    form, *environment = re.split(r"\s/(?:\s|$|(?=.*_))", text, maxsplit=1)
    return trimmed(form), environment[0] if environment else None


def swallowed(where: Text) -> InputError:
    cause = "YAML reads the ` #` after this environment as a comment"
    return fault(where, cause, "Put the whole text in quotes. A comment goes after the quotes.")
