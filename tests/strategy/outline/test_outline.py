"""How far the outline of brewing is from the engine's own brews."""

import pytest

from quacks_engine import DRAW, Options, Position, SeatFacts, View
from quacks_engine.chips import WHITES
from quacks_strategy.outline.whites import whites_of
from quacks_strategy.rivals.forecast import USUAL_RISK, forecast_of
from quacks_strategy.rivals.stops import DOUBT
from quacks_strategy.search.analysis import GLANCE, analyze
from quacks_strategy.search.continuations import after

ROUND = 5


def game_with(bought, books, pot="white2"):
    own = SeatFacts(bought=bought, pot=pot, droplet=4, flask=False)
    rival = SeatFacts(pot="white3 white2 white2 white1")
    return Position([own, rival], round=ROUND, options=Options(books)).build(events=False)


def dealt(brew, chip):
    twin = brew.copy()
    twin.deal(chip)
    return twin


def played_out(brew, known):
    """The mean last space and the chance of exploding, in the engine, for the forecast's sensible player."""
    if not brew.steps:
        return complex(brew.position + sum(chip.value for chip in brew.aside), brew.exploded)
    if brew.key() not in known:
        if brew.steps[-1].kind == "chance":
            outcomes = brew.outcomes()
            value = sum(count * played_out(dealt(brew, chip), known) for chip, count in outcomes)
            value /= sum(count for _, count in outcomes)
        elif brew.steps[-1].kind == "choice":
            coloured = [chip for chip in brew.shown if not chip.white]
            wanted = max(coloured, key=lambda chip: chip.value).name if coloured else "none"
            moves = brew.moves()
            value = played_out(after(brew, next((m for m in moves if m.option == wanted), moves[0])), known)
        else:
            risk = brew.explode_chance()
            draws = min(max(0.5 + (USUAL_RISK[ROUND] / 100 - risk) / DOUBT, 0), 1)
            value = (1 - draws) * played_out(after(brew, brew.moves()[1]), known)
            value += draws and draws * played_out(after(brew, DRAW), known)
        known[brew.key()] = value
    return known[brew.key()]


def test_every_white_leads_where_it_does_in_the_engine():
    waiting, seen = [game_with("", 1).players[0].brew], set()
    while waiting:
        brew = waiting.pop()
        whites = whites_of(brew)
        if whites in seen:
            continue
        seen.add(whites)
        assert whites.dangers == brew.dangers()
        for draw in whites.draws():
            chip = WHITES[draw.value - 1]
            then = dealt(after(brew, DRAW), chip)
            assert (draw.count, draw.then) == (
                brew.bag[chip.index],
                None if then.exploded else whites_of(then),
            )
            waiting += [] if then.exploded else [then]
    assert len(seen) == 13  # the ways to add at most 5 from four 1s, a 2 and a 3


# The bag, its books, and the error allowed in spaces and in the chance of exploding.
BAGS = [
    ("orange1 green2 green4", 1, 0.3, 0.01),
    ("orange1 red1 red2", 1, 0.4, 0.01),
    ("blue2 green4", 1, 0.8, 0.03),
    ("yellow1 yellow2", 1, 1.5, 0.03),  # the outline does not know that a yellow returns a white
    ("red2 yellow1 green4", 2, 1.2, 0.01),
    ("red1 yellow1 green2", 3, 0.7, 0.02),
    ("red1 yellow1 green2", 4, 0.7, 0.01),
]


@pytest.mark.parametrize(("bought", "books", "spaces", "risk"), BAGS)
def test_the_forecast_is_close_to_the_engines_brew(bought, books, spaces, risk):
    brew = game_with(bought, books).players[0].brew
    forecast, real = forecast_of(brew, ROUND), played_out(brew, {})
    assert brew.position + forecast.spaces == pytest.approx(real.real, abs=spaces)
    assert sum(chance for chance, _, safe in forecast.ends if not safe) == pytest.approx(real.imag, abs=risk)


@pytest.mark.parametrize(("bought", "books"), [bag[:2] for bag in BAGS])
def test_the_horizon_is_close_to_a_whole_search(bought, books):
    view = View(game_with(bought, books, "white2 white2 white1 orange1"), 0)
    glance, whole = (next(r for r in analyze(view, nodes) if r.move == DRAW) for nodes in (GLANCE, 200_000))
    assert (whole.exact, glance.exact) == (True, False)
    assert glance.expected_score == pytest.approx(whole.expected_score, abs=0.5)
