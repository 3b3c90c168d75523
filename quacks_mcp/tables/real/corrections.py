"""Setting facts outright at a real table."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from quacks_engine import CARDS, CHIPS, Chip, Game, Options, Position, SeatFacts, Space, load, save
from quacks_engine.books import books_for
from quacks_engine.chips import WHITE1, by_chip, to_counts
from quacks_engine.effect import NO_CARD as CARDLESS
from quacks_engine.formats.position import check_belongings, move_pot, starting_chips
from quacks_engine.phases import EXTRA_WHITE_ROUND, PHASE_NUMBERS
from quacks_engine.player import Player
from quacks_engine.steps.brewing import Permit
from quacks_engine.text.words import list_chips, plural
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.heard import NO_CARD, SeatHeard
from quacks_mcp.tables.real.table import RealTable, Report

_BREWING = PHASE_NUMBERS["brewing"]
_CARD_NOT_REPLAYED = (
    "What a card gives at once (chips, rats, points, rubies) was neither taken back nor given. "
    "Set those too, or undo to before the card and report it again."
)


@dataclass
class Correction:
    """The facts to set. `options` holds arguments of `Options`; `belongings`, rubies, droplet and the like."""

    round: int | None = None
    card: str | None = None
    start_player: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    scores: dict[int, int] = field(default_factory=dict)
    sold_out: list[Chip] | None = None
    belongings: dict[str, int] = field(default_factory=dict)
    flask: bool | None = None
    bag: list[Chip] | None = None
    owned: list[Chip] | None = None
    bought: list[Chip] | None = None
    add: list[Chip] = field(default_factory=list)
    remove: list[Chip] = field(default_factory=list)
    pot: list[Chip] | None = None
    aside: list[Chip] | None = None
    scoring_space: Space | None = None


def correct(table: RealTable, seat: int, facts: Correction) -> None:
    if [facts.bag, facts.owned, facts.bought].count(None) < 2:
        raise Refused(
            "Give only one of bag (what is left), owned (every chip) and bought (gained since the start)."
        )
    sold_out = facts.sold_out if facts.sold_out is not None else _sold_out(table.game)
    if facts.options:
        table.replace_game(_with_options(table.game, facts.options))
    game = table.game
    stone, before = game.players[seat].rat_stone(), _everything(game.players[seat])
    _set_belongings(game, seat, facts)
    ahead = Report()
    if facts.round is not None or (facts.pot and game.phase < _BREWING):
        _start_round(table, seat, facts)
        if not facts.pot:  # the round is yet to be played, so these act as when reported
            ahead = Report(SeatHeard(rats=facts.belongings.get("rats")), facts.card)
    else:
        if facts.card is not None and game.steps:
            ahead.card = facts.card
        elif facts.card is not None:
            if any(
                [card.id and not card.lasts for card in (game.rules.card, CARDS.get(facts.card, CARDLESS))]
            ):
                table.remark(seat, _CARD_NOT_REPLAYED)
            _swap_card(game, facts.card)
        _set_chips(game, seat, facts, stone)
        if facts.start_player is not None:
            _set_start_player(game, facts.start_player)
    game = table.game
    game.cards_seen = tuple([card for card in game.cards_seen if card != ahead.card])
    _recount_supply(game, sold_out)
    ahead.scores = {other: score for other, score in facts.scores.items() if not game.players[other].followed}
    after = _everything(game.players[seat])
    for verb, chips in (("Added", after - before), ("Removed", before - after)):
        if chips:
            table.remark(seat, f"{verb}: {list_chips(sorted(chips.elements()))}.")
    table.note_edit()
    table.report(seat, ahead)


def _everything(player: Player) -> Counter[Chip]:
    return Counter(by_chip(player.brew.owned())) + Counter(player.brew.kept)


def _with_options(game: Game, changes: dict[str, Any]) -> Game:
    options = Options(**game.options.to_data() | changes)
    if not options.sets:
        raise Refused("Name the books that lie on the table, such as 2 or 'green:2 red:4'.")
    books = [book.id for book in books_for(options.sets, len(game.players))]
    changed = load(save(game) | {"options": options.to_data(), "books": books})
    if not options.fortune_cards:
        changed.steps.clear()
    for player in changed.players:
        brew = player.brew
        if not any([book.sets_aside() for book in changed.rules.books.values()]):
            for chip in brew.aside + brew.kept:
                brew.add(chip)
            if brew.aside and not brew.is_brewing():
                brew.steps.clear()  # the choices about those chips
            brew.aside = brew.kept = ()
        player.tubes = player.tubes if options.test_tubes else 0
    return changed


def _set_belongings(game: Game, seat: int, facts: Correction) -> None:
    player = game.players[seat]
    for other, score in facts.scores.items():
        game.players[other].score, game.players[other].brew.points = score, 0
    for name, value in facts.belongings.items():
        setattr(player, name, value)
    if "rubies" in facts.belongings:
        player.brew.rubies = 0
    if facts.flask is not None:
        player.brew.flask = facts.flask
    if "coins" in facts.belongings and not any([step.kind == "buy" for step in player.steps]):
        raise Refused(
            "Coins can be set only while you are buying. To add a chip that you bought, set owned or bag."
        )
    check_belongings(player)


def _owned(player: Player, facts: Correction, round_: int, pot: list[Chip]) -> list[Chip]:
    """The bag and the pot together, as corrected."""
    brew = player.brew
    if facts.bag is not None:
        return _without(facts.bag + facts.add, facts.remove) + pot
    if facts.owned is not None:
        everything = facts.owned
    elif facts.bought is not None:
        everything = starting_chips(round_) + facts.bought
    else:
        everything = list(_everything(player).elements())
        if player.followed:
            everything = _with_extra_white(everything, player.supply.round, round_)
    kept = list(brew.kept) if facts.aside is None else facts.aside
    return _without(everything + facts.add, kept + facts.remove)


def _facts_of(player: Player, facts: Correction, round_: int, pot: list[Chip]) -> SeatFacts:
    brew = player.brew
    return SeatFacts(
        player.name,
        player.followed,
        pot,
        owned=_owned(player, facts, round_, pot),
        kept=brew.kept if facts.aside is None else facts.aside,
        scoring_space=facts.scoring_space.index if facts.scoring_space else None,
        score=player.score + brew.points,
        rubies=player.rubies + brew.rubies,
        droplet=player.droplet,
        tubes=player.tubes,
        flask=brew.flask,
    )


def _start_round(table: RealTable, seat: int, facts: Correction) -> None:
    """Go to the start of a round, or, given a pot, into its brewing."""
    game = table.game
    round_ = game.round if facts.round is None else facts.round
    seats = [_facts_of(player, Correction(), round_, []) for player in game.players]
    seats[seat] = _facts_of(game.players[seat], facts, round_, facts.pot or [])
    same_round = round_ == game.round
    card = facts.card or (game.rules.card.id if same_round else None) if facts.pot else None
    first = (
        (game.first + round_ - game.round) % len(seats) if facts.start_player is None else facts.start_player
    )
    # After a jump we cannot know which cards are gone, and too few only means fewer refusals.
    seen = game.cards_seen[: max(0, min(round_, game.round + 1) - 1)]
    position = Position(seats, round_, "brewing" if facts.pot else "reveal", game.options, None, seen, first)
    position.card = None if card in ("", NO_CARD) else card
    if facts.pot:
        counted = same_round and game.phase >= _BREWING
        rats = [player.rats for player in game.players] if counted else position.rats_due()
        if "rats" in facts.belongings:
            rats[seat] = facts.belongings["rats"]
        elif not counted:
            table.remark(
                seat, f"I took {plural(rats[seat], 'rat')} from the scores. Give rats if that is wrong."
            )
        for known, count in zip(seats, rats, strict=True):
            known.rats = count
    fresh = position.arrange()
    for player, old in zip(fresh.players, game.players, strict=True):
        player.explosions = old.explosions
    table.replace_game(fresh)
    table.heard.seats = [SeatHeard() for _ in seats]
    table.heard.card, table.heard.scored = None, []
    for place in table.seats:
        place.moved_at, place.card_told = (round_, 0), 0


def _with_extra_white(chips: list[Chip], old_round: int, new_round: int) -> list[Chip]:
    if old_round < EXTRA_WHITE_ROUND <= new_round:
        return [*chips, WHITE1]
    if new_round < EXTRA_WHITE_ROUND <= old_round and WHITE1 in chips:
        return _without(chips, [WHITE1])
    return chips


def _swap_card(game: Game, card: str) -> None:
    """Only what lasts is changed: whatever either card gave at once has to be set by hand."""
    seen = [other for other in game.cards_seen if other not in (game.rules.card.id, card)]
    old = game.rules.card
    game.cards_seen = (*seen, card) if card != NO_CARD else tuple(seen)
    game.set_card(CARDLESS if card == NO_CARD else CARDS[card])
    for player in game.players:
        player.steps = [step for step in player.steps if step.source is not old]
        player.brew.steps = [step for step in player.brew.steps if step.source is not old]
        if len(player.brew.steps) <= 1:
            player.brew.shown = ()


def _set_chips(game: Game, seat: int, facts: Correction, old_stone: int) -> None:
    player = game.players[seat]
    if facts.pot is not None and game.phase > _BREWING:
        raise Refused(
            "This round's pot has been scored. Give undo together with pot, to go back to before that; "
            "or give round with pot, to brew again and keep the rewards."
        )
    rules_changed = facts.card is not None or "books" in facts.options
    if game.phase == _BREWING and (rules_changed or facts.pot is not None):
        for other in game.order if rules_changed else [player]:
            _lay_again(game, other.seat, facts if other is player else Correction())
        return
    _set_bag(game, seat, facts)
    if game.phase >= _BREWING and facts.scoring_space is not None:
        move_pot(player.brew, facts.scoring_space.index)
    elif game.phase == _BREWING and player.rat_stone() != old_stone:
        move_pot(player.brew, player.brew.space() + player.rat_stone() - old_stone, check=False)
    elif facts.scoring_space is not None:
        raise Refused(
            "Brewing has not begun, so there is no scoring space yet. Give pot as well, or droplet."
        )


def _lay_again(game: Game, seat: int, facts: Correction) -> None:
    """Lay one seat's pot out afresh, under the rules as they now are."""
    player = game.players[seat]
    old = player.brew
    pot = facts.pot if facts.pot is not None else [*old.aside, *old.pot]
    own = _facts_of(player, facts, game.round, pot)
    own.rats, own.stopped = player.rats, facts.pot is None and not old.is_brewing()
    others = [SeatFacts(other.name, False, owned=()) for other in game.players]
    others[seat] = own
    laid = (
        Position(others, game.round, "brewing", game.options, game.rules.card.id or None)
        .arrange()
        .players[seat]
    )
    player.brew, player.score, player.rubies, player.stir = laid.brew, laid.score, laid.rubies, None
    player.brew.events = game.events


