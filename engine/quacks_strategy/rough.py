"""Where advice rests on rules of thumb, because the network was trained on the base game alone."""

from __future__ import annotations

from quacks_engine.phases import LAST_ROUND
from quacks_engine.view import View
from quacks_engine.witches.witch import PENNIES


def rough(view: View) -> list[str]:
    """Short clauses in the players' words. There are none for a base game."""
    if not view.content.expansions:
        return []
    found = []
    if view.round < LAST_ROUND:
        if any([book.expansion for book in view.books.values()]):
            found.append("chips under an expansion's books are priced by a few trial brews")
        counters = [view.content.counters[name] for name in view.counters]
        kept = [
            each.many
            for each in counters
            if not each.quiet and (each is not PENNIES or view.counters[each.name])
        ]
        if kept:
            found.append(f"the worth of {' and '.join(kept)} in later rounds is a rule of thumb")
    if view.source is not None and view.source.id == "patient":
        found.append("patients are ranked by their average results, whatever the books")
    return [*found, "chances of winning are not calibrated for expansions"]
