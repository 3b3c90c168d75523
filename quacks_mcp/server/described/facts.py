"""From the few facts that were told to all that a game needs, noting what is assumed."""

from dataclasses import dataclass, field, replace
from typing import Literal

from quacks_engine import (
    TRACK,
    Game,
    Options,
    Position,
    SeatFacts,
    View,
    parse_chips,
    parse_space,
    write_space,
)
from quacks_engine.chips import BLACK1, ORANGE1, STARTING_BAG
from quacks_engine.formats.position import impossible
from quacks_engine.phases import LAST_ROUND
from quacks_engine.seats import MOST_SEATS
from quacks_engine.steps.questions import neighbours
from quacks_engine.supply import OPENS_IN
from quacks_engine.text.notation import fold
from quacks_engine.text.rulebook.search import card_meant
from quacks_engine.text.words import list_chips, plural
from quacks_engine.track import LAST_SPACE
from quacks_mcp.tables.errors import Refused

Question = Literal["brew", "explosion", "offer", "buy", "rubies"]

# The mean scores of three `expert` bots as each round starts, and at the end of the game.
USUAL_SCORES = (0, 1, 2, 4, 8, 12, 18, 25, 34, 52)
_UNKNOWN = ("?", "-", "unknown", "brewing")


@dataclass
class Description:
    """The arguments of `analyze_position`. None is a fact that was not given."""

    round: int
    pot: list[str] = field(default_factory=list)
    bought: list[str] | None = None
    owned: list[str] | None = None
    bag: list[str] | None = None
    question: Question | None = None
    offered: list[str] | None = None
    scoring_space: str | None = None
    coins: int | None = None
    droplet: int | None = None
    rats: int | None = None
    flask: bool | None = None
    rubies: int | None = None
    tubes: int | None = None
    score: int | None = None
    rival_scores: list[int] = field(default_factory=list)
    rival_spaces: list[str] = field(default_factory=list)
    neighbour_blacks: list[int] = field(default_factory=list)
    books: str | None = None
    fortune: str | None = None
    house_rules: list[str] = field(default_factory=list)


