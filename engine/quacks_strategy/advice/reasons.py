"""A move's name, and the computed facts that speak for and against it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from quacks_engine import Chip, Move, Reward, View
from quacks_engine.chips import BLACK, ORANGE, PURPLE, RED
from quacks_engine.evaluation import EXPLOSION
from quacks_engine.phases import LAST_ROUND, PHASE_NUMBERS
from quacks_engine.rewards import find_option
from quacks_engine.shop import RUBIES_PER_POINT, RUBY_PRICE, SHOPPING
from quacks_engine.steps.questions import neighbours
from quacks_engine.text.words import describe_option, describe_reward, plural
from quacks_engine.track import rats_due
from quacks_engine.tubes import TUBES
from quacks_strategy.advice import brewing


def name_of(move: Move, view: View | None = None) -> str:
    """A move in a few words, with no id that would need explaining: "use the flask", "buy blue1 + red1"."""
    if view and move.kind == "choose":
        option = find_option(view.options, move.option)
        if view.source is EXPLOSION:
            return f"take the {option.id}"
        return re.split("[,;:]", option.text)[0] or describe_option(option)
    if move.kind == "buy":
        return f"buy {' + '.join([chip.name for chip in move.chips]) or 'nothing'}"
    if move.kind == "rubies":
        bought = [plural(move.droplet, "droplet step")] if move.droplet else []
        bought += [plural(move.tubes, "test tube")] if move.tubes else []
        bought += ["a flask refill"] if move.flask else []
        return f"spend rubies on {' + '.join(bought)}" if bought else "keep the rubies"
    return "use the flask" if move.kind == "flask" else str(move)


def facts_for(view: View, move: Move) -> list[str]:
    """The most telling fact first."""
    if move.kind == "draw":
        return brewing.drawing(view)
    if move.kind == "stop":
        return brewing.stopping(view)
    if move.kind == "flask":
        return brewing.flasking(view)
    if move.kind == "buy":
        return _buying(view, move)
    if move.kind == "rubies":
        return _spending(view, move)
    option = find_option(view.options, move.option)
    if view.step != "choice":
        told = [] if option.text == name_of(move, view) else [option.text.rstrip(".")]
        return told + brewing.choosing(view, move)
    if view.source is EXPLOSION:
        ruby = ", and you keep the space's ruby" if view.space.ruby else ""
        if option.reward.coins:
            return [_coins_buy(view, option.reward.coins) + ruby, "no points this round"]
        return [
            describe_option(option) + ruby,
            *_consequences(view, option.reward),
            "no new chips this round",
        ]
    return [describe_option(option), *_consequences(view, option.reward)]


def standing(view: View) -> str:
    final = brewing.lead_if_all_stopped(view)
    if final is None:
        return _gap(view.lead)
    outcome = f"{'ahead' if final > 0 else 'behind'} by {abs(final)}" if final else "level"
    unknown = "" if all([rival.followed for rival in view.rivals]) else " and rivals' rubies and bonuses"
    return f"if all stopped now you would end {outcome}, before the die{unknown}"


def _gap(lead: int) -> str:
    return f"you {'lead' if lead > 0 else 'trail'} by {abs(lead)}" if lead else "you are level on points"


def _brews_left(view: View) -> int:
    return LAST_ROUND - view.round + (PHASE_NUMBERS[view.phase] < PHASE_NUMBERS["brewing"])


def _rounds_left(view: View) -> str:
    return "the last round" if _brews_left(view) == 1 else f"{_brews_left(view)} more rounds"


def _coins_buy(view: View, coins: int) -> str:
    from quacks_strategy.search.analysis import analyze  # late, since it loads numpy

    game = view.game()
    player = game.players[view.seat]
    player.coins, player.steps = coins, [SHOPPING]
    basket = analyze(View(game, view.seat))[0].move
    if not basket.chips:
        return f"{coins} coins buy nothing of use"
    return f"{coins} coins could {name_of(basket, view)}, yours for {_rounds_left(view)}"


def chips_gained(view: View, move: Move) -> tuple[Chip, ...]:
    return find_option(view.options, move.option).reward.chips if move.kind == "choose" else move.chips


def what_they_do(view: View, chips: Iterable[Chip]) -> list[str]:
    """The rule of each chip that has one."""
    books = dict.fromkeys([view.books[chip.colour] for chip in chips if chip.colour != ORANGE])
    return [f"{book.colour}: {book.text[0].lower()}{book.text[1:].rstrip('.')}" for book in books]


def why_buy(view: View, better: tuple[Chip, ...], other: tuple[Chip, ...]) -> list[str]:
    """What speaks for one basket over another. Unspent coins are lost, so the price is no reason."""
    owned = _owned(view)
    new = [chip for chip in better if chip not in other]
    reach, other_reach = sum([chip.value for chip in better]), sum([chip.value for chip in other])
    facts = [f"it adds {reach} to the value of your chips, not {other_reach}"] if reach > other_reach else []
    if len(better) > len(other):
        shares = [_white_share(owned + list(basket)) for basket in (better, other)]
        facts.append(f"whites would be {shares[0]} of the bag, not {shares[1]}")
    if reach <= other_reach:  # rules are long, so only where the actions must be what makes up for it
        facts += what_they_do(view, new[-1:])
    facts += [fact for chip in new if (fact := _company(view, chip, owned + list(better)))]
    if reach < other_reach:
        facts.append(f"that outweighs {other_reach - reach} more in printed value")
    return facts or ["both add the same value"]


def _owned(view: View) -> list[Chip]:
    return [chip for chip, count in view.owned.items() for _ in range(count)]


def _buying(view: View, move: Move) -> list[str]:
    if not move.chips:
        return [f"your {view.coins} coins are lost"]
    cost = sum([view.prices[chip] for chip in move.chips])
    return [f"{cost} of your {view.coins} coins", *_consequences(view, Reward(chips=move.chips))]


def _spending(view: View, move: Move) -> list[str]:
    tubes = TUBES[view.tubes : view.tubes + move.tubes]
    left = (
        view.rubies - RUBY_PRICE * (move.droplet + move.tubes + move.flask) + sum([t.rubies for t in tubes])
    )
    facts = _consequences(view, Reward(pot_steps=move.droplet))
    if tubes:
        facts.append(f"the tubes pay {', '.join([describe_reward(t._replace(tube_steps=0)) for t in tubes])}")
    if move.flask:
        facts.append("the flask is ready to put a white back")
    if left >= RUBY_PRICE:
        later = "a later step or refill, or " if view.round < LAST_ROUND - 1 else ""
        facts.append(f"{left} rubies left, for {later}{plural(left // RUBIES_PER_POINT, 'point')} at the end")
    elif left:
        facts.append("1 ruby left")
    if not view.flask and not move.flask and view.round < LAST_ROUND:
        facts.append("the flask stays empty")
    return facts


def _consequences(view: View, reward: Reward) -> list[str]:
    facts = []
    steps = reward.pot_steps + (0 if view.settings.test_tubes else reward.droplet)
    if steps and not _brews_left(view):
        facts.append("no brew is left for the droplet to help")
    elif steps:
        facts.append(f"you start {plural(steps, 'space')} further for {_rounds_left(view)}")
    if reward.points:
        facts.append(f"then {_gap(view.lead + reward.points)}")
        if view.round > 1 and PHASE_NUMBERS[view.phase] < PHASE_NUMBERS["rats"]:
            leader = view.score - view.lead
            lost = rats_due(view.score, leader) - rats_due(view.score + reward.points, leader)
            facts += [f"that costs {plural(lost, 'rat')} as the scores stand"] if lost else []
    given = reward.from_bag + reward.from_pot
    if reward.chips or given:
        facts += _bag_after(view, reward.chips, given)
    return facts


def _bag_after(view: View, gained: tuple[Chip, ...], given: tuple[Chip, ...]) -> list[str]:
    before = _owned(view)
    after = before + list(gained)
    for chip in given:
        after.remove(chip)
    reach = sum([chip.value for chip in gained]) - sum([chip.value for chip in given])
    facts = []
    if _white_share(before) != _white_share(after):
        facts.append(f"whites go from {_white_share(before)} to {_white_share(after)} of the bag")
    if reach > 0:
        facts.append(f"it adds {reach} to the value of your chips")
    return facts + [fact for chip in gained if (fact := _company(view, chip, after))]


def _white_share(chips: list[Chip]) -> str:
    return f"{sum([chip.white > 0 for chip in chips]) / max(1, len(chips)):.0%}"


def _company(view: View, chip: Chip, owned: list[Chip]) -> str:
    """For a chip whose worth hangs on other chips, how many of those there are."""

    def count(colour: str) -> int:
        return sum([other.colour == colour for other in owned])

    if chip.colour == BLACK:
        seats = neighbours(view.seat, len(view.rivals) + 1)
        beside = [rival for rival in view.rivals if rival.seat in seats]
        if all([rival.followed for rival in beside]):
            theirs = " and ".join([str(rival.owns(chip)) for rival in beside])
            return f"you would own {plural(count(BLACK), 'black')} against {theirs} next to you"
    if chip.colour in (BLACK, PURPLE):
        return f"you would own {plural(count(chip.colour), chip.colour)}"
    book = view.books[chip.colour].id
    if book == "red:1":
        return f"{plural(count(ORANGE), 'orange')} to boost the red"
    if chip.colour == ORANGE and view.books[RED].id == "red:1" and count(RED):
        return f"the orange boosts {plural(count(RED), 'red')}"
    return ""
