"""A web page of examples, and what all formats for reading share."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from fstkit.files.html_pages import render_page
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.inventory import PART, Inventory, induce_inventory
from fstkit.interlinear.sentence import Sentence

DOUBTFUL = 0.8
TIERS = ("form", "segmentation", "gloss", "pos")


def shown_tiers(sentence: Sentence, names: Sequence[str]) -> list[str]:
    return [tier for tier in names if tier == "form" or sentence.line(tier)]


def stretches(gloss: str, inventory: Inventory) -> list[tuple[str, bool]]:
    """Cut a gloss into its tags and what lies between them, and say of each stretch whether it is a tag."""
    lexical = {part.start() for part in inventory.lexical_parts(gloss)}
    found, done = [], 0
    for part in PART.finditer(gloss):
        if part.start() not in lexical:
            found += [(gloss[done : part.start()], False), (part[0], True)]
            done = part.end()
    return [*found, (gloss[done:], False)]


def write_html(sentences: Sequence[Sentence], _: Conventions) -> str:
    inventory = induce_inventory(sentences)
    return render_page(
        __file__,
        "interlinear.html",
        examples=[(sentence, shown_tiers(sentence, TIERS)) for sentence in sentences],
        stretches=cache(lambda gloss: stretches(gloss, inventory)),
        has_machine_glosses=any(word.confidence is not None for sentence in sentences for word in sentence.words),
        doubtful=DOUBTFUL,
        percent="{:.0%}".format,
    )
