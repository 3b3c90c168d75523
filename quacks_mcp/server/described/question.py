"""Bringing one reading of a description to the decision that was asked about."""

from dataclasses import dataclass, replace

from quacks_engine import TRACK, Game, View, write_space
from quacks_engine.formats.position import impossible
from quacks_engine.phases import LAST_ROUND
from quacks_engine.shop import RUBY_PRICE
from quacks_engine.steps.questions import RATS_DUE
from quacks_engine.text.words import plural
from quacks_mcp.server.described.description import Case, Question
from quacks_mcp.server.described.facts import Facts
from quacks_mcp.server.described.heard import Heard
from quacks_mcp.tables.errors import Refused

_PHASES = {"explosion": "points", "buy": "shopping", "rubies": "rubies"}


@dataclass
class Reading:
    """The asker is seat 0. `nothing_to_decide` says why, when the facts leave no decision."""

    case: Case
    view: View
    assumed: list[str]
    nothing_to_decide: str = ""


def at_decision(heard: Heard, case: Case) -> Reading:
    """Raises a refusal that gives the reason, if the facts cannot hold."""
    facts = Facts(heard, case)
    question, still = heard.question, facts.view
    if question in ("offer", "choice"):
        if game := _at_choice(facts):
            return Reading(case, View(game, 0), facts.assumed)
        if question == "offer" or case.offered:
            impossible(
                "nothing is on offer. End pot with the chip that makes the offer, such as a blue of set 1"
            )
        return Reading(case, still, facts.assumed, "No card or chip gives you a choice here.")
    if question == "brew" and still.kind != "brew":
        if not still.exploded:
            why = "the pot is full" if still.bag else "your bag is empty"
            return Reading(case, still, facts.assumed, f"You must stop: {why}.")
        question = "explosion"
    if settled := _why_settled(facts, question):
        return Reading(case, still, facts.assumed, settled)
    coins = _coins(facts) if question == "buy" else 0
    view = View(facts.build(replace(facts.own, coins=coins), _PHASES.get(question, "brewing")), 0)
    if question == "buy" and view.kind != "buy":
        return Reading(case, still, facts.assumed, f"No chip can be bought for {plural(coins, 'coin')}.")
    return Reading(case, view, facts.assumed)


def _at_choice(facts: Facts) -> Game | None:
    """The next choice: the card's before brewing, the last chip's, or the first after stopping."""
    own = facts.own
    if not own.pot:
        facts.rivals = [replace(rival, pot=(), scoring_space=None, stopped=False) for rival in facts.rivals]
        return (
            _run_to_choice(facts, facts.build(replace(own, rats=0), "reveal")) if facts.heard.card else None
        )
    game = None if facts.view.exploded else _run_to_choice(facts, facts.build(replace(own, last_open=True)))
    if game is None and (game := _run_to_choice(facts, facts.build(own, "after_brewing"))):
        facts.assumed.append("you have stopped")
    return game


def _run_to_choice(facts: Facts, game: Game) -> Game | None:
    view, dealt = View(game, 0), False
    while view.round == facts.case.round:
        source = view.source
        if view.kind == "question" and source is not None:
            # Someone who asks about a card's choice has met its condition. A die not yet rolled pays nothing.
            game.answer(0, facts.own.rats if source.question == RATS_DUE else int(source is view.card))
        elif view.step == "peek" and not dealt:
            _deal(facts, game)
            dealt = True
        else:
            return game if view.kind == "choice" and (dealt or not facts.case.offered) else None
    return None


def _why_settled(facts: Facts, question: Question) -> str:
    view = facts.view
    last = view.round == LAST_ROUND
    if question == "explosion":
        if not view.exploded:
            impossible(
                f"the pot has not exploded: its whites total {view.white}, and the limit is {view.limit}"
            )
        if last:
            return "There is no choice in round 9: the game pays you the most that the rules allow."
        if view.cover is not None:
            return f"The pot has exploded, but {view.cover.cover_words}."
    if question == "buy" and last:
        return "Nothing is bought in round 9: coins become points."
    if question == "rubies":
        if view.rubies < RUBY_PRICE:
            return f"Everything costs {RUBY_PRICE} rubies, so keep what you have."
        if View(facts.build(facts.own, "rubies"), 0).kind != "rubies":
            return "There is nothing to spend them on: your rubies become points at the end of round 9."
    return ""


def _coins(facts: Facts) -> int:
    if facts.told.coins is not None:
        return facts.told.coins
    space = TRACK[facts.own.scoring_space or facts.view.space.index]
    facts.assumed.append(f"the coins of your space ({write_space(space)})")
    return space.coins


def _deal(facts: Facts, game: Game) -> None:
    brew, chips = game.players[0].brew, facts.case.offered
    due = min(brew.steps[-1].count, brew.size)
    if len(chips) != due:
        raise Refused(f"That offer shows {plural(due, 'chip')}, and offered lists {len(chips)}.")
    for chip in chips:
        if chips.count(chip) > brew.bag[chip.index]:
            impossible(
                f"the offer shows {chips.count(chip)} {chip}, and the bag holds {brew.bag[chip.index]}"
            )
    for chip in chips:
        game.deal(0, chip)
