import random
import subprocess
import sys

import pytest

from quacks_engine import (
    DRAW,
    FLASK,
    HOUSE_RULES,
    STOP,
    TABLE,
    Dealer,
    Game,
    Options,
    Position,
    SeatFacts,
    View,
    advance,
    choose,
    load,
    save,
)
from quacks_strategy import Expert, Random
from quacks_strategy.bots.master import PLAY, Master
from quacks_strategy.search.analysis import GLANCE, analyze, branches, draw_branches, evaluate, mean

BOUGHT = "orange1 orange1 red1 blue2 green2 black1"


def position(own, rival=None, *, seats=2, **table):
    rivals = [SeatFacts(**(rival or {"followed": False, "score": own.get("score", 0)}))] * (seats - 1)
    return Position([SeatFacts(**own), *rivals], **table).build()


def best(game):
    return analyze(View(game, 0), PLAY)[0]


def odd_game(seed):
    """Every step of a game with random books and house rules, and sometimes a friend who is not followed."""
    rng = random.Random(seed)
    seats = 2 + seed % 3
    options = Options(
        "random",
        test_tubes=seed % 2 == 0,
        always_stir=rng.random() < 0.4,
        ask_every_action=rng.random() < 0.5,
        house_rules=[rule for rule in HOUSE_RULES if rng.random() < 0.5],
    )
    game, dealer = Game("ABCD"[:seats], options, unfollowed=[seats - 1] * (seed % 4 == 1)), Dealer(seed)
    while not game.over:
        seat = TABLE if game.steps else rng.choice([p.seat for p in game.order if p.pending()])
        yield game, seat
        kind = game.pending(seat).kind
        if kind == "chance":
            game.deal(seat, dealer.outcome(game, seat))
        elif kind == "question":
            game.answer(seat, rng.randrange(2))
        else:
            game.play(seat, rng.choice([Expert(), Expert(), Random()]).choose(View(game, seat)))


@pytest.mark.parametrize("seed", range(6))
def test_every_moment_can_be_valued_and_every_legal_move_is_rated_without_touching_the_game(seed):
    rng, seen = random.Random(seed), set()
    for game, seat in odd_game(seed):
        step = game.pending(seat)
        if (step.name, step.source.id) in seen and rng.random() > 0.04:
            continue
        seen.add((step.name, step.source.id))
        before, view = save(game), View(game, max(seat, 0))
        assert 0 <= evaluate(View(game, rng.randrange(len(game.players)))).win_chance <= 1
        ratings = analyze(view, 60)
        assert sorted(rating.move for rating in ratings) == sorted(view.legal_moves())
        assert [r.merit for r in ratings] == sorted((r.merit for r in ratings), reverse=True)
        assert all(0 <= rating.win_chance <= 1 and 0 < rating.expected_score < 150 for rating in ratings)
        if step.kind == "chance" and step.name != "card":
            assert [branch.outcome for branch in branches(view, seat)] == [o for o, _ in game.outcomes(seat)]
        assert save(game) == before


def test_a_game_that_was_saved_and_loaded_gets_the_same_ratings():
    for number, (game, seat) in enumerate(odd_game(2)):
        if number % 40 == 0 and seat != TABLE:
            assert analyze(View(load(save(game)), seat), 60) == analyze(View(game, seat), 60)


def test_a_rivals_secret_stir_changes_nothing():
    facts = {"bought": BOUGHT, "pot": "white3 orange1 white2", "score": 40}
    answers = []
    for move in (None, DRAW, STOP):
        game = position(facts, facts, round=9)
        if move:
            game.play(1, move)
        answers.append(analyze(View(game, 0), PLAY))
    assert answers[0] == answers[1] == answers[2]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_equal_seats_have_equal_chances_before_the_game(seats):
    assert evaluate(View(Game("ABCD"[:seats]), 0)).win_chance == pytest.approx(1 / seats, abs=1e-4)


@pytest.mark.parametrize(("round_", "seats"), [(1, 2), (4, 4), (7, 3), (9, 2), (9, 4)])
def test_level_with_unknown_friends_is_about_an_even_share(round_, seats):
    game = position(
        {"bought": BOUGHT if round_ > 1 else "", "score": 3 * round_ - 3}, seats=seats, round=round_
    )
    assert best(game).win_chance == pytest.approx(1 / seats, abs=0.06)


