"""A Python bot's arguments, which travel and are saved as the text of a call: risk=0.3, style='bold'."""

from __future__ import annotations

import ast
import os
import re
import warnings
from collections.abc import Mapping
from typing import Any

from quacks_engine.text.refusals import echo
from quacks_mcp.arena.errors import TournamentError


def split_call(agent: str) -> tuple[str, str]:
    """The agent, and the text in its brackets. Those of a path, as in "bot (1).py", are not a call's."""
    call = re.fullmatch(r"(?is)(.*?(?:\.py|:\w+)|\w+)\s*\((.*)\)", agent)
    return (call[1], call[2]) if call else (agent, "")


def write_arguments(typed: str, table: Mapping[str, object]) -> tuple[str, ...]:
    """Each argument in one spelling, from the brackets and then from `arguments`."""
    for key in table:
        if not key.isidentifier():
            raise TournamentError(f"arguments: {echo(key)} cannot be the name of an argument.")
    given = [f"{key}={_plain(value)!r}" for key, value in table.items()]
    calls = [_parse(text) for text in (typed, *given)]
    keywords = [keyword for call in calls for keyword in call.keywords]
    names = [keyword.arg for keyword in keywords]
    if twice := [name for name in names if names.count(name) > 1]:
        raise TournamentError(f"The argument {twice[0]} is given twice. Keep one.")
    return tuple(map(ast.unparse, [*calls[0].args, *keywords]))


def read_arguments(text: str) -> tuple[list[Any], dict[str, Any]]:
    call = _parse(text)
    keywords = {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in call.keywords}
    return list(map(ast.literal_eval, call.args)), keywords


def _plain(value: Any) -> object:
    """A sweep's values are often numpy's, and a file is often a `Path`."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


def _parse(text: str) -> ast.Call:
    try:
        with warnings.catch_warnings(action="ignore"):
            call = ast.parse(f"bot({text}\n)", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        call = None
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
        raise TournamentError(
            f"Cannot read the arguments {echo(text)}. Write them as in Python, with a decimal point and "
            "straight quotes: MyBot(risk=0.3, style='bold')."
        )
    for node in [*call.args, *[keyword.value if keyword.arg else keyword for keyword in call.keywords]]:
        try:
            ast.literal_eval(node)
        except (ValueError, TypeError, RecursionError):
            raise TournamentError(
                f"The argument {echo(ast.unparse(node))} is not a literal. Give a number, True, False, None, "
                "text in quotes that the shell leaves alone, or a list or dict of those: "
                "\"my_bot.py:MyBot(style='bold')\"."
            ) from None
    return call
