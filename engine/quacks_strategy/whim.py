"""Chance for bots. It follows from the view alone, so bots need no state and games repeat exactly."""

from __future__ import annotations

from hashlib import blake2b

from quacks_engine.view import View


def pick(view: View, count: int) -> int:
    """A number below `count`, as good as uniform over different positions."""
    seats = [(seat.score, seat.rubies, seat.droplet, seat.pot, seat.bag) for seat in [view, *view.rivals]]
    facts = repr(
        (view.seat, view.round, view.cards_seen, view.step, view.tubes, view.flask, view.aside, seats)
    )
    return int.from_bytes(blake2b(facts.encode(), digest_size=8).digest(), "little") % count