def test_a_finished_game_is_valued_by_its_result():
    game = Game("AB")
    advance(game, Dealer(1), [Expert(), Random()])
    assert game.players[0].score > game.players[1].score
    assert [evaluate(View(game, seat)) for seat in (0, 1)] == [
        (1, game.players[0].score),
        (0, game.players[1].score),
    ]


def test_it_gambles_when_stopping_surely_loses_and_stops_when_stopping_surely_wins():
    # The pot scores 3 + 3 points, 4 + 3 after the red; the exploded rival gains 2.
    own = {"pot": "white3 white2 white2", "bag": "white1 white1 white1 red4", "droplet": 7, "flask": False}
    rival = {"pot": "white3 white2 white2 white1", "droplet": 2, "score": 50}
    behind = analyze(View(position(own | {"score": 43}, rival, round=9), 0))
    ahead = analyze(View(position(own | {"score": 47}, rival, round=9), 0))
    assert [(rating.move, rating.certain) for rating in behind] == [(DRAW, True), (STOP, True)]
    assert behind[0].win_chance == pytest.approx(1 / 4 * 1 / 6)  # the red, then 2 points on the die
    assert behind[1].win_chance == 0
    assert (ahead[0].move, ahead[0].win_chance) == (STOP, pytest.approx(1))


def test_a_game_that_is_won_is_still_played_for_points():
    own = {"pot": "white1", "bag": "red4 red4 white3", "score": 90, "flask": False}
    assert best(position(own, {"pot": "white1", "stopped": True}, round=9)).move == DRAW


def test_it_flasks_a_white3_that_ends_a_rich_last_brew():
    own = {"bought": "red4 red4 blue4 green4 green4 red2 orange1 orange1", "pot": "white2 white2 white3"}
    assert best(position(own | {"score": 40}, round=9)).move == FLASK


def test_an_explosion_pays_coins_early_and_points_late():
    own = {"bought": BOUGHT, "pot": "white3 white2 white2 white1"}
    assert best(position(own | {"droplet": 3}, round=2, phase="points")).move == choose("coins")
    assert best(position(own | {"droplet": 25}, round=8, phase="points")).move == choose("points")


def test_a_search_says_when_it_was_cut_off():
    view = View(position({"bought": BOUGHT, "pot": "white1"}, round=5), 0)
    exact = {rating.move: rating.exact for rating in analyze(view, GLANCE)}
    assert exact == {DRAW: False, FLASK: False, STOP: True}


def test_the_chips_of_a_draw_average_to_the_rating_of_drawing():
    view = View(position({"bought": BOUGHT, "pot": "white3 white2 orange1"}, round=5), 0)
    drawing = next(rating for rating in analyze(view, GLANCE) if rating.move == DRAW)
    assert mean(draw_branches(view, GLANCE)) == pytest.approx((drawing.win_chance, drawing.expected_score))


def test_two_points_on_the_die_are_luckier_than_one():
    game = position({"bought": BOUGHT, "pot": "blue2 white2"}, {"pot": "white1"}, round=8, phase="die")
    faces = {branch.outcome: branch for branch in branches(View(game, 0), 0)}
    assert faces["2_points"].win_chance > faces["1_point"].win_chance
    assert faces["1_point"].chance == pytest.approx(2 / 6)


@pytest.mark.parametrize("seed", range(2))
def test_master_finishes_games_under_odd_rules(seed):
    options = Options(
        "random", test_tubes=True, always_stir=True, ask_every_action=True, house_rules=HOUSE_RULES
    )
    game = Game("ABC"[: 2 + seed], options)
    advance(game, Dealer(seed), [Master(GLANCE), Random(), Random()][: 2 + seed])
    assert game.winners() == [0]


def test_listing_the_bots_does_not_load_numpy():
    code = "import sys, quacks_strategy as s; assert 'master' in s.BOTS and 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_many_reds_beside_the_pot_under_strong_ingredient_are_answered_within_the_budget():
    own = {
        "bought": "red1 red1 red2 red4",
        "kept": "red1 red2 red4 red4",
        "pot": "red1 red1 red2 red4 white3",
    }
    options = Options(2, ask_every_action=True)  # which offers to keep a red even in the last round
    game = position(own, round=9, phase="after_brewing", card="strong_ingredient", options=options)
    ratings = analyze(View(game, 0), PLAY)
    assert ratings[0].move == choose("place")
    assert not any(rating.exact for rating in ratings)


