"""The built-in bots, by name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from quacks_engine.bot import Bot
from quacks_strategy.yardsticks import Expert, Random, Steady

BOTS: Final[dict[str, Callable[[], Bot]]] = {"random": Random, "steady": Steady, "expert": Expert}
DEFAULT_BOT: Final = "steady"
