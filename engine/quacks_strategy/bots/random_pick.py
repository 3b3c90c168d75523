"""Chance for bots. It follows from the view alone, so bots need no state and games repeat exactly."""

from __future__ import annotations

from hashlib import blake2b

from quacks_engine.view import View


def pick(view: View, count: int) -> int:
    """A number below `count`, as good as uniform over different positions."""
    source = view.source
    facts = f"{view.seat} {view.start_player} {view.cards_seen} {view.round} {source and source.id} {count}"
    facts += f" {view.droplet} {view.tubes} {view.flask} {view.shown} {view.aside} {view.white}"
    for seat in [view, *view.rivals]:
        facts += f" {seat.score} {seat.rubies} {seat.spaces}"
    return int.from_bytes(blake2b(facts.encode(), digest_size=8).digest(), "little") % count