@pytest.mark.parametrize("card", ["rats_are_your_friends", "choose_wisely", "you_only_get_to_choose_one"])
def test_a_gift_that_friends_get_too_leaves_the_chances_even(card):
    game = position({"bought": BOUGHT, "score": 9}, seats=3, round=4, phase="fortune", card=card)
    while View(game, 0).kind == "question":
        game.answer(0, 0)
    assert View(game, 0).kind == "choice"
    assert best(game).win_chance == pytest.approx(1 / 3, abs=0.03)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("bought", ["", BOUGHT])
@pytest.mark.parametrize("round_", [6, 7, 8])
def test_late_in_the_game_a_wider_gap_is_worse_even_with_a_bag_that_good_play_never_has(
    round_, bought, seats
):
    def standing(gap):
        rival = {"score": 15 + gap, "bought": bought}
        return evaluate(View(position({"score": 15, "bought": bought}, rival, seats=seats, round=round_), 0))

    level, behind, far_behind = [standing(gap) for gap in (0, 15, 40)]
    assert level.win_chance == pytest.approx(1 / seats, abs=0.06)
    assert level.win_chance > behind.win_chance > far_behind.win_chance
    assert far_behind.expected_score > level.expected_score > 15  # rats help, and points are never lost


def rolling_for_the_hump(round_, tubes):
    """A game in which the die is to be rolled in the middle of a brew, and the rating of the move that won it."""
    facts = {"bought": BOUGHT + " red4 green4", "patient": "witchs_hump", "score": 50, "droplet": 10}
    own = facts | {"counters": {"essence": 2}, "pot": "white2 orange1 white1"}
    rival = facts | {"pot": "white3 red4 green4 blue2 green2 white2", "stopped": True}
    game = position(own, rival, round=round_, options=Options(1, expansions=["alchemists"], test_tubes=tubes))
    game.play(0, DRAW)
    game.deal(0, "green2")
    (rated,) = [rating for rating in analyze(View(game, 0), GLANCE) if rating.move == choose("reward")]
    game.play(0, rated.move)
    return game, rated


@pytest.mark.parametrize("round_", [8, 9])
def test_a_roll_in_the_middle_of_a_brew_is_valued_as_the_move_that_won_it(round_):
    game, rated = rolling_for_the_hump(round_, tubes=False)
    assert evaluate(View(game, 0)).win_chance == pytest.approx(rated.win_chance, abs=0.03)
    assert evaluate(View(game, 0)).expected_score == pytest.approx(rated.expected_score, abs=0.5)


def test_a_choice_in_the_middle_of_a_brew_is_rated_as_the_brew_that_follows():
    game, _ = rolling_for_the_hump(8, tubes=True)
    game.deal(0, "droplet")
    rated = best(game)
    assert rated.move.kind == "choose"
    game.play(0, rated.move)
    assert best(game).win_chance == pytest.approx(rated.win_chance, abs=0.01)
    assert best(game).expected_score == pytest.approx(rated.expected_score, abs=0.2)


@pytest.mark.parametrize("round_", [3, 7])
@pytest.mark.parametrize("budget", [0, 400])
def test_a_coloured_chip_from_the_witch_is_placed_though_whites_came_with_it(round_, budget):
    """It moves the pot on at no risk, and the whites can still go back."""
    options = Options(1, expansions=["herb_witches"], witches=["silver2"], fortune_cards=False)
    bag = "4x white1 2x white2 white3 orange1 green1 red2 red2 blue1 blue1 green2 yellow1 black1"
    game = Position([SeatFacts(pot="orange1", bag=bag), SeatFacts()], round_, options=options).build()
    game.play(0, choose("silver"))
    for chip in ["red2", "white1", "white1", "white1", "white2", "white3"]:
        game.deal(0, chip)
    assert analyze(View(game, 0), budget)[0].move == choose("red2")
