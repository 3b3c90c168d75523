"""On made-up games, whose true chances are known."""

import math
import random
import re
import tracemalloc
from dataclasses import replace

import choix
import numpy as np
import pytest

from quacks_mcp.arena.entrant_files import Bundle
from quacks_mcp.arena.output import wording
from quacks_mcp.arena.plan import Contestant, SeatResult
from quacks_mcp.arena.results import Results
from quacks_mcp.arena.running.referee import rank_seats
from quacks_mcp.arena.stats import ratings, tally
from quacks_mcp.arena.stats.intervals import normal_deviate, student
from quacks_mcp.arena.stats.standings import standings_of
from quacks_mcp.arena.stats.tally import Tally
from quacks_mcp.arena.stats.verdicts import comparisons_of


def game(*scores):
    ranks = [1 + sum(other > score for other in scores) for score in scores]
    return 0, [
        SeatResult(entrant, score, rank, (rank == 1) / ranks.count(1), 3, False, [], {})
        for entrant, (score, rank) in enumerate(zip(scores, ranks, strict=True))
    ]


def judge(seeds, agents="ab"):
    contestants = [
        Contestant(f"{agent} {place}", agent, "built-in", (), 0, Bundle())
        for place, agent in enumerate(agents)
    ]
    counted = Tally([contestant.name for contestant in contestants])
    for games in seeds:
        counted.add_seed(games)
    return standings_of(contestants, len(agents), counted), comparisons_of(contestants, counted)


def duels(chance, seeds, luck, copies=1):
    return [[game(60, 50) if luck.random() < chance else game(50, 60)] * copies for _ in range(seeds)]


def test_means_split_a_shared_win():
    (a, b), _ = judge([[game(50, 50), game(60, 40)], [game(30, 50), game(60, 40)]])
    assert (a.win_share, a.mean_score, a.mean_rank, a.games) == (2.5 / 4, 50, 1.25, 4)
    assert (b.win_share, b.mean_score, b.mean_rank) == (1.5 / 4, 45, 1.5)
    assert a.explosion_rate == pytest.approx(3 / 9)


def test_games_that_share_a_seed_count_as_one_piece_of_evidence():
    (a, _), _ = judge(duels(0.5, 400, random.Random(1), copies=4))
    low, high = a.win_share_interval
    assert (high - low) / 2 == pytest.approx(1.96 * math.sqrt(0.25 / 400), rel=0.1)


def test_intervals_cover_the_truth_95_times_in_100_even_with_few_seeds():
    luck = random.Random(2)
    covered = 0
    for _ in range(200):
        (a, _), _ = judge([[game(round(luck.gauss(50, 9)), 50)] for _ in range(8)])
        covered += a.mean_score_interval[0] <= 50 <= a.mean_score_interval[1]
    assert 182 <= covered <= 197


def test_equals_are_rarely_told_apart_however_many_pairs_there_are():
    luck = random.Random(3)
    alarms = 0
    for _ in range(100):
        _, pairs = judge([[game(*luck.sample(range(40, 60), 4))] for _ in range(60)], "abcd")
        alarms += any(pair.real for pair in pairs)
    assert alarms <= 8  # six uncorrected tests would give about 20


def test_the_games_still_needed_match_the_textbook_sample_size():
    _, (pair,) = judge([[game(60, 50)]] * 55 + [[game(50, 60)]] * 45)
    assert not pair.real
    assert 100 + pair.more_games == pytest.approx((1.96 + 0.84) ** 2 * 0.25 / 0.05**2, rel=0.02)
    assert "a new run of about 790 games" in pair.statement


def test_a_clear_gap_is_called_real_with_its_size():
    _, (pair,) = judge([[game(50, 60)]] * 70 + [[game(60, 50)]] * 30)
    assert (pair.ahead, pair.real, pair.more_games, pair.win_share_gap, pair.score_gap) == (
        "b 1",
        True,
        None,
        0.4,
        4,
    )
    assert re.match(r"b 1 is better than a 0: \+40\.0 wins in 100 games \(", pair.statement)


@pytest.mark.parametrize("seeds", [1, 2, 5])
def test_a_clean_sweep_of_a_few_seeds_proves_nothing(seeds):
    (a, _), (pair,) = judge([[game(60, 50)]] * seeds)
    assert not pair.real
    assert a.win_share_interval is None if seeds == 1 else a.win_share_interval[0] < 0.5


def test_a_lead_whose_interval_excludes_zero_is_not_called_too_close():
    seeds = [
        [game(60, 50, 40, 30)] * 3 + [game(50, 60, 40, 30) if n % 2 else game(60, 50, 30, 40)]
        for n in range(6)
    ]
    _, pairs = judge(seeds, "abcd")
    assert not pairs[0].real
    assert "leads" in pairs[0].statement
    assert "too close" not in pairs[0].statement


def test_copies_of_one_agent_are_compared_as_one():
    _, (pair,) = judge([[game(60, 50, 40, 30)]] * 10, "abbb")
    assert (pair.behind, pair.score_gap) == ("b (x3)", 20)


def test_two_pairs_of_namesakes_are_told_apart_in_the_verdict():
    contestants = [
        Contestant(f"Bot {n}", f"v{n > 2}.py:Bot", "python", (), 0, Bundle()) for n in (1, 2, 3, 4)
    ]
    counted = Tally([contestant.name for contestant in contestants])
    counted.add_seed([game(30, 40, 50, 60)])
    (pair,) = comparisons_of(contestants, counted)
    assert (pair.ahead, pair.behind) == ("Bot 3 / Bot 4", "Bot 1 / Bot 2")


