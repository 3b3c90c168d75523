"""A seat's decisions in a record, each with an id by which to come back to it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b
from itertools import islice
from typing import Any, NamedTuple

from quacks_engine import TABLE, Game, Move, Record, View, save
from quacks_engine.formats.record import read_entry, write_entry


class Moment(NamedTuple):
    """`record` ends just before the decision, and `view` is of the game that it leads to."""

    record: Record
    view: View
    played: Move | None  # None where the record ends with the decision open


def moment_ids(record: Record, seat: int) -> Iterator[str]:
    """One for the place before each step, and one for the end.

    An id follows from all that came before it, so it lapses if a real table takes any of that back.
    """
    digest = blake2b(repr((record.names, seat)).encode(errors="replace"), digest_size=4)
    for step in [*record.steps, ""]:
        yield f"m{digest.hexdigest()}"  # the letter keeps hosts from sending it as a number
        digest.update(step.encode(errors="replace"))


def find_moment(record: Record, seat: int, wanted: str) -> Moment | None:
    place = next((place for place, id_ in enumerate(moment_ids(record, seat)) if id_ == wanted), None)
    if place is None:
        return None
    game, entry = next(islice(record.walk(), place, None))
    played = entry[1] if entry and entry[0] == seat and isinstance(entry[1], Move) else None
    if (entry and played is None) or not game.legal_moves(seat):
        return None
    # A record lists stirs one by one, but they were secret until all had chosen.
    stirs = sum([player.stir is not None for player in game.players])
    before = replace(record, steps=record.steps[: place - stirs], scores=None, seed=None)
    return Moment(before, seen_by(game, seat), played)


def seen_by(game: Game, seat: int) -> View:
    """A view that stays as it is when the game moves on."""
    return View(View(game, seat).game(), seat)


def with_friends_followed(stored: dict[str, Any], seat: int, seed: str) -> dict[str, Any]:
    """A real table's record as one that bots can play on from. Its one step sets the position."""
    from quacks_strategy.rollout.friends import with_friends_seated  # late, since it loads numpy

    record = Record.from_data(stored)
    position = save(with_friends_seated(record.replay(), seat, seed))
    return Record(record.names, record.options, [write_entry((TABLE, position))]).to_data()


def from_seat(record: Record, seat: int) -> Record:
    """The same game with the seats numbered from this one, as a game's creator has seat 0."""
    count = len(record.names)

    def renumbered(step: str) -> str:
        who, item = read_entry(step)
        if isinstance(item, dict):
            players = item["players"]
            item = item | {
                "players": players[seat:] + players[:seat],
                "first": (item["first"] - seat) % count,
            }
        elif who == TABLE and str(item).isdigit():  # the lot for the start player
            item = str((int(str(item)) - seat) % count)
        return write_entry((who if who == TABLE else (who - seat) % count, item))

    return Record(
        record.names[seat:] + record.names[:seat],
        record.options,
        [renumbered(step) for step in record.steps],
        sorted([(other - seat) % count for other in record.unfollowed]),
    )
