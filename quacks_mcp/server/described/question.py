"""Bringing one reading of a description to the decision that was asked about."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from quacks_engine import TRACK, Game, View, amend, choose, write_space
from quacks_engine.evaluation import EXPLOSION, RATS
from quacks_engine.formats import moment
from quacks_engine.formats.position import impossible
from quacks_engine.patients.patient import Patient
from quacks_engine.phases import PHASE_NUMBERS
from quacks_engine.rewards import PASS
from quacks_engine.shop import RUBY_PRICE
from quacks_engine.steps.questions import FromTheRight
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import plural
from quacks_engine.text.withheld import why_card_withholds
from quacks_engine.text.words import describe_option
from quacks_engine.witches.witch import Witch
from quacks_mcp.server.described.account import Account
from quacks_mcp.server.described.description import Case, Question
from quacks_mcp.server.described.facts import Facts
from quacks_mcp.tables.errors import Refused
from quacks_strategy.advice.payouts import as_pots_stand

_GLASSES = "glasses"
_NO_POT = "no witch that looks at your pot or bag, since neither was given"


@dataclass
class Reading:
    """The asker is seat 0. `nothing_to_decide` says why, when the facts leave no decision."""

    case: Case
    view: View
    assumed: list[str]
    nothing_to_decide: str = ""


def at_decision(account: Account, case: Case) -> Reading:
    """Raises a refusal that gives the reason, if the facts cannot hold."""
    facts = Facts(account, case)
    found = _QUESTIONS[account.question](facts)
    if isinstance(found, str):
        return Reading(case, facts.view, facts.assumed, found)
    view = View(found, 0)
    if account.told.question == "witch" and not _can_call(view):
        witches = [each for each in account.rules.effects if isinstance(each, Witch)]
        facts.assumed += [f"the {each.title} cannot be called now, but {each.when}" for each in witches]
    return Reading(case, view, facts.assumed)


def _brew(facts: Facts) -> Game | str:
    if facts.view.kind == "brew":
        _note_unspent_essence(facts)
        return facts.build(facts.own)
    if facts.view.exploded:
        return _explosion(facts)
    return f"You must stop: {'the pot is full' if facts.view.bag else 'your bag is empty'}."


def _note_unspent_essence(facts: Facts) -> None:
    """Whoever has just drawn may not have decided yet."""
    own = facts.own
    if own.patient and facts.case.unlisted < len(own.pot):
        source = View(facts.build(replace(own, last_open=True)), 0).source
        if isinstance(source, Patient):
            facts.assumed.insert(
                0,
                f"you spent no essence on the last chip (if {source.title} is still open, ask with question choice)",
            )


def _explosion(facts: Facts) -> Game | str:
    view, own = facts.view, facts.own
    if not view.exploded:
        impossible(f"the pot has not exploded: its whites total {view.white}, and the limit is {view.limit}")
    before = [(replace(own, last_open=True), "brewing")] if facts.case.unlisted < len(own.pot) else []
    for seat, phase in before + [(own, phase) for phase in _phases(facts, "before_die")]:
        game = _run_to_choice(facts, facts.build(seat, phase))
        if game and _can_call(View(game, 0)) and View(game, 0).phase == phase:
            facts.assumed.append(
                "you have yet to decide on this witch (without her, you get points or coins ranked)"
            )
            return game
    for witch in [] if before else facts.account.rules.effects:
        if isinstance(witch, Witch) and witch.watches and witch.can_call(view.brew()):
            facts.assumed.append(f"no call to the {witch.title} (to weigh one, give the last white as pot)")
    game = facts.build(own, "points")
    if View(game, 0).source is EXPLOSION:
        return game
    if view.round == LAST_ROUND or view.cover is None:
        return "There is no choice in round 9: the game pays you the most that the rules allow."
    return f"The pot has exploded, but {view.cover.cover_words}."


def _choice(facts: Facts) -> Game | str:
    """The next choice: the card's before brewing, the last chip's, or the first after stopping."""
    own, game = facts.own, None
    if own.pot:
        game = _run_to_choice(facts, facts.build(replace(own, last_open=True)))
    elif facts.account.card:
        facts.rivals = [replace(rival, pot=(), scoring_space=None, stopped=False) for rival in facts.rivals]
        game = _run_to_choice(facts, facts.build(replace(own, rats=0), "reveal"))
    if game is not None and (not own.pot or View(game, 0).phase == "brewing"):
        return game
    game = _drawn_by_an_action(facts) or (_after_stopping(facts) if own.pot else None)
    if game is None and (facts.account.question == "offer" or facts.case.offered):
        impossible("nothing is on offer. End pot with the chip that makes the offer, such as a blue of set 1")
    card = facts.account.card
    if game is None and card is not None and not own.pot:
        return f"There is no choice. {card.title}: {card.text} {why_card_withholds(facts.view)}".strip()
    return game or "No card or chip gives you a choice here."


def _drawn_by_an_action(facts: Facts) -> Game | None:
    """The chips on offer may be what is left of those that a witch drew. She may or may not count as paid."""
    if not facts.case.offered:
        return None
    unpaid = facts.build(replace(facts.own, counters={}))
    for option in View(unpaid, 0).optional:
        game = unpaid.copy()
        game.play(0, choose(option.id))
        if View(game, 0).step == "peek" and len(facts.case.offered) <= moment.peek_size(game, 0):
            moment.shorten_peek(game, 0, len(facts.case.offered))
            moment.restore_counters(game, 0, facts.own.counters)
            return _run_to_choice(facts, game)
    return None


def _after_stopping(facts: Facts) -> Game | None:
    """The essence has a question of its own, so any other choice comes first."""
    starts = _phases(facts, "waiting_chips", "after_brewing", "before_die", "round_end")
    games = [game for phase in starts if (game := _run_to_choice(facts, facts.build(facts.own, phase)))]
    facts.assumed += ["you have stopped"] if games and not facts.view.exploded else []
    return min(games, key=lambda game: View(game, 0).phase == _GLASSES, default=None)


def _essence(facts: Facts) -> Game | str:
    is_told = "essence" in facts.own.counters
    game = facts.build(facts.own, _GLASSES if is_told else "essence")
    view = View(game, 0)
    if not facts.own.pot and facts.own.scoring_space is None:
        facts.assumed.append("an empty pot, so all the chances of winning are too low")
    if view.kind == "question":
        if not all([rival.exploded or rival.spaces for rival in facts.account.rivals]):
            facts.assumed.append("only the rivals that you said exploded did")
        game.answer(0, as_pots_stand(game, 0))
    if view.phase == _GLASSES and view.legal_moves():
        return game
    return _only_glass(facts, is_told)


def _only_glass(facts: Facts, is_told: bool) -> str:
    game = facts.arrange(facts.own, _GLASSES)
    player, (source,) = game.players[0], [each for each in game.rules.effects if _GLASSES in each.phases]
    if not is_told:
        moment.answer_early(game, 0, source, as_pots_stand)
    reached = View(game, 0).counters["essence"]
    if game.round == LAST_ROUND:
        return f"There is no choice: in round 9 your {reached} essence is worth as many points."
    return f"There is no choice with {reached} essence: {describe_option(source.options(player, 0)[0])}."


def _patient(facts: Facts) -> Game | str:
    if facts.case.round > 1:
        impossible("patients are picked before round 1")
    facts.position = replace(facts.position, card=None)
    game = facts.build(facts.own, "round_event")
    return game if View(game, 0).kind == "choice" else "There is only one patient to pick."


def _buy(facts: Facts) -> Game | str:
    for_a_witch = facts.told.question == "witch"
    is_known = facts.told.coins is not None or facts.own.pot or facts.own.scoring_space
    coins = _coins(facts) if is_known and not facts.case.offered else 0
    game = _at_the_shop(facts, coins)
    if for_a_witch and not _can_call(View(game, 0)):
        later = _at_the_shop(facts, 0)
        if _can_call(View(later, 0)):
            facts.assumed.append("you have shopped, and what you bought is among your chips")
            return later
    view = View(game, 0)
    if view.round == facts.case.round and (view.kind == "buy" or _can_call(view)):
        return game
    if for_a_witch:
        return "No witch can be called here. One that copies a purchase needs it as offered."
    if facts.case.round == LAST_ROUND:
        return "Nothing is bought in round 9: coins become points."
    return f"No chip can be bought for {plural(coins, 'coin')}."


def _rubies(facts: Facts) -> Game | str:
    game = _at_the_shop(facts, 0)
    view = View(game, 0)
    while view.step == "last_chance" and view.phase == "shopping":
        game.play(0, choose(PASS.id))
    if view.round == facts.case.round and view.phase == "rubies":
        return game
    if facts.view.rubies < RUBY_PRICE:
        return f"Everything costs {RUBY_PRICE} rubies, so keep what you have."
    return "There is nothing to spend them on: your rubies become points at the end of round 9."


def _at_the_shop(facts: Facts, coins: int) -> Game:
    game = facts.arrange(replace(facts.own, coins=coins), "shopping")
    # With neither pot nor bag told, all the seat's chips would count as left in the bag.
    is_unknown = not facts.own.pot and facts.told.bag is None
    hide_bag = is_unknown and any([isinstance(each, Witch) for each in game.rules.effects])
    facts.assumed += [_NO_POT] if hide_bag and _NO_POT not in facts.assumed else []
    moment.resume_at_shop(game, 0, facts.case.offered, hide_bag=hide_bag)
    return game


def _can_call(view: View) -> bool:
    """Whether the open decision offers a witch."""
    actors = [view.offered_by(option.id) for option in [*view.optional, *view.options]]
    return any([isinstance(effect, Witch) for effect in [view.source, *actors]])


def _phases(facts: Facts, *names: str) -> list[str]:
    return [name for name in names if PHASE_NUMBERS[name] in facts.position.options.content.phases]


def _run_to_choice(facts: Facts, game: Game) -> Game | None:
    view, dealt = View(game, 0), False
    while view.round == facts.case.round:
        source = view.source
        if view.kind == "question" and source is not None:
            # Someone who asks about a card's choice has met its condition. A die not yet rolled pays nothing.
            is_cards = not isinstance(source.asks, FromTheRight) and source is view.card
            game.answer(0, facts.own.rats if source is RATS else int(is_cards))
        elif view.step == "roll":
            amend.pass_over(game, 0)
            game.resume()
        elif view.step == "peek" and not dealt and (facts.case.offered or view.phase != "glasses"):
            _deal(facts, game)
            dealt = True
        else:
            is_choice = view.kind == "choice" or (view.kind == "buy" and source is not None)
            return game if is_choice and (dealt or not facts.case.offered) else None
    return None


def _coins(facts: Facts) -> int:
    if facts.told.coins is not None:
        return facts.told.coins
    space = TRACK[facts.own.scoring_space or facts.view.space.index]
    facts.assumed.append(f"the coins of your space ({write_space(space)})")
    return space.coins


def _deal(facts: Facts, game: Game) -> None:
    bag, chips, due = View(game, 0).bag, facts.case.offered, moment.peek_size(game, 0)
    if len(chips) != due:
        raise Refused(f"That offer shows {plural(due, 'chip')}, and offered lists {len(chips)}.")
    for chip in chips:
        if chips.count(chip) > bag.get(chip, 0):
            impossible(f"the offer shows {chips.count(chip)} {chip}, and the bag holds {bag.get(chip, 0)}")
    for chip in chips:
        game.deal(0, chip)


_QUESTIONS: dict[Question, Callable[[Facts], Game | str]] = {
    "brew": _brew,
    "explosion": _explosion,
    "offer": _choice,
    "choice": _choice,
    "buy": _buy,
    "rubies": _rubies,
    "essence": _essence,
    "patient": _patient,
}
