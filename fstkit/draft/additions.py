"""Proposing what an existing grammar needs for new words, in a file that it can include.

Each missing root is tried in every template and class, and each missing affix in every slot, by building the grammar
with all of these candidates. The fewest that explain the words are kept, so the grammar's own rules decide.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from fstkit.compiler.recipes import Recipe
from fstkit.draft.gloss_categories import category_of
from fstkit.draft.letter_finding import notation
from fstkit.draft.sketch import DraftMorph, Evidence, Finding, Lexeme, Shape, StemShape
from fstkit.draft.stated import Statements, gloss_key
from fstkit.draft.texts.attested import Attested, WordPart
from fstkit.draft.trial import build_files, gloss_items, own_analyses
from fstkit.draft.writer import GRAMMAR, document, morph_lines, root_lines, words_section
from fstkit.draft.yaml_layout import Line
from fstkit.grammar.model import Grammar
from fstkit.machine.analysis import Analysis
from fstkit.orthography.letters import nfc

CANDIDATES = "candidates.yaml"


class NewEntry(NamedTuple):
    """A root, with its class, or an affix, with its slot and side."""

    gloss: str
    form: str
    headword: str = ""
    inflection: str = ""
    slot: str = ""
    side: str = "root"
    lead: str = ""


@dataclass
class Additions:
    """New roots, new morphs by slot, the words that they explain, and those that they do not."""

    roots: list[Lexeme] = field(default_factory=list)
    slots: dict[str, list[DraftMorph]] = field(default_factory=dict)
    words: dict[str, list[str]] = field(default_factory=dict)
    unexplained: list[Finding] = field(default_factory=list)


def propose(
    path: Path, grammar: Grammar, words: Sequence[Attested], statements: Statements, *, recipe: Recipe
) -> Additions:
    """Find the roots and affixes that the grammar at `path` lacks for these words and dictionary entries."""
    search = _TrialBuilds(path, grammar, recipe)
    missing = search.unexplained(words, Additions())
    roots = _root_candidates(missing, grammar)
    options = search.options(missing, roots)
    if affixes := _affix_candidates([word for word in missing if not options[word]], grammar):
        options = search.options(missing, roots + affixes)
    proposal = _entries(_choose(options, grammar), grammar)
    _add_stated(proposal, statements, grammar)
    left = set(search.unexplained(missing, proposal))
    tested = {example.word for example in grammar.words}
    for word in missing:
        if word in left:
            remark = "no new root or affix explains it: it may need a rule or a slot"
            proposal.unexplained.append(Finding(word.example, remark, word.source))
        elif word.form not in tested and search.lines[word]:
            proposal.words.setdefault(word.form, []).append(search.lines[word])
    return proposal


def additions_text(proposal: Additions, grammar: Grammar, heading: str = "") -> str:
    forms = [shape.form for root in proposal.roots for shape in root.shapes or [StemShape(root.headword)]]
    forms += [variant.form for root in proposal.roots for variant in root.variants]
    forms += [s.prefix + " " + s.suffix for morphs in proposal.slots.values() for m in morphs for s in m.shapes]
    letters = {letter for form in forms for letter in grammar.alphabet.split(form)} - grammar.alphabet.symbols
    name = next(
        name for n in range(len(grammar.alphabet.sets) + 1) if (name := f"New{n or ''}") not in grammar.alphabet.sets
    )
    new = Line(name, " ".join(notation(nfc(letter)) for letter in sorted(letters)), "move each to its set")
    slots = [Line(slot, children=_morph_lines(slot, morphs, grammar)) for slot, morphs in proposal.slots.items()]
    sections = [
        Line("letters", children=[new] if letters else []),
        Line("slots", children=slots),
        Line("roots", children=_root_lines(proposal.roots, grammar)),
        words_section(proposal.words),
    ]
    return document([section for section in sections if section.children] or [Line("roots", {})], heading)


def _root_lines(roots: Sequence[Lexeme], grammar: Grammar) -> list[Line]:
    taken = Counter[str]()
    for root in grammar.roots:
        taken[nfc(root.headword)] = max(taken[nfc(root.headword)], int(root.homonym.lstrip("/") or 1))
    return root_lines(roots, taken)


def _morph_lines(slot: str, morphs: Sequence[DraftMorph], grammar: Grammar) -> list[Line]:
    taken = Counter[str]()
    for affix in grammar.slots[slot]:
        gloss, _, number = affix.name.rpartition("/")
        gloss, number = (gloss, number) if number.isdecimal() else (affix.name, "1")
        taken[gloss] = max(taken[gloss], int(number))
    return morph_lines(morphs, taken)


Option = dict[NewEntry, str]
"""The candidates that one analysis uses, each with its template if it is a root."""


class _TrialBuilds:
    """Builds the grammar with additions. `lines` has the gloss line of each word that the last build explained."""

    def __init__(self, path: Path, grammar: Grammar, recipe: Recipe) -> None:
        self._path, self._grammar, self._recipe = path, grammar, recipe
        self.lines: dict[Attested, str] = {}

    def _analyses(self, words: Sequence[Attested], proposal: Additions) -> dict[Attested, list[Analysis]]:
        main = document([Line("include", [str(self._path.resolve()), CANDIDATES])])
        machine = build_files({GRAMMAR: main, CANDIDATES: additions_text(proposal, self._grammar)}, self._recipe)
        analyses = own_analyses(machine, [word.form for word in words])
        return {word: [one for one in analyses[word.form] if _agrees(word, one)] for word in words}

    def unexplained(self, words: Sequence[Attested], proposal: Additions) -> list[Attested]:
        found = self._analyses(words, proposal)
        self.lines = {word: analyses[0].gloss for word, analyses in found.items() if analyses}
        return [word for word in words if not found[word]]

    def options(self, words: Sequence[Attested], candidates: Sequence[NewEntry]) -> dict[Attested, list[Option]]:
        if not candidates:
            return {word: [] for word in words}
        templates = [template.name for template in self._grammar.templates if template.name]
        proposal = Additions()
        # A candidate is known again in an analysis by its number, which it carries as its tag.
        for number, candidate in enumerate(candidates):
            tag = {"tag": f"candidate {number}"}
            if candidate.slot:
                proposal.slots.setdefault(candidate.slot, []).append(replace(_morph(candidate), features=tag))
            else:
                proposal.roots.append(replace(_lexeme(candidate, templates), features=tag))
        by_tag = {f"candidate {number}": candidate for number, candidate in enumerate(candidates)}
        return {
            word: [{by_tag[m.tag]: m.template for m in one.morphs if m.tag in by_tag} for one in analyses]
            for word, analyses in self._analyses(words, proposal).items()
        }


def _agrees(word: Attested, analysis: Analysis) -> bool:
    """Say whether an analysis has the word's glosses. A table's word has its lemma in place of its root's gloss."""
    items = gloss_items(analysis.gloss)
    if word.root.gloss == word.root.headword == analysis.lemma:
        items = [word.root.gloss if item == analysis.root.gloss else item for item in items]
    return items == gloss_items(word.gloss)


