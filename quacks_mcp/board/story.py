"""What has happened so far: the log, where each point came from, and what the assistant is told."""

from collections.abc import Sequence

from quacks_engine import Event, narrate, write_space
from quacks_engine.summary import History, Pot, RoundSummary, SeatRound
from quacks_engine.text.amounts import plural
from quacks_engine.text.summary_words import describe_rolls, named, pot_note
from quacks_engine.text.words import name_cause
from quacks_mcp.board.scene import Data, Scene
from quacks_mcp.board.text import text_board
from quacks_mcp.tables.real.reminders import reminders

_TOLD_LINES = 12
_LATEST_EVENTS = 3


def story(scene: Scene, history: History) -> Data:
    """The assistant may be a rival, so it hears only the game's events, which a stir joins at the reveal."""
    names, seat, rounds = scene.names, scene.view.seat, by_round(history.events)
    log = {number: narrate(events, names) for number, events in rounds.items()}
    lately = [line for lines in log.values() for line in lines][-_TOLD_LINES:]
    opening = f"{scene.view.name} is playing {scene.title} by clicking on the board. Lately:"
    latest = _latest(rounds.get(scene.view.round, []), seat)
    return {
        "log": list(log.values()),
        "latest": {"own": " ".join(narrate(latest, names, seat)), "named": " ".join(narrate(latest, names))},
        "summaries": [_summary(scene, summary, rounds.get(summary.number, [])) for summary in history.rounds],
        "told": "\n".join([opening, *lately, "Now:", text_board(scene), *_practising(scene)]),
    } | _for_the_table(scene, history.events)


def _practising(scene: Scene) -> list[str]:
    if not scene.practice:
        return []
    if verdict := scene.practice["verdict"]:
        return [f"This was a puzzle. They answered: {verdict['played']}. Best: {verdict['best']}."]
    if scene.practice["puzzle"]:
        return ["This is a puzzle: leave the answer to them."]
    return [f"This is practice against bots, from round {scene.practice['round']} of an earlier game."]


def by_round(events: Sequence[Event]) -> dict[int, list[Event]]:
    rounds: dict[int, list[Event]] = {}
    current: list[Event] = []
    for event in events:
        if event.kind == "round":
            current = rounds.setdefault(event.number, [])
        current.append(event)
    return rounds


def _for_the_table(scene: Scene, events: list[Event]) -> Data:
    """What to do with the cardboard, and sums such as the essence. They stay up until the seat draws or shops."""
    if not scene.real_table:
        return {}
    seat, passed = scene.view.seat, scene.real_table.passed
    events = [*events, *(passed.events if passed else ())]
    done = [n for n, e in enumerate(events) if e.seat == seat and (e.kind == "placed" or e.source == "shop")]
    since = events[max(done, default=-1) + 1 :]
    noted = [event for event in since if (event.kind, event.seat) == ("noted", seat)]
    return {
        "reminders": reminders(since, scene.view, rats_guessed=scene.real_table.rats_guessed),
        "noted": narrate(noted, scene.names, seat),
    }


def _latest(events: list[Event], seat: int) -> list[Event]:
    """How this round began, the seat's last few chips, or all that its pot has brought."""
    own = [event for event in events if event.seat == seat and event.kind != "round"]
    kinds = [event.kind for event in own]
    for ending in ("exploded", "stopped"):
        if ending in kinds:
            return own[kinds.index(ending) :]
    if "placed" in kinds:
        return own[-_LATEST_EVENTS:]
    return [event for event in events if event.kind == "opened"] + own


def _summary(scene: Scene, summary: RoundSummary, events: list[Event]) -> Data:
    cards = scene.view.content.cards
    card = next((cards[event.source] for event in reversed(events) if event.kind == "card"), None)
    return {
        "round": summary.number,
        "done": summary.finished,
        "card": card and {"title": card.title, "text": card.text},
        "players": [_account(summary.seats[player.seat]) for player in scene.players],
    }


def _account(part: SeatRound) -> Data:
    kept = f" Kept only the space's {part.took}." if part.took else ""
    rolled = f" Rolled the bonus die: {', '.join(describe_rolls(part))}." if part.die else ""
    called = "".join(f" Called the {name_cause(witch)}." for witch in part.called)
    return {
        "score": part.score,
        "pot": (_describe_pot(part.pot) if part.pot else "") + kept + rolled + called,
        "exploded": bool(part.pot and part.pot.exploded),
        "points": named(part.points),
        "rubies": named(part.rubies),
        "coins": named(part.coins),
        "droplet": {
            name.replace(name_cause("rubies"), "for rubies"): n for name, n in named(part.droplet).items()
        },
        "bought": [chip.name for chip in part.bought],
        "got": [chip.name for chip in part.got],
        "gave_up": [chip.name for chip in part.gave_up],
    }


def _describe_pot(pot: Pot) -> str:
    whites, note = f"whites {pot.white} of {pot.limit}", pot_note(pot)
    whites = f"{whites}, but {note}" if note and pot.exploded else note or whites
    start = f" Started {plural(pot.start, 'space')} in" if pot.start else ""
    rats = "" if not pot.rats else " for rats" if pot.rats >= pot.start else f", {pot.rats} of them for rats"
    ending = f"{'Exploded' if pot.exploded else 'Stopped'} on {write_space(pot.space)}; {whites}."
    return ending + (f"{start}{rats}." if start else "")
