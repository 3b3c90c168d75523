"""The box, its prices, the fifth seat, and which mixes are possible."""

import pytest

from quacks_engine import CARDS, TABLE, Game, IllegalMove, Malformed, Options, View, chip_named
from scenes import STARTING_BAG, about, seat
from scenes import brew as base_brew
from witch_scenes import BOX, brew, evaluated, pennies, reveal, stopped, table

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo"]
SUPPLY = {
    "white": {1: 25, 2: 10, 3: 5},
    "orange": {1: 32, 6: 20},
    "green": {1: 25, 2: 15, 4: 18},
    "blue": {1: 22, 2: 15, 4: 15},
    "red": {1: 18, 2: 13, 4: 15},
    "yellow": {1: 19, 2: 11, 4: 15},
    "purple": {1: 23},
    "black": {1: 26},
    "locoweed": {"": 25},
}
PRICES = {
    5: {"green": [5, 9, 16], "blue": [8, 15, 19], "red": [6, 11, 18], "yellow": [10, 14, 20]}
    | {"purple": [9], "black": [10], "locoweed": [8], "orange": [3, 22]},
    6: {"green": [4, 8, 14], "blue": [5, 10, 18], "red": [7, 11, 17], "yellow": [8, 12, 18]}
    | {"purple": [16], "black": [9], "locoweed": [10], "orange": [3, 22]},
}


def new_game(seats=2, books="5", **options):
    return Game(NAMES[:seats], Options(books, expansions=BOX, **options))


def lots(game):
    """What each lot before the start player's could bring. The first of each is dealt."""
    found = []
    while game.pending(TABLE).name != "lot" and not game.outcomes(TABLE)[0][0].isdigit():
        found.append(dict(game.outcomes(TABLE)))
        game.deal(TABLE, next(iter(found[-1])))
    return found


def books_of(game):
    return {book.id for book in View(game, 0).books.values()}


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_the_added_chips_join_the_supply_for_any_number_of_players(seats):
    view = View(new_game(seats), 0)
    assert {chip.name: left + seats * view.owns(chip) for chip, left in view.supply.items()} == {
        f"{colour}{value}": count for colour, counts in SUPPLY.items() for value, count in counts.items()
    }


@pytest.mark.parametrize("number", [5, 6])
def test_a_set_has_seven_books_at_the_printed_prices(number):
    game, prices = new_game(books=str(number)), {}
    for chip, price in sorted(View(game, 0).price_list.items()):
        prices.setdefault(chip.colour, []).append(price)
    assert prices == PRICES[number]
    assert books_of(game) == {
        "orange:6",
        *[f"{colour}:{number}" for colour in PRICES[5] if colour != "orange"],
    }


def test_a_fifth_player_starts_like_the_others():
    game = new_game(5, "1", fortune_cards=False)
    lots(game)
    assert [seat for seat, _ in game.outcomes(TABLE)] == ["0", "1", "2", "3", "4"]
    game.deal(TABLE, "4")
    for index in range(5):
        view = View(game, index)
        assert {chip.name: count for chip, count in view.bag.items()} == (
            {"white1": 4, "white2": 2, "white3": 1, "orange1": 1, "green1": 1}
        )
        assert (view.score, view.rubies, view.droplet, view.flask, view.bowl) == (0, 1, 0, True, ())
        assert (pennies(view), view.kind, view.start_player) == ("silver copper gold", "brew", 4)


def test_five_players_each_get_the_white_of_round_6():
    players = table(*[seat() for _ in range(5)], round=6, phase="round_event")
    assert [player.extras for player in players] == [{"chips": "white1"}] * 5
    assert players[0].left("white1") == 0


def test_five_players_shop_in_turn_order_and_the_start_passes_from_the_last_seat_to_the_first():
    players = table(*[stopped("white3") for _ in range(5)], phase="points", first=4)
    for index in [4, 0, 1, 2, 3]:
        assert [player.seat for player in players if player.kind] == [index]
        players[index].buy()
    assert (players[0].round, players[0].start_player) == (4, 0)


