"""The silver witches, who are called while brewing or after an explosion."""

from functools import partial

import pytest

from quacks_engine import IllegalMove
from scenes import about, seat
from witch_scenes import brew, pennies, stopped, table

SEVEN = "white3 white2 white2"
EXPLODED = f"{SEVEN} white1"
SPENT = {"counters": {"pennies": ["copper", "gold"]}}
silver1, silver2, silver3, silver4 = (partial(brew, witches=[f"silver{number}"]) for number in (1, 2, 3, 4))


@about("silver1")
def test_silver_1_lets_the_flask_undo_an_explosion():
    player = silver1("white3 white2 white1 white2")
    assert player.moves == ["choose silver", "choose pass"]
    player.do(">silver")
    assert (player.white, player.spaces[-1], player.flask, player.exploded) == (6, 6, False, False)
    assert (pennies(player), player.moves, player.bag.count("white2")) == ("copper gold", ["draw", "stop"], 1)


def test_she_is_decided_at_once_and_needs_a_full_flask_and_her_penny():
    player = silver1(f"{EXPLODED} >pass")
    assert (player.options, player.optional, player.flask) == (["points", "coins"], [], True)
    assert pennies(player) == "silver copper gold"
    assert silver1(EXPLODED, flask=False).options == silver1(EXPLODED, **SPENT).options == ["points", "coins"]
    assert silver1("white3").optional == []


def test_the_pot_that_she_saves_has_never_exploded():
    ann, ben = table(seat(), stopped("white1"), witches=["silver1"], card="schadenfreude")
    ann.do(f"{EXPLODED} >silver stop @ruby")
    assert (ann.score, ann.coins, ann.rubies, ben.extras) == (1, 8, 1, {})


def test_she_saves_a_stopped_pot_from_red_6_s_white_but_drawing_does_not_resume():
    player = silver1(f"{SEVEN} red1 >draw_aside (white1) stop >silver", books="red:6")
    assert (player.exploded, player.flask, player.kind, player.coins, player.score) == (
        False,
        False,
        "buy",
        9,
        1,
    )


def test_she_cannot_undo_a_second_white_after_an_explosion():
    player = silver1(f"red1 >draw_aside (white1) {EXPLODED} >pass", books="red:6")
    assert (player.white, player.options) == (9, ["points", "coins"])


SIX = ">silver (white1 white3 orange1 green1 red2 white2)"


@about("silver2")
def test_silver_2_places_any_of_six_chips_in_any_order_with_their_actions():
    player = silver2(SIX)
    assert set(player.options) == {"white1", "white2", "white3", "orange1", "green1", "red2", "done"}
    player.do(">orange1 >red2 >white1 >done")
    assert (player.pot, player.spaces, player.white) == ("orange1 red2 white1", [1, 4, 5], 1)
    assert (player.bag, pennies(player)) == (
        "white1 white1 white1 white2 white2 white3 green1",
        "copper gold",
    )
    assert player.moves == ["draw", "stop", "flask"]


def test_one_may_stop_though_none_was_placed():
    player = silver2(f"{SIX} >done", droplet=7)
    assert (player.pot, player.moves) == ("", ["draw", "stop"])
    assert player.do("stop").coins == 8


def test_a_short_bag_gives_what_it_has_and_an_empty_one_no_call():
    assert silver2(">silver (green1 white1)", bag="green1 white1").options == ["white1", "green1", "done"]
    assert silver2("white1", bag="white1").moves == ["stop", "flask"]


def test_she_comes_too_late_after_stopping_or_exploding():
    for script, rules in ("white3 stop", []), (EXPLODED, []), (EXPLODED, ["flask_after_explosion"]):
        for witch in silver2, silver3:
            with pytest.raises(IllegalMove):
                witch(script, house_rules=rules).do(">silver")


