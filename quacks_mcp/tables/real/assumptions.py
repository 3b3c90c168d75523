"""What was taken for granted when a fact was skipped, and the chips that it may have put in a bag."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from quacks_engine import Chip, chip_named
from quacks_engine.supply import LAST_ROUND
from quacks_mcp.tables.real.told import Sparse

FOR_GOOD = LAST_ROUND + 1  # a doubt that no round ends


@dataclass
class Assumed(Sparse):
    """`fact` is the argument of `report` that mends it, or empty if only `correct` can."""

    seat: int = 0
    round: int = 0
    fact: str = ""
    closing: bool = False  # made after the seat's brewing
    what: str = ""  # the thing not reported, such as "purchase"
    text: str = ""
    doubt_until: int = 0  # the last round in which the bag may be other than counted
    # It may have given up to `most` of these chips, at these prices, within the purse.
    prices: dict[str, int] = field(default_factory=dict)
    purse: int = 0
    most: int = 0
    gives_only: bool = False  # it can have done nothing else to the bag
    found: list[str] = field(default_factory=list)  # chips that turned up, and are put down to it
    about: str = ""  # the question that it answers, the pool left open, or what granted the purchase
    instead: str = ""  # an option to take in its place, should the chips that follow not fit
    may_buy: bool = False  # another answer would have granted a purchase
    was: str = ""  # its `fact`, once it is too old to be mended

    def hides_purchase(self, round_: int) -> bool:
        """Whether the seat may have bought once more in that round than was reported."""
        is_purchase = self.fact == "bought" or self.purse > 0 or self.may_buy
        return self.about == "patient" or (is_purchase and self.round == round_)

    def could_give(self, chips: list[str]) -> bool:
        if len(chips) > self.most or not all([chip in self.prices for chip in chips]):
            return False
        if self.purse and len({chip_named(chip).colour for chip in chips}) < len(chips):
            return False
        return sum([self.prices[chip] for chip in chips]) <= self.purse


def for_free(chips: Iterable[Chip]) -> dict[str, int]:
    return {chip.name: 0 for chip in chips}


def explain(assumed: list[Assumed], chip: str) -> Assumed | None:
    """Put a chip that should not be in the bag down to one of a seat's assumptions: the latest purchase first."""
    return _place(chip, sorted(assumed, key=lambda each: (not each.purse, -each.round)))


def _place(chip: str, untried: list[Assumed]) -> Assumed | None:
    """To make room, an earlier chip may be put down to something else, as in a bipartite matching."""
    for each in untried:
        if each.could_give([*each.found, chip]):
            each.found.append(chip)
            return each
    while crowded := next((each for each in untried if chip in each.prices), None):
        untried[:] = [each for each in untried if each is not crowded]
        for place, earlier in enumerate(crowded.found):
            swapped = [*crowded.found[:place], *crowded.found[place + 1 :], chip]
            if crowded.could_give(swapped) and _place(earlier, untried):
                crowded.found = swapped
                return crowded
    return None


def doubted(assumed: list[Assumed], round_: int) -> list[Assumed]:
    """Those of a seat's assumptions that leave its bag in doubt. None do once every chip they allow has turned up."""
    open_ = [each for each in assumed if each.doubt_until >= round_]
    if len(open_) == 1 and open_[0].gives_only:
        only = open_[0]
        return open_ if any([only.could_give([*only.found, chip]) for chip in only.prices]) else []
    return [] if all([each.gives_only and len(each.found) == each.most for each in open_]) else open_
