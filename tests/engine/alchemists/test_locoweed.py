import pytest

from scenes import about, seat


@pytest.mark.parametrize(("book", "price"), [(7, 11), (8, 16), (9, 10), (10, 12)])
def test_locoweed_is_sold_from_round_one_at_its_books_price(play, book, price):
    you = play.brew("white1 stop", books=f"locoweed:{book}", round=1, droplet=30)
    assert {chip.name: cost for chip, cost in you.prices.items()}["locoweed"] == price


@about("locoweed:7")
def test_two_locoweed_under_book_7_move_one_each_and_give_three_essence(play):
    you = play.brew("locoweed locoweed stop", books="locoweed:7")
    assert (you.spaces, you.counters["essence"]) == ([1, 2], 3)


def test_locoweed_7_adds_nothing_from_the_bowl(both):
    assert both.brew("locoweed locoweed stop", droplet=51).counters["essence"] == 2


@about("locoweed:8")
def test_locoweed_8_moves_one_for_each_colour_itself_included(play):
    assert play.brew("orange1 green2 white1 locoweed locoweed", books="locoweed:8").spaces[-2:] == [7, 10]
    assert play.brew("white3 locoweed", books="locoweed:8").spaces == [3, 4]
    assert play.brew("green1 green2 locoweed", books="locoweed:8").spaces == [1, 3, 5]


def test_locoweed_8_counts_no_chip_beside_the_pot(play):
    assert play.brew("red1 locoweed", books="red:2 locoweed:8").spaces == [1]


@about("locoweed:9")
def test_locoweed_9_returns_a_coloured_chip_and_the_others_stay(play):
    you = play.brew("green2 white1 locoweed", books="locoweed:9")
    assert you.options == ["return_green2", "decline"]
    assert (you.do(">return_green2").pot, you.spaces, you.space) == ("white1 locoweed", [3, 4], 5)
    assert you.do("green2").spaces == [3, 4, 6]


def test_locoweed_9_returns_an_earlier_locoweed_but_not_itself(play):
    you = play.brew("locoweed", books="locoweed:9", bag="locoweed locoweed white1")
    assert you.kind == "brew"
    assert (you.do("locoweed >return_locoweed").spaces, you.bag) == ([2], "white1 locoweed")


def test_locoweed_9_may_be_declined(play):
    assert play.brew("green2 locoweed >decline", books="locoweed:9").pot == "green2 locoweed"


def test_an_earlier_chips_doubling_does_not_come_back(play):
    you = play.brew("yellow1 green2 locoweed >return_green2 white1", books="yellow:2 locoweed:9")
    assert you.spaces == [1, 6, 7]


def test_a_chip_that_locoweed_9_returned_adds_no_essence(play):
    assert play.brew("red2 locoweed >return_red2 stop", books="locoweed:9").counters["essence"] == 1


@about("locoweed:10")
@pytest.mark.parametrize(
    ("script", "space"),
    [
        ("white3 white2", 10),
        ("orange1", 2),
        ("white1", 2),
        ("white3 white2 flask", 6),
        ("white3 yellow1 >return", 5),
    ],
)
def test_locoweed_10_moves_the_white_total_and_at_least_one(play, script, space):
    assert play.brew(f"{script} locoweed", books="locoweed:10").spaces[-1] == space


@pytest.mark.parametrize(("book", "moves"), [(7, 1), (8, 2), (9, 1), (10, 3)])
def test_yellow_2_doubles_the_whole_value_and_it_cannot_be_declined(play, book, moves):
    given = {"books": f"yellow:2 locoweed:{book}"}
    assert play.brew("white3 yellow1 locoweed", **given).spaces == [3, 4, 4 + 2 * moves]
    you = play.brew("white3 orange1 locoweed", ask_every_action=True, **given)
    assert you.spaces == [3, 4, 4 + moves]


def test_a_locoweed_is_worth_one_to_less_is_more_and_strong_ingredient(play):
    ann, ben = play.reveal("Less Is More", seat(bag="locoweed"), seat(bag="white2"), books="locoweed:10")
    ann.do("(locoweed)"), ben.do("(white2)")
    assert (ann.extras, ben.extras) == ({"chips": "blue2"}, {"rubies": 1})
    given = {"card": "Strong Ingredient", "books": "locoweed:10", "bag": "white3 locoweed"}
    assert play.brew("white3 stop (locoweed) >locoweed", **given).spaces == [3, 4]


@pytest.mark.parametrize("card", ["Wheel and Deal", "You Only Get to Choose One", "Rats Are Your Friends"])
def test_a_locoweed_is_no_chip_of_any_value_to_the_base_cards(play, card):
    you, _ = play.reveal(card, seat(rubies=1), seat(score=5))
    assert len(you.options) > 2
    assert not {"locoweed", "orange6"} & set(you.options)


def test_a_locoweed_cannot_be_upgraded(play):
    you, _ = play.reveal("An Opportunistic Moment", seat(bag="locoweed"), seat(bag="white1"), idle=[1])
    assert you.do("(locoweed)").extras == {"chips": "green1"}
    assert play.brew("locoweed purple1 stop", books="purple:4").phase == "shopping"


def test_copying_a_red_under_red_2_gives_only_its_value(both):
    """A red lies in the pot only after the stop, so Ear Worm draws the copy."""
    you = both.brew(
        "red4 white1 stop >place", books="red:2 locoweed:6", patient="ear_worm", bag="red4 white1 locoweed"
    )
    assert (both.settle(you, 1).do("locoweed").spaces, you.aside) == ([1, 5, 9], "")
