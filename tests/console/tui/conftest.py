"""Fixtures for the tests of the terminal interface."""

import pytest

from tests.console.steps import ConsoleSteps


@pytest.fixture
def screen(caravan):
    return ConsoleSteps(caravan.campaign)
