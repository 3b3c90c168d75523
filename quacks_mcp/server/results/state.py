"""A seat's state as the structured half of a result. It is built from the seat's view alone."""

from collections import Counter
from typing import Any

from quacks_engine import Chip, PlayerView, Space, View
from quacks_engine.chips import BLACK
from quacks_engine.rulebook import books_in_play
from quacks_engine.summary import pot_of
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import describe_reward, plural
from quacks_engine.text.summary_words import describe_ties, lasting_effects, pot_note
from quacks_engine.text.withheld import why_card_withholds, why_withheld
from quacks_engine.text.words import describe_choice, explain_effect, explain_option, title_of
from quacks_engine.tubes import TUBES
from quacks_mcp.server.results.lessons import add_lesson
from quacks_mcp.server.results.real_table import add_table_facts
from quacks_mcp.tables.choices import how_to_answer_several
from quacks_mcp.tables.orders import shown_risk, standing_answer
from quacks_mcp.tables.table import Table

Data = dict[str, Any]
BREW_TOOLS = {"draw": "draw_chip", "stop": "stop", "flask": "use_flask"}


def status_of(table: Table, seat: int) -> str:
    return "over" if table.over else "your_move" if table.has_decision(seat) else "waiting"


def build_state(table: Table, seat: int, *, cold: bool = False) -> Data:
    """With `cold`, also what a model needs that has seen no earlier result."""
    view, place = table.view(seat), table.seats[seat]
    state: Data = {
        "game": table.name,
        "seat": place.key,
        "step": place.step,
        "round": view.round,
        "status": status_of(table, seat),
    }
    card = view.card
    if card and (cold or place.card_told != view.round or view.source is card):
        withheld = "" if view.source is card else why_card_withholds(view)  # else the question says it
        state["fortune"] = f"{card.title}: {card.text} {withheld}".strip()
    state["events"] = place.news.copy()
    state["you"] = own_facts(view, odds=table.settings.aids != "none")
    state["rivals"] = [rival_facts(rival) for rival in view.rivals]
    others = [other for other in table.people() if other != seat and table.has_decision(other)]
    if state["status"] == "your_move":
        state["decision"] = decision_of(table, seat)
    elif state["status"] == "waiting":
        state["waiting_for"] = [table.names[other] for other in others]
        if view.status == "committed":
            state["committed"] = True
    else:
        state["result"] = _result(table)
    if others:
        state["others_to"] = {table.names[other]: _task(table, other) for other in others}
    if cold:
        state["books"] = books_in_play(view)
        if effects := lasting_effects(view):
            state["in_play"] = {effect.id: explain_effect(effect) for effect in effects}
            options = state.get("decision", {}).get("options", {})
            options |= {
                effect.id: effect.title for effect in effects if effect.id in options
            }  # explained once
        if view.settings.test_tubes:
            state["tubes_pay"] = _tubes_pay(0, len(TUBES))
        state["settings"] = _settings(table, view)
    add_table_facts(state, table, seat)
    add_lesson(state, table, seat, cold)
    return state


def own_facts(view: PlayerView, *, odds: bool = True) -> Data:
    facts: Data = {
        "name": view.name,
        "score": view.score,
        "rubies": view.rubies,
        "droplet": view.droplet,
        "rats": view.rats,
        "flask": view.flask,
        "bag": _counts(view.bag),
        "pot": [chip.name for chip in view.pot],
        "white": view.white,
        "limit": view.limit,
        "exploded": view.exploded,
    }
    if cover := view.cover:
        facts |= {"covered": True, "cover": cover.cover_words}
    if not view.exploded and (note := pot_note(pot_of(view.brew()))):
        facts["note"] = note
    if odds:
        facts["explode_chance"] = shown_risk(view.explode_chance)
        if view.doom_chance != view.explode_chance and view.brew().is_brewing():
            facts["doom_chance"] = shown_risk(view.doom_chance)
    facts["space"] = _space(view.space)
    if view.tubes:
        facts["tubes"] = view.tubes
    if view.aside:
        facts["aside"] = [chip.name for chip in view.aside]
    if view.brew().rules.bowl:
        facts["bowl"] = [chip.name for chip in view.bowl]
    if view.held:
        facts["held"] = {pile: [chip.name for chip in chips] for pile, chips in view.held.items()}
    facts |= _declared(view)
    if isinstance(view, View) and _shapes_the_bag(view):
        facts["owned"] = _counts(dict(sorted((Counter(view.owned) + Counter(view.brew().kept)).items())))
    return facts


def _declared(view: PlayerView) -> Data:
    """What the game's effects give a seat to keep: its patient, essence and pennies."""
    return {kind: effect.id for kind, effect in view.own_effects.items()} | view.counters


def _shapes_the_bag(view: View) -> bool:
    """Whether the open decision turns on all of the seat's chips, of which some may be out of the bag."""
    if view.kind in ("buy", "rubies"):
        return True
    is_over = bool(view.pot) and not view.brew().is_brewing()  # until then, the risk is in what is left
    return is_over and any([option.reward.chips or option.reward.coins for option in view.options])


