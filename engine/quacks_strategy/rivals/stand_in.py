"""Friends at a real table, of whom little is known. Each is taken to own what the asking seat owns.

That would give them whatever it wins or buys in this round. So a table that knows what it began the round with
sets its friends up with that, and begins their brews. Those are taken as they are given.
"""

from __future__ import annotations

from quacks_engine.brew import Brew
from quacks_engine.chips import STARTING_BAG, by_chip
from quacks_engine.game import Game
from quacks_engine.player import Player
from quacks_engine.round_rules import rules_of
from quacks_engine.track import LAST_SPACE, rats_due
from quacks_strategy.outline.coloured import coloured_in
from quacks_strategy.outline.habits import lay_usual_share
from quacks_strategy.payout.phases import BREWING, STEP_E, next_phase
from quacks_strategy.rivals.forecast import forecast_of


def seated(game: Game, seat: int) -> list[Player]:
    """The players, with a stand-in for each that is not followed."""
    model = _model(game, seat)
    return [player if player.followed else _stand_in(game, player, model) for player in game.players]


def has_shopped(game: Game, player: Player) -> bool:
    return next_phase(game, player) > STEP_E and not player.coins


def yet_to_shop(game: Game, seat: int) -> list[bool]:
    """By seat, whether its bag has this round's purchases to come. A copied bag is as its model's."""
    model = _model(game, seat)
    return [game.phase >= BREWING and _is_to_shop(game, player, model) for player in game.players]


def _is_to_shop(game: Game, player: Player, model: Player) -> bool:
    if player.followed:
        return not has_shopped(game, player)
    return player.coins > 0 if player.brew.is_brewing() else not has_shopped(game, model)


def _model(game: Game, seat: int) -> Player:
    return game.players[seat] if game.players[seat].followed else game.order[0]


def _has_bought(known: Brew) -> bool:
    return any([n > STARTING_BAG.count(chip) for chip, n in by_chip(known.bag).items() if not chip.white])


def _bag_like(model: Brew, known: Brew) -> list[int]:
    bag = model.owned()
    for chip in model.kept:
        bag[chip.index] += 1
    for chip in known.pot:
        bag[chip.index] = max(bag[chip.index], known.pot.count(chip))
    return bag


def _stand_in(game: Game, friend: Player, model: Player) -> Player:
    """The friend's score is taken to be from before this round's brew."""
    known = friend.brew
    bag = known.owned() if known.is_brewing() or _has_bought(known) else _bag_like(model.brew, known)
    rules = known.rules if rules_of(friend).setup.own else model.brew.rules  # with a patient
    brew = Brew(rules, bag, sum(bag), True, friend.seat)
    counters = model.brew.counters if game.phase < BREWING else model.brew.opening.counters
    brew.counters = counters | known.counters
    player = Player(friend.seat, friend.name, False, brew, game.supply)
    player.score = friend.score
    if known.is_brewing():
        player.rubies, player.droplet = friend.rubies, friend.droplet
        player.tubes, player.rats = friend.tubes, friend.rats
    else:
        player.rubies = model.rubies if game.phase <= BREWING else min(model.rubies, 1)
        # What the model has won since it brewed is left out: the friend's own winnings are yet to be counted.
        brewed_from = max(model.brew.start - model.rats, 0) if game.phase > BREWING else model.droplet
        player.droplet = friend.droplet or min(model.droplet, brewed_from)
        player.tubes = model.tubes
        if game.round > 1:
            player.rats = rats_due(friend.score, max([other.score for other in game.players]))
    if game.phase < BREWING:
        player.steps = model.steps.copy()  # what the card offers, it offers the friend too
        return player
    brew.begin(player.rat_stone())
    # A pot of reported black chips alone does not say where the friend stopped.
    stopped = known.position > min(known.start, friend.rat_stone()) + len(known.pot)
    forecast = forecast_of(brew, game.round)
    likely = min(brew.position + int(forecast.spaces), LAST_SPACE)
    for chip in known.pot:
        brew.remove(chip)
        brew.lay(chip, chip.value, "")
        brew.white += chip.white
    brew.drawn = known.drawn and known.is_brewing()  # with no end told, it is known not to have exploded
    if stopped or known.exploded:
        if known.is_brewing():  # only its end was told, and its chips still pay
            lay_usual_share(brew, min(forecast.coloured / max(coloured_in(brew), 1), 1.0), known.pot)
        brew.position = known.position if stopped else likely
        brew.exploded, brew.drawn = known.exploded, True
        brew.steps.clear()
    return player
