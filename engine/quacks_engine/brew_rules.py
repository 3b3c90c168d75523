"""The rules that hold for one seat's brew, with its effects' hooks sorted by chip."""

from __future__ import annotations

from quacks_engine.brew_hooks import BrewHooks
from quacks_engine.chips import KNOWN_CHIPS, Chip
from quacks_engine.rule import CORE, NORMAL_LIMIT, Rule


class BrewRules:
    """`RoundRules` adds the rest of the round, and sets what is here only a default."""

    def __init__(self, effects: list[BrewHooks], by_colour: dict[str, BrewHooks]) -> None:
        self.seats = 0
        self.limit = NORMAL_LIMIT
        self.rolls = 1  # for each roll that is due
        self.expanded = False
        self.ask_every_action = False
        self.house_rules: tuple[str, ...] = ()
        self.flask_after_explosion = False
        self.test_tubes = False
        self.tubes = 0
        self.droplet_step: Rule = CORE  # asks whether a step goes to the tubes
        self.prices: dict[Chip, int] = {}
        self.receivers: dict[Chip, Rule] = {}  # whose `errand` runs when such a chip is gained
        self.in_play: set[str] = set()  # the ids of all effects, and of those only on offer

        self.brewing = effects
        self.bowl = any([effect.overflows for effect in effects])
        self.keyed = [effect for effect in effects if "key" in effect.hooks]
        self.unkeyed = [effect.id for effect in effects if "key" not in effect.hooks]
        self.beginners = [effect for effect in effects if "on_begin" in effect.hooks]
        self.leavers = [effect for effect in effects if "on_leave" in effect.hooks]
        self.doublers = [effect for effect in effects if "doubles" in effect.hooks]
        self.coverers = [effect for effect in effects if "covers" in effect.hooks]
        self.sparers = [effect for effect in effects if "spares" in effect.hooks]
        self.brew_actors = [effect for effect in effects if "brew_actions" in effect.hooks]
        self.draw_counters = [effect for effect in effects if effect.counts_draws]
        self.shields = [effect for effect in effects if effect.may_shield]
        self.greeters = _by_chip([(effect, effect.greets) for effect in effects])
        self.boosters = _by_chip([(effect, effect.boosts) for effect in effects])
        self.watchers = _by_chip([(effect, effect.watches) for effect in effects])
        acting = {colour: book for colour, book in by_colour.items() if book.acts_when_drawn}
        self.actions: list[BrewHooks | None] = [acting.get(chip.colour) for chip in KNOWN_CHIPS]
        self.plain = [  # the chips that no hook cares about as they are drawn
            not (
                self.draw_counters
                or self.greeters[i]
                or self.boosters[i]
                or self.watchers[i]
                or self.actions[i]
            )
            for i in range(len(KNOWN_CHIPS))
        ]


def _by_chip(interests: list[tuple[BrewHooks, list[Chip]]]) -> list[list[BrewHooks]]:
    found: list[list[BrewHooks]] = [[] for _ in KNOWN_CHIPS]
    for effect, chips in interests:
        for chip in chips:
            found[chip.index].append(effect)
    return found
