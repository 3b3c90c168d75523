"""Every expected fact here is worked out by hand from the rules and the track."""

import pytest

from quacks_engine import (
    BOOKS,
    CARDS,
    DRAW,
    STOP,
    Dealer,
    Game,
    Options,
    Position,
    SeatFacts,
    View,
    advance,
    chip_named,
    parse_move,
)
from quacks_strategy import Random
from quacks_strategy.advice import advise
from quacks_strategy.advice.brewing import chip_effect
from quacks_strategy.advice.contrast import key_facts, why_better
from quacks_strategy.advice.names import name_of
from quacks_strategy.advice.reasons import facts_for, standing

RISKY = "white3 orange1 white2 white1"  # whites 6, scoring space 8; left: 3 white1, white2, green1


def view_of(round_=3, phase="brewing", card=None, options=None, rivals=None, **own):
    seats = [SeatFacts("Me", **own), *(rivals or [SeatFacts("Ben")])]
    return View(Position(seats, round_, phase, options or Options(), card).build(), 0)


def reason(view, move):
    return "; ".join(facts_for(view, parse_move(move)))


def test_a_draw_counts_the_chips_that_explode_and_what_is_left_after_one():
    assert reason(view_of(pot=RISKY), "draw") == (
        "1 of your 5 chips explodes the pot (20%); a safe chip moves you 1.0 spaces on average, "
        "and would reach a ruby; an explosion pays at least 10 coins or 2 points, but no die"
    )


def test_someone_who_stopped_too_soon_hears_what_an_explosion_would_still_pay():
    told = why_better(view_of(pot=RISKY), DRAW, STOP, lesson=True)
    assert told.endswith("at least 10 coins or 2 points, but no die; stopping pays 8 coins and 1 point")
    assert why_better(view_of(8, pot=RISKY, score=4), DRAW, STOP, lesson=True).endswith("you lead by 4")


def test_the_lesson_to_draw_into_a_sure_explosion_says_what_that_pays():
    view = view_of(1, pot="green1 orange1 white2 white1 white1 white2 white1")  # left: white1 and white3
    assert "(100%); an explosion pays at least 11 coins or 2 points" in why_better(
        view, DRAW, STOP, lesson=True
    )
    assert why_better(view, DRAW, STOP, lesson=True).endswith("this early, coins matter more than points")
    assert why_better(view, STOP, DRAW, lesson=True).endswith("(100%); stopping pays 10 coins and 2 points")


def test_a_reward_that_an_explosion_keeps_is_not_told_as_stoppings_alone():
    view = view_of(pot="black1 purple1 white3 white2 white1", bought="black1 purple1")
    assert reason(view, "draw").endswith("but no die (black and purple still count)")


def test_a_draw_under_blues_cover_names_what_an_explosion_still_loses():
    pot, books = "white3 green2 white2 blue2 white2", Options("green:3 blue:2")
    view = view_of(card="Seasoned Perfectly", options=books, pot=pot, bought="green2 blue2")
    assert key_facts(view, DRAW)[2] == (
        "an explosion pays at least 13 coins and 2 points, plus the space's ruby "
        f"({BOOKS['blue:2'].cover_words}), but no die and no reward from Seasoned Perfectly or green"
    )


def test_an_explosion_keeps_the_ruby_of_the_space_that_it_ends_on():
    # The last chip is on 7. A white1 then scores space 9, which has a ruby; a white2 scores space 10.
    view = view_of(pot="white3 white2 white2", owned="white3 3x white2 white1 orange1")
    assert "9 coins or 1 point, plus the space's ruby if you draw white1, but no die" in reason(view, "draw")
    effects = {chip.chip: chip.effect for chip in advise(view).next_chips}
    assert effects["white1"] == "explodes for 9 coins or 1 point, plus the space's ruby"
    assert effects["white2"] == "explodes for 10 coins or 2 points"
    burst = view_of(phase="points", pot="white3 white2 white2 white1")
    assert all(["you keep the space's ruby" in ranked.reason for ranked in advise(burst).moves])


