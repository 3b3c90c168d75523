"""No two options share a reason, and every figure in one is what the engine gives when the move is played."""

import re
from collections import Counter
from itertools import permutations

import pytest

from chip_trials import claims, simulate, table
from quacks_engine import (
    DRAW,
    STOP,
    TRACK,
    Dealer,
    Game,
    Options,
    Position,
    SeatFacts,
    View,
    advance,
    buy,
    chip_named,
    parse_chips,
)
from quacks_engine.text.words import describe_option
from quacks_strategy import Random, Steady
from quacks_strategy.advice import advise, ranking, ratings
from quacks_strategy.advice.chips import how_often, what_it_does
from quacks_strategy.advice.contrast import why_better
from quacks_strategy.advice.draw_odds import chips_drawn
from quacks_strategy.advice.names import option_of, without_name
from quacks_strategy.advice.reasons import facts_for

BOTH = ["herb_witches", "alchemists"]


def played(view, move):
    """The seat just after the move. The others wait, so that no later phase begins."""
    game = view.game()
    game.stirring, game.run = False, lambda: None
    game.play(view.seat, move)
    return View(game, view.seat)


def draws(view):
    """The brew after each chip of the bag, placed as usual."""
    for chip in Counter(view.bag).elements():
        brew = view.brew()
        brew.play(DRAW)
        brew.deal(chip)
        if brew.shown and brew.moves():
            brew.play(brew.moves()[0 if brew.steps[-1].name == "permit" else -1])
        yield brew


def odds(view):
    bursts = [brew.exploded for brew in draws(view)]
    return sum(bursts), len(bursts), round(100 * sum(bursts) / len(bursts))


def strides(view):
    safe = [brew.position - view.brew().position for brew in draws(view) if not brew.exploded]
    return round(sum(safe) / len(safe), 1)


def rubies_reached(view):
    return sum(
        [TRACK[b.space()].ruby and b.space() > view.space.index for b in draws(view) if not b.exploded]
    )


def paid(view, pots):
    """The coins and points of its space, where no expansion, book or card adds to them."""
    spaces = [TRACK[each.space()] for each in pots]
    is_plain = not view.expanded and view.books["green"].set != 3 and not view.aside
    return (min([s.coins for s in spaces]), min([s.points for s in spaces])) if is_plain else None


def share(view):
    return round(100 * sum([n for chip, n in view.owned.items() if chip.white]) / sum(view.owned.values()))


def brews(view):
    """Counted by playing the game out."""
    game, rounds = view.game(), set()

    class Counting(Random):
        def choose(self, seen):
            rounds.update([seen.round] if seen.kind == "brew" else [])
            return STOP if seen.can_stop else super().choose(seen)

    advance(game, Dealer(0), [Counting()] * len(game.players))
    return len(rounds)


