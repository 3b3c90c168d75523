"""What happened, told from its events: in full, or in brief for one seat."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Final, NamedTuple

from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.effect import Book, Card, Effect
from quacks_engine.events import Event
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.text.amounts import describe_reward, plural
from quacks_engine.text.spaces import write_space
from quacks_engine.text.words import explain_effect, list_chips, name_cause, payment, title_of
from quacks_engine.track import TRACK
from quacks_engine.tubes import DROPLET_STEP, TUBES
from quacks_engine.witches.witch import Witch

_BREWING: Final = (
    "placed", "overflowed", "set_aside", "shown", "put_back", "restarted", "exploded", "stopped", "declined",
)  # fmt: skip


def narrate(events: Sequence[Event], names: Sequence[str], reader: int | None = None) -> list[str]:
    """Everything that happened, a sentence for each run of events of one seat. `reader` is called You."""
    lines = []
    for _, run in groupby(_by_seat(events), key=lambda event: id(event) if _is_public(event) else event.seat):
        group = list(run)
        first = group[0]
        if _is_public(first):
            lines.append(_announcement(first, names, reader))
        elif clauses := _clauses(group, names):
            lines.append(f"{_subject(first.seat, names, reader)} {'; '.join(clauses)}.")
    return lines


def tell_note(event: Event, names: Sequence[str]) -> str:
    """What a `noted` event's seat did, with its neighbours named."""
    sides = {"left": names[(event.seat + 1) % len(names)], "right": names[event.seat - 1]}
    return re.sub(r"\{(left|right)\}", lambda side: sides[side[1]], event.text)


def summarise(events: Sequence[Event], names: Sequence[str], reader: int, summed: bool) -> list[str]:
    """What `reader` did in full, and the rivals in a few words: fewer if their round is `summed` up too."""
    lines: list[str] = []
    for public, run in groupby(events, key=_is_public):
        group = list(run)
        if public:
            lines += [_announcement(e, names, reader) for e in group if not _is_in_state(e)]
            continue
        lines += narrate([event for event in group if event.seat == reader], names, reader)
        news: list[str] = []
        for seat, name in enumerate(names):
            if seat != reader and (told := _headlines([e for e in group if e.seat == seat], names, summed)):
                news.append(f"{name} {', '.join(told)}")
        if news:
            lines.append("; ".join(news) + ".")
    return lines


def _is_public(event: Event) -> bool:
    return event.kind in ("round", "opened", "card", "drawn", "corrected", "over")


def _is_in_state(event: Event) -> bool:
    """Whether a seat's state explains this in a place of its own."""
    return event.kind in ("card", "over") or (
        event.kind == "drawn" and not EFFECTS[event.source].for_one_round
    )


def _headlines(events: list[Event], names: Sequence[str], summed: bool) -> list[str]:
    """In the order of events. All points are told as one, where the last were scored."""
    scoring = [event for event in events if event.reward.points]
    told: list[str] = []
    for event in events:
        if event.kind == "noted" and _is_table_news(EFFECTS[event.source], summed):
            told.append(tell_note(event, names))
        elif event.kind in ("exploded", "rolled") and not summed and event.kind not in told:
            told.append(event.kind)
        elif event.source == "shop" and event.reward.chips and not summed:
            told.append(f"bought {' and '.join([chip.name for chip in event.reward.chips])}")
        if scoring and event is scoring[-1] and (points := sum([each.reward.points for each in scoring])):
            told.append(f"scored {points}")
    return told


def _is_table_news(source: Effect, summed: bool) -> bool:
    """Whether rivals are told of its notes. A round's summary names the witches."""
    return isinstance(source, Card) or (isinstance(source, Witch) and not summed)


def _by_seat(events: Sequence[Event]) -> list[Event]:
    """Everyone brews at once; a story reads better one seat at a time."""
    ordered: list[Event] = []
    together: list[Event] = []
    begun: set[int] = set()
    stopped: set[int] = set()
    for event in events:
        if event.kind == "placed":
            begun.add(event.seat)
        if not _is_public(event) and (begun - stopped or _is_of_brewing(event)):
            together.append(event)
        else:
            ordered += [*sorted(together, key=lambda each: each.seat), event]
            together = []
        if event.kind == "stopped":
            stopped.add(event.seat)
        elif event.kind == "round":
            begun, stopped = set(), set()
    return ordered + sorted(together, key=lambda each: each.seat)


def _is_of_brewing(event: Event) -> bool:
    source = EFFECTS.get(event.source)
    acts = isinstance(source, Book) and source.acts_when_drawn
    return event.kind in _BREWING or acts or (event.kind == "noted" and bool(EFFECTS[event.source].pile))


def _subject(seat: int, names: Sequence[str], reader: int | None) -> str:
    return "You" if seat == reader else names[seat]


