"""Schemas are the same for every server. Building them takes most of its start, and checking them a client's."""

import inspect
import json

from jsonschema import Draft202012Validator
from mcp.server.mcpserver.prompts import Prompt
from mcp.server.mcpserver.resources import ResourceTemplate
from pydantic import validate_call


def share_schemas():
    build_prompt, build_template, built = Prompt.from_function, ResourceTemplate.from_function, {}

    def prompt(function, **described):
        if function.__closure__ or function.__code__ not in built:
            built[function.__code__] = build_prompt(function, **described)
        return built[function.__code__]

    def template(fn, **described):
        key = (fn.__code__, described["uri_template"])
        if key not in built:
            built[key] = build_template(fn, **described)
        # The function itself is each server's own, and few tests ever call it.
        return built[key].model_copy(update={"fn": _checked_on_use(fn)})

    def check_once(schema):
        if (text := json.dumps(schema)) not in checked:
            check(schema)
            checked.add(text)

    check, checked = Draft202012Validator.check_schema, set()
    Draft202012Validator.check_schema = staticmethod(check_once)
    Prompt.from_function, ResourceTemplate.from_function = prompt, template


def _checked_on_use(function):
    if inspect.iscoroutinefunction(function):

        async def call(**arguments):
            return await validate_call(function)(**arguments)

        return call
    return lambda **arguments: validate_call(function)(**arguments)
