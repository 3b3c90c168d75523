"""The parts of a plan are given prices that are made up, so that the right answer is known."""

import re
from types import SimpleNamespace

import pytest

from quacks_engine import Game, Options, Position, Reward, SeatFacts, View, chip_named
from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.chips import KNOWN_CHIPS
from quacks_strategy.plan import games, plan_for, plan_from, timing, words
from quacks_strategy.plan.games import Opening, Visit
from quacks_strategy.plan.shopping import Shopping, Stage, shopping
from quacks_strategy.plan.timing import Calling, Rubies

BOTH = ["herb_witches", "alchemists"]


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(games, "_SEATS_PLAYED", 1)
    monkeypatch.setattr(timing, "_ASKED_A_WITCH", 3)


def view_of(round_, phase="shopping", options=None, rival=None, **own):
    seats = [SeatFacts("Me", **own), rival or SeatFacts("Ben")]
    return View(Position(seats, round_, phase, options or Options()).build(), 0)


def visit(round_, coins, bought="", **worth):
    gained = [worth.get(chip.name, 0.1) for chip in KNOWN_CHIPS]
    return Visit(view_of(round_, coins=coins, bought=bought), SimpleNamespace(gained=gained))


def test_a_list_holds_what_is_worth_its_price_and_leaves_out_a_better_chip_that_blocks_a_better_pair():
    # With 16 coins red4 (16) is worth 5, but blue2 (10) and red1 (6) together are worth 7.
    found = shopping([visit(4, 16, red4=5, blue2=4.5, red1=2.5)])
    assert [(stage.rounds, [chip.name for chip in stage.chips]) for stage in found.stages] == [
        ([4], ["blue2", "red1", "orange1"])
    ]
    assert {chip_named("red4"), chip_named("green4")} <= set(found.overpriced)
    assert not found.limits


@pytest.mark.parametrize(("books", "first"), [("red:5", "red4"), ("red:6", "green4")])
def test_a_red_that_needs_a_search_is_priced_as_an_orange_of_its_value(books, first):
    # Between an orange1 at 1 and an orange6 at 6, a plain 4-chip is worth 4.
    worth = {"orange1": 1, "orange6": 6, "red4": 5.5, "green4": 4.2}
    view = view_of(4, options=Options(books, expansions=BOTH[:1]), coins=18)
    found = shopping([Visit(view, SimpleNamespace(gained=[worth.get(c.name, 0.1) for c in KNOWN_CHIPS]))])
    assert next(chip.name for chip in found.stages[0].chips if chip.value == 4) == first


def test_a_colour_that_stops_paying_gets_a_limit():
    worths = {"": 9, "black1": 9, "2x black1": 1, "3x black1": 1}
    found = shopping([visit(3, 11, bought, black1=worth, blue2=4) for bought, worth in worths.items()])
    assert found.limits == {"black": 2}
    assert [chip.name for chip in found.stages[0].chips[:2]] == ["black1", "blue2"]


def test_every_round_to_come_has_a_risk():
    assert words.risk(6) == "Risk: draw at a risk of up to 25% in rounds 6-7, 30% in 8, 20% in 9."


def test_colours_are_said_to_work_together_only_if_the_plan_buys_both(monkeypatch):
    pairs = [("white", "orange", 0.9), ("orange", "orange", 0.1)]
    monkeypatch.setattr("quacks_strategy.plan.shopping.pairs", lambda _: pairs)
    assert "Work together: orange with orange (+0.1 points a pair)." in plan_from(view_of(7))


def test_steps_pay_while_they_beat_the_point_that_two_rubies_make():
    def worth(round_):
        def of(reward):
            return 0.3 * (9 - round_) * (reward.droplet + reward.pot_steps) + 1.3 * reward.flask

        return SimpleNamespace(of=of, holding=lambda rubies, flask: rubies / 2)

    visits = [Visit(SimpleNamespace(round=round_), worth(round_)) for round_ in range(1, 9)]
    assert timing.rubies(visits) == Rubies(5, False, [5, 6, 7, 8])


