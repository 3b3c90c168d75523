import pytest

from quacks_engine import CARDS, View
from scenes import about, reveal, seat


def extras(players):
    return [player.extras for player in players]


@about("choose_wisely")
def test_choose_wisely_gives_two_steps_or_a_purple_in_turn_order():
    ann, ben = reveal("Choose Wisely", first=1)
    assert (ann.options, ben.options) == ([], ["droplet", "purple1"])
    ben.do(">purple1"), ann.do(">droplet")
    assert extras([ann, ben]) == [{"droplet": 2}, {"chips": "purple1"}]


@about("example:closed_colour")
def test_choose_wisely_offers_no_purple_in_round_two():
    you, _ = reveal("Choose Wisely", round=2)
    assert (you.extras, you.kind) == ({"droplet": 2}, "brew")


@about("the_pot_is_filling_up")
def test_the_pot_is_filling_up_moves_every_droplet_before_brewing():
    assert [player.do("orange1").spaces for player in reveal("The Pot Is Filling Up")] == [[2], [2]]


@about("charity")
def test_charity_goes_to_all_who_had_fewest_rubies():
    players = reveal("Charity", seat(rubies=1), seat(rubies=2), seat(rubies=1))
    assert [player.rubies for player in players] == [2, 2, 2]
    assert [player.rubies for player in reveal("Charity", seat(rubies=0), seat(rubies=1))] == [1, 1]


LOW = "(white1 white1 white1 orange1 green1)"
HIGH = "(white3 white2 white2 white1 orange1)"


@about("less_is_more")
def test_less_is_more_gives_the_lowest_sum_a_blue_and_the_others_a_ruby():
    ann, ben, cy = reveal("Less Is More", seat(), seat(), seat())
    ann.do(LOW), ben.do(HIGH), cy.do(LOW)
    assert extras([ann, ben, cy]) == [{"chips": "blue2"}, {"rubies": 1}, {"chips": "blue2"}]
    assert (ben.pot, ben.exploded, len(ben.bag.split()), ben.moves) == ("", False, 9, ["draw"])


def test_less_is_more_gives_the_lowest_nothing_when_blues_are_sold_out():
    ann, ben = reveal("Less Is More", sold_out="blue2")
    ann.do(LOW), ben.do(HIGH)
    assert extras([ann, ben]) == [{}, {"rubies": 1}]


def test_chips_drawn_for_less_is_more_do_not_act():
    ann, ben = reveal("Less Is More", seat(bought="blue4 red4"), books="red:2")
    ann.do("(blue4 red4 white1 white1 white1)"), ben.do(HIGH)
    assert (ann.aside, ann.kind, ann.extras) == ("", "brew", {"rubies": 1})


def test_chips_shown_for_a_card_can_all_be_drawn_afterwards():
    ann, ben = reveal("Less Is More")
    ann.do(HIGH), ben.do(HIGH)
    assert ann.do("white3 blue2 (white2 white2) >white2").pot == "white3 blue2 white2"


@about("you_only_get_to_choose_one")
def test_choose_one_offers_a_black_any_two_chip_or_three_rubies():
    ann, ben = reveal("You Only Get to Choose One")
    assert ann.options == ["black1", "green2", "blue2", "red2", "yellow2", "rubies"]
    ann.do(">rubies"), ben.do(">black1")
    assert extras([ann, ben]) == [{"rubies": 3}, {"chips": "black1"}]


def test_choose_one_leaves_out_closed_and_sold_out_chips():
    ann, ben = reveal("You Only Get to Choose One", seat(bought="7x red2"), round=1, sold_out="black1")
    assert ann.options == ["green2", "blue2", "red2", "rubies"]
    ann.do(">red2")
    assert ben.options == ["green2", "blue2", "rubies"]


@about("wheel_and_deal")
def test_wheel_and_deal_sells_one_small_chip_for_a_ruby():
    you, poor = reveal("Wheel and Deal", seat(rubies=3), seat(rubies=0))
    assert you.options == ["orange1", "green1", "blue1", "red1", "yellow1", "decline"]
    assert (you.do(">red1").extras, you.kind) == ({"rubies": -1, "chips": "red1"}, "brew")
    assert (poor.extras, poor.kind) == ({}, "brew")


def test_wheel_and_deal_has_no_yellow_in_round_one():
    assert "yellow1" not in reveal("Wheel and Deal", seat(rubies=1), round=1)[0].options


