import pytest

from quacks_engine import TABLE, Refusal
from scenes import about, seat

SEVEN = "white3 white2 white2"
BLOWN = f"{SEVEN} white1"
WITCHES = [f"{metal}{number}" for metal in ("silver", "copper", "gold") for number in (1, 2, 3, 4)]


def essence(you):
    return you.counters["essence"]


@about("from_good_to_better")
def test_from_good_to_better_trades_one_coloured_chip_for_another_colour_of_its_value(any_game):
    you = any_game.brew("white2 green1 red2 yellow4 stop", card="From Good to Better", sold_out="blue4")
    assert sorted(you.options) == [
        "decline",
        *["red2_to_blue2", "red2_to_green2", "red2_to_yellow2"],
        *["yellow4_to_green4", "yellow4_to_red4"],
    ]
    you.do(">red2_to_blue2")
    assert (you.pot, you.spaces, you.phase) == ("white2 green1 blue2 yellow4", [2, 3, 5, 9], "shopping")
    assert you.extras == {"chips": "blue2", "lost": "red2"}


def test_from_good_to_better_offers_no_closed_colour_or_new_chip(both):
    you = both.brew("orange6 locoweed red2 stop", card="From Good to Better", round=1)
    assert you.options == ["red2_to_green2", "red2_to_blue2", "decline"]


def test_from_good_to_better_works_after_an_explosion_and_step_b_sees_the_new_chip(any_game):
    you = any_game.brew(f"{SEVEN} red2 white1 >red2_to_green2", card="From Good to Better")
    assert you.extras == {"rubies": 1, "chips": "green2", "lost": "red2"}


def test_essence_sees_the_traded_chip(play):
    assert essence(play.brew("red1 red2 stop >red2_to_blue2", card="From Good to Better")) == 2


@about("the_white_blessing")
@pytest.mark.parametrize(
    ("pot", "extras"),
    [("orange1 white3", {"points": 3}), ("white3 white1", {"points": 1}), ("white3 orange1", {})],
)
def test_the_white_blessing_scores_a_white_last_chip(any_game, pot, extras):
    assert any_game.brew(f"{pot} stop", card="The White Blessing").extras == extras


@pytest.mark.parametrize(("taken", "score"), [("points", 2 + 2), ("coins", 2)])
def test_the_white_blessing_pays_after_an_explosion_whatever_is_taken(any_game, taken, score):
    assert (
        any_game.brew(f"white3 white2 white1 white1 white2 >{taken}", card="The White Blessing").score
        == score
    )


def test_the_white_blessing_comes_after_red_2_and_before_ear_worm(play):
    assert play.brew("red1 white3 stop >place", card="The White Blessing", books="red:2").extras == {}
    you = play.brew("orange1 white2 stop", card="The White Blessing", patient="ear_worm")
    assert play.settle(you, 1).do("white3").extras == {"points": 2}


def test_a_chip_in_the_bowl_is_never_the_last_chip(both):
    for script, points in (("white2 green1", 2), ("green1 white2", 0)):
        ann, _ = both.table(seat(droplet=51), seat(pot="white1", stopped=True), card="The White Blessing")
        assert ann.do(f"{script} stop").score == points
    assert essence(both.brew("green2 red4 stop", droplet=51, card="All's Well That Ends Well")) == 1 + 2


@about("a_good_neighborhood")
def test_a_good_neighborhood_returns_the_white3_from_anywhere_once(any_game):
    ann, ben, cy = any_game.table(seat(), seat(), seat(), card="A Good Neighborhood")
    assert ann.do("white2").optional == []
    ann.do("white3 orange1 >return_white3")
    assert (ann.spaces, ann.white, ann.flask, "white3" in ann.bag) == ([2, 6], 2, True, True)
    assert [player.rubies for player in (ann, ben, cy)] == [0, 2, 0]
    assert ann.do("white3").optional == []
    ann.do("stop"), ben.do("white1 stop"), cy.do("white1 stop")
    assert [player.rubies for player in (ann, ben, cy)] == [0, 2, 0]


