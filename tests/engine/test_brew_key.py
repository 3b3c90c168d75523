"""What a search relies on: a `Brew` alone follows the rules, and its key holds all that matters."""

import random
from fractions import Fraction

import pytest

from checker import state
from quacks_engine import DRAW, STOP, TRACK, Options, Position, SeatFacts, View, choose
from quacks_engine.content import content_of
from quacks_engine.formats.record import apply_entry


def first_brew():
    game = Position([SeatFacts(flask=False), SeatFacts()], options=Options(fortune_cards=False)).build()
    return View(game, 0).brew()


def expect(worth, moves_of):
    """The best mean `worth` of the first brew's end, choosing among `moves_of` each state."""
    known = {}

    def value(brew):
        key = brew.key()
        if key not in known:
            if brew.moves():
                tried = moves_of(brew)
                known[key] = max(value(after(brew, move)) for move in tried) if tried else worth(brew)
            elif brew.is_brewing():
                total = sum(count * value(dealt(brew, chip)) for chip, count in brew.outcomes())
                known[key] = Fraction(total, brew.size)
            else:
                known[key] = worth(brew)
        return known[key]

    return value(first_brew())


def after(brew, move):
    twin = brew.copy()
    twin.play(move)
    return twin


def dealt(brew, chip):
    twin = brew.copy()
    twin.deal(chip)
    return twin


@pytest.mark.parametrize(
    ("draws", "chance"),
    {1: "0", 2: "0", 3: "0", 4: "2/63", 5: "11/63", 6: "13/28", 7: "29/36", 8: "1"}.items(),
)
def test_the_starting_bag_explodes_within_so_many_draws_as_calculated(draws, chance):
    exploded = expect(lambda brew: brew.exploded, lambda brew: [DRAW if len(brew.pot) < draws else STOP])
    assert exploded == Fraction(chance)


@pytest.mark.parametrize(
    ("risk", "coins", "points", "explodes"),
    [
        (0, "817/105", "1331/1260", "0"),
        (1 / 4, "62/7", "517/420", "103/630"),
        (1 / 2, "2959/315", "1781/1260", "367/1260"),
        (1, "226/21", "53/28", "1"),
    ],
)
def test_drawing_up_to_a_risk_gives_the_calculated_means(risk, coins, points, explodes):
    def policy(brew):
        return [DRAW if brew.explode_chance() <= risk else STOP]

    assert expect(lambda brew: TRACK[brew.space()].coins, policy) == Fraction(coins)
    assert expect(lambda brew: TRACK[brew.space()].points, policy) == Fraction(points)
    assert expect(lambda brew: brew.exploded, policy) == Fraction(explodes)


@pytest.mark.parametrize(("weight", "best"), [("1/5", "235/84"), ("1/2", "14429/2520"), ("1", "1369/126")])
def test_the_best_play_reaches_the_calculated_value(weight, best):
    def worth(brew):
        space = TRACK[brew.space()]
        return (max if brew.exploded else sum)([space.points, Fraction(weight) * space.coins])

    assert expect(worth, lambda brew: brew.moves()) == Fraction(best)


BREWING_CARDS = [None, "well_stirred", "a_second_chance", "strong_ingredient"]
MIXES = [
    "1",
    "2",
    "3",
    "4",
    "green:3 purple:3 yellow:2 red:3",
    "green:2 red:3",
    "yellow:2 red:4",
    "blue:2 red:2",
]
BAGS = [
    "white2 white3 white2 green1 green2 yellow1 red1",
    "white1 white3 white3 green2 purple1 yellow1 blue1",
    "white1 white2 white3 white3 blue1 red2 yellow2",
]


@pytest.mark.parametrize("card", BREWING_CARDS)
@pytest.mark.parametrize("books", MIXES)
def test_brews_with_equal_keys_have_equal_futures(books, card):
    rng, compared = random.Random(f"{books} {card}"), 0
    for bag in BAGS:
        rules = ["flask_after_explosion"] * (rng.random() < 0.3)
        options = Options(books, ask_every_action=bag == BAGS[-1], house_rules=rules)
        seats = [
            SeatFacts(bag=bag, droplet=rng.choice([4, 18]), rubies=2),
            SeatFacts(pot="white3", stopped=True),
        ]
        game = Position(seats, 4, options=options, card=card).build(events=False)
        pairs = twins(game.players[0].brew, rng)
        for one, other in rng.sample(pairs, min(len(pairs), 30)):
            seed = rng.random()
            assert future(game, one, seed) == future(game, other, seed), (one.pot, other.pot)
            compared += 1
    assert compared > 60


