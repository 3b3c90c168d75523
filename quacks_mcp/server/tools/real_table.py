"""The tools for a game played on a real table."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidatorFunctionWrapHandler, WrapValidator

from quacks_engine.formats.position import MOST_OF_ANYTHING
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.glossary import plain_words
from quacks_mcp.server.arguments import (
    FROM_JSON,
    LONGEST_LIST,
    NOT_A_FLAG,
    Count,
    Counts,
    SeatKey,
    Text,
    Texts,
)
from quacks_mcp.server.replies import make_move
from quacks_mcp.server.results.shapes import State
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.arguments import SKIP, read_correction, read_report, read_set_up
from quacks_mcp.tables.real.phrases import is_skip
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.table import Table


def _or_skip(value: object, read: ValidatorFunctionWrapHandler) -> object:
    return SKIP if is_skip(value) else read(value)


def _joined(value: object, read: ValidatorFunctionWrapHandler) -> object:
    is_list = isinstance(value, list) and all(isinstance(each, str) for each in value)
    return read(", ".join(value) if isinstance(value, list) and is_list else value)


def _in_digits(value: object) -> object:
    """Such as "twelve", "12 points" or "none"."""
    words = plain_words(value) if isinstance(value, str) and "-" not in value and not is_skip(value) else []
    words = ["0" if word == "no" else word for word in words if word not in ("point", "rat")]
    return words[0] if len(words) == 1 and words[0].isdigit() else value


def _yes_or_no(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value


OR_SKIP = WrapValidator(_or_skip)  # the schema keeps one type, which every host accepts
Score = Annotated[int, Field(ge=0, le=MOST_OF_ANYTHING), NOT_A_FLAG]
Scores = Annotated[dict[Text, Annotated[Score, BeforeValidator(_in_digits), OR_SKIP]], FROM_JSON, OR_SKIP]
ByName = Annotated[dict[Text, Annotated[Text, WrapValidator(_joined)]], FROM_JSON, OR_SKIP]
Round = Annotated[int, Field(ge=1, le=LAST_ROUND), NOT_A_FLAG]
Facts = Annotated[dict[Text, Any], Field(max_length=LONGEST_LIST), FROM_JSON]
YesOrNo = Annotated[bool, OR_SKIP]


def real(table: Table, what: str) -> RealTable:
    if not isinstance(table, RealTable):
        raise Refused(f"{what} is only for games with mode table. In this game the server draws and rolls.")
    return table


def tell_table(table: Table, seat: int, what: str, **facts: Any) -> None:
    """Report facts, given as `report`'s arguments. `what` is named if the game is virtual."""
    at = real(table, what)
    if set_up := read_set_up(at, seat, facts):
        at.set_up(seat, set_up)
    if facts or not set_up:
        at.report(seat, read_report(at, seat, facts))


@tool("Report from the table", State)
async def report(
    call: Call,
    seat: SeatKey,
    card: Annotated[Text | None, Field(description="Fortune card")] = None,
    scores: Annotated[Scores | None, Field(description="By name, or of leader")] = None,
    rats: Annotated[Count, BeforeValidator(_in_digits), OR_SKIP] | None = None,
    lowest: Annotated[YesOrNo | None, Field(description="If a card asks")] = None,
    chips: Annotated[Texts | None, Field(description="Drawn, in order, with any flask or action")] = None,
    offered: Annotated[Texts | None, Field(description="Shown by a book or card")] = None,
    option: Annotated[Text | None, Field(description="A choice or action")] = None,
    then_stop: bool = False,
    die: Annotated[
        Texts | None, Field(description="1 point, 2 points, ruby, droplet, orange; none: no roll")
    ] = None,
    neighbour_blacks: Annotated[Annotated[Counts, OR_SKIP] | None, Field(description="In each pot")] = None,
    neighbour_exploded: YesOrNo | None = None,
    exploded: Annotated[Texts | None, Field(description="Names, or none")] = None,
    answer: Annotated[
        Annotated[Text, BeforeValidator(_yes_or_no)] | None, Field(description="To any other question")
    ] = None,
    bought: Texts | None = None,
    spent: Annotated[Texts | None, Field(description="Rubies on: droplet, tube, flask, none")] = None,
    rival_spaces: Annotated[ByName | None, Field(description="By name: 'second 17' or exploded")] = None,
    rival_bought: ByName | None = None,
    rival_chips: Annotated[ByName | None, Field(description="All gained")] = None,
    rival_facts: Annotated[
        Annotated[dict[Text, Facts], FROM_JSON] | None,
        Field(description="By name: {patient, essence, pennies}"),
    ] = None,
    sold_out: Texts | None = None,
    witches: Texts | None = None,
    patients: Texts | None = None,
    books: Texts | None = None,
    round: Annotated[Round | None, Field(description="Only if an earlier one")] = None,
    step: Count | None = None,
) -> Reply:
    """Table mode: pass on all that you were told in one call, asked for or not. "skip" answers anything.
    Gaps are listed in assumed, and can be reported later.
    """

    def act(table: Table, number: int) -> None:
        facts = {name: value for name, value in call.arguments.items() if name not in ("seat", "step")}
        if not facts:
            real(table, "report")
            raise Refused("report needs at least one fact.")
        tell_table(table, number, "report", **facts)

    return await make_move(call, act)


@tool("Correct the table", State)
async def correct(
    call: Call,
    seat: SeatKey,
    undo: Count = 0,
    round: Round | None = None,
    bag: Annotated[Texts | None, Field(description="Left in it")] = None,
    owned: Annotated[Texts | None, Field(description="Or every chip")] = None,
    bought: Annotated[Texts | None, Field(description="Or all gained")] = None,
    add: Annotated[Texts | None, Field(description="Missed chips")] = None,
    remove: Texts | None = None,
    pot: Texts | None = None,
    aside: Texts | None = None,
    bowl: Texts | None = None,
    scoring_space: Text | None = None,
    droplet: Count | None = None,
    rats: Count | None = None,
    rubies: Count | None = None,
    tubes: Count | None = None,
    coins: Count | None = None,
    flask: bool | None = None,
    pennies: Texts | None = None,
    essence: Count | None = None,
    counters: Facts | None = None,
    patient: Text | None = None,
    score: Score | None = None,
    scores: Scores | None = None,
    card: Text | None = None,
    books: Text | None = None,
    expansions: Texts | None = None,
    witches: Texts | None = None,
    house_rules: Texts | None = None,
    fortune_cards: bool | None = None,
    test_tubes: bool | None = None,
    start_player: Text | None = None,
    sold_out: Texts | None = None,
    step: Count | None = None,
) -> Reply:
    """Table mode: mend a slip. undo takes back so many calls; the rest then set facts. round jumps to its
    start (with pot, into its brewing), to join late.
    """
    given = {name: value for name, value in call.arguments.items() if name not in ("seat", "step", "undo")}

    def act(table: Table, number: int) -> None:
        at = real(table, "correct")
        if given:
            at.correct(number, read_correction(at, number, given))
            at.remark(number, f"Corrected: {', '.join(given)}.")
        elif not undo:
            raise Refused("correct needs undo, or a fact to set.")

    return await make_move(call, act, undo)


TOOLS = [report, correct]
