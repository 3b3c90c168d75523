"""Plays random games, and asserts at each step what must always hold. Game `number` is always the same game.

Every step: chips are conserved, each pot adds up, and someone can act.
Thorough steps (one in `thorough_every`): every listed move and outcome is accepted, others are refused and
change nothing, and a copy, a saved game and the record so far all equal the game.
Every game: the whole record replays from its JSON, and the events account for the scores.
"""

import json
import random
from collections import Counter
from itertools import combinations_with_replacement, product
from operator import add, attrgetter

from quacks_engine import (
    BOOKS,
    CARDS,
    CHIPS,
    DRAW,
    FLASK,
    HOUSE_RULES,
    STOP,
    TABLE,
    Dealer,
    Game,
    Move,
    Options,
    Position,
    Record,
    Refusal,
    SeatFacts,
    View,
    buy,
    choose,
    load,
    narrate,
    save,
    spend_rubies,
)
from quacks_engine.chips import COLOURS, STARTING_BAG
from quacks_engine.formats.record import apply_entry, read_entry, write_entry

NAMES = ["Ann", "Ben", "Cy", "Di"]
VARIANTS = ["test_tubes", "always_stir", "ask_every_action"]
COVERING_GAMES = 15  # games 0 to 14 are planned, and between them meet everything in `WANTED`
WANTED = {
    *product(BOOKS, CARDS),
    *product(["seats"], [2, 3, 4]),
    *product([*VARIANTS, *HOUSE_RULES, "fortune_cards", "random_books", "unfollowed"], [False, True]),
}

_WRONG_ENTRIES = [
    [DRAW, STOP, FLASK],
    [buy(), buy(*CHIPS[3:5], CHIPS[7]), *[buy(chip) for chip in CHIPS]],
    [buy(*pair) for pair in combinations_with_replacement(CHIPS, 2)],
    [spend_rubies(*counts) for counts in product([-1, 0, 1, 2, 4], [-1, 0, 1, 2, 4], [False, True])],
    [choose(word) for word in ("none", "decline", "take", "keep", "return", "points", "coins", "pot", "use")],
    [choose(chip.name) for chip in CHIPS],
    [Move("draw", "x"), Move("stop", droplet=1), Move("choose", "points", CHIPS[:1]), Move("jump")],
    list(CHIPS),
    ["ruby", "seven", "0", "4", "green:2", *CARDS],
    [-1, 0, 1, 2, 100],
]


def check_game(number, thorough_every=1):
    """Returns the finished game, and a count of what it met: the keys of `WANTED`, and kinds of step."""
    rng = random.Random(number)
    game, deck = new_game(number, rng)
    dealer, boldness = Dealer(number), [rng.choice([0, 0.8, 0.97]) for _ in game.players]
    if deck:
        boldness[:2] = 0.97, 0.97
    seed = None if deck else dealer.seed
    met = Counter(_settings(game))
    shadow, replayed = Game(*_seating(game), unfollowed=_unfollowed(game)), 0
    picker = random.Random(-number)  # apart from `rng`, so that checking more changes no game
    seats, steps = [TABLE, *range(len(game.players))], 0
    try:
        while not game.over:
            waiting = [seat for seat in seats if game.pending(seat) is not None]
            assert waiting, "nobody can act"
            seat = waiting[int(rng.random() * len(waiting))]
            step = game.pending(seat)
            steps += 1
            if step.name not in ("turn", "draw"):
                met["step", step.name, step.source.id] += 1
            if (steps + number) % thorough_every == 0:
                for entry in game.entries[replayed:]:
                    shadow = apply_entry(shadow, read_entry(write_entry(entry)))
                replayed = len(game.entries)
                check_thoroughly(game, seat, shadow, picker)
                met["thorough steps"] += 1
            brews, rules = [player.brew for player in game.players], game.rules
            if step.name == "card" and deck:
                game.deal(seat, deck.pop())
            else:
                act(game, seat, dealer, rng, boldness[seat])
            check_chips(game)
            if game.over or brews[0] is not game.players[0].brew:
                colours = {chip.colour for brew in brews for chip in (*brew.pot, *brew.kept)}
                for colour, book in rules.books.items():
                    met[book.id, rules.card.id] += 1
                    met["in a pot", book.id, rules.card.id] += colour in colours
        check_end(game, seed)
        if number % thorough_every == 0:
            assert all(narrate(game.events, _seating(game)[0]))
    except Exception as error:
        error.add_note(f"In game {number} of the checker, at step {steps}, with {game.options}.")
        raise
    met["steps"] = steps
    return game, met


