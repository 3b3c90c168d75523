"""Green, purple and black of sets 5 and 6."""

from functools import partial

import pytest

from quacks_engine import TABLE, IllegalMove, chip_named
from scenes import about, seat
from witch_scenes import brew, evaluated, reveal, stopped, table

SEVEN = "white3 white2 white2"
STEP, RUBY, BOTH = {"droplet": 1}, {"rubies": 1}, {"droplet": 1, "rubies": 1}
green5 = partial(evaluated, books="green:5")


def starting(chips, *others, **given):
    """Seats as a round begins, of which the first chose these starters in the round before."""
    first = seat(held={"starters": chips}, bought=chips)
    return table(first, *(others or [seat()]), **{"phase": "rats", "books": "green:5", **given})


@about("green:5")
def test_green_5_s_starter_is_worth_no_more_than_the_green_and_goes_in_after_the_rats():
    ann, ben = table(
        stopped("red4 blue2 green2 white1"), stopped("white1", score=5), phase="chip_actions", books="5"
    )
    assert set(ann.options) == {"blue2", "green2", "white1", "decline"}
    assert (ann.do(">blue2").pot, ann.held) == ("red4 blue2 green2 white1", {})
    ann.buy()
    assert (ann.round, ann.score, ben.score, ann.rats) == (4, 2, 5, 1)
    assert (ann.pot, ann.spaces, ann.moves) == ("blue2", [3], ["draw", "stop"])


def test_with_2_rats_a_blue2_starter_lands_on_4():
    assert starting("blue2", seat(score=5), books="5")[0].spaces == [4]


def test_two_greens_need_two_chips_which_go_in_either_order():
    player = green5("white3 green2 green1 ").do(">green1")
    assert (player.kind, player.buy().pot) == ("buy", "green1")
    player = green5("white3 green4 green1").do(">white3 >green1").buy()
    assert (player.round, player.moves) == (4, ["choose white3", "choose green1"])
    assert (player.do(">green1").pot, player.white) == ("green1 white3", 3)


def test_it_may_be_declined_needs_a_green_among_the_last_two_and_acts_after_an_explosion():
    assert green5("white3 green1").do(">decline").buy().pot == ""
    assert green5("green1 white1 white1").kind == "buy"
    assert green5(f"{SEVEN} green1 white1").options == ["white1", "green1", "decline"]


def test_a_locoweed_is_a_starter_worth_1_and_an_orange6_is_none():
    assert green5("orange6 locoweed green1", books="green:5 locoweed:6").options == [
        "green1",
        "locoweed",
        "decline",
    ]
    assert green5("orange6 green4").options == ["green4", "decline"]


def test_a_starter_acts():
    assert starting("blue1")[0].do("(green1)").options == ["green1", "none"]
    assert starting("red1", books="green:5 red:2")[0].aside == "red1"
    assert starting("white2")[0].do("flask").pot == ""


def test_it_waits_outside_the_bag_until_the_card_has_acted():
    ann, ben = table(
        stopped("white3 green1"), stopped("white1"), phase="chip_actions", books="5", fortune_cards=True
    )
    ann.do(">green1").buy()
    assert ann.held == {"starters": (chip_named("green1"),)}
    ann.game.deal(TABLE, "less_is_more")
    assert {chip.name for chip, _ in ann.game.outcomes(0)} == {"white1", "white2", "white3", "orange1"}
    assert (ann.pot, ben.pot) == ("", "")
    assert starting("green1", phase="reveal", card="the_pot_is_filling_up")[0].spaces == [2]


def test_a_starter_that_is_traded_or_upgraded_lapses():
    for books, script in ("purple:2", ">purple1 >trade_one"), ("purple:4", ">green1 >green1_to_green2"):
        player = green5("white3 purple1 white1 green1", books=f"green:5 {books}", space=8).do(script).buy()
        assert (player.round, player.pot) == (4, "")
    player = green5("white3 green1", witches=["copper1"], space=8).do(">green1").buy().do(">copper")
    assert (player.round, player.pot, player.extras) == (4, "", {"chips": "green2", "lost": "green1"})


def test_round_9_offers_no_starter_but_places_those_of_round_8():
    assert green5("white3 green1", round=9, ask_every_action=True).phase == "over"
    assert green5("white3 green1", round=8).do(">green1").buy().pot == "green1"


def test_starters_go_in_before_any_stir():
    ann, ben = starting("green1 orange1", round=9)
    ben.do("draw")
    with pytest.raises(IllegalMove, match="choice must be answered"):
        ann.do("draw")
    assert (ann.do(">green1").pot, ben.status) == ("green1 orange1", "committed")
    assert (ann.do("stop").status, ben.step) == ("stopped", "draw")


