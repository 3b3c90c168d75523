"""What people have reported that the rules have not yet asked for."""

from dataclasses import asdict, dataclass, field
from typing import Any

from quacks_engine.text.notation import fold
from quacks_engine.text.refusals import echo
from quacks_mcp.tables.errors import Refused

NO_CARD = "none"

_FACES = {
    "1_point": ("1", "1 point", "one point", "point", "1 vp", "1 punkt"),
    "2_points": ("2", "2 points", "two points", "2 vp", "2 punkte"),
    "ruby": ("ruby", "1 ruby", "gem", "rubin"),
    "droplet": ("droplet", "drop", "droplet step", "tropfen"),
    "orange1": ("orange1", "orange", "orange 1", "o1", "pumpkin", "orange chip", "kurbis"),
}
_NO_ROLL = ("none", "no", "no roll", "false", "nothing")


@dataclass
class SeatHeard:
    """One followed seat's facts. Each is taken out when it is used."""

    rats: int | None = None
    lowest: bool | None = None
    rolls: bool | None = None
    die: list[str] = field(default_factory=list)
    neighbour_blacks: list[int] | None = None
    neighbour_exploded: bool | None = None
    offered: list[str] = field(default_factory=list)
    option: str | None = None
    chips: list[str] = field(default_factory=list)  # outlast their call only while another guest is awaited
    then_stop: bool = False


@dataclass
class Heard:
    seats: list[SeatHeard]
    card: str | None = None
    scored: list[int] = field(default_factory=list)  # friends whose scores are up to date

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    @staticmethod
    def from_data(data: dict[str, Any]) -> "Heard":
        return Heard([SeatHeard(**seat) for seat in data["seats"]], data["card"], data["scored"])


def read_die(words: list[str]) -> list[str]:
    """The faces rolled; none for "none"."""
    faces = []
    for word in words:
        plain = " ".join(fold(word).replace("_", " ").split()).removeprefix("a ").replace("victory ", "")
        if plain not in _NO_ROLL:
            face = next((face for face, names in _FACES.items() if plain in names), None)
            if face is None:
                raise Refused(
                    f"{echo(word)} is not on the die. Say 1 point, 2 points, ruby, droplet, orange or none."
                )
            faces.append(face)
    return faces
