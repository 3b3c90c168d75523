from collections import Counter

import pytest

from player import direct
from table_talk import SCENES, UTTERANCES

pytestmark = pytest.mark.anyio


def owned(you):
    return Counter(you["bag"]) + Counter(you["pot"]) + Counter(you.get("aside", ()))


def holds(name, wanted, before, state):
    you, decision = state["you"], state.get("decision", {})
    if name == "drew":
        return f" {' '.join(you['pot'])}".endswith(f" {wanted}")
    if name in ("assumed", "card", "said"):
        part = {"card": "fortune", "said": "events"}.get(name, name)
        return wanted in str(state.get(part))
    if name[0] == "+":
        return you[name[1:]] - before["you"][name[1:]] == wanted
    facts = state | decision | you | state.get("result", {})
    facts |= {
        "pot": " ".join(you["pot"]),
        "gained": " ".join(sorted((owned(you) - owned(before["you"])).elements())),
        "lost": " ".join(sorted((owned(before["you"]) - owned(you)).elements())),
        "index": you["space"]["index"],
        "risk": you["explode_chance"],
        "doubt": "doubt" in you,
        "needs": " ".join(decision.get("needs", ())),
    }
    for rival in state["rivals"]:
        facts[rival["name"]] = rival["score"]
        facts[f"{rival['name']} is"] = rival.get("status")
        facts[f"{rival['name']} on"] = rival.get("space", {}).get("coins")
    return facts.get(name) == wanted


async def faults_in(scene, rows):
    """What was refused or misread."""
    faults = []
    with direct() as ann:
        calls = SCENES[scene]
        settings, calls = (calls[0][1], calls[1:]) if calls and calls[0][0] == "new_game" else ({}, calls)
        await ann.new_game(
            **{"mode": "table", "name": "Ann", "opponents": ["Benjamin", "Cara"], "hints": False} | settings
        )
        for tool, arguments in calls:
            await ann.call(tool, **arguments)
        before = ann.state
        for _, words, tool, arguments, expected in rows:
            result = await ann.raw(tool, **arguments)
            if result.is_error:
                faults.append(("refused", words, result.content[0].text))
                continue
            state = result.structured_content
            if wrong := [name for name, wanted in expected.items() if not holds(name, wanted, before, state)]:
                faults.append(("misread", words, wrong, result.content[0].text))
            await ann.call("correct", undo=1)
            if "undo" in arguments:
                return faults + await faults_in(scene, rows[[row[1] for row in rows].index(words) + 1 :])
    return faults


@pytest.mark.parametrize("scene", SCENES)
async def test_table_talk_is_understood_at_the_first_call(scene):
    faults = await faults_in(scene, [row for row in UTTERANCES if row[0] == scene])
    # A short name with another first letter may be another person's, so it is asked about.
    assert [fault[:2] for fault in faults] == [
        ("refused", row[1]) for row in UTTERANCES if row[0] == scene and "Kara" in row[1]
    ]
