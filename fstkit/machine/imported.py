"""A machine made from another toolkit's transducer, which has tags and letters but no slots or morph boundaries."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import compress, repeat
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import category

import numpy as np

from fstkit.errors import InputError
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.automaton import OTHER
from fstkit.machine.lookup import MAX_WORD_LENGTH, Paths
from fstkit.machine.machine import Machine
from fstkit.machine.steps import Steps
from fstkit.machine.symbols import LETTER, WEIGHT, WEIGHT_DIGITS, Lexicon
from fstkit.orthography.letters import LetterSplitter, nfc, nfd
from fstkit.orthography.orthography import Orthography
from fstkit.orthography.respelling import Likeness
from fstkit.orthography.signs import APOSTROPHES, HYPHENS

if TYPE_CHECKING:
    from fstkit.orthography.tokenizer import Tokenizer

TAG_EDGE, PATH_END = "\x1f", "\x1e"
NO_MARKS = dict.fromkeys(map(ord, TAG_EDGE + PATH_END), "\N{REPLACEMENT CHARACTER}")


@lru_cache(maxsize=4096)
def tag_morph(tag: str) -> Morph:
    return Morph(tag, "tag", tag, kind="tag", tag=tag, features=tag.strip("+<>[]") or tag, is_imported=True)


def marks_error(morph: Morph) -> bool:
    """Say whether a tag is one that GiellaLT gives to forms that it recognises and does not recommend."""
    return morph.is_imported and morph.tag.startswith(("+Err/", "+Use/-Spell"))


def text_morph(text: str, earlier: Iterable[Morph]) -> Morph:
    """Return the morph for a run of letters, which is the root unless one of the `earlier` morphs is."""
    kind = "text" if any(morph.kind == "root" for morph in earlier) else "root"
    return Morph(text, "ROOT", text, kind=kind, headword=text, is_imported=True)


class TaggedString(NamedTuple):
    """An analysis as the transducer prints it, with `TAG_EDGE` around each tag. It sorts as `Analysis.rank` does.

    Making its morphs takes longer than finding it, so those that need only the string read this.
    """

    weight: float
    morph_count: int
    marked: str
    segmentation: str

    @classmethod
    def of(cls, analysis: Analysis) -> TaggedString:
        texts = (TAG_EDGE + m.gloss + TAG_EDGE if m.kind == "tag" else m.gloss for m in analysis.morphs)
        return cls(analysis.weight, len(analysis.morphs), "".join(texts), analysis.segmentation)

    @property
    def gloss(self) -> str:
        return self.marked.replace(TAG_EDGE, "")

    @property
    def morphs(self) -> tuple[Morph, ...]:
        """The first run of letters is the root."""
        morphs: list[Morph] = []
        for place, part in enumerate(self.marked.split(TAG_EDGE)):
            if part:
                morphs.append(tag_morph(part) if place % 2 else text_morph(part, morphs))
        return tuple(morphs)

    def analysis(self) -> Analysis:
        return Analysis(self.segmentation, self.morphs, self.segmentation, weight=self.weight)


@dataclass(frozen=True)
class ImportedLexicon(Lexicon):
    def read(self, spelled: str, number: int) -> tuple[str, tuple[Morph, ...]]:
        """A tag also ends the run of letters before it."""
        if tag := self.symbols[number].morph:
            return "", (*self.read_end(spelled), tag)
        return super().read(spelled, number)

    def read_end(self, spelled: str) -> tuple[Morph, ...]:
        return (text_morph(nfc(spelled), ()),) if spelled else ()

    def decode(self, word: str, events: Iterable[tuple[int, int]]) -> Analysis:
        """Gloss line, tags and ids are all the transducer's own string."""
        numbers = [number for number, _ in events]
        weight = round(sum(map(self._weights.__getitem__, numbers)), WEIGHT_DIGITS)
        return TaggedString(weight, 0, nfc("".join(map(self.texts.__getitem__, numbers))), nfc(word)).analysis()

    def strings(self, words: Sequence[str], found: Paths, copied: Sequence[Sequence[str]]) -> list[list[TaggedString]]:
        """Return what each word's paths write, best first. A wildcard copies from the word's letters in `copied`."""
        count = int(found.words[-1])
        numbers, offsets = found.events[: found.paths[count]].reshape(-1, 2).T
        ends = found.paths[1 : count + 1] // 2
        path_of = np.repeat(np.arange(count), np.diff(ends, prepend=0))
        word_of = np.repeat(np.arange(len(words)), np.diff(found.words))
        all_texts, all_weights, is_tag = self._columns
        texts = all_texts[numbers]
        if copied:
            for event in np.flatnonzero(texts == OTHER).tolist():
                texts[event] = copied[word_of[path_of[event]]][offsets[event] - 1].translate(NO_MARKS)
        marked = nfc("".join(np.insert(texts, ends, PATH_END).tolist())).split(PATH_END)
        weights = np.bincount(path_of, all_weights[numbers], count).round(WEIGHT_DIGITS)

        is_text = all_weights[numbers] == 0
        tags, paths = is_tag[numbers[is_text]], path_of[is_text]
        starts_morph = tags | np.roll(tags, 1) | (np.diff(paths, prepend=-1) > 0)
        sizes = np.bincount(paths[starts_morph], minlength=count)

        spelled = np.array([nfc(word) for word in words], object)[word_of].tolist()
        rows = zip(weights.tolist(), sizes.tolist(), marked[:count], spelled, strict=True)
        strings = list(map(tuple.__new__, repeat(TaggedString), rows))
        bounds = found.words.tolist()
        by_word = map(strings.__getitem__, map(slice, bounds, bounds[1:]))
        return [_best_of_each(own) if len(own) > 1 else own for own in by_word]

    @cached_property
    def texts(self) -> list[str]:
        """What each symbol adds to a `TaggedString`."""
        texts = (nfc(symbol.text if symbol.role == LETTER else symbol.written) for symbol in self.symbols)
        edges = (TAG_EDGE if symbol.morph else "" for symbol in self.symbols)
        return [edge + text.translate(NO_MARKS) + edge for text, edge in zip(texts, edges, strict=True)]

    @cached_property
    def _weights(self) -> list[float]:
        return [float(symbol.text) if symbol.role == WEIGHT else 0.0 for symbol in self.symbols]

    @cached_property
    def _columns(self) -> tuple[Any, Any, Any]:
        """Each symbol's text, its weight, and whether it is a tag."""
        return np.array(self.texts, object), np.array(self._weights), np.array([bool(s.morph) for s in self.symbols])


