"""Gathering all that is wrong or missing in a description, so that one reply can name it."""

from collections.abc import Iterator
from contextlib import contextmanager

from quacks_engine import Refusal
from quacks_mcp.tables.errors import Refused


class Faults:
    def __init__(self) -> None:
        self.found: list[str] = []

    def add(self, fault: str, when: object = True) -> None:
        if when and fault not in self.found:
            self.found.append(fault)

    @contextmanager
    def within(self, argument: str) -> Iterator[None]:
        try:
            yield
        except (Refusal, Refused) as refusal:
            self.add(f"{argument}: {refusal}")
