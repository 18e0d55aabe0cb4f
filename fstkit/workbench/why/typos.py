"""The explanations that need only the machine: a letter that it lacks, a slip of the hand, or a dead end."""

from __future__ import annotations

from collections.abc import Sequence

from fstkit.grammar.alphabet import nfc, nfd
from fstkit.language import Language
from fstkit.orthography.orthography import START
from fstkit.workbench.phrases import counted, quoted
from fstkit.workbench.suggestions import Suggestion, suggest
from fstkit.workbench.why.obstacles import Explanation, Obstacle

SHOWN_WORDS = 5
WEIGHED_WORDS = 20
MAX_EDITS = 2


def stray_letters(language: Language, typed: str) -> Explanation | None:
    machine = language.machine
    known = {*machine.letters, *machine.automaton.characters, *"".join(text for text, _ in machine.spelling)}
    letters = language.grammar.alphabet.split(typed) if language.has_grammar else machine.orthography.split(typed)
    strays = [nfc(letter) for letter in letters if letter not in known and not known.issuperset(letter)]
    if not strays:
        return None
    codes = " ".join(f"U+{ord(character):04X}" for character in strays[0])
    cause = f"`{strays[0]}` ({codes}) is not among the grammar's letters"
    others = [letter for letter in strays if letter != strays[0]]
    if others:
        cause += f", nor {quoted(others, 'or')}"
    near = suggest(language, nfc(typed), limit=SHOWN_WORDS) if len(strays) <= MAX_EDITS else []
    if not near:  # as for a word that is typed with its hyphens
        near = suggest(language, nfc("".join(x for x in letters if nfc(x) not in strays)), edits=0)
    return Explanation.of(Obstacle("unknown letter", strays[0], cause), (found.analysis for found in near))


def dead_end(language: Language, typed: str) -> Explanation:
    starts = (typed[:size] for size in range(1, len(typed) + 1))
    unread = next((start for start in starts if not language.machine.acceptor.read(START, start)), None)
    cause = f"no word starts with `{nfc(unread)}`" if unread else "this is only the start of a word"
    return Explanation.of(Obstacle("unknown word", nfc(typed), cause))


def words_at(language: Language, typed: str, edits: int) -> list[Suggestion]:
    """Return words that are so many edits away, if none is nearer."""
    return [found for found in suggest(language, nfc(typed), limit=WEIGHED_WORDS, edits=edits) if found.edits == edits]


def typo(language: Language, typed: str, near: Sequence[Suggestion]) -> Explanation:
    """Explain a word as a slip for the first of some near words."""
    meant, instead = near[0].analysis, tuple(found.analysis for found in near[:SHOWN_WORDS])
    return Explanation(meant.segmentation, meant.gloss, (_slip(language, typed, near[0]),), instead)


def shared_length(one: Sequence[str], other: Sequence[str]) -> int:
    """Count the letters that two spellings start with alike."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(one), len(other)))


def _slip(language: Language, typed: str, near: Suggestion) -> Obstacle:
    have, want = (language.machine.orthography.split(text) for text in (typed, nfd(near.word)))
    start = shared_length(have, want)
    tail = shared_length(have[start:][::-1], want[start:][::-1])
    wrong, right = (nfc("".join(letters[start : len(letters) - tail])) for letters in (have, want))
    cause = f"the word is {counted(near.edits, 'letter')} from `{near.word}`"
    if near.edits > 1:
        return Obstacle("typo", wrong, cause)
    if wrong and right:
        cause += f": `{wrong}` stands for `{right}`"
    else:
        cause += f": `{wrong}` is extra" if wrong else f": `{right}` is missing"
    morphs = [morph for morph in near.analysis.morphs if morph.surface]
    if "".join(morph.surface for morph in morphs) != near.word:
        return Obstacle("typo", wrong, cause)
    offset = len(nfc("".join(want[:start])))
    while len(morphs) > 1 and offset >= len(morphs[0].surface):
        offset -= len(morphs.pop(0).surface)
    return Obstacle("typo", wrong, f"{cause} at `{morphs[0].surface}` ({morphs[0].gloss})", (morphs[0].source,))
