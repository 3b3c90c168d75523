"""The three reference bots, against their published policies."""

import random
from collections import Counter

import pytest

from quacks_engine import CHIPS, DRAW, STOP, TRACK, Options, Position, SeatFacts, View, parse_chips
from quacks_strategy import Expert, Random, Steady

COIN = dict(enumerate([1.301, 1.394, 1.172, 1.277, 1.275, 0.439, 0.727, 0.107, 0.639], 1))
BOTH = pytest.mark.parametrize("bot", [Expert, Steady])


def seated(round=3, phase="brewing", card=None, rival=0, books="1", tubes=False, **facts):
    seats = [SeatFacts(**facts), SeatFacts(score=rival)]
    game = Position(seats, round, phase, Options(books, test_tubes=tubes), card).build(events=False)
    return game, View(game, 0)


def move(bot, **given):
    return str(bot().choose(seated(**given)[1]))


def offered(bot, chips, **given):
    game, view = seated(bag=chips, last_open=True, **given)
    for chip in parse_chips(chips):
        game.deal(0, chip)
    return bot().choose(view).option


def worth(space, round, exploded):
    coins, points = COIN[round] * TRACK[space].coins, TRACK[space].points
    return 1.424 * TRACK[space].ruby + ((coins if round <= 7 else points) if exploded else coins + points)


def drawing(bag, last, white, limit, round, depth):
    values = []
    for place, chip in enumerate(bag):
        landed, rest = min(last + chip.value, 52), bag[:place] + bag[place + 1 :]
        value = worth(landed + 1, round, white + chip.white > limit)
        if white + chip.white <= limit and depth > 1 and rest and landed < 52:
            value = max(value, drawing(rest, landed, white + chip.white, limit, round, depth - 1))
        values.append(value)
    return sum(values) / len(values)


def test_expert_draws_when_three_draws_ahead_are_worth_more_than_stopping():
    rng, moves = random.Random(1), Counter()
    for _ in range(300):
        round, limit = rng.randint(1, 9), rng.choice([7, 7, 9])
        bag = rng.sample([*CHIPS[:3] * 2, *CHIPS[:2], *CHIPS[3:]], rng.randint(1, 7))
        pot = rng.choice(["white2 white2", "white3 white2", "white2 white2 white2", "white3 white2 white2"])
        card = "living_in_luxury" if limit == 9 else None
        _, view = seated(round, card=card, bag=bag, pot=pot, droplet=rng.randint(0, 44), flask=False)
        gain = drawing(bag, view.spaces[-1], view.white, limit, round, 3) - worth(
            view.space.index, round, False
        )
        if abs(gain) > 1e-9:
            assert Expert().choose(view) == (DRAW if gain > 0 else STOP)
            moves[gain > 0] += 1
    assert min(moves[True], moves[False]) >= 30


@pytest.mark.parametrize(
    ("round", "behind", "percent"),
    [
        *[(round, 0, percent) for round, percent in enumerate([60, 55, 50, 45, 30, 25, 15, 15, 10], 1)],
        (5, 4, 34), (5, -4, 26), (5, 30, 40), (5, -30, 20), (9, 3, 16), (9, -3, 4), (9, 8, 20), (9, -8, 0),
    ],
)  # fmt: skip
def test_steady_draws_up_to_a_risk_set_by_the_round_and_its_lead(round, behind, percent):
    for whites, expected in ((percent, DRAW), (percent + 1, STOP)):
        bag = f"{whites}x white1, {100 - whites}x orange1"
        seats = [SeatFacts(pot="white3 white2 white2", bag=bag, score=40, flask=False)]
        seats += [SeatFacts(score=0), SeatFacts(score=40 + behind)]
        game = Position(seats, round, options=Options(house_rules=["unlimited_supply"])).build()
        assert Steady().choose(View(game, 0)) == expected


@BOTH
@pytest.mark.parametrize(
    ("round", "pot", "bag", "expected"),
    [
        (8, "white2 white2 white3", "3x white1, orange1", "flask"),
        (8, "white3 white2 white2", "3x white1, orange1", "stop"),
        (9, "white3 white2 white2", "3x white1, orange1", "flask"),
        (8, "white1 white3", "3x white1, orange1", "draw"),
    ],
)
def test_the_flask_is_for_a_white3_or_the_last_round_and_only_instead_of_stopping(
    bot, round, pot, bag, expected
):
    assert move(bot, round=round, pot=pot, bag=bag, droplet=20) == expected


def test_the_flask_is_saved_when_it_would_stop_anyway():
    assert move(Steady, round=9, pot="white3 white2 white1 white1", bag="3x white2") == "stop"


@pytest.mark.parametrize(("bot", "last_for_coins"), [(Expert, 7), (Steady, 6)])
def test_after_an_explosion_coins_are_taken_early_and_points_late(bot, last_for_coins):
    for round in range(1, 9):
        chosen = move(bot, round=round, phase="points", pot="white3 white2 white2 white1")
        assert chosen == ("choose coins" if round <= last_for_coins else "choose points")


TASTES = {
    Expert: ([3.773, 1.711, 1.678, 1.153, 1.031, 0.862, 0.358], {1: 1.272, 2: 1.11, 4: 5.13}, 4),
    Steady: ([3.0, 1.1, 3.0, 1.2, 0.8, 1.0, 0.8], {1: 1.0, 2: 1.7, 4: 3.2}, 3),
}


