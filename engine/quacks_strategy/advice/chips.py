"""What a chip would do for this seat, in figures that a player can count."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, cast

from quacks_engine import Chip, View
from quacks_engine.books.black import BlackReward, BlacksOnTheLeft
from quacks_engine.books.blue import PumpkinSkull
from quacks_engine.books.red import PumpkinToadstool
from quacks_engine.chips import BLUE, ORANGE, WHITE1, WHITES, to_counts
from quacks_engine.effect import Book
from quacks_engine.phases import EXTRA_WHITE_ROUND, PHASE_NUMBERS
from quacks_engine.round_rules import RoundRules
from quacks_engine.steps.questions import neighbours
from quacks_engine.steps.seat import DIE, DIE_FACES
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import listed, plural
from quacks_engine.track import rats_due
from quacks_engine.view import PlayerView
from quacks_strategy.advice.draw_odds import Whites, black_wins, chips_drawn, comes_up
from quacks_strategy.advice.trials import Bag, Use, bag_of, drawn_by_actions, use_of

_NOTICEABLE: Final = 0.05  # a draw
_AS_PRINTED: Final = 0.15  # spaces
_MOSTLY: Final = 0.55
_DENIED: Final = 0.03
_COUNT_ORANGES: Final = (PumpkinToadstool, PumpkinSkull)
_NAMES: Final = {
    "points": ("a point", "points"),
    "rubies": ("a ruby", "rubies"),
    "steps": ("a droplet step", "droplet steps"),
    "rolls": ("a roll of the die", "rolls of the die"),
    "coins": ("a coin to spend", "coins to spend"),
    "chips": ("a new chip", "new chips"),
    "starters": ("a starter", "starters"),
    "essence": ("an essence", "essence"),
    "covers": ("cover for an explosion", "covers"),
}


def brews_left(view: View) -> int:
    return LAST_ROUND - view.round + (PHASE_NUMBERS[view.phase] < PHASE_NUMBERS["brewing"])


def _owned(player: PlayerView) -> list[Chip]:
    return [chip for chip, count in player.owned.items() for _ in range(count)]


def _without(chips: list[Chip], given: Sequence[Chip]) -> list[Chip]:
    for chip in given:
        chips.remove(chip)
    return chips


def _whites(view: View, chips: Sequence[Chip], round_: int) -> Whites:
    extra = [WHITE1] * (view.round < EXTRA_WHITE_ROUND <= round_)
    return tuple([[*chips, *extra].count(white) for white in WHITES])


def _next_bag(view: View, given: Sequence[Chip]) -> Bag:
    """As it will be in the next brew."""
    chips = _without(_owned(view), given)
    chips += [WHITE1] * (view.round < EXTRA_WHITE_ROUND == LAST_ROUND + 1 - brews_left(view))
    rats = rats_due(view.score, max(view.score, view.score - view.lead))
    return bag_of(cast("RoundRules", view.brew().rules), to_counts(chips), view.droplet, rats)


def share_of_rounds(view: View, rounds: Sequence[int]) -> float:
    """In how many of these rounds a coloured chip comes up."""
    chips = _owned(view)
    exact = sum([comes_up(_whites(view, chips, round_)) for round_ in rounds]) / len(rounds)
    return min(exact + max(drawn_by_actions(_next_bag(view, ())), 0.0), 1.0)


def how_often(view: View, chips: Sequence[Chip]) -> list[str]:
    """One fact, for those that stay in the bag."""
    staying = [chip for chip in chips if not chip.white and not view.books[chip.colour].takes_gains]
    rounds = brews_left(view)
    if not staying or not rounds:
        return []
    share = share_of_rounds(view, range(LAST_ROUND + 1 - rounds, LAST_ROUND + 1))
    who = "each" if len(chips) > 1 else "it"
    if rounds == 1:
        return [f"{who} has about a {5 * round(20 * share)}% chance to come up in the last brew"]
    return [f"{who} comes up in about {round(share * rounds)} of the {rounds} brews left"]


def what_it_does(view: View, chip: Chip, given: Sequence[Chip] = ()) -> str:
    """As one more chip in the bag, once those `given` have left it."""
    book = view.books[chip.colour]
    if isinstance(book.asks, BlacksOnTheLeft):
        left = view.rivals[0].name
        return f"{chip.name} goes to {left}, for a droplet step now and a ruby whenever {left} draws it"
    if not brews_left(view):
        is_in_time = view.phase == "brewing" and view.brew().is_brewing()
        return (
            f"{chip.name} could still come up in this brew"
            if is_in_time
            else f"no brew is left for {chip.name}"
        )
    use = use_of(_next_bag(view, given), chip)
    is_new = "essence" in view.counters and not any([other.colour == chip.colour for other in view.owned])
    name, rewards = f"{chip.name}{', a new colour for essence,' * is_new}", _rewards(use)
    moves = f"{name} adds {_spaces(use.spaces, chip)} a draw"
    goes_without_saying = chip.value == 1 and abs(use.spaces - 1) < _AS_PRINTED
    if not rewards and use.rubies <= -_MOSTLY / 2:
        return f"{moves}, if you pay a ruby"
    if rewards:
        moves = f"{name} brings {rewards}" if goes_without_saying else f"{moves}, with {rewards}"
    also = name if goes_without_saying and not rewards else f"{moves}, and"
    owned = 1 + len([other for other in _without(_owned(view), given) if other.colour == chip.colour])
    if book.question:
        return f"{also} {_race(view, chip, owned)}"
    counting = [each.colour for each in view.books.values() if isinstance(each, _COUNT_ORANGES)]
    counting = [colour for colour in counting if any([other.colour == colour for other in view.owned])]
    if chip.colour == ORANGE and counting:
        return f"{also} makes {plural(owned, ORANGE)} for {listed(counting)} to count"
    if book.draws_more and chip.colour == BLUE:
        return f"{moves}, and shows you {plural(chip.value, 'chip')} at no risk"
    is_idle = not rewards and use.spaces < chip.value + _NOTICEABLE and chip.colour != ORANGE
    return f"{moves}, {_idle_action(book)}" if is_idle else moves


def _idle_action(book: Book) -> str:
    """For a chip whose action brought nothing to count."""
    if book.sets_aside():
        return "placed after brewing or kept for a later round"
    if "covers" in book.hooks:
        return "and seldom covers an explosion"
    return f"and with this bag seldom {'does more' if book.acts_when_drawn else 'earns anything'}"


def _spaces(spaces: float, chip: Chip) -> str:
    """Less than its value only means that it gets in other chips' way or fills the pot, which nobody would count."""
    tenths = round(max(spaces, float(chip.value)), 1)
    told = plural(int(tenths), "space") if tenths.is_integer() else f"{tenths} spaces"
    return told if abs(spaces - round(spaces)) < 1e-9 else f"about {told}"


