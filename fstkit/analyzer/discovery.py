"""Proposing lexicon entries from the guesses that a corpus supports."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import yaml

from fstkit.analyzer.combined import Analyzer
from fstkit.analyzer.learning import learn
from fstkit.analyzer.weighing import bare_cases
from fstkit.compiler.cache import needs_grammar
from fstkit.grammar.model import ROOT, Grammar

LEAST_SUPPORT, LEAST_CONFIDENCE = 0.5, 0.05
BEST_WORDS, SHOWN_WORDS = 3, 8
RESERVED = re.compile(r"[-=#*_,+(){}<>/.\\∅]")

HEADING = """\
# Entries that fstkit proposes from a corpus. No one has checked them.
# Delete the wrong ones, give the others a gloss and their features, and move them to your lexicon.
"""


@dataclass
class Proposal:
    """`key` is `ROOT`, `ROOT.template` or a slot. `words` and `classes` share out the support, which is in words."""

    key: str
    headword: str
    is_listed: bool
    words: dict[str, float] = field(default_factory=dict)
    classes: dict[str, float] = field(default_factory=dict)

    @property
    def support(self) -> float:
        return sum(self.words.values())

    @property
    def confidence(self) -> float:
        """The mean confidence of its best words. Further words would add little, and would favour what is frequent."""
        return sum(sorted(self.words.values())[-BEST_WORDS:]) / BEST_WORDS

    @property
    def inflection(self) -> str:
        return max(self.classes, key=self.classes.__getitem__)

    @property
    def note(self) -> str:
        shown = ", ".join(sorted(self.words, key=lambda word: -self.words[word])[:SHOWN_WORDS])
        return f"confidence {self.confidence:.2f}, from {shown}{', ...' if len(self.words) > SHOWN_WORDS else ''}"


def discover(analyzer: Analyzer, words: Sequence[str], *, limit: int | None = None) -> list[Proposal]:
    """Return proposals from a corpus's distinct words: new morphs, best first, and then listed ones used otherwise.

    `limit` is how many of each kind to return at most.
    """
    language = analyzer.language
    if not analyzer.statistics.weights:
        analyzer = Analyzer(language, learn(language, words))
    if not analyzer.scales:
        raise needs_grammar(language.path)
    guesser = analyzer.scales.guesser
    unknown = [word for word, found in zip(words, language.machine.analyze_many(words), strict=True) if not found]
    cases = bare_cases(guesser, unknown)
    weighed = analyzer.weigh(cases, analyzer.scales.siblings(cases), capitals=())
    listed = {(entry.key, entry.text) for entry in guesser.resemblance.listed}
    proposals: dict[tuple[str, str], Proposal] = {}
    for case, guesses in zip(cases, weighed, strict=True):
        fitting = {candidate.headword for candidate in case.candidates}  # the model alone may read any spelling
        for guess, confidence in guesses:
            entry = guess.candidates[0].headword
            if entry and entry in fitting and confidence >= LEAST_CONFIDENCE:
                name = entry.key, entry.text
                proposal = proposals.setdefault(name, Proposal(*name, name in listed))
                proposal.words[case.word] = min(proposal.words.get(case.word, 0.0) + confidence, 1.0)
                proposal.classes[entry.inflection] = proposal.classes.get(entry.inflection, 0.0) + confidence
    supported = (proposal for proposal in proposals.values() if proposal.support >= LEAST_SUPPORT)
    ranked = sorted(
        supported, key=lambda proposal: (-round(proposal.confidence, 2), -proposal.support, proposal.headword)
    )
    new = [proposal for proposal in ranked if not proposal.is_listed]
    return new[:limit] + [proposal for proposal in ranked if proposal.is_listed][:limit]


def as_lexicon(grammar: Grammar, proposals: Sequence[Proposal]) -> str:
    """Return YAML that a grammar can include. Morphs that it already lists are mentioned in comments."""
    roots: dict[str, dict[str, str]] = {}
    slots: dict[str, dict[str, dict[str, str]]] = {}
    remarks = ""
    taken = {entry.name for entry in (*grammar.roots, *(a for affixes in grammar.slots.values() for a in affixes))}
    for proposal in proposals:
        form = RESERVED.sub(r"\\\g<0>", proposal.headword)
        entry = {"class": proposal.inflection} if proposal.inflection else {}
        if proposal.is_listed or form in roots or (proposal.headword in taken and proposal.key.startswith(ROOT)):
            remarks += f"# {proposal.headword}{''.join(f', class {c}' for c in entry.values())}: {proposal.note}\n"
        elif proposal.key.startswith(ROOT):
            template = proposal.key.partition(".")[2]
            roots[form] = entry | ({"template": template} if template else {}) | {"note": proposal.note}
        else:
            written = f"{form}-" if _is_prefix(grammar, proposal.key) else f"-{form}"
            slots.setdefault(proposal.key, {})[proposal.headword] = {"form": written, "note": proposal.note}
    sections = {name: section for name, section in (("roots", roots), ("slots", slots)) if section}
    text = yaml.safe_dump(sections, allow_unicode=True, sort_keys=False, default_flow_style=None, width=1000)
    lexicon = HEADING + text if sections else HEADING
    if remarks:
        lexicon += f"\n# Listed already, but used with another class or other features:\n{remarks}"
    return lexicon


def _is_prefix(grammar: Grammar, slot: str) -> bool:
    return any(p.slot == slot for t in grammar.templates for p in t.positions[: t.root_index])
