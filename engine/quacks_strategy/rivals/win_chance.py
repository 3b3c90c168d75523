"""One seat against the table: what each way of ending the round does for its chance of winning."""

from __future__ import annotations

from math import exp, log, sqrt
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.cards.lasting import NeighbourExploded
from quacks_engine.game import Game
from quacks_engine.player import Player
from quacks_engine.track import COINS, POINTS
from quacks_strategy.payout.payout import Payout
from quacks_strategy.payout.phases import BREWING, stage_of
from quacks_strategy.payout.tally import Tally
from quacks_strategy.rivals.field import Field
from quacks_strategy.rivals.stand_in import seated, yet_to_shop
from quacks_strategy.value.network import Network
from quacks_strategy.value.prices import worth_for

Value = tuple[float, float]  # the chance of winning, and the expected final score

POINT_MERIT: Final = 0.0004  # so that a game that is as good as won or lost is still played for points
_LAST_SHARPNESS: Final = 0.45  # log-odds for a point, where the last round is estimated and not counted out
_WHOLE_BREW: Final = 12.0  # spaces
_KNACK: Final = 0.04  # what judgement and chip actions add to a rival's forecast, for each space still to go
_NEVER: Final = 1e-12


def merit(value: Value) -> float:
    return value[0] + POINT_MERIT * value[1]


def better_of(first: Value, second: Value) -> Value:
    return second if second[0] + POINT_MERIT * second[1] > first[0] + POINT_MERIT * first[1] else first


