"""Picking a patient, and the essence phase of every round."""

from __future__ import annotations

from functools import lru_cache

from quacks_engine.effect import Effect
from quacks_engine.patients.patient import EMPTY, ESSENCE, NEXT_RATS, Glass, Patient
from quacks_engine.player import Player
from quacks_engine.rewards import NOTHING, Option, Reward
from quacks_engine.round_rules import rules_of, set_own
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.steps.questions import Question, neighbours
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import describe_reward, plural


def patient_of(player: Player) -> Patient | None:
    for effect in rules_of(player).setup.own:
        if isinstance(effect, Patient):
            return effect
    return None


def glass_words(patient: Patient, space: int) -> str:
    """What the glass on this space gives. Empty if there is none."""
    reward, number = patient.glasses[space]
    parts = [patient.number_words(number)] if number else []
    return ", and ".join(parts + ([] if reward == NOTHING else [describe_reward(reward)]))


class PatientPick(Effect):
    id = "patient"
    title = "Patients"
    text = (
        "Three of the eight patients are on offer. Everyone picks one for the whole game; several may pick "
        "the same."
    )
    rulings = ["Before round 1's card, players pick in turn order, and take any extra chips from the supply."]
    prompt = "Which patient do you treat, for the whole game?"

    def on_round(self, player: Player) -> None:
        if player.supply.round == 1 and patient_of(player) is None:
            player.choose(self)

    def _on_offer(self, player: Player) -> dict[str, Patient]:
        return {each.id: each for each in rules_of(player).setup.drawn if isinstance(each, Patient)}

    def options(self, player: Player, count: int) -> list[Option]:
        return [
            Option(each.id, text=f"{each.title}: {each.text}") for each in self._on_offer(player).values()
        ]

    def chosen(self, player: Player, option: Option) -> None:
        patient = self._on_offer(player)[option.id]
        set_own(player, (*rules_of(player).setup.own, patient))
        player.brew.note(self, f"picked the patient with {patient.title}")
        if patient.starts_with:
            player.gain(Reward(chips=tuple(patient.starts_with)), patient.id)


class NeighboursExploded(Question):
    name = "neighbours_exploded"
    words = "Did a neighbour's pot explode? 0 no, 1 the one on your right, 2 the one on your left, 3 both."
    most = 3
    answers = ["neither", "right", "left", "both"]
    reads = "exploded"

    def about(self, seat: int, seats: int) -> list[int]:
        return neighbours(seat, seats)

    def answer(self, player: Player, players: list[Player]) -> int | None:
        beside = [players[seat] for seat in self.about(player.seat, len(players))]
        if not all([other.followed for other in beside]):
            return None
        return sum([1 << side for side, other in enumerate(beside) if other.brew.exploded])


