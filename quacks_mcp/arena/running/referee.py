"""Plays a plan's games, and keeps each one going whatever an entrant does."""

from __future__ import annotations

import contextlib
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any, Final

import psutil

from quacks_engine import DRAW, STOP, Bot, Dealer, Game, Move, Options, Refusal, View, advance, choose
from quacks_engine.formats.record import RULES_VERSION
from quacks_engine.text.refusals import echo
from quacks_mcp import __version__
from quacks_mcp.arena.entrants.loading import describe
from quacks_mcp.arena.entrants.python_bot import PythonBot, write_step
from quacks_mcp.arena.entrants.seating import Agent, BuiltIn, Place, Unavailable
from quacks_mcp.arena.errors import Foul, GameStopped, TournamentError, need_extra
from quacks_mcp.arena.plan import (
    BROKEN,
    BUILT_IN,
    COMMAND,
    LEGAL_MOVES,
    MODEL,
    MOST_FAULTS,
    Contestant,
    GameResult,
    Plan,
    SeatResult,
)
from quacks_mcp.arena.running.schedule import Schedule, derive, schedule_of

_CHECKS_AT_ONCE: Final = 4  # so that the waits for endless loops overlap
_MOST_MOVES_SHOWN: Final = 12
_MEMORY_FULL: Final = 85  # percent


def this_version() -> str:
    return f"{__version__} (rules {RULES_VERSION})"


def safe_move(view: View) -> Move:
    """Cautious and weak, so that nothing is gained by a fault. It takes no optional action."""
    optional = [choose(option.id) for option in view.optional]
    moves = [move for move in view.legal_moves() if move not in optional]
    if view.kind != "brew":
        return moves[0] if view.kind != "choice" else moves[-1]
    return DRAW if DRAW in moves and (STOP not in moves or not view.explode_chance) else STOP


class Guard:
    """Stands between the loop and an entrant, and always gives a legal move."""

    def __init__(self, bot: Bot, trusted: bool) -> None:
        self._bot = bot
        self._trusted = trusted
        self._by_moves = isinstance(bot, PythonBot)  # the others play by tools
        self.faults: list[dict[str, Any]] = []
        self.forfeit = False
        self._asked = 0
        self._stood_in: list[int] = []  # which of the seat's moves

    def choose(self, view: View) -> Move:
        self._asked += 1
        if self.forfeit:
            return self._stand_in(view)
        try:
            move = self._bot.choose(view)
            if self._trusted or move in view.legal_moves():
                return move
            foul = Foul("illegal", _why_not(view, move))
        except Foul as raised:
            foul = raised
        except Exception as error:
            if not self._trusted:
                raise  # an entrant's own errors arrive as fouls, so this one is not its fault
            foul = Foul("error", *describe(error))
        message = foul.message + (_legal_moves(view) if foul.kind == "illegal" and self._by_moves else "")
        fault = {"kind": foul.kind, "round": view.round, "message": message, "traceback": foul.traceback}
        self.faults += [fault] * (not foul.again)
        self.forfeit = foul.final or len(self.faults) >= MOST_FAULTS
        return self._stand_in(view)

    def stand_ins(self, game: Game, seat: int) -> list[int]:
        """The steps of the finished game that were chosen for the entrant."""
        if not self._stood_in:
            return []
        moves = [step for step, (who, item) in enumerate(game.entries) if who == seat and type(item) is Move]
        return [moves[place] for place in self._stood_in]

    def _stand_in(self, view: View) -> Move:
        self._stood_in.append(self._asked - 1)
        return safe_move(view)


def _why_not(view: View, move: Move) -> str:
    try:
        view.game().play(view.seat, move)
    except Refusal as refusal:
        return f"played {echo(move)}. {refusal}"
    return f"played {echo(move)}, which is not one of view.legal_moves()."


def _legal_moves(view: View) -> str:
    """As a bot would write them."""
    moves = view.legal_moves()
    more = f" and {len(moves) - _MOST_MOVES_SHOWN} more" if len(moves) > _MOST_MOVES_SHOWN else ""
    return f"{LEGAL_MOVES}{', '.join(map(_in_python, moves[:_MOST_MOVES_SHOWN]))}{more}."


def _in_python(move: Move) -> str:
    if move.kind == "choose":
        return f"choose({move.option!r})"
    if move.kind == "buy":
        return f"buy({', '.join([chip.name for chip in move.chips])})"
    spent = [f"{name}={count}" for name, count in move._asdict().items() if count and name != "kind"]
    return f"spend_rubies({', '.join(spent)})" if move.kind == "rubies" else move.kind.upper()


