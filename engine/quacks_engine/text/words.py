"""Events, rewards and choices in plain English."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final

from quacks_engine.chips import CHIPS_BY_NAME, Chip
from quacks_engine.effect import NORMAL_LIMIT, Book, Effect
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

CHIP_KEY: Final = "A chip is named by its colour and value: white2 is a white chip worth 2."
# The causes that belong to the game itself. Any other is an effect, and goes by its title.
_CAUSES: Final = {
    "die": "bonus die",
    "space": "scoring space",
    "explosion": "scoring space",
    "final_space": "scoring space and its coins",
    "final_coins": "final coins",
    "final_rubies": "final rubies",
    "round_6": "round 6's extra white",
    "rubies": "rubies spent",
    "tube": "test tube",
    "corrected": "correction",
    "reported": "reported score",
}
_BREWING: Final = ("placed", "set_aside", "shown", "put_back", "restarted", "exploded", "stopped", "declined")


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
            return (
                f"{chip}{explodes}lands on {plural(TRACK[after.position].coins, 'coin')}, to score {scores}"
            )
        if len(after.aside) > len(before.aside):
            return "is set aside"
    text = describe_option(option)
    if option.id not in CHIPS_BY_NAME:
        return text
    return text.replace(f"get {option.id}", "into your bag").replace(option.id, "it")


def describe_choice(view: View) -> str:
    """The question of the seat's open choice."""
    source = view.source
    assert source is not None
    asks = source.prompt if view.step != Permit().name else ""
    return f"{title_of(source)}: {asks or 'Use its action?'}"


def title_of(effect: Effect) -> str:
    return f"{effect.title} ({effect.colour})" if isinstance(effect, Book) else effect.title


def name_cause(source: str) -> str:
    """An event's source as people know it: "bonus die", "green garden spider", "Lucky Devil"."""
    effect = EFFECTS.get(source)
    if source in _CAUSES or effect is None:
        return _CAUSES.get(source, source.replace("_", " "))
    if not isinstance(effect, Book):
        return effect.title
    title = effect.title.lower()
    return title if effect.colour in title else f"{effect.colour} {title}"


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


def summarise(events: Sequence[Event], names: Sequence[str], reader: int, summed: bool) -> list[str]:
    """What `reader` did in full, and the rivals in a few words: fewer if their round is `summed` up too."""
    lines: list[str] = []
    for public, run in groupby(events, key=_is_public):
        group = list(run)
        if public:
            lines += [_announcement(e, names, reader) for e in group if e.kind not in ("card", "over")]
            continue
        lines += narrate([event for event in group if event.seat == reader], names, reader)
        news: list[str] = []
        for seat, name in enumerate(names):
            if seat != reader and (told := _headlines([e for e in group if e.seat == seat], summed)):
                news.append(f"{name} {', '.join(told)}")
        if news:
            lines.append("; ".join(news) + ".")
    return lines


def _is_public(event: Event) -> bool:
    return event.kind in ("round", "opened", "card", "corrected", "over")


def _headlines(events: list[Event], summed: bool) -> list[str]:
    told = [kind for kind in ("exploded", "rolled") if any([event.kind == kind for event in events])]
    if points := sum([event.reward.points for event in events]):
        told.append(f"scored {points}")
    bought = [chip.name for event in events if event.source == "shop" for chip in event.reward.chips]
    if bought and not summed:
        told.append(f"bought {' and '.join(bought)}")
    return told


def _by_seat(events: Sequence[Event]) -> list[Event]:
    """Everyone brews at once; a story reads better one seat at a time."""
    ordered: list[Event] = []
    for together, run in groupby(events, key=_is_of_brewing):
        group = list(run)
        ordered += sorted(group, key=lambda event: event.seat) if together else group
    return ordered


def _is_of_brewing(event: Event) -> bool:
    source = EFFECTS.get(event.source)
    return event.kind in _BREWING or (isinstance(source, Book) and source.acts_when_drawn)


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
        offered = before is not None and before.kind == "shown" and isinstance(EFFECTS[before.source], Book)
        further = f" ({plural(event.extra, 'extra space')}{_by(event)})" if event.extra else ""
        return "placed" if event.source or offered else "drew", chips + further
    if kind == "gained":
        return _gain(event)
    if kind == "put_back":
        return "put back", f"{chips} ({name_cause(event.source)})"
    if kind == "exploded":
        covers = "".join([f" ({EFFECTS[cause].cover_words})" for cause in event.causes])
        return "exploded", f"with whites at {event.number}{covers}"
    if kind == "stopped":
        odd = event.white > NORMAL_LIMIT and not event.extra
        spared = f" (whites {event.white} allowed{_by(event)})" if odd else ""
        return "ended on" if event.extra else "stopped on", write_space(TRACK[event.number]) + spared
    parts = {
        "rats": ("got", plural(event.number, "rat")),
        "set_aside": ("set aside", chips),
        "shown": ("looked at", chips),
        "kept": ("kept", f"{chips} for later"),
        "restarted": ("began again", ""),
        "declined": ("declined", name_cause(event.source)),
    }
    return parts.get(kind)  # a roll is told by what it gave


def _by(event: Event) -> str:
    return f" by {' and '.join([name_cause(cause) for cause in event.causes])}" if event.causes else ""


def _gain(event: Event) -> tuple[str, str]:
    source, reward = event.source, event.reward
    if source == "shop":
        return "bought", list_chips(reward.chips) or "nothing"
    if source == DROPLET_STEP.id:  # the step itself has been told already
        tube = describe_reward(reward._replace(tube_steps=0))
        return ("moved", "the droplet") if reward.pot_steps else ("filled", f"a test tube ({tube})")
    if source == "rubies" and reward.tube_steps:
        tube = describe_reward(reward._replace(tube_steps=0, rubies=reward.rubies + RUBY_PRICE))
        return "filled", f"a test tube ({tube}) for {RUBY_PRICE} rubies"
    return "got", describe_reward(reward) + ("" if source == "rubies" else f" ({name_cause(source)})")
