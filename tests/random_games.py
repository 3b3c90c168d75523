"""Random games for the checker: their tables, and players who reach the far corners of the rules."""

from itertools import product

from quacks_engine import (
    BOOKS,
    CARDS,
    CHIPS,
    FLASK,
    HOUSE_RULES,
    STOP,
    Game,
    Options,
    Position,
    SeatFacts,
    choose,
)
from quacks_engine.chips import BOOK_COLOURS, COLOURS, STARTING_BAG
from quacks_engine.content import content_of

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed"]
VARIANTS = ["test_tubes", "always_stir", "ask_every_action"]
COVERING_GAMES = 15  # games 0 to 14 are planned, and between them meet everything that is `wanted`
_PASS = choose("pass")


def wanted(expansions=()):
    """What the planned games meet, as keys of the checker's count."""
    content = content_of(expansions)
    settings = [*VARIANTS, *HOUSE_RULES, "fortune_cards", "random_books", "unfollowed"]
    keys = {*product(["seats"], range(2, content.most_seats + 1)), *product(settings, [False, True])}
    if not expansions:
        return keys | set(product(BOOKS, CARDS))
    keys |= {*product(["book"], set(content.books) - {"orange"}), *product(["card"], content.cards)}
    if "herb_witches" in expansions:
        witches = [witch.id for pool in ("silver", "copper", "gold") for witch in content.pool(pool)]
        keys |= {*product(["called"], witches), ("bowl", "a chip"), ("bowl", "an explosion")}
    else:
        keys.discard(("book", "orange:6"))
        keys.add(("book", "orange"))
    if "alchemists" in expansions:
        keys |= {("patient", patient.id) for patient in content.pool("patient")}
        keys |= {("spent essence", patient.id) for patient in content.pool("patient") if patient.spends}
        keys |= set(product(["essence"], range(11)))
    return keys


def new_game(number, rng, expansions=()):
    """A game, and the cards that it must turn if it is a planned one."""
    content, planned = content_of(expansions), number < 12

    def pick(choices, pace=1):
        return choices[number // pace % len(choices)] if planned else rng.choice(choices)

    sets = content.sets_of("green")
    count = pick(range(2, content.most_seats + 1))
    books = str(pick(sets)) if planned else rng.choice([str(rng.choice(sets))] * 4 + ["random"] + ["mix"] * 4)
    switches = {name: rng.random() < 0.3 for name in [*VARIANTS, *HOUSE_RULES]}
    rich, cards, friends, deck = rng.random() < 0.5, rng.random() < 0.95, rng.random() < 0.1, []
    if planned:
        # In the base game each set meets each third of the deck, and each third each number of seats.
        rich, cards, friends, first = True, True, False, 8 * (number if expansions else number // 4)
        deck = (list(content.cards) * 9)[first : first + 9]
    elif number < COVERING_GAMES:
        books, rich, cards, friends = "random" if number < 14 else "mix", True, number != 12, number == 13
    if books == "mix":
        books = " ".join(f"{colour}:{rng.choice(sets)}" for colour in BOOK_COLOURS)
        if content.sets_of("black"):
            books += f" black:{rng.choice([1, *content.sets_of('black')])}"
    rich = rich and books != "random"
    locoweeds = content.sets_of("locoweed")
    if (
        locoweeds
        and books != "random"
        and (rng.random() < 0.6 or planned or (rich and "patient" in content.lots))
    ):
        books += f" locoweed:{pick(locoweeds)}"

    named = {"witch": [], "patient": []}
    for pool, lots in content.lots.items():
        effects = content.pool(pool)
        if effects[0].kind in named and (rich or rng.random() < 0.3):  # a position draws no lots
            drawn = [pick(effects)] if planned else rng.sample(effects, lots)
            named[effects[0].kind] += [effect.id for effect in drawn]
            switches |= {effect.clashes_with: False for effect in drawn}
    options = Options(
        books,
        fortune_cards=cards,
        house_rules=[rule for rule in HOUSE_RULES if switches[rule]],
        expansions=expansions,
        witches=named["witch"],
        patients=named["patient"],
        **{name: switches[name] for name in VARIANTS},
    )
    unfollowed = rng.sample(range(count), rng.randint(1, count - 1)) if friends else []
    if not rich:
        return Game(NAMES[:count], options, unfollowed=unfollowed), deck
    seats = _planned_seats(options, count) if deck else _rich_seats(options, count, unfollowed, rng)
    return Position(seats, 1, "round_event", options, start_player=rng.randrange(count)).build(), deck


def _planned_seats(options, count):
    """Two have bags that bring every colour to a pot in nearly every round."""
    if options.expansions:
        bag = [chip for chip in options.content.chips if not chip.white]
    else:
        by_colour = [[chip for chip in CHIPS if chip.colour == colour] for colour in COLOURS[1:]]
        bag = [(chips * 4)[place] for chips in by_colour for place in range(4)]
    return [
        SeatFacts(
            NAMES[seat], bought=bag if seat < 2 else [], droplet=35 * (seat == 1 and bool(options.expansions))
        )
        for seat in range(count)
    ]


def _rich_seats(options, count, unfollowed, rng):
    """Random players never grow rich, so these start so: far spaces are reached, and chips sell out."""
    content = options.content
    box = [
        chip
        for chip in content.chips
        for _ in range(0 if chip.white else content.in_box[chip.index] - count * (chip in STARTING_BAG))
    ]
    rng.shuffle(box)
    return [
        SeatFacts(
            NAMES[seat],
            seat not in unfollowed,
            bought=[box.pop() for _ in range(rng.choice([6, 12, 20, 40]))],
            droplet=rng.choice([0, 0, 5, 20, 40, 49]),
            rubies=rng.choice([0, 1, 7]),
            score=rng.choice([0, 0, 45]),
        )
        for seat in range(count)
    ]


def act(game, seat, dealer, rng, boldness, thrift=0):
    """Take the seat's pending step.

    A bold seat mostly draws on, and buys two chips. A thrifty one mostly passes over the flask and all that
    is optional, and so has them left for later.
    """
    step = game.pending(seat)
    if step.kind == "chance":
        game.deal(seat, dealer.outcome(game, seat))
        return
    if step.kind == "question":
        game.answer(seat, rng.randint(0, min(step.source.asks.most, 6)))
        return
    moves = game.legal_moves(seat)
    assert moves, "a decision has no move"
    if thrift and rng.random() < thrift:
        if step.kind != "choice":
            moves = [move for move in moves if not move.option and move is not FLASK] or moves
        elif moves[-1] == _PASS and rng.random() < 0.5:
            moves = [_PASS]
    if step.kind in ("brew", "buy") and rng.random() < boldness:
        moves = [
            move for move in moves if move is not STOP and (move.kind != "buy" or move.chips[1:])
        ] or moves
    game.play(seat, moves[int(rng.random() * len(moves))])