def _best_of_each(strings: list[TaggedString]) -> list[TaggedString]:
    strings.sort()
    best: dict[str, TaggedString] = {}
    for string in strings:
        best.setdefault(string.gloss, string)
    return list(best.values())


class ImportedMachine(Machine):
    is_imported = True
    lexicon: ImportedLexicon

    def strings(self, words: Sequence[str]) -> list[list[TaggedString]]:
        """Look up decomposed words as they stand."""
        if OTHER not in self.automaton.labels:
            return self.lexicon.strings(words, self.paths(words), ())
        copied = [self._by_character(word) for word in words]
        return self.lexicon.strings(words, self.paths(list(map(self.masked, words))), copied)

    def masked(self, word: str) -> str:
        """Put `OTHER` for the letters that only a wildcard can read."""
        return "".join(part if part in self._known else OTHER for part in self._split(word))

    @cached_property
    def orthography(self) -> Orthography:
        return _ImportedOrthography(self)

    @cached_property
    def punctuation(self) -> frozenset[str]:
        """Those that are words by themselves, and the `@` with which Apertium's dictionaries accept any address."""
        signs = {c for c in self.acceptor.alphabet if category(c)[0] in "PS" and c not in APOSTROPHES + HYPHENS}
        return frozenset(sign for sign in signs if self.acceptor.accepts(sign) or (sign == "@" and self.is_apertiums))

    @cached_property
    def is_apertiums(self) -> bool:
        """Whether most tags are written as Apertium's are, like `<n>`."""
        tags = [symbol.written for symbol in self.lexicon.symbols if symbol.morph]
        return 2 * sum(tag.startswith("<") and tag.endswith(">") for tag in tags) > len(tags)

    def realize(self, ids: str) -> list[Analysis]:
        """Obey the flags on the analysis's side, and let wildcards copy the letters that the transducer lacks."""
        parts = self._analysis_splitter(ids)
        wanted = [self.renderings.named(part) for part in parts]
        unknown = [place for place, part in enumerate(parts) if not wanted[place] and part not in self._known]
        for place in unknown:
            wanted[place] = self.renderings.named(OTHER)
        copies = [parts[place] for place in unknown]
        return [self._filled(path.text, path.events, copies) for path in self._generating_steps.spell(wanted)]

    def hint(self, gloss: str) -> str:
        return "Write the analysis as the transducer prints it."

    def _generate(self, gloss: str) -> list[Analysis]:
        return self.realize(gloss)

    def _exact(self, words: Sequence[str]) -> dict[str, list[Analysis]]:
        found = self.strings(words) if words else []
        return {word: [string.analysis() for string in own] for word, own in zip(words, found, strict=True)}

    def _filled(self, text: str, events: Sequence[tuple[int, int]], copies: Sequence[str]) -> Analysis:
        """Decode a generated path, with `copies` for its wildcards. Any other unknown letter is `?`, as in foma."""
        if OTHER not in text:
            return self.lexicon.decode(text, events)
        letters, analysis = list(text), self.lexicon.decode(text, events)
        marked = TaggedString.of(analysis).marked
        offsets = (offset for number, offset in events if self.lexicon.symbols[number].text == OTHER)
        for offset, copy in zip(offsets, copies, strict=False):
            letters[offset - 1], marked = copy, marked.replace(OTHER, copy.translate(NO_MARKS), 1)
        word = "".join(letters).replace(OTHER, "?")
        return TaggedString(analysis.weight, 0, nfc(marked), nfc(word)).analysis()

    def _by_character(self, word: str) -> list[str]:
        """Split a word as the automaton reads it: an unknown letter with its accents is one character."""
        return [piece for part in self._split(word) for piece in (part if part in self._known else [part])]

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.letters) | ({" "} & self.automaton.labels.keys())

    @cached_property
    def _split(self) -> LetterSplitter:
        return LetterSplitter(self._known)

    @cached_property
    def _analysis_splitter(self) -> LetterSplitter:
        return LetterSplitter(
            filter(None, (nfd(s.text if s.role == LETTER else s.written) for s in self.lexicon.symbols))
        )

    @cached_property
    def _generating_steps(self) -> Steps:
        flags = self.automaton.flags
        if OTHER not in self.automaton.labels and all(flag.on_word_side == flag.on_analysis_side for flag in flags):
            return self.steps
        return Steps(replace(self.automaton, is_generating=True), self.lexicon.symbols)


