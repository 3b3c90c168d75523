import pytest

from quacks_strategy.advice import trials


@pytest.fixture
def few_trials(monkeypatch):
    """For tests that read no figure of a chip's."""
    for count in ("TRIALS", "_LANDINGS", "_REPLAYS"):
        monkeypatch.setattr(trials, count, 2)
    yield
    trials.use_of.cache_clear()
    trials._trials.cache_clear()
