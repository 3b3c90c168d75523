"""Positions and play written as text, for scenario tests. Everything goes through a real `Game`.

In a script, `white2` draws that chip, `(red1 white3)` are chips drawn to look at, `>keep` answers a choice,
`@ruby` is a roll of the die, and `stop` and `flask` are those moves.
"""

import functools
import re
from collections import Counter

from quacks_engine import (
    DRAW,
    FLASK,
    STOP,
    TABLE,
    Game,
    Options,
    Position,
    SeatFacts,
    View,
    buy,
    chip_named,
    choose,
    parse_chips,
    spend_rubies,
)
from quacks_engine.round_rules import rules_of

seat = SeatFacts
STARTING_BAG = "4x white1, 2x white2, white3, orange1, green1"
_SEAT_FACTS = set(SeatFacts.__dataclass_fields__)
_played = []  # the running scenario's games, for `about`


class Seat:
    """One seat of a game: its `View`, with chips as text and a way to act."""

    def __init__(self, game, index, idle=()):
        self.game = game
        self.view = View(game, index)
        self._idle = idle
        self._at_first = None

    def __getattr__(self, name):
        return getattr(self.view, name)

    @property
    def pot(self):
        return _text(self.view.pot)

    @property
    def spaces(self):
        return list(self.view.spaces)

    @property
    def aside(self):
        return _text(self.view.aside)

    @property
    def bag(self):
        return _text(Counter(self.view.bag).elements())

    @property
    def space(self):
        return self.view.space.index

    @property
    def options(self):
        return [option.id for option in self.view.options]

    @property
    def optional(self):
        return [option.id for option in self.view.optional]

    @property
    def bowl(self):
        return _text(self.view.bowl)

    @property
    def moves(self):
        return [str(move) for move in self.view.legal_moves()]

    @property
    def extras(self):
        """What has changed since the scene began, leaving out the scoring space's own points and ruby."""
        before, now = self._at_first, self._holdings()
        changes = {name: now[name] - before[name] for name in ("points", "rubies", "droplet")}
        for event in self.game.events:
            if event.seat == self.view.seat and event.source in ("space", "explosion"):
                changes["points"] -= event.reward.points
                changes["rubies"] -= event.reward.rubies
        changes["chips"] = _text(sorted((now["chips"] - before["chips"]).elements()))
        changes["lost"] = _text(sorted((before["chips"] - now["chips"]).elements()))
        return {name: change for name, change in changes.items() if change}

    def left(self, chip):
        """How many of this chip are in the supply."""
        return self.view.supply[chip_named(chip)]

    def do(self, script):
        index, looking = self.view.seat, False
        for word in re.findall(r"[()]|[^\s()]+", script):
            if word in "()":
                looking = word == "("
            elif word[0] == ">":
                self.game.play(index, choose(word[1:]))
            elif word[0] == "@":
                self.game.deal(index, word[1:])
            elif word in ("stop", "flask", "draw"):
                self.game.play(index, {"stop": STOP, "flask": FLASK, "draw": DRAW}[word])
            else:
                if not looking and self.view.step != "draw":
                    self.game.play(index, DRAW)
                assert self.view.step == ("peek" if looking else "draw")
                self.game.deal(index, chip_named(word))
            self._let_idle_seats_pass()
        return self

    def buy(self, chips=""):
        self.game.play(self.view.seat, buy(*parse_chips(chips)))
        return self._let_idle_seats_pass()

    def spend(self, **what):
        self.game.play(self.view.seat, spend_rubies(**what))
        return self._let_idle_seats_pass()

    def _holdings(self):
        view = self.view
        chips = Counter(view.owned) + Counter(view.brew().kept)
        return {"points": view.score, "rubies": view.rubies, "droplet": view.droplet, "chips": chips}

    def _let_idle_seats_pass(self):
        game = self.game
        for index in self._idle:
            while (step := game.pending(index)) is not None and step.kind != "brew":
                if step.kind == "chance":
                    game.deal(index, game.outcomes(index)[-1][0])
                else:
                    game.play(index, game.legal_moves(index)[-1 if step.kind == "choice" else 0])
        return self


