"""From the arguments of `report` and `correct` to facts. A refusal names every one that cannot be read."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from quacks_engine import Chip, Refusal, parse_chips, parse_space
from quacks_engine.text.rulebook.card_lookup import card_meant
from quacks_engine.text.spelling import fold, read_name
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.corrections import Correction
from quacks_mcp.tables.real.moment import has_brewed
from quacks_mcp.tables.real.phrases import is_nothing, is_skip, read_die, read_spent
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.real.told import FLASK_USED, NO_CARD, Told

SKIP = "skip"

_OPTIONS = ("books", "house_rules", "fortune_cards", "test_tubes")
_CHIP_LISTS = ("bag", "owned", "bought", "add", "remove", "pot", "aside", "sold_out")
_FLASK = re.compile(r"\(?\b(?:(?:used?|using) (?:the |my )?)?flask(?:ed)?(?: it| used)?\b\)?", re.IGNORECASE)


def read_report(table: RealTable, seat: int, given: Mapping[str, Any]) -> Told:
    reader = _Reader(table, seat)
    skips = [name for name, value in given.items() if is_skip(value) and name != "chips"]
    facts = {name: value for name, value in given.items() if name not in skips and not is_skip(value)}
    for name in ("bought", "spent"):  # beside other facts, an empty list is a model's filler
        if facts.get(name) == [] and len(facts.keys() - {"round"}) > 1:
            del facts[name]
    if any([is_skip(score) for score in facts.get("scores", {}).values()]):
        skips.append("scores")
    readers: dict[str, Callable[[Any], Any]] = {
        "card": reader.card,
        "scores": reader.scores,
        "bought": reader.purchase,
        "chips": reader.drawn,
        "offered": reader.drawn,
        "option": lambda typed: [typed],
        "die": read_die,
        "spent": read_spent,
        "rival_spaces": lambda spaces: reader.by_name(spaces, _space),
        "rival_bought": lambda chips: reader.by_name(chips, reader.chips),
        "rival_chips": lambda chips: reader.by_name(chips, reader.chips),
        "sold_out": reader.chips,
    }
    return Told(skips=skips, **reader.read(facts, readers))


def read_correction(table: RealTable, seat: int, given: Mapping[str, Any]) -> Correction:
    reader = _Reader(table, seat)
    readers: dict[str, Callable[[Any], Any]] = dict.fromkeys(_CHIP_LISTS, reader.chips) | {
        "card": reader.card,
        "scores": reader.scores,
        "start_player": reader.seat_named,
        "scoring_space": lambda typed: parse_space(typed).index,
    }
    facts = reader.read({name: value for name, value in given.items() if value != SKIP}, readers)
    if "score" in facts:
        facts["scores"] = facts.get("scores", {}) | {table.names[seat]: facts.pop("score")}
    options = {name: facts.pop(name) for name in _OPTIONS if name in facts}
    belongings = {name: facts.pop(name) for name in list(facts) if name not in vars(Correction())}
    return Correction(options=options, belongings=belongings, **facts)


class _Reader:
    def __init__(self, table: RealTable, seat: int) -> None:
        self.table, self.seat, self.view = table, seat, table.view(seat)
        self.notes: list[str] = []
        self.bought: list[Chip] = []

    def read(self, given: Mapping[str, Any], readers: Mapping[str, Callable[[Any], Any]]) -> dict[str, Any]:
        facts, faults = dict(given), []
        for name, read in readers.items():
            try:
                if name in given:
                    facts[name] = read(given[name])
            except (Refused, Refusal) as refusal:
                faults.append(str(refusal))
        if faults:
            raise Refused(" ".join(faults))
        self.table.note(self.seat, "readings", self.notes)
        return facts

    def card(self, title: str) -> str:
        if fold(title).strip() in (NO_CARD, "no card"):
            return NO_CARD
        return card_meant(title, notes=self.notes, in_play=self.view.content.cards.values()).id

    def seat_named(self, name: str) -> int:
        names = {seat: [known] for seat, known in enumerate(self.table.names)}
        is_taken = fold(name).strip() in [fold(known) for known in self.table.names]
        if not is_taken and fold(name).strip() in ("me", "i", "you", "mine", "myself"):
            return self.seat
        return read_name(name, names, "a player", self.notes)

    def by_name(self, facts: Mapping[str, Any], read: Callable[[Any], Any]) -> dict[str, Any]:
        names = self.table.names
        return {names[self.seat_named(name)]: read(fact) for name, fact in facts.items() if not is_skip(fact)}

    def scores(self, scores: Mapping[str, int]) -> dict[str, int]:
        return self.by_name(scores, int)

    def chips(self, typed: str | list[str], among: Collection[Chip] = ()) -> list[str]:
        return [chip.name for chip in parse_chips(typed, among, notes=self.notes)]

    def purchase(self, typed: list[str]) -> list[str]:
        """A colour alone will do where the coins reach only one value of it."""
        self.bought = [] if is_nothing(typed) else parse_chips(typed, self.view.prices, notes=self.notes)
        return [chip.name for chip in self.bought]

    def drawn(self, typed: list[str]) -> list[str]:
        """A colour alone will do when the bag holds only one value of it."""
        brews_on = self.view.pot and not has_brewed(self.table.game, self.seat)
        among = {
            *(self.view.bag if brews_on or self.view.step in ("peek", "draw") else self.view.owned),
            *self.bought,
        }
        names: list[str] = []
        for place, part in enumerate(_FLASK.split(",".join(typed))):
            names += [FLASK_USED] * bool(place) + self.chips(part, among)
        return names


def _space(typed: str) -> int | None:
    return None if fold(typed).strip() in ("exploded", "bust", "blew up") else parse_space(typed).index
