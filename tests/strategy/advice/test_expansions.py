"""Reasons for the expansions' decisions. Every expected fact is worked out from their rules and the track."""

import re

import pytest

from quacks_engine import (
    DRAW,
    STOP,
    Dealer,
    Game,
    Options,
    Position,
    Record,
    SeatFacts,
    View,
    advance,
    buy,
    choose,
    parse_chips,
)
from quacks_strategy import Random
from quacks_strategy.advice import advise
from quacks_strategy.advice.chips import what_it_does
from quacks_strategy.advice.contrast import why_better
from quacks_strategy.advice.names import name_of
from quacks_strategy.advice.reasons import facts_for, standing
from quacks_strategy.review import review
from scenes import Seat

BOTH = ["herb_witches", "alchemists"]


def position(round_=4, phase="brewing", books="1", witches=(), card=None, rival=None, **own):
    options = Options(books, expansions=BOTH, witches=witches)
    return Position([SeatFacts("Me", **own), rival or SeatFacts("Ben")], round_, phase, options, card).build()


def reason(move, *facts, **more):
    return "; ".join(
        facts_for(View(position(*facts, **more), 0), choose(move) if isinstance(move, str) else move)
    )


def test_a_white_that_must_still_be_placed_counts_in_stopping_and_in_drawing():
    facts = {"books": "red:6", "pot": "white3 white2 red1", "bought": "red1"}
    # Whites 5 and a waiting white2 make 7. Any of the 4 white1 is safe to draw, but then makes it 8.
    assert "but after 4 of your 6 chips the waiting white2 would" in reason(DRAW, aside="white2", **facts)
    assert reason(STOP, aside="white2", **facts).startswith("stopping pays 9 coins and 1 point")
    burst = reason(STOP, aside="white2 white1", **facts)
    assert "10 coins or 2 points" in burst
    assert "explodes the pot" in burst


def test_the_bowl_and_the_rats_blessing_are_part_of_what_stopping_pays():
    full = {
        "pot": "white1 orange6",
        "bowl": "green4 white2 orange1",
        "bought": "orange6 green4",
        "droplet": 48,
    }
    assert reason(STOP, **full).startswith("stopping pays 35 coins and 18 points")
    assert "to the bowl on average" in reason(DRAW, **full)
    assert reason(STOP, card="A Rat's Blessing", pot="white3", rats=3).startswith("stopping pays 13 coins")


def test_stopping_counts_the_essence_with_a_neighbours_explosion():
    ben = SeatFacts("Ben", pot="white3 white2 white2 white1")
    assert "4 essence" in reason(
        STOP, pot="orange1 green1 white3 white2 white2", rival=ben, patient="vampirism"
    )


def test_the_last_rounds_margin_counts_pennies_and_essence():
    # Space 5 is 1 point in coins, and its ruby is a spare one. Ben's space 4 is none. One colour is 1 point.
    ben = SeatFacts("Ben", pot="white3", counters={"pennies": ["gold"]})
    view = View(position(9, pot="white3 orange1", rival=ben), 0)
    assert "ahead by 6" in standing(view)  # 1 + 1 + three pennies' 6, against one penny's 2


@pytest.mark.parametrize(
    ("witch", "facts", "move", "told"),
    [
        ("silver1", {"pot": "white3 white2 white2"}, DRAW, "unless you call the Witch of Rescue"),
        ("silver4", {"pot": "white3 white2 white2"}, DRAW, "unless you call the Witch of Pardon"),
        ("silver3", {"pot": "white3 white2 white2"}, "silver", "from 67% to 0%"),
        ("silver3", {"pot": "white3"}, "silver", "silver penny, which could wait for a later round or score 2 points"),
        ("silver4", {"pot": "white3 white2 white2 white1", "phase": "before_die"}, "silver", "9 coins and 1 point"),
        ("copper2", {"phase": "shopping", "coins": 9}, "copper", "get 9 more coins; then buy "),
        ("gold4", {"phase": "rubies", "rubies": 1}, "gold", "then spend rubies on 1 droplet step"),
    ],
)  # fmt: skip
def test_a_witch_is_told_with_what_she_changes_and_costs(witch, facts, move, told):
    assert told in reason(move, witches=[witch], **facts)


def test_a_purchase_beats_a_witch_by_her_price_and_not_by_its_chips():
    view = View(position(phase="shopping", coins=9, witches=["copper2"]), 0)
    told = why_better(view, buy(*parse_chips("green2")), choose("copper"))
    assert told.startswith("do not call her now. The other way: get 9 more coins")
    assert "it costs the copper penny" in told


def test_a_purchase_tells_what_really_ends_up_in_the_bag():
    shop = {"phase": "shopping", "coins": 18}
    assert "another green2 free" in reason(buy(*parse_chips("green2 blue2")), card="Sale", **shop)
    given = reason(buy(*parse_chips("black1")), books="black:5", **shop)
    assert "goes to Ben" in given
    assert "comes up" not in given


def test_an_optional_action_is_ranked_with_the_rest_and_reviewed_as_its_own_kind():
    # A laid-out green4 is four spaces at no risk, where every chip left in the bag explodes the pot.
    facts = {
        "pot": "white3 white2 white2",
        "bag": "4x white1",
        "held": {"laid out": "green4"},
        "flask": False,
    }
    game = position(patient="nervousness", **facts)
    advice = advise(View(game, 0))
    assert advice.moves[0].move == choose("use_green4")
    assert advice.line.startswith("place your laid-out green4")
    game.play(0, STOP)
    assert [mistake.kind for mistake in review(Record.of(game), 0).mistakes] == ["essence"]


