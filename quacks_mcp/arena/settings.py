"""A tournament's settings, from Python, the command line or a TOML file."""

from __future__ import annotations

import inspect
import os
import re
import sys
import tomllib
from pathlib import Path
from typing import Annotated, Any, Final, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from quacks_engine import Options, Refusal
from quacks_engine.formats.encoding import decode
from quacks_engine.seats import check_names
from quacks_engine.text.refusals import echo
from quacks_mcp.arena.errors import TournamentError, guess

MOST_ENTRANTS: Final = 64
HOW_MANY: Final = (
    f"agents: name 2 to {MOST_ENTRANTS} entrants, such as expert and steady, or a folder of bots."
)
LARGEST_FILE: Final = 1_000_000  # bytes


def _no_escapes(path: str) -> str:
    if re.search(r"[\b\t\n\f\r]", path):
        raise ValueError(
            f"{path[:200]!r} has a backslash that was read as an escape. Put the path in 'single quotes'"
        )
    return path


def _whole_path(path: Path) -> Path:
    return Path(os.path.expanduser(_no_escapes(str(path))))


Seconds = Annotated[float, Field(gt=0, le=86_400)]
Text = Annotated[str, Field(min_length=1, max_length=4000, pattern=r"^[^\x00]*$")]
Folder = Annotated[Path, Field(strict=False), AfterValidator(_whole_path)]


class Entrant(BaseModel):
    """An agent with settings of its own. Where it needs none, its text alone will do."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    agent: Text
    name: str | None = None
    arguments: dict[str, Any] = {}
    move_seconds: Seconds | None = None
    files: list[Text] = []
    model_settings: dict[str, JsonValue] = {}
    prompt: Folder | None = None  # a file
    folder: Folder | None = None  # where its paths start from; by default the current folder

    @field_validator("agent", mode="before")
    @classmethod
    def _name_a_class(cls, agent: object) -> object:
        if isinstance(agent, Path):
            return str(agent)
        if not inspect.isclass(agent):
            return agent.strip() if isinstance(agent, str) else agent
        module = sys.modules.get(agent.__module__)
        file = getattr(module, "__file__", None)
        if file is None or "." in agent.__qualname__:
            raise ValueError(
                "a bot's class must stand at the top level of a file, so that it can be imported"
            )
        return f"{agent.__module__ if getattr(module, '__package__', '') else file}:{agent.__name__}"

    @field_validator("agent")
    @classmethod
    def _check_path(cls, agent: str) -> str:
        """A command, or a bot's arguments, may run over several lines."""
        if not agent.lower().startswith("cmd:"):
            _no_escapes(agent.partition("(")[0].rstrip())
        return agent

    @field_validator("name")
    @classmethod
    def _plain_spaces(cls, name: str | None) -> str | None:
        return name and re.sub("[\u00a0\u202f]", " ", name).strip(" ")


