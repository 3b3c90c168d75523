"""A played game, judged: each decision against the others of its position, and each draw against the bag."""

from quacks_strategy.review.curve import win_curves
from quacks_strategy.review.judge import Fluke, Mistake, Review, review

__all__ = ["Fluke", "Mistake", "Review", "review", "win_curves"]