class Referee:
    def __init__(self, plan: Plan) -> None:
        if plan.version != this_version():
            raise TournamentError(f"A worker has quacks-mcp {this_version()}. Install {plan.version} on all.")
        self.plan = plan
        self._options = Options(**plan.options)
        self.agents = [_agent_for(contestant, plan) for contestant in plan.contestants]

    @cached_property
    def _schedule(self) -> Schedule:
        return schedule_of(self.plan)

    def broken(self) -> dict[int, str]:
        def trouble(agent: Agent) -> str:
            try:
                agent.check()
            except Foul as foul:
                return f"{foul.message}\n{foul.traceback.removeprefix(foul.message)}".rstrip()
            if isinstance(agent, PythonBot) and self._memory_is_short():
                agent.close()
            return ""

        with ThreadPoolExecutor(_CHECKS_AT_ONCE) as threads:
            # The others load in this process, where two imports at once could trip over each other.
            bots = {
                agent: threads.submit(trouble, agent) for agent in self.agents if isinstance(agent, PythonBot)
            }
            troubles = [bots[agent].result() if agent in bots else trouble(agent) for agent in self.agents]
        return {place: why for place, why in enumerate(troubles) if why}

    def play(self, number: int) -> GameResult:
        return self.play_at(number, self._schedule.seed_of(number), self._schedule.table(number))

    def play_at(self, number: int, seed_number: int, table: Sequence[int]) -> GameResult:
        """`table` has the entrant in each seat."""
        seated = [self.plan.contestants[entrant] for entrant in table]
        seed = derive(self.plan.seed, seed_number)
        game = Game([contestant.name for contestant in seated], self._options, events=False)
        places = [Place(game, seat, int(derive(seed, "luck", seat), 16)) for seat in range(len(table))]
        if self._memory_is_short():
            for entrant, agent in enumerate(self.agents):
                if isinstance(agent, PythonBot) and entrant not in table:
                    agent.close()
        try:
            with contextlib.ExitStack() as stack:
                guards = [
                    Guard(stack.enter_context(self.agents[entrant].sit(place)), contestant.kind == BUILT_IN)
                    for entrant, contestant, place in zip(table, seated, places, strict=True)
                ]
                advance(game, Dealer(seed), guards)
        except TournamentError as error:
            raise GameStopped(str(error), number, _transcripts(places)) from None
        ranks = rank_seats(game.ranks(), [guard.forfeit for guard in guards])
        seats = [
            SeatResult(
                entrant,
                player.score,
                rank,
                1 / ranks.count(1) if rank == 1 else 0.0,
                player.explosions,
                guard.forfeit,
                guard.faults,
                place.usage,
                guard.stand_ins(game, place.seat),
            )
            for entrant, player, rank, guard, place in zip(
                table, game.players, ranks, guards, places, strict=True
            )
        ]
        steps = zlib.compress("\n".join(map(write_step, game.entries)).encode(), 3)
        printed = [
            (entrant, when, text)
            for entrant, place in zip(table, places, strict=True)
            for when, text in ((0, place.printed_at_import), (number + 1, place.printed))
            if text
        ]
        return GameResult(number, seats, steps, _transcripts(places), printed)

    def close(self) -> None:
        for agent in self.agents:
            agent.close()

    def _memory_is_short(self) -> bool:
        """Each worker has a process for each Python bot. In a large field, those not playing may have to go."""
        return len(self.agents) > 8 and bool(psutil.virtual_memory().percent > _MEMORY_FULL)


def _transcripts(places: list[Place]) -> dict[int, str]:
    return {place.seat: place.transcript for place in places if place.transcript}


def rank_seats(ranks: list[int], forfeits: list[bool]) -> list[int]:
    """Those who forfeit rank last, and the others close up."""
    honest = [rank for rank, forfeit in zip(ranks, forfeits, strict=True) if not forfeit]
    return [
        len(ranks) if forfeit else 1 + sum([other < rank for other in honest])
        for rank, forfeit in zip(ranks, forfeits, strict=True)
    ]


def _agent_for(contestant: Contestant, plan: Plan) -> Agent:
    if contestant.kind == BROKEN:
        return Unavailable(*contestant.target)
    # These two are imported late, because they take seconds.
    if contestant.kind == COMMAND:
        from quacks_mcp.arena.entrants.mcp_agent import McpAgent

        return McpAgent(contestant, plan.aids)
    if contestant.kind == MODEL:
        try:
            need_extra("pydantic_ai", "llm", "A language model")
        except TournamentError as error:
            return Unavailable(str(error))
        from quacks_mcp.arena.entrants.language_model import LanguageModel

        return LanguageModel(contestant, plan.aids)
    return BuiltIn(*contestant.target) if contestant.kind == BUILT_IN else PythonBot(contestant)
