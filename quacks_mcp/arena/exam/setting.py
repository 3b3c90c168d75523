"""Setting an exam: positions from the built-in bots' games, by a quota for each kind of decision."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, Final, NamedTuple

from quacks_engine import DRAW, FLASK, STOP, Bot, Dealer, Game, Move, Options, View, advance, save
from quacks_mcp.arena.exam.paper import NAMES, SEAT, Position
from quacks_mcp.arena.exam.valuing import value
from quacks_mcp.arena.grading.grades import check_judge
from quacks_mcp.arena.running.schedule import derive
from quacks_strategy import BOTS
from quacks_strategy.review.decisions import FIRST_LOOK, kind_of
from quacks_strategy.search.analysis import analyze

FROM_A_GAME: Final = 5  # positions
_PLAYERS: Final = ("master", "expert", "steady")
_MOST_GAMES: Final = 6  # in search of one quota's position; then any decision will do
_LEAST_AT_STAKE: Final = 0.1  # points
_PLAIN: Final = 3.0  # points: to draw or not is no question beyond this
_DECIDED: Final = 0.03  # a chance of winning, or of losing


class Quota(NamedTuple):
    kind: str  # of the view
    about: str = ""  # a brewing position's answer: draw, stop or flask
    side: int = 0  # ahead or behind on the score track


# Out of 100. Drawing is right as often as stopping, both ahead and behind, so that a lean either way shows.
QUOTAS: Final = {
    **{Quota("brew", about, side): 13 for about in ("draw", "stop") for side in (1, -1)},
    Quota("brew", "flask"): 10,
    Quota("buy"): 20,
    Quota("rubies"): 7,
    Quota("choice"): 11,
}


def quotas(positions: int) -> list[Quota]:
    """In an order whose every beginning is near the proportions."""
    places = [((n + 0.5) / share, quota) for quota, share in QUOTAS.items() for n in range(positions)]
    return [quota for _, quota in sorted(places)[:positions]]


@dataclass(frozen=True)
class Setting:
    """A job for any worker: the positions of one source game, valued."""

    judge: str
    seed: str
    source: int
    options: dict[str, Any]
    players: int
    wanted: list[Quota]
    rollouts: int

    def run(self, referee: object) -> list[Position]:
        check_judge(self.judge)
        games: list[list[View]] = []
        positions = []
        for place, quota in enumerate(self.wanted):
            view, kind = next(self._candidates(quota, games))
            best, costs, played = value(view, self.rollouts, derive(self.seed, "value", self.source, place))
            positions.append(Position(self.source, kind, save(view.game()), str(best), costs, played))
        return positions

    def __str__(self) -> str:
        return "setting the exam"

    def _candidates(self, quota: Quota, games: list[list[View]]) -> Iterator[tuple[View, str]]:
        for attempt in count():
            if attempt == len(games):
                games.append(self._decisions(derive(self.seed, "game", self.source, attempt)))
            for view in games[attempt]:
                if kind := _kind_if_fit(view, quota if attempt < _MOST_GAMES else Quota(view.kind)):
                    # Two positions of one brew would be much the same question.
                    games[attempt] = [
                        v for v in games[attempt] if (v.round, v.kind) != (view.round, view.kind)
                    ]
                    yield view, kind

    def _decisions(self, seed: str) -> list[View]:
        """The candidate's, in one game, shuffled."""
        chance = random.Random(seed)
        bots = [BOTS[_PLAYERS[int(chance.random() * len(_PLAYERS))]]() for _ in range(self.players)]
        bots[SEAT] = witness = _Witness(bots[SEAT])
        advance(Game(NAMES[: self.players], Options(**self.options), events=False), Dealer(seed), bots)
        return sorted(witness.views, key=lambda _: chance.random())


class _Witness:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self.views: list[View] = []

    def choose(self, view: View) -> Move:
        if view.round and len(view.legal_moves()) > 1:
            self.views.append(View(view.game(), view.seat))
        return self._bot.choose(view)


def _kind_if_fit(view: View, quota: Quota) -> str:
    """Empty if the position is not of this quota, or is no real question. No bot's answer to it counts."""
    if view.kind != quota.kind or (quota.side and quota.side * view.lead <= 0):
        return ""
    if quota.about == "flask" and not view.can_flask:
        return ""
    if quota.side and not (view.can_draw and view.can_stop and 0 < view.explode_chance < 1):
        return ""
    ratings = analyze(view, FIRST_LOOK)
    best, second, worst = ratings[0], ratings[1], ratings[-1]
    if not _DECIDED < best.win_chance < 1 - _DECIDED:
        return ""
    at_stake = abs(best.expected_score - (second if quota.about else worst).expected_score)
    if at_stake < _LEAST_AT_STAKE or (quota.about and at_stake > _PLAIN):
        return ""
    if quota.about == "flask" and FLASK not in (best.move, second.move):
        return ""
    if quota.side and ({best.move, second.move} != {DRAW, STOP} or best.move.kind != quota.about):
        return ""
    return kind_of(view, best.move, second.move)
