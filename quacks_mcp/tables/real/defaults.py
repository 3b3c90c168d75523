"""What to do about a step that the table has gone past: the likeliest harmless thing, noted as assumed."""

from collections.abc import Callable

from quacks_engine import STOP, TABLE, Chip, Game, Option, View, amend, buy, choose, spend_rubies
from quacks_engine.chips import ORANGE1
from quacks_engine.formats.position import MOST_OF_ANYTHING
from quacks_engine.rewards import NOTHING
from quacks_engine.text.words import describe_option, title_of
from quacks_mcp.tables.option_words import DECLINES
from quacks_mcp.tables.real.answers import fact_wanted, is_offer, likeliest_answer, question_of
from quacks_mcp.tables.real.assumptions import FOR_GOOD, Assumed, for_free
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.real.moment import followed_seats, has_brewed, has_drawn
from quacks_mcp.tables.real.trials import (
    MOST_TRIED,
    after_answer,
    after_option,
    chips_at_stake,
    draws_due,
    is_granted_purchase,
    leads_to_purchase,
)

_NO_BEARING = ("", "bought", "then_stop", "witches", "visitor")
_POINTS_FROM = 6  # from this round, a pot that exploded more often takes the points than the coins
_PLENTY = 9
_GAINED_IN_A_ROUND = 4  # chips, at most: two bought, and two from a card, a book or the die


def any_chip(game: Game) -> dict[str, int]:
    return for_free([chip for chip in game.content.chips if not chip.white])


def unknown_card(game: Game, seat: int, round_: int) -> Assumed:
    text = "the fortune card changes nothing"
    return Assumed(seat, round_, "card", False, "card", text, FOR_GOOD, any_chip(game), most=2)


def assume_no_card(game: Game, heard: Heard) -> None:
    heard.assumed += [unknown_card(game, seat, game.round) for seat in followed_seats(game)]
    amend.pass_over(game, TABLE)
    amend.carry_on(game)


def unreported_rounds(game: Game, seat: int, first: int, last: int) -> Assumed:
    rounds = f"round {last}" if first == last else f"rounds {first} to {last}"
    gap = Assumed(seat, last, what="gains", text=f"you gained nothing in {rounds}", doubt_until=FOR_GOOD)
    gap.prices, gap.most = any_chip(game), _GAINED_IN_A_ROUND * (last - first + 1)
    return gap


def assume(game: Game, heard: Heard, seat: int, *, shops: bool, give: Callable[[int], None]) -> None:
    """Settle the seat's open step. `shops` says that a purchase is known to follow, and `give` answers a question."""
    view = View(game, seat)
    made = Assumed(seat, game.round, fact_wanted(view), has_brewed(game, seat))
    is_call = view.step == "choice" and view.source and view.source.pool == view.options[0].id
    if view.step == "last_chance" or is_call:  # an optional action that nobody mentions was not taken
        game.play(seat, choose(view.options[-1].id))
        return
    # All the draws of the highest glass show that it was taken.
    is_glass = view.kind == "choice" and view.source and view.source.counters
    is_shown = is_glass and 0 < draws_due(game, seat) <= len(heard.seats[seat].drawn())
    if view.kind == "question":
        give(_assume_answer(game, heard, made))
    elif view.kind == "choice":
        _assume_choice(game, heard, made, shops)
    elif view.kind == "buy":
        made.what, made.text = "purchase", "you bought nothing"
        if view.source:
            made.about, made.text = view.source.id, f"you bought nothing for {title_of(view.source)}"
        _allow_purchase(made, view, heard, MOST_OF_ANYTHING if view.optional else view.coins)
        game.play(seat, buy())
    elif view.kind == "rubies":
        made.what, made.text = "rubies", "you kept your rubies"
        game.play(seat, spend_rubies())
    elif view.kind == "brew" and has_drawn(game, seat):
        made.what, made.text = "stop", f"you stopped after {view.pot[-1].name if view.pot else 'that'}"
        game.play(seat, STOP)
    else:
        made = _unseen(made, view)
        amend.pass_over(game, seat)
        amend.carry_on(game)
    if made.fact == "bought" and any([effect.hooks & {"on_purchase"} for effect in game.rules.effects]):
        made.most, made.purse, made.prices = 4, 0, dict.fromkeys(made.prices, 0)  # there may be free copies
    if game.options.test_tubes and made.fact not in ("bought", "then_stop") and not is_shown:
        _allow(made, any_chip(game), made.most + 2)  # almost anything can lead to a tube, with a chip
    heard.assumed.append(made)


