"""Capital letters: which small letters they stand for in one language, and the way back."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable

from fstkit.orthography.letters import nfd

DOTTED_I = "I\N{COMBINING DOT ABOVE}"
GREEK_VOWELS = "αεηιουω"


def is_all_capitals(word: str) -> bool:
    # `ß` is often left as it is among capitals.
    return word.replace("ß", "").isupper() and sum(map(str.isupper, word)) > 1


def distinctive_capitals(headwords: Iterable[str]) -> frozenset[str]:
    """Return the capitals that spell sounds of their own, as in `kaTa`, rather than only mark names."""
    anywhere: Counter[str] = Counter()
    inside: Counter[str] = Counter()
    for headword in headwords:
        if not headword.islower():
            for word in re.split(r"[\s-]", nfd(headword)):
                capitals = set(filter(str.isupper, word))
                anywhere.update(capitals)
                if word[:1].islower():
                    inside.update(capitals)
    # One `iPhone` among hundreds of names does not make a sound of `P`.
    return frozenset(capital for capital, count in inside.items() if 10 * count >= anywhere[capital])


class Capitals:
    """The capitals of a language that is written with `characters`. All text is decomposed."""

    def __init__(self, characters: Collection[str], distinctive: Collection[str] = ()) -> None:
        self._characters, self.distinctive = characters, distinctive
        self.declared = frozenset(character for character in characters if character != character.lower())
        self.has_dotless_i = "ı" in characters
        # Some scripts, such as Cherokee, are written in what Unicode calls capitals.
        self._kept = {capital for capital in self.declared if capital.lower() not in characters} | {*distinctive}
        self._foldable = re.compile(f"[^{re.escape(''.join(self._kept))}]+" if self._kept else "(?s).+")

    def fold(self, word: str) -> str:
        """Lower the capitals that are only capitals."""
        return self._foldable.sub(lambda match: self._lower(match[0]), word)

    def _lower(self, text: str) -> str:
        text = text.replace(DOTTED_I, "i")
        if self.has_dotless_i:
            text = re.sub("I(?![\u0300-\u0314])", "ı", text)  # under an accent, `i` has no dot either
        return text.lower() if "ς" in self._characters else text.replace("Σ", "σ").lower()

    def upper(self, text: str) -> str:
        if self.has_dotless_i and "i" in self._characters:
            text = re.sub("i(?![\u0300-\u0314])", DOTTED_I, text)
        return nfd(text.upper())

    def restore(self, word: str, typed: str) -> str:
        """Give a word the capitals of the one that was typed: all of them, or the first."""
        if self.fold(typed) == typed:
            return word
        if is_all_capitals(typed) and not self.distinctive:
            return self.upper(word)
        typed_first, first = (next((c for c in text if c.lower() != c.upper()), "") for text in (typed, word))
        if self.fold(typed_first) == typed_first or self.upper(first) in self.distinctive:
            return word
        start = word.index(first)
        accented = re.match("(?s).[\u0300-\u036f]*|", word[start:])
        assert accented
        return word[:start] + self.upper(accented[0]).title() + word[start + accented.end() :]

    def forms(self, text: str) -> list[str]:
        """Return the ways to write a letter or a few with capitals."""
        upper = self.upper(text)
        forms = [upper, upper.capitalize(), self.upper(text.replace("ß", "ẞ"))]
        if text == "i":
            forms.append(DOTTED_I)
        elif len(text) == 1 and text.title() != text.upper():  # `ǅ`
            forms.append(nfd(text.title()))
        return [form for form in dict.fromkeys(forms) if form != text and (text, form) != ("ß", "Ss")]
