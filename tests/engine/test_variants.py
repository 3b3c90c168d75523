import pytest

from quacks_engine import IllegalMove
from scenes import about, brew, reveal, seat, start, table

BLOWN = "white3 white2 white2 white1"
TUBES = [
    {"rubies": 1},
    {"points": 1},
    {"chips": "blue1"},
    {"points": 2},
    {"chips": "black1"},
    {"points": 2},
    {"chips": "red2"},
    {"points": 3},
    {"chips": "purple1"},
    {"points": 3},
    {"chips": "yellow4"},
    {"points": 4},
]


def given_a_step(round=3, sold_out="", **facts):
    return reveal("The Pot Is Filling Up", seat(**facts), test_tubes=True, round=round, sold_out=sold_out)[0]


def with_rubies(round=3, **facts):
    return table(
        seat(pot="white1", **facts), seat(pot="white1"), phase="rubies", test_tubes=True, round=round
    )[0]


@about("test_tubes", *[f"tube:{number}" for number in range(1, 13)])
def test_each_tube_pays_at_once():
    filled = [given_a_step(tubes=before).do(">tubes") for before in range(12)]
    assert [you.extras for you in filled] == TUBES
    assert [you.tubes for you in filled] == list(range(1, 13))


def test_a_step_may_still_go_to_the_pot_and_must_after_the_last_tube():
    assert given_a_step().do(">pot").extras == {"droplet": 1}
    assert given_a_step(tubes=12).extras == {"droplet": 1}


def test_each_of_two_steps_is_sent_on_its_own():
    you, _ = reveal("Choose Wisely", test_tubes=True)
    assert you.do(">droplet >tubes >pot").extras == {"rubies": 1, "droplet": 1}


@pytest.mark.parametrize(
    ("script", "given"),
    [
        ("black1 white2 stop", {}),
        ("purple1 purple1 purple1 stop", {}),
        ("purple1 purple1 stop >trade_two", {"books": "purple:2"}),
        ("white2 green1 stop >one_step", {"books": "green:4", "rubies": 1}),
        ("white3 white2 white2 stop", {"card": "Seasoned Perfectly"}),
        ("green2 @droplet", {"droplet": 50}),
    ],
)
def test_a_step_from_any_source_may_fill_a_tube(script, given):
    assert brew(script, test_tubes=True, **given).options == ["pot", "tubes"]


def test_a_tube_gives_no_closed_or_sold_out_chip():
    assert given_a_step(tubes=8, round=2).do(">tubes").extras == {}
    you = given_a_step(tubes=2, sold_out="blue1").do(">tubes")
    assert (you.tubes, you.extras) == (3, {})


def test_a_tubes_points_count_for_the_rats():
    ann, ben = reveal("The Pot Is Filling Up", seat(tubes=3), test_tubes=True)
    ann.do(">tubes"), ben.do(">pot")
    assert ben.rats == 1


def test_rubies_buy_tubes_and_the_first_tubes_ruby_can_be_spent_at_once():
    assert with_rubies(rubies=3).spend(tubes=2).extras == {"points": 1, "rubies": -3}
    assert with_rubies(rubies=3).spend(tubes=1, droplet=1).extras == {"droplet": 1, "rubies": -3}
    with pytest.raises(IllegalMove):
        with_rubies(rubies=3, tubes=1).spend(tubes=2)


def test_the_first_tubes_ruby_can_pay_for_green_fours_second_step():
    def paid(script):
        return brew(f"green1 green2 stop >one_step {script}", books="green:4", rubies=1, test_tubes=True)

    you = paid(">tubes >one_step >pot")
    assert (you.tubes, you.droplet, you.rubies, you.kind) == (1, 1, 0, "buy")
    assert paid(">pot").kind == "buy"
    assert paid(">tubes >decline").kind == "buy"


def test_green_four_never_sells_more_steps_than_there_are_greens():
    you = brew("white2 green1 stop >one_step >tubes", books="green:4", rubies=1, test_tubes=True)
    assert (you.rubies, you.kind) == (1, "buy")


def test_in_the_last_round_rubies_may_buy_tubes_before_they_become_points():
    you = with_rubies(round=9, rubies=5, tubes=11)
    assert you.moves == ["rubies", "rubies tubes:1"]
    assert you.spend(tubes=1).score == 4 + 1


@about("always_stir")
def test_always_stir_keeps_draws_secret_from_the_first_round():
    ann, ben = start(always_stir=True)
    assert ann.do("draw").status == "committed"
    ben.do("draw")
    assert (ann.kind, ben.kind) == ("chance", "chance")


def asking(script, **given):
    return brew(script, ask_every_action=True, **given)


@about("ask_every_action")
def test_a_toadstools_extra_move_may_be_declined():
    assert asking("orange1 red1").options == ["use", "decline"]
    assert asking("orange1 red1 >use").spaces == [1, 3]
    assert asking("orange1 red1 >decline").spaces == [1, 2]


def test_an_action_that_would_do_nothing_is_not_asked_about():
    assert asking("red1").kind == "brew"
    assert asking("blue1", books="blue:3").kind == "brew"


