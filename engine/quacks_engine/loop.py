"""The one game loop. Live games, tournaments, training and examples all advance through it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from quacks_engine.bot import Bot
from quacks_engine.brew_steps import DRAWING, TURN
from quacks_engine.dealer import Dealer
from quacks_engine.events import TABLE
from quacks_engine.game import Game
from quacks_engine.player import Player
from quacks_engine.step import CHANCE, QUESTION
from quacks_engine.view import View

_UNPACED: Final = 1 << 30


def advance(game: Game, dealer: Dealer | None, bots: Sequence[Bot | None]) -> None:
    """Deal and let the bots move until the game is over or waits for someone else.

    `bots` has an entry for each seat: None for a person. Without a dealer, chance waits too.
    """
    views = [View(game, player.seat) for player in game.players]
    while not game.over:
        moved = False
        while game.steps and dealer is not None:
            game.deal(TABLE, dealer.outcome(game, TABLE))
        for player in game.order:
            if player.brew.steps or player.steps:
                moved = _settle(game, dealer, player, bots[player.seat], views[player.seat]) or moved
        # Everything that follows from one beat is settled before the next.
        if not moved and not _beat(game, bots, views):
            return


def _settle(game: Game, dealer: Dealer | None, player: Player, bot: Bot | None, view: View) -> bool:
    """Deal this seat's chance and let its bot decide, up to its next draw-or-stop."""
    moved = False
    while True:
        step = player.pending()
        if step is None or step is TURN or step.kind == QUESTION:
            return moved
        if step.kind != CHANCE:
            if bot is None:
                return moved
            game.play(player.seat, bot.choose(view))
        elif dealer is None:
            return moved
        elif step is DRAWING:
            game.deal(player.seat, dealer.draw(player.brew, game.round))
        else:
            game.deal(player.seat, dealer.outcome(game, player.seat))
        moved = True


def _beat(game: Game, bots: Sequence[Bot | None], views: list[View]) -> bool:
    """Each bot draws or stops once, unless that would put it ahead of a person who is still brewing."""
    pace = _UNPACED
    ready: list[Player] = []
    for player in game.order:
        steps = player.brew.steps
        if steps and steps[0] is TURN:
            if bots[player.seat] is None:
                pace = min(pace, player.beats)
            elif steps[-1] is TURN and player.stir is None:
                ready.append(player)
    moved = False
    for player in ready:
        bot = bots[player.seat]
        if bot is not None and player.beats < pace:
            view = views[player.seat]
            move = bot.choose(view)
            game.play(player.seat, move)
            if move.kind == "flask":
                game.play(player.seat, bot.choose(view))
            moved = True
    return moved
