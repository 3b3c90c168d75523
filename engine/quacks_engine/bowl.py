"""The overflow bowl, which takes the chips that come after the pot is full."""

from __future__ import annotations

from quacks_engine.effect import Effect
from quacks_engine.player import Player


class Bowl(Effect):
    id = "bowl"
    title = "Overflow bowl"
    other_titles = ["Überlaufschale"]
    text = (
        "Once a chip lies on the pot's last space you may draw on. Further chips go into the bowl, with no "
        "action, and add half the sum of their values, rounded down, to the spoon's 15 points."
    )
    notes = [
        "Whites in the bowl count towards the limit and can explode the pot. They score too.",
        "Coins stay at 35. Everyone on the spoon who has not exploded rolls the die, whatever is in the bowl.",
    ]
    rulings = [
        "Chips in the bowl are not in the pot: no book sees them, and no witch but silver 1 and silver 3. "
        "Its whites count in every white total, also for exactly 7.",
        "On the last space, blue 1 offers nothing, blue 2 starts no cover, yellow 2 doubles nothing and red "
        "6 draws nothing. Any other chip acts there, and a cover begun earlier still holds.",
        "The flask and Well Stirred can take a white back from the bowl. While the bowl holds a chip you "
        "keep the spoon, even if the chip on the last space leaves.",
        "With a full pot, whatever Strong Ingredient, silver 2, red 2 or red 6 places goes into the bowl "
        "too. Red 2 then sets no more reds aside.",
        "If you explode and take the coins, the bowl's points are lost. It plays no part in the tie-break.",
    ]
    overflows = True

    def extra_points(self, player: Player) -> int:
        return sum([chip.value for chip in player.brew.bowl]) // 2
