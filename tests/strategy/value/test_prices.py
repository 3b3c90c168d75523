import numpy as np
import pytest

from quacks_engine import Game, Options, Position, SeatFacts, buy
from quacks_engine.chips import BLACK1, chip_named
from quacks_strategy.rivals.forecast import Forecast, mixed
from quacks_strategy.rivals.stand_in import yet_to_shop
from quacks_strategy.value import inputs
from quacks_strategy.value.inputs import COLUMNS, describe
from quacks_strategy.value.network import shipped
from quacks_strategy.value.prices import worth_for
from quacks_strategy.value.tried_prices import Rates, tried


def feature(tables, fact):
    place = [feature.fact for feature in inputs._FEATURES].index(fact)
    return describe(tables)[..., place] / inputs._FEATURES[place].scale


def test_half_a_black_chip_is_an_even_chance_of_one():
    tables = np.zeros((1, 2, COLUMNS), np.float32)
    tables[0, :, BLACK1.index] = 1, 0.5
    drawn = inputs.DRAWN
    assert feature(tables, inputs._BLACK_SWEEPS)[0] == pytest.approx(
        [drawn * (1 - drawn / 2), drawn / 2 * (1 - drawn)]
    )


def test_every_seat_sees_what_the_bags_leave_in_the_box():
    blue4, tables = chip_named("blue4"), np.zeros((2, 3, COLUMNS), np.float32)
    tables[:, :, blue4.index] = [4, 0, 3], [5, 5, 5]  # the box has 10
    assert feature(tables, inputs._LEFT + blue4.index) == pytest.approx(np.array([[3, 3, 3], [0, 0, 0]]))


def test_seats_are_yet_to_shop_from_the_brew_until_they_have_bought_and_a_friend_follows_the_asker():
    seats = [SeatFacts(pot="white3 white2"), SeatFacts(pot="white3 white2"), SeatFacts(followed=False)]
    assert yet_to_shop(Game("AB"), 0) == [False, False]
    assert yet_to_shop(Position(seats).build(), 0) == [True, True, True]
    game = Position(seats, phase="points").build()
    game.play(0, buy())
    assert yet_to_shop(game, 0) == [False, True, False]
    assert yet_to_shop(game, 1) == [False, True, True]


def test_a_first_black_chip_is_worth_less_against_rivals_who_may_yet_buy_one():
    game = Position([SeatFacts()] * 4, options=Options(1)).build()
    last, first = [
        worth_for(shipped(), game, game.players, [True, *[to_shop] * 3], 0, 2) for to_shop in (False, True)
    ]
    assert 0 < first.gained[BLACK1.index] < last.gained[BLACK1.index]
    assert first.ratings == pytest.approx([first.ratings[0]] * 4, abs=1e-3)


def test_a_mixed_forecast_weighs_the_ends_of_both():
    bold, careful = Forecast([(0.5, 6, True), (0.5, 2, False)], 3, 1), Forecast([(1.0, 6, True)], 1, 0)
    both = mixed(bold, careful, 0.25)
    assert sorted(both.ends) == [(0.125, 2, False), (0.875, 6, True)]
    assert (both.spaces, both.coloured, both.flask) == (5.5, 1.5, 0.25)


@pytest.mark.parametrize("round_", [2, 5, 8])
def test_trial_brews_price_the_chips_of_set_1_about_as_the_network_does(round_):
    """Black depends on rivals, and blue 1's offer is not tried, so neither is ever priced in this way."""
    bought = " ".join(
        ["orange1", "blue1", "red1", "red2", "black1", "green2", "blue2", "orange1", "red4", "blue4"][
            : 2 * round_ - 2
        ]
    )
    game = Position([SeatFacts(bought=bought, droplet=round_ // 2)] * 4, round=round_).build()
    worth = worth_for(shipped(), game, game.players, [True] * 4, 0, round_ + 1)
    chips = tuple(chip for chip in game.rules.prices if chip.colour not in ("black", "blue"))
    rates = Rates(worth.rounds, worth.point, worth.ruby, worth.droplet, worth.die, 0)
    found = tried(game.rules, game.players[0].brew.owned(), round_ // 2, 0, worth.rounds, chips)
    for chip in chips:
        assert rates.price(found[chip]) == pytest.approx(worth.gained[chip.index], rel=0.3, abs=0.3), chip


def prices(books, bought, expansions=("herb_witches",)):
    game = Position(
        [SeatFacts(bought=bought)] * 2, round=4, options=Options(books, expansions=expansions)
    ).build()
    worth = worth_for(shipped(), game, game.players, [True] * 2, 0, 5)
    return {chip.name: worth.gained[chip.index] for chip in game.rules.prices}


def test_a_chip_is_worth_more_with_the_chips_that_its_book_needs():
    assert prices(5, "5x orange1")["blue2"] > prices(5, "5x green1")["blue2"] + 0.5
    assert prices(5, "red4 red4")["red1"] > prices(5, "green4 green4")["red1"] + 0.5


def test_essence_makes_a_colour_that_the_bag_lacks_worth_more():
    plain, with_essence = prices(1, "red1 red1", ()), prices(1, "red1 red1", ["alchemists"])
    assert with_essence["blue1"] - plain["blue1"] > with_essence["red1"] - plain["red1"] > 0
