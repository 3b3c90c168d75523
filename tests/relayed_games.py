"""Numbered games that between them meet every book, card, witch and patient."""

import random

from quacks_engine import HOUSE_RULES, Options, buy, choose
from quacks_strategy import Expert, Random, Steady


class Dabbler:
    """Brews well enough to get rich, and tries every chip and option."""

    def choose(self, view):
        new = [chip for chip in view.prices if not view.owns(chip) and chip.value == 1]
        if view.kind == "buy" and new:
            return buy(new[-1])
        return (Steady() if view.kind == "brew" else Random()).choose(view)


def setting(number):
    rules = [rule for place, rule in enumerate(HOUSE_RULES) if (number + place) % 3 == 0]
    options = Options(
        number % 4 + 1,
        fortune_cards=number != 5,
        test_tubes=number % 3 == 0,
        always_stir=number % 5 == 0,
        ask_every_action=number % 7 == 3,
        # Friends' purchases are not followed, so a chip could sell out unnoticed.
        house_rules=[*rules, "unlimited_supply"],
    )
    return options, [Dabbler(), *[Expert()] * (1 + number % 3)], f"relay-{number}"


MIXES = [
    ["herb_witches"],
    ["alchemists"],
    ["herb_witches", "alchemists"],
    ["alchemist_cards"],
    ["herb_witches", "alchemists"],
]
PATIENTS = [
    "nervousness",
    "ear_worm",
    "vampirism",
    "chicken_eyes",
    "carrot_nose",
    "wing_ears",
    "witchs_hump",
    "forgetfulness",
]


class Caller(Dabbler):
    """Also takes optional actions, and picks the patient that it is given."""

    def __init__(self, patient, seed):
        self.patient, self.dice = patient, random.Random(seed)

    def choose(self, view):
        if self.patient in [option.id for option in view.options]:
            return choose(self.patient)
        if view.optional and self.dice.random() < 0.25:
            return choose(self.dice.choice(view.optional).id)
        return super().choose(view)


def mixed_setting(number):
    expansions, patient = MIXES[number % 5], PATIENTS[number % 8]
    witches = "herb_witches" in expansions
    options = Options(
        [5, 6, 2, 5, 6, 1][number % 6] if witches else number % 4 + 1,
        expansions=expansions,
        witches=[
            f"{metal}{(number + step) % 4 + 1}"
            for step, metal in enumerate(["silver", "copper", "gold"])
            if witches
        ],
        patients=[patient] if "alchemists" in expansions else [],
        test_tubes=number % 7 == 3,
        house_rules=["unlimited_supply"],
    )
    rivals = 4 - number % 4 if witches else 1 + number % 3
    return options, [Caller(patient, number), *[Dabbler()] * rivals], f"mixed-{number}"
