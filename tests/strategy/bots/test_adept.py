from quacks_engine import DRAW, Position, SeatFacts, View
from quacks_strategy import BOTS
from quacks_strategy.search.analysis import GLANCE, analyze


def shop(coins, score):
    seats = [
        SeatFacts(pot="white2", stopped=True, score=score),
        SeatFacts(pot="white2", stopped=True, score=12),
    ]
    seats[0].coins = coins
    return View(Position(seats, round=4, phase="shopping").build(), 0)


def test_it_errs_now_and_then_but_only_among_the_best_few_and_always_the_same_way():
    places = []
    for coins in range(12, 24):
        view = shop(coins, coins)
        move = BOTS["adept"]().choose(view)
        assert BOTS["adept"]().choose(shop(coins, coins)) == move
        places.append([rating.move for rating in analyze(view, GLANCE)].index(move))
    assert min(places) == 0 < max(places) < 4


def test_it_never_stops_while_nothing_can_explode():
    for pot in ["white1", "orange1 green1", "white2 white2", "white3 white1 orange1"]:
        game = Position([SeatFacts(pot=pot), SeatFacts()], round=3).build()
        assert BOTS["adept"]().choose(View(game, 0)) == DRAW
