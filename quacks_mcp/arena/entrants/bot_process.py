"""The process in which a user's bot runs.

It follows the game from the record's steps, as a spectator would: the seed and secret stirs never get here.
"""

from __future__ import annotations

import builtins
import contextlib
import faulthandler
import inspect
import io
import os
import random
import reprlib
import signal
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, Final

from quacks_engine import Bot, Game, Move, Options, Refusal, View
from quacks_engine.formats.record import apply_entry, read_entry
from quacks_engine.moves import check_form
from quacks_mcp.arena.child import EXCUSED, serve
from quacks_mcp.arena.entrant_files import module_files
from quacks_mcp.arena.entrants.arguments import read_arguments
from quacks_mcp.arena.entrants.loading import LAST_WORDS, LONGEST_OUTPUT, describe, load_module
from quacks_mcp.arena.entrants.redaction import redact
from quacks_mcp.arena.errors import Foul

_read_entry = lru_cache(maxsize=8192)(read_entry)
_SCRATCH: Final = sys.argv[-1]
_TAKES: Final = {
    "buy": " buy takes each chip by itself, as a key of view.prices or as chip_named('green1').",
    "choose": " choose takes an option's id: choose(option.id).",
}


class Host:
    """Answers the referee with a move's text, with None for done, or with a `Foul`."""

    make: Callable[[], Bot]
    bot: Bot | None
    game: Game
    view: View

    def answer(self, message: tuple[Any, ...]) -> object:
        try:
            return getattr(self, message[0])(*message[1:])
        except Foul as foul:
            return foul
        except BaseException as error:
            return Foul("exit" if isinstance(error, SystemExit) else "error", *describe(error))

    def hello(self) -> None:
        """Python has started, so the bot's own clock can."""

    def load(self, folder: str, source: str, name: str, arguments: str) -> None:
        if source.lower().endswith(".py"):
            os.chdir(folder)
        with _libraries_excused(folder):
            kind = _find_bot(load_module(folder, source), source, name)

        def make() -> Any:
            # Read afresh, so that a bot which changes a list of its arguments carries nothing to the next game.
            values, keywords = read_arguments(arguments) if arguments else ([], {})
            with _libraries_excused(folder):
                return kind(*values, **keywords)

        self.make = make

    def check(self) -> None:
        if not callable(getattr(self.make(), "choose", None)):
            raise Foul("error", "a bot needs a method choose(self, view) that returns a move")

    def sit(self, names: list[str], options: dict[str, Any], seat: int, luck: int) -> None:
        self.game = Game(names, Options(**options), events=False)
        self.view = View(self.game, seat)
        random.seed(luck)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(luck % 2**32)
        self.bot = self.make()

    def choose(self, steps: list[str]) -> str:
        for step in steps:
            if (game := apply_entry(self.game, _read_entry(step))) is not self.game:  # an exam's position
                self.game, self.view = game, View(game, self.view.seat)
        assert self.bot is not None
        move: object = self.bot.choose(self.view)
        try:
            check_form(move)
        except Refusal:
            hint = _TAKES.get(str(move.kind), "") if isinstance(move, Move) else ""
            raise Foul("illegal", f"choose returned {_as_it_was(move)}, which is not a move.{hint}") from None
        return repr(move)


def _as_it_was(value: object) -> str:
    if isinstance(value, Move):  # a malformed one cannot write itself
        fields = [f"{name}={reprlib.repr(item)}" for name, item in value._asdict().items() if item]
        return f"Move({', '.join(fields)})"
    shown = redact(repr(value))
    shown = shown if len(shown) <= 120 else f"{shown[:120]}..."
    return shown if value is None else f"{' '.join(shown.splitlines())} ({type(value).__name__})"


@contextlib.contextmanager
def _libraries_excused(folder: str) -> Iterator[None]:
    """A large library may take long to import. Only the bot's own code is on the short clock."""
    usual, flag = builtins.__import__, Path(_SCRATCH, EXCUSED)

    def excusing(name: str, *how: Any, **more: Any) -> ModuleType:
        relative = how[3] if len(how) > 3 else more.get("level")
        if relative or name in sys.modules or module_files(Path(folder), name):
            return usual(name, *how, **more)
        flag.touch()
        builtins.__import__ = usual
        try:
            return usual(name, *how, **more)
        finally:
            if builtins.__import__ is usual:  # or else the library has put its own there
                builtins.__import__ = excusing
            flag.unlink(missing_ok=True)

    builtins.__import__ = excusing
    try:
        yield
    finally:
        if builtins.__import__ is excusing:
            builtins.__import__ = usual


class _Output(io.FileIO):
    """The file that the referee empties after each game. A loop that prints must not fill the disk."""

    def write(self, data: Any) -> int:
        if self.tell() <= LONGEST_OUTPUT:
            super().write(data)
        return len(data)


def _find_bot(module: ModuleType, source: str, name: str) -> Any:
    if name and hasattr(module, name):
        found = getattr(module, name)
        if not callable(found):
            raise Foul("error", f"{name} is not a class: each game needs a new bot, so name its class")
        return found
    classes = inspect.getmembers(module, inspect.isclass)
    bots = {
        key: kind for key, kind in classes if kind.__module__ == module.__name__ and hasattr(kind, "choose")
    }
    if not name and len(bots) == 1:
        return next(iter(bots.values()))
    if not name and not bots:
        raise Foul("error", f"{source} has no class with a method choose(self, view)")
    offer = " or ".join([f"{source}:{key}" for key in bots])
    advice = f"write {offer}" if bots else "it has no class with a method choose(self, view)"
    raise Foul("error", f"{source} has no {name}; {advice}" if name else f"name the bot's class; {advice}")


def main() -> None:
    output = _Output(2, "w", closefd=False)
    sys.stderr = io.TextIOWrapper(output, "utf-8", "backslashreplace", write_through=True)
    del sys.argv[1:]  # a bot that reads its command line must not find ours
    with Path(_SCRATCH, LAST_WORDS).open("wb") as last_words:
        faulthandler.enable(last_words, all_threads=False)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGTERM, last_words, all_threads=False, chain=True)
        serve(Host().answer, _SCRATCH)


if __name__ == "__main__":
    main()
