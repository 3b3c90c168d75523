"""`review`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from quacks_engine import Record, Refusal
from quacks_engine.text.spelling import read_name
from quacks_mcp.cli.commands.records import read_record
from quacks_mcp.cli.errors import fail


def review(
    file: Annotated[Path, typer.Argument(help="A record, from export or a tournament.")],
    player: Annotated[
        str | None, typer.Option(help="Whose play to judge, by name.", show_default="the first seat")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many of the worst decisions to list.")] = 5,
    as_json: Annotated[bool, typer.Option("--json", help="Print what review_game returns.")] = False,
) -> None:
    """Find a game's worst decisions, and tell luck from skill."""
    from rich.console import Console
    from rich.progress import track

    from quacks_strategy.review import Review
    from quacks_strategy.review import review as judge
    from quacks_strategy.review.report import objection, summary, write_summary

    record = read_record(file)
    try:
        rounds = range(1, record.replay().round + 1)
    except Refusal as refusal:
        fail(f"{file}: {refusal}")
    seat = _seat_of(record, player)
    if reason := objection(record, seat):
        fail(reason)
    found, errors = Review(), Console(stderr=True)
    for round_ in track(rounds, "Reviewing", console=errors, transient=True, disable=not errors.is_terminal):
        found.add(judge(record, seat, [round_]))
    data = summary(record, seat, found, top)
    if record.unfollowed:
        data["notes"].append(
            "A record does not show which moves the table only assumed; review_game leaves them out."
        )
    typer.echo(json.dumps(data, indent=2) if as_json else write_summary(data))


def _seat_of(record: Record, player: str | None) -> int:
    if player is None:
        return next(seat for seat in range(len(record.names)) if seat not in record.unfollowed)
    notes: list[str] = []
    try:
        seat = read_name(
            player, {seat: [name] for seat, name in enumerate(record.names)}, "a player here", notes
        )
    except Refusal as refusal:
        fail(str(refusal))
    for note in notes:
        typer.echo(f"{note}.", err=True)
    return seat


COMMANDS = [review]
