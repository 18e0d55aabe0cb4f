"""The list of a corpus's tags that a linguist reads and corrects."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from unicodedata import normalize

from fstkit.errors import bad_input
from fstkit.files import StrPath, read_text
from fstkit.interlinear.inventory import PART, Inventory, induce_inventory
from fstkit.interlinear.sentence import Sentence, is_punctuation

__all__ = ["induce_inventory", "list_parts", "read_corrections"]


def list_parts(sentences: Iterable[Sentence], inventory: Inventory) -> list[tuple[str, str, int]]:
    """Return each part of the corpus's glosses as (part, `tag` or `lexical`, count): tags first, then by frequency."""
    counts = Counter[tuple[str, str]]()
    for gloss, count in Counter(word.gloss for sentence in sentences for word in sentence.words).items():
        lexical = {part.start() for part in inventory.lexical_parts(gloss)}
        for part in PART.finditer(gloss):
            if not is_punctuation(part[0]) or part[0] == "&":
                counts[part[0], "lexical" if part.start() in lexical else "tag"] += count
    return sorted(((*key, count) for key, count in counts.items()), key=lambda row: (row[1] != "tag", -row[2], row[0]))


def read_corrections(path: StrPath) -> dict[str, bool]:
    """Read lines such as `hab tag` and `OK lexical`. A part that is listed both ways is left to its context."""
    kinds: defaultdict[str, set[bool]] = defaultdict(set)
    for number, line in enumerate(normalize("NFC", read_text(path)).split("\n"), 1):
        items = [item.strip('"') for item in re.findall(r"[^\s,;]+", line)]
        if not items or items[0].startswith("#"):
            continue
        if len(items) < 2 or items[1].lower() not in ("tag", "lexical"):
            raise bad_input("expected a part of a gloss, then `tag` or `lexical`", "Write `hab tag`.", path, number)
        kinds[items[0]].add(items[1].lower() == "tag")
    return {part: kind.pop() for part, kind in kinds.items() if len(kind) == 1}
