"""Something that each seat keeps count of from round to round, such as essence.

An effect lists its counters. Copies, saved games, views, search keys and positions follow from that list.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from quacks_engine.text.refusals import IllegalMove, Reason, echo


class Counter:
    """A number from 0 to `most`, or with `tokens` the set of those still held, one bit each."""

    def __init__(
        self,
        name: str,
        one: str,
        many: str,
        *,
        most: int = 0,
        start: int = 0,
        tokens: Iterable[str] = (),
        quiet: bool = False,
    ) -> None:
        self.name: Final = name
        self.one: Final = one
        self.many: Final = many
        self.tokens: Final = list(tokens)
        self.most: Final = 2 ** len(self.tokens) - 1 if self.tokens else most
        self.start: Final = self.most if self.tokens else start
        self.quiet: Final = quiet  # not worth showing at zero

    def __repr__(self) -> str:
        return self.name

    def token(self, name: str) -> int:
        return 1 << self.tokens.index(name)

    def show(self, value: int) -> int | list[str]:
        return [name for name in self.tokens if value & self.token(name)] if self.tokens else value

    def read(self, shown: int | Iterable[str]) -> int:
        """The value that `show` would give this for."""
        if not self.tokens:
            if isinstance(shown, int) and 0 <= shown <= self.most:
                return shown
            raise IllegalMove(Reason.IMPOSSIBLE_POSITION, why=f"{self.name} must be from 0 to {self.most}")
        named = {str(shown)} if isinstance(shown, int | str) else set(shown)
        for name in sorted(named.difference(self.tokens)):
            why = f"{self.name} are any of {', '.join(self.tokens)}, not {echo(name)}"
            raise IllegalMove(Reason.IMPOSSIBLE_POSITION, why=why)
        return sum([self.token(name) for name in named])

    def words(self, amount: int) -> str:
        """Such as "2 essence" or "the silver penny"."""
        if not self.tokens:
            return f"{amount} {self.one if amount == 1 else self.many}"
        names = [name for name in self.tokens if amount & self.token(name)]
        if len(names) > 1:
            return f"the {', '.join(names[:-1])} and {names[-1]} {self.many}"
        return f"the {names[0]} {self.one}" if names else f"no {self.many}"