def test_beginning_again_places_the_starters_again():
    ann, _ = starting("green2", card="a_second_chance")
    assert ann.do("white1 white1 white1 white1 >begin_again").pot == "green2"
    assert ann.do("white1 white1 white1 white1").kind == "brew"


def test_strong_ingredient_s_chip_is_no_starter_and_no_green():
    offer = "stop (orange1 green1 white1 white1 white1)"
    strong = partial(brew, books="green:5", card="strong_ingredient")
    assert strong(f"green2 {offer} >orange1").options == ["green2", "decline"]
    assert strong(f"white2 {offer} >green1").kind == "buy"


def rolls(player):
    count = 0
    while player.step == "roll":
        player.do("@1_point")
        count += 1
    assert player.extras.get("points", 0) == count
    return count


@about("green:6")
@pytest.mark.parametrize(
    ("pot", "card", "count"),
    [
        ("green1 green4", "the_pot_is_full", 4),
        ("green1 green4", None, 2),
        ("green2 green2 white1", None, 1),
        ("green2 white1 white1", None, 0),
        (f"{SEVEN} green1 white1", None, 1),
    ],
)
def test_green_6_rolls_for_each_green_among_the_last_two(pot, card, count):
    assert rolls(evaluated(pot, books="6", card=card)) == count


PURPLES = "purple1 orange6 green4 white1 purple1 white1 white1"  # on 19 and 31 after the droplet on 18
purple5 = partial(evaluated, books="purple:5", droplet=18)


@about("purple:5")
def test_purple_5_shops_with_the_points_under_the_purples():
    player = purple5(PURPLES)
    assert (player.phase, player.kind, player.coins) == ("chip_actions", "buy", 11)
    for chips, why in (
        ("blue2 green1", "costs 14"),
        ("green1 green1", "colour"),
        ("orange1 green1 blue1", "two"),
    ):
        with pytest.raises(IllegalMove, match=why):
            player.buy(chips)
    player.buy("orange1 green1")
    assert (player.phase, player.coins, player.extras) == ("shopping", 24, {"chips": "orange1 green1"})
    assert player.buy("green1 orange1").extras == {"chips": "orange1 orange1 green1 green1"}


def test_it_works_after_an_explosion_and_with_no_copper_witch():
    assert purple5(f"purple1 {SEVEN} white1").buy("green1").options == ["points", "coins"]
    for witch in ("copper2", "copper4"):
        assert purple5(PURPLES, witches=[witch], rubies=3).optional == []
    player = purple5(PURPLES, witches=["copper3"], rubies=3).buy("green1")
    assert (player.optional, player.buy().optional, player.kind) == ([], [], "rubies")


def test_in_round_9_its_coins_are_rounded_down_by_themselves():
    spent = {"round": 9, "counters": {"pennies": []}}
    assert purple5(PURPLES, **spent).score == 2 + 8 + 4  # the scoring space, 34, has 24 coins and 8 points
    assert purple5("purple1", **spent).score == 0 + 4 + 3  # 4 and 17 coins would together give 4


@about("purple:6")
@pytest.mark.parametrize(
    ("pot", "books", "points"),
    [
        ("purple1 orange6 purple1 white2 purple1", "", 8),
        ("purple1 purple1 green4 white1 white1", "", 5),
        ("red4 purple1 red1", "red:5", 1),
        ("purple1 locoweed", "locoweed:5", 1),
        (f"{SEVEN} purple1 white1", "", 1),
    ],
)
def test_purple_6_scores_the_printed_value_of_the_next_chip(pot, books, points):
    assert evaluated(pot, books=f"purple:6 {books}", rats=3).extras == {"points": points}


def test_it_scores_nothing_for_strong_ingredient_s_chip_or_one_in_the_bowl():
    script = "purple1 stop (red4 white1 white1 white1 white1) >red4"
    assert brew(script, books="purple:6", card="strong_ingredient").extras == {}
    assert brew("purple1 white1 stop @ruby", books="purple:6", droplet=51).extras == RUBY


def moths(books, *pots, **given):
    players = table(*[stopped(pot) for pot in pots], phase="chip_actions", books=books, **given)
    return [player.extras for player in players]


@about("black:5")
def test_black_5_pays_for_the_left_neighbour_s_blacks_and_one_s_own_last_two():
    assert moths("black:5", "white3", "black1 white1 black1 orange1") == [{"rubies": 2}, RUBY]
    pots = "black1 black1 white1 white1", "white3", "white1 black1 black1", f"{SEVEN} black1 white1", "white3"
    assert moths("black:5", *pots) == [{}, {"rubies": 2}, {"rubies": 3}, RUBY, {"rubies": 2}]


