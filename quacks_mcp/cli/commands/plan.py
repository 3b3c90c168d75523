"""`quacks-mcp plan`."""

import os
from typing import Annotated

import typer

from quacks_mcp.cli.errors import fail


def plan(
    books: Annotated[
        str, typer.Option(help="1 to 4 (5 or 6 with herb_witches), or a mix such as 'green:2 red:4'")
    ] = "1",
    expansion: Annotated[
        list[str] | None, typer.Option(help="herb_witches, alchemists or alchemist_cards; may be repeated")
    ] = None,
    witch: Annotated[list[str] | None, typer.Option(help="Such as silver1; may be repeated")] = None,
    players: Annotated[int, typer.Option(help="2 to 4, or 5 with herb_witches")] = 4,
    test_tubes: Annotated[bool, typer.Option("--test-tubes", help="Play with the test tubes")] = False,
) -> None:
    """Say how to play a set of books: what to buy, how much to risk and what rubies are for."""
    from quacks_mcp.tables.errors import Refused
    from quacks_mcp.tables.planning import planned_table
    from quacks_strategy.plan import plan_for

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on arrays this small, threads only wait
    try:
        options, seats = planned_table(books, expansion, witch, players, test_tubes=test_tubes)
    except Refused as refusal:
        fail(str(refusal))
    typer.echo(plan_for(options, seats))


COMMANDS = [plan]
