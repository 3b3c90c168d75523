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
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Final

from quacks_mcp.arena.admission import admit
from quacks_mcp.arena.child import INSIDE
from quacks_mcp.arena.entrants.naming import numbered
from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.output.folder import publish
from quacks_mcp.arena.output.terminal import Commentary
from quacks_mcp.arena.plan import MODEL, Plan
from quacks_mcp.arena.results import Interrupted, Results
from quacks_mcp.arena.reviewing import review_missing
from quacks_mcp.arena.running.budget import Budget
from quacks_mcp.arena.running.dispatch import play_missing
from quacks_mcp.arena.running.enrolment import as_stored
from quacks_mcp.arena.running.ledger import FolderInUse, Ledger
from quacks_mcp.arena.running.referee import this_version
from quacks_mcp.arena.running.rerun import changes_since
from quacks_mcp.arena.running.schedule import schedule_of
from quacks_mcp.arena.running.venues import check_entrants, open_venue
from quacks_mcp.arena.settings import Tournament
from quacks_mcp.tables.storage.places import tournaments_folder

_VERSION_IN_NAMES: Final = "0.1.0 (rules 1)"
_MOST_IN_SCHEDULE_1: Final = 16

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
    commentary = Commentary(quiet=not progress)
    folder = tournament.out or tournaments_folder()
    try:
        with _opened(tournament, folder, commentary) as (plan, ledger):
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
                    _play(tournament, plan, ledger, total, commentary, until)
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


@contextlib.contextmanager
def _opened(tournament: Tournament, folder: Path, commentary: Commentary) -> Iterator[tuple[Plan, Ledger]]:
    """The plan as its folder will have it, with a seed."""
    with contextlib.ExitStack() as stack:
        if tournament.out:
            ledger = stack.enter_context(contextlib.closing(Ledger(folder)))
            stored = (ledger.settings() or {}).get("agents", [])
            plan = admit(tournament, stored, commentary.say)
        else:
            plan, stored = admit(tournament, [], commentary.say), []
            ledger = _own_ledger(folder, plan, tournament.games, tournament.review)
            stack.callback(ledger.close)
        plan = as_stored(plan, ledger, seats_given=bool(tournament.players))
        if stored and (late := plan.contestants[len(stored) :]):
            commentary.say(f"Joining late: {', '.join([contestant.name for contestant in late])}.")
        yield replace(plan, seed=plan.seed or secrets.token_hex(16)), ledger


def _check_unchanged(plan: Plan, ledger: Ledger) -> None:
    if changes := changes_since(plan, ledger):
        raise TournamentError(
            f"No games can be added to {ledger.folder}, which quacks-mcp {plan.version} began: "
            f"{'; '.join(changes)}. Start afresh with another --out, or go back to the version that began it."
        )


def _own_ledger(home: Path, plan: Plan, games: int, review: bool) -> Ledger:
    """An unfinished run of the same command that can be carried on, or else a new folder."""
    stem = _folder_stem(plan, games)
    for run in itertools.count(1):
        with contextlib.suppress(FolderInUse):
            ledger = Ledger(home / f"{stem}-{run}")
            with contextlib.suppress(TournamentError):  # a bot's data has changed, say
                same = as_stored(plan, ledger)
                total = schedule_of(same).round_up(games)
                unfinished = not _is_finished(ledger, total) or (review and ledger.unreviewed(total))
                if unfinished and not changes_since(same, ledger):
                    return ledger
            ledger.close()
    raise AssertionError("counting never ends")


def _folder_stem(plan: Plan, games: int) -> str:
    """From the command as the first release saw it, so that an upgrade finds an unfinished run."""
    names = numbered([c.label for c in plan.contestants], [c.named for c in plan.contestants])
    contestants = [
        replace(c, name=name, reads={}, prompt=c.prompt if c.prompt_file else "")
        for c, name in zip(plan.contestants, names, strict=True)
    ]
    first = replace(plan, contestants=tuple(contestants), version=_VERSION_IN_NAMES, schedule=1)
    total = schedule_of(first if len(names) <= _MOST_IN_SCHEDULE_1 else plan).round_up(games)
    mark = hashlib.sha256(json.dumps([first.settings(), total]).encode()).hexdigest()[:8]
    words = re.findall(r"[a-z]+", " ".join(names).lower())
    return f"{'-'.join(dict.fromkeys(words))[:40].strip('-') or 'tournament'}-{mark}"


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
    until: Until | None,
) -> None:
    def enough() -> bool:
        return until is not None and until(plan, ledger) is not None

    done, planned = ledger.count(), f"{'at most ' * bool(until)}{total:,} games"
    budget = Budget(plan, ledger, tournament.max_tokens) if plan.has(MODEL) else None
    with open_venue(plan, tournament.cluster, tournament.workers) as venue:
        check_entrants(plan, venue)
        ledger.keep_settings(plan.settings())
        if budget is not None:
            commentary.say(budget.forecast(total))
        start = f"Carrying on after {done:,} of {planned}" if done else f"Playing {planned}"
        why = "for late entries and whole rotations" if plan.joined else "to whole rotations"
        rounded = f" ({tournament.games:,} rounded up {why})" if total != tournament.games else ""
        commentary.say(f"{start}{rounded} in {ledger.folder}")
        with commentary.following([contestant.name for contestant in plan.contestants], done, total):
            play_missing(venue, ledger, total, budget, commentary.note, enough)
    if budget is not None and ledger.count() < total and not enough():
        commentary.say(
            f"Stopped at {budget.spent:,} tokens. The same command with a higher --max-tokens carries on."
        )
