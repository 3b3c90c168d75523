"""Options that point at one chip in the pot. Chips that are alike are told apart by their order."""

from __future__ import annotations

from collections.abc import Collection

from quacks_engine.chips import Chip
from quacks_engine.rewards import NOTHING, Option, Reward


def _copies(pot: list[Chip], chip: Chip) -> dict[str, int]:
    """The place of each such chip, by "first", "2nd", "3rd" ... "last". A lone one needs no word."""
    places = [place for place, other in enumerate(pot) if other is chip]
    if len(places) == 1:
        return {"": places[0]}
    middle = [f"{n}{'nd' if n == 2 else 'rd' if n == 3 else 'th'}" for n in range(2, len(places))]
    return dict(zip(["first", *middle, "last"], places, strict=True))


def _named(chip: Chip, which: str) -> str:
    return f"your {which} {chip.name}" if which else chip.name


def returns(pot: list[Chip], allowed: Collection[Chip]) -> dict[Option, int]:
    """The ways to put one of the `allowed` chips back in the bag, each with its place."""
    found: dict[Option, int] = {}
    for chip in sorted({chip for chip in pot if chip in allowed}):
        for which, place in _copies(pot, chip).items():
            name = chip.name if which in ("", "first") else f"{which}_{chip.name}"
            found[Option(f"return_{name}", NOTHING, f"put {_named(chip, which)} back in the bag")] = place
    return found


def swaps_in_place(pot: list[Chip], old: Chip, new: Chip) -> list[Option]:
    """The ways to replace `old` with `new` where it lies. The last comes first, as green looks at it."""
    return [
        Option(
            f"{'' if which in ('', 'last') else which + '_'}{old.name}_to_{new.name}",
            Reward(chips=(new,), from_pot=(old,), in_place=place + 1),
            f"{new.name} replaces {_named(old, which)} in the pot",
        )
        for which, place in list(_copies(pot, old).items())[::-1]
    ]
