"""Model-written table talk, each with the call that the tool descriptions suggest and what must then hold.

Every third one was not run until the rest passed. A row is: scene, words, tool, arguments, expected facts.
"""

import json
from pathlib import Path

R4 = ("correct", {"round": 4, "bought": "blue2, red1, black1, 2 orange1, green2", "score": 6, "rubies": 4})
CARD = ("report", {"card": "Lucky Devil", "scores": {"Benjamin": 6, "Cara": 5}})
SAFE = ("report", {"chips": "white2, orange1"})
RISKY = ("report", {"chips": "white3, green2, white1"})
MOTH = ("report", {"chips": "black1, orange1, red1", "then_stop": True})  # on 14 coins and 3 points
DIE = ("report", {"die": "none", "neighbour_blacks": [1, 1]})
ROUND_9 = ("correct", {"round": 9, "score": 50, "rubies": 0})
LAST_POT = ("report", {"card": "Magic Potion", "rats": 0, "chips": "w3 w2", "then_stop": True, "die": "none"})
WITCHES = {"expansions": ["herb_witches"], "books": "5"}
W5 = [
    ("new_game", WITCHES | {"witches": ["silver3", "copper2", "gold4"]}),
    (
        "correct",
        {"round": 5, "bought": "locoweed, orange6, red2, red4, blue1, yellow1", "score": 14, "rubies": 3},
    ),
]
W_POT = ("report", {"card": "Lucky Devil", "rats": 1, "chips": "white2, red2, white3"})
W_STOP = ("report", {"chips": "orange6, red4", "then_stop": True, "die": "none", "neighbour_blacks": [0]})
PATIENTS = ["wing_ears", "vampirism", "carrot_nose"]
ALCHEMISTS = ("new_game", {"expansions": ["alchemists"], "books": "1 locoweed:8", "patients": PATIENTS})
A4 = {"round": 4, "bought": "locoweed, red1, green2, yellow1, orange1", "score": 8, "rubies": 2}
EARS = [ALCHEMISTS, ("correct", A4 | {"patient": "wing_ears", "essence": 5})]
VAMPIRE = [ALCHEMISTS, ("correct", A4 | {"patient": "vampirism"})]
A_POT = ("report", {"card": "Lucky Devil", "rats": 0, "chips": "orange1, green2"})
A_STOP = ("report", {"chips": "red1", "then_stop": True})  # three colours
FIVE = (
    "new_game",
    {"expansions": ["herb_witches", "alchemists"], "opponents": ["Benjamin", "Cara", "Dev", "Eve"]},
)
FIVE_3 = [FIVE, ("correct", {"round": 3, "bought": "red1, blue1", "score": 3, "patient": "chicken_eyes"})]
SCENES = {
    "start": [],
    "round 4": [R4],
    "brewing": [R4, CARD, SAFE],
    "risky": [R4, CARD, SAFE, RISKY],
    "crow": [R4, CARD, SAFE, ("report", {"chips": "blue2"})],
    "exploded": [R4, CARD, SAFE, RISKY, ("report", {"chips": "white2"})],  # on 12 coins and 2 points
    "stopped": [R4, CARD, SAFE, RISKY, MOTH],
    "shop": [R4, CARD, SAFE, RISKY, MOTH, DIE],
    "rubies": [R4, CARD, SAFE, RISKY, MOTH, DIE, ("buy", {"chips": "blue1"})],
    "end": [ROUND_9, LAST_POT],  # 52 points
    "witches start": [("new_game", WITCHES)],
    "witches 5": W5,
    "witches brewing": [*W5, W_POT],
    "witches shop": [*W5, W_POT, W_STOP],  # 17 coins
    "patients": [ALCHEMISTS],
    "alchemists 4": EARS,
    "wing ears": [*EARS, A_POT],
    "essence": [*EARS, A_POT, A_STOP],
    "vampire": [*VAMPIRE, A_POT, A_STOP, ("report", {"exploded": "none"})],
    "five": [FIVE],
    "five 3": FIVE_3,
    "five stopped": [*FIVE_3, ("report", {"card": "Sale", "rats": 0, "chips": "w2 o r1", "then_stop": True})],
}