@about("black")
def test_five_players_compare_base_blacks_with_their_two_neighbours():
    players = table(
        *[stopped("black1 " * count + "white3") for count in (2, 1, 0, 3, 1)], phase="chip_actions"
    )
    both, step = {"droplet": 1, "rubies": 1}, {"droplet": 1}
    assert [player.extras for player in players] == [both, step, {}, both, {}]


def test_there_are_no_new_cards():
    game = new_game()
    lots(game)
    game.deal(TABLE, "0")
    assert sorted(card for card, _ in game.outcomes(TABLE)) == sorted(CARDS)
    assert len(CARDS) == 24


def four(metal):
    return {f"{metal}{number}": 1 for number in (1, 2, 3, 4)}


def test_one_witch_of_each_metal_is_drawn_from_its_four_and_serves_everyone():
    game = new_game(3)
    assert lots(game) == [four("silver"), four("copper"), four("gold")]
    for index in range(3):
        assert [witch.id for witch in View(game, index).drawn] == ["silver1", "copper1", "gold1"]


def test_only_a_metal_that_is_not_named_is_drawn():
    assert lots(new_game(witches=["gold3", "silver2"])) == [four("copper")]


@about("flask_after_explosion")
def test_silver_1_is_left_out_of_the_draw_where_the_flask_already_undoes_explosions():
    rule = ["flask_after_explosion"]
    assert set(lots(new_game(house_rules=rule))[0]) == {"silver2", "silver3", "silver4"}
    assert not brew("white3 white2 white2 white1 flask", house_rules=rule, witches=["silver4"]).exploded


@pytest.mark.parametrize(
    ("books", "seats", "black", "locoweed"),
    [
        ("1", 2, "black:duel", None),
        ("4", 5, "black", None),
        ("green:5 red:6", 3, "black", None),
        ("2 locoweed:6", 4, "black", "locoweed:6"),
        ("3 black:5", 2, "black:5", None),
        ("5 black:6 locoweed:6", 5, "black:6", "locoweed:6"),
        ("6 black:1", 3, "black", "locoweed:6"),
        ("5", 2, "black:5", "locoweed:5"),
    ],
)
def test_a_game_has_one_black_book_and_at_most_one_locoweed_book(books, seats, black, locoweed):
    game = new_game(seats, books)
    lots(game)
    assert {book for book in books_of(game) if book.startswith(("black", "locoweed"))} == {
        black,
        locoweed,
    } - {None}
    assert (chip_named("locoweed") in View(game, 0).price_list) == bool(locoweed)


def test_random_books_are_drawn_from_all_six_sets_and_the_three_black_books():
    drawn = [set(lot) for lot in lots(new_game(3, "random"))]
    for colour in ("green", "blue", "red", "yellow", "purple"):
        assert {f"{colour}:{number}" for number in range(1, 7)} in drawn
    assert {"black", "black:5", "black:6"} in drawn


def test_locoweed_is_on_sale_in_round_1():
    assert evaluated("white3", 8, books="5", round=1).buy("locoweed").extras == {"chips": "locoweed"}


@about("orange:6")
@pytest.mark.parametrize("books", ["1", "2", "3", "4", "5", "6"])
def test_an_orange6_costs_22_with_any_set_and_just_moves_6(books):
    assert evaluated("white3", 29, books=books).buy("orange6").extras == {"chips": "orange6"}
    with pytest.raises(IllegalMove, match="costs 22 coins and you have 21"):
        evaluated("white3", 28, books=books).buy("orange6")
    player = brew("orange6", books=books)
    assert (player.spaces, player.extras, player.moves) == ([6], {}, ["draw", "stop"])


def test_the_two_oranges_are_one_colour_in_the_shop():
    with pytest.raises(IllegalMove, match="differ in colour"):
        evaluated("white3", 40).buy("orange6 orange1")


