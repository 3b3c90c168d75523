"""Bots and advice. Everything here decides from one seat's view."""

from quacks_strategy.bots.reference import Expert, Random, Steady
from quacks_strategy.bots.registry import BOTS

__all__ = ["BOTS", "Expert", "Random", "Steady"]
