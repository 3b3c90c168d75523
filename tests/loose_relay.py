"""Tells a table game of a virtual one as a distracted person would: facts are skipped, late or left to the end."""

from collections import Counter
from dataclasses import dataclass

import pytest

from quacks_engine import View, write_space
from quacks_engine.phases import PHASE_NUMBERS
from relay import ASKED_IN, as_reported, belongings, reported_belongings, set_up

BREWING = PHASE_NUMBERS["brewing"]
_OF_THE_CARD = range(PHASE_NUMBERS["reveal"], PHASE_NUMBERS["before_brewing"])
_ANSWERED_IN = {
    "neighbor_in_need": "fortune",
    "a_good_neighborhood": "card_after_brewing",
    "essential_essence": "before_die",
    "black:6": "chip_actions",
}


@dataclass
class Fact:
    round: int
    phase: float
    name: str
    value: object
    odds: tuple | None = None
    due: int = 0  # the call after which it is told, if it was withheld

    @property
    def row(self):
        """Facts that could be taken for one another are told in their order."""
        return self.round, self.phase > BREWING, "option" if self.name == "offered" else self.name


def facts_of(game, number, round_, dice):
    facts = []
    for act in round_.acts:
        name, value = as_reported(act)
        if name in ("offered", "die") and facts and (facts[-1].name, facts[-1].phase) == (name, act.phase):
            facts[-1].value += value
        else:
            facts.append(Fact(number, act.phase, name, value, act.odds))
    rolled = any((fact.name, fact.phase) == ("die", PHASE_NUMBERS["die"]) for fact in facts)
    for name, phase in ASKED_IN.items():
        if (name == "die" and rolled) or (name == "scores" and number == 1):
            continue
        if PHASE_NUMBERS[phase] not in game.content.phases:
            continue
        said = dice.choice(["scores", "rats"]) if name == "scores" else name
        after_card = 0.5 if name == "lowest" else -0.5
        facts.append(Fact(number, PHASE_NUMBERS[phase] + after_card, said, round_.seen[said]))
    for source, phase in _ANSWERED_IN.items():
        in_play = source in (
            *[act.value for act in round_.acts if act.kind == "card"],
            game.rules.books["black"].id,
        )
        if in_play and (source != "black:6" or round_.brews[0].count("black")):
            answer = f"{source} {round_.seen['answers'].get(source, 'no')}"
            facts.append(Fact(number, PHASE_NUMBERS[phase] - 0.4, "answer", answer))
    return sorted(facts, key=lambda fact: fact.phase)