def new_game(number, rng):
    """A game, and the cards that it must turn if it is a planned one."""
    count, books = rng.choice([2, 3, 4]), rng.choice(["1", "2", "3", "4", "random", "mix", "mix", "mix"])
    switches = {name: rng.random() < 0.3 for name in [*VARIANTS, *HOUSE_RULES]}
    rich, cards, friends, deck = rng.random() < 0.5, rng.random() < 0.95, rng.random() < 0.1, []
    if number < 12:
        # Each set meets each third of the deck, and each third meets each number of seats.
        third, set_ = divmod(number, 4)
        count, books, rich, cards, friends = 2 + number % 3, str(set_ + 1), True, True, False
        deck = (list(CARDS) * 2)[8 * third : 8 * third + 9]
    elif number < COVERING_GAMES:
        books, rich, cards, friends = "random" if number < 14 else "mix", True, number != 12, number == 13
    if books == "mix":
        books = " ".join(
            f"{colour}:{rng.randint(1, 4)}" for colour in ["green", "blue", "red", "yellow", "purple"]
        )
    options = Options(
        books,
        fortune_cards=cards,
        house_rules=[rule for rule in HOUSE_RULES if switches[rule]],
        **{name: switches[name] for name in VARIANTS},
    )
    unfollowed = rng.sample(range(count), rng.randint(1, count - 1)) if friends else []
    if not rich or books == "random":
        return Game(NAMES[:count], options, unfollowed=unfollowed), deck
    if deck:
        # So that every colour reaches a pot in nearly every round.
        bag = [
            ([chip for chip in CHIPS if chip.colour == colour] * 4)[place]
            for colour in COLOURS[1:]
            for place in range(4)
        ]
        seats = [SeatFacts(NAMES[seat], bought=bag if seat < 2 else []) for seat in range(count)]
        return Position(seats, 1, "round_event", options).build(), deck
    # Random players never grow rich, so these start so: far spaces are reached, and chips sell out.
    box = [chip for chip in CHIPS if not chip.white for _ in range(chip.in_box - 4 * (chip in STARTING_BAG))]
    rng.shuffle(box)
    seats = [
        SeatFacts(
            NAMES[seat],
            seat not in unfollowed,
            bought=[box.pop() for _ in range(rng.choice([12, 20, 40]))],
            droplet=rng.choice([0, 0, 5, 20, 49]),
            rubies=rng.choice([0, 1, 7]),
            score=rng.choice([0, 0, 45]),
        )
        for seat in range(count)
    ]
    return Position(seats, 1, "round_event", options, start_player=rng.randrange(count)).build(), deck


def act(game, seat, dealer, rng, boldness):
    """Take the seat's pending step. A bold seat mostly draws on, and buys two chips."""
    step = game.pending(seat)
    if step.kind == "chance":
        game.deal(seat, dealer.outcome(game, seat))
    elif step.kind == "question":
        game.answer(seat, rng.randint(0, min(step.source.asks.most, 6)))
    else:
        moves = game.legal_moves(seat)
        assert moves, "a decision has no move"
        if step.kind in ("brew", "buy") and rng.random() < boldness:
            moves = [
                move for move in moves if move is not STOP and (move.kind != "buy" or move.chips[1:])
            ] or moves
        game.play(seat, moves[int(rng.random() * len(moves))])


def check_chips(game):
    total = game.supply.counts.copy()
    assert min(total) >= 0 or game.supply.unlimited, "the supply is overdrawn"
    for player in game.players:
        brew, white = player.brew, 0
        total = list(map(add, total, brew.bag))
        for chip in brew.pot:
            total[chip.index] += 1
            white += chip.white
        for chip in brew.aside + brew.kept:
            total[chip.index] += 1
        assert brew.white == white - sum(brew.pot[place].white for place in brew.guises), (
            "the whites do not add up"
        )
        assert brew.exploded == (brew.white > brew.limit) or game.rules.card.id == "a_second_chance"
    assert total == game.content.in_box, "chips were made or lost"


