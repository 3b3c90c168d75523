"""Ratings of moves, positions and outcomes of chance, from one seat's view. `master` plays the first."""

from __future__ import annotations

from typing import Final, NamedTuple

from quacks_engine import resolver
from quacks_engine.brew import Brew
from quacks_engine.chips import BLACK
from quacks_engine.game import Game
from quacks_engine.moves import DRAW, Move
from quacks_engine.player import Player
from quacks_engine.steps.brewing import AWAY
from quacks_engine.steps.step import CHANCE, Outcome
from quacks_engine.view import PlayerView, View
from quacks_strategy.payout.payout import Payout
from quacks_strategy.payout.phases import BREWING, DIE_RACE, brews_on, next_phase
from quacks_strategy.rivals.win_chance import Race, Value, merit
from quacks_strategy.search.continuations import after
from quacks_strategy.search.expectimax import Search
from quacks_strategy.value.network import Network, shipped

# Budgets, in nodes.
GLANCE: Final = 0  # one draw, then the horizon
ADVICE: Final = 1500


class Estimate(NamedTuple):
    """How a seat stands. A shared win is divided among the winners."""

    win_chance: float
    expected_score: float


class Branch(NamedTuple):
    """How a seat stands after one outcome of chance."""

    outcome: Outcome
    chance: float
    win_chance: float
    expected_score: float


class Rating(NamedTuple):
    """How a seat stands after a move, if it plays on well.

    `merit` orders the moves: the chance of winning, plus a trifle for each point. `exact` says that every
    line of this round's brew was followed to its end; later rounds and rivals who are still brewing are
    estimated all the same. `certain` says that nothing at all was estimated.
    """

    move: Move
    win_chance: float
    expected_score: float
    merit: float
    exact: bool
    certain: bool
    branches: tuple[Branch, ...] = ()  # of a draw: the chips that it may bring


def analyze(
    view: View, budget: int = ADVICE, network: Network | None = None, clear: float = 0.0
) -> list[Rating]:
    """A rating for every legal move, best first. With no decision open, there are none.

    With `clear`, moves that trail by that many points are searched no deeper, unless all can be counted out.
    """
    moves = view.legal_moves()
    if not moves:
        return []
    game = view.game()
    if budget and _is_away(game.players[view.seat]):
        return _ratings_away(game, view.seat, budget, network or shipped())
    race = Race(network or shipped(), game, view.seat)
    certain = _is_counted_out(race, game)
    if certain and clear:
        budget, clear = max(budget, ADVICE), 0.0
    values, exact, drawn = rate(race, game, moves, budget, clear)
    ratings = []
    for place, move in enumerate(moves):
        win, score = race.reported(values[place])
        worth = merit(values[place])
        chips = _branches(race, game.players[view.seat].brew, drawn) if move is DRAW else []
        ratings.append(Rating(move, win, score, worth, exact[place], exact[place] and certain, tuple(chips)))
    if view.step == "brew_choice" and view.expanded:  # of equals, the one that changes least
        ratings.reverse()
    return sorted(ratings, key=lambda rating: -rating.merit)


def rate(
    race: Race, game: Game, moves: list[Move], budget: int, clear: float = 0.0
) -> tuple[list[Value], list[bool], list[Value]]:
    """The value of each move, whether it was searched to the end of the brew, and the value of each chip drawn."""
    player = game.players[race.seat]
    phase = next_phase(game, player)
    if player.brew.steps and player.brew.steps[-1] is not AWAY:
        search = Search(race, player.brew, phase)
        found = search.values([after(player.brew, move) for move in moves], budget, clear)
        return found, search.exact, search.drawn
    values = []
    shopping = moves[0].kind == "buy" and not race.worth.final
    extras = race.worth.together([move.chips for move in moves]) if shopping else [0.0] * len(moves)
    for move, extra in zip(moves, extras, strict=True):
        twin = player.copy(player.supply.copy())
        resolver.play(twin, move)
        payout = _payout(race, twin, phase)
        payout.goods += extra
        values.append(race.value(payout))
    return values, [game.phase > BREWING] * len(moves), []


def _payout(race: Race, twin: Player, phase: int) -> Payout:
    """Of a seat with a step of its own. That can come in the middle of a brew, which is then only forecast."""
    spaces = int(race.forecasts[twin.seat].spaces) if twin.brew.is_brewing() else 0
    return race.field.as_it_stands(twin, phase).moved(spaces)


def evaluate(view: View, budget: int = GLANCE, network: Network | None = None) -> Estimate:
    """How the seat stands at any moment, from before the first lot to after the end."""
    return _evaluate(view.game(), view.seat, budget, network or shipped())


