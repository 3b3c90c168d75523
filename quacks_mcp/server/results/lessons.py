"""What a result says only in practice, at a puzzle or with the tutor."""

from typing import Any

from quacks_mcp.tables.practice import Practice
from quacks_mcp.tables.seats import Warned
from quacks_mcp.tables.table import Table
from quacks_strategy.review.report import write_cost

Data = dict[str, Any]


def add_lesson(state: Data, table: Table, seat: int, cold: bool) -> None:
    practice, warned = table.practice, table.seats[seat].warning
    if practice and practice.verdict:
        state["verdict"] = practice.verdict
    elif practice and practice.puzzle:
        state["puzzle"] = _posed(practice, has_friends=len(table.game.order) < len(table.seats))
    elif practice and cold:
        state["practice"] = (
            f"Practice from round {practice.round}, with fresh luck. Bots play the other seats."
        )
    if warned and state["status"] == "your_move":
        state["warning"] = _warning(warned)


def _posed(practice: Practice, has_friends: bool) -> str:
    """Nothing here may hint at the answer: not the move once played, nor which way it was wrong."""
    about = f" ({practice.theme})" if practice.theme else ""
    origin = ", from one of your own games" if practice.own else ""
    limit = (
        " To play on afterwards, bots with bags like yours take your friends' seats." if has_friends else ""
    )
    return f"Puzzle{about}{origin}: one move answers it. Let the user choose.{limit}"


def _warning(warned: Warned) -> str:
    held = "The run is paused before its next move" if warned.paused else "Not made yet"
    return (
        f"{held}: {warned.played}. That would cost {write_cost(vars(warned))}. Better: {warned.best}. "
        f"Why: {warned.reason}. Make the same move again to confirm it, or make another."
    )


def write_lesson(state: Data) -> list[str]:
    lines = [state[key] for key in ("practice", "puzzle") if key in state]
    return lines + ([f"Tutor: {state['warning']}"] if "warning" in state else [])


def write_verdict(verdict: Data) -> str:
    if second := verdict.get("runner_up"):
        judged = (
            f"Right: {verdict['best']}. The next best, {second['move']}, would cost {write_cost(second)}."
        )
    elif verdict["correct"]:
        judged = f"Right: {verdict['played']} is too close to call with the best, {verdict['best']}."
    else:
        judged = f"Wrong: {verdict['played']}. That costs {write_cost(verdict)}. Best: {verdict['best']}."
    return (
        f"{judged} Why: {verdict['reason']}.\npractice poses the next puzzle. "
        f"With this seat and moment={verdict['moment']}, review_game ranks every option and practice plays on."
    )
