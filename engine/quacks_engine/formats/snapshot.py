"""A game as plain data, by names rather than indexes, so that it still opens after a rule is mended."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final

from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.brew import Brew
from quacks_engine.brew_state import INERT, PLAIN_OPENING, Opening
from quacks_engine.chips import KNOWN_CHIPS, Chip, chip_named
from quacks_engine.content import Content
from quacks_engine.effect import NO_CARD
from quacks_engine.formats.upgrades import SNAPSHOT_UPGRADES
from quacks_engine.game import Game
from quacks_engine.options import Options
from quacks_engine.phases import PHASE_NUMBERS, PHASES
from quacks_engine.player import Player
from quacks_engine.round_rules import rules_of, set_own
from quacks_engine.rule import CORE
from quacks_engine.shop import Bought, Buy, Rubies
from quacks_engine.steps.brewing import AWAY, DRAWING, EXTRA_DRAWS, TURN, BrewChoice, Offer, Peek, Permit
from quacks_engine.steps.seat import Ask, Choice, LastChance, PassLeft, Roll
from quacks_engine.steps.step import Errand, Step
from quacks_engine.steps.table import Lot, Pick, TableStep, TurnCard
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.notation import parse_move
from quacks_engine.text.refusals import Malformed, Reason, Refusal, echo
from quacks_engine.track import LAST_SPACE, LAST_START

SNAPSHOT_VERSION: Final = len(SNAPSHOT_UPGRADES) + 1

# These are compared by identity.
_SINGLE: Final[dict[str, Step]] = {step.name: step for step in (TURN, DRAWING, EXTRA_DRAWS, AWAY)}
_BREW_STEPS: Final[dict[str, type[Step]]] = {
    kind().name: kind for kind in (Peek, Offer, BrewChoice, Permit, Errand)
}
_SEAT_STEPS: Final[dict[str, type[Step]]] = {
    kind().name: kind for kind in (Choice, LastChance, Ask, Roll, Errand, PassLeft, Buy, Bought, Rubies)
}
_TABLE_STEPS: Final[dict[str, TableStep]] = {step.name: step for step in (Lot(), TurnCard())}
_MOST: Final = 9999  # of anything: far beyond any game, and small enough to work with


def save(game: Game) -> dict[str, Any]:
    """The whole state, committed stirs included, for JSON. Entries and events are not part of it."""
    return {
        "version": SNAPSHOT_VERSION,
        "options": game.options.to_data(),
        "books": [book.id for book in game.rules.books.values()],
        "card": game.rules.card.id,
        "drawn": [effect.id for effect in game.rules.setup.drawn],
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
            for upgrade in SNAPSHOT_UPGRADES[_number(version, least=1) - 1 :]:
                data = upgrade(data)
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
    return {chip.name: counts[chip.index] for chip in KNOWN_CHIPS if counts[chip.index]}


def _number(value: Any, most: int = _MOST, least: int = 0) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"{value!r} for {least} to {most}")
    return value


def _read_counts(named: dict[str, int], least: int = 0) -> list[int]:
    counts = [0] * len(KNOWN_CHIPS)
    for name, count in named.items():
        counts[chip_named(name).index] = _number(count, least=least)
    return counts


def _write_steps(steps: Iterable[Step]) -> list[list[Any]]:
    return [
        [step.name, step.pool if isinstance(step, Pick) else step.source.id, step.count] for step in steps
    ]


def _read_step(row: list[Any], kinds: dict[str, type[Step]]) -> Step:
    step = kinds[row[0]](EFFECTS[row[1]] if row[1] else CORE, _number(row[2]))
    sourced = isinstance(step, Choice | BrewChoice | Offer | Permit | Errand | PassLeft)
    if (sourced and not row[1]) or (isinstance(step, Ask) and not step.source.question):
        raise ValueError(step)
    return step


def _read_table_step(row: list[Any], content: Content) -> TableStep:
    return _TABLE_STEPS.get(row[0]) or Pick(content.pool(row[1] or "none")[0].kind, row[1])


def _write_lasting(opening: Opening) -> dict[str, Any]:
    return {
        "memory": opening.memory.copy(),
        "counters": opening.counters.copy(),
        "held": {name: _names(pile) for name, pile in opening.held.items()},
        "aside": _names(opening.aside),
    }


def _read_lasting(data: dict[str, Any], content: Content) -> Opening:
    return Opening(
        {name: _number(value) for name, value in data["memory"].items() if EFFECTS[name.partition("/")[0]]},
        {name: _number(value, content.counters[name].most) for name, value in data["counters"].items()},
        {content.effects[name].id: _chips(pile) for name, pile in data["held"].items()},
        _chips(data["aside"]),
    )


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
        "stir": None if player.stir is None else str(player.stir),
        "own": [effect.id for effect in rules_of(player).setup.own],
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
            "guises": {
                str(place): face.name if face is not INERT else "" for place, face in brew.guises.items()
            },
            "shown": _names(brew.shown),
            "bowl": _names(brew.bowl),
            "kept": _names(brew.kept),
            "rubies": brew.rubies,
            "points": brew.points,
            **_write_lasting(Opening(brew.memory, brew.counters, brew.held, brew.aside)),
            "opening": None if brew.opening == PLAIN_OPENING else _write_lasting(brew.opening),
            "steps": _write_steps(brew.steps),
        },
    }


def _read_game(data: dict[str, Any], events: bool) -> Game:
    seats = data["players"]
    unfollowed = [seat for seat, facts in enumerate(seats) if not facts["followed"]]
    names = [facts["name"] for facts in seats]
    game = Game(names, Options(**data["options"]), unfollowed=unfollowed, events=events)
    content = game.content
    game.set_effects(
        [content.books[name] for name in data["books"]],
        [content.effects[name] for name in data["drawn"]],
        content.cards[data["card"]] if data["card"] else NO_CARD,
    )
    game.cards_seen = tuple(dict.fromkeys([content.cards[card].id for card in data["cards_seen"]]))
    game.set_round(_number(data["round"], LAST_ROUND))
    game.seat_from(_number(data["first"], len(seats) - 1))
    game.phase = PHASE_NUMBERS[data["phase"]]
    game.entered = _number(data["entered"], len(seats))
    game.over = bool(data["over"])
    game.supply.counts = _read_counts(data["supply"], least=-_MOST)
    game.steps = [_read_table_step(row, content) for row in data["steps"]]
    for player in game.players:
        _read_player(player, seats[player.seat], content)
    return game


def _read_player(player: Player, data: dict[str, Any], content: Content) -> None:
    player.score = _number(data["score"])
    player.rubies = player.brew.purse = _number(data["rubies"])
    player.coins = _number(data["coins"])
    player.droplet = _number(data["droplet"], LAST_START)
    player.tubes = _number(data["tubes"], player.brew.rules.tubes)
    player.rats = _number(data["rats"])
    player.explosions = _number(data["explosions"])
    player.beats = _number(data["beats"])
    player.stir = None if data["stir"] is None else parse_move(data["stir"])
    if data["own"]:
        set_own(player, tuple([content.effects[name] for name in data["own"]]))
    player.steps = [_read_step(row, _SEAT_STEPS) for row in data["steps"]]
    _read_brew(player.brew, data["brew"], content)


def _read_brew(brew: Brew, data: dict[str, Any], content: Content) -> None:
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
    brew.guises = {
        _number(int(place), len(brew.pot) - 1): chip_named(face) if face else INERT
        for place, face in data["guises"].items()
    }
    brew.shown = _chips(data["shown"])
    brew.bowl = _chips(data["bowl"])
    brew.kept = _chips(data["kept"])
    brew.rubies = _number(data["rubies"], least=-_MOST)
    brew.points = _number(data["points"])
    brew.memory, brew.counters, brew.held, brew.aside = _read_lasting(data, content)
    brew.opening = PLAIN_OPENING if data["opening"] is None else _read_lasting(data["opening"], content)
    brew.steps = [_SINGLE.get(row[0]) or _read_step(row, _BREW_STEPS) for row in data["steps"]]
    if TURN in brew.steps[1:]:
        raise ValueError(TURN)
