"""What follows a brew, and how the game ends."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import CHIPS
from quacks_engine.shop import COINS_PER_POINT, RUBIES_PER_POINT, RUBY_PRICE
from quacks_engine.steps.seat import DIE
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import describe_reward, listed
from quacks_engine.text.rulebook.topic import Fact, Topic
from quacks_engine.track import LAP

_FACES: Final = [describe_reward(reward) for reward, count in DIE.values() for _ in range(count)]

EVALUATION: Final = Topic(
    "Evaluation",
    Fact(
        "After brewing: A, the bonus die. B, black, green and purple act. C, a ruby if your scoring space "
        "shows one. D, its points. E, buying with its coins. F, spending rubies. After an explosion you "
        "skip A and choose between D and E.",
        "after brew, roundend, after all stop, score order/step, evaluation order/step, order after brew, "
        "score order step, score, score use, evaluation order after brew, buy before/after ruby/die, "
        "all end draw/brew, after end draw/brew, all stop, after stop -flask -draw",
        "essence",
    ),
    names="steps A to F, steps A-F",
)
SCORING_SPACE: Final = Topic(
    "Scoring space",
    Fact(
        "You score the space just after your last chip, not the one under it. It gives its points, its "
        "coins and any ruby that it shows.",
        "scoringspace, space, space score/count/spend/next/get, point, coin, "
        "point/coin get/calculate/many/where, point/coin many get, space count/score next/or, "
        "space last chip, score point, stepc/stepd, space count score, space or next, score calculate, "
        "point round get, space under, space chip under/after/before, space under chip after, chip under, "
        "space chip after or, space look, score space chip, score next space, space count chip place",
        "green:3",
    ),
    Fact(
        "On a space, the large number in the bubble is the coins that you can spend, and the small one in "
        "the box is the points.",
        "numeral, numeral space/pot/big/small/board/track, numeral big small, numeral 2 space, "
        "coin point different",
    ),
    Fact(
        "Unless your pot exploded, you get both the points and the coins, and any ruby besides.",
        "ruby point add/all get, all point coin -explode, point coin not explode, point buy all -explode, "
        "point coin -or -explode -trade -endgame, point buy -explode -trade -endgame -coin -ruby -or, "
        "point buy same round, point buy get -explode -ruby, point buy get same round",
    ),
    Fact(
        "You get a space's ruby only if it is your scoring space, the one after your last chip. Passing a "
        "ruby or landing on it gives nothing, except through blue 3 and blue 4.",
        "rubyspace get/pass/place/all/use/give/count, ruby pass/gap, ruby place chip, "
        "rubyspace ruby get pass/all/place, ruby place get, ruby scoringspace, ruby place chip get, "
        "ruby protect space, ruby symbol, ruby symbol space, ruby space",
        "blue:3, blue:4, lucky_devil, its_shining_extra_bright",
    ),
    Fact(
        "With an empty pot, your scoring space is the one after your droplet and rats.",
        "empty pot score/space",
    ),
    Fact(
        f"Scores have no upper limit: at {LAP}, turn your seal to its {LAP} side and go round the score "
        "track again.",
        f"{LAP} point/score/pass, pass {LAP} point/score, score track end/pass, lap, seal",
    ),
    Fact(
        "Points are scored at the end of every round, and add up over the game.",
        "score/point all round, score/point all round end, point when, point when get/score, "
        "point keep/reset/stack, point keep nextround",
    ),
)
BONUS_DIE: Final = Topic(
    "Bonus die",
    Fact(
        "Of those who did not explode, whoever has the furthest scoring space rolls the bonus die, in every "
        "round, for a small reward.",
        "die, die/roll who/when/get/far, die who roll/get, stepa, far pot/player get, "
        "die/roll endgame/round1, die roll when/often, die roll why not, who add, die roll all round, "
        "die rat count, die roll endgame, die/roll only not explode, die/roll far point, "
        "die/roll leader/behind, get far -tie -point -coin -score, far reward/prize/add, get roll die, "
        "die roll must, die/roll condition/eligible/qualify, get die",
        "the_pot_is_full",
    ),
    Fact(
        f"The die's faces are {listed(_FACES)}. The chip goes into your bag.",
        "die side/give/reward/symbol/prize/odds, roll side, die roll side/reward, die colour/point/ruby, "
        "roll -who -die, roll colour, die many side, die -who -roll -add, die win, roll colour die where",
    ),
    Fact(
        "All who tie on the furthest space roll the die.",
        "die/roll tie, die/roll same space, die/roll tie who, tie far, same space -chip, "
        "same space who add/get, tie far who roll, die roll tie, die roll all, die/roll same far, "
        "die same space tie",
    ),
    Fact(
        "Two spaces with the same coin number are no tie: only the player on the later one rolls.",
        "same numeral far, same numeral far space who, die/roll same numeral/coin/value, "
        "die/roll different space, die/roll tie different space, die/roll number all/same, "
        "die/roll same numeral/coin different space",
    ),
    Fact(
        "A player who exploded does not roll, however far they got: the furthest of the others does.",
        "die/roll explode, die/roll explode far/still/get, die roll explode, die roll explode still/far",
    ),
    Fact("The die is rolled once, and its result stands.", "reroll, die/roll again/twice/often"),
    Fact(
        "If everyone exploded, nobody rolls.",
        "all explode, all explode die/roll/who, all explode die roll, all player explode, all pot explode",
    ),
)
BUYING: Final = Topic(
    "Buying",
    Fact(
        "With your scoring space's coins you buy up to two chips a round, which must differ in colour.",
        "coin get/buy 3/4 colour, buy 3/4 colour, buy, buy chip/when/limit/many, "
        "buy many/limit/3/4/often chip, buy 3/often, coin spend/purpose/use, stepe, get add chip, "
        "buy many chip round, buy only 1, buy 2 chip, buy add 2, buy limit many chip, buy chip round, "
        "buy many, buy limit round, buy restriction, many chip get round -draw, add chip bag -white, "
        "get chip -draw -start -flask -explode -white -ruby",
    ),
    Fact(
        "Two chips bought in one round must differ in colour, even if their values differ.",
        "buy many colour, buy many colour round, "
        "2/often colour buy/get round, buy twice/different, buy same -round, buy colour together, "
        "buy/get 2/often colour, buy same colour/chip, buy 2 same, buy 2 same colour/chip, 2 same colour, "
        "buy twice colour, buy colour different, buy same colour different value, 2 same, 2 same chip",
    ),
    Fact(
        "Coins that you do not spend are lost. They are only a number on your scoring space, and none carry "
        "over.",
        "exactly change/spend, coin keep/left/lose/nextround, coin keep left/nextround, coin left lose, "
        "coin not spend, coin add, coin must spend all, change get buy, coin left buy after, "
        "coin chip/physical/real, coin not use, coin not spend all, get change, coin after/roundend, "
        "coin all spend/use, coin return, coin stack, coin keep round",
    ),
    Fact(
        "You need not buy: two chips, one or nothing are all allowed.",
        "not price, buy only 1 chip, buy must/nobody/decline/gap, buy must chip/2, buy must 2 chip, "
        "not buy -why -colour, not coin buy, buy soldout coin",
    ),
    Fact(
        "Chips that you buy or win go into your bag, and can be drawn from the next brew on.",
        "buy chip when unlock, buy chip where, add chip where, buy bag, buy chip bag/during, "
        "buy chip when use/draw, add chip where buy, buy chip place",
    ),
    Fact(
        "You can buy a chip of any value that you can afford, without owning a lower one, and any colour "
        "again in later rounds.",
        "buy same chip/colour nextround, buy same chip/colour again nextround, "
        "buy 4 chip before/first/during, buy same colour nextround/again, buy value, limit colour many buy",
    ),
    Fact(
        "You cannot sell chips back, or trade, give or take chips, coins or rubies between players. Only some "
        "books and cards swap a chip.",
        "sell, sell chip, trade/give rival/player, trade/give chip/ruby/coin rival/player, trade chip, "
        "upgrade chip -book -card, sell chip return, attack/sabotage",
    ),
)
RUBIES: Final = Topic(
    "Rubies",
    Fact(
        f"At the end of a round, {RUBY_PRICE} rubies buy a droplet step or refill your flask. After the last "
        f"round, every {RUBIES_PER_POINT} that are left make a point.",
        "ruby spend/purpose/use/buy/trade/price/worth/must, stepf, ruby should purpose, ruby 2, "
        "ruby must purpose, ruby get 2 spend, ruby use many, ruby must",
    ),
    Fact(
        "You get a ruby when your scoring space shows one, and others from the die, books and cards.",
        "ruby get/where/win, ruby get add/when/where",
    ),
    Fact(
        "You can spend rubies as often as you can pay: several droplet steps in one round, and a refill too.",
        "ruby 4/6 move 2/3 space, droplet twice/often/again, droplet 2/3/many/limit step/move round, "
        "droplet 2/3 step/move/space -ruby, droplet move/buy twice/often/once, "
        "ruby spend often/all/twice/limit/together/once, ruby 4/6 spend/droplet, droplet flask all/same, "
        "droplet refill flask, droplet move twice/often round, ruby spend many round, "
        "ruby spend all together, ruby 4/6 droplet move 2/twice, droplet 2/3 round, "
        "droplet 2/often/twice buy/spend, droplet add 1 step/move, droplet many often, droplet limit round, "
        "droplet move many round, droplet 2 move space round, droplet many step round, ruby many spend, "
        "ruby 4/6/8",
    ),
    Fact(
        "Rubies are kept from round to round, and you may hold any number.",
        "ruby keep/nextround/lose/limit/left, ruby keep nextround/limit/many, ruby must spend, "
        "ruby limit many",
    ),
    Fact(
        "Rubies are spent only at the end of a round, after buying, unless a book or card asks for one. Those "
        "won in that round can be spent.",
        "ruby spend/use when/during, ruby spend/use during brew/round, ruby spend same round, "
        "droplet buy when/during",
    ),
    Fact(
        "Rubies do not buy chips, and coins do not buy rubies. Only a few cards trade one for the other.",
        "ruby chip buy/spend, ruby coin, ruby coin trade/buy/or, ruby colour buy",
    ),
)
DROPLET: Final = Topic(
    "Droplet",
    Fact(
        "The droplet marks where your brew starts. It is no chip. Each step moves it one space on, for the "
        "rest of the game.",
        "droplet purpose/use/step/start/where, droplet keep/reset/permanent/return/nextround, start space, "
        "droplet return/reset round/nobody/start, droplet move purpose/why, droplet many space, "
        "droplet many space move, droplet far move step",
    ),
    Fact(
        f"A droplet step costs {RUBY_PRICE} rubies at the end of a round, or comes from the die, a book or a "
        "card.",
        "droplet move/price/ruby/buy/get/upgrade, droplet move ruby/price, droplet move ruby many, start far",
        "gold4",
    ),
    Fact(
        "A droplet step never changes a brew that has begun, or its scoring space. It counts from the next "
        "brew.",
        "droplet score/scoringspace/point/during, droplet roll/die, droplet roll/die score/chip/point, "
        "droplet move chip",
    ),
    Fact(
        "The droplet never moves back in the base game, and nobody can move yours.",
        "droplet backward/lose, droplet move backward/return, droplet rival",
        "a_powerful_tipple",
    ),
)
IN_THE_BOX: Final = Fact(
    f"Starting bags included, the box holds: {', '.join([f'{chip.name} {chip.in_box}' for chip in CHIPS])}.",
    "supply many, supply many colour/chip/white, many colour/chip/white game/total/exist, "
    "supply content, many colour -move -buy -get -must -point -ruby -draw -space, many all chip/colour, "
    "many chip -draw -buy -bag -pot -start -move -place -get",
)
SUPPLY: Final = Topic(
    "Supply",
    Fact(
        "The supply is limited. A chip that is sold out cannot be bought, chosen or received, and nothing "
        "replaces it.",
        "soldout, soldout colour/chip/supply/white, supply empty/limit, not colour/chip left, "
        "not colour add, chip limit -draw -buy -white, soldout colour buy/get/chip/supply, "
        "not colour left get, supply limit/empty chip/colour, not colour chip add/left, "
        "not add chip supply, last chip colour buy, last chip/colour supply, 2 player buy last chip, "
        "not colour/chip supply, colour/chip supply left, nobody colour/chip left, nobody left, "
        "chip many limit supply, colour empty, chip/colour not unlock supply, last colour buy, "
        "all colour buy/get -start -unlock -point -ruby, all colour chip buy/get -start -unlock, "
        "all colour value get",
        "unlimited_supply",
    ),
    Fact(
        "Rubies never run out: if the box has none left, use anything in their place.",
        "ruby soldout/supply, ruby supply empty/limit/soldout, not ruby left/add",
    ),
    IN_THE_BOX,
)
COINS_AT_THE_END: Final = Fact(
    f"In round {LAST_ROUND} nothing is bought: every {COINS_PER_POINT} coins make 1 point instead, "
    "rounded down. Coins make points in no other round.",
    "coin endgame/end, coin point trade/buy, buy point, buy endgame, buy chip endgame, "
    "coin point endgame/end, coin trade, coin endgame purpose/should/worth/left/trade, coin many point, "
    "coin number point, coin point or endgame",
)
FINAL_ROUND: Final = Topic(
    "Last round",
    Fact(
        f"The game ends with round {LAST_ROUND}, in which everyone draws in secret and in step, and there is "
        f"no buying. You score the space's points, 1 point for every {COINS_PER_POINT} coins and 1 for every "
        f"{RUBIES_PER_POINT} rubies, rounded down.",
        "endgame, endgame different/score/point/special/change, end, endgame coin ruby",
        "pennies",
    ),
    COINS_AT_THE_END,
    Fact(
        f"After round {LAST_ROUND}, every {RUBIES_PER_POINT} rubies make 1 point, rounded down. Those won in "
        "that round count. Rubies make points at no other time.",
        "ruby endgame/end/point, ruby endgame/end left/worth/point/trade/value/count, "
        "ruby point trade/buy/worth/many, ruby end point value/worth",
    ),
    Fact(
        f"If you explode in round {LAST_ROUND}, you get the space's points or the points for its coins, "
        "whichever is more. Your rubies still make points.",
        "explode endgame, explode endgame coin/point/ruby/get, explode endgame coin point",
        "final_coins_after_explosion, blue:2",
    ),
    Fact(
        "Coins and rubies are always rounded down when they become points, each on their own.",
        "rounding, rounding trade/coin/ruby/point",
    ),
    Fact(
        "Chips, a full flask and the droplet are worth nothing at the end.",
        "chip/flask/droplet endgame/end worth/point, flask point, flask not use point, "
        "flask not use get point, droplet point endgame/end/worth",
    ),
)
WINNING: Final = Topic(
    "Winning",
    Fact(
        f"Most points after round {LAST_ROUND} wins.",
        "win, goal, win game/who/goal/calculate, goal game, win many point, win endgame",
    ),
    Fact(
        f"A tie for most points goes to the further scoring space in round {LAST_ROUND}, exploded or not. If "
        "that ties too, the win is shared.",
        "tie, tie win/point/endgame/end/score/game, same point/score, same point/score win/endgame/end, "
        "tie who win, draw break/end, tie endgame win/point, same endgame -card, same score end who win, "
        "tie 2 player, tie still/again/after, tie end point, tie break, 2 player same point/score, "
        "win same, win 2 player, win all same point",
    ),
)

AFTER_BREWING: Final = [
    EVALUATION,
    SCORING_SPACE,
    BONUS_DIE,
    BUYING,
    RUBIES,
    DROPLET,
    SUPPLY,
    FINAL_ROUND,
    WINNING,
]
