"""Advice on a position that someone describes."""

from typing import Annotated

from anyio.to_thread import run_sync
from pydantic import BeforeValidator, Field

from quacks_engine import save
from quacks_engine.supply import LAST_ROUND
from quacks_mcp.server.arguments import (
    AS_WORD,
    FROM_JSON,
    LONGEST_LIST,
    NOT_A_FLAG,
    Count,
    Counts,
    Text,
    Texts,
)
from quacks_mcp.server.described.answer import weigh_doubts
from quacks_mcp.server.described.description import Description, Question
from quacks_mcp.server.described.readings import read_position
from quacks_mcp.server.results.advice import advice_result, write_advice, write_assumed, write_doubts
from quacks_mcp.server.results.state import Data, own_facts
from quacks_mcp.server.results.text import write_facts
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.server.tools.coaching import TOP, Advised, Top
from quacks_strategy.advice import advise_saved, verdict_saved

_FLASK_WORDS = {"full": True, "unused": True, "empty": False, "used": False}
_FULL_OR_EMPTY = BeforeValidator(lambda said: _FLASK_WORDS.get(str(said).strip().lower(), said))
# A text of chips has commas, which do not start the next rival.
_ONE_TEXT = BeforeValidator(
    lambda said: [said] if isinstance(said, str) and said.lstrip()[:1] != "[" else said
)
Counters = Annotated[dict[Text, Count | Texts], Field(max_length=LONGEST_LIST), FROM_JSON]


@tool("Analyze a position", Advised, read_only=True)
async def analyze_position(
    call: Call,
    round: Annotated[int, Field(ge=1, le=LAST_ROUND), NOT_A_FLAG] | None = None,
    pot: Annotated[Texts | None, Field(description="Chips drawn, in order")] = None,
    white: Annotated[Count | None, Field(description="Or the whites' total")] = None,
    bought: Annotated[Texts | None, Field(description="Gained since the start")] = None,
    owned: Annotated[Texts | None, Field(description="Or all your chips")] = None,
    bag: Annotated[Texts | None, Field(description="Or those left in it")] = None,
    question: Annotated[Question, AS_WORD] | None = None,
    offered: Annotated[Texts | None, Field(description="Chips shown, or patients")] = None,
    scoring_space: Annotated[Text | None, Field(description="As printed: '17' or '17, ruby'")] = None,
    coins: Count | None = None,
    droplet: Count | None = None,
    rats: Count | None = None,
    flask: Annotated[bool, _FULL_OR_EMPTY] | None = None,
    rubies: Count | None = None,
    tubes: Count | None = None,
    score: Count | None = None,
    lead: Annotated[int, NOT_A_FLAG] | None = None,
    players: Count | None = None,
    rival_scores: Counts | None = None,
    rival_spaces: Annotated[Texts | None, Field(description="Each: a space, exploded or ?")] = None,
    rival_chips: Annotated[Texts | None, _ONE_TEXT, Field(description="What each bought")] = None,
    neighbour_blacks: Annotated[Counts | None, Field(description="In their pots")] = None,
    books: Text | None = None,
    fortune: Text | None = None,
    house_rules: Texts | None = None,
    expansions: Texts | None = None,
    witches: Annotated[Texts | None, Field(description="Metal and what she does")] = None,
    pennies: Annotated[Texts | None, Field(description="Metals still held")] = None,
    bowl: Texts | None = None,
    aside: Texts | None = None,
    patient: Text | None = None,
    essence: Count | None = None,
    counters: Counters | None = None,
    top: Top = TOP,
) -> Reply:
    """Odds and advice for a described position, with no game. Pass only what you were told, as said ('a green',
    '3 coloured'); the result says what it assumed and what to ask. Best: round, pot, and bought, owned or bag.
    question is brew by default; choice is a card's or chip's.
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


TOOLS = [analyze_position]
