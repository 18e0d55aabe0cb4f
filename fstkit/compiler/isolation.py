"""Running an engine in a child process, because it may abort when memory runs out.

The child tells its parent, in lines of JSON on standard output, of its stages, its problems and the files that it read.
"""

from __future__ import annotations

import gc
import json
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module

from fstkit.errors import InputError, Problem, Source
from fstkit.files import guarding, note_input, stage
from fstkit.files.progress import listening

MAX_MEMORY = 6 << 30
PR_SET_PDEATHSIG = 1


def isolated(task: Callable[..., None], *arguments: object, if_it_dies: Problem) -> None:
    """Call a module-level function in a child, with arguments that JSON can carry, and raise its `InputError` here."""
    import subprocess
    from tempfile import TemporaryFile

    request = json.dumps([os.getpid(), task.__module__, task.__name__, arguments])
    # -P keeps the working folder off the path, so no file that lies beside a grammar is ever imported.
    command = [sys.executable, "-P", "-m", __name__, request]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    with TemporaryFile() as log:
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, env=environment) as child:
            try:
                problems = _follow(child.stdout or ())
                child.wait()
            finally:
                child.kill()
        log.seek(0)
        errors = log.read().decode(errors="replace")
    if child.returncode == 1 and "Traceback" in errors and "MemoryError" not in errors:
        raise RuntimeError(errors)
    if child.returncode:
        raise InputError(*problems or [if_it_dies])


def _follow(lines: Iterable[bytes]) -> list[Problem]:
    """Pass on what the child tells, and return the last problems that it reported."""
    problems = []
    with stage("Building") as building:
        for line in lines:
            match json.loads(line) if line.startswith(b'{"') else None:  # an engine may print lines of its own
                case {"problems": rows}:
                    problems = [Problem(cause, remedy, place and Source(*place)) for cause, remedy, place in rows]
                case {"inputs": files}:
                    note_input(*files)
                case {"stage": name, "share": share}:
                    building.name, building.total = name, None if share is None else 1
                    building.update(share or 0)
    return problems


def report(*problems: Problem) -> None:
    """In the child: say what the parent is to raise if the child fails before it reports again."""
    _tell(problems=[[problem.cause, problem.remedy, problem.source] for problem in problems])


def end_with_parent(parent: int) -> None:
    """In a child: make sure that it does not outlive the process `parent`, however that ends. Windows has no way."""
    import signal

    def watch() -> None:
        from time import sleep

        while os.getppid() == parent:
            sleep(0.2)
        os._exit(1)

    if sys.platform == "linux":  # the kernel can end a child even while an engine holds the interpreter
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    elif sys.platform != "win32":
        from threading import Thread

        Thread(target=watch, daemon=True).start()


def _tell(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _serve(request: str) -> None:
    parent, module, name, arguments = json.loads(request)
    end_with_parent(parent)
    gc.disable()  # a task makes millions of objects, and hardly any cycles
    with suppress(ImportError, ValueError):  # Windows has no limits, and a lower one may be in force
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        with guarding(force=True) as guard, listening(lambda name, share: _tell(stage=name, share=share)):
            getattr(import_module(module), name)(*arguments)
        _tell(inputs=[str(file) for file in guard.inputs])
    except InputError as error:
        report(*error.problems)
        sys.exit(2)
    except OSError as error:
        report(Problem(f"cannot use a temporary file: {error.strerror}", "Free some space, or set `TMPDIR`."))
        sys.exit(2)


if __name__ == "__main__":
    _serve(sys.argv[1])
    os._exit(0)  # the parent is waiting, and need not wait for Python to tidy up
