"""A released seed deals and plays the same for good.

The logs in a release's folder were written by that release and never change. To add a new release's, run
this file with its commit as the argument.
"""

import json
import sys
from pathlib import Path

import pytest

from quacks_engine import Dealer, Game, Options, Record, advance
from quacks_strategy import BOTS

FOLDER = Path(__file__).parent
HOUSE = ["flask_after_explosion", "final_coins_after_explosion", "no_starting_ruby", "black_ties_at_zero"]
GAMES = {
    **{f"set-{n}": ({"books": n}, ["steady", "expert", "expert", "steady"]) for n in range(1, 5)},
    **{f"set-{n}-tubes": ({"books": n, "test_tubes": True}, ["expert", "steady"]) for n in range(1, 5)},
    "random-books": ({"books": "random"}, ["steady", "expert", "random"]),
    "asked-and-stirred": ({"books": 2, "always_stir": True, "ask_every_action": True}, ["random", "expert"]),
    "house-rules": ({"books": "green:4 red:2", "house_rules": HOUSE}, ["expert", "steady"]),
    "no-cards": ({"fortune_cards": False, "house_rules": ["unlimited_supply"]}, ["steady", "expert"]),
}
# Fields may be added to events and rewards. These are the released ones.
REWARD = "points rubies coins droplet pot_steps tube_steps chips from_bag from_pot rats spaces flask"


def written(event):
    reward = [f"{name}={value}" for name in REWARD.split() if (value := getattr(event.reward, name))]
    facts = [event.kind, event.seat, event.source, *event.chips, event.number, event.extra, *reward]
    return " ".join(str(fact) for fact in facts if fact != "")


def play(seed, options, bots):
    game = Game([f"{bot} {seat}" for seat, bot in enumerate(bots)], Options(**options))
    advance(game, Dealer(seed), [BOTS[bot]() for bot in bots])
    return {"steps": Record.of(game).steps, "events": [written(event) for event in game.events]}


LOGS = sorted(FOLDER.glob("*/seeded-games.jsonl"))
STORED = [json.loads(line) for file in LOGS for line in file.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["seed"])
def test_a_released_seed_gives_the_same_steps_and_events(stored):
    played = play(stored["seed"], stored["options"], stored["bots"])
    assert played["steps"] == stored["steps"]
    assert played["events"] == stored["events"]


def test_the_first_release_has_a_log_of_every_game():
    assert {stored["seed"] for stored in STORED} >= set(GAMES)


if __name__ == "__main__":
    games = [
        {"seed": seed, "options": options, "bots": bots} | play(seed, options, bots)
        for seed, (options, bots) in GAMES.items()
    ]
    with (FOLDER / sys.argv[1] / "seeded-games.jsonl").open("x", encoding="utf-8") as file:
        file.writelines(f"{json.dumps(game, separators=(',', ':'))}\n" for game in games)
