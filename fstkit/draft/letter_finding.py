"""Finding a language's letters in its words, with digraphs, and telling the vowels from the consonants.

>>> letters = find_letters(["tʼala", "kātʼi"])
>>> letters.split("kātʼi"), letters.vowels
(('k', 'ā', 'tʼ', 'i'), ('a', 'ā', 'i'))
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import regex
from anyascii import anyascii

from fstkit.grammar.alphabet import SPACE
from fstkit.igt.context import EDGE_PUNCTUATION
from fstkit.orthography.letters import LetterSplitter, nfc, nfd

LETTER = regex.compile(r"[\p{L}\p{M}'’]")
# What may be a letter, or the second half of one.
SIGNS = frozenset("'’ʼъьӏӀ")
# A character with its accents. The vowel signs of Indic scripts are letters, and so are not among these.
CHARACTER = regex.compile(r"(?s).[\p{Mn}&&\p{Script=Inherited}]*", regex.V1)
# What IPA and practical orthographies write after a letter to change its sound: length, aspiration, labialisation.
MODIFIER = regex.compile(r"[\p{Lm}--[ʼʻʾʿˀ]]", regex.V1)
# Letters that romanise as vowels or as nothing, but are consonants or signs.
NOT_VOWELS = frozenset("йŭўъьӏӀʕʔעאءع")
HANGUL_SYLLABLE = re.compile("[가-힣]")
ROMANISED_VOWEL = re.compile("[yh']?[aeiou]+")
QUOTES = re.compile(r"^(``|''|‘)|''$")
NOTATION = re.compile(r"[-=#*_,+(){}<>/\\∅]")
# A pair is a digraph if this share of one part's uses are in the pair, and it is seen in this many words.
BOUND_SHARE, DIGRAPH_WORDS = 0.97, 8


@dataclass(frozen=True)
class LetterInventory:
    """The letters, composed (NFC) and sorted. `others` are digits, hyphens and the like."""

    vowels: tuple[str, ...]
    consonants: tuple[str, ...]
    others: tuple[str, ...] = ()

    @property
    def vowel_set(self) -> str:
        """Return the name of the set of vowels, which no letter may have."""
        return "Vowel" if "V" in self.vowels + self.consonants else "V"

    @property
    def consonant_set(self) -> str:
        return "Consonant" if "C" in self.vowels + self.consonants else "C"

    @property
    def groups(self) -> dict[str, list[str]]:
        """Return the `letters` section of a grammar."""
        groups = {self.vowel_set: self.vowels, self.consonant_set: self.consonants, "Other": self.others}
        return {name: list(letters) for name, letters in groups.items() if letters}

    @cached_property
    def _splitter(self) -> LetterSplitter:
        return LetterSplitter(map(nfd, self.vowels + self.consonants + self.others))

    def split(self, text: str) -> tuple[str, ...]:
        """Split text as the grammar will. An unknown character comes out as itself."""
        return tuple(map(nfc, self._splitter(text)))


def find_letters(words: Iterable[str]) -> LetterInventory:
    """Find the letters of these words, or better of their morphs, so that no digraph lies across a boundary."""
    characters = [CHARACTER.findall(part) for word in sorted(set(words)) for part in _composed(word).split()]
    vowels, signs = _find_vowels(characters), _find_signs(characters)
    spelled = [_with_modifiers(word, vowels, signs) for word in characters]
    while digraph := _find_digraph(spelled, vowels):
        spelled = [_joined(word, digraph) for word in spelled]
    letters = sorted({letter for word in spelled for letter in word}, key=nfd)
    others = [letter for letter in letters if not LETTER.match(letter)]
    is_vowel = {letter: CHARACTER.findall(letter)[0] in vowels for letter in letters if letter not in others}
    return LetterInventory(
        vowels=tuple(letter for letter in is_vowel if is_vowel[letter]),
        consonants=tuple(letter for letter in is_vowel if not is_vowel[letter]),
        others=tuple(others),
    )


def plain_form(text: str, has_dotless_i: bool = False) -> str:
    """Take off a word's capitals and the punctuation around it."""
    text = without_punctuation(text).replace("İ", "i")
    return nfc((text.replace("I", "ı") if has_dotless_i else text).lower())


def without_punctuation(text: str) -> str:
    """Take off the punctuation around a word or gloss, but not a bracket that it closes itself."""
    trimmed = QUOTES.sub("", nfc(text).strip(EDGE_PUNCTUATION)).strip(EDGE_PUNCTUATION + " ")
    return f"{trimmed})" if trimmed.count("(") > trimmed.count(")") and f"{trimmed})" in text else trimmed


def _composed(word: str) -> str:
    """Keep accents on their letters, but take Korean syllables apart, since an affix may be a part of one."""
    return HANGUL_SYLLABLE.sub(lambda syllable: nfd(syllable[0]), nfc(word))


