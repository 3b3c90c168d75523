"""All that a real table knows besides the game itself."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from quacks_engine import Game, View
from quacks_engine.supply import LAST_ROUND
from quacks_mcp.tables.real.assumptions import Assumed
from quacks_mcp.tables.real.friends import (
    Estimate,
    Friend,
    Outset,
    estimate,
    fit_to_rats,
    outset_of,
    rounds_in,
    usual_points,
)
from quacks_mcp.tables.real.moment import followed_seats, friends_of, passed, reached
from quacks_mcp.tables.real.told import NO_ROLL, Told

HEARD_VERSION = 2


@dataclass
class Heard:
    seats: list[Told]  # what the rules have yet to ask for; each fact is taken out when it is used
    friends: dict[int, Friend]
    card: str | None = None
    scored: list[int] = field(default_factory=list)  # friends whose scores will do for counting rats
    own: int = 0  # the first followed seat's score before this round's brewing
    outsets: dict[int, Outset] = field(default_factory=dict)  # by followed seat
    assumed: list[Assumed] = field(default_factory=list)
    settled: list[str] = field(default_factory=list)  # "round seat fact", for purchases and rubies reported
    unnamed: list[str] = field(default_factory=list)  # the lots to ask about, until the next report
    printed: dict[str, int] = field(default_factory=dict)  # coins on the real cards, by `printed_key`
    readings: list[str] = field(default_factory=list)  # "seat words": what loose or late options answered

    @staticmethod
    def at_start(game: Game) -> "Heard":
        friends = friends_of(game)
        return Heard([Told(1) for _ in game.players], {seat: Friend() for seat in friends}, scored=friends)

    def to_data(self) -> dict[str, Any]:
        return vars(self) | {
            "version": HEARD_VERSION,
            "seats": [told.to_data() for told in self.seats],
            "friends": {str(seat): friend.to_data() for seat, friend in self.friends.items()},
            "outsets": {str(seat): list(outset) for seat, outset in self.outsets.items()},
            "assumed": [each.to_data() for each in self.assumed],
        }

    @staticmethod
    def from_data(data: dict[str, Any], game: Game) -> "Heard":
        if "version" not in data:
            return _from_version_1(data, game)
        parts: dict[str, Any] = {
            "seats": [Told(**told) for told in data["seats"]],
            "friends": {int(seat): Friend(**friend) for seat, friend in data["friends"].items()},
            "outsets": {int(seat): Outset(*outset) for seat, outset in data.get("outsets", {}).items()},
            "assumed": [Assumed(**each) for each in data["assumed"]],
        }
        return Heard(**{name: value for name, value in data.items() if name != "version"} | parts)

    def copy(self) -> "Heard":
        twin = Heard(**{name: copy(value) for name, value in vars(self).items()})
        twin.seats = [told.copy() for told in self.seats]
        twin.friends = {seat: copy(friend) for seat, friend in self.friends.items()}
        twin.assumed = [replace(each, found=each.found.copy()) for each in self.assumed]
        return twin

    def assumed_for(self, seat: int, round_: int = 0) -> list[Assumed]:
        return [each for each in self.assumed if each.seat == seat and round_ in (0, each.round)]

    def lacks(self, seat: int, round_: int) -> set[str]:
        """The facts of that round that had to be assumed."""
        return {each.fact for each in self.assumed_for(seat, round_)}

    def settle(self, round_: int, seat: int, fact: str) -> None:
        self.settled.append(f"{round_} {seat} {fact}")

    def is_settled(self, round_: int, seat: int, fact: str) -> bool:
        return f"{round_} {seat} {fact}" in self.settled

    def unsettle_from(self, round_: int) -> None:
        self.settled = [each for each in self.settled if int(each.split()[0]) < round_]

    def unscored(self, game: Game) -> list[int]:
        return [seat for seat in friends_of(game) if seat not in self.scored]

    def note_own_score(self, game: Game) -> None:
        if not passed(game, "brewing") or game.over:
            self.own = _own_score(game)
        if self.friends and reached(game, "brewing") and not passed(game, "brewing"):
            self.outsets = {seat: outset_of(game, seat) for seat in followed_seats(game)}

    def note_score(self, game: Game, seat: int) -> None:
        """The friend's score in the game was reported just now."""
        counted = reached(game, "shopping")
        friend = self.friends[seat]
        friend.rounds, friend.fitted, friend.error = game.round - 1 + counted, None, 0.0
        friend.own = _own_score(game) if counted else self.own
        if (counted or not reached(game, "brewing")) and seat not in self.scored:
            self.scored.append(seat)

    def estimates(self, game: Game) -> dict[int, Estimate]:
        """Friends' scores before this round's brewing, or at the end of the game."""
        rounds = LAST_ROUND if game.over else game.round - 1
        pace = usual_points(game.options.expansions)
        return {
            seat: estimate(friend, game.players[seat].score, rounds, self.own, pace)
            for seat, friend in self.friends.items()
        }

    def note_rats(self, game: Game, seat: int, rats: int, leader: int | None = None) -> None:
        guests = [View(game, other).score for other in followed_seats(game)]
        before = self.estimates(game)
        for other, fitted in fit_to_rats(before, View(game, seat).score, rats, max(guests), leader).items():
            if fitted != before[other]:
                friend = self.friends[other]
                friend.rounds, friend.own = game.round - 1, self.own
                friend.fitted, friend.error = fitted


def _own_score(game: Game) -> int:
    return View(game, min(followed_seats(game))).score


def _from_version_1(data: dict[str, Any], game: Game) -> Heard:
    """It did not keep the age of a score."""
    seats = []
    for old in data["seats"]:
        facts = {name: value for name, value in old.items() if name not in ("rolls", "option", "die")}
        die = old["die"] or ([NO_ROLL] if old["rolls"] is False else [])
        seats.append(Told(game.round, die=die, option=[*filter(None, [old["option"]])], **facts))
    heard = Heard(seats, {seat: Friend() for seat in friends_of(game)}, data["card"], own=_own_score(game))
    for seat, friend in heard.friends.items():
        friend.rounds = rounds_in(game.players[seat].score, game.round - 1)
        friend.own = heard.own * friend.rounds**2 // game.round**2
        if seat in data["scored"]:
            heard.note_score(game, seat)
    return heard
