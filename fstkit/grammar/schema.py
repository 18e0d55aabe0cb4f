"""The JSON Schema of grammar files, for editors. The reader checks far more: names, letters and notation."""

from __future__ import annotations

import json
from typing import Any

SCHEMA_FILE = "grammar.schema.json"

Schema = dict[str, Any]

# An editor's YAML reads `12`, `no` or nothing at all as something other than text.
TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}
TEXTS: Schema = {"anyOf": [TEXT, {"type": "array", "items": TEXT}]}
FLAG: Schema = {"enum": ["yes", "no", True, False]}
FORM: Schema = {"$ref": "#/definitions/form"}
MORPH: Schema = {"$ref": "#/definitions/morph"}


def _about(schema: Schema, description: str) -> Schema:
    return {"description": description, **({"allOf": [schema]} if "$ref" in schema else schema)}


def _map(values: Schema, **named: Schema) -> Schema:
    return {"type": ["object", "null"], "additionalProperties": values, **({"properties": named} if named else {})}


def _fields(keys: dict[str, Schema], others: Schema | bool = False) -> Schema:
    notes = {"source": _about(TEXT, "Where this comes from."), "note": _about(TEXT, "Any remark.")}
    return {"type": "object", "properties": keys | notes, "additionalProperties": others}


def _either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


