"""What a move says of the chances that it passes over."""

import pytest

from quacks_engine import STOP, Dealer, buy, spend_rubies
from quacks_mcp.tables.seats import PERSON, Seat
from quacks_mcp.tables.table import Settings, Table
from scenes import brew


@pytest.mark.parametrize(
    ("witch", "script", "moves", "missed"),
    [
        ("copper2", "white3 orange1 stop", [buy()], "before buying: Witch of Double Coins"),
        ("copper2", "white3 orange1 stop >visitor", [buy()], None),
        ("gold1", "white3 orange1 stop", [buy()], None),  # she can still be called with the rubies
        ("gold1", "white3 orange1 stop", [buy(), spend_rubies()], "before spend_rubies: Witch of Colours"),
        ("silver3", "white3", [STOP], "before stopping: Witch of Two Whites"),
    ],
)
def test_a_move_that_loses_a_free_witch_says_so(witch, script, moves, missed):
    both = ["herb_witches", "alchemists"]
    game = brew(script, card="Visit from a Witch", visitor=witch, rubies=2, expansions=both).game
    table = Table("test", game, Dealer(1), [Seat(PERSON, "ann"), Seat("steady")], Settings())
    for move in moves:
        table.take_call(0, "", lambda table, seat, move=move: table.move(seat, move))
    said = [line for line in table.seats[0].news if line.startswith("Not used")]
    assert said == ([f"Not used, although free, and only possible {missed}."] if missed else [])
