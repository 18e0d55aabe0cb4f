"""Splitting running text into words, so that none is cut into other words or read as another."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, compress, count, filterfalse, islice, takewhile
from operator import add
from typing import TYPE_CHECKING, NamedTuple

from fstkit.orthography.letters import nfc, nfd
from fstkit.orthography.quotations import MAX_QUOTED_WORDS, without_quotation_marks
from fstkit.orthography.signs import APOSTROPHES, HYPHENS, INVISIBLES, lookalikes, unicode_pattern
from fstkit.orthography.unspaced import UNSPACED, divide
from fstkit.orthography.word_patterns import ORDINARY, WordPatterns

if TYPE_CHECKING:
    from fstkit.orthography.orthography import Orthography

MAX_ENTRY_WORDS = 12
MAX_EDGE_SIGNS = 3
MAX_HELD_LINES = 50
LONG_LINE = 10_000
PHRASE_LENGTH = 20
CONTEXT = 300
"""How many characters on each side of a line break can show whether a word runs across it."""
REMEMBERED = 1 << 17

SENTENCE_SIGNS = '.,;"()[]'
COUNT = r"(?m)(?<=^[^\t\n]+)\t\d+[ \t]*$"
LINE_END_HYPHENS = HYPHENS + "\N{SOFT HYPHEN}"
HYPHENATED = rf"(?r)(?<=[\p{{L}}\p{{M}}{APOSTROPHES}])[{LINE_END_HYPHENS}][^\S\n]*\Z"
LINE_END_HYPHEN = re.compile(rf"[{LINE_END_HYPHENS}][^\S\n]*\n")
SPACES = rf"[\p{{Zs}}{INVISIBLES}]+"
HAS_LETTER = rf"(?![{APOSTROPHES}{INVISIBLES}]){ORDINARY}"


class Token(NamedTuple):
    """A word, after the spaces and signs that come before it. At the end of a line there is no word."""

    gap: str
    word: str


class SplitText(NamedTuple):
    """Words, and the spaces and signs before each of them and after the last."""

    words: list[str]
    gaps: list[str]


class _Link(NamedTuple):
    """The first and last of some tokens that are decided on together. Either may lie outside the text."""

    first: int
    last: int
    needs_lines: bool = False

    def span(self, text: str, tokens: Sequence[str], ends: Sequence[int]) -> tuple[int, int]:
        """Return the tokens' stretch of the text, or their whole lines if they are on several."""
        start = ends[self.first] - len(tokens[self.first]) if self.first >= 0 else 0
        end = ends[self.last] if self.last < len(ends) else len(text)
        if self.needs_lines or text.find("\n", start, end) >= 0:
            return text.rfind("\n", 0, start) + 1, text.find("\n", end) + 1 or len(text)
        return start, end


class _SortedTokens(NamedTuple):
    """What is known of the tokens that were `seen`.

    `openings` has each that is `doubtful` or may start an entry, with those of its trimmings that may.
    """

    seen: set[str]
    doubtful: set[str]
    openings: dict[str, list[str]]


