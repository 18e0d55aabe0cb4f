"""The JSON API behind the glossing desk. It serves the page alone, and may change with it."""

from collections import Counter
from collections.abc import Sequence
from secrets import token_hex
from typing import Annotated, Literal

from fastapi import Body, FastAPI, Query

from fstkit.errors import Problem, bad_input
from fstkit.igt.desk.adviser import is_open
from fstkit.igt.desk.chores import Chores
from fstkit.igt.desk.concordance import changes_everywhere, concordance
from fstkit.igt.desk.manuscript import Manuscript
from fstkit.igt.desk.word_edits import (
    EditConflictError,
    EditStep,
    WordEdit,
    WordReading,
    morph_cells,
    tidied,
    typed_reading,
)
from fstkit.igt.glosser.live import is_checked
from fstkit.interlinear.display import DOUBTFUL
from fstkit.interlinear.inventory import PLACEHOLDER
from fstkit.interlinear.sentence import Sentence, Word, is_punctuation
from fstkit.web.hosting import Json, Text, guarded_app, problem_json

PAGE_SENTENCES = 10
PAGE_USES = 100
CONTEXT_WORDS = 4
SHOWN_STEPS = 200

Index = Annotated[int, Query(ge=0)]
Tab = Annotated[str, Query(min_length=1, max_length=100)]


def make_desk_app(chores: Chores) -> FastAPI:
    def add_routes(app: FastAPI) -> None:
        _add_state_routes(app, chores)
        _add_reading_routes(app, chores)
        _add_editing_routes(app, chores.text)
        _add_concordance_routes(app, chores.text)

    return guarded_app("desk", add_routes)


def _add_state_routes(app: FastAPI, chores: Chores) -> None:
    text, run, counted = chores.text, token_hex(4), dict[int, tuple[Sentence, int, int]]()

    def progress() -> tuple[int, int]:
        """Count the words that are checked, and those that are open. Only changed sentences are counted again."""
        sentences = text.sentences
        for index, sentence in enumerate(sentences):
            if index not in counted or counted[index][0] is not sentence:
                words = [word for word in sentence.words if not is_punctuation(word.form)]
                counted[index] = sentence, sum(map(is_checked, words)), sum(map(is_open, words))
        rows = [counted[index] for index in range(len(sentences))]
        return sum(row[1] for row in rows), sum(row[2] for row in rows)

    @app.get("/api/status")
    def status(tab: Tab) -> Json:
        """`version` changes whenever the words or their suggestions may have."""
        checked, left = progress()
        return {
            "name": text.path.name,
            "version": f"{run} {text.revision} {chores.adviser.retrainings}",
            "sentences": len(text.sentences),
            "checked": checked,
            "open": left,
            "unsaved": text.unsaved,
            "is_changed_elsewhere": text.is_changed_elsewhere(),
            "is_training": chores.is_training,
            "can_undo": bool(text.next_undo(tab)),
            "can_redo": bool(text.next_redo(tab)),
            "faults": list(map(problem_json, chores.save_problems + chores.training_problems)),
            "clashes": [
                {"form": clash.edit.form, "sentence": clash.reference or clash.words, **clash.edit.after._asdict()}
                for clash in text.clashes
            ],
        }

    @app.post("/api/save")
    def save() -> Json:
        chores.save()
        return {}

    @app.post("/api/reload")
    def reload() -> Json:
        """Read the file as another program left it, and put the unsaved edits back."""
        text.reload()
        chores.save()
        return {}

    @app.post("/api/forget-clashes")
    def forget_clashes() -> Json:
        text.forget_clashes()
        return {}


def _add_reading_routes(app: FastAPI, chores: Chores) -> None:
    text, adviser = chores.text, chores.adviser

    def check_place(sentence: int, word: int = -1) -> None:
        if sentence >= len(text.sentences) or word >= len(text.sentences[sentence].words):
            raise bad_input("the text has no such word", "Load the page again.")

    @app.get("/api/page")
    def page(sentence: Index, suggest: bool = True) -> Json:
        """The page of sentences that has one of them, or else the last page."""
        sentences = text.sentences
        start = min(sentence, len(sentences) - 1) // PAGE_SENTENCES * PAGE_SENTENCES
        shown = enumerate(sentences[start : start + PAGE_SENTENCES], start)
        return {
            "total": len(sentences),
            "sentences": [_sentence_json(at, one, adviser.suggest(one) if suggest else None) for at, one in shown],
        }

    @app.get("/api/suggestions")
    def suggestions(sentence: Index, word: Index, segmentation: Text = "") -> Json:
        """Suggestions for a word whatever gloss it has, and for a segmentation if one is given."""
        check_place(sentence, word)
        found = adviser.reconsider(sentence, word, tidied(segmentation))
        return {"suggestions": list(map(_suggestion_json, found))}

    @app.get("/api/doubtful")
    def doubtful(sentence: Index, word: int, backwards: bool = False) -> Json:
        check_place(sentence)
        return {"place": adviser.next_doubtful(sentence, word, backwards=backwards)}

    @app.get("/api/complete")
    def complete(line: Literal["segmentation", "gloss"], start: Text = "", morph: Text = "") -> Json:
        return {"completions": adviser.complete(line, start, morph)}


