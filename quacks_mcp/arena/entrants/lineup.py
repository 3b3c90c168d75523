"""From what the user typed to contestants: their kinds, names and files."""

from __future__ import annotations

import glob
import importlib.machinery
import importlib.util
import json
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Final

from quacks_engine.text.refusals import echo
from quacks_mcp.arena.entrant_files import Bundle, files_named, marks_of, module_files, with_imports
from quacks_mcp.arena.entrants.arguments import split_call, write_arguments
from quacks_mcp.arena.entrants.naming import LONGEST_STEM, named
from quacks_mcp.arena.entrants.prompts import neutral_prompt, read_prompt
from quacks_mcp.arena.entrants.submissions import submissions_in
from quacks_mcp.arena.errors import TournamentError, guess
from quacks_mcp.arena.plan import BROKEN, BUILT_IN, COMMAND, MODEL, PYTHON, Contestant
from quacks_mcp.arena.settings import HOW_MANY, MOST_ENTRANTS, Entrant, Tournament
from quacks_strategy import BOTS

MOVE_SECONDS: Final = {PYTHON: 10.0, COMMAND: 60.0, MODEL: 600.0}
_SETTINGS_FOR: Final = {"prompt": [MODEL], "max_tokens": [MODEL], "aids": [COMMAND, MODEL]}
_SCRIPT: Final = re.compile(r".+\.(py|js|mjs|cjs|ts|rb|sh|jar|go|lua|pl|php|jl)")
_INTERPRETER: Final = re.compile(r"\{python\}|python[\d.]*|node|ruby|bash|sh|lua|perl|php|julia")
_PYTHON: Final = re.compile(
    r"(?P<file>.+\.[pP][yY])(?::(?P<name>\w+))?|(?P<module>\w+(?:\.\w+)*):(?P<member>\w+)"
)

Found = tuple[str, tuple[str, ...], Path, set[Path]]  # a name, the target, the root and the code


def contestants_of(
    tournament: Tournament, say: Callable[[str], None] = lambda _: None
) -> tuple[Contestant, ...]:
    """Those that plainly cannot start are of the kind `BROKEN`, so that all can be listed at once."""
    contestants = []
    for place, given in enumerate([*tournament.agents, *tournament.against]):
        entrants = list(_entrants_in(given, say))
        if len(entrants) > 1 and place >= len(tournament.agents):
            raise TournamentError(f"against: {given.agent} is {len(entrants)} bots. Name one for each seat.")
        for entrant, label, trouble in entrants:
            try:
                if trouble:
                    raise TournamentError(trouble)
                contestant = _contestant(entrant, tournament)
            except TournamentError as error:
                path = Path(split_call(entrant.agent)[0].partition(".py:")[0])
                where = Bundle(os.path.abspath(_home(entrant) / path.parent))
                contestant = Contestant(path.stem, entrant.agent, BROKEN, (str(error),), 0.0, where)
            label = (label or contestant.name)[:LONGEST_STEM] if entrant.name is None else entrant.name
            contestants.append(replace(contestant, label=label, named=entrant.name is not None))
            if len(contestants) > MOST_ENTRANTS:
                raise TournamentError(f"{HOW_MANY} With {given.agent[:200]} there are more.")
    for warning in _idle_settings(tournament, {contestant.kind for contestant in contestants}):
        say(warning)
    return named(contestants)


def _idle_settings(tournament: Tournament, kinds: set[str]) -> Iterator[str]:
    """They are not refused, since one file may serve runs with other agents."""
    for key, users in _SETTINGS_FOR.items():
        given = getattr(tournament, key) != Tournament.model_fields[key].default
        if given and not kinds & {*users, BROKEN}:
            yield f"{key} has no effect: it is for {': and '.join(users)}: entrants, and there is none."
    for entrant in [*tournament.agents, *tournament.against]:
        for key in ("prompt", "model_settings", "move_seconds", "files"):
            if getattr(entrant, key) and entrant.agent.lower() in BOTS:
                yield f"{key} has no effect on {entrant.agent}, which is built in."


