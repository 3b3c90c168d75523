"""The round summary, against the game's own figures and against rounds worked out from the rules."""

import random
import re
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest

from quacks_engine import HOUSE_RULES, STOP, Dealer, Game, Options, Record, View, advance, chip_named
from quacks_engine.amend import leave_lots
from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.chips import WHITE1
from quacks_engine.summary import CORRECTED, Chronicler, history_of, pot_of
from quacks_engine.text.summary_words import (
    describe_seat_round,
    describe_ties,
    lasting_effects,
    pot_note,
    tell_game,
)
from quacks_engine.text.withheld import why_card_withholds, why_withheld
from quacks_strategy import Random
from scenes import brew, reveal, seat, start, table

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed"]
SWITCHES = ["test_tubes", "always_stir", "ask_every_action"]
# Such as green:2, lucky_devil, (+1), 16b, "first 25" and an unfilled {left}.
SHORTHAND = re.compile(r"[a-z]:\d|[a-z\d]_[a-z\d]|\(\+\d|\b\d+[ab]\b|\b(?:first|second) \d+\b(?! chips)|[{}]")


class Erratic:
    """Shops and brews well enough to get far, and otherwise does anything that is legal."""

    def __init__(self, dice):
        self.dice = dice

    def choose(self, view):
        moves = view.legal_moves()
        if view.kind in ("brew", "buy") and self.dice.random() < 0.85:
            moves = [move for move in moves if move is not STOP and move.kind != "choose"] or moves
            moves = [move for move in moves if move.chips[1:]] or moves
            if view.can_stop and view.explode_chance > 0.3:
                return STOP
        return self.dice.choice(moves)


def random_game(number):
    dice = random.Random(number)
    boxes = [name for place, name in enumerate(EXPANSIONS) if number >> place & 1]
    options = Options(
        "random",
        expansions=boxes,
        fortune_cards=dice.random() < 0.9,
        house_rules=[rule for rule in HOUSE_RULES if dice.random() < 0.3],
        **{name: dice.random() < 0.4 for name in SWITCHES},
    )
    game = Game(NAMES[: dice.randint(2, options.content.most_seats)], options)
    advance(game, Dealer(number), [Erratic(dice)] * len(game.players))
    return game


def figures(view):
    return view.score, view.rubies, view.droplet


def chips_of(view):
    return Counter(view.owned) + Counter(view.brew().kept)


def check_summary(game):
    """Each round's change is read off the game itself, by stopping its replay as the round turns."""
    record, ends, bags = Record.of(game), [], []
    begin_round = Game.begin_round

    def watch(self, round_, first):
        ends.append([figures(View(self, player.seat)) for player in self.players])
        bags.append([chips_of(View(self, player.seat)) for player in self.players])
        begin_round(self, round_, first)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Game, "begin_round", watch)
        history = history_of(record)
    ends.append([figures(View(game, player.seat)) for player in game.players])
    assert [summary.number for summary in history.finished] == list(range(1, 10))
    for summary, before, after in zip(history.rounds, ends[:-1], ends[1:], strict=True):
        for row, old, new in zip(summary.seats, before, after, strict=True):
            causes = (row.points, row.rubies, row.droplet)
            assert [sum(each.values()) for each in causes] == [b - a for a, b in zip(old, new, strict=True)]
            assert row.score == new[0]
            if "" in row.rolled_for:  # only the furthest pot rolls with no other cause
                assert (
                    row.pot.space.index
                    >= max([0, *[each.pot.space.index for each in summary.seats if not each.pot.exploded]])
                    or "green:3" in game.rules.in_play
                )
            assert all(CORRECTED not in each for each in causes)
            if row.pot.white > 7 and not row.pot.exploded:
                assert re.search(r"whites \d+ .*\(.+\)", describe_seat_round(row))
    for summary, before, after in zip(history.rounds, bags, bags[1:], strict=False):
        for row, old, new in zip(summary.seats, before, after, strict=True):
            change = new.copy()
            change.subtract(old + Counter(row.bought + row.got + [WHITE1] * (summary.number == 6)))
            change.update(row.gave_up)
            if "orange1" in row.die or "a_second_chance" in game.cards_seen[summary.number - 1 :][:1]:
                del change[chip_named("orange1")]  # the die's may be sold out, or taken back
            assert not any(change.values()), (summary.number, row)
    assert [sum(points) for points in history.scores()] == [player.score for player in game.players]
    for line in tell_game(history, record.names):
        assert not SHORTHAND.search(line), line


@pytest.mark.parametrize("number", range(48))
def test_the_causes_sum_to_each_change_of_score_rubies_and_droplet(number):
    check_summary(random_game(number))


def first_round(game):
    return [describe_seat_round(row) for row in history_of(Record.of(game)).finished[0].seats]


