"""Plays random games, and asserts what must always hold. Game `number` is always the same game.

Every step: someone can act, the count of chips is right, and no brew comes back to where it has been.
Every round, and thorough steps: each kind of chip is conserved, and each pot adds up.
Thorough steps (at random, about one in `thorough_every`): every listed move, optional action and outcome is
accepted, others are refused and change nothing, and a copy, a saved game and the record so far equal the game.
Every game: the record's steps replay, and the events account for points, rubies, pennies and essence.
At least one game in ten is also replayed from the record's JSON, against its seed, and put into words.
"""

import json
import random
from collections import Counter
from itertools import combinations_with_replacement, product
from operator import add, attrgetter

from ledger import check_ledger
from quacks_engine import (
    CARDS,
    DRAW,
    FLASK,
    HOUSE_RULES,
    STOP,
    TABLE,
    Dealer,
    Game,
    Move,
    Record,
    Refusal,
    View,
    buy,
    choose,
    load,
    narrate,
    save,
    spend_rubies,
)
from quacks_engine.chips import KNOWN_CHIPS
from quacks_engine.formats.record import apply_entry, read_entry, write_entry
from random_games import VARIANTS, act, new_game

_MOST_STEPS = 20_000
_CALLS = [choose(word) for word in ("silver", "copper", "gold", "visitor", "pass", "return_white3")]
_CHIP_ACTIONS = [
    choose(f"{verb}_{chip.name}")
    for verb in ("place", "use", "return", "return_last")
    for chip in KNOWN_CHIPS
]
_WRONG_ENTRIES = [
    [DRAW, STOP, FLASK],
    [buy(), buy(*KNOWN_CHIPS[3:5], KNOWN_CHIPS[7]), *[buy(chip) for chip in KNOWN_CHIPS]],
    [buy(*pair) for pair in combinations_with_replacement(KNOWN_CHIPS, 2)],
    [spend_rubies(*counts) for counts in product([-1, 0, 1, 2, 4], [-1, 0, 1, 2, 4], [False, True])],
    [choose(word) for word in ("none", "decline", "take", "keep", "return", "points", "coins", "pot", "use")],
    [choose(chip.name) for chip in KNOWN_CHIPS],
    [Move("draw", "x"), Move("stop", droplet=1), Move("choose", "points", (KNOWN_CHIPS[0],)), Move("jump")],
    KNOWN_CHIPS,
    ["ruby", "seven", "0", "4", "5", "green:2", "locoweed:6", "gold2", "ear_worm", *CARDS],
    [-1, 0, 1, 2, 100],
]


def check_game(number, thorough_every=1, expansions=()):
    """Returns the finished game, and a count of what it met: the keys of `wanted`, and kinds of step."""
    rng = random.Random(f"{number} {' '.join(expansions)}")
    game, deck = new_game(number, rng, expansions)
    dealer = Dealer(number)
    manners = [(rng.choice([0, 0.8, 0.97, 1]), rng.choice([0, 0.8, 0.97])) for _ in [*game.players, TABLE]]
    if deck:
        manners[:2] = (0.97, 0), (0.97, 0.97)
    seed = None if deck else dealer.seed
    met = Counter(_settings(game))
    shadow, replayed = Game(*_seating(game), unfollowed=_unfollowed(game)), 0
    picker = random.Random(-number)  # apart from `rng`, so that checking more changes no game
    players, steps, visited, in_box = game.players, 0, set(), sum(game.content.in_box)
    try:
        while not game.over:
            waiting = [TABLE] if game.steps else []
            waiting += [player.seat for player in players if player.pending() is not None]
            assert waiting, "nobody can act"
            seat = waiting[int(rng.random() * len(waiting))]
            step = game.pending(seat)
            steps += 1
            assert steps < _MOST_STEPS, "the game does not end"
            plain = step.name in ("turn", "draw")
            if not plain:
                met["step", step.name, step.source.id] += 1
            elif step.name == "turn":
                _check_progress(players[seat].brew, visited)
            if picker.random() * thorough_every < (1 if plain else 2):  # the rarer steps more often
                shadow, replayed = _replay(shadow, game.entries[replayed:]), len(game.entries)
                check_thoroughly(game, seat, shadow, picker)
                met["thorough steps"] += 1
            round_, brews, rules = game.round, [player.brew for player in players], game.rules
            if step.name == "card" and deck:
                game.deal(seat, deck.pop())
            else:
                act(game, seat, dealer, rng, *manners[seat])
            assert _count_chips(game) == in_box, "chips were made or lost"
            if game.over or game.round > round_ > 0:
                _check_round(game, brews, rules, met)
                visited.clear()
        check_end(game, _replay(shadow, game.entries[replayed:]))
        met.update(check_ledger(game))
        if number % min(thorough_every, 10) == 0:
            check_end(game, Record.loads(Record.of(game, seed).dumps()).replay())
            assert all(narrate(game.events, _seating(game)[0]))
    except Exception as error:
        error.add_note(f"In game {number} of the checker, at step {steps}, with {game.options}.")
        raise
    met["steps"] = steps
    return game, met


def _replay(game, entries):
    for entry in entries:
        game = apply_entry(game, read_entry(write_entry(entry)))
    return game


