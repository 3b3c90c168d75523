"""What a language model is told. It gives no advice, since how the model weighs a risk is what is measured."""

from __future__ import annotations

from pathlib import Path
from typing import Final

from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.settings import read_text

LARGEST_PROMPT: Final = 100_000  # bytes

_GAME: Final = """\
Play The Quacks of Quedlinburg with the tools, and play to win. Begin by calling `get_state` with your seat key.

There are nine rounds, and most points wins. Each round you draw chips from your bag into your pot. Each chip moves \
you on by its value, and further spaces pay more points and coins. If your white chips total more than the limit \
(7), the pot explodes: you then get the points or the coins, not both. Coins buy chips that stay in your bag, and \
rubies buy a head start or refill your flask.

- Every result shows your state and the tools that are legal next. Play on until the game is over.
- A decision may list `optional` actions. Take one with `choose`, or just make your move.
- `rules` answers questions about the game.
"""
_ODDS: Final = (
    "- `draw_chip(max_risk=..., then_stop=true)` draws on up to a limit of your choice, in one call. "
    "Without them it draws one chip.\n"
)
_AIDS: Final = {
    "none": "- `draw_chip` draws one chip, and `stop` ends your brew.\n",
    "odds": _ODDS,
    "coach": f"{_ODDS}- `advise` ranks your options.\n",
}


def neutral_prompt(aids: str) -> str:
    return _GAME + _AIDS[aids]


def read_prompt(path: Path) -> str:
    try:
        text = read_text(path, LARGEST_PROMPT).strip()
    except TournamentError as error:
        raise TournamentError(f"prompt: {error} Name a text file that holds the prompt.") from None
    if not text:
        raise TournamentError(f"prompt: {path} is empty.")
    return f"{text}\n"
