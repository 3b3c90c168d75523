"""`progress`."""

import json
import math
from contextlib import closing
from statistics import fmean
from typing import Annotated, Any, Literal

import typer

from quacks_mcp.cli.errors import fail
from quacks_mcp.tables.errors import Refused

_ROWS = 20
_LONGEST_BAR = 40


def progress(
    player: Annotated[
        Literal["person", "assistant", "practice"], typer.Option(case_sensitive=False, help="Whose games.")
    ] = "person",
    caller: Annotated[
        str, typer.Option(help="On a shared server: the name that was given to invite.")
    ] = "local",
    every: Annotated[
        bool, typer.Option("--all", help="First review every game that lacks a review by today's coach.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures, with every game's.")] = False,
) -> None:
    """Plot the points that you give away a game, and name the habit that costs most."""
    import anyio

    from quacks_strategy.review.progress import write_progress

    try:
        data = anyio.run(_gather, caller, player, every)
    except Refused as refusal:
        fail(refusal)
    if as_json:
        typer.echo(json.dumps(data, indent=2))
        return
    typer.echo("\n".join([*write_progress(data), *plot(data["history"])]).strip())


async def _gather(caller: str, player: str, every: bool) -> dict[str, Any]:
    from rich.console import Console
    from rich.progress import Progress

    from quacks_mcp.tables.host import Host
    from quacks_mcp.tables.progress import progress_of, reviewed
    from quacks_mcp.tables.reviewer import is_current
    from quacks_mcp.tables.storage.store import Store

    errors = Console(stderr=True)
    with (
        closing(Store()) as store,
        Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar,
    ):
        host, task = Host(store), bar.add_task("Reviewing", total=None)

        async def report(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)

        shelf = await reviewed(host.reviewer, caller, player, report, seconds=None)
        for place, entry in enumerate(shelf if every else []):
            if not is_current(entry.review):
                shelf[place] = await host.reviewer.fill_in(entry)
            await report(place + 1, len(shelf))
        data = await progress_of(host.reviewer, caller, player, shelf, 3, host.clock())
    if any([not is_current(each.review) and each.game not in host.reviewer.failed for each in shelf]):
        data["notes"].append("--all reviews the rest now.")
    return data


def plot(history: list[dict[str, Any]]) -> list[str]:
    """A bar for each game, oldest first, or for each run of games if they are many."""
    if not history:
        return []
    size = math.ceil(len(history) / _ROWS)
    rows = []
    for first in range(0, len(history), size):
        games = history[first : first + size]
        label = games[0]["game"] if size == 1 else f"games {first + 1}-{first + len(games)}"
        rows.append(
            (label, fmean([game["points"] for game in games]), fmean([game["luck"] for game in games]))
        )
    width, most = max([len(row[0]) for row in rows]), max([1.0, *[row[1] for row in rows]])
    return ["", f"{'':{width}}   Luck  Points given away"] + [
        f"{label:{width}}  {luck:+5.1f}  {'#' * round(_LONGEST_BAR * points / most)} {points:.1f}"
        for label, points, luck in rows
    ]


COMMANDS = [progress]
