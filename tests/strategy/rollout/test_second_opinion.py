import pytest

from quacks_engine import DRAW, STOP, Options, Position, SeatFacts, View
from quacks_strategy.rollout import second_opinion as opinions


def doomed_draw():
    """Level with a rival who has stopped, and every chip left explodes the pot."""
    facts = {"pot": "white3 white2 white2", "scoring_space": 20, "score": 40}
    seats = [SeatFacts(**facts, bag="3x white1", flask=False), SeatFacts(**facts, stopped=True)]
    return View(Position(seats, round=9, options=Options(1, fortune_cards=False)).build(), 0)


@pytest.mark.parametrize(("moves", "finding"), [([STOP, DRAW], "confirm"), ([DRAW, STOP], "favour")])
def test_rollouts_side_with_the_better_move_whichever_the_coach_chose(monkeypatch, moves, finding):
    monkeypatch.setattr(opinions, "_MOST_GAMES", 8)
    opinion = opinions.second_opinion(doomed_draw(), moves, seconds=600)
    assert opinion.verdict.startswith(f"Rollouts {finding} stop")
    chances = {option.move: option.win_chance for option in opinion.options}
    assert chances == pytest.approx({STOP: 0.5, DRAW: 0.0}, abs=0.1)


def test_too_few_rollouts_give_no_figures():
    opinion = opinions.second_opinion(doomed_draw(), [STOP, DRAW], seconds=0)
    assert opinion.options == []
    assert "Go by the coach's rating" in opinion.verdict