class LooseRelay:
    """Only the chips that were drawn, and the flask, are always told in time."""

    def __init__(self, player, game, rounds, dice, share=0.3):
        self.player, self.game, self.rounds, self.dice, self.share = player, game, rounds, dice, share
        self.withheld, self.counts, self.calls = [], Counter(), []

    async def tell_game(self):
        names = [player.name for player in self.game.players]
        settings, lots = set_up(self.game)
        await self.player.new_game(**settings)
        if lots:
            await self._call(lots)
        for number, round_ in enumerate(self.rounds, 1):
            for fact in facts_of(self.game, number, round_, self.dice):
                await self._live(fact)
        await self._tell_withheld(lambda fact: True)
        views = [View(self.game, seat) for seat in range(1, len(names))]
        await self.player.call("report", scores={view.name: view.score for view in views})
        if self.player.state["status"] != "over":
            await self.player.call(
                "report", rival_spaces={view.name: write_space(view.space) for view in views}
            )
        found, true = reported_belongings(self.player.state["you"]), belongings(View(self.game, 0))
        assert found == true, (found, true)
        return self.player.state

    async def _live(self, fact):
        earlier = [other for other in self.withheld if other.row == fact.row]
        if self._cannot_be_missed(fact):
            await self._tell_withheld(lambda other: True)
        elif earlier or (fact.name != "chips" and self.dice.random() < self.share):
            delay = self.dice.choice([1, 2, 4, 12, 1000])
            fact.due = max([len(self.calls) + delay] + [other.due for other in earlier])
            self.withheld.append(fact)
            self.counts["withheld"] += 1
            asked = self.player.state.get("decision", {}).get("needs", [])
            if fact.name in asked and self.player.state["round"] == fact.round and self.dice.random() < 0.3:
                await self._call({fact.name: self.dice.choice(["skip", "don't know", "dunno"])})
            return
        await self._tell(fact)
        if fact.odds:
            await self._check_odds(fact)
        if not self._is_choosing():
            await self._tell_withheld(lambda other: other.due <= len(self.calls))

    def _cannot_be_missed(self, fact):
        """Nothing asks about these, so nothing could mark the bag as in doubt without them."""
        if not self.game.options.expansions:
            return False
        starts = (
            fact.name == "chips"
            and self.game.rules.books["green"].set == 5
            and not self.player.state["you"]["pot"]
        )
        acts = fact.name == "option" and (fact.phase == BREWING or fact.value in ("copper", "visitor"))
        return (
            starts or acts or fact.name == "rival_bought" or (fact.name == "chips" and fact.phase > BREWING)
        )

    def _is_choosing(self):
        decision = self.player.state.get("decision", {})
        return "choose" in decision.get("tools", ())

    async def _tell(self, fact, late=False):
        arguments = {fact.name: fact.value}
        if (
            fact.name == "die" and fact.phase < BREWING
        ):  # without its card it is the roll for the furthest pot
            await self._tell_withheld(lambda other: (other.round, other.name) == (fact.round, "card"))
        is_for_card = fact.name in ("die", "offered", "option") and fact.phase in _OF_THE_CARD
        if late and is_for_card and (fact.round, "card") not in [(e.round, e.name) for e in self.withheld]:
            arguments["card"] = self.game.cards_seen[fact.round - 1]  # "for the card, I rolled a ruby"
        # Without a round, a chip that follows a dropped stop and a dropped card would be one more of the same pot.
        unclear = any(other.name in (fact.name, "then_stop") for other in self.withheld)
        if late or unclear or fact.round != self.player.state["round"] or self.dice.random() < 0.2:
            arguments["round"] = fact.round
        result = await self.player.raw("report", **arguments)
        if result.is_error and not late and any(self._shapes_the_pot(other, fact) for other in self.withheld):
            self.counts["asked back"] += 1
            await self._tell_withheld(lambda other: other.round == fact.round)
            await self._call(arguments | {"round": fact.round})
        else:
            self._note(arguments, result)

    def _shapes_the_pot(self, withheld, fact):
        kinds = ("card", "option", "offered")
        if (withheld.round, withheld.name, fact.name) == (fact.round, "bought", "option"):
            return True  # a choice that the purchase itself brings
        return withheld.round == fact.round and withheld.name in kinds and withheld.phase <= BREWING

    async def _call(self, arguments):
        self._note(arguments, await self.player.raw("report", **arguments))

    def _note(self, arguments, result):
        self.calls.append(arguments)
        assert not result.is_error, (result.content[0].text, self.calls[-25:], self.withheld)
        self.player.state = result.structured_content

    async def _tell_withheld(self, is_due):
        for fact in [fact for fact in self.withheld if is_due(fact)]:
            if fact in self.withheld:
                self.withheld.remove(fact)
                await self._tell(fact, late=True)

    async def _check_odds(self, fact):
        state = self.player.state
        you = state["you"]
        if state.get("decision", {}).get("kind") != "brew" or state["round"] != fact.round:
            if self._is_choosing() and not you["exploded"]:
                return  # the answer was withheld
            # Anyone would object to an explosion that did not happen. It must have been marked as doubtful.
            assert "doubt" in you, (state, self.calls[-25:], self.withheld)
            self.counts["asked back"] += 1
            await self._tell_withheld(lambda other: other.round == fact.round)
        elif "doubt" in you:
            self.counts["marked"] += 1
            assert self.withheld, (state, self.calls[-25:])
        else:
            self.counts["exact"] += 1
            bag, risk = fact.odds
            found = (you["bag"], you["explode_chance"])
            assert found == (bag, pytest.approx(risk, abs=0.001)), (found, fact)
