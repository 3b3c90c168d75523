"""The four patients who spend their essence during the next brew."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import BrewState
from quacks_engine.chips import (
    BLACK1,
    BLUE1,
    KNOWN_CHIPS,
    LOCOWEED1,
    ORANGE,
    ORANGE1,
    PURPLE1,
    RED1,
    WHITES,
    YELLOW1,
    Chip,
    by_chip,
    chips_of,
)
from quacks_engine.patients.patient import EMPTY, ESSENCE, RAT, Glass, Patient
from quacks_engine.player import Player
from quacks_engine.pot_options import returns
from quacks_engine.rewards import DECLINE, Option, Reward
from quacks_engine.track import LAST_SPACE, RUBY

_NO_MORE: Final = Option("no_more", text="do nothing, and ask no more this round")
_POINTS: Final = [Glass(Reward(points=points)) for points in (1, 1, 2, 2)]  # on spaces 7 to 10
_THREE_RATS: Final = [EMPTY, Glass(RAT), EMPTY, Glass(RAT), EMPTY, Glass(RAT), EMPTY, *_POINTS]
_WHEN: Final = [
    "Essence is spent only before you stop, and never refunded. In a stir it is spent between stirs.",
    "Beginning again under A Second Chance gives the essence back.",
]
_OFTEN: Final = "You can do it as often as your essence lasts."
_DRAWN: Final = "A chip also counts as drawn if silver 2, green 5, red 6 or blue 1 brings it."


def _costing(essence: int, reward: Reward | None = None) -> Reward:
    return (reward or Reward())._replace(counters=((ESSENCE, -essence),))


class Asking(Patient):
    """It asks about a chip when there is something to buy for it, unless told to ask no more."""

    spends = True

    def uses(self, brew: BrewState, chip: Chip) -> list[Option]:
        """What essence could do for this chip, each with its price."""
        raise NotImplementedError

    def affordable(self, brew: BrewState, chip: Chip) -> list[Option]:
        essence = brew.have(ESSENCE)
        if essence < 2 or brew.recall(self) or not brew.is_brewing():
            return []
        return [option for option in self.uses(brew, chip) if essence + option.reward.counters[0][1] >= 0]

    def pay_for(self, brew: BrewState, option: Option) -> bool:
        """Whether the answer was to spend."""
        if option.id == _NO_MORE.id:
            brew.remember(self, 1)
        for counter, change in option.reward.counters:
            brew.pay(self, counter, -change)
        return bool(option.reward.counters)


class Greeting(Asking):
    """It asks before the chip lands."""

    def greeting(self, brew: BrewState, chip: Chip) -> bool:
        return bool(self.affordable(brew, chip))

    def brew_options(self, brew: BrewState) -> list[Option]:
        chip = brew.shown[0]
        uses, plain = self.affordable(brew, chip), Option(DECLINE.id, text=f"place {chip.name} as usual")
        return [*uses, _NO_MORE, plain] if uses else [plain]

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        chip, brew.shown = brew.shown[0], ()
        if self.pay_for(brew, option) and not option.reward.spaces:
            brew.tell("put_back", self.id, chip)
        else:
            brew.place_as(chip, option.reward.spaces, self)


class CarrotNose(Greeting):
    id = "carrot_nose"
    title = "Carrot Nose"
    other_titles = ["Turnip Nose", "Rübennase"]
    text = (
        "When you draw an orange, 2 essence can send it straight to the next ruby space. You start with an "
        "extra orange1."
    )
    notes = [_OFTEN]
    rulings = [
        "It is the first ruby space beyond your last chip, whatever the orange's value. It gets no bonus "
        "and wins no ruby, and it uses up yellow 2's doubling.",
        _DRAWN,
        *_WHEN,
    ]
    prompt = "Spend essence on this orange?"
    glasses = _THREE_RATS
    starts_with = [ORANGE1]
    greets = list(chips_of(ORANGE))

    def uses(self, brew: BrewState, chip: Chip) -> list[Option]:
        if brew.position == LAST_SPACE:
            return []
        usual = min(brew.reach(chip), LAST_SPACE - brew.position)
        spaces = RUBY.index(True, brew.position + 1) - brew.position
        words = f"pay 2 essence: {chip.name} moves {spaces}, not {usual}, to the next ruby space"
        return [] if spaces == usual else [Option("ruby_space", _costing(2, Reward(spaces=spaces)), words)]


class WingEars(Greeting):
    id = "wing_ears"
    title = "Wing Ears"
    other_titles = ["Sail Ears", "Jug Ears", "Segelohren"]
    text = (
        "When you draw a white that does not explode the pot, you may double its move for 2 essence, or put "
        "it back in the bag for 3."
    )
    notes = [_OFTEN]
    rulings = [
        "Only the printed value of a doubled white counts towards the limit, and the flask can take it. "
        "Yellow 2's doubling rules out this one, and red 4's space is added afterwards.",
        "A white that goes back still counts as your draw or stir, so you can stop next. Blue 2's cover "
        "shortens by one; Well Stirred and yellow 2's doubling wait.",
        "A white that would go into the bowl can only be put back.",
        _DRAWN,
        *_WHEN,
    ]
    prompt = "Spend essence on this white?"
    glasses = [EMPTY, Glass(RAT), *[EMPTY] * 5, *_POINTS]
    greets = list(WHITES)

    def uses(self, brew: BrewState, chip: Chip) -> list[Option]:
        if brew.would_explode(chip):
            return []
        back = Option("return", _costing(3), f"pay 3 essence: {chip.name} goes back in the bag")
        usual = brew.reach(chip)
        if brew.is_doubling() or brew.position + usual >= LAST_SPACE:
            return [back]
        words = f"pay 2 essence: {chip.name} moves {usual + chip.value}, not {usual}"
        return [Option("double", _costing(2, Reward(spaces=usual + chip.value)), words), back]


_HUMP_REWARDS: Final = {
    1: Reward(rubies=1),
    2: Reward(rolls=1),
    3: Reward(chips=(YELLOW1,)),
    4: Reward(points=3),
}
_TAKING_BACK: Final = 0
_COUNTS_AS: Final = {BLACK1: 2, PURPLE1: 3, LOCOWEED1: 4}


class WitchsHump(Asking):
    """It remembers whether yellow1 is sold out, and what the seat had before its first roll or yellow1."""

    id = "witchs_hump"
    title = "Witch's Hump"
    other_titles = ["Hunchback", "Hexenbuckel"]
    text = (
        "When a chip lands on a ruby space, you may pay 2 essence. A 1-chip then gives a ruby, a 2-chip or "
        "black a roll of the die, a 3-chip or purple a yellow1, and a 4-chip or locoweed 3 points."
    )
    notes = ["The printed value counts. Reds that red 2 places after you stop earn nothing.", _OFTEN]
    rulings = [
        "The chip's final space counts, and you decide before the next chip comes. An orange6 earns nothing.",
        "A white earns its reward too, even if it explodes the pot or you flask it. You are asked before "
        "Well Stirred, A Second Chance, the flask and silver 1.",
        "A chip that you win can be drawn this round. A droplet step helps only from the next round.",
        "The Pot Is Full doubles the roll.",
        *_WHEN,
        "Beginning again also takes back all that it gave.",
    ]
    prompt = "Your chip is on a ruby space. Spend essence?"
    glasses = _THREE_RATS
    watches = KNOWN_CHIPS
    hurries = True

    def before_begin(self, player: Player) -> None:
        player.brew.remember(self, int(not player.supply.has(YELLOW1)), "sold_out")

    def uses(self, brew: BrewState, chip: Chip) -> list[Option]:
        reward = _HUMP_REWARDS.get(_COUNTS_AS.get(chip, chip.value))
        if (
            reward is None
            or brew.bowl
            or not RUBY[brew.position]
            or (reward.chips and brew.recall(self, "sold_out"))
        ):
            return []
        return [Option("reward", _costing(2, reward))]

    def on_place(self, brew: BrewState, chip: Chip) -> None:
        if brew.have(ESSENCE) >= 2:
            brew.choose(self)  # its options are found once the chip's own action has moved it

    def brew_options(self, brew: BrewState) -> list[Option]:
        uses = self.affordable(brew, brew.placed()[-1])
        return [*uses, _NO_MORE, DECLINE] if uses else []

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        reward, chip = option.reward, brew.pot[-1]
        if not self.pay_for(brew, option):
            return
        if reward.points or reward.rubies:
            brew.win(self, reward.rubies, reward.points)
        else:
            brew.send(self, _COUNTS_AS.get(chip, chip.value))

    def errand(self, player: Player, count: int) -> None:
        brew = player.brew
        if count == _TAKING_BACK:
            self._take_back(player)
            return
        if not brew.recall(self, "had_any"):
            had = {
                "any": 1,
                "score": player.score,
                "rubies": player.rubies,
                "droplet": player.droplet,
                "tubes": player.tubes,
            }
            had |= {chip.name: number for chip, number in by_chip(brew.owned()).items()}
            for what, number in had.items():
                brew.remember(self, number, f"had_{what}")
        reward = _HUMP_REWARDS[count]
        if all([player.supply.has(chip) for chip in reward.chips]):
            player.gain(reward, self.id)
        else:  # a rival took the last one during this brew
            player.gain(_costing(-2), self.id)
        self.before_begin(player)

    def on_restart(self, brew: BrewState, forgotten: dict[str, int]) -> None:
        had = {name: number for name, number in forgotten.items() if name.startswith(f"{self.id}/had")}
        if had:
            brew.memory = brew.memory | had
            brew.send(self, _TAKING_BACK)

    def _take_back(self, player: Player) -> None:
        brew = player.brew
        player.score, player.droplet = brew.recall(self, "had_score"), brew.recall(self, "had_droplet")
        player.rubies = brew.purse = brew.recall(self, "had_rubies")
        player.tubes = brew.recall(self, "had_tubes")
        for chip, number in by_chip(brew.owned()).items():
            if chip not in brew.rules.receivers:  # that one was a neighbour's gift
                for _ in range(number - brew.recall(self, f"had_{chip.name}")):
                    brew.remove(chip)
                    player.supply.counts[chip.index] += 1

    def key(self, brew: BrewState) -> object:
        asking = len(brew.steps) > 1 and brew.pot
        return brew.recall(self), brew.pot[-1] if asking else None


class Forgetfulness(Patient):
    id = "forgetfulness"
    title = "Forgetfulness"
    other_titles = ["Forgetful", "Vergesslichkeit"]
    text = (
        "While brewing, you may put a chip from your pot back in the bag for its value in essence, but not a "
        "white or a locoweed. You start with an extra blue1 and red1."
    )
    notes = ["The other chips stay where they lie.", _OFTEN]
    rulings = [
        "An empty bag or a full pot does not prevent it. An explosion or an open choice does.",
        "If your last chip leaves, you fall back as with the flask, and a doubling that it used returns.",
        "Returning a chip takes back no reward, though books stop counting it. If your limit drops below "
        "your whites, only the next white explodes the pot.",
        *_WHEN,
    ]
    glasses = [*[EMPTY] * 7, *_POINTS]
    starts_with = [BLUE1, RED1]
    spends = True

    def _returns(self, brew: BrewState) -> dict[Option, int]:
        essence = brew.have(ESSENCE)
        allowed = [chip for chip in brew.pot if chip.value <= essence and chip.printed and not chip.white]
        found = {}
        for option, place in returns(brew.pot, allowed).items():
            price = brew.pot[place].value
            found[Option(option.id, _costing(price), f"pay {price} essence: {option.text}")] = place
        return found

    def brew_actions(self, brew: BrewState) -> list[Option]:
        return list(self._returns(brew)) if brew.have(ESSENCE) else []

    def brew_acted(self, brew: BrewState, option: Option) -> None:
        place = self._returns(brew)[option]
        brew.pay(self, ESSENCE, brew.pot[place].value)
        brew.put_back(place, self.id)

    def key(self, brew: BrewState) -> object:
        return brew.layout() if brew.have(ESSENCE) else 0


PATIENTS: Final[list[Patient]] = [CarrotNose(), WingEars(), WitchsHump(), Forgetfulness()]
