"""Small pieces of English that messages share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def listed(texts: Iterable[str], joiner: str = "and", most: int = 6) -> str:
    """Write `a, b and c`, and count what is left after `most`."""
    distinct = list(dict.fromkeys(texts))
    parts = [*distinct[:most], f"{len(distinct) - most} more"] if len(distinct) > most + 1 else distinct
    return f"{', '.join(parts[:-1])} {joiner} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def quoted(texts: Iterable[str], joiner: str = "and", most: int = 6) -> str:
    return listed((f"`{text}`" for text in texts), joiner, most)


def counted(count: float, noun: str, plural: str = "") -> str:
    number = "infinitely many" if count == float("inf") else f"{count:,}"
    return f"{number} {noun if count == 1 else plural or noun + 's'}"


def columns(rows: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    """Align rows of cells, by the width that they take on a terminal."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    padded = ([cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)] for row in rows)
    return [(indent + "  ".join(row)).rstrip() for row in padded]
