import pytest

from quacks_engine import TABLE, Game, Options, Refusal, View, chip_named, choose
from scenes import about, start

PATIENTS = {
    *["nervousness", "ear_worm", "vampirism", "chicken_eyes"],
    *["carrot_nose", "wing_ears", "witchs_hump", "forgetfulness"],
}
THREE = ["carrot_nose", "forgetfulness", "ear_worm"]
BOTH = ["alchemists", "herb_witches"]


def lots(books="1", **options):
    """The outcomes of each lot that is drawn before the start player's."""
    game = Game(["Ann", "Ben"], Options(books, fortune_cards=False, **options))
    drawn = []
    while game.pending(TABLE) is not None:
        drawn.append({outcome for outcome, _ in game.outcomes(TABLE)})
        game.deal(TABLE, min(drawn[-1]))
    return drawn[:-1], View(game, 0)


@pytest.mark.parametrize(
    ("expansions", "cards"),
    [
        ([], 24),
        (["herb_witches"], 24),
        (["alchemist_cards"], 38),
        (["alchemist_cards", "herb_witches"], 38),
        (["alchemists"], 41),
        (["alchemists", "alchemist_cards"], 41),
        (BOTH, 44),
    ],
)
def test_the_deck_grows_by_the_cards_that_suit_the_game(expansions, cards):
    game = Game(["Ann", "Ben"], Options(expansions=expansions))
    while game.pending(TABLE) is None or len(game.outcomes(TABLE)) < 20:
        if game.pending(TABLE) is not None:
            game.deal(TABLE, game.outcomes(TABLE)[0][0])
        else:
            seat = next(seat for seat in (0, 1) if game.pending(seat) is not None)
            game.play(seat, game.legal_moves(seat)[0])
    assert len({card for card, _ in game.outcomes(TABLE)}) == cards


def test_three_of_the_eight_patients_are_drawn():
    drawn, view = lots("locoweed:8", expansions=["alchemists"])
    assert [len(outcomes) for outcomes in drawn] == [8, 7, 6]
    assert drawn[0] == PATIENTS
    assert sorted(option.id for option in view.options) == ["carrot_nose", "chicken_eyes", "ear_worm"]


@pytest.mark.parametrize(
    ("expansions", "books", "chips"), [(["alchemists"], (7, 8, 9, 10), 30), (BOTH, range(5, 11), 55)]
)
def test_a_locoweed_book_is_drawn_from_those_of_the_boxes(expansions, books, chips):
    drawn, view = lots(expansions=expansions)
    assert {f"locoweed:{number}" for number in books} in drawn
    assert view.supply[chip_named("locoweed")] == chips


@pytest.mark.parametrize(
    ("books", "book"), [("5", 5), ("6", 6), ("5 locoweed:9", 9), ("2 locoweed:6", 6), ("3 locoweed:10", 10)]
)
def test_a_named_locoweed_book_goes_with_any_set_and_sets_5_and_6_bring_their_own(books, book):
    drawn, view = lots(books, expansions=BOTH)
    assert view.books["locoweed"].id == f"locoweed:{book}"
    assert not [outcomes for outcomes in drawn if "locoweed:7" in outcomes]


@pytest.mark.parametrize("expansions", [[], ["herb_witches"], ["alchemist_cards"]])
def test_locoweed_7_needs_the_essence_phase(expansions):
    with pytest.raises(Refusal, match="alchemists"):
        Options("locoweed:7", expansions=expansions)


def test_the_cards_alone_bring_no_essence_patient_or_locoweed():
    drawn, view = lots(expansions=["alchemist_cards"])
    assert (drawn, view.counters, view.kind) == ([], {}, "brew")
    assert chip_named("locoweed") not in view.supply


def test_a_fifth_player_needs_the_herb_witches():
    five = ["Ann", "Ben", "Cy", "Di", "Ed"]
    assert len(Game(five, Options(expansions=BOTH)).players) == 5
    with pytest.raises(Refusal, match="herb_witches"):
        Game(five, Options(expansions=["alchemists"]))


def test_the_box_adds_no_whites():
    plain, (you, _) = start()[0], start(books="locoweed:8", expansions=["alchemists"], patients=THREE)
    assert (
        [you.left(f"white{n}") for n in (1, 2, 3)]
        == [plain.left(f"white{n}") for n in (1, 2, 3)]
        == [12, 4, 2]
    )


def test_patients_are_picked_in_turn_order_before_the_first_card():
    game = Game(["Ann", "Ben", "Cy"], Options("locoweed:8", expansions=["alchemists"], patients=THREE))
    game.deal(TABLE, "1")
    for seat in (1, 2, 0):
        assert [each for each in (TABLE, 0, 1, 2) if game.pending(each) is not None] == [seat]
        assert View(game, seat).card is None
        game.play(seat, choose("ear_worm"))
    assert [View(game, seat).own_effects["patient"].id for seat in range(3)] == ["ear_worm"] * 3
    assert len(game.outcomes(TABLE)) == 41


@about("patient")
def test_two_patients_add_chips_from_the_supply_and_essence_starts_at_nothing():
    ann, ben, cy = start(3, "locoweed:8", expansions=["alchemists"], patients=THREE)
    ann.do(">carrot_nose"), ben.do(">forgetfulness"), cy.do(">ear_worm")
    whites = "white1 white1 white1 white1 white2 white2 white3"
    assert ann.bag == f"{whites} orange1 orange1 green1"
    assert ben.bag == f"{whites} orange1 green1 blue1 red1"
    assert cy.bag == f"{whites} orange1 green1"
    assert [ann.left(chip) for chip in ("orange1", "blue1", "red1")] == [20 - 4, 14 - 1, 12 - 1]
    assert [player.counters["essence"] for player in (ann, ben, cy)] == [0, 0, 0]


def test_a_patient_is_kept_for_the_whole_game(play):
    you = play.next_round(play.brew("white1 stop", patient="wing_ears", round=1, patients=THREE))
    assert (you.round, you.kind, you.own_effects["patient"].id) == (2, "brew", "wing_ears")
