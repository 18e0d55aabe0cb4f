"""What a language can teach a model. A grammar knows its slots and where morphs end, and a compiled file does not."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from fstkit.analyzer.regeneration import edits, regenerator_for
from fstkit.errors import bad_input
from fstkit.grammar.alphabet import nfd
from fstkit.language import Language
from fstkit.machine.analysis import Analysis
from fstkit.neural.morph_units import TrainingExample, aligned, respelled, unaligned
from fstkit.neural.order import Order, grammar_order, observed_order
from fstkit.neural.settings import ENCODER_DECODER, LABELLER, Settings
from generator.training_pairs import MAX_EDITS, Pair, parts


class Teacher:
    """Teaches from a machine alone, by its strings of tags. `architectures` can learn from it, the best first."""

    architectures: tuple[str, ...] = (ENCODER_DECODER,)

    def __init__(self, language: Language) -> None:
        self.language = language

    def examples(self, pairs: Sequence[Pair]) -> list[TrainingExample]:
        """Return what a model should find in each pair's word."""
        made = {pair: self._example(pair) for pair in dict.fromkeys(pairs)}
        return [made[pair] for pair in pairs]

    def order(self, examples: Sequence[TrainingExample]) -> Order:
        """Return the sequences of morphs that a model may write."""
        return observed_order(examples)

    def irregular(self, word: str, gloss: str) -> Analysis | None:
        """Return the analysis that a gloss line gives a word which the machine does not spell so, if it can be one."""
        units = self._example(Pair(word, gloss, gloss, gloss)).units
        if all(unit.spelled for unit in units):
            return None
        return regenerator_for(self.language.machine)(word, units)[0].analysis

    def _example(self, pair: Pair) -> TrainingExample:
        return unaligned(pair.word, parts(self.language.machine, pair))


class GrammarTeacher(Teacher):
    """Teaches from a YAML grammar, with each word cut into its morphs."""

    architectures = (LABELLER, ENCODER_DECODER)

    def order(self, examples: Sequence[TrainingExample]) -> Order:
        return grammar_order(self.language.grammar)

    def irregular(self, word: str, gloss: str) -> Analysis | None:
        def distance(analysis: Analysis) -> int:
            return edits(nfd(analysis.word), nfd(word))

        nearest = min(self.language.machine.generate(gloss), key=distance, default=None)
        return replace(nearest, word=word) if nearest and distance(nearest) <= MAX_EDITS else None

    def _example(self, pair: Pair) -> TrainingExample:
        machine, word = self.language.guesser, nfd(pair.word)
        paths = machine.steps.spell(machine.renderings.symbols(pair.ids))
        if exact := [aligned(path, machine.lexicon) for path in paths if path.text == word]:
            return min(exact)
        nearest = min(paths, key=lambda path: edits(path.text, word), default=None)
        if not nearest or edits(nearest.text, word) > max(MAX_EDITS, len(word) // 2):
            raise bad_input(f"the grammar does not spell `{pair.ids}` as `{pair.word}`", "Sample the pairs again.")
        return respelled(aligned(nearest, machine.lexicon), word)


def teacher_for(language: Language) -> Teacher:
    return GrammarTeacher(language) if language.has_grammar else Teacher(language)


def check_architecture(language: Language, settings: Settings) -> None:
    if settings.architecture not in teacher_for(language).architectures:
        raise bad_input("the labeller needs the morph boundaries of a YAML grammar", "Use `--preset encoder-decoder`.")
