"""A game's record, from what was stored with its calls."""

from collections.abc import Iterable
from dataclasses import replace

from pydantic_core import from_json

from quacks_engine import Options, Record
from quacks_mcp.tables.real.journal import join_steps
from quacks_mcp.tables.table import Table


def record_of(table: Table, entries: Iterable[str | bytes], opening: str | bytes | None) -> Record:
    """`opening` is a real table's snapshot before its first call, whose rules may since have been corrected."""
    record = table.record(join_steps([str(step) for each in entries for step in from_json(each)]))
    return replace(record, options=Options(**from_json(opening)["game"]["options"])) if opening else record
