"""The reference bots' play where their published policies are silent: by the same worths, tried on copies."""

from __future__ import annotations

from typing import Final

from quacks_engine import resolver
from quacks_engine.brew import Brew
from quacks_engine.evaluation import pays_both
from quacks_engine.moves import DRAW, STOP, Move, choose
from quacks_engine.patients.essence import EssencePhase, PatientPick, patient_of
from quacks_engine.patients.patient import ESSENCE, NEXT_RATS
from quacks_engine.player import Player
from quacks_engine.rewards import NOTHING, Option, Reward
from quacks_engine.shop import COINS_PER_POINT, RUBIES_PER_POINT, RUBY_PRICE, ruby_price
from quacks_engine.steps.brewing import TURN
from quacks_engine.steps.seat import Choice
from quacks_engine.steps.step import CHANCE
from quacks_engine.supply import LAST_ROUND
from quacks_engine.track import COINS, LAST_SPACE, POINTS
from quacks_engine.view import View
from quacks_engine.witches.witch import PENNIES, POINTS_A_PENNY
from quacks_strategy.bots.worths import COIN_WEIGHT, RUBY_WORTH, Lookahead, worth
from quacks_strategy.outline.coloured import Coloured
from quacks_strategy.outline.habits import chips_named, placing, usual

# Best first, by `expert`'s mean score with each.
_PATIENTS: Final = [
    "witchs_hump", "carrot_nose", "ear_worm", "wing_ears", "chicken_eyes", "vampirism", "forgetfulness", "nervousness",
]  # fmt: skip
_PATIENCE: Final = 0.75  # points that a penny must bring beyond its two, for each round to come
_SPACES_A_POINT: Final = 2.3
_MOST_COINS: Final = 40  # that two chips cost
_NOTICEABLE: Final = 0.01
_NO_COLOURS: Final[frozenset[str]] = frozenset()


def lacking(view: View) -> frozenset[str]:
    """The colours that would add to the seat's essence."""
    if ESSENCE.name not in view.content.counters:
        return _NO_COLOURS
    return frozenset(view.content.colours).difference([chip.colour for chip in view.owned])


def action(view: View) -> Move | None:
    """What comes before the open decision, if anything does."""
    optional = view.optional
    if not optional:
        return None
    if view.kind != "brew":
        gains = [_gain(view, option) for option in optional]
        return choose(optional[gains.index(max(gains))].id) if max(gains) > 0 else None
    brew = view.brew()
    if brew.aside and placing(brew) is None and any([chip.white for chip in brew.aside]):
        rescue = _best_action(view, brew)
        return rescue or (DRAW if view.can_draw else None)  # the pot is lost, so it may as well go far
    option = placing(brew) if brew.aside or not (view.can_draw or view.can_stop) else None
    return None if option is None else choose(option.id)


def before_stopping(view: View) -> Move:
    brew = view.brew()
    option = placing(brew)
    if option is not None:
        return choose(option.id)
    return _best_action(view, brew) or (STOP if view.can_stop else view.legal_moves()[0])


def _best_action(view: View, brew: Brew) -> Move | None:
    best, most = None, _brewing(view, brew) + _NOTICEABLE if view.optional else 0.0
    for option in view.optional:
        value = _after(view, brew, option)
        if value > most:
            best, most = choose(option.id), value
    return best


def in_the_brew(view: View, options: list[Option], would_draw: bool) -> str:
    brew = view.brew()
    if chips_named(options):
        return usual(options, brew)
    if not brew.is_brewing():
        return options[0].id
    source = view.source
    if source is not None and source.draws_more:
        return options[0 if would_draw and not brew.aside else -1].id
    return max(reversed(options), key=lambda option: _after(view, brew, option)).id


def _after(view: View, brew: Brew, option: Option) -> float:
    twin = brew.copy()
    twin.play(choose(option.id))
    outside = Reward(chips=option.reward.chips, rolls=option.reward.rolls)  # a lone brew drops these
    return _brewing(view, twin) + _worth(view, outside)


