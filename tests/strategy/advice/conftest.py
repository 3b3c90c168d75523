import pytest

from quacks_strategy.advice import trials


@pytest.fixture
def few_trials(monkeypatch):
    """For tests that read no figure of a chip's."""
    monkeypatch.setattr(trials, "TRIALS", 2)
    monkeypatch.setattr(trials, "_LANDINGS", 2)
    yield
    trials.use_of.cache_clear()
    trials._trials.cache_clear()
