"""Setting up a new table, and opening a saved one."""

from collections.abc import Sequence
from typing import Any

from quacks_engine import Dealer, Game, Options, Record
from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.content import content_of
from quacks_engine.options import read_expansions
from quacks_engine.seats import MOST_SEATS, check_names
from quacks_engine.text.titles import effects_meant, plain_books
from quacks_mcp.tables.faults import Faults
from quacks_mcp.tables.names import game_name, seat_key
from quacks_mcp.tables.practice import Practice
from quacks_mcp.tables.puzzle import PuzzleTable
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.seats import FRIEND, PERSON, Seat, seat_everyone
from quacks_mcp.tables.table import Settings, Table
from quacks_mcp.tables.tutor import TutoredTable
from quacks_strategy.bots.registry import DEFAULT_BOT
from quacks_strategy.review.moments import from_seat, moment_ids

_NAMED_IN_LISTS = {"house_rules": "", "witches": "witch", "patients": "patient"}


def read_options(given: dict[str, Any], faults: Faults) -> Options:
    """`Options(**given)`, which stops at the first fault, with every fault noted and left out."""
    boxes: list[str] = []
    for name in given.get("expansions", ()):
        meant = tuple(EXPANSIONS)  # if the name is unreadable, nothing else is blamed for a missing box
        with faults.noted():
            meant = read_expansions([name])
        boxes += meant
    good = {key: value for key, value in given.items() if key not in ("books", *_NAMED_IN_LISTS)}
    good["expansions"] = list(dict.fromkeys(boxes))

    def admit(key: str, value: Any) -> None:
        with faults.noted():
            Options(**good | {key: value})
            good[key] = value

    content = content_of(read_expansions(boxes))
    with faults.noted():
        admit("books", plain_books(str(given.get("books", "1")), content, []))
    for key, kind in _NAMED_IN_LISTS.items():
        for name in dict.fromkeys(given.get(key, ())):
            with faults.noted():
                ids = [each.id for each in effects_meant(name, kind, content, [])] if kind else [name]
                admit(key, [*good.get(key, ()), *ids])
    return Options(**good)


def new_table(
    name: str,
    opponents: Sequence[str] | None,
    options: Options,
    settings: Settings,
    seed: str | None,
    faults: Faults | None = None,
) -> Table:
    """A game that has run on to its first decision. Its creator has seat 0. Earlier `faults` refuse it too."""
    faults, real = faults or Faults(), settings.mode == "table"
    if real and (seed is not None or not options.sets):
        faults.add(
            "At a real table nothing is left to the server's chance: give no seed, and name the books."
        )
    opponents = [FRIEND if real else DEFAULT_BOT] if opponents is None else opponents
    if not 0 < len(opponents) < options.content.most_seats:
        faults.add(_wrong_count(len(opponents)))
    names, seats = seat_everyone(name, opponents, real, faults)
    if len(names) > 1:
        with faults.noted():
            check_names(names, len(names))
    faults.refuse_any()
    game = Game(
        names, options, unfollowed=[number for number, seat in enumerate(seats) if seat.player == FRIEND]
    )
    table = _kind_of_table(settings)(game_name(), game, None if real else Dealer(seed), seats, settings)
    table.start()
    return table


def most_opponents() -> str:
    """For example "1 to 3 (4 with herb_witches)"."""
    more = [
        f"{box.most_seats - 1} with {box.id}" for box in EXPANSIONS.values() if box.most_seats > MOST_SEATS
    ]
    return f"1 to {MOST_SEATS - 1}" + (f" ({', '.join(more)})" if more else "")


def _wrong_count(count: int) -> str:
    roomy = [box for box in EXPANSIONS if content_of((box,)).most_seats > count > 0]
    if roomy:
        return f"{count} opponents need an expansion: add {' or '.join(roomy)} to expansions, or seat fewer."
    return f"A game needs {most_opponents()} opponents, not {count}."


def practice_table(record: Record, seat: int, original: Table | None, **facts: Any) -> Table:
    """A game that goes on from the end of this record, with a new seed. `facts` are those of `Practice`.

    The seat becomes its creator's, and bots take those of other people. They move only once the creator has,
    so the position is the very one that was reviewed.
    """
    players = [place.player for place in original.seats] if original else [PERSON] * len(record.names)
    replaced = [PERSON] if record.unfollowed else [PERSON, FRIEND]
    rivals = [
        Seat(DEFAULT_BOT if each in replaced else each) for each in players[seat + 1 :] + players[:seat]
    ]
    record = from_seat(record, seat)
    game = record.replay()
    (game.events or []).clear()
    practice = Practice(game.round, len(record.steps), [*moment_ids(record, 0)][-1], **facts)
    settings = Settings(tutor=bool(original and original.settings.tutor and not practice.puzzle))
    seats = [Seat(PERSON, seat_key()), *rivals]
    table = _kind_of_table(settings, practice.puzzle)(game_name(), game, Dealer(), seats, settings)
    table.practice, seats[0].moved_at = practice, (game.round, table.view(0).phase)
    table.mark_told(0)
    return table


def saved_table(name: str, data: dict[str, Any]) -> Table:
    settings = Settings(data["settings"]["mode"], tutor=data["settings"].get("tutor", False))
    return _kind_of_table(settings, (data.get("practice") or {}).get("puzzle", False)).from_data(name, data)


def _kind_of_table(settings: Settings, puzzle: bool = False) -> type[Table]:
    if settings.mode == "table":
        return RealTable
    return PuzzleTable if puzzle else TutoredTable if settings.tutor else Table
