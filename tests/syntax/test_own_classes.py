from fstkit.igt import Word, read
from fstkit.syntax.own_classes import own_label, with_own_classes


def test_a_words_label_is_its_stems():
    assert own_label(Word("nitovu", "ni-tovu", "1SG-walk", "pfx-vi")) == "vi"


def test_labels_overrule_guesses_that_they_do_not_allow():
    guessed = [["NOUN", "PROPN", "NOUN", "PUNCT", "ADV"]]
    assert with_own_classes(guessed, [["V.I", "n", "postp", "n", ""]]) == [["VERB", "PROPN", "ADP", "PUNCT", "ADV"]]


def test_an_unknown_label_takes_the_class_of_most_of_its_words():
    assert with_own_classes([["VERB"] * 4 + ["NOUN"]], [["гл"] * 5]) == [["VERB"] * 5]


def test_a_treebanks_own_classes_stay(tmp_path):
    (tmp_path / "a.conllu").write_text("1\tAli\t_\tNOUN\t_\t_\t_\t_\t_\tGloss=Ali\n\n")
    assert with_own_classes([["PROPN"]], [[own_label(read(tmp_path / "a.conllu")[0].words[0])]]) == [["NOUN"]]


def test_projection_uses_a_files_classes_and_both_of_its_glosses(cli, tmp_path):
    row = "1\t{}\t{}\t{}\t_\t_\t{}\t{}\t_\t{}\n\n"
    (tmp_path / "en.conllu").write_text("# text = came\n" + row.format("came", "come", "VERB", 0, "root", "_"))
    misc = "Gloss=came|MGloss=arrive-PST"
    (tmp_path / "in.conllu").write_text("# text_en = came\n" + row.format("geldi", "_", "AUX", "_", "_", misc))
    result = cli("syntax", "project", tmp_path / "in.conllu", "--english", tmp_path / "en.conllu", "-o", tmp_path / "o")
    assert result.status == 0, result.err
    assert f"geldi\t_\tAUX\t_\tTense=Past\t0\troot\t_\t{misc}|Arc=Projected" in (tmp_path / "o").read_text()
