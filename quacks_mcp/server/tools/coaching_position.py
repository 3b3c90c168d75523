"""From a few facts about one seat to a game at the decision that was asked about."""

from dataclasses import dataclass, field, replace
from typing import Literal, NoReturn

from quacks_engine import (
    TRACK,
    Chip,
    Game,
    IllegalMove,
    Options,
    Position,
    Reason,
    SeatFacts,
    View,
    parse_chips,
    parse_space,
    write_space,
)
from quacks_engine.chips import BLACK1, ORANGE1, STARTING_BAG
from quacks_engine.notation import fold
from quacks_engine.phases import LAST_ROUND
from quacks_engine.questions import neighbours
from quacks_engine.seats import MOST_SEATS
from quacks_engine.shop import RUBY_PRICE
from quacks_engine.supply import OPENS_IN
from quacks_engine.track import LAST_SPACE
from quacks_engine.words import list_chips, plural
from quacks_mcp.tables.errors import Refused

Question = Literal["brew", "explosion", "offer", "buy", "rubies"]

# The mean scores of three `expert` bots as each round starts, and at the end of the game.
USUAL_SCORES = (0, 1, 2, 4, 8, 12, 18, 25, 34, 52)
_PHASES = {"explosion": "points", "buy": "shopping", "rubies": "rubies"}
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


@dataclass
class Reading:
    """The asker is seat 0. `nothing_to_decide` says why, when the facts leave no decision."""

    view: View
    assumed: list[str]
    nothing_to_decide: str = ""


def read_position(told: Description) -> Reading:
    """Raises a refusal that gives the reason, if the facts cannot hold."""
    return _Reader(told).read()


