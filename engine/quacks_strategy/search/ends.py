"""What the outline of a brew can end in, and what its coloured chips win on the way, found by trying them."""

from __future__ import annotations

from math import exp
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import BLACK1, GREEN, KNOWN_CHIPS, PURPLE1, WHITE2, Chip
from quacks_engine.rule import NORMAL_LIMIT
from quacks_strategy.outline.coloured import COLOURED, DRAWN, coloured_in, landings_of, winnings_of
from quacks_strategy.outline.habits import lay_usual_share
from quacks_strategy.payout.payout import Payout
from quacks_strategy.payout.phases import BREWING
from quacks_strategy.payout.terms import beyond_terms
from quacks_strategy.rivals.win_chance import Race, Value

# How a pot ends.
STOPPED: Final = 0
SEVEN: Final = 1  # stopped with whites of exactly seven, which some rules reward
EXPLODED: Final = 2
COVERED: Final = 3  # exploded, and paid in full all the same
FATES: Final = 4

_COUNTED: Final = [BLACK1, PURPLE1]  # step B pays for them wherever they lie


def raised(chance: float, odds: float) -> float:
    """The chance, with its odds multiplied by so much."""
    return chance * odds / (1.0 - chance + chance * odds)


class Ends:
    def __init__(self, race: Race, root: Brew) -> None:
        self._race = race
        self._root = root
        self._payouts = [self._payout(root, None, fate, False) for fate in (STOPPED, SEVEN, EXPLODED)]
        self._payouts.append(self._payouts[EXPLODED].moved(0))
        self._payouts[COVERED].covered = True
        self._base = self._extras(self._payouts[STOPPED])
        self.called = self._witches(self._payouts[STOPPED])  # what calling witches adds at the root
        self._essence = race.worth.holdings().essence
        self.bonuses = [0.0] * len(KNOWN_CHIPS)  # what each chip wins as it lands and in step B
        self.partings = [0.0] * len(KNOWN_CHIPS)  # and besides, if it is among the last two
        self._winnings, self.landings = winnings_of(root.rules), landings_of(root.rules)
        self._try_chips(root)
        self.bonus = self.mean_bonus(root)
        self.parting = 0.0  # what the ends take the last two to bring
        for chip in COLOURED:
            self.parting += self.partings[chip.index] * root.bag[chip.index] / max(root.size, 1)
        self._parting_odds = exp(race.sharpness * self.parting)
        # Odds are a poor stand-in for many points, so the ends get those to be expected and the odds only the rest.
        self._ahead = round(self.bonus * race.forecasts[race.seat].coloured) if root.rules.expanded else 0

    def _try_chips(self, root: Brew) -> None:
        worth, winnings = self._race.worth, self._winnings
        # Some books pay by what else is in the pot, so the chips are tried in one that has its usual share.
        pot, base = root.copy(), self._base
        share = min(self._race.forecasts[self._race.seat].coloured / max(coloured_in(root), 1), DRAWN)
        if lay_usual_share(pot, share, _COUNTED):
            base = self._extras(self._payout(pot, None, STOPPED, False))
            if pot.count(GREEN) > root.count(GREEN):
                self._payouts[SEVEN].space = self._payout(pot, None, SEVEN, False).space
        witches = 0.0
        if self.called:
            later = self._payout(root, None, STOPPED, False)
            laid = lay_usual_share(later.seat.brew, DRAWN) if later.seat else 0
            witches = (self._witches(later) - self.called) / max(laid, 1)
        owned, placed = root.owned(), pot.colours()
        for chip in COLOURED:
            if not owned[chip.index]:
                continue
            points, rubies, chance = winnings[chip.index]
            bonus = (
                chance * (worth.point * points + worth.ruby * rubies) + worth.landing[chip.index] + witches
            )
            before = base if chip.colour in placed else base + self._essence  # colours are counted apart
            if root.bag[chip.index] and chip in _COUNTED:
                bonus += self._extras(self._payout(pot, chip, STOPPED, False)) - before
            elif chip.colour == GREEN and (root.bag[chip.index] or chip in root.pot[-1:]):
                self.partings[chip.index] = self._extras(self._payout(pot, chip, STOPPED, True)) - before
            self.bonuses[chip.index] = bonus

    def mean_bonus(self, brew: Brew) -> float:
        """Of the coloured chips in this bag."""
        bag, total, count = brew.bag, 0.0, 0
        for chip in COLOURED:
            copies = bag[chip.index]
            if copies:
                total += copies * self.bonuses[chip.index]
                count += copies
        if self._essence:
            total += self._race.worth.holdings().colours_to_come(brew, DRAWN) / DRAWN
        return total / count if count else 0.0

    def aim(self, chip: Chip, position: int) -> float:
        """How much more than usual this chip wins as it lands, if it is drawn at this position."""
        wins = self.landings[chip.index]
        points, rubies, chance = self._winnings[chip.index]
        worth = self._race.worth
        return (float(wins[position]) - chance) * (worth.point * points + worth.ruby * rubies)

    def lasting(self, brew: Brew) -> float:
        """What this continuation has won since the root, however it ends."""
        payout = self._payout(brew, None, STOPPED, False)
        return self._extras(payout) - self._base + self._witches(payout) - self.called - self._ahead

    def at(self, fate: int, flask: bool, position: int) -> Value:
        payout = self._payouts[fate].moved(position - self._root.position)
        payout.flask = payout.flask or flask
        payout.goods += self._ahead
        win, score = self._race.value(payout)
        return raised(win, self._parting_odds), score + self.parting

    def _payout(self, brew: Brew, chip: Chip | None, fate: int, last: bool) -> Payout:
        """The payout of this pot with one more chip, when its present last chips no longer are."""
        twin = brew.copy()
        twin.steps.clear()
        twin.shown = ()
        twin.drawn = True
        midway = int(self._race.forecasts[self._race.seat].spaces / 2)  # some books score by the chip's space
        for added in (WHITE2, WHITE2, chip) if last else (chip, WHITE2, WHITE2):
            if added is not None:
                twin.lay(added, midway if added is chip else 0, "")
        twin.white = NORMAL_LIMIT if fate == SEVEN else 0
        twin.exploded = fate == EXPLODED
        twin.flask = False
        if twin.rules.expanded and fate == SEVEN:
            twin.limit += sum([chip.white for chip in twin.aside])
        payout = self._race.payout(twin, self._race.content.next_phase[BREWING])
        payout.covered = False
        return payout

    def _extras(self, payout: Payout) -> float:
        blacks, worth = self._race.blacks, self._race.worth
        odds = blacks.odds(self._race.seat, payout.blacks)
        value = payout.goods + blacks.denial(payout.blacks) + worth.die * payout.rolls
        if not worth.last_tube:
            return value + worth.ruby * payout.rubies + worth.step * payout.steps + blacks.worth(odds)
        # Tubes run out, so steps and rubies have no one price. The scoring space may bring another ruby.
        tally = self._race.tally
        spent = tally.spent(payout, payout.rubies, odds) + tally.spent(payout, payout.rubies + 1, odds)
        return value + spent / 2

    def _witches(self, payout: Payout) -> float:
        """What calls after brewing add, for this pot and bag on the root's space."""
        if payout.seat is None:
            return 0.0
        return beyond_terms(payout.moved(self._root.position - payout.position), self._race.worth)[0]
