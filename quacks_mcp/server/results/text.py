"""The text half of a result, worded from the structured half so that the two cannot disagree."""

import json

from quacks_engine import HOUSE_RULES, TRACK, write_space
from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import plural
from quacks_engine.text.summary_words import VARIANT_WORDS
from quacks_mcp.server.results.history import write_past
from quacks_mcp.server.results.lessons import write_lesson, write_verdict
from quacks_mcp.server.results.real_table import write_table_facts
from quacks_mcp.server.results.state import Data
from quacks_mcp.tables.orders import percent
from quacks_mcp.tables.table import SEED_CHOSEN

_SETTINGS = VARIANT_WORDS | {"seed_chosen": SEED_CHOSEN, "tutor": "The tutor warns before a costly move."}
# What a move's text leaves out at these decisions, when it has been told before and no longer matters.
_SPENT = {"buy": ("white",), "rubies": ("pot", "white", "black", "space", "status", "note")}
_COUNTERS = {counter.name: counter for effect in EFFECTS.values() for counter in effect.counters}
_OWN_KINDS = list(dict.fromkeys([effect.kind for effect in EFFECTS.values() if effect.for_one_seat]))


def write_state(state: Data) -> str:
    you = state["you"]
    lines = [
        f"Game {state['game']}, round {state['round']} of {LAST_ROUND}. seat={state['seat']} step={state['step']}"
    ]
    lines += [f"Guest {name}: seat={key}" for name, key in state.get("guest_seats", {}).items()]
    if "books" in state:
        lines += ["Chips (prices in coins):", *state["books"], *_settings(state["settings"])]
    lines += state.get("in_play", {}).values()
    if "tubes_pay" in state:
        lines.append(f"The tubes pay, in order: {state['tubes_pay']}.")
    if state["events"]:
        lines.append(" ".join(state["events"]))
    lines += write_past(state)
    if "fortune" in state:
        lines.append(f"Fortune card, {state['fortune']}")
    belongings, pot, chips = write_facts(you, f"You ({you['name']})")
    spent = () if "books" in state else _SPENT.get(state.get("decision", {}).get("kind"), ())
    lines += [belongings, chips] if "pot" in spent else [belongings, pot, chips]
    if any("bag" in rival for rival in state["rivals"]):
        lines += [line for rival in state["rivals"] for line in write_rival(rival, you)]
    else:
        rivals = [{key: rival[key] for key in rival if key not in spent} for rival in state["rivals"]]
        lines.append("Rivals: " + "; ".join([_rival(rival, you) for rival in rivals]) + ".")
    if "supply" in state:
        lines.append(f"Supply: {_counts(state['supply'])}.")
    if state.get("cards_seen"):
        lines.append(f"Cards seen: {', '.join(state['cards_seen'])}.")
    if "others_to" in state and state["status"] == "your_move":
        lines.append(f"Also open: {_others(state)}.")
    lines += [*write_lesson(state), write_next(state), *write_table_facts(state)]
    if "hint" in state:
        lines.append(f"Best: {state['hint']}")
    if "log" in state:
        lines += ["Log:", *state["log"]]
    if "record" in state:
        lines += ["Record:", json.dumps(state["record"], separators=(",", ":"), ensure_ascii=False)]
    return "\n".join(lines)


def write_facts(facts: Data, who: str) -> list[str]:
    own = [
        plural(facts["score"], "point"),
        plural(facts["rubies"], "ruby", "rubies"),
        f"droplet {facts['droplet']}",
    ]
    own += [plural(facts["rats"], "rat")] if facts["rats"] else []
    own += [plural(facts["tubes"], "tube")] if "tubes" in facts else []
    own.append("flask full" if facts["flask"] else "flask empty")
    own += _declared(facts)
    pot = f"Pot: {' '.join(facts['pot']) or 'empty'}. White {facts['white']}, limit {facts['limit']}"
    if facts["exploded"]:
        pot += f": EXPLODED, but {facts['cover']}" if "cover" in facts else ": EXPLODED"
    pot += f": {facts['note']}" if "note" in facts else ""
    pot += f". Scoring space: {write_space(TRACK[facts['space']['index']])}."
    pot += f" Set aside: {' '.join(facts['aside'])}." if "aside" in facts else ""
    piles = {"bowl": facts.get("bowl")} | facts.get("held", {})
    pot += "".join([f" {pile.capitalize()}: {' '.join(chips)}." for pile, chips in piles.items() if chips])
    if "owned" in facts:  # brewing is over, so what is left in the bag says nothing more
        chips = f"All {sum(facts['owned'].values())} of your chips: {_counts(facts['owned'])}."
    else:
        chips = f"Bag: {_counts(facts['bag']) or 'empty'}."
    return [f"{who}: {', '.join(own)}.", pot, chips]


