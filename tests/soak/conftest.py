import pytest


@pytest.fixture
def length(request):
    """`length(10, 1000)` is the first in the everyday suite, and the second under `make soak`."""
    return lambda quick, long: long if request.config.getoption("--soak") else quick
