"""The witches of steps C to F, and the pennies that are left."""

from functools import partial

import pytest

from quacks_engine import IllegalMove
from scenes import about
from witch_scenes import brew, evaluated, pennies, stopped, table

EXPLODED = "white3 white2 white2 white1"
copper1, copper2, copper3, copper4, gold1, gold2, gold3, gold4 = (
    partial(evaluated, witches=[f"{metal}{number}"])
    for metal in ("copper", "gold")
    for number in (1, 2, 3, 4)
)


def last_round(*metals):
    return {"round": 9, "counters": {"pennies": metals}}


@about("copper1")
@pytest.mark.parametrize(
    ("choice", "new", "old"),
    [
        ("last_two", "green2 blue4", "green1 blue2"),
        ("red1_to_red2", "red2", "red1"),
        ("blue2_to_blue4", "blue4", "blue2"),
        ("green1_to_green2", "green2", "green1"),
    ],
)
def test_copper_1_raises_the_last_two_chips_or_any_one(choice, new, old):
    player = copper1("red1 blue2 green1", 8, books="3")
    assert player.optional == []
    before = {chip: player.left(chip) for chip in f"{new} {old}".split()}
    assert len(player.buy().do(">copper").options) == 4
    assert (player.do(f">{choice}").extras, pennies(player)) == ({"chips": new, "lost": old}, "silver gold")
    assert {chip: player.left(chip) - count for chip, count in before.items()} == (
        dict.fromkeys(new.split(), -1) | dict.fromkeys(old.split(), 1)
    )


def test_she_raises_no_other_colour_no_4_chip_and_no_chip_just_bought():
    player = copper1("white1 orange1 purple1 black1 green4 locoweed", books="3 locoweed:6", rubies=2)
    assert (player.buy("blue1").kind, player.optional) == ("rubies", [])


def test_if_one_of_the_last_two_cannot_rise_the_other_still_does():
    raised = {"chips": "blue2", "lost": "blue1"}
    assert copper1("blue1 white1", 8, books="3").buy().do(">copper").extras == raised
    assert copper1("blue1 red1", 8, books="3", sold_out="red2").buy().do(">copper").extras == raised


@pytest.mark.parametrize(("rules", "count"), [([], 1), (["unlimited_supply"], 2)])
def test_two_chips_cannot_both_become_the_last_of_a_kind(rules, count):
    seats = stopped("red1 red1", 8), stopped("white1", bought="12x red2")
    ann, _ = table(*seats, phase="points", books="3", witches=["copper1"], house_rules=rules)
    ann.buy().do(">copper" + " >last_two" * bool(rules))
    assert ann.extras["chips"].split() == ["red2"] * count


def test_she_helps_after_exploding_and_taking_the_points():
    player = copper1(f"green1 {EXPLODED}").do(">points >copper")
    assert player.extras == {"chips": "green2", "lost": "green1"}


def test_a_witch_sees_the_pot_without_the_chips_that_purple_took():
    player = (
        copper1("red1 blue1 purple1", 8, books="3 purple:2").do(">trade_one").buy().do(">copper >last_two")
    )
    assert player.extras["chips"] == "blue2 red2 black1"
    player = copper1("red1 purple1", 8, books="4", rubies=2).do(">red1_to_red2").buy()
    assert player.optional == []
    player = gold1("orange1 green1 blue1 red1 purple1", 8, books="3 purple:2").do(">trade_one >gold")
    assert player.extras["points"] == 1 + 3


def test_witches_see_strong_ingredient_s_chip():
    script = "orange1 red1 yellow1 black1 stop (green1 white1 white1 white1 white1) >green1"
    player = brew(script, card="strong_ingredient", witches=["copper1", "gold1"])
    assert player.do(">gold").extras["points"] == 4
    assert player.buy().do(">copper").options[0] == "green1_to_green2"


