"""From the arguments of `report` and `correct` to facts. A refusal names every one that cannot be read."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from quacks_engine import Options, parse_space
from quacks_engine.content import content_of
from quacks_engine.options import read_expansions
from quacks_engine.shop import RUBY_PRICE
from quacks_engine.text.glossary import is_none
from quacks_engine.text.refusals import echo
from quacks_engine.text.spelling import fold
from quacks_engine.text.words import title_of
from quacks_engine.track import rats_due
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.answers import fact_for, unknown_seats
from quacks_mcp.tables.real.corrections import Correction
from quacks_mcp.tables.real.lots import FACT_OF_KIND
from quacks_mcp.tables.real.moment import before_card, has_brewed, reached
from quacks_mcp.tables.real.options import answers_fitting
from quacks_mcp.tables.real.phrases import (
    answers,
    around_flask,
    is_skip,
    is_stop,
    read_answer,
    read_die,
    read_spent,
)
from quacks_mcp.tables.real.reader import Reader
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.real.told import Told

SKIP = "skip"

_OPTIONS = ("books", "house_rules", "fortune_cards", "test_tubes", "expansions", "witches")
_LEADER = re.compile(
    r"\s*(?:the |der )?(?:lead(?:er|ing)?|highest|top|first|fuhrende[rn]?)(?: score| player)?\s*"
)
_LETS_ME = re.compile(r"(?i).*?\b(?:lets?|allow(?:s|ed)|gave|gives) me ([^,;]+?)(?:[,;]| and | so |$)(.*)")
_COUNTERS = ("pennies", "essence")  # short for their entries in `counters`
_CHIP_LISTS = ("bag", "owned", "bought", "add", "remove", "pot", "aside", "bowl", "sold_out")


def read_set_up(table: RealTable, seat: int, given: dict[str, Any]) -> Correction | None:
    """Take the witches, patients and books out of a report's facts. A card's visitor is left, as `visitor`."""
    reader = Reader(table, seat)
    named = {name: given[name] for name in FACT_OF_KIND.values() if name in given}
    named = {name: given.pop(name) for name, value in named.items() if not is_skip(value)}
    if len(named.get("witches", ())) == 1 and (card := _visited_by(reader, given, named["witches"][0])):
        given |= {"visitor": named.pop("witches")[0], "card": card}
    options = reader.read(named, {name: partial(reader.joined, name) for name in named})
    return Correction(options=options) if options else None


def _visited_by(reader: Reader, given: Mapping[str, Any], witch: str) -> str:
    """The round's card, if it brings a visitor. With none told, a second witch of one metal shows that it does."""
    game, round_ = reader.table.game, given.get("round", reader.view.round)
    card = next((each.id for each in game.content.cards.values() if each.draws_lot), "")
    if not is_skip(given.get("card", SKIP)):
        return card if reader.card(given["card"]) == card else ""
    facts = reader.table.heard.lacks(reader.seat, round_)
    lacks_card = "card" in facts or round_ > game.round or (round_ == game.round and before_card(game))
    if card and lacks_card and card not in game.cards_seen and (game.round > 1 or "round" in given):
        is_second = not {*game.options.witches} <= {*reader.joined("witches", [witch])}
        return card if is_second else ""
    return card if "visitor" in facts else ""


def read_report(table: RealTable, seat: int, given: Mapping[str, Any]) -> Told:
    reader = Reader(table, seat)
    skips = [name for name, value in given.items() if is_skip(value)]
    facts = {name: value for name, value in given.items() if name not in skips}
    skips = [name for name in skips if name != "chips" or reader.view.step == "draw"]
    for name in ("bought", "spent", "exploded"):  # beside other facts, an empty list is a model's filler
        if facts.get(name) == [] and len(facts.keys() - {"round"}) > 1 and name not in reader.needs:
            del facts[name]
    _sort_moves(facts, reader.view.kind == "brew")
    _sort_answer(facts, reader)
    _sort_choice(facts, reader)
    is_choice = "answer" in facts and "option" in facts and not _may_be_asked(facts, reader)
    further = [facts.pop("answer")] if is_choice else []
    reader.is_alone = len(facts.keys() - {"round"}) == 1
    if any([is_skip(score) for score in facts.get("scores", {}).values()]):
        skips.append("scores")
    _sort_leader(facts, reader)
    may_be_cheaper = any(["ruby_discount" in each.hooks for each in reader.view.drawn])
    readers: dict[str, Callable[[Any], Any]] = {
        "card": reader.card,
        "visitor": reader.visitor,
        "scores": reader.scores,
        "bought": reader.purchase,
        "chips": reader.brewed,
        "offered": reader.drawn,
        "option": lambda typed: [each for each in (typed, *further) if each.strip()],
        "answer": lambda typed: read_answer(typed, *reader.questions(facts)),
        "exploded": reader.exploded,
        "die": read_die,
        "spent": lambda typed: read_spent(typed, None if may_be_cheaper else RUBY_PRICE),
        "rival_spaces": reader.spaces,
        "rival_bought": lambda chips: reader.of_rivals("rival_bought", chips, reader.gained),
        "rival_chips": lambda chips: reader.of_rivals("rival_chips", chips, reader.gained),
        "rival_facts": lambda known: reader.by_name(known, reader.friend),
        "sold_out": reader.chips,
    }
    read = reader.read(facts, readers)
    told = Told(skips=skips, answers=read.pop("answer", {}), **read)
    if "exploded" in reader.needs and told.exploded is None and told.neighbour_exploded is not None:
        asked = [table.names[other] for other in unknown_seats(table.game, reader.view)]
        if len(asked) == 1:
            told.exploded = asked if told.neighbour_exploded else []
        else:  # it speaks of one neighbour only, so the rest is assumed
            told.skips.append("exploded")
    return told


