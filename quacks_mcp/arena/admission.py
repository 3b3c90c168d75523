"""From a tournament's settings to its plan, without the entrants that cannot start."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from quacks_engine import Options, Refusal
from quacks_mcp.arena.entrants.lineup import contestants_of
from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.plan import BROKEN, Contestant, Plan
from quacks_mcp.arena.running.enrolment import places_in
from quacks_mcp.arena.running.referee import this_version
from quacks_mcp.arena.running.schedule import version_for
from quacks_mcp.arena.running.venues import cannot_start, open_venue
from quacks_mcp.arena.settings import HOW_MANY, Tournament


def plan_of(tournament: Tournament) -> Plan:
    """Starts no entrant. Its seed is empty if none was given."""
    contestants = contestants_of(tournament)
    if broken := [(entry.agent, entry.target[0]) for entry in contestants if entry.kind == BROKEN]:
        raise cannot_start(broken)
    return _plan(tournament, contestants)


def admit(tournament: Tournament, stored: Sequence[dict[str, Any]], say: Callable[[str], None]) -> Plan:
    return _plan(tournament, *screen(tournament, stored, say))


def screen(
    tournament: Tournament, stored: Sequence[dict[str, Any]], say: Callable[[str], None], fewest: int = 2
) -> tuple[list[Contestant], tuple[tuple[str, str], ...]]:
    """Those who play, and those left out. Any that may have to be is tried first, unless a folder has `stored` it."""
    contestants = contestants_of(tournament, say)
    known = places_in(stored, contestants)
    new = [c for place, c in enumerate(contestants) if place not in known or c.kind == BROKEN]
    broken: list[tuple[Contestant, str]] = []
    if new and (stored or tournament.skip_broken or any([c.kind == BROKEN for c in new])):
        trial = Plan(tuple(new), 0, {}, tournament.aids, "", this_version())
        with open_venue(trial, tournament.cluster, 1) as venue:
            broken = [(new[place], why) for place, why in venue.broken().items()]
    sound = [c for c in contestants if not any([c is other for other, _ in broken])]
    field = contestants[len(contestants) - len(tournament.against) :]
    others = len(sound) if len(sound) > len(field) and all([c in sound for c in field]) else 0
    if broken and not (tournament.skip_broken and others >= fewest):
        raise cannot_start([(c.agent, why) for c, why in broken], others)
    for contestant, why in broken:
        say(f"Left out {contestant.name}: {why.splitlines()[0]}")
    return sound, tuple([(c.name, why) for c, why in broken])


def options_of(tournament: Tournament) -> Options:
    try:
        return Options(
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


def _plan(
    tournament: Tournament, contestants: Sequence[Contestant], left_out: tuple[tuple[str, str], ...] = ()
) -> Plan:
    options = options_of(tournament)
    count, field = len(contestants), len(tournament.against)
    if count < 2:
        raise TournamentError(HOW_MANY)
    players = tournament.players or min(count, options.content.most_seats)
    if field:
        players = _gauntlet_seats(tournament, options)
    if players > count:
        raise TournamentError(
            f"players: {count} agents cannot fill {players} seats. "
            f"Name more (one may repeat, as in: expert steady steady steady), or give {count} players."
        )
    return Plan(
        tuple(contestants),
        players,
        options.to_data(),
        tournament.aids,
        tournament.seed or "",
        this_version(),
        1 if field else version_for(count, players),
        left_out=left_out,
        field=field,
    )


def _gauntlet_seats(tournament: Tournament, options: Options) -> int:
    seats = len(tournament.against) + 1
    if seats > options.content.most_seats or tournament.players not in (None, seats):
        raise TournamentError(
            f"against: each agent plays all of these at one table, which makes {seats} seats, not "
            f"{tournament.players or options.content.most_seats}. Name one rival for each other seat; one may repeat."
        )
    return seats
