"""What a free translation says about a sentence's stems. Nothing here depends on the translation's language."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from math import inf, log1p
from operator import add
from typing import NamedTuple

import regex

from fstkit.interlinear.likeness import letter_pairs, likenesses, plain, shared_start

# A word of a translation and the stem gloss that it stands for. Either is empty if it has no partner.
Link = tuple[str, str]
WORD = regex.compile(r"\p{Han}|[\w--\p{Han}]+(?:['’]\w\w+)?", regex.V1)
LETTERS = regex.compile(r"[^\W_]+")
# How many words of a translation, around the matching place, are looked at for one word.
REACH = 30
NO_SUPPORT = array("f", [0] * 7)


@lru_cache(1 << 16)
def roots(gloss: str) -> tuple[str, ...]:
    """Return the first letters of each word of a gloss or translation, which inflection tends to leave alone."""
    return tuple(plain(word)[:4] for word in LETTERS.findall(gloss))


def link(pairs: Sequence[tuple[Sequence[str], str]]) -> list[list[Link]]:
    """Pair each sentence's stem glosses with words of its translation, surest first, each at most once."""
    sentences = [
        (list(dict.fromkeys(stems)), list(dict.fromkeys(WORD.findall(text.lower())))) for stems, text in pairs if text
    ]
    stem_counts = Counter(stem for stems, _ in sentences for stem in stems)
    word_counts = Counter(word for _, words in sentences for word in words)
    together = Counter(pair for stems, words in sentences for pair in _near(stems, words))

    def strength(pair: Link) -> float:
        word, stem = pair
        alike = (roots(word) or ("",))[0] in roots(stem)
        return 2 * (together[pair] - 0.9) / (word_counts[word] + stem_counts[stem]) + alike + (word == stem)

    def pair_up(stems: Sequence[str], words: Sequence[str]) -> list[Link]:
        free_stems, free_words, links = dict.fromkeys(stems), dict.fromkeys(words), []
        for score, (word, stem) in sorted(((strength(pair), pair) for pair in _near(stems, words)), reverse=True):
            if score > 0.1 and word in free_words and stem in free_stems:
                del free_words[word], free_stems[stem]
                links.append((word, stem))
        return links + [(word, "") for word in free_words] + [("", stem) for stem in free_stems]

    linked = (pair_up(*sentence) for sentence in sentences)
    return [next(linked) if text else [] for _, text in pairs]


def _near(stems: Sequence[str], words: Sequence[str]) -> Iterable[Link]:
    return ((words[at], stem) for index, stem in enumerate(stems) for at in around(index / len(stems), len(words)))


