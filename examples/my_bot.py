"""A bot to start from: quacks-mcp tournament examples/my_bot.py:MyBot steady --games 1000"""

from quacks_engine import DRAW, FLASK, STOP, Move, View


class MyBot:
    def __init__(self, risk: float = 0.3) -> None:  # to try another: "my_bot.py:MyBot(risk=0.2)"
        self.risk = risk

    def choose(self, view: View) -> Move:
        moves = view.legal_moves()
        if view.kind == "brew":
            if DRAW in moves and (STOP not in moves or view.explode_chance <= self.risk):
                return DRAW
            return FLASK if FLASK in moves and view.pot[-1].value > 1 else STOP
        if view.kind == "buy":
            prices = view.prices
            return max(moves, key=lambda move: (len(move.chips), sum(prices[chip] for chip in move.chips)))
        if view.kind == "rubies":
            return max(moves, key=lambda move: move.droplet)
        return moves[0]  # a choice from a card, a book or an explosion: see view.options
