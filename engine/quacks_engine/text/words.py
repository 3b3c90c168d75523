"""Choices, options and effects in plain English. `narration` tells events."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.chips import CHIPS_BY_NAME, Chip
from quacks_engine.effect import Book, Effect
from quacks_engine.moves import choose
from quacks_engine.patients.essence import glass_words
from quacks_engine.patients.patient import Patient
from quacks_engine.rewards import DECLINE, Option, Reward
from quacks_engine.steps.brewing import Permit
from quacks_engine.text.amounts import describe_reward, gains_and_costs, plural
from quacks_engine.text.spaces import write_space
from quacks_engine.track import TRACK
from quacks_engine.view import View
from quacks_engine.witches.witch import Witch

CHIP_KEY: Final = "A chip is named by its colour and value: white2 is a white chip worth 2."
# The causes that belong to the game itself. Any other is an effect, and goes by its title.
_CAUSES: Final = {
    "die": "bonus die",
    "space": "scoring space",
    "explosion": "scoring space",
    "final_space": "last round's payout",
    "final_coins": "coins cashed in",
    "final_rubies": "rubies cashed in",
    "round_6": "round 6's extra white",
    "rubies": "rubies spent",
    "tube": "test tube",
    "corrected": "correction",
    "reported": "reported score",
}


def list_chips(chips: Iterable[Chip]) -> str:
    return ", ".join([chip.name for chip in chips])


def payment(reward: Reward) -> str:
    """What is paid, if that is all there is to the reward. Losing a chip is no payment."""
    gains, costs = gains_and_costs(reward)
    return "" if gains or reward.from_bag or reward.from_pot else costs


def describe_option(option: Option) -> str:
    if option.text:
        return option.text
    if paid := payment(option.reward):
        return f"pay {paid}"
    return "do nothing" if option.id == DECLINE.id else f"get {describe_reward(option.reward)}"


def explain_option(view: View, option: Option) -> str:
    """What an option or optional action does, for a reader who sees its id: with where any chip would land."""
    text = describe_option(option)
    if not option.text and (actor := view.offered_by(option.id)):
        text = f"{title_of(actor)}: {text}"
    if view.step in ("offer", "brew_choice", "turn"):
        before, after = view.brew(), view.brew()
        after.play(choose(option.id))
        plain = option.id in CHIPS_BY_NAME or isinstance(view.source, Book)  # the landing says it all
        added = after.placed()[len(before.placed()) :]
        if len(added) > 1:  # the others had to follow
            ending = "the pot explodes, and scores" if after.exploded and not before.exploded else "it scores"
            return (
                f"{text}; with {list_chips(added[1:])} after it, {ending} {write_space(TRACK[after.space()])}"
            )
        if added:
            chip = "" if option.id in CHIPS_BY_NAME else f"{added[0].name} "
            explodes = "explodes the pot and " if after.exploded and not before.exploded else ""
            lies, pays = plural(TRACK[after.position].coins, "coin"), write_space(TRACK[after.space()])
            scores = f"lands on {lies}, to score {pays}"
            landing = explodes + ("goes into the bowl" if after.bowl else scores)
            return chip + landing if plain else f"{text}: it {landing}"
        if len(after.aside) > len(before.aside) and plain:
            return "is set aside"
    if option.id not in CHIPS_BY_NAME:
        return text
    return text.replace(f"get {option.id}", "into your bag").replace(option.id, "it")


def describe_choice(view: View) -> str:
    """The question of the seat's open choice."""
    source = view.source
    assert source is not None
    asks = source.prompt if view.step != Permit().name else ""
    if source.chip_prompt and view.options[0].id in CHIPS_BY_NAME:
        asks = source.chip_prompt
    return f"{title_of(source)}: {asks or 'Use its action?'}"


def explain_effect(effect: Effect) -> str:
    """A witch, a patient or a standing rule of an expansion."""
    if isinstance(effect, Witch):
        price = "free, this round" if effect.for_one_round else f"{effect.metal} penny"
        return f"{effect.title} ({price}; called {effect.when}): {effect.text}"
    glasses = ""
    if isinstance(effect, Patient):
        spaces = range(len(effect.glasses))
        told = [f"at {space}, {words}" for space in spaces if (words := glass_words(effect, space))]
        glasses = f" Its glasses, by essence: {'; '.join(told)}."
    return f"{title_of(effect)}: {effect.text}{glasses}"


def title_of(effect: Effect) -> str:
    colour = effect.colour if isinstance(effect, Book) else ""
    return effect.title if colour in effect.title.lower() else f"{effect.title} ({colour})"


def name_cause(source: str) -> str:
    """An event's source as people know it: "bonus die", "green garden spider", "Lucky Devil"."""
    effect = EFFECTS.get(source)
    if source in _CAUSES or effect is None:
        return _CAUSES.get(source, source.replace("_", " "))
    if not isinstance(effect, Book):
        return effect.title
    title = effect.title.lower()
    return title if effect.colour in title else f"{effect.colour} {title}"