@about("a_good_start")
def test_a_good_start_trades_up_to_three_rats_for_rubies():
    ann, ben, leader = reveal("A Good Start", seat(score=0), seat(score=5), seat(score=12))
    assert (ann.rats, ann.options) == (4, ["one_rat", "two_rats", "three_rats", "decline"])
    ann.do(">three_rats")
    assert ben.options == ["one_rat", "two_rats", "decline"]
    ben.do(">decline")
    assert [(p.rubies, p.do("orange1").spaces) for p in (ann, ben, leader)] == [(3, [2]), (0, [3]), (0, [1])]


@about("roll_the_die")
def test_roll_the_die_lets_everyone_roll_before_rats_are_counted():
    ann, ben = reveal("Roll the Die")
    ann.do("@2_points"), ben.do("@droplet")
    assert (ann.score, ben.rats, ben.do("orange1").spaces) == (2, 1, [3])


@about("an_opportunistic_moment")
def test_an_opportunistic_moment_swaps_one_chip_for_the_next_value():
    you, _ = reveal("An Opportunistic Moment", seat(bought="red2 blue4"))
    you.do("(green1 red2 blue4 white1)")
    assert you.options == ["green1_to_green2", "red2_to_red4", "decline"]
    assert you.do(">red2_to_red4").extras == {"chips": "red4", "lost": "red2"}
    assert (you.left("red2"), you.pot, len(you.bag.split())) == (8, "", 11)


def test_an_opportunistic_moment_gives_a_green_only_when_no_swap_is_possible():
    def after(script, **given):
        return reveal("An Opportunistic Moment", **given)[0].do(script).extras

    assert after("(white1 white2 white3 orange1)") == {"chips": "green1"}
    assert after("(white1 white2 white3 green1)", sold_out="green2") == {"chips": "green1"}
    assert after("(white1 white2 white3 green1) >decline") == {}


@about("beginners_bonus")
def test_beginners_bonus_goes_to_all_with_fewest_points():
    green = {"chips": "green1"}
    assert extras(reveal("Beginner's Bonus", seat(score=3), seat(score=4), seat(score=3))) == [
        green,
        {},
        green,
    ]
    assert extras(reveal("Beginner's Bonus", round=1)) == [green, green]


@about("rat_infestation")
def test_rat_infestation_doubles_the_rats():
    players = reveal("Rat Infestation", seat(score=3), seat(score=12))
    assert [player.do("orange1").spaces for player in players] == [[7], [1]]


@about("just_in_time", "example:rats_after_card")
def test_just_in_times_points_count_for_the_rats():
    leader, other = reveal("Just in Time", seat(score=5), seat(score=3))
    leader.do(">points"), other.do(">remove_white1")
    assert (leader.score, other.rats, other.extras) == (9, 2, {"lost": "white1"})
    assert other.left("white1") == 20 - 7


def test_just_in_time_gives_the_points_to_a_bag_without_a_small_white():
    assert reveal("Just in Time", seat(bag="white2 orange1"))[0].score == 4


@about("rats_are_your_friends")
def test_rats_are_your_friends_counts_rats_once_and_leaves_them():
    ann, ben, leader = reveal("Rats Are Your Friends", seat(score=9), seat(score=0), seat(score=11))
    assert ann.options == ["green4", "blue4", "red4", "yellow4", "points"]
    ann.do(">points"), ben.do(">points"), leader.do(">blue4")
    assert extras([ann, ben, leader]) == [{"points": 1}, {"points": 4}, {"chips": "blue4"}]
    assert [player.rats for player in (ann, ben, leader)] == [1, 4, 0]


@pytest.mark.parametrize("card", ["A Good Start", "Rat Infestation"])
def test_a_card_about_rats_does_nothing_in_round_one(card):
    assert [(p.rats, p.kind) for p in reveal(card, seat(), seat(score=9), round=1)] == [(0, "brew")] * 2


@pytest.mark.parametrize("test_tubes", [False, True])
@pytest.mark.parametrize("card", CARDS.values(), ids=str)
def test_a_card_knows_whether_it_can_score_before_the_rats(card, test_tubes):
    def scores(game):
        if game.players[0].score:
            return True
        step = game.pending(0)
        if step is None or step.name == "peek" or View(game, 0).phase not in ("reveal", "fortune"):
            return False
        ways = [("deal", face) for face in game.faces(0)] or [("play", move) for move in game.legal_moves(0)]
        for action, item in ways:
            twin = game.copy()
            getattr(twin, action)(0, item)
            if scores(twin):
                return True
        return False

    you, _ = reveal(
        card.id, seat(tubes=int(test_tubes)), test_tubes=test_tubes
    )  # the second tube pays a point
    assert scores(you.game) == card.may_score(test_tubes)
