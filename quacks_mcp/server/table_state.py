"""What a result says only at a real table: what was assumed, and what is in doubt."""

from typing import Any

from quacks_mcp.tables.table import Table

Data = dict[str, Any]


def add_table_facts(state: Data, table: Table, seat: int) -> None:
    """Add to a state that is otherwise complete. A virtual game gains nothing."""


def write_table_facts(state: Data) -> list[str]:
    """The lines of text for what `add_table_facts` added."""
    return [f"{key.capitalize()}: {' '.join(state[key])}" for key in ("assumed", "doubts") if state.get(key)]


def advice_assumed(table: Table, seat: int) -> list[str]:
    """What advice to this seat rests on."""
    friends = [rival for rival in table.view(seat).rivals if not rival.followed]
    scores = ", ".join([f"{friend.name} {friend.score}" for friend in friends])
    return [f"friends have bags like yours, and the scores last reported ({scores})"] if friends else []
