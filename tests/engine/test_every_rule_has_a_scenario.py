import runpy
from pathlib import Path

import pytest

from quacks_engine import HOUSE_RULES
from quacks_engine.boxes.base import BASE
from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.text.rulebook.examples import EXAMPLES
from quacks_engine.tubes import TUBES
from scenes import about, brew


def test_every_book_card_witch_patient_tube_option_house_rule_and_example_has_a_scenario():
    played = {
        subject
        for file in Path(__file__).parent.rglob("test_*.py")
        for name, test in runpy.run_path(str(file)).items()
        if name.startswith("test_")
        for subject in getattr(test, "subjects", ())
    }
    effects = [effect for box in [BASE, *EXPANSIONS.values()] for effect in box.effects()]
    visitors = {effect.id for effect in effects if effect.for_one_round}  # second copies of the witches
    assert played - visitors == {
        *{effect.id for effect in effects} - visitors,
        *HOUSE_RULES,
        *["test_tubes", "always_stir", "ask_every_action"],
        *[f"tube:{number + 1}" for number in range(len(TUBES))],
        *[f"example:{name}" for name in EXAMPLES],
    }


def test_a_scenario_cannot_claim_a_book_that_it_does_not_play():
    with pytest.raises(AssertionError, match="red:3"):
        about("red:3")(lambda: brew("red1", books="1"))()
