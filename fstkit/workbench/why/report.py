"""A `Why` as text for the terminal, and as JSON."""

from __future__ import annotations

from typing import Any

from fstkit.grammar.interpreter.tapes import shown
from fstkit.language import Language
from fstkit.workbench.phrases import columns, counted, listed
from fstkit.workbench.places import place
from fstkit.workbench.why.explaining import Why
from fstkit.workbench.why.obstacles import Obstacle

GAVE_UP = "The search was cut short, so there may be a better explanation."


def as_json(language: Language, result: Why) -> dict[str, Any]:
    def obstacle_json(obstacle: Obstacle) -> dict[str, Any]:
        sources = filter(None, dict.fromkeys(obstacle.sources))
        lines = [{"place": place(source), "text": language.quote(source)} for source in sources]
        return {"kind": obstacle.kind, "subject": obstacle.subject, "cause": obstacle.cause, "sources": lines}

    derivations = [
        {
            "segmentation": analysis.segmentation,
            "gloss": analysis.gloss,
            "origin": analysis.origin,
            "steps": [
                {
                    "kind": kind,
                    "name": name,
                    "gloss": gloss,
                    "text": text,
                    "result": shown(tape),
                    "place": place(source),
                }
                for kind, name, gloss, text, tape, source, *_ in steps
            ],
        }
        for analysis, steps in result.derivations
    ]
    explanations = [
        {
            "segmentation": segmentation,
            "gloss": gloss,
            "obstacles": list(map(obstacle_json, obstacles)),
            "instead": [{"word": analysis.word, "gloss": analysis.gloss} for analysis in instead],
        }
        for segmentation, gloss, obstacles, instead in result.explanations
    ]
    return {"word": result.word, "derivations": derivations, "explanations": explanations, "gave_up": result.gave_up}


def as_text(language: Language, result: Why) -> str:
    found = as_json(language, result)
    count = len(result.derivations)
    lines = [f"{result.word} has {counted(count, 'analysis', 'analyses') if count else 'no analysis'}."]
    for number, derivation in enumerate(found["derivations"], 1):
        origin = "" if derivation["origin"] == "grammar" else f"  ({derivation['origin']})"
        lines += ["", f"{number}. {derivation['segmentation']}  {derivation['gloss']}{origin}"]
        lines += columns([_step_row(step) for step in derivation["steps"]], "   ")
    for number, explanation in enumerate(found["explanations"], 1):
        heading = f"{explanation['segmentation']}  {explanation['gloss']}" if explanation["gloss"] else result.word
        lines += ["", f"{number}. {heading}", *_explanation_lines(explanation)]
    if count and not language.has_grammar:
        lines += ["", "A compiled grammar keeps no record of its steps. Name the YAML file to see them."]
    if result.gave_up:
        lines += ["", GAVE_UP]
    return "\n".join(lines)


def _step_row(step: dict[str, str]) -> list[str]:
    name = f"rule {step['name']}" if step["kind"] == "rule" else f"{step['name']} {step['gloss']}"
    return [name, step["text"], step["result"], step["place"]]


def _explanation_lines(explanation: dict[str, Any]) -> list[str]:
    lines = []
    for obstacle in explanation["obstacles"]:
        lines.append(f"   {obstacle['kind'].capitalize()}: {obstacle['cause']}.")
        lines += columns([[source["place"], source["text"]] for source in obstacle["sources"]], "     ")
    instead = listed((f"{other['word']} ({other['gloss']})" for other in explanation["instead"]), "or")
    if instead:
        lines.append(f"   The grammar has {instead}.")
    return lines
