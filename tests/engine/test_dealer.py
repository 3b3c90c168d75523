import json
import random
from collections import Counter
from hashlib import blake2b

import pytest

from quacks_engine import (
    DRAW,
    FLASK,
    TABLE,
    Dealer,
    Game,
    IllegalMove,
    Options,
    Position,
    SeatFacts,
    View,
    advance,
    load,
    save,
)
from quacks_engine.chips import STARTING_BAG
from quacks_strategy import Expert, Steady

NAMES = ["Ann", "Ben", "Cy"]


def test_a_draw_is_the_hash_of_round_seat_purpose_and_seed():
    game = Position([SeatFacts(), SeatFacts(bought="10x blue1, 10x red1")], round=3).build()
    game.play(1, DRAW)
    bag = sorted([chip for chip, count in View(game, 1).bag.items() for _ in range(count)])
    digests = b"".join(blake2b(f"3/1/draw/{block}/Kürbis".encode()).digest() for block in (0, 1))
    numbers = [int.from_bytes(digests[at : at + 4], "little") for at in range(0, 128, 4)]
    dealer = Dealer("Kürbis")
    assert [dealer.outcome(game, 1) for _ in numbers] == [bag[number % len(bag)] for number in numbers]


def test_chips_and_faces_come_up_as_often_as_they_should():
    game = Position([SeatFacts(), SeatFacts()]).build()
    game.play(0, DRAW)
    rolling = Position([SeatFacts(), SeatFacts()], phase="fortune", card="roll_the_die").build()
    faces = ["1_point", "1_point", "2_points", "ruby", "droplet", "orange1"]
    for table, equally_likely in ((game, STARTING_BAG), (rolling, faces)):
        assert dict(table.outcomes(0)) == Counter(equally_likely)
        seen = Counter(dealer.outcome(table, 0) for dealer in map(Dealer, range(300)) for _ in range(30))
        expected = {item: 9000 * n / len(equally_likely) for item, n in Counter(equally_likely).items()}
        assert (
            sum((seen[item] - mean) ** 2 / mean for item, mean in expected.items()) < 18.5
        )  # 4 d.f., p = 0.001


def play_in_any_order(rng, meddle=False):
    """Expert looks at no rival, so it decides alike whoever acts first."""
    game, dealer = Game(NAMES, Options("2")), Dealer("order")
    while not game.over:
        seat = rng.choice([seat for seat in range(TABLE, 3) if game.pending(seat)])
        if game.outcomes(seat):
            game.deal(seat, dealer.outcome(game, seat))
            continue
        if meddle:
            with pytest.raises(IllegalMove):
                dealer.outcome(game, seat)
            if FLASK not in game.legal_moves(seat):
                with pytest.raises(IllegalMove):
                    game.play(seat, FLASK)
        game.play(seat, Expert().choose(View(game, seat)))
    return game


def test_neither_the_order_in_which_seats_act_nor_a_refused_move_changes_a_draw():
    one, other = play_in_any_order(random.Random(1)), play_in_any_order(random.Random(2), meddle=True)
    assert one.entries != other.entries
    assert sorted(one.entries, key=lambda entry: entry[0]) == sorted(
        other.entries, key=lambda entry: entry[0]
    )


def test_a_dealer_carries_on_from_its_counters_as_if_it_had_never_stopped():
    whole = Game(NAMES, Options("random"))
    advance(whole, Dealer(7), [Steady()] * 3)

    game, dealer, entries = Game(NAMES, Options("random")), Dealer(7), []
    for seat, item in whole.entries:
        if game.outcomes(seat):
            game.deal(seat, dealer.outcome(game, seat))
        else:
            game.play(seat, item)
        dealer = Dealer(dealer.seed, json.loads(json.dumps(dealer.counters())))
        if len(game.entries) > 50:
            entries += game.entries
            game = load(save(game))
    assert entries + game.entries == whole.entries
    assert all(label.startswith("9/") for label in dealer.counters())


def test_a_stream_resumes_across_the_end_of_a_digest():
    game = Position([SeatFacts(), SeatFacts()]).build()
    game.play(0, DRAW)
    dealer = Dealer(3)
    for used in range(40):
        resumed = Dealer(3, dealer.counters())
        assert resumed.outcome(game, 0) is dealer.outcome(game, 0)
        assert resumed.counters() == dealer.counters() == {"1/0/draw": used + 1}


def test_a_seed_is_128_fresh_bits_unless_one_is_given():
    assert len({Dealer().seed for _ in range(5)}) == 5
    assert len(bytes.fromhex(Dealer().seed)) == 16
    assert Dealer(0).seed == Dealer("0").seed == "0"
