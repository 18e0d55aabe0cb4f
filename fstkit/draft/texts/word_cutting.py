"""Finding the letters that each gloss has in the written word, also where a morph is not in one stretch."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from fstkit.draft.letter_finding import LetterInventory
from fstkit.draft.texts.attested import PATTERN, Attested, Sign, WordPart
from fstkit.draft.texts.shifting import with_given_suffixes, with_steady_endings, with_steady_stems
from fstkit.igt.glosser.cutting import cut_words
from fstkit.interlinear.inventory import Inventory
from fstkit.interlinear.likeness import shared_start

PRIVATE_USE = 0xF0000
MAX_INFIX = 4


def cut(words: Sequence[Attested], letters: LetterInventory, inventory: Inventory) -> list[Attested]:
    """Give each part its `piece`. A segmentation that spells the word is taken as it is."""
    words = _with_infixes(words)
    # The aligner cuts between characters, so each letter is given to it as one.
    codes: defaultdict[str, str] = defaultdict(lambda: chr(PRIVATE_USE + len(codes)))

    def encode(text: str) -> str:
        return "".join(codes[letter] for letter in letters.split(text))

    def task(form: str, parts: Sequence[WordPart]) -> tuple[str, list[tuple[str, str]]]:
        return encode(form), [(encode(part.given), part.gloss) for part in parts]

    pieces = {word: [part.given.replace("∅", "") for part in _in_a_row(word)] for word in words}
    uncut = [word for word in words if "".join(pieces[word]) != without_infixes(word)]
    if uncut:
        tasks = [task(without_infixes(word), _in_a_row(word)) for word in uncut]
        # The aligner learns from the other words' morphs too, each given as a word that needs no cut.
        left = set(uncut)
        for word in (word for word in words if word not in left):
            tasks += [task(piece, [part]) for piece, part in zip(pieces[word], _in_a_row(word), strict=True) if piece]
        decode = {ord(code): letter for letter, code in codes.items()}
        for word, units in zip(uncut, cut_words(tasks, inventory), strict=False):
            pieces[word] = [unit.piece.translate(decode) for unit in units]
    found = []
    for word in words:
        rest = iter(pieces[word])
        found.append(word.with_parts(p if p.joiner == "<" else replace(p, piece=next(rest)) for p in word.parts))
    found = with_steady_endings([word for word in found if word.root.piece])
    return with_steady_stems(_with_circumfixes(with_given_suffixes(found)), letters)


def _in_a_row(word: Attested) -> list[WordPart]:
    return [part for part in word.parts if part.joiner != "<"]


def without_infixes(word: Attested) -> str:
    form = word.form
    for part in word.parts:
        if part.joiner == "<":
            form = form.replace(part.piece, "", 1)
    return form


def _with_infixes(words: Sequence[Attested]) -> list[Attested]:
    """Spell each infix: as it is given, or as the longest stretch that nearly all of its words have."""
    hosts: defaultdict[str, list[str]] = defaultdict(list)
    for word in words:
        for part in word.parts:
            if part.joiner == "<":
                hosts[part.gloss].append(word.form)
    guesses = {gloss: _common_stretch(forms) for gloss, forms in hosts.items()}

    def spelled(part: WordPart) -> WordPart:
        return replace(part, piece=part.given or guesses[part.gloss]) if part.joiner == "<" else part

    return [word.with_parts(map(spelled, word.parts)) for word in words]


def _common_stretch(forms: Sequence[str]) -> str:
    counts = Counter(
        stretch
        for form in forms
        for stretch in {form[at : at + size] for size in range(1, MAX_INFIX + 1) for at in range(len(form))}
    )
    common = [stretch for stretch, count in counts.items() if count >= 0.95 * max(counts.values())]
    return max(common, key=lambda stretch: (len(stretch), counts[stretch], stretch))


def _with_circumfixes(words: Sequence[Attested]) -> list[Attested]:
    """Where roots begin with the same extra letters whenever they have a certain suffix, give the suffix those."""
    pieces: defaultdict[str, defaultdict[str, list[Attested]]] = defaultdict(lambda: defaultdict(list))
    for word in words:
        if not word.root.given:
            pieces[word.root.gloss][word.root.piece].append(word)
    leads = _constant_leads([word for word in words if not word.root.given]) | _find_leads(pieces)

    def moved(word: Attested) -> Attested:
        root = word.root
        suffix = next((part for part in word.parts if part.sign in leads), None)
        lead = leads[suffix.sign] if suffix else ""
        if not suffix or root.given or not root.piece.startswith(lead) or root.piece == lead:
            return word
        others = [piece for piece, hosts in pieces[root.gloss].items() if suffix.sign not in hosts[0].affixes]
        if others and all(piece.startswith(lead) for piece in others) and root.piece[len(lead) :] not in others:
            return word
        changes = {root: replace(root, piece=root.piece[len(lead) :]), suffix: replace(suffix, lead=lead)}
        return word.with_parts(changes.get(part, part) for part in word.parts)

    return [moved(word) for word in words]


def _constant_leads(words: Sequence[Attested]) -> dict[Sign, str]:
    """Find the suffixes before which all roots begin alike, as they hardly would by chance."""
    hosts: defaultdict[Sign, dict[str, str]] = defaultdict(dict)
    for word in words:
        if word.parts[-1].side == "suffix":
            hosts[word.parts[-1].sign][word.root.gloss.partition(PATTERN)[0]] = word.root.piece
    stems = {word.root.piece for word in words}
    leads = {}
    for sign, roots in hosts.items():
        own = set(roots.values())
        if len(own) > 2 and (lead := min(own)[: shared_start(min(own), max(own))]):
            others = [stem.startswith(lead) for stem in stems - own]
            if ((sum(others) + 1) / (len(others) + 2)) ** len(own) < 1 / (100 * len(hosts)):
                leads[sign] = lead
    return leads


def _find_leads(pieces: Mapping[str, Mapping[str, Sequence[Attested]]]) -> dict[Sign, str]:
    """Find the suffixes before which roots have the same letters added to a shape that they have elsewhere."""
    roots: defaultdict[Sign, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for gloss, shapes in pieces.items():
        for piece, hosts in shapes.items():
            suffixes = [{sign for sign in word.affixes if sign.side == "suffix"} for word in hosts]
            lead = next((piece[:at] for at in range(1, len(piece) - 1) if piece[at:] in shapes), "")
            always = set.intersection(*suffixes)
            for sign in sorted(always if lead else set.union(*suffixes) - always):
                roots[sign][lead].add(gloss)
    best = {sign: max(by_lead, key=lambda lead: len(by_lead[lead])) for sign, by_lead in roots.items()}
    return {sign: lead for sign, lead in best.items() if lead and len(roots[sign][lead]) >= 2}
