"""`why`: the derivations of a word, or the likeliest reasons that it has none.

>>> why("turkish", "kedilerde").explanations[0].obstacles[0].cause
'the lexicon has no root `kedi`'
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from fstkit.errors import InputError, bad_input
from fstkit.files import StrPath
from fstkit.grammar.alphabet import nfc
from fstkit.grammar.interpreter.building import Step
from fstkit.language import Language, LanguageLike, open_language
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine
from fstkit.workbench.phrases import quoted
from fstkit.workbench.suggestions import typed_form, unquoted
from fstkit.workbench.why.corpus_words import CorpusWords
from fstkit.workbench.why.obstacles import Diagnosis, Explanation, Obstacle
from fstkit.workbench.why.repairs import repaired
from fstkit.workbench.why.retracing import retracer_of
from fstkit.workbench.why.typos import MAX_EDITS, dead_end, stray_letters, typo, words_at

if TYPE_CHECKING:
    from fstkit.workbench.why.diagnosing import Diagnostician

SHOWN_WITNESSES = 3


class Derivation(NamedTuple):
    """A compiled grammar has analyses without `steps`."""

    analysis: Analysis
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Why:
    """A word has `derivations` or else `explanations`, best first. `gave_up` says that the search was cut short."""

    word: str
    derivations: tuple[Derivation, ...] = ()
    explanations: tuple[Explanation, ...] = ()
    gave_up: bool = False


def why(grammar: LanguageLike, word: str, *, limit: int = 3, corpus: StrPath | None = None) -> Why:
    """Return a word's derivations, or at most `limit` explanations of why it has none.

    The other words of a `corpus` tell which morphs are common, and which unknown roots recur.
    """
    language = open_language(grammar)
    word = nfc(unquoted(language.machine, word))
    if not typed_form(language.machine, word):
        raise bad_input("the word is empty", "Give a word to explain.")
    explainer = Explainer(language, CorpusWords(language.machine, corpus)) if corpus else _plain_explainer(language)
    analyses = language.machine.analyze(word)
    if analyses:
        return Why(word, tuple(_derivation(language, analysis) for analysis in analyses))
    diagnoses, gave_up = explainer.diagnose(word, limit=limit)
    return Why(word, explanations=tuple(_finished(language, diagnosis) for diagnosis in diagnoses), gave_up=gave_up)


def _finished(language: Language, diagnosis: Diagnosis) -> Explanation:
    explanation = repaired(language, diagnosis)
    if not diagnosis.witnesses:
        return explanation
    [obstacle] = explanation.obstacles
    cause = f"{obstacle.cause}; it would also give {quoted(diagnosis.witnesses, most=SHOWN_WITNESSES)}"
    return explanation._replace(obstacles=(obstacle._replace(cause=cause),))


def _derivation(language: Language, analysis: Analysis) -> Derivation:
    draft = retracer_of(language).draft(analysis) if language.has_grammar else None
    return Derivation(analysis, draft.steps if draft else ())


@lru_cache(maxsize=2)
def _plain_explainer(language: Language) -> Explainer:
    return Explainer(language)


class Explainer:
    """Explains any number of words that have no analysis, in the light of one corpus or of none."""

    def __init__(self, language: Language, corpus: CorpusWords | None = None) -> None:
        self._language, self._corpus = language, corpus

    @cached_property
    def diagnostician(self) -> Diagnostician:
        from fstkit.workbench.why.diagnosing import Diagnostician

        return Diagnostician(self._language, self._corpus)

    def diagnose(self, word: str, *, limit: int) -> tuple[list[Diagnosis], bool]:
        """Return the likeliest diagnoses, and whether the search was cut short."""
        language, typed = self._language, typed_form(self._language.machine, word)
        varieties = [Diagnosis(0.0, explanation) for explanation in self._in_other_varieties(word)]
        if len(varieties) >= limit:
            return varieties[:limit], False
        gave_up = False
        if stray := stray_letters(language, typed):
            likely = [Diagnosis(0.0, stray)]
        elif language.has_grammar:
            likely, gave_up = self.diagnostician.diagnose(word, typed, alone=limit == 1)
        else:
            likely = [Diagnosis(0.0, self._by_machine(typed))]
        if varieties:  # then the word is known, and so are its parts
            likely = [found for found in likely if not found.explanation.obstacles[0].kind.startswith("unknown")]
        return (varieties + likely)[:limit], gave_up

    def _by_machine(self, typed: str) -> Explanation:
        for edits in range(1, MAX_EDITS + 1):
            if near := words_at(self._language, typed, edits):
                return typo(self._language, typed, near)
        return dead_end(self._language, typed)

    @cached_property
    def _varieties(self) -> list[tuple[str, Machine]]:
        """The names and machines of the other varieties that can be built. The grammar itself has no name."""
        if not self._language.has_grammar:
            return []
        grammar, others = self._language.grammar, []
        for name in ("", *grammar.varieties):
            if name != grammar.variety:
                with suppress(InputError):
                    recipe = self._language.recipe._replace(variety=name)
                    others.append((name, self._language.variant(recipe)))
        return others

    def _in_other_varieties(self, word: str) -> list[Explanation]:
        found = []
        for name, machine in self._varieties:
            for analysis in machine.analyze(word)[:1]:
                cause = f"this is a word of the variety `{name}`" if name else "this is a word without `--variety`"
                instead = self._language.machine.realize(analysis.ids)
                obstacle = Obstacle("variety", name, cause)
                found.append(Explanation(analysis.segmentation, analysis.gloss, (obstacle,), tuple(instead)))
        return found