def _home(entrant: Entrant) -> Path:
    return Path(os.path.abspath(entrant.folder or ""))


def _entrants_in(entrant: Entrant, say: Callable[[str], None]) -> Iterator[tuple[Entrant, str, str]]:
    """Those of a folder or a pattern, or just itself; each with any name that it brings, and any trouble."""
    agent, home = entrant.agent, _home(entrant)
    typed = os.path.expanduser(agent)
    pattern, colon, member = typed.partition(".py:")
    pattern, member = (f"{pattern}.py", f":{member}") if colon else (typed, "")
    if agent.lower() in BOTS or agent.lower().startswith((f"{COMMAND}:", f"{MODEL}:")):
        yield entrant, "", ""
    elif os.path.isdir(home / typed):
        if entrant.name is not None:
            raise TournamentError(
                f"agents.name: {agent} is a folder, whose bots are named after their files."
            )
        try:
            found, passed_over = submissions_in(home / typed)
        except (TournamentError, OSError) as error:
            raise TournamentError(f"Cannot enter the folder {agent}: {error}") from None
        if not found:
            raise TournamentError(f"The folder {agent} holds no bot: no Python class with a choose method.")
        if passed_over:
            say(f"No bot is in {', '.join([Path(agent, path).as_posix() for path in passed_over])}.")
        for name, path, bot, trouble in found:
            text = Path(agent, path).as_posix() + (f":{bot}" if bot else "")
            yield entrant.model_copy(update={"agent": text}), name, trouble
    elif "*" in pattern and (matches := sorted(glob.glob(pattern, root_dir=home))):
        for match in matches:
            yield entrant.model_copy(update={"agent": Path(match).as_posix() + member}), "", ""
    else:
        yield entrant, "", ""


def _contestant(entrant: Entrant, tournament: Tournament) -> Contestant:
    home = _home(entrant)
    prefix, _, rest = entrant.agent.partition(":")
    kind = prefix.lower() if prefix.lower() in (COMMAND, MODEL) else PYTHON
    agent, typed = split_call(entrant.agent) if kind == PYTHON else (f"{kind}:{rest}", "")
    arguments = write_arguments(typed, entrant.arguments)
    if arguments and (kind != PYTHON or agent.lower() in BOTS):
        raise TournamentError(
            "Only a Python class takes arguments. A command's are among its words, and a model has model_settings."
        )
    if agent.lower() in BOTS:
        return Contestant(agent.lower(), agent.lower(), BUILT_IN, (agent.lower(),), 0.0, Bundle())
    for key in ("prompt", "model_settings"):
        if getattr(entrant, key) and kind != MODEL:
            raise TournamentError(f"agents.{key}: this is for llm: entrants, and {echo(agent)} is none.")
    if re.search(r'"(extra_headers|api[_-]?key|authorization)":', json.dumps(entrant.model_settings).lower()):
        raise TournamentError(
            "agents.model_settings: these are saved with the results, so they may hold no key or header. "
            "Use the provider's environment variable, or build the model in a file: llm:my_model.py:model."
        )
    if not os.path.isdir(home):
        raise TournamentError(f"agents.folder: there is no folder {str(home)[:300]}.")
    find = {COMMAND: _command, MODEL: _model, PYTHON: _python}[kind]
    name, target, root, code = find(agent if kind == PYTHON else rest.strip(), home)
    declared = _data_files(entrant.files, home)
    data = files_named(root, code, arguments) - declared
    prompt_file = home / entrant.prompt if entrant.prompt else tournament.prompt if kind == MODEL else None
    prompt = read_prompt(prompt_file) if prompt_file else neutral_prompt(tournament.aids)
    return Contestant(
        name,
        f"{agent}({', '.join(arguments)})" if arguments else agent,
        kind,
        target,
        entrant.move_seconds or (tournament.move_seconds if kind != MODEL else None) or MOVE_SECONDS[kind],
        Bundle.gather(root, code | declared, data),
        entrant.model_settings,
        arguments=arguments,
        reads=marks_of(root, code, data),
        prompt=prompt if kind == MODEL else "",
        prompt_file=str(prompt_file or ""),
    )


