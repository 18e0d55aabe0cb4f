"""`inflect --format unimorph`: reading lemmas with features, and printing their words."""

from __future__ import annotations

import sys
from collections.abc import Iterable

from fstkit.cli.arguments import say
from fstkit.errors import bad_input
from fstkit.machine.machine import Machine

MAX_HINTS = 20
FORM = "Write `lemma<TAB>features`, like `go<TAB>V;PST`."


def inflect_requests(machine: Machine, blocks: Iterable[str], file: str) -> None:
    """Answer each line as it comes. `file` is for messages, and is empty for arguments."""
    if machine.is_imported:
        raise bad_input("an imported transducer has no UniMorph features", "Give its own analyses, without `--format`.")
    number = failures = 0
    for block in blocks:
        for line in block.removesuffix("\n").split("\n"):
            number += 1
            fields = _fields(line)
            if not fields or (number == 1 and fields[0].casefold() == "lemma" and ";" not in fields[-1]):
                continue
            if len(fields) not in (2, 3):
                raise bad_input(f"`{line.strip()[:60]}` is not a lemma with features", FORM, file or None, number)
            lemma, features = fields[0], fields[-1]
            words = machine.inflect(lemma, features)
            failures += not words
            if not words and failures <= MAX_HINTS:
                say(f"`{lemma}` has no word for `{features}`. {machine.inflector.hint(lemma, features)}")
            sys.stdout.writelines(f"{lemma}\t{word}\t{features}\n" for word in words or [""])
        sys.stdout.flush()
    if failures > MAX_HINTS:
        say(f"{failures:,} lines have no word.")


def _fields(line: str) -> list[str]:
    """Split at tabs, or in a line that was typed without one, at the last space."""
    fields = line.split("\t") if "\t" in line else line.rsplit(maxsplit=1)
    return [field.strip() for field in fields if field.strip()]
