"""Writing a sketch as a grammar: `grammar.yaml`, a lexicon for each word class, and the attested words as tests."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from anyascii import anyascii

from fstkit.draft.letter_finding import LETTER, looks_like_vowel, notation
from fstkit.draft.sketch import (
    DraftEntry,
    DraftMorph,
    Evidence,
    Lexeme,
    Shape,
    Sketch,
    Slot,
    SlotPlace,
    SoundRule,
    StemShape,
)
from fstkit.draft.yaml_layout import Line, comment, lay_out
from fstkit.files.yaml_writing import Value
from fstkit.orthography.letters import LetterSplitter, nfc, nfd

GRAMMAR, RARE, PREFERENCES, WORDS = "grammar.yaml", "rare.yaml", "preferences.yaml", "words.yaml"
IN_FORMS = re.compile(r"[-=/\\∅]|\.(?=\.\.)|^ | $")


def render(sketch: Sketch) -> dict[str, str]:
    """Return the text of each of the grammar's files, by its path in the folder."""
    files = {name: document([Line("roots", children=roots)]) for name, roots in _lexicons(sketch.roots).items()}
    if rare := _rare_morphs(sketch):
        heading = "Rare affixes, and the shapes of affixes that the rules do not give. Delete those that are slips."
        files[RARE] = document([Line("slots", children=rare)], heading)
    if sketch.preferences:
        heading = "Costs of morphs that occur together, or below zero their bonus. They only put analyses in order."
        lines = [Line(one.condition, _cost(one.weight) or "0", describe(one.evidence)) for one in sketch.preferences]
        files[PREFERENCES] = document([Line("preferences", children=lines)], heading)
    if sketch.words:
        heading = "Attested words, which `fstkit check` runs as tests."
        files[WORDS] = document([words_section(sketch.words)], heading)
    sources = f" from {', '.join(sketch.sources)}" if sketch.sources else ""
    heading = (
        f"Drafted by `fstkit draft`{sources}. Read it and correct it: no speaker has checked it. "
        "Counts are of distinct words. A weight is a cost: the rarer the morph, the higher."
    )
    return {GRAMMAR: document(_sections(sketch, list(files)), heading), **files}


def document(sections: Sequence[Line], heading: str = "") -> str:
    """Lay out sections, with an empty line around each that takes several."""
    lines, previous = comment(heading), 0
    for text in (lay_out([section]) for section in sections):
        if previous and (len(text) > 1 or previous > 1):
            lines.append("")
        lines += text
        previous = len(text)
    return "\n".join(lines) + "\n"


def _sections(sketch: Sketch, included: Sequence[str]) -> list[Line]:
    templates = [
        Line(name, [_place(place) for place in template.places], describe(template.evidence))
        for name, template in sketch.templates.items()
    ]
    agreements = {feature: [" ".join(group) for group in groups] for feature, groups in sketch.agree.items()}
    sections = [
        Line("language", sketch.language),
        Line("include", included),
        letters_section("letters", _all_letters(sketch)),
        letters_section("sets", sketch.sets),
        Line("abstract", " ".join(sketch.abstract), "the rules turn these into letters"),
        *(Line("template", line.value, line.comment) for line in templates if not line.key),
        Line("templates", children=[line for line in templates if line.key]),
        Line("depth", "" if sketch.depth is None else str(sketch.depth)),
        Line("features", children=[Line(name, " ".join(values)) for name, values in sketch.features.items()]),
        Line("fused", sketch.fused),
        Line("agree", children=[Line(feature, _one_or_all(groups)) for feature, groups in agreements.items()]),
        *_competition(sketch),
        slots_section(sketch),
        Line("rules", children=[_rule(rule) for rule in sketch.rules]),
        Line("spelling", _given({"∅": " ".join(sketch.ignored)}), "words are also read without these"),
        Line("unimorph", sketch.unimorph),
    ]
    return [section for section in sections if section.value or section.children]


def _competition(sketch: Sketch) -> list[Line]:
    if sketch.competition is None:
        return []
    remark = "For given features, each slot takes its first morph that fits them. No morph shows the silent ones."
    silent = [Line("silent", " ".join(sketch.competition))] if sketch.competition else []
    return [Line("competition", "yes", remark, silent)]


def describe(evidence: Evidence) -> str:
    """Put evidence into a few words: `12 words: evde`."""
    words = f"{evidence.count:,} word{'' if evidence.count == 1 else 's'}" if evidence.count else ""
    seen = ": ".join(filter(None, [words, evidence.example]))
    return "; ".join(filter(None, [evidence.remark, seen]))


def letters_section(key: str, groups: Mapping[str, Sequence[str]]) -> Line:
    return Line(key, children=[Line(name, " ".join(map(notation, letters))) for name, letters in groups.items()])


