"""The test tubes variant: each droplet step may fill a tube instead."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import BLACK1, BLUE1, PURPLE1, RED2, YELLOW4
from quacks_engine.effect import Effect
from quacks_engine.player import Player
from quacks_engine.rewards import Option, Reward
from quacks_engine.track import LAST_START

TUBES: Final[tuple[Reward, ...]] = (
    Reward(tube_steps=1, rubies=1),
    Reward(tube_steps=1, points=1),
    Reward(tube_steps=1, chips=(BLUE1,)),
    Reward(tube_steps=1, points=2),
    Reward(tube_steps=1, chips=(BLACK1,)),
    Reward(tube_steps=1, points=2),
    Reward(tube_steps=1, chips=(RED2,)),
    Reward(tube_steps=1, points=3),
    Reward(tube_steps=1, chips=(PURPLE1,)),
    Reward(tube_steps=1, points=3),
    Reward(tube_steps=1, chips=(YELLOW4,)),
    Reward(tube_steps=1, points=4),
)


class DropletStep(Effect):
    id = "droplet_step"
    title = "Droplet step"
    prompt = "Where does this step go?"

    def options(self, player: Player, count: int) -> list[Option]:
        to_pot = player.droplet < LAST_START and (player.looks_ahead() or not player.tubes_left())
        options = [Option("pot", Reward(pot_steps=1))] if to_pot else []
        if player.tubes_left():
            options.append(Option("tubes", TUBES[player.tubes]))
        return options


DROPLET_STEP: Final = DropletStep()
