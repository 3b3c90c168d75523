"""The tools that start, find and show games."""

from typing import Annotated, Any, Literal

from anyio.to_thread import run_sync
from pydantic import Field

from quacks_engine import HOUSE_RULES
from quacks_engine.boxes.registry import EXPANSIONS
from quacks_mcp.server.arguments import AS_LIST, AS_WORD, NOT_A_FLAG, Count, SeatKey, Text, Texts
from quacks_mcp.server.replies import add_hint, state_reply
from quacks_mcp.server.results.history import add_past
from quacks_mcp.server.results.shapes import Games, State
from quacks_mcp.server.results.state import add_rivals_in_full, build_state, status_of
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.tables.faults import Faults
from quacks_mcp.tables.opening import most_opponents, new_table, read_options
from quacks_mcp.tables.table import Aids, Mode, Settings, Table
from quacks_strategy import BOTS

LONGEST_WAIT = 25
LONGEST_SEED = 100
GAMES_A_PAGE = 10
_NONE_CREATED = (
    "You have created no game here. new_game starts one. A game that you joined as a guest is not listed: "
    "pass your seat key to get_state, or ask its creator, whose list has your key."
)


@tool("New game", State)
async def new_game(
    call: Call,
    opponents: Annotated[
        Texts | None,
        Field(
            description=f"{most_opponents()}, clockwise. Bots: {', '.join(BOTS)}. guest:NAME is a person or agent with "
            "their own key. friend:NAME sits at a real table"
        ),
    ] = None,
    name: Text = "",
    books: Annotated[
        Text,
        Field(description="Chip powers: set 1 to 4 (5, 6 with herb_witches), random, or 'green:2 red:4'"),
    ] = "1",
    fortune_cards: bool = True,
    test_tubes: Annotated[bool, Field(description="Droplet steps may buy rewards instead")] = False,
    always_stir: Annotated[bool, Field(description="Draw or stop in secret every round")] = False,
    ask_every_action: Annotated[bool, Field(description="Ask about free chip actions too")] = False,
    house_rules: Annotated[Texts | None, Field(description=", ".join(HOUSE_RULES))] = None,
    aids: Annotated[Aids, AS_WORD] = "coach",
    hints: Annotated[bool | None, Field(description="The best move in every result")] = None,
    mode: Annotated[Mode, AS_WORD, Field(description="table: coach a physical game")] = "virtual",
    seed: Text | None = None,
    expansions: Annotated[Texts | None, Field(description=", ".join(EXPANSIONS))] = None,
    witches: Annotated[Texts | None, Field(description="Such as silver1, gold4; else by lot")] = None,
    patients: Annotated[Texts | None, Field(description="The 3 on offer; else by lot")] = None,
    tutor: Annotated[bool, Field(description="Warn before a costly move")] = False,
    assistant: Annotated[bool | None, Field(description="True if you play, not the user")] = None,
) -> Reply:
    """Start The Quacks of Quedlinburg, a push-your-luck game: most points after 9 rounds wins. Each round you
    draw chips until you stop or explode, score, then buy better chips. Returns the seat key for other tools.
    Every result shows your state and the tools legal next; bots move by themselves.
    """
    faults = Faults()
    if seed is not None and not 0 < len(seed) <= LONGEST_SEED:
        faults.add(f"seed must have 1 to {LONGEST_SEED} characters. Leave it out for a random game.")
    if hints and aids != "coach":
        faults.add(f"hints are advice, which aids {aids} rules out. Leave out one or the other.")
    if tutor and aids != "coach":
        faults.add(f"The tutor gives advice, which aids {aids} rules out. Leave out one or the other.")
    if tutor and mode == "table":
        faults.add("At a real table a move is reported once it is made, too late for the tutor. Use hints.")
    rules = {
        "books": books,
        "expansions": expansions or (),
        "witches": witches or (),
        "patients": patients or (),
        "fortune_cards": fortune_cards,
        "test_tubes": test_tubes,
        "always_stir": always_stir,
        "ask_every_action": ask_every_action,
        "house_rules": house_rules or (),
    }
    hinting = mode == "table" and aids == "coach" if hints is None else hints
    settings = Settings(mode, aids, hinting, seed_chosen=seed is not None, tutor=tutor)

    def make() -> Table:
        table = new_table(name, opponents, read_options(rules, faults), settings, seed, faults)
        table.seats[0].is_assistant = assistant
        table.mark_told(0)
        return table

    table = await call.host.create(make, call.caller)
    state = build_state(table, 0, cold=True) | {"guest_seats": _guest_seats(table)}
    await add_hint(call, state, table, 0)
    return state_reply(state)


