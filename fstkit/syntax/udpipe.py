"""Training and running UDPipe 1 (Straka, Hajič and Straková 2016) models: a tokenizer, a tagger and a parser."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from fstkit.compiler.isolation import end_with_parent
from fstkit.errors import bad_input
from fstkit.files import StrPath, read_bytes, replacing, stage
from fstkit.files.archives import is_intact, sealed
from fstkit.syntax.trees import NO_SPACE, Contraction, Tree, TreeWord, one_line, to_conllu
from fstkit.syntax.word_splitting import letter_marks, split_sentences, split_words

MAGIC = b"\x12morphodita_parsito"
ITERATIONS = 10
MIN_SPLIT_ALIKE = 0.9
"""If splitting at spaces and punctuation gives the words of fewer sentences than this, a tokenizer is trained."""

# Training runs in a child process: the library cannot be interrupted, and writes its progress to standard error.
_TRAINER = "from fstkit.syntax.udpipe import _train_here; _train_here()"


def library() -> Any:
    """Import UDPipe, or say how to install it."""
    try:
        import ufal.udpipe
    except ImportError:
        remedy = 'Run `pip install ".[syntax]"` in your clone of fstkit.'
        raise bad_input("this command needs UDPipe, which is not installed", remedy) from None
    return ufal.udpipe


@dataclass(frozen=True)
class Model:
    """A loaded UDPipe model."""

    path: str
    raw: Any

    def tokenize(self, lines: Sequence[str]) -> list[list[Tree]]:
        """Split each line into sentences and words: by the model's tokenizer, or else at spaces and punctuation."""
        udpipe = library()
        tokenizer = self.raw.newTokenizer("normalized_spaces")
        if tokenizer is None:
            letters = letter_marks(lines)
            return [list(map(Tree, split_sentences(split_words(one_line(line), letters)))) for line in lines]
        found = []
        for line in lines:
            tokenizer.setText(one_line(line))
            trees, sentence = [], udpipe.Sentence()
            while tokenizer.nextSentence(sentence):
                words = tuple(TreeWord(word.form, misc=_spacing(word)) for word in _words(sentence))
                tokens = sentence.multiwordTokens
                spans = (tokens[number] for number in range(len(tokens)))
                contractions = tuple(Contraction(s.idFirst, s.idLast, s.form, _spacing(s)) for s in spans)
                trees.append(Tree(words, (), contractions))
            found.append(trees)
        return found

    def parse(self, tree: Tree) -> Tree:
        """Tag and parse a sentence's words, of which only the forms are read."""
        sentence = self._tagged(tree)
        self._run(self.raw.parse, sentence)
        words = []
        for old, new in zip(tree.words, _words(sentence), strict=True):
            labels = [label or "_" for label in (new.lemma, new.upostag, new.xpostag, new.feats)]
            words.append(TreeWord(old.form, labels[0], labels[1], labels[2], labels[3], new.head, new.deprel, old.misc))
        return replace(tree, words=tuple(words))

    def sureness(self, parsed: Tree) -> list[float]:
        """Rate each word's head by how often it stays when the parser sees less: no forms, no features, or neither.

        UDPipe gives no probabilities, so this committee stands in for them.
        """
        votes = []
        for hidden in (["form", "lemma"], ["feats"], ["form", "lemma", "feats"]):
            sentence = self._tagged(parsed)
            for word in _words(sentence):
                for column in hidden:
                    setattr(word, column, "")
            self._run(self.raw.parse, sentence, "beam_search=1")
            votes.append([new.head == old.head for old, new in zip(parsed.words, _words(sentence), strict=True)])
        return [fmean(column) for column in zip(*votes, strict=True)]

    def _tagged(self, tree: Tree) -> Any:
        sentence = library().Sentence()
        for word in tree.words:
            sentence.addWord(word.form)
        self._run(self.raw.tag, sentence)
        return sentence

    def _run(self, step: Any, sentence: Any, options: str = "") -> None:
        error = library().ProcessingError()
        if not step(sentence, options, error):
            remedy = "Use a model with a tagger and a parser, such as `fstkit syntax train` makes."
            raise bad_input(f"this model cannot parse: {error.message}", remedy, self.path)


def _words(sentence: Any) -> list[Any]:
    words = sentence.words
    return [words[number] for number in range(1, len(words))]


def _spacing(token: Any) -> tuple[str, ...]:
    return () if token.getSpaceAfter() else (NO_SPACE,)


def is_model(path: StrPath) -> bool:
    """Say whether a file starts as UDPipe 1 models do."""
    return read_bytes(path).startswith(MAGIC)


def load(path: StrPath) -> Model:
    """Load a `.udpipe` file."""
    udpipe = library()
    data, raw = read_bytes(path), None
    if data.startswith(MAGIC) and is_intact(data):
        with TemporaryDirectory() as folder:  # the library takes only a name, and not every name
            Path(folder, "model").write_bytes(data)
            raw = udpipe.Model.load(str(Path(folder, "model")))
    if raw is None:
        remedy = "Give a whole `.udpipe` file: download it again, or make one with `fstkit syntax train`."
        raise bad_input("this is not a UDPipe 1 model, or it is damaged", remedy, path)
    return Model(os.fspath(path), raw)


def train(trees: Sequence[Tree], path: StrPath, *, iterations: int = ITERATIONS) -> None:
    """Train a model on whole trees and write it to `path`."""
    library()
    letters = letter_marks(tree.text for tree in trees)
    alike = fmean(
        [word.form for word in split_words(tree.text, letters)] == [word.form for word in tree.words] for tree in trees
    )
    tokenizer = "none" if alike >= MIN_SPLIT_ALIKE else f"epochs={2 * iterations}"
    lemmas = int(any(word.lemma != "_" for tree in trees for word in tree.words))
    tagger = (
        f"iterations={iterations};models=1;use_lemma={lemmas};provide_lemma={lemmas};use_xpostag=0;provide_xpostag=0"
    )
    parser = f"iterations={iterations};hidden_layer=100;embedding_form=30;embedding_feats=10"
    passes = 2 * iterations if tokenizer == "none" else 4 * iterations
    with replacing(path) as scratch, TemporaryFile() as treebank, stage("Training", total=passes) as training:
        scratch.touch()
        treebank.write(to_conllu(trees).encode())
        treebank.seek(0)
        command = [
            sys.executable,
            "-P",
            "-c",
            _TRAINER,
            str(os.getpid()),
            os.fspath(scratch),
            tokenizer,
            tagger,
            parser,
        ]
        with subprocess.Popen(command, stdin=treebank, stderr=subprocess.PIPE, text=True, errors="replace") as child:
            line = ""
            try:
                for line in map(str.strip, child.stderr or ()):
                    if line.startswith(("Epoch", "Iteration")):
                        training.advance()
                child.wait()
            finally:
                child.kill()
        if child.returncode:
            remedy = "Give it more sentences, and check that they are valid Universal Dependencies trees."
            raise bad_input(f"UDPipe could not train on this treebank: {line}", remedy)


def _train_here() -> None:
    parent, path, *options = sys.argv[1:]
    end_with_parent(int(parent))
    udpipe = library()
    reader, error = udpipe.InputFormat.newConlluInputFormat(), udpipe.ProcessingError()
    reader.setText(sys.stdin.buffer.read().decode())
    sentences, sentence = udpipe.Sentences(), udpipe.Sentence()
    while reader.nextSentence(sentence, error):
        sentences.append(sentence)
    if not error.occurred():
        model = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *options, error)
    if error.occurred():
        sys.exit(one_line(error.message))
    Path(path).write_bytes(sealed(model))
