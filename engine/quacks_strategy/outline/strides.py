"""The coloured chips of one bag in outline: how far each carries the pot with all that it sets off."""

from __future__ import annotations

from math import comb
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, Chip
from quacks_strategy.outline.aids import Aid, aids_of
from quacks_strategy.outline.coloured import COLOURED, coloured_in, strides_of

DOUBLED: Final = 1.4  # the spaces that doubling the next chip usually adds
LONGEST: Final = 8


class Strides:
    def __init__(self, root: Brew) -> None:
        self.aids = aids_of(root.rules)
        self.spaces = strides_of(root).copy()
        self.uses = [1.0] * len(KNOWN_CHIPS)  # the coloured chips that leave the bag when this one is drawn
        self.most_raisers = 0  # chips towards a higher limit that this seat owns and can gain by
        self._read_aids(root)
        self.mean = 1.0  # for each chip that leaves the bag
        # For the next coloured chip: its spaces, their chance, and its aid.
        self.shares: list[tuple[int, float, Aid | None]] = []
        self.returning = 0.0  # the share that put back the white before them
        self._share_out(root.bag if coloured_in(root) else root.owned())

    def raisers(self, brew: Brew) -> int:
        """Those in this pot."""
        count = 0
        for chip in brew.pot if self.most_raisers else []:
            aid = self.aids[chip.index]
            count += 1 if aid is not None and aid.limits else 0
        return min(count, self.most_raisers)

    def _read_aids(self, root: Brew) -> None:
        owned, raisers = root.owned(), 0
        for chip in COLOURED:
            index, aid = chip.index, self.aids[chip.index]
            if aid is not None and owned[index]:
                if aid.doubles:
                    self.spaces[index] += DOUBLED
                if aid.offers:
                    spaces, chance = self._best_offered(root, chip, aid.offers)
                    self.spaces[index], self.uses[index] = chip.value + spaces, 1.0 + chance
                if aid.limits:
                    raisers = min(raisers + owned[index], len(aid.limits) - 1)
                    self.most_raisers = aid.limits.index(aid.limits[raisers])
            if self.spaces[index] > LONGEST:
                self.spaces[index] = float(LONGEST)

    def _best_offered(self, brew: Brew, offering: Chip, draws: int) -> tuple[float, float]:
        """The mean stride of the best coloured chip among so many, and the chance that there is one."""
        others, plain = [], strides_of(brew)
        for chip in COLOURED:
            count, aid = brew.bag[chip.index] - int(chip is offering), self.aids[chip.index]
            if count > 0:
                others.append((float(chip.value) if aid and aid.offers else plain[chip.index], count))
        size = worse = brew.size - min(brew.bag[offering.index], 1)
        spaces, unseen = 0.0, 1.0
        for stride, count in sorted(others, reverse=True):
            worse -= count
            still = comb(worse, min(draws, size)) / comb(size, min(draws, size))
            spaces += (unseen - still) * stride
            unseen = still
        return spaces, 1.0 - unseen

    def _share_out(self, counts: list[int]) -> None:
        total, distance, used, plain = sum(counts[COLOURED[0].index :]), 0.0, 0.0, [0.0] * (LONGEST + 2)
        for chip in COLOURED:
            index = chip.index
            if counts[index]:
                share, stride, aid = counts[index] / total, self.spaces[index], self.aids[index]
                whole = int(stride)
                distance += share * stride
                used += share * self.uses[index]
                if aid is not None and aid.returns:
                    self.returning += share
                if aid is not None and (aid.limits or aid.cover):
                    self.shares.append((whole, share, aid))
                else:
                    plain[whole] += share * (1.0 - (stride - whole))
                    plain[whole + 1] += share * (stride - whole)
        self.shares += [(spaces, share, None) for spaces, share in enumerate(plain) if share > 0.0]
        self.mean = distance / used if distance else 1.0
