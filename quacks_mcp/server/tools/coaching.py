"""The coach's tools."""

from typing import Annotated, Any, NotRequired

from anyio.to_thread import run_sync
from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from quacks_engine import save
from quacks_engine.phases import LAST_ROUND
from quacks_mcp.server.advice_text import AS_ASSUMED, advice_result, write_advice, write_assumed, write_doubts
from quacks_mcp.server.arguments import (
    AS_WORD,
    FROM_JSON,
    LONGEST_LIST,
    NOT_A_FLAG,
    Count,
    Counts,
    SeatKey,
    Text,
    Texts,
)
from quacks_mcp.server.described.answer import weigh_doubts
from quacks_mcp.server.described.description import Description, Question
from quacks_mcp.server.described.readings import read_position
from quacks_mcp.server.state import Data, build_state, own_facts
from quacks_mcp.server.table_state import advice_assumed, bag_doubt
from quacks_mcp.server.text import write_facts, write_next
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.table import Table
from quacks_strategy.advice import advise_saved, verdict_saved
from quacks_strategy.advice.brewing import risk
from quacks_strategy.review import Review
from quacks_strategy.review.judge import AssumedMove
from quacks_strategy.review.report import WORST, objection, write_summary
from quacks_strategy.review.stored import review_round, sum_up

TOP = 5
_MOVE_FOR = {"bought": "buy", "spent": "rubies", "then_stop": "stop", "option": "choose"}  # by assumed fact
_FLASK_WORDS = {"full": True, "unused": True, "empty": False, "used": False}
_FULL_OR_EMPTY = BeforeValidator(lambda said: _FLASK_WORDS.get(str(said).strip().lower(), said))
# A text of chips has commas, which do not start the next rival.
_ONE_TEXT = BeforeValidator(
    lambda said: [said] if isinstance(said, str) and said.lstrip()[:1] != "[" else said
)
Counters = Annotated[dict[Text, Count | Texts], Field(max_length=LONGEST_LIST), FROM_JSON]
Top = Annotated[int, Field(ge=1, le=10**9), NOT_A_FLAG]


class RankedCall(TypedDict):
    tool: str
    arguments: dict[str, Any]
    win_chance: float
    expected_score: float
    reason: str


class Advised(TypedDict):
    best: str
    advice: list[RankedCall]
    too_close_to_call: NotRequired[bool]
    precision: NotRequired[str]
    rough: NotRequired[list[str]]
    more: NotRequired[int]
    next_chip: NotRequired[dict[str, str]]
    assumed: NotRequired[list[str]]
    otherwise: NotRequired[list[str]]
    ask: NotRequired[list[str]]
    you: NotRequired[dict[str, Any]]


class Reviewed(TypedDict):
    player: str
    finished: bool
    scores: dict[str, int]
    winners: list[str]
    decisions: int
    mistakes: list[dict[str, Any]]
    given_away: dict[str, float]
    by_kind: dict[str, dict[str, float]]
    luck: dict[str, Any]
    win_chances: dict[str, float]
    notes: list[str]


@tool("Advice", Advised, read_only=True)
async def advise(call: Call, seat: SeatKey, top: Top = TOP) -> Reply:
    """Rank the options of your open decision, with the chance of winning, expected final score and reasons.
    Each comes with the tool and arguments that make it. Makes no move.
    """
    data = await advice_data(call, *await call.backend.read(seat), top)
    return Reply("\n".join(write_advice(data) + write_assumed(data)), data)


async def advice_data(call: Call, table: Table, seat: int, top: int = TOP) -> Data:
    """The structured half of `advise`."""
    if table.over:
        raise Refused("The game is over, so there is nothing to advise on. review_game judges how it went.")
    _check_aids(table, "advice")
    view = table.view(seat)
    if table.need(seat) or not view.legal_moves():
        first = "Report this first, then ask again." if table.need(seat) else "Nothing to decide yet."
        odds = f" As the pot stands, {risk(view.brew())}." if view.pot and view.status == "brewing" else ""
        return {"best": f"{first} {write_next(build_state(table, seat))}{odds}", "advice": []}
    game, doubt = table.advice_game(seat) if isinstance(table, RealTable) else (view.game(), 0.0)
    data = advice_result(await call.think(advise_saved, save(game), seat, top, doubt), view)
    if unsure := bag_doubt(table, seat):
        data |= {"best": f"{data['best']}. {unsure}", "precision": AS_ASSUMED}
    if assumed := advice_assumed(table, seat):
        data["assumed"] = assumed
    return data