def basket_score(bot, chips, round, owns_black):
    weights, sizes, purple_from = TASTES[bot]
    colours = dict(zip(["black", "blue", "purple", "red", "green", "orange", "yellow"], weights, strict=True))
    score = 0.5 * (len(chips) == 2)
    for chip in chips:
        score += colours[chip.colour] * (sizes[chip.value] + 0.05 * round * (chip.value - 1))
        score -= 2 * (chip.colour == "black" and owns_black)
        score -= 2 * (chip.colour == "purple" and (round < purple_from or round == 8))
        score -= 0.5 * (chip.name == "yellow1" and round >= 7)
    return score


@BOTH
def test_the_basket_with_the_highest_score_is_bought(bot):
    rng = random.Random(1)
    for _ in range(150):
        round, black = rng.randint(1, 8), rng.random() < 0.5
        _, view = seated(
            round, "shopping", books=rng.randint(1, 4), coins=rng.randint(3, 35), bought="black1" * black
        )
        best = max(basket_score(bot, legal.chips, round, black) for legal in view.legal_moves())
        assert basket_score(bot, bot().choose(view).chips, round, black) == pytest.approx(best)


@BOTH
@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"round": 6, "flask": False}, "rubies droplet:2"),
        ({"round": 6, "tubes": True}, "rubies tubes:3"),  # the first tube pays a ruby
        ({"round": 7, "flask": False}, "rubies flask"),
        ({"round": 7}, "rubies"),
        ({"round": 9, "tubes": True, "flask": False}, "rubies"),
    ],
)
def test_rubies_buy_steps_through_round_6_and_then_only_the_flask(bot, given, expected):
    assert move(bot, phase="rubies", rubies=5, **given) == expected


@BOTH
def test_from_an_offer_the_highest_colour_is_placed_or_else_the_highest_safe_white(bot):
    assert offered(bot, "white3 green2 yellow1 orange1", pot="blue4") == "green2"
    assert offered(bot, "green1 yellow1 red1 orange1", pot="blue4") == "yellow1"
    assert offered(bot, "white1 white2 white3", pot="white3 white2 blue4") == "white2"
    assert offered(bot, "white1 white2", pot="white3 white2 white2 blue2") == "none"


@BOTH
def test_the_fixed_habits(bot):
    assert move(bot, pot="white1 yellow1", bought="yellow1", last_open=True) == "choose return"
    assert move(bot, books="2", phase="after_brewing", pot="white1", kept="red2") == "choose place"
    chance = {"card": "a_second_chance", "round": 9, "bought": "white3", "droplet": 30}
    assert move(bot, pot="white3 white3 white2 white2", **chance) == "draw"
    assert move(bot, pot="white3 white3 white2 white2 white1", last_open=True, **chance) == "choose carry_on"


@BOTH
def test_well_stirred_s_white_goes_back_only_instead_of_stopping(bot):
    stirred = {"card": "well_stirred", "pot": "orange1 white3", "last_open": True}
    assert move(bot, **stirred) == "choose keep"
    assert move(bot, bag="", **stirred) == "choose return"


@pytest.mark.parametrize(
    ("card", "round", "given", "expected"),
    [
        ("just_in_time", 2, {}, "points"),  # 4 against 3.5
        ("choose_wisely", 3, {}, "purple1"),  # 9 x 1.172 = 10.5 against 7 x 1.372 = 9.6
        ("choose_wisely", 8, {}, "purple1"),  # 0.96 against 0.61
        ("you_only_get_to_choose_one", 2, {}, "yellow2"),  # the dearest
        ("you_only_get_to_choose_one", 8, {}, "rubies"),  # 4.27 against 1.28
        ("wheel_and_deal", 2, {"rubies": 1}, "yellow1"),
        ("wheel_and_deal", 8, {"rubies": 1}, "decline"),  # 0.86 for a ruby
        ("a_good_start", 4, {"rival": 12}, "decline"),  # a rat is worth 1.477, a ruby 1.424
        ("a_good_start", 6, {"rival": 12}, "three_rats"),
        ("rats_are_your_friends", 4, {"rival": 12}, "blue4"),
        ("rats_are_your_friends", 8, {"rival": 12}, "points"),  # 4 against 2.03
    ],
)
def test_expert_answers_a_card_with_what_is_worth_most(card, round, given, expected):
    assert move(Expert, round=round, phase="reveal", card=card, **given) == f"choose {expected}"


def answers(bot, card, **given):
    return Counter(move(bot, phase="reveal", card=card, score=score, **given) for score in range(300))


def test_steady_answers_cards_at_random_but_never_declines_a_free_gain():
    assert min(answers(Steady, "just_in_time").values()) > 120
    assert "choose decline" in answers(Steady, "wheel_and_deal", rubies=1)
    assert set(answers(Steady, "rats_are_your_friends")) == {
        f"choose {c}4" for c in ("green", "blue", "red", "yellow")
    }


def test_random_picks_uniformly_among_the_legal_moves():
    seen = Counter(move(Random, pot="white1", score=score) for score in range(600))
    assert set(seen) == {"draw", "stop", "flask"}
    assert sum((count - 200) ** 2 / 200 for count in seen.values()) < 13.8  # 2 d.f., p = 0.001
