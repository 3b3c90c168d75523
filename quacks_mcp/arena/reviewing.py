"""Has a folder's games reviewed, on this machine or on a cluster."""

from __future__ import annotations

import contextlib
import json
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quacks_engine import Options
from quacks_mcp.arena.entrant_files import Bundle
from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.grading.grades import Grading, this_judge
from quacks_mcp.arena.output.folder import COMPARISON, publish
from quacks_mcp.arena.output.terminal import Commentary
from quacks_mcp.arena.plan import COMMAND, MODEL, PYTHON, Contestant, Plan
from quacks_mcp.arena.results import Interrupted, Results
from quacks_mcp.arena.running.dispatch import do_all
from quacks_mcp.arena.running.ledger import DATABASE, Ledger
from quacks_mcp.arena.running.referee import this_version
from quacks_mcp.arena.running.venues import open_venue


def review_missing(
    plan: Plan, ledger: Ledger, end: int, cluster: str | None, workers: int | None, commentary: Commentary
) -> None:
    """Of the games before `end`. Each review is stored as it arrives, and an earlier judge's are dropped."""
    judge = this_judge()
    ledger.drop_reviews(unless_by=judge)
    missing = ledger.unreviewed(end)
    if not missing:
        return
    jobs = (
        Grading(judge, number, plan.options, ledger.steps(number), ledger.seats(number)) for number in missing
    )
    total, nobody = ledger.count(0, end), Plan((), plan.players, plan.options, plan.aids, "", this_version())
    commentary.say(f"Reviewing {len(missing):,} games")
    with open_venue(nobody, cluster, workers) as venue, commentary.following([], total - len(missing), total):
        for job, packed in do_all(venue, jobs):
            ledger.keep_review(job.number, judge, packed)
            commentary.advance(1)


def review_folder(
    folder: Path, *, cluster: str | None = None, workers: int | None = None, progress: bool = False
) -> Results:
    """Review a tournament's games, and write its files again. It needs none of the entrants' files."""
    if not (folder / DATABASE).is_file():
        raise TournamentError(
            f"{folder} is no tournament's folder: it has no {DATABASE}. Give one, or a record."
        )
    try:
        with contextlib.closing(Ledger(folder)) as ledger:
            if (settings := ledger.settings()) is None:
                raise TournamentError(f"{folder} holds no finished game yet.")
            published = _published(folder)
            plan = _stored_plan(settings, published)
            # A comparison that ended early may have stored more games than it counted.
            end = published.get("planned_games") or ledger.reach()
            end = end if (folder / COMPARISON).exists() else max(end, ledger.reach())
            try:
                review_missing(plan, ledger, end, cluster, workers, Commentary(quiet=not progress))
            except KeyboardInterrupt:
                raise Interrupted(publish(plan, ledger, end, 0)) from None
            return publish(plan, ledger, end, 0)
    except (OSError, sqlite3.Error) as error:
        raise TournamentError(f"Cannot review {folder}: {error}. Mend that and run it again.") from error


@dataclass(frozen=True)
class _StoredPlan(Plan):
    """Enough to count a folder's games, and not to play more."""

    stored: dict[str, Any] | None = None

    def settings(self) -> dict[str, Any]:
        return dict(self.stored or {})


def _published(folder: Path) -> dict[str, Any]:
    with contextlib.suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / "results.json").read_bytes()))
    return {}


def _stored_plan(settings: dict[str, Any], published: dict[str, Any]) -> Plan:
    # Like commands in different folders are different agents, which only the last results remember.
    alone = {pair[side] for pair in published.get("comparisons", ()) for side in ("ahead", "behind")}
    contestants = []
    for agent in settings["agents"]:
        name, prefix = agent["name"], agent["agent"].partition(":")[0]
        bundle = Bundle(root=name * (name in alone), digest=json.dumps(agent | {"name": ""}))
        kind = prefix if prefix in (COMMAND, MODEL) else PYTHON
        contestants.append(Contestant(name, agent["agent"], kind, (), 0.0, bundle))
    rules = {*Options().to_data(), "expansions", "witches", "patients"}
    return _StoredPlan(
        *(tuple(contestants), settings["players"], {key: settings[key] for key in settings if key in rules}),
        *(settings["aids"], settings["seed"], settings["quacks_mcp"]),
        schedule=settings.get("schedule", 1),
        joined=tuple([(games, entrants) for games, entrants in settings.get("joined", ())]),
        left_out=tuple(published.get("left_out", {}).items()),
        field=settings.get("field", 0),
        stored=settings,
    )
