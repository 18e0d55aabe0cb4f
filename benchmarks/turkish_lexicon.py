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
    "DUP": "adverb",
    "UH": "interjection",
    "VB": "verb",
    # These add a root only where no other has the headword.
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


class Entry(NamedTuple):
    """A root. The fields after `root` are the keys that it has in a grammar, with `inflection` for `class`."""

    root: str
    template: str
    form: str = ""
    inflection: str = ""
    marks: str = ""
    kind: str = ""
    requires: str = ""


def read_entries(folder, bundled):
    """Return the entries that the grammar lacks. `bundled` holds the headword and template of each that it has."""
    rows = [row for path in sorted(folder.glob("*.tsv")) for row in _rows(path)]
    rows.sort(key=lambda row: row["tag"] in LAST_RESORT)
    headwords = {headword for headword, _ in bundled}
    entries = {}
    for row in rows:
        entry = _entry(row)
        if not entry or (row["tag"] in LAST_RESORT and entry.root in headwords):
            continue
        # Today's spelling has dropped most of the lexicon's circumflexes, as in plân.
        for spelled in (entry, entry._replace(root=entry.root.translate(PLAIN), form=entry.form.translate(PLAIN))):
            if (spelled.root, spelled.template) not in bundled:
                same = spelled._replace(kind="")
                entries[same] = max(spelled, entries.get(same, spelled))
        if row["tag"] not in LAST_RESORT:
            headwords |= {entry.root, entry.root.translate(PLAIN)}
    return list(entries.values())


def _rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _entry(row):
    tag, root = row["tag"], row["root"].replace("İ", "i").replace("I", "ı").lower()
    template = TEMPLATES.get("VB" if tag.startswith("VB") else tag)
    if not template or not WORD.fullmatch(root) or not re.search(VOWEL, root):
        return None
    marked = root if row["morphophonemics"] == "~" else row["morphophonemics"]
    is_compound = row["is_compound"].upper() == "TRUE"
    if template in ("adverb", "interjection", "conjunction"):
        return Entry(root, template)
    marked, _, sound = marked.partition("*")
    stem = re.sub(r'[~"?^]', "", marked).translate(FRONTED).lower() if is_compound else root
    before_vowel = _before_vowel(stem, marked)
    environment = "I {l, ş}" if template == "verb" and "?" in marked else "V"
    form = stem if before_vowel == stem else f"[{before_vowel} / _ {environment}, {stem}]"
    is_front = re.search(r"[{\[%}]", marked) or re.search("[eiöü][^aeıioöuü]*$", sound)
    return Entry(
        root,
        template,
        form="" if form == root else form,
        inflection=_verb_class(tag, root) if template == "verb" else "su" if "^" in marked else "",
        marks="front" if is_front else "",
        kind="time" if tag.endswith("TEMP") else "",
        requires="possessor or derivation" if is_compound else "",
    )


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
