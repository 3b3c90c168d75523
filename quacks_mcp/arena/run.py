"""Runs a tournament, or carries on with one."""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import json
import os
import re
import secrets
import sqlite3
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Final

from quacks_engine import Options, Refusal
from quacks_mcp.arena.child import INSIDE
from quacks_mcp.arena.entrants.lineup import contestants_of
from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.output.folder import publish
from quacks_mcp.arena.output.terminal import Commentary
from quacks_mcp.arena.plan import MODEL, Plan
from quacks_mcp.arena.results import Interrupted as Interrupted
from quacks_mcp.arena.results import Results
from quacks_mcp.arena.reviewing import review_missing
from quacks_mcp.arena.running.budget import Budget
from quacks_mcp.arena.running.dispatch import play_missing
from quacks_mcp.arena.running.ledger import FolderInUse, Ledger
from quacks_mcp.arena.running.referee import this_version
from quacks_mcp.arena.running.rerun import changes_since
from quacks_mcp.arena.running.schedule import schedule_of, version_for
from quacks_mcp.arena.running.venues import check_entrants, open_venue
from quacks_mcp.arena.settings import Tournament
from quacks_mcp.tables.storage.places import tournaments_folder

_VERSION_IN_NAMES: Final = (
    "0.1.0 (rules 1)"  # fixed, so that an upgrade finds the folder of an unfinished run
)

Until = Callable[[Plan, Ledger], int | None]


def run_tournament(tournament: Tournament, *, progress: bool = False, until: Until | None = None) -> Results:
    """Play the games that the folder still lacks, write its files and return the results.

    With `progress`, stderr shows a bar and remarks. Raises `TournamentError`.
    `until` is asked before play and after each job: it ends the run by giving the number of games to report.
    """
    if INSIDE in os.environ:
        raise TournamentError(
            'A bot\'s file starts a tournament: put that under `if __name__ == "__main__":`.'
        )
    plan = plan_of(tournament)
    total, commentary = schedule_of(plan).round_up(tournament.games), Commentary(quiet=not progress)
    folder = tournament.out or tournaments_folder()
    try:
        with contextlib.closing(
            Ledger(folder) if tournament.out else _own_ledger(folder, plan, total, tournament.review)
        ) as ledger:
            plan = _as_stored(plan, ledger)
            ledger.check_settings(plan.settings())
            schedule = schedule_of(plan)
            total = schedule.round_up(tournament.games)

            def enough() -> int | None:
                return until(plan, ledger) if until else None

            if ledger.reach() > total:
                least = schedule.round_up(ledger.reach())
                raise TournamentError(f"{folder} holds more games than that. Give --games {least} or more.")
            try:
                if ledger.count() < total and enough() is None:
                    if tournament.out:  # `_own_ledger` has seen to it
                        _check_unchanged(plan, ledger)
                    plan = replace(plan, version=this_version())
                    ledger.keep_settings(plan.settings())
                    _play(tournament, plan, ledger, total, commentary, enough)
                if tournament.review:
                    where = (tournament.cluster, tournament.workers)
                    review_missing(plan, ledger, enough() or total, *where, commentary)
            except KeyboardInterrupt:
                raise Interrupted(publish(plan, ledger, total, tournament.records)) from None
            except TournamentError as error:
                so_far = publish(plan, ledger, total, tournament.records)
                if not so_far.games:
                    raise
                report = f"The report of {so_far.games:,} games so far: {ledger.folder / 'report.html'}"
                raise TournamentError(f"{error}\n{report}") from error
            return publish(plan, ledger, enough() or total, tournament.records)
    except (OSError, sqlite3.Error) as error:
        raise TournamentError(
            f"Cannot keep the tournament in {folder}: {error}. Mend that and run it again, or choose another --out."
        ) from error