class Facts:
    """Raises a refusal that gives the reason, if the facts cannot hold."""

    def __init__(self, told: Description) -> None:
        self.told = told
        self.assumed: list[str] = []
        implied: Question = "offer" if told.offered else "brew" if told.coins is None else "buy"
        self.question = told.question or implied
        self.brewed = self.question in ("buy", "rubies")
        options = Options(told.books or "1", test_tubes=told.tubes is not None, house_rules=told.house_rules)
        self.position = Position([], told.round, options=options, card=self._card())
        self.own = self._own_facts()
        self.rivals = self._rival_facts()
        self._assume_rats()
        self._assume_droplet()
        if self.question == "explosion" and not self.own.pot and told.bag is None:
            self._assume_exploding_whites()
        self.view = self._still(self.own)
        self._check_chips(self.view)

    def build(self, own: SeatFacts, phase: str = "brewing") -> Game:
        return self._build(own, self.rivals, phase)

    def _build(self, own: SeatFacts, rivals: list[SeatFacts], phase: str = "brewing") -> Game:
        game = replace(self.position, seats=[own, *rivals], phase=phase).build(events=False)
        for player, text in zip(game.players[1:], self.told.rival_spaces, strict=False):
            player.brew.exploded = not player.followed and _is_explosion(text)
        return game

    def _card(self) -> str | None:
        typed = self.told.fortune or ""
        if fold(typed).strip() in ("none", ""):
            return None
        card = card_meant(typed)
        if fold(typed).strip() not in [fold(name) for name in (card.id, card.title, *card.other_titles)]:
            self.assumed.append(f"the card {card.title}")
        return card.id

    def _own_facts(self) -> SeatFacts:
        told = self.told
        bought = None if told.bought is None else parse_chips(told.bought)
        owned = None if told.owned is None else parse_chips(told.owned)
        bag = None if told.bag is None else parse_chips(told.bag)
        if any([chip.white for chip in bought or ()]):
            impossible("whites are never bought. The starting ones and round 6's are implied; or give owned")
        known = [] if bag is not None else owned if owned is not None else [*STARTING_BAG, *(bought or ())]
        pot = parse_chips(told.pot, known)
        if bought is None and owned is None and bag is None:
            if any([pot.count(chip) > known.count(chip) for chip in pot if not chip.white]):
                raise Refused("The pot holds chips that no starting bag has. Give bought, owned or bag too.")
            self.assumed.append("nothing bought")
        if self.question == "rubies" and told.rubies is None:
            raise Refused("Give rubies: how many you have to spend.")
        space = None if told.scoring_space is None else parse_space(told.scoring_space).index
        for fact, usual in [
            (told.books, "set 1 books"),
            (told.fortune if not self.brewed else "", "no fortune card in effect"),
            (told.flask, "flask full"),
            (told.rubies, "1 ruby"),
        ]:
            self.assumed += [usual] if fact is None else []
        return SeatFacts(
            "You",
            pot=pot,
            bought=bought,
            owned=owned,
            bag=bag,
            scoring_space=space,
            score=self._score(),
            rubies=1 if told.rubies is None else told.rubies,
            droplet=told.droplet or 0,
            tubes=told.tubes or 0,
            rats=told.rats or 0,
            flask=told.flask is not False,
        )

    def _score(self) -> int:
        told = self.told
        if told.score is not None:
            return told.score
        usual = USUAL_SCORES[max(0, min(told.round - 1 + self.brewed, LAST_ROUND))]
        score = max(told.rival_scores, default=usual)
        self.assumed.append(f"your score {score}")
        return score

    def _rival_facts(self) -> list[SeatFacts]:
        told = self.told
        spaces = _whole_spaces(told.rival_spaces)
        told.rival_spaces = spaces
        count = max(len(told.rival_scores), len(spaces), len(told.neighbour_blacks), 1)
        if count >= MOST_SEATS:
            impossible(f"a game has at most {MOST_SEATS - 1} rivals, not {count}")
        if 0 < len(told.rival_scores) < count:
            raise Refused(f"The other facts name {count} rivals, so rival_scores needs {count} scores.")
        beside = sorted(neighbours(0, count + 1))
        if told.neighbour_blacks and len(told.neighbour_blacks) != len(beside):
            raise Refused(
                f"With {count} rivals, neighbour_blacks needs two counts: your left, then your right."
            )
        if not told.rival_scores:
            self.assumed.append(f"{plural(count, 'rival')}, level with you on points")
        blacks = dict(zip(beside, told.neighbour_blacks, strict=False))
        if sum(blacks.values()) > BLACK1.in_box:
            impossible(f"the box holds only {BLACK1.in_box} black chips")
        rivals = []
        for place in range(count):
            text = spaces[place] if place < len(spaces) else "?"
            known = not _is_explosion(text) and fold(text).strip() not in _UNKNOWN
            pot = [BLACK1] * blacks.get(place + 1, 0)
            rivals.append(
                SeatFacts(
                    f"rival {place + 1}" if count > 1 else "your rival",
                    followed=False,
                    pot=pot,
                    bought=pot,
                    scoring_space=parse_space(text).index if known else None,
                    stopped=_is_explosion(text),
                    score=self._before_brewing(
                        told.rival_scores[place] if told.rival_scores else self.own.score
                    ),
                )
            )
        self.assumed.append("rivals with bags like yours" + (", stopped on those spaces" if spaces else ""))
        return rivals

    def _before_brewing(self, score: int) -> int:
        """The search adds this round's points to a rival's score, and by step E the asker has counted them."""
        round_ = max(1, min(self.told.round, LAST_ROUND))
        return max(0, score - (USUAL_SCORES[round_] - USUAL_SCORES[round_ - 1])) if self.brewed else score

    def _assume_rats(self) -> None:
        told = self.told
        if told.rats and told.round == 1:
            impossible("there are no rats in round 1")
        if told.rats is not None or told.round == 1:
            return
        if not self.own.pot and self.question != "brew":
            return
        if self.brewed:  # the scores have moved on since the rats were counted
            self.assumed.append("no rats")
            return
        self.own.rats = replace(self.position, seats=[self.own, *self.rivals]).rats_due()[0]
        if self.own.scoring_space is not None:
            self.own.rats = max(0, min(self.own.rats, self._head_start() - self.own.droplet))
        rats = self.own.rats
        self.assumed.append(f"{plural(rats, 'rat')}, from the scores" if rats else "no rats")

    def _assume_droplet(self) -> None:
        own = self.own
        if own.scoring_space is not None and own.pot:
            if self.told.droplet is None:
                own.droplet = max(0, self._head_start() - own.rats)
            pot = self._still(own).pot
            least = min(own.droplet + own.rats + sum([chip.value for chip in pot]), LAST_SPACE) + 1
            if own.scoring_space < least:
                impossible(f"with that droplet and rats the chips reach at least {write_space(TRACK[least])}")
        elif own.scoring_space is not None and self.question in ("brew", "offer"):
            raise Refused("Give pot too: the odds depend on which chips you have drawn.")
        if self.told.droplet is None:
            self.assumed.append(f"droplet at {own.droplet}" + (", from your space" if own.droplet else ""))

    def _head_start(self) -> int:
        """Where the pot must have begun, to reach the scoring space that was given."""
        return self._still(replace(self.own, droplet=0, rats=0)).brew().start

    def _still(self, own: SeatFacts) -> View:
        """A followed rival who has yet to draw holds the round still, whatever becomes of this pot."""
        return View(self._build(own, [SeatFacts("Rival", owned=[ORANGE1])]), 0)

    def _assume_exploding_whites(self) -> None:
        """People give the space that they exploded on, and not the chips."""
        if self.own.scoring_space is None:
            raise Refused("Give the pot that exploded, or its scoring_space.")
        empty = replace(self.own, scoring_space=None)
        brew = self.build(empty).players[0].brew
        for chip, count in brew.outcomes():
            for _ in range(count if chip.white else 0):
                if not brew.exploded:
                    brew.take(chip)
        self.own.pot = brew.pot
        self.assumed.append("a pot of only whites, since its chips no longer matter")

    def _check_chips(self, view: View) -> None:
        for chip in view.owned:
            if view.round < OPENS_IN.get(chip.colour, 0):
                impossible(f"nobody owns {chip.colour} before round {OPENS_IN[chip.colour]}")
        usual = View(self.build(SeatFacts("You")), 0)
        whites = [[c for c, n in each.owned.items() for _ in range(n) if c.white] for each in (view, usual)]
        if whites[0] != whites[1]:
            self.assumed.append(
                f"your whites as given, though this round usually has {list_chips(whites[1])}"
            )
        if self.question in ("brew", "offer") and view.pot:
            if self.own.scoring_space is not None:
                self.assumed.append(f"{view.pot[-1].name} drawn last")
            elif any(
                [view.books[c.colour].id in ("blue:1", "yellow:1") for c in view.pot[:-1] if not c.white]
            ):
                self.assumed.append("no white put back from the pot as listed")


def _is_explosion(text: str) -> bool:
    return any([word in fold(text) for word in ("explo", "bust")])


def _whole_spaces(pieces: list[str]) -> list[str]:
    """A list sent as one string was split at every comma, also those inside "17 coins, 4 points, ruby"."""
    spaces: list[str] = []
    for piece in [part for text in pieces for part in text.split(";") if part.strip()]:
        plain = fold(piece).strip()
        goes_on = plain.removeprefix("no ") == "ruby" or (
            plain.endswith(("point", "points")) and "coin" not in plain
        )
        if spaces and goes_on:
            spaces[-1] += f", {piece}"
        else:
            spaces.append(piece)
    return spaces
