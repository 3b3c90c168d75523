"""All that the page shows, as plain data. It lists every legal move, so the page needs no rules."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from quacks_engine import CHIPS, Event, Move, Option, PlayerView, View, narrate
from quacks_engine.chips import CHIPS_BY_NAME
from quacks_engine.phases import LAST_ROUND
from quacks_engine.shop import RUBY_PRICE
from quacks_engine.text.words import describe_choice, describe_option, describe_reward
from quacks_engine.tubes import TUBES
from quacks_mcp.board.scene import Scene, percent, pieces
from quacks_mcp.board.text import text_board

FORMAT = 1  # hosts keep pages in old conversations, and such a page must know when it is out of date
_LOG_LINES = 40
_TOLD_LINES = 12

Data = dict[str, Any]


def frame(scene: Scene) -> Data:
    """`tag` differs whenever anything else does."""
    view, risk = scene.view, scene.risk()
    ranks = {player.seat: rank for rank, player in scene.standings()}
    data = {
        "format": FORMAT,
        "title": scene.title,
        "step": scene.step,
        "again": scene.again,
        "round": view.round,
        "rounds": LAST_ROUND,
        "over": scene.over,
        "abandoned": scene.abandoned,
        "stirring": view.stirring,
        "card": None if view.card is None else {"title": view.card.title, "text": view.card.text},
        "players": [_player(player) | {"rank": ranks[player.seat]} for player in scene.players],
        "risk": None if risk is None else {"chance": risk, "text": percent(risk)},
        "decision": _decision(scene) if scene.playable and not scene.over else None,
        "awaited": list(scene.awaited),
        "hints": scene.hints,
        "books": _books(view),
        "tubes": [describe_reward(tube._replace(tube_steps=0)) for tube in TUBES if view.settings.test_tubes],
        "latest": " ".join(scene.news),
    }
    return data | {"tag": hashlib.blake2b(json.dumps(data).encode(), digest_size=8).hexdigest()}


def story(scene: Scene, events: Sequence[Event]) -> Data:
    """The log, and what the assistant is told.

    The assistant may be a rival, so it hears only the game's events, which a stir joins at the reveal.
    """
    lines = narrate(events, scene.names)
    opening = f"{scene.view.name} is playing {scene.title} by clicking on the board. Lately:"
    told = "\n".join([opening, *lines[-_TOLD_LINES:], "Now:", text_board(scene)])
    return {"log": lines[-_LOG_LINES:], "told": told}


def _player(player: PlayerView) -> Data:
    facts = {"name": player.name, "score": player.score, "followed": player.followed}
    if not player.followed:
        return facts
    return facts | {
        "rubies": player.rubies,
        "flask": player.flask,
        "droplet": player.droplet,
        "rats": player.rats,
        "tubes": player.tubes,
        "status": player.status,
        "exploded": player.exploded,
        "covered": player.covered,
        "white": player.white,
        "limit": player.limit,
        "space": player.space._asdict(),
        "pieces": pieces(player),
        "bag": {chip.name: count for chip, count in player.bag.items()},
        "owned": {chip.name: count for chip, count in player.owned.items()},
        "aside": [chip.name for chip in player.aside],
    }


def _books(view: View) -> list[Data]:
    books = sorted(view.books.values(), key=lambda book: min(book.prices()))
    return [
        {
            "title": book.title,
            "text": book.text,
            "prices": {chip.name: price for chip, price in book.prices().items()},
        }
        for book in books
    ]


def _decision(scene: Scene) -> Data | None:
    view = scene.view
    kind, moves = view.kind, view.legal_moves()
    if scene.to_report:
        return {"kind": "report", "question": scene.to_report}
    if not moves:
        return None
    if kind == "choice":
        return {
            "kind": kind,
            "question": describe_choice(view),
            "shown": [chip.name for chip in view.shown],
            "options": [_option(option) for option in view.options],
        }
    if kind == "buy":
        baskets = [[chip.name for chip in move.chips] for move in moves]
        return {"kind": kind, "coins": view.coins, "baskets": baskets}
    if kind == "rubies":
        return {"kind": kind, "price": RUBY_PRICE, "ways": [_spending(move) for move in moves]}
    return {
        "kind": kind,
        "draw": view.can_draw,
        "stop": view.can_stop,
        "flask": view.can_flask,
        "by_hand": [chip.name for chip in CHIPS if chip in view.bag] if scene.real_table else None,
    }


def _spending(move: Move) -> Data:
    return {"droplet": move.droplet, "tubes": move.tubes, "flask": move.flask}


def _option(option: Option) -> Data:
    reward = option.reward
    signs = [chip.name for chip in reward.chips] or ([option.id] if option.id in CHIPS_BY_NAME else [])
    gains = {
        "point": reward.points,
        "coin": reward.coins,
        "ruby": reward.rubies,
        "droplet": reward.droplet + reward.pot_steps,
        "tube": reward.tube_steps,
    }
    signs += [sign for sign, count in gains.items() if count > 0]
    return {"id": option.id, "text": describe_option(option), "signs": signs}
