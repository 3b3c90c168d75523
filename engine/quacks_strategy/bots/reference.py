"""The reference bots that others are measured against. They must not be improved.

`steady` and `expert` follow policies published by the quacks-elixir project (xylophonehero/quacks-elixir).
"""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine.books import BOOKS
from quacks_engine.brew import Brew
from quacks_engine.chips import BLACK, BLACK1, KNOWN_CHIPS, PURPLE, WHITE3, YELLOW1, Chip, chip_named
from quacks_engine.effect import Card
from quacks_engine.moves import DRAW, FLASK, STOP, Move, buy, choose, spend_rubies
from quacks_engine.phases import LAST_ROUND
from quacks_engine.rewards import NOTHING, Option, Reward
from quacks_engine.shop import baskets
from quacks_engine.track import COINS, LAST_SPACE, POINTS, RUBY
from quacks_engine.view import View
from quacks_strategy.bots.compiling import mypyc_attr
from quacks_strategy.bots.random_pick import pick

_COIN_WEIGHT: Final = [0.0, 1.301, 1.394, 1.172, 1.277, 1.275, 0.439, 0.727, 0.107, 0.639]  # by round
_RUBY_WORTH: Final = 1.424
_STEADY_RISK: Final = [0, 60, 55, 50, 45, 30, 25, 15, 15, 10]  # per cent, by round
_SET_1_PRICES: Final = {
    chip: price for book in BOOKS.values() if book.set <= 1 for chip, price in book.prices().items()
}


class Taste:
    """How a bot scores chips in the shop."""

    def __init__(self, colours: dict[str, float], sizes: dict[int, float], purple_from: int) -> None:
        self.colours = colours
        self.sizes = sizes
        self.purple_from = purple_from

    def score(self, chip: Chip, round_: int, owns_black: bool) -> float:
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
)  # fmt: skip
_STEADY_TASTE: Final = Taste(
    {"black": 3.0, "purple": 3.0, "red": 1.2, "blue": 1.1, "orange": 1.0, "green": 0.8, "yellow": 0.8},
    {1: 1.0, 2: 1.7, 4: 3.2},
    3,
)


@lru_cache(maxsize=8192)
def _best_basket(
    taste: Taste, round_: int, owns_black: bool, coins: int, prices: tuple[tuple[Chip, int], ...]
) -> Move:
    best, best_score = buy(), 0.0
    for basket in baskets(dict(prices), coins):
        score = sum(
            [taste.score(chip, round_, owns_black) for chip in basket], 0.5 if len(basket) == 2 else 0.0
        )
        if score > best_score:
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
        if view.can_draw and (self._draws(view, None) or not view.can_stop):
            return DRAW
        kind = view.kind
        if kind == "brew":
            return FLASK if self._flasks(view) else STOP
        if kind == "buy":
            prices = tuple(view.prices.items())
            return _best_basket(self._taste, view.round, view.owns(BLACK1) > 0, view.coins, prices)
        if kind == "rubies":
            return self._rubies(view)
        return choose(self._choice(view))

    def _flasks(self, view: View) -> bool:
        if not view.can_flask or (view.pot[-1] is not WHITE3 and view.round != LAST_ROUND):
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
        ahead = _Lookahead(brew, view.round)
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
        return self._by_card(view, options) if isinstance(source, Card) else _worthiest(options, view.round)

    def _by_card(self, view: View, options: list[Option]) -> str:
        return _worthiest(options, view.round)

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
        behind = -view.lead * (2 if round_ == LAST_ROUND else 1)
        return risk <= (_STEADY_RISK[round_] + (-10 if behind < -10 else 10 if behind > 10 else behind)) / 100

    def _by_card(self, view: View, options: list[Option]) -> str:
        if not any([option.reward.rubies < 0 or option.reward.rats < 0 for option in options]):
            options = [option for option in options if option.reward != NOTHING]
        return options[pick(view, len(options))].id


def _worthiest(options: list[Option], round_: int) -> str:
    return max(options, key=lambda option: _worth(option.reward, round_)).id


def _worth(reward: Reward, round_: int) -> float:
    coin = _COIN_WEIGHT[round_]
    spaces = reward.rats + reward.spaces + reward.droplet * (10 - round_) / 2
    worth = reward.points + _RUBY_WORTH * reward.rubies + (coin + 0.2) * spaces
    for chip in reward.chips:
        worth += coin * _SET_1_PRICES[chip]
    for chip in reward.from_bag + reward.from_pot:
        worth += max(9 - round_, 1) / 2 if chip.white else -coin * _SET_1_PRICES[chip]
    return worth


def _end_values(round_: int, exploded: bool) -> list[float]:
    """What ending is worth, by the space of the last chip."""
    coin = _COIN_WEIGHT[round_] if not exploded or round_ <= 7 else 0.0
    point = 1.0 if not exploded or round_ > 7 else 0.0
    return [coin * COINS[s] + point * POINTS[s] + _RUBY_WORTH * RUBY[s] for s in range(1, LAST_SPACE + 2)]


_STOP_VALUES: Final = [_end_values(round_, False) for round_ in range(LAST_ROUND + 1)]
_EXPLODED_VALUES: Final = [_end_values(round_, True) for round_ in range(LAST_ROUND + 1)]
# Three whites, then the coloured chips by value.
_MOVES: Final = [1, 2, 3, *sorted({chip.value for chip in KNOWN_CHIPS if not chip.white})]


class _Lookahead:
    def __init__(self, brew: Brew, round_: int) -> None:
        self.stop = _STOP_VALUES[round_]
        self.exploded = _EXPLODED_VALUES[round_]
        self.counts = [0] * len(_MOVES)
        for chip in KNOWN_CHIPS:
            self.counts[_MOVES.index(chip.value, 0 if chip.white else 3)] += brew.bag[chip.index]

    def draw(self, position: int, room: int, size: int, depth: int) -> float:
        total = 0.0
        counts = self.counts
        for kind in range(len(_MOVES)):
            count = counts[kind]
            if not count:
                continue
            move = _MOVES[kind]
            landed = min(position + move, LAST_SPACE)
            left = room - move if kind < 3 else room
            if kind < 3 and left < 0:
                total += count * self.exploded[landed]
                continue
            value = self.stop[landed]
            if depth > 1 and size > 1 and landed < LAST_SPACE:
                counts[kind] = count - 1
                value = max(value, self.draw(landed, left, size - 1, depth - 1))
                counts[kind] = count
            total += count * value
        return total / size
