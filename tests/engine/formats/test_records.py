import copy
import json
import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker import act, state
from quacks_engine import (
    TABLE,
    Dealer,
    Game,
    Malformed,
    Options,
    Position,
    Reason,
    Record,
    Refusal,
    SeatFacts,
    advance,
    load,
    save,
)
from quacks_engine.formats.record import LARGEST_RECORD, apply_entry
from quacks_strategy import Steady

GAME = Game(["Zoë", "李"], Options("green:2 red:2", test_tubes=True))
advance(GAME, Dealer("toad"), [Steady()] * 2)
TEXT = Record.of(GAME, "toad").dumps()
STEPS = json.loads(TEXT)["steps"]


def edited(**changes):
    return json.dumps(json.loads(TEXT) | changes)


def with_step(place, text, **changes):
    return edited(steps=[*STEPS[:place], text, *STEPS[place + 1 :]], **changes)


def refusal(source):
    with pytest.raises(Malformed) as refused:
        Record.loads(source).replay()
    assert len(str(refused.value)) < 800
    return refused.value


def failing_step(source):
    refused = refusal(source)
    assert f"fails at step {refused.facts['number']} " in str(refused)
    return refused.facts["number"]


@pytest.mark.parametrize(
    "source",
    [
        TEXT,
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        f"```json\n{TEXT}```\n",
        edited(seed=None),
        edited(comment="a field that this version does not know"),
    ],
    ids=["as written", "BOM", "CRLF", "BOM in bytes", "UTF-16", "from a chat", "no seed", "extra field"],
)
def test_a_record_replays_however_it_was_saved(source):
    replayed = Record.loads(source).replay()
    assert state(replayed) == state(GAME)
    assert replayed.events == GAME.events


def test_an_unfinished_game_s_record_replays_to_where_it_stood():
    game = Game(["Ann", "Ben"])
    advance(game, Dealer(1), [None, Steady()])
    assert state(Record.loads(Record.of(game).dumps()).replay()) == state(game)


@pytest.mark.parametrize(
    "text",
    ["0 buy white1", "7 draw", "0 chip pink1", "table card charity", "0 die ruby", "0 answer 1", "draw", ""],
)
def test_an_impossible_step_is_named(text):
    place = STEPS.index("0 draw", 40)
    assert failing_step(with_step(place, text, seed=None)) == place + 1


def test_a_luckier_chip_is_found_out_by_the_seed():
    place = STEPS.index("0 chip white2")
    assert failing_step(with_step(place, "0 chip white1")) == place + 1
    assert "seed gives white2" in str(refusal(with_step(place, "0 chip white1")))


def test_changed_scores_are_found_out_after_the_last_step():
    assert failing_step(edited(scores=[99, 0])) == len(STEPS) + 1


@pytest.mark.parametrize("changes", [{}, {"length": 100}])
def test_a_record_without_its_last_steps_fails_where_they_are_missing(changes):
    assert failing_step(edited(steps=STEPS[:100], **changes)) == 101


def test_a_step_taken_from_the_middle_is_missed_at_once():
    place = STEPS.index("table card " + GAME.cards_seen[3])
    assert failing_step(edited(steps=STEPS[:place] + STEPS[place + 1 :])) == place + 1


@given(st.integers(0, len(TEXT) - 2))
@settings(max_examples=150)
def test_a_file_cut_short_anywhere_names_the_first_missing_step(length):
    kept, start = TEXT[:length], TEXT.index('"steps": [') + len('"steps": [')
    if length >= start:
        assert failing_step(kept) == kept[start:].count('"') // 2 + 1
    else:
        assert refusal(kept).reason is Reason.BAD_RECORD


@pytest.mark.parametrize("key", ["version", "rules"])
def test_a_newer_record_says_to_upgrade_and_names_the_first_step_that_it_cannot_follow(key):
    assert "Upgrade" in str(refusal(edited(**{key: 2})))
    assert "Upgrade" in str(refusal(edited(**{key: 2}, steps={"another": "layout"})))
    with_witches = with_step(30, "0 witch copper", **{key: 2})
    assert failing_step(with_witches) == 31
    assert "Upgrade" in str(refusal(with_witches))


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("\n", "empty"),
        (edited(version=0), "1 or more"),
        ("[]", "not a JSON object"),
        ("{}", "format"),
        ("[" * 100_000, "too deep"),
        (" " * LARGEST_RECORD + "{}", "too long"),
        (TEXT.replace("李", "Li").encode("cp1252"), "UTF-8"),
        (edited(names=["Ann"]), "2 to 4 seats"),
        (edited(names=["Ann", 7]), 'item 2 of "names"'),
        (edited(options={"dragons": True}), "'dragons' is not an option"),
        (edited(options={"test_tubes": "no"}), "test_tubes"),
    ],
    ids=range(11),
)
def test_what_is_not_a_record_is_refused_with_the_cause(source, says):
    assert says in str(refusal(source))


