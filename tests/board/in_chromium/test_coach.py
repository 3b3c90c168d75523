"""Learning on the page: a review's moments, practice, puzzles and the tutor."""

import re

from playwright.sync_api import expect

from app_host import PHONE

HOSTILE = "<img src=x onerror=window.hacked=1>"
PLAIN = {"opponents": ["steady"], "fortune_cards": False, "seed": "1", "name": HOSTILE}
POT = (
    """() => [...document.querySelectorAll("#pieces > g")].map((node) => node.dataset.piece.split("@")[0])"""
)


def test_a_mistake_is_marked_opens_in_full_and_is_a_click_from_being_replayed(chat):
    seat = chat.call("new_game", **PLAIN)["seat"]
    then = chat.call("draw_chip")["you"]
    chat.call("stop")  # with one chip in the pot, and no risk
    while chat.player.state["round"] == 1:
        chat.portal.call(chat.player.move)
    step = chat.player.state["step"]
    board = chat.show(seat, theme="dark", **PHONE)
    keyboard = board.page.keyboard
    board.tap("close", "open-coach", "tab-review")
    board.wait_for(".mistakes")
    expect(board[".mistakes li"].first).to_contain_text("Round 1: stop. Better: draw")
    assert board[".curve .mark"].count() == board[".mistakes li"].count()
    assert board.faults() == []

    board.tap("mark-0")
    assert board.frame.evaluate(POT) == ["droplet", *then["pot"]]
    expect(board["#bag h2 b"]).to_have_text(str(sum(then["bag"].values())))
    assert board.hidden() == []
    keyboard.press("h")
    ranking = board[".ranking h3"].all_text_contents()
    assert [re.sub(r"\d. ", "", row) for row in ranking[:2]] == ["Drawbest", "Stopplayed"]
    board.tap("close", "back")
    expect(board.button("mistake-0")).to_be_focused()

    board.tap("retry-0")
    expect(board[".practice"]).to_contain_text("fresh luck")
    assert board.frame.evaluate(POT) == ["droplet", *then["pot"]]
    keyboard.press("d")
    board.reach(1)
    assert "This is practice" in board.told()[-1]
    assert seat not in board.told()[-1]
    board.tap("origin")
    board.reach(step)
    expect(board["h1"]).to_have_text("Round 2 of 9")
    assert (board["img"].count(), board.frame.evaluate("window.hacked")) == (0, None)


def test_the_tutor_holds_a_costly_move_back_until_it_is_confirmed(chat):
    board = chat.show(chat.call("new_game", tutor=True, **PLAIN)["seat"], **PHONE)
    board.tap("draw")
    assert board[".tutor"].count() == 0
    board.tap("stop")
    expect(board[".tutor"]).to_contain_text(re.compile(r"Stop.* would cost about \d"))
    assert board[".best"].count() == 0
    board.tap("why")
    expect(board[".best"]).to_contain_text("Best: draw")
    assert board.hidden() == []
    board.tap("rethink", "draw", "stop")
    assert chat.call("get_state")["decision"]["kind"] == "brew"
    board["#decision"].press("y")
    board.reach(3)
    assert "stopped" in " ".join(chat.call("get_state", include=["log"])["log"])


def test_a_puzzle_gives_nothing_away_until_its_verdict_and_leads_to_the_next(chat):
    board = chat.show(chat.call("practice", theme="explosion")["seat"], **PHONE)
    (best,) = chat.call("advise", top=1)["advice"]
    right = best["arguments"]["option"]
    (wrong,) = {"points", "coins"} - {right}
    assert board['[data-key="hint"], .comparison, dialog[open]'].count() == 0
    board.tap(f"option-{wrong}")
    expect(board[".judged"]).to_contain_text("Not the best")
    assert board.hidden() == []
    board.tap("options")
    assert [row.endswith("yours") for row in board[".ranking h3"].all_text_contents()] == [False, True]

    board.tap("close", "open-coach", "tab-puzzles", "theme-explosion")
    expect(board[".practice"]).to_contain_text("Puzzle: explosion")
    chat.player.seat = board.told()[-1].split()[-1]
    board.tap(f"option-{chat.call('advise', top=1)['advice'][0]['arguments']['option']}")
    expect(board[".judged"]).to_contain_text("Right!")
    board.tap("open-coach", "tab-progress")
    expect(board["#sheet"]).to_contain_text("Puzzles: 1 of 2 right")
