"""Setting facts outright at a real table."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, cast

from quacks_engine import Chip, Game, Position, SeatFacts, View, amend, chip_named
from quacks_engine.brew import Brew
from quacks_engine.chips import WHITE1
from quacks_engine.effect import NO_CARD as CARDLESS
from quacks_engine.formats.position import starting_chips
from quacks_engine.phases import EXTRA_WHITE_ROUND
from quacks_engine.text.amounts import plural
from quacks_engine.text.words import list_chips
from quacks_engine.track import SPOON
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real import glances, lots
from quacks_mcp.tables.real.assumptions import FOR_GOOD, Assumed, explain
from quacks_mcp.tables.real.defaults import any_chip, unknown_card, unreported_rounds
from quacks_mcp.tables.real.follower import Follower
from quacks_mcp.tables.real.moment import before_card, followed_seats, passed, reached
from quacks_mcp.tables.real.spending import printed_key
from quacks_mcp.tables.real.told import NO_CARD, Sparse, Told
from quacks_mcp.tables.real.trials import after_option

_CARD_NOT_REPLAYED = (
    "This round was joined after its card, so what a card gives at once (chips, rats, points, rubies) was "
    "neither taken back nor given. Set those too."
)


@dataclass
class Correction(Sparse):
    """The facts to set. `options` holds arguments of `Options`; `belongings`, rubies, droplet and the like."""

    round: int | None = None
    card: str | None = None
    start_player: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    sold_out: list[str] | None = None
    belongings: dict[str, int] = field(default_factory=dict)
    bag: list[str] | None = None
    owned: list[str] | None = None
    bought: list[str] | None = None
    add: list[str] = field(default_factory=list)
    remove: list[str] = field(default_factory=list)
    pot: list[str] | None = None
    aside: list[str] | None = None
    bowl: list[str] | None = None
    scoring_space: int | None = None
    patient: str | None = None
    counters: dict[str, int | list[str]] = field(default_factory=dict)  # as a view shows them
    piles: dict[str, list[str]] = field(default_factory=dict)

    def jumps(self, game: Game) -> bool:
        """Whether it goes to another moment, rather than change this one."""
        return self.round is not None or bool(self.pot and not reached(game, "brewing"))

    def names_all_chips(self) -> bool:
        return any([chips is not None for chips in (self.bag, self.owned, self.bought)])


def correct(follower: Follower, seat: int, facts: Correction) -> None:
    if [facts.bag, facts.owned, facts.bought].count(None) < 2:
        raise Refused(
            "Give only one of bag (what is left), owned (every chip) and bought (gained since the start)."
        )
    gone = amend.sold_out(follower.game) if facts.sold_out is None else _chips(facts.sold_out)
    if facts.options:
        follower.game = amend.with_options(follower.game, facts.options)
        follower.game = lots.leave_unnamed(follower.game, follower.heard, "books" in facts.options)
    game, before = follower.game, amend.chips_of_seat(follower.game, seat)
    extra_rats = View(game, seat).rats
    _say_rats_stay(follower, seat, facts)
    _set_belongings(follower, seat, facts)
    if facts.jumps(game):
        _jump(follower, seat, facts)
    else:
        _change_this_moment(follower, seat, facts)
    game = follower.game
    for name, shown in facts.counters.items():
        amend.set_counter(game, seat, name, shown)
    for pile, held in facts.piles.items():
        amend.set_pile(game, seat, pile, _chips(held))
    ahead = Told(game.round, card=facts.card if before_card(game) else None)
    if ahead.card:
        amend.return_card(game, ahead.card)
    amend.recount_supply(game, gone)
    after = amend.chips_of_seat(game, seat)
    for verb, chips in (("Added", after - before), ("Removed", before - after)):
        if chips:
            follower.remark(seat, f"{verb}: {list_chips(sorted(chips.elements()))}.")
    _withdraw_assumptions(follower, seat, facts)
    amend.carry_on(game)
    friends = [player.name for player in game.players if not player.followed]
    ahead.scores = {name: score for name, score in facts.scores.items() if name in friends}
    if "rats" in facts.belongings and not passed(game, "rats"):
        extra_rats = 0 if facts.round else min(extra_rats, facts.belongings["rats"])
        ahead.rats = facts.belongings["rats"] - extra_rats  # the tails are added to those
        amend.set_belongings(game, seat, {"rats": extra_rats})
        amend.carry_on(game)
    elif "rats" in facts.belongings and game.round > 1 and "after_rats" not in game.rules.card.hooks:
        glances.take_scores(game, follower.heard, ahead.take("scores").scores)
        follower.heard.note_rats(game, seat, facts.belongings["rats"])
    asks_lots = "expansions" in facts.options and not (facts.options.get("witches") or facts.jumps(game))
    unnamed = follower.heard.unnamed if asks_lots else []
    follower.take(seat, ahead)
    follower.heard.unnamed += unnamed


def _chips(names: list[str] | None) -> list[Chip]:
    return [chip_named(name) for name in names or ()]


def _say_rats_stay(follower: Follower, seat: int, facts: Correction) -> None:
    """The rat stone is where the table put it, which may have been by either score."""
    view = View(follower.game, seat)
    is_rescored = facts.scores.get(view.name, view.score) != view.score and "rats" not in facts.belongings
    if is_rescored and view.phase == "brewing" and view.round > 1 and not facts.jumps(follower.game):
        follower.notice(seat, f"Your rats stay at {view.rats}. If the new score changes them, set them too.")


def _set_belongings(follower: Follower, seat: int, facts: Correction) -> None:
    game, heard = follower.game, follower.heard
    if facts.patient:
        amend.adopt(game, seat, game.content.effects[facts.patient])
        heard.assumed = [each for each in heard.assumed if (each.seat, each.about) != (seat, "patient")]
    view = View(game, seat)
    if "coins" in facts.belongings:
        key = printed_key(after_option(view, view.options[0]) if view.options else view)
        heard.printed |= {key: facts.belongings["coins"]} if key else {}
        if key and view.options:  # they are paid once that glass is taken
            facts = replace(facts, belongings={n: v for n, v in facts.belongings.items() if n != "coins"})
    if "coins" in facts.belongings and view.kind != "buy":
        raise Refused(
            "Coins can be set only while you are buying. To add a chip that you bought, set owned or bag."
        )
    for player in game.players:
        if player.name in facts.scores:
            amend.set_belongings(game, player.seat, {"score": facts.scores[player.name]})
    amend.set_belongings(game, seat, facts.belongings)


def _withdraw_assumptions(follower: Follower, seat: int, facts: Correction) -> None:
    """What has been set outright is no longer a guess."""
    heard, round_ = follower.heard, follower.game.round
    own = heard.assumed_for(seat)
    if facts.names_all_chips():
        heard.outsets.pop(seat, None)
    purchases = [source for chip in facts.add if (source := explain(own, chip)) and source.purse]
    for each in own:
        if facts.names_all_chips():
            each.doubt_until = each.most = 0
        elif facts.pot is not None and each.doubt_until == round_:
            each.doubt_until = 0
        is_bought = each.fact in ("bought", "") and (facts.names_all_chips() or each in purchases)
        if is_bought:
            heard.settle(each.round, seat, "bought")
        if is_bought or (each.fact == "rats" and each.round == round_ and "rats" in facts.belongings):
            heard.assumed.remove(each)


def _owned(game: Game, seat: int, facts: Correction, round_: int, pot: list[Chip]) -> list[Chip]:
    """The bag and the pot together, as corrected."""
    view, added, removed = View(game, seat), _chips(facts.add), _chips(facts.remove)
    if facts.bag is not None:
        return _without(_chips(facts.bag) + added, removed) + pot
    if facts.owned is not None:
        everything = _chips(facts.owned)
    elif facts.bought is not None:
        brought = [chip for effect in view.own_effects.values() for chip in effect.starts_with]
        everything = starting_chips(round_) + brought + _chips(facts.bought)
    else:
        everything = list(amend.chips_of_seat(game, seat).elements())
        if view.followed:
            everything = _with_extra_white(everything, game.round, round_)
    kept = list(view.brew().kept) if facts.aside is None else _chips(facts.aside)
    return _without(everything + added, kept + removed)


def _facts_of(game: Game, seat: int, facts: Correction, round_: int, pot: list[Chip]) -> SeatFacts:
    known = amend.facts_of_seat(game, seat)
    kept = known.kept if facts.aside is None else _chips(facts.aside)
    bowl = _chips(facts.bowl)
    owned = _owned(game, seat, facts, round_, pot + bowl)
    space = facts.scoring_space or (SPOON if bowl else None)
    return replace(known, pot=pot, bowl=bowl, owned=owned, kept=kept, scoring_space=space)


def _jump(follower: Follower, seat: int, facts: Correction) -> None:
    """Go to the start of a round, or, given a pot, into its brewing."""
    game, heard = follower.game, follower.heard
    round_ = game.round if facts.round is None else facts.round
    seats = [_facts_of(game, player.seat, Correction(), round_, []) for player in game.players]
    seats[seat] = _facts_of(game, seat, facts, round_, _chips(facts.pot))
    for known in seats:  # what was due for the next round only
        known.counters = {
            name: n for name, n in known.counters.items() if not game.content.counters[name].quiet
        }
    seats[seat] = amend.with_aside(game, seats[seat], ())
    card = facts.card or (game.rules.card.id if round_ == game.round else None) if facts.pot else None
    first = (game.first + round_ - game.round) % len(seats)
    # After a jump we cannot know which cards are gone, and too few only means fewer refusals.
    seen = game.cards_seen[: max(0, min(round_, game.round + 1) - 1)]
    position = Position(seats, round_, "brewing" if facts.pot else "reveal", game.options, None, seen, first)
    position.card = None if card in ("", NO_CARD) else card
    position.start_player = first if facts.start_player is None else facts.start_player
    if facts.pot:
        _count_rats(follower, seat, facts, position)
    heard.assumed = [each for each in heard.assumed if each.round < round_ or lots.is_of_set_up(each)]
    if "patient" in game.content.lots:
        heard.assumed = [each for each in heard.assumed if each.about != "patient"]
        heard.assumed += [_no_patient(game, each) for each in followed_seats(game) if not seats[each].patient]
    heard.unsettle_from(round_)
    unreported = game.round + passed(game, "shopping")
    if unreported < round_:
        heard.assumed += [
            unreported_rounds(game, each, unreported, round_ - 1) for each in followed_seats(game)
        ]
    if facts.pot and card in (None, "") and game.options.fortune_cards:
        heard.assumed += [unknown_card(game, each, round_) for each in followed_seats(game)]
    for friend in heard.friends.values():
        friend.rounds = min(friend.rounds, round_ - 1)
    follower.game = amend.at_position(game, position)
    heard.seats, heard.card, heard.scored = [Told(round_) for _ in seats], None, []


def _no_patient(game: Game, seat: int) -> Assumed:
    text = "you have no patient, until correct names one"
    return Assumed(seat, 1, "", False, "patient", text, FOR_GOOD, any_chip(game), most=2, about="patient")


def _count_rats(follower: Follower, seat: int, facts: Correction, position: Position) -> None:
    game = follower.game
    counted = position.round == game.round and reached(game, "brewing")
    rats = [player.rats for player in game.players] if counted else position.rats_due()
    if "rats" in facts.belongings:
        rats[seat] = facts.belongings["rats"]
    elif not counted:
        taken = f"I took {plural(rats[seat], 'rat')} from the scores. Give rats if that is wrong."
        follower.remark(seat, taken)
    for known, count in zip(position.seats, rats, strict=True):
        known.rats = count


def _with_extra_white(chips: list[Chip], old_round: int, new_round: int) -> list[Chip]:
    if old_round < EXTRA_WHITE_ROUND <= new_round:
        return [*chips, WHITE1]
    if new_round < EXTRA_WHITE_ROUND <= old_round and WHITE1 in chips:
        return _without(chips, [WHITE1])
    return chips


def _change_this_moment(follower: Follower, seat: int, facts: Correction) -> None:
    game = follower.game
    if facts.card is not None and not before_card(game):
        card = CARDLESS if facts.card == NO_CARD else game.content.cards[facts.card]
        if any([each.id and not each.lasts for each in (game.rules.card, card)]):
            follower.remark(seat, _CARD_NOT_REPLAYED)
        amend.swap_card(game, card)
        heard = follower.heard
        heard.assumed = [each for each in heard.assumed if (each.fact, each.round) != ("card", game.round)]
    old = View(game, seat).brew()
    _set_chips(game, seat, facts)
    is_slip = facts.pot and facts.scoring_space is None and facts.card is None and not facts.options
    if is_slip and (further := _keep_spaces(game, seat, old)):
        follower.notice(seat, f"I kept the {plural(further, 'extra space')} that your earlier chips had.")
    if facts.start_player is not None:
        amend.set_start_player(game, facts.start_player)


def _keep_spaces(game: Game, seat: int, old: Brew) -> int:
    """In a pot laid afresh, the chips before the first changed one lie where choices had put them. Returns the gain."""
    brew = game.player(seat).brew
    same = len([n for n in range(len(old.pot)) if old.pot[: n + 1] == brew.pot[: n + 1]])
    if further := max(0, old.spaces[same - 1] - brew.spaces[same - 1]) if same else 0:
        amend.set_scoring_space(game, seat, min(brew.space() + further, SPOON))
        brew.start, brew.spaces = old.start, [*old.spaces[:same], *brew.spaces[same:]]
    return further


def _set_chips(game: Game, seat: int, facts: Correction) -> None:
    lays = facts.pot is not None or facts.bowl is not None
    if lays and passed(game, "brewing"):
        raise Refused(
            "This round's pot has been scored. Give undo together with pot, to go back to before that; "
            "or give round with pot, to brew again and keep the rewards."
        )
    rules_changed = facts.card is not None or "books" in facts.options
    if View(game, seat).phase == "brewing" and (rules_changed or lays):
        for other in followed_seats(game) if rules_changed else [seat]:
            _lay_again(game, other, facts if other == seat else Correction())
        return
    if facts.bowl:
        raise Refused("Brewing has not begun, so the bowl is empty. Give pot as well.")
    if facts.names_all_chips() or facts.aside is not None or facts.add or facts.remove:
        _set_bag(game, seat, facts)
    if facts.scoring_space is not None:
        if not reached(game, "brewing"):
            raise Refused(
                "Brewing has not begun, so there is no scoring space yet. Give pot as well, or droplet."
            )
        amend.set_scoring_space(game, seat, facts.scoring_space)


def _lay_again(game: Game, seat: int, facts: Correction) -> None:
    view = View(game, seat)
    old = view.brew()
    if facts.pot is None and facts.bowl is None:
        facts = replace(facts, bowl=[chip.name for chip in old.bowl])
    own = _facts_of(game, seat, facts, game.round, old.pot if facts.pot is None else _chips(facts.pot))
    stays = facts.aside is None and (facts.pot is None or amend.places_aside(game))
    own = amend.with_aside(game, own, old.aside if stays else ())
    own.held = {pile: chips for pile, chips in view.held.items() if facts.pot is None or old.drawn}
    if facts.bag is not None:
        own.owned = [*cast(list[Chip], own.owned), *(old.aside if stays else ()), *old.all_held()]
    own.rats, own.stopped = view.rats, facts.pot is None and not old.is_brewing()
    amend.lay_pot(game, seat, own)


def _set_bag(game: Game, seat: int, facts: Correction) -> None:
    brew = View(game, seat).brew()
    if facts.aside is not None and brew.steps and not brew.is_brewing():
        raise Refused("Answer the open choice before you change the chips set aside.")
    out = [*brew.placed(), *brew.all_held(), *(brew.aside if facts.aside is None else ())]
    left = _without(_owned(game, seat, facts, game.round, out), out)
    amend.set_bag(game, seat, left, None if facts.aside is None else _chips(facts.aside))


def _without(chips: list[Chip], out: list[Chip]) -> list[Chip]:
    if missing := Counter(out) - Counter(chips):
        names = ", ".join([chip.name for chip in missing.elements()])
        raise Refused(
            f"Your chips must include those removed, and those in and beside the pot. Missing: {names}."
        )
    return list((Counter(chips) - Counter(out)).elements())