class Race:
    """`game` must be a copy.

    Without `rivals` their rounds are not worked out. That orders moves rightly if none bears on them.
    """

    def __init__(self, network: Network, game: Game, seat: int, rivals: bool = True) -> None:
        self.seat = seat
        self.round = round_ = max(game.round, 1)
        self.rules = game.rules
        self.content = game.content
        self.players = seated(game, seat)
        seats = len(self.players)
        self._friends = len(game.order) < seats  # their part in the race for the die is never settled
        brewed = game.phase >= BREWING
        to_shop = yet_to_shop(game, seat)
        self.worth = worth_for(network, game, self.players, to_shop, seat, round_ + int(brewed))
        self.tally = Tally(game, self.players, self.worth)
        self._rivals = [other for other in range(seats) if other != seat and rivals]
        self.field = Field(game, seat, self.tally, self._rivals)
        self.forecasts = self.field.forecasts
        self.blacks = self.field.blacks
        self.sharpness = _LAST_SHARPNESS if self.worth.final else self._sharpness(brewed)
        self._die = self.worth.die * game.rules.card.rolls
        self._bar = self.worth.ratings[seat]  # the rating that has an even chance
        self._die_share = 0.0  # how much of a die that this seat wins would have gone to those who matter
        self._common = 0.0  # points that every seat gets, and so move no chance
        self._gift = 0.0  # what this seat's explosion gives its rivals
        stage = stage_of(game)
        if any([not player.followed and player.brew.is_brewing() for player in self.players]):
            stage = min(stage, 1)  # a friend's pot is only forecast, as every pot is while brewing
        self._link = network.link(round_, stage, seats, game.rules.expanded)
        if rivals and not self.worth.final:
            self._rate_rivals(game, to_shop)
            self._calibrate()

    def holder(self, brew: Brew) -> Player:
        """This seat, holding another brew."""
        own = self.players[self.seat]
        player = Player(own.seat, own.name, True, brew, own.supply)
        player.score = own.score
        player.rubies = own.rubies
        player.droplet = own.droplet
        player.tubes = own.tubes
        player.rats = own.rats
        return player

    def payout(self, brew: Brew, phase: int) -> Payout:
        """What this seat gets with this finished brew, which is used up."""
        return self.tally.payout(self.holder(brew), phase)

    def value(self, payout: Payout) -> Value:
        if payout.pardon >= 0.0 and not payout.safe:
            return max(self.value(payout.pardoned(False)), self.value(payout.pardoned(True)), key=merit)
        black_odds = self.blacks.odds(self.seat, payout.blacks)
        if self.worth.final:
            return self.field.last_round(payout.seat).value(self.seat, payout, black_odds)
        score = self.worth.ratings[self.seat] + self.tally.gain(payout, black_odds)
        edge = self.blacks.denial(payout.blacks) - (0.0 if payout.safe else self._gift)
        if payout.safe and (payout.racing or self._friends):
            level = ahead = 1.0
            for short_of in self.field.short_of:
                level *= short_of[payout.position + 1]
                ahead *= short_of[payout.position]
            score += self._die * level if payout.racing else 0.0
            edge += self._die * self._die_share * ahead
        odds = self.sharpness * (score + edge - self._bar)
        return 1.0 / (1.0 + exp(-max(odds, -50.0))), score + self._common

    def reported(self, value: Value) -> Value:
        """As it comes true. In the last round rivals answer this pot, which the search leaves out."""
        win = min(max(value[0], 0.0), 1.0)
        if self.worth.final and 0.0 < win < 1.0 and any([self.forecasts[at].spaces for at in self._rivals]):
            win = 1.0 / (1.0 + exp(self._link[0] * log((1.0 - win) / max(win, _NEVER)) - self._link[1]))
        return win, value[1]

    def in_doubt(self, values: list[Value], points: float) -> list[int]:
        """The places of those within this many points of the best, at what a point is worth to it."""
        merits = [merit(value) for value in values]
        best = max(merits)
        chance = min(max(values[merits.index(best)][0], 0.0), 1.0)
        least = best - points * (self.sharpness * chance * (1.0 - chance) + POINT_MERIT)
        return [place for place in range(len(merits)) if merits[place] >= least]

    def _rate_rivals(self, game: Game, to_shop: list[bool]) -> None:
        worth = self.worth
        ratings, firsts = [], []
        for place, other in enumerate(self._rivals):
            forecast, blacks = self.forecasts[other], self.field.black_odds(place)
            rating = worth.ratings[other] + _KNACK * forecast.spaces - worth.flask * forecast.flask
            first = 0.0
            for chance, payout in self.field.ends(place):
                rating += chance * self.tally.gain(payout, blacks)
                if payout.unpaid and not to_shop[other]:  # a friend whose bag holds the purchase
                    rating -= chance * worth.coins(COINS[payout.space])
                first += chance * self.field.first_among_rivals(place, payout)
                if payout.unpaid:
                    # A point is priced net of rats, but points that everyone scores bring no rats.
                    self._common += chance * POINTS[payout.space] * (1.0 - worth.point) / len(self._rivals)
            ratings.append(rating + self._die * first)
            firsts.append(first)
        best, total = max(ratings), 0.0
        for place, rating in enumerate(ratings):
            share = exp(self.sharpness * (rating - best))
            total += share
            self._die_share += share * firsts[place]
        self._die_share /= total
        self._bar = best + log(total) / self.sharpness
        if isinstance(game.rules.card.asks, NeighbourExploded) and game.phase == BREWING:
            gifts = game.rules.card.options(self.players[self.seat], 0)
            self._gift = max([0.0] + [worth.of(gift.reward) for gift in gifts]) / len(self._rivals)
        if game.rules.expanded and game.phase == BREWING:
            essence = worth.holdings().essence
            self._gift += essence * min(2, len(self._rivals)) / len(self._rivals)

    def _calibrate(self) -> None:
        factor, term, points = self._link
        self.sharpness *= factor
        self._bar -= term / self.sharpness
        self._common += points

    def _sharpness(self, brewed: bool) -> float:
        now = self.worth.fold.sharpness[self.round]
        if not brewed:
            return now
        later = self.worth.fold.sharpness[self.round + 1]
        # This seat's luck is searched. The rivals' is half of what the round has yet to add.
        left = 0.0
        for other in self._rivals:
            left += min(self.forecasts[other].spaces / _WHOLE_BREW, 1.0) / len(self._rivals)
        return 1.0 / sqrt((1.0 - left / 2) / (later * later) + left / 2 / (now * now))
