"""Spoils text and data at random, from words that the game knows and characters that parsers trip over."""

import json

from quacks_engine import HOUSE_RULES
from quacks_engine.boxes.registry import EFFECTS, EXPANSIONS
from quacks_engine.chips import KNOWN_CHIPS

CHIPS = [
    *[chip.name for chip in KNOWN_CHIPS],
    *["2x blue1", "two pumpkins", "W2", "b1", "2 white", "Kürbis", "whites 1, 2 and 3", "a pair of fool's herb"],
    *["big pumpkin x2", "zwei Kürbisse", "2-red (x3)"],
]  # fmt: skip
WORDS = [
    *["steady", "guest", "guest:Anna", "friend:Ben", "Anna", "Ben", "Player", "me", "none", "coins", "points"],
    *["1", "3", "6", "random", "green:2 red:4", "5 locoweed:8", "second 17", "17", "spoon", "ruby", "2 points"],
    *["exploded", "?", "", "null", "skip", "pass", *HOUSE_RULES, *EXPANSIONS],
    *sorted({effect.pool for effect in EFFECTS.values()}),
]  # fmt: skip
ODDITIES = [
    *"-+*x:=,;.()[]{}\"'\\/ \n\r\t\0²٣ßİé\u0301\u00a0\u200b\u202e\ufeff\ud800🎃",
    "9" * 30,
    "1e999",
    "-1",
    "0",
]
VALUES = [None, True, -1, 0, 1, 5, 10**6, 10**30, 1.5, float("nan"), "", [], {}, [[]], [None], {"": 0}]
NAMES = [*EFFECTS, *[effect.title for effect in EFFECTS.values()], *WORDS]


def mutate(chance, text, words):
    """A few edits. A piece that repeats up to the limit on length finds patterns that backtrack."""
    for _ in range(chance.choice([1, 1, 2, 4])):
        start = chance.randint(0, len(text))
        end = start + chance.choice([0, 0, 1, 2, 5, 12])
        piece = chance.choice([chance.choice(words), chance.choice(ODDITIES), text[start:end], ""])
        piece += chance.choice(["", " "])
        times = chance.randint(2, 4000 // max(1, len(piece))) if chance.random() < 0.03 else 1
        text = text[:start] + piece * times + text[end:]
    return text


def mutate_data(chance, data):
    """One value, at any depth, also within a correction's saved game."""
    if isinstance(data, str) and data.startswith("table correction {"):
        return f"table correction {json.dumps(mutate_data(chance, json.loads(data.split(' ', 2)[2])))}"
    if isinstance(data, dict | list) and data and chance.random() < 0.93:
        copy, places = data.copy(), list(data) if isinstance(data, dict) else range(len(data))
        place = "steps" if "steps" in places and chance.random() < 0.7 else chance.choice(places)
        copy[place] = mutate_data(chance, data[place])
        if chance.random() < 0.03:
            del copy[place]
        return copy
    if isinstance(data, str) and chance.random() < 0.6:
        return mutate(chance, data, NAMES + CHIPS)
    return chance.choice([*VALUES, chance.choice(NAMES), chance.choice(CHIPS)])
