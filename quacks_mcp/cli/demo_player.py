"""The demo's player, which knows only what the server's results tell it."""

import os
import sys
from collections.abc import Sequence
from string import digits
from tempfile import TemporaryDirectory
from textwrap import fill
from typing import Any

from mcp import Client, StdioServerParameters
from rich.console import Console

from quacks_engine.text.words import CHIP_KEY
from quacks_mcp.cli.errors import fail
from quacks_mcp.server.app import text_of
from quacks_mcp.server.results.history import write_past

Data = dict[str, Any]
_RISK_BY_ROUND = [0.6, 0.55, 0.5, 0.45, 0.3, 0.25, 0.2, 0.15, 0.15]
_WITCHES_FROM = 6


def next_call(state: Data) -> tuple[str, Data]:
    """A plain strategy: bold early, careful late, and as many chips as the coins buy."""
    decision, round_ = state["decision"], state["round"]
    risk = _RISK_BY_ROUND[round_ - 1]
    for penny in state["you"].get("pennies", ()):
        if round_ >= _WITCHES_FROM and penny in decision.get("optional", ()):
            return "choose", {"option": penny}
    if decision["kind"] == "brew":
        if "draw_chip" not in decision["tools"]:
            return "stop", {}
        if "use_flask" in decision["tools"] and state["you"]["explode_chance"] > risk:
            return "use_flask", {}
        return "draw_chip", {"max_risk": risk, "then_stop": True}
    if decision["kind"] == "buy":
        return "buy", {"chips": _basket(decision["prices"], decision["coins"], decision.get("most_chips", 2))}
    if decision["kind"] == "rubies":
        return "spend_rubies", {"droplet": state["you"]["rubies"] // 2 if round_ <= 6 else 0}
    options = list(decision["options"])
    if "coins" in options:
        return "choose", {"option": "coins" if round_ <= 6 else "points"}
    return "choose", {"option": min(options, key=lambda option: option.startswith("white"))}


def _basket(prices: dict[str, int], coins: int, most: int) -> list[str]:
    colour = {chip: chip.rstrip(digits) for chip in prices}
    pairs = [[a, b] for a in prices for b in prices if most > 1 and colour[a] < colour[b]]
    pairs = [[a, b] for a, b in pairs if prices[a] + prices[b] <= coins]
    return max(pairs or [[chip] for chip in prices], key=lambda chips: sum(prices[chip] for chip in chips))


async def play_demo(seed: str | None, expansions: Sequence[str] = ()) -> None:
    console = Console(highlight=False, markup=False)
    console.print(CHIP_KEY)
    cards: set[str] = set()
    # A folder of its own keeps the demo out of the user's saved games.
    with TemporaryDirectory() as home:
        environment = {**os.environ, "QUACKS_HOME": home}
        server = StdioServerParameters(
            command=sys.executable, args=["-P", "-m", "quacks_mcp"], env=environment
        )
        async with Client(server) as client:
            tool, calls = "new_game", 0
            arguments: Data = {"name": "Demo", "opponents": ["steady", "expert"]}
            arguments |= {"seed": seed} if seed else {}
            arguments |= {"expansions": list(expansions)} if expansions else {}
            seat: Data = {}
            while True:
                console.print(
                    f"> {tool}({', '.join(f'{k}={v!r}' for k, v in arguments.items())})", style="cyan"
                )
                result = await client.call_tool(tool, seat | arguments)
                calls += 1
                state = result.structured_content
                if result.is_error or state["status"] == "over":
                    break
                _tell(console, state, cards)
                seat = {"seat": state["seat"], "step": state["step"]}
                tool, arguments = next_call(state)
    if result.is_error:
        fail(text_of(result))
    _tell(console, state, cards)
    console.print(f"\n{text_of(result).splitlines()[-1]}\nPlayed in {calls} tool calls.", style="bold")


def _tell(console: Console, state: Data, told: set[str]) -> None:
    def show(line: str, style: str = "") -> None:
        console.print(fill(line, console.width, initial_indent="  ", subsequent_indent="    "), style=style)

    for line in [*state.get("books", ()), *state.get("in_play", {}).values()]:
        show(line, "dim")
    events = state["events"]
    opening = f"Round {state['round']}."
    turn = events.index(opening) if opening in events else len(events)
    for line in events[:turn]:
        show(line)
    for line in write_past(state):
        show(line, "green")
    if events[turn:]:
        show(opening, "bold yellow")
    if "fortune" in state and state["fortune"] not in told:
        told.add(state["fortune"])
        show(f"Fortune card, {state['fortune']}", "magenta")
    for line in events[turn + 1 :]:
        show(line)