@tool("Game state", State, read_only=True)
async def get_state(
    call: Call,
    seat: SeatKey,
    wait_seconds: Annotated[float, Field(ge=0, le=LONGEST_WAIT), NOT_A_FLAG] = 0,
    include: Annotated[list[Annotated[Literal["rivals", "scores", "log", "record"], AS_WORD]], AS_LIST]
    | None = None,
) -> Reply:
    """Your state and the books. Moves return it already: call this to resume, and first whenever the user may
    have clicked on the board. wait_seconds waits for your turn among people. include adds rivals' bags and pots,
    or the past.
    """
    table, number = await call.backend.read(seat, wait_seconds)
    # Someone who waits is in the middle of a game, and has seen the books.
    state = build_state(table, number, cold=not wait_seconds or not table.seats[number].step)
    await add_hint(call, state, table, number)
    wanted = set(include or ())
    if "rivals" in wanted:
        add_rivals_in_full(state, table, number)
    await add_past(call.backend, state, table, wanted)
    return state_reply(state)


@tool("List games", Games, read_only=True)
async def list_games(call: Call, page: Count = 1) -> Reply:
    """Your saved games, newest first, with seat keys."""
    if call.caller is None:
        return _no_games("This server lists no games for an anonymous caller. Keep your seat keys.")
    skip = GAMES_A_PAGE * max(0, page - 1)
    found = await run_sync(call.host.store.games_of, call.caller, GAMES_A_PAGE + 1, skip)
    games, more = [_listed(table) for table in found[:GAMES_A_PAGE]], len(found) > GAMES_A_PAGE
    if not games:
        first = await run_sync(call.host.store.games_of, call.caller, 1)
        past_the_end = f"Page {page} is past the end of your games. Page 1 has the newest {GAMES_A_PAGE}."
        return _no_games(past_the_end if first else _NONE_CREATED)
    lines = [_line(game) for game in games]
    lines += [f"There are more on page {max(1, page) + 1}."] if more else []
    return Reply("\n".join(lines), {"games": games, "more": more})


def _no_games(why: str) -> Reply:
    return Reply(why, {"games": [], "more": False, "note": why})


def _guest_seats(table: Table) -> dict[str, str]:
    return {table.names[number]: seat.key for number, seat in enumerate(table.seats) if number and seat.key}


def _listed(table: Table | str) -> dict[str, Any]:
    if isinstance(table, str):
        return {"game": table, "status": "damaged"}
    more = {"guest_seats": _guest_seats(table), "practice": table.practice is not None}
    return {
        "game": table.name,
        "seat": table.seats[0].key,
        "status": status_of(table, 0),
        "mode": table.settings.mode,
        "round": table.game.round,
        "scores": {player.name: player.score for player in table.game.players},
    } | {key: value for key, value in more.items() if value}


def _line(game: dict[str, Any]) -> str:
    if "seat" not in game:
        return f"{game['game']}: damaged or too new, and cannot be opened."
    scores = ", ".join([f"{name} {score}" for name, score in game["scores"].items()])
    guests = "".join([f" Guest {name}: seat={key}" for name, key in game.get("guest_seats", {}).items()])
    status, kind = game["status"].replace("_", " "), "practice" if "practice" in game else game["mode"]
    return f"{game['game']} ({kind}): round {game['round']}, {status}; {scores}. seat={game['seat']}{guests}"