def test_a_clean_sweep_does_not_claim_that_the_loser_can_never_win():
    _, (pair,) = judge([[game(60, 50)]] * 10)
    # Clopper and Pearson's lower bound for ten wins in ten is 0.6915.
    assert pair.win_share_gap_interval == pytest.approx((0.6915 - 0.3085, 1), abs=1e-4)
    assert pair.real


def test_ratings_agree_with_choix():
    beats = np.random.default_rng(4).integers(0, 30, (5, 5)) * (1 - np.eye(5, dtype=int))
    wins = [(i, j) for i in range(5) for j in range(5) for _ in range(beats[i, j])]
    expected = choix.opt_pairwise(5, wins, alpha=ratings.ALPHA, tol=1e-9) * ratings.ELO
    assert ratings.fit(beats.astype(float)) == pytest.approx(expected, abs=0.01)


def test_winning_three_games_in_four_is_191_elo_points():
    (a, b), _ = judge([[game(60, 50)] * 3 + [game(50, 60)]] * 100)
    assert a.rating - b.rating == pytest.approx(400 * math.log10(3), abs=0.2)


def test_an_entrant_that_is_always_last_is_off_the_scale_and_leaves_the_others_alone():
    seeds = [[game(60, 50, 1)]] * 30 + [[game(50, 60, 1)]] * 10
    (a, b, last), _ = judge(seeds, "abc")
    assert [a.off_scale, b.off_scale, last.off_scale, last.rating_interval] == [False, False, True, None]
    assert (a.rating, b.rating) == pytest.approx((95, -95), abs=1)


def test_the_tally_does_not_grow_and_loses_nothing(monkeypatch):
    monkeypatch.setattr(tally, "MOST_BATCHES", 100)
    counted, seed = Tally(["a", "b"]), [game(60, 50)]
    tracemalloc.start()
    for _ in range(3000):
        counted.add_seed(seed)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 10_000
    assert counted.beats.sum(0).tolist() == [[0, 3000], [0, 0]]


def test_a_forfeit_ranks_last_and_the_others_close_up():
    assert rank_seats([1, 2, 2, 4], [True, False, False, False]) == [4, 1, 1, 3]
    assert rank_seats([1, 2], [True, True]) == [2, 2]


def test_two_that_never_win_are_still_told_apart():
    luck = random.Random(5)
    seeds = [[game(60, luck.randint(35, 45), luck.randint(15, 25)) for _ in range(4)] for _ in range(10)]
    pair = next(pair for pair in judge(seeds, "abc")[1] if pair.ahead == "b 1")
    assert (pair.real, pair.better, pair.above, pair.met) == (False, "b 1", 40, 40)
    assert pair.statement.startswith("b 1 is better than c 2: it finished higher in 40 of their 40 meetings")
    assert "luck" not in pair.statement


def test_a_fluke_win_does_not_put_the_weaker_first_in_a_verdict():
    seeds = [[game(60, 50, 20)] * 4] * 11 + [[game(60, 50, 20)] * 3 + [game(30, 40, 50)]]
    pair = next(pair for pair in judge(seeds, "abc")[1] if pair.ahead == "c 2")
    assert pair.statement.startswith("b 1 is better than c 2: it finished higher in 47 of their 48 meetings")


def test_the_headline_owns_a_plain_lead_in_points():
    seeds = [[game(90, 50, 49), game(49, 51, 50), game(50, 49, 51)]] * 10
    headline = wording.headline(Results(30, 30, 10, {}, *judge(seeds, "abc"), [], None))
    assert headline.startswith("a 0 came first and scores more than 2 of the 2 others, but")


def test_entrants_with_the_same_results_have_no_leader():
    results = Results(3, 3, 1, {}, *judge([[game(24, 24, 24)] * 3], "abc"), [], None)
    assert wording.headline(results).startswith("Nobody came first")


@pytest.mark.parametrize("scores", [(24, 24, 24), (30, 24, 24), (30, 20, 10)])
def test_a_run_that_is_too_small_is_told_to_try_thirty_seeds(scores):
    results = Results(6, 6, 2, {}, *judge([[game(*scores)] * 3] * 2, "abc"), [], None)
    assert "A new run of 90 games" in wording.verdicts_note(results)


def test_two_seeds_that_agree_give_no_interval_without_width():
    standings, (pair,) = judge([[game(60, 50), game(50, 60)]] * 2)
    for part in (*standings, pair):
        assert all(
            ends[0] < ends[1] for key, ends in vars(part).items() if key.endswith("_interval") and ends
        )


def test_an_entrant_is_judged_by_its_own_seeds():
    def table(*entrants):
        return [(0, [replace(seat, entrant=e) for seat, e in zip(game(60, 50)[1], entrants, strict=True)])]

    contestants = [Contestant(name, name, "built-in", (), 0, Bundle()) for name in "abcd"]
    counted = Tally(list("abcd"))
    for games in [table(0, 1)] * 20 + [table(2, 1)]:
        counted.add_seed(games)
    a, _, once, never = standings_of(contestants, 2, counted)
    assert (a.games, once.games, once.win_share, once.win_share_interval, never.games) == (20, 1, 1, None, 0)
    assert {(pair.ahead, pair.behind): pair.real for pair in comparisons_of(contestants, counted)} == {
        ("a", "b"): True,
        ("a", "c"): False,
        ("c", "b"): False,
    }


@pytest.mark.parametrize(("free", "t", "rare"), [(5, 2.571, 6.869), (10, 2.228, 4.587), (30, 2.042, 3.646)])
def test_students_t_matches_the_tables_at_5_and_at_a_tenth_of_a_percent(free, t, rare):
    assert student(free) == pytest.approx(t, abs=0.002)
    assert (normal_deviate(t, free), normal_deviate(rare, free)) == pytest.approx((1.96, 3.2905), abs=0.002)
