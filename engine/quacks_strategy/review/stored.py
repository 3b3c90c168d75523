"""Review of a record's plain data, for a worker process."""

from __future__ import annotations

from quacks_engine import Record
from quacks_strategy.review.judge import AssumedMove, Review, review
from quacks_strategy.review.report import Data, summary


def review_round(stored: Data, seat: int, round_: int, assumed: list[AssumedMove]) -> Review:
    return review(Record.from_data(stored), seat, [round_], assumed)


def sum_up(stored: Data, seat: int, found: Review, top: int) -> Data:
    return summary(Record.from_data(stored), seat, found, top)
