"""A command as a process: what it shows on a terminal, and how it takes being killed or having its streams closed."""

import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's terminals and /proc")

COMMAND = [sys.executable, "-m", "fstkit"]
# Runs some code as a command would be run, with little patience. `wait()` lasts until the test has seen enough.
SHOWING = """
import os, sys
from fstkit.cli import status_line
from fstkit.files import stage, stream_file
status_line.PATIENCE = status_line.TICK = 0.01
wait = lambda: os.read(0, 1)
with status_line.showing_status():
"""


class Terminal:
    def __init__(self, command):
        self.screen, other_end = os.openpty()
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=other_end, stderr=other_end, bufsize=0)
        os.close(other_end)
        self.sent = ""

    def until(self, text):
        while text not in self.sent:
            self.sent += os.read(self.screen, 4096).decode()

    def finish(self):
        """Return the lines that stay on the screen."""
        self.process.stdin.close()
        with suppress(OSError):
            self.until("\0")
        os.close(self.screen)
        assert self.process.wait() == 0
        lines = []
        for line in self.sent.split("\r\n"):
            shown = ""
            for written in line.split("\r"):
                shown = written + shown[len(written) :]
            lines.append(shown.rstrip())
        return lines


def test_a_wait_shows_its_stage_and_leaves_only_the_results():
    code = """
    with stage("Counting sheep", total=4) as counting:
        counting.advance()
        wait()
        print("one")
        counting.advance()
        wait()
        sys.stdout.buffer.write(b"two\\n")
    """
    terminal = Terminal([sys.executable, "-c", SHOWING + code])
    terminal.until("Counting sheep: 25%")
    terminal.process.stdin.write(b".")
    terminal.until("Counting sheep: 50%")
    assert terminal.finish() == ["one", "two", ""]


def test_a_first_compilation_is_named():
    code = """
    import numba.extending
    def slow(): pass
    numba.extending.overload(slow)(lambda: (wait(), os._exit(0)))
    numba.njit(lambda: slow())()
    """
    terminal = Terminal([sys.executable, "-c", SHOWING + code])
    terminal.until("Compiling code for this computer")
    terminal.finish()


def test_waiting_for_the_user_shows_nothing():
    code = """
    status_line.PATIENCE = 0.2
    for block in stream_file("-"):
        print(block, end="")
    """
    terminal = Terminal([sys.executable, "-c", SHOWING + code])
    terminal.process.stdin.write(b"typed\n")
    terminal.until("typed\r\n")
    time.sleep(0.4)
    terminal.finish()
    assert terminal.sent.endswith("typed\r\n")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_killed_command_leaves_no_child_and_no_file(tmp_path, stop):
    (tmp_path / "pid").mkdir()
    (tmp_path / "out").mkdir()
    (old := tmp_path / "out" / "old.txt").write_text("old\n")
    (tmp_path / "endless.py").write_text(
        "import os, time\ndef work():\n    os.mkdir(f'pid/{os.getpid()}')\n    time.sleep(100)\n"
    )
    code = """
import endless
from fstkit.cli.process import unwinding_on_signals
from fstkit.compiler.isolation import isolated
from fstkit.files import replacing
with unwinding_on_signals(), replacing("out/old.txt") as scratch:
    scratch.write_text("half")
    isolated(endless.work, if_it_dies=None)
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(Path(__file__).parents[2])])}
    with subprocess.Popen(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL
    ) as run:
        (child,) = wait_for(lambda: os.listdir(tmp_path / "pid"))  # noqa: PTH208
        assert is_running(child)
        run.send_signal(stop)
    wait_for(lambda: not is_running(child))
    assert run.returncode != 0
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old\n")


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("analyze turkish <&-", 2, "standard input is closed"),
        ("analyze turkish ev >&-", 2, "standard output: it is closed"),
        ("schema -o schema.json <&- >&- 2>&-", 0, ""),
        ("igt convert /dev/stdin -o words --force <words", 2, "is an input"),
        ("analyze turkish --input words >>words", 2, "is an input"),
    ],
)
def test_closed_and_redirected_streams(tmp_path, line, status, message):
    (tmp_path / "words").write_text("evler\n")
    done = subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (status, True, False)
    assert (tmp_path / "words").read_text() == "evler\n"


def test_a_name_that_is_not_utf8_gets_commands_that_can_be_pasted(tmp_path):
    folder = os.fsdecode(b"my language's \xff")
    advice = subprocess.run([*COMMAND, "init", folder], cwd=tmp_path, capture_output=True, text=True).stderr
    pasted = advice.splitlines()[1].replace("fstkit", shlex.join(COMMAND), 1)
    assert b"fox-PL" in subprocess.check_output(["bash", "-c", f"{pasted} --format jsonl"], cwd=tmp_path)
