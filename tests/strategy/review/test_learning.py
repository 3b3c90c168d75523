import pytest

from quacks_engine import Options, Record, Refusal, View
from quacks_strategy.advice import advise
from quacks_strategy.review import puzzles
from quacks_strategy.review.drills import Attempt, due
from quacks_strategy.review.progress import progress
from quacks_strategy.review.themes import THEMES, read_theme


@pytest.mark.parametrize(
    ("theme", "spellings"),
    [
        ("stop or draw", ["stop_or_draw", "Draw or Stop", "stop/draw", "when to stop"]),
        ("flask", ["FLASK", "the flask", "flsak", "using my flask"]),
        ("shopping", ["shop", "buy", "shoping", "what to buy"]),
        ("explosion", ["explosions", "points or coins", "after an explosion"]),
        ("rubies", ["ruby", "spend_rubies", "rubys"]),
        ("last round", ["last_round", "lastround", "Round 9", "the final round"]),
    ],
)
def test_a_theme_is_read_however_it_is_spelt(theme, spellings):
    assert {read_theme(each) for each in spellings} == {theme}


@pytest.mark.parametrize("text", ["dragons", "flask and rubies", "round 3"])
def test_an_unclear_theme_is_refused_with_the_themes(text):
    with pytest.raises(Refusal, match="flask"):
        read_theme(text)


@pytest.mark.parametrize("theme", THEMES)
def test_a_generated_puzzle_suits_its_theme_and_has_a_clear_answer(theme, monkeypatch):
    monkeypatch.setattr(puzzles, "_FUSSY_LOOKS", 0)
    monkeypatch.setattr(puzzles, "_FUSSY_GAMES", 0)
    view = View(Record.from_data(puzzles.generate(theme, Options(2).to_data(), "seed")).replay(), 0)
    best, second = advise(view, 2).moves[:2]
    assert THEMES[theme].suits(view)
    assert best.expected_score - second.expected_score >= 0.3 or best.win_chance - second.win_chance >= 0.03


def test_the_rule_of_thumb_solves_some_explosion_puzzles_and_fails_at_others():
    records = [puzzles.generate("explosion", Options(3).to_data(), str(seed)) for seed in range(6)]
    views = [View(Record.from_data(record).replay(), 0) for record in records]
    solved = {(advise(view, 1).moves[0].move.option == "coins") == (view.round <= 6) for view in views}
    assert solved == {True, False}


def test_without_a_pause_a_miss_returns_after_3_then_6_then_12_other_puzzles():
    attempts = []
    for _ in range(25):
        attempts.append(Attempt(next(iter(due(["a"], attempts, 0)), ""), 0, False))
    assert [place for place, each in enumerate(attempts) if each.mistake] == [0, 4, 11, 24]


def kept(*faults):
    summary = {"player": "Ann", "scores": {"Ann": 50}, "winners": [], "decisions": 40, "mistakes": []}
    summary |= {"given_away": {"point_cost": sum(fault[2] for fault in faults)}, "luck": {"points": 3}}
    return {"summary": summary, "faults": [[*fault, 0.01] for fault in faults]}


def test_the_habit_is_the_costliest_kind_in_one_third_of_the_game():
    early, spread = (
        [(1, "stopping too soon", 2), (3, "stopping too soon", 2.2)],
        [(3, "buying", 3), (4, "buying", 3)],
    )
    found = progress({"a": kept(*early), "b": kept(*spread)}, 5)
    assert found["habit"] == "you stop too soon in rounds 1 to 3: 2.1 points a game"
    assert {kind: part["point_cost"] for kind, part in found["by_kind"].items()} == {
        "buying": 3,
        "stopping too soon": 2.1,
    }
    assert (found["given_away"]["point_cost"], found["luck"]["points"], found["best_moves"]) == (5.1, 3, 76)


@pytest.mark.parametrize(
    ("points", "direction"),
    [
        ([12, 11, 13, 5, 6, 4], "better"),
        ([5, 6, 4, 12, 11, 13], "worse"),
        ([12, 4, 9, 3, 11, 5], "unclear"),
        ([12, 2], "unclear"),
    ],
)
def test_a_trend_is_called_only_when_it_stands_out_from_the_scatter(points, direction):
    reviews = {str(number): kept((1, "buying", cost)) for number, cost in enumerate(points)}
    assert progress(reviews, 5)["trend"]["direction"] == direction


def test_a_wrong_patient_is_no_habit_of_certain_rounds():
    found = progress({"a": kept((1, "patients", 8)), "b": kept((2, "buying", 1))}, 5)
    assert found["habit"] == "you pick the wrong patient: 4.0 points a game"
