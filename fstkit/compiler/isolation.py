"""Running an engine in a child process, because hfst aborts on a damaged file and when memory runs out."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from fstkit.errors import InputError, Problem, Source

MAX_MEMORY = 6 << 30


def isolated(task: Callable[..., None], *arguments: object, if_it_dies: Problem) -> None:
    """Call a module-level function in a child, with arguments that JSON can carry, and raise its `InputError` here."""
    import subprocess

    request = json.dumps([task.__module__, task.__name__, arguments])
    # -P keeps the working folder off the path, so no file that lies beside a grammar is ever imported.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    child = subprocess.run([sys.executable, "-P", "-m", __name__, request], capture_output=True, env=environment)
    if child.returncode == 1 and b"Traceback" in child.stderr and b"MemoryError" not in child.stderr:
        raise RuntimeError(child.stderr.decode(errors="replace"))
    if child.returncode:
        reports = [json.loads(line) for line in child.stdout.splitlines() if line.startswith(b"[[")]
        problems = [Problem(cause, remedy, place and Source(*place)) for cause, remedy, place in (reports or [[]])[-1]]
        raise InputError(*problems or [if_it_dies])


def report(*problems: Problem) -> None:
    """In the child: say what the parent is to raise if the child fails before it reports again."""
    print(json.dumps([[problem.cause, problem.remedy, problem.source] for problem in problems]), flush=True)


def _serve(request: str) -> None:
    with suppress(ImportError, ValueError):  # Windows has no limits, and a lower one may be in force
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    module, name, arguments = json.loads(request)
    try:
        getattr(import_module(module), name)(*arguments)
    except InputError as error:
        report(*error.problems)
        sys.exit(2)


if __name__ == "__main__":
    _serve(sys.argv[1])
