"""Each round of a game in figures, with the cause of every point, ruby and droplet step.

It is counted from the record, so it is the same after a restart or an undo, and nothing more is stored.
A cause is an event's source (mostly an effect's id), or one of those named here. `text.summary_words` words it.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final, NamedTuple, cast

from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.brew import Brew
from quacks_engine.chips import Chip
from quacks_engine.effect import NO_CARD, Card
from quacks_engine.evaluation import EXPLOSION, pays_both
from quacks_engine.events import Event
from quacks_engine.formats.record import Record
from quacks_engine.formats.snapshot import load
from quacks_engine.game import Entry, Game
from quacks_engine.rewards import Reward
from quacks_engine.rule import Rule
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.refusals import Refusal
from quacks_engine.track import LAST_START, TRACK, Space
from quacks_engine.tubes import DROPLET_STEP, TUBES
from quacks_engine.view import View
from quacks_engine.witches.witch import Witch

SPACE: Final = "space"
FINAL_COINS: Final = "final_coins"
TUBE: Final = "tube"
CORRECTED: Final = "corrected"  # set outright at a real table
REPORTED: Final = "reported"  # a friend's score, whose causes nobody tells us
_TOLD_ANYWAY: Final = ("die", "round_6")  # sources of chips

Causes = dict[str, int]


class Pot(NamedTuple):
    """How a brew stands or ended. Of a friend's pot, only `space` and `exploded` are known."""

    space: Space
    exploded: bool
    white: int
    limit: int
    start: int  # the space of the rat stone or droplet
    cover: Rule | None  # what saved both points and coins from the explosion
    spared_by: tuple[Rule, ...]  # what lets it hold more whites than usual
    rats: int = 0
    paid_by_house_rule: bool = False  # both points and coins, although it exploded with no cover


def pot_of(brew: Brew, rats: int = 0) -> Pot:
    spared_by = tuple([effect for effect in brew.rules.sparers if effect.spares(brew)])
    cover = brew.cover() if brew.exploded else None
    return Pot(TRACK[brew.space()], brew.exploded, brew.white, brew.limit, brew.start, cover, spared_by, rats)


@dataclass
class SeatRound:
    """One seat's round. `points`, `rubies` and `droplet` each sum to the round's change."""

    points: Causes = field(default_factory=dict)
    rubies: Causes = field(default_factory=dict)
    droplet: Causes = field(default_factory=dict)
    die: list[str] = field(default_factory=list)
    rolled_for: list[str] = field(default_factory=list)  # each roll's cause; empty for being furthest
    bought: list[Chip] = field(default_factory=list)
    got: list[Chip] = field(default_factory=list)  # in other ways than buying, the die and round 6
    gave_up: list[Chip] = field(default_factory=list)
    coins: Causes = field(default_factory=dict)  # to spend, besides the scoring space's
    called: list[str] = field(default_factory=list)  # witches, by id
    took: str = ""  # "points" or "coins", if an explosion left only one of them
    pot: Pot | None = None  # once the round is finished, unless nobody told us of it
    score: int = 0  # after the round


@dataclass
class RoundSummary:
    number: int
    seats: list[SeatRound]
    finished: bool = False


@dataclass
class History:
    """A game so far. If a rule has been mended since it was played, `refusal` says where this breaks off."""

    events: list[Event]
    rounds: list[RoundSummary]  # the one being played included
    refusal: Refusal | None = None

    @property
    def finished(self) -> list[RoundSummary]:
        return [summary for summary in self.rounds if summary.finished]

    def scores(self) -> list[list[int]]:
        """For each seat, the points of each round."""
        by_round = [[sum(seat.points.values()) for seat in summary.seats] for summary in self.rounds]
        return [list(points) for points in zip(*by_round, strict=True)]


def history_of(record: Record) -> History:
    return Chronicler().follow(record)


