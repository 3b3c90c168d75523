"""A rival's news keeps the order in which it happened."""

from quacks_engine import Event, chip_named
from quacks_engine.rewards import Reward
from quacks_engine.text.narration import summarise


def called(witch, title):
    return Event("noted", 1, witch, text=f"called the {title}")


def test_a_rival_calls_each_witch_at_her_own_moment():
    events = [
        called("silver2", "Witch of Six Chips"),
        Event("exploded", 1, number=8),
        Event("gained", 1, "purple", reward=Reward(points=1)),
        Event("gained", 1, "purple", reward=Reward(points=2)),
        Event("gained", 1, "shop", reward=Reward(chips=(chip_named("red1"), chip_named("blue2")))),
        called("copper3", "Witch of Copies"),
    ]
    assert summarise(events, ["Ann", "Ben"], 0, summed=False) == [
        "Ben called the Witch of Six Chips, exploded, scored 3, bought red1 and blue2, called the Witch of Copies."
    ]
    assert summarise(events, ["Ann", "Ben"], 0, summed=True) == ["Ben scored 3."]
