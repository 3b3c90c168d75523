"""`quacks-mcp exam`."""

import json
from dataclasses import replace
from typing import Annotated

import typer
from typer import Argument, Option

from quacks_mcp.cli import arena_options as shared
from quacks_mcp.cli.errors import fail

_POSITIONS = 200
_ROLLOUTS = 6


def exam(
    agents: Annotated[
        list[str] | None, Argument(metavar="AGENT...", help="One or more, written as for tournament.")
    ] = None,
    seed: Annotated[
        str | None, Option(help="Set a fresh exam from this text or number. Default: the standard exam.")
    ] = None,
    positions: Annotated[
        int, Option(min=1, max=10_000, help="Fewer, for a trial. With --seed, also more.")
    ] = _POSITIONS,
    rollouts: Annotated[
        int | None, Option(min=0, max=10_000, help=f"For each answer of a fresh exam. Default: {_ROLLOUTS}.")
    ] = None,
    players: Annotated[int | None, Option(help="Seats in a fresh exam. Default: 4.")] = None,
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
    max_tokens: Annotated[int | None, Option(help="Stop once the models have taken this many.")] = None,
    as_json: shared.Json = False,
) -> None:
    """Pose a fixed set of positions, and find what each agent's answers cost. A model takes under two games' tokens."""
    from quacks_engine import Options
    from quacks_mcp.arena import Tournament, TournamentError
    from quacks_mcp.arena.exam.fresh import fresh_paper
    from quacks_mcp.arena.exam.paper import standard_paper
    from quacks_mcp.arena.exam.run import candidates_of, run_exam
    from quacks_mcp.arena.exam.words import exam_words
    from quacks_mcp.arena.output.terminal import show

    given = shared.given(locals())
    if not agents and config is None:
        fail("Name the agents that sit the exam, such as: quacks-mcp exam my_bot.py:MyBot expert")
    try:
        settings = Tournament(**given) if config is None else Tournament.from_file(config, **given)
        plan = candidates_of(settings, progress=True)
        if settings.seed is not None:
            size = (positions, _ROLLOUTS if rollouts is None else rollouts)
            paper = fresh_paper(plan, *size, settings.cluster, settings.workers, progress=True)
        else:
            paper = standard_paper()
            usual = (plan.players, plan.options) == (paper.players, Options(**paper.options).to_data())
            if not usual or rollouts is not None or positions > len(paper.positions):
                fail(
                    f"The standard exam is fixed: {len(paper.positions)} positions of the base game, with "
                    f"{paper.players} seats and set 1. For anything else add --seed, which sets a fresh one."
                )
            paper = replace(paper, positions=paper.positions[:positions])
        results = run_exam(settings, plan, paper, progress=True)
    except TournamentError as error:
        fail(error)
    except KeyboardInterrupt:
        shared.interrupted("The answers so far are saved")
    if as_json:
        typer.echo(json.dumps(results.to_data(), indent=2))
    else:
        show(*exam_words(results))
    typer.echo(f"\nEvery answer: {results.folder / 'answers.csv'}", err=as_json)


COMMANDS = [exam]
