"""The rules that hold whatever the books and cards, in the order of play."""

from __future__ import annotations

from typing import Final

from quacks_engine.cards import CARDS
from quacks_engine.chips import CHIPS, PURPLE, STARTING_BAG, WHITES, YELLOW, by_chip, to_counts
from quacks_engine.effect import NORMAL_LIMIT
from quacks_engine.phases import EXTRA_WHITE_ROUND, LAST_ROUND
from quacks_engine.seats import FEWEST_SEATS, MOST_SEATS
from quacks_engine.shop import COINS_PER_POINT, RUBIES_PER_POINT, RUBY_PRICE
from quacks_engine.steps.seat import DIE
from quacks_engine.supply import OPENS_IN
from quacks_engine.text.notation import write_space
from quacks_engine.text.rulebook.topic import Topic, listed
from quacks_engine.text.words import describe_reward
from quacks_engine.track import LAP, LAST_SPACE, LAST_START, RAT_TAILS, SPOON, TRACK

_BAG: Final = listed([f"{count} {chip.name}" for chip, count in by_chip(to_counts(STARTING_BAG)).items()])
_FACES: Final = [describe_reward(reward) for reward, count in DIE.values() for _ in range(count)]
_OPENING: Final = f"Yellow is sold from round {OPENS_IN[YELLOW]} and purple from round {OPENS_IN[PURPLE]}."

