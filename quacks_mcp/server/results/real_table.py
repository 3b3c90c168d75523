"""What a result says only at a real table: what was assumed, and what is in doubt."""

from itertools import groupby
from typing import Any

from quacks_engine.text.amounts import listed
from quacks_mcp.tables.real.assumptions import Assumed
from quacks_mcp.tables.real.lots import is_of_set_up
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.table import Table

Data = dict[str, Any]


def add_table_facts(state: Data, table: Table, seat: int) -> None:
    """Add to a state that is otherwise complete. A virtual game gains nothing."""
    if not isinstance(table, RealTable):
        return
    if assumed := table.readings(seat) + assumed_lines(table, seat, table.round_before_move(seat)):
        state["assumed"] = assumed
    if doubt := table.doubt(seat):
        state["you"]["doubt"] = doubt
    estimates = {table.names[other]: each.score for other, each in table.estimates().items()}
    for rival in state["rivals"]:
        if rival["name"] in estimates:
            rival["estimated_score"] = estimates[rival["name"]]
        if friend := table.heard.friends.get(other := table.names.index(rival["name"])):
            view = table.view(other)
            rival |= {kind: effect.id for kind, effect in view.own_effects.items()}
            rival |= {name: shown for name, shown in view.counters.items() if name in friend.known}


def write_table_facts(state: Data) -> list[str]:
    """The lines of text for what `add_table_facts` added."""
    lines = [state["you"]["doubt"]] if "doubt" in state["you"] else []
    return lines + ([f"Assumed: {'; '.join(state['assumed'])}."] if "assumed" in state else [])


def bag_doubt(table: Table, seat: int) -> str:
    return table.doubt(seat) if isinstance(table, RealTable) else ""


def advice_assumed(table: Table, seat: int) -> list[str]:
    """What advice to this seat rests on."""
    if not isinstance(table, RealTable):
        return []
    friends, names = table.heard.friends, table.names
    lines = [table.doubt(seat).removesuffix(".")] if table.doubt(seat) else []
    lines += assumed_lines(table, seat)
    if known := [other for other in friends if other not in table.estimates()]:
        scores = ", ".join([f"{names[other]} {table.view(other).score}" for other in known])
        lines.append(f"the scores last reported ({scores})")
    if told := [names[other] for other, friend in friends.items() if friend.shopped]:
        lines.append(f"the chips reported for {' and '.join(told)}, and otherwise friends' bags like yours")
    elif friends:
        lines.append("friends have bags like yours")
    return lines


def assumed_lines(table: RealTable, seat: int, since: int = 0) -> list[str]:
    """New ones in full, and older ones by name: those that bear on the odds, and the rest from round `since`."""
    recent = max(table.game.round - 1, table.round_before_move(seat))
    every = table.assumed(seat)
    lines = [each.text for each in every if is_of_set_up(each) and each.fact != "witches"]
    if metals := [each.about for each in every if each.fact == "witches"]:
        lines.append(f"no {' or '.join(metals)} witch is called until you name her")
    every = [each for each in every if not is_of_set_up(each)]
    lines += [f"round {each.round}: {_words(each)}" for each in every if each.round >= recent]
    older = [each for each in every if each.round < recent]
    in_doubt = [each for each in older if each.doubt_until >= table.game.round]
    kinds = [
        f"{what} (round {', '.join([str(round_) for _, round_ in rounds])})"
        for what, rounds in groupby(
            sorted({(each.what, each.round) for each in in_doubt}), key=lambda pair: pair[0]
        )
    ]
    lines += [f"still unreported: {', '.join(kinds)}"] if kinds else []
    if rest := sorted({each.what for each in older if each not in in_doubt and each.round >= since}):
        lines.append(f"unreported, with no bearing on the odds: {listed(rest)}")
    if estimates := table.estimates():
        scores = ", ".join([f"{table.names[other]} {each.score}" for other, each in estimates.items()])
        error = round(max([each.error for each in estimates.values()]))
        lines.append(f"estimated scores {scores}, give or take {error}, so win chances are rough")
    return list(dict.fromkeys(lines))


def _words(assumed: Assumed) -> str:
    if assumed.found:
        return f"{' and '.join(assumed.found)} came from what was not reported ({assumed.what})"
    return assumed.text
