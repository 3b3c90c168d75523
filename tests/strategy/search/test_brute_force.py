"""The analysis against a plain enumeration of the whole game's tree, which knows only `Game`.

In round 9, with the rivals finished, the end of the tree is the end of the game: so the enumeration needs no
evaluation, and it checks the die, step B, the pay, rubies and the tie-break as well as the brew.
"""

import pytest

from quacks_engine import BOOKS, CARDS, DRAW, HOUSE_RULES, Options, Position, SeatFacts, View, parse_chips
from quacks_engine.content import content_of
from quacks_strategy.rivals.win_chance import POINT_MERIT
from quacks_strategy.search.analysis import analyze, draw_branches, mean

ENOUGH = 100_000


def enumerate_(game):
    """Seat 0's chance of winning and mean score, when it plays best."""
    if game.over:
        winners = game.winners()
        return (0 in winners) / len(winners), game.players[0].score
    seat = next(player.seat for player in game.order if player.pending())
    if outcomes := game.outcomes(seat):
        total = sum(weight for _, weight in outcomes)
        values = [(weight / total, enumerate_(dealt(game, seat, outcome))) for outcome, weight in outcomes]
        return tuple(sum(chance * value[part] for chance, value in values) for part in (0, 1))
    moves = game.legal_moves(seat)
    values = [enumerate_(played(game, seat, move)) for move in (moves if seat == 0 else moves[:1])]
    return max(values, key=lambda value: value[0] + POINT_MERIT * value[1])


def played(game, seat, move):
    twin = game.copy(history=False)
    twin.play(seat, move)
    return twin


def dealt(game, seat, outcome):
    twin = game.copy(history=False)
    twin.deal(seat, outcome)
    return twin


def last_round(
    bag, *, pot="orange1 white2 white3", card=None, seats=2, flask=False, droplet=11, own=None, **options
):
    """A close finish: the rivals have stopped a few spaces on, or exploded where the card would let them draw."""
    spent = {"counters": {"pennies": []}} if "herb_witches" in options.get("expansions", ()) else {}
    own = SeatFacts(pot=pot, bag=bag, droplet=droplet, score=40, rubies=1, flask=flask, **spent | (own or {}))
    burst = "white3 white2 white2 white1" if card == "strong_ingredient" else "white3 white2"
    rivals = [
        SeatFacts(
            pot=burst,
            droplet=14,
            score=43 if card == "strong_ingredient" else 39,
            rubies=seat,
            stopped=True,
            **spent,
        )
        for seat in range(1, seats)
    ]
    return Position([own, *rivals], round=9, card=card, options=Options(**options)).build(events=False)


def check(game, close=True):
    view = View(game, 0)
    ratings = analyze(view, ENOUGH)
    assert sorted(rating.move for rating in ratings) == sorted(view.legal_moves())
    for rating in ratings:
        assert rating.exact
        expected = enumerate_(played(game, 0, rating.move))
        assert (rating.win_chance, rating.expected_score) == pytest.approx(expected), rating.move
    drawing = next(rating for rating in ratings if rating.move == DRAW)
    assert 0 < drawing.win_chance < 1 or not close
    found = draw_branches(view, ENOUGH)
    assert mean(found) == pytest.approx((drawing.win_chance, drawing.expected_score))
    chips = [chip for chip, count in view.bag.items() for _ in range(count)]
    assert {b.outcome: b.chance for b in found} == {chip: chips.count(chip) / len(chips) for chip in chips}
    bursts = [dealt(played(game, 0, DRAW), 0, chip).players[0].brew.exploded for chip in chips]
    assert view.explode_chance == sum(bursts) / len(chips)


@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
def test_a_small_search_equals_enumeration_for_every_book(book):
    small, large = min(book.prices()).name, max(book.prices()).name
    books = f"{book.colour}:{book.set}" if book.set else "1"
    check(last_round(f"white2 white3 {small} {large}", books=books, seats=3 if book.id == "black" else 2))


@pytest.mark.parametrize("card", CARDS)
def test_a_small_search_equals_enumeration_under_every_card(card):
    if card == "a_second_chance":  # few kinds of chip, or beginning again takes too long to enumerate
        check(last_round("white3 red4", pot="white3 red4 white3", card=card, droplet=3))
    else:
        check(last_round("white2 white3 orange1", card=card, flask=CARDS[card].lasts))


