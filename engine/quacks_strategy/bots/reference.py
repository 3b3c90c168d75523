"""The reference bots that others are measured against. They must not be improved.

`steady` and `expert` follow policies published by the quacks-elixir project (xylophonehero/quacks-elixir).
Those say nothing of the expansions, for which `expansions` extends them.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import BLACK, BLACK1, PURPLE, WHITE3, YELLOW1, Chip, chip_named
from quacks_engine.effect import Card
from quacks_engine.moves import DRAW, FLASK, STOP, Move, buy, choose, spend_rubies
from quacks_engine.rewards import NOTHING, Option, Reward
from quacks_engine.shop import baskets
from quacks_engine.supply import LAST_ROUND
from quacks_engine.view import View
from quacks_strategy.bots import expansions
from quacks_strategy.bots.compiling import mypyc_attr
from quacks_strategy.bots.random_pick import pick
from quacks_strategy.bots.worths import Lookahead, worth

_STEADY_RISK: Final = [0, 60, 55, 50, 45, 30, 25, 15, 15, 10]  # per cent, by round


class Taste:
    """How a bot scores chips in the shop."""

    def __init__(
        self, colours: dict[str, float], sizes: dict[int, float], purple_from: int, a_coin: float
    ) -> None:
        self.colours = colours
        self.sizes = sizes
        self.purple_from = purple_from
        self.a_coin = a_coin  # about what the published scores come to, for the chips that have none

    def score(self, chip: Chip, price: int, round_: int, owns_black: bool) -> float:
        if chip.colour not in self.colours or chip.value not in self.sizes:
            return self.a_coin * price
        score = self.colours[chip.colour] * (self.sizes[chip.value] + 0.05 * round_ * (chip.value - 1))
        if chip.colour == BLACK and owns_black:
            return score - 2
        if chip.colour == PURPLE and (round_ < self.purple_from or round_ == 8):
            return score - 2
        return score - 0.5 if chip is YELLOW1 and round_ >= 7 else score


_EXPERT_TASTE: Final = Taste(
    {"black": 3.773, "blue": 1.711, "purple": 1.678, "red": 1.153, "green": 1.031, "orange": 0.862, "yellow": 0.358},
    {1: 1.272, 2: 1.11, 4: 5.13},
    4,
    0.3,
)  # fmt: skip
_STEADY_TASTE: Final = Taste(
    {"black": 3.0, "purple": 3.0, "red": 1.2, "blue": 1.1, "orange": 1.0, "green": 0.8, "yellow": 0.8},
    {1: 1.0, 2: 1.7, 4: 3.2},
    3,
    0.22,
)


@lru_cache(maxsize=8192)
def _best_basket(
    taste: Taste,
    round_: int,
    owns_black: bool,
    coins: int,
    prices: tuple[tuple[Chip, int], ...],
    most: int,
    lacking: frozenset[str],
) -> Move:
    best, best_score = buy(), 0.0
    price = dict(prices)
    for basket in baskets(price, coins):
        score = sum(
            [taste.score(chip, price[chip], round_, owns_black) for chip in basket],
            0.5 if len(basket) == 2 else 0.0,
        )
        score += len([chip for chip in basket if chip.colour in lacking])
        if score > best_score and len(basket) <= most:
            best, best_score = buy(*basket), score
    return best


@mypyc_attr(allow_interpreted_subclasses=True)
class Random:
    """Picks uniformly among the legal moves."""

    def choose(self, view: View) -> Move:
        moves = view.legal_moves()
        return moves[pick(view, len(moves))]


@mypyc_attr(allow_interpreted_subclasses=True)
class Expert:
    """Looks three draws ahead, taking every coloured chip for a plain move."""

    def __init__(self) -> None:
        self._taste = _EXPERT_TASTE
        self._last_coins_round = 7

    def choose(self, view: View) -> Move:
        action = expansions.action(view) if view.expanded else None
        if action is not None:
            return action
        if view.can_draw and (self._draws(view, None) or not view.can_stop):
            return DRAW
        kind = view.kind
        if kind == "brew":
            if self._flasks(view):
                return FLASK
            return expansions.before_stopping(view) if view.expanded else STOP
        if kind == "buy":
            prices = tuple(view.prices.items())
            return _best_basket(
                self._taste,
                view.round,
                view.owns(BLACK1) > 0,
                view.coins,
                prices,
                view.most_chips,
                expansions.lacking(view),
            )
        if kind == "rubies":
            return self._rubies(view)
        return choose(self._choice(view))

    def _flasks(self, view: View) -> bool:
        if not view.can_flask or ((view.bowl or view.pot)[-1] is not WHITE3 and view.round != LAST_ROUND):
            return False
        brew = view.brew()
        brew.play(FLASK)
        return self._draws(view, brew)

    def _draws(self, view: View, instead: Brew | None) -> bool:
        """Whether it would draw now, or from the brew given `instead`."""
        brew = instead or view.brew()
        if not brew.can_draw():
            return False
        if brew.is_shielded() or not brew.drawn:
            return True
        ahead = Lookahead(brew, view.round)
        return ahead.draw(brew.position, brew.limit - brew.white, brew.size, 3) > ahead.stop[brew.position]

    def _rubies(self, view: View) -> Move:
        best = spend_rubies()
        if view.round > 6:
            refill = spend_rubies(flask=True)
            return refill if not view.flask and refill in view.legal_moves() else best
        for move in view.legal_moves():
            if not move.flask and (move.tubes, move.droplet) > (best.tubes, best.droplet):
                best = move
        return best

    def _choice(self, view: View) -> str:
        source = view.source
        assert source is not None
        if source.id == "explosion":
            return "coins" if view.round <= self._last_coins_round else "points"
        step, options = view.step, view.options
        if step == "offer":
            return self._offer(view, options)
        if step == "permit":
            return "use"
        if source.id == "well_stirred":
            brew = view.brew()
            brew.play(choose("keep"))
            return "keep" if self._draws(view, brew) else "return"
        if source.id in _HABITS:
            return _HABITS[source.id]
        if step == "brew_choice":
            return expansions.in_the_brew(view, options, self._draws(view, view.brew()))
        return self._by_card(view, options) if isinstance(source, Card) else _worthiest(view, options)

    def _by_card(self, view: View, options: list[Option]) -> str:
        return _worthiest(view, options)

    def _offer(self, view: View, options: list[Option]) -> str:
        chips = [chip_named(option.id) for option in options[:-1]]
        coloured = [chip for chip in chips if not chip.white]
        if coloured:
            prices = view.price_list
            return max(coloured, key=lambda chip: (chip.value, prices[chip])).name
        brew = view.brew()
        safe = [chip for chip in chips if not brew.is_brewing() or not brew.would_explode(chip)]
        return safe[-1].name if safe else "none"


_HABITS: Final = {
    "yellow:1": "return",
    "red:2": "place",
    "a_second_chance": "carry_on",
    "droplet_step": "tubes",
}


@mypyc_attr(allow_interpreted_subclasses=True)
class Steady(Expert):
    """Draws up to a risk that falls from round to round, and rises when it is behind."""

    def __init__(self) -> None:
        self._taste = _STEADY_TASTE
        self._last_coins_round = 6

    def _draws(self, view: View, instead: Brew | None) -> bool:
        if instead is not None and not instead.can_draw():
            return False
        risk = view.explode_chance if instead is None else instead.explode_chance()
        if risk == 0.0:
            return True
        round_ = view.round
        if not _STEADY_RISK[round_] - 11 < 100 * risk < _STEADY_RISK[round_] + 11:  # no lead could change it
            return 100 * risk < _STEADY_RISK[round_]
        behind = -view.lead * (2 if round_ == LAST_ROUND else 1)
        return risk <= (_STEADY_RISK[round_] + (-10 if behind < -10 else 10 if behind > 10 else behind)) / 100

    def _by_card(self, view: View, options: list[Option]) -> str:
        if not any([_costs(option.reward) for option in options]):
            options = [option for option in options if option.reward != NOTHING] or options
        return options[pick(view, len(options))].id


def _costs(reward: Reward) -> bool:
    return min(reward.rubies, reward.rats, reward.pot_steps, *[pair[1] for pair in reward.counters]) < 0


def _worthiest(view: View, options: list[Option]) -> str:
    if view.expanded:
        return expansions.worthiest(view, options)
    return max(options, key=lambda option: worth(option.reward, view.round, {})).id