def _allow(made: Assumed, chips: dict[str, int], most: int, *, only: bool = False) -> None:
    made.prices, made.most, made.gives_only, made.doubt_until = chips | made.prices, most, only, FOR_GOOD


def _allow_purchase(made: Assumed, view: View, heard: Heard, coins: int) -> None:
    sure = not count_is_unsure(heard, view.seat)
    made.purse = coins if sure else MOST_OF_ANYTHING
    supply = view.game().supply
    on_sale = {chip: price for chip, price in view.price_list.items() if supply.is_open(chip)}
    _allow(made, {chip.name: price for chip, price in on_sale.items() if price <= made.purse}, 2, only=True)


def count_is_unsure(heard: Heard, seat: int) -> bool:
    """Whether the seat's coins, rubies or flask may be other than counted."""
    return any([each.fact not in _NO_BEARING for each in heard.assumed_for(seat)])


def doubt_the_card(game: Game, heard: Heard, seat: int) -> None:
    """With more rubies or rats than were counted, a card may have offered chips that were never asked about."""
    card, known = game.rules.card, [each.what for each in heard.assumed_for(seat) if not each.fact]
    if card.lasts or has_drawn(game, seat) or card.title in known or not count_is_unsure(heard, seat):
        return
    trial, offers = game.copy(history=False), []
    for count in (0, _PLENTY):
        amend.set_belongings(trial, seat, dict.fromkeys(("rubies", "rats", "droplet"), count))
        offers.append({chip for each in card.options(trial.players[seat], 0) for chip in each.reward.chips})
    may_roll = "after_rats" in card.hooks and any(
        [e.reward.rolls for e in card.options(trial.players[seat], 0)]
    )
    if chips := for_free(offers[1] - offers[0] | ({ORANGE1} if may_roll else set())):
        text = f"{card.title} gave you no other chip"
        heard.assumed.append(Assumed(seat, game.round, "", False, card.title, text, FOR_GOOD, chips, most=1))


def flask_might_save(game: Game, heard: Heard, seat: int) -> bool:
    """Whether the seat's brewing may have ended only because a refill was not reported."""
    view = View(game, seat)
    return (
        game.rules.flask_after_explosion and view.exploded and not view.flask and count_is_unsure(heard, seat)
    )


def _unseen(made: Assumed, view: View) -> Assumed:
    """A whole brew, a roll, or chips drawn for a book or card."""
    if view.kind == "brew":
        return unreported_rounds(view.game(), view.seat, view.round, view.round)
    if view.step == "roll":
        made.what, made.text = "die", "the die gave you nothing"
        _allow(made, for_free([ORANGE1]), 1, only=True)
        return made
    title = title_of(view.source) if view.source else "the draw"
    if view.step == "draw":
        made.what, made.text = "draws after stopping", "you drew no more chips after stopping"
    elif is_offer(view) or view.phase in ("before_brewing", "brewing", "glasses"):
        made.what, made.text = title, f"{title} gave you no chip but those reported"
        made.doubt_until = 0 if made.closing else view.round
    else:
        made.what, made.text = title, f"{title} changed nothing"
        _allow(made, any_chip(view.game()), 1)
    return made


def _assume_answer(game: Game, heard: Heard, made: Assumed) -> int:
    answer, made.what, made.text = likeliest_answer(game, heard, made.seat)
    view = View(game, made.seat)
    made.about = question_of(view)
    if made.fact == "die":
        _allow(made, for_free([ORANGE1]), game.rules.card.rolls, only=True)
    elif made.fact not in ("rats", "neighbour_blacks") and (chips := _at_stake(view)):
        is_simple = made.fact in ("lowest", "neighbour_exploded")
        _allow(made, for_free(chips), 1 if is_simple else 2, only=is_simple and not answer)
        if view.source and view.source.counters and not leads_to_purchase(after_answer(view, answer)):
            made.may_buy = leads_to_purchase(after_answer(view, view.source.asks.most))
    return answer


