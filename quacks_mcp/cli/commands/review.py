"""`review`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from quacks_engine import Record, Refusal
from quacks_engine.text.spelling import read_name
from quacks_mcp.cli import arena_options as shared
from quacks_mcp.cli.commands.records import read_record
from quacks_mcp.cli.errors import fail


def review(
    file: Annotated[Path, typer.Argument(help="A saved game's name, a record, or a tournament's folder.")],
    player: Annotated[
        str | None,
        typer.Option(help="Whose play to judge, by name.", show_default="yours, or the first seat"),
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many of the worst decisions to list.")] = 5,
    deep: Annotated[
        bool, typer.Option("--deep", help="Play each listed mistake out, for 10 seconds each.")
    ] = False,
    workers: Annotated[int | None, typer.Option(min=1, max=512, help="For a folder: games at once.")] = None,
    cluster: shared.Cluster = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print what review_game returns, or a folder's results.json.")
    ] = False,
) -> None:
    """Find the worst decisions of a game or of a whole tournament, and tell luck from skill."""
    if file.is_dir():
        if player is not None or deep:
            fail(
                f"{'--deep' if deep else '--player'} is for one record, such as those in {file / 'records'}. "
                "A folder's review gives each entrant a page of its own."
            )
        _review_folder(file, cluster, workers, as_json)
    else:
        _review_record(file, player, top, deep, as_json)


def _review_folder(folder: Path, cluster: str | None, workers: int | None, as_json: bool) -> None:
    from quacks_mcp.arena import TournamentError
    from quacks_mcp.arena.output.terminal import print_results
    from quacks_mcp.arena.results import Interrupted
    from quacks_mcp.arena.reviewing import review_folder

    try:
        results = review_folder(folder, cluster=cluster, workers=workers, progress=True)
    except TournamentError as error:
        fail(error)
    except Interrupted:
        typer.echo("Interrupted. The report has the reviews so far: the same command carries on.", err=True)
        raise typer.Exit(130) from None
    if not results.games:
        fail(f"{folder} holds no whole seed yet. The tournament's own command carries on.")
    if as_json:
        typer.echo(json.dumps(results.to_data(), indent=2))
    else:
        print_results(results)
    typer.echo(f"\nReport: {folder / 'report.html'}", err=as_json)


def _review_record(file: Path, player: str | None, top: int, deep: bool, as_json: bool) -> None:
    from rich.console import Console
    from rich.progress import track

    from quacks_mcp.arena.grading.refereed import refereed_in
    from quacks_strategy.review import Review
    from quacks_strategy.review import review as judge
    from quacks_strategy.review.deep import played_out
    from quacks_strategy.review.report import objection, summary, write_summary

    record, own = read_record(file)
    try:
        rounds = range(1, record.replay().round + 1)
    except Refusal as refusal:
        fail(f"{file}: {refusal}")
    seat = own if own is not None and player is None else _seat_of(record, player)
    if reason := objection(record, seat):
        fail(reason)
    refereed = refereed_in(file, record)
    left_out = refereed[seat].steps if seat in refereed else []
    found, errors = Review(), Console(stderr=True)
    for round_ in track(rounds, "Reviewing", console=errors, transient=True, disable=not errors.is_terminal):
        found.add(judge(record, seat, [round_], left_out=left_out))
    data = summary(record, seat, found, top)
    quiet = not (deep and errors.is_terminal)
    for mistake in track(
        data["mistakes"] * deep, "Playing out", console=errors, transient=True, disable=quiet
    ):
        mistake["rollouts"] = played_out(record, seat, mistake["moment"])
    data["notes"][:0] = [each.words(record.names[who]) for who, each in refereed.items()]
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