def test_the_position_falls_back_if_the_white3_was_last(any_game):
    you = any_game.brew("yellow1 white3 >return_white3 green1", card="A Good Neighborhood", books="yellow:2")
    assert you.spaces == [1, 3]


@pytest.mark.parametrize("script", ["white2 white2 white1 white3", BLOWN, "white3 stop"])
def test_a_good_neighborhood_is_closed_after_an_explosion_or_a_stop(any_game, script):
    ann, _ = any_game.table(seat(), seat(), card="A Good Neighborhood")
    assert ann.do(script).moves == []


def test_a_good_neighborhood_works_with_an_empty_bag_or_a_chip_on_the_last_space(any_game):
    given = {"card": "A Good Neighborhood"}
    assert any_game.brew("white3 orange1 >return_white3", bag="white3 orange1", **given).white == 0
    assert any_game.brew("white3 red4 >return_white3", droplet=46, **given).spaces == [52]


def test_a_good_neighborhood_reaches_into_the_bowl(both):
    you = both.brew("red4 white3 green1 >return_white3", droplet=50, card="A Good Neighborhood")
    assert (you.bowl, you.white, you.rivals[0].rubies) == ("green1", 0, 2)


@about("sale")
def test_sale_gives_a_second_of_the_cheaper_chip(any_game):
    you = any_game.brew("white1 stop", droplet=19, card="Sale")
    assert (you.coins, you.buy("green2 blue2").extras) == (18, {"chips": "green2 green2 blue2"})


def test_sale_goes_by_price_and_needs_two_chips(any_game):
    assert any_game.brew("white1 stop", droplet=19, card="Sale").buy("green2 black1").extras == {
        "chips": "green2 green2 black1"
    }
    assert any_game.brew("white1 stop", droplet=19, card="Sale").buy("green2").extras == {"chips": "green2"}


def test_sale_lets_you_choose_at_equal_prices(any_game):
    you = any_game.brew("white1 stop", droplet=30, card="Sale").buy("blue2 red2")
    assert (you.options, you.do(">red2").extras) == (["blue2", "red2"], {"chips": "blue2 red2 red2"})


def test_sale_gives_nothing_if_the_cheaper_chip_was_the_last(alone):
    you = alone.brew("white1 stop", droplet=40, card="Sale", bought="5x yellow2")
    assert you.buy("yellow2 red4").extras == {"chips": "red4 yellow2"}


def test_sale_is_for_step_e_only(both):
    you = both.brew("purple1 stop", droplet=45, card="Sale", books="purple:5")
    assert (you.phase, you.buy("orange1 green1").extras) == ("chip_actions", {"chips": "orange1 green1"})


def test_sale_and_copper_3_each_give_their_copy(both):
    you = both.brew("white1 stop", droplet=19, card="Sale", witches=["copper3"]).buy("green2 blue2")
    assert you.do(">copper >green2").extras == {"chips": "green2 green2 green2 blue2"}


def test_black_5_sends_sales_copy_and_vampirisms_black_to_the_left(both):
    you = both.brew("white1 stop", droplet=40, card="Sale", books="black:5").buy("black1 red4")
    assert (you.extras, str(you.rivals[0].owned).count("black1: 2")) == ({"droplet": 2, "chips": "red4"}, 1)
    assert both.glass("vampirism", 6, books="black:5").buy("black1").extras == {"droplet": 1}


@about("a_rats_blessing")
def test_three_rats_add_six_coins_to_nineteen(any_game):
    you = any_game.brew("white1 stop", droplet=18, rats=3, card="A Rat's Blessing")
    assert (you.space, you.coins) == (23, 25)


