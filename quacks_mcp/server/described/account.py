"""A description with its words read, and nothing yet guessed."""

import re
from dataclasses import replace

from quacks_engine import Chip, Position, Space
from quacks_engine.chips import BLUE, GREEN, ORANGE, WHITE, WHITE1
from quacks_engine.effect import Card
from quacks_engine.formats.position import MOST_OF_ANYTHING, counter_named, starting_chips
from quacks_engine.options import require
from quacks_engine.phases import EXTRA_WHITE_ROUND
from quacks_engine.round_rules import RoundRules, rules_of
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.glossary import is_unknown
from quacks_engine.text.notation import Mention
from quacks_engine.text.rulebook.card_lookup import card_meant
from quacks_engine.text.spaces import spaces_meant
from quacks_engine.text.spelling import fold
from quacks_engine.track import LAST_START, SPOON, TRACK
from quacks_mcp.server.described.boxes import Boxes
from quacks_mcp.server.described.description import Description, Question
from quacks_mcp.server.described.listed import (
    Listed,
    mixed_chips,
    plain_chips,
    read_listed,
    white_total,
    without,
)
from quacks_mcp.server.described.rivals import read_rivals
from quacks_mcp.tables.faults import Faults

_MAY_BE_UNKNOWN = ("pot", "bought", "owned", "bag", "scoring_space", "books", "fortune", "witches", "patient")
_THE_REST = re.compile(r"(?:all )?(?:the )?(?:rest|remaining(?: chips)?)|everything else")
_NO_BOX = re.compile(r"none|no|(?:just |only )?(?:the )?base(?: game)?(?: only)?|grundspiel")
_NO_CARD = ("", "none", "no", "no card", "no cards", "nothing", "off", "keine")


def _without_unknowns(told: Description) -> Description:
    """What someone says that they do not know, or calls "the rest", was not given."""
    blank = vars(Description())
    texts = {
        name: ",".join(said) if isinstance(said, list) else said
        for name, said in vars(told).items()
        if name in _MAY_BE_UNKNOWN and said
    }
    unknown = [name for name, text in texts.items() if is_unknown(text) or _THE_REST.fullmatch(fold(text))]
    unknown += ["expansions"] * bool(_NO_BOX.fullmatch(fold(",".join(told.expansions))))
    return replace(told, **{name: blank[name] for name in unknown})


