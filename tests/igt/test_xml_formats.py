import pytest

from fstkit.errors import InputError
from fstkit.igt import read

FLEX = """<?xml version="1.0"?><!-- mine --><document><interlinear-text guid="g"><paragraphs><paragraph><phrases>
<phrase begin-time-offset="5" end-time-offset="9"><words>
<word><item type="txt" lang="x">dogs</item><morphemes>
<morph type="stem"><item type="txt" lang="x">dog</item><item type="gls" lang="en">dog</item>
<item type="gls" lang="fr">chien</item></morph>
<morph type="enclitic"><item type="txt" lang="x">s</item><item type="gls" lang="en">PL</item></morph>
</morphemes></word>
<word><item type="txt" lang="x">bark</item></word><word><item type="punct" lang="x">.</item></word>
</words><item type="gls" lang="en">Dogs bark.</item><item type="note" lang="en">loud</item></phrase>
</phrases></paragraph></paragraphs></interlinear-text></document>"""


def eaf(*tiers):
    """An ELAN file. A tier is (name, parent, kind, annotations); an annotation is (id, parent or times, value)."""
    kinds = {"top": "", "one": "Symbolic_Association", "many": "Symbolic_Subdivision", "timed": "Time_Subdivision"}
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{time}" TIME_VALUE="{time}000"/>' for time in range(9))
    text = (
        f'<ANNOTATION_DOCUMENT><HEADER><MEDIA_DESCRIPTOR MEDIA_URL="a.wav"/></HEADER><TIME_ORDER>{slots}</TIME_ORDER>'
    )
    for name, parent, kind, annotations in tiers:
        text += f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="{kind}"' + f' PARENT_REF="{parent}"' * bool(parent) + ">"
        for key, link, value in annotations:
            tag, links = "REF_ANNOTATION", f'ANNOTATION_REF="{link}"'
            if isinstance(link, tuple):
                tag, links = "ALIGNABLE_ANNOTATION", f'TIME_SLOT_REF1="t{link[0]}" TIME_SLOT_REF2="t{link[1]}"'
            text += f'<ANNOTATION><{tag} ANNOTATION_ID="{key}" {links}>'
            text += f"<ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></{tag}></ANNOTATION>"
        text += "</TIER>"
    types = (f'<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="{name}" CONSTRAINTS="{rule}"/>' for name, rule in kinds.items())
    return text + "".join(types) + "</ANNOTATION_DOCUMENT>"


TEXT = ("tx@Ann", "", "top", [("a1", (4, 6), "dogs bark")])


def test_flex_morph_types_give_the_joiners_and_a_language_can_be_chosen(columns):
    assert columns(FLEX) == [("dogs", "dog=s", "dog=PL"), ("bark", "", ""), (".", "", "")]
    assert columns(FLEX, tiers={"gloss": "fr"})[0] == ("dogs", "dog=s", "chien=***")


def test_flex_glosses_are_marked_as_guesses_until_they_are_approved(save, fill):
    path, glossed = fill(save(FLEX, "a.flextext"))
    text = path.read_text()
    assert read(path) == glossed
    assert all(kept in text for kept in ("<!-- mine -->", 'guid="g"', "chien", "loud", 'begin-time-offset="5"'))
    approved = read(save(text.replace("guessByStatisticalAnalysis", "humanApproved")))[0].words[1]
    assert (approved.gloss, approved.confidence) == ("new-TAG", None)


def test_elan_speakers_are_read_in_the_order_of_time(save):
    other = ("tx@Bo", "", "top", [("a2", (1, 2), "hello"), ("a3", (7, 8), "yes")])
    loose = ("translation", "", "top", [("a4", (4, 6), "Dogs bark.")])
    sentences = read(save(eaf(TEXT, other, loose)))
    assert [(s.speaker, s.start, s.text, s.translation) for s in sentences] == [
        ("Bo", 1000, "hello", ""),
        ("Ann", 4000, "dogs bark", "Dogs bark."),
        ("Bo", 7000, "yes", ""),
    ]


def test_elan_tiers_with_unknown_names_are_found_by_their_types_or_asked_for(columns):
    tiers = [
        ("Satz", "", "top", [("a1", (4, 6), "dogs")]),
        ("Wort", "Satz", "many", [("a2", "a1", "dogs")]),
        ("Teil", "Wort", "many", [("a3", "a2", "dog"), ("a4", "a2", "-s")]),
        ("Sinn", "Teil", "one", [("a5", "a3", "dog"), ("a6", "a4", "PL")]),
    ]
    assert columns(eaf(*tiers)) == [("dogs", "dog-s", "dog-PL")]
    tiers.append(("Art", "Teil", "one", [("a7", "a3", "n")]))
    with pytest.raises(InputError, match=r"(?s)`Sinn` or `Art`.*--tier"):
        columns(eaf(*tiers))
    assert columns(eaf(*tiers), tiers={"gloss": "Sinn"}) == [("dogs", "dog-s", "dog-PL")]


def test_elan_annotations_that_an_import_cut_wrongly_are_not_trusted(save):
    text = [(f"s{n}", (n, n + 1), "dogs bark") for n in range(3)]
    words, morphs = ([(f"{own}{n}", f"{above}{n}", "dogs b") for n in range(3)] for own, above in ("ws", "mw"))
    tiers = [("tx", "", "top", text), ("wd", "tx", "many", words), ("mb", "wd", "many", morphs)]
    assert [sentence.lined_up for sentence in read(save(eaf(*tiers)))] == [False] * 3


@pytest.mark.parametrize(
    "tiers",
    [
        [],
        [("wd@Ann", "tx@Ann", "many", [])],
        [("wd@Ann", "tx@Ann", "timed", [("a2", (4, 5), "dogs"), ("a3", (5, 6), "bark")])],
        [("mb@Ann", "tx@Ann", "many", []), ("ge@Ann", "mb@Ann", "one", [])],
        [("mb@Ann", "tx@Ann", "one", [("a2", "a1", "dog-s bark")])],
    ],
    ids=["text only", "empty words", "timed words", "morphs without words", "a line of morphs"],
)
def test_glossing_elan_makes_the_tiers_and_annotations_that_are_missing(save, fill, tiers):
    path, glossed = fill(save(eaf(TEXT, ("nt@Ann", "tx@Ann", "one", [("a9", "a1", "loud")]), *tiers), "a.eaf"))
    assert read(path) == glossed
    assert glossed[0].words[0].gloss == "new-TAG"
    assert 'MEDIA_URL="a.wav"' in path.read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<?xml version="1.0"?>\n<!DOCTYPE d [<!ENTITY a "aa">]><document>&a;</document>', ":2: XML entities"),
        ("<document>\n<phrase></document>", ":2: this is not well-formed"),
        ("<document>" + "<a>" * 5000, "not well-formed"),
        (eaf(("a", "b", "one", []), ("b", "a", "one", [])), "its own ancestor"),
        (eaf(TEXT, ("ft", "tx@Ann", "one", [("a2", "gone", "x")])), "`gone` is missing"),
    ],
)
def test_bad_xml_is_refused(save, text, message):
    with pytest.raises(InputError, match=message):
        read(save(text))
