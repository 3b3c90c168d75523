"""`quacks-mcp play` in a phone's browser: a real table, the home network, a restart. All on loopback."""

import re
import signal
from collections import Counter

import segno
from playwright.sync_api import expect

from quacks_engine import Options
from quacks_strategy import Expert, Steady
from relay import watch
from tapper import CHIPS, EXTRAS, Tapper, Teller

IS_THE_USER = """async () => {
  const body = JSON.stringify({ name: "show_board", arguments: { page: "progress" } });
  return !(await (await fetch("call", { method: "POST", body })).json()).isError;
}"""
NO_REVIEW = """
    from quacks_mcp.server import board_coach

    async def busy(*_):
        raise board_coach.Refused("The coach is busy.")

    board_coach.QUESTIONS["review"] = busy
"""


def test_an_open_page_says_how_to_get_back_and_survives_a_restart(play, visit):
    process, _, links = play("--port", 0, "--no-fortune-cards", "--opponent", "steady")
    board = visit(*links)
    board.tap("draw")
    assert process.end(signal.SIGINT) == 0
    assert "Traceback" not in process.log
    expect(board["#link"]).to_contain_text("cannot reach the game")
    _, _, again = play(*board["#link code"].inner_text().removeprefix("quacks-mcp play").split())
    assert again == links
    expect(board["#link"]).to_be_empty()
    board.tap("draw")
    expect(board["#pieces > g"]).to_have_count(3)


def test_each_seat_has_its_own_code_hears_of_an_undo_and_loses_no_quick_tap(play, visit):
    table = ["--table", "--name", "Ann", "--opponent", "guest:Ben", "--no-fortune-cards"]
    _, printed, links = play(*table, "--lan", "--address", "127.0.0.1", "--port", 0)
    pictures = re.findall(r"(?:^[ █▀▄]+\n)+", printed, re.MULTILINE)
    assert len(set(links)) == 2
    for link, picture in zip(links, pictures, strict=True):
        dark = [[c not in light for c in line] for line in picture.splitlines() for light in ("█▀", "█▄")]
        code = segno.make(link, error="l").matrix
        assert [row[4:-4] for row in dark[4 : 4 + len(code)]] == [list(map(bool, row)) for row in code]

    ann, ben = map(visit, links)
    expect(ben[".player:has(.you) .name"]).to_have_text("Ben")
    owners = [page.frame.evaluate(IS_THE_USER) for page in (ann, ben)]
    assert owners == [True, False]
    ann.tap("drew-green1")
    ben.tap("drew-white3")
    ann.tap("undo")
    expect(ben[".heard"]).to_contain_text(re.compile(r"Ann undid.*white\s3"))
    expect(ben["#pieces > g"]).to_have_count(1)

    # Three taps before the first has been answered.
    ann[".pad"].evaluate("pad => [...pad.children].slice(0, 3).forEach((chip) => chip.click())")
    expect(ann["#gauges"]).to_contain_text("6 of 7")
    expect(ann["#notice.hint"]).to_contain_text("of games from here")


def test_a_whole_real_game_is_run_from_the_page_alone(chat, play, visit, tapped):
    game, rounds = watch(Options(), [Expert(), Steady(), Steady()], "7")
    # Advice for every chip would double the test's time.
    name = chat.call("new_game", mode="table", name="Ann", opponents=["Ben", "Cara"], aids="odds")["game"]
    process, _, links = play(name, "--port", 0, first=NO_REVIEW)
    board = visit(*links)
    tapper, taps, reminded = Tapper(board), [], {}
    for number, round_ in enumerate(rounds, 1):
        state = chat.call("get_state")
        if number in tapped(2, 6):
            board.reach(state["step"])
            taps.append(Counter(tapper.play(number, round_)))
            reminded[number] = " ".join(tapper.reminders)
        else:
            chat.portal.call(Teller(chat.player, game, rounds).tell_round, number)
    board.reach(chat.call("get_state")["step"])
    assert set(tapper.play(9, rounds[-1])) <= {"die", "blacks"}
    assert "yellow book" in reminded[2]
    assert "white\u00a01 to their bag" in reminded[6]
    assert any("rat stone" in words for words in reminded.values())

    # Besides chips, and whatever a card, a book, the flask or an explosion adds to an ordinary round.
    usual = [sum(each[kind] for kind in each.keys() - CHIPS - EXTRAS) for each in taps]
    assert max(usual) <= 6
    assert set().union(*taps) >= {"card", "rats", "stop", "die", "blacks", "bought", "rubies"}

    scores = {player.name: player.score for player in game.players}
    for name in ("Ben", "Cara"):
        assert board[".verdict, .standings"].count() == 0
        board[f'input[name="score {name}"]'].fill(str(scores[name]))
        board.tap("enter")
    expect(board[".verdict"]).to_have_text(f"Victory for {max(scores, key=scores.get)}")
    assert board[".total"].all_inner_texts() == [str(score) for score in sorted(scores.values())[::-1]]
    expect(board["#review"]).to_contain_text("The coach is busy.Ask again")

    chat.call("correct", undo=1)
    expect(board['input[name="score Cara"]']).to_be_visible()
    assert board[".verdict"].count() == 0

    board.tap("skip")
    expect(board[".heard"]).to_contain_text("the winner is a guess")
    board.tap("again")
    expect(board["h1"]).to_have_text("Round 1 of 9")
    resumes = re.search(r"quacks-mcp play (\S+)", process.read_until("to carry on later: .*\n"))[1]
    assert resumes != name
    assert resumes in board.page.title()
