from pathlib import Path

import pytest

from fstkit import syntax
from fstkit.syntax.glosses import read_gloss
from fstkit.syntax.links import SentencePair
from fstkit.syntax.trees import Tree, TreeWord


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples" / "syntax"


@pytest.fixture(scope="session")
def story(examples):
    """The example corpus, linked."""
    return syntax.link(syntax.read_corpus(examples / "story.txt", examples / "story-english.conllu").pairs)


@pytest.fixture(scope="session")
def model(story, tmp_path_factory):
    """The path of a model for the example's language."""
    path = tmp_path_factory.mktemp("model") / "story.udpipe"
    syntax.train(syntax.project(story) * 4, path, iterations=4)
    return path


@pytest.fixture(scope="session")
def pair():
    """Make a pair from a gloss line and a translation of `form[+lemma][/UPOS/head/relation]` items."""

    def make(glosses, translation="", **links):
        words = []
        for number, item in enumerate(translation.split()):
            spelling, upos, head, relation = item.split("/") if "/" in item else (item, "X", number, "dep")
            form, _, lemma = spelling.partition("+")
            words.append(TreeWord(form, lemma or form, upos, head=int(head), relation=relation))
        line = glosses.split()
        sentence = Tree(tuple(TreeWord(gloss if gloss in ".," else f"w{n}") for n, gloss in enumerate(line)))
        frozen = {name: frozenset(value) for name, value in links.items()}
        return SentencePair(sentence, tuple(map(read_gloss, line)), Tree(tuple(words)), **frozen)

    return make


@pytest.fixture(scope="session")
def level_2_errors():
    """List what the Universal Dependencies validator finds wrong with a file."""
    from udtools import Validator
    from udtools.incident import Error

    def validate(path):
        state = Validator(lang="ud", level=2, output=None).validate_files([str(path)])
        return [str(incident) for incident in state.error_tracker if isinstance(incident, Error)]

    return validate
