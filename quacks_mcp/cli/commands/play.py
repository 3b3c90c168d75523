"""`quacks-mcp play`."""

from typing import Annotated

import typer

from quacks_mcp.cli.errors import fail
from quacks_strategy.bots.registry import BOTS, DEFAULT_BOT


def play(
    game: Annotated[
        str | None, typer.Argument(help="A saved game's name or a seat key; else a new game")
    ] = None,
    opponent: Annotated[
        list[str] | None,
        typer.Option(
            help=f"From weakest to strongest {', '.join(BOTS)}; or guest:NAME; with --table, a "
            "friend's name. May be repeated",
            show_default=DEFAULT_BOT,
        ),
    ] = None,
    name: Annotated[str | None, typer.Option(help="Your name")] = None,
    books: Annotated[
        str | None,
        typer.Option(help="1 to 4 (5 or 6 with herb_witches), random, or a mix such as 'green:2 red:4'"),
    ] = None,
    expansion: Annotated[
        list[str] | None, typer.Option(help="herb_witches, alchemists or alchemist_cards; may be repeated")
    ] = None,
    witch: Annotated[
        list[str] | None, typer.Option(help="Such as silver1, else by lot; may be repeated")
    ] = None,
    patient: Annotated[
        list[str] | None, typer.Option(help="One of the three on offer, else by lot; may be repeated")
    ] = None,
    fortune_cards: Annotated[bool, typer.Option(help="Turn a fortune card each round")] = True,
    test_tubes: Annotated[bool, typer.Option("--test-tubes", help="Play with the test tubes")] = False,
    house_rule: Annotated[list[str] | None, typer.Option(help="May be repeated")] = None,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same luck")] = None,
    tutor: Annotated[bool, typer.Option("--tutor", help="Be warned before a costly move")] = False,
    puzzles: Annotated[
        bool, typer.Option("--puzzles", help="Solve puzzles, from your own mistakes first")
    ] = False,
    table: Annotated[bool, typer.Option("--table", help="Coach a game played with the real box")] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="Serve the home network too, with a QR code for each seat")
    ] = False,
    address: Annotated[
        str | None, typer.Option(help="With --lan: this machine's address there, if the wrong one is found")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Show the game without buttons")] = False,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="7825 if it is free; 0 takes any")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser")] = True,
) -> None:
    """Play on the board in a browser. With --watch, follow a game that an assistant is playing."""
    from quacks_mcp.cli.browser_board import Serving, home_address, serve_board
    from quacks_mcp.tables.errors import Refused

    given = {
        "opponents": opponent or None,
        "name": name,
        "books": books,
        "expansions": expansion or None,
        "witches": witch or None,
        "patients": patient or None,
        "fortune_cards": None if fortune_cards else False,
        "test_tubes": test_tubes or None,
        "house_rules": house_rule or None,
        "seed": seed,
        "tutor": tutor or None,
        "mode": "table" if table and game is None else None,
        "hints": False if table and game is None else None,  # the page asks for its own, without waiting
    }
    settings = {key: value for key, value in given.items() if value is not None}
    if game is not None and settings:
        fail(
            "A saved game keeps its own players and rules. Give either the game or the options for a new one."
        )
    for_a_game: dict[str, object] = {"GAME": game, "--opponent": opponent, "--name": name, "--seed": seed}
    for_a_game |= {"--tutor": tutor, "--table": table, "--watch": watch}
    if puzzles and (named := [option for option, value in for_a_game.items() if value]):
        fail(f"--puzzles takes only books and rules. Leave out {' and '.join(named)}.")
    if game is None and watch:
        fail("--watch needs a game: its name or a seat key.")
    if address is not None and not lan:
        fail("--address needs --lan.")
    try:
        serving = Serving(watch, port, home_address(address) if lan else None, browser)
        serve_board(game, settings, serving, puzzles)
    except Refused as refusal:
        fail(refusal)


COMMANDS = [play]
