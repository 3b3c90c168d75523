"""What a table remembers if it is for practice: where it began, and a puzzle's verdict."""

from dataclasses import dataclass
from typing import Any


@dataclass
class Practice:
    round: int
    since: int  # how many of the record's steps were played before it began
    moment: str  # the id of its first decision, in its own record
    puzzle: bool = False
    theme: str = ""
    mistake: str = ""  # the id of that decision in the player's own game, if it is from one
    posed: float = 0.0  # seconds since 1970
    verdict: dict[str, Any] | None = None

    @property
    def own(self) -> bool:
        return bool(self.mistake)