# Each figure's wording, and its value from the seat before the move and after it.
FIGURES = {
    r"^(\d+) of your (\d+) chips? explodes? the pot \((\d+)%\)": lambda v, a: odds(v),
    r"then (\d+) of your (\d+) chips? explodes? the pot \((\d+)%\)": lambda v, a: odds(a),
    r"chip moves you ([\d.]+) spaces on average": lambda v, a: [strides(v)],
    r"^stopping pays (\d+) coins? and (\d+) points?": lambda v, a: paid(v, [a.brew()]),
    r"at least (\d+) coins? or (\d+) points?": lambda v, a: paid(v, [b for b in draws(v) if b.exploded]),
    r"is (\d+) spaces? ahead": lambda v, a: (
        [a.rivals[0].space.index - a.space.index] if not v.aside else None
    ),
    r"(\d+) of the \d+ would reach a ruby": lambda v, a: [rubies_reached(v)],
    r"whites fall from (\d+) to (\d+)": lambda v, a: (v.white, a.white),
    r"the risk from (\d+)% to (\d+)%": lambda v, a: (odds(v)[2], odds(a)[2]),
    r"you lose (\d+) spaces?": lambda v, a: [v.space.index - a.space.index],
    r"^(?:to|back to|stay on) (\d+) coins?, (\d+) points?": lambda v, a: (a.space.coins, a.space.points),
    r"it costs (\d+) of your (\d+) coins": lambda v, a: (sum([v.prices[c] for c in a.move.chips]), v.coins),
    r"your (\d+) coins are lost": lambda v, a: [v.coins - a.coins],
    r"whites go from (\d+)% to (\d+)%": lambda v, a: (share(v), share(a)),
    r"you start (\d+) spaces? further for": lambda v, a: [a.droplet - v.droplet],
    r"you start (\d+) spaces? further(?: back)?, once": lambda v, a: [abs(a.rats - v.rats)],
    r"you would hold (\d+) rub": lambda v, a: [a.rubies],
    r"(\d+) rub(?:y|ies) left": lambda v, a: [a.rubies] if v.round < 9 else None,
    r"you keep your (\d+) rub": lambda v, a: [a.rubies],
    r"^(?:you keep )?(\d+) essence(?: left)?$": lambda v, a: (
        [a.counters["essence"]] if v.status == "brewing" else None
    ),
    r"then you (?:lead|trail) by (\d+)": lambda v, a: [abs(a.lead)],
    r"that makes (\d+) \w+ in your pot": lambda v, a: [
        len([c for c in a.brew().placed() if c.colour == a.brew().placed()[-1].colour])
    ],
    r"makes (\d+) oranges? for": lambda v, a: [sum([n for c, n in a.owned.items() if c.colour == "orange"])],
}


class Auditor(Steady):
    def __init__(self):
        super().__init__()
        self.checked, self.sorts = Counter(), Counter()

    def choose(self, view):
        sort = (view.kind, view.source, len(view.optional), view.can_flask, bool(view.explode_chance))
        self.sorts[sort] += 1
        if self.sorts[sort] in (1, 4):
            told = advise(view, top=8).moves
            nameless = {without_name(view, each.move, each.reason.split("; ")) for each in told}
            assert len(nameless - {""}) == len(told), told
            for each in told[:3]:
                self.audit(view, each.move)
        return super().choose(view)

    def audit(self, view, move):
        after = played(view, move)
        after.move = move
        facts = facts_for(view, move)
        if move.kind == "choose" and facts[0] == describe_option(option_of(view, move)).rstrip("."):
            del facts[0]  # the engine's own words
        for fact in facts:
            for wording, truth in FIGURES.items():
                if (found := re.search(wording, fact)) and (true := truth(view, after)) and not view.bowl:
                    assert [float(figure) for figure in found.groups()] == list(true), (fact, move)
                    self.checked[wording] += 1
            if found := re.search(r"(\d+) (?:more rounds|brews left)", fact):
                assert self.checked["brews"] > 3 or int(found[1]) == brews(view), fact
                self.checked["brews"] += 1


@pytest.mark.usefixtures("few_trials")
def test_in_whole_games_options_differ_in_their_reasons_and_the_figures_are_true(monkeypatch):
    monkeypatch.setattr(ratings, "BUDGET", 0)
    monkeypatch.setattr(ranking, "_next_chips", lambda *_: [])
    auditor = Auditor()
    for seed, options in enumerate([Options(1), Options(4, test_tubes=True), Options(6, expansions=BOTH)]):
        advance(Game(["Ann", "Ben"], options, events=False), Dealer(seed), [auditor, Steady()])
    assert len(auditor.checked) > 0.7 * len(FIGURES)


@pytest.mark.parametrize(
    ("books", "name", "part"),
    [(1, "red2", "spaces"), (1, "purple1", "points"), (3, "blue2", "rubies"), (6, "green1", "rolls")],
)
def test_what_a_chip_does_is_what_it_does_in_rounds_that_are_played(books, name, part):
    bought, boxes = "2x orange1, red1", int(books > 4)
    view = View(table(books, bought, "shopping", coins=30, boxes=boxes).build(), 0)
    told, true = claims(what_it_does(view, chip_named(name))), simulate(books, bought, name, 100, boxes=boxes)
    assert part in told
    assert told == pytest.approx({each: true[each] for each in told}, abs=0.1, rel=0.15)
    times, rounds = map(int, re.findall(r"\d", how_often(view, [chip_named(name)])[0]))
    assert times == pytest.approx(true["drawn"] * rounds, abs=0.6)


