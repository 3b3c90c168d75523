"""One seat against the table: what each way of ending the round does for its chance of winning."""

from __future__ import annotations

from math import exp, log, sqrt
from typing import Final

from quacks_engine.books.black import BlackReward
from quacks_engine.brew import Brew
from quacks_engine.cards.lasting import NeighbourExploded
from quacks_engine.chips import KNOWN_CHIPS
from quacks_engine.game import Game
from quacks_engine.player import Player
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.track import COINS, LAST_SPACE, POINTS, SPOON
from quacks_strategy.outline.coloured import coloured_in
from quacks_strategy.outline.habits import lay_usual_share
from quacks_strategy.payout.gains import BREWING, Tally, next_phase
from quacks_strategy.payout.last_round import LastRound
from quacks_strategy.payout.payout import NOT_ASKED, Payout
from quacks_strategy.payout.terms import beyond_terms
from quacks_strategy.rivals.blacks import LEVELS, Blacks
from quacks_strategy.rivals.forecast import forecast_of
from quacks_strategy.rivals.late_gains import late_gains
from quacks_strategy.rivals.stand_in import has_shopped, seated, yet_to_shop
from quacks_strategy.value.holdings import colours_to_come
from quacks_strategy.value.network import Network
from quacks_strategy.value.prices import worth_for

Value = tuple[float, float]  # the chance of winning, and the expected final score

POINT_MERIT: Final = 0.0004  # so that a game that is as good as won or lost is still played for points
_LAST_SHARPNESS: Final = 0.45  # log-odds for a point, where the last round is estimated and not counted out
_WHOLE_BREW: Final = 12.0  # spaces
_KNACK: Final = 0.04  # what judgement and chip actions add to a rival's forecast, for each space still to go
# The same in the last round, fitted to self-play: for each coloured chip to come, and its spread for the root of those.
_LAST_KNACK: Final = 0.3
_LAST_DOUBT: Final = 0.65
_SPACES_A_POINT: Final = 2.3  # in the last round
_URGENCY: Final = 7  # against a leader who has finished; less, the further it has yet to go
_EXACTLY_SEVEN: Final = 0.4  # the share of brews that end there
_NEVER: Final = 1e-12
_WORTH_A_PARDON: Final = 20  # coins on a rival's space


def merit(value: Value) -> float:
    return value[0] + POINT_MERIT * value[1]


def better_of(first: Value, second: Value) -> Value:
    return second if second[0] + POINT_MERIT * second[1] > first[0] + POINT_MERIT * first[1] else first


def stage_of(game: Game) -> int:
    """0 before the round's brewing, 1 during it and 2 after."""
    return int(game.phase >= BREWING) + int(game.phase > BREWING)


