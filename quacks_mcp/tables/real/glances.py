"""What a glance around the table tells of friends and the supply."""

from quacks_engine import Game, View, amend, chip_named
from quacks_engine.formats.position import starting_chips
from quacks_engine.text.amounts import plural
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.assumptions import Assumed
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.real.lots import is_of_set_up
from quacks_mcp.tables.real.moment import passed, reached
from quacks_mcp.tables.real.needs import need_of
from quacks_mcp.tables.real.told import Told

SEEN = ("rival_spaces", "rival_bought", "shopped_in", "rival_chips", "rival_facts", "sold_out")


def _view(game: Game, name: str) -> View:
    return View(game, [player.name for player in game.players].index(name))


def _friend(game: Game, name: str, what: str) -> int:
    view = _view(game, name)
    if view.followed:
        raise Refused(f"{name} is followed chip by chip, so their {what} known. correct changes that.")
    return view.seat


def see(game: Game, heard: Heard, told: Told) -> None:
    """Facts that only sharpen advice."""
    last_shop = game.round if passed(game, "brewing") else game.round - 1
    for name, space in told.rival_spaces.items():
        amend.set_end(game, _friend(game, name, "space is"), space)
        heard.assumed = [each for each in heard.assumed if each.fact != "rival_spaces"]
    for name, chips in told.rival_chips.items():
        seat, gone, listed = _friend(game, name, "chips are"), amend.sold_out(game), [*map(chip_named, chips)]
        is_all = any([chip.white for chip in listed])
        amend.set_bag(game, seat, listed if is_all else starting_chips(game.round) + listed)
        amend.recount_supply(game, gone)
        heard.friends[seat].shopped = list(range(1, last_shop + 1))
    for name, chips in told.rival_bought.items():
        seat = _friend(game, name, "chips are")
        friend, shop = heard.friends[seat], told.shopped_in or last_shop
        for chip in map(chip_named, chips):
            drawn = [place for place, round_ in enumerate(friend.passed) if round_ > shop]
            if chip in game.rules.receivers and drawn:  # it was counted when it came out of the bag
                friend.passed = friend.passed[: drawn[0]] + friend.passed[drawn[0] + 1 :]
            else:
                amend.give_friend(game, seat, chip)
        friend.shopped = sorted({*friend.shopped, shop})
    for name, facts in told.rival_facts.items():
        seat = _friend(game, name, "counts are")
        for fact, value in facts.items():
            if fact == "patient":
                amend.adopt(game, seat, game.content.effects[value])
            else:
                amend.set_counter(game, seat, fact, value)
        heard.friends[seat].known = sorted({*heard.friends[seat].known, *facts})
    amend.sell_out(game, [chip_named(name) for name in told.sold_out])
    if any([told.gives(fact) for fact in SEEN]):
        amend.carry_on(game)


def take_scores(game: Game, heard: Heard, scores: dict[str, int]) -> None:
    friends = {view.seat: scores[name] for name in scores if not (view := _view(game, name)).followed}
    changed = any([game.players[seat].score != score for seat, score in friends.items()])
    heard.note_own_score(game)
    for seat, score in friends.items():
        amend.set_belongings(game, seat, {"score": score})
        heard.note_score(game, seat)
    if changed:
        amend.carry_on(game)
    if game.over and not heard.unscored(game):
        heard.assumed = [each for each in heard.assumed if each.fact != "scores"]


def take_own_score(game: Game, heard: Heard, seat: int, scores: dict[str, int]) -> str:
    """As a round opens, the score track overrules a count that rests on guesses. Says so if it did."""
    view = View(game, seat)
    told, guesses = (
        scores.get(view.name, view.score),
        [each for each in heard.assumed_for(seat) if not is_of_set_up(each)],
    )
    may_be_older = game.rules.card.may_score(game.options.test_tubes)
    if told == view.score or not guesses or may_be_older or reached(game, "brewing"):
        return ""
    line = f"I take your score to be {told}, not the {view.score} that I had counted."
    amend.set_belongings(game, seat, {"score": told})
    amend.carry_on(game)
    return line


def disagreements(game: Game, scores: dict[str, int]) -> list[str]:
    return [
        f"{name} has {plural(view.score, 'point')} by my count, not {score}. "
        "If the table is right, use correct with scores."
        for name, score in scores.items()
        if (view := _view(game, name)).followed and view.score != score
    ]


def end_without(game: Game, heard: Heard, seat: int, skips: list[str]) -> None:
    """Let the game end although what would name its winner was skipped."""
    need = need_of(game, heard, seat)
    if need is None or need.facts[0] not in skips:
        return
    names = " and ".join([game.players[other].name for other in need.about])
    text = f"{names} lost the tie, so the winner is a guess"
    if need.facts == ["scores"]:
        text = f"the final scores of {names} are estimates, so the winner is a guess"
        for other, estimate in heard.estimates(game).items():
            amend.set_belongings(game, other, {"score": estimate.score})
            heard.friends[other].rounds, heard.friends[other].fitted = game.round, None
        amend.carry_on(game)
    heard.assumed += [Assumed(each.seat, game.round, need.facts[0], True, "end", text) for each in game.order]
