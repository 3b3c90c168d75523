"""A round's summary, an odd-looking pot and a tie, in words for people."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.effect import Effect
from quacks_engine.options import HOUSE_RULES, Options
from quacks_engine.patients.patient import PATIENT
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.steps.seat import DIE
from quacks_engine.summary import Causes, History, Pot, SeatRound
from quacks_engine.text.amounts import describe_reward, plural
from quacks_engine.text.narration import narrate
from quacks_engine.text.spaces import write_space
from quacks_engine.text.words import explain_effect, list_chips, name_cause, title_of
from quacks_engine.view import PlayerView, View

# For each of the options' switches, when it is not as usual.
VARIANT_WORDS: Final = {
    "fortune_cards": "No fortune cards.",
    "test_tubes": "Test tubes: each droplet step may fill a tube for a reward instead.",
    "always_stir": "Every round is stirred: draw or stop is committed in secret.",
    "ask_every_action": "Every chip action may be declined.",
}


def named(causes: Causes) -> dict[str, int]:
    """The same amounts, by the names that people know their causes by."""
    amounts: dict[str, int] = {}
    for cause, amount in causes.items():
        amounts[name_cause(cause)] = amounts.get(name_cause(cause), 0) + amount
    return amounts


def describe_face(face: str) -> str:
    return describe_reward(DIE[face][0])


def describe_rolls(row: SeatRound) -> list[str]:
    """Each face, and what gave the roll unless it was having the furthest pot."""
    return [
        describe_face(face) + (f" ({name_cause(cause)})" if cause else "")
        for face, cause in zip(row.die, row.rolled_for, strict=True)
    ]


def pot_note(pot: Pot) -> str:
    """Why a pot's result is legal although it may not look it. Otherwise empty."""
    if pot.paid_by_house_rule:
        return "a house rule pays both points and coins"
    if pot.exploded:
        lowered = "a white left it after it exploded" if 0 < pot.white <= pot.limit else ""
        return pot.cover.cover_words if pot.cover else lowered
    if pot.white <= NORMAL_LIMIT:
        return ""
    why = ", ".join([name_cause(effect.id) for effect in pot.spared_by])
    why = why or ("the limit fell after its last white" if pot.white > pot.limit else "")
    how = f"within a limit of {pot.limit}" if pot.white <= pot.limit else "without exploding"
    return f"whites {pot.white} {how}" + (f" ({why})" if why else "")


def describe_change(what: str, amounts: dict[str, int]) -> str:
    """For example "points +5 (scoring space 3, bonus die 2)". `amounts` are `named`."""
    parts = [f"{cause} {amount}" for cause, amount in amounts.items()] if len(amounts) > 1 else list(amounts)
    return f"{what} {sum(amounts.values()):+} ({', '.join(parts)})" if amounts else ""


def describe_calls(witches: list[str]) -> str:
    return f"called the {' and the '.join(witches)}" if witches else ""


def describe_seat_round(row: SeatRound) -> str:
    """All of a finished round, to follow the player's name."""
    changes = {"points": row.points, "rubies": row.rubies, "droplet": row.droplet, "coins": row.coins}
    moved = {"bought": row.bought, "got": row.got, "gave up": row.gave_up}
    parts = [
        _describe_pot(row.pot) if row.pot else "",
        describe_calls([name_cause(witch) for witch in row.called]),
        f"took the {row.took}" if row.took else "",
        f"rolled {' and '.join(describe_rolls(row))}" if row.die else "",
        *[describe_change(what, named(causes)) for what, causes in changes.items()],
        *[f"{how} {list_chips(chips)}" for how, chips in moved.items() if chips],
        f"now {plural(row.score, 'point')}",
    ]
    return "; ".join([part for part in parts if part])


def _describe_pot(pot: Pot) -> str:
    verb, note = "exploded" if pot.exploded else "stopped", pot_note(pot)
    where = f" on {write_space(pot.space)}" if pot.space.index > 1 else ""  # a friend's may be untold
    return f"{verb}{where}" + (f"; {note}" if note else "")


def describe_set_up(view: View) -> list[str]:
    """What a game is played with, for someone who did not set it up."""
    options = view.settings
    variants = [
        words for name, words in VARIANT_WORDS.items() if getattr(options, name) != getattr(Options(), name)
    ]
    return [
        *[f"With {EXPANSIONS[name].title}." for name in options.expansions],
        *variants,
        *[f"House rule: {HOUSE_RULES[rule]}" for rule in options.house_rules],
        *[f"{title_of(book)}: {book.text}" for book in view.books.values()],
        *[explain_effect(effect) for effect in lasting_effects(view)],
    ]


def lasting_effects(view: View) -> list[Effect]:
    """Those in play besides the books and the card: an expansion's own rules, the witches and the patients."""
    picks = [player.own_effects.values() for player in (view, *view.rivals) if player.followed]
    picked = [effect for own in picks for effect in own]
    offered = [each for each in view.drawn if each.for_one_seat]
    # A real table that has not named its patients has every one on offer, and its choice describes them.
    is_open = not all(picks) and len(offered) <= view.content.lots.get(PATIENT, 0)
    drawn = [each for each in view.drawn if each not in offered or each in picked or is_open]
    return [effect for effect in (*view.content.standing, *drawn) if effect.text]


def tell_game(history: History, names: Sequence[str]) -> list[str]:
    """Everything that happened, with each finished round summed up after it."""
    events, lines, begin = history.events, [], 0
    untold = history.finished
    for end in [place for place, event in enumerate(events) if event.kind in ("round", "over")]:
        lines += narrate(events[begin:end], names)
        begin = end
        while untold and (events[end].kind == "over" or untold[0].number < events[end].number):
            summary = untold.pop(0)
            lines.append(f"Round {summary.number} in sum:")
            lines += [
                f"  {names[seat]}: {describe_seat_round(row)}." for seat, row in enumerate(summary.seats)
            ]
    return lines + narrate(events[begin:], names)


def describe_ties(players: Sequence[PlayerView]) -> str:
    """How equal scores were ranked at the end of a game. Empty if there are none."""
    ranked = sorted(players, key=lambda player: (-player.score, -player.space.index))
    sentences = []
    for ahead, behind in pairwise(ranked):
        if ahead.score != behind.score:
            continue
        tie = f"{ahead.name} and {behind.name} tie on {plural(ahead.score, 'point')}"
        gap = ahead.space.index - behind.space.index
        if not all([player.followed or player.brew().position for player in (ahead, behind)]):
            sentences.append(f"{tie}: whoever's pot went further in the last round ranks higher.")
        elif gap:
            further = f"went {plural(gap, 'space')} further in the last round"
            sentences.append(f"{tie}: {ahead.name} ranks higher, whose pot {further}.")
        else:
            sentences.append(f"{tie} and ended the last round on the same space, so they share the place.")
    return " ".join(sentences)
