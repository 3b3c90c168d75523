"""For those who are learning the game."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import STARTING_BAG, WHITE, WHITES
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.shop import RUBIES_PER_POINT, RUBY_PRICE
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.ingredients import COLOUR_NAMES
from quacks_engine.text.rulebook.topic import Fact, Topic
from quacks_engine.text.spaces import write_space
from quacks_engine.track import SPOON, TRACK, Space

_SAFE: Final = NORMAL_LIMIT - max([chip.white for chip in WHITES])
_TWICE: Final = [space.coins for space in TRACK[1:] if space.coins == TRACK[space.index - 1].coins]


def space_name(space: Space) -> str:
    """The number on a space, and which it is where two share it: "second 16"."""
    if space.coins not in _TWICE:
        return "spoon" if space.index == SPOON else str(space.coins)
    return f"{'second' if TRACK[space.index - 1].coins == space.coins else 'first'} {space.coins}"


_FIRST_WITH: Final = {space.points: space_name(space) for space in reversed(TRACK)}

HOW_TO_PLAY: Final = Topic(
    "How to play",
    Fact(
        f"Most points after {LAST_ROUND} rounds wins. Each round, draw chips from your bag one by one; each "
        "moves you its value along your pot. Stop when you like: if your whites total more than "
        f"{NORMAL_LIMIT}, the pot explodes. The space after your last chip pays points and coins (only one "
        "of them if you exploded), and the furthest safe pot rolls a bonus die. Coins buy up to two chips "
        f"of different colours for later rounds. {RUBY_PRICE} rubies move your start forward or refill the "
        "flask, which puts back a white just drawn. Players who are behind start further on, and a fortune "
        "card changes each round.",
        "explain, game, explain/beginner/use game, play game, not play before, explain play, beginner, "
        "explain game beginner",
    ),
    Fact(
        "The Quacks of Quedlinburg is by Wolfgang Warsch, published by Schmidt Spiele, for ages 10 and up.",
        "age/old, author, author game/who",
    ),
)
WHAT_A_SPACE_PAYS: Final = Fact(
    f"The pot's spaces are numbered by their coins, from 0 to {_TWICE[-1]}. {_TWICE[0]} to {_TWICE[-1]} "
    f"each come twice, a first and a second, and the spoon at the end pays {write_space(TRACK[SPOON])}.",
    "board, many space, many space pot/track, spacenumber space number, "
    "spacenumber space number point/coin/give/spend/worth/get/ruby, numeral same/twice, all space, "
    "numeral twice/same space/pot, spacenumber space number many point, rubyspace number, "
    "place/stop/end/reach number point/coin/worth many -white -rat -chip",
)
THE_TRACK: Final = Topic(
    "Track",
    WHAT_A_SPACE_PAYS,
    Fact(
        "The first space that pays each number of points is: "
        f"{'; '.join([f'{n} on the {_FIRST_WITH[n]}' for n in sorted(_FIRST_WITH)[1:-1]])}.",
        "track point, all space point, space first point",
    ),
    Fact(
        "A scoring space gives a ruby if it is one of these: "
        f"{', '.join([space_name(space) for space in TRACK if space.ruby])}.",
        "rubyspace, rubyspace where/list/many, ruby where pot/track/board",
    ),
)
STRATEGY: Final = Topic(
    "Strategy",
    Fact(
        "Every coloured chip that you own makes the next white less likely, so buy often, but you must also "
        "travel far. Early on, coins matter and points hardly do; later an explosion costs a lot. Droplet "
        "steps and black chips pay every round, so get them early.",
        "should, strategy beginner/win/start/should, win add/should, beat, should play, upgrade play/game, "
        "keep lose game",
    ),
    Fact(
        "Two chips are usually a better buy than one, since each thins out the whites; 4-chips carry you "
        "far once the bag is large. Black pays every round, so it is best early.",
        "should/strategy buy/colour/chip, should/strategy buy colour/chip/first/early, "
        "should big/4 or small/2/1 chip/buy",
    ),
    Fact(
        "Early on, push your luck, since an explosion costs only a point or two. Later it costs a lot, so stop "
        "sooner, unless you are far behind. Watch the rivals' pots for the die.",
        "should/strategy stop/draw/continue/odds/explode, should stop when/draw, should stop when draw, "
        "move luck, explode purpose, protect explode -book -chip -colour -flask, not explode many/often, "
        "explode bad, why stop, why stop early",
    ),
    Fact(
        "After an explosion, take the coins early on, when chips have many rounds to pay, and the points in "
        "the last rounds.",
        "should/strategy/early point coin/buy, should/strategy/early explode point or coin/buy, "
        "should explode point/coin",
    ),
    Fact(
        "The flask is worth most on a big white that would make you stop early. A refill costs as much as a "
        "droplet step, so do not waste it.",
        "should/strategy flask, should/strategy flask use/when/keep",
    ),
    Fact(
        "Spend rubies on droplet steps early, when each pays for many rounds, and refill a flask that you "
        "used. In the last rounds, keep them for points.",
        "should/strategy ruby/droplet, should/strategy ruby spend/keep/use, should droplet or flask/refill",
    ),
)
ODDS: Final = Topic(
    "Odds",
    Fact(
        "The chance that the next chip explodes your pot is the number of whites in your bag that would "
        "take you over the limit, divided by the number of chips in it. With the usual limit there is no "
        f"risk while your whites total {_SAFE} or less. Count chips, not values: "
        f"{sum([c.colour == WHITE for c in STARTING_BAG])} of the {len(STARTING_BAG)} that you start with "
        "are white.",
        "odds explode/draw/calculate/white, odds explode calculate/next/chip, safe draw, odds next draw/chip",
    ),
)
MISTAKES: Final = Topic(
    "Common mistakes",
    Fact(
        f"Thinking that exactly {NORMAL_LIMIT} explodes. Taking both points and coins after an explosion. "
        "Scoring the space under the last chip instead of the next one. Forgetting the rats. Using the "
        "flask on the white that exploded the pot, or on an earlier chip. Buying two chips of one colour. "
        f"Hoarding rubies, when {RUBIES_PER_POINT} make only 1 point at the end.",
        "mistake, mistake beginner/player/get/protect, forget player/often, mistake beginner get",
    ),
    Fact(
        "The printed rules do not say how to mend a slip, such as a forgotten rule or two chips drawn "
        "together. Agree at your table; most put it right if they still can.",
        "forget, forget rat/draw/white/ruby/card/look, forget draw 2 chip",
    ),
)
WORKED_EXAMPLES: Final = Topic("Examples", Fact("A space is named by its coin number."))
NAMES: Final = Topic(
    "Names",
    Fact(
        "; ".join([f"{colour} is {names[0]}" for colour, names in COLOUR_NAMES.items()])
        + ". Their German names are understood too. A chip is written as its colour and value: white2.",
        "name colour/chip/white, write chip",
    ),
)

TEACHING: Final = [THE_TRACK, STRATEGY, ODDS, MISTAKES, WORKED_EXAMPLES, NAMES]
