import numpy as np
import pytest

from quacks_engine import Game, Options, Position, SeatFacts, View, buy
from quacks_engine.chips import BLACK1, chip_named
from quacks_engine.events import TABLE
from quacks_strategy.rivals.stand_in import yet_to_shop
from quacks_strategy.search.analysis import GLANCE, analyze, evaluate
from quacks_strategy.value import features
from quacks_strategy.value.inputs import COLUMNS, DROPLET, setting_of
from quacks_strategy.value.network import shipped
from quacks_strategy.value.prices import worth_for


def feature(tables, fact, **options):
    place = [each.fact for each in features._FEATURES].index(fact)
    in_box = setting_of(Game("AB", Options(**options))).in_box
    return features.describe(tables, in_box[None])[..., place] / features.SCALES[place]


def test_half_a_black_chip_is_an_even_chance_of_one():
    tables = np.zeros((1, 2, COLUMNS), np.float32)
    tables[0, :, BLACK1.index] = 1, 0.5
    drawn = features._DRAWN
    assert feature(tables, "black sweeps")[0] == pytest.approx(
        [drawn * (1 - drawn / 2), drawn / 2 * (1 - drawn)]
    )


def test_every_seat_sees_what_the_bags_leave_in_the_box():
    blue4, tables = chip_named("blue4"), np.zeros((2, 3, COLUMNS), np.float32)
    tables[:, :, blue4.index] = [4, 0, 3], [5, 5, 5]  # the box has 10
    assert feature(tables, "blue4 left") == pytest.approx(np.array([[3, 3, 3], [0, 0, 0]]))
    assert feature(tables, "blue4 left", house_rules=["unlimited_supply"]) == pytest.approx(
        8
    )  # the most it reads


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


def prices(books, bought, expansions=("herb_witches",)):
    game = Position(
        [SeatFacts(bought=bought)] * 2, round=4, options=Options(books, expansions=expansions)
    ).build()
    worth = worth_for(shipped(), game, game.players, [True] * 2, 0, 5)
    return {chip.name: worth.gained[chip.index] for chip in game.rules.prices}


def test_a_chip_is_worth_more_with_the_chips_that_its_book_needs():
    assert prices(5, "5x orange1")["blue2"] > prices(5, "5x green1")["blue2"] + 0.2
    assert prices(5, "red4 red4")["red1"] > prices(5, "green4 green4")["red1"] + 0.5


def test_essence_makes_a_colour_that_the_bag_lacks_worth_more():
    plain, with_essence = prices(1, "red1 red1", ()), prices(1, "red1 red1", ["alchemists"])
    assert with_essence["blue1"] - plain["blue1"] > with_essence["red1"] - plain["red1"] > 0


def penny(witch, round_, bought="red2 blue2 green2 red4 blue4"):
    options = Options(1, expansions=["herb_witches"], witches=[witch])
    game = Position([SeatFacts(bought=bought)] * 4, round=round_, options=options).build()
    worth = worth_for(shipped(), game, game.players, [True] * 4, 0, round_ + 1)
    return worth.holdings().price_of(game.content.effects[witch])


def test_a_penny_is_worth_what_its_witch_can_give_and_at_the_end_two_points():
    assert penny("gold2", 6) > penny("gold4", 6) + 2  # 2 points a chip, against a few cheap steps
    assert penny("gold2", 8) > penny("gold2", 8, "5x orange1") + 1  # she pays nothing for an orange1
    assert penny("gold2", 9) == 2


def test_a_patient_is_rated_as_the_seat_stands_once_it_has_picked():
    options = Options(1, expansions=["alchemists"], patients=["ear_worm", "carrot_nose", "forgetfulness"])
    game = Game("AB", options)
    while not game.round:
        game.deal(TABLE, game.faces(TABLE)[0])
    ratings = analyze(View(game, 0), GLANCE)
    assert ratings[0].expected_score > ratings[-1].expected_score + 0.1
    for rating in ratings:
        picked = game.copy()
        picked.play(0, rating.move)
        assert rating.expected_score == pytest.approx(evaluate(View(picked, 0)).expected_score, abs=0.5)


def test_a_black_chip_under_black_5_is_a_droplet_step_and_a_chip_for_the_neighbour():
    game = Position([SeatFacts()] * 3, round=3, options=Options(5, expansions=["herb_witches"])).build()
    worth = worth_for(shipped(), game, game.players, [False] * 3, 2, 4)
    change = worth._changes[1 + setting_of(game).chips.index(BLACK1)]
    assert np.argwhere(change).tolist() == [[0, BLACK1.index], [2, DROPLET]]