def plan_of(tournament: Tournament) -> Plan:
    """Its seed is empty if none was given."""
    field = len(tournament.against)
    contestants = contestants_of(
        tournament.model_copy(update={"agents": tournament.agents + tournament.against})
    )
    try:
        options = Options(
            tournament.books,
            fortune_cards=tournament.fortune_cards,
            test_tubes=tournament.test_tubes,
            house_rules=tournament.house_rules,
            expansions=tournament.expansions,
            witches=tournament.witches,
            patients=tournament.patients,
        )
    except Refusal as refusal:  # each is possible alone
        raise TournamentError(str(refusal)) from None
    players = tournament.players or min(len(contestants), options.content.most_seats)
    if field:
        players = _gauntlet_seats(tournament, options)
    if players > len(contestants):
        raise TournamentError(
            f"players: {len(contestants)} agents cannot fill {players} seats. "
            f"Name more (one may repeat, as in: expert steady steady steady), or give {len(contestants)} players."
        )
    schedule = 1 if field else version_for(len(contestants), players)
    seed = tournament.seed or ""
    return Plan(
        contestants, players, options.to_data(), tournament.aids, seed, this_version(), schedule, field=field
    )


def _gauntlet_seats(tournament: Tournament, options: Options) -> int:
    seats = len(tournament.against) + 1
    if seats > options.content.most_seats or tournament.players not in (None, seats):
        raise TournamentError(
            f"against: each agent plays all of these at one table, which makes {seats} seats, not "
            f"{tournament.players or options.content.most_seats}. Name one rival for each other seat; one may repeat."
        )
    return seats


def _as_stored(plan: Plan, ledger: Ledger) -> Plan:
    """With a seed, and with the version that played the folder's games."""
    stored = ledger.settings() or {
        "seed": secrets.token_hex(16),
        "quacks_mcp": plan.version,
        "schedule": plan.schedule,
    }
    return replace(
        plan,
        seed=plan.seed or stored["seed"],
        version=stored["quacks_mcp"],
        schedule=stored.get("schedule", 1),
    )


def _check_unchanged(plan: Plan, ledger: Ledger) -> None:
    if changes := changes_since(plan, ledger):
        raise TournamentError(
            f"No games can be added to {ledger.folder}, which quacks-mcp {plan.version} began: "
            f"{'; '.join(changes)}. Start afresh with another --out, or go back to the version that began it."
        )


def _own_ledger(home: Path, plan: Plan, total: int, review: bool) -> Ledger:
    """An unfinished run of the same command that can be carried on, or else a new folder."""
    command = [replace(plan, version=_VERSION_IN_NAMES, schedule=1).settings(), total]
    mark = hashlib.sha256(json.dumps(command).encode()).hexdigest()[:8]
    words = re.findall(r"[a-z]+", " ".join([contestant.name for contestant in plan.contestants]).lower())
    stem = "-".join(dict.fromkeys(words))[:40].strip("-") or "tournament"
    for run in itertools.count(1):
        with contextlib.suppress(FolderInUse):
            ledger = Ledger(home / f"{stem}-{mark}-{run}")
            unfinished = not _is_finished(ledger, total) or (review and ledger.unreviewed(total))
            if unfinished and not changes_since(_as_stored(plan, ledger), ledger):
                return ledger
            ledger.close()
    raise AssertionError("counting never ends")


def _is_finished(ledger: Ledger, total: int) -> bool:
    """A run that was killed while it wrote its results is not."""
    try:
        results = json.loads((ledger.folder / "results.json").read_bytes())
        published = results["games"] >= results["planned_games"]
    except (OSError, ValueError, KeyError, TypeError):
        published = False
    return bool(published) or ledger.reach() > total


def _play(
    tournament: Tournament,
    plan: Plan,
    ledger: Ledger,
    total: int,
    commentary: Commentary,
    enough: Callable[[], int | None],
) -> None:
    done = ledger.count()
    budget = Budget(plan, ledger, tournament.max_tokens) if plan.has(MODEL) else None
    with open_venue(plan, tournament.cluster, tournament.workers) as venue:
        check_entrants(plan, venue)
        if budget is not None:
            commentary.say(budget.forecast(total))
        start = f"Carrying on after {done:,} of {total:,} games" if done else f"Playing {total:,} games"
        rounded = (
            f" ({tournament.games:,} rounded up to whole rotations)" if total != tournament.games else ""
        )
        commentary.say(f"{start}{rounded} in {ledger.folder}")
        with commentary.following([contestant.name for contestant in plan.contestants], done, total):
            play_missing(venue, ledger, total, budget, commentary.note, lambda: enough() is not None)
    if budget is not None and ledger.count() < total and enough() is None:
        commentary.say(
            f"Stopped at {budget.spent:,} tokens. The same command with a higher --max-tokens carries on."
        )