SET_UP: Final = Topic(
    "Set-up",
    f"{FEWEST_SEATS} to {MOST_SEATS} players each start with a bag of {_BAG}, a full flask, 1 ruby, "
    "no points and the droplet on the pot's first space.",
    names="setup, Aufbau, Spielaufbau, Spielvorbereitung",
    cues="start bag, start chips, start with, start rubies, start game, many players, player count, "
    "number players, solo, initial, Startbeutel, Spieler, start ingredients, people, persons, "
    "players play, alone, first bag, prepare",
    bent_by="no_starting_ruby",
)
ROUND: Final = Topic(
    "A round",
    f"Each of the {LAST_ROUND} rounds goes: the round's event, a fortune card, rats, brewing (everyone at "
    "once), then the evaluation, steps A to F.",
    cues="round, many rounds, order round, phases, sequence, structure, long game, Ablauf, round work, "
    "round structure",
)
TURN_ORDER: Final = Topic(
    "Turn order",
    "The first start player is drawn by lot, and the role moves one seat clockwise each round. Choices on a "
    "card, step B and buying go clockwise from the start player.",
    names="start player, first player, Startspieler, Reihenfolge",
    cues="goes first, who first, who starts, clockwise, player order, first round player, "
    "buy first order, next player, rotate",
)
ROUND_EVENTS: Final = Topic(
    "Round events",
    f"{_OPENING} In round {EXTRA_WHITE_ROUND} everyone adds a white1 to their bag.",
    rulings=["Nothing gives a chip of a colour that is not yet on sale: no card, book or test tube."],
    names=f"round {EXTRA_WHITE_ROUND}, round {OPENS_IN[YELLOW]}, round {OPENS_IN[PURPLE]}",
    cues="extra white, add white, another white, additional white, unlock, new colours, event, available, "
    "white added, more white",
)
FORTUNES: Final = Topic(
    "Fortune cards",
    f"Each round one of {len(CARDS)} cards is turned, and none comes twice. It applies to everyone. Some act "
    "at once, before brewing; the others last the round, even for a pot that explodes.",
    names="fortune, fortune teller, Wahrsagekarte, Wahrsagerkarte, Wahrsagerin",
    cues="card, deck, event cards, round card, current card, active card",
)
RATS: Final = Topic(
    "Rats",
    "From round 2, once the card has acted, you get a rat for each rat tail between your score and the "
    "leader's, and start that many spaces past your droplet, for this round only.",
    notes=[
        f"Tails lie just after {', '.join([str(tail) for tail in RAT_TAILS[:5]])} and every even score "
        f"up to {RAT_TAILS[-1]}, and repeat every {LAP} points."
    ],
    names="rat tails, rat stone, rattail, Ratte, Rattenschwanz, Rattenschwänze, Rattenstein",
    cues="catch up, behind, points behind, tail, trailing, head start, last place, leader, losing, "
    "handicap, comeback, rubber band",
    bent_by="rat_infestation, a_good_start, rats_are_your_friends",
)
BREWING: Final = Topic(
    "Brewing",
    "Draw chips from your bag one at a time. Each lands as many spaces past the last one (or past your droplet "
    "and rats) as its value, plus any bonus; skipped spaces stay empty. You may stop after any chip, and "
    "must on an explosion, an empty bag or a full pot. Stopping is final.",
    rulings=["You must draw at least once."],
    names="Brauen, potion phase",
    cues="draw, stop, place, pass, chip move, far move, chip value, number chip, empty bag, bag run out, "
    "must draw, skip, gap, pot, keep draw, continue draw, many draw, many chips draw, move spaces, "
    "where chip go, land, start again stop",
)
EXPLOSION: Final = Topic(
    "Explosion",
    f"Your pot explodes when a white takes your whites' values above {NORMAL_LIMIT}; exactly {NORMAL_LIMIT} "
    "is safe. That chip stays and counts, and you must stop. You lose the die, and get either your "
    "scoring space's points or its coins. You keep chip actions, the space's ruby and spending rubies.",
    names="explode",
    cues=f"white limit, white chip limit, {NORMAL_LIMIT + 2} white, "
    f"limit, threshold, points or coins, white total, white add up, white sum, {NORMAL_LIMIT + 1}, "
    f"many whites, {NORMAL_LIMIT}, over {NORMAL_LIMIT}, safe, penalty, explode buy, explode ruby, "
    "explode points, explode coins, too white, exceed, lose explode, white count",
    bent_by="yellow:3, blue:2, living_in_luxury, a_second_chance, schadenfreude, flask_after_explosion",
)
FLASK: Final = Topic(
    "Flask",
    "It puts the white that you just placed back in your bag, unless that white exploded the pot. You may then "
    f"draw on or stop. It stays empty until you refill it for {RUBY_PRICE} rubies at the end of a round.",
    notes=["It works on no other colour. An empty bag or a full pot does not prevent it."],
    rulings=["Drawing another chip ends the chance, even if that chip is set aside."],
    cues="refill, undo, put back, throw back, take back, return white, redraw, flask explode, "
    "flask colour, flask ruby, refill price, mulligan, cancel, return chip, chip back, auffüllen, "
    "potion use",
    bent_by="flask_after_explosion, magic_potion",
)
CHIP_ACTIONS: Final = Topic(
    "Chip actions",
    "Blue, red and yellow act as they are placed; black, green and purple, in that order, in step B. Any action "
    "may be declined, and an explosion cancels none.",
    notes=[
        "An action that only gives something is applied unasked, unless the game has ask_every_action.",
        "Likewise, after the last brew nothing is asked that only a later brew could use.",
        '"The last two" are chips, not spaces. "Directly after" looks at the last chip still in the pot.',
    ],
    rulings=["A chip whose action was declined still counts as lying in the pot."],
    names="step B, Aktionen",
    cues="action, decline, optional, mandatory, ability, trigger, last two, action explode, effects order",
)
END_OF_POT: Final = Topic(
    "End of the pot",
    f"A chip that would pass the last space (the second {TRACK[LAST_SPACE].coins}) is put on it, and you "
    f"stop. You then score the spoon: {write_space(TRACK[SPOON])}, no ruby.",
    rulings=[f"Your droplet and rats stop one space short of it, on the first {TRACK[LAST_START].coins}."],
    names="spoon, ladle, Löffel, last space",
    cues=f"past {TRACK[LAST_SPACE].coins}, highest number, highest space, end pot, end track, full pot, "
    "maximum, past end, overflow, furthest possible, run out spaces, reach end, off board, "
    "off track, beyond, max",
)
STIRRING: Final = Topic(
    "Stirring",
    f"In round {LAST_ROUND}, or in every round with always_stir, everyone still brewing commits in secret to "
    "draw or to stop, and all are revealed together. Books' choices are settled between stirs.",
    rulings=["You can use the flask until you commit to the next stir."],
    names="stir, Rühren",
    cues="wait round, simultaneous, same time, secret, commit, waiting, wait players, reveal, blind, closed hand, "
    "gleichzeitig",
)
BAG: Final = Topic(
    "The bag",
    "At a real table you may not look into your bag. What it holds follows from what everyone has seen, so "
    "this program shows the counts, never an order. All chips go back into it after each round.",
    cues="look bag, peek, see bag, check bag, inside bag, count chips, hidden, chips back bag, "
    "keep chips, feel, contents, remaining, left bag, bag order, chips return, chips next round",
)
EVALUATION: Final = Topic(
    "Evaluation",
    "After brewing: A, the bonus die. B, black, green and purple act. C, a ruby if your scoring space shows "
    "one. D, its points. E, buying with its coins. F, spending rubies. After an explosion you skip A and "
    "choose between D and E.",
    names="steps A to F, steps A-F, scoring phase, evaluation phase, Auswertung, Wertung",
    cues="steps, after brewing, end round, after everyone stops, scoring order, phase",
)
SCORING_SPACE: Final = Topic(
    "Scoring space",
    "It is the space just after your last chip, not the one under it. It shows your coins (the large number), "
    "your points and perhaps a ruby.",
    notes=["With an empty pot it is the space after your droplet and rats."],
    names="Wertungsfeld, step C, step D",
    cues="space score, space count, get points, get coins, score, points, coins, next space, space, "
    "earn points, earn coins, much coins, many points, many coins",
    bent_by="green:3, lucky_devil, its_shining_extra_bright",
)
BONUS_DIE: Final = Topic(
    "Bonus die",
    "Of those who did not explode, whoever has the furthest scoring space rolls; all who tie do. Of two spaces "
    f"with the same coin number, the later wins. The faces are {listed(_FACES)}.",
    notes=["If everyone exploded, nobody rolls."],
    names="die, step A, Bonuswürfel",
    cues="roll, faces, bonus, same space, furthest, die tie, die explode, roll explode, bonus roll, "
    "die sides, best potion",
    bent_by="the_pot_is_full",
)
BUYING: Final = Topic(
    "Buying",
    "With your scoring space's coins, buy up to two chips for your bag. Two must differ in colour. Coins that "
    f"you do not spend are lost. White is never sold. {_OPENING} Nothing is sold in round {LAST_ROUND}.",
    names="step E",
    cues="buy two colour, get two colour, same colour, two same chips, two identical, leftover, "
    "coins carry, save coins, keep coins, spend coins, unspent, change, buy white, buy nothing, "
    "unused coins, extra coins, remaining coins, coins left, coins next round, coins lost, market, "
    "sell, duplicate",
)
RUBIES: Final = Topic(
    "Rubies",
    f"They come from scoring spaces, the die, books and cards. At the end of a round, {RUBY_PRICE} buy a "
    "droplet step or refill your flask, as often as you can pay. The rest are kept, and after the last round "
    f"every {RUBIES_PER_POINT} make a point.",
    names="step F",
    cues="spend rubies, buy rubies, keep rubies, rubies worth, ruby price, ruby use, ruby exchange",
)
DROPLET: Final = Topic(
    "Droplet",
    "It marks where your brew starts. Each step moves it one space on for the rest of the game, but never "
    f"changes a brew that has begun. A step costs {RUBY_PRICE} rubies, or comes from the die, a book or a card.",
    names="drop, water drop, Tropfen, Wassertropfen",
    cues="start further, start position, start space, permanent",
)
SUPPLY: Final = Topic(
    "Supply",
    "A chip that is sold out cannot be bought, chosen or received. Rubies never run out. Starting bags "
    f"included, the box holds: {', '.join([f'{chip.name} {chip.in_box}' for chip in CHIPS])}.",
    names="sold out, Vorrat, ausverkauft",
    cues="box, stock, run out, limited, components, none left, no left, no colour left, colour sold out, "
    "colour run out, many colour box, chips limited, chips limit, many chips game, "
    "available many, pile, exhausted, unavailable",
    bent_by="unlimited_supply",
)
FINAL_ROUND: Final = Topic(
    "Last round",
    f"Round {LAST_ROUND} is stirred and has no buying. You score the space's points, 1 point for every "
    f"{COINS_PER_POINT} coins and 1 for every {RUBIES_PER_POINT} rubies, rounded down. After an explosion you "
    "get the larger of the first two, and still convert rubies.",
    names=f"round {LAST_ROUND}, final round, final scoring, end of the game, endgame, letzte Runde, Spielende",
    cues="convert, coins end, rubies end, game end, game over, coins into points, buy points, "
    "explode last round, game finish, Spiel endet, Spiel Ende, last round different, end score",
    bent_by="final_coins_after_explosion, blue:2",
)
WINNING: Final = Topic(
    "Winning",
    f"Most points after round {LAST_ROUND} wins. A tie goes to the further scoring space in that round, "
    "exploded or not. If that ties too, the win is shared.",
    names="winner, tiebreak, tiebreaker, tie break, Gleichstand, Sieger, gewinnen, gewinnt",
    cues="same final score, "
    "tie, tie points, goal, aim, objective, same score, same points, equal points, tie end, "
    "tie game, break draw, draw game, victory, decide winner, Unentschieden",
)
WHITE_CHIPS: Final = Topic(
    "White",
    f"Cherry bombs, of value {listed([chip.value for chip in WHITES], 'or')}, move like any chip, but the pot "
    f"explodes when their values total more than {NORMAL_LIMIT}. They are never sold or offered, and only the "
    "card Just in Time removes one for good.",
    cues="rid white, remove white, white sale, white price",
)

RULES: Final[list[Topic]] = [
    SET_UP,
    ROUND,
    TURN_ORDER,
    ROUND_EVENTS,
    FORTUNES,
    RATS,
    BREWING,
    WHITE_CHIPS,
    EXPLOSION,
    FLASK,
    CHIP_ACTIONS,
    END_OF_POT,
    STIRRING,
    BAG,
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