def rival_facts(rival: PlayerView) -> Data:
    if not rival.followed and rival.exploded:
        return {"name": rival.name, "score": rival.score, "status": "exploded"}
    if not rival.followed:
        reported = (
            {"space": {"index": rival.space.index, "coins": rival.space.coins}} if rival.brew().drawn else {}
        )
        return {"name": rival.name, "score": rival.score} | reported
    space, note = rival.space, pot_note(pot_of(rival.brew()))
    facts = {
        "name": rival.name,
        "score": rival.score,
        "status": rival.status,
        "white": rival.white,
        "black": sum([chip.colour == BLACK for chip in rival.pot]),
        "space": {"index": space.index, "coins": space.coins},
    }
    more = {"bowl": [chip.name for chip in rival.bowl], "note": note}
    return facts | _declared(rival) | {key: value for key, value in more.items() if value}


def add_rivals_in_full(state: Data, table: Table, seat: int) -> None:
    """All that a bot would see."""
    view = table.view(seat)
    for facts, rival in zip(state["rivals"], view.rivals, strict=True):
        if rival.followed:
            facts.update(own_facts(rival, odds=table.settings.aids != "none"))
    if "unlimited_supply" not in view.settings.house_rules:
        state["supply"] = {chip.name: count for chip, count in view.supply.items() if not chip.white}
    state["cards_seen"] = list(view.cards_seen)


def decision_of(table: Table, seat: int) -> Data:
    if need := table.need(seat):
        tools = ["report", "choose"] if need.can_choose else ["report"]
        return {"kind": "report", "tools": tools, "question": need.question, "needs": need.facts}
    view = table.view(seat)
    decision = _open_decision(view)
    if optional := {option.id: explain_option(view, option) for option in view.optional}:
        decision |= {"tools": [*decision["tools"], "choose"], "optional": optional}
    if view.kind == "choice" and table.seats[seat].order:
        decision["run"] = "paused; resumes after choose"
        if usual := standing_answer(view):
            always = {f"{usual}_all": f"{usual}, now and each time that this run asks"}
            decision["options"] = always | decision["options"]
    return decision


def _open_decision(view: View) -> Data:
    kind = view.kind
    if kind == "brew":
        tools = [BREW_TOOLS[move.kind] for move in view.legal_moves() if move.kind in BREW_TOOLS]
        decision: Data = {"kind": kind, "tools": tools}
        return decision | {"stirring": True} if view.stirring else decision
    if kind == "buy":
        prices = {chip.name: price for chip, price in view.prices.items()}
        decision = {"kind": kind, "tools": ["buy"], "coins": view.coins, "prices": prices}
        if view.source:
            most = "one chip" if view.most_chips == 1 else "up to two chips"
            decision["question"] = (
                f"{title_of(view.source)}: these coins buy {most} now, apart from the round's shopping."
            )
            decision["most_chips"] = view.most_chips
        return decision | {"withheld": withheld} if (withheld := why_withheld(view)) else decision
    if kind == "rubies":
        return {"kind": kind, "tools": ["spend_rubies"], "question": _ruby_offer(view)}
    options = {option.id: explain_option(view, option) for option in view.options}
    question = " ".join(
        filter(None, [describe_choice(view), why_withheld(view), how_to_answer_several(view)])
    )
    return {"kind": kind, "tools": ["choose"], "question": question, "options": options}


def _task(table: Table, seat: int) -> str:
    kind = "report" if table.need(seat) else table.view(seat).kind
    return {"choice": "choose", "rubies": "spend rubies"}.get(kind, kind)


def _tubes_pay(filled: int, count: int) -> str:
    return "; ".join(
        [describe_reward(tube._replace(tube_steps=0)) for tube in TUBES[filled : filled + count]]
    )


def _ruby_offer(view: View) -> str:
    moves = view.legal_moves()
    droplet, tubes = max([move.droplet for move in moves]), max([move.tubes for move in moves])
    offers = [f"droplet (up to {droplet})"] if droplet else []
    if tubes:
        offers.append(f"tubes (up to {tubes}, paying {_tubes_pay(view.tubes, tubes)})")
    if any([move.flask for move in moves]):
        offers.append("flask")
    rest = " The rest become points." if view.round == LAST_ROUND else ""
    return f"{plural(view.ruby_price, 'ruby', 'rubies')} each: {', '.join(offers)}.{rest}"


def _result(table: Table) -> Data:
    game = table.game
    result: Data = {
        "winners": [table.names[seat] for seat in game.winners()],
        "scores": {player.name: player.score for player in game.players},
    }
    if table.abandoned:
        result["abandoned"] = True
    elif game.over and (ties := describe_ties([table.view(player.seat) for player in game.players])):
        result["tie_break"] = ties
    return result if table.public_seed is None else result | {"seed": table.public_seed}


def _settings(table: Table, view: View) -> Data:
    """The books, and whatever else is not as usual."""
    options = view.settings.to_data()
    settings = {key: value for key, value in options.items() if bool(value) != (key == "fortune_cards")}
    usual = vars(type(table.settings)())
    return settings | {key: value for key, value in vars(table.settings).items() if value != usual[key]}


def _counts(chips: dict[Chip, int]) -> dict[str, int]:
    return {chip.name: count for chip, count in chips.items()}


def _space(space: Space) -> Data:
    return {"index": space.index, "coins": space.coins, "points": space.points, "ruby": space.ruby}
