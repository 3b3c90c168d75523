"""What a chip adds to a round, found apart from the coach: by playing whole rounds of a real game."""

import random
import re
from collections import Counter

from quacks_engine import DRAW, STOP, Chip, Options, Position, SeatFacts, View, chip_named, choose
from quacks_engine.phases import PHASE_NUMBERS
from quacks_strategy.outline.habits import placing, usual

_NAMED = {
    "points": "points?", "rubies": "rub(?:y|ies)", "steps": "droplet steps?", "rolls": "rolls? of the die",
    "coins": "coins? to spend", "chips": "new chips?", "starters": "starters?", "covers": "cover for an explosion",
}  # fmt: skip


def table(books, bought, phase="brewing", round_=4, rats=0, **more):
    options = Options(
        books, fortune_cards=False, expansions=["herb_witches", "alchemists"][: more.pop("boxes", 0)]
    )
    me = SeatFacts("Me", bought=bought, droplet=2, rubies=1, rats=rats, flask=False, **more)
    return Position(
        [me, SeatFacts("Ben", stopped=True, pot="white1" * (phase == "brewing"))], round_, phase, options
    )


def claims(sentence):
    """The figures of a sentence about one chip."""
    spaces = re.search(r"adds (?:about )?([\d.]+) spaces? a draw", sentence)
    found = {"spaces": float(spaces[1]) if spaces else 1.0}  # a 1-chip's one space goes without saying
    rewards = "".join(re.split(", with | brings ", sentence)[1:2])
    rewards = rewards.partition(", and ")[0].partition(", if you pay")[0]
    for part, name in _NAMED.items():
        if told := re.search(rf"(?:about ([\d.]+) )?{name}(?: about 1 time in (\d+))?", rewards):
            found[part] = float(told[1] or 1) / int(told[2] or 1)
    return found


def play_round(start, turns, seed):
    """Chips come in the order of their `turns`. Returns the game, the brew and the turns that did not come."""
    game, luck, now = start.copy(), random.Random(seed), 0.0
    view, brew, turns = View(game, 0), game.players[0].brew, sorted(turns)
    while game.phase <= PHASE_NUMBERS["chip_actions"] and game.players[0].brew is brew:
        if view.kind == "brew":
            for chip, surplus in (Counter([chip for _, chip in turns]) - Counter(view.bag)).items():
                for _ in range(surplus):
                    turns.remove(luck.choice([turn for turn in turns if turn[1] is chip]))
            for chip in (Counter(view.bag) - Counter([chip for _, chip in turns])).elements():
                turns = sorted([*turns, (luck.uniform(now, 1), chip)])
            if waiting := placing(brew):
                game.play(0, choose(waiting.id))
            elif view.can_draw and (view.white < view.limit or view.covered):
                game.play(0, DRAW)
                now, chip = turns.pop(0)
                game.deal(0, chip)
            else:
                game.play(0, STOP)
        elif view.kind == "choice":
            options = [option for option in view.options if option.id != "decline"]
            is_reward = view.step == "choice" and any(options[0].reward)
            game.play(0, choose(options[-1].id if is_reward else usual(options)))
        elif view.kind == "buy":
            break
        else:
            seat = 0 if view.kind else 1
            outcomes, weights = zip(*game.outcomes(seat), strict=True)
            chip = isinstance(outcomes[0], Chip)
            game.deal(seat, luck.choices(outcomes, weights)[0] if chip else "1_point")
    return game, brew, turns


def brought(game, brew, book):
    rewards = [e.reward for e in game.events if e.kind == "gained" and e.seat == 0 and e.source == book.id]
    notes = [e for e in game.events if e.kind == "noted" and e.source == book.id and "chose" in e.text]
    return Counter(
        spaces=brew.position,
        points=sum([reward.points for reward in rewards]),
        rubies=sum([reward.rubies for reward in rewards]),
        steps=sum([reward.droplet for reward in rewards]),
        rolls=sum([reward.rolls for reward in rewards]),
        coins=sum([reward.coins for reward in rewards]),
        chips=sum([len(reward.chips) for reward in rewards]),
        starters=len(notes),
        covers=int(brew.exploded and brew.cover() is book),
        drawn=len([chip for chip in brew.placed() if not chip.white]),
    )


def simulate(books, bought, name, rounds, **more):
    """Means for a round in which the chip is drawn, and in `drawn` the share of its coloured chips that a bag draws."""
    chip, luck, total, drawn = chip_named(name), random.Random(0), Counter(), Counter()
    starts = [
        [table(books, f"{bought} {extra}", rats=rats, **more).build() for extra in ("", name)]
        for rats in (0, 0, 1, 2)
    ]
    book, bag = starts[0][0].rules.books[chip.colour], list(Counter(View(starts[0][0], 0).bag).elements())
    for number in range(rounds):
        turns = [(luck.random(), other) for other in bag]
        without, richer = starts[number % len(starts)]
        own = ((number + 0.5) / rounds, chip)
        before = brought(*play_round(without, turns, number)[:2], book)
        game, brew, left = play_round(richer, [*turns, own], number)
        total.update(brought(game, brew, book))
        total.subtract(before)
        drawn.update(own=int(own not in left), any=before["drawn"])
    share = drawn["any"] / rounds / len([other for other in bag if not other.white])
    return {part: amount / drawn["own"] for part, amount in total.items()} | {"drawn": share}
