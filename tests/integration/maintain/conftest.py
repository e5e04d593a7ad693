import pytest

from tests.lab.campaigns import Fleet


@pytest.fixture
def fleet(lab):
    return Fleet(lab, {"w1": "east", "w2": "east", "w3": "west"})
