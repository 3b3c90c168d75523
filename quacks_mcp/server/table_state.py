"""What a result says only at a real table: what was assumed, and what is in doubt."""

from typing import Any

from quacks_mcp.tables.table import Table

Data = dict[str, Any]


def add_table_facts(state: Data, table: Table, seat: int) -> None:
    """Add to a state that is otherwise complete. A virtual game gains nothing."""


def write_table_facts(state: Data) -> list[str]:
    """The lines of text for what `add_table_facts` added."""
    return [f"{key.capitalize()}: {' '.join(state[key])}" for key in ("assumed", "doubts") if state.get(key)]
