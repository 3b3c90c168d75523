"""The process in which a referee works through the jobs of one plan."""

from __future__ import annotations

import gc
import sys
import tempfile

from quacks_mcp.arena.child import serve
from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.plan import Plan
from quacks_mcp.arena.running.jobs import Job
from quacks_mcp.arena.running.referee import Referee


class Desk:
    """Takes the plan first, and then jobs."""

    referee: Referee | None = None

    def answer(self, message: Plan | Job[object]) -> object:
        try:
            if isinstance(message, Plan):
                self.referee = Referee(message)
                return None
            assert self.referee is not None
            return message.run(self.referee)
        except TournamentError as error:
            if self.referee is not None:
                self.referee.close()
            return error


if __name__ == "__main__":
    gc.set_threshold(20_000)  # at the usual 700, collecting takes a quarter of importing a model's libraries
    # So that its bots' folders lie within its own, and go with it however it ends.
    tempfile.tempdir = sys.argv[1]
    serve(Desk().answer, sys.argv[1], tidy_on_signal=True)
