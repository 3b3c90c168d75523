"""Where the pots at a table may end, and what each end would pay a rival."""

from __future__ import annotations

from math import sqrt
from typing import Final

from quacks_engine.books.black import BlackReward
from quacks_engine.chips import KNOWN_CHIPS
from quacks_engine.game import Game
from quacks_engine.player import Player
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.track import COINS, LAST_SPACE, SPOON
from quacks_strategy.outline.coloured import coloured_in
from quacks_strategy.outline.habits import lay_usual_share
from quacks_strategy.payout.last_round import LastRound
from quacks_strategy.payout.payout import NOT_ASKED, Payout
from quacks_strategy.payout.phases import next_phase
from quacks_strategy.payout.tally import Tally
from quacks_strategy.payout.terms import beyond_terms
from quacks_strategy.rivals.blacks import Blacks
from quacks_strategy.rivals.forecast import Forecast, forecast_of
from quacks_strategy.rivals.late_gains import late_gains

# What a rival's forecast leaves out in the last round, fitted to self-play: points for each coloured chip to come,
# and their spread for the root of those.
_LAST_KNACK: Final = 0.3
_LAST_DOUBT: Final = 0.65
_SPACES_A_POINT: Final = 2.3  # in the last round
_URGENCY: Final = 7  # against a leader who has finished; less, the further it has yet to go
_EXACTLY_SEVEN: Final = 0.4  # the share of brews that end there
_WORTH_A_PARDON: Final = 20  # coins on a rival's space