def test_a_witch_is_called_from_the_round_and_the_sum_at_which_she_pays(monkeypatch):
    monkeypatch.setattr(timing, "_ASKED_A_WITCH", 99)
    monkeypatch.setattr(timing, "_advantage", lambda o: min(o.view.round - 3.5, o.option.reward.coins - 15))
    openings = [
        Opening(SimpleNamespace(round=round_, kind="buy"), SimpleNamespace(reward=Reward(coins=coins)))
        for round_ in range(1, 10)
        for coins in (12, 16, 20)
    ]
    rule = timing.calling(openings)
    assert words.witch(EFFECTS["copper2"], rule) == (
        "Witch of Double Coins: call from round 4 for 16 coins or more, else in 9."
    )


def test_the_witch_of_bargains_is_called_by_the_rubies_saved_for_her(monkeypatch):
    monkeypatch.setattr(timing, "_ASKED_A_WITCH", 99)
    monkeypatch.setattr(timing, "_advantage", lambda o: o.view.rubies - 3.5)
    views = [
        SimpleNamespace(round=r, kind="rubies", rubies=held) for r in range(2, 9) for held in (1, 3, 4, 6)
    ]
    rule = timing.calling([Opening(view, SimpleNamespace(reward=Reward())) for view in views], by_rubies=True)
    assert "call from round 2 with 4 rubies or more" in words.witch(EFFECTS["gold4"], rule)
    assert "save them for the Witch of Bargains" in words.spending(Rubies(0, False, []), EFFECTS["gold4"])


def test_the_longest_that_each_line_can_be_adds_up_to_1200_characters_at_most():
    view = view_of(1, options=Options("green:2", expansions=BOTH))
    chips = sorted([chip for chip in KNOWN_CHIPS if not chip.white], key=lambda chip: -len(chip.name))
    stages = [Stage(name, [1, 2], chips[:7]) for name in ("early", "mid-game", "late")]
    effects = sorted(EFFECTS.values(), key=lambda effect: -len(effect.title))
    witches = [next(e for e in effects if e.pool == metal) for metal in ("silver", "copper", "gold")]
    rules = [Calling(1, Reward(), 8, True), *[Calling(1, Reward(points=10), 9, False)] * 2]
    lines = [
        words.heading(view, True),
        *words.buying(Shopping(stages, {"locoweed": 1, "purple": 1}, [])),
        words.together([("locoweed", "locoweed", 0.1), ("locoweed", "purple", 0.1)]),
        words.overpriced(chips, view.price_list),
        words.risk(1),
        words.exploding(5),
        words.spending(Rubies(5, False, [1, 2, 4, 5, 7, 8])),
        words.picking([effect for effect in effects if effect.kind == "patient"]),
        *map(words.witch, witches, rules),
    ]
    assert len("\n".join(lines)) <= 1200


def test_a_plan_follows_the_books_and_lists_only_what_is_on_sale():
    plans = [plan_for(Options(number), 2) for number in (1, 3)]
    lists = [[line for line in plan.splitlines() if ", round" in line.partition(":")[0]] for plan in plans]
    assert len(lists[0]) == 3
    assert lists[0] != lists[1]
    assert "purple" not in lists[0][0] + lists[1][0]  # it is sold from round 3


def test_a_seats_plan_has_only_the_rounds_and_pennies_that_are_left_at_a_real_table_too():
    options = Options("5", expansions=BOTH, witches="silver4, copper2, gold2")
    own = {"coins": 20, "counters": {"pennies": ["gold"]}, "patient": "vampirism", "bought": "3x red2"}
    plan = plan_from(view_of(7, options=options, rival=SeatFacts("Ben", followed=False), **own))
    labels = [line.partition(":")[0] for line in plan.splitlines()]
    assert [label for label in labels if re.search("round|Witch|Patient", label)] == [
        "Late, rounds 7-8",
        "Witch of the Bag",
    ]
    assert not re.search(r"Risk.*rounds? 7", plan)  # that brew is over


def test_patients_are_ranked_among_those_on_offer_or_else_among_all():
    def ranked(**options):
        view = View(Game("AB", Options(expansions=BOTH, **options)), 0)
        return sorted([patient.id for patient in games.ranked_patients(games.round_ahead(view), 1)])

    offer = ["ear_worm", "vampirism", "wing_ears"]
    assert ranked(patients=offer) == offer
    assert len(set(ranked())) == 8
