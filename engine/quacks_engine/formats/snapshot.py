"""A game as plain data, by names rather than indexes, so that it still opens after a rule is mended."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final

from quacks_engine.books import BOOKS
from quacks_engine.brew import Brew
from quacks_engine.cards import CARDS
from quacks_engine.chips import CHIPS, Chip, chip_named
from quacks_engine.effect import CORE, NO_CARD, Effect
from quacks_engine.game import Game
from quacks_engine.moves import DRAW, STOP
from quacks_engine.options import Options
from quacks_engine.phases import DIE_RACE, EXPLOSION, LAST_ROUND, PHASE_NUMBERS, PHASES, RATS
from quacks_engine.player import Player
from quacks_engine.shop import Buy, Rubies
from quacks_engine.steps.brewing import DRAWING, TURN, BrewChoice, BrewStep, Offer, Peek, Permit
from quacks_engine.steps.seat import Ask, Choice, Roll, SeatStep
from quacks_engine.steps.step import Step
from quacks_engine.steps.table import Lot, PickBook, TableStep, TurnCard
from quacks_engine.text.refusals import Malformed, Reason, Refusal, echo
from quacks_engine.track import LAST_SPACE, LAST_START
from quacks_engine.tubes import DROPLET_STEP, TUBES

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
_STIRS: Final = {None: None, DRAW.kind: DRAW, STOP.kind: STOP}
_MOST: Final = 9999  # of anything: far beyond any game, and small enough to work with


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
    except Refusal as refusal:
        raise Malformed(Reason.BAD_SNAPSHOT, why=str(refusal).removesuffix(".")) from refusal
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise Malformed(Reason.BAD_SNAPSHOT, why=f"cannot read {echo(error)}") from error
    raise Malformed(Reason.NEWER_FORMAT, what="saved game", found=echo(version), known=SNAPSHOT_VERSION)


def _names(chips: Iterable[Chip]) -> list[str]:
    return [chip.name for chip in chips]


def _chips(names: Iterable[str]) -> tuple[Chip, ...]:
    return tuple([chip_named(name) for name in names])


def _write_counts(counts: list[int]) -> dict[str, int]:
    return {chip.name: counts[chip.index] for chip in CHIPS if counts[chip.index]}


def _number(value: Any, most: int = _MOST, least: int = 0) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"{value!r} for {least} to {most}")
    return value


def _read_counts(named: dict[str, int], least: int = 0) -> list[int]:
    counts = [0] * len(CHIPS)
    for name, count in named.items():
        counts[chip_named(name).index] = _number(count, least=least)
    return counts


def _write_steps(steps: Iterable[Step]) -> list[list[Any]]:
    return [[step.name, step.source.id, step.count] for step in steps]


def _read_steps(rows: list[list[Any]], kind: type[Step]) -> list[Any]:
    steps = [_SINGLE.get(row[0]) or _STEPS[row[0]](EFFECTS[row[1]], _number(row[2])) for row in rows]
    for place, step in enumerate(steps):
        unworded = isinstance(step, Ask) and not step.source.question
        if not isinstance(step, kind) or unworded or (step is TURN and place):
            raise ValueError(step)
    return steps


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
    game.cards_seen = tuple(dict.fromkeys([CARDS[card].id for card in data["cards_seen"]]))
    game.set_round(_number(data["round"], LAST_ROUND))
    game.seat_from(_number(data["first"], len(seats) - 1))
    game.phase = PHASE_NUMBERS[data["phase"]]
    game.entered = _number(data["entered"], len(seats))
    game.over = bool(data["over"])
    game.supply.counts = _read_counts(data["supply"], least=-_MOST)
    game.steps = _read_steps(data["steps"], TableStep)
    for player in game.players:
        _read_player(player, seats[player.seat])
    return game


def _read_player(player: Player, data: dict[str, Any]) -> None:
    player.score = _number(data["score"])
    player.rubies = _number(data["rubies"])
    player.coins = _number(data["coins"])
    player.droplet = _number(data["droplet"], LAST_START)
    player.tubes = _number(data["tubes"], len(TUBES))
    player.rats = _number(data["rats"])
    player.explosions = _number(data["explosions"])
    player.beats = _number(data["beats"])
    player.stir = _STIRS[data["stir"]]
    player.steps = _read_steps(data["steps"], SeatStep)
    _read_brew(player.brew, data["brew"])


def _read_brew(brew: Brew, data: dict[str, Any]) -> None:
    brew.bag = _read_counts(data["bag"])
    brew.size = sum(brew.bag)
    brew.flask = bool(data["flask"])
    brew.pot = list(_chips(data["pot"]))
    brew.spaces = [_number(space, LAST_SPACE) for _, space in zip(brew.pot, data["spaces"], strict=True)]
    brew.start = _number(data["start"], LAST_START)
    brew.position = _number(data["position"], LAST_SPACE)
    brew.white = _number(data["white"])
    brew.limit = _number(data["limit"])
    brew.drawn = bool(data["drawn"])
    brew.exploded = bool(data["exploded"])
    brew.just_white = bool(data["just_white"])
    brew.inert = _number(data["inert"], len(brew.pot))
    brew.shown = _chips(data["shown"])
    brew.aside = _chips(data["aside"])
    brew.kept = _chips(data["kept"])
    brew.rubies = _number(data["rubies"])
    brew.points = _number(data["points"])
    brew.memory = {EFFECTS[name].id: _number(value) for name, value in data["memory"].items()}
    brew.steps = _read_steps(data["steps"], BrewStep)