@about("copper2")
def test_copper_2_doubles_the_coins_for_two_chips_of_different_colours():
    player = copper2("white3", 23).do(">copper")
    assert (player.coins, player.optional, pennies(player)) == (38, [], "silver gold")
    for chips, why in ("green4 green2", "colour"), ("green1 blue1 red1", "at most two"):
        with pytest.raises(IllegalMove, match=why):
            player.buy(chips)
    assert player.buy("blue4 yellow4").extras == {"chips": "blue4 yellow4"}


def test_she_comes_before_buying_and_only_with_coins():
    assert copper2("white3", 23, rubies=2).buy("green1").optional == []
    assert copper2(EXPLODED, 23).do(">coins >copper").coins == 38
    player = copper2(EXPLODED, 23, rubies=2).do(">points")
    assert (player.kind, player.optional) == ("rubies", [])


def test_she_is_offered_where_only_the_doubled_coins_buy_a_chip():
    assert copper2("white1", 2).do(">copper").buy("green1").extras == {"chips": "green1"}


def test_in_round_9_she_doubles_the_coins_before_they_become_points():
    assert copper2("white3", 31, **last_round("copper")).do(">copper").score == 7 + 9
    assert copper2("white3", 31, **last_round("copper")).do(">pass").score == 7 + 4 + 2


@about("copper3")
def test_copper_3_copies_one_chip_just_bought():
    player = copper3("white3", 23)
    assert player.optional == []
    assert player.buy("green2 blue2").do(">copper").options == ["green2", "blue2"]
    assert (player.do(">blue2").extras, player.left("blue2")) == ({"chips": "green2 blue2 blue2"}, 13)
    assert copper3("white3", 23).buy("blue4").do(">copper").extras == {"chips": "blue4 blue4"}


def test_she_needs_a_purchase_and_a_copy_in_the_supply():
    assert copper3("white3", 23, rubies=2).buy().optional == []
    assert copper3("white3", 23, rubies=2, bought="14x blue4").buy("blue4").optional == []


def test_she_is_called_in_turn_so_a_later_shopper_cannot_take_her_copy():
    seats = stopped("white3", 23, rubies=2, bought="13x blue4"), stopped("white3", 23)
    ann, ben = table(*seats, phase="points", witches=["copper3"])
    assert (ann.buy("blue4").options, ben.kind) == (["copper", "pass"], "")
    ann.do(">copper")
    with pytest.raises(IllegalMove, match="sold out"):
        ben.buy("blue4")


def test_neither_copper_1_nor_3_works_in_round_9():
    for witch in copper1, copper3:
        assert witch("red1 white1 white1", 23, round=9).phase == "over"
        assert witch("red1 white1 white1", 23, round=9, test_tubes=True, rubies=2).optional == []


@about("copper4")
def test_copper_4_gives_2_coins_for_each_ruby_and_leaves_the_rubies():
    player = copper4(EXPLODED, 23, rubies=4).do(">points >copper")
    assert (player.score, player.coins, player.rubies, player.kind) == (5, 8, 4, "buy")
    assert copper4("white3", 24, rubies=4).do(">copper").coins == 19 + 2 * 5
    assert copper4("white3", 23).optional == copper4("white3", 23, rubies=4).buy().optional == []


def test_in_round_9_her_rubies_still_become_points():
    assert copper4("white3", 31, rubies=4, **last_round("copper")).do(">copper").score == 7 + 31 // 5 + 2


COLOURS = ["orange1", "green1", "blue2", "red1", "black1", "locoweed", "yellow1", "purple1"]


@about("gold1")
@pytest.mark.parametrize(("colours", "points"), [*enumerate([3, 3, 3, 3, 4, 7, 10, 14], 1)])
def test_gold_1_scores_the_colours_in_the_pot(colours, points):
    pot = " ".join(["orange6", *COLOURS[:colours], "white1", "white2"])
    player = gold1(pot, books="3 locoweed:6", phase="points")
    assert (player.do(">gold").extras, pennies(player)) == ({"points": points}, "silver copper")


