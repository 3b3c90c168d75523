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
        """Faults that end in the same advice are named together, and it is given once."""
        by_advice: dict[str, list[str]] = {}
        for fault in self.found[:_MOST_NAMED]:
            what, stop, advice = fault.rpartition(". ")
            by_advice.setdefault(advice, []).append(what + stop)
        more = len(self.found) - _MOST_NAMED
        if self.found:
            said = " ".join(["".join(whats) + advice for advice, whats in by_advice.items()])
            raise Refused(said + (f" And {more} more." if more > 0 else ""))
