"""Games between copies of `master`, noted round by round."""

from __future__ import annotations

import random
from typing import Final

import numpy as np

from quacks_engine import CARDS, CHIPS, TABLE, Chip, Dealer, Game, Options, Reward, advance
from quacks_engine.brew import Brew
from quacks_engine.brew_steps import DRAWING
from quacks_engine.chips import BLACK1, PURPLE1
from quacks_engine.phases import LAST_ROUND
from quacks_engine.player import Player
from quacks_engine.seat_steps import DIE
from quacks_engine.step import CHANCE
from quacks_strategy.analysis import GLANCE
from quacks_strategy.master import Master
from quacks_strategy.network import COLUMNS, Array, Network, row_of, setting_of

# Luck is noted as surprises: sums that average zero whatever the position and the play. Taking their effect
# off a result leaves its mean as it was, with a fraction of the noise.
_DRAW_SURPRISES: Final = 10
_FACES: Final = {face: _DRAW_SURPRISES + place for place, face in enumerate(DIE)}
_CARDS: Final = {card: _DRAW_SURPRISES + len(DIE) + place for place, card in enumerate(CARDS)}
SURPRISES: Final = _DRAW_SURPRISES + len(DIE) + len(CARDS)

_BOOKS: Final = {"1": 32, "2": 14, "3": 14, "4": 14, "random": 26}
_SEATS: Final = {2: 36, 3: 12, 4: 52}
_COLOURED: Final = [chip for chip in CHIPS if not chip.white]
_NUDGED: Final = 0.3  # of seats, before each round

Games = dict[str, Array]


def play(network: Network, seeds: list[str]) -> dict[int, Games]:
    """By the number of seats: arrays whose first two axes are the game and the round."""
    bot = Master(GLANCE, network)
    played: dict[int, list[Games]] = {}
    for seed in seeds:
        game = _play(bot, seed)
        played.setdefault(game["wins"].size, []).append(game)
    return {
        seats: {name: np.stack([game[name] for game in games]) for name in games[0]}
        for seats, games in sorted(played.items())
    }


def _play(bot: Master, seed: str) -> Games:
    whim = random.Random(seed)
    seats = whim.choices(list(_SEATS), list(_SEATS.values()))[0]
    books = whim.choices(list(_BOOKS), list(_BOOKS.values()))[0]
    tubes = whim.random() < (0.33 if books == "1" else 0.12)
    options = Options(books, test_tubes=tubes, fortune_cards=whim.random() > 0.04)
    game, dealer = Game("ABCD"[:seats], options, events=False), Dealer(seed)
    bots = [bot] * seats
    tastes = [[whim.random() ** 4 / chip.value for chip in _COLOURED] for _ in bots]
    starts: list[list[list[int]]] = []
    ends, settings = [], []
    luck = [[[0.0] * SURPRISES for _ in bots] for _ in range(LAST_ROUND)]
    while not game.over:
        if game.round > len(starts):
            ends.append([row_of(player) for player in game.players])
            for player in game.players:
                if game.steps and whim.random() < _NUDGED:
                    _nudge(player, whim, tastes[player.seat])
            starts.append([row_of(player) for player in game.players])
            settings.append(setting_of(game, game.round))
        if game.steps:
            outcome = dealer.outcome(game, TABLE)
            if outcome in _CARDS:
                for surprises in luck[game.round - 1]:
                    surprises[-len(CARDS) :] = [-1 / len(CARDS)] * len(CARDS)
                    surprises[_CARDS[outcome]] += 1
            game.deal(TABLE, outcome)
            if game.round > len(starts):
                continue
        else:
            for player in game.order:
                _deal(game, dealer, player, luck[game.round - 1][player.seat])
                if game.round > len(starts):
                    break
        advance(game, None, bots)
    ends.append([row_of(player) for player in game.players])
    winners = game.winners()
    return {
        "starts": np.array(starts, np.int16).reshape(LAST_ROUND, seats, COLUMNS),
        "ends": np.array(ends[1:], np.int16),
        "settings": np.array(settings, np.int8),
        "luck": np.array(luck, np.float16),
        "wins": np.array([(seat in winners) / len(winners) for seat in range(seats)], np.float32),
    }


def _deal(game: Game, dealer: Dealer, player: Player, surprises: list[float]) -> None:
    round_ = game.round
    while game.round == round_ and (step := player.pending()) is not None and step.kind == CHANCE:
        if step is DRAWING:
            chip = dealer.draw(player.brew, round_)
            _note_draw(player.brew, chip, surprises)
            game.deal(player.seat, chip)
            continue
        outcome = dealer.outcome(game, player.seat)
        if not isinstance(outcome, Chip):
            for face, (_, sides) in DIE.items():
                surprises[_FACES[face]] += (face == outcome) - sides / 6
        game.deal(player.seat, outcome)


def _note_draw(brew: Brew, chip: Chip, surprises: list[float]) -> None:
    bag, size = brew.bag, brew.size
    whites = bag[0] + bag[1] + bag[2]
    run = (size - whites) / (whites + 1)  # the coloured chips to expect before the next white
    white = chip.white - (bag[0] + 2 * bag[1] + 3 * bag[2]) / size
    coloured = (not chip.white) - (size - whites) / size
    distance = sum([bag[other.index] * other.value for other in _COLOURED]) / size
    blast = brew.would_explode(chip) - brew.dangers() / size
    surprises[0] += white
    surprises[1] += white * run
    surprises[2] += coloured
    surprises[3] += coloured * run
    surprises[4] += (0 if chip.white else chip.value) - distance
    surprises[5] += blast
    surprises[6] += blast * brew.position / 20
    surprises[7] += (chip is BLACK1) - bag[BLACK1.index] / size
    surprises[8] += (chip is PURPLE1) - bag[PURPLE1.index] / size
    surprises[9] += white * run * brew.flask


def _nudge(player: Player, whim: random.Random, taste: list[float]) -> None:
    """Change a seat's belongings between rounds, so that the network also sees what good play avoids."""
    owned = [chip for chip in _COLOURED for _ in range(player.brew.bag[chip.index])]
    kind = whim.random()
    if kind < 0.75:
        count = whim.choice((1, 1, 2))
        lost = whim.sample(owned, min(len(owned), whim.choice((count, count, count - 1))))
        player.gain(Reward(chips=tuple(whim.choices(_COLOURED, taste, k=count)), from_bag=tuple(lost)), "")
    elif kind < 0.85:
        player.rubies = whim.randrange(5)
    elif kind < 0.92:
        player.brew.flask = not player.brew.flask
    elif player.brew.rules.test_tubes and whim.random() < 0.6:
        player.tubes = min(
            max(player.tubes + whim.choice((-2, -1, 1, 2)), 0), player.tubes + player.tubes_left()
        )
    else:
        player.droplet = max(player.droplet + whim.choice((-2, -1, 1, 2)), 0)
