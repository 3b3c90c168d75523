"""Plays a folder's games again, to tell whether an upgrade changed the rules or a built-in bot.

A version number or a hash of the code would refuse upgrades that only rearrange things.
"""

from __future__ import annotations

import time
from collections import Counter
from typing import Final

from quacks_engine import Bot, Dealer, Game, Move, Options, Refusal, View, advance
from quacks_engine.formats.record import RULES_VERSION, read_entry
from quacks_mcp.arena.plan import BUILT_IN, Plan, SeatResult
from quacks_mcp.arena.running.ledger import Ledger
from quacks_mcp.arena.running.schedule import derive, schedule_of
from quacks_strategy import BOTS

FEWEST_GAMES: Final = 5  # of each built-in bot
SECONDS: Final = 5.0  # for any more


class _Understudy:
    """Makes a seat's stored moves, and notes the first round in which `bot` would make another."""

    def __init__(self, game: Game, moves: list[Move], bot: Bot | None) -> None:
        self._game, self._moves, self._bot = game, moves, bot
        self._read = self._made = 0
        self.parts_in = 0

    def choose(self, view: View) -> Move:
        new = self._game.entries[self._read :]
        self._read += len(new)
        self._made += sum([seat == view.seat and isinstance(item, Move) for seat, item in new])
        move = self._moves[self._made]
        if self._bot is not None and not self.parts_in and self._bot.choose(view) != move:
            self.parts_in = view.round
        return move


def changes_since(plan: Plan, ledger: Ledger) -> list[str]:
    """What plays differently from when the games were stored. `plan` has the version that stored them."""
    if not plan.version.endswith(f"(rules {RULES_VERSION})"):
        return [f"the rules have changed, to version {RULES_VERSION}"]
    bots = {place: c.agent for place, c in enumerate(plan.contestants) if c.kind == BUILT_IN}
    changes: dict[str, str] = {}
    heard: Counter[str] = Counter()
    schedule = schedule_of(plan)
    deadline = time.monotonic() + SECONDS
    for number, seats in ledger.games(ledger.reach()):
        late = time.monotonic() > deadline
        open_ = {
            bot for bot in bots.values() if bot not in changes and (not late or heard[bot] < FEWEST_GAMES)
        }
        if not open_ and (late or changes):
            break
        asked = [bots[s.entrant] if bots.get(s.entrant) in open_ and not s.faults else "" for s in seats]
        rounds = _play_again(plan, schedule.seed_of(number), ledger.steps(number), seats, asked)
        if rounds is None:
            return [f"the rules have changed (game {number + 1} goes otherwise now)"]
        heard.update(set(asked))
        for bot, round_ in zip(asked, rounds, strict=True):
            if round_:
                changes.setdefault(bot, f"{bot} plays differently now (game {number + 1}, round {round_})")
    return list(changes.values())


def _play_again(
    plan: Plan, seed_number: int, steps: list[str], seats: list[SeatResult], asked: list[str]
) -> list[int] | None:
    """For each seat, the round in which its bot parts from the record, or 0. None if the game itself differs."""
    game = Game(
        [plan.contestants[seat.entrant].name for seat in seats], Options(**plan.options), events=False
    )
    seed = derive(plan.seed, seed_number)
    try:
        entries = [read_entry(step) for step in steps]
        cast = [
            _Understudy(
                game,
                [item for who, item in entries if who == seat and isinstance(item, Move)],
                BOTS[bot]() if bot else None,
            )
            for seat, bot in enumerate(asked)
        ]
        advance(game, Dealer(seed), cast)
    except (Refusal, IndexError):  # a stored move is illegal now, or the moves have run out
        return None
    same = game.entries == entries and [p.score for p in game.players] == [seat.score for seat in seats]
    return [understudy.parts_in for understudy in cast] if same else None
