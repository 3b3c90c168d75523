"""The process in which a user's bot runs.

It follows the game from the record's steps, as a spectator would: the seed and secret stirs never get here.
"""

from __future__ import annotations

import faulthandler
import inspect
import random
import signal
import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from quacks_engine import Bot, Game, Move, Options, View
from quacks_engine.formats.record import apply_entry, read_entry
from quacks_engine.text.refusals import echo
from quacks_mcp.arena.child import serve
from quacks_mcp.arena.entrants.loading import LAST_WORDS, describe, load_module
from quacks_mcp.arena.errors import Foul

_read_entry = lru_cache(maxsize=8192)(read_entry)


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

    def load(self, folder: str, source: str, name: str) -> None:
        self.make = _find_bot(load_module(folder, source), source, name)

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
            apply_entry(self.game, _read_entry(step))
        assert self.bot is not None
        move: object = self.bot.choose(self.view)
        if not isinstance(move, Move):
            raise Foul("illegal", f"choose returned {echo(repr(move))}, not one of view.legal_moves()")
        return repr(move)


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
    offer = " or ".join([f"{source}:{key}" for key in bots])
    advice = f"write {offer}" if bots else "it has no class with a choose method"
    raise Foul("error", f"{source} has no {name}; {advice}" if name else f"name the bot's class; {advice}")


def main() -> None:
    with Path(sys.argv[1], LAST_WORDS).open("wb") as last_words:
        faulthandler.enable(last_words, all_threads=False)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGTERM, last_words, all_threads=False, chain=True)
        serve(Host().answer, sys.argv[1])


if __name__ == "__main__":
    main()
