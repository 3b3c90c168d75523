"""How a brew usually goes on, where it is not worth searching."""

from __future__ import annotations

from collections.abc import Sequence

from quacks_engine.brew import Brew
from quacks_engine.chips import CHIPS_BY_NAME, Chip
from quacks_engine.moves import choose
from quacks_engine.rewards import Option
from quacks_engine.steps.brewing import TURN


def chips_named(options: list[Option]) -> list[Chip]:
    return [CHIPS_BY_NAME[option.id] for option in options if option.id in CHIPS_BY_NAME]


def usual(options: list[Option], brew: Brew | None = None) -> str:
    """The first answer. Among chips the highest coloured one, then a white that `brew` can take, then none."""
    chips = chips_named(options)
    if not chips:
        return options[0].id
    chips = [chip for chip in chips if not chip.white or (brew is not None and not brew.would_explode(chip))]
    return max(chips, key=lambda chip: (not chip.white, chip.value)).name if chips else options[-1].id


def waiting(brew: Brew) -> list[Chip]:
    """The chips that are out of the bag and not yet in the pot."""
    return [*brew.aside, *brew.all_held()]


def placing(brew: Brew) -> Option | None:
    """An optional action that places a waiting chip without exploding the pot."""
    for option in brew.optional() if brew.aside or brew.held else []:
        chip = CHIPS_BY_NAME.get(option.id.rpartition("_")[2])
        if (
            chip is not None
            and not option.reward.counters
            and chip in waiting(brew)
            and not brew.would_explode(chip)
        ):
            return option
    return None


def with_waiting_placed(brew: Brew) -> Brew:
    """A copy at its next turn, with every waiting chip placed that safely can be, and nothing more drawn."""
    twin = brew.copy()
    while twin.steps:
        step = twin.steps[-1]
        if step is TURN:
            option = placing(twin)
            if option is None:
                break
            twin.play(choose(option.id))
        elif step.source.id in twin.held and not twin.shown and twin.options():
            twin.play(choose(usual(twin.options(), twin)))
        else:
            twin.waive()
            twin.shown = ()
            twin.settle()
    return twin


def hand(brew: Brew, count: int, offset: float) -> list[Chip]:
    """Chips spread evenly over those that can come next. Offsets from 0 to 1 give each its fair share."""
    chips = [chip for chip, number in brew.outcomes() for _ in range(number)]
    chips.sort(key=lambda chip: (not chip.white, chip.value))
    count = min(count, len(chips))
    return [chips[int((place + offset) * len(chips) / count)] for place in range(count)]


def lay_usual_share(brew: Brew, share: float, but: Sequence[Chip] = ()) -> int:
    """Move this share of the bag's coloured chips to the pot, where they take no space. Returns how many."""
    owed, laid = 0.5, 0
    for chip, count in brew.outcomes():
        if chip.white or chip in but:
            continue
        owed += share * count
        while owed >= 1.0 and brew.bag[chip.index]:
            brew.remove(chip)
            brew.lay(chip, 0, "")
            owed, laid = owed - 1.0, laid + 1
    return laid
