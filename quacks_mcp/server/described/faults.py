"""Gathering all that is wrong or missing in a description, each with the argument that it is about."""

from collections.abc import Iterator
from contextlib import contextmanager

from quacks_engine import Refusal
from quacks_mcp.tables import faults
from quacks_mcp.tables.errors import Refused


class Faults(faults.Faults):
    def add(self, fault: str, when: object = True) -> None:
        if when:
            super().add(fault)

    @contextmanager
    def within(self, argument: str) -> Iterator[None]:
        try:
            yield
        except (Refusal, Refused) as refusal:
            self.add(f"{argument}: {refusal}")
