"""Reduplication for an imported transducer, from a YAML file with `letters` and `slots` as a grammar has them.

The transducer's rules are out of reach, so the copy is put into the finished word, beside the root as it is there.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial

from fstkit.errors import bad_input
from fstkit.files import StrPath
from fstkit.grammar.alphabet import Alphabet, nfc, nfd
from fstkit.grammar.declarations import read_alphabet
from fstkit.grammar.entries import Context
from fstkit.grammar.forms import Copy
from fstkit.grammar.includes import Includes
from fstkit.grammar.interpreter.copying import reduplicants
from fstkit.grammar.nodes import Report, as_fields, check_keys
from fstkit.grammar.notation import Notation
from fstkit.grammar.slots import read_slot
from fstkit.machine.machine import Machine
from generator.training_pairs import Pair, parts


def read_templates(path: StrPath, machine: Machine, longest: bool) -> list[Callable[[Pair], list[Pair]]]:
    """Return a function for each type. A type named `ITER` adds the tag `[ITER]` before the root."""
    report = Report()
    types: list[Callable[[Pair], list[Pair]]] = []
    with report:
        includes = Includes(report)
        tree = includes.read(os.fspath(path))
        check_keys(tree, ("letters", "sets", "slots", "include"), report)
        alphabet = read_alphabet(tree, report)
        context = Context(Notation(alphabet, set()), report, files=includes.ranks)
        for key, node in as_fields(tree.get("slots"), "`slots`", "reduplication: {ITER: {copy: C V C}}"):
            for affix in read_slot(key.value, node, frozenset({"prefix"}), context):
                copies = [replace(v.form, longest=longest) for v in affix.variants if isinstance(v.form, Copy)]
                if copies:
                    types.append(partial(_copied, machine, alphabet, copies, f"[{affix.gloss}]"))
    report.finish()
    if not types:
        raise bad_input("this file has no template", "Write `slots: {reduplication: {ITER: {copy: C V C}}}`.", path)
    return types


def _copied(machine: Machine, alphabet: Alphabet, copies: list[Copy], tag: str, pair: Pair) -> list[Pair]:
    pieces = parts(machine, pair)
    index = next((index for index, (_, is_tag) in enumerate(pieces) if not is_tag), None)
    if index is None:
        return []
    word, root = nfd(pair.word), nfd(pieces[index][0])
    start, offset, size = SequenceMatcher(None, word, root, False).find_longest_match()
    if not size:
        return []
    start, end = max(start - offset, 0), start - offset + len(root)
    tags = "".join(tag + text if number == index else text for number, (text, _) in enumerate(pieces))
    found = set()
    for copy in copies:
        if copy.suffixed:
            letters, cut = alphabet.split(word[:end])[::-1], end
        else:
            letters, cut = alphabet.split(word[start:]), start
        found |= {nfc(word[:cut] + "".join(copied) + word[cut:]) for copied in reduplicants(copy, letters)}
    return [Pair(longer, tags, tags, tags) for longer in sorted(found)]
