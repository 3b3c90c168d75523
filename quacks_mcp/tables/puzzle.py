"""A table with one decision. The answer is judged and not played, so that no draw's luck blurs the verdict."""

from quacks_engine import DRAW, Move, choose, save
from quacks_mcp.tables.choices import read_answers
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.orders import Order
from quacks_mcp.tables.practice import Practice
from quacks_mcp.tables.table import Table
from quacks_mcp.tables.thinking import think_in_move
from quacks_strategy.review.verdicts import verdict


class PuzzleTable(Table):
    practice: Practice

    @property
    def over(self) -> bool:
        return self.abandoned or self.practice.verdict is not None

    def begin_move(self, seat: int) -> None:
        if self.practice.verdict is not None:
            raise Refused("This puzzle has been answered.")
        super().begin_move(seat)

    def move(self, seat: int, move: Move) -> None:
        self.view(seat).game().play(seat, move)  # refuses, with the reason
        judged = think_in_move(verdict, save(self.game), seat, str(move))
        self.practice.verdict = judged | {"moment": self.practice.moment}

    def choose(self, seat: int, typed: str) -> None:
        self.move(seat, choose(read_answers(typed, self.view(seat))[0]))

    def draw(self, seat: int, max_risk: float | None, then_stop: bool) -> None:
        """A run answers with its first move."""
        view = self.view(seat)
        is_run = max_risk is not None and view.kind == "brew"
        move, why = Order(view.round, max_risk, then_stop).next_move(view) if is_run else (DRAW, "")
        if move is None:
            raise Refused(f"{why} So it makes no move, and a puzzle needs one.")
        self.move(seat, move)

    def hand_over(self, seat: int, bot: str) -> None:
        raise Refused("No bot can answer a puzzle. Answer it, or leave it and ask practice for another.")