class Race:
    """`game` must be a copy.

    Without `rivals` their rounds are not worked out. That orders moves rightly if none bears on them.
    """

    def __init__(self, network: Network, game: Game, seat: int, rivals: bool = True) -> None:
        self.seat = seat
        self.round = round_ = max(game.round, 1)
        self.rules = game.rules
        self.content = game.content
        self._game = game
        self.players = seated(game, seat)
        seats = len(self.players)
        self._friends = len(game.order) < seats  # their part in the race for the die is never settled
        brewed = game.phase >= BREWING
        self.worth = worth_for(
            network, game, self.players, yet_to_shop(game, seat), seat, round_ + int(brewed)
        )
        self.tally = Tally(game, self.players, self.worth)
        self.forecasts = [forecast_of(player.brew, round_) for player in self.players]
        self.blacks = Blacks(seat, self.players, self.forecasts, self.tally.terms, self.worth)
        self._rivals = [other for other in range(seats) if other != seat and rivals]
        self._payouts = [self._payout_of(game, self.players[other]) for other in self._rivals]
        if self.worth.final and brewed:
            self._expect_a_chase(game)
        self._short_of = [self._reach(place) for place in range(len(self._rivals))]
        self.sharpness = _LAST_SHARPNESS if self.worth.final else self._sharpness(brewed)
        self._finishes: dict[object, LastRound] = {}
        asked = [
            effect.asks
            for effect in [*game.rules.books.values(), *game.rules.setup.standing]
            if effect.question
        ]
        self._watched = [question for question in asked if not isinstance(question, BlackReward)]
        self._die = self.worth.die * game.rules.card.rolls
        self._bar = 0.0  # the rating that has an even chance
        self._die_share = 0.0  # how much of a die that this seat wins would have gone to those who matter
        self._common = 0.0
        self._gift = 0.0
        self._link = network.link(round_, stage_of(game), seats, game.rules.expanded)
        if self.worth.final:
            self._finishes[()] = self._list_rivals()
        elif rivals:
            self._rate_rivals(game)
            self._calibrate()
        else:
            self._bar = self.worth.ratings[seat]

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
        if self.worth.final:
            finish = self._finishes[()] if payout.seat is None else self._finish(payout.seat)
            return finish.value(self.seat, payout, self.blacks.odds(self.seat, payout.blacks))
        score = self.worth.ratings[self.seat] + self._gain(payout, self.blacks.odds(self.seat, payout.blacks))
        edge = self.blacks.denial(payout.blacks) - (0.0 if payout.safe else self._gift)
        if payout.safe and (payout.racing or self._friends):
            level = ahead = 1.0
            for short_of in self._short_of:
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

    def _gain(self, payout: Payout, black_odds: list[float]) -> float:
        worth, terms = self.worth, self.tally.terms
        gain, rubies = payout.goods + worth.die * payout.rolls, payout.rubies
        if payout.unpaid:
            pay = (terms.full if payout.safe or payout.covered else terms.exploded)[payout.space]
            gain += pay.goods(worth)
            rubies += pay.rubies
            if payout.seat is not None:
                more, more_rubies = beyond_terms(payout, worth)
                gain += more
                rubies += more_rubies
        if not payout.spending:
            return gain + worth.holding(rubies, payout.flask) + worth.step * payout.steps
        return gain + self.spent(payout, rubies, black_odds)

    def spent(self, payout: Payout, rubies: int, black_odds: list[float]) -> float:
        """The best use of these rubies, of the payout's steps and of what its blacks may win."""
        worth, terms, gain = self.worth, self.tally.terms, 0.0
        for level in range(LEVELS):
            chance = black_odds[level]
            if chance > 0.0:
                more_rubies, steps = (
                    rubies + terms.black_rubies[level],
                    payout.steps + terms.black_steps[level],
                )
                gain += chance * worth.spending(more_rubies, steps, payout.tubes, payout.flask)
        return gain

    # The rivals

    def _payout_of(self, game: Game, player: Player) -> Payout:
        return self.as_it_stands(player.copy(player.supply.copy()), next_phase(game, player))

    def as_it_stands(self, twin: Player, phase: int) -> Payout:
        """The payout of a copy of a seat, which is used up, if its pot went no further."""
        brew = twin.brew
        if not brew.is_brewing():
            return self.tally.changed_payout(twin, phase)
        brew.steps.clear()
        brew.shown = ()
        if not self.rules.expanded:
            return self.tally.changed_payout(twin, phase)
        share = min(self.forecasts[twin.seat].coloured / max(coloured_in(brew), 1), 1.0)
        extra = self.to_come(brew, share)
        if brew.can_draw() and brew.white != NORMAL_LIMIT:
            extra += _EXACTLY_SEVEN * self.worth.holdings().essence
        spaces = sum([chip.value for chip in brew.all_held()]) + self.spendable(brew)
        payout = self.tally.changed_payout(twin, phase).moved(0 if brew.exploded else round(spaces))
        payout.goods += extra
        lay_usual_share(brew, share)  # for the witches who count the pot or the bag
        return payout

    def to_come(self, brew: Brew, share: float) -> float:
        """What only expansions give for the chips in the bag, if each is drawn with this chance."""
        worth = self.worth
        landing = sum([worth.landing[chip.index] * brew.bag[chip.index] for chip in KNOWN_CHIPS], 0.0)
        return share * landing + self.colours_to_come(brew, share)

    def colours_to_come(self, brew: Brew, share: float) -> float:
        """The worth of the essence for new colours."""
        return self.worth.holdings().essence * colours_to_come(brew, share)

    def spendable(self, brew: Brew) -> float:
        """The spaces that its essence may yet buy, which are fewer as the whites add up."""
        left = max(brew.limit - brew.white, 0) / brew.limit
        return left * self.worth.holdings().spendable(brew)

    def _expect_a_chase(self, game: Game) -> None:
        """Give each rival the forecast of one who draws on while behind and stops once ahead."""
        payouts = self._payouts.copy()
        payouts.insert(self.seat, self._payout_of(game, self.players[self.seat]))
        scores, spreads, gains = [], [], [0.0] * len(payouts)
        for seat, forecast in enumerate(self.forecasts):
            for points, rubies, chance in late_gains(self.tally, self.players[seat], forecast):
                gains[seat] += chance * (points + self.worth.ruby * rubies)
        for seat, forecast in enumerate(self.forecasts):
            score, whole = gains[seat], int(forecast.spaces)
            for spaces in (
                (whole - 1, whole, whole + 1, whole + 2) if whole else (0,)
            ):  # the pay rises by steps
                score += self._final_score(seat, payouts[seat].moved(spaces)) / (4 if whole else 1)
            scores.append(score)
            spreads.append(forecast.spaces)
        for other in self._rivals:
            brew = self.players[other].brew
            if brew.is_brewing():
                leader = max([(score, seat) for seat, score in enumerate(scores) if seat != other])[1]
                short = (
                    scores[leader] - gains[other] - self._final_score(other, payouts[other])
                ) * _SPACES_A_POINT
                urgency = max(_URGENCY - int(spreads[leader]), 2)
                self.forecasts[other] = forecast_of(brew, self.round, max(-20, min(int(short), 50)), urgency)

    def _final_score(self, seat: int, payout: Payout) -> float:
        return self.worth.ratings[seat] + self._gain(payout, self.blacks.odds(seat, payout.blacks))

    def _reach(self, place: int) -> list[float]:
        """By position, the chance that this rival explodes or ends short of it."""
        beyond = [0.0] * (SPOON + 1)
        start = self._payouts[place].position
        for chance, spaces, safe in self.forecasts[self._rivals[place]].ends:
            if safe:
                beyond[min(start + spaces, LAST_SPACE)] += chance
        left = 1.0
        for position in range(SPOON, -1, -1):
            left -= beyond[position]
            beyond[position] = left
        return beyond

    def _first_among_rivals(self, place: int, payout: Payout) -> float:
        if not (payout.safe and payout.racing):
            return 0.0
        chance = 1.0
        for other, short_of in enumerate(self._short_of):
            if other != place:
                chance *= short_of[payout.position + 1]
        return chance

    def _rival_blacks(self, place: int) -> list[float]:
        other, payout = self._rivals[place], self._payouts[place]
        if payout.blacks == NOT_ASKED and not payout.racing:
            return self.blacks.odds(other, NOT_ASKED)
        return self.blacks.forecast(other)

    def _ends(self, place: int) -> list[tuple[float, Payout]]:
        forecast = self.forecasts[self._rivals[place]]
        found = [(chance, self._end(place, spaces, safe)) for chance, spaces, safe in forecast.ends]
        if self._payouts[place].seat is not None and len(found) > 1:
            # What its own pot adds is dear to work out, and much the same at every end.
            usual = self._payouts[place].moved(int(forecast.spaces))
            for _, payout in found:
                usual.safe = payout.safe
                goods, rubies = beyond_terms(usual, self.worth)
                payout.goods, payout.rubies, payout.seat = payout.goods + goods, payout.rubies + rubies, None
        return found

    def _end(self, place: int, spaces: int, safe: bool) -> Payout:
        payout = self._payouts[place].moved(spaces)
        if payout.pardon >= 0.0 and not safe and COINS[payout.space] > _WORTH_A_PARDON:
            return payout.pardoned(True)
        payout.safe = safe or (payout.safe and self.players[self._rivals[place]].brew.exploded)
        return payout

    def _finish(self, seat: Player) -> LastRound:
        """The rivals' ends. Some rules pay them by how this seat ends, such as essence for its explosion."""
        table = self.tally.table_with(seat)
        key = tuple([asks.answer(table[other], table) for asks in self._watched for other in self._rivals])
        finish = self._finishes.get(key)
        if finish is None:
            before = self._payouts
            self.tally.players = table
            self._payouts = [self._payout_of(self._game, table[other]) for other in self._rivals]
            self.tally.players = self.players
            finish = self._finishes[key] = self._list_rivals()
            self._payouts = before
        return finish

    def _list_rivals(self) -> LastRound:
        finish = LastRound(self.worth, self.tally.terms, self.rules.card.rolls)
        for place, other in enumerate(self._rivals):
            forecast = self.forecasts[other]
            chips = min(forecast.coloured, (LAST_SPACE - self._payouts[place].position) / 2)
            gains = late_gains(self.tally, self.players[other], forecast)
            finish.add_rival(
                gains, self._rival_blacks(place), _LAST_KNACK * chips, _LAST_DOUBT * sqrt(max(chips, 0.0))
            )
            for chance, payout in self._ends(place):
                finish.add_end(other, payout, chance, self._first_among_rivals(place, payout))
        return finish

    def _rate_rivals(self, game: Game) -> None:
        worth = self.worth
        ratings, firsts = [], []
        shopped = has_shopped(game, self.players[self.seat])
        for place, other in enumerate(self._rivals):
            forecast, blacks = self.forecasts[other], self._rival_blacks(place)
            rating = worth.ratings[other] + _KNACK * forecast.spaces - worth.flask * forecast.flask
            first = 0.0
            for chance, payout in self._ends(place):
                rating += chance * self._gain(payout, blacks)
                if shopped and not self.players[other].followed:
                    rating -= chance * worth.coins(COINS[payout.space])  # its bag is a copy of one that has
                first += chance * self._first_among_rivals(place, payout)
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
