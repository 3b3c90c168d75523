"""`replay`."""

from pathlib import Path
from typing import Annotated

import typer

from quacks_engine import Refusal, View
from quacks_engine.summary import history_of
from quacks_engine.text.summary_words import describe_set_up, describe_ties, tell_game
from quacks_engine.text.words import CHIP_KEY
from quacks_mcp.cli.commands.records import read_record
from quacks_mcp.cli.errors import fail


def replay(file: Annotated[Path, typer.Argument(help="A saved game's name, or a record.")]) -> None:
    """Check a record against the rules, and tell the game."""
    record, _ = read_record(file)
    try:
        game = record.replay()
    except Refusal as refusal:
        fail(f"{file}: {refusal}")
    typer.echo(
        "\n".join([CHIP_KEY, *describe_set_up(View(game, 0)), *tell_game(history_of(record), record.names)])
    )
    if game.over and (ties := describe_ties([View(game, player.seat) for player in game.players])):
        typer.echo(ties)
    scores = ", ".join(f"{player.name} {player.score}" for player in game.players)
    winners = " and ".join(record.names[seat] for seat in game.winners())
    typer.echo(
        f"Scores: {scores}. " + (f"Won by {winners}." if game.over else f"Unfinished, in round {game.round}.")
    )


COMMANDS = [replay]