class Explainer(Random):
    def choose(self, view):
        moves = view.legal_moves()
        names = [name_of(move, view) for move in moves]
        assert len(set(names)) == len(moves), names
        for move in [*moves[:2], *moves[2:][-2:]]:
            told = " ".join([name_of(move, view), *facts_for(view, move)])
            assert not {*"_{"} & {*told}, told
        return DRAW if view.can_draw and not view.explode_chance and len(moves) < 4 else super().choose(view)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.usefixtures("few_trials")
def test_every_move_of_a_game_has_a_name_of_its_own_and_reasons_with_no_id(seed):
    game = Game(["Ann", "Ben"], Options(5 + seed % 2, expansions=BOTH))
    advance(game, Dealer(seed), [Explainer(), Random()])
    assert game.over


def test_a_witch_is_listed_however_she_ranks_and_comes_first_when_she_is_due():
    early = advise(View(position(1, "shopping", witches=["copper4"], coins=35, rubies=1), 0), top=1)
    assert [ranked.move.kind for ranked in early.moves] == ["buy", "choose"]
    # Ten points for seven colours, with no later round in which to buy anything.
    pot = "orange1 green1 blue1 red1 yellow1 purple1 black1"
    last = advise(View(position(9, "shopping", witches=["gold1"], pot=pot, bought=pot), 0))
    assert last.moves[0].move == choose("gold")


@pytest.mark.parametrize(
    ("card", "witch", "move", "told"),
    [
        ("A Quick Exchange", "gold4", "give_gold", "gold penny, which could call the Witch of Bargains or score 2"),
        ("Neighbor in Need", "gold4", "let_remove_white1", "Ben would have 6 whites, not 7"),
        ("Neighbor in Need", "gold4", "let_take_a_chip", "Ben could have a 4-chip for 6 more rounds"),
    ],
)  # fmt: skip
def test_a_card_that_gives_nothing_to_count_says_what_it_changes(card, witch, move, told):
    assert told in reason(move, phase="fortune", card=card, witches=[witch])


def test_rolls_are_told_with_what_the_die_averages():
    # Of six faces, two give 1 point, and one each 2 points, a ruby, a droplet step and an orange.
    told = [each.reason for each in advise(View(position(phase="fortune", card="Rich Offerings"), 0)).moves]
    assert any(["4 rolls bring 2.7 points, 0.7 rubies, 0.7 droplet steps and 0.7 oranges" in t for t in told])


def test_chips_that_reach_the_same_space_differ_in_what_the_pot_earns():
    game = position(pot="white1 red1 green1", bought="red1 locoweed", books="1 locoweed:9")
    game.play(0, DRAW)
    game.deal(0, *parse_chips("locoweed"))
    told = {move.option: facts_for(View(game, 0), move) for move in game.legal_moves(0)}
    green, red = [
        next(facts for name, facts in told.items() if colour in name) for colour in ("green", "red")
    ]
    assert "green1 can be drawn again, with no green in your pot" in green
    assert "nothing from green" in green[-1]
    assert "nothing from green" not in red[-1]


def test_a_chip_that_must_be_placed_is_told_with_its_risk():
    # At whites 6, the white2 that is left explodes the pot, and the white1 does not.
    game = position(books="red:6", pot="white3 white2 white1", bag="red1 white1 white2 green1")
    game.play(0, DRAW)
    game.deal(0, *parse_chips("red1"))
    told = facts_for(View(game, 0), choose("draw_aside"))
    assert "1 of the 3 chips in your bag is not white, and 1 would explode the pot" in told


def test_a_witchs_coins_lead_on_to_a_free_witch_who_doubles_them():
    options = Options(expansions=BOTH, witches=["copper4"])
    seats = [SeatFacts("Me", coins=11, rubies=3), SeatFacts("Ben")]
    game = Position(seats, 2, "shopping", options, "Visit from a Witch", visitor="copper2").build()
    assert "then call the Witch of Double Coins (free)" in facts_for(View(game, 0), choose("copper"))


@pytest.mark.parametrize("name", ["red4", "green4", "orange6"])
def test_no_chip_is_said_to_move_less_than_its_value_though_the_pot_may_fill(name):
    game = position(7, "shopping", "6", pot="white1", coins=25, droplet=30, bought="red4 red4 green4 blue4")
    (chip,) = parse_chips(name)
    told = what_it_does(View(game, 0), chip)
    assert float(re.search(r"adds (?:about )?([\d.]+) spaces", told)[1]) >= chip.value


def hump(round_, script):
    options = Options(expansions=BOTH, patients=["witchs_hump"])
    me = SeatFacts("Me", droplet=2, patient="witchs_hump", counters={"essence": 2})
    ben = SeatFacts("Ben", pot="white1", stopped=True, patient="witchs_hump")
    return Seat(Position([me, ben], round_, "brewing", options).build(), 0).do(script).view


def test_a_chip_won_during_the_last_brew_can_still_be_drawn():
    view = hump(9, "white3")  # on the 5, which has a ruby
    facts = facts_for(view, choose("reward"))
    assert "yellow1 could still come up in this brew" in facts
    assert "then the next draw is safe" in facts


def test_a_space_with_no_glass_is_recommended_for_its_essence():
    view = hump(4, "orange1 green1 stop")
    assert (
        why_better(view, choose("space_2"), choose("space_1")).count("1 more essence for Witch's Hump") == 1
    )
