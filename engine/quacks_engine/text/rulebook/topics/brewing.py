"""The rules of brewing that hold whatever the books and cards."""

from __future__ import annotations

from typing import Final

from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.shop import RUBY_PRICE
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.rulebook.topic import Fact, Ruling, Topic
from quacks_engine.text.spaces import write_space
from quacks_engine.track import LAST_SPACE, LAST_START, SPOON, TRACK

_LIMITS: Final = "yellow:3, living_in_luxury, a_second_chance"

BREWING: Final = Topic(
    "Brewing",
    Fact(
        "Draw chips from your bag one at a time. Each lands as many spaces past the last one as its value (the "
        "number on it), plus any bonus.",
        "draw, place, pot, chip place/move/numeral, chip where, chip where place, chip where place draw, "
        "chip far/many move, chip move space, chip number move/space, chip draw, value move/space, "
        "draw 1/2/3/4 space, draw 2/4 gap space, many chip draw bag, numeral chip, chip place pot, "
        "draw 2/often chip together",
    ),
    Fact(
        "Green, blue, red and yellow chips come in the values 1, 2 and 4, and white in 1, 2 and 3. Orange, "
        "purple and black come only as 1. A chip moves as many spaces as its value.",
        "value, value chip/colour, value chip/colour different/exist/only/many, chip 1/2/4 different, "
        "colour 2/4 value, colour 3 value, orange/purple/black 2/4 exist/or, big/far chip value, "
        "big orange/purple/black, 3 chip exist, orange/purple/black 4 or value",
        "Orange 6",
    ),
    Fact(
        "Your first chip lands its value past your droplet, or past the rat stone if you have rats.",
        "first chip, first chip where/place/droplet, first chip where place, where start, "
        "where start pot/brew",
    ),
    Fact(
        "Spaces that a chip skips stay empty, and nothing fills them later.",
        "gap, gap space/refill/count, empty space, gap space refill",
    ),
    Fact(
        "You may stop after any chip, and draw as many chips as you dare. You must stop only on an "
        "explosion, an empty bag or a full pot.",
        "stop, stop when/must, stop draw, stop draw when, many/limit/often draw, many/limit chip draw, "
        "limit many chip draw, continue draw, many chip pot/place, when roundend, stop early",
    ),
    Fact(
        "Stopping is final: you cannot draw again in that round.",
        "stop continue/again, stop after draw, stop again/continue draw, stop return, "
        "stop after continue/again, start again draw stop, stop after start/draw again, stop choose change",
    ),
    Fact(
        "With an empty bag you must stop, and score as usual. The bag is not refilled until the round ends.",
        "bag empty/soldout, soldout draw, soldout chip draw/bag, all chip draw, not chip left bag, "
        "bag nobody left, bag not chip, bag nobody, not chip left draw, bag last chip, nobody left draw, "
        "bag soldout, empty bag draw/refill",
    ),
    Fact(
        f"Everyone brews at the same time, each at their own pace. Only in round {LAST_ROUND} do you draw in "
        "step.",
        "together, together draw/brew/play, together all draw, wait rival, draw order player, who draw first",
    ),
    Fact(
        "A chip that you draw must be placed. Only the flask, a book or a card lets you put one back.",
        "must place, must place chip/white/draw, return chip -flask -bag -pot, decline place, "
        "not place draw chip, return chip draw -flask, return chip not -flask, return draw -flask",
    ),
    Fact(
        "Everyone's pot and draws are open to view, and you may watch your rivals before you decide to stop.",
        "look rival, look rival pot, pot secret, secret draw must, look rival draw, show draw/chip/pot",
    ),
    Fact(
        "A chip stays where it landed until the round ends. You cannot reorder your pot.",
        "rearrange/reorder, rearrange/reorder chip/pot, chip order change/choose, move chip after place, "
        "chip same space, chip place same space",
    ),
    Ruling(
        "You must draw at least once in a round.",
        "must draw -secret, not/nobody draw, pass/stop/gap not/nobody draw, pass/stop not draw chip, "
        "gap round, pass round, few draw, stop before draw, few chip draw, stop nobody/empty pot, "
        "stop not chip pot",
    ),
    names="potion phase",
)
WHITE_CHIPS: Final = Topic(
    "White",
    Fact(
        f"Cherry bombs, of value 1, 2 or 3, move like any chip and have no action, but the pot explodes when "
        f"their values total more than {NORMAL_LIMIT}.",
        "white chip, white action/move/purpose, white move space/count",
        _LIMITS,
    ),
    Fact(
        "In the base game only the card Just in Time removes a white for good, a white1. The flask and "
        "yellow 1 only put one back in the bag. Otherwise you thin whites out by buying other chips.",
        "white bag get add, white bag get -add -start -return -flask, remove white/chip, "
        "remove white chip/bag/permanent, remove chip bag, white sell/upgrade, remove bag, white bag few, "
        "few white, few white bag/get",
        "neighbor_in_need",
    ),
    Fact(
        "White chips are never sold, and never offered as a reward.",
        "white buy/price/sell/choose, white chip buy",
    ),
)
WHITE_LIMIT: Final = Fact(
    f"Your pot explodes when the values of its whites total more than {NORMAL_LIMIT}. Exactly "
    f"{NORMAL_LIMIT} is safe.",
    "explode when/why/limit, limit, white limit/total/many/stack, white number, "
    "white number total/stack/safe, 7/8, 7/8 explode/safe/exactly/pass/white, "
    "exactly 7 explode/white/safe, white many explode, explode number, white explode, "
    "white total/stack 7/8 explode, safe, pot explode when, 7 or add/8, white number explode, "
    "explode cause, stop/continue/draw 7, must stop 7, continue draw 7, white far, "
    "white before explode, white many before explode, white pass/reach 7/8/limit, explode condition, "
    "explode reach/pass number, white many safe, why pot explode, white many get/draw",
    _LIMITS,
)
EXPLOSION: Final = Topic(
    "Explosion",
    Fact(
        f"If your pot explodes (whites above {NORMAL_LIMIT}), you must stop, cannot roll the bonus die, and "
        "get either your scoring space's points or its coins to buy with, not both.",
        "explode pot/penalty/after, explode point/coin/buy/score/get/lose/choose, point or coin, "
        "explode point coin, explode still buy/point/coin/score/get, explode buy chip, "
        "explode after score/buy/get/point, explode point or coin/buy, explode continue, "
        "explode after draw, explode still buy chip, explode lose point/all, explode nobody get, "
        "explode variant, explode all lose, explode round lose",
        "blue:2, schadenfreude, silver4",
    ),
    WHITE_LIMIT,
    Fact(
        f"Only white chips count towards the limit of {NORMAL_LIMIT}, and by their printed values, not by "
        "how many there are or how far they moved.",
        "colour count explode/limit/7, count explode/limit, white value or, white value count/many, "
        "only white, only white explode/count, white count, colour cause explode, "
        "chip count explode/limit -last -still",
    ),
    Fact(
        "The white that explodes the pot stays in it and counts for your scoring space.",
        "explode chip place/keep/move, explode chip count still/last/use/space/score, "
        "explode white place/keep/move, explode white count still/last/space/score, "
        "explode space score/count, explode last chip/white, explode scoringspace, explode chip count pot -colour",
    ),
    Fact(
        "After an explosion you still get your scoring space's ruby, and can still spend rubies.",
        "explode ruby/rubyspace, explode ruby/rubyspace get/spend/still/keep, explode ruby spend/get still, "
        "explode droplet, explode ruby rubyspace get, explode refill flask",
    ),
    Fact(
        "An explosion cancels no chip action: green, purple and black still act in step B, and you keep what "
        "blue, red and yellow gave.",
        "explode action, explode colour still/use/count/get action, explode green/purple/black, "
        "explode green/purple/black still/use/count/get, explode green/purple/black still use/count/get, "
        "explode green/purple/black count chip pot, explode chip action still",
    ),
    Fact(
        "An explosion costs you no chips and no points that you already have. The next round starts afresh, "
        "with rats as usual.",
        "explode rat, explode rat nextround, explode lose/keep chip, explode nextround, "
        "explode lose chip pot/all, explode remove",
    ),
    names="explode",
)
FLASK: Final = Topic(
    "Flask",
    Fact(
        "The flask puts the white that you just placed back in your bag, unless that white exploded the "
        "pot. It cannot take an earlier white.",
        "flask use/purpose/when/white, return white, flask before/last white, flask use when, "
        "flask white return, return last white/chip, flask white number, flask not when/why, flask not use, "
        "flask where white, flask use before/last white, flask before chip, flask 1/2/3 white, "
        "flask return, flask white where/bag, flask last chip",
        "flask_after_explosion",
    ),
    Fact(
        "The flask cannot put back the white that exploded the pot. Some tables allow it, as a house rule.",
        "flask explode, flask explode use/after/keep/protect/white/return, flask explode use after/white, "
        "flask 8/pass, return explode, flask pass 7/limit",
        "flask_after_explosion, silver1",
    ),
    Fact(
        f"You refill the flask for {RUBY_PRICE} rubies at the end of a round. It does not refill by itself.",
        "refill, flask refill/ruby/empty/reset/price/free/full, refill price/ruby/when, flask get return, "
        "flask refill price/ruby/free/when/round/many/during, flask nextround, flask free all round, "
        "flask buy, refill flask again, flask get again, flask empty after, flask again get use",
        "magic_potion",
    ),
    Fact(
        "The flask works once, and is then empty until you refill it at the end of a round: so at most once a "
        "round. A full one keeps until you use it.",
        "flask often/twice/once/again/2, flask use often/twice/once/again/many, flask once round game, "
        "flask all round, flask keep -explode -draw, flask use all round, flask not use keep/lose/nextround",
    ),
    Fact(
        "The flask takes back a white of any value, and no other colour.",
        "flask colour -white, flask colour use/return -white, flask only white, flask all chip, "
        "flask chip use",
    ),
    Fact(
        "After the flask you may draw on or stop. Your position and white total fall back, and you might draw "
        "the same white again.",
        "flask after draw/stop/continue/must, flask continue/stop, flask must draw, flask after must draw, "
        "flask same draw/white again, flask white total/count, flask after use continue/draw/stop",
    ),
    Fact(
        "The flask is used at once, while you are still brewing: once you have stopped, it is too late.",
        "flask stop still/late, flask when stop, flask use after stop, flask use after stop draw",
    ),
    Fact("An empty bag or a full pot does not prevent the flask.", "flask bag empty, flask lastspace"),
    Ruling(
        "Drawing another chip ends the chance to use the flask, even if that chip is set aside.",
        "flask aside",
    ),
)
CHIP_ACTIONS: Final = Topic(
    "Chip actions",
    Fact(
        "Blue, red and yellow act as they are placed. Black, green and purple act after brewing, in that "
        "order, in step B. White and orange have no action.",
        "action, order colour, order colour use/action/evaluation, green purple black, "
        "action when/order/during, colour when use, chip when use, colour during end/roundend, "
        "chip/colour use during, stepb, action when use chip, colour action when, "
        "action during end/roundend, chip/colour use roundend/end, chip/colour action roundend/end",
    ),
    Fact(
        "Any chip action may be declined. The chip itself must still be placed.",
        "decline, colour action not/decline/must, colour action not/decline/must use, "
        "action decline/must/gap/not, action must/decline/not use, action must use chip, "
        "must use colour/chip",
    ),
    Fact(
        '"The last two" are chips, not spaces, whatever lies between them. "Directly after" looks at the last '
        "chip still in the pot.",
        "lasttwo, lasttwo space/chip/or, lasttwo space chip, directly after",
    ),
    Fact(
        "An action that only gives something is applied unasked, unless the game has the option "
        "ask_every_action. Likewise, after the last brew nothing is asked that only a later brew could use.",
        "action free/asked, why not asked",
    ),
    Fact(
        "A chip's value changes its action only where its book says so, as for blue 1. Otherwise a 4-chip "
        "just moves further.",
        "value action, value action strong/change/big/raise/count, value action strong chip raise",
    ),
    Ruling("A chip whose action was declined still counts as lying in the pot.", "decline still count"),
)
END_OF_POT: Final = Topic(
    "End of the pot",
    Fact(
        f"A chip that would reach or pass the last space (the second {TRACK[LAST_SPACE].coins}) is put on "
        "it, and you must stop. You then score the spoon, the most that a pot pays: "
        f"{write_space(TRACK[SPOON])}, no ruby.",
        "spoon, lastspace, lastspace pass/reach/chip/place/move, pass/reach 33/35, "
        "soldout space/room/track, pass pot/board/track, spoon ruby/worth/point/coin, "
        "far/limit point/coin/score round, far/limit point/coin/score, far numeral pot, pot not room/fit, "
        "full pot, reach end, pass track chip, far get point/coin/score round, 33/35, far pot move/get, "
        "lastspace ruby, refill pot -flask -price -ruby, pot pass, far space, 33/35 after, draw lastspace, "
        "lastspace after, not add/left space, chip not fit, end space chip, pot end reach, chip place 33/35",
        "bowl",
    ),
    Ruling(
        f"Your droplet and rats stop one space short of the last, on the first {TRACK[LAST_START].coins}.",
        "droplet limit/far/lastspace, droplet far move, rat lastspace",
    ),
)
STIRRING: Final = Topic(
    "Stirring",
    Fact(
        f"In round {LAST_ROUND}, everyone still brewing commits in secret to draw or to stop, and all are "
        "revealed together; at a table, an empty hand means stop. Books' choices are settled between stirs. A "
        "table may agree to stir in every round.",
        "secret, commit, wait, draw endgame, together/secret/wait/stir endgame, "
        "draw endgame use/together/different, secret draw, wait endgame rival, empty hand, stop endgame, "
        "stir all round",
    ),
    Ruling(
        "You can use the flask until you commit to the next stir.",
        "flask stir/endgame, flask use stir/endgame",
    ),
)
BAG: Final = Topic(
    "The bag",
    Fact(
        "At a real table you may not look into your bag while brewing. What it holds follows from what "
        "everyone has seen, so this program shows the counts, never an order.",
        "look bag, look bag chip/left/during, count chip bag, bag secret/content/left/order, look draw",
    ),
    Fact(
        "After each round all chips go back into your bag, from the pot and newly bought. They are yours "
        "for the whole game.",
        "chip return bag, chip keep/nextround/permanent, chip pot return/roundend/after/keep, "
        "chip roundend, chip return bag round/after/pot/roundend, chip buy keep/permanent/lose, "
        "pot empty/reset/clear, bag reset/refill, chip buy keep game, chip lose after/use, "
        "chip after round, all return bag, return bag roundend/after, return bag after round, "
        "place return bag round, bag after round, bag roundend, pot after round, pot roundend -use -action, "
        "chip keep pot",
    ),
    Fact("A bag may hold any number of chips.", "bag limit, bag limit chip/many/value"),
)

WHILE_BREWING: Final = [BREWING, WHITE_CHIPS, EXPLOSION, FLASK, CHIP_ACTIONS, END_OF_POT, STIRRING, BAG]