def test_an_action_that_is_a_choice_is_asked_only_once():
    assert asking("white1 yellow1").options == ["return", "keep"]
    assert asking("blue1 (orange1)").options == ["orange1", "none"]


@pytest.mark.parametrize(
    ("books", "script", "fact", "used", "declined"),
    [
        ("blue:2", "white3 white2 white2 blue1 {} white1", "kind", "buy", "choice"),
        ("blue:3", "orange1 blue4 {}", "rubies", 1, 0),
        ("blue:4", "orange1 blue4 {}", "score", 4, 0),
        ("red:2", "red2 {}", "spaces", [], [2]),
        ("red:3", "white2 red1 {}", "spaces", [2, 5], [2, 3]),
        ("red:4", "red1 {} white1", "spaces", [1, 3], [1, 2]),
        ("yellow:2", "yellow1 {} green2", "spaces", [1, 5], [1, 3]),
        ("yellow:3", "yellow1 {}", "limit", 8, 7),
        ("yellow:4", "yellow1 {}", "spaces", [2], [1]),
    ],
)
def test_every_action_while_brewing_may_be_declined(books, script, fact, used, declined):
    assert getattr(asking(script.format(">use"), books=books), fact) == used
    assert getattr(asking(script.format(">decline"), books=books), fact) == declined


@pytest.mark.parametrize(
    ("books", "pot", "gain"),
    [
        ("1", "black1 white2", {"rubies": 1, "droplet": 1}),
        ("1", "white2 green1", {"rubies": 1}),
        ("3", "red4 red4 red4 purple1", {"points": 1}),
    ],
)
def test_a_gift_in_step_b_may_be_declined(books, pot, gain):
    assert asking(f"{pot} stop >take", books=books).extras == gain
    assert asking(f"{pot} stop >decline", books=books).extras == {}


def test_green_twos_orange_and_green_threes_move_may_be_declined():
    assert asking("white2 green1 stop >decline", books="green:2").extras == {}
    assert asking("green1 white3 white2 white2 stop >decline", books="green:3").coins == 9


def test_a_lower_reward_of_ghosts_breath_may_be_taken():
    you = asking("purple1 purple1 purple1 stop")
    assert you.options == ["three_purples", "two_purples", "one_purple", "decline"]
    assert you.do(">two_purples").extras == {"points": 1, "rubies": 1}


def test_a_declined_chip_still_counts_as_lying_in_the_pot():
    assert asking("yellow1 >decline yellow1 >use", books="yellow:4").spaces == [1, 4]
    assert asking("yellow1 >decline yellow1 >decline yellow1 >use", books="yellow:3").limit == 9


@about("flask_after_explosion")
def test_flask_after_explosion_undoes_the_explosion():
    you = brew(BLOWN, house_rules=["flask_after_explosion"])
    assert you.moves == ["stop", "flask"]
    assert (you.do("flask").exploded, you.white, you.moves) == (False, 7, ["draw", "stop"])
    assert (you.do("stop").coins, you.score) == (8, 1)


def test_an_explosion_stands_if_the_flask_is_kept_or_empty():
    assert brew(f"{BLOWN} stop", house_rules=["flask_after_explosion"]).options == ["points", "coins"]
    assert brew(BLOWN, flask=False, house_rules=["flask_after_explosion"]).options == ["points", "coins"]


def test_an_explosion_undone_by_the_flask_gives_no_schadenfreude():
    ann, ben = table(seat(), seat(), card="Schadenfreude", house_rules=["flask_after_explosion"])
    ann.do(f"{BLOWN} flask stop"), ben.do("white1 stop")
    assert (ann.kind, ben.options) == ("chance", [])


@about("final_coins_after_explosion")
def test_final_coins_after_explosion_pays_both_parts_in_the_last_round_only():
    rule = ["final_coins_after_explosion"]
    assert brew(BLOWN, droplet=3, round=9, house_rules=rule).score == 2 + 2
    assert brew(BLOWN, droplet=3, round=9).score == 2
    assert brew(BLOWN, round=8, house_rules=rule).options == ["points", "coins"]


@about("no_starting_ruby")
def test_no_starting_ruby():
    assert [player.rubies for player in start(house_rules=["no_starting_ruby"])] == [0, 0]


@about("unlimited_supply")
def test_unlimited_supply_sells_more_than_the_box_holds():
    you = brew("orange1 stop", droplet=12, bought="8x red2", house_rules=["unlimited_supply"])
    assert you.buy("red2").bag.count("red2") == 9


def test_unlimited_supply_opens_no_colour_early():
    with pytest.raises(IllegalMove, match="until round 2"):
        brew("orange1 stop", droplet=12, round=1, house_rules=["unlimited_supply"]).buy("yellow1")


@about("black_ties_at_zero")
def test_black_ties_at_zero_only_with_two_players():
    def steps(*pots):
        players = table(
            *[seat(pot=pot) for pot in pots], phase="chip_actions", house_rules=["black_ties_at_zero"]
        )
        return [player.droplet for player in players]

    assert steps("white3", "white3") == [1, 1]
    assert steps("white3", "black1 white2") == [0, 1]
    assert steps("white3", "white3", "white3") == [0, 0, 0]
