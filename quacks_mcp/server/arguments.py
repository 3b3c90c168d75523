"""Tools' arguments: flat schemas going out, forgiving reading coming in, and plain words for mistakes."""

import json
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from quacks_engine.text.refusals import echo
from quacks_mcp.tables.errors import Refused

LONGEST_TEXT = 4000
LONGEST_LIST = 250
LARGEST_NUMBER = 10**9


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("true and false are not numbers")
    return value


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _from_json(value: object) -> object:
    """Some hosts send a list or an object as a string of JSON."""
    if isinstance(value, str) and len(value) <= LONGEST_TEXT and value.lstrip()[:1] in ("[", "{"):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            pass
    return value


def _as_list(value: object) -> object:
    value = _from_json(value)
    if isinstance(value, str) and len(value) <= LONGEST_TEXT:
        return [part.strip() for part in value.split(",") if part.strip()]
    return [value] if type(value) is int else value


def _as_word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Text = Annotated[str, Field(max_length=LONGEST_TEXT), BeforeValidator(_as_text)]
Count = Annotated[int, Field(ge=0, le=LARGEST_NUMBER), BeforeValidator(_not_a_flag)]
NOT_A_FLAG = BeforeValidator(_not_a_flag)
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


def read_arguments(tool: str, model: type[BaseModel], given: dict[str, Any]) -> dict[str, Any]:
    """The validated arguments that were given. A null counts as left out."""
    known = model.model_fields
    for name in given:
        if name not in known:
            guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name[:40], known, 1))
            raise Refused(f"{tool} has no argument {echo(name)}.{guess} It takes: {', '.join(known)}.")
    try:
        read = model.model_validate({name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        name = str(problem["loc"][0])
        if problem["type"] == "missing":
            hint = ": the key that new_game returned (list_games finds it again)" if name == "seat" else ""
            raise Refused(f"{tool} needs {name}{hint}.") from None
        if problem["type"].endswith("too_long"):
            limit = f"{LONGEST_TEXT} characters of text, or {LONGEST_LIST} items in a list"
            raise Refused(f"{name} is too long: at most {limit}.") from None
        wanted = _describe(flatten(model.model_json_schema())["properties"][name])
        raise Refused(f"{name} must be {wanted}, not {echo(given[name])}.") from None
    return {name: getattr(read, name) for name in known if name in read.model_fields_set}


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