def _announcement(event: Event, names: Sequence[str], reader: int | None) -> str:
    if event.kind == "round":
        return (
            f"Round {event.number}."
            if reader is not None
            else f"Round {event.number}: {names[event.seat]} starts."
        )
    if event.kind == "opened":
        return f"{event.source.capitalize()} chips are now sold."
    if event.kind == "card":
        return f"Fortune card: {EFFECTS[event.source].title}. {EFFECTS[event.source].text}"
    if event.kind == "drawn":
        effect = EFFECTS[event.source]  # one that stays all game is explained with the books
        return f"Drawn by lot: {explain_effect(effect) if effect.for_one_round else title_of(effect) + '.'}"
    return "The game is over." if event.kind == "over" else "Facts were entered from the table."


class _Part(NamedTuple):
    """Neighbours in a sentence share a verb, and a cause, that is the same."""

    verb: str
    what: str = ""
    cause: str = ""


def _clauses(events: list[Event], names: Sequence[str]) -> list[str]:
    clauses: list[str] = []
    parts: list[_Part | None] = []
    for before, event in zip([None, *events], events, strict=False):
        if pile := _pile_left(event, before):
            parts[-1] = _Part("placed", _landing(event), pile)
        else:
            parts.append(_part(event, before, names))
    for verb, group in groupby([part for part in parts if part], key=lambda part: part.verb):
        run = list(group)
        objects = [
            ", ".join([part.what for part in alike if part.what]) + (f" ({cause})" if cause else "")
            for cause, alike in groupby(run, key=lambda part: part.cause)
        ]
        times = f"{len(run)} times" if len(run) > 1 else ""
        clauses.append(f"{verb} {', '.join(objects).strip() or times}".strip())
    return clauses


def _pile_left(event: Event, before: Event | None) -> str:
    """Where a placed chip had waited, if its effect has just noted that the seat took it from there."""
    if event.kind not in ("placed", "overflowed") or before is None or not before.text.startswith("took "):
        return ""
    source = EFFECTS[before.source]
    return source.pile or ("set aside earlier" if "brew_acted" in source.hooks else "")


def _landing(event: Event) -> str:
    further = f" ({plural(event.extra, 'extra space')}{_by(event)})" if event.extra > 0 else ""
    return list_chips(event.chips) + (" (into the bowl)" if event.kind == "overflowed" else further)


def _part(event: Event, before: Event | None, names: Sequence[str]) -> _Part | None:
    kind, chips = event.kind, list_chips(event.chips)
    if kind in ("placed", "overflowed"):
        offered = before is not None and before.kind == "shown" and isinstance(EFFECTS[before.source], Book)
        return _Part("placed" if event.source or offered else "drew", _landing(event))
    if kind == "gained":
        return _gain(event)
    if kind == "noted":
        return _Part(tell_note(event, names))
    if kind == "put_back":
        return _Part("put back", chips, name_cause(event.source))
    if kind == "exploded":
        covers = ", ".join([EFFECTS[cause].cover_words for cause in event.causes])
        return _Part("exploded", f"with whites at {event.number}", covers)
    if kind == "stopped":
        odd = event.white > NORMAL_LIMIT and not event.extra
        spared = f"whites {event.white} allowed{_by(event)}" if odd else ""
        return _Part("ended on" if event.extra else "stopped on", write_space(TRACK[event.number]), spared)
    parts = {
        "rats": _Part("got", plural(event.number, "rat")),
        "set_aside": _Part("set aside", chips, _unless_its_own(event)),
        "shown": _Part(
            "looked at",
            chips,
            "" if isinstance(EFFECTS.get(event.source), Book) else name_cause(event.source),
        ),
        "kept": _Part("kept for later", chips),
        "restarted": _Part("began again"),
        "declined": _Part("declined", name_cause(event.source)),
    }
    return parts.get(kind)  # a roll is told by what it gave


def _unless_its_own(event: Event) -> str:
    """The event's cause, which goes without saying if it is the book of the chip concerned."""
    source = EFFECTS.get(event.source)
    own = isinstance(source, Book) and all([chip.colour == source.colour for chip in event.chips])
    return "" if own else name_cause(event.source)


def _by(event: Event) -> str:
    return f" by {' and '.join([name_cause(cause) for cause in event.causes])}" if event.causes else ""


def _gain(event: Event) -> _Part:
    source, reward = event.source, event.reward
    if source == "shop":
        return _Part("bought", list_chips(reward.chips) or "nothing")
    if source == DROPLET_STEP.id and reward.pot_steps:  # the step itself has been told already
        return _Part("moved the droplet")
    if reward.tube_steps:
        # The event holds the price and the tube's reward as one. Only the first tube pays a ruby, and nothing else.
        own = TUBES[0].rubies if not (reward.points or reward.chips) and reward.rubies >= -1 else 0
        own = own if source == "rubies" else reward.rubies
        tube, price = describe_reward(reward._replace(tube_steps=0, rubies=own)), own - reward.rubies
        return _Part(
            "filled", f"a test tube ({tube})" + (f" for {plural(price, 'ruby', 'rubies')}" if price else "")
        )
    if paid := payment(reward):
        return _Part("paid", paid, name_cause(source))
    return _Part("got", describe_reward(reward), "" if source == "rubies" else name_cause(source))
