import pytest

from quacks_engine.text.words import describe_choice
from scenes import about, seat

ONES = ["orange1", "green1", "blue1", "red1", "yellow1", "black1"]
TWOS = ["green2", "blue2", "red2", "yellow2"]
FOURS = ["green4", "blue4", "red4", "yellow4"]
LEADER_FOR = {0: 0, 1: 2, 2: 5, 3: 8, 4: 11, 5: 13, 6: 15, 7: 17}  # by the rats that it gives a score of 0


def turned(boxes, card, rats_due=0, round=3, books="1", sold_out="", test_tubes=False, **facts):
    """The first seat, which acts first. Its rival takes the last option of any choice."""
    given = {"round": round, "books": books, "sold_out": sold_out, "test_tubes": test_tubes, "idle": [1]}
    return boxes.reveal(card, seat(**facts), seat(score=LEADER_FOR[rats_due]), **given)[0]


def chips(you):
    return sorted(option for option in you.options if option[-1].isdigit() or option == "locoweed")


@about("spoiled_for_choice")
def test_spoiled_for_choice(any_game):
    you = turned(any_game, "Spoiled for Choice", 2).do(">ruby_roll_and_rats @orange1")
    assert (you.extras, you.rats) == ({"rubies": 1, "chips": "orange1"}, 2 + 3)
    you = turned(any_game, "Spoiled for Choice", 2).do(">red2")
    assert (you.extras, you.rats) == ({"chips": "red2"}, 2)


def test_points_rolled_on_a_card_count_for_this_rounds_rats(any_game):
    you = turned(any_game, "Spoiled for Choice", 2).do(">ruby_roll_and_rats @2_points")
    assert you.rats == 1 + 3
    assert turned(any_game, "Rich Offerings", 3).do(">rolls @2_points @2_points @1_point @ruby").rats == 1


@pytest.mark.parametrize("round", [1, 3])
@pytest.mark.parametrize(
    ("card", "script", "rats"),
    [
        ("Spoiled for Choice", ">ruby_roll_and_rats @ruby", 3),
        ("Rich Offerings", ">rats", 8),
        ("A Rat to Cherish", ">one_ruby", 3),
    ],
)
def test_extra_rats_go_to_the_leader_and_come_in_round_one(any_game, card, script, rats, round):
    you = turned(any_game, card, round=round, score=9, rubies=1).do(script)
    assert (you.rats, you.do("white1").spaces) == (rats, [rats + 1])


def test_extra_rats_last_one_round(any_game):
    you = turned(any_game, "Rich Offerings").do(">rats white1 stop")
    rival = type(you)(you.game, 1)
    rival.do("white1 stop")
    you.do("@ruby")
    assert any_game.next_round(you).rats == 0


@about("ruby_fever")
@pytest.mark.parametrize(("chip", "rubies"), [("white3", 3), ("green1", 1), ("red4", 4)])
def test_ruby_fever_pays_the_value_of_a_chip_that_goes_back(any_game, chip, rubies):
    you = turned(any_game, "Ruby Fever", bag=f"{chip} blue2").do(f"({chip})")
    assert (you.extras, you.pot, you.white, len(you.bag.split())) == ({"rubies": rubies}, "", 0, 2)


@pytest.mark.parametrize(("chip", "rubies"), [("locoweed", 1), ("orange6", 6)])
def test_ruby_fever_with_the_new_chips(both, chip, rubies):
    assert turned(both, "Ruby Fever", bag=chip, books="locoweed:10").do(f"({chip})").rubies == rubies


@about("give_and_take")
@pytest.mark.parametrize(
    ("rubies", "offered"), [(1, ONES), (3, ONES + TWOS), (4, ONES + TWOS + FOURS), (6, ONES + TWOS + FOURS)]
)
def test_give_and_take_offers_what_the_rubies_pay_for_but_no_purple(any_game, rubies, offered):
    assert chips(turned(any_game, "Give and Take", rubies=rubies)) == sorted(offered)


@pytest.mark.parametrize(("choice", "rubies"), [("black1", 4), ("red2", 3), ("blue4", 1), ("rubies", 7)])
def test_give_and_take_costs_a_chips_value_or_gives_two_rubies(any_game, choice, rubies):
    you = turned(any_game, "Give and Take", rubies=5).do(f">{choice}")
    assert (you.rubies, you.extras.get("chips", "rubies"), you.kind) == (rubies, choice, "brew")


