import doctest
import re
import shlex
import subprocess
import sys
import unicodedata
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from fstkit import igt
from fstkit.syntax import TreeWord, aligner, glosses, read_trees, sureness, word_splitting, write_trees


@pytest.fixture
def project(cli, examples, tmp_path):
    """Project the example, or `text` in its place."""

    def run(text=None, *options, english=None, name="in.txt"):
        source = tmp_path / name
        text = (examples / "story.txt").read_text("utf-8") if text is None else text
        source.write_bytes(text if isinstance(text, bytes) else text.encode())
        english = english or examples / "story-english.conllu"
        return cli("syntax", "project", source, "--english", english, "-o", tmp_path / "out.conllu", *options)

    return run


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.conllu"


def record(text="Tomuk sela narita.", gloss="dog-ERG fish eat-PST", translation="The dog ate the fish."):
    return f"\\t {text}\n\\g {gloss}\n\\l {translation}\n\n"


def forms(tree):
    return [word.form for word in tree.words]


@pytest.mark.parametrize("module", [aligner, glosses, word_splitting])
def test_docstring_examples(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


def test_the_manuals_first_commands_run(cli, examples, tmp_path, monkeypatch, level_2_errors):
    manual = (examples.parents[1] / "docs" / "syntax.md").read_text("utf-8")
    commands = re.findall(r"^fstkit (.*)", manual.split("```")[1].replace("\\\n", ""), re.MULTILINE)
    monkeypatch.chdir(tmp_path)
    for command in commands:
        command += " --iterations 1" * command.startswith("syntax train")
        assert cli(*(word.replace("examples/syntax", str(examples)) for word in shlex.split(command))).status == 0
    assert len(read_trees("new.conllu")) == 3
    assert level_2_errors("story.conllu") == level_2_errors("new.conllu") == []
    assert manual.split("```")[3].strip() in (tmp_path / "story.conllu").read_text("utf-8")


def test_the_validator_is_strict(project, out, level_2_errors):
    project()
    out.write_text(out.read_text("utf-8").replace("nsubj", "subject"), "utf-8")
    assert level_2_errors(out)


@pytest.mark.parametrize("options", [[], ["--plain"]])
def test_awkward_input_gives_valid_output_and_loses_no_sentence(project, out, level_2_errors, options):
    texts = ["“Tómuk (sela) nari_ta...”", "... !", "a|b #c _", "a b", "a b c d", "a b"]
    result = project(
        record(unicodedata.normalize("NFD", texts[0]))
        + record(texts[1], "")
        + record(texts[2], "x|y\\z = 1SG.POSS-house-PL")
        + record(texts[3], "one two three")
        + record(texts[4], "dog")
        + record(texts[5], "dog fish", ""),
        *options,
    )
    assert result.status == 0
    assert "Without a translation, so that all their arcs are guessed: 1 of 6" in result.err
    assert "glosses that do not line up with the words, and are not used: 2 of 6" in result.err
    assert level_2_errors(out) == []
    trees = read_trees(out)
    assert [tree.text for tree in trees] == texts
    assert forms(trees[0]) == ["“", "Tómuk", "(", "sela", ")", "nari_ta", "...", "”"]
    assert [tree.comment("unaligned_glosses") for tree in trees] == ["", "", "", "one two three", "dog", ""]


def test_a_gold_tree_changes_nothing_and_conllu_words_are_kept(project, out):
    project()
    trees = read_trees(out)
    trees[0] = replace(trees[0], words=(replace(trees[0].words[0], form="To. muk,"), *trees[0].words[1:]))
    results = []
    for change in (
        lambda word: replace(word, upos="_"),
        lambda word: TreeWord(word.form, misc=tuple(note for note in word.misc if note.startswith("Gloss="))),
        lambda word: replace(word, lemma="fish", upos="_", features="Case=Voc", head=1, relation="cc"),
    ):
        write_trees(out, [replace(tree, words=tuple(map(change, tree.words))) for tree in trees])
        assert project(out.read_text("utf-8"), "--force", name="in.conllu").status == 0
        results.append(out.read_text("utf-8"))
    assert results[0] == results[1] == results[2]
    assert list(map(forms, read_trees(out))) == list(map(forms, trees))


@pytest.mark.parametrize("format", ["toolbox", "flextext", "elan", "csv", "jsonl", "plain"])
def test_every_format_gives_the_same_trees(project, examples, out, format):
    project()
    expected = [tree.words for tree in read_trees(out)]
    out.unlink()
    project(igt.render(igt.read(examples / "story.txt"), format))
    assert [tree.words for tree in read_trees(out)] == expected


def conllu(*rows, comment="text_en"):
    lines = ("\t".join([id_, form, *"_______", f"Gloss={gloss}"]) for id_, form, gloss in map(str.split, rows))
    return "\n".join([f"# {comment} = The dog ate the fish.", *lines, "", ""])


def test_multiword_tokens_and_empty_nodes_are_not_words(project, out, level_2_errors):
    project(conllu("0.1 x x", "1-2 tomuk dog=ERG", "1 tomu dog", "2 k =ERG", "2.1 y fish", "3 narita eat-PST"))
    assert [(word.form, word.head) for word in read_trees(out)[0].words] == [("tomu", 3), ("k", 1), ("narita", 0)]
    assert level_2_errors(out) == []


def test_punctuation_is_punctuation_however_it_is_glossed(project, out):
    result = project(conllu("1 tomu dog", "2 , comma", "3 // punct", "4 ∅ 3SG", "5 narita eat", "6 . PUNC"))
    assert result.status == 0
    assert [word.upos for word in read_trees(out)[0].words] == ["NOUN", "PUNCT", "PUNCT", "PRON", "VERB", "PUNCT"]


def test_an_unknown_name_for_the_translation_is_pointed_out(project):
    text = conllu("1 tomu dog", comment="meaning")
    assert "include `meaning`" in project(text).err
    assert project(text, "--tier", "translation=meaning").status == 0


def test_sentence_ids_are_made_unique(project, out, level_2_errors):
    block = "# sent_id = a b/c\n# text_en = The dog ate the fish.\n1\tsela\t_\t_\t_\t_\t_\t_\t_\tGloss=fish\n\n"
    project(block * 3, name="in.conllu")
    assert [tree.comment("sent_id") for tree in read_trees(out)] == ["a_b_c", "a_b_c.2", "a_b_c.3"]
    assert level_2_errors(out) == []


def test_files_as_windows_saves_them(project, examples, out, tmp_path):
    project()
    clean = out.read_text("utf-8")
    text, parses = ((examples / name).read_text("utf-8") for name in ("story.txt", "story-english.conllu"))
    english = tmp_path / "english.conllu"
    english.write_bytes(parses.replace("\n\n", "\n\t\t\n\n").replace("\n", "\r\n").encode("utf-8-sig"))
    assert project(text.replace("the ", "the\xa0").replace("\n", "\r\n").encode("utf-16"), english=english).status == 0
    assert out.read_text("utf-8") == clean


def test_least_sure_first_keeps_links_beside_their_trees(project, out, tmp_path):
    result = project(None, "--least-sure-first", "--links", tmp_path / "links.txt")
    trees = read_trees(out)
    assert [sureness(tree) for tree in trees] == sorted(map(sureness, trees))
    assert trees[0].comment("sent_id") != "1"
    lines = (tmp_path / "links.txt").read_text().splitlines()
    assert lines == [tree.comment("links") for tree in trees]
    assert re.search(rf"Merged links: +{len(' '.join(lines).split())},", result.err)


@pytest.mark.parametrize(
    ("gloss", "notice"), [("собака-ERG рыба есть-PST", "another language"), ("", "No word has a gloss")]
)
def test_it_goes_on_without_usable_glosses(project, out, gloss, notice):
    result = project(record(gloss=gloss))
    assert result.status == 0 and notice in result.err
    assert read_trees(out)[0].comment("links")


def test_a_translation_may_span_sentences_of_the_parse_file(project, out):
    project(record("a b c d", "1SG sleep-PST child see-PST", "I slept at the river. The child saw a big fish."))
    [tree] = read_trees(out)
    assert [(word.head, word.relation) for word in tree.words] == [
        (2, "nsubj"),
        (0, "root"),
        (4, "nsubj"),
        (2, "parataxis"),
    ]


def test_version_1_labels_are_read_as_version_2(project, examples, out, tmp_path):
    project(None, "--plain")
    expected = out.read_text("utf-8")
    old = (examples / "story-english.conllu").read_text("utf-8").replace("\tobj\t", "\tdobj\t").replace("CCONJ", "CONJ")
    (tmp_path / "old.conllu").write_text(old, "utf-8")
    assert project(None, "--plain", english=tmp_path / "old.conllu").status == 0
    assert out.read_text("utf-8") == expected


def test_parses_with_another_tag_set_are_refused(project, examples, tmp_path):
    parses = (examples / "story-english.conllu").read_text("utf-8")
    (tmp_path / "penn.conllu").write_text(parses.replace("NOUN", "noun").replace("PRON", "PRP"), "utf-8")
    assert "penn.conllu:10: `PRP` in this sentence is not a universal" in project(english=tmp_path / "penn.conllu").err


def test_any_udpipe_model_parses_the_translations(project, model, out):
    assert project(record("x y z", "tomuk sela narita", "Tomuk sela narita."), english=model).status == 0
    assert [word.upos for word in read_trees(out)[0].words] == ["NOUN", "NOUN", "VERB"]


def test_translations_that_the_model_cannot_read_are_refused(project, model):
    sentences = [record(translation=f"Pikok {'doru ' * n}sela tekata.") for n in range(2, 9)]
    result = project("".join(sentences), english=model)
    assert result.status == 2 and "do not seem to be in this model's language" in result.err


def test_translations_are_written_once_each(cli, tmp_path):
    out = tmp_path / "out.txt"
    (tmp_path / "in.txt").write_text(record() + record(translation="Two  words") + record() + record(translation=""))
    assert cli("syntax", "translations", tmp_path / "in.txt", "-o", out).status == 0
    assert out.read_text() == "The dog ate the fish.\n\nTwo words\n"


def test_the_page_draws_every_arc_and_link_and_keeps_text_as_text(project, model, out, tmp_path):
    attack = '<script>x</script>"onload="&amp;'
    project(record(f"{attack}x b", f"{attack} c", f"{attack} d"), "--html", tmp_path / "page.html", english=model)
    tags, texts = [], []
    reader = HTMLParser()
    reader.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    reader.handle_data = texts.append
    reader.feed((tmp_path / "page.html").read_text("utf-8"))
    assert not any(tag == "script" or "onload" in attributes for tag, attributes in tags)
    assert {attack, f"{attack}x", f"{attack} d"} <= set(texts)
    [tree] = read_trees(out)
    classes = [attributes.get("class") for tag, attributes in tags if tag == "path"]
    assert classes.count("arc") == len(tree.words) + len(tree.comment("translation_words").split())
    assert classes.count("by-gloss") + classes.count("by-statistics") == len(tree.comment("links").split())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (record(translation=""), "in.txt: no sentence has both words and a translation"),
        (record() + record(translation="Unheard of."), "in.txt:5: the file of parses lacks"),
        (record() + record("a " * 501), "in.txt:5: this sentence, or its translation, has 501 words"),
        (record(translation="a " * 501), "in.txt:1: this sentence, or its translation, has 501 words"),
        (record(translation="a" * 1001), "in.txt:1: a word of this sentence is longer"),
    ],
    ids=["untranslated", "unparsed", "long", "long translation", "long word"],
)
def test_bad_input_leaves_the_old_output(project, out, text, message):
    out.write_text("old")
    result = project(text, "--force")
    assert result.status == 2 and message in result.err
    assert out.read_text() == "old"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize(("length", "count", "limit"), [(500, 81, "20,000,000"), (4000, 1, "500")])