class Field:
    """As one seat sees it. A `place` is an index into `rivals`, the seats whose rounds are worked out."""

    def __init__(self, game: Game, seat: int, tally: Tally, rivals: list[int]) -> None:
        self._game = game
        self._seat = seat
        self._tally = tally
        self._worth = tally.worth
        self._players = tally.players
        self.rivals = rivals
        self.forecasts = [self._forecast(player, 0, 0) for player in tally.players]
        self.blacks = Blacks(seat, tally.players, self.forecasts, tally.terms, tally.worth)
        self._payouts = [self._payout_of(tally.players[other]) for other in rivals]
        if tally.worth.final:
            self._expect_a_chase()
        self.short_of = [self._reach(place) for place in range(len(rivals))]
        effects = [*game.rules.books.values(), *game.rules.setup.standing]
        asked = [effect.asks for effect in effects if effect.question]
        self._watched = [question for question in asked if not isinstance(question, BlackReward)]
        self._finishes: dict[object, LastRound] = {}  # by the answers to those questions
        if tally.worth.final:
            self._finishes[()] = self._list_rivals()

    def _forecast(self, player: Player, short: int, urgency: int) -> Forecast:
        forecast = forecast_of(player.brew, self._tally.round, short, urgency)
        return forecast.if_safe() if player.brew.drawn and not player.followed else forecast

    def _payout_of(self, player: Player) -> Payout:
        return self.as_it_stands(player.copy(player.supply.copy()), next_phase(self._game, player))

    def as_it_stands(self, twin: Player, phase: int) -> Payout:
        """The payout of a copy of a seat, which is used up, if its pot went no further."""
        brew = twin.brew
        if not brew.is_brewing():
            return self._tally.changed_payout(twin, phase)
        brew.steps.clear()
        brew.shown = ()
        if not self._game.rules.expanded:
            return self._tally.changed_payout(twin, phase)
        share = min(self.forecasts[twin.seat].coloured / max(coloured_in(brew), 1), 1.0)
        holdings = self._worth.holdings()
        landing = sum([self._worth.landing[chip.index] * brew.bag[chip.index] for chip in KNOWN_CHIPS], 0.0)
        extra = share * landing + holdings.colours_to_come(brew, share)
        if brew.can_draw() and brew.white != NORMAL_LIMIT:
            extra += _EXACTLY_SEVEN * holdings.essence
        spaces = sum([chip.value for chip in brew.all_held()]) + holdings.spendable(brew)
        payout = self._tally.changed_payout(twin, phase).moved(0 if brew.exploded else round(spaces))
        payout.goods += extra
        lay_usual_share(brew, share)  # for the witches who count the pot or the bag
        return payout

    def _expect_a_chase(self) -> None:
        """Give each rival the forecast of one who draws on while behind and stops once ahead."""
        payouts = self._payouts.copy()
        payouts.insert(self._seat, self._payout_of(self._players[self._seat]))
        scores, gains = [], [0.0] * len(payouts)
        for seat, forecast in enumerate(self.forecasts):
            for points, rubies, chance in late_gains(self._tally, self._players[seat], forecast):
                gains[seat] += chance * (points + self._worth.ruby * rubies)
        for seat, forecast in enumerate(self.forecasts):
            score, whole = gains[seat], int(forecast.spaces)
            around = [whole - 1, whole, whole + 1, whole + 2] if whole else [0]  # the pay rises by steps
            for spaces in around:
                score += self._final_score(seat, payouts[seat].moved(spaces)) / len(around)
            scores.append(score)
        to_go = [forecast.spaces for forecast in self.forecasts]
        for other in self.rivals:
            brew = self._players[other].brew
            if brew.is_brewing():
                leader = max([(score, seat) for seat, score in enumerate(scores) if seat != other])[1]
                behind = scores[leader] - gains[other] - self._final_score(other, payouts[other])
                short = max(-20, min(int(behind * _SPACES_A_POINT), 50))
                urgency = max(_URGENCY - int(to_go[leader]), 2)
                self.forecasts[other] = self._forecast(self._players[other], short, urgency)

    def _final_score(self, seat: int, payout: Payout) -> float:
        return self._worth.ratings[seat] + self._tally.gain(payout, self.blacks.odds(seat, payout.blacks))

    def _reach(self, place: int) -> list[float]:
        """By position, the chance that this rival explodes or ends short of it."""
        beyond = [0.0] * (SPOON + 1)
        start = self._payouts[place].position
        for chance, spaces, safe in self.forecasts[self.rivals[place]].ends:
            if safe:
                beyond[min(start + spaces, LAST_SPACE)] += chance
        left = 1.0
        for position in range(SPOON, -1, -1):
            left -= beyond[position]
            beyond[position] = left
        return beyond

    def first_among_rivals(self, place: int, payout: Payout) -> float:
        """The chance that no other rival keeps the die from this end."""
        if not (payout.safe and payout.racing):
            return 0.0
        chance = 1.0
        for other, short_of in enumerate(self.short_of):
            if other != place:
                chance *= short_of[payout.position + 1]
        return chance

    def black_odds(self, place: int) -> list[float]:
        other, payout = self.rivals[place], self._payouts[place]
        if payout.blacks == NOT_ASKED and not payout.racing:
            return self.blacks.odds(other, NOT_ASKED)
        return self.blacks.forecast(other)

    def ends(self, place: int) -> list[tuple[float, Payout]]:
        """The ways for this rival to finish, nearest first, with their chances."""
        forecast = self.forecasts[self.rivals[place]]
        found = [(chance, self._end(place, spaces, safe)) for chance, spaces, safe in forecast.ends]
        if self._payouts[place].seat is not None and len(found) > 1:
            # What its own pot adds is dear to work out, and much the same at every end.
            usual = self._payouts[place].moved(int(forecast.spaces))
            for _, payout in found:
                usual.safe = payout.safe
                goods, rubies = beyond_terms(usual, self._worth)
                payout.goods, payout.rubies, payout.seat = payout.goods + goods, payout.rubies + rubies, None
        return found

    def _end(self, place: int, spaces: int, safe: bool) -> Payout:
        payout = self._payouts[place].moved(spaces)
        if payout.pardon >= 0.0 and not safe and COINS[payout.space] > _WORTH_A_PARDON:
            return payout.pardoned(True)
        payout.safe = safe or (payout.safe and self._players[self.rivals[place]].brew.exploded)
        return payout

    def last_round(self, seat: Player | None) -> LastRound:
        """The rivals' final scores. Some rules pay them by how this seat ends, such as essence for its explosion."""
        if seat is None:
            return self._finishes[()]
        table = self._tally.table_with(seat)
        key = tuple([asks.answer(table[other], table) for asks in self._watched for other in self.rivals])
        finish = self._finishes.get(key)
        if finish is None:
            before = self._payouts
            self._tally.players = table
            self._payouts = [self._payout_of(table[other]) for other in self.rivals]
            self._tally.players = self._players
            finish = self._finishes[key] = self._list_rivals()
            self._payouts = before
        return finish

    def _list_rivals(self) -> LastRound:
        finish = LastRound(self._worth, self._tally.terms, self._game.rules.card.rolls)
        for place, other in enumerate(self.rivals):
            forecast = self.forecasts[other]
            chips = min(forecast.coloured, (LAST_SPACE - self._payouts[place].position) / 2)
            gains = late_gains(self._tally, self._players[other], forecast)
            finish.add_rival(
                gains, self.black_odds(place), _LAST_KNACK * chips, _LAST_DOUBT * sqrt(max(chips, 0.0))
            )
            for chance, payout in self.ends(place):
                finish.add_end(other, payout, chance, self.first_among_rivals(place, payout))
        return finish
