"""Bundles of UniMorph features, such as `V;PST;NOM(1,SG)`.

>>> split_bundle("V; PST;NOM(1;SG)")
['V', 'PST', 'NOM(1;SG)']
>>> sorted(atoms_of("N;IN+ALL;PSS(1,SG)"))
['ALL', 'IN', 'N', 'PSS()', 'PSS(1)', 'PSS(SG)']
"""

from __future__ import annotations

import re
from functools import lru_cache

NESTED = re.compile(r"([^()]+)\((.+)\)")
PERSON_AND_NUMBER = re.compile(r"(PSS|ARG[A-Z]{2})([1-4R]?)([SDP]?)([IEMF]?)")
NONFINITE = frozenset({"V.PTCP", "V.CVB", "V.MSDR"})


def split_bundle(bundle: str, separators: str = ";") -> list[str]:
    """Split at the separators that stand outside brackets."""
    features, depth = [""], 0
    for character in bundle:
        depth += (character in "({") - (character in ")}")
        if character in separators and depth <= 0:
            features.append("")
        else:
            features[-1] += character
    return [feature.strip() for feature in features if feature.strip()]


@lru_cache(maxsize=1 << 14)
def atoms_of(bundle: str) -> frozenset[str]:
    """Return the smallest things that a bundle says, so that two ways of writing it compare equal.

    `PSS1S` says that there is a possessor (`PSS`), and gives its person (`PSS1`) and its number (`PSSS`).
    """
    atoms = set()
    for feature in split_bundle(bundle, ";,+"):
        if nested := NESTED.fullmatch(feature):
            atoms |= {f"{nested[1]}({inner})" for inner in atoms_of(nested[2])} | {f"{nested[1]}()"}
        elif marked := PERSON_AND_NUMBER.fullmatch(feature):
            role, person, number, rest = marked.groups()
            atoms |= {role, *(f"{role}{part}" for part in (person, number, rest) if part)}
        else:
            atoms.add(feature)
    return frozenset(atoms if atoms.isdisjoint(NONFINITE) else {*atoms, "V"})