class Tokenizer:
    """A word is a run of letters and digits, of whatever else the grammar spells with, and of signs between them."""

    def __init__(self, orthography: Orthography, *, unspaced: bool = False) -> None:
        self._orthography, self.unspaced = orthography, unspaced
        self._known: dict[str, bool] = {}
        self._sorted = _SortedTokens(set(), set(), {})
        self._may_follow = lru_cache(REMEMBERED)(self._may_take_letter)
        self._remembered = lru_cache(REMEMBERED)(self._carefully)
        self._starts_word = lru_cache(REMEMBERED)(lambda text: bool(orthography.starts(text)))
        self._starts_entry = lru_cache(REMEMBERED)(orthography.starts_entry)
        self._has_entries = " " in orthography.vocabulary.alphabet
        spelled = orthography.characters | set("".join(typed for typed, _ in orthography.variants))
        unusual = (c for c in spelled if not c.isspace() and (not c.isalnum() or c in APOSTROPHES))
        signs = {character for character in unusual if not unicode_pattern(HAS_LETTER).match(character)}
        signs |= {sign for sign in APOSTROPHES + HYPHENS + ":" if lookalikes(sign, spelled)}
        self._signs = frozenset(signs | {nfc(sign) for sign in signs})
        self._patterns = WordPatterns(self._signs)
        self._edges = self._signs | set(APOSTROPHES) | set(map(chr, range(0xFE00, 0xFE10)))
        self._has_apostrophes = not self._signs.isdisjoint(APOSTROPHES)

    def is_word(self, typed: str) -> bool:
        answer = self._known.get(typed)
        if answer is None:
            answer = self._orthography.is_word(typed)
            self._remember({typed: answer})
        return answer

    def words(self, text: str) -> list[str]:
        """Split text. The count in a `word<TAB>count` line is not a word."""
        text = without_counts(text)
        tokens = self._tokens(text)
        links = self._links(tokens, text)
        return self._mended(text, SplitText(tokens, self._gaps(text)), links).words if links else tokens

    def lines(self, text: str) -> list[list[str]]:
        """Split text into the words of each line. Two lines are one if a word or entry runs across them."""
        words, gaps = self.words_and_gaps(without_counts(text))
        starts = [place for place, gap in enumerate(gaps[:-1]) if "\n" in gap or not place]
        return list(map(words.__getitem__, map(slice, starts, [*starts[1:], None])))

    def words_and_gaps(self, text: str) -> SplitText:
        split = SplitText(*self._patterns.tokens_and_gaps(text))
        return self._mended(text, split, self._links(split.words, text))

    def tokens(self, text: str) -> Iterator[Token]:
        """Split text line by line, and keep what stands between the words. This defines what the faster ways give."""
        for number, (line, words) in enumerate(self._lines_and_words(text)):
            if number:
                yield Token("\n", "")
            done = 0
            for word in words:
                start, size = line.find(word, done), len(word)
                if " " in word:  # an entry, which may be typed with other spaces
                    match = unicode_pattern(SPACES.join(map(re.escape, word.split(" ")))).search(line, done)
                    start, size = (match.start(), len(match[0])) if match else (-1, 0)
                yield Token(line[done : max(start, done)], word)
                done = start + size if start >= 0 else done
            if done < len(line):
                yield Token(line[done:], "")

    def blocks(self, blocks: Iterable[str]) -> Iterator[str]:
        """Move the ends of a stream's blocks out of words and entries. An empty block, for a pause, is passed on."""
        held = ""
        for block in blocks:
            text = held + block
            cut = self._safe_end(text) if block else len(text)
            held = text[cut:]
            if cut:
                yield text[:cut]
            if not block:
                yield ""
        if held:
            yield held

    def looks_unspaced(self, word: str) -> bool:
        """Say whether an unknown word is in a script without spaces, and is very long or holds several known ones."""
        if self.unspaced or not unicode_pattern(UNSPACED).search(word) or self.is_word(word):
            return False
        return len(word) > PHRASE_LENGTH or sum(map(self.is_word, divide(word, self.is_word, self._starts_word))) > 1

    def unspaced_phrase(self, text: str) -> str | None:
        """Return the first "word" of a text that looks like several."""
        return (
            next(filter(self.looks_unspaced, self._tokens(text)), None)
            if unicode_pattern(UNSPACED).search(text)
            else None
        )

    def _tokens(self, text: str) -> list[str]:
        return self._patterns.tokens(text)

    def _gaps(self, text: str) -> list[str]:
        return self._patterns.tokens_and_gaps(text)[1]

    def _mended(self, text: str, split: SplitText, links: list[_Link]) -> SplitText:
        """Take the tokens as the words, except in the stretches of text that the links cover."""
        tokens, gaps = split
        if self.unspaced or (links and not tokens):
            return self._carefully(text)
        if not links:
            return split
        ends = list(accumulate(map(add, map(len, gaps), map(len, tokens))))
        spans = sorted(link.span(text, tokens, ends) for link in links)
        words, between, done = [], [""], 0
        for start, end in [*_merged(spans), (len(text), len(text))]:
            first, last = bisect_right(ends, done), bisect_right(ends, start)
            if first < last:
                between[-1] += text[done : ends[first] - len(tokens[first])]
                between += gaps[first + 1 : last]
                between.append("")
                words += tokens[first:last]
                done = ends[last - 1]
            careful = self._remembered(text[start:end]) if end - start < CONTEXT else self._carefully(text[start:end])
            between[-1] += text[done:start] + careful.gaps[0]
            between += careful.gaps[1:]
            words += careful.words
            done = end
        return SplitText(words, between)

    def _carefully(self, text: str) -> SplitText:
        words, gaps = [], [""]
        for gap, word in self.tokens(text):
            gaps[-1] += gap
            if word:
                words.append(word)
                gaps.append("")
        return SplitText(words, gaps)

    def _links(self, tokens: list[str], text: str) -> list[_Link]:
        """Return the runs of tokens on which the grammar has to decide."""
        if self.unspaced:
            return [_Link(0, len(tokens))]
        links = list(self._linked(tokens, text))
        hyphens = list(LINE_END_HYPHEN.finditer(text)) if any(sign in text for sign in LINE_END_HYPHENS) else []
        if hyphens:
            ends = list(accumulate(map(add, map(len, self._gaps(text)), map(len, tokens))))
            reach = MAX_ENTRY_WORDS if self._has_entries else 0
            for hyphen in hyphens:
                after = bisect_right(ends, hyphen.end())
                links.append(_Link(after - 1 - reach, after + reach))
        return links

    def _linked(self, tokens: Sequence[str], text: str) -> Iterator[_Link]:
        _, doubtful, openings = self._sort_out(tokens, text)
        if not openings:
            return
        for place in compress(count(), map(openings.__contains__, tokens)):
            token = tokens[place]
            if token[0] in APOSTROPHES and self._has_apostrophes:
                yield _Link(place - 1, place + MAX_QUOTED_WORDS + MAX_ENTRY_WORDS, needs_lines=True)
                continue
            size = 0
            for word in openings[token]:
                size = max(size, self._entry_reach(word, tokens[place + 1 : place + 1 + MAX_ENTRY_WORDS], doubtful))
            if size or token in doubtful:
                yield _Link(place, place + size)

    def _sort_out(self, tokens: Sequence[str], text: str) -> _SortedTokens:
        """With entries of several words, this takes long enough to be remembered for later texts."""
        if not self._has_entries:
            doubtful = self._doubtful(tokens, text)
            self._look_up(word for token in doubtful for word in self._trimmings(token))
            return _SortedTokens(set(), doubtful, {token: [] for token in doubtful})
        if len(self._sorted.seen) > REMEMBERED:
            self._sorted = _SortedTokens(set(), set(), {})
        known = self._sorted
        new = list(set(filterfalse(known.seen.__contains__, tokens)))
        doubtful = self._doubtful(new, text)
        starters = filter(self._starts_entry, self._orthography.possible_entry_starts(new))
        trimmings = {token: list(self._trimmings(token)) for token in doubtful.union(starters)}
        self._look_up(word for token in doubtful for word in trimmings[token])
        for token, words in trimmings.items():
            known.openings[token] = list(filter(self._starts_entry, filter(token.endswith, words)))
        known.doubtful.update(doubtful)
        known.seen.update(new)
        return known

    def _doubtful(self, tokens: Sequence[str], text: str) -> set[str]:
        """Return the tokens that may not be words as they stand."""
        edges = self._edges
        may_have_edges = self._signs or not text.isascii()
        if not may_have_edges or (len(tokens) > len(edges) and not any(sign in text for sign in edges)):
            return set()
        return {token for token in tokens if token[0] in edges or token[-1] in edges}

    def _look_up(self, typed: Iterable[str]) -> None:
        """Get the answers of `is_word` ahead of need, if asking for many at once is faster."""
        self._remember(self._orthography.which_are_words(list(filterfalse(self._known.__contains__, typed))))

    def _remember(self, answers: dict[str, bool]) -> None:
        if len(self._known) > REMEMBERED:
            self._known = {}
        self._known |= answers

    def _entry_reach(self, phrase: str, tokens: Sequence[str], doubtful: set[str]) -> int:
        """Count the next tokens that an entry which starts with a phrase may take in."""
        for size, token in enumerate(tokens):
            if not self._may_follow(phrase, token[0]):
                return size
            if token in doubtful and self._may_start_with(phrase, token):
                return MAX_ENTRY_WORDS
            phrase += " " + token
            if not self._starts_entry(phrase):
                return size + self._starts_word(phrase)
        return len(tokens)

    def _may_take_letter(self, phrase: str, letter: str) -> bool:
        """Say whether an entry may go on from a phrase with a word that starts with a letter. Most can take few."""
        return not letter.islower() or self._may_start_with(phrase, nfd(letter)[0])

    def _may_start_with(self, phrase: str, token: str) -> bool:
        """Say whether an entry may go on from a phrase with a token's letters up to its first sign."""
        letters = "".join(takewhile(lambda character: character.isalnum() and character not in self._edges, token))
        return bool(self._orthography.variants) or letters.isupper() or self._starts_word(f"{phrase} {letters}")

    def _needs_care(self, tokens: Sequence[str], text: str) -> bool:
        """Say whether the grammar has to decide where some of these words start or end."""
        return bool(self._doubtful(tokens, text)) or (self._has_entries and any(map(self._starts_entry, tokens)))

    def _lines_and_words(self, text: str) -> Iterator[tuple[str, list[str]]]:
        lines = list(self._unbroken(text.split("\n")))
        if not self._has_apostrophes:
            return ((line, self._line(line)) for line in lines)
        unquoted = without_quotation_marks([self._tokens(line) for line in lines], self._is_word_or_start)
        return ((line, self._line(line, tokens)) for line, tokens in zip(lines, unquoted, strict=True))

    def _line(self, line: str, unquoted: list[str] | None = None) -> list[str]:
        """Return a line's words. `unquoted` are its tokens without quotation marks, if other lines have shown those."""
        tokens = self._tokens(line)
        if not self.unspaced and not self._needs_care(tokens, line):
            return tokens
        if self._has_apostrophes:
            tokens = unquoted or without_quotation_marks([tokens], self._is_word_or_start)[0]
        words = self._entries(tokens, line) if self._has_entries else map(self._trimmed, tokens)
        if self.unspaced:
            words = (part for word in words for part in self._divided(word))
        return [word for word in words if unicode_pattern(HAS_LETTER).search(word) or (word and self.is_word(word))]

    def _is_word_or_start(self, token: str) -> bool:
        return self.is_word(token) or (self._has_entries and self._starts_entry(token))

    def _entries(self, tokens: Sequence[str], line: str) -> Iterator[str]:
        """Yield the words of a line, with the longest entries that they make."""
        spans = [match.span() for match in self._patterns.for_text(line).finditer(line)]
        index = 0
        while index < len(tokens):
            word, size = self._trimmed(tokens[index]), 1
            phrase = tokens[index]
            for last in range(index + 1, min(index + MAX_ENTRY_WORDS, len(tokens))):
                is_next = unicode_pattern(SPACES).fullmatch(line, spans[last - 1][1], spans[last][0])
                if not is_next or not any(map(self._starts_entry, self._trimmings(phrase))):
                    break
                phrase += " " + tokens[last]
                entry = self._trimmed(phrase)
                if " " in entry.strip() and self.is_word(entry):
                    word, size = entry, last + 1 - index
            yield word
            index += size

    def _trimmed(self, token: str) -> str:
        """Take off the signs at a token's edges that are punctuation here, though the grammar may spell with them."""
        trimmings = list(self._trimmings(token))
        if len(trimmings) == 1:
            return token
        known = next((word for word in trimmings if self.is_word(word)), None)
        return known or next((word for word in trimmings if self._is_spelled(word)), trimmings[-1])

    def _trimmings(self, token: str) -> Iterator[str]:
        """Yield a token with ever more signs taken off its edges. An apostrophe that can be a letter stays."""
        if not token or not (token[0] in self._edges or token[-1] in self._edges):
            yield token
            return
        starts, ends = [0], [len(token)]
        while len(starts) <= MAX_EDGE_SIGNS and starts[-1] < len(token) and self._is_loose(token[starts[-1] :], 0):
            starts.append(starts[-1] + 1)
        while len(ends) <= MAX_EDGE_SIGNS and ends[-1] and self._is_loose(token[: ends[-1]], -1):
            ends.append(ends[-1] - 1)
        for start in starts:
            for end in ends:
                yield token[start:end]

    def _is_loose(self, token: str, edge: int) -> bool:
        sign = token[edge]
        if sign not in APOSTROPHES:
            return sign in self._edges
        is_meant = sign.isalpha() and token[-1 - edge] not in APOSTROPHES  # a letter to Unicode, and not in a pair
        return not is_meant and not self._is_letter(token, edge)

    def _is_letter(self, token: str, edge: int) -> bool:
        """Say whether the sign at one edge of a token is a letter or part of one, as `'` is in `k'` but not in `a'`."""
        orthography = self._orthography
        sign = orthography.tidy(token[edge])
        if any(sign in typed for typed, meant in orthography.variants if meant):
            return bool(sign)
        word = orthography.fold(token)
        spellings = [word.replace(sign, known) for known in lookalikes(sign, orthography.characters)] if sign else []
        if sign in orthography.characters or not spellings:
            spellings = [word]
        return bool(sign) and any(orthography.split(text)[edge] in orthography.letters for text in spellings)

    def _is_spelled(self, word: str) -> bool:
        """Say whether an unknown word's edges can be letters."""
        return bool(word) and all(
            word[edge] not in self._edges or (word[edge] not in SENTENCE_SIGNS and self._is_letter(word, edge))
            for edge in (0, -1)
        )

    def _divided(self, word: str) -> Iterator[str]:
        for part in divide(word, self.is_word, self._starts_word):
            if self.is_word(part):
                yield part
            else:
                yield from map(self._trimmed, self._tokens(part))

    def _unbroken(self, lines: Sequence[str]) -> Iterator[str]:
        """Yield each line, joined to the next where a word or entry runs across."""
        pieces, end = [lines[0]], lines[0]
        for line in islice(lines, 1, None):
            joint = None
            if self._may_go_on(end) and line.strip():
                end = end[-CONTEXT:].rstrip()
                joint = self._joint(end, line.lstrip()[:CONTEXT])
            if joint is None:
                yield "".join(pieces)
                pieces, end = [line], line
            else:
                pieces[-1:] = pieces[-1].rstrip()[:-1] + joint, line.lstrip()
                end = end[:-1] + joint + line.lstrip()
        yield "".join(pieces)

    def _may_go_on(self, text: str) -> bool:
        """Say whether a word or entry at the end of some text may go on in the next line."""
        end = text[-CONTEXT:].rstrip(" \t\xa0")
        if not end or end[-1] == "\n":
            return False
        if end[-1] in LINE_END_HYPHENS and unicode_pattern(HYPHENATED).search(end):
            return True
        if self.unspaced:
            return end.endswith(tuple(self._tokens(end)[-1:]))
        return self._has_entries and self._open_entry(end) > 0

    def _open_entry(self, text: str) -> int:
        """Count the words at the end of some text with which a longer entry starts."""
        tokens = self._tokens(text)[-MAX_ENTRY_WORDS:]
        if not text.endswith(tuple(tokens[-1:])):
            return 0
        for first, token in enumerate(tokens):
            for word in self._trimmings(token):
                is_open = token.endswith(word) and self._starts_entry(word)
                if is_open and self._starts_entry(" ".join([word, *tokens[first + 1 :]])):
                    return len(tokens) - first
        return 0

    def _joint(self, before: str, after: str) -> str | None:
        """Return what takes the place of a line's last character and its break, if a word or entry runs across."""
        if unicode_pattern(HYPHENATED).search(before) and after[0].isalpha():
            return before[-1] if self._keeps_hyphen(before, after) else ""
        apart = self._line(before) + self._line(after)
        for gap in ("", " ") if self.unspaced else (" ",):
            new = Counter(self._line(before + gap + after)) - Counter(apart)
            if any(map(self.is_word, new)):
                return before[-1] + gap
        is_inside_entry = self._has_entries and self._open_entry(f"{before} {after.rstrip()}") > len(
            self._tokens(after)
        )
        return before[-1] + " " if is_inside_entry else None

    def _keeps_hyphen(self, before: str, after: str) -> bool:
        """Say whether the hyphen at a line's end belongs to the word. It does, unless the grammar says otherwise."""
        if before[-1] == "\N{SOFT HYPHEN}":
            return False

        def unknown(text: str) -> int:
            return sum(not self.is_word(word) for word in self._line(text))

        return unknown(before + after) <= unknown(before[:-1] + after)

    def _safe_end(self, text: str) -> int:
        """Find the last line end that no word or entry can run across, or in a very long line the last such gap."""
        is_in_long_line = len(text) - text.rfind("\n") > LONG_LINE
        gaps = unicode_pattern(r"(?r)[\s,;\u3001\u3002\uff0c]|\Z" if is_in_long_line else r"(?r)\n|\Z").finditer(text)
        ends = [gap.end() for gap in islice(gaps, MAX_HELD_LINES)]
        for end in ends:
            if not self._may_go_on(text[max(end - CONTEXT, 0) : end].removesuffix("\n")):
                return end
        return 0 if len(ends) < MAX_HELD_LINES and len(text) < 100 * LONG_LINE else len(text)


def without_counts(text: str) -> str:
    return unicode_pattern(COUNT).sub("\n", text) if "\t" in text else text


def _merged(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Join the sorted spans that overlap."""
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        else:
            merged.append((start, end))
    return merged
