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
