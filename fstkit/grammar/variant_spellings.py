"""Reading the `spelling` section: what people type in place of the standard spelling."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator

from fstkit.grammar.alphabet import ZEROS, nfc, nfd, unescape
from fstkit.grammar.nodes import Fields, Report, as_names, fault
from fstkit.grammar.notation import Notation


def read_spelling(section: Fields, notation: Notation, report: Report) -> tuple[tuple[str, str], ...]:
    """Read `standard: variant variant` as pairs of what is typed and what is meant.

    `∅: ...` lists characters that may be added anywhere, and that mean nothing.
    """
    pairs = []
    for key, node in section:
        with report:
            typed = [nfd(unescape(name.value)) for name in as_names(node, "a variant spelling")]
            if key.value in ZEROS:
                ignored = [character for text in typed if text not in ZEROS for character in _characters(text)]
                if not ignored:
                    raise fault(key, "there are no characters to ignore", 'List them in quotes, like `∅: "ˈ ˌ"`.')
                pairs += [(character, "") for character in dict.fromkeys(ignored)]
                continue
            standard = "".join(notation.spell(key.value, key))
            if not standard or not typed:
                raise fault(key, "a spelling needs a standard and a variant", "Write it like `ā: a aa`.")
            pairs += [("" if variant in ZEROS else variant, standard) for variant in typed]
    return tuple(pairs)


def _characters(text: str) -> Iterator[str]:
    """Yield each character to ignore. Of `á` or `◌́` that is the accent: the rest only carries it."""
    for character in nfc(text):
        base, *accents = list(nfd(character))
        if accents and all(map(unicodedata.combining, accents)) and not unicodedata.combining(base):
            yield from accents
        elif character != "\N{DOTTED CIRCLE}":
            yield from nfd(character)