def _set_bag(game: Game, seat: int, facts: Correction) -> None:
    if [facts.bag, facts.owned, facts.bought, facts.aside].count(None) == 4 and not facts.add + facts.remove:
        return
    brew = game.players[seat].brew
    if facts.aside is not None and brew.steps and not brew.is_brewing():
        raise Refused("Answer the open choice before you change the chips set aside.")
    out = [*brew.pot, *(brew.aside if facts.aside is None else ())]
    left = _without(_owned(game.players[seat], facts, game.round, out), out)
    brew.bag, brew.size = to_counts(left), len(left)
    brew.shown = tuple((Counter(brew.shown) & Counter(left)).elements())
    if facts.aside is not None:
        brew.aside, brew.kept = (), tuple(sorted(facts.aside))
    if brew.steps and isinstance(brew.steps[-1], Permit) and not brew.shown:
        brew.steps.pop()  # the chip that it asks about is gone


def _set_start_player(game: Game, first: int) -> None:
    if game.entered not in (0, len(game.order)):
        raise Refused("The start player can be changed while brewing, or before the card is turned.")
    game.seat_from(first)


def _counted_supply(game: Game) -> list[int]:
    counts = [chip.in_box for chip in CHIPS]
    for player in game.players:
        for chip in _everything(player).elements():
            counts[chip.index] -= 1
    return counts


def _sold_out(game: Game) -> list[Chip]:
    counted = _counted_supply(game)
    return [chip for chip in CHIPS if game.supply.counts[chip.index] <= 0 < counted[chip.index]]


def _recount_supply(game: Game, sold_out: list[Chip]) -> None:
    game.supply.counts = _counted_supply(game)
    for chip in CHIPS:
        if game.supply.counts[chip.index] < 0 and not game.supply.unlimited:
            raise Refused(f"The box holds only {chip.in_box} {chip.name}, friends' starting bags included.")
    for chip in sold_out:
        game.supply.counts[chip.index] = 0


def _without(chips: list[Chip], out: list[Chip]) -> list[Chip]:
    if missing := Counter(out) - Counter(chips):
        names = ", ".join([chip.name for chip in missing.elements()])
        raise Refused(
            f"Your chips must include those removed, and those in and beside the pot. Missing: {names}."
        )
    return list((Counter(chips) - Counter(out)).elements())
