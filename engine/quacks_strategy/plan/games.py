"""A few quick games from here on, in which everyone shops by `master`'s prices. A plan is read off them."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import Final, NamedTuple

from quacks_engine import DRAW, STOP, Dealer, Game, Move, View, advance, buy, choose, spend_rubies
from quacks_engine.effect import Effect
from quacks_engine.patients.essence import PatientPick
from quacks_engine.patients.patient import PATIENT
from quacks_engine.phases import PHASE_NUMBERS
from quacks_engine.rewards import NOTHING, Option, Reward
from quacks_engine.shop import RUBY_PRICE, baskets
from quacks_engine.supply import LAST_ROUND
from quacks_engine.witches.witch import Witch
from quacks_strategy.outline.habits import placing, usual
from quacks_strategy.rivals.stand_in import has_shopped, seated
from quacks_strategy.rivals.win_chance import Race
from quacks_strategy.search.analysis import GLANCE, analyze
from quacks_strategy.value.network import shipped
from quacks_strategy.value.prices import Worth

_SEATS_PLAYED: Final = 16  # over all the games
_RISKS: Final = (0.0, 0.5, 0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15)  # by round, only to fill the pots


class Visit(NamedTuple):
    """A seat at the shop, and its prices."""

    view: View
    worth: Worth


class Opening(NamedTuple):
    """A moment at which a witch could have been called."""

    view: View
    option: Option


class Seen:
    """The decisions of the seats that the plan is for. Each view is of a copy of its game."""

    def __init__(self) -> None:
        self.visits: list[Visit] = []
        self.openings: dict[Witch, list[Opening]] = {}


def prices_for(game: Game, seat: int) -> Worth:
    return Race(shipped(), game, seat).worth


def round_ahead(view: View) -> Game:
    """The table at the start of the round whose shopping is to come, yet to be run. Friends become stand-ins."""
    game = view.game()
    shopped = has_shopped(game, game.players[view.seat]) and game.round < LAST_ROUND
    replayed = game.phase > 0 and not shopped
    if game.round:
        game.players = seated(game, view.seat)
    for player in game.players:
        player.collect()
        player.followed, player.coins, player.steps = True, 0, []
    game.steps.clear()
    game.begin_round(max(game.round + shopped, 1), game.first)
    if replayed:  # its card and its extra white have been had
        game.phase = PHASE_NUMBERS["rats"]
    if len(_patients(game.rules.setup.drawn)) < game.content.lots.get(PATIENT, 0):
        game.set_drawn([*game.rules.setup.drawn, *game.content.pool(PATIENT)])  # any might be on offer
    return game


def _patients(effects: Sequence[Effect]) -> list[Effect]:
    return [effect for effect in effects if effect.kind == PATIENT]


def ranked_patients(start: Game, seat: int) -> list[Effect]:
    """Those on offer, best first, unless the seat has picked."""
    if not _patients(start.rules.setup.drawn):
        return []
    game = start.copy(history=False)
    game.seat_from(seat)
    game.run()
    view = View(game, seat)
    if not isinstance(view.source, PatientPick):
        return []
    return [game.content.effects[rating.move.option] for rating in analyze(view, GLANCE)]


def witches_left(view: View) -> list[Witch]:
    brew = view.brew()
    return [w for w in view.drawn if isinstance(w, Witch) and not w.for_one_round and w.can_call(brew)]


def play_on(start: Game, seat: int | None, patient: Effect | None) -> Seen:
    """Without a seat, every seat's decisions count. Those who have yet to pick take `patient`."""
    seen, seats = Seen(), len(start.players)
    saves = bool(witches_left(View(start, seat or 0)))
    for number in range(ceil(_SEATS_PLAYED / seats) + (seat is not None)):
        bots = [_Shopper(seen if seat in (None, other) else Seen(), patient, saves) for other in range(seats)]
        game = start.copy(history=False)
        game.run()
        advance(game, Dealer(f"plan/{number}"), bots)
    return seen


class _Shopper:
    """Calls no witch, so that every moment for one is seen. One that `saves` may keep rubies for her."""

    def __init__(self, seen: Seen, patient: Effect | None, saves: bool) -> None:
        self._saves = saves
        self._seen = seen
        self._patient = patient
        self._worth: Worth | None = None
        self._noted: dict[tuple[Witch, int], int] = {}  # where each round's opening is listed

    def choose(self, view: View) -> Move:
        if view.kind == "brew":
            return self._brew(view)
        self._note_witches(view)
        if view.kind == "buy":
            return self._buy(view)
        if view.kind == "rubies":
            worth = self._worth
            if self._saves and worth and worth.holding(RUBY_PRICE, True) > worth.of(Reward(droplet=1)):
                return spend_rubies()
            spending = [move for move in view.legal_moves() if move.kind == "rubies"]
            return max(spending, key=lambda move: (move.tubes + move.droplet, move.tubes, move.flask))
        options = [option for option in view.options if not _witch_called(view, option)]
        if isinstance(view.source, PatientPick) and self._patient:
            return choose(self._patient.id)
        if view.step != "choice" or all([option.reward == NOTHING for option in options]):
            return choose(usual(options, view.brew()))
        worth = self._worth or prices_for(view.game(), view.seat)
        return choose(max(options, key=lambda option: worth.of(option.reward)).id)

    def _brew(self, view: View) -> Move:
        if view.can_draw and (view.explode_chance <= _RISKS[view.round] or not view.can_stop):
            return DRAW
        waiting = placing(view.brew())
        if waiting is not None:
            return choose(waiting.id)
        if view.can_draw:
            self._note_witches(view)
        return STOP if view.can_stop else view.legal_moves()[0]

    def _buy(self, view: View) -> Move:
        worth = self._worth = prices_for(view.game(), view.seat)
        if view.phase == "shopping" and view.round < LAST_ROUND:
            self._seen.visits.append(Visit(View(view.game(), view.seat), worth))
        allowed = [basket for basket in baskets(view.prices, view.coins) if len(basket) <= view.most_chips]
        return buy(*max(allowed, key=lambda basket: sum([worth.gained[chip.index] for chip in basket])))

    def _note_witches(self, view: View) -> None:
        for option in [*view.options, *view.optional] if view.expanded else []:
            witch = _witch_called(view, option)
            if witch is None or witch.for_one_round:
                continue
            # The round's last, since until then waiting a moment is just as good as calling.
            listed = self._seen.openings.setdefault(witch, [])
            place = self._noted.setdefault((witch, view.round), len(listed))
            listed[place : place + 1] = [Opening(View(view.game(), view.seat), option)]


def _witch_called(view: View, option: Option) -> Witch | None:
    return next((each for each in view.drawn if isinstance(each, Witch) and each.pool == option.id), None)