def _add_editing_routes(app: FastAPI, text: Manuscript) -> None:
    def as_typed(edit: WordEdit) -> WordEdit:
        return edit._replace(after=typed_reading(edit.after.segmentation, edit.after.gloss, text.sentences))

    @app.post("/api/edit")
    def edit(tab: Tab, edits: Annotated[list[WordEdit], Body(embed=True)], typed: bool = False) -> Json:
        """Make some edits as one step. Each lists the fields of a `WordEdit`. What was only accepted is not tidied."""
        if typed:
            edits = [edit if is_punctuation(edit.form) else as_typed(edit) for edit in edits]
        text.edit([edit._replace(after=edit.after._replace(confidence=None)) for edit in edits], author=tab)
        return {}

    @app.post("/api/undo")
    def undo(tab: Tab, step: Annotated[int | None, Query(ge=0)] = None) -> Json:
        if step is not None and step >= len(text.steps):
            raise bad_input("there is no such step", "Load the page again.")
        undone = text.undo(tab, step)
        return {"step": undone and _step_json(undone, tab)}

    @app.post("/api/redo")
    def redo(tab: Tab) -> Json:
        redone = text.redo(tab)
        return {"step": redone and _step_json(redone, tab)}

    @app.get("/api/history")
    def history(tab: Tab) -> Json:
        return {"total": len(text.steps), "steps": [_step_json(s, tab) for s in reversed(text.steps[-SHOWN_STEPS:])]}


def _add_concordance_routes(app: FastAPI, text: Manuscript) -> None:
    @app.get("/api/concordance")
    def find(morph: Text = "", gloss: Text = "", new_morph: Text = "", new_gloss: Text = "", start: Index = 0) -> Json:
        """A page of uses, each with what a change would make of it."""
        revision, sentences = text.revision, text.sentences
        uses = concordance(sentences, morph=morph, gloss=gloss)
        changes = {}
        if new_morph or new_gloss:
            edits = changes_everywhere(sentences, morph=morph, gloss=gloss, new_morph=new_morph, new_gloss=new_gloss)
            changes = {(edit.sentence, edit.word): edit.after._asdict() for edit in edits}
        return {
            "revision": revision,
            "total": len(uses),
            "page_size": PAGE_USES,
            "changes": len(changes),
            "kinds": Counter(pair for use in uses for pair in use.found).most_common(20),
            "uses": [
                _use_json(sentences[index], index, at) | {"after": changes.get((index, at))}
                for index, at, _ in uses[start : start + PAGE_USES]
            ],
        }

    @app.post("/api/change-everywhere")
    def change_everywhere(
        tab: Tab,
        revision: int,
        spared: Annotated[set[tuple[int, int]], Body(embed=True)],
        morph: Text = "",
        gloss: Text = "",
        new_morph: Text = "",
        new_gloss: Text = "",
    ) -> Json:
        """Make the change that was previewed at `revision`, in all words but the `spared`."""
        sentences = text.sentences
        if revision != text.revision:
            raise EditConflictError(Problem("the text has changed since this preview", "Look at it again."))
        edits = changes_everywhere(sentences, morph=morph, gloss=gloss, new_morph=new_morph, new_gloss=new_gloss)
        edits = [edit for edit in edits if (edit.sentence, edit.word) not in spared]
        old, new = f"{morph} {gloss}".strip(), f"{new_morph} {new_gloss}".strip()
        text.edit(edits, label=f"Change `{old}` to `{new}` everywhere", author=tab)
        return {"changed": len(edits)}


def _suggestion_json(word: Word) -> Json:
    is_whole = PLACEHOLDER not in morph_cells(word.gloss.replace(".", "-"))
    return WordReading.of(word)._asdict() | {"is_whole": is_whole, "is_doubtful": (word.confidence or 0) < DOUBTFUL}


def _state(word: Word, suggestions: Sequence[Word] | None) -> str:
    """An `aside` is a number or a remark, which may be glossed but gets no suggestion."""
    if is_punctuation(word.form):
        return "punctuation"
    if is_checked(word):
        return "checked"
    return "aside" if suggestions == [] and not word.gloss else "open"


def _sentence_json(index: int, sentence: Sentence, ranked: Sequence[Sequence[Word]] | None) -> Json:
    words = [
        {
            "form": word.form,
            **WordReading.of(word)._asdict(),
            "state": _state(word, ranked[at] if ranked else None),
            "suggestions": list(map(_suggestion_json, ranked[at])) if ranked else [],
        }
        for at, word in enumerate(sentence.words)
    ]
    return {
        "index": index,
        "id": sentence.id,
        "speaker": sentence.speaker,
        "translation": sentence.translation,
        "is_locked": not sentence.lined_up,
        "words": words,
    }


def _use_json(sentence: Sentence, index: int, at: int) -> Json:
    words = sentence.words
    return {
        "sentence": index,
        "word": at,
        "left": " ".join(word.form for word in words[max(0, at - CONTEXT_WORDS) : at]),
        "right": " ".join(word.form for word in words[at + 1 : at + 1 + CONTEXT_WORDS]),
        "form": words[at].form,
        **WordReading.of(words[at])._asdict(),
        "translation": sentence.translation,
    }


def _step_json(step: EditStep, tab: str) -> Json:
    author = "this tab" if step.author == tab else "another tab" if step.author else "an earlier run"
    return {
        "number": step.number,
        "label": step.label,
        "words": len(step.edits),
        "place": step.edits[0][:2],
        "author": author,
        "is_undone": step.is_undone,
    }