def table(
    *seats,
    round=3,
    phase="brewing",
    card=None,
    first=0,
    sold_out="",
    books="1",
    idle=(),
    visitor=None,
    **options,
):
    """A game at the start of `phase`, as its seats. Chips in a pot are owned besides the starting bag's."""
    for facts in seats:
        if facts.pot and (facts.bought, facts.owned, facts.bag) == (None, None, None):
            facts.owned = _enough_for(facts.pot)
    options = Options(books, **{"fortune_cards": False, **options})
    game = Position(seats, round, phase, options, card, (), first, sold_out, visitor).build()
    _played.append(game)
    players = [Seat(game, index, idle) for index in range(len(seats))]
    # Building runs on to the first decision, so what the seats began with is read before that.
    for player, facts in zip(players, seats, strict=True):
        chips = Counter(parse_chips(facts.kept) if facts.kept else ()) + _owned(facts, round, phase)
        player._at_first = {
            "points": facts.score,
            "rubies": facts.rubies,
            "droplet": facts.droplet,
            "chips": chips,
        }
    players[0]._let_idle_seats_pass()
    return players


def brew(script="", **given):
    """One seat plays `script`. Its rival has stopped on a far space, wins the die and buys nothing."""
    facts = {name: given.pop(name) for name in _SEAT_FACTS & set(given)}
    if not {"bag", "owned", "bought"} & set(facts):
        facts["owned"] = _enough_for(script)
    rival = seat(pot="white1", scoring_space=53, stopped=True)
    return table(seat(**facts), rival, idle=[1], **given)[0].do(script)


def reveal(card, *seats, round=3, **given):
    """A round begins with this card. One seat is given a rival like any at the start of a game."""
    seats = [*seats, seat(), seat()][: max(2, len(seats))]
    return table(*seats, round=round, phase="reveal", card=card, **given)


def start(players=2, books="1", **options):
    """A new game with seat 0 as the start player."""
    game = Game(
        ["Ann", "Ben", "Cy", "Di", "Ed"][:players], Options(books, **{"fortune_cards": False, **options})
    )
    game.deal(TABLE, "0")
    _played.append(game)
    return [Seat(game, index) for index in range(players)]


def about(*subjects):
    """Marks a scenario as one for these books, cards, tubes, options, house rules or examples.

    It fails if its games did not have them in play.
    """

    def mark(test):
        @functools.wraps(test)
        def checked(*args, **kwargs):
            _played.clear()
            test(*args, **kwargs)
            missing = [s for s in subjects if not any(_has(game, s) for game in _played)]
            assert not missing, f"the scenario says it is about {missing}, which its games lack"

        checked.subjects = subjects
        return checked

    return mark


def _has(game, subject):
    view = View(game, 0)
    if subject.startswith("tube:"):
        return view.tubes >= int(subject.removeprefix("tube:"))
    effects = [effect for player in game.players for effect in rules_of(player).effects]
    in_play = [effect.id for effect in effects] + [*view.cards_seen, *view.settings.house_rules]
    return (
        subject in in_play or subject.startswith("example:") or view.settings.to_data().get(subject) is True
    )


def _text(chips):
    return " ".join(chip.name for chip in chips)


def _enough_for(script):
    named = Counter(chip_named(name) for name in re.findall(r"(?<![>@\w])(?:[a-z]+[1-6]|locoweed)\b", script))
    return list((named | Counter(parse_chips(STARTING_BAG))).elements())


def _owned(facts, round, phase):
    def read(chips):
        return Counter(parse_chips(chips) if isinstance(chips, str) else chips or ())

    if facts.bag is not None:
        return read(facts.bag) + read(facts.pot)
    if facts.owned is not None:
        return read(facts.owned)
    extra_white = round > 6 or (round == 6 and phase != "round_event")
    return read(STARTING_BAG) + read(facts.bought) + read("white1" * extra_white)
