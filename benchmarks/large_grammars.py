"""Invented grammars that are hard to compile: much derivation, and copies of whole roots."""

import random

SUFFIX_SHAPES = ("form: -{0}", "form: -{0}, drop: C", "form: [-{0} / V _, -e{0}]", "form: -{0}, drop: t e")


def _spellings(count, syllables, codas, dice):
    found = {}
    while len(found) < count:
        stem = "".join(dice.choice("ptkqmnlgvsy") + dice.choice("aiue") for _ in range(dice.randint(*syllables)))
        found[stem + dice.choice(codas)] = None
    return list(found)


def derivation(path, suffixes=400, depth=8, roots=1000):
    """Write a grammar whose suffixes lead between nouns and verbs, with allomorphs, dropped letters and rules."""
    dice, kinds = random.Random(0), ("noun", "verb")
    lines = [
        "letters: {V: a i u e, C: p t k q m n l g v s y r}",
        f"depth: {depth}",
        "templates: {noun: [ROOT, (from-noun), (number), case], verb: [ROOT, (from-verb), mood, person]}",
        'rules: {a: "e -> ∅ / _ V", b: "{r, g} -> {q, k} / _ #", c: "∅ -> e / C C _ C"}',
        "slots:",
        "  number: {PL: -t, DU: -k}",
        "  case: {ABS: ∅, LOC: {form: -mi, drop: C}, ALL: -mun}",
        "  mood: {IND: [-tu / C _, -u], INT: -ta}",
        "  person: {1SG: -nga, 3SG: -q}",
    ]
    forms = _spellings(suffixes, (1, 2), ["", "", "r", "g", "t"], dice)
    for start, kind in enumerate(kinds):
        lines.append(f"  from-{kind}:")
        for form in forms[start::2]:
            lines.append(f"    {form}: {{{dice.choice(SUFFIX_SHAPES).format(form)}, template: {dice.choice(kinds)}}}")
    lines.append("roots:")
    lines += [f"  {root}: {{template: {dice.choice(kinds)}}}" for root in _spellings(roots, (2, 3), ["", "r"], dice)]
    path.write_text("\n".join(lines), "utf-8")
    return path


def whole_copies(path, roots=5000):
    """Write a grammar whose plural repeats the root, between prefixes and clitics."""
    lines = [
        r"letters: {V: a i u e, C: p t k q m n l g v s y r \-}",
        "template: [(prefix), ROOT, (number), (possessor)]",
        "slots:",
        "  prefix: {one: se-, have: per-}",
        r"  number: {PL: {copy: ROOT, side: suffix, lead: \-}}",
        "  possessor: {1SG: =ku, 2SG: =mu, 3SG: =nya}",
        'rules: {a: "r -> ∅ / _ + r"}',
        "roots:",
        *(f"  {root}:" for root in _spellings(roots, (2, 4), ["", "n", "k", "r"], random.Random(0))),
    ]
    path.write_text("\n".join(lines), "utf-8")
    return path


def classes(path, count=1000, roots=10_000, cells=24):
    """Write a grammar with so many inflection classes, each with its own choice of endings and some dropped letters."""
    dice = random.Random(0)
    endings = _spellings(300, (1, 2), ["", "n", "s"], dice)
    lines = [
        "letters: {V: a i u e, C: p t k q m n l g v s y r}",
        "template: [(negation), ROOT, ending, (clitic)]",
        'rules: {a: "n -> m / _ + p", b: "k -> g / V + _ V"}',
        "slots:",
        "  negation: {NEG: ma-}",
        "  clitic: {Q: =ke, also: =pa}",
        "  ending:",
        "    by-class:",
    ]
    for name in range(count):
        lines.append(f"      c{name}:")
        for cell in range(cells):
            shape = SUFFIX_SHAPES[dice.random() < 0.1].format(dice.choice(endings))
            lines.append(f"        F{cell}: {{{shape}}}")
    lines.append("roots:")
    spellings = _spellings(roots, (2, 3), ["r", "n"], dice)
    lines += [f"  {root}: {{class: c{number % count}}}" for number, root in enumerate(spellings)]
    path.write_text("\n".join(lines), "utf-8")
    return path