def test_input_past_a_limit_is_refused_within_caps_on_memory_and_time(examples, tmp_path, out, length, count, limit):
    (tmp_path / "in.txt").write_text(record("a " * length, "dog " * length) * count)
    capped = ["sh", "-c", 'ulimit -v 1000000; ulimit -t 20; OPENBLAS_NUM_THREADS=1 exec "$@"', "sh", sys.executable]
    command = ["syntax", "project", tmp_path / "in.txt", "--english", examples / "story-english.conllu", "-o", out]
    result = subprocess.run([*capped, "-m", "fstkit", *command], capture_output=True, text=True, check=False)
    assert result.returncode == 2 and f"the limit is {limit}" in result.stderr


def test_an_output_never_replaces_an_input(project, tmp_path):
    result = project(record(), "--html", tmp_path / "in.txt")
    assert result.status == 2 and "is an input" in result.err
    assert (tmp_path / "in.txt").read_text() == record()


def test_without_the_extra_it_says_how_to_install_it(cli, project, examples, model, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ufal.udpipe", None)
    for result in (
        project(english=model),
        cli("syntax", "train", examples / "story-english.conllu", "-o", tmp_path / "m"),
        cli("syntax", "parse", model, examples / "new.txt", "-o", tmp_path / "m"),
    ):
        assert result.status == 2 and 'pip install ".[syntax]"' in result.err
    assert project().status == 0


def test_bokota_meets_the_targets(cli, data, out, level_2_errors):
    folder = data / "treebanks"
    source = folder / "sab_chibergis-ud-test.conllu"
    untagged = out.with_name("untagged.conllu")
    untagged.write_text(re.sub(r"(?m)^((?:[^\t\n]*\t){3})[A-Z]+", r"\1_", source.read_text("utf-8")), "utf-8")
    assert cli("syntax", "project", untagged, "--english", folder / "english-ewt.udpipe", "-o", out).status == 0
    trees = zip(read_trees(source), read_trees(out), strict=True)
    both = [(g, p) for gold, tree in trees for g, p in zip(gold.words, tree.words, strict=True) if g.upos != "PUNCT"]
    assert sum(g.head == p.head for g, p in both) / len(both) > 0.78
    assert sum(g.upos == p.upos for g, p in both) / len(both) > 0.85
    assert level_2_errors(out) == []