class Chronicler:
    """Keeps up with a growing record, so that each round is replayed only once."""

    def __init__(self) -> None:
        self._tally = _Tally()
        self._game: Game | None = None
        self._followed = 0  # a hash of the record so far

    def follow(self, record: Record) -> History:
        """The history is good until the next call. A record whose past has changed is counted afresh."""
        if self._game is None or self._followed != _hash(record, len(self._game.entries)):
            self._tally, self._game = _Tally(), None
        tally, resumed = self._tally, self._game
        self._game = None  # unless the walk ends well
        try:
            played: Entry | None = None
            for game, following in record.walk(resumed):
                tally.catch_up(game, played)
                played = following
                if following is None:
                    self._game, self._followed = game, _hash(record, len(record.steps))
        except Refusal as refusal:
            tally.history.refusal = refusal
        for seat, points in enumerate(tally.history.scores()):
            for summary in tally.history.rounds:
                summary.seats[seat].score = sum(points[: summary.number])
        return tally.history


def _hash(record: Record, steps: int) -> int:
    return hash((record.options, tuple(record.names), tuple(record.steps[:steps])))


def _add(causes: Causes, cause: str, amount: int) -> None:
    causes[cause] = causes.get(cause, 0) + amount
    if not causes[cause]:
        del causes[cause]


class _Account:
    """What counting one seat's events must remember."""

    def __init__(self, view: View) -> None:
        self.first_rubies = view.rubies
        self.rats = 0
        self.brewed = False
        self.owed_steps: list[str] = []  # the causes of steps that are yet to go to the pot or the tubes
        self.owed_rolls: list[str] = []  # likewise
        self.look(view)

    def look(self, view: View) -> None:
        self.droplet = view.droplet
        self.tubes = view.tubes if view.settings.test_tubes else len(TUBES)  # none are left to fill

    def count(self, event: Event, row: SeatRound, card: Card) -> None:
        self.owed_rolls += [event.source] * event.reward.rolls * card.rolls
        self.rats += event.number if event.kind == "rats" else event.reward.rats
        if event.kind == "stopped":
            self.brewed = True
        elif event.kind == "rolled":
            row.die.append(event.source)
            row.rolled_for.append(
                self.owed_rolls.pop() if self.owed_rolls else "" if self.brewed else card.id
            )
        elif event.kind == "noted" and isinstance(EFFECTS[event.source], Witch):
            row.called.append(event.source)
        elif event.kind == "gained" and event.source == "shop":
            row.bought += event.reward.chips
        elif event.kind == "gained" and event.source == EXPLOSION.id:
            row.took = "coins" if event.reward.coins else "points"
            self._gain(SPACE, event.reward, row)
        elif event.kind == "gained":
            self._gain(event.source, event.reward, row)
            row.got += () if event.source in _TOLD_ANYWAY else event.reward.chips
            row.gave_up += event.reward.from_bag + event.reward.from_pot

    def _gain(self, cause: str, reward: Reward, row: SeatRound) -> None:
        if cause == DROPLET_STEP.id and self.owed_steps:
            cause = self.owed_steps.pop()
        steps = reward.pot_steps
        if self.tubes < len(TUBES):
            self.owed_steps += [cause] * reward.droplet
        else:
            steps += reward.droplet
        steps = min(steps, LAST_START - self.droplet)
        self.droplet += steps
        _add(row.droplet, cause, steps)
        price = 0
        if reward.tube_steps:
            price = TUBES[self.tubes].rubies - reward.rubies
            self.tubes += reward.tube_steps
            _add(row.rubies, cause, -price)
            cause = TUBE
        _add(row.points, cause, reward.points)
        _add(row.coins, cause, 0 if cause == SPACE else reward.coins)
        _add(row.rubies, cause, reward.rubies + price)


