"""A dictionary entry's allomorphs and variants, as the `form` of a root."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

import regex

from fstkit.dictionaries import DictionaryEntry, ListedAllomorph
from fstkit.dictionaries.environments import grammar_environment
from fstkit.files.yaml_writing import Value
from fstkit.grammar.alphabet import Alphabet, nfc


@dataclass
class FormWriter:
    """Writes forms with a grammar's letters and sets, if there is an `alphabet`.

    `sets` gathers the names of the sets that were used without one.
    """

    alphabet: Alphabet | None
    sets: dict[str, None] = field(default_factory=dict)

    def stray_letter(self, form: str) -> str | None:
        """Return the first letter of a form that the grammar lacks."""
        if not self.alphabet:
            return None
        strays = (letter for letter in self.alphabet.split(form) if letter not in self.alphabet.symbols)
        return next(map(nfc, strays), None)

    def form(self, entry: DictionaryEntry, base: str) -> tuple[Value, list[str]]:
        """Return the form of a root whose usual shape is `base`, and what could not be put into it.

        Conditioned shapes come first. The others vary freely elsewhere, as do those whose environment cannot be used.
        """
        shapes = [*entry.allomorphs, ListedAllomorph(base, entry.environments), *map(ListedAllomorph, entry.variants)]
        conditioned: dict[str, list[str]] = {}
        free: list[str] = []
        left_out = []
        for form, environments in shapes:
            if form != base and (reason := self._unspellable(form)):
                left_out.append(f"the form `{form}` is left out: {reason}")
                continue
            written = [grammar_environment(text, self._letters, self._set_name) for text in environments]
            if None in written:
                left_out.append(f"`{form}` is allowed anywhere: the grammar cannot say `{'; '.join(environments)}`")
            if not written or None in written or "_" in written:
                free.append(form)
                continue
            for environment in filter(None, written):
                conditioned.setdefault(environment, []).append(f"{_escaped(form)} / {environment}")
        groups = list(conditioned.values())
        if free:
            groups.append([_escaped(form) for form in sorted(free, key=lambda form: form != base)])
        members = list(map(_either, groups))
        return members if conditioned else members[0], left_out

    def _unspellable(self, form: str) -> str:
        if in_pieces(form):
            return "it is in two pieces"
        stray = self.stray_letter(form)
        return f"`{stray}` is not among the grammar's letters" if stray else ""

    def _letters(self, spelling: str) -> list[str] | None:
        if not self.alphabet:
            return regex.findall(r"\X", spelling)
        return None if self.stray_letter(spelling) else list(map(nfc, self.alphabet.split(spelling)))

    def _set_name(self, name: str) -> str | None:
        if not self.alphabet:
            self.sets[name] = None
            return name
        alike = (other for other in self.alphabet.sets if other.casefold() == name.casefold())
        return name if name in self.alphabet.sets else next(alike, None)


def in_pieces(form: str) -> bool:
    return "..." in form or "…" in form


def _either(forms: list[str]) -> Value:
    distinct = list(dict.fromkeys(forms))
    return {"either": distinct} if len(distinct) > 1 else distinct[0]


def _escaped(form: str) -> str:
    return re.sub(r"\\|(?<= )/", r"\\\g<0>", form)