class Tournament(BaseModel):
    """Who plays, how often and by which rules. The fields are the keys of a tournament file."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    agents: Annotated[list[Entrant], Field(min_length=1, max_length=MOST_ENTRANTS)]
    against: Annotated[list[Entrant], Field(max_length=4)] = []
    games: Annotated[int, Field(ge=1, le=100_000_000)] = 100
    # These two come first, because they decide what the others may be.
    expansions: list[str] = []
    house_rules: list[str] = []
    players: Annotated[int, Field(ge=0, le=MOST_ENTRANTS)] | None = None
    seed: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    books: str = "1"
    fortune_cards: bool = True
    test_tubes: bool = False
    witches: list[str] = []
    patients: list[str] = []
    aids: Literal["coach", "odds", "none"] = "odds"
    prompt: Folder | None = None  # a file
    skip_broken: bool = False
    move_seconds: Seconds | None = None
    max_tokens: Annotated[int, Field(ge=1)] | None = None
    records: Annotated[int, Field(ge=0)] = 1000
    review: bool = False
    workers: Annotated[int, Field(ge=1, le=512)] | None = None
    cluster: Text | None = None
    out: Folder | None = None

    def __init__(self, /, **settings: Any) -> None:
        try:
            super().__init__(**settings)
        except ValidationError as error:
            raise TournamentError("\n".join([_explain(e) for e in error.errors()[:10]])) from None

    @classmethod
    def from_file(cls, path: str | Path, /, **overrides: Any) -> Tournament:
        """Read a TOML file, whose paths start from its own folder. `overrides` replace its keys."""
        data = _plain_keys(_read_toml(Path(path)), path)
        home = Path(path).absolute().parent
        for key in ("out", "prompt"):
            if isinstance(data.get(key), str):
                data[key] = home / os.path.expanduser(data[key])
        for key in ("agents", "against"):
            if isinstance(data.get(key), list):
                data[key] = [_rooted(agent, home, path) for agent in data[key]]
        try:
            return cls(**data | overrides)
        except TournamentError as error:
            lines = str(error).splitlines()
            marked = [
                line if re.split(r"[\[:]", line)[0] in overrides else f"{path}: {line}" for line in lines
            ]
            raise TournamentError("\n".join(marked)) from None

    @field_validator("agents", "against", mode="before")
    @classmethod
    def _expand_agents(cls, agents: object) -> object:
        if not isinstance(agents, list | tuple):
            return agents
        return [{"agent": a} if isinstance(a, str | Path) or inspect.isclass(a) else a for a in agents]

    @field_validator("seed", "books", mode="before")
    @classmethod
    def _take_a_number(cls, value: object) -> object:
        return str(value) if type(value) is int else value

    @field_validator("aids", mode="before")
    @classmethod
    def _take_any_case(cls, word: object) -> object:
        return word.strip().lower() if isinstance(word, str) else word

    @field_validator("expansions", "house_rules", "witches", "patients", mode="before")
    @classmethod
    def _take_one_name(cls, names: object) -> object:
        return [names] if isinstance(names, str) else list(names) if isinstance(names, tuple) else names

    @field_validator("expansions", "house_rules")
    @classmethod
    def _check_names(cls, names: Any, info: ValidationInfo) -> Any:
        key = str(info.field_name)
        return Options(**{key: names}).to_data().get(key, [])

    @field_validator("books", "witches", "patients")
    @classmethod
    def _check_in_the_boxes(cls, named: Any, info: ValidationInfo) -> Any:
        if "expansions" not in info.data:  # they were refused, and that is the fault to name
            return named
        key = str(info.field_name)
        agreed = {"expansions": info.data["expansions"], "house_rules": info.data.get("house_rules", ())}
        return Options(**agreed, **{key: named}).to_data().get(key, [])

    @field_validator("players")
    @classmethod
    def _check_seats(cls, players: int | None, info: ValidationInfo) -> int | None:
        if players is not None and "expansions" in info.data:
            most = Options(expansions=info.data["expansions"]).content.most_seats
            check_names([str(seat) for seat in range(players)], most)
        return players


def _plain_keys(table: dict[str, Any], path: str | Path) -> dict[str, Any]:
    """`Move-Seconds` is `move_seconds`."""
    typed: dict[str, str] = {}
    for key in table:
        if (first := typed.setdefault(re.sub(r"[ -]", "_", key.lower()), key)) != key:
            raise TournamentError(f"{path}: {echo(first)} and {echo(key)} are the same key. Keep one.")
    return {plain: table[key] for plain, key in typed.items()}


def _rooted(agent: object, home: Path, path: str | Path) -> object:
    table = {"agent": agent} if isinstance(agent, str) else agent
    if not isinstance(table, dict):
        return agent
    table = _plain_keys(table, path)
    folder = table.get("folder", "")
    return table | {"folder": home / os.path.expanduser(folder) if isinstance(folder, str) else folder}


def read_text(path: Path, most_bytes: int) -> str:
    """A file as any editor may have saved it."""
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
        if len(raw) > most_bytes:
            raise TournamentError(f"{path} is too large: the limit is {most_bytes:,} bytes.")
        return re.sub(r"\r\n?", "\n", decode(raw))
    except OSError as error:
        raise TournamentError(f"Cannot read {str(path)[:300]}: {error.strerror}.") from error
    except UnicodeError as error:
        raise TournamentError(f"{path}: {error}.") from error


def _read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, LARGEST_FILE)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise TournamentError(f"{path} is not valid TOML: {error}.{_show_line(text, str(error))}") from error
    except (RecursionError, ValueError) as error:
        raise TournamentError(f"{path} is nested too deeply, or holds an endless number.") from error


def _show_line(text: str, error: str) -> str:
    place = re.search(r"at line (\d+)", error)
    line = text.rstrip().rpartition("\n")[2] if place is None else text.split("\n")[int(place[1]) - 1]
    shown = f" The line is {echo(line.strip())}."
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        return f"{shown} Use straight quotes."
    if re.search("[\u00a0\u200b\u202f\ufeff]", line):
        return f"{shown} It holds an invisible character, such as a no-break space: type it again."
    if "\\" in line:
        return f"{shown} Put a path with backslashes in 'single quotes'."
    return f'{shown} Write key = "text", key = 12 or key = true.' if "Invalid value" in error else shown


def _explain(error: Any) -> str:
    """One of pydantic's errors as a line that starts with the key."""
    place = error["loc"]
    key = "".join([f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}" for part in place])[1:]
    if error["type"] == "extra_forbidden":
        known = list(Tournament.model_fields if len(place) == 1 else Entrant.model_fields)
        if place[-1] in Tournament.model_fields:
            return f"{key}: this is a key of the tournament. Put it above the first [[agents]]."
        return (
            f"{key}: there is no such key.{guess(place[-1], known) or ' The keys: ' + ', '.join(known) + '.'}"
        )
    if key == "agents" and error["type"] in ("missing", "too_short", "too_long"):
        return HOW_MANY
    if error["type"] == "missing":
        return f"{key}: this key is missing."
    cause = error.get("ctx", {}).get("error")
    if cause is not None:
        return f"{key}: {cause}{'' if isinstance(cause, Refusal) else '.'}"
    wanted = {
        "bool_type": "should be true or false",
        "int_type": "should be a whole number",
        "float_type": "should be a number",
        "string_type": "should be text in quotes",
        "string_pattern_mismatch": "should be plain text",
        "path_type": "should be a path in quotes",
        "list_type": "should be a list, [in brackets]",
        "dict_type": "should be a table, such as { risk = 0.3 }",
        "model_type": "should be an agent in quotes, or a table with an agent key",
    }.get(error["type"], re.sub(r"^(Input|String) ", "", error["msg"]))
    given = error["input"]
    return f"{key}: {wanted}, not {'the text ' if isinstance(given, str) else ''}{echo(given)}."
