import pytest

from fstkit.errors import InputError
from fstkit.igt import read

DOGS = [("dogs", "dog-s", "dog-PL"), ("bark", "bark", "bark")]


def test_wrapped_records_are_one_sentence(save):
    text = (
        "\\ref 1\n\\tx dogs\n\\mb dog -s\n\\ge dog -PL\n\n\\tx bark\n\\mb bark\n\\ge bark\n\\ft Dogs\nbark.\n\\nt loud"
    )
    (sentence,) = read(save(text))
    assert [(word.form, word.segmentation, word.gloss) for word in sentence.words] == DOGS
    assert (sentence.id, sentence.translation, sentence.notes) == ("1", "Dogs bark.", (("nt", "loud"),))


@pytest.mark.parametrize("padding", [" " * 5, " " * 2], ids=["characters", "bytes"])
def test_a_gloss_with_a_space_is_found_by_its_column(columns, padding):
    text = f"\\ref 1\n\\tx ŋɔɔ{padding}a\n\\mb ŋɔɔ{padding}a\n\\ge go down he\n"
    assert columns(text) == [("ŋɔɔ", "ŋɔɔ", "go down"), ("a", "a", "he")]


def test_a_hyphen_may_be_a_column_of_its_own(columns):
    assert columns("\\ref\n\\tx dogs     bark\n\\mb dog - s  bark\n\\ge dog - PL bark\n") == DOGS


def test_an_empty_column_does_not_shift_the_rest(columns):
    text = "\\ref\n\\tx big dogs\n\\mb big dog -s\n\\ge     dog -PL\n"
    assert columns(text) == [("big", "big", ""), DOGS[0]]


def test_columns_that_have_drifted_are_matched_by_their_letters(columns):
    text = "\\ref\n\\tx doghouse  stands\n\\mb dog           house stand -s\n\\ge dog           house stand -3SG\n"
    assert columns(text) == [("doghouse", "dog-house", "dog-house"), ("stands", "stand-s", "stand-3SG")]


def test_a_gloss_that_runs_into_the_next_column_is_cut(columns):
    text = "\\ref\n\\tx a  b          c d\n\\mb a  b          c d\n\\ge he large.riverx y\n"
    assert [gloss for *_, gloss in columns(text)] == ["he", "large.river", "x", "y"]


def test_own_markers_are_asked_for_and_then_used(columns):
    text = "\\no 1\n\\phr dogs    bark\n\\seg dog -s  bark\n\\glo dog -PL bark\n"
    with pytest.raises(InputError, match=r"(?s)\\phr.*--tier words="):
        columns(text)
    with pytest.raises(InputError, match="Did you mean `glo`"):
        columns(text, tiers={"words": "phr", "gloss": "gol o"})
    assert columns(text, tiers={"id": "no", "words": "phr", "morphs": "\\seg", "gloss": "GLO"}) == DOGS


def test_glossing_keeps_every_field_and_realigns_the_other_tiers(save, fill):
    text = "\\_sh v3.0\n\\ref 1\n\\tx a b\n\\mb a b\n\\ge *** x\n\\gf un deux\n\\ft Two.\n\\nt mine\n"
    path, _ = fill(save(text))
    assert path.read_text() == (
        "\\_sh v3.0\n\\ref 1\n\\tx a    b\n\\mb a    b\n\\ge new  x\n\\gf un   deux\n"
        "\\conf 0.25 ***\n\\confsum b4tb ***\n\\ft Two.\n\\nt mine\n"
    )


def test_new_lines_follow_the_files_style_of_marker(save, fill):
    assert "\n\\m a   -s\n\\g new -TAG\n" in fill(save("\\ref 1\n\\t a\n"))[0].read_text()


def test_glossing_keeps_the_encoding_and_line_ends(save, fill):
    path, _ = fill(save("\\ref 1\r\n\\tx café\r\n", encoding="mac_roman"), encoding="macroman")
    assert path.read_bytes().startswith(b"\\ref 1\r\n\\tx caf\x8e\r\n\\mb caf\x8e -s\r\n")


def test_a_legacy_encoding_is_asked_for(save):
    with pytest.raises(InputError, match=r"(?s)input.txt:2: .*--encoding"):
        read(save("\\ref 1\n\\tx café\n", encoding="mac_roman"))


@pytest.mark.parametrize("time", ["61.250", "61,25", "00:01:01.250"])
def test_elans_times_are_read_in_either_notation(save, time):
    assert read(save(f"\\ref 1\n\\ELANBegin {time}\n\\tx a\n"))[0].start == 61250


def test_a_dictionary_is_refused(save):
    with pytest.raises(InputError, match="dictionary"):
        read(save("\\lx dog\n\\ge dog\n"))


def test_a_line_of_words_that_cannot_be_matched_keeps_its_items(save, fill):
    text = "\\ref 1\n\\tx a  b\n\\mot a   b c\n\\mb a  b\n\n\\ref 2\n\\tx a  b\n\\mot a  b\n"
    assert fill(save(text))[0].read_text().split("\n")[2].split() == ["\\mot", "a", "b", "c"]
