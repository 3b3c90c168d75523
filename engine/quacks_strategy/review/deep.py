"""Checking a review's mistakes by playing them out."""

from __future__ import annotations

from quacks_engine import Record
from quacks_strategy.advice import rate
from quacks_strategy.review.moments import find_moment
from quacks_strategy.rollout.second_opinion import SECONDS, second_opinion


def played_out(record: Record, seat: int, moment: str, seconds: float = SECONDS) -> str:
    """What rollouts say of the better move, against the one that was played at a mistake's moment."""
    found = find_moment(record, seat, moment)
    assert found is not None
    assert found.played is not None
    return second_opinion(found.view, [rate(found.view)[0].move, found.played], seconds).verdict