def essence_parts(player: Player, exploded: int) -> list[tuple[int, str]]:
    """What the pot's essence is made of, before the cap. `exploded` answers `NeighboursExploded`."""
    brew = player.brew
    if brew.rules.seats == 2:
        exploded = min(exploded, 1)
    colours = len(brew.colours())
    bonuses = [
        (int(brew.white == NORMAL_LIMIT), "exactly 7"),
        (exploded % 2, "{right}'s explosion"),
        (exploded // 2, "{left}'s explosion"),
        *[(effect.adds_to(player, ESSENCE), effect.title) for effect in rules_of(player).effects],
    ]
    return [
        (colours, plural(colours, "colour")),
        *[(amount, f"+{amount} for {why}") for amount, why in bonuses if amount],
    ]


class EssencePhase(Effect):
    id = "essence"
    title = "Essence"
    other_titles = ["Essenz"]
    text = (
        "After brewing your essence is counted afresh: 1 for each colour in your pot other than white, 1 if "
        "your whites total exactly 7, and 1 for each neighbour whose pot exploded. Settle on that space of "
        "the alchemist's flask, or a lower one, and take its glass."
    )
    notes = [
        "It is counted for exploded pots too. With two players your rival's explosion counts once.",
        "A glass's rat is an extra rat in the next round. Spending essence pays no glass.",
        "Round 9 pays no glass, but 1 point for each essence.",
        "A lower space is offered where it gives something that no higher one does; with ask_every_action, "
        "always.",
    ]
    rulings = [
        "It comes after red 2, red 6 and the card's effects, and before the die.",
        "Everyone's essence is counted first, up to 10. Glasses are then paid in turn order, and change no "
        "count.",
        "A raised limit does not change exactly 7. Chips in the bowl add no colour, but its whites count.",
        "Strong Ingredient's chip counts. A locoweed is always the colour locoweed, whatever it copies.",
        "Next round a glass's rat counts like any other rat, also for the leader.",
        "A pot counts as exploded under blue 2's cover or silver 4, but not once silver 1 has saved it.",
    ]
    prompt = "Which space of the alchemist's flask do you settle on?"
    counters = [ESSENCE, NEXT_RATS]
    phases = ["essence", "glasses"]
    asks: Question = NeighboursExploded()

    def on_round(self, player: Player) -> None:
        rats = player.brew.have(NEXT_RATS)
        if rats:
            player.brew.set_counter(NEXT_RATS, 0)
            player.gain(Reward(rats=rats), self.id)

    def in_phase(self, player: Player, phase: str) -> None:
        if phase == "essence":
            player.ask(self)
        elif player.supply.round < LAST_ROUND:
            player.choose(self)
        elif player.brew.have(ESSENCE):
            player.gain(Reward(points=player.brew.have(ESSENCE)), self.id)

    def answered(self, player: Player, answer: int) -> None:
        brew, parts = player.brew, essence_parts(player, answer)
        total = sum([part[0] for part in parts])
        brew.set_counter(ESSENCE, total)
        told = ", ".join([part[1] for part in parts]) + (
            ", and 10 is the most" if total > ESSENCE.most else ""
        )
        brew.note(self, f"reached {brew.have(ESSENCE)} essence ({told})", brew.have(ESSENCE))

    def options(self, player: Player, count: int) -> list[Option]:
        patient, reached = patient_of(player), player.brew.have(ESSENCE)
        if patient is None:
            return []
        glasses = tuple([_usable(player, patient, space) for space in range(reached + 1)])
        return list(_spaces(patient, glasses, player.brew.rules.ask_every_action))

    def chosen(self, player: Player, option: Option) -> None:
        patient, space = patient_of(player), int(option.id.removeprefix("space_"))
        assert patient is not None
        if space < player.brew.have(ESSENCE):
            player.brew.set_counter(ESSENCE, space)
            player.brew.note(self, f"settled on {space} essence", space)
        reward, number = _usable(player, patient, space)
        if reward != NOTHING:
            player.gain(reward, patient.id)
        if number:
            patient.treat(player, number)


@lru_cache(maxsize=1024)
def _spaces(patient: Patient, glasses: tuple[Glass, ...], every: bool) -> tuple[Option, ...]:
    """The spaces worth settling on, highest first."""
    options = []
    for space in range(len(glasses) - 1, -1, -1):
        if every or not any([_outdoes(patient, higher, glasses[space]) for higher in glasses[space + 1 :]]):
            words = glass_words(patient, space) or "no glass"
            essence = f"{space} essence{' to spend next round' if patient.spends else ''}"
            options.append(
                Option(f"space_{space}", patient.glasses[space].reward, f"settle on {essence}: {words}")
            )
    return tuple(options)


def _usable(player: Player, patient: Patient, space: int) -> Glass:
    """The glass, without what would do nothing for this seat."""
    glass = patient.glasses[space]
    reward = glass.reward
    if (reward.flask and player.brew.flask) or not all([player.supply.has(chip) for chip in reward.chips]):
        return EMPTY
    return glass if not glass.number or patient.can_use(player, glass.number) else Glass(reward)


def _outdoes(patient: Patient, glass: Glass, other: Glass) -> bool:
    """Whether it gives all that the other does."""
    more, less = glass.reward, other.reward
    rest = less._replace(points=0, rubies=0, rolls=0)
    return (
        patient.is_as_good(glass.number, other.number)
        and more.points >= less.points
        and more.rubies >= less.rubies
        and more.rolls >= less.rolls
        and rest in (NOTHING, more)
    )
