"""The one game loop. Live games, tournaments, training and examples all advance through it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from quacks_engine.bot import Bot
from quacks_engine.dealer import Dealer
from quacks_engine.events import TABLE
from quacks_engine.game import Game
from quacks_engine.player import Player
from quacks_engine.steps.brewing import DRAWING, TURN, Peek
from quacks_engine.steps.step import CHANCE, QUESTION
from quacks_engine.text.refusals import Malformed, Reason
from quacks_engine.view import View

_UNPACED: Final = 1_000_000


def advance(game: Game, dealer: Dealer | None, bots: Sequence[Bot | None]) -> None:
    """Deal and let the bots move until the game is over or waits for someone else.

    `bots` has an entry for each seat: None for a person. Without a dealer, chance waits too.
    """
    if len(bots) != len(game.players):
        raise Malformed(Reason.BOT_COUNT, seats=len(game.players), count=len(bots))
    views = [View(game, player.seat) for player in game.players]
    people = [player for player in game.players if bots[player.seat] is None]
    while not game.over:
        while game.steps and dealer is not None:
            game.deal(TABLE, dealer.outcome(game, TABLE))
        settled = True
        turns: list[Player] = []  # who is to draw or stop
        for player in game.order:
            steps = player.brew.steps
            if not steps:
                if not player.steps:
                    continue
            elif steps[-1] is DRAWING and dealer is not None:
                goes_on = game.deal_chip(player, dealer.draw(player.brew, game.round))
                if goes_on or (len(steps) == 1 and steps[0] is TURN):
                    turns.append(player)
                    continue
                settled = False
            elif steps[-1] is TURN:
                if player.stir is None:
                    turns.append(player)
                continue
            if _settle(game, dealer, player, bots[player.seat], views[player.seat]):
                settled = False
        # Everything that follows from one beat is settled before the next.
        if settled and not _beat(game, turns, _pace(game, people) if people else _UNPACED, bots, views):
            return


def _settle(game: Game, dealer: Dealer | None, player: Player, bot: Bot | None, view: View) -> bool:
    """Deal this seat's chance and let its bot decide, up to its next draw-or-stop."""
    moved = False
    while True:
        step = player.pending()
        if step is None or step is TURN:
            return moved
        kind = step.kind
        if kind != CHANCE:
            if bot is None or kind == QUESTION:
                return moved
            game.play(player.seat, bot.choose(view))
        elif dealer is None:
            return moved
        elif isinstance(step, Peek):  # what the next branch would do, without asking the game again
            game.deal_chip(player, dealer.draw(player.brew, game.round, step.name))
        else:
            game.deal(player.seat, dealer.outcome(game, player.seat))
        moved = True


def _pace(game: Game, people: list[Player]) -> int:
    """How many beats a bot may have taken: no more than any person who is still brewing."""
    beats = [player.beats for player in people if player.brew.is_brewing() and player.stir is None]
    # Stirs keep everyone in step, whatever was counted before a correction.
    return 0 if beats and game.stirring else min(beats, default=_UNPACED)


def _beat(game: Game, turns: list[Player], pace: int, bots: Sequence[Bot | None], views: list[View]) -> bool:
    """Each bot draws or stops once, if the pace allows."""
    moved = False
    for player in turns:
        seat = player.seat
        bot = bots[seat]
        if bot is not None and player.beats < pace:
            beats = player.beats
            game.play(seat, bot.choose(views[seat]))
            while player.beats == beats and player.pending() is TURN:  # after the flask or an optional action
                game.play(seat, bot.choose(views[seat]))
            moved = True
    return moved
