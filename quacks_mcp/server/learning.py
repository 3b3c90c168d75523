"""Reviews, their moments and progress, as data for the tools, the board and the command line."""

from anyio.to_thread import run_sync

from quacks_engine import save
from quacks_engine.text.refusals import echo
from quacks_mcp.server.results.state import Data
from quacks_mcp.server.toolkit import Call
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.progress import progress_of, reviewed
from quacks_mcp.tables.reviewer import Report
from quacks_mcp.tables.seats import PERSON
from quacks_mcp.tables.storage.store import Saved
from quacks_strategy.advice import Advice, advise_saved
from quacks_strategy.review.moments import Moment, find_moment
from quacks_strategy.review.report import WORST


async def review_data(call: Call, key: str, top: int = WORST) -> Data:
    saved = await call.host.open(key)
    table = saved.table
    table.check_aids("review")
    if table.game.over and not table.over:
        raise Refused("The review needs everyone's final score. Report those first.")
    summary: Data = (await call.host.reviewer.review(saved, reporter(call, "round")))["summary"]
    notes = []
    if table.practice:
        notes.append(f"Only the moves since practice began, in round {table.practice.round}, are judged.")
    return summary | {"mistakes": summary["mistakes"][:top], "notes": summary["notes"] + notes}


async def moment_of(call: Call, saved: Saved, moment: str) -> Moment:
    """Only the record of the key's own game is searched, and only for the key's own decisions."""
    record = await run_sync(call.host.store.record, saved)
    found = await run_sync(find_moment, record, saved.seat, moment)
    if found is None:
        raise Refused(
            f"This seat has no moment {echo(moment)}. Pass one from review_game, with the seat that was reviewed."
        )
    return found


async def open_moment(call: Call, key: str, moment: str) -> tuple[Moment, Advice]:
    """The position, and every one of its options."""
    saved = await call.host.open(key)
    saved.table.check_aids("review")
    found = await moment_of(call, saved, moment)
    options = len(found.view.legal_moves())
    return found, await call.think(advise_saved, save(found.view.game()), saved.seat, options)


async def progress_data(call: Call, player: str = "", top: int = WORST, *, with_keys: bool = False) -> Data:
    """`with_keys` gives each mistake its seat's key, which list_games would give this caller too."""
    if call.caller is None:
        raise Refused(
            "This server keeps no progress for an anonymous caller. Give a seat to review one game."
        )
    reviewer, player = call.host.reviewer, player or PERSON
    shelf = await reviewed(reviewer, call.caller, player, reporter(call, "game"))
    data = await progress_of(reviewer, call.caller, player, shelf, top, call.host.clock())
    keys = {each.game: each.key for each in shelf if each.review}
    for mistake in data["mistakes"] if with_keys else []:
        mistake["seat"] = keys[mistake["game"]]
    reviewer.catch_up(call.caller, player, shelf)
    if reviewer.is_behind(call.caller, player):
        data["notes"].append("The rest are being reviewed in the background; ask again later.")
    return data


def reporter(call: Call, unit: str) -> Report:
    async def report(done: int, total: int) -> None:
        if call.context is not None:
            await call.context.report_progress(done, total, f"Reviewed {unit} {done} of {total}")

    return report