def around(place: float, length: int) -> range:
    """Return the positions of a translation that are within reach of a relative place in the sentence."""
    if length <= REACH:
        return range(length)
    start = max(0, min(int(place * length) - REACH // 2, length - REACH))
    return range(start, min(length, start + REACH))


class WordLinks:
    """The links of a corpus: which glosses a word of a translation stands for, and how it is cited in a gloss."""

    def __init__(self, links: Mapping[Link, int]) -> None:
        self.word_counts, self.stem_counts = Counter[str](), Counter[str]()
        self.links = links
        self.stems: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self.endings: defaultdict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
        for (word, stem), count in links.items():
            self.word_counts[word] += count
            self.stem_counts[stem] += count
            if word and stem:
                self.stems[word][stem] = count
                shared = shared_start(word, stem.lower())
                if shared >= 3 and stem.isalpha() and len(word) - shared <= 5:
                    for length in range(len(word) - shared, min(6, len(word))):
                        self.endings[word[len(word) - length :]][len(word) - shared, stem[shared:]] += 1
        self.cite = lru_cache(1 << 16)(self._cite)
        self.senses = lru_cache(1 << 16)(self._senses)
        self.content = lru_cache(1 << 16)(self._content)
        self.absence = lru_cache(1 << 16)(self._absence)

    def _senses(self, word: str) -> tuple[set[str], list[tuple[str, float]]]:
        """Return a word's roots, and the glosses that it has stood for, with the share of each."""
        shares = [(stem, n / (self.word_counts[word] + 0.5)) for stem, n in self.stems.get(word, {}).items()]
        return {*roots(word), *roots(self.cite(word))}, [item for item in shares if item[1] > 0.02]

    def _cite(self, word: str) -> str:
        """Make a word a gloss: `went` is `go` if the corpus says so, and `barked` goes like `walked`."""
        if stems := self.stems.get(word):
            return max(stems, key=stems.__getitem__)
        for length in range(min(5, len(word) - 2), 0, -1):
            rules = self.endings.get(word[-length:])
            if rules and rules.total() >= 3:
                (drop, ending), _ = rules.most_common(1)[0]
                return word[: len(word) - drop] + ending
        return word

    def _content(self, word: str) -> float:
        """Return how often the word stands for a stem, rather than for an affix or nothing."""
        return 1 - (self.links.get((word, ""), 0) + 0.3) / (self.word_counts[word] + 1)

    def _absence(self, stem: str) -> array[float]:
        """Return the support for a stem that a translation lacks, which says only how often it shows in one."""
        visibility = 1 - (self.links.get(("", stem), 0) + 0.3) / (self.stem_counts[stem] + 1)
        return array("f", [1, 0, 0, 0, 0, visibility, 0])


class _Occurrence(NamedTuple):
    """The share of a gloss's words that a translation has, the strength of its best link, and the places of both."""

    share: float
    strength: float
    places: Collection[int]


class Translation:
    """One sentence's translation. `expected` holds the stems that the sentence's words most likely have."""

    def __init__(self, text: str, dictionary: WordLinks, expected: Iterable[str]) -> None:
        self.dictionary = dictionary
        self.written: list[str] = WORD.findall(text)
        self.words = [word.lower() for word in self.written]
        self.roots: defaultdict[str, list[int]] = defaultdict(list)
        self.linked: defaultdict[str, list[tuple[float, int]]] = defaultdict(list)
        for at, word in enumerate(self.words):
            its_roots, senses = dictionary.senses(word)
            for root in its_roots:
                self.roots[root].append(at)
            for stem, share in senses:
                self.linked[stem].append((share, at))
        self._lacks = self.roots.keys().isdisjoint
        self.found: dict[str, _Occurrence] = {}
        self.claims = [0] * len(self.words)
        for stem in expected:
            if stem in self.linked or not self._lacks(roots(stem)):
                for at in self._find(stem).places:
                    self.claims[at] += 1
        self._likenesses: dict[tuple[int, range], list[float]] = {}
        self._odds: dict[float, list[float]] = {}

    def _find(self, stem: str) -> _Occurrence:
        if stem not in self.found:
            places, shared, best = set[int](), 0, 0.0
            for root in roots(stem):
                if root in self.roots:
                    places.update(self.roots[root])
                    shared += 1
            for strength, at in self.linked.get(stem, ()):
                best = max(best, strength)
                if strength > 0.2:
                    places.add(at)
            self.found[stem] = _Occurrence(shared and shared / len(roots(stem)), best, places)
        return self.found[stem]

    def supports(self, stems: Iterable[str], place: float, expected: str) -> dict[str, array[float]]:
        """Measure how well the translation bears out each stem at a relative place, where one stem is expected."""
        if not self.words:
            return dict.fromkeys(stems, NO_SUPPORT)
        found, linked, lacks, absence = {}, self.linked, self._lacks, self.dictionary.absence
        for stem in stems:
            if stem not in linked and lacks(roots(stem)):
                found[stem] = absence(stem)
            else:
                found[stem] = self._support(stem, place, stem == expected)
        return found

    def _support(self, stem: str, place: float, expected: bool) -> array[float]:
        absence = self.dictionary.absence(stem)
        share, strength, places = self._find(stem)
        if not places:
            return array("f", (1, share, strength, 0, 0, absence[5], 0))
        distance, claims, exact = inf, inf, False
        for at in places:
            distance = min(distance, abs((at + 0.5) / len(self.words) - place))
            claims = min(claims, self.claims[at])
            exact = exact or self.words[at] == stem
        rivalry = log1p((claims - expected) / len(places)) if claims > expected else 0
        return array("f", (1, share, strength, 1 - distance, rivalry, absence[5], exact))

    def _alike(self, piece: str, places: range) -> list[float]:
        key = letter_pairs(piece), places
        found = self._likenesses.get(key)
        if found is None:
            found = self._likenesses[key] = likenesses(piece, self.words[places.start : places.stop])
        return found

    def echo(self, piece: str) -> float:
        """Return how much the nearest word of the translation sounds like a stem, as a name or a loan would."""
        return max(self._alike(piece, range(min(len(self.words), 99))), default=0)

    def spare(self, place: float, piece: str, limit: int) -> list[tuple[int, float]]:
        """List the likeliest translations of an unknown stem: each one's position and likeness to it."""
        words, near, content = self.words, around(place, len(self.words)), self.dictionary.content
        if place not in self._odds:
            self._odds[place] = [
                content(words[at]) - 0.6 * (self.claims[at] > 0) - abs((at + 0.5) / len(words) - place) / 3
                for at in near
            ]
        alikes = self._alike(piece, near)
        ranked = sorted(zip(map(add, self._odds[place], alikes), near, alikes, strict=True), reverse=True)
        return [(at, alike) for score, at, alike in ranked[:limit] if score > 0.2]

    def gloss(self, at: int) -> str:
        """Return the word at a position as a gloss would cite it."""
        word = self.words[at]
        is_name = self.written[at].istitle() and word not in self.dictionary.stems and at > 0
        return self.written[at] if is_name else self.dictionary.cite(word)
