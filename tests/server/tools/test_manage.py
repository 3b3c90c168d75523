import pytest

from hosted import contents
from quacks_engine import Record


@pytest.mark.parametrize("options", [{}, {"always_stir": True, "fortune_cards": True, "books": 2}])
def test_a_game_that_a_guest_has_left_goes_on_with_a_bot_in_their_seat(start, options):
    server = start()
    creator, anna = server.with_guest(seed=1, **options)
    stalled = server.play_on(server.state(creator))
    assert stalled["waiting_for"] == ["Anna"]

    freed = server.call("manage_game", seat=creator, action="bot", player="anna", bot="Expert")
    assert (freed["status"], freed["step"]) == ("your_move", stalled["step"])
    assert "The bot expert now plays for Anna." in freed["events"]
    assert server.call("manage_game", seat=creator, action="bot", player="Anna", bot="expert") == freed
    assert "handed to a bot" in server.refusal("draw_chip", seat=anna)
    assert server.state(anna)["status"] == "waiting"

    scores = server.play_on(freed)["result"]["scores"]
    replayed = Record.from_data(server.state(anna, include=["record"])["record"]).replay()
    assert scores == {player.name: player.score for player in replayed.players}
    assert scores["Anna"] > 0


def test_a_standing_order_that_waited_for_the_leaver_runs_on(start):
    server = start()
    creator, _ = server.with_guest(seed=1, always_stir=True)
    assert server.call("draw_chip", seat=creator, max_risk=0)["you"]["pot"] == []
    freed = server.call("manage_game", seat=creator, action="bot", player="Anna", bot="steady")
    assert freed["you"]["explode_chance"] > 0


def test_a_guest_may_leave_and_so_may_the_last_person(start):
    server = start()
    creator, anna = server.with_guest(name="Cleo")
    server.call("manage_game", seat=anna, action="bot", player="Anna", bot="steady")
    assert (
        server.call("manage_game", seat=creator, action="bot", player="Cleo", bot="random")["status"]
        == "over"
    )


def test_guests_free_the_seats_of_a_creator_and_a_guest_who_have_left(start):
    server = start()
    creator, anna = server.with_guest(opponents=["guest:Anna", "guest:Ben"], name="Cleo", seed=1)
    ben, cleo = ({"seat": anna, "action": "bot", "player": name, "bot": "steady"} for name in ("Ben", "Cleo"))
    assert "hand over theirs first: player=Cleo" in server.refusal("manage_game", **ben)
    server.call("manage_game", **cleo)
    assert "handed to a bot" in server.refusal("draw_chip", seat=creator)
    assert server.play_on(server.call("manage_game", **ben))["status"] == "over"


def test_a_creator_who_holds_nobody_up_keeps_the_seat_and_one_who_comes_back_regains_it(start):
    server = start()
    creator, anna = server.with_guest(name="Cleo", seed=1)
    freeing = {"seat": anna, "action": "bot", "player": "Cleo", "bot": "steady"}
    server.play_on(server.state(creator))
    assert "not waiting for Cleo" in server.refusal("manage_game", **freeing)
    server.play_on(server.state(anna))
    state = server.call("manage_game", **freeing)
    while state["round"] < 3:
        state = server.move(state)
    back = server.call("manage_game", seat=creator, action="return")
    assert "Cleo has taken their seat back from the bot." in server.state(anna)["events"]
    assert (back["round"], server.move(back)["step"]) == (3, back["step"] + 1)


def test_an_abandoned_game_has_no_winner_takes_no_move_and_keeps_its_record(start):
    server = start()
    creator, anna = server.with_guest()
    server.call("draw_chip", seat=anna)
    ended = server.call("manage_game", seat=creator, action="abandon")
    assert (ended["status"], ended["result"]["winners"]) == ("over", [])
    assert server.call("manage_game", seat=creator, action="abandon") == ended
    assert "abandoned" in server.refusal("draw_chip", seat=anna)
    assert "1 draw" in server.state(anna, wait_seconds=25, include=["record"])["record"]["steps"]


def test_deleting_a_game_removes_all_of_it_and_nothing_else(start, home):
    server = start()
    server.move(server.new_game())
    before = contents(home)
    creator, anna = server.with_guest()
    server.call("draw_chip", seat=anna)
    assert server.call("manage_game", seat=creator, action="delete")["deleted"]
    assert contents(home) == before
    assert "No seat" in server.refusal("get_state", seat=anna)


def test_what_may_not_be_managed_is_refused_with_the_reason(start, home):
    server = start()
    creator, anna = server.with_guest(opponents=["guest:Anna", "steady"], name="Cleo")
    finished = server.play_on(server.new_game())["seat"]
    at_table, _ = server.with_guest(mode="table")
    before = contents(home)
    for seat, arguments, says in [
        (anna, {"action": "delete"}, "Only this game's creator"),
        (anna, {"action": "abandon"}, "Only this game's creator"),
        (creator, {"action": "bot"}, "one of Cleo, Anna"),
        (creator, {"action": "bot", "player": "Steady"}, "one of Cleo, Anna"),
        (creator, {"action": "bot", "player": "Anna", "bot": "wizard"}, "steady, expert"),
        (creator, {"action": "delete", "player": "Anna"}, "whole game"),
        (creator, {"action": "pause"}, "bot, abandon, delete"),
        (finished, {"action": "abandon"}, "already over"),
        (finished, {"action": "bot", "player": "Player"}, "already over"),
        (at_table, {"action": "bot", "player": "Anna"}, "real table"),
    ]:
        assert says in server.refusal("manage_game", seat=seat, **arguments)
    assert contents(home) == before
