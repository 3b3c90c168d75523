"""Every bot with the expansions: whole games, and the choices that any sensible player makes."""

import pytest

from quacks_engine import Dealer, Game, Options, Position, SeatFacts, View, advance, chip_named
from quacks_strategy import Expert, Random, Steady
from quacks_strategy.bots.master import Master
from quacks_strategy.rough import rough
from quacks_strategy.search.analysis import GLANCE, analyze
from quacks_strategy.value.network import shipped

BOTH = ["herb_witches", "alchemists"]
BOUGHT = "orange1 red2 red4 blue2 green2 yellow2 purple1 black1"
SENSIBLE = pytest.mark.parametrize("bot", [Expert, Steady, Master])


def seated(round, phase="brewing", books="1", expansions=("herb_witches",), witches=(), card=None, **facts):
    options = Options(books, expansions=expansions, witches=witches)
    rival = SeatFacts(bought=BOUGHT, score=facts.get("score", 0))
    if phase != "reveal":
        rival.pot, rival.stopped, rival.droplet = "white3 white2 red4", True, facts.get("droplet", 0) + 8
    if "bag" not in facts:
        facts.setdefault("bought", BOUGHT)
    return Position([SeatFacts(**facts), rival], round, phase, options, card).build()


def move(bot, game):
    return str(bot().choose(View(game, 0)))


def calls(game):
    return [event for event in game.events if event.kind == "noted" and event.text.startswith("called")]


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
@pytest.mark.parametrize("books", ["5", "6", "random"])
def test_the_reference_bots_finish_every_mix_and_call_witches(books, seats):
    options = Options(
        books, expansions=BOTH[: 1 + seats % 2], test_tubes=seats == 4, ask_every_action=seats == 3
    )
    game = Game("ABCDE"[:seats], options)
    advance(game, Dealer(f"{books} {seats}"), [Expert(), Steady(), Random(), Expert(), Steady()][:seats])
    assert game.over
    assert calls(game)


def test_master_finishes_a_game_of_five_with_both_expansions_and_calls_witches():
    game = Game("ABCDE", Options("random", expansions=BOTH, witches=["gold2"]))
    advance(game, Dealer(1), [Master(GLANCE), *[Random()] * 4])
    assert game.winners() == [0]
    assert 0 in [event.seat for event in calls(game)]


@SENSIBLE
@pytest.mark.parametrize(
    ("witch", "pot", "metal"),
    [
        ("gold2", "white3 white2", "gold"),  # 12 points for the bag
        ("gold1", f"{BOUGHT} white2", "gold"),  # 10 for seven colours
        ("copper2", f"{BOUGHT} white2", "copper"),  # 3 more, for 19 coins
    ],
)
def test_a_witch_who_gives_more_than_her_penny_is_called_by_the_end(bot, witch, pot, metal):
    game = seated(9, "points", witches=[witch], pot=pot, droplet=8)
    advance(game, Dealer(0), [bot(), Random()])
    assert metal not in View(game, 0).counters["pennies"]


@SENSIBLE
def test_a_witch_who_gives_less_than_her_penny_is_not_called(bot):
    game = seated(9, "points", witches=["copper4"], pot="red4 white2", rubies=1)  # 2 coins
    advance(game, Dealer(0), [bot(), Random()])
    assert "copper" in View(game, 0).counters["pennies"]


@SENSIBLE
def test_a_penny_is_not_wasted_early(bot):
    game = seated(2, "points", witches=["gold1"], pot="orange1 white3 white2")  # 3 points
    assert View(game, 0).optional
    assert move(bot, game).startswith("buy")


@SENSIBLE
def test_a_rich_last_pot_that_exploded_is_pardoned(bot):
    game = seated(9, "before_die", witches=["silver4"], pot="red4 white3 white2 white2 white1", droplet=28)
    assert move(bot, game) == "choose silver"


@SENSIBLE
def test_whites_go_back_when_a_rich_bag_is_left_in_the_last_round(bot):
    bag = "red4 red4 green4 green4 orange6 orange6 white1 white1 white1 white1 white1 white1"
    game = seated(
        9, witches=["silver3"], pot="white2 white2 white3 orange1", bag=bag, flask=False, droplet=10
    )
    assert move(bot, game) == "choose silver"


@SENSIBLE
def test_a_laid_out_chip_is_placed_before_stopping(bot):
    facts = {
        "pot": "white3 white2 white2",
        "bag": "white1 white1",
        "held": {"laid out": "red4"},
        "flask": False,
    }
    game = seated(7, expansions=["alchemists"], patient="nervousness", droplet=12, **facts)
    assert move(bot, game) == "choose use_red4"


@SENSIBLE
def test_essence_is_spent_on_three_points(bot):
    facts = {"pot": "white1 red4", "last_open": True, "counters": {"essence": 2}}
    game = seated(9, expansions=["alchemists"], patient="witchs_hump", **facts)
    assert move(bot, game) == "choose reward"


@SENSIBLE
def test_vampirism_buys_one_chip(bot):
    facts = {"pot": BOUGHT, "patient": "vampirism", "counters": {"essence": 7}}
    game = seated(3, "glasses", expansions=["alchemists"], **facts)
    while View(game, 0).kind != "buy":
        game.play(0, bot().choose(View(game, 0)))
    assert len(bot().choose(View(game, 0)).chips) == 1


@SENSIBLE
@pytest.mark.parametrize(("books", "chip"), [("1", "orange6"), ("1 locoweed:10", "locoweed")])
def test_a_new_chip_is_bought_when_little_else_is_left(bot, books, chip):
    game = seated(3, "shopping", books, BOTH, pot="white1", coins=22 if chip == "orange6" else 12)
    for other in game.content.chips:
        game.supply.counts[other.index] *= other.name in (chip, "orange1")
    assert chip_named(chip) in bot().choose(View(game, 0)).chips


def test_an_optional_action_is_rated_with_the_other_moves_and_counts_while_it_can_still_be_taken():
    game = seated(8, "points", witches=["gold1"], pot=f"{BOUGHT} white2", score=30, rubies=2)
    ratings = {str(rating.move): rating.expected_score for rating in analyze(View(game, 0))}
    calling = ratings.pop("choose gold")
    assert calling == pytest.approx(max(ratings.values()), abs=1)


def test_advice_is_rough_only_with_what_the_network_was_not_trained_on(monkeypatch):
    early, last = (View(seated(round, books="5", pot="white1"), 0) for round in (3, 9))
    assert rough(View(Game("AB"), 0)) == rough(early) == []
    monkeypatch.setattr(shipped(), "trained", shipped().trained - {"red:5"})
    assert "not trained on red:5," in rough(early)[0]
    assert rough(last) == []


def test_passing_a_last_chance_loses_what_the_witch_would_give():
    ratings = analyze(View(seated(9, "shopping", witches=["copper2"], pot="white1", coins=27), 0))
    assert [str(rating.move) for rating in ratings] == ["choose copper", "choose pass"]
    assert ratings[0].expected_score - ratings[1].expected_score == pytest.approx(54 // 5 - 27 // 5 - 2)


@SENSIBLE
def test_a_pot_that_a_waiting_white_will_explode_is_drawn_on(bot):
    game = seated(4, books="6", pot="white2 white2 white1 red2", aside="white3", flask=False)
    assert move(bot, game) == "draw"
