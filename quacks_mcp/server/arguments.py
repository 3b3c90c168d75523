"""Tools' arguments: flat schemas going out, forgiving reading coming in, and plain words for mistakes."""

import json
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from quacks_engine.text.refusals import echo
from quacks_mcp.tables.errors import Refused

LONGEST_TEXT = 4000
LONGEST_LIST = 250
LARGEST_NUMBER = 10**9
_MOST_UNKNOWN = 5  # arguments that one refusal names
# Lists for which "" says that there is nothing, which is not the same as leaving them out.
_CAN_BE_EMPTY = {"pot", "bag", "bought", "aside", "bowl", "pennies", "die", "sold_out", "house_rules"}


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("true and false are not numbers")
    return value


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _from_json(value: object) -> object:
    """Some hosts send a list or an object as a string of JSON."""
    if isinstance(value, str) and len(value) <= LONGEST_TEXT and value.lstrip()[:1] in ("[", "{"):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _as_list(value: object) -> object:
    value = _from_json(value)
    if isinstance(value, str) and len(value) <= LONGEST_TEXT:
        return [part.strip() for part in value.split(",") if part.strip()]
    return [value] if type(value) is int else value


def _as_word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Text = Annotated[str, Field(max_length=LONGEST_TEXT), BeforeValidator(_as_text)]
NOT_A_FLAG = BeforeValidator(_not_a_flag)
Count = Annotated[int, Field(ge=0, le=LARGEST_NUMBER), NOT_A_FLAG]
AS_LIST = BeforeValidator(_as_list)
AS_WORD = BeforeValidator(_as_word)
FROM_JSON = BeforeValidator(_from_json)
Texts = Annotated[list[Text], Field(max_length=LONGEST_LIST), AS_LIST]
Counts = Annotated[list[Count], Field(max_length=LONGEST_LIST), AS_LIST]
SeatKey = Annotated[Text, AS_WORD]

# Limits that only guard against abuse are left out of schemas, where they would cost every model tokens.
_UNSAID: dict[str, object] = {
    "maxLength": LONGEST_TEXT,
    "maxItems": LONGEST_LIST,
    "maxProperties": LONGEST_LIST,
    "minimum": 0,
    "maximum": LARGEST_NUMBER,
    "default": None,
    "additionalProperties": True,
}


def flatten(schema: dict[str, Any], definitions: dict[str, Any] | None = None) -> dict[str, Any]:
    """A schema without `$ref`, nullable unions or titles, which hosts mishandle or charge for."""
    definitions = schema.get("$defs", definitions or {})
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | schema
    choices = [choice for choice in schema.get("anyOf", ()) if choice != {"type": "null"}]
    if len(choices) == 1:
        return flatten(choices[0] | {k: v for k, v in schema.items() if k != "anyOf"}, definitions)
    flat: dict[str, Any] = {}
    for key, value in schema.items():
        if key in ("$defs", "$ref", "title") or (key in _UNSAID and value == _UNSAID[key]):
            continue
        if key == "properties":
            flat[key] = {name: flatten(part, definitions) for name, part in value.items()}
        elif key in ("items", "additionalProperties") and isinstance(value, dict):
            flat[key] = flatten(value, definitions)
        elif not (key == "default" and not value):
            flat[key] = value
    return flat


def input_schema(model: type[BaseModel]) -> dict[str, Any]:
    """Within what Gemini, OpenAI and Anthropic all accept. Gemini has no words for a map's keys and values."""
    schema = flatten(model.model_json_schema())
    for argument in schema["properties"].values():
        argument.pop("propertyNames", None)
        argument.pop("additionalProperties", None)
    return schema


def read_arguments(tool: str, model: type[BaseModel], given: dict[str, Any]) -> dict[str, Any]:
    """The validated arguments that were really given. A refusal names every fault."""
    known = model.model_fields
    unknown = [name for name in given if name not in known]
    faults = [_unknown(tool, name, list(known)) for name in unknown[:_MOST_UNKNOWN]]
    faults += [f"It takes: {', '.join(known)}."] if unknown else []
    try:
        read = model.model_validate(_without_filler({name: given[name] for name in known if name in given}))
    except ValidationError as error:
        problems = {str(problem["loc"][0]): problem["type"] for problem in error.errors(include_input=False)}
        schemas = flatten(model.model_json_schema())["properties"]
        faults += [
            _fault(tool, name, kind, schemas[name], given.get(name)) for name, kind in problems.items()
        ]
    if faults:
        raise Refused(" ".join(faults))
    return {name: getattr(read, name) for name in known if name in read.model_fields_set}


def _without_filler(given: dict[str, Any]) -> dict[str, Any]:
    """Many models and hosts fill each argument that they do not use with "", "null" or ["null"]."""
    blank = {name for name, value in given.items() if isinstance(value, str) and not value.strip()}
    # A caller who sends "" where it can mean nothing does not mean an empty pot by it either.
    meant = blank if blank <= _CAN_BE_EMPTY else set()
    return {name: value for name, value in given.items() if name in meant or not _is_filler(value)}


def _is_filler(value: object) -> bool:
    value = _from_json(value)
    items = value if isinstance(value, list) and value else [value]
    return all(item is None or (isinstance(item, str) and item.strip() in ("", "null")) for item in items)


def _unknown(tool: str, name: str, known: list[str]) -> str:
    guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name[:40], known, 1))
    return f"{tool} has no argument {echo(name)}.{guess}"


def _fault(tool: str, name: str, kind: str, schema: dict[str, Any], value: object) -> str:
    if kind == "missing":
        hint = ": the key that new_game returned (list_games finds it again)" if name == "seat" else ""
        return f"{tool} needs {name}{hint}."
    if kind.endswith("too_long"):
        return f"{name} is too long: at most {LONGEST_TEXT} characters of text, or {LONGEST_LIST} items in a list."
    return f"{name} must be {_describe(schema)}, not {echo(value)}."


def _describe(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return f"one of {', '.join(map(str, schema['enum']))}"
    kind = schema.get("type", "")
    if kind == "array":
        return f"a list in which each item is {_describe(schema['items'])}"
    if kind == "object" and isinstance(schema.get("additionalProperties"), dict):
        return f"an object in which each value is {_describe(schema['additionalProperties'])}"
    if kind in ("integer", "number"):
        span = f" from {schema.get('minimum', 0):g} to {schema.get('maximum', LARGEST_NUMBER):,}"
        return ("a whole number" if kind == "integer" else "a number") + span
    return {"boolean": "true or false", "string": "text"}.get(kind, "an object")
