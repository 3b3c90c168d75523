"""The engine's tables against board.json, a separate transcription of the printed components."""

import json
from pathlib import Path

import pytest

from quacks_engine import BOOKS, CHIPS, TRACK
from scenes import brew, seat, start, table

BOARD = json.loads(Path(__file__).with_name("board.json").read_text(encoding="utf-8"))


def test_every_space_shows_what_the_pot_does():
    assert [[space.coins, space.points, space.ruby] for space in TRACK] == BOARD["track"]


def test_every_space_pays_what_it_shows():
    for index, (coins, points, ruby) in list(enumerate(BOARD["track"]))[3:]:
        you, _ = table(seat(pot="white1", scoring_space=index), seat(pot="white1"), phase="ruby")
        assert (you.coins, you.score, you.rubies) == (coins, points, int(ruby))


def test_a_rat_is_due_exactly_where_a_tail_lies():
    def rats(own, leader):
        return table(seat(score=own), seat(score=leader), phase="rats")[0].rats

    tails = BOARD["rat_tails_after"]
    assert [score for score in range(110) if rats(score, score + 1)] == [
        *tails,
        *[50 + tail for tail in tails],
        101,
        104,
        107,
    ]
    assert rats(0, 50) == len(tails)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_starting_bags_come_out_of_the_box(players):
    in_bag = {"white1": 4, "white2": 2, "white3": 1, "orange1": 1, "green1": 1}
    box = {f"{colour}{value}": n for colour, counts in BOARD["supply"].items() for value, n in counts.items()}
    you = start(players)[0]
    assert {chip.name: you.left(chip.name) for chip in CHIPS} == {
        name: count - players * in_bag.get(name, 0) for name, count in box.items()
    }


@pytest.mark.parametrize("number", "1234")
def test_the_shop_charges_what_the_books_show(number):
    printed = {
        f"{colour}{value}": price
        for colour, sets in BOARD["prices"].items()
        for value, price in (sets.get("all") or sets[number]).items()
    }
    you = brew("orange1 stop", droplet=44, books=number)
    assert {chip.name: price for chip, price in you.prices.items()} == printed


def test_there_are_four_books_of_five_colours_one_orange_and_two_black():
    assert len(BOOKS) == 23
