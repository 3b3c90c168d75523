"""Fits a plan to the folder that it carries on with: the same entrants as before, and any late ones."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from quacks_mcp.arena.entrants.naming import with_distinct_names
from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.plan import MODEL, Contestant, Plan
from quacks_mcp.arena.running.ledger import Ledger
from quacks_mcp.arena.running.schedule import SCHEDULE_VERSION, schedule_of


def places_in(stored: Sequence[dict[str, Any]], contestants: Sequence[Contestant]) -> list[int | None]:
    """Which of the contestants each of a folder's agents is."""
    places: list[int | None] = [None] * len(stored)
    # Entrants in different folders may share their text, so the closest matches are made first.
    for keys in (("agent", "code", "name"), ("agent", "code"), ("agent",)):
        for number, agent in enumerate(stored):
            for place, contestant in enumerate(contestants):
                facts = contestant.identity() | {"name": contestant.name}
                if (
                    places[number] is None
                    and place not in places
                    and all([facts[k] == agent[k] for k in keys])
                ):
                    places[number] = place
    return places


def as_stored(plan: Plan, ledger: Ledger, seats_given: bool = True) -> Plan:
    """With the folder's seed, schedule, names and version. Refuses it if its games were played otherwise."""
    stored = ledger.settings()
    if stored is None:
        return plan
    if stored.get("schedule", 1) > SCHEDULE_VERSION:
        raise TournamentError(
            f"{ledger.folder} was written by a newer quacks-mcp. Upgrade to carry on with it."
        )
    places = places_in(stored["agents"], plan.contestants)
    late = [contestant for place, contestant in enumerate(plan.contestants) if place not in places]
    if late and plan.field and None not in places:
        raise TournamentError(
            f"{ledger.folder} holds a gauntlet, which takes no late entry. Play {late[0].agent} in another "
            f"--out with --seed {stored['seed']}, and it gets the same games."
        )
    plan = replace(
        plan,
        seed=plan.seed or stored["seed"],
        version=stored["quacks_mcp"],
        schedule=stored.get("schedule", 1),
        joined=tuple(map(tuple, stored.get("joined", ()))),
    )
    if (late or plan.joined) and not seats_given:
        plan = replace(plan, players=stored["players"])
    if None not in places and (late or plan.joined or places == list(range(len(places)))):
        old = [
            _as_before(plan.contestants[place or 0], was)
            for place, was in zip(places, stored["agents"], strict=True)
        ]
        plan = replace(plan, contestants=tuple(old))
    if changes := _changes(stored, json.loads(json.dumps(plan.settings()))):
        raise TournamentError(
            f"{ledger.folder} holds another tournament: {'; '.join(changes[:5])}. "
            "Restore the settings to carry on, or choose another folder with --out."
        )
    if not late:
        return plan
    joined = (*plan.joined, (schedule_of(plan).round_up(ledger.reach()), len(plan.contestants)))
    fixed = [*[True] * len(plan.contestants), *[contestant.named for contestant in late]]
    return replace(plan, contestants=with_distinct_names([*plan.contestants, *late], fixed), joined=joined)


def _as_before(contestant: Contestant, was: dict[str, Any]) -> Contestant:
    """What the user left to a default stays as it was, though the default may have changed since."""
    # A file that has appeared or gone since is taken for the bot's own output.
    reads = {key: contestant.reads.get(key, mark) for key, mark in was.get("reads", {}).items()}
    keeps_prompt = contestant.kind == MODEL and not contestant.prompt_file
    return replace(
        contestant,
        name=contestant.name if contestant.named else was["name"],
        prompt=was.get("prompt", "") if keeps_prompt else contestant.prompt,
        reads=reads,
    )


def _changes(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """Between two settings. The version of quacks-mcp may differ."""
    changes = [
        f"{key} was {json.dumps(old.get(key, []))} and is now {json.dumps(new.get(key, []))}"
        for key in new | old
        if key not in ("agents", "quacks_mcp") and old.get(key, []) != new.get(key, [])
    ]
    before, now = [[agent["agent"] for agent in settings["agents"]] for settings in (old, new)]
    if missing := Counter(before) - Counter(now):
        return [f"the agents were others, with {', '.join(missing)}", *changes]
    if before != now:
        return [f"the agents were {', '.join(before)}", *changes]
    for was, agent in zip(old["agents"], new["agents"], strict=True):
        keys = [key for key in agent if key != "reads" and was.get(key) != agent[key]]
        changes += [f"the {key} of {agent['agent']} changed" for key in keys]
        for name in [name for name, mark in agent.get("reads", {}).items() if was["reads"][name] != mark]:
            own = "" if name.startswith("$") else " (if the bot wrote it itself, delete it)"
            changes.append(f"{name}, which {agent['agent']} reads, changed{own}")
    return list(dict.fromkeys(changes))
