"""Bringing a described position to the decision that was asked about."""

from dataclasses import dataclass, replace

from quacks_engine import TRACK, Chip, Game, View, parse_chips, write_space
from quacks_engine.formats.position import impossible
from quacks_engine.phases import LAST_ROUND
from quacks_engine.shop import RUBY_PRICE
from quacks_engine.text.words import plural
from quacks_mcp.server.described.facts import Description, Facts, Question
from quacks_mcp.tables.errors import Refused

_PHASES = {"explosion": "points", "buy": "shopping", "rubies": "rubies"}


@dataclass
class Reading:
    """The asker is seat 0. `nothing_to_decide` says why, when the facts leave no decision."""

    view: View
    assumed: list[str]
    nothing_to_decide: str = ""


def read_position(told: Description) -> Reading:
    """Raises a refusal that gives the reason, if the facts cannot hold."""
    facts = Facts(told)
    question, still = facts.question, facts.view
    if question == "offer":
        return Reading(View(_at_offer(facts), 0), facts.assumed)
    if question == "brew" and still.kind != "brew":
        if not still.exploded:
            why = "the pot is full" if still.bag else "your bag is empty"
            return Reading(still, facts.assumed, f"You must stop: {why}.")
        question = "explosion"
    if settled := _why_settled(facts, question):
        return Reading(still, facts.assumed, settled)
    coins = _coins(facts) if question == "buy" else 0
    view = View(facts.build(replace(facts.own, coins=coins), _PHASES.get(question, "brewing")), 0)
    if question == "buy" and view.kind != "buy":
        return Reading(still, facts.assumed, f"No chip can be bought for {plural(coins, 'coin')}.")
    return Reading(view, facts.assumed)


def _at_offer(facts: Facts) -> Game:
    still = facts.view
    game = facts.build(replace(facts.own, last_open=True)) if not still.exploded else None
    if game is not None and View(game, 0).kind not in ("chance", "choice") and facts.position.card:
        after_brewing = facts.build(facts.own, "card_after_brewing")
        if after_brewing.round == still.round and View(after_brewing, 0).step == "peek":
            game = after_brewing
    if game is None or View(game, 0).step not in ("peek", "brew_choice"):
        impossible("nothing is on offer. End pot with the chip that makes the offer, such as a blue of set 1")
    brew = game.players[0].brew
    due = min(brew.steps[-1].count, brew.size)
    offered = parse_chips(facts.told.offered or (), still.bag)
    if len(offered) != due:
        raise Refused(f"That offer shows {plural(due, 'chip')}, and offered lists {len(offered)}.")
    _deal(game, offered)
    return game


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
        if view.covered:
            return "Blue covers this explosion: you get both the points and the coins."
    if question == "buy" and last:
        return "Nothing is bought in round 9: coins become points."
    if question == "rubies":
        if view.rubies < RUBY_PRICE:
            return f"Everything costs {RUBY_PRICE} rubies, so keep what you have."
        if View(facts.build(facts.own, "rubies"), 0).kind != "rubies":
            return "There is nothing to spend them on: your rubies become points at the end of round 9."
    return ""


def _coins(facts: Facts) -> int:
    coins, view = facts.told.coins, facts.view
    if coins is None:
        if not view.pot and facts.own.scoring_space is None:
            raise Refused("Give coins, or the pot or scoring_space that earned them.")
        space = TRACK[facts.own.scoring_space or view.space.index]
        facts.assumed.append(f"the coins of your space ({write_space(space)})")
        return space.coins
    if coins > TRACK[-1].coins:
        impossible(f"no space pays more than {TRACK[-1].coins} coins")
    return coins


def _deal(game: Game, chips: list[Chip]) -> None:
    bag = game.players[0].brew.bag
    for chip in chips:
        if chips.count(chip) > bag[chip.index]:
            impossible(
                f"the offer shows {chips.count(chip)} {chip.name}, and the bag holds {bag[chip.index]}"
            )
    for chip in chips:
        game.deal(0, chip)