def test_she_needs_a_colour_and_does_not_help_one_who_exploded_and_took_the_coins():
    assert gold1("white3").optional == []
    player = gold1(f"orange1 {EXPLODED}", rubies=2).do(">coins")
    assert player.optional == player.buy().optional == []
    assert gold1(f"orange1 {EXPLODED}").do(">points >gold").score == 2 + 3


def test_she_helps_an_exploded_pot_that_keeps_both():
    assert brew(f"blue4 {EXPLODED} >gold", books="2", witches=["gold1"]).extras == {"points": 3}
    assert brew(f"orange1 {EXPLODED} >silver >gold", witches=["silver4", "gold1"]).extras == {"points": 3}


@about("gold2")
@pytest.mark.parametrize(
    ("bag", "points"),
    [("white3 blue1 black1 red2 yellow4 purple1", 6), ("white2 orange1 orange6 locoweed locoweed", 6)],
)
def test_gold_2_scores_the_better_chips_in_the_bag(bag, points):
    assert gold2("green4 white1 white1", bag=bag, books="1 locoweed:5").do(">gold").extras == {
        "points": points
    }


def test_she_counts_the_bag_of_step_d_with_chips_just_won_but_not_those_bought():
    assert gold2("white3", 23, rubies=2).buy("green4").optional == []
    player = gold2("green4", 23, books="2", rubies=2).do(">purple1").buy("blue2").do(">gold")
    assert player.extras["points"] == 2


def test_she_helps_after_exploding_whichever_is_taken():
    assert gold2(EXPLODED, 23, bought="red2").do(">coins >gold").score == 2
    assert gold2(EXPLODED, 23, bought="red2").do(">points >gold").score == 5 + 2


def test_in_round_9_chips_are_still_won_and_traded_while_she_can_score_them():
    calling, spent = last_round("gold"), last_round()
    base = 2 + 2  # the points and coins of space 12
    assert gold2("green4", 12, books="2", **calling).do(">purple1 >gold").score == base + 2
    assert gold2("green4", 12, books="2", **spent).score == base
    assert gold2("red1 purple1", 12, books="4", **calling).do(">red1_to_red2 >gold").score == base + 2
    assert gold2("purple1 purple1", 12, books="2", **calling).do(">trade_two >gold").score == base + 3 + 2
    seats = stopped("white1", 12), stopped(EXPLODED)
    ann, _ = table(*seats, round=9, phase="after_brewing", card="schadenfreude", witches=["gold2"], idle=[1])
    assert ann.do(">red2 @orange1 >gold").score == base + 2 + 2 * 2


def test_in_round_9_a_purple_may_be_kept_for_gold_1():
    pot = "orange1 green1 blue1 yellow1 red1 purple1"
    given = {"books": "3 purple:2", "round": 9, "counters": {"pennies": ["gold"]}}
    assert gold1(pot, 12, **given).do(">decline >gold").score == 2 + 2 + 7
    assert gold1(pot, 12, **given).do(">trade_one >gold").score == 2 + 2 + 1 + 4


@about("gold3")
@pytest.mark.parametrize(
    ("card", "points"), [(None, 7), ("its_shining_extra_bright", 7), ("lucky_devil", 7 + 2)]
)
def test_gold_3_gives_as_many_rubies_as_the_space_shows_points(card, points):
    player = gold3("white3", 30, card=card).do(">gold")
    assert (player.rubies, player.score, player.coins) == (7, points, 22)


@pytest.mark.parametrize(("taken", "points", "coins"), [("points", 7, 0), ("coins", 0, 22)])
def test_she_leaves_an_exploded_player_s_choice_as_it_is(taken, points, coins):
    player = gold3(EXPLODED, 30).do(f">{taken} >gold")
    assert (player.rubies, player.score, player.coins) == (7, points, coins)


@pytest.mark.parametrize(
    ("space", "card", "offered"),
    [
        (31, None, False),
        (53, None, False),
        (5, None, False),
        (9, None, False),
        (13, None, True),
        (13, "its_shining_extra_bright", False),
        (16, "its_shining_extra_bright", True),
    ],
)
def test_she_can_be_called_only_for_more_rubies_than_are_due(space, card, offered):
    assert gold3("white3", space, card=card).optional == ["gold"] * offered


