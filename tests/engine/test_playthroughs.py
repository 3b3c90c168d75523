"""Stored games. When a rule or a bot is changed on purpose, run this file to store them anew, and read the diff."""

from pathlib import Path

import pytest

from quacks_engine import HOUSE_RULES, Dealer, Game, Options, Record, advance
from quacks_strategy import BOTS

FOLDER = Path(__file__).parent / "playthroughs"
GAMES = {
    "set-1": (Options(), ["steady", "expert", "random"]),
    "set-2-test-tubes": (Options(2, test_tubes=True), ["expert", "steady"]),
    "set-3-stirred": (Options(3, always_stir=True, ask_every_action=True), ["steady", "expert"]),
    "set-4-house-rules": (Options(4, house_rules=HOUSE_RULES), ["expert", "steady"]),
}


def play(name):
    options, bots = GAMES[name]
    game = Game(bots, options)
    advance(game, Dealer(name), [BOTS[bot]() for bot in bots])
    return Record.of(game, name).dumps()


@pytest.mark.parametrize("name", GAMES)
def test_a_stored_record_replays_and_its_seed_and_bots_play_it_again(name):
    stored = (FOLDER / f"{name}.json").read_text(encoding="utf-8")
    assert Record.loads(stored).replay().over
    assert play(name).splitlines() == stored.splitlines()


if __name__ == "__main__":
    for name in GAMES:
        (FOLDER / f"{name}.json").write_text(play(name), encoding="utf-8")
