"""Who sits at a live game, and what the table remembers for each of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from quacks_engine.phases import PHASES
from quacks_engine.text.refusals import echo
from quacks_mcp.tables.faults import Faults
from quacks_mcp.tables.names import seat_key
from quacks_mcp.tables.orders import Order
from quacks_strategy import BOTS

PERSON = "person"  # or any agent with a key
FRIEND = "friend"  # at a real table, and not followed


@dataclass
class Warned:
    """A move that the tutor has held back. `move` and `better` are as a record writes them."""

    move: str
    better: str
    played: str  # `move` in words
    best: str  # `better` in words
    point_cost: float
    win_cost: float
    reason: str
    moves: list[str]  # all that were to be made together with it
    in_run: bool
    paused: bool  # the run had made moves before it came to this one
    order: Order | None  # what the run does after it


@dataclass
class Seat:
    player: str  # PERSON, FRIEND or a bot's name
    key: str = ""
    step: int = 0
    order: Order | None = None
    news: list[str] = field(default_factory=list)  # since the result before its last move
    news_told: int = 0  # how many of those lines that move's result held
    moved_at: tuple[int, str] = (0, PHASES[0].name)  # the round and phase of that move
    card_told: int = 0  # the last round whose card a result has explained
    run_round: int = 0  # the last round that it ordered to be brewed to the end
    round_told: int = 0  # the last round that a result has summed up
    is_assistant: bool | None = None  # None if nobody has said
    was_handed_over: bool = False
    warning: Warned | None = None
    last_call: str = ""  # only the tutor notes it

    def to_data(self) -> dict[str, Any]:
        nested = {
            "order": self.order and asdict(self.order),
            "warning": self.warning and asdict(self.warning),
        }
        return vars(self) | nested | {"moved_at": list(self.moved_at)}

    @staticmethod
    def from_data(data: dict[str, Any]) -> "Seat":
        typed: dict[str, Any] = {
            "order": data["order"] and Order(**data["order"]),
            "moved_at": tuple(data["moved_at"]),
        }
        if warned := data.get("warning"):
            typed["warning"] = Warned(**warned | {"order": warned["order"] and Order(**warned["order"])})
        return Seat(**data | typed)


def seat_everyone(
    name: str, opponents: Sequence[str], real_table: bool, faults: Faults
) -> tuple[list[str], list[Seat]]:
    """The names and seats of a new game, clockwise from its creator."""
    seats, given = [Seat(PERSON, seat_key())], [name.strip()]
    kinds = ["player"]
    for opponent in opponents:
        kind, _, called = opponent.partition(":")
        kind = kind.strip().lower()
        if real_table and not called and kind not in (FRIEND, "guest", *BOTS):
            kind, called = FRIEND, opponent
        if kind not in ([FRIEND, "guest"] if real_table else [*BOTS, "guest"]):
            faults.add(_not_an_opponent(opponent, real_table))
            continue
        seats.append(Seat(PERSON, seat_key()) if kind == "guest" else Seat(kind))
        given.append(called.strip())
        kinds.append(kind)
    return _fill_names(given, kinds), seats


def _not_an_opponent(text: str, real_table: bool) -> str:
    if real_table:
        return f"{echo(text)} cannot sit at a real table. Use friend:NAME, or guest:NAME to follow them too."
    return (
        f"{echo(text)} is not an opponent. Use {', '.join(BOTS)}, or guest:NAME for another person "
        "(friend:NAME needs mode table)."
    )


def _fill_names(given: list[str], kinds: list[str]) -> list[str]:
    """Unnamed seats are called after their kind, and numbered where that would repeat."""
    taken = {name.casefold() for name in given}
    unnamed = Counter(kind for name, kind in zip(given, kinds, strict=True) if not name)
    names = []
    for name, kind in zip(given, kinds, strict=True):
        number = int(unnamed[kind] > 1)
        while not name:
            candidate = f"{kind.capitalize()} {number}" if number else kind.capitalize()
            number += 1
            if candidate.casefold() not in taken:
                name = candidate
                taken.add(name.casefold())
        names.append(name)
    return names
