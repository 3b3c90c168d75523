"""Options that point at one chip in the pot. Of several alike, the first and the last are offered."""

from __future__ import annotations

from collections.abc import Collection

from quacks_engine.chips import Chip
from quacks_engine.rewards import NOTHING, Option, Reward


def _ends(pot: list[Chip], chip: Chip) -> tuple[int, int]:
    return pot.index(chip), len(pot) - 1 - pot[::-1].index(chip)


def returns(pot: list[Chip], allowed: Collection[Chip]) -> dict[Option, int]:
    """The ways to put one of the `allowed` chips back in the bag, each with its place."""
    found: dict[Option, int] = {}
    for chip in sorted({chip for chip in pot if chip in allowed}):
        first, last = _ends(pot, chip)
        which = "your first " if first < last else ""
        found[Option(f"return_{chip.name}", NOTHING, f"put {which}{chip.name} back in the bag")] = first
        if first < last:
            found[
                Option(f"return_last_{chip.name}", NOTHING, f"put your last {chip.name} back in the bag")
            ] = last
    return found


def swaps_in_place(pot: list[Chip], old: Chip, new: Chip) -> list[Option]:
    """The ways to replace `old` with `new` where it lies."""
    first, last = _ends(pot, old)
    swap, name = Reward(chips=(new,), from_pot=(old,), in_place=last + 1), f"{old.name}_to_{new.name}"
    if first == last:
        return [Option(name, swap, f"{new.name} replaces {old.name} in the pot")]
    return [
        Option(name, swap, f"{new.name} replaces your last {old.name}"),
        Option(
            f"first_{name}", swap._replace(in_place=first + 1), f"{new.name} replaces your first {old.name}"
        ),
    ]
