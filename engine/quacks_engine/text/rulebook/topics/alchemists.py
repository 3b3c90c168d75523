"""What The Alchemists changes, besides what its patients, books and cards say of themselves."""

from __future__ import annotations

from typing import Final

from quacks_engine.text.rulebook.topic import Fact, Ruling

SET_UP: Final = [
    Fact(
        "The second expansion gives everyone a patient, and adds an essence phase after each brew: the more "
        "colours "
        "in your pot, the more your patient gives. It also has locoweed books 7 to 10 and 20 fortune cards.",
        "alchemists add/change/explain/different/content/supply",
    ),
    Fact(
        "Set up as usual, with any books and one locoweed book. Shuffle in the new cards and draw three "
        "patients. "
        "Everyone picks one of them, and starts with no essence.",
        "alchemists setup/start, essence start",
    ),
    Fact(
        "The Alchemists is played alone or together with The Herb Witches, which a fifth player needs. With "
        "both, the "
        "locoweed book is any of the six, and the supply holds 55 locoweed, not 30.",
        "alchemists herbwitches, alchemists herbwitches mix/together/must/not, expansion mix/together/all, "
        "alchemists solo",
    ),
    Fact(
        "Of its 20 fortune cards, 14 suit any game, 3 need the essence phase and 3 need The Herb Witches. "
        "The deck "
        "then has 41 cards, or 44 with both expansions.",
        "alchemists card, alchemists many/add card, expansion many card",
    ),
    Fact("Its white chips only replace worn ones, and add nothing to the supply.", "alchemists white"),
    Ruling(
        "Without the essence phase its cards are left out, unless the game has alchemist_cards: the 14 that "
        "suit any "
        "game.",
        "alchemists card only/not, alchemists card not essence/patient",
    ),
    Ruling(
        "After brewing come red 2 or red 6, then the card (Strong Ingredient, Schadenfreude, Seasoned "
        "Perfectly, From "
        "Good to Better, The White Blessing), then the essence phase, and then the die.",
        "alchemists order",
    ),
    Ruling(
        "Whenever your last chip leaves the pot while you brew, you fall back as with the flask, unless the "
        "bowl is in use. Any doubling that it used returns. An earlier chip's does not. A trade after "
        "brewing never "
        "changes your scoring space."
    ),
    Ruling(
        "When a chip leaves the pot you keep what it earned, also its doubling or cover. Books stop "
        "counting it, and it acts again when drawn again."
    ),
    Ruling(
        "Any droplet step from a glass, a roll or a card may go to the test tubes. A chip that a tube gives "
        "while you "
        "brew can be drawn in that round.",
        "alchemists/essence/glass tube",
    ),
    Ruling("Black 5 sends on any black that a patient or one of these cards gives you."),
]
CARDS_ALONE: Final = [
    Fact(
        "The 14 fortune cards of The Alchemists that suit any game can be shuffled in by themselves, for a "
        "deck of "
        "38, with no essence, patients or locoweed."
    )
]
ESSENCE: Final = [
    Fact(
        "The essence phase comes in every round, once everyone has stopped brewing and before the bonus die.",
        "essence when, essence when count, essence before/after die/roll, essence order",
    ),
    Fact(
        "Essence is never saved up: each essence phase starts from 0. What you settle on stays for the next "
        "brew, in "
        "which Carrot Nose, Wing Ears, Witch's Hump and Forgetfulness can spend it, as often as it lasts, "
        "until "
        "you stop. Any that is left is then lost.",
        "essence keep/reset/return/nextround/left/lose/stack/spend, essence keep/left nextround, "
        "essence spend when/purpose",
    ),
    Fact(
        "The alchemist's flask is the essence track, with spaces 0 to 10, so 10 is the most. It has nothing "
        "to do "
        "with the flask that puts back a white.",
        "essenceflask, essence limit/flask/track, essence limit many, essence pass/add 10, essenceflask "
        "flask same",
    ),
    Fact(
        "A glass is the reward that your patient shows for one space of the alchemist's flask. You take "
        "only the "
        "glass of the space that you settle on, and space 0 has none. Its points are scored at once.",
        "glass, glass all/stack/many",
    ),
    Fact(
        "Each colour in your pot gives 1 essence, however many of its chips there are. Orange, black and "
        "locoweed are "
        "colours, and white is not.",
        "essence colour -explode -bowl -7, essence colour count -bowl -7, essence colour same/2/twice, "
        "essence white colour -7",
    ),
    Ruling(
        "You decide on Carrot Nose and Wing Ears before the chip lands, and on Witch's Hump after.",
        "essence asked",
    ),
    Ruling(
        "Silver 4 is decided after the essence phase. A chip in the bowl is never your last chip, and no "
        "essence can "
        "be spent on it, except that Wing Ears can put a white back."
    ),
]
PATIENTS: Final = [
    Fact(
        "You keep your patient for the whole game, and have only one. The patient decides what your essence "
        "gives.",
        "patient change/trade/again/keep/permanent, patient 2 -player",
    ),
    Fact(
        "Two patients add to your starting bag: Carrot Nose an orange1, and Forgetfulness a blue1 and a red1.",
        "patient start chip/bag, patient add chip",
    ),
    Fact("No patient gives a glass in round 9. Each essence is then a point.", "patient endgame"),
]