def test_her_whites_can_be_flasked_and_an_explosion_returns_the_rest():
    player = silver2(f"{SIX} >white3 >flask >green1 >done")
    assert (player.pot, player.flask, player.bag.count("white3")) == ("green1", False, 1)
    player = silver2(f"white2 {SIX} >white3 >white2 >white1")
    assert (player.exploded, player.held, player.options) == (True, {}, ["points", "coins"])
    assert player.bag == "white1 white1 white1 orange1 green1 red2"


def test_an_action_that_draws_uses_the_bag_without_her_chips():
    six = "blue2 orange1 orange1 green1 green1 green1"
    player = silver2(f">silver ({six}) >blue2", bag=f"{six} red4")
    assert [chip.name for chip, _ in player.game.outcomes(0)] == ["red4"]
    assert player.do("(red4) >red4").options == ["orange1", "green1", "done"]


def test_each_of_her_chips_counts_as_drawn():
    script = f"{SEVEN} blue1 >silver (white1 white1 white1 white1 orange1 green1)"
    assert silver2(f"{script} >white1", books="2").kind == "buy"
    assert silver2(f"{script} >orange1 >white1", books="2").options == ["points", "coins"]
    assert silver2(f"{SIX} >red2", books="2").aside == "red2"
    assert silver2(f"yellow1 {SIX} >white3", books="2").spaces == [1, 7]


def test_stirring_waits_until_she_is_done():
    ann, ben = table(seat(bought="red2"), seat(), round=9, witches=["silver2"])
    ben.do("draw")
    assert (ann.do(f"{SIX} >green1 >done").kind, ben.status) == ("brew", "committed")
    assert (ann.do("stop").status, ben.step) == ("stopped", "draw")


def test_no_witch_is_called_while_another_choice_is_open():
    for witch in silver2, silver3:
        player = witch("white1 blue1 (green1)")
        assert player.optional == []
        with pytest.raises(IllegalMove):
            player.do(">silver")
        assert player.do(">none").optional == ["silver"]


def test_beginning_again_restores_the_penny():
    player = silver2(f"white1 {SIX} >orange1 >green1 >red2 >white1 >begin_again", card="a_second_chance")
    assert (pennies(player), player.held, len(player.bag.split())) == ("silver copper gold", {}, 10)
    assert player.moves == ["draw", "choose silver"]
    player = silver2("white1 white1 white1 white1 white2 >begin_again", card="a_second_chance", **SPENT)
    assert pennies(player) == "copper gold"


@about("silver3")
@pytest.mark.parametrize(
    ("which", "white", "spaces"),
    [("both", 2, [2, 3, 7]), ("last", 5, [2, 3, 6, 7]), ("earlier", 3, [2, 3, 7, 8])],
)
def test_silver_3_returns_the_last_two_whites_or_either(which, white, spaces):
    player = silver3(f"white2 orange1 white3 green1 white1 >silver >{which}")
    assert (player.white, player.spaces, player.space) == (white, spaces, spaces[-1] + 1)
    assert (player.flask, pennies(player), player.extras) == (True, "copper gold", {})
    assert player.do("white1").spaces[-1] == spaces[-1] + 1


def test_she_needs_a_white_and_skips_those_already_put_back():
    assert silver3("orange1").optional == silver3("white3 flask").optional == []
    assert silver3("white1 white2 white3 flask >silver >both").white == 0
    assert silver3("white3 white1 white2 yellow1 >return >silver >both").pot == "yellow1"


def test_she_can_be_called_with_an_empty_bag():
    player = silver3("white2 green1", bag="white2 green1")
    assert player.moves == ["stop", "choose silver"]
    assert player.do(">silver").moves == ["draw", "stop"]


def test_the_flask_cannot_follow_her_to_an_earlier_white():
    assert silver3("white3 white2 >silver >last").moves == ["draw", "stop"]


def test_in_stirring_she_comes_between_stirs():
    ann, ben = table(seat(pot="white3"), seat(pot="white3"), round=9, witches=["silver3"])
    with pytest.raises(IllegalMove, match="committed"):
        ben.do("draw >silver")
    assert (ann.do(">silver").white, ann.kind, ben.status) == (0, "brew", "committed")


