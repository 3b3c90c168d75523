"""All that the page shows of the game as it stands, as plain data."""

import hashlib
import json
from typing import Any

from quacks_engine import PlayerView, View
from quacks_engine.evaluation import last_round_points, pays_both
from quacks_engine.phases import LAST_ROUND
from quacks_engine.text.summary_words import describe_ties
from quacks_engine.text.words import plural
from quacks_engine.tubes import TUBES
from quacks_mcp.board.decisions import decision
from quacks_mcp.board.reports import asked, die_faces
from quacks_mcp.board.scene import AtTable, Scene, percent, pieces

FORMAT = 2  # hosts keep pages in old conversations, and such a page must know when it is out of date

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
        "real_table": scene.real_table and _real_table(scene.real_table),
        "stirring": view.stirring,
        "card": None if view.card is None else {"title": view.card.title, "text": view.card.text},
        "players": [_player(player, scene) | {"rank": ranks[player.seat]} for player in scene.players],
        "risk": None if risk is None else {"chance": risk, "text": percent(risk)},
        "decision": _decision(scene),
        "awaited": list(scene.awaited),
        "hints": scene.hints,
        "books": _books(view),
        "tubes": len(TUBES) if view.settings.test_tubes else 0,
        "ties": describe_ties(scene.players) if scene.over and not scene.abandoned else "",
    }
    return data | {"tag": hashlib.blake2b(json.dumps(data).encode(), digest_size=8).hexdigest()}


def _decision(scene: Scene) -> Data | None:
    if scene.over or not scene.playable:
        return None
    return asked(scene.view, scene.need) if scene.need else decision(scene)


def _real_table(facts: AtTable) -> Data:
    return {
        "doubt": facts.doubt,
        "assumed": facts.assumed,
        "notices": facts.notices,
        "unrolled": None if facts.unrolled is None else die_faces(),
    }


def _player(player: PlayerView, scene: Scene) -> Data:
    view = scene.view
    facts = {"name": player.name, "score": player.score, "followed": player.followed}
    if not player.followed:
        estimate = scene.estimate(player)
        return facts if estimate is None else facts | {"score": estimate, "estimated": True}
    return facts | {
        "rubies": player.rubies,
        "flask": player.flask,
        "droplet": player.droplet,
        "rats": player.rats,
        "tubes": player.tubes,
        "status": player.status,
        "exploded": player.exploded,
        "drawn": player.brew().drawn,
        "cover": player.cover.cover_words if player.cover else "",
        "white": player.white,
        "limit": player.limit,
        "space": player.space._asdict(),
        "pays": _pays(player, view.round),
        "pieces": pieces(player),
        "bag": {chip.name: count for chip, count in player.bag.items()},
        "owned": {chip.name: count for chip, count in player.owned.items()},
        "aside": [chip.name for chip in player.aside],
    }


def _pays(player: PlayerView, round_: int) -> Data:
    """What the scoring space gives. In the last round its coins are points too."""
    space, both = player.space, pays_both(player.brew(), round_)
    if round_ < LAST_ROUND:
        return space._asdict() | {"sum": "" if both else "coins or points"}
    points = last_round_points(space.index, both)
    for_coins = f"{last_round_points(space.index, True) - space.points} for {plural(space.coins, 'coin')}"
    parts = f"{space.points} + {for_coins}" if both else f"{space.points}, or {for_coins}"
    return {"coins": 0, "points": points, "ruby": space.ruby, "sum": parts}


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