def test_give_and_take_offers_no_closed_or_sold_out_chip(any_game):
    you = turned(any_game, "Give and Take", rubies=1, round=1, sold_out="red1")
    assert chips(you) == ["black1", "blue1", "green1", "orange1"]
    assert turned(any_game, "Give and Take").rubies == 2


@about("rich_offerings")
def test_rich_offerings(any_game):
    assert turned(any_game, "Rich Offerings", 2).do(">rats").rats == 2 + 8
    you = turned(any_game, "Rich Offerings").do(">rolls @ruby @ruby @orange1 @1_point")
    assert (you.extras, you.kind) == ({"rubies": 2, "points": 1, "chips": "orange1"}, "brew")
    assert turned(any_game, "Rich Offerings").do(">droplet white1").spaces == [4]


def test_a_cards_droplet_steps_may_go_to_the_tubes(any_game):
    you = turned(any_game, "Rich Offerings", test_tubes=True)
    you.do(">droplet >tubes >pot >tubes")
    assert (you.tubes, you.droplet, you.rubies, you.score) == (2, 1, 1, 1)


@about("a_small_donation")
@pytest.mark.parametrize(("rats", "step"), [(0, "turn"), (1, "turn"), (2, "roll"), (5, "roll")])
def test_a_small_donation_is_a_roll_for_two_rats_or_more(any_game, rats, step):
    assert turned(any_game, "A Small Donation", rats).step == step


def test_a_small_donations_points_change_nobodys_rats(any_game):
    ann, ben, _ = any_game.reveal("A Small Donation", seat(score=3), seat(score=4), seat(score=8))
    ann.do("@2_points"), ben.do("@2_points")
    assert [(player.score, player.rats, player.kind) for player in (ann, ben)] == [
        (5, 2, "brew"),
        (6, 2, "brew"),
    ]


def test_a_small_donation_may_be_declined(any_game):
    you, _ = any_game.reveal("A Small Donation", seat(), seat(score=5), ask_every_action=True)
    assert (you.do(">decline").extras, you.kind) == ({}, "brew")


@about("a_rat_to_cherish")
@pytest.mark.parametrize(
    ("choice", "paid"), [("decline", 0), ("one_ruby", 1), ("two_rubies", 2), ("three_rubies", 3)]
)
def test_a_rat_to_cherish_sells_three_rats_a_ruby(any_game, choice, paid):
    you = turned(any_game, "A Rat to Cherish", 1, rubies=5)
    assert len(you.options) == 4
    assert (you.do(f">{choice}").rubies, you.rats) == (5 - paid, 1 + 3 * paid)


def test_a_rat_to_cherish_takes_no_more_rubies_than_one_has(any_game):
    assert turned(any_game, "A Rat to Cherish", rubies=2).options == ["one_ruby", "two_rubies", "decline"]
    assert turned(any_game, "A Rat to Cherish").kind == "brew"


@about("useful_rodent")
@pytest.mark.parametrize(
    ("rats", "offered"),
    [(1, []), (2, ONES), (3, ONES), (4, ONES + TWOS), (5, ONES + TWOS), (6, ONES + TWOS + FOURS)],
)
def test_useful_rodent_offers_what_the_rats_pay_for_but_no_purple(any_game, rats, offered):
    assert chips(turned(any_game, "Useful Rodent", rats)) == sorted(offered)


@pytest.mark.parametrize(("choice", "left"), [("black1", 5), ("green2", 3), ("yellow4", 1), ("decline", 7)])
def test_useful_rodent_takes_two_four_or_six_rats_once(any_game, choice, left):
    you = turned(any_game, "Useful Rodent", 7).do(f">{choice}")
    assert (you.extras.get("chips", "decline"), you.do("white1").spaces) == (choice, [left + 1])


@about("a_powerful_tipple")
@pytest.mark.parametrize(("droplet", "offered"), [(0, []), (1, TWOS), (2, TWOS + FOURS), (7, TWOS + FOURS)])
def test_a_powerful_tipple_cannot_take_the_droplet_below_nothing(any_game, droplet, offered):
    assert chips(turned(any_game, "A Powerful Tipple", 3, droplet=droplet)) == sorted(offered)