def _check_progress(brew, visited):
    """A player could go round a circle for ever, though a random one would soon leave it."""
    here = (
        (brew.seat, brew.position, brew.size, len(brew.pot), brew.flask, brew.drawn, brew.aside, brew.bowl),
        (*brew.counters.items(), *brew.memory.items(), *brew.held.items()),
    )
    assert here not in visited, "a brew can go on for ever"
    visited.add(here)


def _count_chips(game):
    total = sum(game.supply.counts)
    for player in game.players:
        brew = player.brew
        total += brew.size + len(brew.pot) + len(brew.aside) + len(brew.kept) + len(brew.bowl)
        if brew.held:
            total += len(brew.all_held())
    return total


def _check_round(game, brews, rules, met):
    """`brews` and `rules` are those of the round that has just ended."""
    check_chips(game)
    for brew in brews:
        assert not brew.aside, "a chip set aside was never settled"
        assert set(brew.held) <= {"green:5"}, "only starters outlast the round"
        assert len(brew.all_held()) <= 2
        met["bowl", "a chip"] += bool(brew.bowl)
        met["bowl", "an explosion"] += brew.exploded and any(chip.white for chip in brew.bowl)
    colours = {chip.colour for brew in brews for chip in (*brew.pot, *brew.kept)}
    for colour, book in rules.books.items():
        met[book.id, rules.card.id] += 1
        met["in a pot", book.id, rules.card.id] += colour in colours
        met["book", book.id] += colour in colours


def check_chips(game):
    total = game.supply.counts.copy()
    assert min(total) >= 0 or game.supply.unlimited, "the supply is overdrawn"
    for player in game.players:
        brew = player.brew
        total = list(map(add, total, brew.bag))
        for chip in (*brew.pot, *brew.bowl, *brew.aside, *brew.kept, *brew.all_held()):
            total[chip.index] += 1
        assert brew.size == sum(brew.bag), "the bag's size is wrong"
        assert (
            min(View(game, player.seat).rubies, player.coins, player.rats, player.droplet, *brew.bag) >= 0
        ), "something is overdrawn"
        for name, value in brew.counters.items():
            assert 0 <= value <= game.content.counters[name].most, f"{name} is out of range"
        _check_pot(game, player)
    assert total == game.content.in_box, "chips were made or lost"


def _check_pot(game, player):
    brew, in_play = player.brew, {effect.id for effect in player.brew.rules.effects}
    spaces = [brew.start, *brew.spaces, brew.position, 52]
    assert spaces == sorted(spaces)
    assert max(player.droplet, brew.start) <= 51
    if "herb_witches" in game.options.expansions:
        assert len(set(brew.spaces)) == len(brew.spaces), "two chips share a space"
        assert not brew.bowl or brew.position == 52, "the bowl is used before the pot is full"
    else:
        assert not brew.bowl
    if View(game, 0).phase == "round_end":  # starters have left the pot
        return
    whites = [chip.white for chip in brew.placed()]
    uncounted = whites[-1:] if "strong_ingredient" in in_play and not brew.is_brewing() else []
    if "ear_worm" in in_play and uncounted:  # its draws come after that card's chip
        uncounted = whites
    assert sum(whites) - brew.white in [0, *uncounted], "the whites do not add up"
    if brew.white > brew.limit and not brew.exploded:
        can_fall = "yellow:3" in in_play and in_play & {"forgetfulness", "locoweed:9"}
        assert can_fall or in_play & {"a_second_chance", "ear_worm"}, "the pot should have exploded"
    if brew.exploded and brew.white <= brew.limit:
        placed_later = in_play & {"red:6", "ear_worm"}
        assert placed_later and in_play & {"yellow:1", "yellow:3"}, "the pot should not have exploded"  # noqa: PT018


def check_thoroughly(game, seat, shadow, picker):
    """`seat` is about to act, and `shadow` has replayed the record so far."""
    check_chips(game)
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
    if game.options.expansions and seat != TABLE:
        brew = game.players[seat].brew
        near = {chip.name for chip in (*brew.placed(), *brew.aside, *brew.all_held())}
        for move in _CALLS + [move for move in _CHIP_ACTIONS if move.option.rpartition("_")[2] in near]:
            _assert_refused(game, seat, move, listed)
        _assert_refused(game, other, picker.choice(_CALLS), _listed(game, other))

    now = state(game)
    assert state(loaded) == now, "a saved game differs, or a copy or a refusal has changed the game"
    assert history == (len(game.entries), len(game.events)), "a copy or a refusal has left a trace"
    assert state(game.copy()) == now, "a copy differs"
    assert state(shadow) == (state(View(game, 0).game()) if game.stirring else now), "the record differs"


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
        chosen = [choose(option.id) for option in view.options + view.optional]
        assert chosen == [move for move in moves if move.option], "the view lists other options"
        assert all(view.offered_by(option.id) for option in view.optional)
    return moves + [outcome for outcome, _ in game.outcomes(seat)]


def _assert_refused(game, seat, item, listed):
    if item in listed:
        return
    try:
        apply_entry(game, (seat, item))
    except Refusal:
        return
    raise AssertionError(f"{item} was accepted from seat {seat}, though it is not listed")


def check_end(game, replayed):
    assert game.round == 9
    assert not any(game.pending(seat) for seat in range(-1, len(game.players)))
    assert game.winners()
    assert len(set(game.cards_seen)) == (9 if game.options.fortune_cards else 0)
    assert state(replayed) == state(game), "the record gives another game"
    if not isinstance(game.entries[0][1], dict):
        assert replayed.events == game.events, "the record gives other events"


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