def draw_branches(view: View, budget: int = ADVICE, network: Network | None = None) -> list[Branch]:
    """What each chip would do if the seat drew now. Empty unless it may draw, or is drawing."""
    game = view.game()
    player = game.players[view.seat]
    brew = after(player.brew, DRAW) if DRAW in player.brew.moves() else player.brew
    if not brew.is_brewing() or brew.steps[-1].kind != CHANCE:
        return []
    brews = []
    for chip, _ in brew.outcomes():
        twin = brew.copy()
        twin.deal(chip)
        brews.append(twin)
    race = Race(network or shipped(), game, view.seat)
    values = Search(race, player.brew, game.content.next_phase[BREWING]).values(brews, budget)
    return _branches(race, brew, values)


def branches(view: View, seat: int, budget: int = GLANCE, network: Network | None = None) -> list[Branch]:
    """How the view's seat stands after each outcome of the chance step of `seat`, or of `TABLE`.

    The luck of an outcome is its value less `mean` of them all. Empty if that seat has no chance step.
    """
    game = view.game()
    own = game.players[view.seat]
    if seat == view.seat and game.outcomes(seat) and own.brew.is_brewing() and not own.steps:
        return draw_branches(view, budget, network)
    return _after_each(game, seat, view.seat, budget, network or shipped())


def _after_each(game: Game, seat: int, asker: int, budget: int, network: Network) -> list[Branch]:
    outcomes = game.outcomes(seat)
    total = sum([weight for _, weight in outcomes])
    found = []
    for outcome, weight in outcomes:
        twin = game.copy(history=False)
        twin.deal(seat, outcome)
        win, score = _evaluate(twin, asker, budget // len(outcomes), network)
        found.append(Branch(outcome, weight / total, win, score))
    return found


def mean(found: list[Branch]) -> Estimate:
    """How the seat stands just before the chance step that has these outcomes."""
    win = score = 0.0
    for branch in found:
        win += branch.chance * branch.win_chance
        score += branch.chance * branch.expected_score
    return Estimate(win, score)


def _evaluate(game: Game, seat: int, budget: int, network: Network) -> Estimate:
    if game.over:
        winners = game.winners()
        return Estimate(1 / len(winners) if seat in winners else 0.0, float(game.players[seat].score))
    if _is_away(game.players[seat]):
        if game.outcomes(seat):
            return mean(_after_each(game, seat, seat, budget, network))
        if game.legal_moves(seat):
            best = _ratings_away(game, seat, budget, network)[0]
            return Estimate(best.win_chance, best.expected_score)
    race = Race(network, game, seat)
    player, phase = race.players[seat], next_phase(game, game.players[seat])
    if game.phase >= BREWING and phase <= DIE_RACE and not player.steps:
        brew = PlayerView(player).brew()
        value = Search(race, brew, max(phase, game.content.next_phase[BREWING])).values([brew], budget)[0]
    else:
        value = race.value(_payout(race, player.copy(player.supply.copy()), phase))
    win, score = race.reported(value)
    return Estimate(win, score)


def _is_away(player: Player) -> bool:
    """Whether a step of the seat's own, such as a roll, has come in the middle of its brew."""
    return player.brew.is_brewing() and player.brew.steps[-1] is AWAY


def _ratings_away(game: Game, seat: int, budget: int, network: Network) -> list[Rating]:
    """Best first, with the rest of the brew searched. `rate` only forecasts it, which is enough to choose by."""
    moves, ratings = game.legal_moves(seat), []
    for move in moves:
        twin = game.copy(history=False)
        twin.play(seat, move)
        win, score = _evaluate(twin, seat, budget // len(moves), network)
        ratings.append(Rating(move, win, score, merit((win, score)), False, False))
    return sorted(ratings, key=lambda rating: -rating.merit)


def _is_counted_out(race: Race, game: Game) -> bool:
    """Whether this is the last round, and no rival has a draw or a real choice left."""
    rules = game.rules
    if not race.worth.final or rules.test_tubes or rules.ask_every_action or rules.expanded:
        return False
    for player in game.players:
        if player.seat != race.seat:
            brew = player.brew
            if not player.followed or brew.steps or brew.count(BLACK) or brews_on(player):
                return False
    return True


def _branches(race: Race, brew: Brew, values: list[Value]) -> list[Branch]:
    found = []
    for place, (chip, count) in enumerate(brew.outcomes()):
        win, score = race.reported(values[place])
        found.append(Branch(chip, count / (brew.size - len(brew.shown)), win, score))
    return found
