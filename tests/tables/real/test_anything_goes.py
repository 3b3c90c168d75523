"""Whatever is said at a table with expansions and a guest, the game can be finished and its record replayed."""

import random

import pytest

from player import Player, direct
from quacks_engine import Record, save

pytestmark = pytest.mark.anyio

CHIPS = ["w1", "w2", "w3", "o1", "g1", "red1", "blue1", "yellow1", "black1", "purple1", "locoweed", "orange6"]
CARDS = [
    "Visit from a Witch",
    "Neighbor in Need",
    "Ruby Fever",
    "Second Chances",
    "Sale",
    "Rich Offerings",
    "skip",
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
OPTIONS = [
    "silver",
    "copper",
    "gold",
    "visitor",
    "pass",
    "points",
    "space_2",
    "both",
    "green1",
    "skip",
    *PATIENTS[:3],
]


def anything(dice):
    def chips(most):
        return dice.choices(CHIPS, k=dice.randint(1, most))

    witch = f"{dice.choice(['silver', 'copper', 'gold'])}{dice.randint(1, 4)}"
    report = {
        "card": dice.choice(CARDS), "chips": chips(3), "offered": chips(2), "option": dice.choice(OPTIONS),
        "then_stop": True, "exploded": dice.choice(["Cara", "none", "skip"]), "die": dice.choice(["none", "droplet"]),
        "answer": dice.choice(["1", "no", "skip"]), "bought": chips(1), "spent": "droplet", "witches": witch,
        "rats": 2, "round": dice.randint(1, 4), "rival_bought": {"Cara": "black1"}, "books": "locoweed 9",
    }  # fmt: skip
    correct = {
        "round": dice.randint(1, 9), "pot": chips(3), "bowl": chips(1), "aside": "red1", "add": chips(3),
        "essence": dice.randint(0, 10), "pennies": "all", "patient": dice.choice(PATIENTS), "witches": witch,
        "card": dice.choice(CARDS), "books": dice.choice(["5", "6", "2"]), "undo": 1, "coins": 5, "droplet": 50,
        "counters": {"starters": "white1"}, "expansions": dice.choice(["herb_witches", "witches, alchemists"]),
    }  # fmt: skip
    tool, facts = ("report", report) if dice.random() < 0.7 else ("correct", correct)
    return tool, {name: facts[name] for name in dice.sample(sorted(facts), dice.randint(1, 2))}


def asked_for(state, dice):
    """A call that the result says will work."""
    decision = state["decision"]
    if decision["kind"] == "report":
        return "report", dict.fromkeys(decision["needs"], "skip")
    if offered := [*decision.get("options", ()), *dice.choice([(), decision.get("optional", ())])]:
        return "choose", {"option": dice.choice(offered)}
    if "draw_chip" in decision["tools"] and ("stop" not in decision["tools"] or dice.random() < 0.7):
        return "draw_chip", {"chips": dice.choice(list(state["you"]["bag"]))}
    return next(tool for tool in decision["tools"] if tool != "draw_chip"), {}


@pytest.mark.parametrize("seed", [0, 26])
async def test_no_call_traps_the_table_or_spoils_its_record(seed):
    dice = random.Random(seed)
    with direct() as ann:
        state = await ann.new_game(
            mode="table", name="Ann", opponents=["guest:Ben", "Cara"][seed % 2 :], hints=False,
            test_tubes=seed % 3 == 0,
            books=str(5 + seed // 2 % 2), expansions=["herb_witches", "alchemists"],
        )  # fmt: skip
        people = [ann, *[Player(ann.client, key) for key in state.get("guest_seats", {}).values()]]
        for _ in range(60):
            if dice.random() < 0.4:
                tool, facts = anything(dice)
                assert "Internal error" not in (await dice.choice(people).raw(tool, **facts)).content[0].text
                continue
            to_move = [each for each in people if (await each.call("get_state"))["status"] == "your_move"]
            if not to_move:
                assert ann.state["status"] == "over"
                break
            tool, facts = asked_for(to_move[0].state, dice)
            await to_move[0].call(tool, **facts)
        record = Record.from_data((await ann.call("get_state", include=["record"]))["record"])
        assert save(record.replay()) == save((await ann.client.backend.read(ann.seat))[0].game)
