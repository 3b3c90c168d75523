"""Bots and advice. Everything here decides from one seat's view."""

from quacks_strategy.bots import BOTS
from quacks_strategy.yardsticks import Expert, Random, Steady

__all__ = ["BOTS", "Expert", "Random", "Steady"]
