"""Worked examples. The tests play each one."""

from __future__ import annotations

from typing import Final

EXAMPLES: Final = {
    "rats": "The leader has 20 points. Players on 19, 17 and 16 get 0, 1 and 2 rats.",
    "many_rats": "With 3 points against 12 you get 3 rats; with 39 against 68 you get 12.",
    "rats_after_card": "Scores are 5 and 3, and only the leader takes Just in Time's points: 2 rats.",
    "placing": "From the first space, orange1, yellow2 and green1 land on 1, 3 and 4.",
    "exploding": "White2, white3, white1, orange1, white2 make 8 white: the pot explodes, and scores the 10.",
    "next_space": "Your last chip lies on 4. You score the 5: 5 coins and a ruby.",
    "short_of_spoon": "Your last chip lies on the first 33. You score the second 33, not the spoon.",
    "die": "One safe player scores the first 23 and another the second. Only the latter rolls.",
    "evaluation": (
        "In set 1, Ann explodes and scores the first 19; Ben is safe on the second 15. Ben rolls, takes a ruby "
        "and 3 points, and can afford a green4. Ann can forgo 5 points and buy green2 and blue2."
    ),
    "last_round": "In round 9 you score the 12 safely and hold 3 rubies: 2 + 2 + 1 = 5 points.",
    "closed_colour": "Choose Wisely comes up in round 2. Its purple is not on offer.",
    "offer": "Blue 1: a blue2 shows white3 and red1. You may place either, or neither.",
    "offer_twins": "Blue 1: a blue2 shows two orange1 and you place one. The other goes back in the bag.",
    "offer_short": "Blue 1: with two chips left in the bag, a blue4 shows both. With none there is no choice.",
    "cover_longer": "Blue 2: after blue2 and blue4, the next 4 chips are covered, not 5.",
    "cover_renewed": "Blue 2: after blue4, two other chips and blue2, the next 2 are covered.",
    "red_after_white": "Red 3: a red1 that follows a white2 moves 3.",
    "white_returned": (
        "Yellow 1: after white3 and yellow1 you return the white. The yellow stays on 4, your whites are 0, "
        "and an orange1 lands on 5."
    ),
    "four_purples": "Purple 1 or 2: four purples earn one reward, not two.",
}
