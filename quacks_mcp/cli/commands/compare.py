"""`quacks-mcp compare`."""

import json
from typing import Annotated

import typer
from typer import Argument, Option

from quacks_mcp.cli import arena_options as shared
from quacks_mcp.cli.errors import fail

_RECORDS = 20


def compare(
    new: Annotated[
        str, Argument(help="The agent on trial, written as for tournament: 'my_bot.py:MyBot(risk=0.3)'.")
    ],
    old: Annotated[str, Argument(help="The agent that it must beat.")],
    against: shared.Against = None,
    margin: Annotated[
        float, Option(help="The least gap in win share that must not be missed: 0.05 is 5 wins in 100 games.")
    ] = 0.05,
    error: Annotated[float, Option(help="The most that the chance of each wrong verdict may be.")] = 0.05,
    max_games: Annotated[int, Option(min=1, max=100_000_000, help="Then the verdict is undecided.")] = 20_000,
    seed: shared.Seed = None,
    workers: shared.Workers = None,
    out: shared.Out = None,
    cluster: shared.Cluster = None,
    aids: shared.Aids = None,
    prompt: shared.Prompt = None,
    books: shared.Books = None,
    expansion: shared.Expansion = None,
    witch: shared.Witch = None,
    patient: shared.Patient = None,
    test_tubes: shared.TestTubes = None,
    fortune_cards: shared.FortuneCards = None,
    house_rule: shared.HouseRule = None,
    move_seconds: shared.MoveSeconds = None,
    max_tokens: shared.MaxTokens = None,
    as_json: shared.Json = False,
) -> None:
    """Test whether NEW wins more than OLD, on paired seeds, and stop as soon as that is known."""
    from quacks_mcp.arena import Tournament, TournamentError, comparing
    from quacks_mcp.arena.output.terminal import show, show_faults
    from quacks_mcp.arena.stats.sequential import UNDECIDED

    for name, share, example in (
        ("margin", margin, "5 wins in 100 games"),
        ("error", error, "one time in 20"),
    ):
        if not 0 < share < 0.5:
            fail(f"--{name} must lie between 0 and 0.5, not {share:g}: 0.05 is {example}.")
    given = shared.given(locals())
    try:
        tournament = Tournament(agents=[new, old], games=max_games, records=_RECORDS, **given)
        verdict, results, interrupted = comparing.compare(tournament, margin, error, progress=True)
    except TournamentError as trouble:
        fail(trouble)
    if as_json:
        typer.echo(json.dumps(verdict.to_data(), indent=2))
    else:
        show(verdict.statement)
        if verdict.verdict == UNDECIDED and verdict.games == results.planned_games:
            show(f'This test may be carried on: give a higher --max-games and --out "{results.folder}".')
        show_faults(results.faults)
    typer.echo(f"\nReport: {results.folder / 'report.html'}", err=as_json)
    if interrupted:
        shared.interrupted("The finished games are saved")


COMMANDS = [compare]
