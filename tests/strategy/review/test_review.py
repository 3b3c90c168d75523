import json

import pytest
from typer.testing import CliRunner

from quacks_engine import (
    DRAW,
    STOP,
    TABLE,
    Dealer,
    Game,
    Options,
    Position,
    Record,
    SeatFacts,
    View,
    advance,
    buy,
    chip_named,
    save,
)
from quacks_engine.formats.record import apply_entry
from quacks_mcp.cli.app import build_app
from quacks_strategy import Random, Steady
from quacks_strategy.advice import advise
from quacks_strategy.review import Review, review, win_curves
from quacks_strategy.review.deep import played_out
from quacks_strategy.review.report import summary, write_summary
from quacks_strategy.rollout import second_opinion


def ending():
    """Round 9. Stopping wins 1 time in 6; of the two chips left, red4 wins and white1 loses."""
    me = SeatFacts("Ann", pot="white3 white2 white2", bag="white1 red4", flask=False, score=50)
    rival = SeatFacts("Ben", pot="white3 white2 white2 white1", droplet=30, score=43)
    return Position([me, rival], 9).build()


@pytest.fixture(scope="module")
def record():
    game = Game(["Ann", "Ben"], Options(2))
    advance(game, Dealer("review"), [Random(), Steady()])
    return Record.of(game)


def test_a_mistake_costs_the_gap_to_the_best_move_however_it_turns_out():
    game = ending()
    game.play(0, STOP)
    game.deal(0, "2_points")
    found = review(Record.of(game), 0)
    (mistake,) = found.mistakes
    assert (mistake.kind, mistake.played, mistake.better) == ("stopping too soon", "stop", "draw")
    assert mistake.win_cost == pytest.approx(1 / 2 - 1 / 6)
    assert sum(fluke.win_chance for fluke in found.flukes) == pytest.approx(1 - 1 / 6)


@pytest.mark.parametrize(("chip", "luck"), [("white1", -0.5), ("red4", 0.5)])
def test_the_best_move_costs_nothing_and_its_outcome_is_luck(chip, luck):
    game = ending()
    game.play(0, DRAW)
    game.deal(0, chip_named(chip))
    found = review(Record.of(game), 0)
    assert (found.decisions, found.mistakes) == (1, [])
    assert [fluke.win_chance for fluke in found.flukes] == [pytest.approx(luck)]


def test_a_mistake_can_be_played_out_from_its_moment(monkeypatch):
    monkeypatch.setattr(second_opinion, "_MOST_GAMES", 5)
    game = ending()
    game.play(0, STOP)
    record = Record.of(game)
    verdict = played_out(record, 0, review(record, 0).mistakes[0].moment, seconds=600)
    assert "With draw you win" in verdict
    assert "against that, stop" in verdict


def test_luck_sums_to_zero_over_all_that_could_be_drawn():
    def position():
        return Position([SeatFacts(pot="white3 white2 white1", bought="blue2 red1"), SeatFacts()], 5).build()

    lucks = []
    for chip, copies in View(position(), 0).bag.items():
        game = position()
        game.play(0, DRAW)
        game.deal(0, chip)
        lucks += copies * [review(Record.of(game), 0, [5]).flukes[0].points]
    assert sum(lucks) == pytest.approx(0, abs=1e-9)
    assert min(lucks) < 0 < max(lucks)


def test_following_the_advice_gives_nothing_away():
    class Follower:
        def choose(self, view):
            return advise(view, 1).moves[0].move

    game = Position([SeatFacts(bought="red1 green2 blue1", rubies=2), SeatFacts(bought="red2")], 9).build()
    advance(game, Dealer(1), [Follower(), Steady()])
    found = review(Record.of(game), 0)
    assert found.decisions >= 1
    assert found.mistakes == []


