"""Reading what linguists write with letters: declarations, spellings, and environments such as `{t, d} + _ V #`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from fstkit.errors import InputError, Problem
from fstkit.grammar.alphabet import BOUNDARY, CLITIC, ZEROS, Alphabet, Letters, is_letter, mark, nfc, nfd, unescape
from fstkit.grammar.nodes import Fields, Report, Text, UnknownName, as_fields, as_names, fault, unknown
from fstkit.grammar.patterns import EDGE, Item, Pattern

MAX_PATTERN_TOKENS = 200

SIGNS = {"#": EDGE.symbols, "+": frozenset({BOUNDARY, CLITIC}), "=": frozenset({CLITIC})}
PUNCTUATION = "{}(),*#+_"


def read_alphabet(tree: Fields, report: Report) -> Alphabet:
    def members(key: Text, node: Fields) -> Letters:
        return tuple(dict.fromkeys(nfd(unescape(name.value)) for name in as_names(node.get(key.value), "a letter")))

    sets: dict[str, Letters] = {}
    keys: list[Text] = []
    abstract: Letters = ()
    with report:
        for key, _ in (groups := as_fields(tree.get("letters"), "`letters`", "V: a e i o u")):
            keys.append(key)
            with report:
                sets[key.value] = members(key, groups)
    letters = tuple(dict.fromkeys(letter for group in sets.values() for letter in group))
    with report:
        if "abstract" in tree:
            abstract = members(key := tree.pairs["abstract"][0], tree)
            if both := [symbol for symbol in abstract if symbol in letters]:
                raise fault(key, f"`{nfc(both[0])}` is both a letter and an abstract symbol", "Rename one of them.")
    with report:
        for key, _ in (groups := as_fields(tree.get("sets"), "`sets`", "Back: a o u")):
            keys.append(key)
            with report:
                if key.value in sets:
                    raise fault(key, f"the set `{key.value}` is already under `letters`", "Rename one of them.")
                found = [letter for name in members(key, groups) for letter in sets.get(nfc(name), (name,))]
                sets[key.value] = tuple(dict.fromkeys(found))
                for letter in set(found) - {*letters, *abstract}:
                    report.add(unknown(key, "letter", nfc(letter), map(nfc, letters)))
    for key in keys:
        if nfd(key.value) in (*letters, *abstract):
            report.add(fault(key, f"`{key.value}` names both a set and a letter or abstract symbol", "Rename the set."))
    return Alphabet(letters, abstract, sets)


@dataclass(frozen=True)
class Notation:
    """Reads text with one grammar's letters, sets and marks."""

    alphabet: Alphabet
    marks: Collection[str]
    named_marks: set[str] = field(default_factory=set)

    def spell(self, text: str, where: Text) -> Letters:
        """Split a morph into letters."""
        letters = self.alphabet.split(unescape(text))
        if not self.alphabet.symbols.issuperset(letters):
            stray = nfc(next(letter for letter in letters if letter not in self.alphabet.symbols))
            codes = " ".join(f"U+{ord(character):04X}" for character in stray)
            cause = f"`{stray}` ({codes}) in `{where.value}` is not a letter"
            raise UnknownName(Problem(cause, "Correct the spelling, or add it to `letters`.", where.source))
        return letters

    @cached_property
    def _token(self) -> re.Pattern[str]:
        names = [*self.alphabet.sets, *map(nfc, self.alphabet.symbols)]
        signs = re.escape(PUNCTUATION)
        odd = sorted((name for name in names if len(name) > 1 and re.search(f"[{signs}]", name)), key=len, reverse=True)
        declared = "".join(f"{re.escape(name)}(?![^\\s{signs}])|" for name in odd)
        return re.compile(rf"{declared}<[^<>\s]+>|[{signs}]|(?:\\\S|(?!<[^<>\s]+>)[^\s{signs}])+")

    def tokens(self, text: str, where: Text) -> list[str]:
        tokens = self._token.findall(text)
        if len(tokens) > MAX_PATTERN_TOKENS:
            raise fault(where, f"this has more than {MAX_PATTERN_TOKENS} parts", "Name the letters as a set.")
        return tokens

    def members(self, token: str, where: Text) -> Letters:
        """Return the letters that a letter or a set name stands for."""
        if token in self.alphabet.sets:
            return self.alphabet.sets[token]
        if (letter := nfd(unescape(token))) in self.alphabet.symbols:
            return (letter,)
        error = unknown(where, "letter or set", token, [*self.alphabet.sets, *map(nfc, self.alphabet.letters)])
        problem = error.problems[0]
        raise UnknownName(replace(problem, remedy=f"{problem.remedy} Put spaces between letters."))

    def pattern(self, text: str, where: Text) -> Pattern:
        return self._pattern(self.tokens(text, where), where)

    def letters_only(self, text: Text, also: frozenset[str] = frozenset()) -> Pattern:
        def fits(pattern: Pattern) -> bool:
            return all(fits(item.group) and all(map(is_letter, item.symbols - also)) for item in pattern)

        if not fits(pattern := self.pattern(text.value, text)):
            raise fault(text, f"`{text.value}` may name only letters and sets", "Take out boundaries and marks.")
        return pattern

    def environment(self, text: str, where: Text) -> tuple[Pattern, Pattern]:
        """Read `left _ right`."""
        if where.before_comment:
            raise swallowed(where)
        tokens = self.tokens(text, where)
        if tokens.count("_") != 1:
            remedy = "Write it like `V _ #`, with one `_` for the place itself."
            raise fault(where, f"`{text.strip()}` is not an environment", remedy)
        place = tokens.index("_")
        return self._pattern(tokens[:place], where), self._pattern(tokens[place + 1 :], where)

    def _pattern(self, tokens: list[str], where: Text) -> Pattern:
        groups: list[list[Item]] = [[]]
        rest = iter(tokens)
        for token in rest:
            if token == "(":
                groups.append([])
            elif token == ")" and len(groups) > 1 and groups[-1]:
                group = tuple(groups.pop())
                groups[-1].append(Item(group=group, optional=True))
            elif token == "*" and groups[-1]:
                groups[-1][-1] = replace(groups[-1][-1], repeats=True)
            elif token == "{":
                names = braced(rest, where)
                groups[-1].append(Item(frozenset().union(*(self._symbols(name, where) for name in names))))
            else:
                groups[-1].append(Item(self._symbols(token, where)))
        if len(groups) > 1:
            raise fault(where, "a `(` is not closed", "Add the `)`.")
        return tuple(groups[0])

    def _symbols(self, token: str, where: Text) -> frozenset[str]:
        is_declared = nfd(token) in self.alphabet.symbols
        if token in SIGNS and not (token == "=" and is_declared):
            return SIGNS[token]
        if token in PUNCTUATION or token in ZEROS:
            raise fault(where, f"`{token}` is out of place", f"If it is a letter, write `\\{token}`.")
        if token[0] == "<" and token[-1] == ">" and not is_declared:
            if token[1:-1] not in self.marks:
                raise unknown(where, "mark", token[1:-1], self.marks)
            self.named_marks.add(token[1:-1])
            return frozenset({mark(token[1:-1])})
        return frozenset(self.members(token, where))


def braced(tokens: Iterator[str], where: Text) -> list[str]:
    """Take the comma-separated names up to the next `}`."""
    names: list[str] = []
    after_comma = True
    for token in tokens:
        if token == "}" and names:
            return names
        if token != "," and not after_comma:
            raise fault(where, f"no comma between `{names[-1]}` and `{token}`", "Braces list single letters or sets.")
        after_comma = token == ","
        names += [] if after_comma else [token]
    raise fault(where, "a `{` is not closed, or holds nothing", "Write it like `{t, d}`.")


def swallowed(where: Text) -> InputError:
    cause = "YAML reads the ` #` after this environment as a comment"
    return fault(where, cause, "Put the whole text in quotes. A comment goes after the quotes.")
