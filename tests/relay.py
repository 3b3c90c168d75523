"""Plays a virtual game, and tells a table game what seat 0 sees of it, as a person at that table would."""

from collections import Counter, deque
from dataclasses import dataclass, field

from quacks_engine import TABLE, Dealer, Game, View, advance, write_space
from quacks_engine.formats.record import apply_entry
from quacks_engine.phases import PHASE_NUMBERS

NAMES = ["Ann", "Ben", "Cara", "Dev"]


@dataclass
class Act:
    kind: str  # card, chip, offered, die, or a kind of move
    value: object
    phase: int
    risk: float = 0.0
    odds: tuple | None = None  # the bag and the risk afterwards, if the seat may then draw


@dataclass
class Round:
    acts: deque = field(default_factory=deque)
    seen: dict = field(default_factory=dict)  # what a glance around the table answers
    after: dict = field(default_factory=dict)


def belongings(view):
    owned = Counter({chip.name: count for chip, count in view.owned.items()})
    return view.score, view.rubies, view.droplet, view.flask, view.tubes, owned, [c.name for c in view.aside]


def reported_belongings(you):
    owned = Counter(you["bag"]) + Counter(you["pot"])
    return (
        you["score"],
        you["rubies"],
        you["droplet"],
        you["flask"],
        you.get("tubes", 0),
        owned,
        you.get("aside", []),
    )


def watch(options, bots, seed):
    """The finished virtual game, and its nine rounds as seat 0 lived them."""
    names = NAMES[: len(bots)]
    played = Game(names, options)
    advance(played, Dealer(seed), bots)
    game, rounds, risk = Game(names, options), [Round() for _ in range(10)], 0.0
    view = View(game, 0)
    for seat, item in played.entries:
        now, step = rounds[game.round], game.pending(seat)
        if seat == TABLE and step.name == "card":
            now.acts.append(Act("card", item, game.phase))
        elif seat == 0 and step.kind == "chance":
            kind = {"draw": "chip", "peek": "offered", "roll": "die"}[step.name]
            if step.source.id != "less_is_more":
                now.acts.append(Act(kind, str(item), game.phase, risk))
        elif seat == 0 and item.kind == "draw":
            risk = view.explode_chance
        elif seat == 0:
            now.acts.append(Act(item.kind, item, game.phase))
        apply_entry(game, (seat, item))
        if seat == 0 and view.can_draw and view.pot:
            now.acts[-1].odds = ({chip.name: count for chip, count in view.bag.items()}, view.explode_chance)
        if game.over or rounds[game.round] is not now:
            now.after = belongings(view)
    _glance_around(played, rounds)
    return played, rounds[1:]


def _glance_around(game, rounds):
    """Worked out from the events, without the engine's questions."""
    names = [player.name for player in game.players]
    scores = Counter()
    for event in game.events:
        if event.kind == "round":
            seen, blacks, brewing = rounds[event.number].seen, Counter(), False
            seen.update(lowest=False, rats=0, die=["none"], scores={name: scores[name] for name in names[1:]})
        brewing = brewing or event.kind in ("placed", "set_aside")
        if event.kind == "gained":
            scores[names[event.seat]] += event.reward.points
            if not brewing and event.source != "rats_are_your_friends":
                seen["scores"] = {name: scores[name] for name in names[1:]}
            if event.seat == 0 and event.source in ("charity", "beginners_bonus", "less_is_more"):
                seen["lowest"] = event.source != "less_is_more" or not event.reward.rubies
        if event.kind == "rats" and event.seat == 0:
            seen["rats"] = event.number
        if event.kind == "restarted":
            blacks[event.seat] = 0
            scores[names[event.seat]] -= seen.pop(("won", event.seat), 0)
        if event.kind == "gained" and event.source == "blue:4":
            seen["won", event.seat] = seen.get(("won", event.seat), 0) + event.reward.points
        if event.kind == "placed" and event.chips[0].colour == "black" and not event.source:
            blacks[event.seat] += 1
        if event.kind == "stopped" and event.seat == len(names) - 1:
            seen["neighbour_exploded"] = bool(event.extra)
        seen["neighbour_blacks"] = [blacks[seat] for seat in sorted({1, len(names) - 1})]


class Relay:
    """With `chatty`, everything up to the next decision that matters goes into one call."""

    def __init__(self, player, game, rounds, chatty=False, before_call=None):
        self.player, self.game, self.rounds, self.chatty = player, game, rounds, chatty
        self.before_call = before_call
        self.calls = Counter()

    async def tell_game(self, **options):
        names = [player.name for player in self.game.players]
        opponents = [f"friend:{name}" for name in names[1:]]
        settings = self.game.options.to_data() | {"hints": False} | options
        await self.player.new_game(mode="table", name=names[0], opponents=opponents, **settings)
        for number, round_ in enumerate(self.rounds, 1):
            while self.player.state["round"] == number and self.player.state["status"] != "over":
                tool, arguments = self._next_call(round_)
                if self.before_call:
                    await self.before_call()
                await self.player.call(tool, **arguments)
                self.calls[tool] += 1
            assert not round_.acts, round_.acts
            assert reported_belongings(self.player.state["you"]) == round_.after, f"after round {number}"
        return self.player.state

    def _next_call(self, round_):
        state, acts = self.player.state, round_.acts
        needs = state["decision"].get("needs", [])
        if state["round"] == 9 and not acts and needs in (["scores"], ["rival_spaces"]):
            views = [View(self.game, seat) for seat in range(1, len(self.game.players))]
            facts = {
                view.name: view.score if needs == ["scores"] else write_space(view.space) for view in views
            }
            return "report", {needs[0]: facts}
        if needs and not (acts and acts[0].kind == needs[0]):
            return "report", {need: round_.seen[need] for need in needs}
        act = acts.popleft()
        if act.kind == "flask":
            return "use_flask", {}
        if act.kind == "buy":
            return "buy", {"chips": [chip.name for chip in act.value.chips]}
        if act.kind == "rubies":
            return "spend_rubies", {
                "droplet": act.value.droplet,
                "tubes": act.value.tubes,
                "flask": act.value.flask,
            }
        facts = {}
        _add(facts, act)
        if self.chatty:
            self._add_what_follows(facts, act, round_)
        if facts.keys() == {"chips"}:
            return "draw_chip", facts
        if facts.keys() == {"option"}:
            return "choose", facts
        return ("stop", {}) if facts.keys() == {"then_stop"} else ("report", facts)

    def _add_what_follows(self, facts, first, round_):
        acts, last = round_.acts, first
        while acts and (acts[0].kind in ("offered", "die") or (acts[0].kind == "chip" and not acts[0].risk)):
            last = acts.popleft()
            _add(facts, last)
        upcoming = acts[0].phase if acts else len(PHASE_NUMBERS)
        asked_in = {"lowest": "reveal", "scores": "rats", "neighbour_exploded": "card_after_brewing"}
        for fact, phase in (asked_in | {"die": "die", "neighbour_blacks": "chip_actions"}).items():
            if first.phase <= PHASE_NUMBERS[phase] <= upcoming:
                facts.setdefault(fact, round_.seen[fact])


def _add(facts, act):
    if act.kind == "card":
        facts["card"] = act.value
    elif act.kind == "choose":
        facts["option"] = act.value.option
    elif act.kind == "stop":
        facts["then_stop"] = True
    else:
        facts.setdefault("chips" if act.kind == "chip" else act.kind, []).append(act.value)