def words_section(words: Mapping[str, Sequence[str]]) -> Line:
    return Line("words", children=[Line(word, _one_or_all(glosses)) for word, glosses in words.items()])


def _all_letters(sketch: Sketch) -> dict[str, list[str]]:
    """Add the letters that some form has and the sketch has not declared."""
    groups = {name: list(letters) for name, letters in sketch.letters.items()}
    declared = {nfd(letter) for letters in [*groups.values(), sketch.abstract, " "] for letter in letters}
    split = LetterSplitter(declared)
    for letter in sorted({letter for form in _forms(sketch) for letter in split(form)} - declared):
        names = ("V", "Vowel") if looks_like_vowel(letter) else ("C", "Consonant")
        name = next((name for name in names if name in groups and LETTER.match(letter)), "Other")
        groups.setdefault(name, []).append(nfc(letter))
    return groups


def _forms(sketch: Sketch) -> Iterator[str]:
    for slot in sketch.slots.values():
        for shape in (shape for morph in slot.morphs for shape in morph.shapes):
            yield from (shape.prefix, shape.suffix, shape.infix)
    for root in sketch.roots:
        yield from [shape.form for shape in root.shapes] or [root.headword]
        yield from (*root.stems.values(), *root.suppletion.values(), *(shape.form for shape in root.variants))
        yield from (shape.prefix + shape.suffix for shape in root.pieces.values())


def _place(place: SlotPlace) -> str:
    text = f"({place.slot})" if place.optional else place.slot
    if place.times > 1:
        text += f" x{place.times}"
    for keyword, value in (("else", place.default), ("requires", place.requires), ("excludes", place.excludes)):
        if value:
            text += f" {keyword} {value}"
    return text


def slots_section(sketch: Sketch) -> Line:
    # A class exists by being named under some slot's `by-class`, so the first such slot names them all.
    by_class = [name for name, slot in sketch.slots.items() if any(morph.classes for morph in slot.morphs)]
    lines = []
    for name, slot in sketch.slots.items():
        children, _ = _common_morphs(slot)
        if name in by_class:
            children.append(Line("by-class", children=_class_tables(slot, sketch, is_first=name == by_class[0])))
        lines.append(Line(name, {}, describe(slot.evidence), children))
    return Line("slots", children=lines)


def _common_morphs(slot: Slot) -> tuple[list[Line], list[Line]]:
    """Write the morphs that serve every class: the main ones, and the rare ones."""
    morphs = sorted((morph for morph in slot.morphs if not morph.classes), key=lambda morph: morph.is_rare)
    lines = morph_lines(morphs)
    main = sum(not morph.is_rare for morph in morphs) or len(morphs)
    return lines[:main], lines[main:]


def _rare_morphs(sketch: Sketch) -> list[Line]:
    return [Line(name, children=rare) for name, slot in sketch.slots.items() if (rare := _common_morphs(slot)[1])]


def _class_tables(slot: Slot, sketch: Sketch, *, is_first: bool) -> list[Line]:
    served: dict[str, list[DraftMorph]] = {name: [] for name in sketch.classes}
    for morph in slot.morphs:
        for name in morph.classes:
            served.setdefault(name, []).append(morph)
    like = {name: kind.like for name, kind in sketch.classes.items() if kind.like}

    def has_morphs(name: str) -> bool:
        return bool(served[name]) or (name in like and has_morphs(like[name]))

    tables = []
    for name, morphs in served.items():
        children = morph_lines(morphs)
        if name in like and has_morphs(like[name]):
            children.insert(0, Line("like", like[name]))
        if children or is_first:
            evidence = sketch.classes[name].evidence if is_first and name in sketch.classes else Evidence()
            tables.append(Line(name, {}, describe(evidence), children))
    return tables


def morph_lines(morphs: Sequence[DraftMorph], taken: Mapping[str, int] | None = None) -> list[Line]:
    """Write morphs, numbering those with one gloss. `taken` has how many each gloss has elsewhere in the slot."""
    lines, seen = [], Counter(taken)
    for morph in morphs:
        seen[morph.gloss] += 1
        key = morph.gloss if seen[morph.gloss] == 1 else f"{morph.gloss}/{seen[morph.gloss]}"
        keys = {
            "gloss": "" if key == morph.gloss else morph.gloss,
            "class": morph.becomes,
            "template": morph.template,
            "hidden": "yes" if morph.hidden else "",
            "elsewhere": "yes" if morph.elsewhere else "",
            "when": _one_or_all(morph.when),
        }
        form = _choice([_shape(shape) for shape in morph.shapes], morph.free)
        more = _given(keys | _shared(morph))
        if more:
            form = {**form, **more} if isinstance(form, Mapping) else {"form": form, **more}
        lines.append(Line(f"\\{key}" if key in ("like", "by-class") else key, form, describe(morph.evidence)))
    return lines


