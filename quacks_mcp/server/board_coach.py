"""The coach's answers to the board's page, with each move named as its button is."""

import re
from typing import Any

from quacks_engine import Move, View, parse_move, save
from quacks_engine.evaluation import EXPLOSION
from quacks_mcp.board.decisions import name_of_call
from quacks_mcp.board.frame import frame
from quacks_mcp.board.scene import Scene, percent
from quacks_mcp.board.teaching import lessons
from quacks_mcp.server.learning import open_moment, progress_data, review_data
from quacks_mcp.server.results.advice import call_for
from quacks_mcp.server.toolkit import Call
from quacks_mcp.server.tools.coaching import advice_data
from quacks_mcp.server.tools.planning import plan_text
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.table import Table
from quacks_strategy.advice import Advice, advise_saved
from quacks_strategy.advice.names import name_of
from quacks_strategy.review.themes import THEMES, themes_of

Data = dict[str, Any]

_MOST_MARKED = 6  # mistakes; more would crowd the graph


def on_offer(call: Call, table: Table) -> Data:
    """`open` says whether the game's `aids` allow a plan and a review, and `own` whether there is a progress."""
    boxes = ("", *table.game.options.expansions)
    return {
        "open": table.settings.aids == "coach" or table.over,
        "own": call.caller is not None,
        "themes": [name for name, theme in THEMES.items() if theme.box in boxes],
    }


def practice_of(table: Table) -> Data | None:
    if (practice := table.practice) is None:
        return None
    return {name: getattr(practice, name) for name in ("round", "puzzle", "theme", "own", "verdict")}


def warning_of(table: Table, seat: int) -> Data | None:
    """With the call that makes the move after all."""
    if (warned := table.seats[seat].warning) is None:
        return None
    facts = {name: getattr(warned, name) for name in ("played", "best", "point_cost", "win_cost", "reason")}
    return facts | call_for(parse_move(warned.move))


async def hint(call: Call, table: Table, seat: int, ahead: Table | None = None) -> Data:
    """The page may show the table a step `ahead`: past the die, or past taking an explosion's coins."""
    if ahead and table.view(seat).source is EXPLOSION:
        first = await hint(call, table, seat)
        if first["arguments"] != {"option": "coins"}:
            return first
        then = await hint(call, ahead, seat)
        return then | {"move": f"Take the coins. {then['move']}"}
    table = ahead or table
    if table.practice and table.practice.puzzle:
        raise Refused("A puzzle has no hint.")
    view, advised = table.view(seat), await advice_data(call, table, seat)
    if not advised["advice"]:
        raise Refused("There is nothing to decide.")
    best, options = advised["advice"][0], [_option(view, each) for each in advised["advice"]]
    reason = options[0]["reason"][:1].upper() + options[0]["reason"][1:]
    told = [f"{reason.removesuffix('.')}."] if reason else []
    told += ["It is a close call."] if advised.get("too_close_to_call") else []
    return {
        "tool": best["tool"],
        "arguments": best["arguments"],
        "move": options[0]["move"],
        "text": " ".join([*told, f"You would win {options[0]['win']} of games from here."]),
        "options": options,
        "more": advised.get("more", 0),
    }


async def plan(call: Call, table: Table, seat: int) -> Data:
    heading, *lines = (await plan_text(call, table, seat)).splitlines()
    return {"heading": heading, "topics": [line.partition(": ")[::2] for line in lines]}


async def review(call: Call, table: Table, seat: int) -> Data:
    return await review_data(call, table.seats[seat].key, _MOST_MARKED)


async def progress(call: Call, table: Table, seat: int) -> Data:
    data = await progress_data(call, top=1)
    kinds = {
        kind: costs | {"theme": next(iter(themes_of(kind, 1)), "")} for kind, costs in data["by_kind"].items()
    }
    return data | {"by_kind": kinds}


async def options(call: Call, table: Table, seat: int) -> Data:
    """Of a puzzle that has been answered, which still stands as it was posed."""
    if not (table.practice and table.practice.verdict):
        raise Refused("Answer the puzzle first.")
    view = table.view(seat)
    advice = await call.think(advise_saved, save(view.game()), seat, len(view.legal_moves()))
    played = [move for move in view.legal_moves() if name_of(move, view) == table.practice.verdict["played"]]
    return {"options": _options(view, advice, played[0] if played else None)}


async def moment(call: Call, table: Table, seat: int, name: str) -> Data:
    """A frame of the position as the seat saw it then."""
    found, advice = await open_moment(call, table.seats[seat].key, name)
    scene = Scene(found.view, title=table.name, step=table.seats[seat].step)
    return frame(scene) | lessons(scene) | {"options": _options(found.view, advice, found.played)}


def _options(view: View, advice: Advice, played: Move | None) -> list[Data]:
    return [
        _option(view, call_for(ranked.move) | ranked._asdict()) | {"was_played": ranked.move == played}
        for ranked in advice.moves
    ]


def _option(view: View, ranked: Data) -> Data:
    move = name_of_call(view, ranked["tool"], ranked["arguments"])
    return {
        "move": move,
        "win": percent(ranked["win_chance"]),
        "score": ranked["expected_score"],
        "reason": re.sub(rf"(?i)^{re.escape(move)}(?:[,;] (?:and )?|$)", "", ranked["reason"]),
    }


QUESTIONS = {"plan": plan, "review": review, "progress": progress, "options": options}
