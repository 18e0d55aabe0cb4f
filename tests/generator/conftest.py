import pytest

from fstkit.language import open_language
from generator.sampling import sample
from tests.toy import toy


@pytest.fixture(scope="package")
def language(tmp_path_factory):
    return open_language(toy(tmp_path_factory.mktemp("toy")))


@pytest.fixture(scope="package")
def pairs(language):
    """Every pair of the toy language without its reduplication."""
    return sample(language.base, 10_000)