def _brewing(view: View, brew: Brew) -> float:
    """What a brew is worth: its better end within three draws, and what it has won or still holds."""
    step = brew.steps[-1] if brew.steps else TURN
    if step is not TURN and step.kind != CHANCE:
        return _after(view, brew, brew.options()[0])
    spaces = sum([chip.value for chip in brew.aside])
    if step is not TURN:  # the coloured ones among the chips about to be shown
        spaces += int(min(step.count / brew.size, 1.0) * Coloured(brew).distance)
    position = min(brew.position + spaces, LAST_SPACE)
    room = brew.limit - brew.white - sum([chip.white for chip in brew.aside])
    ahead = Lookahead(brew, view.round)
    if brew.exploded or (room < 0 and any([chip.white for chip in brew.aside])):
        value = ahead.exploded[position]
    elif step is TURN and brew.steps and brew.can_draw():
        value = max(ahead.stop[position], ahead.draw(position, room, brew.size, 3))
    else:
        value = ahead.stop[position]
    return value + brew.points + RUBY_WORTH * brew.rubies + _counters(view, brew)


def _counters(view: View, brew: Brew) -> float:
    space, left = COIN_WEIGHT[view.round] + 0.2, LAST_ROUND - view.round
    total = 0.0
    for counter in view.content.counters.values():
        if counter is PENNIES:
            # Early worths count coins for more than points, so a penny is weighed in spaces too.
            rate = max(_SPACES_A_POINT * space, 1.0) if left else 1.0
            total += brew.have(counter).bit_count() * (POINTS_A_PENNY + _PATIENCE * left) * rate
        else:
            total += brew.have(counter) * space * (1.0 if counter is NEXT_RATS else 0.25)
    return total


def _worth(view: View, reward: Reward) -> float:
    if view.round == LAST_ROUND and view.phase not in ("fortune", "after_rats"):
        return reward.points + reward.rubies / RUBIES_PER_POINT + 0.75 * reward.rolls
    return worth(reward, view.round, view.price_list if reward.chips or reward.from_pot else {})


def worthiest(view: View, options: list[Option]) -> str:
    source = view.source
    if isinstance(source, PatientPick):
        return min([option.id for option in options], key=lambda id_: [*_PATIENTS, id_].index(id_))
    if chips_named(options) and all([option.reward == NOTHING for option in options]):
        return usual(options)
    return max(options, key=lambda option: _gain(view, option)).id


def _gain(view: View, option: Option) -> float:
    """What an option or action after brewing gives, less what it costs."""
    before = view.game().players[view.seat]
    player = before.copy(before.supply.copy())
    resolver.play(player, choose(option.id))
    gain = _worth(view, option.reward) + _standing(view, player) - _standing(view, before)
    if isinstance(view.source, EssencePhase):
        patient, space = patient_of(player), player.brew.have(ESSENCE)
        if patient is not None and (patient.spends or patient.glasses[space].number):
            gain += 0.5 * space * (COIN_WEIGHT[view.round] + 0.2)
    elif player.steps and isinstance(player.steps[-1], Choice) and player.steps[-1] not in before.steps:
        gain += max([_worth(view, later.reward) for later in resolver.options(player)], default=0.0)
    return gain


def _standing(view: View, player: Player) -> float:
    """What rewards do not say: counters, coins that can be spent, a pardon and a discount."""
    round_, space = view.round, player.space()
    last = round_ == LAST_ROUND
    coin = 1 / COINS_PER_POINT if last else COIN_WEIGHT[round_]
    value = _counters(view, player.brew)
    value += player.coins // COINS_PER_POINT if last else coin * min(player.coins, _MOST_COINS)
    if not pays_both(player.brew, round_):
        value -= min(POINTS[space] * (1.0 if last else max(_SPACES_A_POINT * coin, 1.0)), coin * COINS[space])
    if ruby_price(player) < RUBY_PRICE:
        value += (player.rubies - player.rubies // RUBY_PRICE) * _worth(view, Reward(droplet=1))
    return value
