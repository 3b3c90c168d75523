"""Reading the answer to a choice as people type it."""

import re

from quacks_engine import CHIPS, Refusal, View, parse_chips

_REFUSING = ("none", "decline", "nothing", "neither", "pass", "no")


def option_id(typed: str, view: View, ids: list[str] | None = None) -> str:
    """The id that was meant, allowing for case, spaces and other names of a chip."""
    ids = [option.id for option in view.options] if ids is None else ids
    plain = re.sub(r"[\s-]+", "_", typed.strip().lower())
    if plain in ids:
        return plain
    if plain in _REFUSING:
        return "decline" if "decline" in ids else "none"
    try:
        chips = parse_chips(typed, [chip for chip in CHIPS if chip.name in ids])
    except Refusal:
        return typed
    return chips[0].name if len(chips) == 1 else typed
