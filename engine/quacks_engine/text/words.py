"""Events, rewards and choices in plain English."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final

from quacks_engine.books import BOOKS
from quacks_engine.chips import CHIPS_BY_NAME, Chip
from quacks_engine.effect import Book, Effect
from quacks_engine.events import Event
from quacks_engine.formats.snapshot import EFFECTS
from quacks_engine.moves import choose
from quacks_engine.rewards import DECLINE, Option, Reward
from quacks_engine.shop import RUBY_PRICE
from quacks_engine.steps.brewing import Permit
from quacks_engine.text.notation import write_space
from quacks_engine.track import TRACK
from quacks_engine.tubes import DROPLET_STEP
from quacks_engine.view import View

COVERED: Final = "blue covers it: both points and coins are kept"
_SOURCES: Final = {
    "die": "die",
    "space": "space",
    "explosion": "space",
    "final_space": "last round",
    "final_rubies": "last rubies",
    "round_6": "round 6",
    "rubies": "",
}


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def list_chips(chips: Iterable[Chip]) -> str:
    return ", ".join([chip.name for chip in chips])


def describe_reward(reward: Reward) -> str:
    """For example "2 points, 1 droplet step for 1 ruby"."""
    amounts = [
        (reward.points, "point", ""),
        (reward.coins, "coin", ""),
        (reward.rubies, "ruby", "rubies"),
        (reward.droplet + reward.pot_steps, "droplet step", ""),
        (reward.tube_steps, "test tube", ""),
        (reward.rats, "extra rat" if reward.rats > 0 else "rat", ""),
        (reward.spaces, "extra space", ""),
    ]
    gains = [plural(count, one, many) for count, one, many in amounts if count > 0]
    gains += [chip.name for chip in reward.chips] + (["a full flask"] if reward.flask else [])
    costs = [plural(-count, one, many) for count, one, many in amounts if count < 0]
    costs += [chip.name for chip in reward.from_bag + reward.from_pot]
    if not gains:
        return f"rid of {', '.join(costs)}" if costs else "nothing"
    return ", ".join(gains) + (f" for {', '.join(costs)}" if costs else "")


def describe_option(option: Option) -> str:
    if option.text:
        return option.text
    return "do nothing" if option.id == DECLINE.id else f"get {describe_reward(option.reward)}"


def explain_option(view: View, option: Option) -> str:
    """What an open option does, for a reader who sees its id beside it: with where any chip would land."""
    if view.step in ("offer", "brew_choice"):
        before, after = view.brew(), view.brew()
        after.play(choose(option.id))
        if len(after.pot) > len(before.pot):
            chip = "" if option.id in CHIPS_BY_NAME else f"{after.pot[-1].name} "
            explodes = "explodes the pot and " if after.exploded and not before.exploded else ""
            scores = write_space(TRACK[after.space()])
            return f"{chip}{explodes}lands on {_number_on(after.position)}, to score {scores}"
        if len(after.aside) > len(before.aside):
            return "is set aside"
    text = describe_option(option)
    if option.id not in CHIPS_BY_NAME:
        return text
    return text.replace(f"get {option.id}", "into your bag").replace(option.id, "it")


def _number_on(space: int) -> str:
    """For example "12" or "the second 17"."""
    coins = TRACK[space].coins
    alike = [other.index for other in TRACK if other.coins == coins]
    return str(coins) if len(alike) == 1 else f"the {'first' if space == alike[0] else 'second'} {coins}"


def describe_choice(view: View) -> str:
    """The question of the seat's open choice."""
    source = view.source
    assert source is not None
    asks = source.prompt if view.step != Permit().name else ""
    return f"{title_of(source)}: {asks or 'Use its action?'}"


def title_of(effect: Effect) -> str:
    return f"{effect.title} ({effect.colour})" if isinstance(effect, Book) else effect.title


def narrate(events: Sequence[Event], names: Sequence[str], reader: int | None = None) -> list[str]:
    """Everything that happened, a sentence for each run of events of one seat. `reader` is called You."""
    lines = []
    for _, run in groupby(_by_seat(events), key=lambda event: id(event) if _is_public(event) else event.seat):
        group = list(run)
        first = group[0]
        if _is_public(first):
            lines.append(_announcement(first, names, reader))
        elif clauses := _clauses(group):
            lines.append(f"{_subject(first.seat, names, reader)} {'; '.join(clauses)}.")
    return lines


