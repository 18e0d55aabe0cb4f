"""Whether a model still fits a grammar. Entries of the open classes, glosses and notes may change, and the rest not."""

from __future__ import annotations

from pathlib import Path

from fstkit.analyzer.statistics import Statistics, fingerprint, keys_of
from fstkit.compiler.guessing import open_shapes
from fstkit.errors import bad_input
from fstkit.files import shell_quoted
from fstkit.grammar.model import Affix
from fstkit.grammar.sound_changes import Rule
from fstkit.language import GrammarLanguage, Language

SHOWN = 3


def digests_of(language: Language) -> dict[str, str]:
    """Return a digest of each part of a grammar that a model learns, by its name. Slots that are left out count."""
    if not isinstance(language, GrammarLanguage):
        return {}
    if language.recipe.without:
        language = GrammarLanguage(language.path, language.recipe._replace(without=()))
    grammar = language.grammar
    parts: dict[str, object] = {"the rules": [_rule(rule) for rule in grammar.rules]}
    for template in grammar.templates:
        name = f"the template `{template.name}`" if template.name else "the template"
        parts[name] = [(position.slot, position.optional) for position in template.positions]
    for slot in {affix.slot for affix in grammar.affixes} - open_shapes(grammar).keys():
        parts[f"the slot `{slot}`"] = sorted({_affix(affix) for affix in grammar.slots[slot] if not affix.is_piece})
    return {name: fingerprint(repr(part)) for name, part in sorted(parts.items())}


def _affix(affix: Affix) -> str:
    forms = [" ".join(variant.text.split()) for variant in affix.variants]
    return repr((affix.name, forms, affix.derives, affix.becomes, sorted(affix.classes or ())))


def _rule(rule: Rule) -> object:
    lines = [" ".join(change.text.split()) for change in rule.changes]
    return lines, rule.direction, rule.optional, rule.within_morph


def check_fit(language: Language, statistics: Statistics, folder: Path) -> None:
    """Refuse a model that was made for another grammar, or for other slots or rules."""
    keys = keys_of(language.machine)
    if 2 * len(keys.intersection(statistics.keys)) < len(statistics.keys):
        cause = "this model was made for another grammar: most of its morphs are not in this one"
        raise bad_input(cause, f"Name that grammar, or run {_command(language, folder)}.", folder)
    if language.machine.is_imported and not statistics.is_unfitted:
        gone = sorted(key for key in set(statistics.keys) - keys if key in statistics.slots)
        changed = [f"the tag `{key}`" for key in gone]
    else:
        now = digests_of(language) if statistics.digests else {}
        names = sorted(now.keys() | statistics.digests.keys()) if now else []
        changed = [name for name in names if now.get(name) != statistics.digests.get(name)]
    if changed:
        listed = ", ".join(changed[:SHOWN]) + (", and more" if len(changed) > SHOWN else "")
        cause = f"this model no longer fits the grammar, which has changed in {listed}"
        raise bad_input(cause, f"Run {_command(language, folder)}.", folder)


def _command(language: Language, folder: Path) -> str:
    words = ["fstkit bootstrap", shell_quoted(language.path) if language.path else "GRAMMAR"]
    if language.recipe.variety:
        words += ["--variety", shell_quoted(language.recipe.variety)]
    if language.recipe.invert:
        words.append("--invert")
    return f"`{' '.join(words)} -o {shell_quoted(folder)}`, with the `--corpus` that you gave before"
