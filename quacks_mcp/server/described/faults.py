"""Gathering all that is wrong or missing in a description, each with the argument that it is about."""

from collections.abc import Iterator
from contextlib import contextmanager

from quacks_engine import Refusal
from quacks_engine.text.refusals import Reason
from quacks_mcp.tables import faults
from quacks_mcp.tables.errors import Refused


class Faults(faults.Faults):
    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[str] = []  # the expansions that things which were named come with

    def add(self, fault: str, when: object = True) -> None:
        if when:
            super().add(fault)

    @contextmanager
    def within(self, argument: str) -> Iterator[None]:
        try:
            yield
        except (Refusal, Refused) as refusal:
            self.add(f"{argument}: {refusal}")
            if isinstance(refusal, Refusal) and refusal.reason is Reason.NEEDS_EXPANSION:
                self.boxes.append(str(refusal.facts["expansion"]).split()[-1])  # of several, the smallest
