"""What a player can do, and how a move is written."""

from __future__ import annotations

from typing import Final, NamedTuple

from quacks_engine.chips import Chip


class Move(NamedTuple):
    """A decision. Use `DRAW`, `STOP`, `FLASK`, `choose`, `buy` and `spend_rubies` to make one."""

    kind: str
    option: str = ""
    chips: tuple[Chip, ...] = ()
    droplet: int = 0
    tubes: int = 0
    flask: bool = False

    def __repr__(self) -> str:
        words = [self.kind, self.option, *[chip.name for chip in self.chips]]
        words.append(f"droplet:{self.droplet}" if self.droplet else "")
        words.append(f"tubes:{self.tubes}" if self.tubes else "")
        words.append("flask" if self.flask else "")
        return " ".join([word for word in words if word])


DRAW: Final = Move("draw")
STOP: Final = Move("stop")
FLASK: Final = Move("flask")


def choose(option: str) -> Move:
    """Answer a choice with an option's id."""
    return Move("choose", option)


def buy(*chips: Chip) -> Move:
    """Buy none, one or two chips."""
    return Move("buy", "", tuple(sorted(chips)))


def spend_rubies(droplet: int = 0, tubes: int = 0, flask: bool = False) -> Move:
    """Pay 2 rubies for each droplet step, each test tube step and a refill, and end the round."""
    return Move("rubies", "", (), droplet, tubes, flask)
