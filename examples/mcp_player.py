"""A scripted player: starts the server on stdio and plays one game from the structured results."""

import os
import sys

import anyio
from mcp import Client, StdioServerParameters


def decide(state):
    decision = state["decision"]
    if decision["kind"] == "brew":
        if "use_flask" in decision["tools"]:  # the run paused, because the flask would allow more draws
            return "use_flask", {}
        return "draw_chip", {"max_risk": 0.3, "then_stop": True}
    if decision["kind"] == "choice":
        return "choose", {"option": next(iter(decision["options"]))}
    if decision["kind"] == "buy":
        return "buy", {"chips": [max(decision["prices"], key=decision["prices"].get)]}
    return "spend_rubies", {"droplet": 1}


async def main():
    server = StdioServerParameters(command=sys.executable, args=["-m", "quacks_mcp"], env=dict(os.environ))
    async with Client(server) as client:
        state = (await client.call_tool("new_game", {"opponents": ["steady"]})).structured_content
        while state["status"] != "over":
            tool, arguments = decide(state)
            state = (await client.call_tool(tool, {"seat": state["seat"], **arguments})).structured_content
        print("Won by", *state["result"]["winners"], state["result"]["scores"])


anyio.run(main)
