"""What a late fact changed for a seat, in words."""

from collections import Counter

from quacks_engine import View, amend
from quacks_engine.formats.position import starting_chips
from quacks_engine.text.amounts import plural
from quacks_engine.text.words import list_chips
from quacks_mcp.tables.real.trials import outside_the_bag


def changes_between(old: View, new: View) -> list[str]:
    counts = [
        (old.score, new.score, "point", ""),
        (old.rubies, new.rubies, "ruby", "rubies"),
        (old.droplet, new.droplet, "droplet step", ""),
        (old.tubes, new.tubes, "test tube", ""),
        (old.rats, new.rats, "rat", ""),
    ]
    if old.round == new.round and old.pot:
        counts.append((old.space.index, new.space.index, "space in the pot", "spaces in the pot"))
    changes = [
        f"{'+' if now > was else '-'}{plural(abs(now - was), one, many)}"
        for was, now, one, many in counts
        if now != was
    ]
    before, after = (amend.chips_of_seat(view.game(), view.seat) for view in (old, new))
    # A late fact may close round 5, but the white that everyone then adds is not its doing.
    white = Counter(starting_chips(new.round)) - Counter(starting_chips(old.round))
    before += white
    for sign, chips in (("+", after - before), ("-", before - after)):
        changes += [f"{sign}{list_chips([chip])}" for chip in sorted(chips.elements())]
    for name, shown in new.counters.items():
        if shown != old.counters.get(name):
            changes.append(
                f"{name.replace('_', ' ')} now {' and '.join(shown) or 'none' if isinstance(shown, list) else shown}"
            )
    if old.round == new.round and (beside := outside_the_bag(new)) != outside_the_bag(old):
        changes.append(f"beside your pot now {list_chips(sorted(beside.elements())) or 'nothing'}")
    if old.flask != new.flask:
        changes.append("flask full" if new.flask else "flask empty")
    if old.round == new.round and old.pot and old.limit != new.limit:
        changes.append(f"limit now {new.limit}")
    return changes + [f"then round {new.round} began, so everyone adds a {chip.name}" for chip in white]
