"""At a real table the engine follows one seat, and asks what it cannot know about the others."""

import pytest

from quacks_engine import (
    BOOKS,
    CARDS,
    TABLE,
    Dealer,
    Game,
    IllegalMove,
    Malformed,
    Options,
    Position,
    Record,
    SeatFacts,
    View,
    advance,
    save,
)
from quacks_engine.formats.record import apply_entry
from quacks_strategy import Steady
from random_games import NAMES

FRIEND = SeatFacts(followed=False)


def glance(events, question, seats):
    """Seat 0's answer, from what the whole table was seen to do in the round."""
    own = [event for event in events if event.seat == 0]
    if question == "rats_due":
        return sum(event.number for event in own if event.kind == "rats")
    if question == "rolls":
        stopped = max(place for place, event in enumerate(own) if event.kind == "stopped")
        return any(event.kind == "rolled" for event in own[stopped:])
    if question == "neighbour_exploded":
        return any(event.kind == "exploded" and event.seat == seats - 1 for event in events)
    sources = (
        ("black", "black:duel")
        if question == "black_reward"
        else ("charity", "beginners_bonus", "less_is_more")
    )
    rewards = [event.reward for event in own if event.source in sources and event.kind == "gained"]
    if question == "black_reward":
        return sum(reward.droplet + reward.rubies for reward in rewards)
    return bool(rewards[0].chips) if question == "lowest_draw" else bool(rewards)


def test_one_seat_told_about_its_rivals_fares_exactly_as_in_the_whole_game():
    asked = set()
    for number in range(12):
        names = NAMES[: 2 + number % 3]
        options = Options(1 + number % 4, test_tubes=number > 7, house_rules=["unlimited_supply"])
        whole = Game(names, options)
        advance(whole, Dealer(number), [Steady()] * len(names))
        rounds = [[]]
        for event in whole.events:
            rounds += [[]] * (event.kind == "round")
            rounds[-1].append(event)

        alone = Game(names, options, unfollowed=range(1, len(names)))
        told = [entry for entry in whole.entries if entry[0] in (TABLE, 0)]
        while not alone.over:
            if View(alone, 0).kind == "question":
                question = View(alone, 0).source.question
                asked.add(question)
                alone.answer(0, glance(rounds[alone.round], question, len(names)))
            else:
                apply_entry(alone, told.pop(0))
        assert not told
        assert save(alone)["players"][0] == save(whole)["players"][0]
        assert save(Record.loads(Record.of(alone).dumps()).replay()) == save(alone)
    assert asked == {effect.question for effect in [*BOOKS.values(), *CARDS.values()]} - {""} | {
        "rats_due",
        "rolls",
    }


def test_nothing_is_asked_that_the_followed_seats_settle():
    seats = [SeatFacts(pot="white1"), SeatFacts(pot="white3"), FRIEND]
    game = Position(seats, phase="die").build()
    assert [View(game, seat).kind for seat in range(3)] == ["", "question", ""]


def test_bots_and_the_dealer_wait_for_an_answer():
    game = Position([SeatFacts(), FRIEND], round=2, phase="rats").build()
    advance(game, Dealer(1), [Steady(), None])
    assert (View(game, 0).kind, game.legal_moves(0)) == ("question", [])
    game.answer(0, 3)
    assert View(game, 0).space.index == 4


@pytest.mark.parametrize(("seat", "answer"), [(0, 2), (0, -1), (1, 1), (TABLE, 1)])
def test_an_impossible_or_unasked_answer_is_refused(seat, answer):
    game = Position([SeatFacts(pot="white1"), FRIEND], phase="die").build()
    before = save(game)
    with pytest.raises(IllegalMove):
        game.answer(seat, answer)
    assert save(game) == before


def test_someone_must_be_followed_and_an_unfollowed_seat_must_exist():
    with pytest.raises(Malformed, match="At least one"):
        Game(NAMES[:2], unfollowed=[0, 1])
    with pytest.raises(IllegalMove, match="no seat 2"):
        Game(NAMES[:2], unfollowed=[2])