def _root_candidates(words: Iterable[Attested], grammar: Grammar) -> list[NewEntry]:
    known = {(nfc(root.headword), gloss) for root in grammar.roots for gloss in (root.gloss, root.headword)}
    forms: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for root in (word.root for word in words):
        if (root.headword, root.gloss) not in known:
            forms[root.headword, root.gloss][root.piece] += 1
    return [
        NewEntry(gloss, form, headword, inflection)
        for (headword, gloss), pieces in forms.items()
        for form in dict.fromkeys([headword, *(piece for piece, _ in pieces.most_common(2))])
        for inflection in ("", *grammar.classes)
    ]


def _affix_candidates(words: Iterable[Attested], grammar: Grammar) -> list[NewEntry]:
    """Offer each affix to the slots on its side. A new shape of a known affix has to be seen twice."""
    slots: dict[str, dict[str, None]] = {"prefix": {}, "suffix": {}}
    for template in grammar.templates:
        for at, position in enumerate(template.positions):
            if position.slot in grammar.slots:
                slots["prefix" if at < template.root_index else "suffix"][position.slot] = None
    homes = {(affix.gloss, slot) for slot, affixes in grammar.slots.items() for affix in affixes}
    counts = Counter[WordPart]()
    for word in words:
        for part in word.parts:
            if part.side != "root" and part.piece and part.joiner != "<":
                counts[WordPart(part.gloss, piece=part.piece, lead=part.lead, side=part.side)] += word.count
    found = []
    for part, count in counts.items():
        own = [slot for slot in slots[part.side] if (part.gloss, slot) in homes]
        if count > 1 or not own:
            candidate = NewEntry(part.gloss, part.piece, side=part.side, lead=part.lead)
            found += [candidate._replace(slot=slot) for slot in own or slots[part.side]]
    return found


