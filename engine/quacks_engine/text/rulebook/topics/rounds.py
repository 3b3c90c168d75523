"""How a game is set up, and what comes before each brew."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import PURPLE, STARTING_BAG, YELLOW
from quacks_engine.phases import EXTRA_WHITE_ROUND
from quacks_engine.supply import LAST_ROUND, OPENS_IN
from quacks_engine.text.amounts import listed
from quacks_engine.text.rulebook.topic import Fact, Ruling, Topic
from quacks_engine.track import LAP, RAT_TAILS

_BAG: Final = listed([f"{STARTING_BAG.count(chip)} {chip.name}" for chip in dict.fromkeys(STARTING_BAG)])

SET_UP: Final = Topic(
    "Set-up",
    Fact(
        f"Each player starts with a bag of {len(STARTING_BAG)} chips: {_BAG}. Everyone also has a full flask, "
        "1 ruby, no points, and the droplet on the pot's first space.",
        "start bag/chip/white/colour, start game bag/chip/white/colour/get, start many chip/white/colour, "
        "start all player, setup/round1 bag, start bag content, setup chip/white, "
        "start -player -who -round, start game, first bag, start get, many white bag, many chip bag, "
        "start chip bag, start get chip/white/colour, chip start many white, game start many chip, "
        "bag content, bag white total, start chip colour, start hand, round1 chip get, bag before game",
    ),
    Fact(
        "Everyone starts with 1 ruby. Early English printings gave none.",
        "start/setup ruby, start/setup ruby get/many/game",
        "no_starting_ruby",
    ),
    Fact(
        "Your flask starts full, and can be used from round 1.",
        "start/setup/round1 flask, start flask full/game",
    ),
    Fact(
        "The base game is for 2 to 4 players, and has no solo mode. The Herb Witches adds a fifth player.",
        "many/limit/few/numeral player, player count, solo, solo variant/play, play 1/2/3/4/6, "
        "2/3/4/6 player, play 1/2/3/4/6 player, many player play/game, limit many player, many play",
        "Five players",
    ),
    Fact(
        "With two players only the black book differs: it compares you with your one rival.",
        "2 player different/change/variant/special",
    ),
    Fact(
        "Give each player a pot, a bag, a flask, a droplet and a rat stone. Lay out the orange and black "
        "books and one set of the others, with the chips and rubies, and shuffle the fortune cards.",
        "setup game/board/book, setup -bag -ruby -flask -chip",
    ),
)
ROUND: Final = Topic(
    "A round",
    Fact(
        f"Each of the {LAST_ROUND} rounds goes: the round's event, a fortune card, rats, brewing (everyone at "
        "once), then the evaluation, steps A to F.",
        "round order/step/use/explain/play, step, order play/game, round step order, start round",
    ),
    Fact(
        f"A game always lasts {LAST_ROUND} rounds, whatever the scores, which takes about 45 minutes. The "
        "flame on the score track marks the round.",
        "flame, flame chip, many round, long game/play/get, many round game/play/last, when endgame, "
        "many round endgame/total, long",
    ),
)
TURN_ORDER: Final = Topic(
    "Turn order",
    Fact(
        "The first start player is drawn by lot, and the role moves one seat clockwise each round.",
        "who first/start, startplayer change/who/choose/calculate/pass/move, clockwise, "
        "who start game/round/nextround, player order, round order who",
    ),
    Fact(
        "The start player turns the fortune card, and goes first where order matters: in choices on a card, "
        "in step B and in buying. The others follow clockwise.",
        "who buy first, buy order, buy first player/startplayer, who choose first, buy together player/all, "
        "startplayer, who card draw/read/secret/flip, startplayer card draw/read, "
        "startplayer purpose/count/advantage, who get first buy/chip",
    ),
    Fact(
        "Your neighbours are the players seated to your left and right. The left one is the next clockwise.",
        "neighbour, neighbour who/count, neighbour who count",
    ),
)
ROUND_EVENTS: Final = Topic(
    "Round events",
    Fact(
        f"Yellow is sold from round {OPENS_IN[YELLOW]} and purple from round {OPENS_IN[PURPLE]}; the other "
        f"colours from round 1. In round {EXTRA_WHITE_ROUND} everyone adds a white1 to their bag. No other "
        f"round is special until round {LAST_ROUND}.",
        "unlock, unlock colour/chip/book, add colour when, event, "
        "round2/round3/round4/round5/round7/round8, round1 buy/unlock, round1 buy chip/colour, "
        "when buy colour, when colour unlock, start buy chip/colour, all colour buy start, "
        "chip/colour unlock start, colour buy round1",
    ),
    *[
        Fact(
            f"{colour.capitalize()} is sold from round {OPENS_IN[colour]}. Before that you cannot buy it, or get "
            "it from a card or a book.",
            f"{colour} unlock, {colour} when buy/get/unlock, {colour} {early}, {colour} buy/get/unlock {early}, "
            f"{colour} not buy/choose/offer/unlock/get, {colour} why not, {colour} why not buy, "
            f"{colour} missing, {colour} buy start/early, {colour} unlock round buy, {colour} card {early}, "
            f"{colour} first buy, {colour} buy round many, {colour} add/get book when, {colour} add when, "
            f"{colour} book {early}, {colour} book get {early}, "
            f"{colour} when -action -use -place -move -point -draw -score -return -count, {colour} when round, "
            f"{colour} round many buy, {colour} buy start game",
        )
        for colour, early in ((YELLOW, "round1/round2"), (PURPLE, "round1/round2/round3"))
    ],
    Fact(
        f"At the start of round {EXTRA_WHITE_ROUND} everyone adds one white1 to their bag, for the rest of "
        "the game.",
        "add white chip, round6, add/again white, round6 white, add/again white when/why/get/bag/round, "
        "add white chip bag -get",
    ),
    Ruling(
        "Nothing gives a chip of a colour that is not yet on sale: no card, book or test tube.",
        "card/tube give/get colour not unlock",
    ),
)
FORTUNES: Final = Topic(
    "Fortune cards",
    Fact(
        "Each round begins with a fortune card (the base game has 24), which applies to everyone. Some act "
        "at once, before brewing; the others last the round, even for a pot that explodes.",
        "many card, card when, card round, card all/list, card current/active, card draw, "
        "card when draw/use, card long/last/nextround/keep/roundend, card explode still, "
        "card round1/endgame, card many game/supply",
    ),
    Fact(
        "A fortune card applies to everyone, not only to whoever turned it.",
        "card all count/use/affect/player, card only player/startplayer, card who use/count/affect, "
        "card affect, card only affect startplayer",
    ),
    Fact(
        f"Each round has a new fortune card, so a game uses {LAST_ROUND}, and none comes twice.",
        "card same/again/shuffle/reshuffle, card same twice/again, card return shuffle, many card use game",
    ),
    Fact(
        'A fortune card must be followed, except where it offers a choice or says "may".',
        "card must/decline, card must/decline use",
    ),
    Fact(
        "On the printed fortune cards, purple ones act at once and blue ones last the round.",
        "card purple blue, card colour different",
    ),
)
RAT_COUNT: Final = Fact(
    "Everyone behind the leader gets a rat for each rat tail between their score and the leader's on "
    "the score track, and starts that many spaces past the droplet, for this round only.",
    "behind, behind get/point/player, rat many/count/calculate/get/use/purpose, rat number, "
    "rat behind/who, rat many get, rat number leader/point/rival, rat number leader point many, "
    "head start, why start ahead/further, rat score track, behind number point, rat many behind, rat tie behind, "
    "rat tie behind all, rat start many, rat give, rat get when behind, rat place many, rat advantage",
    "rat_infestation, a_good_start, rats_are_your_friends",
)
RATS: Final = Topic(
    "Rats",
    RAT_COUNT,
    Fact(
        "There are no rats in round 1, even if its card gave points.",
        "rat round1, rat start game, rat when start",
    ),
    Fact(
        "Rats are counted in every round from round 2, once the card has acted, so its points count.",
        "rat when, rat card before/after/first/order, rat card point change/count/affect, "
        "rat endgame/round2, rat when count/get/place/calculate, rat all round",
    ),
    Fact(
        "Rats last for this round only: they are counted afresh each round, and your droplet does not move.",
        "rat keep/permanent/nextround/reset/lose/remove/roundend, rat keep nextround, rat stack round",
    ),
    Fact(
        "The leader gets no rats, nor does anyone who ties for the lead or has no rat tail in between.",
        "rat leader -number -behind, rat leader get -number -behind -many, rat tie, rat tie leader, "
        "rat same point/score, rat not get why, rat only behind",
    ),
    Fact(
        "Rats add to your droplet: the rat stone goes that many spaces past it, and your first chip counts on "
        "from the stone. Those spaces count for your scoring space and the die.",
        "rat where, rat die/roll/scoringspace, rat count die/roll/scoringspace/far, rat count die roll, "
        "rat droplet, rat where place, rat place, rat first chip, rat droplet stack/add",
    ),
    Fact(
        f"Rat tails lie just after {', '.join([str(tail) for tail in RAT_TAILS[:5]])} and every even score up "
        f"to {RAT_TAILS[-1]}. They repeat every {LAP} points, and you can have any number of rats.",
        f"rat {LAP} pass point, rat where score/track/list, rat {LAP}/lap/limit, rat {LAP} pass/point, "
        "rat where track, rat limit many",
    ),
    Fact(
        "Rats cost nothing and are always placed. Only a card lets you trade them for something else.",
        "rat must/decline/price/trade, rat must use/get/place",
    ),
)

BEFORE_BREWING: Final = [SET_UP, ROUND, TURN_ORDER, ROUND_EVENTS, FORTUNES, RATS]
