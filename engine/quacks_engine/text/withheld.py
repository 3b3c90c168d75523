"""Why a chip that a player would expect is not on offer.

No effect has to say: its offer is compared with the one that it would make from an open, endless supply.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from quacks_engine import resolver
from quacks_engine.chips import Chip
from quacks_engine.player import Player
from quacks_engine.rewards import Option
from quacks_engine.shop import affordable
from quacks_engine.supply import OPENS_IN
from quacks_engine.text.words import list_chips
from quacks_engine.view import View


def why_withheld(view: View) -> str:
    """What the open choice or the shop lacks, and why. Empty if nothing."""
    if view.kind == "buy":
        return _compare(view, affordable)
    if view.step != "choice":
        return ""
    return _compare(view, lambda player: _chips(resolver.options(player)))


def why_card_withholds(view: View) -> str:
    """The same for the round's card, which asks nothing when it is left with one option."""
    card = view.card
    return "" if card is None else _compare(view, lambda player: _chips(card.options(player, 0)))


def _chips(options: list[Option]) -> list[Chip]:
    return [chip for option in options for chip in option.reward.chips]


def _compare(view: View, offer: Callable[[Player], Iterable[Chip]]) -> str:
    player = view.game().players[view.seat]
    offered, supply = set(offer(player)), player.supply.copy()
    player.supply.unlimited, player.supply.round = True, max(supply.round, *OPENS_IN.values())
    lacking = sorted(set(offer(player)) - offered)
    closed = dict.fromkeys([chip.colour for chip in lacking if not supply.is_open(chip)])
    reasons = [f"No {colour} before round {OPENS_IN[colour]}." for colour in closed]
    if sold_out := [chip for chip in lacking if supply.is_open(chip)]:
        reasons.append(f"Sold out: {list_chips(sold_out)}.")
    return " ".join(reasons)
