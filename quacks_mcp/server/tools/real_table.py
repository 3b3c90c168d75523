"""The tools for a game played on a real table."""

from typing import Annotated, Any

from pydantic import Field

from quacks_engine import Chip, Space, parse_chips, parse_space
from quacks_engine.formats.position import MOST_OF_ANYTHING
from quacks_engine.phases import LAST_ROUND
from quacks_engine.text.notation import fold
from quacks_engine.text.refusals import echo
from quacks_engine.text.rulebook.search import card_meant
from quacks_mcp.server.arguments import FROM_JSON, NOT_A_FLAG, Count, Counts, SeatKey, Text, Texts
from quacks_mcp.server.models import State
from quacks_mcp.server.replies import make_move
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.corrections import Correction
from quacks_mcp.tables.real.corrections import correct as set_facts
from quacks_mcp.tables.real.heard import NO_CARD, SeatHeard, read_die
from quacks_mcp.tables.real.table import RealTable, Report
from quacks_mcp.tables.table import Table

Score = Annotated[int, Field(ge=0, le=MOST_OF_ANYTHING), NOT_A_FLAG]
Scores = Annotated[dict[Text, Score], FROM_JSON, Field(description="By name")]


def real(table: Table, what: str) -> RealTable:
    if not isinstance(table, RealTable):
        raise Refused(f"{what} is only for games with mode table. In this game the server draws and rolls.")
    return table


def chip_names(typed: list[str], table: Table, seat: int) -> list[str]:
    """A colour alone will do when the bag holds only one value of it."""
    return [chip.name for chip in parse_chips(typed, table.view(seat).bag)]


@tool("Report from the table", State)
async def report(
    call: Call,
    seat: SeatKey,
    card: Annotated[Text | None, Field(description="The fortune card's title")] = None,
    scores: Scores | None = None,
    rats: Annotated[Count | None, Field(description="Instead of scores")] = None,
    lowest: Annotated[bool | None, Field(description="For a card that rewards the fewest or lowest")] = None,
    chips: Annotated[Texts | None, Field(description="Drawn, in order")] = None,
    offered: Annotated[Texts | None, Field(description="Shown by a book or card")] = None,
    option: Annotated[Text | None, Field(description="Answer to the next choice")] = None,
    then_stop: bool = False,
    die: Annotated[
        Texts | None, Field(description="1 point, 2 points, ruby, droplet, orange; none: no roll")
    ] = None,
    neighbour_blacks: Annotated[
        Counts | None, Field(description="Black chips in each neighbour's pot")
    ] = None,
    neighbour_exploded: bool | None = None,
    rival_spaces: Annotated[
        dict[Text, Text] | None, FROM_JSON, Field(description="By name: 'second 17' or exploded")
    ] = None,
    sold_out: Texts | None = None,
    step: Count | None = None,
) -> Reply:
    """Table mode: say what happened at the real table. Put all that you were told in one call, even ahead of
    being asked: card, scores and the first chips; or then_stop, die and neighbour_blacks. rival_spaces and
    sold_out only sharpen advice.
    """

    def act(table: Table, number: int) -> None:
        at = real(table, "report")
        if call.arguments.keys() <= {"seat", "step"}:
            raise Refused("report needs at least one fact.")
        faces = read_die(die or [])
        own = SeatHeard(
            rats=rats,
            lowest=lowest,
            rolls=None if die is None else bool(faces),
            die=faces,
            neighbour_blacks=neighbour_blacks,
            neighbour_exploded=neighbour_exploded,
            offered=chip_names(offered or [], at, number),
            option=option,
            chips=chip_names(chips or [], at, number),
            then_stop=then_stop,
        )
        spaces = {
            _seat_named(name, at, number): _space(space) for name, space in (rival_spaces or {}).items()
        }
        at.report(
            number, Report(own, _card(card), _by_seat(scores, at, number), spaces, _chips(sold_out) or [])
        )

    return await make_move(call, act)


@tool("Correct the table", State)
async def correct(
    call: Call,
    seat: SeatKey,
    undo: Annotated[Count, Field(description="How many calls to take back first")] = 0,
    round: Annotated[int, Field(ge=1, le=LAST_ROUND), NOT_A_FLAG] | None = None,
    bag: Annotated[Texts | None, Field(description="What is left in it")] = None,
    owned: Annotated[Texts | None, Field(description="Or every chip")] = None,
    bought: Annotated[Texts | None, Field(description="Or all gained since the start")] = None,
    add: Annotated[Texts | None, Field(description="Chips gained that were missed")] = None,
    remove: Texts | None = None,
    pot: Texts | None = None,
    aside: Texts | None = None,
    scoring_space: Text | None = None,
    droplet: Count | None = None,
    rats: Count | None = None,
    rubies: Count | None = None,
    tubes: Count | None = None,
    coins: Count | None = None,
    flask: bool | None = None,
    score: Score | None = None,
    scores: Scores | None = None,
    card: Text | None = None,
    books: Text | None = None,
    house_rules: Texts | None = None,
    fortune_cards: bool | None = None,
    test_tubes: bool | None = None,
    start_player: Text | None = None,
    sold_out: Texts | None = None,
    step: Count | None = None,
) -> Reply:
    """Table mode: mend a slip. undo takes back calls, across rounds too; the rest set facts outright. round
    jumps to that round's start (with pot, into its brewing), to join late or skip bookkeeping.
    """
    given = {name: value for name, value in call.arguments.items() if name not in ("seat", "step", "undo")}

    def among(*names: str) -> dict[str, Any]:
        return {name: given[name] for name in names if name in given}

    def act(table: Table, number: int) -> None:
        at = real(table, "correct")
        if not given:
            if not undo:
                raise Refused("correct needs undo, or a fact to set.")
            return
        facts = Correction(
            round=round,
            card=_card(card),
            start_player=None if start_player is None else _seat_named(start_player, at, number),
            options=among("books", "house_rules", "fortune_cards", "test_tubes"),
            scores=_by_seat(scores, at, number) | ({} if score is None else {number: score}),
            sold_out=_chips(sold_out),
            belongings=among("droplet", "rats", "rubies", "tubes", "coins"),
            flask=flask,
            bag=_chips(bag),
            owned=_chips(owned),
            bought=_chips(bought),
            add=_chips(add) or [],
            remove=_chips(remove) or [],
            pot=_chips(pot),
            aside=_chips(aside),
            scoring_space=None if scoring_space is None else parse_space(scoring_space),
        )
        set_facts(at, number, facts)
        at.remark(number, f"Corrected: {', '.join(given)}.")

    return await make_move(call, act, undo)


def _chips(typed: list[str] | None) -> list[Chip] | None:
    return None if typed is None else parse_chips(typed)


def _space(typed: str) -> Space | None:
    return None if fold(typed).strip() in ("exploded", "bust") else parse_space(typed)


def _card(title: str | None) -> str | None:
    if title is None:
        return None
    return NO_CARD if title.strip().lower() == NO_CARD else card_meant(title).id


def _by_seat(scores: dict[str, int] | None, table: Table, speaker: int) -> dict[int, int]:
    return {_seat_named(name, table, speaker): score for name, score in (scores or {}).items()}


def _seat_named(name: str, table: Table, speaker: int) -> int:
    names = [fold(known) for known in table.names]
    plain = fold(name).strip()
    if plain in names:
        return names.index(plain)
    if plain in ("me", "i", "you", "mine"):
        return speaker
    raise Refused(f"Nobody here is called {echo(name)}. The players are: {', '.join(table.names)}.")


TOOLS = [report, correct]
