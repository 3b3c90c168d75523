"""What the table drew by lot: witches, the patients on offer, a book that no set brings, a card's visitor.

None of it holds a game up. What is not named is asked for once, listed as assumed, and can be named later.
"""

from quacks_engine import TABLE, Game, amend
from quacks_engine.effect import Book, Effect
from quacks_engine.options import write_books
from quacks_engine.round_rules import round_rules
from quacks_engine.set_up import first_setup, lots_of
from quacks_engine.witches.witch import Witch
from quacks_mcp.tables.real.assumptions import Assumed
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.real.moment import followed_seats

MISSED_CARD = "card"  # among the pools that were left unnamed
FACT_OF_KIND = {"witch": "witches", "patient": "patients", "book": "books"}


def candidates(game: Game, pool: str) -> list[Effect]:
    return [effect for effect in game.content.pool(pool) if effect.suits(game.rules)]


def fact_of(game: Game, pool: str) -> str:
    return FACT_OF_KIND.get(game.content.pool(pool)[0].kind, "")


def naming(game: Game, pool: str, effect: Effect) -> dict[str, list[str]]:
    """The arguments of `report` which say that this one was drawn."""
    return {fact_of(game, pool): [effect.home if isinstance(effect, Witch) else effect.id]}


def leave_unnamed(game: Game, heard: Heard, books_named: bool = False) -> Game:
    """Bring what is assumed about the set-up into line with the options."""
    picks = lots_of(game.options, round_rules(first_setup(game.options, len(game.players))))
    pools = list(dict.fromkeys([pick.pool for pick in picks]))
    heard.assumed = [
        each
        for each in heard.assumed
        if not is_of_set_up(each)
        or (each.fact == "books" and not books_named and each.about in game.content.lots)
    ]
    heard.unnamed = pools
    for pool in pools:
        plainest = min(
            candidates(game, pool), key=lambda effect: len(effect.hooks & {"further", "copies", "act"})
        )
        text = f"no {pool} {plainest.kind} is called until you name her"
        if isinstance(plainest, Book):
            text = f"the book is {plainest.id}"
            game = amend.with_options(game, {"books": write_books(game.options.sets | {pool: plainest.set})})
        if not plainest.for_one_seat:
            fact, what = fact_of(game, pool), f"{pool} {plainest.kind}"
            heard.assumed += [
                Assumed(seat, 1, fact, False, what, text, about=pool) for seat in followed_seats(game)
            ]
    return game


def is_of_set_up(assumed: Assumed) -> bool:
    return assumed.fact in FACT_OF_KIND.values()


def assume_no_visitor(game: Game, heard: Heard) -> None:
    pool = game.rules.card.draws_lot
    what = f"visiting {game.content.pool(pool)[0].kind}"
    text = f"you do not call the {what}, until you name her"
    heard.assumed += [
        Assumed(seat, game.round, "visitor", False, what, text) for seat in followed_seats(game)
    ]
    heard.unnamed = [pool]
    amend.pass_over(game, TABLE)
    amend.carry_on(game)
