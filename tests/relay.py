"""Plays a virtual game, and tells a table game what seat 0 sees of it, as a person at that table would."""

from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import dropwhile

from quacks_engine import TABLE, Dealer, Game, Move, View, advance, write_space
from quacks_engine.chips import BLACK1
from quacks_engine.formats.record import apply_entry
from quacks_engine.phases import PHASE_NUMBERS
from quacks_mcp.tables.hints import rest_of_round

NAMES = ["Ann", "Ben", "Cara", "Dev", "Eve"]


@dataclass
class Act:
    kind: str  # card, visitor, gift, chip, offered, die, or a kind of move
    value: object
    phase: int
    risk: float = 0.0
    odds: tuple | None = None  # the bag and the risk afterwards, if the seat may then draw
    means: object = None  # what a decision was made with


@dataclass
class Round:
    acts: deque = field(default_factory=deque)
    seen: dict = field(default_factory=dict)  # what a glance around the table answers
    after: tuple = ()
    brews: list = field(default_factory=list)  # every seat's, as the round left them
    scores: list = field(default_factory=list)  # at its start


def _means(view):
    return view.coins if view.kind == "buy" else view.rubies // 2 if view.kind == "rubies" else view.options


def belongings(view):
    owned = Counter({chip.name: count for chip, count in view.owned.items()})
    owned += Counter([chip.name for chip in view.brew().kept])
    counters = {name: view.counters.get(name) for name in ("pennies", "essence")}
    return view.score, view.rubies, view.droplet, view.flask, view.tubes, owned, counters


def reported_belongings(you):
    piles = [you["bag"], you["pot"], you.get("aside"), you.get("bowl"), *you.get("held", {}).values()]
    counters = {name: you.get(name) for name in ("pennies", "essence")}
    owned = sum(map(Counter, piles), Counter())
    return you["score"], you["rubies"], you["droplet"], you["flask"], you.get("tubes", 0), owned, counters


def set_up(game):
    """The arguments of `new_game`, and what was drawn by lot, as those of `report`."""
    names = [player.name for player in game.players]
    settings = {"mode": "table", "name": names[0], "opponents": [f"friend:{name}" for name in names[1:]]}
    drawn = [effect for effect in game.rules.setup.drawn if not effect.for_one_round]
    lots = {
        "witches": [effect.id for effect in drawn if effect.kind == "witch"],
        "patients": [effect.id for effect in drawn if effect.kind == "patient"],
        "books": [book.id for colour, book in game.rules.books.items() if colour in game.content.lots],
    }
    return settings | game.options.to_data() | {"hints": False}, {
        name: ids for name, ids in lots.items() if ids
    }


def watch(options, bots, seed):
    """The finished virtual game, and its nine rounds as seat 0 lived them."""
    names = NAMES[: len(bots)]
    played = Game(names, options)
    advance(played, Dealer(seed), bots)
    game, rounds, risk = Game(names, options), [Round() for _ in range(10)], 0.0
    view = View(game, 0)
    for seat, item in played.entries:
        now, step, told = rounds[game.round], game.pending(seat), len(game.events)
        now.brews, now.scores = [p.brew for p in game.players], now.scores or [p.score for p in game.players]
        if seat == TABLE and game.round:
            now.acts.append(Act("card" if step.name == "card" else "visitor", item, game.phase))
        elif seat == 0 and step.kind == "chance":
            kind = {"draw": "chip", "peek": "offered", "roll": "die"}[step.name]
            if step.source.id != "less_is_more":
                now.acts.append(Act(kind, str(item), game.phase, risk))
        elif seat == 0 and item.kind == "draw":
            risk = view.explode_chance
        elif seat == 0:
            risk = 0.0
            now.acts.append(Act(item.kind, item, game.phase, means=_means(view)))
        phase = game.phase
        apply_entry(game, (seat, item))
        if seat == 0 and view.can_draw and view.pot and now.acts:
            now.acts[-1].odds = ({chip.name: count for chip, count in view.bag.items()}, view.explode_chance)
        for event in game.events[told:]:
            if (event.seat, event.source, event.reward.chips) == (0, "black:5", (BLACK1,)):
                now.acts.append(Act("gift", {names[-1]: "black1"}, phase))
        if game.over or rounds[game.round] is not now:
            now.after = belongings(view)
    _glance_around(played, rounds)
    return played, rounds[1:]