class _Reader:
    def __init__(self, told: Description) -> None:
        self.told = told
        self.assumed: list[str] = []
        implied: Question = "offer" if told.offered else "brew" if told.coins is None else "buy"
        self.question = told.question or implied
        self.brewed = self.question in ("buy", "rubies")
        options = Options(told.books or "1", test_tubes=told.tubes is not None, house_rules=told.house_rules)
        card = None if fold(told.fortune or "none").strip() in ("none", "") else told.fortune
        self.position = Position([], told.round, options=options, card=card)
        self.own = self._own_facts()
        self.rivals = self._rival_facts()

    def read(self) -> Reading:
        self._assume_rats()
        self._assume_droplet()
        if self.question == "explosion" and not self.own.pot and self.told.bag is None:
            self._assume_exploding_whites()
        still = self._still(self.own)
        self._check_chips(still)
        if self.question == "offer":
            return Reading(View(self._at_offer(still), 0), self.assumed)
        if self.question == "brew" and still.kind != "brew":
            if not still.exploded:
                why = "the pot is full" if still.bag else "your bag is empty"
                return Reading(still, self.assumed, f"You must stop: {why}.")
            self.question = "explosion"
        settled = self._why_settled(still)
        if settled:
            return Reading(still, self.assumed, settled)
        own = replace(self.own, coins=self._coins(still))
        game = self._build(own, self.rivals, _PHASES.get(self.question, "brewing"))
        if self.question == "buy" and View(game, 0).kind != "buy":
            return Reading(still, self.assumed, f"No chip can be bought for {plural(own.coins, 'coin')}.")
        return Reading(View(game, 0), self.assumed)

    def _build(self, own: SeatFacts, rivals: list[SeatFacts], phase: str = "brewing") -> Game:
        game = replace(self.position, seats=[own, *rivals], phase=phase).build(events=False)
        for player, text in zip(game.players[1:], self.told.rival_spaces, strict=False):
            player.brew.exploded = not player.followed and _is_explosion(text)
        return game

    def _own_facts(self) -> SeatFacts:
        told = self.told
        bought = None if told.bought is None else parse_chips(told.bought)
        owned = None if told.owned is None else parse_chips(told.owned)
        bag = None if told.bag is None else parse_chips(told.bag)
        if any([chip.white for chip in bought or ()]):
            _impossible("whites are never bought. The starting ones and round 6's are implied; or give owned")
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
            _impossible(f"a game has at most {MOST_SEATS - 1} rivals, not {count}")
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
            _impossible(f"the box holds only {BLACK1.in_box} black chips")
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
            _impossible("there are no rats in round 1")
        if told.rats is not None or told.round == 1:
            return
        if not self.own.pot and self.question != "brew":
            return
        if self.brewed:  # the scores have moved on since the rats were counted
            self.assumed.append("no rats")
            return
        seats = [SeatFacts(score=facts.score) for facts in [self.own, *self.rivals]]
        self.own.rats = replace(self.position, seats=seats, phase="rats").build().players[0].rats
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
                _impossible(
                    f"with that droplet and rats the chips reach at least {write_space(TRACK[least])}"
                )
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
        brew = self._build(empty, self.rivals).players[0].brew
        for chip, count in brew.outcomes():
            for _ in range(count if chip.white else 0):
                if not brew.exploded:
                    brew.take(chip)
        self.own.pot = brew.pot
        self.assumed.append("a pot of only whites, since its chips no longer matter")

    def _check_chips(self, view: View) -> None:
        for chip in view.owned:
            if view.round < OPENS_IN.get(chip.colour, 0):
                _impossible(f"nobody owns {chip.colour} before round {OPENS_IN[chip.colour]}")
        usual = View(self._build(SeatFacts("You"), self.rivals), 0)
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

    def _at_offer(self, still: View) -> Game:
        game = self._build(replace(self.own, last_open=True), self.rivals) if not still.exploded else None
        if game is not None and View(game, 0).kind not in ("chance", "choice") and self.position.card:
            after_brewing = self._build(self.own, self.rivals, "card_after_brewing")
            if after_brewing.round == still.round and View(after_brewing, 0).step == "peek":
                game = after_brewing
        if game is None or View(game, 0).step not in ("peek", "brew_choice"):
            _impossible(
                "nothing is on offer. End pot with the chip that makes the offer, such as a blue of set 1"
            )
        brew = game.players[0].brew
        due = min(brew.steps[-1].count, brew.size)
        offered = parse_chips(self.told.offered or (), still.bag)
        if len(offered) != due:
            raise Refused(f"That offer shows {plural(due, 'chip')}, and offered lists {len(offered)}.")
        _deal(game, offered)
        return game

    def _why_settled(self, view: View) -> str:
        last = view.round == LAST_ROUND
        if self.question == "explosion":
            if not view.exploded:
                _impossible(
                    f"the pot has not exploded: its whites total {view.white}, and the limit is {view.limit}"
                )
            if last:
                return "There is no choice in round 9: the game pays you the most that the rules allow."
            if view.brew().is_covered():
                return "Blue covers this explosion: you get both the points and the coins."
        if self.question == "buy" and last:
            return "Nothing is bought in round 9: coins become points."
        if self.question == "rubies":
            if view.rubies < RUBY_PRICE:
                return f"Everything costs {RUBY_PRICE} rubies, so keep what you have."
            if View(self._build(self.own, self.rivals, "rubies"), 0).kind != "rubies":
                return "There is nothing to spend them on: your rubies become points at the end of round 9."
        return ""

    def _coins(self, view: View) -> int:
        coins = self.told.coins
        if self.question != "buy":
            return 0
        if coins is None:
            if not view.pot and self.own.scoring_space is None:
                raise Refused("Give coins, or the pot or scoring_space that earned them.")
            space = TRACK[self.own.scoring_space or view.space.index]
            self.assumed.append(f"the coins of your space ({write_space(space)})")
            return space.coins
        if coins > TRACK[-1].coins:
            _impossible(f"no space pays more than {TRACK[-1].coins} coins")
        return coins


def _deal(game: Game, chips: list[Chip]) -> None:
    bag = game.players[0].brew.bag
    for chip in chips:
        if chips.count(chip) > bag[chip.index]:
            _impossible(
                f"the offer shows {chips.count(chip)} {chip.name}, and the bag holds {bag[chip.index]}"
            )
    for chip in chips:
        game.deal(0, chip)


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


def _impossible(why: str) -> NoReturn:
    raise IllegalMove(Reason.IMPOSSIBLE_POSITION, why=why)
