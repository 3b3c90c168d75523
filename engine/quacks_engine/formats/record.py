"""A game's record: its seats and options, then every decision, outcome, answer and correction."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Final

from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.chips import CHIPS_BY_NAME, Chip
from quacks_engine.dealer import Dealer
from quacks_engine.events import TABLE, Event
from quacks_engine.formats.encoding import decode
from quacks_engine.formats.snapshot import load
from quacks_engine.game import Entry, Game
from quacks_engine.moves import Move
from quacks_engine.options import Options
from quacks_engine.text.notation import parse_move
from quacks_engine.text.refusals import Malformed, Reason, Refusal, echo

RECORD_FORMAT: Final = "quacks-record"
RECORD_VERSION: Final = 1
RULES_VERSION: Final = 1
LARGEST_RECORD: Final = 4_000_000  # bytes; a four-seat game takes about 25,000

# Entry n rewrites a record of version n + 1 as version n + 2. Released entries never change.
UPGRADES: Final[list[Callable[[dict[str, Any]], dict[str, Any]]]] = []


def write_entry(entry: Entry) -> str:
    """One step as text: "table card charity", "0 draw", "0 chip white2", "0 die ruby", "0 answer 2"."""
    seat, item = entry
    if isinstance(item, dict):
        return f"table correction {json.dumps(_without_stirs(item), separators=(',', ':'))}"
    return _write_short(seat, item)


@lru_cache(maxsize=4096, typed=True)
def _write_short(seat: int, item: object) -> str:
    if isinstance(item, str):
        return f"table {_table_label(item)} {item}" if seat == TABLE else f"{seat} die {item}"
    if isinstance(item, Chip):
        return f"{seat} chip {item.name}"
    return f"{seat} answer {item}" if isinstance(item, int) else f"{seat} {item}"


def _table_label(outcome: str) -> str:
    if outcome in EFFECTS:
        return EFFECTS[outcome].kind
    return "start" if outcome.isdigit() else "book" if ":" in outcome else "card"


def _without_stirs(saved: dict[str, Any]) -> dict[str, Any]:
    """A committed stir is secret, and enters the record when it is revealed."""
    players = [
        facts | {"stir": None, "beats": facts["beats"] - 1} if facts["stir"] else facts
        for facts in saved["players"]
    ]
    return saved | {"players": players}


def read_entry(text: str) -> Entry:
    # Games repeat a few hundred short steps. A correction is not kept, since its reader may change it.
    return _read_short(text) if len(text) < 60 and "correction" not in text else _read_entry(text)


@lru_cache(maxsize=4096)
def _read_short(text: str) -> Entry:
    return _read_entry(text)


def _read_entry(text: str) -> Entry:
    parts = re.fullmatch(r"(table|\d) ((\w+) ?(.*))", text.strip())
    if parts is None:
        raise Malformed(Reason.UNKNOWN_MOVE, text=echo(text))
    seat, label, rest = TABLE if parts[1] == "table" else int(parts[1]), parts[3], parts[4]
    if label == ("die" if seat != TABLE else _table_label(rest)):
        return seat, rest
    if label == "chip":
        if rest not in CHIPS_BY_NAME:
            raise Malformed(Reason.UNKNOWN_CHIP, text=echo(rest))
        return seat, CHIPS_BY_NAME[rest]
    if label == "answer" and re.fullmatch("[0-9]{1,4}", rest):
        return seat, int(rest)
    if label == "correction" and seat == TABLE:
        return seat, _json_object(rest)
    return seat, parse_move(parts[2])


def apply_entry(game: Game, entry: Entry) -> Game:
    """Move the game on by one entry. A correction holds a whole saved game, and gives a new `Game`."""
    seat, item = entry
    if isinstance(item, dict):
        corrected = load(item, events=game.events is not None)
        if len(corrected.players) != len(game.players):
            raise Malformed(Reason.BAD_SNAPSHOT, why="it has another number of seats")
        corrected.entries = [*game.entries, entry]
        if corrected.events is not None:
            corrected.events.extend([*(game.events or []), Event("corrected")])
        corrected.resume()
        return corrected
    if isinstance(item, Move):
        game.play(seat, item)
    elif isinstance(item, int):
        game.answer(seat, item)
    else:
        assert isinstance(item, Chip | str)
        game.deal(seat, item)
    return game


@dataclass
class Record:
    """All that is needed to replay a game, without its bots. The seed, if known, only serves as a check."""

    names: list[str]
    options: Options
    steps: list[str]
    unfollowed: list[int] = field(default_factory=list)
    scores: list[int] | None = None  # of a finished game
    seed: str | None = None

    @staticmethod
    def of(game: Game, seed: str | None = None, steps: list[str] | None = None) -> Record:
        """The record of a game. Pass all its `steps` if it was loaded midway. A seed is kept only at the end."""
        return Record(
            [player.name for player in game.players],
            game.options,
            [write_entry(entry) for entry in game.entries] if steps is None else steps,
            [player.seat for player in game.players if not player.followed],
            [player.score for player in game.players] if game.over else None,
            seed if game.over else None,
        )

    def to_data(self) -> dict[str, Any]:
        return {
            "format": RECORD_FORMAT,
            "version": RECORD_VERSION,
            "rules": RULES_VERSION,
            "names": self.names,
            "unfollowed": self.unfollowed,
            "options": self.options.to_data(),
            "seed": self.seed,
            "scores": self.scores,
            "length": len(self.steps),
            "steps": self.steps,
        }

    def dumps(self) -> str:
        """JSON with one step a line, so that two records can be compared with diff."""
        return json.dumps(self.to_data(), indent=0, ensure_ascii=False) + "\n"

    @staticmethod
    def loads(source: str | bytes) -> Record:
        """Read what `dumps` wrote, in any Unicode encoding, with or without a BOM."""
        if len(source) > LARGEST_RECORD:
            raise Malformed(Reason.TOO_LONG, limit=LARGEST_RECORD, unit="bytes in a record")
        try:
            text = (source if isinstance(source, str) else decode(source)).lstrip("\ufeff").rstrip()
        except UnicodeError as error:
            raise Malformed(Reason.BAD_RECORD, why=str(error)) from error
        if not text:
            raise Malformed(Reason.BAD_RECORD, why="it is empty")
        if text.startswith("```"):  # as copied from a chat
            text = text.removeprefix("```").removeprefix("json").removesuffix("```")
        return Record.from_data(_json_object(text))

    @staticmethod
    def from_data(data: dict[str, Any]) -> Record:
        if data.get("format") != RECORD_FORMAT:
            raise Malformed(Reason.BAD_RECORD, why=f'it lacks "format": "{RECORD_FORMAT}"')
        for key, what, known in (("version", "record", RECORD_VERSION), ("rules", "rule set", RULES_VERSION)):
            if _field(data, key, int) > known:
                newer = Malformed(Reason.NEWER_FORMAT, what=what, found=echo(data[key]), known=known)
                try:
                    Record._read(data).replay()
                except Refusal as refusal:
                    if refusal.reason is Reason.BAD_STEP:
                        facts = refusal.facts | {"why": f"{refusal.facts['why']} {newer}"}
                        raise Malformed(Reason.BAD_STEP, **facts) from refusal
                raise newer
        if min(data["version"], data["rules"]) < 1:
            raise Malformed(Reason.BAD_RECORD, why="its versions must be 1 or more")
        for upgrade in UPGRADES[data["version"] - 1 :]:
            data = upgrade(data)
        return Record._read(data)

    @staticmethod
    def _read(data: dict[str, Any]) -> Record:
        record = Record(
            _list_of(data, "names", str),
            _options(_field(data, "options", dict)),
            _list_of(data, "steps", str),
            _list_of(data, "unfollowed", int) if "unfollowed" in data else [],
            None if data.get("scores") is None else _list_of(data, "scores", int),
            None if data.get("seed") is None else _field(data, "seed", str),
        )
        length, found = _field(data, "length", int), len(record.steps)
        if length != found:
            record._play_out()  # a step taken from the middle fails sooner, and says more
            why = f"the record should have {echo(length)} steps and has {found}."
            raise Malformed(Reason.BAD_STEP, number=max(0, min(length, found)) + 1, entry="the end", why=why)
        return record

    def replay(self) -> Game:
        """The game after the last step. Raises `Malformed`, naming the first step that fails."""
        game = self._play_out()
        scores = [player.score for player in game.players]
        if self.scores is not None and (not game.over or scores != self.scores):
            why = f"the scores come to {scores}, not as recorded." if game.over else "the game is unfinished."
            raise Malformed(Reason.BAD_STEP, number=len(self.steps) + 1, entry="the end", why=why)
        return game

    def walk(self, resumed: Game | None = None) -> Iterator[tuple[Game, Entry | None]]:
        """Each entry with the game just before it, and lastly None with the game after them all.

        `resumed` is where a walk of the first steps ended. The rest are then not checked against the seed.
        """
        game = resumed or Game(self.names, self.options, unfollowed=self.unfollowed)
        dealer = None if self.seed is None or resumed else Dealer(self.seed)
        done = len(game.entries)
        corrected = any([isinstance(earlier[1], dict) for earlier in game.entries])
        for number, text in enumerate(self.steps[done:], done + 1):
            try:
                seat, item = entry = read_entry(text)
                if dealer and isinstance(item, Chip | str) and (dealt := dealer.outcome(game, seat)) != item:
                    raise Malformed(Reason.NOT_DEALT, dealt=dealt)
                yield game, entry
                game = apply_entry(game, entry)
            except Refusal as refusal:
                raise _failure(number, text, str(refusal)) from refusal
            except Exception as error:
                if not corrected:
                    raise
                # A correction sets the state outright, so an edited one can hold what no rule expects.
                raise _failure(number, text, "a correction before it is not a possible game.") from error
            corrected = corrected or isinstance(item, dict)
        yield game, None

    def _play_out(self) -> Game:
        return next(game for game, entry in self.walk() if entry is None)


def _failure(number: int, text: str, why: str) -> Malformed:
    return Malformed(Reason.BAD_STEP, number=number, entry=echo(text), why=why)


def _json_object(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        where = f"the JSON breaks off at line {error.lineno}"
        steps = re.search(r'"steps"\s*:\s*\[', text[: error.pos])
        if steps is None:
            raise Malformed(Reason.BAD_RECORD, why=where) from error
        whole = len(re.findall(r'"(?:[^"\\]|\\.)*"', text[steps.end() : error.pos]))
        why = "the file was cut short or damaged there."
        raise Malformed(Reason.BAD_STEP, number=whole + 1, entry=where, why=why) from error
    except (RecursionError, ValueError) as error:
        raise Malformed(Reason.BAD_RECORD, why="its JSON is too deep, or holds an endless number") from error
    if not isinstance(data, dict):
        raise Malformed(Reason.BAD_RECORD, why="it is not a JSON object")
    return data


def _field(data: dict[str, Any], key: str, kind: type) -> Any:
    if type(data.get(key)) is not kind:
        raise Malformed(Reason.BAD_RECORD, why=f'"{key}" is missing, or is not of type {kind.__name__}')
    return data[key]


def _list_of(data: dict[str, Any], key: str, kind: type) -> list[Any]:
    items: list[Any] = _field(data, key, list)
    for number, item in enumerate(items, 1):
        if type(item) is not kind:
            raise Malformed(Reason.BAD_RECORD, why=f'item {number} of "{key}" is not of type {kind.__name__}')
    return items


def _options(data: dict[str, Any]) -> Options:
    defaults: dict[str, Any] = Options().to_data() | {"expansions": [], "witches": [], "patients": []}
    for key in data:
        if key not in defaults:
            raise Malformed(Reason.BAD_RECORD, why=f"{echo(key)} is not an option")
        _field(data, key, type(defaults[key]))
        if isinstance(defaults[key], list):
            _list_of(data, key, str)
    return Options(**data)