def _choose(options: Mapping[Attested, Sequence[Option]], grammar: Grammar) -> dict[Attested, Option]:
    """Take for each word the option that adds least, and then the one that most other words could use."""
    support = Counter(candidate for found in options.values() for candidate in {c for one in found for c in one})
    sizes = Counter(root.inflection for root in grammar.roots) + Counter(t for r in grammar.roots for t in r.templates)
    kin = Counter((category_of(a.gloss), slot) for slot, affixes in grammar.slots.items() for a in affixes)
    taken: set[NewEntry] = set()

    def cost(option: Option) -> tuple[int, int, int, int]:
        new = [candidate for candidate in option if candidate not in taken]
        kinship = sum(kin[category_of(candidate.gloss), candidate.slot] for candidate in new)
        size = sum(sizes[name] for c, template in option.items() if not c.slot for name in (template, c.inflection))
        return sum(2 if c.slot else 1 for c in new), -sum(support[candidate] for candidate in new), -kinship, -size

    chosen = {}
    for word in sorted(options, key=lambda word: -len(word.parts)):
        if options[word]:
            chosen[word] = min(options[word], key=cost)
            taken.update(chosen[word])
    return chosen


def _entries(chosen: Mapping[Attested, Option], grammar: Grammar) -> Additions:
    uses: defaultdict[NewEntry, dict[Attested, str]] = defaultdict(dict)
    for word, option in chosen.items():
        for candidate, template in option.items():
            uses[candidate][word] = template
    proposal = Additions()
    for candidate, words in sorted(uses.items()):
        evidence = Evidence(len(words), next(iter(words)).form)
        if candidate.slot:
            weight = max((affix.weight for affix in grammar.slots[candidate.slot]), default=0.0)
            morph = replace(_morph(candidate), evidence=evidence, weight=weight)
            proposal.slots.setdefault(candidate.slot, []).append(morph)
        else:
            root = _lexeme(candidate, list(filter(None, dict.fromkeys(words.values()))))
            proposal.roots.append(replace(root, evidence=evidence))
    return proposal


def _add_stated(proposal: Additions, statements: Statements, grammar: Grammar) -> None:
    """Add the dictionaries' new roots whose part of speech is a template, and their new affixes that have a slot."""
    templates = {template.name for template in grammar.templates}
    known = {(nfc(root.headword), gloss_key(root.gloss)) for root in grammar.roots}
    known |= {(root.headword, gloss_key(root.gloss)) for root in proposal.roots}
    for stated in statements.roots:
        root = stated.lexeme
        if not known.isdisjoint(product([root.headword], stated.glosses)):
            continue
        names = [name for name in root.templates if name in templates]
        if names or "" in templates:
            inflection = root.inflection if root.inflection in grammar.classes else ""
            proposal.roots.append(replace(root, templates=names, inflection=inflection))
        else:
            proposal.unexplained.append(Finding(root.headword, "no template is named for its part of speech"))
    weight = max((root.weight for root in grammar.roots), default=0.0)
    proposal.roots = [replace(root, weight=weight) for root in proposal.roots]
    glosses = {gloss_key(m.gloss) for slots in (grammar.slots, proposal.slots) for ms in slots.values() for m in ms}
    for affix in statements.affixes:
        slot = affix.slot or category_of(affix.morph.gloss)
        if gloss_key(affix.morph.gloss) in glosses:
            continue
        if slot in grammar.slots:
            shapes = [replace(shape, environment="") if not shape.infix else shape for shape in affix.morph.shapes]
            morph = replace(affix.morph, shapes=shapes, free=True, classes=[], template="")
            proposal.slots.setdefault(slot, []).append(morph)
        else:
            proposal.unexplained.append(Finding(affix.morph.gloss, "no slot is named for this affix of the dictionary"))


def _lexeme(candidate: NewEntry, templates: list[str]) -> Lexeme:
    return Lexeme(
        headword=candidate.headword,
        gloss=candidate.gloss,
        shapes=[StemShape(candidate.form)],
        inflection=candidate.inflection,
        templates=templates,
    )


def _morph(candidate: NewEntry) -> DraftMorph:
    shape = Shape(prefix=candidate.form) if candidate.side == "prefix" else Shape(candidate.lead, candidate.form)
    return DraftMorph(gloss=candidate.gloss, shapes=[shape])