class Account:
    """Raises one refusal that names all that is unreadable or missing."""

    def __init__(self, told: Description) -> None:
        told = _without_unknowns(told)
        self.told, self.faults = told, Faults()
        self.notes: list[str] = []
        self.removed: list[Chip] = []
        self.boxes = Boxes(told, self.notes, self.faults)
        self.in_play = self.boxes.content.chips
        self.card = self._card()
        self.table = Position(
            [self.boxes.seat()] * 2,
            options=self.boxes.options(self.card),
            card=self.card.id if self.card else None,
            visitor=self.boxes.visitor,
        )
        self.rules = self._rules()
        self.own = self.boxes.belongings(self.rules)
        self.outside = (*self.boxes.bowl, *self.boxes.beside)
        pot = self._listed("pot", told.pot)
        self.pot = Listed() if pot is None else pot  # one with only a total of whites counts as empty
        self.offered = self._listed("offered", None if self.boxes.is_picking else told.offered) or Listed()
        self.white = self._white()
        self.owned, self.bag = self._belongings()
        self.question = self._question()
        self._add_offering_chip()
        self.brewed = self.question in ("buy", "rubies")
        self.spaces = self._spaces()
        self.rivals = read_rivals(told, self.boxes.content, self.notes, self.faults)
        self._check_numbers()
        self._check_complete()
        if self.faults.found:
            self.faults.found += self._would_help()
        self.faults.refuse_any()

    def starting(self, round_: int) -> tuple[Chip, ...]:
        """What the asker owns without having gained anything."""
        given = [chip for each in self.rules.setup.own for chip in each.starts_with]
        return without([*starting_chips(round_), *given], self.removed)

    def at_hand(self, round_: int) -> tuple[Chip, ...]:
        """Those of `starting` that must be in the bag or the pot."""
        return without(self.starting(round_), self.outside)

    def space_reached(self, pot: tuple[Chip, ...]) -> int:
        """By the chips' values, from the head start that was told."""
        return (self.told.droplet or 0) + (self.told.rats or 0) + sum([chip.value for chip in pot]) + 1

    def has_drawn(self) -> bool:
        return bool(self.told.pot or self.white or self.told.scoring_space or self.told.bowl)

    def stand_ins(self, count: int) -> tuple[Chip, ...]:
        """For chips that are owned and were not named. An unlisted pot is made up of them."""
        is_listed = not (self.pot.others or self.spaces or self.white)
        return mixed_chips(count) if is_listed else plain_chips(count)

    def _rules(self) -> RoundRules:
        with self.faults.noted("witches"):
            return rules_of(self.table.arrange().players[0])
        return rules_of(replace(self.table, visitor=None).arrange().players[0])

    def _card(self) -> Card | None:
        typed, content = self.told.fortune, self.boxes.content
        if typed is not None and fold(typed).strip() not in _NO_CARD:
            with self.faults.noted("fortune"):
                card = card_meant(typed, notes=self.notes, in_play=content.cards.values())
                require(card, content)
                return card
        return None

    def _listed(self, name: str, items: list[str] | None) -> Listed | None:
        if items is not None:
            with self.faults.noted(name):
                return read_listed(name, items, self.notes, self.in_play)
        return None

    def _belongings(self) -> tuple[Listed | None, Listed | None]:
        """All that is owned, and what is left in the bag. An empty list beside a full one is only filler."""
        told = self.told
        bought, owned, bag = [self._listed(name, getattr(told, name)) for name in ("bought", "owned", "bag")]
        if bag and not (bag.count(WHITE) or bag.starting or self.has_drawn() or bought or owned):
            owned, bag = bag, None
        if owned and owned.starting and self._is_round_sixs_white(owned):
            owned.mentions = [mention for mention in owned.mentions if not mention.kinds[0].white]
            self.notes.append("the white besides the starting chips is round 6's")
        if owned and not owned.count(WHITE) and not owned.starting:
            owned.starting = "whites" if owned.count(ORANGE) and owned.count(GREEN) else "all"
            self.notes.append(
                f"the starting {'whites' if owned.starting == 'whites' else 'bag'} besides those chips"
            )
        if owned and bought:
            self.notes.append("what you bought is among what you own")
        if not owned and bought is not None and (told.bought or not bag):
            owned = self._with_starting_bag(bought)
        elif not owned:
            owned = None
        return owned, bag if told.bag or owned is None else None

    def _with_starting_bag(self, bought: Listed) -> Listed:
        self.removed = [WHITE1] * bought.removed
        whites = [mention for mention in bought.mentions if mention.kinds[0].white]
        if whites and not self._is_round_sixs_white(bought):
            self.faults.add(
                "Whites are never bought. The starting ones and round 6's are implied; or give owned."
            )
        return Listed([mention for mention in bought.mentions if mention not in whites], bought.others, "all")

    def _is_round_sixs_white(self, gained: Listed) -> bool:
        """Whether that is the only white listed. The starting chips of a later round have it already."""
        is_late = (self.told.round or LAST_ROUND) >= EXTRA_WHITE_ROUND
        return (
            is_late and gained.count(WHITE) == 1 and any([WHITE1 in each.kinds for each in gained.mentions])
        )

    def _white(self) -> int | None:
        told, listed = self.told.white, self.pot.white
        if told and listed is not None and told != listed:
            self.faults.add(f"white is {told}, but pot says that the whites total {listed}.")
        # Some hosts fill in 0 for a number that they were not given.
        total = listed if listed is not None else None if told == 0 and self.pot.count(WHITE) else told
        in_bowl = white_total(self.boxes.bowl)
        self.faults.add(f"white counts the bowl too, and that holds {in_bowl}.", 0 < (total or 0) < in_bowl)
        return max(0, total - in_bowl) if total else total

    def _question(self) -> Question:
        asked = self.told.question
        if self.boxes.is_picking:
            return "patient"
        if asked == "witch":
            return self._witchs_moment()
        if self.offered and asked in (None, "brew"):
            return "offer"
        return asked or self._implied_question()

    def _add_offering_chip(self) -> None:
        """People leave out the crow skull that they have just drawn. Its value is the number of chips shown."""
        blues = [chip for chip in self.in_play if (chip.colour, chip.value) == (BLUE, self.offered.size())]
        has_other = self.card or self.told.witches or self.rules.books[BLUE].set != 1
        if self.question == "offer" and blues and not (has_other or self.pot.count(BLUE)):
            self.pot.mentions.append(Mention(blues[0].name, tuple(blues)))
            self.notes.append(f"you have just drawn a {blues[0].name}")

    def _witchs_moment(self) -> Question:
        """The first decision at which one of the witches might be called."""
        witches = [each for each in self.rules.effects if each.kind == "witch"]
        self.faults.add("Give witches: those that you could call.", not witches and not self.told.witches)
        early = [each for each in witches if "actions" not in each.hooks]
        if early and self.told.coins is None:
            return "offer" if self.offered else "brew"
        return "buy"

    def _implied_question(self) -> Question:
        if self.told.coins is not None and (self.told.coins or not self.has_drawn()):
            return "buy"
        asks = self.card is not None and self.card.prompt and not self.card.lasts
        return "choice" if asks and not self.has_drawn() else "brew"

    def _spaces(self) -> list[Space]:
        """Those that the scoring space may be. Outside the shop, coins can only mean the number on it."""
        told = self.told
        if told.scoring_space is not None:
            with self.faults.noted("scoring_space"):
                return spaces_meant(told.scoring_space)
        elif told.coins and not self.brewed:
            with self.faults.noted("coins"):
                return spaces_meant(str(told.coins))
        return [TRACK[SPOON]] if told.bowl else []

    def _check_numbers(self) -> None:
        told, add = self.told, self.faults.add
        add(
            "There are no rats in round 1.",
            told.rats and told.round == 1 and not self.boxes.content.expansions,
        )
        most = MOST_OF_ANYTHING if self.boxes.content.expansions else TRACK[-1].coins
        add(f"Nobody has more than {most} coins.", (told.coins or 0) > most)
        add(f"The droplet must be from 0 to {LAST_START}.", (told.droplet or 0) > LAST_START)
        if told.lead and told.score is not None and told.rival_scores:
            lead = told.score - max(told.rival_scores)
            add(f"lead is {told.lead}, but those scores make it {lead}.", lead != told.lead)

    def _check_complete(self) -> None:
        told, question, add = self.told, self.question, self.faults.add
        placed = told.scoring_space is not None or bool(self.spaces)
        chips = bool(told.pot or told.bag or self.white is not None)
        lists = [each for each in (self.pot, self.offered, self.owned, self.bag) if each is not None]
        named = [mention.kinds[0] for listed in lists for mention in listed.mentions]
        self.boxes.check_books([*named, *self.outside], self.rules)
        if question == "essence":
            with self.faults.noted("question"):
                counter_named(question, self.boxes.content)
                add("Give patient: the glasses differ.", not told.patient)
                add(
                    "Give the pot, or the essence that it made.",
                    not told.pot and question not in self.own.counters,
                )
        elif question == "rubies":
            add("Give rubies: how many you have to spend.", told.rubies is None)
        elif question == "buy":
            add(
                "Give coins, or the pot or scoring_space that earned them.",
                told.coins is None and not (placed or told.pot or told.question == "witch"),
            )
        elif question == "explosion" or (
            question == "brew" and (self.white or 0) > self.rules.limit and not told.pot
        ):
            add("Give the pot that exploded, or its scoring_space.", not (placed or told.pot))
        elif question == "offer":
            add("Give pot, ending with the chip that makes the offer.", not self.pot and self.card is None)
        elif question == "choice":
            add("Give the fortune card or the pot that brings the choice.", not (chips or told.fortune))
        elif question == "brew":
            add(
                "Give pot, or white (the whites' total), or bag: the odds depend on what you have drawn.",
                placed and not chips,
            )

    def _would_help(self) -> list[str]:
        """So that whoever must be asked is asked only once."""
        told = self.told
        untold = ["round"] if told.round is None else []
        if told.bought is None and told.owned is None and told.bag is None and told.round != 1:
            untold.append("the chips (bought, owned or bag)")
        return [f"Not given either, and otherwise guessed: {' and '.join(untold)}."] if untold else []