def _shape(shape: Shape) -> Value:
    if shape.infix:
        return {"infix": _escape(shape.infix), "at": shape.environment}
    if shape.copy:
        side = "suffix" if shape.copies_end else ""
        within = "root" if shape.copies_root or shape.copy == "ROOT" else ""  # and not a stem that is derived from it
        return _given({"copy": shape.copy, "within": within, "lead": shape.prefix, "add": shape.suffix, "side": side})
    if shape.pattern:
        return {"pattern": shape.pattern}
    text = _in_environment(affix_text(shape), shape.environment)
    change = _one_or_all(shape.change)
    if change and text == "∅":
        return _given({"change": change, "drop": shape.drop})
    return _given({"form": text, "drop": shape.drop, "change": change}) if shape.drop or change else text


def affix_text(shape: Shape) -> str:
    """Write a prefix, suffix, circumfix or zero with its hyphens."""
    prefix, suffix, joiner = _escape(shape.prefix), _escape(shape.suffix), "=" if shape.clitic else "-"
    if prefix and suffix:
        return f"{prefix}-...-{suffix}"
    if prefix:
        return prefix + joiner
    return joiner + suffix if suffix else "∅"


def _lexicons(roots: Sequence[Lexeme]) -> dict[str, list[Line]]:
    """Put each root into the file of its first template."""
    files: defaultdict[str, list[Line]] = defaultdict(list)
    for root, line in zip(roots, root_lines(roots), strict=True):
        name = re.sub(r"[^a-z0-9]+", "-", anyascii("".join(root.templates[:1])).lower()).strip("-")
        files[f"lexicon/{name or 'roots'}.yaml"].append(line)
    return files


def root_lines(roots: Sequence[Lexeme], taken: Mapping[str, int] | None = None) -> list[Line]:
    """Write roots, numbering homonyms. `taken` has the highest number that each headword has elsewhere."""
    numbers = Counter(taken)
    totals = numbers + Counter(root.headword for root in roots)
    lines = []
    for root in roots:
        numbers[root.headword] += 1
        key = _escape(root.headword) + (f"/{numbers[root.headword]}" if totals[root.headword] > 1 else "")
        forms = list(map(_stem, root.shapes))
        form = _choice(forms or [_escape(root.headword)], root.free)
        if root.variants:
            form = {"either": [form, *map(_stem, root.variants)]}
        keys = {
            "gloss": "" if root.gloss == root.headword else root.gloss,
            "template": " ".join(root.templates),
            "class": root.inflection,
            "form": "" if form == _escape(root.headword) else form,
            "with": {slot: affix_text(shape) for slot, shape in root.pieces.items()},
            "stems": {gloss: _escape(form) or "∅" for gloss, form in root.stems.items()},
            "suppletion": {gloss: _escape(form) or "∅" for gloss, form in root.suppletion.items()},
        }
        lines.append(Line(key, _given(keys | _shared(root)), describe(root.evidence)))
    return lines


def _stem(shape: StemShape) -> str:
    return _in_environment(_escape(shape.form) or "∅", shape.environment)


def _shared(item: DraftEntry) -> dict[str, Value]:
    return {
        **item.features,
        "requires": _one_or_all(item.requires),
        "excludes": _one_or_all(item.excludes),
        "marks": " ".join(item.marks),
        "except": " ".join(item.exceptions),
        "unimorph": "" if item.unimorph is None else item.unimorph or "∅",
        "weight": _cost(item.weight),
    }


def _cost(weight: float) -> str:
    return f"{round(weight, 1):g}" if round(weight, 1) else ""


def _rule(rule: SoundRule) -> Line:
    optional = "yes" if rule.optional else ""
    keys = _given({"apply": rule.apply, "optional": optional, "requires": rule.requires, "excludes": rule.excludes})
    if not keys:
        return Line(rule.name, comment=describe(rule.evidence), block=rule.lines)
    children = [*(Line(key, value) for key, value in keys.items()), Line("rule", block=rule.lines)]
    return Line(rule.name, comment=describe(rule.evidence), children=children)


def _choice(forms: Sequence[Value], free: bool) -> Value:
    return {"either": forms} if free and len(forms) > 1 else _one_or_all(forms)


def _one_or_all(values: Sequence[Value]) -> Value:
    return values[0] if len(values) == 1 else list(values)


def _given(keys: Mapping[str, Value]) -> dict[str, Value]:
    return {key: value for key, value in keys.items() if value}


def _in_environment(form: str, environment: str) -> str:
    return f"{form} / {environment}" if environment else form


def _escape(form: str) -> str:
    return IN_FORMS.sub(r"\\\g<0>", form)
