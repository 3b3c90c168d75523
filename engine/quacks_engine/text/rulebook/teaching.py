"""For those who are learning the game."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import CHIPS, STARTING_BAG, WHITE
from quacks_engine.effect import NORMAL_LIMIT
from quacks_engine.phases import LAST_ROUND
from quacks_engine.shop import RUBIES_PER_POINT, RUBY_PRICE
from quacks_engine.text.notation import COLOUR_NAMES, write_space
from quacks_engine.text.rulebook.topic import Topic
from quacks_engine.track import SPOON, TRACK, Space

_SAFE: Final = NORMAL_LIMIT - max([chip.white for chip in CHIPS])
_TWICE: Final = [space.coins for space in TRACK[1:] if space.coins == TRACK[space.index - 1].coins]


def label(space: Space) -> str:
    """The number on a space, with a or b where two spaces share it."""
    if space.coins not in _TWICE:
        return str(space.coins)
    return f"{space.coins}{'b' if TRACK[space.index - 1].coins == space.coins else 'a'}"


_FIRST_WITH: Final = {space.points: label(space) for space in reversed(TRACK)}

HOW_TO_PLAY: Final = Topic(
    "How to play",
    f"Most points after {LAST_ROUND} rounds wins. Each round, draw chips from your bag one by one; each moves "
    f"you its value along your pot. Stop when you like: if your whites total more than {NORMAL_LIMIT}, the pot "
    "explodes. The space after your last chip pays points and coins (only one of them if you exploded), and "
    "the furthest safe pot rolls a bonus die. Coins buy up to two chips of different colours for later rounds. "
    f"{RUBY_PRICE} rubies move your start forward or refill the flask, which puts back a white just drawn. "
    "Players who are behind start further on, and a fortune card changes each round.",
    names="overview, summary, basics, Anleitung, Spielregeln",
    cues="explain game, how play, teach, learn, never played, game about, game work, introduction",
)
THE_TRACK: Final = Topic(
    "Track",
    f"The pot's spaces are numbered by their coins. {_TWICE[0]} to {_TWICE[-1]} each come twice (a, b), and "
    f"the spoon at the end pays {write_space(TRACK[SPOON])}. Points begin at: "
    f"{', '.join([f'{n} at {_FIRST_WITH[n]}' for n in sorted(_FIRST_WITH)[1:-1]])}. "
    f"Rubies lie on {', '.join([label(space) for space in TRACK if space.ruby])}.",
    names="board, spiral, Leiste",
    cues="ruby spaces, many spaces, numbers pot, layout, all spaces, same number, number twice",
)
STRATEGY: Final = Topic(
    "Strategy",
    "Every coloured chip that you own makes the next white less likely, so two chips are usually a better buy "
    "than one; but you must also travel far, and 4-chips do that. Early on, coins matter and points hardly do: "
    "push on, and take the coins if you explode. Later an explosion costs a lot, so stop sooner, unless you are "
    "far behind. Droplet steps and black chips pay every round, so get them early. The flask is worth most on "
    "a big white. In the last rounds take points, and watch the rivals' pots for the die.",
    names="tips, advice, tactics, hints, Strategie, Tipps, Taktik",
    cues="should flask, "
    "should, should buy, should stop, best, best buy, good, better, worth, worth buy, beginner, "
    "improve, strongest, recommend, should explode, win more, purpose explode, beat, opening, "
    "optimal, smart, wise, when stop, push luck, engine, prioritise, priority, recommend buy",
)
ODDS: Final = Topic(
    "Odds",
    "The chance that the next chip explodes your pot is the number of whites in your bag that would take you "
    "over the limit, divided by the number of chips in it. With the usual limit there is no risk while your "
    f"whites total {_SAFE} or less. Count chips, not values: {sum([c.colour == WHITE for c in STARTING_BAG])} "
    f"of the {len(STARTING_BAG)} that you start with are white.",
    names="probability, risk, Wahrscheinlichkeit, Risiko",
    cues="chance, likely, chance explode, odds explode, likely explode, probability explode, "
    "risk explode, percent, calculate, dangerous, risky, safe draw",
)
MISTAKES: Final = Topic(
    "Common mistakes",
    f"Thinking that exactly {NORMAL_LIMIT} explodes. Taking both points and coins after an explosion. Scoring "
    "the space under the last chip instead of the next one. Forgetting the rats. Using the flask on the white "
    "that exploded the pot, or on an earlier chip. Buying two chips of one colour. Hoarding rubies, when "
    f"{RUBIES_PER_POINT} make only 1 point at the end.",
    names="mistakes, errors, pitfalls, Fehler",
    cues="wrong, forget, overlooked, missed, avoid, beginner mistakes",
)
WORKED_EXAMPLES: Final = Topic(
    "Examples", "A space is named by its coin number.", names="Beispiel, Beispiele"
)
NAMES: Final = Topic(
    "Names",
    "; ".join([f"{colour} is {', '.join(names)}" for colour, names in COLOUR_NAMES.items()])
    + ". A chip is written as its colour and value: white2.",
    names="glossary, notation, terms",
    cues="called, German, translate, abbreviation, write chips",
)

TEACHING: Final[list[Topic]] = [THE_TRACK, STRATEGY, ODDS, MISTAKES, WORKED_EXAMPLES, NAMES]