def test_a_rats_blessing_is_lost_by_taking_the_points(any_game):
    given = {"rats": 3, "card": "A Rat's Blessing"}
    assert any_game.brew(f"{BLOWN} >coins", **given).coins == 12 + 6
    assert any_game.brew(f"{BLOWN} >points", **given).round == 4


def test_a_rats_blessing_pays_in_round_nine(any_game):
    given = {"droplet": 18, "rats": 3, "round": 9}
    plain, blessed = [
        any_game.brew("white1 stop", card=card, **given).score for card in (None, "A Rat's Blessing")
    ]
    assert blessed - plain == 25 // 5 - 19 // 5


def test_a_rats_blessing_counts_for_an_exploded_pot_in_round_nine(alone):
    assert alone.brew(BLOWN, rats=4, round=9, card="A Rat's Blessing").score == (13 + 8) // 5


def test_a_rats_blessing_and_copper_4_come_before_copper_2(both):
    given = {"droplet": 18, "rats": 3, "card": "A Rat's Blessing", "witches": ["copper2"]}
    assert both.brew("white1 stop >copper", **given).coins == 2 * 25


@pytest.mark.parametrize("script", [">visitor >copper", ">copper >visitor"])
def test_copper_4s_coins_are_doubled_whichever_witch_is_called_first(both, script):
    given = {
        "droplet": 21,
        "rubies": 3,
        "card": "Visit from a Witch",
        "witches": ["copper2"],
        "visitor": "copper4",
    }
    assert both.brew(f"white1 stop {script}", **given).coins == 2 * (19 + 6)


@about("a_blessing_in_disguise")
def test_a_blessing_in_disguise_adds_two_for_an_exploded_pot(play):
    assert essence(play.brew(f"orange1 {BLOWN}", card="A Blessing in Disguise")) == 1 + 2
    assert essence(play.brew("orange1 white1 stop", card="A Blessing in Disguise")) == 1


@pytest.mark.parametrize(
    ("script", "given", "expected"),
    [
        (f"{BLOWN} >silver stop", {"witches": ["silver1"]}, 1),
        (f"{BLOWN} >silver", {"witches": ["silver4"]}, 2),
        (f"{SEVEN} blue1 white1", {"books": "blue:2"}, 1 + 2),
    ],
)
def test_to_a_card_only_silver_1_undoes_an_explosion(both, script, given, expected):
    assert essence(both.brew(script, card="A Blessing in Disguise", **given)) == expected


@about("alls_well_that_ends_well")
@pytest.mark.parametrize(
    ("script", "books", "expected"),
    [
        ("orange1 green1 red4 stop", "1", 7),
        ("orange1 white3 stop", "1", 1 + 3),
        ("yellow1 green2 stop", "yellow:2", 2 + 2),
        ("white3 locoweed stop", "locoweed:10", 1 + 1),
        ("white3 flask stop", "1", 0),
    ],
)
def test_alls_well_adds_the_last_chips_printed_value(play, script, books, expected):
    assert essence(play.brew(script, card="All's Well That Ends Well", books=books, droplet=5)) == expected


def richest(play, *pots, **given):
    seats = [seat(pot=pot, flask=False, patient=given.pop("patient", None)) for pot in pots]
    return play.table(*seats, phase="essence", card="Essential Essence", **given)


@about("essential_essence")
def test_essential_essence_gives_all_who_have_most_a_roll_or_a_refill(play):
    ann, ben, cy = richest(play, "orange1 green1", "orange1", "red1 green1")
    assert (ann.do(">refill").flask, ben.kind) == (True, "")
    assert (cy.do(">roll @2_points").score, cy.flask, cy.phase) == (2, False, "die")


def test_essential_essence_goes_by_the_space_settled_on(play):
    ann, ben = richest(play, "orange1 green1 red1", "orange1 green1", patient="wing_ears")
    ann.do(">space_1")
    assert (ann.kind, ben.options) == ("", ["roll", "refill"])


