import pytest

from fstkit.analyzer.sources import Sources
from generator.sampling import sample
from tests.toy import toy


@pytest.fixture(scope="package")
def sources(tmp_path_factory):
    return Sources(toy(tmp_path_factory.mktemp("toy")))


@pytest.fixture(scope="package")
def pairs(sources):
    """Every pair of the toy language without its reduplication."""
    return sample(sources.base, 10_000)
