"""How much text `copy: ROOT` has to list where derivation makes stems, counted on the skeleton before any is listed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from fstkit.compiler.fillers import Group
from fstkit.compiler.reduplication import Reduplicate
from fstkit.compiler.rounds import Operation
from fstkit.compiler.skeleton import SkeletonEdge
from fstkit.grammar.alphabet import HEAD, ROOT, is_letter

MAX_COPIED_LETTERS = 2_000_000


class _Choices(NamedTuple):
    """A group's `morphs`, the `letters` that they have together, and the trigger of a copy of `ROOT` among them."""

    morphs: int
    letters: int
    copy: str


def oversized_copy(edges: Iterable[SkeletonEdge], operations: Mapping[str, Operation]) -> str | None:
    """Return the trigger of a copy whose stems have too many letters. Each edge follows those that lead to it.

    Prefixes and all but one allomorph of each affix are left out, so the count errs on the low side.
    """
    words, letters, in_heads = Counter[int](), Counter[int](), Counter[int]()
    choices: dict[Group, _Choices] = {}
    for source, target, label, *_ in edges:
        count, size, head = words[source], letters[source], in_heads[source]
        if isinstance(label, Group):
            morphs, added, copy = choices.get(label) or choices.setdefault(label, _choices(label, operations))
            if copy and head > MAX_COPIED_LETTERS:
                return copy
            if label.traits.slot == ROOT:
                count, size = morphs, added
            else:
                count, size = count * morphs, size * morphs + count * added + (size if copy else 0)
            head = size if label.traits.derives else head
        words[target] += count
        letters[target] += size
        in_heads[target] = max(in_heads[target], head)
    return None


def _choices(group: Group, operations: Mapping[str, Operation]) -> _Choices:
    lengths: dict[object, int] = {}
    copy = ""
    for member, spellings in group.members.items():
        lengths |= {headword: len(form) for headword, form in spellings}
        if not spellings:
            lengths[member.morph.id] = len([x for _, x in member.pairs if x and is_letter(str(x))])
        for call in member.calls:
            operation = operations.get(call.trigger)
            if isinstance(operation, Reduplicate) and operation.copy.within == HEAD:
                copy = call.trigger
    return _Choices(len(lengths), sum(lengths.values()), copy)