def _at_stake(view: View) -> set[Chip]:
    """The chips that another answer to the open question would give, offer or take."""
    assert view.source is not None
    answers = range(1, min(view.source.asks.most, MOST_TRIED) + 1)
    trials = [after_answer(view, answer) for answer in answers]
    # What follows in later steps is asked, or assumed, by itself. But which glass is reached is not.
    near = [t for t in trials if t.source is view.source or view.source.counters]
    stakes = [chips_at_stake(view, trial, 2 if trial in near else 0) for trial in trials]
    return {chip for chips in stakes for chip in chips}


def _assume_choice(game: Game, heard: Heard, made: Assumed, shops: bool) -> None:
    view = View(game, made.seat)
    assert view.source is not None
    options, made.what, made.about = view.options, title_of(view.source), view.source.id
    option = _likeliest_option(view, shops, made.closing)
    made.text = f"for {made.what} you took " + (
        f"'{option.id}' ({describe_option(option)})" if option else "nothing"
    )
    gifts = [chip for each in options for chip in each.reward.chips]
    coins = max([each.reward.coins for each in options])
    if coins and option and not option.reward.coins:
        _allow_purchase(made, view, heard, coins)
    elif view.step == "choice" and view.content.expansions:
        after = {each: after_option(view, each) for each in options}
        stakes = {each: chips_at_stake(view, after[each], 1) for each in options}
        asked_next = stakes[option] if option and is_granted_purchase(after[option]) else set()
        made.may_buy = not asked_next and any(map(is_granted_purchase, after.values()))
        if at_stake := {chip for chips in stakes.values() for chip in chips} - asked_next:
            _allow(made, for_free(at_stake), 4)
        elif view.source.pile:
            made.doubt_until = view.round + 1
    elif gifts or any([each.reward.from_bag or each.reward.from_pot for each in options]):
        _allow(made, for_free(gifts), max([len(each.reward.chips) for each in options]))
    elif view.step != "choice" and option:
        _doubt_the_pot(made, view, option)
    if view.step == "brew_choice" and view.source in view.own_effects.values():
        made.doubt_until = min(made.doubt_until, view.round)  # essence that nobody speaks of was not spent
        if option and option.id in DECLINES:  # the same words each time, so that a round lists them once
            made.text = f"you used {made.what} only where you said so"
    if option:
        game.play(made.seat, choose(option.id))
    else:
        amend.pass_over(game, made.seat)
        amend.carry_on(game)


def _doubt_the_pot(made: Assumed, view: View, taken: Option) -> None:
    """A choice while brewing may move chips between the bag and the pot."""
    made.doubt_until = FOR_GOOD if made.closing and view.aside else view.round
    if view.step != "brew_choice" or made.closing:
        return
    outcomes = {each.id: after_option(view, each) for each in view.options}
    marks = {name: (after.bag, after.step, after.exploded) for name, after in outcomes.items()}
    made.instead = next((name for name, mark in marks.items() if mark != marks[taken.id]), "")
    if any([after.step == "roll" for after in outcomes.values()]):
        _allow(made, for_free([ORANGE1]), 2)
    elif not made.instead:
        made.doubt_until = 0


def _likeliest_option(view: View, shops: bool, closing: bool) -> Option | None:
    """None if every option would change the seat's chips, which are better found out as they are drawn."""
    options = view.options
    if view.step != "choice":
        # While brewing the last changes least, but for a chip's own action. Chips left aside are usually placed.
        return options[0] if view.step == "permit" or (closing and view.aside) else options[-1]
    if view.source and view.source.counters:  # the highest space
        return options[0]
    if coins := [each for each in options if each.reward.coins]:
        return coins[0] if shops or view.round < _POINTS_FROM else options[0]
    return next((each for each in options if _is_harmless(each)), None)


def _is_harmless(option: Option) -> bool:
    """It neither costs anything nor changes the bag. What only its text says could do either."""
    reward = option.reward
    costs = min([reward.rubies, reward.rats, reward.pot_steps, *dict(reward.counters).values()]) < 0
    changes_chips = reward.chips or reward.from_bag or reward.from_pot
    return option.id in DECLINES or not (costs or changes_chips or reward == NOTHING)
