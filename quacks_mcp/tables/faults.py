"""Collecting all that is wrong with a call, so that one refusal can name it."""

from collections.abc import Iterator
from contextlib import contextmanager

from quacks_engine import Refusal
from quacks_mcp.tables.errors import Refused

_MOST_NAMED = 12


class Faults:
    def __init__(self) -> None:
        self.found: list[str] = []

    def add(self, fault: str, when: object = True) -> None:
        if when and fault not in self.found:
            self.found.append(fault)

    @contextmanager
    def noted(self, argument: str = "") -> Iterator[None]:
        """Note a refusal of the block, with the argument that it is about, and carry on after it."""
        try:
            yield
        except (Refusal, Refused) as refusal:
            self.add(f"{argument}: {refusal}" if argument else str(refusal))

    def refuse_any(self) -> None:
        more = len(self.found) - _MOST_NAMED
        if self.found:
            raise Refused(" ".join(self.found[:_MOST_NAMED]) + (f" And {more} more." if more > 0 else ""))