def test_several_witches_can_be_called_in_one_round():
    player = brew(f"{EXPLODED} >silver >gold >copper", droplet=21, witches=["silver4", "copper4", "gold3"])
    assert (player.score, player.rubies, player.coins, pennies(player)) == (7, 7, 22 + 14, "")


def test_gold_3_s_rubies_can_be_spent_or_in_round_9_become_points():
    assert gold3("white3", 30).do(">gold").buy().spend(droplet=3).droplet == 3
    assert gold3("white3", 30, **last_round("gold")).do(">gold").score == 7 + 4 + 3


@about("gold4")
def test_gold_4_sells_steps_and_refills_for_1_ruby():
    player = gold4("white3", rubies=3, flask=False)
    assert player.optional == []
    player.buy().do(">gold").spend(droplet=2, flask=True)
    assert (player.droplet, player.flask, player.rubies, pennies(player)) == (2, True, 0, "silver copper")


def test_one_ruby_is_enough_to_call_her_and_none_is_not():
    assert gold4("white1", rubies=1).do(">gold").spend(droplet=1).droplet == 1
    assert gold4("white1").round == 4


def test_her_price_lasts_one_round_and_is_her_caller_s_alone():
    ann, ben = table(
        stopped("white1", rubies=3), stopped("white1", rubies=3), phase="rubies", witches=["gold4"]
    )
    ann.do(">gold").spend()
    assert ben.spend(droplet=1).rubies == 1
    ann.do("white1 stop")
    ben.do("white1 stop @1_point").buy()
    assert ann.spend(droplet=1).rubies == 1


def test_in_round_9_she_sells_tubes_but_a_point_still_costs_2_rubies():
    assert gold4("white1", rubies=6, **last_round("gold")).score == 3 + 2
    player = gold4("white1", rubies=6, test_tubes=True, tubes=7, **last_round("gold"))
    assert player.do(">gold").spend(tubes=3).score == 3 + 3 + 1
    assert (
        gold4("white1", rubies=2, test_tubes=True, tubes=1).do(">gold").spend(tubes=1, droplet=1).score == 1
    )


@pytest.mark.parametrize(("space", "points"), [(9, 1), (15, 3), (31, 7)])
def test_exploding_in_round_9_gives_the_better_of_points_and_coins(space, points):
    assert evaluated(EXPLODED, space, witches=["copper2", "gold1"], **last_round()).score == points
    assert gold2(EXPLODED, space, bought="red2", **last_round("gold")).do(">gold").score == points + 2


@pytest.mark.parametrize(
    ("witch", "script", "points"),
    [
        ("gold1", ">points >gold", 7 + 3),
        ("gold1", ">coins", 4 + 2),
        ("copper2", ">coins >copper", 9),
        ("copper2", ">points", 7 + 2),
        ("copper4", ">points >copper", 7 + 12 // 5),
        ("copper4", ">coins >copper", 35 // 5),
    ],
)
def test_but_one_who_can_still_call_gold_1_copper_2_or_copper_4_chooses(witch, script, points):
    player = evaluated(f"orange1 {EXPLODED}", 31, rubies=6, witches=[witch], **last_round(witch[:-1]))
    assert (player.do(script).phase, player.score) == ("over", points + 3)


@about("pennies")
@pytest.mark.parametrize("metals", [(), ("gold",), ("silver", "copper"), ("silver", "copper", "gold")])
def test_each_penny_left_at_the_end_gives_2_points(metals):
    assert evaluated("white1", **last_round(*metals)).score == 2 * len(metals)
    assert evaluated("white1", round=8, counters={"pennies": metals}).score == 0


def test_pennies_are_scored_before_the_tie_break():
    seats = stopped("white1", score=10), stopped("white2", score=14, counters={"pennies": ["gold"]})
    ann, ben = table(*seats, round=9, phase="points")
    assert (ann.score, ben.score, ann.game.winners()) == (16, 16, [1])