BOTH = ["herb_witches", "alchemists"]
NEAR_THE_END = 47
# The books, the chips besides white1, white2 and white3, and what else the position has.
EXPANDED = [
    ("green:5 red:5", "green2 red1 red2 orange1", {}),
    ("green:6 blue:5", "green1 orange1 orange6 blue1 blue2", {}),
    ("blue:6", "white1 blue1 blue2 yellow1 orange1", {}),
    ("blue:6", "white1 blue1 blue4 orange1 green1", {"card": "well_stirred"}),
    ("red:6", "white3 red1 yellow1 green1", {}),
    ("red:6 yellow:2 blue:2", "white3 red1 yellow1 blue1", {"witches": ["silver1"]}),
    ("yellow:5 purple:5", "yellow1 purple1 green1 orange6", {"droplet": 18}),
    ("yellow:6 purple:6", "yellow1 purple1 purple1 green2", {}),
    ("purple:6 locoweed:6", "purple1 locoweed green2 yellow1", {}),
    ("purple:5 green:3", "white2 purple1 green2 orange1", {"droplet": 12}),
    ("black:5", "black1 black1 orange1 yellow1", {}),
    ("black:6", "black1 black1 orange1 green2", {}),
    ("black:6 locoweed:6", "black1 locoweed orange1 green2", {}),
    ("2 locoweed:5", "locoweed yellow1 green1 blue1", {"rats": 2}),
    ("2 locoweed:6", "locoweed yellow1 green2 purple1", {}),
    ("3 locoweed:6", "white3 locoweed locoweed yellow1 red1", {}),
    ("locoweed:7", "locoweed green1 orange1", {"card": "alls_well_that_ends_well", "patient": "vampirism"}),
    ("locoweed:8", "locoweed green1 orange1 yellow1", {"card": "the_white_blessing"}),
    ("locoweed:9 yellow:2", "locoweed green1 orange1 yellow1", {}),
    ("locoweed:10", "locoweed yellow1 green1", {"card": "a_good_neighborhood"}),
    ("1", "white3 green1 blue1 yellow1", {"droplet": NEAR_THE_END}),
    ("2", "white3 green1 blue1 yellow1 red1", {"droplet": NEAR_THE_END, "card": "a_second_chance"}),
    ("6", "white3 green1 red1 black1", {"droplet": NEAR_THE_END, "witches": ["silver3"]}),
    ("1", "white3 green1 orange1", {"witches": ["silver2", "gold1"]}),
    ("3", "white3 green1 red1 orange1", {"witches": ["silver3", "gold2"]}),
    ("1", "white3 green1 orange1 red2", {"witches": ["silver4", "copper2", "gold3"], "droplet": 18}),
    ("3", "orange1 blue1 red1 blue2", {"witches": ["copper1", "gold4"]}),
    ("2 green:1", "purple1 blue1 red1 orange1", {"witches": ["copper1"]}),
    ("1", "orange1 green1 red2", {"witches": ["copper3"], "card": "from_good_to_better"}),
    ("1", "green2 red2 orange1 orange1", {"witches": ["copper4"]}),
    ("1", "green1 orange1 red1", {"patient": "nervousness", "held": {"laid out": "green1 red1"}}),
    ("3", "white2 green1 orange1 red1", {"patient": "ear_worm"}),
    ("2", "green1 orange1 blue1 purple1", {"patient": "chicken_eyes"}),
    ("2", "orange1 orange1 yellow1 green1", {"patient": "carrot_nose"}),
    ("4", "red1 green1 orange1", {"patient": "wing_ears"}),
    ("1", "black1 purple1 orange1 yellow1", {"patient": "witchs_hump"}),
    ("1", "green1 orange1 red1", {"patient": "forgetfulness", "counters": {"essence": 1}}),
]