# `drew` is how the pot ends, `gained` the chips that came since the scene, and a + before a name a change.
# ruff: noqa: E501
# fmt: off
UTTERANCES = [
    ("start", "First card is Living in Luxury.", "report", {"card": "Living in Luxury"}, {"limit": 9}),
    ("start", "We forgot the card, I already drew a white 2 and the pumpkin.", "report", {"chips": ["white 2", "pumpkin"]}, {"pot": "white2 orange1"}),
    ("start", "Cherry bomb 3, then the spider. What are my odds?", "draw_chip", {"chips": ["cherry bomb 3", "spider"]}, {"pot": "white3 green1", "risk": 0}),
    ("start", "No idea what the card was, Ben read it too fast.", "report", {"card": "don't know"}, {"kind": "brew", "assumed": "card"}),
    ("start", "Pumpkin Patch Party, and I pulled the orange right away.", "report", {"card": "Pumpkin Patch Party", "chips": ["orange"]}, {"index": 3}),
    ("start", "Just in time, I'll take the 4 points.", "report", {"card": "Just in time", "option": "4 points"}, {"score": 4}),
    ("start", "Choose Wisely, I moved my droplet.", "report", {"card": "Choose Wisely", "option": "droplet"}, {"droplet": 2}),
    ("start", "Roll the die card. I got the ruby.", "report", {"card": "Roll the Die", "die": ["ruby"]}, {"+rubies": 1}),
    ("start", "Two white ones and a white two so far.", "report", {"chips": ["white 1", "white 1", "white 2"]}, {"white": 4}),
    ("start", "We don't play with the cards this round.", "report", {"card": "none"}, {"kind": "brew", "limit": 7}),
    ("start", "Charity, and we all have one ruby so I get one.", "report", {"card": "Charity", "lowest": True}, {"+rubies": 1}),
    ("start", "The pot is filling up.", "report", {"card": "The pot is filling up"}, {"droplet": 1}),
    ("start", "Whole round: 2, 1, orange, 3, green, stopped, didn't roll, bought a blue.", "report", {"chips": ["white2", "white1", "orange1", "white3", "green1"], "then_stop": True, "die": ["none"], "bought": ["blue1"]}, {"kind": "rubies", "gained": "blue1", "score": 1}),
    ("start", "Knallerbse 2 und Kürbis.", "report", {"chips": ["Knallerbse 2", "Kürbis"]}, {"pot": "white2 orange1"}),
    ("start", "We're actually in round 3 already. I have a red 1 and a blue 1, 4 points.", "correct", {"round": 3, "bought": ["red1", "blue1"], "score": 4}, {"round": 3, "score": 4, "gained": "blue1 red1"}),
    ("round 4", "Rat infestation. Ben's on 12, Cara has 7.", "report", {"card": "Rat Infestation", "scores": {"Ben": 12, "Cara": 7}}, {"rats": 4, "Benjamin": 12}),
    ("round 4", "Magic potion, and I get two rats.", "report", {"card": "Magic Potion", "rats": 2}, {"rats": 2, "kind": "brew"}),
    ("round 4", "Lucky devil. I'm in the lead so no rats.", "report", {"card": "Lucky Devil", "rats": 0}, {"rats": 0, "kind": "brew"}),
    ("round 4", "Didn't catch the card. One rat. White 1, toadstool.", "report", {"card": "skip", "rats": 1, "chips": ["white 1", "toadstool"]}, {"pot": "white1 red1", "index": 4}),
    ("round 4", "Can't see the scoreboard from here. Card is Well Stirred.", "report", {"card": "Well Stirred", "scores": "skip"}, {"kind": "brew", "assumed": "rat"}),
    ("round 4", "Ben 9, don't know about Cara. Seasoned Perfectly.", "report", {"card": "Seasoned Perfectly", "scores": {"Ben": 9, "Cara": "skip"}}, {"kind": "brew", "Benjamin": 9}),
    ("round 4", "It's the one where you can go up to nine.", "report", {"card": "the one where you can go up to nine", "rats": 0}, {"limit": 9}),
    ("round 4", "Wheel and deal, I traded a ruby for a yellow 1.", "report", {"card": "Wheel and Deal", "option": "yellow 1"}, {"gained": "yellow1", "+rubies": -1}),
    ("round 4", "Wheel and deal but I'll pass.", "report", {"card": "Wheel and Deal", "option": "pass"}, {"gained": "", "+rubies": 0}),
    ("round 4", "Choose wisely, took the purple.", "report", {"card": "Choose Wisely", "option": "purple"}, {"gained": "purple1"}),
    ("round 4", "Just in Time and I threw out a white 1.", "report", {"card": "Just in Time", "option": "remove a white 1"}, {"lost": "white1"}),
    ("round 4", "You only get to choose one: I want the rubies.", "report", {"card": "You Only Get to Choose One", "option": "3 rubies"}, {"+rubies": 3}),
    ("round 4", "Less is more. Mine wasn't the lowest.", "report", {"card": "Less is More", "lowest": False}, {"+rubies": 1}),
    ("round 4", "Beginner's bonus, I'm last.", "report", {"card": "Beginners Bonus", "lowest": True}, {"gained": "green1"}),
    ("round 4", "Everybody rolls, I got the pumpkin. Ben 8, Cara 8.", "report", {"card": "Roll the Die", "die": ["pumpkin"], "scores": {"Ben": 8, "Cara": 8}}, {"gained": "orange1", "rats": 1}),
    ("round 4", "Already drawing: moth, green 2, white 3.", "draw_chip", {"chips": ["moth", "green 2", "white 3"]}, {"pot": "black1 green2 white3"}),
    ("round 4", "Scores are me 6, Benjamin 10, Cara 3.", "report", {"scores": {"me": 6, "Benjamin": 10, "Cara": 3}}, {"Benjamin": 10, "Cara": 3}),
    ("round 4", "Schadenfreude, three rat tails.", "report", {"card": "schadenfreude", "rats": 3}, {"rats": 3}),
    ("round 4", "Strong ingrediant. No rats.", "report", {"card": "Strong ingrediant", "rats": 0}, {"card": "Strong Ingredient"}),
    ("round 4", "Ben bought a blue 4 last round, by the way.", "report", {"rival_bought": {"Ben": "blue 4"}}, {"gained": "", "round": 4}),
    ("round 4", "Cara's got two moths and a red 2 in her bag.", "report", {"rival_chips": {"Cara": ["black 1", "black 1", "red 2"]}}, {"gained": "", "round": 4}),
    ("brewing", "White one.", "draw_chip", {"chips": ["white one"]}, {"drew": "white1"}),
    ("brewing", "Another pumpkin and then the red.", "draw_chip", {"chips": ["pumpkin", "red"]}, {"drew": "orange1 red1", "index": 7}),
    ("brewing", "Ugh, the 3.", "report", {"chips": ["white 3"]}, {"white": 5}),
    ("brewing", "Big spider, the 2.", "report", {"chips": ["spider 2"]}, {"drew": "green2"}),
    ("brewing", "Death's head hawkmoth.", "draw_chip", {"chips": ["death's head hawkmoth"]}, {"drew": "black1"}),
    ("brewing", "Two pumpkins in a row!", "draw_chip", {"chips": ["2 pumpkins"]}, {"drew": "orange1 orange1 orange1"}),
    ("brewing", "Drew the white 3 and flasked it.", "report", {"chips": ["white 3", "flask"]}, {"white": 2, "flask": False}),
    ("brewing", "White 3, put it back with the flask, then a green 1.", "report", {"chips": ["white3", "flask", "green1"]}, {"pot": "white2 orange1 green1", "flask": False}),
    ("brewing", "Crow skull, saw a white 1 and a red, placed the red.", "report", {"chips": ["crow skull"], "offered": ["white 1", "red"], "option": "red"}, {"drew": "blue2 red1"}),
    ("brewing", "Blue, and both were white so I put them back.", "report", {"chips": ["blue"], "option": "put them back"}, {"drew": "blue2", "kind": "brew"}),
    ("brewing", "Blue 2 into the moth, then a white 1.", "report", {"chips": ["blue 2", "black 1", "white 1"]}, {"drew": "blue2 black1 white1"}),
    ("brewing", "Oh wait, I had two rats.", "report", {"rats": 2}, {"rats": 2, "index": 6}),
    ("brewing", "The card was really Living in Luxury.", "correct", {"card": "Living in Luxury"}, {"limit": 9}),
    ("brewing", "Wrong card, it was the one that moves your droplet.", "correct", {"card": "The Pot is Filling Up"}, {"droplet": 1, "index": 5}),
    ("brewing", "Scratch those two.", "correct", {"undo": 1}, {"pot": ""}),
    ("brewing", "My droplet is on 2, not 0.", "correct", {"droplet": 2}, {"index": 6}),
    ("brewing", "I also own a yellow 1 that I never told you about.", "correct", {"add": ["yellow 1"]}, {"gained": "yellow1"}),
    ("brewing", "My pot is actually white 1, pumpkin, green 2.", "correct", {"pot": ["white 1", "pumpkin", "green 2"]}, {"pot": "white1 orange1 green2"}),
    ("brewing", "A 1-white, a 2-white.", "report", {"chips": ["1-white", "2-white"]}, {"white": 5}),
    ("brewing", "My flask is empty from last round.", "correct", {"flask": False}, {"flask": False}),
    ("brewing", "w1 g1 o", "report", {"chips": ["w1 g1 o"]}, {"drew": "white1 green1 orange1"}),
    ("risky", "I'll stop here.", "stop", {}, {"needs": "die"}),
    ("risky", "Using the flask.", "use_flask", {}, {"white": 5}),
    ("risky", "One more: red. Stopping.", "draw_chip", {"chips": ["red"], "then_stop": True}, {"drew": "red1", "needs": "die"}),
    ("risky", "Boom, white 2.", "report", {"chips": ["white 2"]}, {"exploded": True, "kind": "choice"}),
    ("risky", "White 2, blew up, I'll go shopping.", "report", {"chips": ["white 2"], "option": "shopping"}, {"kind": "buy", "+score": 0}),
    ("risky", "Exploded on a 2. Took the points.", "report", {"chips": ["white 2"], "option": "points"}, {"+score": 2}),
    ("risky", "Stopped, I'm furthest, rolled two points.", "report", {"then_stop": True, "die": ["2 points"]}, {"+score": 4}),
    ("risky", "Stopped, Cara's further.", "report", {"then_stop": True, "die": ["none"]}, {"kind": "buy"}),
    ("risky", "I stopped and bought a blue 2.", "report", {"then_stop": True, "bought": ["blue 2"]}, {"gained": "blue2", "assumed": "die"}),
    ("risky", "Bought a red 1 and a pumpkin.", "buy", {"chips": ["red 1", "pumpkin"]}, {"gained": "orange1 red1"}),
    ("risky", "Ben stopped on 15, Cara exploded.", "report", {"rival_spaces": {"Ben": "15", "Cara": "exploded"}}, {"kind": "brew", "Cara is": "exploded"}),
    ("risky", "Ben is on the second 17.", "report", {"rival_spaces": {"Ben": "second 17"}}, {"Benjamin on": 17}),
    ("risky", "We're on to the next card already: Magic Potion.", "report", {"card": "Magic Potion"}, {"round": 5, "assumed": "stopped"}),
    ("risky", "Flask on that one, then drew a pumpkin and stopped.", "report", {"chips": ["flask", "pumpkin"], "then_stop": True}, {"drew": "green2 orange1", "flask": False, "needs": "die"}),
    ("risky", "Cara blew up, ha.", "report", {"rival_spaces": {"Cara": "blew up"}}, {"Cara is": "exploded"}),
    ("crow", "It shows a white 3 and a pumpkin.", "report", {"offered": ["white 3", "pumpkin"]}, {"kind": "choice"}),
    ("crow", "I placed the toadstool.", "choose", {"option": "toadstool"}, {"drew": "blue2 red1"}),
    ("crow", "Two white 1s, neither.", "report", {"offered": ["white 1", "white 1"], "option": "neither"}, {"drew": "blue2", "kind": "brew"}),
    ("crow", "Didn't place anything.", "choose", {"option": "nothing"}, {"drew": "blue2", "kind": "brew"}),
    ("crow", "Took the green 2, then drew a white 1.", "report", {"option": "green 2", "chips": ["white 1"]}, {"drew": "green2 white1"}),
    ("crow", "Forgot to use the crow. Next was a white 3.", "report", {"chips": ["white 3"]}, {"drew": "blue2 white3"}),
    ("crow", "Don't remember what it showed.", "report", {"offered": ["don't remember"]}, {"kind": "brew"}),
    ("crow", "Moth and white 2; place the moth.", "report", {"offered": ["moth", "white 2"], "option": "place the moth"}, {"drew": "black1"}),
    ("crow", "Saw green 1 and green 2, kept the bigger.", "report", {"offered": ["green 1", "green 2"], "option": "green2"}, {"drew": "green2"}),
    ("exploded", "Points.", "choose", {"option": "points"}, {"+score": 2}),
    ("exploded", "I'll take the money.", "choose", {"option": "money"}, {"kind": "buy"}),
    ("exploded", "Victory points please.", "choose", {"option": "victory points"}, {"+score": 2}),
    ("exploded", "Bought a moth with it.", "report", {"bought": ["moth"]}, {"gained": "black1", "+score": 0}),
    ("exploded", "Took the coins and got a blue 2.", "report", {"option": "take the coins", "bought": ["blue 2"]}, {"gained": "blue2"}),
    ("exploded", "I'd rather buy.", "choose", {"option": "buy"}, {"kind": "buy"}),
    ("exploded", "No wait, that was a white 1, not a 2.", "correct", {"undo": 1, "pot": ["white2", "orange1", "white3", "green2", "white1", "white1"]}, {"white": 7, "exploded": False}),
    ("exploded", "Points, and two rubies for a droplet step.", "report", {"option": "points", "spent": ["droplet"]}, {"+score": 2, "droplet": 1, "round": 5}),
    ("exploded", "Next round, Charity, not me.", "report", {"card": "Charity", "lowest": False}, {"round": 5, "assumed": "Explosion"}),
    ("stopped", "Rolled the droplet. Nobody else has moths.", "report", {"die": ["droplet"], "neighbour_blacks": [0, 0]}, {"droplet": 2}),
    ("stopped", "Not furthest. Ben has one black, Cara none.", "report", {"die": ["none"], "neighbour_blacks": [1, 0]}, {"droplet": 1, "kind": "buy"}),
    ("stopped", "One point on the die.", "report", {"die": ["1 point"]}, {"+score": 1, "needs": "neighbour_blacks"}),
    ("stopped", "Dunno about their moths, I didn't roll.", "report", {"die": ["none"], "neighbour_blacks": "dunno"}, {"kind": "buy", "assumed": "black"}),
    ("stopped", "Got the orange chip from the die, both have two moths.", "report", {"die": ["orange chip"], "neighbour_blacks": [2, 2]}, {"gained": "orange1", "droplet": 0}),
    ("stopped", "I'm buying a yellow 2.", "buy", {"chips": ["yellow 2"]}, {"gained": "yellow2"}),
    ("stopped", "Skip all that.", "report", {"die": ["skip"], "neighbour_blacks": ["skip"]}, {"kind": "buy"}),
    ("stopped", "We tied so both rolled, I got 2 VP. No other moths.", "report", {"die": ["2 VP"], "neighbour_blacks": [0]}, {"+score": 5, "droplet": 1}),
    ("stopped", "Ben rolled, not me.", "report", {"die": ["no roll"]}, {"needs": "neighbour_blacks"}),
    ("shop", "Blue 1 and a yellow 1.", "buy", {"chips": ["blue 1", "yellow 1"]}, {"gained": "blue1 yellow1"}),
    ("shop", "A ghost's breath and a pumpkin.", "buy", {"chips": ["ghost's breath", "pumpkin"]}, {"gained": "orange1 purple1"}),
    ("shop", "Nothing this time.", "report", {"bought": ["nothing"]}, {"gained": "", "kind": "rubies"}),
    ("shop", "Mandrake 2, and two rubies for the droplet.", "report", {"bought": ["mandrake 2"], "spent": ["droplet"]}, {"gained": "yellow2", "droplet": 1, "round": 5}),
    ("shop", "Red 2, keeping my rubies, next card is Magic Potion, one rat.", "report", {"bought": ["red 2"], "spent": ["none"], "card": "Magic Potion", "rats": 1}, {"gained": "red2", "round": 5, "rats": 1}),
    ("shop", "They've turned Living in Luxury already.", "report", {"card": "Living in Luxury"}, {"round": 5, "limit": 9, "doubt": True}),
    ("shop", "New round, I drew a white 2.", "draw_chip", {"chips": ["white 2"]}, {"round": 5, "pot": "white2", "doubt": True}),
    ("shop", "First chip of the new round is the yellow 2 that I just bought.", "report", {"chips": ["yellow 2"]}, {"pot": "yellow2", "gained": "yellow2"}),
    ("shop", "Don't remember what I bought.", "report", {"bought": ["don't know"]}, {"assumed": "bought"}),
    ("shop", "Pumpkins are sold out.", "report", {"sold_out": ["pumpkins"]}, {"kind": "buy", "gained": ""}),
    ("shop", "I took a green 2; Ben got a red 4, Cara a moth and a pumpkin.", "report", {"bought": ["green 2"], "rival_bought": {"Ben": "red 4", "Cara": "moth and pumpkin"}}, {"gained": "green2"}),
    ("shop", "Oh, I did roll after all: a ruby.", "report", {"die": ["ruby"]}, {"+rubies": 1}),
    ("shop", "Moved my droplet for two rubies.", "spend_rubies", {"droplet": 1}, {"droplet": 1, "round": 5, "doubt": True}),
    ("shop", "Garden spider 1 plus crow skull 1.", "buy", {"chips": ["garden spider 1 + crow skull 1"]}, {"gained": "blue1 green1"}),
    ("shop", "I count 15 coins, not 14.", "correct", {"coins": 15}, {"coins": 15}),
    ("rubies", "Droplet.", "spend_rubies", {"droplet": 1}, {"droplet": 1, "+rubies": -2}),
    ("rubies", "Two steps.", "report", {"spent": ["droplet", "droplet"]}, {"droplet": 2, "+rubies": -4}),
    ("rubies", "Saving them.", "spend_rubies", {}, {"round": 5, "+rubies": 0}),
    ("rubies", "Droplet twice.", "report", {"spent": ["droplet x2"]}, {"droplet": 2}),
    ("rubies", "Keep. Then Pumpkin Party, Ben 15, Cara 9, I drew an orange.", "report", {"spent": ["keep"], "card": "Pumpkin Party", "scores": {"Ben": 15, "Cara": 9}, "chips": ["orange"]}, {"round": 5, "pot": "orange1", "Benjamin": 15}),
    ("rubies", "I also bought a pumpkin with that.", "report", {"bought": ["blue 1", "pumpkin"]}, {"gained": "orange1"}),
    ("rubies", "I've really got 5 rubies.", "correct", {"rubies": 5}, {"rubies": 5}),
    ("rubies", "That was a red 1 I bought, not a blue.", "correct", {"add": ["red 1"], "remove": ["blue 1"]}, {"gained": "red1", "lost": "blue1"}),
    ("rubies", "The board has me on 9.", "correct", {"score": 9}, {"score": 9}),
    ("end", "Ben ended on 48, Cara 51.", "report", {"scores": {"Ben": 48, "Cara": 51}}, {"winners": ["Ann"]}),
    ("end", "Ben won with 60, Cara 40.", "report", {"scores": {"ben": "60", "cara": "40"}}, {"winners": ["Benjamin"]}),
    ("end", "Cara has 55, Ben's still counting.", "report", {"scores": {"Cara": 55}}, {"needs": "scores", "Cara": 55}),
    ("end", "They packed up before I saw the scores.", "report", {"scores": "don't know"}, {"status": "over", "assumed": "guess"}),
    ("end", "Tied with Cara on 52, but she got to 20 in the pot. Ben 30.", "report", {"scores": {"Cara": 52, "Ben": 30}, "rival_spaces": {"Cara": "20"}}, {"winners": ["Cara"]}),
    ("end", "Final: me 52, Benjamin 52, Kara 12.", "report", {"scores": {"Ann": 52, "Benjamin": 52, "Kara": 12}}, {"needs": "rival_spaces", "Cara": 12}),
]
# fmt: on
_MORE = Path(__file__).parent / "tables" / "real" / "more_talk.jsonl"
UTTERANCES += [tuple(json.loads(line)) for line in _MORE.read_text("utf-8").splitlines()]