@pytest.mark.parametrize(
    ("script", "spaces"),
    [
        ("yellow1 white2 >silver", [1, 9]),
        ("yellow1 white2 orange1 >silver", [1, 6, 10]),
        ("white1 yellow1 >silver", [2, 10]),
        ("white1 yellow1 white2 >silver >both", [2, 10]),
        ("yellow1 white2 white1 >silver >both", [1, 5]),
        ("yellow1 white2 white1 >silver >last", [1, 5, 9]),
    ],
)
def test_a_doubling_comes_back_only_if_the_last_chip_used_it(script, spaces):
    assert silver3(f"{script} green4", books="2").spaces == spaces


def test_one_player_s_call_does_not_stop_another_s_but_each_has_one():
    ann, ben = table(seat(pot="white3"), seat(pot="white2"), witches=["silver3"])
    assert [player.do(">silver").white for player in (ann, ben)] == [0, 0]
    assert ann.do("white1").optional == []
    ann.do("stop")
    ben.do("stop")
    ann.do("@1_point")
    assert (ann.round, pennies(ann), ann.do("white1").optional) == (4, "copper gold", [])


def pardon(*seats, **given):
    return table(*seats, phase="after_brewing", witches=["silver4"], **given)


@about("silver4")
def test_silver_4_gives_points_coins_and_the_die():
    ann, ben = pardon(stopped(EXPLODED, 23), stopped("white1", 16))
    assert (ann.options, ben.kind) == (["silver", "pass"], "")
    ann.do(">silver @orange1")
    assert (ann.score, ann.coins, pennies(ann)) == (5, 19, "copper gold")
    assert [event.seat for event in ann.game.events if event.kind == "rolled"] == [0]


def test_without_her_the_safe_player_rolls():
    ann, ben = pardon(stopped(EXPLODED, 23), stopped("white1", 16))
    ann.do(">pass")
    ben.do("@ruby")
    assert (ann.options, ann.optional) == (["points", "coins"], [])


@pytest.mark.parametrize(("rival", "rollers"), [(23, [0, 1]), (24, [0])])
def test_her_caller_competes_for_the_die_as_if_unexploded(rival, rollers):
    players = pardon(stopped("white1", rival), stopped(EXPLODED, 23))
    players[1].do(">silver")
    for index in rollers:
        players[index].do("@orange1")
    assert (players[1].score, players[1].coins, players[0].kind) == (5, 19, "buy")


def test_calls_go_in_turn_order():
    ann, ben = pardon(stopped(EXPLODED, 23), stopped(EXPLODED, 16), first=1)
    assert (ann.kind, ben.do(">silver").kind) == ("", "")
    assert (ann.do(">silver").step, ben.kind) == ("roll", "")


def test_for_cards_her_caller_s_pot_has_still_exploded():
    ann, ben = pardon(stopped(EXPLODED, 23), stopped("white1"), card="schadenfreude")
    assert (ben.do(">green2").extras, ann.options) == ({"chips": "green2"}, ["silver", "pass"])
    assert silver4(f"{EXPLODED} >silver", card="strong_ingredient").kind == "buy"


def test_she_is_not_offered_where_she_would_do_nothing():
    assert silver4("white3 stop").kind == "buy"
    assert silver4(f"{SEVEN} blue1 white1", books="2").kind == "buy"
    ann, _ = table(seat(bought="blue1"), stopped("white1"), books="2", witches=["silver4"])
    assert ann.do(f"{SEVEN} blue1 white1 >silver").step == "roll"


def test_in_round_9_she_gives_the_points_and_the_coins_points():
    ann, _ = pardon(stopped(EXPLODED, 31), stopped("white1", 32), round=9, idle=[1])
    assert ann.do(">silver").score == 7 + 4 + 2 * 2
