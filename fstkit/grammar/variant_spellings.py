"""Reading the `spelling` section: what people type in place of the standard spelling."""

from __future__ import annotations

from fstkit.grammar.alphabet import ZEROS, nfd, unescape
from fstkit.grammar.nodes import Fields, Report, as_names, fault
from fstkit.grammar.notation import Notation


def read_spelling(section: Fields, notation: Notation, report: Report) -> tuple[tuple[str, str], ...]:
    """Read `standard: variant variant` as pairs of what is typed and what is meant."""
    pairs = []
    for key, node in section:
        with report:
            standard = "".join(notation.spell(key.value, key))
            typed = [nfd(unescape(name.value)) for name in as_names(node, "a variant spelling")]
            if not standard or not typed:
                raise fault(key, "a spelling needs a standard and a variant", "Write it like `ā: a aa`.")
            pairs += [("" if variant in ZEROS else variant, standard) for variant in typed]
    return tuple(pairs)