class _Tally:
    """Follows a replay, step by step."""

    def __init__(self) -> None:
        self.history = History([], [])
        self._counted = 0
        self._card = NO_CARD
        self._accounts: list[_Account] = []
        self._brews: list[Brew] = []  # a new round replaces the game's, and leaves these as they ended

    def catch_up(self, game: Game, played: Entry | None) -> None:
        events = self.history.events = game.events or []
        if not self._accounts:
            self._accounts = [_Account(View(game, player.seat)) for player in game.players]
        if len(events) == self._counted:
            return
        news = events[self._counted :]
        for event in news:
            if event.kind == "corrected" and played and isinstance(played[1], dict):
                self._correct(load(played[1], events=False))  # as it was set: `game` may have moved on
            elif event.kind != "placed":  # most events, and nothing to count
                self._count(event)
        for event in news:
            if event.kind == "restarted":  # what its pot had won is lost
                self._make_agree(View(game, event.seat), game.rules.card.id, self.history.rounds[-1])
        self._counted = len(events)
        self._brews = [player.brew for player in game.players]

    def _count(self, event: Event) -> None:
        if event.kind in ("round", "over"):
            self._finish_round()
            self._reach_round(event.number)
            self._card = NO_CARD
        elif event.kind == "card":
            self._card = cast(Card, EFFECTS[event.source])
        elif event.seat >= 0 and self.history.rounds:
            row = self.history.rounds[-1].seats[event.seat]
            self._accounts[event.seat].count(event, row, self._card)
            if event.kind == "restarted" and len(self.history.rounds) > 1:  # round 1's came with the patient
                row.got.clear()

    def _finish_round(self) -> None:
        if not self.history.rounds:
            return
        summary = self.history.rounds[-1]
        summary.finished = True
        for row, account, brew in zip(summary.seats, self._accounts, self._brews, strict=True):
            row.pot = pot_of(brew, account.rats) if brew.drawn else None
            if row.pot and brew.exploded and not row.pot.cover and pays_both(brew, summary.number):
                row.pot = row.pot._replace(paid_by_house_rule=True)
            account.rats, account.brewed, account.owed_steps, account.owed_rolls = 0, False, [], []
            _split_last_payout(row, brew)

    def _reach_round(self, number: int) -> None:
        rounds = self.history.rounds
        while len(rounds) < number:
            if rounds:
                rounds[-1].finished = True
            rounds.append(RoundSummary(len(rounds) + 1, [SeatRound() for _ in self._accounts]))

    def _correct(self, game: Game) -> None:
        """A correction may set any figure, and the round."""
        rounds = self.history.rounds
        skipped = game.round > len(rounds)
        if skipped or game.over:
            self._finish_round()
        del rounds[max(1, game.round) :]
        self._reach_round(max(1, game.round))
        rounds[-1].finished = game.over
        # Friends tell their scores when a round is over, and so before the next one's brewing.
        between = not any([player.brew.drawn or player.brew.is_brewing() for player in game.order])
        for player, account in zip(game.players, self._accounts, strict=True):
            view = View(game, player.seat)
            earlier = len(rounds) > 1 and (skipped or (between and not player.followed))
            self._make_agree(view, CORRECTED if player.followed else REPORTED, rounds[-2 if earlier else -1])
            account.look(view)
            account.rats, account.brewed = player.rats, player.brew.drawn
        self._card = game.rules.card
        self._brews = [player.brew for player in game.players]

    def _make_agree(self, view: View, cause: str, summary: RoundSummary) -> None:
        """Put down to `cause` whatever the seat's figures differ by from those counted."""
        rows = [each.seats[view.seat] for each in self.history.rounds]
        row, rubies = summary.seats[view.seat], view.rubies - self._accounts[view.seat].first_rubies
        _add(row.points, cause, view.score - sum([sum(each.points.values()) for each in rows]))
        _add(row.rubies, cause, rubies - sum([sum(each.rubies.values()) for each in rows]))
        _add(row.droplet, cause, view.droplet - sum([sum(each.droplet.values()) for each in rows]))


def _split_last_payout(row: SeatRound, brew: Brew) -> None:
    """Round 9 pays a space's points and its coins as one sum. An explosion keeps only the larger part."""
    paid, points = row.points.pop("final_space", 0), TRACK[brew.space()].points
    if paid:
        both = pays_both(brew, LAST_ROUND)
        own = points if both or paid == points else 0
        _add(row.points, SPACE, own)
        _add(row.points, FINAL_COINS, paid - own)
        row.took = "" if both else "points" if own else "coins"
