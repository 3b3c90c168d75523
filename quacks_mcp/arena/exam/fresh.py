"""A fresh exam from a seed. Its parts are kept, so that it is set only once."""

from __future__ import annotations

import hashlib
from dataclasses import replace

from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.exam.paper import Paper
from quacks_mcp.arena.exam.setting import FROM_A_GAME, Setting, quotas
from quacks_mcp.arena.exam.valuing import method
from quacks_mcp.arena.grading.grades import this_judge
from quacks_mcp.arena.output.terminal import Commentary
from quacks_mcp.arena.plan import Plan
from quacks_mcp.arena.running.dispatch import do_all
from quacks_mcp.arena.running.venues import open_venue
from quacks_mcp.tables.storage.places import tournaments_folder


def fresh_paper(
    plan: Plan,
    positions: int,
    rollouts: int,
    cluster: str | None,
    workers: int | None,
    *,
    progress: bool = False,
) -> Paper:
    """For the plan's seed, seats and rules."""
    blank = Paper(f"seed {plan.seed}", plan.options, plan.players, f"{this_judge()}: {method(rollouts)}", [])
    wanted, shelf = quotas(positions), tournaments_folder() / "exam-papers"
    jobs = [
        Setting(
            this_judge(),
            plan.seed,
            source,
            plan.options,
            plan.players,
            wanted[at : at + FROM_A_GAME],
            rollouts,
        )
        for source, at in enumerate(range(0, positions, FROM_A_GAME))
    ]
    paths = [
        shelf / f"{hashlib.sha256(repr([blank, job]).encode(errors='replace')).hexdigest()[:16]}.json.gz"
        for job in jobs
    ]
    try:
        if missing := [job for job, path in zip(jobs, paths, strict=True) if not path.exists()]:
            left = sum([len(job.wanted) for job in missing])
            commentary = Commentary(not progress, "positions")
            commentary.say(
                f"Setting {left} positions from seed {plan.seed}. They are kept for the next time."
            )
            shelf.mkdir(parents=True, exist_ok=True)
            nobody = replace(plan, contestants=())
            with (
                open_venue(nobody, cluster, workers) as venue,
                commentary.following([], positions - left, positions),
            ):
                for job, found in do_all(venue, missing):
                    draft = paths[job.source].with_suffix(".part")
                    draft.write_bytes(replace(blank, positions=found).dumps())
                    draft.replace(paths[job.source])
                    commentary.advance(len(found))
        parts = [Paper.loads(path.read_bytes()) for path in paths]
    except (OSError, EOFError) as error:
        raise TournamentError(
            f"Cannot keep the exam in {shelf}: {error}. Mend or delete that folder."
        ) from error
    return replace(blank, positions=[position for part in parts for position in part.positions])
