import os
import signal
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from fstkit.cli import main

os.environ.setdefault("OMP_NUM_THREADS", "1")  # the tests already run in several processes

# A shell starts a background job with Ctrl+C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep the tests' builds out of the user's cache, and their files out of the user's record."""
    os.environ["FSTKIT_STATE"] = str(tmp_path_factory.mktemp("state"))
    os.environ["FSTKIT_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def data():
    """The folder of public data that FSTKIT_DATA names. Tests that ask for it skip without it."""
    folder = os.environ.get("FSTKIT_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set FSTKIT_DATA to the folder of public data")
    return Path(folder).resolve()


@dataclass
class Result:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run `fstkit` with these arguments, in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code or 0, *capsys.readouterr())

    return run
