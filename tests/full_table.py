"""Ann at a real table of five, with both expansions. Eve is on her right."""

from contextlib import asynccontextmanager

from player import direct


@asynccontextmanager
async def in_round_four(rules, **facts):
    """Before its card, with 9 points. `rules` are arguments of `new_game`, and `facts` of `correct`."""
    with direct() as ann:
        await ann.new_game(
            mode="table",
            name="Ann",
            opponents=["Ben", "Cara", "Dev", "Eve"],
            hints=False,
            expansions=["herb_witches", "alchemists"],
            **rules,
        )
        await ann.call("correct", round=4, score=9, **facts)
        yield ann
