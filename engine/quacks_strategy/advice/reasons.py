"""The computed facts that speak for and against a move."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from quacks_engine import Chip, Game, Move, Reward, View, resolver
from quacks_engine.cards.alchemists_instant import NeighborInNeed
from quacks_engine.evaluation import EXPLOSION
from quacks_engine.moves import choose
from quacks_engine.patients.essence import EssencePhase, PatientPick, glass_words
from quacks_engine.patients.patient import PATIENT, Patient
from quacks_engine.phases import PHASE_NUMBERS
from quacks_engine.rewards import DECLINE, NOTHING, PASS, Option
from quacks_engine.shop import COINS_PER_POINT, RUBIES_PER_POINT, RUBY_PRICE, SHOPPING
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import describe_reward, listed, plural
from quacks_engine.text.words import describe_option, list_chips
from quacks_engine.track import rats_due
from quacks_engine.tubes import DROPLET_STEP, TUBES
from quacks_engine.witches.witch import PENNIES, POINTS_A_PENNY, Witch
from quacks_strategy.advice import brewing, chips
from quacks_strategy.advice.names import name_of, option_of
from quacks_strategy.advice.payouts import lead_if_all_stopped, points_at_the_end, space_pays
from quacks_strategy.outline.habits import chips_named

_IN_THE_BREW = ("turn", "offer", "brew_choice", "permit")
_LIKELY_BASKETS = 6
_USUAL_ESSENCE = (3, 6)  # early and late in a game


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
    option = option_of(view, move)
    if view.source is EXPLOSION:
        return _after_exploding(view, option.reward)
    told = describe_option(option).rstrip(".")
    if view.step in _IN_THE_BREW:
        gift = Reward(
            chips=option.reward.chips, rolls=option.reward.rolls, rubies=min(option.reward.rubies, 0)
        )
        kept = _kept(view) if option.id == DECLINE.id else []
        return [told, *brewing.choosing(view, move), *_consequences(view, gift), *kept, *_price(view, move)]
    effects = (
        _without_reward(view, option) if option.reward == NOTHING else _consequences(view, option.reward)
    )
    if option.reward.in_place:
        effects[:0] = brewing.pot_earns(view, _after(view, move).players[view.seat].brew)
    facts = [*_essence_kept(view, option), *_sequel(view, move), *effects, *_price(view, move)]
    is_idle = option == PASS or (option.reward == NOTHING and not option.text)
    return [told, *(facts or ["you keep what you have"] * is_idle)]


def _essence_kept(view: View, option: Option) -> list[str]:
    """What a higher space has over the lowest on offer, even where it has no glass."""
    patient = view.own_effects.get(PATIENT)
    if not isinstance(view.source, EssencePhase) or not isinstance(patient, Patient) or not patient.spends:
        return []
    space, lowest = [int(each.id.removeprefix("space_")) for each in (option, view.options[-1])]
    return [f"{space - lowest} more essence for {patient.title}"] if space > lowest else []


def _after_exploding(view: View, reward: Reward) -> list[str]:
    ruby = ", and you keep the space's ruby" if view.space.ruby else ""
    if reward.coins:
        return [_coins_buy(view, reward.coins) + ruby, "no points from the space"]
    return [f"get {describe_reward(reward)}{ruby}", *_consequences(view, reward), "no coins from the space"]


def _after(view: View, move: Move) -> Game:
    """The move and all that it brings about unasked, without going on to the next phase."""
    game = view.game()
    player = game.players[view.seat]
    if view.step in _IN_THE_BREW:
        player.brew.play(move)
    else:
        resolver.play(player, move)
        resolver.settle(player, game.players)
    return game


def _sequel(view: View, move: Move) -> list[str]:
    """What a move leads to, where that is its point: what its coins buy, or the best answer to its question."""
    if not view.settings.expansions:
        return []
    waiting, reward = len(view.game().players[view.seat].steps), option_of(view, move).reward
    game = _after(view, move)
    after = View(game, view.seat)
    if after.covered and not view.covered:
        return [f"your space then pays {space_pays(after, after.brew())}"]
    if isinstance(view.source, PatientPick):
        return []
    if gained := _gained(view, after, reward.chips):
        return [f"you get {list_chips(gained)}"]
    is_new = len(game.players[view.seat].steps) >= waiting or view.step == "last_chance"
    is_new = is_new and not reward.points and not (reward.rubies and after.kind == "buy")
    if is_new and after.legal_moves() and after.source is not DROPLET_STEP and after.step != "last_chance":
        return [f"then {name_of(_best(after, more_coins=True), after)}"]
    points = after.score - view.score - reward.points
    return [f"your coins or rubies then make {plural(points, 'point')}"] if points > 0 else []


def _gained(view: View, after: View, named: Iterable[Chip]) -> list[Chip]:
    """The chips that came besides those `named`."""
    return sorted((Counter(after.owned) - Counter(view.owned) - Counter(named)).elements())


def _best(view: View, *, more_coins: bool = False) -> Move:
    """`more_coins` lets a second witch come before the shopping, which she would change."""
    from quacks_strategy.rivals.win_chance import Race, merit  # late, since they load numpy
    from quacks_strategy.search.analysis import GLANCE, rate
    from quacks_strategy.value.network import shipped

    game = view.game()
    race = Race(shipped(), game, view.seat)
    moves = [move for move in view.legal_moves() if (move.kind == "choose") == bool(view.options)]
    if view.kind == "buy":  # rating a hundred baskets would take longer than the advice itself
        moves.sort(key=lambda move: -sum([race.worth.gained[chip.index] for chip in move.chips]))
        del moves[_LIKELY_BASKETS:]
        moves += [choose(option.id) for option in view.optional if more_coins and option.reward.coins]
    merits = [merit(value) for value in rate(race, game, moves, GLANCE)[0]]
    return moves[merits.index(max(merits))]


def _price(view: View, move: Move) -> list[str]:
    """What is spent of things that are counted, or for passing, what is kept."""
    if not view.content.counters:
        return []
    is_passing = move.option in (PASS.id, DECLINE.id)
    player = view.game().players[view.seat]
    after = _after(view, choose(view.options[0].id) if is_passing else move).players[view.seat]
    worth = points_at_the_end(player) - points_at_the_end(after)
    facts = []
    for counter in view.content.counters.values():
        had, left = player.brew.have(counter), after.brew.have(counter)
        if counter.tokens and had > left:
            later = "wait for a later round or " if view.round < LAST_ROUND else ""
            if option_of(view, move).reward.counters:  # it is traded, and calls nobody
                later = f"call {_witches(view, had - left)} or "
            use = f"{later}score {plural(worth, 'point')} at the end"
            spent = counter.words(had - left)
            facts.append(f"{spent} can {use}" if is_passing else f"it costs {spent}, which could {use}")
        elif had > left and view.step in _IN_THE_BREW:
            facts.append(f"you keep {counter.words(had)}" if is_passing else f"{counter.words(left)} left")
    return facts


def _witches(view: View, pennies: int) -> str:
    witches = [each for each in view.drawn if isinstance(each, Witch) and not each.for_one_round]
    return (
        listed([f"the {each.title}" for each in witches if pennies & PENNIES.token(each.metal)]) or "a witch"
    )


def standing(view: View) -> str:
    final = lead_if_all_stopped(view)
    if final is None:
        return _gap(view.lead)
    outcome = f"{'ahead' if final > 0 else 'behind'} by {abs(final)}" if final else "level"
    open_ = ["the die", *(["any witch"] if any([effect.kind == "witch" for effect in view.drawn]) else [])]
    open_ += [] if all([rival.followed for rival in view.rivals]) else ["rivals' rubies and bonuses"]
    chasing = [
        f"{rival.name} (risk {rival.explode_chance:.0%})"
        for rival in view.rivals
        if final >= 0 and rival.followed and rival.brew().is_brewing() and rival.brew().can_draw()
    ]
    threat = f", but {listed(chasing)} can draw on" if chasing else ""
    return f"if all stopped now you would end {outcome}, before {' and '.join(open_)}{threat}"


def _gap(lead: int) -> str:
    return f"you {'lead' if lead > 0 else 'trail'} by {abs(lead)}" if lead else "you are level on points"


def _rounds_left(view: View) -> str:
    return "the last round" if chips.brews_left(view) == 1 else f"{chips.brews_left(view)} more rounds"


def _coins_buy(view: View, coins: int) -> str:
    if view.round == LAST_ROUND:
        return f"{coins} coins make {plural(coins // COINS_PER_POINT, 'point')}, before any witch"
    game = view.game()
    player = game.players[view.seat]
    player.coins, player.steps = coins, [SHOPPING]
    shop = View(game, view.seat)
    basket = _best(shop) if shop.prices else None
    if basket is None or not basket.chips:
        return f"{coins} coins buy nothing of use"
    return f"{coins} coins could {name_of(basket, view)}, yours for {_rounds_left(view)}"


def _buying(view: View, move: Move) -> list[str]:
    if not move.chips:
        return [f"your {view.coins} coins are lost"]
    free = _gained(view, View(_after(view, move), view.seat), move.chips) if view.expanded else []
    more = [f"you get another {list_chips(free)} free"] if free else []
    return [*more, *chips.exchanging(view, move.chips), price_of(view, move)]


def price_of(view: View, move: Move) -> str:
    return f"it costs {sum([view.prices[chip] for chip in move.chips])} of your {view.coins} coins"


def _spending(view: View, move: Move) -> list[str]:
    tubes = TUBES[view.tubes : view.tubes + move.tubes]
    left = (
        view.rubies
        - view.ruby_price * (move.droplet + move.tubes + move.flask)
        + sum([t.rubies for t in tubes])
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
    steps, has_tubes = reward.pot_steps + reward.droplet, reward.droplet > 0 and view.settings.test_tubes
    if steps and not chips.brews_left(view):
        facts.append(f"no brew is left for the droplet to help{', but the test tubes pay' * has_tubes}")
    elif steps:
        way = f"{plural(abs(steps), 'space')} further{' back' * (steps < 0)} for {_rounds_left(view)}"
        facts.append(f"you can take test tubes, or start {way}" if has_tubes else f"you start {way}")
    if reward.rolls:
        facts.append(chips.rolling(reward.rolls * view.brew().rules.rolls))
    if reward.flask:
        facts.append(
            "your flask is full already" if view.flask else f"a refill would cost {RUBY_PRICE} rubies"
        )
    for counter, change in reward.counters:
        if counter is PENNIES and change > 0:
            facts.append(f"it can call {_witches(view, change)} again, or score {POINTS_A_PENNY} points")
    if reward.rats:
        facts.append(
            f"you start {plural(abs(reward.rats), 'space')} further{'' if reward.rats > 0 else ' back'}, once"
        )
    is_stale = PHASE_NUMBERS[view.phase] > PHASE_NUMBERS["points"] and not all(
        [r.followed for r in view.rivals]
    )
    if reward.points and not is_stale:  # friends' points of this round may not be in yet
        facts.append(f"then {_gap(view.lead + reward.points)}")
        if view.round > 1 and PHASE_NUMBERS[view.phase] < PHASE_NUMBERS["rats"]:
            leader = view.score - view.lead
            lost = rats_due(view.score, leader) - rats_due(view.score + reward.points, leader)
            facts += [f"that costs {plural(lost, 'rat')} as the scores stand"] if lost else []
    if reward.rubies and view.kind != "rubies":
        facts.append(f"you would hold {plural(view.rubies + reward.rubies, 'ruby', 'rubies')}")
    given = reward.from_bag + reward.from_pot
    return facts + (chips.exchanging(view, reward.chips, given) if reward.chips or given else [])


def _without_reward(view: View, option: Option) -> list[str]:
    """For an option whose reward says nothing: a patient's glasses, the chip that it names, or what is kept."""
    effect = view.content.effects.get(option.id)
    if isinstance(effect, Patient):
        glasses = {space: glass_words(effect, space) for space in _USUAL_ESSENCE}
        return [f"at {space} essence: {words}" for space, words in glasses.items() if words]
    if isinstance(view.source, NeighborInNeed) and option.id != DECLINE.id:
        return [_favour(view, removing=option == view.options[0])]
    if named := [chip for chip in chips_named([option]) if chips.brews_left(view)]:
        if named[0].white:
            return [f"your whites then start at {named[0].white}, with one fewer left to draw"]
        return [chips.what_it_does(view, named[0], named if view.owns(named[0]) else ())]
    return _kept(view) if option.id == DECLINE.id else []


def _kept(view: View) -> list[str]:
    """By declining."""
    first = view.options[0].reward
    kept = [plural(view.rubies, "ruby", "rubies")] if first.rubies < 0 else []
    kept += [plural(view.rats, "rat")] if first.rats < 0 else []
    return [f"you keep your {' and '.join(kept)}"] if kept else []


def _favour(view: View, *, removing: bool) -> str:
    left = view.rivals[0]
    if not removing:
        return f"{left.name} could have a 4-chip for {_rounds_left(view)}"
    whites = sum([count for chip, count in left.owned.items() if chip.white])
    return (
        f"{left.name} would have {f'{whites - 1} whites, not {whites}' if left.followed else 'a white fewer'}"
    )
