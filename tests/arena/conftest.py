import pickle

import pytest

from quacks_mcp.arena.running import crew
from quacks_mcp.arena.running.referee_process import Desk


class DeskHere:
    """Stands in for a referee's process. Its messages are still pickled."""

    def __init__(self, _module):
        self._desk = Desk()

    def ask(self, message):
        return pickle.loads(pickle.dumps(self._desk.answer(pickle.loads(pickle.dumps(message)))))

    def close(self):
        if self._desk.referee is not None:
            self._desk.referee.close()


@pytest.fixture
def referee_here(monkeypatch):
    """For tests of something else than the referee's process, which takes up to two seconds to start."""
    monkeypatch.setattr(crew, "Child", DeskHere)
