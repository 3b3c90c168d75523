"""Reading the answer to a choice as people type it."""

import re

from quacks_engine import CHIPS, Refusal, View, parse_chips

_REFUSING = ("none", "decline", "nothing", "neither", "pass", "no")
_PUT_BACK = ["return", "keep"]


def option_id(typed: str, view: View, ids: list[str] | None = None) -> str:
    """The id that was meant, allowing for case, yes and no, an option's own words and other names of a chip."""
    ids = [option.id for option in view.options] if ids is None else ids
    plain = re.sub(r"[\s-]+", "_", typed.strip().lower())
    if plain in ids:
        return plain
    if plain in _REFUSING:
        return next(
            (id_ for id_ in ("decline", "none") if id_ in ids), "keep" if ids == _PUT_BACK else "none"
        )
    if plain == "yes" and (ids == _PUT_BACK or ids[1:] in (["decline"], ["none"])):
        return ids[0]
    quoted = [option.id for option in view.options if "_" in plain and plain.replace("_", " ") in option.text]
    if len(quoted) == 1:
        return quoted[0]
    try:
        chips = parse_chips(typed, [chip for chip in CHIPS if chip.name in ids])
    except Refusal:
        return typed
    return chips[0].name if len(chips) == 1 else typed
