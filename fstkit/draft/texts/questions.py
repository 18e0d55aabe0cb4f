"""The questions whose answers would improve a draft from texts most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from fstkit.draft.sketch import Finding, Sketch
from fstkit.draft.texts.assembly import Findings
from fstkit.draft.texts.attested import Attested, Sign
from fstkit.draft.texts.conjugations import Conjugation
from fstkit.draft.texts.root_classes import UNINFLECTED
from fstkit.draft.writer import affix_text

EACH_KIND = 8


def ask(sketch: Sketch, found: Findings) -> list[Finding]:
    """Return the questions of each kind, those that touch the most words first."""
    words = list(found.structure.words)
    kinds = (
        _cells_to_elicit(words, found.conjugations),
        _unexplained_choices(sketch),
        _uninflected_roots(found),
        _lone_affixes(words),
    )
    return [question for kind in kinds for question in islice(kind, EACH_KIND)]


def _cells_to_elicit(words: Sequence[Attested], conjugations: Sequence[Conjugation]) -> Iterator[Finding]:
    signs = dict.fromkeys(sign for conjugation in conjugations for sign in conjugation.endings)
    shapes = {sign: {c.endings[sign] for c in conjugations if sign in c.endings} for sign in signs}
    if not shapes:
        return
    telling = max(shapes, key=lambda sign: len(shapes[sign]))
    classed = {member for conjugation in conjugations for member in conjugation.members}
    companions = {sign for word in words if telling in word.affixes for sign in word.affixes}
    roots = Counter[Sign]()
    for word in words:
        if word.root.sign not in classed and not companions.isdisjoint(word.affixes):
            roots[word.root.sign] += word.count
    for root, count in roots.most_common():
        remark = f"What is its {telling.gloss} form? That would tell its class. It occurs {count} times."
        yield Finding(f"{root.headword} ‘{root.gloss}’", remark)


def _unexplained_choices(sketch: Sketch) -> Iterator[Finding]:
    morphs = [morph for slot in sketch.slots.values() for morph in slot.morphs if morph.free and not morph.is_rare]
    for morph in sorted(morphs, key=lambda morph: -morph.evidence.count):
        if len(morph.shapes) > 1 and not morph.shapes[0].copy and not morph.evidence.remark:
            shapes = " and ".join(shape.pattern or affix_text(shape) for shape in morph.shapes[:3])
            yield Finding(morph.gloss, f"What decides between {shapes}? The draft found no rule for it.")


def _uninflected_roots(found: Findings) -> Iterator[Finding]:
    inflected = {word.root.sign for word in found.structure.words if word.affixes}
    for word, layers in found.structure.words.items():
        if word.root.sign not in inflected and not word.root.pos and layers[0].kind != UNINFLECTED:
            remark = f"Is it a {layers[0].kind}? It occurs {word.count} times, and never with an affix."
            yield Finding(word.example, remark, word.source)


def _lone_affixes(words: Sequence[Attested]) -> Iterator[Finding]:
    uses = Counter(sign for word in words for sign in word.affixes)
    for word in words:
        for sign in word.affixes:
            if uses[sign] == 1:
                yield Finding(word.example, f"Do other roots take {sign.gloss}? No other word has it.", word.source)