def notation(text: str) -> str:
    """Escape a letter for use in a rule or an environment."""
    return "\\ " if text == SPACE else NOTATION.sub(r"\\\g<0>", text)


def looks_like_vowel(letter: str) -> bool:
    """Judge a letter of any script by its romanisation."""
    base = nfd(letter)[0].lower()
    if letter[0].lower() in NOT_VOWELS:
        return False
    if base in "ыəɨʉɯɤʌɔɛɪʊæøœɐɑɒ" or re.search("VOWEL|JUNGSEONG", unicodedata.name(base, "")):
        return True
    return bool(ROMANISED_VOWEL.fullmatch(anyascii(base).lower()))


def _find_signs(words: Sequence[Sequence[str]]) -> set[str]:
    """Find the signs that mostly follow a consonant, as an ejective's apostrophe does, unlike a glottal stop."""
    uses = Counter(character for word in words for character in word if character in SIGNS)
    pairs = (pair for word in words for pair in pairwise(word) if pair[1] in SIGNS)
    after_consonant = Counter(sign for before, sign in pairs if not looks_like_vowel(before))
    return {sign for sign, count in uses.items() if after_consonant[sign] > count / 4}


def _with_modifiers(word: Sequence[str], vowels: Collection[str], signs: Collection[str]) -> list[str]:
    letters: list[str] = []
    for character in word:
        follows_letter = bool(letters) and letters[-1][0].isalpha()
        if follows_letter and (MODIFIER.match(character) or (character in signs and letters[-1] not in vowels)):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _find_digraph(words: Sequence[Sequence[str]], vowels: Collection[str]) -> tuple[str, str] | None:
    """Find two consonants that are one letter: one hardly occurs without the other, or they act as one at the edges."""
    singles = Counter(letter for word in words for letter in word)
    consonants = {letter for letter in singles if len(letter) == 1 and letter.isalpha() and letter not in vowels}
    for pair, count in Counter(pair for word in words for pair in pairwise(word)).most_common():
        if count < DIGRAPH_WORDS or pair[0] == pair[1] or not consonants.issuperset(pair):
            continue
        if count >= BOUND_SHARE * min(singles[pair[0]], singles[pair[1]]) or _stands_alone(pair, words):
            return pair
    return None


def _stands_alone(pair: tuple[str, str], words: Sequence[Sequence[str]]) -> bool:
    """Say whether a pair both begins and ends many words, as a single sound does and a cluster seldom does."""
    if pair[1] not in ("g", "h", "j", "y", "z", "w"):
        return False
    starts = sum(tuple(word[:2]) == pair for word in words if len(word) > 2)
    ends = sum(tuple(word[-2:]) == pair for word in words if len(word) > 2)
    return min(starts, ends) >= max(3, len(words) / 400)


def _joined(word: Sequence[str], pair: tuple[str, str]) -> list[str]:
    letters: list[str] = []
    for letter in word:
        if letters and (letters[-1], letter) == pair:
            letters[-1] += letter
        else:
            letters.append(letter)
    return letters


def _find_vowels(words: Sequence[Sequence[str]]) -> set[str]:
    """Start from the romanisation, and add each letter that stands between consonants as often as vowels do.

    Practical orthographies use spare consonant letters for vowels, and `y` is either.
    """
    letters = {letter for word in words for letter in word if LETTER.match(letter) and not MODIFIER.match(letter)}
    letters -= SIGNS
    vowels = {letter for letter in letters if looks_like_vowel(letter)}
    # In an abjad or a syllabary, consonants stand between consonants too.
    if not any(anyascii(letter) == letter or "CYRILLIC" in unicodedata.name(letter[0], "") for letter in vowels):
        return vowels
    sounds = [[letter for letter in word if letter in letters] for word in words]
    while True:
        uses, beside_vowel = Counter[str](), Counter[str]()
        before: defaultdict[str, set[str]] = defaultdict(set)
        for word in sounds:
            for at, letter in enumerate(word):
                if letter not in vowels and len(word) > 2:
                    uses[letter] += 1
                    before[letter].update(word[max(at - 1, 0) : at])
                    beside_vowel[letter] += not vowels.isdisjoint(word[max(at - 1, 0) : at + 2])
        common = [letter for letter in uses if uses[letter] >= 20 and len(before[letter] - vowels) >= 6]
        if uses["y"] >= 8 and len(before["y"] - vowels) >= 2:
            common.append("y")
        # A `y` that is a vowel is often half of a diphthong, as in Finnish.
        shares = [(beside_vowel[letter] / uses[letter] - 0.35 * (letter == "y"), letter) for letter in common]
        share, letter = min(shares, default=(1.0, ""))
        if share > 0.3:
            return vowels
        vowels.add(letter)
