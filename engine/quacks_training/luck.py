"""Luck, noted as surprises: what an outcome brought, less the mean over all that could have come.

A surprise averages zero whatever the position and the play. So taking its fitted effect off a round's
result leaves the mean as it was, with a fraction of the noise.
"""

from __future__ import annotations

from typing import Final

from quacks_engine import CARDS, CHIPS, Chip, Game
from quacks_engine.brew_steps import DRAWING
from quacks_engine.chips import BLACK, BLACK1, PURPLE1, WHITES
from quacks_engine.player import Player
from quacks_engine.questions import neighbours
from quacks_engine.seat_steps import DIE
from quacks_engine.step import Outcome
from quacks_engine.track import RUBY, SPOON
from quacks_strategy.outlook import coloured_in, prospects, strides_of
from quacks_strategy.worth import DIE_SIDES

_SPACES, _FAR_SPACES, _BLAST, _FAR_BLAST, _RUBY, _PURPLES, _DRAWS, _WHITE = range(8)
_BLACKS: Final = 8  # two for each standing against the neighbours: behind, level or ahead
_PEEKS: Final = _BLACKS + 6
_FACES: Final = {face: _PEEKS + 5 + place for place, face in enumerate(DIE)}
PERSONAL: Final = _PEEKS + 5 + len(DIE)  # the rest are the card, which all seats share
_CARDS: Final = {card: PERSONAL + place for place, card in enumerate(CARDS)}
SURPRISES: Final = PERSONAL + len(CARDS)


def note_card(card: str, surprises: list[float]) -> None:
    for other, place in _CARDS.items():
        surprises[place] = (other == card) - 1 / len(CARDS)


def note(game: Game, player: Player, outcome: Outcome, surprises: list[float]) -> None:
    """Add the surprise of an outcome that is about to be dealt to this seat."""
    if not isinstance(outcome, Chip):
        for face, (_, sides) in DIE.items():
            surprises[_FACES[face]] += (face == outcome) - sides / DIE_SIDES
    elif player.pending() is DRAWING:
        _note_draw(game, player, outcome, surprises)
    else:
        _note_peek(player, outcome, surprises)


def _note_peek(player: Player, shown: Chip, surprises: list[float]) -> None:
    brew = player.brew
    left, strides = brew.size - len(brew.shown), strides_of(brew)
    best = max([0.0] + [strides[chip.index] for chip in brew.shown if not chip.white])
    for chip, count in brew.outcomes():
        surprise = (chip is shown) - count / left
        if not brew.is_brewing():
            surprises[_PEEKS] += surprise * chip.value
        elif not chip.white:
            surprises[_PEEKS + 1] += surprise * max(strides[chip.index] - best, 0.0)
            surprises[_PEEKS + 2] += surprise * (not best)
            surprises[_PEEKS + 3] += surprise * (chip is BLACK1)
            surprises[_PEEKS + 4] += surprise * (chip is PURPLE1)


def _note_draw(game: Game, player: Player, drawn: Chip, surprises: list[float]) -> None:
    brew = player.brew
    bag, strides = brew.bag, strides_of(brew)
    whites, coloured, room = (bag[0], bag[1], bag[2]), coloured_in(brew), brew.limit - brew.white
    distance = sum([bag[index] * strides[index] for index in range(len(WHITES), len(CHIPS))])
    placed = brew.count(BLACK)
    beside = [game.players[seat].brew for seat in neighbours(player.seat, len(game.players))]
    lead = (
        placed + bag[BLACK1.index] - max([other.count(BLACK) + other.bag[BLACK1.index] for other in beside])
    )
    black = _BLACKS + 2 * (min(max(lead, -1), 1) + 1)
    far = (brew.position + distance / 2) / 30
    after_colour = prospects(whites, coloured - 1, room, brew.flask, game.round) if coloured else (0.0, 0.0)
    for chip, count in brew.outcomes():
        surprise = (chip is drawn) - count / brew.size
        stride, others = strides[chip.index], coloured
        if not chip.white:
            (more, blast), others = after_colour, coloured - 1
        elif chip.white > room:
            more, blast = 0.0, 1.0
        else:
            left = (bag[0] - (chip.white == 1), bag[1] - (chip.white == 2), bag[2] - (chip.white == 3))
            more, blast = prospects(left, coloured, room - chip.white, brew.flask, game.round)
            surprises[_WHITE] += surprise * chip.white * brew.flask
        share = more / others if others else 0.0  # of the coloured chips left, that will be drawn
        spaces = stride + share * (distance if chip.white else distance - stride)
        surprises[_SPACES] += surprise * spaces
        surprises[_FAR_SPACES] += surprise * spaces * far
        surprises[_BLAST] += surprise * blast
        surprises[_FAR_BLAST] += surprise * blast * far
        surprises[_DRAWS] += surprise * (more + (not chip.white))
        if more < 1.0:
            surprises[_RUBY] += surprise * (1 - more) * RUBY[min(brew.position + int(stride) + 1, SPOON)]
        purple, moth = chip is PURPLE1, chip is BLACK1
        surprises[_PURPLES] += surprise * (purple + share * (bag[PURPLE1.index] - purple))
        waiting = bag[BLACK1.index] - moth
        surprises[black] += surprise * (moth + share * waiting)
        if not placed and not moth:
            surprises[black + 1] += surprise * (1 - share) ** waiting
