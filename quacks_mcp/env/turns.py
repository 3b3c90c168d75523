"""Says whose decision is next, in the order in which `advance` would ask bots, which cannot be paused."""

from __future__ import annotations

from quacks_engine import TABLE, Dealer, Game, Move
from quacks_engine.player import Player
from quacks_engine.steps.brewing import TURN
from quacks_engine.steps.step import CHANCE


class Turns:
    """`seat` is to decide, unless the game is over."""

    def __init__(self, game: Game, dealer: Dealer) -> None:
        self.game = game
        self.seat = 0
        self._dealer = dealer
        self._beat: list[Player] = []  # who has yet to draw or stop, before any chip of this beat is dealt
        self._lap: list[Player] = []  # whose other steps are yet to be settled, this time round the table
        self._settled = False
        self._move_on()

    def play(self, move: Move) -> None:
        player = self.game.players[self.seat]
        beats = player.beats
        self.game.play(self.seat, move)
        # After the flask or an optional action, it is still this seat's turn.
        if self._beat and (player.beats != beats or player.pending() is not TURN):
            del self._beat[0]
        self._move_on()

    def _move_on(self) -> None:
        game = self.game
        while not game.over and not self._beat:
            if self._lap:
                self.seat, step = self._lap[0].seat, self._lap[0].pending()
                if step is None or step is TURN:
                    del self._lap[0]
                    continue
                self._settled = False
                if step.kind != CHANCE:
                    return
                game.deal(self.seat, self._dealer.outcome(game, self.seat))
            elif self._settled:
                self._beat = [player for player in game.order if player.pending() is TURN and not player.stir]
                self._settled = False
            else:
                while game.steps:
                    game.deal(TABLE, self._dealer.outcome(game, TABLE))
                self._lap, self._settled = list(game.order), True
        if self._beat:
            self.seat = self._beat[0].seat