def test_nothing_upgrades_an_orange_or_a_locoweed():
    pot = "purple1 purple1 purple1 orange1 locoweed"
    player = evaluated(pot, books="purple:4 locoweed:5", witches=["copper1"], rubies=2)
    assert player.kind == "buy"
    assert player.buy().optional == []
    player = reveal("an_opportunistic_moment", seat(bought="locoweed"), books="5")[0]
    assert player.do("(orange1 locoweed white1 white2)").extras == {"chips": "green1"}


@pytest.mark.parametrize(
    ("card", "offered"),
    [
        ("wheel_and_deal", "orange1 green1 blue1 red1 yellow1 decline"),
        ("you_only_get_to_choose_one", "black1 green2 blue2 red2 yellow2 rubies"),
        ("rats_are_your_friends", "green4 blue4 red4 yellow4 points"),
    ],
)
def test_no_card_offers_a_locoweed_or_an_orange6_as_a_1_2_or_4_chip(card, offered):
    assert set(reveal(card, seat(rubies=1), books="5")[0].options) == set(offered.split())


def test_the_die_gives_only_an_orange1():
    ann, _ = table(stopped("white3"), stopped("white1"), phase="die")
    assert {face for face, _ in ann.game.outcomes(0)} == {"1_point", "2_points", "ruby", "droplet", "orange1"}


def test_pumpkin_patch_party_moves_an_orange6_by_7():
    assert brew("orange6", card="pumpkin_patch_party").spaces == [7]


@about("no_starting_ruby")
def test_pennies_are_handed_out_also_where_the_ruby_is_not():
    view = View(new_game(house_rules=["no_starting_ruby"]), 0)
    assert (view.rubies, pennies(view)) == (0, "silver copper gold")
    assert brew("yellow1", books="6", house_rules=["no_starting_ruby"]).kind == "brew"


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"books": "5"}, "Set 5 .* Add herb_witches"),
        ({"books": "2 red:6"}, "red:6 .* Add herb_witches"),
        ({"books": "black:5"}, "black:5 .* Add herb_witches"),
        ({"books": "locoweed:6"}, "locoweed:6 .* Add herb_witches"),
        ({"books": "6", "expansions": ["alchemists"]}, "Add herb_witches"),
        ({"witches": ["gold2"]}, "Add herb_witches"),
        ({"books": "5 locoweed:8", "expansions": BOX}, "locoweed:8 .* Add alchemists"),
        ({"patients": ["ear_worm"], "expansions": BOX}, "Add alchemists"),
        ({"books": "7", "expansions": BOX}, "sets 5 and 6"),
        ({"books": "locoweed:2", "expansions": BOX}, "sets 5 and 6, with black and locoweed"),
        ({"books": "locoweed:5 locoweed:6", "expansions": BOX}, "Name each colour once"),
        ({"witches": ["gold1", "gold2"], "expansions": BOX}, "only 1 of gold1, gold2. Leave the others out"),
        ({"witches": ["gold5"], "expansions": BOX}, "'gold5' is not a witch.*gold"),
        (
            {"witches": ["silver1"], "house_rules": ["flask_after_explosion"], "expansions": BOX},
            "silver1 and the house rule flask_after_explosion. Change either",
        ),
    ],
)
def test_an_impossible_mix_is_refused_with_what_to_change(options, says):
    with pytest.raises(Malformed, match=says):
        Options(**options)


def test_too_many_seats_are_refused_with_the_way_to_seat_them():
    with pytest.raises(Malformed, match="herb_witches seats a fifth"):
        Game(NAMES[:5])
    with pytest.raises(Malformed, match="2 to 5 seats, not 6"):
        new_game(6)


def test_a_chip_that_the_game_lacks_is_refused_with_what_brings_it():
    with pytest.raises(IllegalMove, match=r"no orange6.*herb_witches"):
        base_brew("white3 stop", droplet=40).buy("orange6")
    with pytest.raises(IllegalMove, match=r"no locoweed.*book") as refused:
        evaluated("white3", 20).buy("locoweed")
    assert "needs the expansion" not in str(refused.value)
    with pytest.raises(IllegalMove, match="only with herb_witches"):
        base_brew(pot="white1", scoring_space=53, bowl="green1", owned=STARTING_BAG)
