"""The reports of cleaning, checking and scoring, as text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from fstkit.igt.clean import Cleaned, count
from fstkit.igt.consistency import Consistency, GlossUse
from fstkit.igt.metrics import Evaluation, TagScores

SCORES = ("precision", "recall", "accuracy")


def _table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]) for name, *cells in rows)


def _number(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.2f}"


def _section(title: str, lines: Iterable[str]) -> str:
    items = list(lines)
    return "\n  ".join([f"{title}: {len(items) or 'none'}", *items])


def cleaning(cleaned: Cleaned) -> str:
    """Return each change with its line and reason, then the paper's Table 1."""
    sections = [
        _section(title, (f"{c.source}: {c.reason}: {c.detail}" for c in cleaned.changes if c.set_aside == aside))
        for title, aside in (("Changes", False), ("Set aside", True))
    ]
    rows = [[name, f"{n.tokens:,}", f"{n.types:,}"] for name, n in count(cleaned.kept, cleaned.inventory).items()]
    return "\n\n".join([*sections, _table([[f"Records kept: {len(cleaned.kept):,}", "tokens", "types"], *rows])])


def consistency(found: Consistency) -> str:
    def use(item: GlossUse, placed: bool = True) -> str:
        return f"{item.text} ×{item.times}" + (f" ({item.source})" if placed else "")

    several = (
        f"{morph}: " + ", ".join([use(usual, False), *map(use, others)])
        for morph, (usual, *others) in found.several_glosses.items()
    )
    return "\n\n".join(
        [
            _section("Lines whose morphs and glosses differ", (f"{at}: {fault}" for at, fault in found.mismatches)),
            _section(
                "Near-duplicate tags", (f"{use(usual, False)}, {use(rare)}" for usual, rare in found.similar_tags)
            ),
            _section("Morphs glossed in several ways", several),
        ]
    )


def trials(results: Mapping[str, tuple[TagScores, TagScores]]) -> str:
    """Return the paper's Table 5."""
    rows = [
        [name, *(f"{_number(getattr(whole, score))} ({_number(getattr(bare, score))})" for score in SCORES)]
        for name, (whole, bare) in results.items()
    ]
    return _table([["held out, % (without xx)", *SCORES], *rows])


def evaluation(scores: Evaluation) -> str:
    """Return the shared task's accuracies, then the paper's Tables 2 and 4."""
    named = {"including xx": scores.with_xx, "without xx": scores.without_xx, **scores.groups}
    rows = [[name, f"{s.words:,}", *(_number(getattr(s, score)) for score in SCORES)] for name, s in named.items()]
    top = [
        ["sentences", f"{scores.sentences:,}"],
        ["word accuracy", _number(scores.word)],
        ["morpheme accuracy", _number(scores.morpheme)],
    ]
    return _table(top) + "\n\n" + _table([["tags", "words", *SCORES], *rows])
