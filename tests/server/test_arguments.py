"""Arguments as hosts and models really send them, and schemas that every provider takes."""

import re

import pytest

from player import direct
from quacks_mcp.server.app import TOOLS
from quacks_mcp.server.arguments import read_arguments

pytestmark = pytest.mark.anyio
every_tool = pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.name)

# Gemini's `Schema` object is the narrowest of the three: it refuses any keyword that it does not know.
KEYWORDS = {
    "object": {"properties", "required"},
    "array": {"items", "minItems", "maxItems"},
    "string": {"enum", "minLength", "maxLength", "pattern"},
    "integer": {"minimum", "maximum"},
    "number": {"minimum", "maximum"},
    "boolean": set(),
}


def outside_the_subset(schema, place):
    if not isinstance(schema.get("type"), str):
        return [f"{place} has no single type"]
    allowed = {"type", "description", "default", *KEYWORDS[schema["type"]]}
    faults = [f"{place} has {keyword}" for keyword in schema.keys() - allowed]
    faults += [f"{place} offers {word!r}" for word in schema.get("enum", ()) if not word]
    if schema["type"] == "array":
        faults += outside_the_subset(schema.get("items", {}), f"{place}[]")
    for name, part in schema.get("properties", {}).items():
        faults += outside_the_subset(part, f"{place}.{name}")
        faults += [] if re.fullmatch(r"[a-z_][a-z0-9_]{0,63}", name) else [f"{place} names {name!r}"]
    return faults


@every_tool
def test_its_input_schema_suits_gemini_openai_and_anthropic(tool):
    listing = tool.listing
    assert outside_the_subset(listing.input_schema, tool.name) == []
    assert (listing.input_schema["type"], bool(listing.input_schema["properties"])) == ("object", True)
    assert re.fullmatch(r"[a-z_]{1,64}", listing.name)
    assert len(listing.description) <= 1024  # OpenAI's limit


@pytest.mark.parametrize(
    "argument",
    [
        {"type": "object", "propertyNames": {"maxLength": 9}},
        {"type": "object", "additionalProperties": {"type": "integer"}},
        {"type": "number", "exclusiveMinimum": 0},
        {"type": "integer", "enum": [1, 2]},
        {"type": "array"},
        {"type": ["string", "null"]},
        {"anyOf": [{"type": "string"}]},
    ],
)
def test_the_subset_leaves_out_what_providers_refuse(argument):
    assert len(outside_the_subset({"type": "object", "properties": {"a": argument}}, "tool")) == 1


@every_tool
@pytest.mark.parametrize("filler", ["", " ", "null", ["null"], [""], [None], '["null"]', None], ids=repr)
def test_optional_arguments_that_hold_filler_are_left_out(tool, filler):
    schema = tool.listing.input_schema
    needed = {name: schema["properties"][name].get("enum", [1])[0] for name in schema.get("required", ())}
    filled = dict.fromkeys(schema["properties"], filler) | needed
    assert read_arguments(tool.name, tool.arguments, filled).keys() == needed.keys()


@pytest.mark.parametrize(("pot", "left"), [("", 0), ([], 0), ("null", 2), (["null"], 2)])
async def test_an_empty_pot_is_not_filler(pot, left):
    with direct() as player:
        await player.new_game(mode="table", opponents=["friend"], fortune_cards=False, hints=False, seed="")
        await player.call("draw_chip", chips="white2, orange1", max_risk="")
        you = (await player.call("correct", pot=pot, rubies=3))["you"]
    assert (len(you["pot"]), you["rubies"]) == (left, 3)


async def test_one_refusal_names_every_fault_in_the_call():
    with direct() as player:
        refusal = await player.refusal("draw_chip", maxrisk=1, then_stop="perhaps", step=-1)
    for fault in ("Did you mean max_risk?", "needs seat", "then_stop must be true or false", "step must be"):
        assert fault in refusal