def test_chips_of_one_value_are_told_apart_by_what_they_do():
    view = view_of(4, "after_rats", "Rats Are Your Friends")
    told = {ranked.move.option: ranked.reason for ranked in advise(view).moves}
    assert "blue4 adds about 4." in told["blue4"]
    assert "shows you 4 chips at no risk" in told["blue4"]
    assert "green4 adds 4 spaces a draw, with a ruby about 1 time in" in told["green4"]


def test_stopping_lists_the_space_and_what_the_books_and_card_add():
    view = view_of(pot="white3 white2 purple1 black1 green1", bought="purple1 black1", card="Lucky Devil")
    assert facts_for(view, STOP)[0] == (
        "stopping pays 9 coins and 1 point, plus 1 ruby, 1 droplet step (from black as the pots stand), "
        "1 ruby (from green), 1 point (from purple), 1 ruby (from the space), 2 points (from Lucky Devil)"
    )


def test_the_last_round_tells_the_margin_if_all_stopped():
    ben = SeatFacts("Ben", pot="white3 white2 white2 white1", droplet=30, score=43, rubies=3)  # 10 + 1 more
    view = view_of(9, pot=RISKY, droplet=5, score=50, rubies=1, rivals=[ben])  # space 13: 2 + 2 + 1 more
    assert standing(view) == "if all stopped now you would end ahead by 1, before the die"
    assert standing(view_of(8, pot=RISKY, score=50, rivals=[ben])) == "you lead by 7"


def test_a_lead_in_the_last_round_is_told_with_the_rivals_who_can_still_draw():
    def told(score, **ben):
        return standing(view_of(9, pot=RISKY, score=score, rivals=[SeatFacts("Ben", score=40, **ben)]))

    assert told(50, pot="white2").endswith("before the die, but Ben (risk 0%) can draw on")
    assert told(50, pot="white3 white2 white1").endswith("but Ben (risk 14%) can draw on")  # a white2, of 7
    assert told(50, pot="white2", stopped=True).endswith("before the die")
    assert told(20, pot="white2").endswith("before the die")


def test_a_lesson_on_a_needless_flask_leaves_out_the_draw_that_nobody_made():
    view = view_of(pot="white3 white2 white2")
    told = why_better(view, STOP, parse_move("flask"), lesson=True)
    assert told.startswith("stopping pays 8 coins and 1 point. With the flask: white2 goes back")


def test_stopping_counts_green_threes_leap():
    view = view_of(pot="green1 white3 white2 white2", options=Options(3))
    assert facts_for(view, STOP)[0].startswith("stopping pays 10 coins and 2 points")


def test_in_the_last_round_coins_are_told_as_points():
    view = view_of(9, pot=RISKY, droplet=4)  # space 12: 2 points, and 2 for 12 coins
    assert facts_for(view, STOP)[0] == "stopping pays 4 points (coins included)"
    assert "an explosion pays at least 3 points" in reason(view, "draw")


@pytest.mark.parametrize(
    ("theirs", "told"),
    [
        ({"pot": "white3", "droplet": 6}, "Ben is 2 spaces ahead for the die"),
        ({"pot": "white3"}, "no safe pot is ahead of yours for the die"),
        ({"pot": "white3 white2 white2 white1", "droplet": 6}, "no safe pot is ahead of yours for the die"),
    ],
)
def test_stopping_tells_the_race_for_the_die(theirs, told):
    assert facts_for(view_of(pot=RISKY, rivals=[SeatFacts("Ben", **theirs)]), STOP)[-1] == told


def test_nothing_is_said_of_the_die_while_a_friends_pot_is_unknown():
    assert "die" not in reason(view_of(pot=RISKY, rivals=[SeatFacts("Ben", followed=False)]), "stop")


@pytest.mark.parametrize(
    ("round_", "card", "cost"),
    [
        (3, None, "refilling costs 2 rubies"),
        (3, "Magic Potion", "the card refills it free"),
        (9, None, "it is free, with no later round to save it for"),
    ],
)
def test_the_flask_tells_the_risk_before_and_after_and_its_price(round_, card, cost):
    view = view_of(round_, card=card, pot="white2 white2 white3", bag="white1 orange1")
    assert (
        reason(view, "flask")
        == f"white3 goes back, so whites fall from 7 to 4 and the risk from 50% to 0%; you lose 3 spaces; {cost}"
    )


