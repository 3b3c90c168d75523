"""The whites of a bag against the room left in the pot, and what drawing each does."""

from __future__ import annotations

from functools import lru_cache

from quacks_engine.brew import Brew
from quacks_engine.chips import WHITES


class WhiteDraw:
    """Drawing one kind of white. `then` is None if it explodes the pot."""

    def __init__(self, value: int, count: int, then: Whites | None) -> None:
        self.value = value
        self.count = count
        self.then = then


class Whites:
    """Made by `whites_with`, so equal states are one object."""

    def __init__(self, left: tuple[int, ...], room: int) -> None:
        self.left = left  # of each kind
        self.room = room
        self.count = self.total = self.dangers = 0
        for kind, white in enumerate(WHITES):
            self.count += left[kind]
            self.total += left[kind] * white.value
            self.dangers += left[kind] if white.value > room else 0
        self._draws: list[WhiteDraw] | None = None

    def draws(self) -> list[WhiteDraw]:
        if self._draws is None:
            self._draws = [
                WhiteDraw(white.value, self.left[kind], self.after(kind))
                for kind, white in enumerate(WHITES)
                if self.left[kind]
            ]
        return self._draws

    def after(self, kind: int) -> Whites | None:
        room = self.room - WHITES[kind].value
        left = tuple([count - int(other == kind) for other, count in enumerate(self.left)])
        return whites_with(left, room) if room >= 0 else None


@lru_cache(maxsize=1 << 16)
def whites_with(left: tuple[int, ...], room: int) -> Whites:
    return Whites(left, room)


def whites_of(brew: Brew) -> Whites:
    return whites_with(tuple(brew.bag[: len(WHITES)]), brew.limit - brew.white)