def expanded_game(books, chips, given):
    facts = {"droplet": 4, "rubies": 2, "counters": {"essence": 4} if "patient" in given else {}} | given
    options = Options(books, expansions=BOTH, witches=facts.pop("witches", []))
    card = facts.pop("card", None)
    rival = SeatFacts(pot="black1 white3", bought="black1", droplet=8, stopped=True)
    seats = [SeatFacts(bag=f"white1 white2 white3 {chips}", **facts), rival]
    return Position(seats, 4, options=options, card=card).build(events=False)


@pytest.mark.parametrize(("books", "chips", "given"), EXPANDED, ids=str)
def test_so_have_those_of_the_expansions(books, chips, given):
    rng, game = random.Random(books + chips), expanded_game(books, chips, given)
    pairs = twins(game.players[0].brew.copy(), rng)
    for one, other in rng.sample(pairs, min(len(pairs), 15)):
        seed = rng.random()
        assert future(game, one, seed) == future(game, other, seed), (one.pot, other.pot)
    keeps_the_order = "locoweed:9" in books or "silver3" in given.get("witches", ())
    assert len(pairs) >= 5 or keeps_the_order


def test_those_positions_hold_every_new_book_witch_and_patient_and_each_card_that_has_a_key():
    tried = {effect for case in EXPANDED for effect in expanded_game(*case).players[0].brew.rules.effects}
    new = [effect for effect in content_of(tuple(BOTH)).effects.values() if effect.expansion]
    wanted = [
        effect for effect in new if effect.kind in ("book", "witch", "patient") or "key" in effect.hooks
    ]
    assert len(wanted) >= 19 + 12 + 8
    assert [effect.id for effect in wanted if effect not in tried and not effect.for_one_round] == []


def twins(start, rng):
    """Pairs of brews that came by different ways to one key."""
    first, pairs = {}, {}
    for _ in range(80):
        brew = start
        while brew.steps:
            moves = brew.moves()
            if moves:
                brew = after(brew, DRAW if DRAW in moves and rng.random() < 0.7 else rng.choice(moves))
            else:
                brew = dealt(brew, rng.choice(brew.outcomes())[0])
            known = first.setdefault(brew.key(), brew)
            past = repr((brew.pot, brew.spaces, brew.memory))
            if past != repr((known.pot, known.spaces, known.memory)):
                pairs[brew.key(), past] = known, brew
    return list(pairs.values())


def future(game, brew, seed):
    """All that seat 0 is asked and gets if it plays on at random from this brew, to the round's end."""
    game, rng, seen = game.copy(), random.Random(seed), []
    game.players[0].brew = brew.copy()
    game.players[0].brew.seated = True
    game.resume()
    view = View(game, 0)
    end = () if game.options.expansions else ("shopping", "rubies")  # only witches look at the pot then
    while view.phase not in end and game.round == 4:
        seat = 0 if game.pending(0) else 1
        listed = game.legal_moves(seat) or [outcome for outcome, _ in game.outcomes(seat)]
        seen.append((listed, view.space, view.explode_chance))
        apply_entry(game, (seat, rng.choice(listed)))
    holdings = view.score, view.rubies, view.coins, view.droplet, view.flask, view.owned, view.aside
    return seen, holdings, view.held, view.counters, view.rivals[0].rubies, view.rivals[0].droplet


def test_the_key_forgets_the_order_of_the_pot():
    def key(*names):
        seats = [SeatFacts(pot=" ".join(names)), SeatFacts()]
        return View(Position(seats).build(), 0).brew().key()

    assert key("white1", "white2", "white3", "orange1") == key("white2", "white1", "white3", "orange1")
    assert key("green1", "white2", "orange1") != key("white2", "green1", "orange1")


def test_but_not_while_silver_3_asks_which_whites_go_back():
    def key(pot):
        brew = View(expanded_game("1", "green1", {"witches": ["silver3"], "pot": pot}), 0).brew()
        return after(brew, choose("silver")).key()

    assert key("white1 white2 white3 orange1 orange1") != key("white2 white1 white3 orange1 orange1")


def test_searching_on_a_view_s_brew_and_game_leaves_the_game_alone():
    game = Position([SeatFacts(pot="white1"), SeatFacts()]).build()
    before = game.copy()
    View(game, 0).brew().play(DRAW)
    View(game, 0).game().play(0, STOP)
    assert state(game) == state(before)
    assert game.events == before.events
