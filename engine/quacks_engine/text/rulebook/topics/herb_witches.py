"""What The Herb Witches changes, besides what its books, witches, bowl and pennies say of themselves."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import LOCOWEED
from quacks_engine.text.rulebook.topic import Fact, Ruling, Setting, Topic

_BOX: Final = ["herb_witches"]

SET_UP: Final = [
    Fact(
        "The first expansion adds a fifth player, sets 5 and 6, locoweed, the orange6, an overflow bowl for "
        "chips "
        "beyond the last space, and three witches, each of whom a player can call once a game.",
        "herbwitches add/change/explain/different/content/supply",
    ),
    Fact(
        "Set up as usual, with any books. Everyone also takes an overflow bowl and a silver, a copper and a "
        "gold "
        "penny, and the table draws a witch of each metal by lot.",
        "herbwitches setup/start, witch setup",
    ),
    Fact(
        "Sets 5 and 6 each have a green, blue, red, yellow, purple, black and locoweed book. They mix "
        "freely with "
        "the base game's books.",
        "herbwitches mix/book/set, herbwitches mix book/set, herbwitches add book/set",
    ),
    Fact(
        "The Herb Witches has no fortune cards of its own. It goes with the base game's, and with the test "
        "tubes.",
        "herbwitches card/tube, herbwitches add card",
    ),
    Fact(
        "We could not establish how many whites its box holds. We add enough for a fifth player, which is "
        "all that any game uses.",
        "herbwitches white",
    ),
    Ruling(
        "Its chips join the supply however many play.",
        "herbwitches supply/chip player, herbwitches add chip player",
    ),
    Ruling(
        "Sets 1 to 4 keep the base game's black book, and a mix may take that or black 5 or 6. Those two "
        "serve any "
        "number of players.",
        "herbwitches black",
    ),
    Ruling(
        "Beginning again under A Second Chance returns the chips that red 6 set aside, and green 5's "
        "starters are "
        "placed anew."
    ),
    Ruling("Any droplet step that a new book gives may go to the test tubes."),
]
FIVE_PLAYERS: Final = Setting(
    "Five players",
    Fact(
        "Five can play with The Herb Witches. The fifth starts like everyone else, and no rule changes.",
        "play 5, fiveplayer play/start/change/setup/must/expansion, alchemists fiveplayer, "
        "herbwitches/alchemists many/limit player",
    ),
    Ruling(
        "Five players use the black book's side for three or four, and compare themselves with their two "
        "neighbours.",
        "fiveplayer black, fiveplayer black book/side/use, fiveplayer neighbour",
    ),
    boxes=_BOX,
)
BIG_PUMPKIN: Final = Topic(
    "Orange 6",
    Fact(
        "An orange6 costs 22 coins, moves 6 and has no action. It is sold from round 1, with any set of books.",
        "orangesix price/buy/unlock",
    ),
    Fact(
        "Nothing upgrades an orange, so an orange1 never becomes an orange6.",
        "orangesix upgrade",
    ),
    Fact(
        "An orange6 is an orange: it counts as one chip for red 1 and blue 5, and cannot be bought together "
        "with an "
        "orange1.",
        "orangesix count/red/blue/same, orangesix buy orange",
    ),
    Ruling(
        'The die never gives an orange6, nor does a card that offers "any 2-chip" or "any 4-chip". Pumpkin Patch '
        "Party moves it 7.",
        "orangesix die/roll/card",
    ),
    boxes=_BOX,
)
WITCHES: Final = Topic(
    "Witches",
    Fact(
        "One silver, one copper and one gold witch are drawn by lot, each from four, and serve everyone all "
        "game. "
        "You call one by giving up your penny of her metal, so each once a game. Silver helps with brewing and "
        "explosions, copper with buying, and gold with points and rubies.",
        "witch use/many/choose/once/often/twice/again/price/spend, herbwitches use, witch use "
        "twice/again/often/once, "
        "witch many game, witch change round, witch same use twice",
    ),
    Fact(
        "Every player can call the same witch, even in the same round, and you may call several in one round.",
        "witch same player/round/rival, witch use 2/3/all/often round, witch use same player/round/rival, "
        "witch rival use, witch use still/after player/rival, witch use 2 same round, witch 2 player same",
    ),
    Fact(
        "Each witch has her own moment: silver while you brew or as you explode, copper as you shop, and "
        "gold as you "
        "are paid or spend rubies. She is then offered beside your open decision.",
        "witch when, witch when use, witch use during",
    ),
    Fact(
        "You need not call a witch: each penny that you keep is 2 points at the end.",
        "witch must/decline use",
    ),
    Fact("The printed witches have no names or numbers. Ours are made up, to tell them apart.", "witch name"),
    Ruling(
        "Witches see the chip that Strong Ingredient placed, although books do not.",
    ),
    Ruling(
        "If you explode in round 9 you get the better of the space's points, with the bowl's, and the "
        "coins' points. "
        "While you can still call gold 1, copper 2 or copper 4, you choose instead. If you take the points, "
        "copper "
        "4's coins still make points by themselves, and gold 2 pays either way.",
        "witch explode endgame",
    ),
    names="witch",
    boxes=_BOX,
    lists="witch",
)
FOOLS_HERB: Final = Topic(
    LOCOWEED.capitalize(),
    Fact(
        "Locoweed, or fool's herb, is a colour whose chips have no printed value. Its book says how far one "
        "moves, "
        "as it is placed. A game has one such book: 5 or 6 from The Herb Witches, or 7 to 10 from The "
        "Alchemists.",
        "locoweed value/worth, locoweed colour, locoweed many book, locoweed 2 book, locoweed count colour",
    ),
    Ruling(
        "Locoweed is on sale from round 1.",
        "locoweed unlock/round1, locoweed when buy/unlock, locoweed buy round1/start",
    ),
    Ruling(
        "Sets 5 and 6 bring their own locoweed book, and The Alchemists always has one, by lot if none is "
        "named. "
        "With The Herb Witches and other books it is left out unless you name one. Any book goes with any "
        "set, but "
        "locoweed 7 needs the essence phase.",
        "locoweed set/mix/must/decline, locoweed play/use set/mix/must, locoweed book choose/use/play -2",
    ),
    Ruling(
        "Wherever something other than its own book asks for a locoweed's value, it is 1: in the bowl, as a "
        "starter, "
        "and for Less Is More, Strong Ingredient and Ruby Fever.",
        "locoweed value/worth/count bowl/card, locoweed value count",
    ),
    Ruling(
        'A locoweed cannot be upgraded, and is never the "1-chip", "2-chip" or "4-chip" that a card such as Wheel '
        'and Deal offers. "Any chip" includes it.',
        "locoweed upgrade, locoweed card get/choose, locoweed count 1/2/4 chip",
    ),
    Ruling(
        "You cannot decline the value that its book gives a locoweed. Yellow 2 doubles the whole of it.",
        "locoweed twice, locoweed yellow twice, locoweed decline value",
    ),
    boxes=[*_BOX, "alchemists"],
)

TOPICS: Final = [FIVE_PLAYERS, BIG_PUMPKIN, FOOLS_HERB, WITCHES]