@pytest.mark.parametrize(("choice", "droplet"), [("red2", 2), ("red4", 1), ("decline", 3)])
def test_a_powerful_tipple_moves_the_pots_droplet_back(any_game, choice, droplet):
    you = turned(any_game, "A Powerful Tipple", droplet=3, tubes=2, test_tubes=True).do(f">{choice}")
    assert (you.droplet, you.tubes, you.extras.get("chips", "decline")) == (droplet, 2, choice)
    assert you.do("white1").spaces == [droplet + 1]


def test_a_powerful_tipple_cannot_be_paid_from_the_tubes(any_game):
    assert turned(any_game, "A Powerful Tipple", tubes=4, test_tubes=True).kind == "brew"


@about("neighbor_in_need")
def test_neighbor_in_need_lets_the_left_neighbour_answer_at_once(any_game):
    ann, ben, cy = any_game.reveal("Neighbor in Need", seat(), seat(), seat())
    ann.do(">let_take_a_chip")
    assert (ann.kind, cy.kind) == ("", "")
    ben.do(">purple1 >let_remove_white1")
    assert cy.extras == {"lost": "white1"}
    cy.do(">let_take_a_chip"), ann.do(">red4")
    assert [player.extras for player in (ann, ben)] == [{"chips": "red4"}, {"chips": "purple1"}]
    assert [player.kind for player in (ann, ben, cy)] == ["brew"] * 3


def test_any_chip_is_open_in_stock_and_not_white(any_game):
    ann, ben = any_game.reveal("Neighbor in Need", round=2, sold_out="blue4")
    new = ["locoweed"] * ("alchemists" in any_game.expansions) + ["orange6"] * any_game.has_witches
    ann.do(">let_take_a_chip")
    assert chips(ben) == sorted({*ONES, *TWOS, *FOURS, *new} - {"blue4"})


def test_the_neighbour_may_decline_either_favour(any_game):
    ann, ben = any_game.reveal("Neighbor in Need", ask_every_action=True)
    ann.do(">let_remove_white1"), ben.do(">decline >let_take_a_chip"), ann.do(">decline")
    assert (ann.extras, ben.extras, ann.kind) == ({}, {}, "brew")


@about("a_quick_exchange")
def test_a_quick_exchange_spends_one_penny_on_any_chip(both):
    you, _ = both.reveal(
        "A Quick Exchange", seat(counters={"pennies": ["silver", "gold"]}), idle=[1], witches=["silver2"]
    )
    assert you.options == ["give_silver", "give_gold", "decline"]
    assert describe_choice(you.view) == "A Quick Exchange: Trade a penny for a chip?"
    assert chips(you.do(">give_silver")) == sorted([*ONES, *TWOS, *FOURS, "purple1", "locoweed", "orange6"])
    assert describe_choice(you.view) == "A Quick Exchange: Which chip do you take?"
    you.do(">orange6")
    assert (you.extras, you.counters["pennies"], you.kind, you.optional) == (
        {"chips": "orange6"},
        ["gold"],
        "brew",
        [],
    )


def test_a_quick_exchange_needs_a_penny(both):
    assert turned(both, "A Quick Exchange", counters={"pennies": []}).kind == "brew"


@pytest.mark.parametrize(
    ("card", "rats", "script"),
    [
        ("Give and Take", 0, ">black1"),
        ("Useful Rodent", 2, ">black1"),
        ("A Quick Exchange", 0, ">give_gold >black1"),
    ],
)
def test_black_5_sends_a_cards_black_to_the_left(both, card, rats, script):
    you = turned(both, card, rats, books="black:5", rubies=1).do(script)
    assert (you.droplet, "black1" in you.bag, "black1" in str(you.rivals[0].bag)) == (1, False, True)


def test_black_5_sends_a_neighbours_favour_on_to_the_left(both):
    ann, ben, cy = both.reveal("Neighbor in Need", seat(), seat(), seat(), books="black:5")
    ann.do(">let_take_a_chip"), ben.do(">black1")
    assert (ben.extras, cy.extras) == ({"droplet": 1}, {"chips": "black1"})
