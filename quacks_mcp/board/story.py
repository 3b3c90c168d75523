"""What has happened so far: the log, where each point came from, and what the assistant is told."""

from collections.abc import Sequence
from typing import Any

from quacks_engine import Event, View, narrate, write_space
from quacks_engine.summary import History, Pot, RoundSummary, SeatRound
from quacks_engine.text.summary_words import describe_face, named, pot_note
from quacks_engine.text.words import plural
from quacks_mcp.board.scene import Scene
from quacks_mcp.board.text import text_board
from quacks_mcp.tables.real.reminders import reminders

_TOLD_LINES = 12
_LATEST_EVENTS = 3

Data = dict[str, Any]


def story(scene: Scene, history: History) -> Data:
    """The assistant may be a rival, so it hears only the game's events, which a stir joins at the reveal."""
    names, seat, rounds = scene.names, scene.view.seat, by_round(history.events)
    log = {number: narrate(events, names) for number, events in rounds.items()}
    lately = [line for lines in log.values() for line in lines][-_TOLD_LINES:]
    opening = f"{scene.view.name} is playing {scene.title} by clicking on the board. Lately:"
    latest = _latest(rounds.get(scene.view.round, []), seat)
    at_table = scene.real_table
    return {
        "log": list(log.values()),
        "latest": {"own": " ".join(narrate(latest, names, seat)), "named": " ".join(narrate(latest, names))},
        "summaries": [_summary(scene, summary, rounds.get(summary.number, [])) for summary in history.rounds],
        "reminders": _reminders([*history.events, *(at_table.unrolled or ())], scene.view)
        if at_table
        else [],
        "told": "\n".join([opening, *lately, "Now:", text_board(scene)]),
    }


def by_round(events: Sequence[Event]) -> dict[int, list[Event]]:
    rounds: dict[int, list[Event]] = {}
    current: list[Event] = []
    for event in events:
        if event.kind == "round":
            current = rounds.setdefault(event.number, [])
        current.append(event)
    return rounds


def _reminders(events: list[Event], view: View) -> list[str]:
    """They stay up until the seat has drawn a chip or shopped."""
    seat = view.seat
    done = [n for n, e in enumerate(events) if e.seat == seat and (e.kind == "placed" or e.source == "shop")]
    return reminders(events[max(done, default=-1) + 1 :], seat, view.content)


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
    rolled = f" Rolled the bonus die: {', '.join(map(describe_face, part.die))}." if part.die else ""
    return {
        "score": part.score,
        "pot": (_describe_pot(part.pot) if part.pot else "") + kept + rolled,
        "exploded": bool(part.pot and part.pot.exploded),
        "points": named(part.points),
        "rubies": named(part.rubies),
        "droplet": named(part.droplet),
        "bought": [chip.name for chip in part.bought],
    }


def _describe_pot(pot: Pot) -> str:
    whites, note = f"whites {pot.white} of {pot.limit}", pot_note(pot)
    whites = f"{whites}, but {note}" if note and pot.exploded else note or whites
    start = f" Started {plural(pot.start, 'space')} in" if pot.start else ""
    rats = f", {pot.rats} of them for rats" if pot.rats else ""
    ending = f"{'Exploded' if pot.exploded else 'Stopped'} on {write_space(pot.space)}; {whites}."
    return ending + (f"{start}{rats}." if start else "")
