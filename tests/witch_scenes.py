"""The scenes of `scenes`, with The Herb Witches. Only the witches that a scene names are in play."""

from functools import partial

import scenes

BOX = ["herb_witches"]
brew = partial(scenes.brew, expansions=BOX)
table = partial(scenes.table, expansions=BOX)
reveal = partial(scenes.reveal, expansions=BOX)


def stopped(pot, space=None, **facts):
    """A seat that has finished brewing, on this scoring space."""
    return scenes.seat(pot=pot, scoring_space=space, stopped=True, **facts)


def evaluated(pot, space=None, *, phase="chip_actions", **given):
    """One seat from `phase` on. Its rival is safe on the spoon, and takes nothing that it can decline."""
    facts = {name: given.pop(name) for name in set(scenes.seat.__dataclass_fields__) & set(given)}
    return table(stopped(pot, space, **facts), stopped("white1", 53), phase=phase, idle=[1], **given)[0]


def pennies(player):
    return " ".join(player.counters["pennies"])
