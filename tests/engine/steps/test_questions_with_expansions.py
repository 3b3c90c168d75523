"""A seat that is told about its rivals fares as in the whole game, with the expansions' questions too."""

import random
from collections import Counter

from quacks_engine import TABLE, Dealer, Options, Position, Refusal, SeatFacts, View, chip_named, save
from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.formats.record import apply_entry
from random_games import NAMES, act

BLACK = chip_named("black1")
BOUGHT = "black1 black1 green1 blue2 blue4 red1 yellow1 purple1 locoweed"
CARDS = [
    "neighbor_in_need",
    "essential_essence",
    "a_good_neighborhood",
    "visit_from_a_witch",
]
BOOKS = ["5", "6 yellow:5 locoweed:7", "2 black:6 locoweed:8", "2 black:5 locoweed:10"]
PATIENTS = ["nervousness", "ear_worm", "vampirism", "chicken_eyes", "carrot_nose", "wing_ears", "witchs_hump"]


def new_game(number, alone):
    options = Options(
        BOOKS[number % 4],
        expansions=["herb_witches", "alchemists"],
        witches=[f"silver{4 - number % 2}", f"copper{1 + number % 4}", f"gold{1 + number // 2}"],
        patients=(PATIENTS * 2)[number % 7 :][:3],
        house_rules=["unlimited_supply", "final_coins_after_explosion"],
    )
    seats = [
        SeatFacts(name, not (alone and name != "Ann"), bought=BOUGHT) for name in NAMES[: 2 + number // 2]
    ]
    return Position(seats, 1, "round_event", options).build()


def play_whole(number):
    """The game, each round's seats as they were after brewing, and how many of seat 0's entries led to each gift."""
    game, rng, dealer, deck = new_game(number, False), random.Random(number), Dealer(number), CARDS.copy()
    after_brewing, gifts = {}, []
    while not game.over:
        seat = rng.choice([seat for seat in range(TABLE, len(game.players)) if game.pending(seat)])
        told = len(game.events)
        if game.pending(seat).name == "card":
            game.deal(TABLE, deck.pop() if deck else rng.choice(plain_cards(game)))
        else:
            act(game, seat, dealer, rng, 0.9, 0.9 * (seat == 0))
        for event in game.events[told:]:
            if (event.seat, event.source, event.reward.chips) == (0, "black:5", (BLACK,)):
                gifts.append(len(own_entries(game)))
        if View(game, 0).phase in ("before_die", "die", "chip_actions", "points", "shopping", "over"):
            after_brewing.setdefault(
                game.round, [View(game.copy(), seat) for seat in range(len(game.players))]
            )
    return game, after_brewing, Counter(gifts)


def plain_cards(game):
    return [card for card, _ in game.outcomes(TABLE) if not EFFECTS[card].question]


def own_entries(game):
    return [entry for entry in game.entries[1:] if entry[0] in (TABLE, 0)]


def blacks(view):
    """Their spaces. A locoweed 6 after one is one too."""
    spaces, copied = [], None
    for chip, space in zip(view.pot, view.spaces, strict=True):
        is_copy = chip.name == "locoweed" and view.books["locoweed"].id == "locoweed:6"
        copied = copied if chip.white or is_copy else chip
        spaces += [space] * (copied is BLACK and not chip.white)
    return spaces


def glance(question, views, events):
    """Seat 0's answer, by the question's words."""
    own, left, right = views[0], views[1], views[-1]
    pardoned = {
        event.seat for event in events if event.source.startswith("silver4") and event.kind == "noted"
    }
    furthest = sorted({space for view in views for space in blacks(view)}, reverse=True)
    from_right = [event for event in events if event.seat == right.seat]
    favours = [
        event.text for event in from_right if (event.kind, event.source) == ("noted", "neighbor_in_need")
    ]
    return {
        "rats_due": sum(event.number for event in events if (event.kind, event.seat) == ("rats", 0)),
        "rolls": all(v.space.index <= own.space.index for v in views if not v.exploded or v.seat in pardoned),
        "could_roll": all(view.space.index <= own.space.index for view in views if not view.exploded),
        "neighbours_exploded": right.exploded + 2 * left.exploded,
        "blacks_on_the_left": len(blacks(left)),
        "furthest_blacks": sum(
            worth for worth, at in zip((1, 2), furthest, strict=False) if at in blacks(own)
        ),
        "most_essence": all(view.counters["essence"] <= own.counters["essence"] for view in views),
        "favour_from_the_right": sum(1 if "white1" in text else 2 for text in favours),
        "right_returned_white3": any(
            (e.kind, e.source) == ("put_back", "a_good_neighborhood") for e in from_right
        ),
    }[question]


def test_one_seat_told_about_its_rivals_fares_exactly_as_in_the_whole_game():
    affirmed = set()
    for number in range(8):
        whole, after_brewing, gifts = play_whole(number)
        rounds = [[], []]
        for event in whole.events:
            rounds += [[]] * (event.kind == "round")
            rounds[-1].append(event)

        alone, told = new_game(number, True), own_entries(whole)
        while not alone.over:
            view = View(alone, 0)
            if view.kind == "question":
                answer = glance(view.source.question, after_brewing[alone.round], rounds[alone.round])
                affirmed |= {view.source.question} if answer else set()
                alone.answer(0, answer)
                continue
            # No question tells of a black from the right: it is simply found in the bag.
            for _ in range(gifts.pop(len(own_entries(whole)) - len(told), 0)):
                EFFECTS["black:5"].received(alone.players[0], 0)
            try:
                apply_entry(alone, told[0])
                del told[0]
            except Refusal:  # the start player hears of Neighbor in Need's favour before granting one
                assert view.card.id == "neighbor_in_need"
                apply_entry(alone, told.pop(1))
        assert not told
        assert save(alone)["players"][0] == save(whole)["players"][0]
    assert affirmed == {effect.question for effect in EFFECTS.values() if effect.expansion} - {""} | {
        "rats_due",
        "rolls",
    }
