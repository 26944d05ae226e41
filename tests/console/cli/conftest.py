"""Fixtures for the tests of the command line."""

import pytest


@pytest.fixture
def directory(caravan):
    return caravan.campaign.directory
