"""Recognising reduplicants, and finding where infixes go."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from fstkit.draft.letter_finding import LetterInventory
from fstkit.draft.sketch import Shape
from fstkit.draft.texts.attested import Attested, Sign
from fstkit.grammar.alphabet import Letters

# Reduplicants' templates and infixes' environments, the plainest first. They are matched on a word's Cs and Vs.
COPIES = ("C V", "(C) V", "C V C", "C V (C)", "C* V", "V C", "C V C V", "C* V C*", "C* V C* V", "C* V C* V C*", "C")
INFIX_PLACES = ("# C* _ V", "# C _", "# C* V _", "# C* V C _", "_ C #", "_ V C* #", "V _ C* #", "_ C V #")
SHORT_COPIES, MAX_COPIES, MAX_ADDED = 4, 2, 2


class _Use(NamedTuple):
    """An affix's letters, with those of the root and of the word that it is added to, all read from its side."""

    piece: Letters
    root: Letters
    base: Letters


def nonlinear_shapes(words: Sequence[Attested], letters: LetterInventory) -> dict[Sign, list[Shape]]:
    """Return the shapes of the affixes that are copies or infixes."""
    uses: defaultdict[Sign, list[_Use]] = defaultdict(list)
    infixes: defaultdict[Sign, list[tuple[str, Letters, int]]] = defaultdict(list)
    marked = set()
    for word in words:
        pieces = ["" if p.joiner == "<" else p.piece for p in word.parts]
        # A copy is made before the rules change the start of the root.
        bases = [
            p.headword if p.headword[1:] == p.piece[1:] != "" else x for p, x in zip(word.parts, pieces, strict=True)
        ]
        root = word.parts.index(word.root)
        for at, part in enumerate(word.parts):
            if part.joiner == "<":
                start = len("".join(pieces[: min(at, root)]))
                before = word.form[start : word.form.find(part.piece, start)]
                stem = "".join(pieces[at:] if at < root else pieces[root:at])
                infixes[part.sign].append((part.piece, letters.split(stem), len(letters.split(before))))
            elif at < root:
                uses[part.sign].append(_Use(*map(letters.split, (part.piece, bases[root], "".join(bases[at + 1 :])))))
            elif at > root:
                texts = (part.piece, bases[root], "".join(bases[root:at]))
                uses[part.sign].append(_Use(*(letters.split(text)[::-1] for text in texts)))
            if at != root and word.parts[at + (at < root)].joiner == "~":
                marked.add(part.sign)
    found = {sign: [_infix(cases, letters)] for sign, cases in infixes.items()}
    for sign, copies in uses.items():
        echoes = {use.piece for use in copies if use.piece and use.piece[:2] == use.base[: min(2, len(use.piece))]}
        echoing = sum(use.piece in echoes and use.piece[:1] == use.base[:1] for use in copies)
        is_copy = echoing >= 0.6 * len(copies) and (sign in marked or len({piece[0] for piece in echoes}) >= 3)
        if is_copy and sign not in found and (shapes := _copies(copies, sign.side == "suffix", letters)):
            found[sign] = shapes
    return found


def _skeleton(word: Letters, letters: LetterInventory) -> str:
    return "".join("V" if letter in letters.vowels else "C" for letter in word)


def _regex(template: str) -> str:
    return template.replace(" ", "").replace(")", ")?")


def _with_set_names(template: str, letters: LetterInventory) -> str:
    return template.translate({ord("V"): letters.vowel_set, ord("C"): letters.consonant_set})


def _infix(cases: Sequence[tuple[str, Letters, int]], letters: LetterInventory) -> Shape:
    """Choose the environment that puts the infix where it stands, given each stem and how many letters precede it."""

    def right(environment: str) -> int:
        left, following = _regex(environment).split("_")
        pattern = re.compile(f"({left.replace('#', '^')}){following.replace('#', '$')}")
        matches = ((pattern.search(_skeleton(stem, letters)), offset) for _, stem, offset in cases)
        return sum(match.end(1) == offset for match, offset in matches if match)

    infix = Counter(piece for piece, _, _ in cases).most_common(1)[0][0]
    return Shape(infix=infix, environment=_with_set_names(max(INFIX_PLACES, key=right), letters))


def _copies(uses: Sequence[_Use], at_end: bool, letters: LetterInventory) -> list[Shape]:
    """Cover the reduplicants with a few templates, each of which may add fixed letters beside the base."""
    # A copy that reads on into the affixes multiplies the machine by all that can stand there.
    in_root = sum(use.base[: len(use.root)] == use.root for use in uses) >= 0.8 * len(uses)
    covered: defaultdict[tuple[str, Letters], set[int]] = defaultdict(set)
    for template in (*COPIES, "ROOT") if in_root else COPIES[:SHORT_COPIES]:
        pattern = re.compile(_regex(_mirrored(template) if at_end else template))
        for number, use in enumerate(uses):
            match = pattern.match(_skeleton(use.root if in_root else use.base, letters))
            copy = use.root if template == "ROOT" else use.base[: match.end() if match else 0]
            if copy and use.piece[: len(copy)] == copy and len(use.piece) <= len(copy) + MAX_ADDED:
                covered[template, use.piece[len(copy) :]].add(number)
    shapes: list[Shape] = []
    left = set(range(len(uses)))
    while covered and len(shapes) < MAX_COPIES:
        template, added = max(covered, key=lambda key: (len(covered[key] & left), -len(key[1])))
        if len(covered[template, added] & left) < (max(2, len(uses) / 25) if shapes else 1):
            break
        left -= covered[template, added]
        before, after = ("".join(added[::-1]), "") if at_end else ("", "".join(added))
        shapes.append(
            Shape(before, after, copy=_with_set_names(template, letters), copies_end=at_end, copies_root=in_root)
        )
    return shapes


def _mirrored(template: str) -> str:
    return " ".join(template.split()[::-1])