@about("black_ties_at_zero")
@pytest.mark.parametrize("books", ["black:5", "black:6"])
def test_these_replace_the_base_book_and_its_house_rule(books):
    assert moths(books, "white3", "white3", house_rules=["black_ties_at_zero"]) == [{}, {}]


@pytest.mark.parametrize("ask", [False, True])
@pytest.mark.parametrize(("seats", "buyer", "left"), [(2, 0, 1), (3, 1, 2), (5, 4, 0)])
def test_a_bought_black_goes_to_the_left_for_a_droplet_step(seats, buyer, left, ask):
    pots = [stopped("white3", 10) for _ in range(seats)]
    players = table(*pots, phase="points", books="5", first=buyer, ask_every_action=ask)
    players[buyer].buy("black1")
    expected = {buyer: STEP, left: {"chips": "black1"}}
    assert [player.extras for player in players] == [expected.get(index, {}) for index in range(seats)]
    assert (players[0].left("black1"), players[buyer].kind) == (25, "")


def given_away(player):
    black = chip_named("black1")
    return player.owns(black), player.rivals[0].owns(black), player.droplet


@about("test_tubes")
def test_so_does_a_black_from_any_other_source():
    assert given_away(reveal("you_only_get_to_choose_one", books="5")[0].do(">black1")) == (0, 1, 1)
    assert given_away(evaluated("purple1 white3", books="2 black:5").do(">trade_one")) == (0, 1, 1)
    assert given_away(evaluated("purple1", books="5", droplet=40).buy("black1")) == (0, 1, 41)
    player = evaluated("white3", 10, books="5", witches=["copper3"])
    assert given_away(player.buy("black1").do(">copper")) == (0, 2, 2)
    player = evaluated("white1", books="5", test_tubes=True, tubes=4, rubies=2)
    assert given_away(player.spend(tubes=1).do(">pot")) == (0, 1, 1)


def test_every_new_droplet_step_may_go_to_the_tubes():
    for player in (
        evaluated("white3", 10, books="5", test_tubes=True).buy("black1"),
        evaluated("black1 white3", books="6", test_tubes=True),
        evaluated("green1 white3", books="6", test_tubes=True).do("@droplet"),
    ):
        assert (player.do(">tubes").tubes, player.droplet) == (1, 0)


def racing(*blacks):
    """Each seat's gain, when its blacks lie on these spaces."""
    seats = [
        stopped(
            " white1 white1 ".join(["black1"] * len(spaces)) + " white2", droplet=min(spaces, default=1) - 1
        )
        for spaces in blacks
    ]
    players = table(*seats, phase="chip_actions", books="6")
    for player, spaces in zip(players, blacks, strict=True):
        assert [
            at for chip, at in zip(player.pot.split(), player.spaces, strict=True) if chip == "black1"
        ] == spaces
    return [player.extras for player in players]


@about("black:6")
def test_black_6_pays_the_furthest_and_the_second_furthest_black():
    assert racing([9, 12], [9], [4]) == [BOTH, RUBY, {}]
    assert racing([3], [], [7], [5], [1]) == [{}, {}, STEP, RUBY, {}]
    assert racing([3], []) == [STEP, {}]
    assert racing([6, 9, 12], [7]) == [BOTH, {}]


def test_all_who_tie_are_paid_and_the_ruby_goes_to_the_next_space_down():
    assert racing([12], [12], [4], [4], [3]) == [STEP, STEP, RUBY, RUBY, {}]
    assert racing([9, 12], [12], [4]) == [BOTH, STEP, {}]


def test_an_exploded_pot_s_black_races_too():
    assert moths("6", f"{SEVEN} black1 white1", "black1 white3") == [STEP, RUBY]


@pytest.mark.parametrize("phase", ["after_brewing", "die", "chip_actions"])
def test_black_6_ranks_the_chips_before_green_3_moves_one(phase):
    seats = stopped(f"green4 {SEVEN} black1"), stopped("black1", droplet=12), stopped("white1", 53)
    ann, ben, _ = table(*seats, phase=phase, books="green:3 black:6", idle=[2])
    assert (ann.spaces[-1], ann.extras, ben.extras) == (16, RUBY, STEP)


def test_their_rewards_can_be_declined():
    for books, pot in (
        ("green:6", "green1"),
        ("purple:6", "purple1 white3"),
        ("black:6", "black1"),
        ("black:5", "black1"),
    ):
        assert evaluated(pot, 8, books=books, ask_every_action=True).do(">decline").extras == {}
