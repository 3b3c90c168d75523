"""Keeps each seat's books from the events alone, and compares them with the finished game."""

from collections import Counter

from quacks_engine import View
from quacks_engine.boxes.registry import EFFECTS

_METALS = ["silver", "copper", "gold"]


def check_ledger(game):
    """Returns a count of what the events show: cards, patients, witches called and essence."""
    met, accounts = Counter(), _opening(game)
    # Under A Second Chance nothing is gained before brewing, so beginning again goes back to the round's start.
    fallbacks = [account.copy() for account in accounts]
    for event in game.events:
        if event.kind == "round":
            fallbacks = [account.copy() for account in accounts]
        elif event.kind == "card":
            met["card", event.source] += 1
        elif event.kind == "restarted":
            accounts[event.seat] = fallbacks[event.seat].copy()
        elif event.kind in ("gained", "noted"):
            effect, account = EFFECTS.get(event.source), accounts[event.seat]
            changes = _changes(event, effect, account, met)
            account.update(changes)
            assert min(account.values()) >= 0, f"more was paid than was held: {event}"
            assert account["essence"] <= 10
            assert max(account[metal] for metal in _METALS) <= 1, "a penny is held twice"
    for seat, account in enumerate(accounts):
        view = View(game, seat)
        assert (view.score, view.rubies) == (account["points"], account["rubies"]), (
            "points or rubies came from nowhere"
        )
        assert view.counters.get("essence", 0) == account["essence"], "essence came from nowhere"
        if "pennies" in view.counters:
            assert view.counters["pennies"] == [metal for metal in _METALS if account[metal]], (
                "a penny went astray"
            )
            assert account["for pennies"] == 2 * len(view.counters["pennies"]) * view.followed
        met.update(("patient", patient.id) for patient in view.own_effects.values())
    return met


def _opening(game):
    first = game.entries[0][1]
    fresh = {"score": 0, "rubies": int("no_starting_ruby" not in game.options.house_rules)}
    seats = first["players"] if isinstance(first, dict) else [fresh] * len(game.players)
    return [Counter(_METALS, points=facts["score"], rubies=facts["rubies"]) for facts in seats]


def _changes(event, effect, account, met):
    if event.kind == "noted":
        if event.source == "essence":
            met["essence", event.number] += 1
            return {"essence": event.number - account["essence"]}
        if effect.kind == "witch":
            met["visited" if effect.for_one_round else "called", effect.home] += 1
            return {} if effect.for_one_round else {effect.metal: -1}
        return {}
    changes = {"points": event.reward.points, "rubies": event.reward.rubies}
    if event.source == "pennies":
        changes["for pennies"] = event.reward.points
    for counter, change in event.reward.counters:
        if counter.name == "pennies":
            changes |= dict.fromkeys(counter.show(abs(change)), 1 if change > 0 else -1)
        elif counter.name == "essence":
            changes["essence"] = change
            met["spent essence", event.source] += 1
    return changes
