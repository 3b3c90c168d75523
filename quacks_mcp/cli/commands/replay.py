"""`replay`."""

from pathlib import Path
from typing import Annotated

import typer

from quacks_engine import Refusal, narrate
from quacks_mcp.cli.commands.records import read_record
from quacks_mcp.cli.errors import fail


def replay(file: Annotated[Path, typer.Argument(help="A record, from export or a tournament.")]) -> None:
    """Check a record against the rules, and tell the game."""
    record = read_record(file)
    try:
        game = record.replay()
    except Refusal as refusal:
        fail(f"{file}: {refusal}")
    typer.echo("\n".join(narrate(game.events or [], record.names)))
    scores = ", ".join(f"{player.name} {player.score}" for player in game.players)
    winners = " and ".join(record.names[seat] for seat in game.winners())
    typer.echo(
        f"Scores: {scores}. " + (f"Won by {winners}." if game.over else f"Unfinished, in round {game.round}.")
    )


COMMANDS = [replay]
