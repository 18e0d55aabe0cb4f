"""Reading the alphabet: `letters`, `abstract`, `sets` and `tones`."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping

from fstkit.grammar.alphabet import Alphabet, Letters, nfc, nfd, unescape
from fstkit.grammar.nodes import NOTES, Fields, Node, Report, Text, as_fields, as_names, as_text, fault, unknown
from fstkit.grammar.tones import Tone, Tones

BEARERS = "bearers"
PLACEHOLDER = "\N{DOTTED CIRCLE}"


def read_alphabet(tree: Fields, report: Report) -> Alphabet:
    sets: dict[str, Letters] = {}
    names: list[Text] = []
    with report:
        for key, node in as_fields(tree.get("letters"), "`letters`", "V: a e i o u"):
            names.append(key)
            with report:
                sets[key.value] = _listed(node)
    letters = tuple(dict.fromkeys(letter for group in sets.values() for letter in group))
    abstract: Letters = ()
    with report:
        abstract = _listed(tree.get("abstract"))
        if both := [symbol for symbol in abstract if symbol in letters]:
            cause = f"`{nfc(both[0])}` is both a letter and an abstract symbol"
            raise fault(tree.pairs["abstract"][0], cause, "Rename one of them.")
    with report:
        for key, node in as_fields(tree.get("sets"), "`sets`", "Back: a o u"):
            names.append(key)
            with report:
                if key.value in sets:
                    raise fault(key, f"the set `{key.value}` is already under `letters`", "Rename one of them.")
                sets[key.value] = _members(key, node, sets, (*letters, *abstract), report)
    for key in names:
        if nfd(key.value) in (*letters, *abstract):
            report.add(fault(key, f"`{key.value}` names both a set and a letter or abstract symbol", "Rename the set."))
    tones = Tones()
    with report:
        tones = _tones(as_fields(tree.get("tones"), "`tones`", "H: á"), sets, letters, abstract, report)
    toned = (letter for letter, (bearer, _) in tones.parts.items() if bearer in letters)
    toned_abstract = (letter for letter, (bearer, _) in tones.parts.items() if bearer in abstract)
    return Alphabet(
        tuple(dict.fromkeys((*letters, *toned))),
        tuple(dict.fromkeys((*abstract, *toned_abstract, *tones.floating.values()))),
        sets,
        tones,
    )


def _listed(node: Node | None) -> Letters:
    return tuple(dict.fromkeys(nfd(unescape(name.value)) for name in as_names(node, "a letter")))


def _members(key: Text, node: Node, sets: Mapping[str, Letters], symbols: Letters, report: Report) -> Letters:
    """Read letters and earlier sets, less those after a `-`."""
    added: dict[str, None] = {}
    removed: dict[str, None] = {}
    collected = added
    for name in as_names(node, "a letter"):
        if name.value == "-" and "-" not in symbols:
            collected = removed
            continue
        collected.update(dict.fromkeys(sets.get(name.value, (nfd(unescape(name.value)),))))
    for letter in (added | removed).keys() - symbols:
        report.add(unknown(key, "letter or set", nfc(letter), [*sets, *map(nfc, symbols)]))
    kept = tuple(letter for letter in added if letter not in removed)
    if collected is removed and not (kept and removed):
        cause = f"the set `{key.value}` has no letter {'left' if removed else 'to take out'}"
        raise fault(key, cause, "Write it like `Stop: C - m n`.")
    return kept


def _tones(section: Fields, sets: Mapping[str, Letters], letters: Letters, abstract: Letters, report: Report) -> Tones:
    examples = [(key, node) for key, node in section if key.value not in (BEARERS, *NOTES)]
    if not examples:
        return Tones()
    if BEARERS in section:
        bearers = _members(*section.pairs[BEARERS], sets, (*letters, *abstract), report)
    elif "V" in sets:
        bearers = sets["V"]
    else:
        raise fault(section, "`tones` does not say which letters bear them", f"Add a line like `{BEARERS}: V`.")
    marks: dict[Tone, str] = {}
    for key, node in examples:
        tone, mark = tuple(key.value.split()), _mark(as_text(node, "a tone"), bearers)
        if not tone or key.value in sets or nfd(key.value) in (*letters, *abstract):
            raise fault(key, f"`{key.value}` cannot name a tone: it is a letter or a set", "Rename the tone.")
        if mark in marks.values():
            raise fault(key, f"`{key.value}` is written like another tone", "Give each tone a mark of its own.")
        marks[tone] = mark
    levels = [tone[0] for tone in marks if len(tone) == 1]
    for key, _ in examples:
        for level in set(key.value.split()) - set(levels):
            raise unknown(key, "tone", level, levels)
    plain = next((tone for tone, mark in marks.items() if not mark), ())
    toned = {_marked(bearer, mark) for bearer in bearers for mark in marks.values() if mark}
    spelled = {
        (b, tone): _marked(b, mark) for b in bearers if b not in toned for tone, mark in {plain: "", **marks}.items()
    }
    return Tones(tuple(marks), plain, spelled)


def _mark(example: Text, bearers: Letters) -> str:
    """Return what an example such as `á` adds to its vowel."""
    text = nfd(example.value)
    for bearer in (PLACEHOLDER, *sorted(bearers, key=len)):
        if text.startswith(bearer):
            return text.removeprefix(bearer)
    if text and unicodedata.combining(text[0]):
        return text
    remedy = "Show each tone on a vowel, like `H: á`. An unmarked tone is the bare vowel: `L: a`."
    raise fault(example, f"`{example.value}` is not a vowel with a tone's mark", remedy)


def _marked(bearer: str, mark: str) -> str:
    """An accent goes on a letter's first character, and a digit or tone letter after its last."""
    if not mark or not unicodedata.combining(mark[0]):
        return bearer + mark
    size = next((n for n in range(1, len(bearer)) if not unicodedata.combining(bearer[n])), len(bearer))
    return nfd(bearer[:size] + mark + bearer[size:])
