"""Kunwinjku's affixes and rules with any number of invented roots, written for fstkit and for foma."""

import random
import shutil
from pathlib import Path

import fstkit
from fstkit.analyzer.phonotactics import Phonotactics
from fstkit.grammar.bundled import locate

# The rules of grammars/kunwinjku.yaml. `+` is a morph boundary, and `^V` and `^re` drop what stands before them.
# Digraphs are in capitals until the end, or flookup would take every `ng` that it is given for one symbol.
RULES = """
define V a | e | i | o | u ;
define C b | d | RD | DJ | k | g | h | m | n | RN | NJ | NG | l | RL | RR | r | w | y ;
define B "+" ;
define Drop [V -> 0 || _ B* "^V"] .o. [r e -> 0 || _ B* "^re"] .o. ["^V" | "^re" -> 0] ;
define Directional [M -> m || V B* _] .o. [M -> k u m] ;
define Ngarre r -> 0 || .#. B* NG a RR B+ _ ;
define Flapping d -> RR || [.#. | B] [C | B]* V B+ _ B* V ;
define Spell B -> 0, RD -> r d, DJ -> d j, RN -> r n, NJ -> n j, NG -> n g, RL -> r l, RR -> r r ;
define Tense ~[$"^NPST" & $"^PST"] ;
define Valence ~[$"^intransitive" & $"^transitive"] | $"^free" ;
define Marks "^NPST" | "^PST" | "^intransitive" | "^transitive" | "^free" -> 0 ;
regex Marks.i .o. [Tense & Valence] .o. Lexicon .o. Drop .o. Directional .o. Ngarre .o. Flapping .o. Spell ;
"""
MARKS = ("^V", "^re", "^NPST", "^PST", "^intransitive", "^transitive", "^free")


def write_grammars(size, folder):
    """Return the YAML grammar, and a foma script that saves the same words without reduplication as `peer.foma`."""
    source = locate("kunwinjku")
    shutil.copytree(source.parent.parent / "lexicons", folder / "lexicons")
    (folder / "grammars").mkdir()
    path = Path(shutil.copy(source, folder / "grammars"))
    models = [root for root in fstkit.read_grammar(source).roots if not root.stems and root.inflection != "go"]
    sounds, dice = Phonotactics(((root.inflection, root.form) for root in models), 2), random.Random(0)
    entries = {}
    while len(entries) < size:
        model = dice.choice(models)
        valence = " ".join(sorted(model.values["valence"]))
        entries["".join(sounds.invent(model.inflection, dice))] = f"{{class: {model.inflection}, valence: {valence}}}"
    text = "roots:\n" + "".join(f"  {headword}: {entry}\n" for headword, entry in entries.items())
    (folder / "lexicons" / "kunwinjku" / "roots.yaml").write_text(text)
    (folder / "peer.lexc").write_text(_lexc(fstkit.read_grammar(path).without("reduplication")))
    script = f"read lexc {folder}/peer.lexc\ndefine Lexicon ;\n{RULES}\nsave stack {folder}/peer.foma\n"
    (folder / "peer.script").write_text(script)
    return path, folder / "peer.script"


def _spelled(letters):
    return "".join(letter.upper() if len(letter) > 1 else letter for letter in letters)


def _lexc(grammar):
    """Prefixes run through numbered lexicons, and suffixes through one lexicon for each class."""
    tags, lexicons = set(), {}

    def add(lexicon, entry, name, letters, after):
        tag = "".join(f"%{c}" if not c.isalpha() else c for c in f"[{name}]")
        tags.add(tag)
        marks = "".join(f"%^{next(iter(v))}" for v in entry.values.values() if len(v) == 1)
        marks += "%^free" * (getattr(entry, "slot", "") in ("benefactive", "comitative"))
        lexicons.setdefault(lexicon, []).append(f"{getattr(entry, 'headword', '')}{tag}{marks}:{letters}%+ {after} ;")

    template = grammar.templates[0]
    for index, position in enumerate(template.positions[: template.root_index]):
        skip = index + 1 + (position.slot == "misc2")  # the second aspect slot requires misc2
        lexicons[f"P{index}"] = [f"P{skip} ;"] * position.optional
        for affix in grammar.slots[position.slot]:
            for variant in affix.variants:
                add(f"P{index}", affix, f"{affix.slot}:{affix.name}", _spelled(variant.form.prefix), f"P{index + 1}")
    for root in grammar.roots:
        add(f"P{template.root_index}", root, "ROOT", _spelled(root.form), f"derivation{root.inflection}")
    classes = {root.inflection for root in grammar.roots} | {a.becomes for a in grammar.slots["derivation"]}
    for name in sorted(classes):
        lexicons.setdefault(f"derivation{name}", []).append(f"tam{name} ;")
        for affix in (a for slot in ("derivation", "tam") for a in grammar.slots[slot] if name in a.classes):
            for variant in affix.variants:
                letters = ("", "%^V", "%^re")[len(variant.drop)] + "%+" + _spelled(variant.form.suffix)
                after = f"tam{affix.becomes}" if affix.slot == "derivation" else "#"
                add(f"{affix.slot}{name}", affix, f"{affix.slot}:{affix.name}", letters, after)
    symbols = [*tags, *(f"%{mark}" for mark in MARKS), *(x.upper() for x in grammar.alphabet.letters if len(x) > 1)]
    body = "".join(f"\nLEXICON {name}\n" + "\n".join(lines) for name, lines in lexicons.items())
    return f"Multichar_Symbols {' '.join(sorted(symbols))}\nLEXICON Root\nP0 ;{body}\n"
