"""Choosing a benchmark's parts, running whole commands, and printing what they took."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

FSTKIT = str(Path(sys.executable).with_name("fstkit"))


class Took(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.wall:.2f} s ({self.cpu:.2f} s CPU, {self.megabytes:,.0f} MB)"


def parts_and_options(parser, *parts):
    """Read the command line. Return the parts that it names, or else all, and its options, with `data`."""
    by_name = {part.__name__: part for part in parts}
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(by_name)}; all by default")
    parser.add_argument("--data", type=Path, default=os.environ.get("FSTKIT_DATA"), help="default: FSTKIT_DATA")
    options = parser.parse_args()
    if not options.data or not set(options.parts) <= set(by_name):
        parser.error(f"name the data folder with --data or FSTKIT_DATA, and parts among {', '.join(by_name)}")
    return [by_name[name] for name in options.parts or by_name], options


def timed(*command, stdin=os.devnull, stdout=os.devnull, says=os.devnull):
    """Memory is the peak of the command or of one of its children. GNU time measures it, to leave ours out.

    The command's messages are written to the file `says`.
    """
    with Path(stdin).open("rb") as source, Path(stdout).open("wb") as sink:
        start = time.perf_counter()
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%U %S %M", *map(str, command)], stdin=source, stdout=sink, stderr=subprocess.PIPE
        )
        wall = time.perf_counter() - start
    if done.returncode:
        sys.exit(done.stderr.decode())
    Path(says).write_bytes(done.stderr)
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return Took(wall, user + system, kilobytes / 1024)


def median(runs, *command, **streams):
    return sorted(timed(*command, **streams) for _ in range(runs))[runs // 2]


def agreed(same):
    if not same:
        raise AssertionError("The answers differ.")
    return "agree"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
