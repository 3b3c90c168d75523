from collections import Counter
from itertools import combinations, permutations

import pytest

from quacks_mcp.arena.running.schedule import Schedule, version_for


def tables_of(schedule, games):
    return [schedule.table(game) for game in range(games)]


def meetings(tables, entrants):
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return [met[pair] for pair in combinations(range(entrants), 2)]


@pytest.mark.parametrize(
    ("entrants", "seats"),
    [(n, seats) for seats in (2, 3, 4, 5) for n in range(seats, 17 if seats < 5 else 10)],
)
def test_in_version_1_all_take_each_seat_and_meet_each_other_equally_often_on_a_seed(entrants, seats):
    schedule = Schedule(entrants, seats)
    tables = [schedule.table(game) for game in schedule.games_of(1)]
    assert all(len(set(table)) == seats for table in tables)
    sat = Counter(place for table in tables for place in enumerate(table))
    assert (len(sat), len(set(sat.values()))) == (entrants * seats, 1)
    assert len(set(meetings(tables, entrants))) == 1


def test_six_seeds_of_four_entrants_use_every_seating_once():
    assert sorted(map(tuple, tables_of(Schedule(4, 4), 24))) == list(permutations(range(4)))


def test_games_round_up_to_whole_rotations():
    assert [Schedule(4, 4).round_up(games) for games in (1, 4, 5)] == [4, 4, 8]
    assert [Schedule(n, 4, version_for(n, 4)).round_up(101) for n in (5, 6, 15, 20)] == [105, 108, 120, 120]


@pytest.mark.parametrize(
    ("entrants", "seats"), [(4, 2), (13, 2), (5, 3), (6, 4), (15, 4), (20, 4), (7, 5), (64, 5)]
)
def test_a_large_field_has_a_seed_for_each_table_and_level_seats_and_meetings(entrants, seats):
    schedule = Schedule(entrants, seats, version_for(entrants, seats))
    games = schedule.round_up(200)
    tables = tables_of(schedule, games)
    assert schedule.seed_of(games - 1) + 1 == games // seats >= 40
    for seed in range(games // seats):
        seatings = [tables[game] for game in schedule.games_of(seed)]
        assert [set(seat) for seat in zip(*seatings, strict=True)] == [set(seatings[0])] * seats
        assert len(set(seatings[0])) == seats
    sat = Counter(place for table in tables for place in enumerate(table))
    assert (len(sat), len(set(sat.values()))) == (entrants * seats, 1)
    met = meetings(tables[::seats], entrants)
    assert max(met) - min(met) <= 2


def test_a_game_is_the_same_in_whatever_order_it_is_asked_for():
    assert [Schedule(6, 4, 2).table(game) for game in (900, 3)] == tables_of(Schedule(6, 4, 2), 901)[
        900::-897
    ]


@pytest.mark.parametrize(
    ("version", "entrants", "joined"),
    [(2, 21, ((200, 20),)), (1, 5, ((400, 4),)), (1, 7, ((600, 6),)), (2, 12, ((400, 8), (600, 9)))],
)
def test_a_late_entry_keeps_the_old_games_and_all_face_the_same_field(version, entrants, joined):
    old_games, old_field = joined[-1]
    before, after = Schedule(old_field, 4, version, joined[:-1]), Schedule(entrants, 4, version, joined)
    assert before.round_up(old_games - 1) == old_games
    tables = tables_of(after, after.round_up(1))
    assert tables[:old_games] == tables_of(before, old_games)
    assert old_games < len(tables) <= 2 * old_games
    assert all(max(table) >= old_field for table in tables[old_games:])
    assert after.games_of(after.seed_of(old_games)) == range(old_games, old_games + 4)
    played = Counter()
    for game, table in enumerate(tables):
        played.update(dict.fromkeys(table, after.weight(after.seed_of(game))))
    # In a fair field, each entrant has the same share of all seats.
    fair = sum(played.values()) / entrants
    assert [share / fair for share in played.values()] == pytest.approx([1] * entrants, abs=0.1)


def test_in_a_class_a_late_entry_takes_a_quarter_more_games_and_needs_no_weights():
    schedule = Schedule(21, 4, 2, ((200, 20),))
    assert (schedule.round_up(200), schedule.weight(0), schedule.round_up(249)) == (248, 1, 248 + 84)


def test_version_2_seats_as_it_did_when_folders_were_first_stored_with_it():
    tables = [Schedule(6, 4, 2).table(game) for game in (0, 1, 4, 8, 500)]
    assert tables == [[3, 0, 1, 2], [0, 1, 2, 3], [1, 4, 5, 2], [0, 5, 3, 4], [2, 5, 0, 4]]
    assert Schedule(21, 4, 2, ((200, 20),)).table(200) == [20, 9, 3, 18]
