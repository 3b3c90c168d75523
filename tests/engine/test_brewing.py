import pytest

from quacks_engine import IllegalMove
from scenes import about, brew, seat, table


@about("example:placing", "orange")
def test_a_chip_lands_its_value_past_the_last():
    assert brew("orange1 yellow2 green1").spaces == [1, 3, 4]


def test_the_first_chip_counts_from_the_droplet_and_rats():
    assert brew("white2", droplet=3, rats=2).spaces == [7]


def test_whites_of_exactly_seven_are_safe():
    you = brew("white3 white2 white2")
    assert (you.white, you.exploded, you.moves) == (7, False, ["draw", "stop", "flask"])


@about("example:exploding")
def test_the_white_that_passes_seven_explodes_the_pot_and_still_counts():
    you = brew("white2 white3 white1 orange1 white2")
    assert (you.white, you.exploded, you.spaces[-1], you.space) == (8, True, 9, 10)
    assert you.options == ["points", "coins"]


def test_a_player_must_draw_once():
    assert brew().moves == ["draw"]
    with pytest.raises(IllegalMove, match="at least one chip"):
        brew("stop")


def test_a_chip_that_is_not_in_the_bag_cannot_be_drawn():
    with pytest.raises(IllegalMove, match="white3 cannot come up"):
        brew("white3 white3", bought="")


def test_an_empty_bag_ends_the_brew():
    assert brew("green2 orange1", bag="green2 orange1").kind == "buy"


def test_stopping_is_final():
    ann, _ = table(seat(), seat())
    with pytest.raises(IllegalMove):
        ann.do("white1 stop white1")


def test_a_chip_that_would_pass_the_end_lies_on_it_and_scores_the_spoon():
    you = brew("red4 @orange1", droplet=50)
    assert (you.spaces, you.coins, you.score, you.rubies) == ([52], 35, 15, 0)


@about("example:short_of_spoon")
def test_a_chip_on_the_last_space_but_one_does_not_score_the_spoon():
    you = brew("orange1 stop", droplet=50)
    assert (you.space, you.coins, you.score, you.rubies) == (52, 33, 14, 1)


def test_the_rat_stone_leaves_room_for_one_chip():
    you = brew(droplet=48, rats=9)
    assert (you.space, you.moves) == (52, ["draw"])


def test_the_flask_returns_the_white_just_placed():
    you = brew("white2 white3 flask")
    assert (you.pot, you.white, you.space, you.flask) == ("white2", 2, 3, False)
    assert you.moves == ["draw", "stop"]
    assert you.do("white3").spaces == [2, 5]


def test_the_flask_works_once():
    with pytest.raises(IllegalMove, match="flask is empty"):
        brew("white2 flask white1 flask")


@pytest.mark.parametrize("script", ["", "orange1", "white3 orange1"])
def test_the_flask_needs_a_white_just_placed(script):
    with pytest.raises(IllegalMove, match="just placed"):
        brew(script).do("flask")


def test_the_flask_cannot_undo_an_explosion_and_the_refusal_names_the_house_rule():
    ann, _ = table(seat(), seat())
    with pytest.raises(IllegalMove, match="flask_after_explosion"):
        ann.do("white3 white2 white2 white1 flask")
    assert (ann.exploded, ann.flask) == (True, True)


def test_the_flask_can_be_used_with_an_empty_bag():
    you = brew("orange1 white3", bag="orange1 white3")
    assert you.moves == ["stop", "flask"]
    assert you.do("flask").moves == ["draw", "stop"]


def test_the_flask_can_be_used_on_the_last_space():
    you = brew("white3", droplet=50)
    assert you.moves == ["stop", "flask"]
    assert you.do("flask orange1").spaces == [51]


def test_an_empty_pot_scores_the_space_after_the_rat_stone():
    you = brew("white3 flask stop", droplet=4, rats=2)
    assert (you.pot, you.coins, you.score) == ("", 7, 1)


def test_players_brew_at_their_own_pace_before_the_last_round():
    ann, ben = table(seat(), seat(), round=8)
    assert (ann.do("white1 white2").pot, ben.pot) == ("white1 white2", "")


def test_in_the_last_round_nobody_draws_until_all_have_committed():
    ann, ben = table(seat(pot="white1"), seat(pot="white1"), round=9)
    ann.do("draw")
    assert (ann.status, ann.kind, ann.moves) == ("committed", "", [])
    ben.do("stop")
    assert (ann.kind, ben.status) == ("chance", "stopped")


def test_the_last_player_brewing_stirs_alone():
    ann, _ = table(seat(pot="white1"), seat(pot="white1", stopped=True), round=9)
    assert ann.do("orange1 white2").pot == "white1 orange1 white2"


def test_the_flask_can_be_used_in_a_stir_until_one_commits():
    ann, ben, _ = table(seat(pot="white3"), seat(pot="white3"), seat(pot="white1"), round=9)
    ann.do("draw")
    assert ben.do("flask").pot == ""
    with pytest.raises(IllegalMove, match="committed"):
        ann.do("flask")


def test_a_books_choice_is_settled_before_the_next_stir():
    ann, ben = table(seat(bought="blue1"), seat(), round=9)
    ann.do("draw"), ben.do("draw")
    ann.do("blue1 (orange1)"), ben.do("white1 draw")
    assert (ann.options, ben.status) == (["orange1", "none"], "committed")
    assert ann.do(">orange1").pot == "blue1 orange1"
    assert ben.status == "committed"
    ann.do("stop")
    assert ben.kind == "chance"
