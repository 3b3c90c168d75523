"""The overflow bowl, which takes the chips that come after the pot is full."""

from __future__ import annotations

from quacks_engine.effect import Effect
from quacks_engine.player import Player


class Bowl(Effect):
    id = "bowl"
    title = "Overflow bowl"
    other_titles = ["Überlaufschale"]
    text = (
        "Once a chip lies on the pot's last space you may draw on. Further chips go into the bowl, with no action, "
        "and add half the sum of their values, rounded down, to the spoon's 15 points."
    )
    notes = [
        "Whites in the bowl count towards the limit and can explode the pot. They score too.",
        "Coins stay at 35. Everyone on the spoon who has not exploded rolls the die, whatever is in the bowl.",
    ]
    rulings = [
        "Chips in the bowl are not in the pot: no book sees them, and no witch but silver 1 and silver 3. Its whites "
        "count in every white total, also for exactly 7.",
        "The chip on the last space loses blue 1's offer, blue 2's cover, yellow 2's doubling and red 6's draw. Its "
        "other actions work, and so does an earlier cover.",
        "The flask and Well Stirred can take a white back from the bowl. While the bowl holds a chip you keep the "
        "spoon, even if the chip on the last space leaves.",
        "With a full pot, chips from red 2, red 6, silver 2 and Strong Ingredient go into the bowl too. Red 2 then "
        "sets no more reds aside.",
        "The bowl's points are lost if you take the coins after an explosion. The bowl breaks no tie.",
    ]
    overflows = True

    def extra_points(self, player: Player) -> int:
        return sum([chip.value for chip in player.brew.bowl]) // 2