def _declared(facts: Data, *, brief: bool = False) -> list[str]:
    """A seat's patient and counters. `brief` is for rivals, of whom every result lists up to four."""
    told = [
        ("" if brief else f"{kind} ") + EFFECTS[facts[kind]].title for kind in _OWN_KINDS if kind in facts
    ]
    for name, counter in _COUNTERS.items():
        if name not in facts or (brief and not facts[name]):
            continue
        has_all = brief and facts[name] == counter.tokens
        told.append(f"all {counter.many}" if has_all else counter.words(counter.read(facts[name])))
    return told


def write_next(state: Data) -> str:
    """What this seat can do now."""
    if "verdict" in state:
        return write_verdict(state["verdict"])
    if state["status"] == "over":
        return _result(state["result"])
    if state["status"] == "waiting":
        committed = (
            "Your stir is committed, and is played when everyone's is. " if "committed" in state else ""
        )
        return f"{committed}Waiting for {_others(state)}. get_state with wait_seconds waits for your move."
    optional = state["decision"].get("optional")
    return _write_decision(state) + (
        f" Optional first, with choose: {_options(optional)}." if optional else ""
    )


def _options(options: dict[str, str]) -> str:
    return "; ".join([f"{id_} ({does})" for id_, does in options.items()])


def _write_decision(state: Data) -> str:
    decision = state["decision"]
    kind, tools = decision["kind"], " or ".join(decision["tools"])
    if kind == "brew":
        chance = state["you"].get("explode_chance")
        risk = f" The next chip explodes the pot: {percent(chance)}." if chance is not None else ""
        if "doom_chance" in state["you"]:
            risk += (
                f" Counting the white set aside, which must go in: {percent(state['you']['doom_chance'])}."
            )
        risk += f" If it does, {state['you']['cover']}." if "cover" in state["you"] and chance != 0 else ""
        stir = " Stirring: draw or stop stays secret until all have chosen." if "stirring" in decision else ""
        return f"Your move: {tools}.{risk if 'draw_chip' in tools else ''}{stir}"
    if kind == "buy":
        prices = ", ".join([f"{chip} {price}" for chip, price in decision["prices"].items()])
        most = (
            "one chip or none" if decision.get("most_chips") == 1 else "up to two chips of different colours"
        )
        parts = [f"Your move: buy {most} for {decision['coins']} coins.", decision.get("question")]
        return " ".join(filter(None, [*parts, f"Prices: {prices}.", decision.get("withheld")]))
    if kind == "rubies":
        return f"Your move: spend_rubies, with no amounts to keep them. {decision['question']}"
    if kind == "report":
        return f"Next: {tools}. {decision['question']}"
    options = _options(decision["options"])
    paused = " Your run resumes afterwards." if "run" in decision else ""
    return f"Your move: choose. {decision['question']} Options: {options}.{paused}"


def _others(state: Data) -> str:
    return ", ".join([f"{name} to {task}" for name, task in state.get("others_to", {}).items()])


def _settings(settings: Data) -> list[str]:
    lines = [line for key, line in _SETTINGS.items() if key in settings]
    lines += [f"House rule {rule}: {HOUSE_RULES[rule]}" for rule in settings.get("house_rules", ())]
    return lines + [f"{key.capitalize()}: {settings[key]}." for key in ("mode", "aids") if key in settings]


def _rival(rival: Data, you: Data) -> str:
    about = "about " if "estimated_score" in rival else ""
    parts = [f"{rival['name']}: {about}{plural(rival['estimated_score' if about else 'score'], 'point')}"]
    if "space" in rival:
        gap = rival["space"]["index"] - you["space"]["index"]
        apart = f"{plural(abs(gap), 'space')} {'ahead' if gap > 0 else 'behind'}" if gap else "level"
        parts.append(
            f"{rival.get('status', '')} on {plural(rival['space']['coins'], 'coin')} ({apart})".strip()
        )
    elif "status" in rival:
        parts.append(rival["status"])
    parts += [f"{colour} {rival[colour]}" for colour in ("white", "black") if rival.get(colour)]
    parts += [f"bowl {' '.join(rival['bowl'])}"] if "bowl" in rival else []
    return ", ".join([*parts, *_declared(rival, brief=True)]) + (
        f" ({rival['note']})" if "note" in rival else ""
    )


def write_rival(rival: Data, you: Data) -> list[str]:
    return (
        write_facts(rival, f"{rival['name']} ({rival['status']})")
        if "bag" in rival
        else [f"{_rival(rival, you)}."]
    )


def _counts(counts: dict[str, int]) -> str:
    return ", ".join([chip if count == 1 else f"{count}x {chip}" for chip, count in counts.items()])


def _result(result: Data) -> str:
    scores = ", ".join(
        [f"{name} {score}" for name, score in sorted(result["scores"].items(), key=lambda s: -s[1])]
    )
    if "abandoned" in result:
        return f"The game was abandoned. Scores: {scores}."
    won = "Winner" if len(result["winners"]) == 1 else "Shared win"
    seed = f" Seed: {result['seed']}." if "seed" in result else ""
    ties = f" {result['tie_break']}" if "tie_break" in result else ""
    return f"Game over. {won}: {', '.join(result['winners'])}. Scores: {scores}.{ties}{seed}"
