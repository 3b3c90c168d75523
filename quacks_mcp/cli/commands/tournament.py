"""`quacks-mcp tournament`."""

import json
from typing import Annotated

import typer
from typer import Argument, Option

from quacks_mcp.cli import arena_options as shared
from quacks_mcp.cli.errors import fail

_AGENTS = (
    'A built-in bot (random, steady, expert, adept, master), my_bot.py:MyBot, "my_bot.py:MyBot(risk=0.3)", a folder '
    "of bots, cmd:COMMAND or llm:PROVIDER:MODEL. Up to 64 entrants; one may repeat."
)


def tournament(
    agents: Annotated[list[str] | None, Argument(metavar="AGENT...", help=_AGENTS)] = None,
    games: Annotated[
        int | None, Option(help="How many, rounded up to whole rotations. Default: 100.")
    ] = None,
    players: shared.Players = None,
    against: shared.Against = None,
    review: shared.Review = None,
    seed: shared.Seed = None,
    workers: shared.Workers = None,
    out: shared.Out = None,
    config: shared.Config = None,
    cluster: shared.Cluster = None,
    aids: shared.Aids = None,
    prompt: shared.Prompt = None,
    skip_broken: shared.SkipBroken = None,
    books: shared.Books = None,
    expansion: shared.Expansion = None,
    witch: shared.Witch = None,
    patient: shared.Patient = None,
    test_tubes: shared.TestTubes = None,
    fortune_cards: shared.FortuneCards = None,
    house_rule: shared.HouseRule = None,
    move_seconds: shared.MoveSeconds = None,
    max_tokens: shared.MaxTokens = None,
    records: Annotated[int | None, Option(help="How many games to write as records. Default: 1000.")] = None,
    as_json: shared.Json = False,
) -> None:
    """Find out which agent is better, and by how much. After an interruption, the same command carries on."""
    from quacks_mcp.arena import Tournament, TournamentError, run_tournament
    from quacks_mcp.arena.output.terminal import print_results
    from quacks_mcp.arena.results import Interrupted

    given = shared.given(locals())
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
        shared.interrupted("The finished games are saved")


COMMANDS = [tournament]
