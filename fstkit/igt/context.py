"""The features of a word's surroundings that the tagger and the glosser both weigh."""

from __future__ import annotations

from collections.abc import Sequence

from fstkit.interlinear.sentence import is_punctuation

EDGE = "#"
EDGE_PUNCTUATION = '.,;:!?¿¡"“”„«»()[]…'


def word_key(form: str) -> str:
    """Return a word without its capitals and the punctuation at its edges."""
    return form if is_punctuation(form) else form.strip(EDGE_PUNCTUATION).lower()


def shape(form: str) -> str:
    """Capitals, digits and the punctuation that clings to the word."""
    if is_punctuation(form):
        return form
    letters = form.lstrip('¿¡"“„«([')
    start = "A" if letters[:1].isupper() else "0" if letters[:1].isdigit() else "a"
    return form[: len(form) - len(letters)] + start + form[len(form.rstrip('.,;:!?"”»)]…')) :]


def surroundings(forms: Sequence[str], keys: Sequence[str], tags: Sequence[str]) -> list[list[str]]:
    """List each word's features, from the words as written, their plain spellings, and a guess at their tags."""
    shapes, words, guesses = ([EDGE] * 4 + list(line) + [EDGE] * 4 for line in (map(shape, forms), keys, tags))
    features = []
    for at in range(4, len(forms) + 4):
        before, after = words[at - 1], words[at + 1]
        features.append(
            [
                "bias",
                "shape " + shapes[at],
                f"shapes {shapes[at - 1]} {shapes[at][:1]}",
                f"shapes+ {shapes[at][-1:]} {shapes[at + 1]}",
                "-1 " + before,
                "+1 " + after,
                "-2 " + words[at - 2],
                "+2 " + words[at + 2],
                f"-1+1 {before} {after}",
                "-1 end " + before[-2:],
                "+1 end " + after[-2:],
                "-1 start " + before[:3],
                "+1 start " + after[:3],
                "-1 tag " + guesses[at - 1],
                "+1 tag " + guesses[at + 1],
                "-2 tag " + guesses[at - 2],
                "+2 tag " + guesses[at + 2],
                f"tags {guesses[at - 1]} {guesses[at + 1]}",
                *dict.fromkeys("left " + part for tag in guesses[at - 4 : at] for part in tag.split("-")),
                *dict.fromkeys("right " + part for tag in guesses[at + 1 : at + 5] for part in tag.split("-")),
            ]
        )
    return features