def check_thoroughly(game, seat, shadow, picker):
    """`seat` is about to act, and `shadow` has replayed the record so far."""
    loaded, history = load(json.loads(json.dumps(save(game)))), (len(game.entries), len(game.events))
    listed = _listed(game, seat)
    assert len(set(listed)) == len(listed) > 0, "nothing is listed, or something twice"
    for item in listed:
        apply_entry(game.copy(history=False), (seat, item))
    other = picker.randrange(TABLE, len(game.players))
    assert bool(_listed(game, other)) == (game.pending(other) is not None)
    for kind in picker.sample(_WRONG_ENTRIES, 4):
        _assert_refused(game, seat, picker.choice(kind), listed)
    _assert_refused(game, other, picker.choice(picker.choice(_WRONG_ENTRIES)), _listed(game, other))

    now = state(game)
    assert state(loaded) == now, "a saved game differs, or a copy or a refusal has changed the game"
    assert history == (len(game.entries), len(game.events)), "a copy or a refusal has left a trace"
    assert state(game.copy()) == now, "a copy differs"
    assert state(shadow) == (state(View(game, 0).game()) if game.stirring else now), "the record differs"
    for player in game.players:
        spaces = [player.brew.start, *player.brew.spaces, player.brew.position, 52]
        assert spaces == sorted(spaces)
        assert player.brew.size == sum(player.brew.bag), "the bag's size is wrong"
        assert min(player.rubies, player.coins, player.rats, *player.brew.bag) >= 0, "something is overdrawn"
        assert max(player.droplet, player.brew.start) <= 51


def _listed(game, seat):
    step = game.pending(seat)
    if step is not None and step.kind == "question":
        return list(range(step.source.asks.most + 1))
    moves = [] if seat == TABLE else game.legal_moves(seat)
    if seat != TABLE:
        view = View(game, seat)
        assert [view.can_draw, view.can_stop, view.can_flask] == [
            move in moves for move in (DRAW, STOP, FLASK)
        ]
        assert [choose(option.id) for option in view.options] == [move for move in moves if move.option]
    return moves + [outcome for outcome, _ in game.outcomes(seat)]


def _assert_refused(game, seat, item, listed):
    if item in listed:
        return
    try:
        apply_entry(game, (seat, item))
    except Refusal:
        return
    raise AssertionError(f"{item} was accepted from seat {seat}, though it is not listed")


def check_end(game, seed):
    assert game.round == 9
    assert not any(game.pending(seat) for seat in range(-1, len(game.players)))
    assert game.winners()
    assert len(set(game.cards_seen)) == (9 if game.options.fortune_cards else 0)
    replayed = Record.loads(Record.of(game, seed).dumps()).replay()
    assert state(replayed) == state(game), "the record gives another game"
    first = game.entries[0][1]
    scores = [facts["score"] for facts in first["players"]] if isinstance(first, dict) else [0] * len(NAMES)
    if not isinstance(first, dict):
        assert replayed.events == game.events, "the record gives other events"
    at_stake = [0] * len(NAMES)  # won in this brew, and lost by beginning again
    for event in game.events:
        if event.kind == "gained":
            scores[event.seat] += event.reward.points
            at_stake[event.seat] += event.reward.points if event.source == "blue:4" else 0
        elif event.kind == "restarted":
            scores[event.seat] -= at_stake[event.seat]
        elif event.kind == "round":
            at_stake = [0] * len(NAMES)
    assert [player.score for player in game.players] == scores[: len(game.players)], (
        "points came from nowhere"
    )


def state(game):
    """Every attribute of a game, found by looking, so that one which `copy` or `save` forgets is noticed.

    It shares the game's lists: compare it at once.
    """
    return [
        _fields(game, ("players", "order", "supply", "entries", "events", "rules", "content")),
        [player.seat for player in game.order],
        _fields(game.supply, ()),
        *[_fields(player, ("brew", "supply")) for player in game.players],
        *[_fields(player.brew, ("rules", "events")) for player in game.players],
        game.rules.effects,
        [player.brew.rules is game.rules and player.supply is game.supply for player in game.players],
    ]


_getters = {}


def _fields(thing, skipped):
    if type(thing) not in _getters:
        names = [n for n in dir(thing) if n[:2] != "__" and not callable(getattr(thing, n))]
        _getters[type(thing)] = attrgetter(*[name for name in names if name not in (*skipped, "steps")])
    return _getters[type(thing)](thing), repr(getattr(thing, "steps", None))


def _seating(game):
    return [player.name for player in game.players], game.options


def _unfollowed(game):
    return [player.seat for player in game.players if not player.followed]


def _settings(game):
    options = game.options
    yield "seats", len(game.players)
    yield "random_books", options.books == "random"
    yield "unfollowed", bool(_unfollowed(game))
    yield from ((name, getattr(options, name)) for name in [*VARIANTS, "fortune_cards"])
    yield from ((rule, rule in options.house_rules) for rule in HOUSE_RULES)
