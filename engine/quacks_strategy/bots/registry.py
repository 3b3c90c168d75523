"""The built-in bots, by name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from quacks_engine.bot import Bot
from quacks_strategy.bots.reference import Expert, Random, Steady


def _adept() -> Bot:
    from quacks_strategy.bots.adept import Adept

    return Adept()


def _master() -> Bot:
    from quacks_strategy.bots.master import Master  # numpy and the weights would slow every start-up

    return Master()


BOTS: Final[dict[str, Callable[[], Bot]]] = {
    "random": Random,
    "steady": Steady,
    "expert": Expert,
    "adept": _adept,
    "master": _master,
}
DEFAULT_BOT: Final = "master"
