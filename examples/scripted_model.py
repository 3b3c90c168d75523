"""A stand-in for a language model, to try a tournament without a key: llm:examples/scripted_model.py:model

It reads the text that a model would read, and counts four characters as a token. Any other pydantic-ai `Model`,
such as one for a private endpoint, enters in the same way.
"""

import json
import re

from pydantic_ai.messages import ModelMessage, ModelResponse, ToolCallPart
from pydantic_ai.models.function import AgentInfo, FunctionModel
from pydantic_ai.usage import RequestUsage


def decide(text: str) -> tuple[str, dict]:
    move = text.rpartition("Your move: ")[2]
    if "Your move: " not in text:
        return "get_state", {}
    if move.startswith("choose"):
        return "choose", {"option": re.findall(r"Options: (\S+)", move)[0]}
    if move.startswith("buy"):
        return "buy", {"chips": re.findall(r"\b([a-z]+[124]) \d", move)[-1:]}
    if move.startswith("spend_rubies"):
        return "spend_rubies", {"droplet": int("droplet" in move)}
    if "draw_chip" in move and "Run ended" not in text.rpartition("Round")[2] and "%" in move:
        return "draw_chip", {"max_risk": 0.3, "then_stop": True}
    few_whites = int(re.findall(r"White (\d+), limit", text)[-1]) <= 5 and "%" not in move
    return "draw_chip" if "stop" not in move or ("draw_chip" in move and few_whites) else "stop", {}


async def answer(messages: list[ModelMessage], info: AgentInfo) -> ModelResponse:
    texts = [
        str(getattr(part, "content", None) or part.args) for message in messages for part in message.parts
    ]
    tool, arguments = decide(texts[-1])
    arguments["seat"] = re.findall(r"Your seat key is (\w+)", texts[0])[0]
    tools = json.dumps([[t.name, t.description, t.parameters_json_schema] for t in info.function_tools])
    usage = RequestUsage(
        input_tokens=len(tools + "".join(texts)) // 4, output_tokens=len(str(arguments)) // 4
    )
    return ModelResponse([ToolCallPart(tool, arguments)], usage=usage)


model = FunctionModel(answer, model_name="scripted")
