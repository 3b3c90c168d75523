"""What a player can do, and how a move is written."""

from __future__ import annotations

from functools import lru_cache
from operator import index
from typing import Any, Final, NamedTuple

from quacks_engine.chips import Chip
from quacks_engine.text.refusals import Malformed, Reason, echo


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


@lru_cache(maxsize=256)
def choose(option: str) -> Move:
    """Answer a choice with an option's id."""
    return Move("choose", option)


def buy(*chips: Chip) -> Move:
    """Buy none, one or two chips."""
    return Move("buy", "", tuple(sorted(chips)))


@lru_cache(maxsize=256, typed=True)
def spend_rubies(droplet: int = 0, tubes: int = 0, flask: bool = False) -> Move:
    """Pay 2 rubies for each droplet step, each test tube step and a refill, and end the round."""
    return Move("rubies", "", (), index(droplet), index(tubes), bool(flask))


def check_form(move: object) -> str:
    """The kind of a move. Refuses what the functions above would not make, since no record could hold it."""
    if isinstance(move, Move):
        fields: Any = move
        kind, option, chips, droplet, tubes, flask = fields
        if kind == "rubies":
            plain = not (option or chips) and type(droplet) is type(tubes) is int and type(flask) is bool
        elif droplet or tubes or flask:
            plain = False
        elif kind == "buy":
            plain = not option and type(chips) is tuple and all([type(chip) is Chip for chip in chips])
        else:
            plain = not chips and type(kind) is type(option) is str and (kind == "choose" or not option)
        if plain:
            return str(kind)
        move = tuple(fields)
    raise Malformed(Reason.NOT_A_MOVE, text=echo(move))
