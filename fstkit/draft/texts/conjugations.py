"""Finding the affixes whose shape depends on the root, and grouping the roots that choose alike."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fstkit.draft.texts.allomorphy import Underlying
from fstkit.draft.texts.attested import Attested, Sign

# An affix depends on the root if this share of its words are irregular, and a root seen again nearly always chooses
# as it did, which has to be seen this many times, or in this share of a small corpus's words.
MIN_IRREGULAR, MAX_WAVERING, MIN_REPEATS, REPEAT_SHARE = 0.2, 0.07, 15, 0.3
# A class has at least this share of the roots that show one.
MIN_SHARE = 0.015
# Classes have to decide this share of the affixes' uses. One may have a single member only if there are this few.
MIN_WORDS, FEW = 0.1, 3


class Ending(NamedTuple):
    """An affix's underlying shape. `lead` is the first half of a circumfix."""

    lead: str
    letters: str


@dataclass
class Conjugation:
    """An inflection class: the shapes that it takes, and its members, which are roots or affixes that stand last."""

    endings: dict[Sign, Ending]
    members: list[Sign] = field(default_factory=list)
    name: str = ""


Choices = Mapping[Sign, Mapping[Sign, Counter[Ending]]]
"""For each affix, the shapes that it has after each host."""


def find_conjugations(
    realisations: Mapping[Attested, Sequence[Underlying]], stated: Mapping[Sign, str]
) -> list[Conjugation]:
    """Return the classes of the suffixes or, failing that, of the prefixes. Some roots have a `stated` class."""
    for side in ("suffix", "prefix"):
        choices: defaultdict[Sign, defaultdict[Sign, Counter[Ending]]] = defaultdict(lambda: defaultdict(Counter))
        irregular = Counter[Sign]()
        for word, realised in realisations.items():
            for at, (part, realisation) in enumerate(zip(word.parts, realised, strict=True)):
                if part.side == side:
                    host = (word.parts[at - 1] if side == "suffix" else word.root).sign
                    # The roots of a stated class count as one, which has no gloss.
                    host = Sign("root", "", stated[host]) if host in stated else host
                    choices[part.sign][host][Ending(part.lead, "".join(realisation.letters))] += 1
                    irregular[part.sign] += not realisation.is_regular or bool(part.lead) or not host.gloss
        lexical = {sign: hosts for sign, hosts in choices.items() if _is_lexical(hosts, irregular[sign])}
        uses = {sign: sum(endings.total() for endings in hosts.values()) for sign, hosts in choices.items()}
        is_substantial = stated or sum(uses[sign] for sign in lexical) >= MIN_WORDS * sum(uses.values())
        if is_substantial and len(conjugations := _grouped(lexical)) > 1:
            for root, name in stated.items():
                for conjugation in conjugations:
                    if conjugation.name == name:
                        conjugation.members.append(root)
            return conjugations
    return []


def _is_lexical(hosts: Mapping[Sign, Counter[Ending]], irregular: int) -> bool:
    words = sum(endings.total() for endings in hosts.values())
    of_roots = [endings for host, endings in hosts.items() if host.side == "root"]
    repeats = sum(endings.total() - 1 for endings in of_roots)
    wavering = sum(endings.total() - max(endings.values()) for endings in hosts.values())
    usual = Counter(endings.most_common(1)[0][0] for endings in of_roots)
    is_stated = any(not host.gloss for host in hosts)
    is_tested = (is_stated or repeats >= min(MIN_REPEATS, REPEAT_SHARE * words)) and wavering <= MAX_WAVERING * repeats
    is_divided = len(of_roots) - max(usual.values(), default=0) >= max(1, MIN_IRREGULAR * len(of_roots))
    return is_tested and is_divided and irregular >= max(2, MIN_IRREGULAR * words)


def _grouped(choices: Choices) -> list[Conjugation]:
    """Let each host, the best known first, join the class that it shares most with and never contradicts."""
    paradigms: defaultdict[Sign, dict[Sign, Ending]] = defaultdict(dict)
    for sign, hosts in choices.items():
        for host, endings in hosts.items():
            paradigms[host][sign] = endings.most_common(1)[0][0]
    conjugations: list[Conjugation] = []
    for host, own in sorted(paradigms.items(), key=lambda item: (bool(item[0].gloss), -len(item[1]))):
        if not host.gloss:
            conjugations.append(Conjugation(own, name=host.headword))
            continue
        fitting = [
            conjugation
            for conjugation in conjugations
            if all(conjugation.endings.get(sign, ending) == ending for sign, ending in own.items())
            and not own.keys().isdisjoint(conjugation.endings)
        ]
        if not fitting:
            fitting.append(Conjugation({}))
            conjugations += fitting
        best = max(fitting, key=lambda known: (len(own.keys() & known.endings.keys()), len(known.members)))
        best.endings |= own
        best.members.append(host)
    least = 1 if len(conjugations) <= FEW and len(paradigms) <= 3 * FEW else max(2, MIN_SHARE * len(paradigms))
    large = [conjugation for conjugation in conjugations if conjugation.name or len(conjugation.members) >= least]
    return sorted(large, key=lambda conjugation: -len(conjugation.members))
