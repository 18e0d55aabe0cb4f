import random

from fstkit.draft.letter_finding import LetterInventory
from fstkit.draft.phonology.learner import learn_phonology
from fstkit.draft.phonology.pieces import Piece

LETTERS = LetterInventory(tuple("aeiou"), tuple("bdgklmnprst"))


def roots(count=60):
    chance = random.Random(1)
    found = set()
    while len(found) < count:
        vowels = chance.choice(["aou", "ei"])
        syllables = "".join(chance.choice(LETTERS.consonants) + chance.choice(vowels) for _ in range(2))
        found.add(syllables + chance.choice(["", "", "n", "t", "k", "l"]))
    return sorted(found)


def word(root, shape, **suffixes):
    return [Piece(root, tuple(shape), "root"), *(Piece(m, tuple(s), "suffix") for m, s in suffixes.items())]


def shapes(phonology, morph):
    return [("".join(form.letters), form.environment) for form in phonology.forms[morph]]


def test_harmony_is_stated_once_and_reaches_an_affix_seen_once():
    words = []
    for root in roots():
        vowel = "e" if root[1] in "ei" else "a"
        words += [word(root, root, PL=f"l{vowel}r"), word(root, root, PL=f"l{vowel}r", LOC=f"d{vowel}")]
    back, front = (next(root for root in roots() if root[1] == vowel) for vowel in "ae")
    phonology = learn_phonology([*words, word(back, back, ABL="dan")], LETTERS)
    assert [rule.name for rule in phonology.rules] == ["harmony"]
    assert len(phonology.rules[0].lines) == 2
    assert shapes(phonology, "PL") == [("lAr", "")]
    assert phonology.apply([(front, "root"), ("ABL", "suffix")])[1] == tuple("den")


def test_elision_is_a_rule_even_where_the_short_shape_is_commoner():
    words = []
    for root in roots():
        short = root.rstrip("aeiou")
        words += [word(root, short, A="um"), word(root, short, B="is"), word(root, root, C="ta")]
    phonology = learn_phonology(words, LETTERS)
    assert len(phonology.rules[0].lines) == 1
    assert phonology.rules[0].lines[0].startswith("V -> ∅ / _ ")
    assert all(len(forms) == 1 for forms in phonology.forms.values())
    for chain in words:
        assert phonology.apply([(piece.morph, piece.side) for piece in chain]) == [piece.shape for piece in chain]


def test_what_one_affix_does_is_allomorphy_and_a_slip_is_nothing():
    words = [word(root, root, ERG="ngku" if root[-1] in "aeiou" else "it") for root in roots()]
    phonology = learn_phonology([*words, word("bal", "bal", ERG="ip")], LETTERS)
    assert not phonology.rules
    assert shapes(phonology, "ERG") in ([("ngku", "V _"), ("it", "")], [("it", "C _"), ("ngku", "")])


def test_harmony_passes_over_a_neutral_vowel():
    words = []
    for number, root in enumerate(roots(120)):
        root = root.replace("i", "e") + "di" * (number % 4)
        vowel = "e" if root[1] == "e" else "a"
        words += [word(root, root, PL=f"l{vowel}r"), word(root, root, LOC=f"d{vowel}")]
    phonology = learn_phonology(words, LETTERS)
    assert len(phonology.rules[0].lines) == 2
    assert "{C, i}* _" in phonology.rules[0].lines[0]
