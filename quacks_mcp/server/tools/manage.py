"""The tool that keeps a game from stalling, and clears games away."""

import json
import logging
from typing import Annotated, Literal, NotRequired

from anyio.to_thread import run_sync
from typing_extensions import TypedDict

from quacks_engine.text.refusals import echo
from quacks_engine.text.spelling import fold
from quacks_mcp.server.arguments import AS_WORD, SeatKey, Text
from quacks_mcp.server.replies import state_reply
from quacks_mcp.server.results.state import build_state
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.seats import PERSON
from quacks_mcp.tables.table import Table
from quacks_strategy.bots.registry import BOTS, DEFAULT_BOT

CREATOR = 0

_log = logging.getLogger(__name__)


class Managed(TypedDict):
    """The seat's state, unless the game was deleted."""

    game: str
    deleted: NotRequired[bool]


@tool("Manage a game", Managed, destructive=True)
async def manage_game(
    call: Call,
    seat: SeatKey,
    action: Annotated[Literal["bot", "abandon", "delete", "return"], AS_WORD],
    player: Text = "",
    bot: Annotated[Text, AS_WORD] = "",
) -> Reply:
    """bot: hand the seat of `player` (a name), who has left, to a bot. return: take your own seat back. For the
    creator only, and for good: abandon ends the game unfinished; delete erases it.
    """
    game, name, asker = await run_sync(call.host.store.locate, seat)
    if action != "bot" and (player or bot):
        raise Refused(
            f"{action} applies to {'your own seat' if action == 'return' else 'the whole game'}, and takes no player "
            "or bot. To hand over one seat, use bot."
        )
    if action in ("abandon", "delete") and asker != CREATOR:
        raise Refused(f"Only this game's creator can {action} it. To leave, hand your own seat to a bot.")
    if action == "delete":
        await call.host.delete(game)
        _log.info("Game %s deleted", name)
        return Reply(f"Deleted {name}. Its seat keys no longer work.", {"game": name, "deleted": True})

    def act(table: Table, number: int) -> bool:
        if action == "return":
            return _take_back(table, number)
        return (
            _abandon(table) if action == "abandon" else _hand_over(table, number, player, bot or DEFAULT_BOT)
        )

    request = json.dumps([call.tool, {"action": action, "player": player, "bot": bot}])
    return state_reply(build_state(await call.host.manage(seat, request, act), asker))


def _abandon(table: Table) -> bool:
    if table.game.over:
        raise Refused("This game is already over.")
    changed, table.abandoned = not table.abandoned, True
    return changed


def _hand_over(table: Table, asker: int, player: str, bot: str) -> bool:
    if table.settings.mode == "table":
        raise Refused(
            "No bot can sit at a real table. Report that seat's moves with its key, or abandon the game."
        )
    if bot not in BOTS:
        raise Refused(f"{echo(bot)} is not a bot. The bots are: {', '.join(BOTS)}.")
    leaver = _seat_called(table, player)
    seat = table.seats[leaver]
    if seat.player == bot:  # a retry
        return False
    if table.over:
        raise Refused("This game is already over.")
    if leaver not in table.people():
        raise Refused(f"That seat is already played by the bot {seat.player}.")
    if asker not in (CREATOR, leaver):
        _check_guest_may_free(table, leaver)
    table.hand_over(leaver, bot)
    return True


def _check_guest_may_free(table: Table, leaver: int) -> None:
    if leaver != CREATOR and CREATOR in table.people():
        raise Refused(
            "While this game's creator is playing, only they can hand over another guest's seat. If they have "
            f"left too, hand over theirs first: player={table.names[CREATOR]}."
        )
    if not table.has_decision(leaver):
        raise Refused(
            f"The game is not waiting for {table.names[leaver]}. A guest can hand over a seat only while it is."
        )


def _take_back(table: Table, asker: int) -> bool:
    if asker in table.people():  # a retry
        return False
    if table.over:
        raise Refused("This game is already over.")
    table.seats[asker].player = PERSON
    for number in table.people():
        table.seats[number].news.append(f"{table.names[asker]} has taken their seat back from the bot.")
    return True


def _seat_called(table: Table, name: str) -> int:
    keyed = {table.names[number]: number for number, seat in enumerate(table.seats) if seat.key}
    alike = [number for other, number in keyed.items() if fold(other) == fold(name.strip())]
    if name.strip() in keyed:
        return keyed[name.strip()]
    if len(alike) != 1:
        raise Refused(f"player must be one of {', '.join(keyed)}, not {echo(name)}.")
    return alike[0]
