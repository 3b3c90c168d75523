"""Games between copies of `master`, noted round by round."""

from __future__ import annotations

import random
from typing import Final, TypeVar

import numpy as np

from quacks_engine.chips import Chip
from quacks_engine.dealer import Dealer
from quacks_engine.events import TABLE
from quacks_engine.game import Game
from quacks_engine.loop import advance
from quacks_engine.moves import Move
from quacks_engine.options import HOUSE_RULES, Options
from quacks_engine.player import Player
from quacks_engine.steps.brewing import DRAWING, TURN
from quacks_engine.steps.step import CHANCE
from quacks_engine.supply import LAST_ROUND
from quacks_engine.view import View
from quacks_strategy.bots.master import PLAY, Master
from quacks_strategy.payout.phases import stage_of
from quacks_strategy.search.analysis import GLANCE, analyze
from quacks_strategy.search.opening import has_opening, opening_of
from quacks_strategy.value.inputs import CARDS, Array, row_of, setting_of
from quacks_strategy.value.network import STAGES, Network
from quacks_training.exploration import Nudges
from quacks_training.luck import Luck

_T = TypeVar("_T")

# How often each is played.
_BOOKS: Final = {"1": 33, "2": 8, "3": 9, "4": 28, "random": 22}
_SEATS: Final = {2: 30, 3: 10, 4: 60, 5: 18}
_BOXES: Final = {
    ("5", "herb_witches"): 20,
    ("6", "herb_witches"): 20,
    ("random", "herb_witches"): 10,
    ("1", "herb_witches"): 4,
    ("random", "alchemists"): 18,
    ("1", "alchemists"): 4,
    ("random", "herb_witches alchemists"): 22,
    ("random", "alchemist_cards"): 2,
}
_HOUSE_RULE: Final = 0.03  # each
_ANY_PATIENT: Final = 0.7  # of picks are made by lot
_FORECAST: Final = 0.08  # of decisions


def play(network: Network, seeds: list[str], expanded: bool, exploring: bool) -> dict[int, dict[str, Array]]:
    """By the number of seats: arrays whose first axis is the game. Without `exploring`, forecasts are noted."""
    played: dict[int, list[dict[str, Array]]] = {}
    for seed in seeds:
        game = _Match(network, seed, expanded, exploring).play()
        played.setdefault(game["wins"].size, []).append(game)
    return {
        seats: {name: np.stack([game[name] for game in games]) for name in games[0]}
        for seats, games in sorted(played.items())
    }


def _weighted(rng: random.Random, weights: dict[_T, int]) -> _T:
    return rng.choices(list(weights), list(weights.values()))[0]


def random_game(rng: random.Random, expanded: bool) -> Game:
    books, boxes = _weighted(rng, _BOXES) if expanded else (_weighted(rng, _BOOKS), "")
    options = Options(
        books,
        test_tubes=rng.random() < (0.2 if books == "1" else 0.1),
        fortune_cards=rng.random() > 0.04,
        house_rules=[rule for rule in HOUSE_RULES if rng.random() < _HOUSE_RULE],
        expansions=boxes.split(),
    )
    seats = _weighted(rng, {n: weight for n, weight in _SEATS.items() if n <= options.content.most_seats})
    return Game([f"Seat {seat}" for seat in range(seats)], options, events=False)


class _Match:
    """One game. It also sits in every seat, to note what `master` buys and expects."""

    def __init__(self, network: Network, seed: str, expanded: bool, exploring: bool) -> None:
        self._network = network
        self._master = Master(GLANCE if exploring else PLAY, network)
        self._rng = random.Random(seed)
        self._game = random_game(self._rng, expanded)
        self._dealer = Dealer(seed)
        self._exploring = exploring
        self._purchases: dict[int, tuple[int, tuple[Chip, ...]]] = {}  # each seat's last coins and chips
        self._forecasts: Array = np.full((LAST_ROUND, len(self._game.players), STAGES, 2), np.nan, np.float32)

    def choose(self, view: View) -> Move:
        move = self._master.choose(view)
        if move.kind == "buy":
            self._purchases[view.seat] = (view.coins, move.chips)
        stage, rivals = stage_of(self._game), [other for other in self._game.order if other.seat != view.seat]
        is_open = view.round < LAST_ROUND or not stage or any([rival.brew.is_brewing() for rival in rivals])
        if not self._exploring and is_open and self._rng.random() < _FORECAST:
            best = analyze(view, PLAY, self._network)[0]
            self._forecasts[view.round - 1, view.seat, stage] = best.win_chance, best.expected_score
        return move

    def _set_up(self) -> None:
        """The lots, and each seat's patient."""
        game = self._game
        while game.round == 0:
            game.deal(TABLE, self._dealer.outcome(game, TABLE))
        for player in game.order:
            if game.phase == 0 and player.steps:
                by_lot = self._exploring and self._rng.random() < _ANY_PATIENT
                view = View(game, player.seat)
                game.play(player.seat, self._rng.choice(view.legal_moves()) if by_lot else self.choose(view))

    def play(self) -> dict[str, Array]:
        self._set_up()
        game, setting = self._game, setting_of(self._game)
        nudges = Nudges(self._rng, game) if self._exploring else None
        starts: list[list[list[int]]] = []
        ends: list[list[list[int]]] = []
        luck = [Luck(game) for _ in range(LAST_ROUND)]
        while not game.over:
            if game.round > len(starts):
                ends.append([row_of(player, setting) for player in game.players])
                if nudges is not None and game.steps:
                    for player in game.players:
                        nudges.apply(player, self._purchases.get(player.seat))
                self._purchases = {}
                starts.append([row_of(player, setting) for player in game.players])
            if game.steps:
                game.deal(TABLE, self._dealer.outcome(game, TABLE))
            else:
                for player in game.order:
                    self._deal(player, luck[game.round - 1])
                    if game.round > len(starts):
                        break
            if game.round == len(starts) and not any([_is_dealing(player) for player in game.order]):
                advance(game, None, [self] * len(game.players))
        ends.append([row_of(player, setting) for player in game.players])
        winners, seen = game.winners(), game.cards_seen
        noted: dict[str, Array] = {
            "starts": np.array(starts, np.int16),
            "ends": np.array(ends[1:], np.int16),
            "on": setting.on.astype(np.int8),
            "in_box": setting.in_box.astype(np.int16),
            "deck": np.array([card in game.content.cards for card in CARDS], np.int8),
            "turned": np.array([seen.index(card) + 1 if card in seen else 0 for card in CARDS], np.int8),
            "luck": np.array([each.surprises for each in luck], np.float16),
            "wins": np.array(
                [(player.seat in winners) / len(winners) for player in game.players], np.float32
            ),
        }
        return noted if self._exploring else noted | {"forecasts": self._forecasts}

    def _deal(self, player: Player, luck: Luck) -> None:
        """Deal this seat's chance, noting its luck, and let it answer what follows, up to its next draw."""
        game, seat, round_ = self._game, player.seat, self._game.round
        while game.round == round_ and (step := player.pending()) is not None and step is not TURN:
            if step.kind != CHANCE:
                game.play(seat, self.choose(View(game, seat)))
                continue
            outcome = self._dealer.outcome(game, seat)
            scores = None
            if step is DRAWING and has_opening(game, seat):
                scores = opening_of(self._network, game, seat).scores_after_draw(player.brew)
            luck.note(seat, outcome, scores)
            game.deal(seat, outcome)


def _is_dealing(player: Player) -> bool:
    step = player.pending()
    return step is not None and step is not TURN
