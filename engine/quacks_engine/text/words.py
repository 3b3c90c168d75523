"""Events, rewards and choices in plain English."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final, NamedTuple

from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.chips import CHIPS_BY_NAME, Chip
from quacks_engine.effect import NORMAL_LIMIT, Book, Effect
from quacks_engine.events import Event
from quacks_engine.moves import choose
from quacks_engine.rewards import DECLINE, Option, Reward
from quacks_engine.steps.brewing import Permit
from quacks_engine.text.notation import write_space
from quacks_engine.track import TRACK
from quacks_engine.tubes import DROPLET_STEP, TUBES
from quacks_engine.view import View

CHIP_KEY: Final = "A chip is named by its colour and value: white2 is a white chip worth 2."
# The causes that belong to the game itself. Any other is an effect, and goes by its title.
_CAUSES: Final = {
    "die": "bonus die",
    "space": "scoring space",
    "explosion": "scoring space",
    "final_space": "last round's payout",
    "final_coins": "coins cashed in",
    "final_rubies": "rubies cashed in",
    "round_6": "round 6's extra white",
    "rubies": "rubies spent",
    "tube": "test tube",
    "corrected": "correction",
    "reported": "reported score",
}
_BREWING: Final = (
    "placed", "overflowed", "set_aside", "shown", "put_back", "restarted", "exploded", "stopped", "declined",
)  # fmt: skip


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def list_chips(chips: Iterable[Chip]) -> str:
    return ", ".join([chip.name for chip in chips])


def describe_reward(reward: Reward) -> str:
    """For example "2 points, 1 droplet step for 1 ruby"."""
    gains, costs = _gains_and_costs(reward)
    if not gains:
        return f"rid of {costs}" if costs else "nothing"
    return f"{gains} for {costs}" if costs else gains


def _gains_and_costs(reward: Reward) -> tuple[str, str]:
    amounts = [
        (reward.points, "point", ""),
        (reward.coins, "coin", ""),
        (reward.rubies, "ruby", "rubies"),
        (reward.droplet + reward.pot_steps, "droplet step", ""),
        (reward.tube_steps, "test tube", ""),
        (reward.rats, "extra rat" if reward.rats > 0 else "rat", ""),
        (reward.spaces, "extra space", ""),
        (reward.rolls, "roll of the bonus die", "rolls of the bonus die"),
    ]
    gains = [plural(count, one, many) for count, one, many in amounts if count > 0]
    gains += [chip.name for chip in reward.chips] + (["a full flask"] if reward.flask else [])
    gains += [counter.words(change) for counter, change in reward.counters if change > 0]
    costs = [plural(-count, one, many) for count, one, many in amounts if count < 0]
    costs += [counter.words(-change) for counter, change in reward.counters if change < 0]
    costs += [chip.name for chip in reward.from_bag + reward.from_pot]
    return ", ".join(gains), ", ".join(costs)


def _payment(reward: Reward) -> str:
    """What is paid, if that is all there is to the reward. Losing a chip is no payment."""
    gains, costs = _gains_and_costs(reward)
    return "" if gains or reward.from_bag or reward.from_pot else costs


def describe_option(option: Option) -> str:
    if option.text:
        return option.text
    if paid := _payment(option.reward):
        return f"pay {paid}"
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


def explain_effect(effect: Effect) -> str:
    """A witch, a patient or a standing rule of an expansion."""
    return f"{title_of(effect)}: {effect.text}"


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
        elif clauses := _clauses(group, names):
            lines.append(f"{_subject(first.seat, names, reader)} {'; '.join(clauses)}.")
    return lines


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
            if seat != reader and (told := _headlines([e for e in group if e.seat == seat], summed)):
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


def _headlines(events: list[Event], summed: bool) -> list[str]:
    kinds = set() if summed else {event.kind for event in events}
    told: list[str] = [kind for kind in ("exploded", "rolled") if kind in kinds]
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
    parts = [_part(event, before, names) for before, event in zip([None, *events], events, strict=False)]
    for verb, run in groupby([part for part in parts if part], key=lambda part: part.verb):
        objects = [
            ", ".join([part.what for part in alike if part.what]) + (f" ({cause})" if cause else "")
            for cause, alike in groupby(run, key=lambda part: part.cause)
        ]
        clauses.append(f"{verb} {', '.join(objects).strip()}".strip())
    return clauses


def _part(event: Event, before: Event | None, names: Sequence[str]) -> _Part | None:
    kind, chips = event.kind, list_chips(event.chips)
    if kind in ("placed", "overflowed"):
        offered = before is not None and before.kind == "shown" and isinstance(EFFECTS[before.source], Book)
        further = f" ({plural(event.extra, 'extra space')}{_by(event)})" if event.extra > 0 else ""
        where = "into the bowl" if kind == "overflowed" else ""
        return _Part("placed" if event.source or offered else "drew", chips + further, where)
    if kind == "gained":
        return _gain(event)
    if kind == "noted":
        sides = {"left": names[(event.seat + 1) % len(names)], "right": names[event.seat - 1]}
        return _Part(re.sub(r"\{(left|right)\}", lambda side: sides[side[1]], event.text))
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
        return _Part("moved", "the droplet")
    if reward.tube_steps:
        # The event holds the price and the tube's reward as one. Only the first tube pays a ruby, and nothing else.
        own = TUBES[0].rubies if not (reward.points or reward.chips) and reward.rubies >= -1 else 0
        own = own if source == "rubies" else reward.rubies
        tube, price = describe_reward(reward._replace(tube_steps=0, rubies=own)), own - reward.rubies
        return _Part(
            "filled", f"a test tube ({tube})" + (f" for {plural(price, 'ruby', 'rubies')}" if price else "")
        )
    if paid := _payment(reward):
        return _Part("paid", paid, name_cause(source))
    return _Part("got", describe_reward(reward), "" if source == "rubies" else name_cause(source))
