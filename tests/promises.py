"""The public interface as flat facts, and the ways in which a later version may differ from them.

It uses public names only, so that it can describe any release.
"""

import importlib
import inspect
import re
from pathlib import Path

import anyio
import typer
from mcp import Client

import quacks_engine
from quacks_mcp.cli.app import build_app
from quacks_mcp.server import build_server
from quacks_strategy import BOTS

PROJECT = Path(quacks_engine.__file__).parents[2]

# By a fact's last word: whether today's value keeps the promise of the released one. Any other must be equal.
KEEPS = {
    "least": lambda old, new: new is None or (old is not None and new <= old),
    "most": lambda old, new: new is None or (old is not None and new >= old),
    "accepts": lambda old, new: new is None or (old is not None and set(old) <= set(new)),
    "needs": lambda old, new: set(new) <= set(old),
    "has": lambda old, new: set(old) <= set(new),
    "order": lambda old, new: new[: len(old)] == old,
}


def broken(released, today):
    return [
        f"{fact}: was {old}, and is {today.get(fact, 'gone')}"
        for fact, old in released.items()
        if not _is_kept(fact, old, today)
    ]


def _is_kept(fact, old, today):
    if fact not in today:
        return " input." in fact and "{}" in fact  # a map whose values are not described takes any
    return KEEPS.get(fact.split()[-1], lambda old, new: old == new)(old, today[fact])


def server_facts():
    async def listings():
        async with Client(build_server()) as client:
            return (
                (await client.list_tools()).tools,
                (await client.list_resources()).resources,
                (await client.list_resource_templates()).resource_templates,
                (await client.list_prompts()).prompts,
            )

    tools, resources, templates, prompts = anyio.run(listings)
    facts = {f"resource {resource.uri} type": resource.mime_type for resource in resources}
    facts |= {f"resource {template.uri_template} type": template.mime_type for template in templates}
    for tool in tools:
        facts |= _input(f"tool {tool.name} input", tool.input_schema)
        facts |= _result(f"tool {tool.name} result", tool.output_schema)
    for prompt in prompts:
        arguments = prompt.arguments or []
        facts[f"prompt {prompt.name} has"] = [argument.name for argument in arguments]
        facts[f"prompt {prompt.name} needs"] = [argument.name for argument in arguments if argument.required]
    return facts


def _parts(schema):
    inner = {"[]": schema.get("items"), "{}": schema.get("additionalProperties")}
    fields = {f".{name}": part for name, part in schema.get("properties", {}).items()}
    return {step: part for step, part in (fields | inner).items() if isinstance(part, dict)}


def _input(place, schema):
    kind = schema.get("type")
    facts = {f"{place} type": kind}
    if "default" in schema:
        facts[f"{place} default"] = schema["default"]
    if kind in ("integer", "number"):
        facts |= {f"{place} least": schema.get("minimum"), f"{place} most": schema.get("maximum")}
    if kind == "string":
        facts[f"{place} accepts"] = schema.get("enum")
    if kind == "object":
        facts[f"{place} needs"] = schema.get("required", [])
    for step, part in _parts(schema).items():
        facts |= _input(place + step, part)
    return facts


def _result(place, schema):
    facts = {f"{place} type": schema.get("type")}
    if "required" in schema:
        facts[f"{place} always has"] = schema["required"]
    for step, part in _parts(schema).items():
        facts |= _result(place + step, part)
    return facts


def command_facts():
    top, facts = typer.main.get_command(build_app()), {}
    for name, command in {"quacks-mcp": top, **top.commands}.items():
        flags = [param for param in command.params if param.param_type_name == "option"]
        arguments = [param for param in command.params if param not in flags]
        facts[f"command {name} order"] = [argument.name for argument in arguments]
        facts[f"command {name} needs"] = [param.name for param in command.params if param.required]
        for param in flags:
            for flag in (*param.opts, *param.secondary_opts):
                kind = "switch" if param.is_flag else "values" if param.multiple else "value"
                facts[f"command {name} {flag} takes"] = kind
    return facts


def documented_words():
    pages = [*PROJECT.glob("docs/*.md"), *PROJECT.glob("examples/*.py"), PROJECT / "README.md"]
    return {word for page in pages for word in re.findall(r"[.`](\w+)", page.read_text(encoding="utf-8"))}


def python_facts(mentioned=None):
    """The names in docs/api.md, with their fields and members: all of them, or those `mentioned`."""
    table = (PROJECT / "docs/api.md").read_text(encoding="utf-8")
    facts = {
        f"python {name} order": [getattr(item, "name", item) for item in getattr(quacks_engine, name)]
        for name in ("CHIPS", "BOOKS", "CARDS")
    }
    facts |= {
        f"python {name} count": len(getattr(quacks_engine, name)) for name in ("CHIPS", "BOOKS", "CARDS")
    }
    facts |= {"python HOUSE_RULES has": list(quacks_engine.HOUSE_RULES), "python BOTS has": list(BOTS)}
    for package, names in re.findall(r"^\| `([\w.]+)` \|(.*?)\|", table, re.MULTILINE):
        module = importlib.import_module(package)
        facts.setdefault(f"python {package} has", []).extend(re.findall(r"\w+", names))
        for name in re.findall(r"\w+", names):
            facts |= _object(f"python {package}.{name}", getattr(module, name), mentioned)
    return facts


def _object(place, thing, mentioned):
    if not inspect.isclass(thing):
        return _signature(place, thing) if inspect.isfunction(thing) else {}
    ours = [kind for kind in thing.__mro__ if kind.__module__.startswith("quacks")]
    source = "".join(inspect.getsource(kind) for kind in ours)
    members = {name for kind in ours for name in vars(kind)} | set(re.findall(r"self\.(\w+)[:, ]", source))
    fields = {name for kind in ours for name in vars(kind).get("__annotations__", ())}
    fields |= set(getattr(thing, "__members__", ()))
    public = sorted(name for name in (members & (mentioned or members)) | fields if not name.startswith("_"))
    facts = {f"{place} has": public, f"{place} ancestry has": [kind.__name__ for kind in thing.__mro__[1:]]}
    if any("__init__" in vars(kind) for kind in ours):
        facts |= _signature(place, thing)
    for name in public:
        if inspect.isroutine(member := getattr(thing, name, None)):
            facts |= _signature(f"{place}.{name}", member)
    return facts


def _signature(place, function):
    named = [p for p in inspect.signature(function).parameters.values() if "VAR" not in p.kind.name]
    return {
        f"{place}() order": [p.name for p in named if p.kind != p.KEYWORD_ONLY],
        f"{place}() has": [p.name for p in named],
        f"{place}() needs": [p.name for p in named if p.default is p.empty],
    } | {f"{place}({p.name}) default": p.default for p in named if type(p.default) in (bool, int, float, str)}
