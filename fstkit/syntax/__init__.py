"""From glosses and translations to a treebank and a parser: section 5 of "Tagging Ingush".

corpus = read_corpus("texts.flextext", "english.udpipe")
trees = project(link(corpus.pairs))
train(trees, "language.udpipe")
model = load("language.udpipe")
write_trees("new.conllu", parse(model, read_sentences("new.txt", model)))
"""

from fstkit.syntax.attachment import Method
from fstkit.syntax.drawing import picture
from fstkit.syntax.links import SentencePair, count_links, link, pharaoh
from fstkit.syntax.parsing import parse, read_sentences
from fstkit.syntax.projection import project, project_plainly
from fstkit.syntax.translated_corpus import Corpus, read_corpus, translations
from fstkit.syntax.trees import Tree, TreeWord, read_treebank, read_trees, sureness, write_trees
from fstkit.syntax.udpipe import load, train

__all__ = [
    "Corpus",
    "Method",
    "SentencePair",
    "Tree",
    "TreeWord",
    "count_links",
    "link",
    "load",
    "parse",
    "pharaoh",
    "picture",
    "project",
    "project_plainly",
    "read_corpus",
    "read_sentences",
    "read_treebank",
    "read_trees",
    "sureness",
    "train",
    "translations",
    "write_trees",
]