def _glance_around(game, rounds):
    """Worked out from the events and the pots, without the engine's questions."""
    names = [player.name for player in game.players]
    for event in dropwhile(lambda event: event.kind != "round", game.events):
        if event.kind == "round":
            seen, counted = _seen_in_pots(game, rounds[event.number]), False
        counted = counted or event.kind in ("placed", "set_aside")
        if event.kind == "card":
            counted = "after_rats" in game.content.cards[event.source].hooks
        if event.kind == "gained" and event.seat and not counted:
            seen["scores"][names[event.seat]] += event.reward.points
        if event.kind == "gained" and event.seat == 0:
            if event.source in ("charity", "beginners_bonus", "less_is_more"):
                seen["lowest"] = event.source != "less_is_more" or not event.reward.rubies
            if event.source == "black:6":
                seen["answers"]["black:6"] = ["none", "droplet", "ruby", "both"][
                    event.reward.droplet + 2 * event.reward.rubies
                ]
            if event.source == "a_good_neighborhood":
                seen["answers"][event.source] = "yes"
        if event.kind == "noted" and (event.seat, event.source) == (len(names) - 1, "neighbor_in_need"):
            seen["answers"][event.source] = "remove a white" if "remove" in event.text else "any chip"
        if event.kind == "rats" and event.seat == 0:
            seen["rats"] = event.number


def _seen_in_pots(game, round_):
    names, brews = [player.name for player in game.players], round_.brews
    beside = [1] if game.rules.books["black"].id == "black:5" else sorted({1, len(names) - 1})
    essence = [brew.counters.get("essence", 0) for brew in brews]
    furthest = max([brew.position for brew in brews if not brew.exploded], default=0)
    round_.seen = {
        "lowest": False,
        "rats": 0,
        "die": ["none"],
        "scores": dict(zip(names[1:], round_.scores[1:], strict=True)),
        "neighbour_exploded": brews[-1].exploded,
        "exploded": [name for name, brew in zip(names[1:], brews[1:], strict=True) if brew.exploded]
        or ["none"],
        "neighbour_blacks": [
            brews[seat].count("black") + brews[seat].all_held().count(BLACK1) for seat in beside
        ],
        "answers": {
            "essential_essence": "yes" if essence[0] == max(essence) else "no",
            "silver4": "yes" if brews[0].position >= furthest else "no",
        },
    }
    return round_.seen


ASKED_IN = {
    "lowest": "reveal",
    "scores": "rats",
    "neighbour_exploded": "card_after_brewing",
    "exploded": "essence",
    "die": "die",
    "neighbour_blacks": "chip_actions",
}


