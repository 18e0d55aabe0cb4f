"""What to add to a grammar next, by the tokens of a corpus that it gains."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from fstkit.grammar.alphabet import nfc
from fstkit.grammar.model import Root
from fstkit.workbench.phrases import quoted
from fstkit.workbench.places import place
from fstkit.workbench.why.obstacles import Diagnosis, Obstacle

NO_GAP = ("typo", "variety")
"""These causes call for no change to the grammar."""


class NextStep(NamedTuple):
    """An addition, and the `words` that it gains beyond the steps before it. `kind` and `subject` are an obstacle's."""

    kind: str
    subject: str
    advice: str
    tokens: int = 0
    words: tuple[str, ...] = ()


def next_steps(
    diagnoses: Mapping[str, Diagnosis], counts: Counter[str], gained_by: Callable[[Root], Iterable[str]]
) -> list[NextStep]:
    """Turn the diagnoses of some missing words into steps, each time taking the one that gains most of what is left."""
    gains: dict[NextStep, set[str]] = {}
    for word, diagnosis in diagnoses.items():
        obstacle, *others = diagnosis.explanation.obstacles
        if others or obstacle.kind in NO_GAP:
            continue
        root = diagnosis.new_root
        step = NextStep(obstacle.kind, obstacle.subject, _root_advice(root) if root else _advice(obstacle))
        if step not in gains:
            gains[step] = set(gained_by(root) if root else ())
        gains[step].add(word)
    steps = []
    while gains:
        best = max(gains, key=lambda step: sum(map(counts.__getitem__, gains[step])))
        words = sorted(gains.pop(best), key=lambda word: (-counts[word], word))
        steps.append(best._replace(tokens=sum(map(counts.__getitem__, words)), words=tuple(words)))
        gains = {step: left for step, own in gains.items() if (left := own.difference(words))}
    return steps


def _root_advice(root: Root) -> str:
    forms = [nfc("".join(allomorph.letters)) for allomorph in root.allomorphs]
    keys = {
        "forms": forms if len(forms) > 1 else [],
        "template": root.templates,
        "class": [root.inflection] if root.inflection else [],
        "marks": root.marks,
    }
    details = ", ".join(f"{key} {quoted(values)}" for key, values in keys.items() if values)
    return f"the root `{root.name}` ({details})" if details else f"the root `{root.name}`"


def _advice(obstacle: Obstacle) -> str:
    if obstacle.kind.startswith("unknown "):
        return f"the {obstacle.kind.removeprefix('unknown ')} `{obstacle.subject}`"
    source = next(filter(None, obstacle.sources), None)
    named = f"{obstacle.kind} `{obstacle.subject}`" if obstacle.subject else obstacle.kind
    return f"a change at {place(source)} ({named})" if source else f"a change ({named})"