def test_a_round_worked_out_from_the_rules():
    ann, ben = start()
    # Both last chips lie on 8, so both score the space with 9 coins, 1 point and a ruby.
    ann.do("white3 white2 orange1 white2 stop")
    ben.do("white3 white2 white2 white1")
    ann.do("@2_points")
    ben.do(">coins")
    ann.buy("orange1 blue1")
    ben.buy("red1")
    ann.spend(droplet=1)
    ben.spend()
    assert first_round(ann.game) == [
        "stopped on 9 coins, 1 point, ruby; rolled 2 points; points +3 (bonus die 2, scoring space 1); "
        "rubies -1 (scoring space 1, rubies spent -2); droplet +1 (rubies spent); bought orange1, blue1; now 3 points",
        "exploded on 9 coins, 1 point, ruby; took the coins; rubies +1 (scoring space); bought red1; now 0 points",
    ]


def test_a_pot_that_looks_illegal_carries_its_reason():
    luxury = brew("white3 white2 white2 white1 stop", card="Living in Luxury")
    assert pot_note(pot_of(luxury.view.brew())) == "whites 8 within a limit of 9 (Living in Luxury)"
    covered = brew("white3 white2 white2 blue1 white1", books="2")
    assert pot_note(pot_of(covered.view.brew())) == covered.view.books["blue"].cover_words != ""
    assert pot_note(pot_of(brew("white3 white2 white2 white1").view.brew())) == ""


def test_an_explosion_that_a_house_rule_pays_in_full_says_so():
    game = Game(NAMES[:2], Options(house_rules=["final_coins_after_explosion"]))
    advance(game, Dealer(1), [SimpleNamespace(choose=lambda view: view.legal_moves()[0])] * 2)  # never stops
    eighth, ninth = [summary.seats[0] for summary in history_of(Record.of(game)).rounds[7:]]
    assert (eighth.pot.exploded, ninth.pot.exploded) == (True, True)
    assert "took the points" in describe_seat_round(eighth)
    assert "house rule pays both" in describe_seat_round(ninth)


def test_a_tie_says_how_it_was_broken():
    def ties(*spaces):
        seats = [
            seat(name, pot="white1", scoring_space=at, score=9)
            for name, at in zip(NAMES, spaces, strict=False)
        ]
        return describe_ties([player.view for player in table(*seats)])

    assert "Ben ranks higher, whose pot went 2 spaces further" in ties(20, 22)
    assert "share the place" in ties(20, 20)


def test_a_choice_that_lacks_an_expected_option_says_why():
    early = reveal("Choose Wisely", round=2)[0]
    assert why_card_withholds(early.view) == "No purple before round 3."
    assert why_withheld(reveal("Choose Wisely", round=3)[0].view) == ""
    chooser = reveal("You Only Get to Choose One", round=1, sold_out="black1")[0]
    assert why_withheld(chooser.view) == "No yellow before round 2. Sold out: black1."


def test_patients_are_explained_before_the_pick_only_if_it_is_known_which_are_on_offer():
    def explained(*patients):
        game = Game("AB", Options(expansions=["alchemists"], patients=patients))
        leave_lots(game)
        return {effect.id for effect in lasting_effects(View(game, 0)) if effect.kind == "patient"}

    assert explained("vampirism", "ear_worm", "wing_ears") == {"vampirism", "ear_worm", "wing_ears"}
    assert explained() == set()


def test_a_finished_round_keeps_the_limit_that_it_was_brewed_under():
    limits = set()
    for seed in range(8):
        game = Game(NAMES[:2], Options())
        advance(game, Dealer(seed), [Erratic(random.Random(seed))] * 2)
        for card, summary in zip(View(game, 0).cards_seen, history_of(Record.of(game)).rounds, strict=True):
            limits |= {(card == "living_in_luxury", row.pot.limit) for row in summary.seats}
    assert limits == {(True, 9), (False, 7)}


@pytest.mark.parametrize("seed", range(4))
def test_a_record_followed_as_it_grows_or_is_taken_back_gives_what_a_whole_replay_does(seed):
    options = Options("random", expansions=EXPANSIONS, test_tubes=seed == 1, always_stir=seed == 2)
    game = Game(NAMES[:3], options)
    advance(game, Dealer(f"followed {seed}"), [Random()] * 3)
    whole, chronicler, chance = Record.of(game), Chronicler(), random.Random(seed)
    cuts = sorted(chance.sample(range(len(whole.steps)), 8))
    for cut in [*cuts, cuts[3], len(whole.steps)]:
        record = replace(whole, steps=whole.steps[:cut])
        assert chronicler.follow(record) == history_of(record)
    assert [*map(sum, chronicler.follow(whole).scores())] == whole.scores
