"""A move in a few words, with no id that would need explaining."""

from __future__ import annotations

import re

from quacks_engine import Move, View
from quacks_engine.effect import Effect
from quacks_engine.evaluation import EXPLOSION
from quacks_engine.rewards import DECLINE, Option, find_option
from quacks_engine.text.amounts import plural
from quacks_engine.text.words import describe_option


def option_of(view: View, move: Move) -> Option:
    return find_option([*view.options, *view.optional], move.option)


def source_of(view: View, move: Move) -> Effect | None:
    """What offers this move, if the round itself does not."""
    return view.offered_by(move.option) or view.source if move.kind == "choose" else view.source


def name_of(move: Move, view: View | None = None) -> str:
    """Such as "use the flask" or "buy blue1 + red1"."""
    if view and move.kind == "choose":
        return (
            f"take the {move.option}" if view.source is EXPLOSION else _shortest(view, option_of(view, move))
        )
    if move.kind == "buy":
        return f"buy {' + '.join([chip.name for chip in move.chips]) or 'nothing'}"
    if move.kind == "rubies":
        bought = [plural(move.droplet, "droplet step")] if move.droplet else []
        bought += [plural(move.tubes, "test tube")] if move.tubes else []
        bought += ["a flask refill"] if move.flask else []
        return f"spend rubies on {' + '.join(bought)}" if bought else "keep the rubies"
    return "use the flask" if move.kind == "flask" else str(move)


def without_name(view: View, move: Move, facts: list[str]) -> str:
    """The facts in one line, for a reader who has just been given the move's name."""
    name = re.compile(rf"^{re.escape(name_of(move, view))}(?:[,;:] (?:and )?|$)")
    return "; ".join(filter(None, [name.sub("", fact) for fact in facts]))


def _shortest(view: View, option: Option) -> str:
    """As few of its first clauses as tell it from the others. A price alone is no name."""
    text = describe_option(option)
    if not option.text or any([change < 0 for _, change in option.reward.counters]):
        return text
    others = [describe_option(other) for other in [*view.options, *view.optional] if other != option]
    if text in others:
        return f"{text} ({option.id.replace('_', ' ')})"
    others.append(describe_option(DECLINE))
    starts = [text[: end.start()] for end in re.finditer("[;:]|,(?! which)", text)]
    return next((start for start in starts if not any([other.startswith(start) for other in others])), text)