def _rewards(use: Use) -> str:
    amounts = {name: amount for name, amount in use._asdict().items() if name in _NAMES}
    gains = [_amount(amount, *_NAMES[name]) for name, amount in amounts.items() if amount >= _NOTICEABLE]
    if not gains:
        return ""
    told = listed(gains)
    if use.traded >= _MOSTLY:
        return f"{told} when you trade it in"
    return told + (", if you pay a ruby" if use.rubies <= -_NOTICEABLE else "")


def _amount(amount: float, one: str, many: str) -> str:
    if abs(amount - 1) < 0.05:
        return one
    return f"about {amount:.1f} {many}" if amount > _MOSTLY else f"{one} about 1 time in {round(1 / amount)}"


def _race(view: View, chip: Chip, owned: int) -> str:
    """For a colour that is paid by comparing pots."""
    from quacks_strategy.rivals.stand_in import seated  # late, since it loads numpy

    table = [PlayerView(player) for player in seated(view.game(), view.seat)]
    counts = [player.owns(chip) for player in table]
    if not isinstance(view.books[chip.colour].asks, BlackReward):
        known = all([player.followed for player in table])
        return (
            f"gives you {owned} of {'the' if known else 'about'} {sum(counts) + 1} on the table, "
            "where the furthest earns a droplet step and the next a ruby"
        )
    round_ = LAST_ROUND + 1 - brews_left(view)
    needs_one = len(table) > 2 or "black_ties_at_zero" not in view.settings.house_rules

    def chance(seat: int, mine: int, reward: int = 1) -> float:
        pots = [
            chips_drawn(_whites(view, _owned(table[at]), round_), mine if at == view.seat else counts[at])
            for at in [seat, *neighbours(seat, len(table))]
        ]
        return black_wins(pots[0], pots[1:], reward, needs_one=needs_one)

    before, after = chance(view.seat, owned - 1), chance(view.seat, owned)
    told = f"wins you the droplet step in {after:.0%} of rounds" + (f", not {before:.0%}" if before else "")
    friends = [at for at in neighbours(view.seat, len(table)) if not table[at].followed]
    told += f" (against {listed([counts[at] for at in friends])} next to you)" if friends else ""
    for reward, what in ((1, ""), (2, " ruby")):
        cuts = [
            (chance(at, owned - 1, reward), chance(at, owned, reward), at)
            for at in neighbours(view.seat, len(table))
        ]
        was, now, seat = max(cuts, key=lambda cut: cut[0] - cut[1])
        if was - now >= _DENIED:
            return f"{told}, and cuts {table[seat].name}'s{what} from {was:.0%} to {now:.0%}"
    return told


def rolling(rolls: int) -> str:
    faces = [DIE[face][0] for face in DIE_FACES]
    sixths = {
        "points": sum([face.points for face in faces]),
        "rubies": sum([face.rubies for face in faces]),
        "droplet steps": sum([face.droplet for face in faces]),
        "oranges": sum([len(face.chips) for face in faces]),
    }
    means = [f"{rolls * count / len(faces):.1f} {name}" for name, count in sixths.items()]
    return f"{plural(rolls, 'roll brings', 'rolls bring')} {listed(means)} on average"


def white_share(view: View, gained: Sequence[Chip] = (), given: Sequence[Chip] = ()) -> str:
    chips = _without(_owned(view), given) + [
        c for c in gained if c.white or not view.books[c.colour].takes_gains
    ]
    return f"{sum([chip.white > 0 for chip in chips]) / max(1, len(chips)):.0%}"


def exchanging(view: View, gained: Sequence[Chip], given: Sequence[Chip] = ()) -> list[str]:
    """A fact for each chip that comes or goes, and last how often they come up."""
    coloured = [chip for chip in gained if not chip.white]
    facts = [what_it_does(view, chip, given) for chip in dict.fromkeys(coloured)]
    if not brews_left(view):
        return facts
    facts += [
        f"the {chip.name} given up adds {_spaces(use_of(_next_bag(view, given), chip).spaces, chip)}"
        for chip in dict.fromkeys(given)
        if not chip.white
    ]
    if any([chip.white for chip in [*gained, *given]]):
        facts.append(f"whites go from {white_share(view)} to {white_share(view, gained, given)} of the bag")
    return facts + how_often(view, coloured)
