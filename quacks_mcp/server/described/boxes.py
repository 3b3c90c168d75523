"""What was told of the expansions: the boxes, witches and patient, what is counted, and chips beside the pot."""

import re
from collections.abc import Collection
from dataclasses import replace

from quacks_engine import Chip, Options, SeatFacts, parse_chips
from quacks_engine.content import Content, content_of
from quacks_engine.effect import Card, Effect
from quacks_engine.formats.position import counter_named
from quacks_engine.options import HOUSE_RULES, read_expansions
from quacks_engine.round_rules import RoundRules
from quacks_engine.seats import MOST_SEATS
from quacks_engine.text.spelling import fold, names_meant, read_name
from quacks_engine.text.titles import effects_meant, plain_books, read_count
from quacks_mcp.server.described.description import Description
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.faults import Faults

_VISITING = re.compile(r"\(?\bvisit\w*\b:?\)?")
_BOOKS_OF = {"herb_witches": r"\b(?:[56]|five|six|fifth|sixth)\b", "alchemists": r"\b(?:[789]|10)\b"}


class Boxes:
    """Adds to `faults` all that it cannot read."""

    def __init__(self, told: Description, notes: list[str], faults: Faults) -> None:
        self.told, self.notes, self.faults = told, notes, faults
        self.content: Content = content_of()
        with faults.noted("expansions"):
            self.content = content_of(read_expansions(told.expansions or self._implied()))
        self.patients = self._effects("patient", "patient", [told.patient] if told.patient else [])
        self.is_picking = told.question == "patient" or (len(self.patients) > 1 and told.round in (None, 1))
        self.visitor: str | None = None
        self.bowl: list[Chip] = []
        self.beside: list[Chip] = []

    def _implied(self) -> list[str]:
        """With no box named, those without which an argument would mean nothing."""
        told = self.told
        is_crowd = max(told.players or 0, len(told.rival_scores) + 1) > MOST_SEATS
        signs = {
            "herb_witches": told.witches or told.pennies or told.bowl or told.question == "witch" or is_crowd,
            "alchemists": told.patient or told.essence or told.question in ("essence", "patient"),
        }
        books = fold(told.books or "")
        boxes = [box for box, is_seen in signs.items() if is_seen or re.search(_BOOKS_OF[box], books)]
        self.notes += [f"you play with {' and '.join(boxes)}"] if boxes else []
        return boxes

    def options(self, card: Card | None) -> Options:
        told, boxes = self.told, self.content.expansions
        books, house_rules, witches = "1", [], []
        with self.faults.noted("books"):
            said = plain_books(told.books or "1", self.content, self.notes)
            if not Options(said, expansions=boxes).sets:
                raise Refused("Name the books that were drawn, such as 'green:2 red:4'.")
            books = said
        with self.faults.noted("house_rules"):
            rules = {rule: [rule.replace("_", " ")] for rule in HOUSE_RULES}
            house_rules = [read_name(each, rules, "a house rule", self.notes) for each in told.house_rules]
        named = self._witches(card)
        with self.faults.noted("witches"):
            witches = list(Options(expansions=boxes, witches=named, house_rules=house_rules).witches)
        options = Options(
            books,
            test_tubes=told.tubes is not None,
            house_rules=house_rules,
            expansions=boxes,
            witches=witches,
        )
        if self.is_picking:
            self.faults.add(
                "Give offered: the patients to pick from.", len(self.patients) < 2 and not told.offered
            )
            offered = [
                each.id for each in self.patients + self._effects("offered", "patient", told.offered or [])
            ]
            self.patients = []
            with self.faults.noted("offered"):
                data = options.to_data()
                data["patients"] = offered
                options = Options(**data)
        self.faults.add("patient is the one that you treat. Name only one.", len(self.patients) > 1)
        return options

    def _effects(self, argument: str, kind: str, items: list[str]) -> list[Effect]:
        found = []
        for item in items:
            with self.faults.noted(argument):
                found += effects_meant(item, kind, self.content, self.notes)
        return found

    def _witches(self, card: Card | None) -> list[str]:
        """A visitor is marked as one, or is the second of her metal."""
        marked = [item for item in self.told.witches if _VISITING.search(fold(item))]
        named = self._effects("witches", "witch", [item for item in self.told.witches if item not in marked])
        guests = self._effects("witches", "witch", [_VISITING.sub("", fold(item)) for item in marked])
        if card is not None and card.draws_lot:
            guests += [
                each for i, each in enumerate(named) if each.pool in [other.pool for other in named[:i]]
            ]
            self.notes.append(
                f"the visitor is the {guests[0].title}"
                if guests
                else "no visitor (write 'visiting gold2' in witches)"
            )
        else:
            self.faults.add("A witch visits only with the card that brings her. Give it as fortune.", guests)
        self.faults.add("Only one witch can be visiting.", len(guests) > 1)
        self.visitor = guests[0].id if guests else None
        return [witch.id for witch in named if witch not in guests]

    def seat(self) -> SeatFacts:
        return SeatFacts(patient=self.patients[0].id if self.patients else None)

    def belongings(self, rules: RoundRules) -> SeatFacts:
        """The patient, the counters and the chips outside both pot and bag. `rules` are the asker's."""
        told = self.told
        piles = {effect.pile: [effect.pile] for effect in rules.effects if effect.pile}
        short = {"pennies": told.pennies, "essence": told.essence}
        counters, held = {}, {}
        for name, said in (
            {key: said for key, said in short.items() if said is not None} | told.counters
        ).items():
            with self.faults.noted(name if name in short else "counters"):
                if pile := names_meant(name, piles)[0]:
                    held[pile[0]] = self._chips([str(said)] if isinstance(said, int) else said)
                    self.beside += held[pile[0]]
                elif said or name in self.content.counters:  # some hosts fill in 0 or [] for what is unused
                    counter = counter_named(fold(name).strip(), self.content)
                    counters[counter.name] = read_count(counter, said, self.notes)
        facts = replace(self.seat(), counters=counters, held=held)
        with self.faults.noted("bowl"):
            facts.bowl = self.bowl = self._chips(told.bowl)
        with self.faults.noted("aside"):
            self._put_aside(facts, self._chips(told.aside), rules)
        return facts

    def _put_aside(self, facts: SeatFacts, chips: list[Chip], rules: RoundRules) -> None:
        """They are a book's, if it could have put them there, and otherwise the patient's."""
        book = next((each for each in rules.books.values() if "settle_aside" in each.hooks), None)
        pile = next((each.pile for each in rules.setup.own if each.pile and each.pile not in facts.held), "")
        self.beside += chips
        facts.aside = [
            chip for chip in chips if book and (chip.colour == book.colour or not book.sets_aside())
        ]
        rest = [chip for chip in chips if chip not in facts.aside]
        if rest and not pile:
            raise Refused(
                f"Nothing here puts {rest[0]} beside the pot. Name the books, or the patient, that do."
            )
        if rest:
            facts.held = {**facts.held, pile: rest}
        elif chips and book and pile and not book.sets_aside():
            self.notes.append(f"{book.colour} set those chips aside (give others in counters, as '{pile}')")

    def _chips(self, items: list[str]) -> list[Chip]:
        usual = [chip for chip in self.content.chips if not chip.expansion]
        return parse_chips(items, usual, notes=self.notes, in_play=self.content.chips)

    def check_books(self, chips: Collection[Chip], rules: RoundRules) -> None:
        """What a chip does cannot be guessed."""
        for colour in {chip.colour for chip in chips if not chip.white}.difference(rules.books):
            books = "; ".join([f"{book.id} ({book.text.rstrip('.')})" for book in self.content.pool(colour)])
            self.faults.add(f"Add the {colour} book to books. It is one of: {books}.")

    def untold(self, own: SeatFacts, rules: RoundRules) -> list[str]:
        """What is in these boxes and was not mentioned."""
        named = [effect.pool for effect in [*rules.effects, *rules.setup.drawn]]
        missing: dict[str, list[str]] = {}
        for pool in self.content.lots:
            if pool not in named:
                missing.setdefault(self.content.pool(pool)[0].kind, []).append(pool)
        lines = [
            f"no {kind}" if kind in pools else f"no {' or '.join(pools)} {kind}"
            for kind, pools in missing.items()
        ]
        for name, counter in self.content.counters.items():
            if name not in (*own.counters, self.told.question) and not counter.quiet:
                lines.append(f"you have {counter.words(counter.start)}")
        return lines
