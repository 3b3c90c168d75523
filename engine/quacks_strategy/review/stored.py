"""A review as the plain data that is kept, and the work towards it, in pieces for a worker process."""

from __future__ import annotations

from functools import cache
from hashlib import blake2b
from importlib.resources import files
from typing import Final

from quacks_engine import Record
from quacks_strategy.review.judge import AssumedMove, Review, review
from quacks_strategy.review.report import Data, summary

REVIEW_VERSION: Final = 1
_WORTH_A_PUZZLE: Final = 0.005  # a mistake's weight: half a point, or so


@cache
def weights_mark() -> str:
    """Tells the reviews of one network from those of another."""
    folder = files("quacks_strategy") / "value"
    weights = sorted([file.read_bytes() for file in folder.iterdir() if file.name.endswith(".npz")])
    return blake2b(b"".join(weights), digest_size=6).hexdigest()


def review_round(stored: Data, seat: int, round_: int, assumed: list[AssumedMove], since: int) -> Review:
    return review(Record.from_data(stored), seat, [round_], assumed, since=since)


def sum_up(stored: Data, seat: int, found: Review) -> Data:
    """`summary` lists every mistake. `faults` is what progress counts, and `puzzles` what can be posed, worst first."""
    return {
        "summary": summary(Record.from_data(stored), seat, found, len(found.mistakes)),
        "faults": [
            [each.round, each.kind, round(each.point_cost, 3), round(each.win_cost, 4)]
            for each in found.mistakes
        ],
        "puzzles": [
            [each.moment, each.kind, each.round]
            for each in found.mistakes
            if each.clear and each.weight >= _WORTH_A_PUZZLE
        ],
    }