@pytest.mark.parametrize("rule", HOUSE_RULES)
def test_a_small_search_equals_enumeration_under_every_house_rule(rule):
    check(last_round("white2 white3 green1", flask=True, house_rules=[rule]))


def test_an_offer_of_fewer_chips_than_the_bag_holds_equals_enumeration():
    check(last_round("white3 white3 blue2 red4 green1", pot="orange1 white2 white2 white3"))


def test_declining_chip_actions_equals_enumeration():
    check(last_round("white3 red1 purple1", ask_every_action=True))


def test_buying_test_tubes_at_the_end_equals_enumeration():
    game = last_round("white2 white3 green1", test_tubes=True)
    game.players[0].tubes, game.players[1].tubes = 5, 12
    check(game)


def test_four_seats_tied_for_the_die_equal_enumeration():
    check(
        last_round(
            "white1 white2 green2",
            pot="orange1 white2 white3 white1",
            seats=4,
            house_rules=["unlimited_supply"],
        )
    )


WITCHES, BOTH = ["herb_witches"], ["herb_witches", "alchemists"]
NEW_BOOKS = [book for book in content_of(tuple(BOTH)).books.values() if book.expansion]


def with_rival(game, score=None, pot=""):
    """The rival leads by what makes the finish close, and has these chips in its pot too."""
    rival = game.players[1]
    for chip in parse_chips(pot):
        rival.brew.lay(chip, chip.value, "")
    rival.score = rival.score if score is None else score
    return game


@pytest.mark.parametrize("book", NEW_BOOKS, ids=lambda book: book.id)
def test_a_small_search_equals_enumeration_for_every_book_of_the_expansions(book):
    small, large = min(book.prices()).name, max(book.prices()).name
    expansions = [book.expansion]
    books = f"1 {book.id}" if book.set else "1"
    pot = "white1 green2 orange1 white3 white1"
    if book.id == "locoweed:9":  # two would return each other for longer than can be enumerated
        pot, large = "white1 green4 white3", ""
    game = last_round(
        f"white2 white3 {small} {large}", pot=pot, droplet=9, books=books, expansions=expansions
    )
    check(with_rival(game, 41, "black1" if book.colour == "black" else ""))


@pytest.mark.parametrize("white", ["white1", "white3"])
def test_a_white_waiting_beside_the_pot_equals_enumeration(white):
    game = last_round(
        "white2 white3 green2", books="red:6", expansions=WITCHES, own={"aside": white}, flask=True
    )
    check(game, close=white == "white1")


@pytest.mark.parametrize(("droplet", "bowl"), [(43, ""), (46, ""), (46, "green1")])
def test_the_bowl_equals_enumeration(droplet, bowl):
    game = last_round("white2 white3 orange6 red4", droplet=droplet, expansions=WITCHES, own={"bowl": bowl})
    check(with_rival(game, 58))


@pytest.mark.parametrize(
    ("patient", "bag", "facts"),
    [
        ("carrot_nose", "white2 white3 orange1 orange1", {"counters": {"essence": 2}}),
        ("wing_ears", "white1 white2 white3 red1", {"counters": {"essence": 3}}),
        ("witchs_hump", "white1 white3 green1 green4", {"counters": {"essence": 4}}),
        ("forgetfulness", "white2 white3 red1", {"counters": {"essence": 2}}),
        ("nervousness", "white2 white3 red1", {"held": {"laid out": "green2 red1"}}),
    ],
)
def test_a_patient_who_changes_brewing_equals_enumeration(patient, bag, facts):
    own = {"patient": patient, **facts}
    check(with_rival(last_round(bag, droplet=13, expansions=["alchemists"], own=own), 44))


@pytest.mark.parametrize("witch", ["silver1", "silver2", "silver3", "silver4"])
def test_a_silver_witch_equals_enumeration(witch):
    own = {"counters": {"pennies": ["silver"]}}
    game = last_round("white3 red4", flask=witch == "silver1", expansions=WITCHES, witches=[witch], own=own)
    check(with_rival(game, 43))
