"""A game as plain data, by names rather than indexes, so that it still opens after a rule is mended."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final

from quacks_engine.books import BOOKS
from quacks_engine.brew import Brew
from quacks_engine.brew_steps import DRAWING, TURN, BrewChoice, Offer, Peek, Permit
from quacks_engine.cards import CARDS
from quacks_engine.chips import CHIPS, Chip, chip_named
from quacks_engine.effect import CORE, NO_CARD, Effect
from quacks_engine.events import Event
from quacks_engine.game import Game
from quacks_engine.notation import parse_move
from quacks_engine.options import Options
from quacks_engine.phases import DIE_RACE, EXPLOSION, PHASE_NUMBERS, PHASES, RATS
from quacks_engine.player import Player
from quacks_engine.refusals import Malformed, Reason, echo
from quacks_engine.rewards import Reward
from quacks_engine.seat_steps import Ask, Choice, Roll
from quacks_engine.shop import Buy, Rubies
from quacks_engine.step import Step
from quacks_engine.table_steps import Lot, PickBook, TurnCard
from quacks_engine.tubes import DROPLET_STEP

SNAPSHOT_VERSION: Final = 1

EFFECTS: Final[dict[str, Effect]] = {
    effect.id: effect
    for effect in [CORE, RATS, DIE_RACE, EXPLOSION, DROPLET_STEP, *BOOKS.values(), *CARDS.values()]
}
_SINGLE: Final[dict[str, Step]] = {TURN.name: TURN, DRAWING.name: DRAWING}  # compared by identity
_STEP_TYPES: Final[list[type[Step]]] = [
    Peek, Offer, BrewChoice, Permit, Choice, Ask, Roll, Buy, Rubies, PickBook, Lot, TurnCard,
]  # fmt: skip
_STEPS: Final = {kind().name: kind for kind in _STEP_TYPES}
_CHIP_FIELDS: Final = ("chips", "from_bag", "from_pot")


def save(game: Game) -> dict[str, Any]:
    """The whole state, committed stirs included, for JSON. Entries and events are not part of it."""
    return {
        "version": SNAPSHOT_VERSION,
        "options": game.options.to_data(),
        "books": [book.id for book in game.rules.books.values()],
        "card": game.rules.card.id,
        "cards_seen": list(game.cards_seen),
        "round": game.round,
        "first": game.first,
        "phase": PHASES[game.phase].name,
        "entered": game.entered,
        "over": game.over,
        "supply": _write_counts(game.supply.counts),
        "steps": _write_steps(game.steps),
        "players": [_write_player(player) for player in game.players],
    }


def load(data: dict[str, Any], *, events: bool = True) -> Game:
    """The game that `save` wrote."""
    try:
        version = data["version"]
        if version <= SNAPSHOT_VERSION:
            return _read_game(data, events)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise Malformed(Reason.BAD_SNAPSHOT, why=f"cannot read {echo(error)}") from error
    raise Malformed(Reason.NEWER_FORMAT, what="saved game", found=echo(version), known=SNAPSHOT_VERSION)


def save_event(event: Event) -> dict[str, Any]:
    """An event for JSON, without the fields that are at their defaults."""
    data: dict[str, Any] = {"kind": event.kind, "seat": event.seat}
    reward = {key: _names(v) if key in _CHIP_FIELDS else v for key, v in event.reward._asdict().items() if v}
    rest = {
        "source": event.source,
        "chips": _names(event.chips),
        "number": event.number,
        "extra": event.extra,
    }
    return data | {key: value for key, value in (rest | {"reward": reward}).items() if value}


def load_event(data: dict[str, Any]) -> Event:
    fields = data.get("reward", {})
    reward: dict[str, Any] = {key: _chips(v) if key in _CHIP_FIELDS else v for key, v in fields.items()}
    return Event(
        data["kind"],
        data["seat"],
        data.get("source", ""),
        _chips(data.get("chips", ())),
        data.get("number", 0),
        data.get("extra", 0),
        Reward(**reward),
    )


def _names(chips: Iterable[Chip]) -> list[str]:
    return [chip.name for chip in chips]


def _chips(names: Iterable[str]) -> tuple[Chip, ...]:
    return tuple([chip_named(name) for name in names])


def _write_counts(counts: list[int]) -> dict[str, int]:
    return {chip.name: counts[chip.index] for chip in CHIPS if counts[chip.index]}


def _read_counts(named: dict[str, int]) -> list[int]:
    counts = [0] * len(CHIPS)
    for name, count in named.items():
        counts[chip_named(name).index] = int(count)
    return counts


def _write_steps(steps: Iterable[Step]) -> list[list[Any]]:
    return [[step.name, step.source.id, step.count] for step in steps]


def _read_steps(rows: list[list[Any]]) -> list[Any]:
    return [_SINGLE.get(row[0]) or _STEPS[row[0]](EFFECTS[row[1]], int(row[2])) for row in rows]


def _write_player(player: Player) -> dict[str, Any]:
    brew = player.brew
    return {
        "name": player.name,
        "followed": player.followed,
        "score": player.score,
        "rubies": player.rubies,
        "coins": player.coins,
        "droplet": player.droplet,
        "tubes": player.tubes,
        "rats": player.rats,
        "explosions": player.explosions,
        "beats": player.beats,
        "stir": None if player.stir is None else player.stir.kind,
        "steps": _write_steps(player.steps),
        "brew": {
            "bag": _write_counts(brew.bag),
            "flask": brew.flask,
            "pot": _names(brew.pot),
            "spaces": brew.spaces.copy(),
            "start": brew.start,
            "position": brew.position,
            "white": brew.white,
            "limit": brew.limit,
            "drawn": brew.drawn,
            "exploded": brew.exploded,
            "just_white": brew.just_white,
            "inert": brew.inert,
            "shown": _names(brew.shown),
            "aside": _names(brew.aside),
            "kept": _names(brew.kept),
            "rubies": brew.rubies,
            "points": brew.points,
            "memory": brew.memory.copy(),
            "steps": _write_steps(brew.steps),
        },
    }


def _read_game(data: dict[str, Any], events: bool) -> Game:
    seats = data["players"]
    unfollowed = [seat for seat, facts in enumerate(seats) if not facts["followed"]]
    names = [facts["name"] for facts in seats]
    game = Game(names, Options(**data["options"]), unfollowed=unfollowed, events=events)
    for book_id in data["books"]:
        book = BOOKS[book_id]
        if game.rules.books[book.colour] is not book:
            game.set_book(book)
    game.set_card(CARDS[data["card"]] if data["card"] else NO_CARD)
    game.cards_seen = tuple(data["cards_seen"])
    game.set_round(int(data["round"]))
    game.seat_from(int(data["first"]))
    game.phase = PHASE_NUMBERS[data["phase"]]
    game.entered = int(data["entered"])
    game.over = bool(data["over"])
    game.supply.counts = _read_counts(data["supply"])
    game.steps = _read_steps(data["steps"])
    for player in game.players:
        _read_player(player, seats[player.seat])
    return game


def _read_player(player: Player, data: dict[str, Any]) -> None:
    player.score = int(data["score"])
    player.rubies = int(data["rubies"])
    player.coins = int(data["coins"])
    player.droplet = int(data["droplet"])
    player.tubes = int(data["tubes"])
    player.rats = int(data["rats"])
    player.explosions = int(data["explosions"])
    player.beats = int(data["beats"])
    player.stir = parse_move(data["stir"]) if data["stir"] else None
    player.steps = _read_steps(data["steps"])
    _read_brew(player.brew, data["brew"])


def _read_brew(brew: Brew, data: dict[str, Any]) -> None:
    brew.bag = _read_counts(data["bag"])
    brew.size = sum(brew.bag)
    brew.flask = bool(data["flask"])
    brew.pot = list(_chips(data["pot"]))
    brew.spaces = [int(space) for space in data["spaces"]]
    brew.start = int(data["start"])
    brew.position = int(data["position"])
    brew.white = int(data["white"])
    brew.limit = int(data["limit"])
    brew.drawn = bool(data["drawn"])
    brew.exploded = bool(data["exploded"])
    brew.just_white = bool(data["just_white"])
    brew.inert = int(data["inert"])
    brew.shown = _chips(data["shown"])
    brew.aside = _chips(data["aside"])
    brew.kept = _chips(data["kept"])
    brew.rubies = int(data["rubies"])
    brew.points = int(data["points"])
    brew.memory = {name: int(value) for name, value in data["memory"].items()}
    brew.steps = _read_steps(data["steps"])
