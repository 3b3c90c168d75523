"""What a result tells of the past: the log, the round just scored and the score sheet, all from the record."""

from collections.abc import Collection

from anyio.to_thread import run_sync

from quacks_engine import Record, narrate
from quacks_engine.summary import Chronicler, History, SeatRound, history_of
from quacks_engine.text.amounts import plural
from quacks_engine.text.summary_words import describe_calls, describe_change, describe_rolls, named, pot_note
from quacks_engine.text.words import name_cause
from quacks_mcp.server.results.state import Data
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.host import Backend
from quacks_mcp.tables.table import Table

_MOST_FOLLOWED = 128  # games; one of five seats takes up to half a megabyte
_chroniclers: dict[str, Chronicler] = {}


async def round_just_scored(backend: Backend, key: str, number: int) -> Data:
    """`last_round`, for a move's result. Replaying the whole game for it would double the cost of a move."""
    record, chronicler = await backend.record(key), _chroniclers.pop(key, None) or Chronicler()
    field = last_round(await run_sync(chronicler.follow, record), record.names, number)
    if record.scores is None:
        _chroniclers[key] = chronicler
    for oldest in list(_chroniclers)[:-_MOST_FOLLOWED]:
        _chroniclers.pop(oldest, None)
    return field


async def add_past(backend: Backend, state: Data, table: Table, wanted: Collection[str] = ()) -> None:
    """Add `last_round`, and whichever of the scores, the log and the record are wanted."""
    asked = {"scores", "log", "record"}.intersection(wanted)
    if not asked and not table.rounds_scored:
        return
    try:
        record = await backend.record(state["seat"])
    except Refused:
        if asked:
            raise
        return  # a damaged record must not keep anyone from playing on
    history = await run_sync(history_of, record)
    state |= last_round(history, record.names, table.rounds_scored, in_full=True)
    if "scores" in asked:
        if history.refusal:
            raise Refused(f"The points of each round cannot be counted. {history.refusal}")
        state["scores"] = dict(zip(record.names, history.scores(), strict=True))
    if "log" in asked:
        state["log"] = _log(history, record.names)
    if "record" in asked:
        state["record"] = record.to_data()


def log_of(record: Record) -> list[str]:
    return _log(history_of(record), record.names)


def _log(history: History, names: list[str]) -> list[str]:
    ending = [f"The log ends here. {history.refusal}"] if history.refusal else []
    return narrate(history.events, names) + ending


def last_round(history: History, names: list[str], number: int, *, in_full: bool = False) -> Data:
    """The field for round `number`. There is none for a round that a real table skipped.

    `in_full` adds the causes of rubies and droplet steps, which a move's result has no room for.
    """
    if not 0 < number <= len(history.finished):
        return {}
    rows = history.finished[number - 1].seats
    if not any([row.pot for row in rows]):
        return {}
    return {"last_round": {name: _row(row, in_full) for name, row in zip(names, rows, strict=True)}}


def _row(row: SeatRound, in_full: bool) -> Data:
    pot = row.pot
    placed = pot is not None and pot.space.index > 1  # a friend's space may never have been told
    facts: Data = {
        "space": {"index": pot.space.index, "coins": pot.space.coins} if pot and placed else None,
        "exploded": pot is not None and pot.exploded,
        "points": named(row.points),
        "rubies": sum(row.rubies.values()),
        "droplet": sum(row.droplet.values()),
        "bought": [chip.name for chip in row.bought],
    }
    more: Data = {
        "took": row.took,
        "got": [chip.name for chip in row.got],
        "gave_up": [chip.name for chip in row.gave_up],
        "called": [name_cause(witch) for witch in row.called],
        "extra_coins": named(row.coins),
        "die": describe_rolls(row),
        "note": pot_note(pot) if pot else "",
    }
    if in_full:
        more |= {"rubies_by_cause": named(row.rubies), "droplet_by_cause": named(row.droplet)}
    return facts | {key: value for key, value in more.items() if value}


def write_past(state: Data) -> list[str]:
    """The lines of text for `last_round` and `scores`."""
    lines = []
    if "last_round" in state:
        lines.append("Round just scored:")
        rows = {name: _write_row(row) for name, row in state["last_round"].items()}
        lines += [f"- {name}: {row}." for name, row in rows.items() if row]
        if untold := [name for name, row in rows.items() if not row]:
            lines.append(f"- Not reported: {', '.join(untold)}.")
    if "scores" in state:
        sums = [
            f"{name} {' + '.join(map(str, points))} = {sum(points)}"
            for name, points in state["scores"].items()
        ]
        lines.append(f"Points by round: {'; '.join(sums)}.")
    return lines


def _write_row(row: Data) -> str:
    where = f"on {plural(row['space']['coins'], 'coin')}" if row["space"] else ""
    no_points = "no points" if row["space"] else ""
    parts = [
        f"exploded {where}".strip() if row["exploded"] else where and f"stopped {where}",
        row.get("note"),
        describe_calls(row.get("called", [])),
        f"took the {row['took']}" if "took" in row else "",
        f"rolled {' and '.join(row['die'])}" if "die" in row else "",
        describe_change("points", row["points"]) or ("" if "took" in row else no_points),
        *[_write_change(row, what) for what in ("rubies", "droplet")],
        describe_change("coins", row.get("extra_coins", {})),
        *[
            f"{how.replace('_', ' ')} {', '.join(row[how])}"
            for how in ("bought", "got", "gave_up")
            if row.get(how)
        ],
    ]
    return "; ".join(filter(None, parts))


def _write_change(row: Data, what: str) -> str:
    return (
        describe_change(what, row.get(f"{what}_by_cause", {}))
        or (row[what] and f"{what} {row[what]:+}")
        or ""
    )