def test_the_chances_of_drawing_blacks_are_those_of_every_order_of_the_bag():
    counts = Counter()
    for order in set(permutations([1, 1, 2, 2, 3, 0, 0])):
        end = next(place for place in range(7) if sum(order[: place + 1]) >= 7)
        counts[order[:end].count(0)] += 1
    assert chips_drawn((2, 2, 1), 2) == pytest.approx([counts[drawn] / counts.total() for drawn in range(3)])


def test_a_black_is_told_with_what_it_wins_and_what_it_denies():
    # With whites 3, 3 and 3 the third ends the brew. A black lies before it in 3 orders of 4. Of two blacks, none
    # does in 1 of 10, one in 3 and both in 6. In a duel a tie is enough, if it is not at none.
    seats = [SeatFacts(name, owned="3x white3, black1", coins=10) for name in ("Me", "Ben")]
    options = Options(house_rules=["unlimited_supply"])
    told = what_it_does(View(Position(seats, 7, "shopping", options).build(), 0), chip_named("black1"))
    assert told.endswith("the droplet step in 90% of rounds, not 75%, and cuts Ben's from 75% to 30%")
    seats[1] = SeatFacts("Ben", followed=False)  # a friend is taken to own the same
    told = what_it_does(View(Position(seats, 7, "shopping", options).build(), 0), chip_named("black1"))
    assert "in 90% of rounds, not 75% (against 1 next to you)" in told


def test_a_black_that_only_ties_still_denies_the_ruby():
    # Ben's black comes up in 3 rounds of 4, and wins the ruby only while mine does not: 3/4 * 1/4.
    seats = [SeatFacts("Me", owned="3x white3", coins=10), SeatFacts("Ben", owned="3x white3, black1")]
    options = Options(house_rules=["unlimited_supply"])
    told = what_it_does(View(Position(seats, 7, "shopping", options).build(), 0), chip_named("black1"))
    assert told == "black1 wins you the droplet step in 75% of rounds, and cuts Ben's ruby from 75% to 19%"


def test_baskets_of_one_size_and_value_are_told_apart_by_what_their_chips_do():
    view = View(table("blue:3", "2x orange1", "shopping", coins=12).build(), 0)
    baskets = [buy(*parse_chips(name)) for name in ("red1", "blue1", "green1", "purple1", "black1")]
    nameless = [re.sub(r"[a-z]+1", "", facts_for(view, basket)[0]) for basket in baskets]
    assert len(set(nameless)) == len(baskets)
    own, others = why_better(
        view, buy(*parse_chips("orange1 red1")), buy(*parse_chips("orange1 blue1"))
    ).split(". ")
    assert "orange" not in own + others
    assert own.startswith("red1 adds about ")
    assert re.fullmatch(r"The other way: blue1 brings a ruby about 1 time in [345]", others)


def test_a_chip_can_be_tried_where_one_action_takes_a_chip_and_another_puts_one_back():
    view = View(table("locoweed:9", "3x blue2, 3x locoweed", "shopping", coins=9, boxes=2).build(), 0)
    assert claims(what_it_does(view, chip_named("red1")))["spaces"] > 0.5


@pytest.mark.parametrize(("bought", "is_told"), [("red1", True), ("blue1", False)])
def test_oranges_are_counted_only_for_someone_who_owns_what_counts_them(bought, is_told):
    view = View(
        Position([SeatFacts("Me", bought=bought, coins=5), SeatFacts("Ben")], 3, "shopping").build(), 0
    )
    assert ("2 oranges for red to count" in what_it_does(view, chip_named("orange1"))) == is_told