class Relay:
    """With `chatty`, everything up to the next decision that matters goes into one call.

    With `eager` that goes for purchases too: one is told together with the next round's card and safe chips.
    With `planning`, the decisions that a hint names in advance go into the call of the move before them.
    """

    def __init__(self, player, game, rounds, chatty=False, before_call=None, eager=False, planning=False):
        eager, self.planning = eager or planning, planning
        self.player, self.game, self.rounds = player, game, rounds
        self.chatty, self.eager, self.before_call = chatty or eager, eager, before_call
        self.calls = Counter()

    async def tell_game(self, **options):
        settings, lots = set_up(self.game)
        await self.player.new_game(**settings | options)
        if self.player.state["decision"].get("needs", ["card"]) != ["card"]:
            await self.player.call("report", **lots)
        for number, round_ in enumerate(self.rounds, 1):
            begun = number < 9 and len(self.rounds[number].acts)
            while self.player.state["round"] == number and self.player.state["status"] != "over":
                tool, arguments = await self._next_call(round_)
                if self.before_call:
                    await self.before_call()
                await self.player.call(tool, **arguments)
                self.calls[tool] += 1
            while round_.acts and round_.acts[0].kind == "gift":
                await self.player.call("report", rival_bought=round_.acts.popleft().value)
            assert not round_.acts, round_.acts
            if number == 9 or begun == len(self.rounds[number].acts):
                assert reported_belongings(self.player.state["you"]) == round_.after, f"after round {number}"
        return self.player.state

    async def _next_call(self, round_):
        state, acts = self.player.state, round_.acts
        needs = state["decision"].get("needs", [])
        if state["round"] == 9 and not acts and needs in (["scores"], ["rival_spaces"]):
            views = [View(self.game, seat) for seat in range(1, len(self.game.players))]
            facts = {
                view.name: view.score if needs == ["scores"] else write_space(view.space) for view in views
            }
            return "report", {needs[0]: facts}
        if needs == ["answer"]:
            table, _ = await self.player.client.backend.read(self.player.seat)
            return "report", {
                "answer": round_.seen["answers"].get(table.view(0).source.id.split(":visiting")[0], "no")
            }
        rolls = needs[:1] == ["die"] and acts and acts[0].kind == "die"
        rolls = rolls and (
            acts[0].phase <= PHASE_NUMBERS["die"] or state["decision"]["question"].startswith("Roll")
        )
        if (
            needs
            and needs[0] in round_.seen
            and not rolls
            and not (acts and acts[0].kind == "gift" and needs == ["die"])
        ):
            return "report", {need: round_.seen[need] for need in needs}
        act = self._next_act(acts)
        facts = {}
        _add(facts, act)
        if self.chatty and (self.eager or act.kind not in ("flask", "buy", "rubies")):
            self._add_what_follows(facts, act, round_)
        if self.planning and act.kind in ("stop", "choose", "buy"):
            act = await self._add_what_was_foreseen(facts, act, round_)
        if self.eager and not acts and not facts.keys() & {"chips", "offered"} and state["round"] < 9:
            following = self.rounds[state["round"]]
            if act.kind in ("buy", "rubies") and following.acts[0].kind == "card":
                _add(facts, card := following.acts.popleft())
                self._add_what_follows(facts, card, following, before=PHASE_NUMBERS["brewing"])
        return _as_call(facts, act)

    async def _add_what_was_foreseen(self, facts, act, round_):
        """Only while the same decision comes with the same means, and is settled in the same way."""
        table, _ = await self.player.client.backend.read(self.player.seat)
        acts, moves = round_.acts, iter([each.value for each in round_.acts if isinstance(each.value, Move)])

        def as_played(view):
            move = next(moves, None)
            return move if move in view.legal_moves() else view.legal_moves()[0]

        for view, move in rest_of_round(table.view(0), act.value, as_played):
            if not acts or acts[0].value != move or acts[0].means != _means(view):
                break
            _add(facts, act := acts.popleft())
            self._add_what_follows(facts, act, round_)
        return act

    def _next_act(self, acts):
        """What neighbours grant each other comes in turn order on screen, and at once at a table."""
        options = self.player.state["decision"].get("options", ())
        in_turn = [act for act in acts if act.kind == "choose" and act.phase == PHASE_NUMBERS["fortune"]]
        act = next((act for act in in_turn if act.value.option in options), acts[0])
        del acts[[other is act for other in acts].index(True)]
        return act

    def _add_what_follows(self, facts, first, round_, before=99):
        acts = round_.acts
        starts = "starters" in self.player.state["you"].get("held", {}) or (
            before < 99 and self.game.rules.books["green"].set == 5
        )
        while acts and (acts[0].kind in ("offered", "die") or (acts[0].kind == "chip" and not acts[0].risk)):
            is_after_stop = acts[0].phase > PHASE_NUMBERS["brewing"] and self.game.options.expansions
            if is_after_stop or (starts and acts[0].kind == "chip"):
                break
            _add(facts, acts.popleft())
        upcoming = min(acts[0].phase if acts else len(PHASE_NUMBERS), before)
        for fact, phase in ASKED_IN.items():
            in_reach = first.phase <= PHASE_NUMBERS[phase] <= upcoming
            rolls_later = fact == "die" and any([act.kind == "die" for act in acts])
            if in_reach and not rolls_later and PHASE_NUMBERS[phase] in self.game.content.phases:
                facts.setdefault(fact, round_.seen[fact])


def _as_call(facts, act):
    """The plainest tool that takes these facts."""
    if facts == {"chips": ["flask"]}:
        return "use_flask", {}
    if facts.keys() == {"bought"}:
        return "buy", {"chips": [chip.name for chip in act.value.chips]}
    if facts.keys() == {"spent"}:
        return "spend_rubies", {
            "droplet": act.value.droplet,
            "tubes": act.value.tubes,
            "flask": act.value.flask,
        }
    tool = {("chips",): "draw_chip", ("option",): "choose", ("then_stop",): "stop"}.get(
        tuple(facts), "report"
    )
    return tool, {} if tool == "stop" else facts


def as_reported(act):
    """An argument of `report`, and its value."""
    if act.kind in ("chip", "flask"):
        return "chips", [act.value if act.kind == "chip" else "flask"]
    if act.kind == "buy":
        return "bought", [chip.name for chip in act.value.chips] or ["none"]
    if act.kind == "rubies":
        move = act.value
        return "spent", ["droplet"] * move.droplet + ["tube"] * move.tubes + ["flask"] * move.flask or [
            "none"
        ]
    if act.kind == "choose":
        return "option", act.value.option
    if act.kind == "stop":
        return "then_stop", True
    if act.kind == "visitor":
        return "witches", [act.value.removesuffix(":visiting")]
    if act.kind == "gift":
        return "rival_bought", act.value
    return act.kind, act.value if act.kind == "card" else [act.value]


def _add(facts, act):
    name, value = as_reported(act)
    value = f", {value}" if name == "option" and name in facts else value
    facts[name] = facts[name] + value if name in facts else value