def _python(agent: str, home: Path) -> Found:
    read = _PYTHON.fullmatch(agent)
    if read is None:
        raise TournamentError(
            f"{echo(agent)} is not an agent.{guess(agent, BOTS)} Give a built-in bot ({', '.join(BOTS)}), "
            "my_bot.py:MyBot, a folder of bots, cmd:COMMAND or llm:PROVIDER:MODEL."
        )
    if read["file"]:
        file = Path(os.path.abspath(home / os.path.expanduser(read["file"])))
        if not os.path.isfile(file):
            raise TournamentError(f"There is no file {str(file)[:300]}.")
        code = with_imports(file.parent, [file])
        return read["name"] or file.stem, (file.name, read["name"] or ""), file.parent, code
    module, top = read["module"], read["module"].partition(".")[0]
    spec = importlib.machinery.PathFinder.find_spec(top, [str(home), *sys.path])
    spec = spec or (None if top == "__main__" else importlib.util.find_spec(top))
    if spec is None:
        hint = f" For a language model, write llm:{agent}." if "." not in module else ""
        raise TournamentError(f"No module {echo(module)} is installed or lies in {home}.{hint}")
    package = Path(next(iter(spec.submodule_search_locations or []), spec.origin or ""))
    root = package.parent
    # An installed package's neighbours are libraries, and no part of the bot.
    code = with_imports(root, module_files(root, module), root if root == home else package)
    return read["member"], (module, read["member"]), root, code


def _command(line: str, home: Path) -> Found:
    try:
        words = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError as error:
        raise TournamentError(f"Cannot read the command {echo(line)}: {str(error).lower()}.") from None
    if not words:
        raise TournamentError('cmd: needs a command, such as "cmd:python my_agent.py".')
    program, first, second = [*words, "", ""][:3]
    if _INTERPRETER.fullmatch(os.path.basename(program)):
        if first == "-m" and re.fullmatch(r"\w+(\.\w+)*", second):
            code = with_imports(home, module_files(home, f"{second}.__main__"))
            return second.rpartition(".")[2], tuple(words), home, code
        # Otherwise a slip of the keys would be scored as a forfeit of every game.
        if _SCRIPT.fullmatch(first) and not first.startswith("-") and not os.path.isfile(home / first):
            raise TournamentError(f"There is no file {os.path.abspath(home / first)[:300]}.")
    named = [word for word in words[1:] if _SCRIPT.fullmatch(word)] + [program] * ("/" in program)
    name = Path([*named, program][0]).stem or "agent"
    written = next((word for word in named if os.path.isfile(home / word)), None)
    if written is None:
        return name, tuple(words), home, set()
    script = Path(os.path.abspath(home / written))
    if os.path.isabs(written) and script.is_relative_to(home):  # so that a copy of the folder can stand in
        words[words.index(written)] = os.path.join(os.curdir, script.relative_to(home))
    return (
        name,
        tuple(words),
        home,
        with_imports(script.parent, [script]) if script.suffix == ".py" else {script},
    )


def _model(model: str, home: Path) -> Found:
    if re.fullmatch(r".+\.py:\w+", model):
        _, target, root, code = _python(model, home)
        return Path(target[0]).stem if target[1] == "model" else target[1], target, root, code
    provider, _, name = model.partition(":")
    if not provider or not name:
        raise TournamentError(f"Write a language model as llm:PROVIDER:MODEL, not {echo('llm:' + model)}.")
    return name.rpartition("/")[2] or name, (f"{provider.lower()}:{name}",), home, set()


def _data_files(patterns: list[str], home: Path) -> set[Path]:
    files: set[Path] = set()
    for pattern in patterns:
        matches = [home / match for match in glob.glob(pattern, root_dir=home, recursive=True)]
        found = {Path(os.path.abspath(match)) for match in matches if match.is_file()}
        if not found:
            raise TournamentError(f"agents.files: no file in {home} matches {echo(pattern)}.")
        files |= found
    return files
