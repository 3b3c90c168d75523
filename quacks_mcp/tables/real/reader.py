"""Reading one argument at a time: names of cards, players, chips, witches and the like, as they fit this table."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from quacks_engine import CHIPS, Chip, Options, Refusal, chip_named, parse_chips, parse_space
from quacks_engine.content import Content
from quacks_engine.effect import Effect
from quacks_engine.formats.position import counter_named
from quacks_engine.options import read_effect, require, write_books
from quacks_engine.phases import LAST_ROUND
from quacks_engine.steps.questions import neighbours
from quacks_engine.text.notation import spaces_meant
from quacks_engine.text.refusals import Malformed, Reason
from quacks_engine.text.rulebook.card_lookup import card_meant
from quacks_engine.text.spelling import fold, note_reading, read_name
from quacks_engine.text.titles import effects_meant, read_count
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.answers import fact_for
from quacks_mcp.tables.real.lots import FACT_OF_KIND
from quacks_mcp.tables.real.moment import has_brewed
from quacks_mcp.tables.real.phrases import is_nothing, is_skip
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.real.told import ACTION, FLASK_USED, NO_CARD
from quacks_mcp.tables.real.trials import outside_the_bag

_LONGEST_PHRASE = 100
_SHORTEST_NICKNAME = 3
_FLASK = re.compile(r"\(?\b(?:(?:used?|using) (?:the |my )?)?flask(?:ed)?(?: it| used)?\b\)?", re.IGNORECASE)


class Reader:
    def __init__(self, table: RealTable, seat: int, content: Content | None = None) -> None:
        self.table, self.seat, self.view = table, seat, table.view(seat)
        self.content, need = content or self.view.content, table.need(seat)
        self.needs = need.facts if need else []
        self.turned: Effect | None = None  # the card of this report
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
        self.turned = card_meant(title, notes=self.notes, in_play=self.content.cards.values())
        require(self.turned, self.content)
        return self.turned.id

    def seat_named(self, name: str) -> int:
        names = {seat: [known] for seat, known in enumerate(self.table.names)}
        is_taken = fold(name).strip() in [fold(known) for known in self.table.names]
        if not is_taken and fold(name).strip() in ("me", "i", "you", "mine", "myself"):
            return self.seat
        begun = [seat for seat, (known,) in names.items() if fold(known).startswith(fold(name).strip())]
        if not is_taken and len(begun) == 1 and len(name.strip()) >= _SHORTEST_NICKNAME:
            note_reading(self.notes, name, self.table.names[begun[0]])
            return begun[0]
        return read_name(name, names, "a player", self.notes)

    def by_name(self, facts: Mapping[str, Any], read: Callable[[Any], Any]) -> dict[str, Any]:
        names = self.table.names
        return {names[self.seat_named(name)]: read(fact) for name, fact in facts.items() if not is_skip(fact)}

    def scores(self, scores: Mapping[str, int]) -> dict[str, int]:
        return self.by_name(scores, int)

    def chips(self, typed: str | list[str], among: Collection[Chip] = ()) -> list[str]:
        """A pumpkin is the base game's, unless another is `among` those that make sense here."""
        among = [*among, *[chip for chip in CHIPS if chip.colour not in {each.colour for each in among}]]
        return [chip.name for chip in parse_chips(typed, among, notes=self.notes, in_play=self.content.chips)]

    def purchase(self, typed: list[str]) -> list[str]:
        """A colour alone will do where the coins reach only one value of it."""
        self.bought = [] if is_nothing(typed) else [*map(chip_named, self.chips(typed, self.view.prices))]
        return [chip.name for chip in self.bought]

    def drawn(self, typed: list[str]) -> list[str]:
        """A colour alone will do when the bag holds only one value of it."""
        brews_on = self.view.pot and not has_brewed(self.table.game, self.seat)
        among = {
            *(self.view.bag if brews_on or self.view.step in ("peek", "draw") else self.view.owned),
            *self.bought,
            *outside_the_bag(self.view),
        }
        names: list[str] = []
        for place, part in enumerate(_FLASK.split(",".join(typed))):
            names += [FLASK_USED] * bool(place) + self.chips(part, among)
        return names

    def brewed(self, typed: list[str]) -> list[str]:
        """With an expansion, what is no chip may be something that was done among them."""
        try:
            return self.drawn(typed)
        except Malformed as refusal:
            if refusal.reason is not Reason.UNKNOWN_CHIP or not self.content.expansions:
                raise
        if len(typed) == 1:
            return [ACTION + typed[0][:_LONGEST_PHRASE]]
        return [name for item in typed for name in self.brewed([item])]

    def space(self, typed: str) -> int | None:
        """Of two spaces with the same coins the first is taken, unless that could decide the game."""
        if re.fullmatch(r"exploded?|bust(?:ed)?|bl[eo]wn? up|boom", fold(typed).strip()):
            return None
        spaces = spaces_meant(typed)
        if len(spaces) != 2 or (self.view.round == LAST_ROUND and self.view.space in spaces):
            return parse_space(typed).index
        note_reading(self.notes, typed, f"the first {spaces[0].coins}")
        return spaces[0].index

    def exploded(self, typed: list[str]) -> list[str]:
        names, sides = self.table.names, neighbours(self.seat, len(self.table.names))
        words = [word for each in typed for word in re.split(r"\band\b|&", each) if word.strip()]
        seats: list[int] = []
        for word in words:
            plain = fold(word).strip()
            asked = [seat for seat in sides if not self.table.view(seat).followed]
            others = {"right": sides[:1], "left": sides[-1:], "both": sides, "yes": asked, "true": asked}
            others |= {word: [] for word in ("none", "no", "nobody", "no one", "neither", "false")}
            if plain in ("yes", "true") and len(asked) > 1:
                raise Refused(
                    f"Which of {' and '.join([names[seat] for seat in asked])} exploded?\nGive exploded."
                )
            is_name = plain in [fold(name) for name in names] or plain not in others
            seats += [self.seat_named(word)] if is_name else others[plain]
        return [names[seat] for seat in seats if not self.table.view(seat).followed]

    def questions(self, round_: int | None) -> tuple[list[Effect], list[Effect]]:
        """The effects that an answer is likeliest for, and all that it could be for."""
        view, effects = self.view, self.content.effects.values()
        every = [each for each in effects if each.question and fact_for(each.asks) == "answer"]
        if view.kind == "question" and view.source and round_ in (None, view.round):
            return [view.source], every
        recent = [round_] if round_ else [view.round, view.round - 1]
        assumed = [each.about for each in self.table.assumed(self.seat) if each.round in recent]
        in_play = [self.turned, *self.table.game.rules.effects]
        return [each for each in every if each.question in assumed or each in in_play], every

    def patient(self, typed: str) -> str:
        return read_effect(typed, "patient", self.content, self.notes).id

    def visitor(self, typed: str) -> str:
        witch = effects_meant(typed, "witch", self.content, self.notes)[0]
        if witch in self.view.drawn:
            raise Refused(f"The {witch.title} is on the table already, so she cannot be the one who visits.")
        return next(
            each.id
            for each in self.content.effects.values()
            if type(each) is type(witch) and each.for_one_round
        )

    def joined(self, fact: str, typed: list[str]) -> list[str] | str:
        """The options' witches, patients or books, once these join or replace those named before."""
        options = self.view.settings
        if fact == "books":
            text = " ".join(typed)
            lots = [pool for pool in self.content.lots if self.content.sets_of(pool)]
            text = f"{lots[0]} {text}" if text.strip().isdigit() and lots else text
            sets = Options(text, expansions=options.expansions).sets
            said = {
                colour: sets[colour] for colour in sets if colour in lots or re.search(colour, text.lower())
            }
            return write_books(options.sets | said if said else sets)
        kind = next(kind for kind, name in FACT_OF_KIND.items() if name == fact)
        texts = [text for text in typed if not is_skip(text)]
        named = [each for text in texts for each in effects_meant(text, kind, self.content, self.notes)]
        before = [self.content.effects[name] for name in getattr(options, fact)]
        pools = [each.pool for each in named]
        kept = [old for old in before if pools.count(old.pool) + 1 <= self.content.lots[old.pool]]
        return [each.id for each in named + kept]

    def counters(self, typed: Mapping[str, Any]) -> dict[str, Any]:
        """Numbers and tokens by a counter's name, and chips by a pile's."""
        piles = {
            each.pile.replace(" ", "_"): each.pile for each in self.content.effects.values() if each.pile
        }
        read: dict[str, Any] = {}
        for name, value in typed.items():
            name = fold(name).strip().replace(" ", "_")
            said = [str(word)[:_LONGEST_PHRASE] for word in (value if isinstance(value, list) else [value])]
            if name in piles:
                read[piles[name]] = self.chips(said)
            else:
                read[name] = read_count(counter_named(name, self.content), said, self.notes)
        return read

    def friend(self, typed: Mapping[str, Any]) -> dict[str, Any]:
        known = {name: value for name, value in typed.items() if not is_skip(value)}
        patient = {"patient": self.patient(str(known.pop("patient")))} if "patient" in known else {}
        counters = self.counters(known)
        for name in counters:
            counter_named(name, self.content)
        return patient | counters
