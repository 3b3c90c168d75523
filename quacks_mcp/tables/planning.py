"""The table that a plan is asked for, when there is no game."""

from collections.abc import Sequence

from quacks_engine import Options
from quacks_engine.seats import FEWEST_SEATS, MOST_SEATS
from quacks_mcp.tables.faults import Faults
from quacks_mcp.tables.opening import read_options


def planned_table(
    books: str | None,
    expansions: Sequence[str] | None,
    witches: Sequence[str] | None,
    players: int | None,
    **more: object,
) -> tuple[Options, int]:
    """The options and the number of seats, or one refusal that names every fault."""
    faults, seats = Faults(), MOST_SEATS if players is None else players
    given = {"books": books or "1", "expansions": expansions or (), "witches": witches or ()}
    options = read_options(given | more, faults)
    if not options.sets:
        faults.add("Random books have no plan until they are drawn. Name the books, or give the game's seat.")
    if not FEWEST_SEATS <= seats <= options.content.most_seats:
        faults.add(f"A game has 2 to 4 players, or 5 with herb_witches, not {seats}.")
    faults.refuse_any()
    return options, seats
