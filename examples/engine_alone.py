"""The engine without MCP: a bot of your own plays a whole game against `steady`."""

from quacks_engine import DRAW, STOP, Dealer, Game, Move, Options, Record, View, advance, narrate
from quacks_strategy import Steady


class Careful:
    """Never draws with more than one chance in four of exploding, and leaves the rest to `steady`."""

    def choose(self, view: View) -> Move:
        if view.kind != "brew":
            return Steady().choose(view)
        return DRAW if view.can_draw and view.explode_chance <= 0.25 else STOP


names = ["Careful", "Steady"]
game = Game(names, Options(books="2"))
advance(game, Dealer(seed="toadstool"), [Careful(), Steady()])

print(*narrate(game.events, names)[-8:], sep="\n")
for seat, name in enumerate(names):
    print(f"{name}: {View(game, seat).score} points{', wins' if seat in game.winners() else ''}")

text = Record.of(game).dumps()
assert Record.loads(text).replay().winners() == game.winners()