def test_throwing_coins_away_is_a_mistake_in_buying():
    game = Position([SeatFacts(coins=15), SeatFacts()], 2, "shopping").build()
    game.play(0, buy())
    (mistake,) = review(Record.of(game), 0).mistakes
    assert (mistake.kind, mistake.position, mistake.played) == ("buying", "15 coins", "buy nothing")
    assert mistake.point_cost > 1
    assert mistake.better.split()[1] in mistake.reason


def test_a_real_tables_curve_waits_for_the_scores_and_names_the_rounds_played():
    def position(round_, theirs):
        return Position([SeatFacts("Ann", score=20), SeatFacts("Ben", False, score=theirs)], round_).build()

    game = position(5, 20)
    for later in (position(7, 20), position(7, 45)):
        game = apply_entry(game, (TABLE, save(later)))
    chances = summary(Record.of(game), 0, Review())["win_chances"]
    assert list(chances) == ["5", "7"]
    assert chances["7"] < 0.3 < chances["5"]

    unreported = apply_entry(game, (TABLE, save(position(8, 45))))
    assert list(summary(Record.of(unreported), 0, Review())["win_chances"]) == ["5", "7"]


def test_the_curves_start_even_add_up_and_end_with_the_result(record):
    ann, ben = win_curves(record).values()
    assert [played for played, _ in ann] == list(range(10))
    assert ann[0][1] == pytest.approx(0.5, abs=0.01)
    assert [one[1] + other[1] for one, other in zip(ann, ben, strict=True)] == pytest.approx([1] * 10)
    assert record.scores[1] > record.scores[0]
    assert (ann[-1][1], ben[-1][1]) == (0, 1)


def test_what_came_before_a_correction_is_not_judged():
    def position(pot):
        return Position([SeatFacts("Ann", pot=pot), SeatFacts("Ben", followed=False)], 3).build()

    game = position("white1")
    game.play(0, DRAW)
    game.deal(0, chip_named("white3"))
    record = Record.of(apply_entry(game, (TABLE, save(position("white1 white2")))))
    found = review(record, 0)
    assert (found.decisions, found.flukes) == (0, [])
    assert "Not judged: what came before a correction (round 3)" in write_summary(summary(record, 0, found))


def test_a_game_that_has_not_begun_has_an_empty_review():
    record = Record.of(Game(["Ann", "Ben"]))
    assert "unfinished" in write_summary(summary(record, 0, Review()))


def run(*words):
    return CliRunner().invoke(build_app(), ["review", *map(str, words)])


def test_the_command_reviews_a_file_worst_first(record, tmp_path):
    file = tmp_path / "game.json"
    file.write_text(record.dumps(), encoding="utf-16")
    data = json.loads(run(file, "--player", "ann", "--json").stdout)
    costs = [mistake["win_cost"] + mistake["point_cost"] / 200 for mistake in data["mistakes"]]
    assert data["player"] == "Ann"
    assert costs == pytest.approx(sorted(costs, reverse=True), abs=0.002)
    assert data["given_away"]["point_cost"] > 10


def test_the_command_names_what_is_wrong(record, tmp_path):
    file = tmp_path / "game.json"
    assert "Cannot read" in run(file).stderr
    file.write_text(record.dumps())
    assert "Say one of: Ann, Ben" in run(file, "--player", "Cy").stderr
    file.write_text(record.dumps().replace('"0 stop"', '"0 buy"', 1))
    assert "fails at step" in run(file).stderr


def test_a_review_for_a_chat_leaves_out_the_least_reasons_until_it_fits(record):
    data = summary(record, 0, review(record, 0))
    data["mistakes"] = [mistake | {"reason": "x" * 400} for mistake in data["mistakes"]]
    told = write_summary(data, with_moments=True)
    assert 2100 < len(told) <= 2500
    assert ["Why: " in line for line in told.splitlines()[2:7]] == [True, True, False, False, False]
    assert told.count("moment=") == write_summary(data).count("Why: ") == 5
