"""Reading one argument at a time: names of cards, players, chips, witches and the like, as they fit this table."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from quacks_engine import CHIPS, Chip, Options, Refusal, chip_named, parse_chips, parse_space
from quacks_engine.content import Content, content_of
from quacks_engine.effect import Effect
from quacks_engine.formats.position import counter_named
from quacks_engine.options import read_effect, require, write_books
from quacks_engine.steps.questions import neighbours
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.glossary import is_none, is_still_brewing, plain_words
from quacks_engine.text.notation import read_mentions, with_whites_named
from quacks_engine.text.refusals import Malformed, Reason, echo
from quacks_engine.text.rulebook.card_lookup import card_meant
from quacks_engine.text.spaces import end_meant
from quacks_engine.text.spelling import fold, names_meant, note_reading, read_name
from quacks_engine.text.titles import effects_meant, plain_books, read_count
from quacks_engine.text.words import list_chips
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.faults import Faults
from quacks_mcp.tables.real.answers import fact_for, fact_wanted
from quacks_mcp.tables.real.lots import FACT_OF_KIND
from quacks_mcp.tables.real.moment import has_brewed, names_of
from quacks_mcp.tables.real.phrases import around_flask, is_skip, parts_of
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.real.told import ACTION, FLASK_USED, NO_CARD
from quacks_mcp.tables.real.trials import outside_the_bag

_LONGEST_PHRASE = 100
_SHORTEST_NICKNAME = 3
_SAID_OF = re.compile(r"(?i)(.+?)(?:['\u2019]s pot)? ((?:did|is|was|went|expl|blew|bust|safe|fine|not).*)")
_FROM_THE_BAG = re.compile(r"(?i)\(?(?:drawn )?\b(?:(?:from|out of) (?:the |my )?bag|aus dem beutel)\b\)?")
_PAID_BY = re.compile(
    r"(?i)\(?\b(?:from|through|via) (?:the |my )?(?:ghost|purple|vampir)[a-z']*(?: breath)?\)?"
)
_ASIDE = re.compile(r"[()\u2192]|->")  # "white 2 (put back)"


class Reader:
    def __init__(self, table: RealTable, seat: int, content: Content | None = None) -> None:
        self.table, self.seat, self.view = table, seat, table.view(seat)
        self.content, need = content or self.view.content, table.need(seat)
        self.needs = need.facts if need else []
        self.turned: Effect | None = None  # the card of this report
        self.notes: list[str] = []
        self.bought: list[Chip] = []
        self.is_alone = True  # whether the report has just one fact

    def read(self, given: Mapping[str, Any], readers: Mapping[str, Callable[[Any], Any]]) -> dict[str, Any]:
        facts, faults = dict(given), Faults()
        for name in [name for name in readers if name in given]:
            with faults.noted():
                facts[name] = readers[name](given[name])
        faults.refuse_any()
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

    def of_rivals(self, fact: str, typed: Mapping[str, Any], read: Callable[[Any], Any]) -> dict[str, Any]:
        """What only sharpens advice does not hold up the rest of a report."""
        facts = {}
        for name, said in self.by_name(typed, str).items():
            try:
                facts[name] = read(said)
            except Refusal:
                if self.is_alone or fact in self.needs:
                    raise
                self.notes.append(f"{echo(said)} of {name} was not understood, and is left out")
        return facts

    def scores(self, scores: Mapping[str, int]) -> dict[str, int]:
        return self.by_name(scores, int)

    def _plain(self, typed: str | list[str]) -> str:
        text = fold(typed if isinstance(typed, str) else ",".join(typed))
        return "" if is_none(text) else with_whites_named(text, self.notes)

    def chips(self, typed: str | list[str], among: Collection[Chip] = ()) -> list[str]:
        """A pumpkin is the base game's, unless another is `among` those that make sense here."""
        among = [*among, *[chip for chip in CHIPS if chip.colour not in {each.colour for each in among}]]
        text = self._plain(typed)
        return [chip.name for chip in parse_chips(text, among, notes=self.notes, in_play=self.content.chips)]

    def gained(self, typed: str | list[str], among: Collection[Chip] = CHIPS) -> list[str]:
        """Whoever gets more than a 1-chip says so. That is noted, unless no other is `among` those to be had."""
        chips: list[Chip] = []
        for each in read_mentions(self._plain(typed), notes=self.notes, in_play=self.content.chips):
            meant = [each.or_value] if each.or_value else [each.kinds[0]] * each.count
            if each.or_value or any([chip in among for chip in each.kinds[1:]]):
                note_reading(self.notes, each.typed, list_chips(meant))
            chips += meant
        return [chip.name for chip in chips]

    def purchase(self, typed: list[str]) -> list[str]:
        typed = [_PAID_BY.sub("", each) for each in typed]
        self.bought = [*map(chip_named, self.gained(typed, self.view.prices or CHIPS))]
        return [chip.name for chip in self.bought]

    def drawn(self, typed: list[str]) -> list[str]:
        """A colour alone will do when the bag holds only one value of it."""
        brews_on = self.view.pot and not has_brewed(self.table.game, self.seat)
        left = self.view.bag if brews_on or self.view.step in ("peek", "draw") else self.view.owned
        among = {*left, *self.bought, *outside_the_bag(self.view)}
        names: list[str] = []
        for place, part in enumerate(around_flask(typed)):
            chips = self.chips(part, among)
            if place % 2 == 0:
                names += chips
                continue
            last = names[-1:] or [chip.name for chip in self.view.pot[-1:] if brews_on]
            names += [*([] if chips == last else chips), FLASK_USED]
        return names

    def brewed(self, typed: list[str]) -> list[str]:
        """What is no chip may be something that was done among them."""
        typed = [_FROM_THE_BAG.sub("", each) for each in typed]  # as chips do unless it is said otherwise
        try:
            return self.drawn(typed)
        except Malformed as refusal:
            if refusal.reason is not Reason.UNKNOWN_CHIP:
                raise
        parts = typed if typed[1:] else [part for part in _ASIDE.split(typed[0], 4) if part.strip()]
        if len(parts) == 1:
            return [ACTION + parts[0].strip()[:_LONGEST_PHRASE]]
        return [name for part in parts for name in self.brewed([part])]

    def spaces(self, typed: Mapping[str, str]) -> dict[str, int | None]:
        """Only where a pot ends counts."""
        brewing = [name for name, text in typed.items() if is_still_brewing(text)]
        self.notes += [f"{self.table.names[self.seat_named(name)]} has yet to stop" for name in brewing]
        ended = {name: text for name, text in typed.items() if name not in brewing}
        return self.of_rivals("rival_spaces", ended, self._space)

    def _space(self, typed: str) -> int | None:
        """Of two spaces with the same coins the first is taken, unless that could decide the game."""
        exploded, spaces = end_meant(typed)
        if exploded:
            return None
        if len(spaces) not in (1, 2) or (
            spaces[1:] and self.view.round == LAST_ROUND and self.view.space in spaces
        ):
            return parse_space(typed).index
        if spaces[1:]:
            note_reading(self.notes, typed, f"the first {spaces[0].coins}")
        return spaces[0].index

    def exploded(self, typed: list[str]) -> list[str]:
        names, sides = self.table.names, neighbours(self.seat, len(self.table.names))
        friends = [seat for seat in range(len(names)) if not self.table.view(seat).followed]
        asked = [seat for seat in sides if seat in friends]
        groups = {
            "no": [],
            "right": sides[:1],
            "left": sides[-1:],
            "both": sides,
            "all": friends,
            "yes": asked,
        }
        seats: list[int] = []
        said, *spared = re.split(r"(?i)\b(?:but(?: not)?|except|apart from|ausser|außer)\b", ",".join(typed))
        for part in parts_of(said.split(",")):
            if named := _SAID_OF.fullmatch(part.strip()):
                is_safe = {"no", "safe", "fine"} & {*plain_words(named[2])}
                part = named[1]
                spared += [part] * bool(is_safe)
            part = re.sub(r"(?i)^\s*(?:just|only|nur) ", "", part)
            words = [] if any([fold(name) in fold(part).split() for name in names]) else plain_words(part)
            group = next((each for each in groups if each in words), "")
            if group == "yes" and len(asked) > 1:
                raise Refused(f"Which of {names_of(self.table.game, asked)} exploded?\nGive exploded.")
            seats += groups[group] if group else [self.seat_named(part)]
        safe = [self.seat_named(part) for text in spared for part in parts_of(text.split(","))]
        if self.seat in seats and not self.view.exploded and self.is_alone:
            raise Refused("By my count your own pot has not exploded.\nGive the chips that you drew.")
        return [names[seat] for seat in seats if seat in friends and seat not in safe]

    def questions(self, facts: Mapping[str, Any]) -> tuple[list[Effect], list[Effect]]:
        """The effects that the answer among these facts is likeliest for, and all that it could be for."""
        view, effects, round_ = self.view, self.content.effects.values(), facts.get("round")
        every = [each for each in effects if each.question and fact_for(each.asks) == "answer"]
        is_open = view.kind == "question" and fact_wanted(view) not in facts.keys() - {"answer"}
        if is_open and view.source and round_ in (None, view.round):
            return [view.source], every
        recent = [round_] if round_ else [view.round, view.round - 1]
        assumed = [each.about for each in self.table.assumed(self.seat) if each.round in recent]
        in_play = [self.turned, *self.table.game.rules.effects]
        return [each for each in every if each.question in assumed or each in in_play], every

    def patient(self, typed: str) -> str:
        meant = effects_meant(typed, "patient", self.content, self.notes)
        return (meant[0] if len(meant) == 1 else read_effect(typed, "patient", self.content)).id

    def visitor(self, typed: str) -> str:
        witch = effects_meant(typed, "witch", self.content, self.notes)[0]
        if witch in self.view.drawn:
            raise Refused(f"The {witch.title} is on the table already, so she cannot be the one who visits.")
        return next(e.id for e in self.content.effects.values() if type(e) is type(witch) and e.for_one_round)

    def joined(self, fact: str, typed: list[str]) -> list[str] | str:
        """The options' witches, patients or books, once these join or replace those named before."""
        options = self.view.settings
        if fact == "books":
            return self.books(", ".join(typed), content_of(options.expansions), may_be_lot=True)
        kind = next(kind for kind, name in FACT_OF_KIND.items() if name == fact)
        texts = [text for text in typed if not is_skip(text)]
        named = [each for text in texts for each in effects_meant(text, kind, self.content, self.notes)]
        before = [self.content.effects[name] for name in getattr(options, fact)]
        pools = [each.pool for each in named]
        kept = [old for old in before if pools.count(old.pool) + 1 <= self.content.lots[old.pool]]
        return [each.id for each in named + kept]

    def books(self, typed: str, content: Content, *, may_be_lot: bool = False) -> str:
        """A set replaces the table's books. Otherwise only the colours that are named change."""
        text = plain_books(typed, content, self.notes)
        lots = [pool for pool in content.lots if content.sets_of(pool)]
        if may_be_lot and lots and text.isdigit() and "set" not in fold(typed):
            text = f"{lots[0]} {text}" if int(text) in content.sets_of(lots[0]) else text
        said = Options(text, expansions=content.expansions).sets
        if not said:
            return text
        guessed = [each.about for each in self.table.assumed(self.seat) if each.fact == "books"]
        kept = {
            colour: number
            for colour, number in self.view.settings.sets.items()
            if colour not in guessed and number in content.sets_of(colour)
        }
        if re.match(r"\W*(?:sets?\W*)?\d", text):
            kept = {colour: number for colour, number in kept.items() if colour in lots} | said
        else:
            words = plain_words(re.sub(r"[^a-z]", " ", fold(text)))
            kept = said | {colour: number for colour, number in kept.items() if colour not in words}
        self.notes.append(f"the books are now {write_books(kept)}")
        return write_books(kept)

    def counters(self, typed: Mapping[str, Any]) -> dict[str, Any]:
        """Numbers and tokens by a counter's name, and chips by a pile's."""
        said = {name: [*map(str, each if isinstance(each, list) else [each])] for name, each in typed.items()}
        piles = {effect.pile: [effect.pile] for effect in self.content.effects.values() if effect.pile}
        read: dict[str, Any] = {}
        for name, words in said.items():
            if pile := names_meant(name, piles)[0]:
                read[pile[0]] = self.chips(words)
            else:
                counter = counter_named(fold(name).strip().replace(" ", "_"), self.content)
                read[counter.name] = read_count(counter, words, self.notes)
        return read

    def friend(self, typed: Mapping[str, Any]) -> dict[str, Any]:
        known = {name: value for name, value in typed.items() if not is_skip(value)}
        patient = {"patient": self.patient(str(known.pop("patient")))} if "patient" in known else {}
        counters = self.counters(known)
        for name in counters:
            counter_named(name, self.content)
        return patient | counters
