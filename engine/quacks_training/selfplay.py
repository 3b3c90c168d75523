"""Games between copies of `master`, noted round by round."""

from __future__ import annotations

import random
from typing import Final

import numpy as np

from quacks_engine import CARDS, TABLE, Dealer, Game, Options, View, advance
from quacks_engine.phases import LAST_ROUND
from quacks_engine.player import Player
from quacks_engine.steps.brewing import DRAWING, TURN
from quacks_engine.steps.step import CHANCE
from quacks_strategy.value.inputs import COLUMNS, Array, row_of, setting_of
from quacks_strategy.value.network import Network
from quacks_training.exploration import Nudges
from quacks_training.fast_master import FastMaster
from quacks_training.luck import Luck

_BOOKS: Final = {"1": 30, "2": 10, "3": 11, "4": 23, "random": 26}
_SEATS: Final = {2: 36, 3: 12, 4: 52}

Games = dict[str, Array]


def play(network: Network, seeds: list[str]) -> dict[int, Games]:
    """By the number of seats: arrays whose first two axes are the game and the round."""
    bot = FastMaster(network)
    played: dict[int, list[Games]] = {}
    for seed in seeds:
        game = _play(bot, seed)
        played.setdefault(game["wins"].size, []).append(game)
    return {
        seats: {name: np.stack([game[name] for game in games]) for name in games[0]}
        for seats, games in sorted(played.items())
    }


def _play(bot: FastMaster, seed: str) -> Games:
    rng = random.Random(seed)
    seats = rng.choices(list(_SEATS), list(_SEATS.values()))[0]
    books = rng.choices(list(_BOOKS), list(_BOOKS.values()))[0]
    tubes = rng.random() < (0.25 if books == "1" else 0.12)
    options = Options(books, test_tubes=tubes, fortune_cards=rng.random() > 0.04)
    game, dealer = Game("ABCD"[:seats], options, events=False), Dealer(seed)
    bots = [bot] * seats
    nudges = Nudges(rng, seats)
    bot.purchases.clear()
    starts: list[list[list[int]]] = []
    ends, settings = [], []
    luck = [Luck(game) for _ in range(LAST_ROUND)]
    while not game.over:
        if game.round > len(starts):
            ends.append([row_of(player) for player in game.players])
            for player in game.players:
                purchase = bot.purchases.pop(player.seat, None)
                if game.steps:
                    nudges.apply(player, purchase)
            starts.append([row_of(player) for player in game.players])
            settings.append(setting_of(game, game.round))
        if game.steps:
            outcome = dealer.outcome(game, TABLE)
            if isinstance(outcome, str) and outcome in CARDS:
                luck[game.round - 1].note_card(outcome)
            game.deal(TABLE, outcome)
        else:
            for player in game.order:
                _deal(game, dealer, player, bot, luck[game.round - 1])
                if game.round > len(starts):
                    break
        if game.round == len(starts) and not any([_is_dealing(player) for player in game.order]):
            advance(game, None, bots)
    ends.append([row_of(player) for player in game.players])
    winners = game.winners()
    return {
        "starts": np.array(starts, np.int16).reshape(LAST_ROUND, seats, COLUMNS),
        "ends": np.array(ends[1:], np.int16),
        "settings": np.array(settings, np.int8),
        "luck": np.array([noted.surprises for noted in luck], np.float16),
        "wins": np.array([(seat in winners) / len(winners) for seat in range(seats)], np.float32),
    }


def _is_dealing(player: Player) -> bool:
    step = player.pending()
    return step is not None and step is not TURN


def _deal(game: Game, dealer: Dealer, player: Player, bot: FastMaster, luck: Luck) -> None:
    """Deal this seat's chance, noting its luck, and let it answer what follows, up to its next draw."""
    round_ = game.round
    while game.round == round_ and (step := player.pending()) is not None and step is not TURN:
        if step.kind != CHANCE:
            game.play(player.seat, bot.choose(View(game, player.seat)))
            continue
        outcome = dealer.draw(player.brew, round_) if step is DRAWING else dealer.outcome(game, player.seat)
        luck.note(player.seat, outcome, bot.scores.pop(player.seat, None))
        game.deal(player.seat, outcome)