def _sort_leader(facts: dict[str, Any], reader: Reader) -> None:
    """The score of "the leader" is nobody's in particular, and stands for the rats that it gives."""
    game, scores = reader.table.game, dict(facts.get("scores", {}))
    names = [fold(name) for name in reader.table.names]
    key = next((each for each in scores if _LEADER.fullmatch(fold(each)) and fold(each) not in names), None)
    if key is None:
        return
    if has_brewed(game, reader.seat) and not facts.keys() & {"card", "chips", "round"}:
        raise Refused("Who leads?\nGive the score by name, or with the next round's card or chips.")
    leader, facts["scores"] = scores.pop(key), scores
    if not is_skip(leader) and "rats" not in facts:
        facts |= {"leader": leader, "rats": rats_due(reader.view.score, leader)}


def _sort_moves(facts: dict[str, Any], is_brewing: bool) -> None:
    """A stop may come as the last of the chips, and it or the flask as an option."""
    option = facts.get("option", "")
    if is_brewing and (is_stop(option) or around_flask([option]) == ["", "", ""]):
        facts["chips"] = [*facts.get("chips", ()), facts.pop("option")]
    if facts.get("chips") and is_stop(facts["chips"][-1]):
        facts |= {"chips": facts["chips"][:-1], "then_stop": True}


def _sort_answer(facts: dict[str, Any], reader: Reader) -> None:
    """What a neighbour lets the speaker do answers the card's question, and is not the speaker's own choice."""
    allowed, game = _LETS_ME.fullmatch(facts.get("option", "")), reader.table.game
    if not allowed or "answer" in facts:
        return
    card = game.content.cards.get(reader.card(facts["card"])) if "card" in facts else game.rules.card
    skipped = [each.about for each in reader.table.assumed(reader.seat)]
    is_open = card and ("card" in facts or not reached(game, "brewing") or card.question in skipped)
    if "answer" in reader.needs or (card and is_open and card.question and fact_for(card.asks) == "answer"):
        facts |= {"answer": allowed[1], "option": allowed[2]}


def _may_be_asked(facts: dict[str, Any], reader: Reader) -> bool:
    """Whether any question could take an answer. If none does, one beside an option is a second option."""
    return "card" in facts or bool(reader.questions(facts)[0])


def _sort_choice(facts: dict[str, Any], reader: Reader) -> None:
    """An answer that fits the open choice is for that, and does not wait for a question that may come."""
    view, typed = reader.view, facts.get("answer")
    if not typed or facts.keys() - {"answer", "chips", "offered"} or view.kind != "choice":
        return
    if not answers_fitting([typed], view):
        return
    skipped = {each.about for each in reader.table.assumed(reader.seat)}
    for effect in reader.questions(facts)[0]:
        if effect.question in skipped and answers(typed, effect):
            raise Refused(
                f"{echo(typed)} could be for the open choice, or for {title_of(effect)}, which was skipped.\n"
                "Give it as option for the first, or with its round for the second."
            )
    facts["option"] = facts.pop("answer")


def read_correction(table: RealTable, seat: int, given: Mapping[str, Any]) -> Correction:
    given = {name: value for name, value in given.items() if value != SKIP}
    options = {name: given[name] for name in _OPTIONS if name in given}
    boxes = [name for name in options.get("expansions", table.game.options.expansions) if not is_none(name)]
    boxed, before = content_of(read_expansions(boxes)), Reader(table, seat)
    if "expansions" in options:  # those of a box that is put away go with it
        named = {name: getattr(table.game.options, name) for name in ("witches", "patients")}
        kept = {name: [each for each in ids if each in boxed.effects] for name, ids in named.items()}
        options = kept | options | {"expansions": boxes}
    elif "witches" in options:
        options["witches"] = before.joined("witches", options["witches"])
    options |= {"books": before.books(options["books"], boxed)} if "books" in options else {}
    table.note(seat, "readings", before.notes)
    reader = Reader(table, seat, Options(**table.game.options.to_data() | options).content)
    readers: dict[str, Callable[[Any], Any]] = dict.fromkeys(_CHIP_LISTS, reader.chips) | {
        "card": reader.card,
        "scores": reader.scores,
        "start_player": reader.seat_named,
        "scoring_space": lambda typed: parse_space(typed).index,
        "patient": reader.patient,
        "counters": reader.counters,
    }
    counters = given.pop("counters", {}) | {name: given.pop(name) for name in _COUNTERS if name in given}
    facts = {name: value for name, value in given.items() if name not in options}
    facts = reader.read(facts | ({"counters": counters} if counters else {}), readers)
    if "score" in facts:
        facts["scores"] = facts.get("scores", {}) | {table.names[seat]: facts.pop("score")}
    counters = facts.pop("counters", {})
    piles = {name: counters.pop(name) for name in list(counters) if name not in reader.content.counters}
    belongings = {name: facts.pop(name) for name in list(facts) if name not in vars(Correction())}
    return Correction(options=options, belongings=belongings, counters=counters, piles=piles, **facts)
