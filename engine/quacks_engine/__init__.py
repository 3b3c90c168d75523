"""The rules of The Quacks of Quedlinburg. Standard library only; no I/O and no clock."""

from quacks_engine.books import BOOKS
from quacks_engine.bot import Bot
from quacks_engine.brew import Brew
from quacks_engine.cards import CARDS
from quacks_engine.chips import CHIPS, Chip, chip_named
from quacks_engine.dealer import Dealer
from quacks_engine.events import TABLE, Event
from quacks_engine.formats.position import Position, SeatFacts
from quacks_engine.formats.record import Record
from quacks_engine.formats.snapshot import load, save
from quacks_engine.game import Game
from quacks_engine.loop import advance
from quacks_engine.moves import DRAW, FLASK, STOP, Move, buy, choose, spend_rubies
from quacks_engine.options import HOUSE_RULES, Options
from quacks_engine.rewards import Option, Reward
from quacks_engine.text.narration import narrate
from quacks_engine.text.notation import parse_chips, parse_move
from quacks_engine.text.refusals import Ambiguous, IllegalMove, Malformed, Reason, Refusal
from quacks_engine.text.spaces import parse_space, write_space
from quacks_engine.text.titles import card_named
from quacks_engine.track import TRACK, Space
from quacks_engine.view import PlayerView, View

__all__ = [
    "BOOKS",
    "CARDS",
    "CHIPS",
    "DRAW",
    "FLASK",
    "HOUSE_RULES",
    "STOP",
    "TABLE",
    "TRACK",
    "Ambiguous",
    "Bot",
    "Brew",
    "Chip",
    "Dealer",
    "Event",
    "Game",
    "IllegalMove",
    "Malformed",
    "Move",
    "Option",
    "Options",
    "PlayerView",
    "Position",
    "Reason",
    "Record",
    "Refusal",
    "Reward",
    "SeatFacts",
    "Space",
    "View",
    "advance",
    "buy",
    "card_named",
    "chip_named",
    "choose",
    "load",
    "narrate",
    "parse_chips",
    "parse_move",
    "parse_space",
    "save",
    "spend_rubies",
    "write_space",
]