FEATURE = _about(TEXTS, "A feature's values, under its name.")
ENTRY = {
    "gloss": _about(TEXT, "The gloss, where it is not the key."),
    "requires": _about(TEXTS, "The word has to have this: a slot, gloss, feature value or root, or `A and B or C`."),
    "excludes": _about(TEXTS, "The word may not have this: a slot, gloss, feature value or root, or `A and B or C`."),
    "marks": _about(TEXTS, "Invisible marks for rules to see, as `<front>`."),
    "except": _about(TEXTS, "Rules that do not apply to words with this morph."),
    "weight": _about(TEXT, "A cost. Lighter analyses come first."),
    "tag": _about(TEXT, "Its label in tag strings."),
    "unimorph": _about(TEXT, "Its UniMorph features."),
}
RULE = {
    "rule": _about(TEXTS, "`A -> B / left _ right`, one a line, in a `|` block or in quotes."),
    "apply": _about({"enum": ["simultaneous", "left-to-right", "right-to-left"]}, "How the rule goes through a word."),
    "optional": _about(FLAG, "Each place may change or not."),
    "within": _about({"enum": ["word", "morph"]}, "Whether a match may cross a boundary."),
}
CHANGE = _either(TEXTS, _fields(RULE))
CONDITIONS = {key: ENTRY[key] for key in ("requires", "excludes")}
COPY = {
    "add": _about(TEXT, "Fixed letters after the copy. A set echoes the nearest copied letter."),
    "lead": _about(TEXT, "Fixed letters before the copy."),
    "then": _about(TEXT, "What has to come next, without being copied."),
    "skip": _about(TEXT, "Letters to pass over before the copy starts to read."),
}
AFFIX = {
    "form": _about(MORPH, "The morph itself: `nga-`, `-minj`, `=ma`, `ge-...-t` or `∅`."),
    "either": _about(MORPH, "Free variants."),
    "drop": _about(TEXT, "Letters to take off the edge that the morph attaches to."),
    "infix": _about(TEXT, "An infix's letters."),
    "at": _about(TEXT, "Where an infix or a copy goes, in quotes: `# C* _ V`."),
    "copy": _about(
        _either(TEXT, {"type": "array", "items": _either(TEXT, _fields({"copy": TEXT, **COPY}))}),
        "What a reduplicant copies: `C V (C)`, a list of templates, `ROOT`, or a slot.",
    ),
    **COPY,
    "match": _about({"enum": ["longest", "any"]}, "Which matches of the template are copied."),
    "side": _about({"enum": ["prefix", "suffix"]}, "The side on which the copy stands."),
    "from": _about({"enum": ["start", "end"]}, "The edge that is copied, if it is not the one on that side."),
    "within": _about(TEXT, "What the copy reads: `word`, `root` or a slot."),
    "after": _about(TEXT, "A rule whose result the copy shows."),
    "alter": _about(CHANGE, "A rule that applies to the copied letters."),
    "keep": _about({"enum": ["letters", "tones"]}, "Whether the copy has the tones too."),
    "change": _about(CHANGE, "A rule that applies to the word built so far."),
    "tone": _about(TEXT, "A floating tone, which docks on the nearest vowel."),
    "melody": _about(TEXT, "Tones that replace those of the word built so far: `L H`."),
    "template": _about(TEXT, "The template that the word goes on in."),
    "lemma": _about(FLAG, "The stem that ends with this deriving morph is the lemma."),
    "pattern": _about(TEXT, "A root-and-pattern morph: `C1 a C2 a C3`."),
    "class": _about(TEXT, "The inflection class that later slots see, or ∅ for none."),
    "hidden": _about(FLAG, "A zero that the gloss line leaves out."),
    "elsewhere": _about(FLAG, "Used only where no other morph of the slot is called for."),
    "when": _about(TEXTS, "Where morphs compete, the UniMorph features that call for it: `PL unless GEN`."),
}
ROOT = {
    "class": _about(TEXT, "The inflection class."),
    "form": _about(FORM, "The underlying shape, or allomorphs: `[kitab / _ V, kitap]`."),
    "with": _about(_map(MORPH), "Pieces of this entry in other slots: `{theme: naa-}`."),
    "melody": _about(TEXT, "Tones that spread over the root and the toneless vowels after it: `H L`."),
    "stems": _about(_map(FORM), "The form in words with a gloss: `{PTCP: sung}`."),
    "suppletion": _about(_map(FORM), "Like `stems`, and it also silences that morph."),
    "template": _about(TEXTS, "The templates that it belongs to."),
}
PROPERTY = {
    "if": _about(TEXT, "Only words that have this slot, gloss, feature value or root."),
    "contains": _about(TEXT, "Letters that every word has: `V #`, in quotes."),
    "lacks": _about(TEXT, "Letters that no word has: `V V`."),
    "requires": _about(TEXT, "A morph that every word has."),
    "excludes": _about(TEXT, "A morph that no word has."),
}
GROUP = _either(TEXTS, _fields({"slots": TEXTS, "unless": _about(TEXT, "Lifts the agreement in words with this.")}))
CLASSES = _about(_map(_map(MORPH, like=_about(TEXT, "Start from this class's morphs."))), "One map for each class.")
LABELS = _map(_either(TEXT, _map(TEXT)))
GRAMMAR = {
    "language": _about(TEXT, "The language's name."),
    "include": _about(TEXTS, "YAML, CSV or TSV files, from this file's folder."),
    "letters": _about(_map(TEXTS), "Named sets that together list every letter: `V: a e i o u`."),
    "sets": _about(_map(TEXTS), "More named sets of letters, for rules."),
    "tones": _about(_map(TEXTS), "Each tone, shown on a vowel: `H: á`. `bearers` lists the letters that take them."),
    "depth": _about(TEXT, "The most changes of template in one word. The default is 4."),
    "varieties": _about(_map({"$ref": "#"}), "Dialects or orthographies, each with keys that are laid over these."),
    "abstract": _about(TEXTS, "Symbols that the rules must remove."),
    "features": _about(_map(TEXTS), "Each feature's values: `tense: NPST PST`."),
    "fused": _about(TEXTS, "Features that one gloss part shows together: `person number`."),
    "template": _about(TEXTS, "Slots in order, with `ROOT` once. `(slot)` is optional, `(slot) x3` repeats."),
    "templates": _about(_map(TEXTS), "Several templates, by name."),
    "agree": _about(_map(_either(GROUP, {"type": "array", "items": GROUP})), "`feature: slot slot` may not differ."),
    "slots": _about(_map(_map(MORPH, **{"by-class": CLASSES})), "Each slot's morphs, by gloss."),
    "roots": _about(_map(_either(TEXT, _fields(ROOT | ENTRY, FEATURE))), "Roots by headword. Homonyms are `bank/1`."),
    "rules": _about(
        _map(_either(TEXTS, _fields(RULE | CONDITIONS))), "Named sound changes, applied from top to bottom."
    ),
    "spelling": _about(_map(TEXTS), "Variants that are analysed and never generated: `ā: a aa`."),
    "open": _about(_map(TEXT), "The shapes of morphs that the lexicon may lack."),
    "competition": _about(
        _either(TEXT, _fields({"silent": TEXTS})),
        "For given UniMorph features, each slot takes its first morph that fits.",
    ),
    "unimorph": _about(LABELS, "UniMorph features for slots and glosses."),
    "tags": _about(LABELS, "Tags for slots and glosses."),
    "preferences": _about(_map(TEXT), "Costs for morphs that occur together, such as `PL and ERG: 2`."),
    "weights": _about(LABELS, "Costs for slots and glosses. Lighter analyses come first."),
    "words": _about(_map(_either(TEXTS, _fields({"gloss": TEXTS}))), "Tests: `word: gloss line`."),
    "never": _about(_map(_either(TEXTS, _fields({"reason": TEXTS}))), "Tests: `word: why it is none`."),
    "properties": _about(_map(_fields(PROPERTY)), "Statements that `fstkit check` proves for every word."),
}


def schema_text() -> str:
    morph = _either(TEXT, {"type": "array", "items": MORPH}, _fields(AFFIX | ENTRY, FEATURE))
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "An fstkit grammar"}
    forms = {"type": "array", "items": FORM}
    definitions = {
        "morph": morph,
        "form": _either(TEXT, forms, _fields({"either": forms, "form": FORM, "weight": TEXT})),
    }
    return json.dumps({**head, **_fields(GRAMMAR), "definitions": definitions}, ensure_ascii=False, indent=1) + "\n"
