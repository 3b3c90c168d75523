"""Each expansion as topics. A box and its standing effects describe themselves; `topics` may say more."""

from __future__ import annotations

from typing import Final

from quacks_engine.boxes.box import Box
from quacks_engine.boxes.registry import EXPANSIONS, boxes_with
from quacks_engine.effect import Effect
from quacks_engine.text.amounts import listed
from quacks_engine.text.rulebook.effects import PIECES_BY_ID, notes_of
from quacks_engine.text.rulebook.topic import Fact, Piece, Ruling, Setting, Topic
from quacks_engine.text.rulebook.topics import alchemists, herb_witches

_SET_UP: Final = {
    "herb_witches": herb_witches.SET_UP,
    "alchemists": alchemists.SET_UP,
    "alchemist_cards": alchemists.CARDS_ALONE,
}
_MORE: Final = {"essence": alchemists.ESSENCE, "patient": alchemists.PATIENTS}
_CUES: Final = {
    "bowl": "bowl score/point/worth/action -white -explode -tie, bowl blue/red/yellow -place -aside",
    "essence": "essence calculate",
}
_OTHER_NAMES: Final = {"essence": ["glass", "alchemist's flask"]}


def pieces_of(box: Box) -> list[Piece]:
    return [PIECES_BY_ID[effect.id] for effect in box.effects() if effect.id in PIECES_BY_ID]


def _standing(effect: Effect) -> Topic:
    facts = [
        Fact(effect.text, _CUES.get(effect.id, "")),
        *notes_of(effect),
        *_MORE.get(effect.id, ()),
        *map(Ruling, effect.rulings),
    ]
    counters = [counter.name for counter in effect.counters if not counter.quiet]
    names = dict.fromkeys([*effect.other_titles, *counters, *_OTHER_NAMES.get(effect.id, ())])
    lists = effect.id if any([piece.kind == effect.id for piece in PIECES_BY_ID.values()]) else ""
    topic = Topic(effect.title, *facts, names=", ".join(names), boxes=boxes_with(effect), lists=lists)
    topic.id = effect.id
    return topic


def _box(box: Box) -> Topic:
    titles = [*[piece.title for piece in pieces_of(box)], *[effect.title for effect in box.standing]]
    facts = _SET_UP.get(box.id) or [Fact(f"An expansion. It adds {listed(titles)}.")]
    chips = listed([f"{count} {chip.name}" for chip, count in box.chips.items()])
    adds = [Fact(f"It adds {chips} to the supply.")] if chips else []
    how = Fact(f'To play with it, start a game with expansions ["{box.id}"].')
    return Setting(box.title, *facts, *adds, how, boxes=[box.id])


BOX_TOPICS: Final = {box.id: _box(box) for box in EXPANSIONS.values()}
_STANDING: Final = [
    _standing(effect) for box in EXPANSIONS.values() for effect in box.standing if effect.text
]
# On a page, the long lists of witches and patients come last.
EXPANSION_TOPICS: Final[list[Topic]] = sorted(
    [*BOX_TOPICS.values(), *_STANDING, *herb_witches.TOPICS], key=lambda topic: topic.lists
)
ALL_EXPANSIONS: Final = Topic(
    "Expansions",
    Fact(
        f"A game can add {listed([f'{box.title} ({box.id})' for box in EXPANSIONS.values()], 'or')}, alone or "
        "together. Ask for any of them.",
        "expansion list/play/exist/add",
    ),
)
