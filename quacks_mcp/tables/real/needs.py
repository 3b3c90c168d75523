"""What to ask next at a real table: of an assistant, and in plain words of a person."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from quacks_engine import Game, View
from quacks_engine.chips import BLACK
from quacks_engine.text.amounts import plural
from quacks_engine.text.words import title_of
from quacks_mcp.tables.real.answers import (
    BLACK_REWARD,
    FEWEST_POINTS,
    FEWEST_RUBIES,
    LOWEST_DRAW,
    RATS_DUE,
    asked_about,
    fact_wanted,
    is_furthest,
    is_offer,
    left_to_see,
    question_of,
    unknown_seats,
)
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.real.lots import candidates, fact_of, naming
from quacks_mcp.tables.real.moment import awaits_card, names_of
from quacks_mcp.tables.real.phrases import worded_answers
from quacks_mcp.tables.table import Need

_DIE = "die (1 point, 2 points, ruby, droplet or orange)"
_LOWEST = {
    FEWEST_RUBIES: "Do you have the fewest rubies (ties count)?",
    FEWEST_POINTS: "Do you have the fewest points (ties count)?",
    LOWEST_DRAW: "Everyone draws 5 chips. Is your sum the lowest (ties count)?",
}
_MOST_BUTTONS = 5


@dataclass
class TableNeed(Need):
    """`question` is for an assistant and `plain` for people. `about` holds the seats that it concerns."""

    plain: str = ""
    about: list[int] = field(default_factory=list)
    choices: list[tuple[str, dict[str, Any]]] = field(default_factory=list)  # a label, and what to report


def need_of(game: Game, heard: Heard, seat: int) -> TableNeed | None:
    """What the rules would next like to know from this seat."""
    if game.over:
        return _final_need(game, heard)
    unscored, view = heard.unscored(game), View(game, seat)
    if heard.unnamed:
        return _lots_need(game, heard.unnamed, view)
    tails = f"rat tails, without the {view.rats} extra" if view.rats else "rats"
    scores = f"scores for {names_of(game, unscored)} (or your own count of {tails})"
    if awaits_card(game):
        ask = "Which fortune card was turned?"
        give = f"With it, give {scores}." if game.round > 1 and unscored else "Give card."
        return TableNeed(["card"], f"{ask} {give}", plain=ask)
    if view.step == "peek":
        return _looking_need(view)
    if view.step == "roll":
        return TableNeed(["die"], f"Roll, and give {_DIE}.", plain="Roll the die. What does it show?")
    if view.step == "draw":
        left = plural([step.name for step in view.brew().steps].count("draw"), "more chip")
        return _asking("chips", f"Draw and place {left}.")
    if question_of(view) == RATS_DUE:
        plain = f"What are the scores of {names_of(game, unscored)}?"
        return TableNeed(["scores"], f"For the rats, give {scores}.", plain=plain, about=unscored)
    return _question_need(game, heard, view) if view.kind == "question" else None


def _asking(fact: str, plain: str, about: list[int] | None = None, form: str = "") -> TableNeed:
    return TableNeed([fact], f"{plain} Give {fact}{form}.", plain=plain, about=about or [])


def _lots_need(game: Game, pools: list[str], view: View) -> TableNeed:
    facts = list(dict.fromkeys([fact_of(game, pool) for pool in pools]))
    colours = " and ".join([pool for pool in pools if fact_of(game, pool) == "books"])
    plain = f"Which {' and '.join(facts)} were drawn?".replace("books", f"{colours} book")
    if pools == [game.rules.card.draws_lot]:
        plain = f"{game.rules.card.title}: which one is it?"
    choices = [
        (f"{each.title}: {each.text}", naming(game, pool, each))
        for pool in pools
        for each in candidates(game, pool)
    ]
    books = [each.id for pool in pools for each in candidates(game, pool) if each.kind == "book"]
    forms = {
        "witches": "witches (each by her metal and what she does, or an id such as gold2)",
        "patients": "patients (those on offer; or just choose yours)",
        "books": f"books (one of {', '.join(books)})",
    }
    ask = f"{plain} Give {'; '.join([forms[fact] for fact in facts])}. Or skip."
    return TableNeed(facts, ask, view.kind == "choice", plain, choices=choices)


def _looking_need(view: View) -> TableNeed:
    assert view.source is not None
    plain = f"{title_of(view.source)}: draw {plural(left_to_see(view), 'chip')} to look at"
    placed = " Or just choose the chip that you placed, or none." if is_offer(view) else ""
    return TableNeed(["offered"], f"{plain}, and give offered.{placed}", bool(placed), f"{plain}.")


def _question_need(game: Game, heard: Heard, view: View) -> TableNeed:
    assert view.source is not None
    fact, asks, about = fact_wanted(view), view.source.asks, unknown_seats(game, view)
    if fact == "lowest":
        return _asking(fact, f"{view.source.title}: {_LOWEST[asks.name]}")
    if fact == "neighbour_exploded":
        return _asking(fact, f"Did {game.players[view.seat - 1].name} explode?", about)
    if fact == "exploded":
        names = [game.players[seat].name for seat in about]
        need = _asking(
            fact, f"Did {' or '.join(names)} explode?", about, " (names, or none), and die if you know it"
        )
        sets = [[*some] for count in range(len(names) + 1) for some in combinations(names, count)]
        need.choices = [(" and ".join(each) or "No", {fact: each or ["none"]}) for each in sets]
        return need
    if fact == "answer":
        words = asks.answers or (["no", "yes"] if asks.most == 1 else [*map(str, range(asks.most + 1))])
        title, (plain, labels) = title_of(view.source), worded_answers(asks)
        need = _asking(fact, f"{title}: {_by_name(game, view.seat, asks.words)}", about)
        need.plain = f"{title}: {_by_name(game, view.seat, plain)}"
        need.choices = [
            (label.replace("_", " ").capitalize(), {fact: word})
            for label, word in zip(labels or words, words[:_MOST_BUTTONS], strict=False)
        ]
        return need
    return _evaluation_need(game, heard, view)


def _by_name(game: Game, seat: int, words: str) -> str:
    for side, other in (("right", seat - 1), ("left", (seat + 1) % len(game.players))):
        words = words.replace(f"the player on your {side}", game.players[other].name)
    return words


def _evaluation_need(game: Game, heard: Heard, view: View) -> TableNeed:
    """The die and the neighbours' black chips are asked together, to save a message."""
    black = view.books[BLACK].asks
    about = [each.seat for each in asked_about(game, view.seat, black) if not each.followed]
    blacks = f"Give neighbour_blacks: the black chips in the pot of {names_of(game, about)}."
    if fact_wanted(view) == "neighbour_blacks":
        plain = f"How many black chips are in the pot of {names_of(game, about)}?"
        return TableNeed(["neighbour_blacks"], blacks, plain=plain, about=about)
    plain = "Is yours the furthest unexploded pot (ties count)? If so roll"
    die = f"{plain}, and give {_DIE}; if not, die none."
    if is_furthest(game, view.seat):
        plain = "Yours is the furthest unexploded pot, so roll"
        die = f"{plain}, and give {_DIE}."
    follows = black.reads or (black.name == BLACK_REWARD and view.brew().count(BLACK))
    if about and follows and heard.seats[view.seat].neighbour_blacks is None:
        return TableNeed(
            ["die", "neighbour_blacks"], f"{die} {blacks}", plain=f"{plain} the die.", about=about
        )
    return TableNeed(["die"], die, plain=f"{plain} the die.")


def _final_need(game: Game, heard: Heard) -> TableNeed | None:
    skipped = [each.fact for each in heard.assumed]
    if missing := heard.unscored(game):
        scores = f"the final scores of {names_of(game, missing)}, coins and rubies included"
        need = TableNeed(["scores"], f"Give {scores}.", plain=f"What are {scores}?", about=missing)
        return None if "scores" in skipped else need
    views = [View(game, player.seat) for player in game.players]
    tied = [view for view in views if view.score == max([other.score for other in views])]
    unplaced = [view.seat for view in tied if not view.followed and not view.brew().position]
    if len(tied) == 1 or not unplaced or "rival_spaces" in skipped:
        return None
    rule, names = "A tie goes to the further space in round 9.", names_of(game, unplaced)
    ask = f"{rule} Give rival_spaces for {names}."
    return TableNeed(["rival_spaces"], ask, plain=f"{rule} Where did {names} end?", about=unplaced)