class _ImportedOrthography(Orthography):
    """Spares the acceptor where it can, since flags give that a great many states."""

    def __init__(self, machine: ImportedMachine) -> None:
        super().__init__(machine.letters, machine.spelling, machine.acceptor)
        self._machine = machine

    def respell(self, word: str) -> dict[str, Likeness]:
        lowered = self._lowered(nfd(word))
        return {lowered: Likeness.SAME} if lowered else super().respell(word)

    def is_word(self, typed: str) -> bool:
        automaton = self._machine.automaton
        if not automaton.flags or OTHER in automaton.labels or not 0 < len(nfd(typed)) <= MAX_WORD_LENGTH:
            return super().is_word(typed)
        if " " in typed and not self.starts(typed):  # most runs of words fail soon after the first
            return False
        return bool(self._machine.paths([nfd(typed), *self.respell(typed)]).words[-1])

    def which_are_words(self, typed: Sequence[str]) -> dict[str, bool]:
        machine, typed = self._machine, list(filter(None, typed))
        if OTHER in machine.automaton.labels or not machine.takes_bulk(len(typed)):
            return {}
        with suppress(InputError):
            texts = nfd("\n".join(typed)).split("\n")
            others = machine.bulk_speller.spellings(texts)
            has_paths = np.diff(machine.paths([*texts, *(other.text for other in others)]).words) > 0
            has_paths[[other.word for other in compress(others, has_paths[len(texts) :])]] = True
            return dict(zip(typed, has_paths.tolist(), strict=False))
        return {}

    def starts_entry(self, typed: str) -> bool:
        if lowered := self._lowered(nfd(typed)):
            return any(map(self.vocabulary.precedes_space, (lowered, nfd(typed))))
        return super().starts_entry(typed)

    def _lowered(self, word: str) -> str:
        """Return a word in small letters if nothing but a first capital, with one reading, sets it apart from them."""
        first = word[:1]
        is_simple = first.isascii() and first.isupper() and (first != "I" or "ı" not in self.characters)
        lowered = first.lower() + word[1:]
        return lowered if is_simple and word[1:].islower() and self._is_plain(lowered) else ""

    def tokenizer(self, *, unspaced: bool = False) -> Tokenizer:
        from fstkit.orthography.other_tokenizers import LongestMatchTokenizer

        return LongestMatchTokenizer(self, unspaced=unspaced, cuts_freely=self._machine.is_apertiums)
