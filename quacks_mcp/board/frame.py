"""All that the page shows of the game as it stands, as plain data."""

import hashlib
import json

from quacks_engine import PlayerView, View, amend
from quacks_engine.evaluation import EXPLOSION, added_to_space, last_round_points, pays_both
from quacks_engine.shop import COINS_PER_POINT
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import plural
from quacks_engine.text.summary_words import describe_ties
from quacks_engine.tubes import TUBES
from quacks_mcp.board.decisions import decision
from quacks_mcp.board.holdings import has_bowl, holdings
from quacks_mcp.board.reports import asked, die_faces, lots
from quacks_mcp.board.scene import AtTable, Data, Scene, percent, pieces

FORMAT = 2  # hosts keep pages in old conversations, and such a page must know when it is out of date


def frame(scene: Scene) -> Data:
    """`tag` differs whenever anything else does."""
    view, risk = scene.view, scene.risk()
    ranks = {player.seat: rank for rank, player in scene.standings()}
    data = {
        "format": FORMAT,
        "title": scene.title,
        "step": scene.step,
        "again": scene.again,
        "easier": scene.easier,
        "round": view.round,
        "rounds": LAST_ROUND,
        "over": scene.over,
        "abandoned": scene.abandoned,
        "real_table": scene.real_table and _real_table(scene.real_table, view),
        "stirring": view.stirring,
        "card": None if view.card is None else {"title": view.card.title, "text": view.card.text},
        "players": [_player(player, scene) | {"rank": ranks[player.seat]} for player in scene.players],
        "risk": None if risk is None else {"chance": risk, "text": percent(risk)},
        "decision": _decision(scene),
        "awaited": list(scene.awaited),
        "hints": scene.hints,
        "practice": scene.practice,
        "warning": scene.warning,
        "books": _books(view),
        "bowl": has_bowl(view),
        "tubes": len(TUBES) if view.settings.test_tubes else 0,
        "ties": describe_ties(scene.players) if scene.over and not scene.abandoned else "",
    }
    return data | {"tag": hashlib.blake2b(json.dumps(data).encode(), digest_size=8).hexdigest()}


def _decision(scene: Scene) -> Data | None:
    if scene.over or not scene.playable:
        return None
    unnamed = scene.real_table.unnamed if scene.real_table else ()
    if scene.need is None:
        return decision(scene)
    return asked(scene.view, scene.need, unnamed)


def _real_table(facts: AtTable, view: View) -> Data:
    passed = facts.passed.view if facts.passed else None
    exploded = passed and passed.source is EXPLOSION
    return {
        "doubt": facts.doubt,
        "counted": [chip.name for chip in amend.chips_of_seat(view.game(), view.seat).elements()]
        if facts.doubt
        else [],
        "assumed": facts.assumed,
        "lots": lots(view, facts.guessed),
        "notices": facts.notices,
        "unrolled": die_faces() if passed and not exploded else None,
        "points_instead": passed.options[0].reward.points if passed and exploded else None,
    }


def _player(player: PlayerView, scene: Scene) -> Data:
    view = scene.view
    facts = {"name": player.name, "score": player.score, "followed": player.followed}
    if not player.followed:
        estimate = scene.estimate(player)
        return facts if estimate is None else facts | {"score": estimate, "estimated": True}
    return (
        facts
        | {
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
            "pays": _pays(player, view),
            "pieces": pieces(player),
            "bag": {chip.name: count for chip, count in player.bag.items()},
            "owned": {chip.name: count for chip, count in player.owned.items()},
        }
        | holdings(player, view)
    )


def _pays(player: PlayerView, view: View) -> Data:
    """What the scoring space gives, with what the bowl or a card adds. In the last round its coins are points too."""
    space, both = player.space, pays_both(player.brew(), view.round)
    more_points, more_coins = added_to_space(view.game().players[player.seat])
    points, coins = space.points + more_points, space.coins + more_coins
    if view.round < LAST_ROUND:
        return {
            "coins": coins,
            "points": points,
            "ruby": space.ruby,
            "sum": "" if both else "coins or points",
        }
    for_coins = f"{coins // COINS_PER_POINT} for {plural(coins, 'coin')}"
    parts = f"{points} + {for_coins}" if both else f"{points}, or {for_coins}"
    total = last_round_points(space.index, both, more_points, more_coins)
    return {"coins": 0, "points": total, "ruby": space.ruby, "sum": parts}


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
