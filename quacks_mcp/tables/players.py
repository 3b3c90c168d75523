"""Whose play a seat of a finished game is, so that the person's progress holds nobody else's."""

import re

from quacks_engine.text.spelling import fold
from quacks_mcp.tables.seats import PERSON
from quacks_mcp.tables.table import Table

ASSISTANT = "assistant"
PRACTICE = "practice"
PUZZLE = "puzzle"
NOBODY = ""
PLAYERS = (PERSON, ASSISTANT, PRACTICE)  # those who have a progress

_ASSISTANTS_NAME = re.compile(
    r"(?<![a-z])(claude|opus|sonnet|haiku|(chat)?gpt|codex|gemini|copilot|assistant|agent|llm|ai|bot)(?![a-z])"
)


def players_of(table: Table) -> dict[int, str]:
    """For each seat with a key. A guest is the caller's person only as the one human in an assistant's game."""
    keyed = [number for number, seat in enumerate(table.seats) if seat.key]
    if table.practice and table.practice.puzzle:
        return dict.fromkeys(keyed, PUZZLE)
    humans = [number for number in keyed if not _is_assistant(table, number)]
    players = {number: NOBODY if number in humans else ASSISTANT for number in keyed}
    if 0 in humans or len(humans) == 1:
        players[humans[0]] = PERSON
    for number in keyed:
        seat = table.seats[number]
        if table.abandoned or not table.game.over or seat.was_handed_over or seat.player != PERSON:
            players[number] = NOBODY
        elif table.practice:
            players[number] = PRACTICE
    return players


def users_seat(table: Table) -> int:
    """The first seat that a person plays, or else the creator's."""
    keyed = [number for number, seat in enumerate(table.seats) if seat.key]
    return next((number for number in keyed if not _is_assistant(table, number)), 0)


def _is_assistant(table: Table, number: int) -> bool:
    said = table.seats[number].is_assistant
    return bool(_ASSISTANTS_NAME.search(fold(table.names[number]))) if said is None else said
