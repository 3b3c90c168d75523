from collections import Counter
from statistics import fmean, pstdev

import pytest

from quacks_engine import DRAW, STOP, Dealer, Game, Options, Position, Record, SeatFacts, View, advance
from quacks_strategy import Expert
from quacks_strategy.rollout.dealer import CommonDealer
from quacks_strategy.rollout.friends import with_friends_seated
from quacks_strategy.rollout.luck import Luck, luck_of
from quacks_strategy.rollout.options import Rollout, gap, interval
from quacks_strategy.rollout.playout import play_out

POT = "white3 white2 white2"


def last_draw():
    """Level with a rival who stopped on the same space. Of four chips, one is a white that explodes the pot."""
    own = SeatFacts(pot=POT, bag="white1, 3x orange1", scoring_space=20, flask=False, score=40)
    rival = SeatFacts(pot=POT, scoring_space=20, stopped=True, score=40)
    return Position([own, rival], round=9, options=Options(1, fortune_cards=False)).build()


def test_luck_averages_zero_over_all_that_could_come():
    game = Position([SeatFacts(pot="white3 white2", bought="black1 blue2")] * 3, round=5).build()
    game.play(0, DRAW)
    points, wins = [0.0] * 3, [0.0] * 3
    for chip, copies in game.outcomes(0):
        luck = Luck(game)
        luck.note(game, 0, chip)
        assert sum(luck.wins) == pytest.approx(0, abs=1e-6)
        if chip.name == "white2":
            assert luck.points[0] < 0 < luck.wins[1]
        for seat in range(3):
            points[seat] += copies * luck.points[seat]
            wins[seat] += copies * luck.wins[seat]
    assert points + wins == pytest.approx([0] * 6, abs=1e-6)


def test_taking_luck_off_keeps_the_mean_and_cuts_the_noise():
    seats = [SeatFacts(bought="orange1 green2 red2 red4", score=40, droplet=5)] * 2
    start = Position(seats, round=9, options=Options(1, fortune_cards=False)).build()
    raw, adjusted = [], []
    for seed in range(12):
        game = start.copy()
        adjusted.append(play_out(game, [Expert()] * 2, str(seed))[0].score)
        raw.append(game.players[0].score)
    difference = gap(raw, adjusted)
    assert abs(difference.mean) < 1.5 * difference.error
    assert pstdev(adjusted) < 0.7 * pstdev(raw)


def test_a_record_has_the_luck_that_was_noted_in_play():
    seats = [SeatFacts(bought="blue2 green2", score=40)] * 2
    game = Position(seats, round=9, options=Options(1, fortune_cards=False)).build()
    fates = play_out(game, [Expert()] * 2, "record")
    luck = luck_of(Record.of(game))
    assert any(luck.points)
    assert [player.score - luck.points[player.seat] for player in game.players] == pytest.approx(
        [fate.score for fate in fates]
    )


def test_stopping_level_with_a_rival_is_an_even_game():
    # Both pots pay the same and both seats roll, so by symmetry each has half the wins.
    rollout = Rollout(View(last_draw(), 0), [DRAW, STOP]).play(40)
    stopping = interval(rollout.wins[STOP])
    assert stopping.mean == pytest.approx(0.5, abs=1.5 * stopping.error + 0.005)
    assert fmean(rollout.leads[STOP]) == pytest.approx(0, abs=0.2)
    # Three times in four the pot gets further, rolls alone and wins any tie; otherwise it loses.
    assert 0.7 < fmean(rollout.wins[DRAW]) < 0.76


def test_options_meet_the_same_luck_and_leave_the_game_alone():
    game = Position([SeatFacts(pot=POT, bought="blue2")] * 2, round=8).build()
    before = Record.of(game).dumps()
    first, second = (Rollout(View(game, 0), moves, 0).play(2) for moves in ([DRAW, STOP], [DRAW]))
    assert first.scores[DRAW] == second.scores[DRAW]
    assert Rollout(View(game, 0), [DRAW], 0, "other").play(2).scores[DRAW] != first.scores[DRAW]
    assert Record.of(game).dumps() == before


def test_a_short_rollout_estimates_the_rest():
    game = Game("AB", Options(1))
    fates = play_out(game, [Expert()] * 2, "short", last_round=1)
    assert game.round == 2
    assert all(40 < fate.score < 80 for fate in fates)


def drawn(seed, bought, count):
    game = Position([SeatFacts(bought=bought)] * 2).build()
    dealer, brew, chips = CommonDealer(seed), game.players[0].brew, []
    for _ in range(count):
        chips.append(dealer.draw(brew, 1))
        brew.remove(chips[-1])
    return [chip.name for chip in chips]


def test_every_place_in_the_order_of_draws_is_fair():
    orders = [drawn(str(seed), "", 9) for seed in range(1800)]
    for place in range(9):
        counts = Counter(order[place] for order in orders)
        expected = {"white1": 800, "white2": 400, "white3": 200, "orange1": 200, "green1": 200}
        assert sum((counts[chip] - mean) ** 2 / mean for chip, mean in expected.items()) < 18.5  # p = 0.001


def test_one_more_chip_leaves_the_order_of_the_others_alone():
    for seed in "abcde":
        richer = drawn(seed, "red2", 10)
        richer.remove("red2")
        assert richer == drawn(seed, "", 9)


def test_the_interval_is_students():
    # Tables give t = 2.571 for five degrees of freedom, and this sample's standard error is 0.7638.
    assert interval([1, 2, 3, 4, 5, 6]) == pytest.approx((3.5, 2.571 * 0.7638), rel=0.01)


@pytest.mark.parametrize("expansions", [[], ["herb_witches", "alchemists"]])
def test_friends_at_a_real_table_can_take_their_seats_at_any_decision(expansions):
    game, dealer = Game("ABC", Options(1, expansions=expansions), unfollowed=[0, 2]), Dealer("friends")
    kinds = set()
    while not game.over:
        advance(game, dealer, [None] * 3)
        view = View(game, 1)
        if view.kind == "question":
            game.answer(1, 0)
        elif not game.over:
            if (view.round, view.kind) not in kinds:
                kinds.add((view.round, view.kind))
                twin = with_friends_seated(game, 1, "seed")
                assert View(twin, 1).legal_moves() == view.legal_moves()
                if view.kind == "buy":
                    assert all(View(twin, friend).pot for friend in (0, 2))
                advance(twin, Dealer(0), [Expert()] * 3)
                assert twin.over
            game.play(1, Expert().choose(view))
    assert {kind for _, kind in kinds} >= {"brew", "buy", "rubies"}
