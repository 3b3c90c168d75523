"""Setting up practice: a game from a moment, or the next puzzle."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from anyio.to_thread import run_sync

from quacks_engine import Options, Record, Refusal, save
from quacks_mcp.server.learning import moment_of, reporter
from quacks_mcp.server.toolkit import Call
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.opening import practice_table
from quacks_mcp.tables.progress import reviewed
from quacks_mcp.tables.seats import PERSON
from quacks_mcp.tables.storage.reviews import Shelved
from quacks_mcp.tables.storage.store import Saved
from quacks_mcp.tables.table import Table
from quacks_strategy.review.drills import due
from quacks_strategy.review.moments import with_friends_followed
from quacks_strategy.review.puzzles import generate
from quacks_strategy.review.themes import THEMES, themes_of
from quacks_strategy.review.verdicts import is_still_a_puzzle

_MOST_TRIED = 5  # own mistakes, for one puzzle


async def from_moment(call: Call, key: str, moment: str) -> Table:
    """Bots in the seats of a real table's friends would change the advice, so its moment is first a puzzle."""
    saved = await call.host.open(key)
    saved.table.check_aids("practice")
    record = (await moment_of(call, saved, moment)).record
    if record.unfollowed and saved.table.practice:
        seed = secrets.token_hex(8)
        record = Record.from_data(await call.think(with_friends_followed, record.to_data(), saved.seat, seed))
    return await _begin(call, record, saved, puzzle=bool(record.unfollowed), mistake=moment)


async def next_puzzle(call: Call, key: str | None, theme: str, rules: Options | None = None) -> Table:
    """A mistake of the key's game, then one of the caller's own, and otherwise one generated with these `rules`."""
    host = call.host
    given = await host.open(key) if key else None
    shelf = []
    if call.caller is not None:
        shelf = await reviewed(host.reviewer, call.caller, PERSON, reporter(call, "game"), in_a_hurry=True)
        host.reviewer.catch_up(call.caller, PERSON, shelf)
    newest = await run_sync(host.store.open_by_name, shelf[-1].game) if shelf else None
    if key and given and _may_be_reviewed(given.table):
        shelf.append(Shelved(given.table.name, given.seat, key, await host.reviewer.review(given)))
    mistakes = dict(_mistakes(shelf, theme))
    attempts = await run_sync(host.reviewer.kept.attempts, call.caller) if call.caller else []
    # An anonymous caller's answers are not kept, so the same mistake would come every time.
    for moment in due(mistakes, attempts, host.clock())[: _MOST_TRIED if call.caller else 0]:
        entry, about = mistakes[moment]
        with suppress(Refused, Refusal):  # its game has been deleted, or no longer replays
            saved = replace(await run_sync(host.store.open_by_name, entry.game), seat=entry.seat)
            found = await moment_of(call, saved, moment)
            if await call.think(is_still_a_puzzle, save(found.view.game()), saved.seat):
                return await _begin(call, found.record, saved, puzzle=True, mistake=moment, theme=about)
    like = given if given and not given.table.practice else newest
    return await _generated(call, rules or (like.table.game.options if like else Options("random")), theme)


def _may_be_reviewed(table: Table) -> bool:
    return not table.practice and (table.over or (table.settings.aids == "coach" and not table.game.over))


def _mistakes(shelf: list[Shelved], theme: str) -> Iterator[tuple[str, tuple[Shelved, str]]]:
    """The newest game's first, each with its game and its theme."""
    for entry in reversed(shelf):
        for moment, kind, round_ in entry.review["puzzles"] if entry.review else ():
            themes = themes_of(kind, round_)
            if not theme or theme in themes:
                yield moment, (entry, theme or next(iter(themes), kind))


async def _generated(call: Call, options: Options, theme: str) -> Table:
    theme = theme or secrets.choice(
        [name for name, each in THEMES.items() if each.box in ("", *options.expansions)]
    )
    for rules in (options, Options()):  # a house rule can do away with a whole theme
        if found := await call.think(generate, theme, rules.to_data(), secrets.token_hex(8)):
            return await _begin(call, Record.from_data(found), None, puzzle=True, theme=theme)
    raise Refused(f"No clear puzzle about {theme} turned up this time. Try again.")


async def _begin(call: Call, record: Record, original: Saved | None, **facts: Any) -> Table:
    host = call.host
    source, seat = (original.table, original.seat) if original else (None, 0)
    table = await run_sync(lambda: practice_table(record, seat, source, posed=host.clock(), **facts))
    await host.create(lambda: table, call.caller)
    if facts["puzzle"]:
        await run_sync(host.reviewer.kept.keep, await host.open(table.seats[0].key))
    return table