def summarise(events: Sequence[Event], names: Sequence[str], reader: int) -> list[str]:
    """What `reader` did, in full, and the rivals' rounds in a few words."""
    lines: list[str] = []
    for public, run in groupby(events, key=_is_public):
        group = list(run)
        if public:
            lines += [_announcement(e, names, reader) for e in group if e.kind not in ("card", "over")]
            continue
        lines += narrate([event for event in group if event.seat == reader], names, reader)
        news = []
        for seat, name in enumerate(names):
            if seat != reader and (headlines := _headlines([event for event in group if event.seat == seat])):
                news.append(f"{name} {', '.join(headlines)}")
        if news:
            lines.append("; ".join(news) + ".")
    return lines


def _is_public(event: Event) -> bool:
    return event.kind in ("round", "opened", "card", "corrected", "over")


def _headlines(events: list[Event]) -> list[str]:
    kinds = {event.kind for event in events}
    points = sum([event.reward.points for event in events])
    bought = [chip.name for event in events if event.source == "shop" for chip in event.reward.chips]
    headlines = [kind for kind in ("exploded", "rolled") if kind in kinds]
    return [
        *headlines,
        *([f"scored {points}"] if points else []),
        *([f"bought {'+'.join(bought)}"] if bought else []),
    ]


def _by_seat(events: Sequence[Event]) -> list[Event]:
    """Everyone brews at once; a story reads better one seat at a time."""
    brewing = ("placed", "set_aside", "shown", "put_back", "restarted", "exploded", "stopped", "declined")
    ordered: list[Event] = []
    for together, run in groupby(events, key=lambda e: e.kind in brewing or e.source.startswith("blue:")):
        group = list(run)
        ordered += sorted(group, key=lambda event: event.seat) if together else group
    return ordered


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
    return "The game is over." if event.kind == "over" else "Facts were entered from the table."


def _clauses(events: list[Event]) -> list[str]:
    clauses: list[str] = []
    parts = [_part(event, before) for before, event in zip([None, *events], events, strict=False)]
    for verb, run in groupby([part for part in parts if part], key=lambda part: part[0]):
        clauses.append(f"{verb} {', '.join([part[1] for part in run])}".strip())
    return clauses


def _part(event: Event, before: Event | None) -> tuple[str, str] | None:
    """A verb and its object. Neighbours with one verb share it."""
    kind, chips = event.kind, list_chips(event.chips)
    if kind == "placed":
        offered = before is not None and before.kind == "shown" and before.source in BOOKS
        return "placed" if event.source or offered else "drew", chips + (
            f" (+{event.extra})" if event.extra else ""
        )
    if kind == "gained":
        if event.source == "shop":
            return "bought", list_chips(event.reward.chips) or "nothing"
        if event.source == DROPLET_STEP.id:  # the step itself has been told already
            tube = describe_reward(event.reward._replace(tube_steps=0))
            return ("moved", "the droplet") if event.reward.pot_steps else ("filled", f"a test tube ({tube})")
        if event.source == "rubies" and event.reward.tube_steps:
            tube = describe_reward(
                event.reward._replace(tube_steps=0, rubies=event.reward.rubies + RUBY_PRICE)
            )
            return "filled", f"a test tube ({tube}) for {RUBY_PRICE} rubies"
        source = _source(event.source)
        return "got", describe_reward(event.reward) + (f" ({source})" if source else "")
    if kind == "put_back":
        return "put back", f"{chips} ({_source(event.source)})"
    if kind == "stopped":
        return "ended on" if event.extra else "stopped on", write_space(TRACK[event.number])
    parts = {
        "rats": ("got", plural(event.number, "rat")),
        "set_aside": ("set aside", chips),
        "shown": ("looked at", chips),
        "kept": ("kept", f"{chips} for later"),
        "restarted": ("began again", ""),
        "exploded": ("exploded", f"at {event.number} white" + (f" ({COVERED})" if event.extra else "")),
        "declined": ("declined", _source(event.source)),
    }
    return parts.get(kind)  # a roll is told by what it gave


def _source(source: str) -> str:
    effect = EFFECTS.get(source)
    if source in _SOURCES or effect is None:
        return _SOURCES.get(source, source)
    return effect.colour if isinstance(effect, Book) else effect.title