ODD_VALUES = st.sampled_from(
    [None, True, -1, 0, 1, 3, 53, 9999, 10**30, 1.5, float("nan"), "", "x", "draw", "white3", "turn", "yellow:1",
     "green:2", "offer", "ask", "rubies", "brewing", [], [[]], ["white1"], {}, {"white1": 1}, [["peek", "", 9]],
     [["brew_choice", "red:2", 0]], [["choice", "purple:1", 7]], [["draw", "", 0]], [["lot", "", 0]], [["book", "", 8]]]
)  # fmt: skip


def places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def mutate(data, draw):
    data = copy.deepcopy(data)
    holder, key = draw(st.sampled_from(list(places(data))))
    if draw(st.integers(0, 9)):
        holder[key] = copy.deepcopy(draw(ODD_VALUES))
    else:
        del holder[key]
    return data


def replays_or_is_refused(source):
    """The number of the failing step, if the refusal names one."""
    try:
        Record.loads(source).replay()
    except Refusal as refused:
        return refused.facts.get("number")
    return None


SHORT = json.loads(edited(steps=STEPS[:40], length=40, scores=None, seed=None))


@given(st.data())
@settings(max_examples=200)
def test_a_record_with_any_value_changed_replays_or_is_refused(data):
    replays_or_is_refused(json.dumps(mutate(SHORT, data.draw)))


@given(st.integers(0, 900), st.integers(0, 4), st.binary(max_size=4))
@settings(max_examples=200)
def test_a_record_with_any_bytes_changed_replays_or_is_refused(place, removed, added):
    whole = json.dumps(SHORT, indent=0).encode()
    replays_or_is_refused(whole[:place] + added + whole[place + removed :])


@given(st.integers(0, 150), st.sampled_from(STEPS) | st.text(max_size=12).map("0 {}".format))
@settings(max_examples=100)
def test_a_changed_step_never_fails_before_itself(place, text):
    if text != STEPS[place]:
        assert failing_step(with_step(place, text, scores=[0, 0])) > place


@cache
def corrected_games():
    """Saved games from all through a rich game, each with the steps that followed."""
    seats = [SeatFacts(bought="2x blue1, yellow1, 2x red1, green2, 2x purple1, black1", rubies=3)] * 2
    game = Position(seats, 7, "round_event", Options("red:2 green:2", test_tubes=True)).build()
    rng, dealer, saved = random.Random(1), Dealer(1), {}
    while not game.over:
        saved[len(game.entries)] = save(game)
        act(game, next(seat for seat in range(TABLE, 2) if game.pending(seat)), dealer, rng, 0.9)
    record = Record.of(game)
    return record, [(data, record.steps[place : place + 25]) for place, data in saved.items()]


@given(st.data())
@settings(max_examples=300)
def test_an_edited_correction_replays_or_is_refused_with_its_step(data):
    record, moments = corrected_games()
    saved, following = moments[data.draw(st.integers(0, len(moments) - 1))]
    steps = [f"table correction {json.dumps(mutate(saved, data.draw))}", *following]
    try:
        Record(
            record.names, record.options, steps, seed=data.draw(st.sampled_from([None, None, "1"]))
        ).replay()
    except Refusal as refused:
        assert refused.reason is Reason.BAD_STEP  # noqa: PT017  (not every edit is wrong)


def test_a_correction_cannot_change_the_number_of_seats():
    with pytest.raises(Malformed, match="number of seats"):
        apply_entry(Game(["Ann", "Ben", "Cy"]), (TABLE, save(GAME)))


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"version": 99}, "Upgrade"),
        ({"round": 10}, "10 for 0 to 9"),
        ({"card": "joker"}, "joker"),
        ({"players": []}, "seats"),
    ],
)
def test_a_damaged_or_newer_saved_game_is_refused_with_the_cause(changes, says):
    with pytest.raises(Malformed, match=says):
        load(save(GAME) | changes)
