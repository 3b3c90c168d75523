"""An MCP agent to start from. It plays as my_bot.py does.

quacks-mcp tournament "cmd:{python} examples/mcp_agent.py" steady --games 10
"""

import asyncio
import os
from itertools import combinations

from mcp import Client


def risk(you: dict) -> float:
    if "explode_chance" in you:  # not with --aids none
        return you["explode_chance"]
    fatal = [f"white{value}" for value in (1, 2, 3) if you["white"] + value > you["limit"]]
    return sum(you["bag"].get(chip, 0) for chip in fatal) / sum(you["bag"].values())


def decide(state: dict) -> tuple[str, dict]:
    you, decision = state["you"], state["decision"]
    tools = decision["tools"]
    if decision["kind"] == "brew":
        if "draw_chip" in tools and "stop" not in tools:
            return "draw_chip", {}
        if "draw_chip" in tools and risk(you) <= 0.3:
            return "draw_chip", {"max_risk": 0.3} if "explode_chance" in you else {}
        return "use_flask" if "use_flask" in tools and you["pot"][-1] != "white1" else "stop", {}
    if decision["kind"] == "buy":
        prices = decision["prices"]
        pairs = [[a, b] for a, b in combinations(prices, 2) if a[:-1] != b[:-1]]
        baskets = [pair for pair in pairs if prices[pair[0]] + prices[pair[1]] <= decision["coins"]]
        if not baskets or decision.get("most_chips") == 1:
            baskets = [[chip] for chip in prices]
        return "buy", {"chips": max(baskets, key=lambda basket: sum(prices[chip] for chip in basket))}
    if decision["kind"] == "rubies":
        return "spend_rubies", {"droplet": you["rubies"] // 2 if state["round"] < 9 else 0}
    return "choose", {"option": next(iter(decision["options"]))}


async def play(url: str, seat: str) -> None:
    async with Client(url) as client:
        tool, arguments = "get_state", {}
        while True:
            result = await client.call_tool(tool, {"seat": seat, **arguments})
            if result.is_error:
                print(result.content[0].text)  # saved in the tournament's transcripts
                tool, arguments = "get_state", {}
            elif result.structured_content["status"] == "over":
                return
            else:
                tool, arguments = decide(result.structured_content)


if __name__ == "__main__":
    asyncio.run(play(os.environ["QUACKS_URL"], os.environ["QUACKS_SEAT"]))
