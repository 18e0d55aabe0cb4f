"""Reading a gloss line back: finding every analysis, and so every word, that it names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from fstkit.errors import bad_input, suggest
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.machine.analysis import Analysis, gloss_line
from fstkit.machine.lookup import MAX_PATHS, MAX_WORD_LENGTH
from fstkit.machine.steps import FINISH, Events, Steps, Stretch
from fstkit.machine.symbols import CLOSE, LETTER, MORPH, OPEN, ROOT, Lexicon, RootRecord

JOINERS = "-=~:<>"

Place = tuple[int, str]
"""How much of the line has been read, and the part of a root that has been spelled since."""
Moves = dict[int, list[tuple[Place, str | None]]]
"""For each output symbol that may come next: where it leads, and the name that it read, if it ends a morph."""


class Generator:
    """Glosses may hold joiners themselves, so a line is not split. The machine is walked along every reading of it."""

    def __init__(self, steps: Steps, lexicon: Lexicon) -> None:
        self._steps, self._lexicon = steps, lexicon
        self._affixes: dict[str, list[int]] = {}
        self._by_role: dict[str, list[int]] = {role: [] for role in (LETTER, MORPH, ROOT, OPEN, CLOSE)}
        for number, symbol in enumerate(lexicon.symbols[1:], 1):
            self._by_role[symbol.role].append(number)
            if symbol.role == MORPH and symbol.morph:
                self._affixes.setdefault("" if symbol.morph.kind == "hidden" else symbol.morph.gloss, []).append(number)
        self._roots: dict[str, list[RootRecord]] = {}
        for root in lexicon.roots.values():
            for name in {root.gloss, root.headword, root.headword + root.homonym}:
                self._roots.setdefault(name, []).append(root)
        self._longest = max(map(len, [*self._affixes, *self._roots]), default=0)

    def hint(self, line: str) -> str:
        """Say why a gloss line may name no word."""
        line = nfc(" ".join(line.split()))
        reached = [0]
        for position in reached:
            reached += [end for end, _ in self._names_at(line, position) if end not in reached]
        if rest := line[max(reached) :].strip(JOINERS):
            name = re.split("[-=~<]", rest)[0]
            return f"No morph is glossed `{name}`. {suggest(name, [*filter(None, self._affixes), *self._roots])}"
        if others := sorted(
            {analysis.gloss for word, e, _ in self._walk(line) for analysis in [self._lexicon.decode(word, e)]}
        ):
            return f"Did you mean `{others[0]}`?"
        return "Check the order of the slots, that none that is required is missing, and that the morphs agree."

    def generate(self, line: str) -> list[Analysis]:
        line = nfc(" ".join(line.split()))
        if len(line) > 10 * MAX_WORD_LENGTH:
            raise bad_input(f"`{line[:30]}...` is too long for a gloss line", "Give one word's gloss at a time.")
        found = []
        for count, (word, events, names) in enumerate(self._walk(line)):
            if count == MAX_PATHS:
                raise bad_input(f"`{line}` names more than {MAX_PATHS:,} words", "Look for too many free variants.")
            analysis = self._lexicon.decode(word, events)
            if (
                gloss_line(morph._replace(gloss=name) for morph, name in zip(analysis.morphs, names, strict=True))
                == line
            ):
                found.append(analysis)
        return found

    def _walk(self, line: str) -> Iterator[tuple[str, Events, tuple[str, ...]]]:
        """Yield the text, events and names of each path that has the line's glosses, whatever its joiners."""
        names_at = cache(lambda position: list(self._names_at(line, position)))
        moves_at = cache(lambda place: self._moves(place, names_at(place[0])))
        pending: list[tuple[Stretch, Place, tuple[str, ...]]] = [(Stretch(0), (0, ""), ())]
        while pending:
            path, place, names = pending.pop()
            steps = self._steps[path.target]
            for step in () if line[place[0] :].strip(JOINERS) else steps.get(FINISH, ()):
                yield *path.then(step)[1:], names
            for symbol, moves in moves_at(place).items():
                for step, (after, name) in product(steps.get(symbol, ()), moves):
                    pending.append((path.then(step), after, names if name is None else (*names, name)))

    def _names_at(self, line: str, position: int) -> Iterator[tuple[int, str]]:
        """Yield the end and the text of each gloss or headword that can come next."""
        joiners = len(line[position : position + 3]) - len(line[position : position + 3].lstrip(JOINERS))
        for start in range(position, position + joiners + 1):
            for end in range(start + 1, min(start + self._longest, len(line)) + 1):
                if line[end : end + 1] in JOINERS and (
                    line[start:end] in self._affixes or line[start:end] in self._roots
                ):
                    yield end, line[start:end]

    def _moves(self, place: Place, names: list[tuple[int, str]]) -> Moves:
        position, spelled = place
        moves: Moves = {}
        for end, name in [(position, ""), *names]:
            for number in () if spelled else self._affixes.get(name, ()):
                moves.setdefault(number, []).append(((end, ""), name))
            for root in self._roots.get(name, ()):
                headword = nfd(root.headword)
                for number in self._by_role[ROOT] if headword == spelled else ():
                    if self._lexicon.symbols[number].text == root.homonym:
                        moves.setdefault(number, []).append(((end, ""), name))
                for number in self._by_role[LETTER]:
                    if headword.startswith(longer := spelled + self._lexicon.symbols[number].text):
                        moves[number] = [((position, longer), None)]
        return moves
