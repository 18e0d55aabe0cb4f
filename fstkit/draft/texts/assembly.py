"""Putting the slots, shapes, classes and costs together as a sketch's morphs and roots."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import log, sqrt
from typing import NamedTuple

from fstkit.draft.gloss_categories import unused_name
from fstkit.draft.phonology.contexts import EDGE
from fstkit.draft.sketch import DraftMorph, Evidence, Finding, InflectionClass, Lexeme, Shape, Sketch, Slot, StemShape
from fstkit.draft.texts.allomorphy import Allomorphy
from fstkit.draft.texts.attested import PATTERN, Attested, Sign, WordPart
from fstkit.draft.texts.conjugations import Conjugation, Ending
from fstkit.draft.texts.cooccurrence import NAME, paired_halves
from fstkit.draft.texts.costs import Costs, importance
from fstkit.draft.texts.word_structure import WordStructure

# A shape that occurs once is a slip in an affix that has this many words.
WELL_KNOWN = 30
# An affix that is seen in one word is rare in a corpus of this many, and one in two words in four times as many.
LARGE_CORPUS = 1000
# An affix's shapes that the rules do not give are among its main ones if they are in this share of its words.
MAIN_SHARE = 0.15
# A root's shape is tied to an affix if it is seen with that affix, and only so, in this many words.
MIN_FOR_STEM = 2
# An affix's irregular shape is kept to its roots if they are this few, and each has such shapes in this many
# words, which are this share of all its words.
FEW_ROOTS, MIN_FOR_EXCEPTION, MOSTLY = 3, 4, 0.75
# Shapes are about as frequent if the commoner has less than this many times the words.
ALIKE = 2
# A variant of up to this many characters would be found all over if it could stand anywhere.
SHORT = 3


class Occurrence(NamedTuple):
    """A morph in a word, with its underlying shape there and the underlying letters on either side."""

    word: Attested
    part: WordPart
    ending: Ending
    is_regular: bool
    before: str
    after: str


@dataclass(frozen=True)
class Findings:
    """What the steps have found. `nonlinear` has the shapes of the copies and infixes."""

    structure: WordStructure
    allomorphy: Allomorphy
    nonlinear: Mapping[Sign, list[Shape]]
    conjugations: Sequence[Conjugation]
    exclusions: Mapping[Sign, list[str]] = field(default_factory=dict)


def add_morphs_and_roots(sketch: Sketch, found: Findings) -> None:
    assembler = _Assembler(sketch, found)
    slots = found.structure.slots
    prefixes = [name for name in reversed(slots) if slots[name][0].side == "prefix"]
    for name in dict.fromkeys([*prefixes, *slots]):
        sketch.slots[name] = assembler.slot(slots[name])
    roots = sorted({word.root.sign for word in found.structure.words}, key=lambda sign: (sign.headword, sign))
    sketch.roots = [lexeme for sign in roots for lexeme in assembler.lexemes(sign)]


class _Assembler:
    def __init__(self, sketch: Sketch, found: Findings) -> None:
        self.sketch, self.found = sketch, found
        self.costs = Costs(found.structure)
        self.halves = paired_halves(found.structure.layers)
        self.names = {*found.structure.slots, *(layers[0].kind for layers in found.structure.words.values())}
        self.headwords = Counter(word.root.headword for word in found.structure.words)
        self.hosts: defaultdict[Sign, Counter[str]] = defaultdict(Counter)
        for layer in found.structure.layers:
            for sign in layer.affixes:
                self.hosts[sign][layer.kind] += 1
        self.uses: defaultdict[Sign, list[Occurrence]] = defaultdict(list)
        for word in found.structure.words:
            realised = found.allomorphy.realisations[word]
            row, start = [EDGE, *(letter for letters, _ in realised for letter in letters), EDGE], 1
            for part, (letters, is_regular) in zip(word.parts, realised, strict=True):
                ending, end = Ending(part.lead, "".join(letters)), start + len(letters)
                self.uses[part.sign].append(Occurrence(word, part, ending, is_regular, row[start - 1], row[end]))
                start = end
        affixes = (use for sign, uses in self.uses.items() if sign.side != "root" for use in uses)
        self.irregular_words = {use.word for use in affixes if not use.is_regular}
        self.conjugations = {self._add_class(conjugation): conjugation for conjugation in found.conjugations}
        self.class_of = {host: name for name, conjugation in self.conjugations.items() for host in conjugation.members}

    def _add_class(self, conjugation: Conjugation) -> str:
        """Name a class for its commonest member, as grammars do."""
        model = max(conjugation.members, key=lambda sign: (sign.side == "root", len(self.uses[sign])))
        name = "".join(filter(str.isalnum, model.headword or model.gloss))
        name = conjugation.name or unused_name(f"{name}-type", self.sketch.classes)
        roots = [sign.headword for sign in conjugation.members if sign.side == "root"]
        remark = f"{len(roots)} root{'' if len(roots) == 1 else 's'}: {', '.join(roots[:3])}"
        self.sketch.classes[name] = InflectionClass(evidence=Evidence(remark=remark))
        return name

    def slot(self, signs: Sequence[Sign]) -> Slot:
        words = dict.fromkeys(use.word for sign in signs for use in self.uses[sign])
        morphs = [morph for sign in signs for morph in self._morphs(sign)]
        return Slot(morphs, Evidence(len(words), self.uses[signs[0]][0].word.example))

    def _morphs(self, sign: Sign) -> list[DraftMorph]:
        uses = self.uses[sign]
        if sign in self.found.nonlinear:
            return [self._morph(uses, self.found.nonlinear[sign], free=True)]
        if any(sign in conjugation.endings for conjugation in self.conjugations.values()):
            return self._by_class(sign)
        lead = Counter(use.ending.lead for use in uses).most_common(1)[0][0]
        regular = [use for use in uses if use.is_regular and use.ending.lead == lead]
        others = [use for use in uses if not use.is_regular or use.ending.lead != lead]
        common = MAIN_SHARE * len(uses)
        of_roots, others = self._of_few_roots(others) if regular else ([], others)
        if regular and max(Counter(use.ending for use in others).values(), default=0) < common:
            forms = self.found.allomorphy.regular[sign]
            shapes = [self._shape(sign, Ending(lead, "".join(form.letters)), form.environment) for form in forms]
            morphs = [self._morph(regular, shapes), *of_roots, *self._weighed_apart(self._without_slips(others))]
        else:
            morphs = self._weighed_apart(self._without_slips(uses) or uses)
        for morph in morphs[1:]:
            morph.is_rare = morph.evidence.count < common
        morphs[0].is_rare = len(uses) <= sqrt(len(self.found.structure.words) / LARGE_CORPUS)
        return morphs

    def _of_few_roots(self, uses: Sequence[Occurrence]) -> tuple[list[DraftMorph], list[Occurrence]]:
        """Keep each irregular shape to its roots, if they are few and exceptional. Also return the other uses."""
        morphs, rest = [], []
        for ending in dict.fromkeys(use.ending for use in uses):
            showing = [use for use in uses if use.ending == ending]
            roots = list(dict.fromkeys(use.word.root.sign for use in showing))
            is_half = showing[0].part.sign in self.halves
            if len(roots) <= FEW_ROOTS and all(map(self._is_exceptional, roots)) and not is_half:
                names = dict.fromkeys(root.headword for root in roots)
                morphs.append(self._variants(showing))
                morphs[-1].requires = [" or ".join(names)]
            else:
                rest += showing
        return morphs, rest

    def _is_exceptional(self, root: Sign) -> bool:
        """Say whether most of a root's words have an irregular affix, as when it goes against harmony."""
        words = [use.word for use in self.uses[root]]
        irregular = sum(word in self.irregular_words for word in words)
        return irregular >= max(MIN_FOR_EXCEPTION, len(words) * MOSTLY) and bool(NAME.fullmatch(root.headword))

    def _weighed_apart(self, uses: Sequence[Occurrence]) -> list[DraftMorph]:
        """Make one morph of the shapes that are about as frequent as each other, since they share its weight."""
        counts = Counter(use.ending for use in uses)
        groups: list[list[Ending]] = []
        for ending, count in counts.most_common():
            if groups and count * ALIKE > counts[groups[-1][0]]:
                groups[-1].append(ending)
            else:
                groups.append([ending])
        morphs = [self._variants([use for use in uses if use.ending in group]) for group in groups]
        return [replace(morph, weight=morph.weight + log(len(morph.shapes))) for morph in morphs]

    def _by_class(self, sign: Sign) -> list[DraftMorph]:
        """Give each class its shape. Any shape is allowed after a root whose class does not tell."""
        uses = self.uses[sign]
        morphs = [
            replace(
                self._morph(uses, [self._shape(sign, conjugation.endings[sign])]), classes=[name], evidence=Evidence()
            )
            for name, conjugation in self.conjugations.items()
            if sign in conjugation.endings
        ]
        kinds = {self.found.structure.words[use.word][0].kind for use in uses}
        roots = {word.root.sign for word, layers in self.found.structure.words.items() if layers[0].kind in kinds}
        if len(morphs) < len(self.conjugations) or not roots <= self.class_of.keys():
            fallback = self._variants(self._without_slips(uses) or uses)
            fallback.evidence = replace(fallback.evidence, remark="where the class is not known")
            morphs.insert(0, replace(fallback, weight=morphs[0].weight))
        return morphs

    def _without_slips(self, uses: Sequence[Occurrence]) -> list[Occurrence]:
        tokens = Counter[Ending]()
        for use in uses:
            tokens[use.ending] += use.word.count
        kept = []
        for use in uses:
            known = self.uses[use.part.sign]
            if tokens[use.ending] > 1 or len(known) < WELL_KNOWN or sum(o.ending == use.ending for o in known) > 1:
                kept.append(use)
            else:
                remark = f"has {use.part.gloss} as {use.part.piece or '∅'}, unlike its {len(known) - 1} other words"
                self.sketch.slips.append(Finding(use.word.example, remark, use.word.source))
        return kept

    def _variants(self, uses: Sequence[Occurrence]) -> DraftMorph:
        sign, shapes = uses[0].part.sign, []
        for ending, _ in Counter(use.ending for use in uses).most_common():
            showing = [use for use in uses if use.ending == ending]
            environment = "" if ending.lead else self._environment(showing, looks_left=sign.side == "suffix")
            shapes.append(self._shape(sign, ending, environment))
        return self._morph(uses, shapes, free=True)

    def _environment(self, uses: Sequence[Occurrence], *, looks_left: bool) -> str:
        """Keep a short variant to what it is seen beside: vowels, consonants or the edge of the word."""
        if len(uses[0].ending.letters) > SHORT:
            return ""
        sounds = self.found.allomorphy.phonology.boundaries.sounds
        seen = {use.before if looks_left else use.after for use in uses}
        for kind in (sounds.vowels, sounds.consonants):
            if seen & kind:
                seen |= kind
        if seen >= sounds.vowels | sounds.consonants:
            return ""
        return f"{sounds.name(seen)} _" if looks_left else f"_ {sounds.name(seen)}"

    def _shape(self, sign: Sign, ending: Ending, environment: str = "") -> Shape:
        if self.uses[sign][0].part.joiner == PATTERN and ending.lead:
            return Shape(pattern=ending.lead)
        prefix, suffix = (ending.letters, "") if sign.side == "prefix" else ending
        return Shape(prefix, suffix, clitic=self._is_clitic(sign) and not ending.lead, environment=environment)

    def _is_clitic(self, sign: Sign) -> bool:
        uses = self.uses[sign][:50]
        joiners = [use.word.parts[use.word.parts.index(use.part) + (sign.side == "prefix")].joiner for use in uses]
        return joiners.count("=") > len(joiners) / 2

    def _morph(self, uses: Sequence[Occurrence], shapes: list[Shape], *, free: bool = False) -> DraftMorph:
        sign = uses[0].part.sign
        other_half = Sign("suffix" if sign.side == "prefix" else "prefix", sign.gloss)
        remark = "half of a circumfix" if sign in self.halves else ""
        requires, excludes = self._conditions(sign)
        if sign in self.halves:
            requires.append(self.found.structure.slot_of[other_half])
        return DraftMorph(
            gloss=sign.gloss,
            shapes=shapes,
            free=free,
            weight=self.costs.of_affix(sign, _importance(uses)),
            template=self.found.structure.derivations.get(sign, ""),
            becomes=self.class_of.get(sign, ""),
            requires=requires,
            excludes=excludes,
            evidence=Evidence(len(uses), min(uses[:5], key=lambda use: len(use.word.parts)).word.form, remark),
        )

    def _conditions(self, sign: Sign) -> tuple[list[str], list[str]]:
        """Return what an affix requires and excludes. It names the classes that have it, where those are the fewer."""
        excluded = self._exclusions(sign)
        slots = [name for name in excluded if name in self.found.structure.slots]
        hosts = [kind for kind, _ in self.hosts[sign].most_common()]
        if len(hosts) < len(excluded) - len(slots):
            return [" or ".join(hosts)], slots
        return [], excluded

    def _exclusions(self, sign: Sign) -> list[str]:
        return [name for name in self.found.exclusions.get(sign, ()) if name in self.names]

    def lexemes(self, sign: Sign) -> list[Lexeme]:
        """Return a root, and an entry with its own weight for each rare shape of it that is another root's too."""
        root, uses, apart = self._root(sign), self.uses[sign], []
        for variant in list(root.variants):
            showing = [use for use in uses if use.ending.letters == variant.form]
            if 0 < len(showing) < MAIN_SHARE * len(uses) and self.headwords[variant.form]:
                root.variants.remove(variant)
                rarity = log(_importance(uses) / _importance(showing))
                evidence = Evidence(len(showing), showing[0].word.form, "a rare shape of the same root")
                shape = Lexeme(headword=root.headword, gloss=root.gloss, shapes=[variant], evidence=evidence)
                apart.append(
                    replace(shape, templates=root.templates, inflection=root.inflection, weight=root.weight + rarity)
                )
        return [root, *apart]

    def _root(self, sign: Sign) -> Lexeme:
        uses = self.uses[sign]
        kinds = Counter(self.found.structure.words[use.word][0].kind for use in uses)
        allomorphs = [
            StemShape("".join(form.letters), form.environment) for form in self.found.allomorphy.regular[sign]
        ]
        root = Lexeme(
            headword=sign.headword,
            gloss=sign.gloss,
            templates=[kind for kind, _ in kinds.most_common()],
            inflection=self.class_of.get(sign, ""),
            shapes=allomorphs,
            excludes=self._exclusions(sign),
            weight=self.costs.of_root(kinds.most_common(1)[0][0], _importance(uses)),
        )
        for variant, _ in Counter(use.ending.letters for use in uses if not use.is_regular).most_common():
            if [StemShape(variant)] == allomorphs:
                continue
            if gloss := _trigger(variant, uses):
                root.stems.setdefault(gloss, variant)
            else:
                showing = [use for use in uses if use.ending.letters == variant]
                differs_at_start = variant[:1] != allomorphs[-1].form[:1] and variant[-1:] == allomorphs[-1].form[-1:]
                root.variants.append(StemShape(variant, self._environment(showing, looks_left=differs_at_start)))
        # The segmentation line may give a base that no word shows as it is, and the next one may.
        known = {*root.stems.values(), *(shape.form for shape in allomorphs + root.variants)}
        if sign.headword not in known and any(use.part.given == sign.headword for use in uses):
            root.variants.append(StemShape(sign.headword))
        return root


def _importance(uses: Sequence[Occurrence]) -> float:
    return sum(importance(use.word) for use in uses)


def _trigger(variant: str, uses: Sequence[Occurrence]) -> str:
    """Return the gloss of an affix with which, and only with which, a root has this shape."""
    showing = [use.word for use in uses if use.ending.letters == variant]
    if len(showing) < MIN_FOR_STEM:
        return ""
    elsewhere = [sign.gloss.split(".") for use in uses if use.ending.letters != variant for sign in use.word.affixes]
    for sign in showing[0].affixes:
        is_only_there = not any(set(sign.gloss.split(".")) <= set(parts) for parts in elsewhere)
        if is_only_there and all(sign in word.affixes for word in showing) and " " not in sign.gloss:
            return sign.gloss
    return ""
