"""What goes on behind the page: saving soon after each edit, and retraining when it is due."""

from __future__ import annotations

import time
import traceback
from collections.abc import Callable
from threading import Event, Thread
from typing import Self

from fstkit.errors import InputError, Problem
from fstkit.igt.desk.adviser import Adviser
from fstkit.igt.desk.manuscript import Manuscript

PAUSE_SECONDS = 0.5
# Saving a long text slows the page, so it takes at most this share of the time.
SAVING_SHARE = 0.1


class Chores:
    """Runs while it is entered. `save_problems` say why the last save failed, if it did."""

    def __init__(self, text: Manuscript, adviser: Adviser) -> None:
        self.text, self.adviser = text, adviser
        self.save_problems: tuple[Problem, ...] = ()
        self.training_problems: tuple[Problem, ...] = ()
        self.is_training = False
        self._stop = Event()
        self._saver = Thread(target=self._keep_saving, daemon=True)

    def __enter__(self) -> Self:
        self._saver.start()
        Thread(target=self._keep_training, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._saver.join()

    def save(self) -> None:
        self.save_problems = _problems_of(self.text.save, "saving")

    def _keep_saving(self) -> None:
        pause = PAUSE_SECONDS
        while not self._stop.wait(pause):
            start = time.monotonic()
            if self.text.unsaved and not self.text.is_changed_elsewhere():
                self.save()
            pause = max(PAUSE_SECONDS, (time.monotonic() - start) / SAVING_SHARE)

    def _keep_training(self) -> None:
        while not self._stop.wait(PAUSE_SECONDS) and not self.training_problems:
            self.training_problems = _problems_of(self._train_if_due, "retraining")
            self.is_training = False

    def _train_if_due(self) -> None:
        if self.adviser.is_stale:
            self.is_training = True
            self.adviser.retrain()


def _problems_of(chore: Callable[[], None], name: str) -> tuple[Problem, ...]:
    try:
        chore()
    except InputError as error:
        return error.problems
    except Exception as error:  # a fault of ours must not end the thread in silence
        traceback.print_exc()
        return (Problem(f"{name} failed with {type(error).__name__}", "The terminal has the details."),)
    return ()
