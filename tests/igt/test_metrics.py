import pytest

from fstkit.errors import InputError
from fstkit.igt import Sentence
from fstkit.igt.metrics import evaluate, score_tags
from fstkit.interlinear.inventory import Inventory
from fstkit.interlinear.sentence import line_up


def text(forms, glosses):
    return [Sentence(line_up(forms.split(), (), glosses.split()))]


@pytest.mark.parametrize(
    ("reference", "predicted", "expected"),
    [
        ("xx.NW.D.NEG", "xx.NW.D.NEG", [100, 100, 100, 100]),
        ("DEM.PL.OBL", "DEM.OBL", [100, 67, 100, 67]),
        ("xx.PL.DAT", "xx.PL.DAT", [100, 100, 100, 100]),
        ("D.PST=PTC", "D.xx.PST=CUM", [50, 67, 67, 67]),
        ("DX-xx-J.xx.NW.J.NEG", "DX-xx.AUX.NEG.PRS", [25, 20, 25, 25]),
        ("xx:NEG.PRS", "xx.PRS.NEG", [33, 50, 50, 50]),
        ("xx-J.xx.CVtemp", "xx-D.xx.CVtemp", [67, 67, 50, 50]),
        ("J.xx.NEG.WP", "J.AUX.NEG.WP", [75, 75, 75, 100]),
    ],
)
def test_table_3_of_tiedemann_nichols_and_sprouse(reference, predicted, expected):
    both = [score_tags([(reference, predicted)], with_xx=with_xx) for with_xx in (True, False)]
    assert [round(value) for scores in both for value in (scores.precision, scores.recall)] == expected


def test_accuracies_and_the_breakdown_by_ambiguity():
    training = text("a b b c", "x-PL y y-ERG z")
    scores = evaluate(
        text("a b c d", "x-PL y z-DAT w"), text("a b c d", "x-PL y-ERG z v"), Inventory(), training=training
    )
    # An extra morph shifts the rest of the line, as it does in the shared task.
    assert (scores.word, scores.morpheme) == (25, 50)
    assert (scores.with_xx.accuracy, scores.without_xx.accuracy, scores.without_xx.words) == (50, 50, 2)
    assert [(group.words, group.accuracy) for group in scores.groups.values()] == [(1, 100), (1, 0), (1, 0), (1, 100)]


@pytest.mark.parametrize(("other", "message"), [(text("b", "x"), "not the sentence"), (text("a", "x") * 2, "has 1")])
def test_different_texts_are_not_compared(other, message):
    with pytest.raises(InputError, match=message):
        evaluate(text("a", "x"), other, Inventory())
