from dataclasses import replace

import pytest

from fstkit import igt, syntax
from fstkit.errors import InputError
from fstkit.files.progress import listening
from fstkit.syntax.trees import parse_conllu, to_conllu
from fstkit.syntax.word_splitting import letter_marks, split_words


def row(number, form="a", head="0", upos="X", misc="_"):
    return f"{number}\t{form}\t_\t{upos}\t_\t_\t{head}\tdep\t_\t{misc}\n"


@pytest.fixture
def parse(cli, model, tmp_path):
    def run(text, *options, model=model):
        (tmp_path / "in").write_text(text, "utf-8")
        return cli("syntax", "parse", model, tmp_path / "in", "-o", tmp_path / "out", *options)

    return run


def test_the_parser_parses_sentences_that_it_has_not_seen(parse, tmp_path):
    assert parse("Iluk sela tekata. Tomu wena lo kuma fe.\n\n").status == 0
    first, second = syntax.read_trees(tmp_path / "out")
    assert [(word.upos, word.head) for word in first.words] == [("NOUN", 3), ("NOUN", 3), ("VERB", 0), ("PUNCT", 3)]
    assert [word.head for word in second.words] == [4, 4, 2, 0, 4, 4]
    assert first.words[2].features == "Tense=Past"


def test_unfamiliar_sentences_come_first(parse, tmp_path):
    parse("Tomuk sela narita.\nfe lo qq ga zzta ne xx lo yy fe ke ww ma\n", "--least-sure-first")
    assert [tree.comment("sent_id") for tree in syntax.read_trees(tmp_path / "out")] == ["2", "1"]


@pytest.mark.parametrize("format", ["toolbox", "flextext", "elan", "sigmorphon", "csv", "jsonl", "plain"])
def test_of_an_interlinear_file_only_the_words_are_parsed(parse, examples, tmp_path, format):
    sentences = igt.read(examples / "story.txt")
    assert parse(igt.render(sentences, format)).status == 0
    assert [tree.text for tree in syntax.read_trees(tmp_path / "out")] == [sentence.text for sentence in sentences]


@pytest.mark.parametrize(("options", "count"), [([], 3), (["--from", "plain"], 1)])
def test_a_stanza_is_text_unless_it_is_said_to_be_an_example(parse, tmp_path, options, count):
    assert parse("Tomuk sela narita\nUSA tomu tekata\nPiko kuma fe\n", *options).status == 0
    assert len(syntax.read_trees(tmp_path / "out")) == count


def test_a_text_that_the_words_do_not_spell_is_kept_and_the_output_is_valid(parse, tmp_path, level_2_errors):
    parse("# text = Tomu kuma.\n" + row(1, "Tomu") + row(2, "kuma") + row("2.1") + row(3, "."))
    [tree] = syntax.read_trees(tmp_path / "out")
    assert (tree.comment("text"), tree.comment("text_as_given")) == ("Tomu kuma .", "Tomu kuma.")
    assert level_2_errors(tmp_path / "out") == []


def test_conllu_keeps_its_words_and_notes_but_its_trees_are_not_read(parse, tmp_path, level_2_errors):
    results = []
    for upos, head in (("_", "_"), ("ADV", "1")):
        words = row(1, "Tomuk", head, upos, "Gloss==x|Arc=Projected") + row(2, "narita.", head, upos)
        assert parse("# note = kept\n1-2\tTomuknarita." + "\t_" * 8 + "\n" + words).status == 0
        results.append((tmp_path / "out").read_text("utf-8"))
    assert results[0] == results[1]
    [tree] = parse_conllu(results[0])
    assert (tree.comment("note"), tree.text, tree.words[1].form) == ("kept", "Tomuknarita.", "narita.")
    assert tree.words[0].misc[:-1] == ("Gloss==x",)
    assert level_2_errors(tmp_path / "out") == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n \n", "in: this file is empty"),
        ("a\n" + "a " * 501, "in:2: this sentence"),
        ("a\n" + "a" * 1001, "more than 1,000 characters"),
    ],
    ids=["empty", "long", "long word"],
)
def test_text_that_cannot_be_parsed(parse, text, message):
    result = parse(text)
    assert result.status == 2 and message in result.err


@pytest.mark.parametrize("share", [0, 0.001, 0.3, 0.999])
def test_a_model_that_is_cut_short_is_refused(parse, model, tmp_path, share):
    whole = model.read_bytes()
    (tmp_path / "cut.udpipe").write_bytes(whole[: int(len(whole) * share)])
    result = parse("a", model=tmp_path / "cut.udpipe")
    assert result.status == 2 and "cut.udpipe: this is not a UDPipe 1 model" in result.err


def test_interrupted_training_leaves_the_old_model(story, tmp_path):
    def interrupt(stage, share):
        if stage == "Training" and share:
            raise KeyboardInterrupt

    (tmp_path / "model").write_text("old")
    with pytest.raises(KeyboardInterrupt), listening(interrupt):
        syntax.train(syntax.project(story), tmp_path / "model", iterations=1000)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("model", "old")]


def test_failed_training_is_reported(story, tmp_path):
    tree = syntax.project(story)[0]
    broken = replace(tree, words=tuple(replace(word, head=None) for word in tree.words))
    with pytest.raises(InputError, match="could not train"):
        syntax.train([broken], tmp_path / "model", iterations=1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "in: this file has no sentences"),
        (row(1) + "2 b _ X _ _ 1 dep _ _\n", "in:2: a CoNLL-U row has 10 columns"),
        (row(1) + row(1), "in:2: expected word 2"),
        (row(1, head="x"), "in:1: the HEAD `x`"),
        (row(1) + "\n" + row(1, head="_"), "in:3: this sentence is not a tree"),
        (row(1) + row(2, head=3) + row(3, head=2), "in:1: this sentence is not a tree"),
        (row(1) + row(2), "in:1: this sentence is not a tree"),
        (row(1) + row(2, head=9), "in:1: this sentence is not a tree"),
        (row("1-3") + row(1), "in:1: the range 1-3"),
        (row(1, upos="_"), "in:1: `a` in this sentence has no part of speech"),
        (row(1), "in:1: `a` in this sentence has the HEAD 0 and the relation `dep`"),
        ((row(1) + row(2, "b", 1)).replace("dep", "Root"), "in:1: `b` in this sentence has the HEAD 1"),
        (row(1, upos="NUON"), "in:1: `NUON` in this sentence is not a universal part of speech"),
        (row(1).replace("dep", "nsbj:pass"), "not a universal relation\n  Did you mean `nsubj`?"),
    ],
)
def test_a_bad_treebank_is_refused_with_its_line(cli, tmp_path, text, message):
    (tmp_path / "in").write_text(text)
    result = cli("syntax", "train", tmp_path / "in", "-o", tmp_path / "model")
    assert result.status == 2 and message in result.err


def test_conllu_survives_a_round_trip(examples):
    text = (examples / "story-english.conllu").read_text("utf-8")
    assert to_conllu(parse_conllu(text)) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("«a», b'... c-d!?", "« a » , b' ... c-d ! ?"),
        ("go(es) (re)do (so)", "go(es) (re)do ( so )"),
        ("ba: da:ka mi:lu.", "ba: da:ka mi:lu ."),
        ("ba: daka", "ba : daka"),
    ],
)
def test_punctuation_is_split_off_unless_the_corpus_spells_with_it(text, expected):
    assert [word.form for word in split_words(text, letter_marks([text]))] == expected.split()