def test_essential_essence_pays_in_round_nine(play):
    ann, _ = richest(play, "orange1 green1", "orange1", round=9)
    assert (ann.do("@2_points").score, ann.phase) == (2 + 2, "die")


def visitors(both, **given):
    you, _ = both.reveal("Visit from a Witch", witches=["silver2", "copper1", "gold4"], **given)
    return sorted(outcome.removesuffix(":visiting") for outcome, _ in you.game.outcomes(TABLE))


@about("visit_from_a_witch")
def test_the_visitor_is_any_of_the_nine_who_are_not_in_play(both):
    nine = sorted(set(WITCHES) - {"silver2", "copper1", "gold4"})
    assert visitors(both) == nine
    assert visitors(both, house_rules=["flask_after_explosion"]) == [w for w in nine if w != "silver1"]


def test_everyone_calls_the_visitor_once_without_a_penny(both):
    given = {"card": "Visit from a Witch", "visitor": "silver3"}
    for player in both.table(seat(), seat(counters={"pennies": []}), **given):
        pennies = player.counters["pennies"]
        assert (player.do("white3 >visitor").white, player.counters["pennies"]) == (0, pennies)
        assert player.do("white3").optional == []


def test_ones_own_witch_of_that_metal_can_be_called_too(both):
    you = both.brew(
        "orange1 white2 stop",
        card="Visit from a Witch",
        visitor="gold1",
        witches=["gold2"],
        bag="orange1 white2 red2",
    )
    assert (you.do(">visitor >gold").extras, you.counters["pennies"]) == (
        {"points": 3 + 2},
        ["silver", "copper"],
    )


@pytest.mark.parametrize(
    ("witch", "script", "check"),
    [
        ("silver1", f"{BLOWN} >visitor", lambda you: (you.white, you.exploded) == (7, False)),
        ("silver2", ">visitor", lambda you: you.step == "peek"),
        ("silver4", f"{BLOWN} >visitor", lambda you: (you.score, you.coins) == (1, 9)),
        ("copper1", "red1 white2 stop buy >visitor", lambda you: you.extras["chips"] == "red2"),
        ("copper2", "white3 stop >visitor", lambda you: you.coins == 8),
        ("gold3", "red4 red4 red4 stop >visitor", lambda you: you.rubies == 3 + 2),
    ],
)
def test_a_visitor_is_called_at_her_usual_time(both, witch, script, check):
    before, bought, after = script.partition(" buy ")
    you = both.brew(before, card="Visit from a Witch", visitor=witch, rubies=3)
    assert check(you.buy().do(after) if bought else you)


def test_the_visitor_leaves_with_the_round(both):
    you = both.next_round(both.brew("white3 stop", card="Visit from a Witch", visitor="silver2"))
    assert you.optional == []


@about("a_joyful_reunion")
def test_a_joyful_reunion_returns_a_chosen_penny_after_rubies_are_spent(both):
    you = both.brew(
        "white1 stop", card="A Joyful Reunion", pennies=["silver", "gold"], rubies=2, witches=["gold4"]
    )
    you.do(">gold").spend(droplet=2)
    assert you.options == ["regain_copper", "regain_gold"]
    assert (you.do(">regain_gold").counters["pennies"], you.round) == (["silver", "gold"], 4)


@pytest.mark.parametrize(("pennies", "points"), [([], 2), (["gold"], 4), (["silver", "copper", "gold"], 6)])
def test_in_round_nine_the_returned_penny_scores(both, pennies, points):
    you = both.brew("white1 stop", card="A Joyful Reunion", pennies=pennies, round=9)
    assert (you.phase, you.score) == ("over", points)


@pytest.mark.parametrize("card", ["A Quick Exchange", "Visit from a Witch", "A Joyful Reunion"])
def test_three_cards_need_the_herb_witches(alone, card):
    with pytest.raises(Refusal, match="herb_witches"):
        alone.brew(card=card)
