"""The lexicon of github.com/google-research/turkish-morphology as roots of the grammar `turkish-large`.

Its README explains the marks in the column `morphophonemics`. The grammar has its own closed classes.
"""

import csv
import re
from typing import NamedTuple

TEMPLATES = {
    "NN": "noun",
    "NN-TEMP": "noun",
    "RB-TEMP": "noun",
    "JJ": "adjective",
    "JJN": "adjective",
    "EX": "adjective",
    "RB": "adverb",
    "DUP": "ideophone",
    "UH": "interjection",
    "VB": "verb",
    # These overlap with the rest, so they add only what is still missing.
    "IN": "noun",
    "PRI": "noun",
    "DT": "adjective",
    "PFX": "adjective",
    "CC": "conjunction",
}
LAST_RESORT = ("IN", "PRI", "DT", "PFX", "CC")
FRONTED = str.maketrans("{[%}", "aâou")
PLAIN = str.maketrans("âîû", "aiu")
SOFT = {"p": "b", "t": "d", "ç": "c", "k": "ğ", "g": "ğ"}
VOWEL = "[aâeıiîoöuûü]"
WORD = re.compile("[a-zçğıöşüâîû]+")
LETTER_NAME = re.compile(f"{VOWEL}|[^y]e")
TAKES_FRONT_VOWELS = re.compile(
    r"""[{\[%}]                           # saat
    | [aâıouû] [^aeıioöuü]+ [iü] \?       # vakit, vakti: the vowel that drops still decides
    | \* .* [eiöü] [^aeıioöuü]* \*        # a foreign word, as it is said
    """,
    re.VERBOSE,
)


def lower(text):
    return text.replace("İ", "i").replace("I", "ı").lower()


class Entry(NamedTuple):
    """A root. The fields after `root` are the keys that it has in a grammar, with `inflection` for `class`."""

    root: str
    template: str
    form: str = ""
    inflection: str = ""
    marks: str = ""
    kind: str = ""
    requires: str = ""
    excludes: str = ""


def read_entries(folder, bundled):
    """Return the entries that the grammar lacks. `bundled` holds the headword and template of each that it has."""
    rows = [row for path in sorted(folder.glob("*.tsv")) for row in _rows(path)]
    rows.sort(key=lambda row: row["tag"] in LAST_RESORT)
    closed = {headword for headword, template in bundled if template not in ("noun", "adjective", "verb")}
    entries, shapes = {}, set()
    for row in rows:
        for entry in _spellings(_entry(row)):
            shape = (entry.root, entry.form)
            is_spare = row["tag"] in LAST_RESORT and (entry.root in closed or shape in shapes)
            if is_spare or (entry.root, entry.template) in bundled:
                continue
            timeless = entry._replace(kind="")
            if entry.kind or timeless not in entries:
                entries[timeless] = entry
            if entry.template in ("noun", "adjective"):
                shapes.add(shape)
    return list(entries.values())


def _spellings(entry):
    """Return an entry with and without its circumflexes: today's spelling has dropped most of them, as in plân."""
    if not entry:
        return []
    return [entry, entry._replace(root=entry.root.translate(PLAIN), form=entry.form.translate(PLAIN))]


def _rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _entry(row):
    tag, root = row["tag"], lower(row["root"])
    template = TEMPLATES.get("VB" if tag.startswith("VB") else tag)
    if not template or not WORD.fullmatch(root) or not re.search(VOWEL, root):
        return None
    marked = root if row["morphophonemics"] == "~" else row["morphophonemics"]
    if template == "verb":
        return Entry(root, template, _verb_form(root, marked), _verb_class(tag, root), _marks(root, marked))
    if template not in ("noun", "adjective"):
        return Entry(root, template)
    if LETTER_NAME.fullmatch(root):
        return Entry(root, template, marks="name", excludes="derivation")
    is_compound = row["is_compound"].upper() == "TRUE"
    stem = re.sub(r'[~"?^]', "", marked).translate(FRONTED).lower() if is_compound else root
    before_vowel = _before_vowel(stem, marked)
    form = stem if before_vowel == stem else f"[{before_vowel} / _ V, {stem}]"
    return Entry(
        root,
        template,
        form="" if form == root else form,
        inflection="su" if "^" in marked else "",
        marks=_marks(root, marked),
        kind="time" if tag.endswith("TEMP") else "",
        requires="possessor or derivation" if is_compound else "",
    )


def _marks(root, marked):
    """Return the mark of a root whose suffixes do not follow its last remaining vowel."""
    if TAKES_FRONT_VOWELS.search(marked):
        return "front"
    return "round" if re.search("avu.$", root) else ""


def _verb_form(root, marked):
    """Only t softens in a verb. Its last vowel drops before -Il and -Iş, and may where it stands as in savur-."""
    if "~" in marked:
        return f"[{root[:-1]}d / _ V, {root}]"
    shortened = f"[{root[:-2]}{root[-1]} / _ I {{l, ş}}, {root}]"
    if "?" in marked:
        return shortened
    return f"{{either: [{root}, {shortened}]}}" if re.search(f"{VOWEL}[vyğ][ıiuü]r$", root) else ""


def _before_vowel(stem, marked):
    """Return a stem as it is before a vowel: without its last vowel, or with its last consonant soft or doubled."""
    if "?" in marked:
        stem = re.sub(f"{VOWEL}(?=.$)", "", stem)
    is_doubled = '"' in marked
    if stem.endswith("nk") and "K" not in marked:
        stem = stem[:-1] + "g"
    elif "~" in marked or (re.search(f"(ç|{VOWEL}k|log)$", stem) and not re.search('[KÇ"]', marked)):
        stem = stem[:-1] + SOFT.get(stem[-1], stem[-1])
    return stem + stem[-1] if is_doubled else stem


def _verb_class(tag, root):
    """A tag such as VB-HL-AR-DHR names the passive, the aorist and the causative."""
    _, _, aorist, causative = tag.split("-")
    if aorist == "AR":
        return {"HR": "ar-ir", "HT": "ar-it"}.get(causative, "ar")
    return "dir" if causative == "DHR" and re.search(f"{VOWEL}.*{VOWEL}[lr]$", root) else ""
