import pytest


@pytest.fixture
def home():
    """The engine stores nothing, so these many tests need no folder each."""
