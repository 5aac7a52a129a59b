import random
from pathlib import Path

import pytest


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[3]


@pytest.fixture(params=range(12))
def rng(request):
    return random.Random(request.param)
