"""What the rules come to in one game: its books, card, witches, patients and options."""

from __future__ import annotations

from quacks_engine.boxes.registry import EFFECTS, EXPANSIONS
from quacks_engine.options import HOUSE_RULES
from quacks_engine.text.amounts import listed
from quacks_engine.text.rulebook.contents import BY_ID
from quacks_engine.text.rulebook.effects import PIECES_BY_ID, glasses_in_words, piece_of
from quacks_engine.text.rulebook.expansions import ALL_EXPANSIONS, EXPANSION_TOPICS
from quacks_engine.text.rulebook.topic import Fact, Piece, Topic
from quacks_engine.text.rulebook.topics.rounds import FORTUNES
from quacks_engine.text.rulebook.topics.scoring import DROPLET, RUBIES
from quacks_engine.text.rulebook.topics.variants import ALL_HOUSE_RULES, OPTIONS, TEST_TUBES
from quacks_engine.view import View


def pieces_in_play(view: View) -> list[Piece]:
    """Its books, and what was drawn by lot: the witches, a visitor included, and the patients on offer."""
    effects = [*view.books.values(), *view.drawn, *view.own_effects.values()]
    return list(dict.fromkeys([piece_of(effect) for effect in effects]))


def topics_in_play(view: View) -> list[Topic]:
    """Those, its deck, and the topics of its expansions."""
    cards = [PIECES_BY_ID[card] for card in view.content.cards]
    topics = [topic for topic in EXPANSION_TOPICS if {*topic.boxes} & {*view.content.expansions}]
    return [*pieces_in_play(view), *cards, *topics]


def own_rules(view: View, kind: str = "") -> list[str]:
    """A line for each piece in play, or each of one kind. Once patients are picked, it says whose they are."""
    holders: dict[Piece, list[str]] = {}
    for player in [view, *view.rivals]:
        for effect in player.own_effects.values():
            holders.setdefault(piece_of(effect), []).append("you" if player is view else player.name)
    lines = []
    for piece in sorted(pieces_in_play(view), key=lambda piece: "you" not in holders.get(piece, ())):
        if kind in ("", piece.kind):
            picked = f", picked by {listed(holders[piece])}" if piece in holders else ""
            glasses = [glasses_in_words(piece), *map(str, piece.caveats)] * ("you" in holders.get(piece, ()))
            lines.append(" ".join([f"{piece.title}{picked}: {piece.text}", *glasses]))
    return lines


def whereabouts(topic: Topic, view: View | None) -> list[str]:
    """Which box it comes with, or with a view, that the game lacks it."""
    boxes = listed([EXPANSIONS[box].title for box in topic.boxes], "or")
    if view is None:
        return [f"It comes with {boxes}."] if boxes and isinstance(topic, Piece) else []
    if isinstance(topic, Piece) and topic.kind == "house":
        return [f"It is {'on' if topic.id in view.settings.house_rules else 'off'} in this game."]
    if not boxes or topic in topics_in_play(view):
        return []
    lacking = not {*topic.boxes} & {*view.content.expansions}
    return [f"This game is played without {boxes}." if lacking else "It is not in this game."]


def bends(fact: Fact, view: View) -> list[str]:
    """What changes the fact in this game."""
    lines, in_play = [], topics_in_play(view)
    for name in fact.bent_by:
        topic = BY_ID[name]
        if name in view.settings.house_rules:
            lines.append(f"In this game, house rule {name}: {HOUSE_RULES[name]}")
        elif view.card is not None and view.card.id == name:
            lines.append(f"This round, {view.card.title}: {view.card.text}")
        elif topic in in_play and name not in view.content.cards:
            lines.append(f"In this game, {topic.title}: {topic.text}")
    return lines


def state_of(topic: Topic, view: View) -> list[str]:
    """How this game stands on a general topic."""
    settings = view.settings
    if topic is FORTUNES:
        if not settings.fortune_cards:
            return ["This game is played without them."]
        gone = [EFFECTS[seen].title for seen in view.cards_seen if EFFECTS[seen] is not view.card]
        deck = [f"This game's deck has {len(view.content.cards)} cards."] * bool(settings.expansions)
        return deck + [f"Gone: {'; '.join(gone)}."] * bool(gone)
    if topic is ALL_HOUSE_RULES:
        return [f"This game uses: {', '.join(settings.house_rules) or 'none'}."]
    if topic is ALL_EXPANSIONS:
        return [f"This game uses: {', '.join(settings.expansions) or 'none'}."]
    if topic is OPTIONS:
        on = [name for name, value in settings.to_data().items() if value is True]
        return [f"This game has: {', '.join([f'books {settings.books}', *on, *settings.expansions])}."]
    if topic is TEST_TUBES:
        return [f"You have filled {view.tubes}." if settings.test_tubes else "This game has none."]
    if topic in (DROPLET, RUBIES) and settings.test_tubes:
        return ["In this game a droplet step may fill a test tube instead."]
    return whereabouts(topic, view)