@pytest.mark.parametrize(
    ("chip", "effect"),
    [
        ("white2", "explodes for 10 coins or 2 points"),
        ("white1", "to 9 coins, 1 point, ruby; next risk 50%"),
        ("red1", "to 10 coins, 2 points; next risk 17%"),
        ("blue2", "to 10 coins, 2 points; then an offer of 2 chips"),
    ],
)
def test_each_chip_says_what_it_would_do(chip, effect):
    assert chip_effect(view_of(pot=RISKY, bought="red1 blue2"), chip_named(chip)) == effect


def test_a_purchase_tells_its_price_and_how_often_its_chips_come_up():
    view = view_of(
        phase="shopping", coins=17, bought="2x orange1", rivals=[SeatFacts("Ben", bought="black1")]
    )
    told = reason(view, "buy red1 black1")
    for fact in ["16 of your 17 coins", "each comes up in about 3 of the 6 brews left"]:
        assert fact in told


def test_rubies_tell_how_long_a_step_serves_and_what_is_left():
    view = view_of(6, "rubies", rubies=5, flask=False)
    assert reason(view, "rubies droplet:1") == (
        "you start 1 space further for 3 more rounds; "
        "3 rubies left, for a later step or refill, or 1 point at the end; the flask stays empty"
    )


def test_points_from_a_card_are_told_with_the_rats_that_they_cost():
    view = view_of(4, "fortune", "Just in Time", score=3, rivals=[SeatFacts("Ben", score=12)])
    assert (
        reason(view, "choose points")
        == "get 4 points; then you trail by 5; that costs 1 rat as the scores stand"
    )


def test_doubt_about_rivals_scores_pulls_the_chance_of_winning_towards_even():
    view = view_of(8, pot=RISKY, score=40, rivals=[SeatFacts("Ben", score=25)])
    sure, unsure = advise(view), advise(view, doubt=10)
    assert [ranked.move for ranked in sure.moves] == [ranked.move for ranked in unsure.moves]
    assert 0.5 < unsure.moves[0].win_chance < sure.moves[0].win_chance - 0.03
    assert "win about" in unsure.line


class Explainer(Random):
    """Has every option of every decision explained, and checks the odds by drawing each chip for real."""

    def choose(self, view):
        for move in view.legal_moves()[:6]:
            assert "_" not in name_of(move, view)
            assert facts_for(view, move)
        if DRAW in view.legal_moves() and not view.stirring:
            burst = 0
            for chip, copies in view.bag.items():
                brew = view.brew()
                brew.play(DRAW)
                brew.deal(chip)
                burst += copies * brew.exploded
                assert chip_effect(view, chip).startswith("explodes") == brew.exploded
            told = facts_for(view, DRAW)[0]
            assert told.startswith(f"{burst} of your {sum(view.bag.values())} " if burst else "no chip")
        return super().choose(view)


@pytest.mark.parametrize("number", range(len(CARDS)))
@pytest.mark.usefixtures("few_trials")
def test_every_book_and_card_is_explained_with_true_odds(number):
    options = Options(number % 4 + 1, test_tubes=number % 3 == 0, ask_every_action=number % 5 == 0)
    bought = ", ".join(f"2x {book.colour}1" for book in BOOKS.values() if book.set == 1)
    seats = [SeatFacts(bought=f"{bought}, black1, blue2", rubies=3, score=9 * seat) for seat in range(2)]
    game: Game = Position(seats, 8, "reveal", options, list(CARDS)[number]).build()
    advance(game, Dealer(number), [Explainer(), Explainer()])
    assert game.over


def test_the_first_line_gives_the_move_and_then_its_facts_whole():
    # Every chip left explodes the pot.
    line = advise(view_of(pot="white3 white2 white2", bag="4x white1", flask=False, droplet=2)).line
    assert line.startswith("stop (win ")
    assert line.endswith(
        "): 4 of your 4 chips explode the pot (100%); stopping pays 10 coins and 2 points; you are level on points"
    )