@tool("Analyze a position", Advised, read_only=True)
async def analyze_position(
    call: Call,
    round: Annotated[int, Field(ge=1, le=LAST_ROUND), NOT_A_FLAG] | None = None,
    pot: Annotated[Texts | None, Field(description="Chips drawn, in order")] = None,
    white: Annotated[Count | None, Field(description="Or the whites' total")] = None,
    bought: Annotated[Texts | None, Field(description="Gained since the start")] = None,
    owned: Annotated[Texts | None, Field(description="Or all your chips")] = None,
    bag: Annotated[Texts | None, Field(description="Or those left in the bag")] = None,
    question: Annotated[Question, AS_WORD] | None = None,
    offered: Annotated[Texts | None, Field(description="Chips shown, or patients")] = None,
    scoring_space: Annotated[Text | None, Field(description="As printed: '17' or '17, ruby'")] = None,
    coins: Count | None = None,
    droplet: Count | None = None,
    rats: Count | None = None,
    flask: Annotated[bool, _FULL_OR_EMPTY] | None = None,
    rubies: Count | None = None,
    tubes: Annotated[Count | None, Field(description="Test tubes filled")] = None,
    score: Count | None = None,
    lead: Annotated[int, NOT_A_FLAG] | None = None,
    players: Count | None = None,
    rival_scores: Counts | None = None,
    rival_spaces: Annotated[Texts | None, Field(description="Where each stopped, or exploded, or ?")] = None,
    rival_chips: Annotated[Texts | None, _ONE_TEXT, Field(description="What each bought")] = None,
    neighbour_blacks: Annotated[Counts | None, Field(description="In their pots")] = None,
    books: Text | None = None,
    fortune: Text | None = None,
    house_rules: Texts | None = None,
    expansions: Texts | None = None,
    witches: Annotated[Texts | None, Field(description="silver2, or metal and what she does")] = None,
    pennies: Annotated[Texts | None, Field(description="Metals still held")] = None,
    bowl: Texts | None = None,
    aside: Annotated[Texts | None, Field(description="Set aside or laid out")] = None,
    patient: Text | None = None,
    essence: Count | None = None,
    counters: Annotated[Counters | None, Field(description="Other counts or piles, by name")] = None,
    top: Top = TOP,
) -> Reply:
    """Odds and advice for a position that someone describes, with no game. Pass only what you were told, as said
    (white2, 'a green', '3 coloured'); the result says what it assumed and what to ask. Best: round, pot, and
    bought, owned or bag. question is brew (draw, stop or flask) by default; choice is a card's or chip's.
    """
    told = Description(**{name: fact for name, fact in call.arguments.items() if name != "top"})
    reading, doubts = await run_sync(read_position, told)
    view, best = reading.view, None
    data: Data = {"best": reading.nothing_to_decide, "advice": []}
    if not reading.nothing_to_decide:
        advice = await call.think(advise_saved, save(view.game()), view.seat, top)
        data, best = advice_result(advice, view), advice.moves[0].move
    data["you"] = own_facts(view)
    await weigh_doubts(
        data, reading, best, doubts, lambda other: call.think(verdict_saved, save(other.game()), 0)
    )
    first, *rest = write_advice(data)
    own = write_facts(data["you"], "You")  # belongings, pot and chips
    if view.kind in ("buy", "rubies") or not (view.pot or view.kind == "brew"):
        del own[1]
    elif reading.case.unlisted:
        own[1] = f"As assumed, {own[1][0].lower()}{own[1][1:]}"
    return Reply("\n".join([first, *write_doubts(data), *own, *rest, *write_assumed(data)]), data)


@tool("Review a game", Reviewed, read_only=True)
async def review_game(call: Call, seat: SeatKey, top: Top = WORST) -> Reply:
    """Judge your play so far: the worst decisions with the better move and its cost, totals by kind, luck apart
    from skill, and your chance of winning round by round.
    """
    table, number = await call.backend.read(seat)
    _check_aids(table, "review")
    if table.game.over and not table.over:
        raise Refused("The review needs everyone's final score. Report those first.")
    record = await call.backend.record(seat)
    if refusal := objection(record, number):
        raise Refused(refusal)
    stored, found, rounds = record.to_data(), Review(), table.game.round
    for round_ in range(1, rounds + 1):
        found.add(await call.think(review_round, stored, number, round_, _assumed_moves(table, number)))
        if call.context is not None:
            await call.context.report_progress(round_, rounds, f"Reviewed round {round_} of {rounds}")
    data = await call.think(sum_up, stored, number, found, top)
    return Reply(write_summary(data), data)


def _assumed_moves(table: Table, seat: int) -> list[AssumedMove]:
    assumed = table.assumed(seat) if isinstance(table, RealTable) else []
    return [(each.round, _MOVE_FOR[each.fact], each.about) for each in assumed if each.fact in _MOVE_FOR]


def _check_aids(table: Table, what: str) -> None:
    if table.settings.aids != "coach" and not table.over:
        raise Refused(
            f"This game has aids set to {table.settings.aids}, so there is no {what} until it ends."
        )


TOOLS = [advise, analyze_position, review_game]
