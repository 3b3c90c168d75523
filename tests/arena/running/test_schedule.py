from collections import Counter
from itertools import combinations, permutations

import pytest

from quacks_mcp.arena.running.schedule import Schedule
from quacks_mcp.arena.settings import MOST_ENTRANTS

FIELDS = [(entrants, seats) for seats in (2, 3, 4, 5) for entrants in range(seats, MOST_ENTRANTS + 1)]


@pytest.mark.parametrize(("entrants", "seats"), FIELDS)
def test_within_a_seed_all_take_each_seat_and_meet_each_other_equally_often(entrants, seats):
    schedule = Schedule(entrants, seats)
    size = schedule.games_per_seed
    assert size <= 2 * entrants * (entrants - 1)
    for seed in (0, 1):
        tables = [schedule.table(game) for game in range(seed * size, (seed + 1) * size)]
        assert all(len(set(table)) == seats for table in tables)
        sat = Counter(place for table in tables for place in enumerate(table))
        met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
        assert (len(sat), len(set(sat.values()))) == (entrants * seats, 1)
        assert (len(met), len(set(met.values()))) == (entrants * (entrants - 1) // 2, 1)


def test_six_seeds_of_four_entrants_use_every_seating_once():
    schedule = Schedule(4, 4)
    assert sorted(tuple(schedule.table(game)) for game in range(24)) == list(permutations(range(4)))


def test_games_round_up_to_whole_rotations():
    assert [Schedule(4, 4).round_up(games) for games in (1, 4, 5)] == [4, 4, 8]
    assert Schedule(5, 4).round_up(11) == 15
