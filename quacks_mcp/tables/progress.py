"""A caller's progress, from the kept reviews of their games."""

from typing import Any

import anyio
from anyio.to_thread import run_sync

from quacks_engine.text.amounts import plural
from quacks_mcp.tables.players import PLAYERS
from quacks_mcp.tables.reviewer import Report, Reviewer, is_current
from quacks_mcp.tables.seats import PERSON
from quacks_mcp.tables.storage.reviews import Shelved
from quacks_strategy.review.drills import due
from quacks_strategy.review.progress import progress

NEWEST = 5  # games that are always reviewed before an answer
FEW = 25  # so few are all reviewed before it
_LONGEST_WAIT = 30  # seconds, well within what hosts allow a call


async def reviewed(
    reviewer: Reviewer,
    owner: str,
    player: str,
    report: Report,
    *,
    in_a_hurry: bool = False,
    seconds: float | None = _LONGEST_WAIT,
) -> list[Shelved]:
    """A player's games. Those that lack a review get one now if they are few, and otherwise only the newest do."""
    shelf = await reviewer.shelf(owner, player)
    lacking = [
        place for place, each in enumerate(shelf) if not each.review and each.game not in reviewer.failed
    ]
    if in_a_hurry or len(lacking) > FEW or reviewer.is_behind(owner, player):
        lacking = [place for place in lacking if place >= len(shelf) - NEWEST]
    with anyio.move_on_after(seconds):
        for done, place in enumerate(reversed(lacking), 1):
            shelf[place] = await reviewer.fill_in(shelf[place])
            await report(done, len(lacking))
    return shelf


async def progress_of(
    reviewer: Reviewer, owner: str, player: str, shelf: list[Shelved], top: int, now: float
) -> dict[str, Any]:
    """It has every field of one game's review, which programs may count on."""
    reviews = {each.game: each.review for each in shelf if each.review}
    failed = [each for each in shelf if not each.review and each.game in reviewer.failed]
    pending = len([each for each in shelf if not each.review]) - len(failed)
    counts = await run_sync(reviewer.kept.counts, owner)
    attempts = await run_sync(reviewer.kept.attempts, owner) if player == PERSON else []
    mistakes = [each[0] for review in reviews.values() for each in review["puzzles"] if player == PERSON]
    answers = [attempt.correct for attempt in attempts if attempt.correct is not None]
    notes = {
        "All figures are estimates.": reviews,
        f"Left out until reviewed: {plural(pending, 'older game')}.": pending,
        f"Left out, since the record does not replay: {plural(len(failed), 'game')}.": failed,
        "An earlier version of the coach made some of these reviews.": not all(
            map(is_current, reviews.values())
        ),
    }
    return {
        "player": player,
        "finished": True,
        "scores": {},
        "winners": [],
        "win_chances": {},
        **await run_sync(progress, reviews, top),
        "puzzles": {
            "answered": len(answers),
            "correct": sum(answers),
            "waiting": len(due(mistakes, attempts, now)),
        },
        "kept_apart": {other: counts[other] for other in PLAYERS if other != player and other in counts},
        "pending": pending,
        "notes": [note for note, applies in notes.items() if applies],
    }
