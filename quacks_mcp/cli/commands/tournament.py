"""`quacks-mcp tournament`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from quacks_engine.boxes.registry import EXPANSIONS
from quacks_mcp.cli.errors import fail

_AGENTS = (
    "A built-in bot (random, steady, expert, master), my_bot.py:MyBot, cmd:COMMAND or llm:PROVIDER:MODEL. "
    "Name two or more; one may repeat."
)


def tournament(
    agents: Annotated[list[str] | None, Argument(metavar="AGENT...", help=_AGENTS)] = None,
    games: Annotated[
        int | None, Option(help="How many, rounded up to whole rotations. Default: 100.")
    ] = None,
    players: Annotated[
        int | None, Option(help="Seats: 2 to 4, or 5 with herb_witches. Default: as many as fit.")
    ] = None,
    seed: Annotated[str | None, Option(help="Any text or number. Default: a random one.")] = None,
    workers: Annotated[int | None, Option(help="Games at once. Default: one a core; 4 with an llm:.")] = None,
    out: Annotated[Path | None, Option(help="The folder for the results, or one to carry on with.")] = None,
    config: Annotated[Path | None, Option(help="A TOML file of settings. Options here override it.")] = None,
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask scheduler.")] = None,
    aids: Annotated[
        str | None, Option(help="For cmd: and llm: agents: coach, odds (default) or none.")
    ] = None,
    books: Annotated[str | None, Option(help='A set, random, or a mix: "green:2 red:4".')] = None,
    expansion: Annotated[
        list[str] | None, Option(metavar="NAME", help=f"{', '.join(EXPANSIONS)}. May repeat.")
    ] = None,
    witch: Annotated[
        list[str] | None, Option(metavar="NAME", help="Such as silver1. May repeat. Default: by lot.")
    ] = None,
    patient: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="One to offer, such as ear_worm. May repeat. Default: by lot."),
    ] = None,
    test_tubes: Annotated[bool | None, Option(help="Play the test tube variant.")] = None,
    fortune_cards: Annotated[bool | None, Option(help="They are on by default.")] = None,
    house_rule: Annotated[list[str] | None, Option(metavar="NAME", help="May repeat.")] = None,
    move_seconds: Annotated[
        float | None,
        Option(help="The time for one decision. Default: 10 for a Python bot, 60 for cmd:."),
    ] = None,
    max_tokens: Annotated[
        int | None, Option(help="Begin no seed that would take the models past this.")
    ] = None,
    records: Annotated[int | None, Option(help="How many games to write as records. Default: 1000.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Find out which agent is better, and by how much. After an interruption, the same command carries on."""
    from quacks_mcp.arena import Tournament, TournamentError, run_tournament
    from quacks_mcp.arena.output.terminal import print_results
    from quacks_mcp.arena.run import Interrupted

    options = {
        "agents": agents or None,
        "games": games,
        "players": players,
        "seed": seed,
        "workers": workers,
        "out": out,
        "cluster": cluster,
        "aids": aids,
        "books": books,
        "expansions": expansion or None,
        "witches": witch or None,
        "patients": patient or None,
        "test_tubes": test_tubes,
        "fortune_cards": fortune_cards,
        "house_rules": house_rule or None,
        "move_seconds": move_seconds,
        "max_tokens": max_tokens,
        "records": records,
    }
    given = {key: value for key, value in options.items() if value is not None}
    interrupted = False
    try:
        settings = Tournament(**given) if config is None else Tournament.from_file(config, **given)
        results = run_tournament(settings, progress=True)
    except TournamentError as error:
        fail(error)
    except Interrupted as stop:
        results, interrupted = stop.results, True
    if as_json:
        typer.echo(json.dumps(results.to_data(), indent=2))
    elif results.games:
        print_results(results)
    if results.games:
        typer.echo(f"\nReport: {results.folder / 'report.html'}", err=as_json)
    if interrupted:
        typer.echo("Interrupted. The finished games are saved: the same command carries on.", err=True)
        raise typer.Exit(130)


COMMANDS = [tournament]
