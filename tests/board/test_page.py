"""The page in real Chromium, hosted by the official AppBridge."""

import json
import re
import signal
import subprocess
import sys

from playwright.sync_api import expect

from app_host import chat_with
from outside_tools import npm_package
from player import over_stdio
from quacks_engine import DRAW, Dealer, Game, Options, View, advance
from quacks_strategy import Expert

HOSTILE = "<img src=x onerror=window.hacked=1>"
PLAIN = {"opponents": ["expert"], "fortune_cards": False, "seed": "1"}


def clicks_for(move):
    if move.kind == "choose":
        return [f"option-{move.option}"]
    if move.kind == "buy":
        return [*[f"ware-{chip}" for chip in move.chips], "confirm"]
    if move.kind == "rubies":
        return (
            ["droplet-more"] * move.droplet
            + ["tubes-more"] * move.tubes
            + ["flask-more"] * move.flask
            + ["confirm"]
        )
    return [move.kind]


def pieces(board):
    lying = board["#pieces > g"].evaluate_all("nodes => nodes.map(node => node.dataset.piece)")
    return sorted(lying, key=lambda piece: int(piece.split("@")[1]))


def faults(board):
    """What axe-core finds wrong for people with disabilities, and any sideways scrolling."""
    if not board.frame.evaluate("window.axe !== undefined"):
        board.frame.evaluate((npm_package("axe-core") / "axe.min.js").read_text(encoding="utf-8"))
    found = board.frame.evaluate("axe.run({exclude: ['#pot', '.symbols']}, {resultTypes: ['violations']})")
    wide = board.frame.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]] + ["too wide"] * wide


def test_a_whole_game_by_clicks_ends_as_the_engine_alone_plays_it(window):
    names, seed = [HOSTILE, "Expert"], "5"
    game, dealer, person = Game(names, Options()), Dealer(seed), Expert()
    view, made, running = View(game, 0), [], False
    with chat_with(window, over_stdio()) as chat:
        board = chat.show(
            chat.call("new_game", name=HOSTILE, opponents=["expert"], seed=seed)["seat"], width=360
        )
        while advance(game, dealer, [None, Expert()]) or not game.over:
            safe = view.can_draw and view.explode_chance == 0 and not view.stirring
            if safe and running:  # "Draw while safe" goes on by itself
                game.play(0, DRAW)
                continue
            board.reach(len(made))
            move = DRAW if safe else person.choose(view)
            if move.kind not in made and move.kind in ("choose", "buy", "rubies"):
                assert faults(board) == []
            if move.kind == "stop":
                laid = [f"{chip}@{space}" for chip, space in zip(view.pot, view.spaces, strict=True)]
                assert [piece for piece in pieces(board) if not piece.startswith(("rat", "droplet"))] == laid
            for key in ["run"] if safe else clicks_for(move):
                board.button(key).click()
            game.play(0, move)
            made.append(move.kind)
            running = safe or (
                running and move.kind == "choose" and view.status == "brewing" and bool(view.pot)
            )
        board.reach(len(made))

        assert set(made) == {"draw", "stop", "flask", "choose", "buy", "rubies"}
        shown = zip(
            board[".standings .name"].all_inner_texts(), board[".standings b"].all_inner_texts(), strict=True
        )
        assert dict(shown) == {player.name: str(player.score) for player in game.players}
        expect(board[".verdict"]).to_have_text(f"Victory for {names[game.winners()[0]]}")
        curve = re.findall(r"(\d+)%", board[".graph"].get_attribute("aria-label"))
        assert (len(curve), curve[-1]) == (10, "100" if game.winners() == [0] else "0")
        assert board["img"].count() == 0
        assert board.frame.evaluate("window.hacked") is None
        assert faults(board) == []
        assert "Game over" in board.told()[-1]

        board.button("again").click()
        expect(board["h1"]).to_have_text("Round 1 of 9")
        expect(board[".player .name"]).to_have_text(names)


def test_the_keyboard_is_enough_and_keeps_its_place(chat):
    board = chat.show(chat.call("new_game", **PLAIN)["seat"], theme="dark")
    board.reach(0)
    keyboard = board.page.keyboard
    board.page.locator("iframe").focus()
    keyboard.press("Tab")
    expect(board.button("draw")).to_be_focused()
    for step, key in enumerate(["Enter", "Space", "d"], 1):
        keyboard.press(key)
        board.reach(step)
        expect(board.button("draw")).to_be_focused()
    assert len(chat.call("get_state")["you"]["pot"]) == 3
    keyboard.press("s")
    expect(board["#board"]).to_have_attribute("data-kind", "buy")
    expect(board["#decision"]).to_be_focused()
    keyboard.press("Tab")
    expect(board["#decision button"].first).to_be_focused()
    assert faults(board) == []


def test_the_second_click_of_a_double_click_does_not_answer_the_next_decision(chat):
    chat.call("new_game", **PLAIN)
    board = chat.show(chat.call("draw_chip", max_risk=0)["seat"])
    board.button("stop").click()
    board.reach(2)
    board.button("confirm").dispatch_event("click", {"detail": 2})
    board.button("ware-orange1").click()
    board.button("confirm").click()
    board.reach(3)
    assert chat.call("get_state")["events"][0].startswith("You bought orange1")


def test_the_shop_offers_no_second_chip_of_a_colour_and_nothing_too_dear(chat):
    chat.call("new_game", **PLAIN)
    chat.call("draw_chip", max_risk=0)
    coins = chat.call("stop")["decision"]["coins"]
    assert 8 <= coins <= 9  # set 1: orange 3, green 4 and 8, blue 5, red 6, black 10; yellow is not open
    board = chat.show(chat.player.seat)
    board.reach(2)
    for closed in ("black1", "yellow1", "green4"):
        expect(board.button(f"ware-{closed}")).to_be_disabled()
    board.button("ware-green1").click()
    expect(board.button("ware-red1")).to_be_disabled()
    expect(board[".purse"]).to_contain_text(f"{coins - 4} of {coins} left")
    board.button("ware-green2").click()
    expect(board.button("confirm")).to_have_text("Buy green 2")


def test_a_watched_board_follows_the_chat_and_has_no_moves(chat):
    board = chat.show(chat.call("new_game", name="Claude", **PLAIN)["seat"], watch=True)
    board.reach(0)
    you = chat.call("draw_chip", max_risk=0)["you"]
    board.reach(1)
    assert [piece.split("@")[0] for piece in pieces(board)] == ["droplet", *you["pot"]]
    expect(board[".risk b"]).to_have_text(f"{you['explode_chance']:.0%}")
    expect(board["#latest"]).to_contain_text("Claude drew")
    expect(board["#decision button"]).to_have_text(["Ask the assistant to move"])
    board.button("player-1").click()
    expect(board["#whose"]).to_have_text("Expert's pot")
    rival = chat.call("get_state", include=["rivals"])["rivals"][0]
    assert [piece.split("@")[0] for piece in pieces(board)] == ["droplet", *rival["pot"]]
    assert set(board.calls) == {"show_board"}
    assert board.told() == []


def test_the_assistant_can_be_prompted_and_hears_of_a_stir_only_after_the_reveal(chat):
    rules = {"opponents": ["guest:Anna"], "always_stir": True, "fortune_cards": False, "seed": "1"}
    board = chat.show(chat.call("new_game", name="Claude", **rules)["guest_seats"]["Anna"])
    board.button("draw").click()
    board.reach(1)
    chat.call("draw_chip")
    expect(board["#latest"]).to_contain_text("You drew")
    board.button("stop").click()
    expect(board["p.waiting"]).to_have_text("Waiting for Claude…")
    board.button("nudge").click()
    expect(board["#notice"]).to_contain_text("Asked")
    (message,) = board.page.evaluate("messages")
    assert "your move" in message
    assert "Anna drew" in board.told()[-1]
    assert not re.search("stop", " ".join([message, *board.told()]), re.IGNORECASE)

    chat.call("draw_chip")
    board.page.wait_for_function("/Anna[^\\n]*stopped on/.test(told.at(-1))")
    assert chat.player.seat not in json.dumps(board.answers)


def test_a_click_on_a_board_that_is_behind_changes_nothing_and_catches_up(chat):
    board = chat.show(chat.call("new_game", **PLAIN)["seat"])
    board.reach(0)

    def overtaken(tool, arguments):
        if tool == "draw_chip":
            chat.call("draw_chip", max_risk=0)
        return chat.raw(tool, arguments)

    board.server = overtaken
    board.button("draw").click()
    board.reach(1)
    expect(board["#notice"]).to_contain_text("Nothing was done")
    assert chat.call("get_state")["step"] == 1


def test_the_board_says_when_the_server_is_gone_and_recovers(chat):
    board = chat.show(chat.call("new_game", **PLAIN)["seat"])
    board.reach(0)
    board.server = lambda tool, arguments: "not a result"
    expect(board["#notice"]).to_contain_text("cannot reach the game")
    board.server = chat.raw
    board.button("draw").click()
    board.reach(1)
    expect(board["#notice"]).to_be_empty()


def test_a_wrong_key_shows_the_servers_reason(chat):
    board = chat.show("nosuchseat")
    expect(board["#notice"]).to_contain_text("list_games")


def test_the_board_takes_the_hosts_theme_and_asks_for_its_own_height(chat):
    board = chat.show(chat.call("new_game", test_tubes=True, **PLAIN)["seat"])
    board.reach(0)
    expect(board["html"]).to_have_css("color-scheme", "light")
    board.page.evaluate("bridge.setHostContext({theme: 'dark'})")
    expect(board["html"]).to_have_css("color-scheme", "dark")
    board["summary"].first.click()
    expect(board["#books"]).to_contain_text("Crow skull")
    board.frame.wait_for_function("() => Math.abs(document.body.offsetHeight - innerHeight) <= 1")


def test_play_serves_the_same_page_to_a_browser_and_saves_its_moves(window, chat):
    command = [
        sys.executable,
        "-m",
        "quacks_mcp",
        "play",
        "--no-browser",
        "--no-fortune-cards",
        "--name",
        "Anna",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as play:
        try:
            address, seat = re.fullmatch(
                r"Anna's board: (http://127\.0\.0\.1:.*seat=(\w+))\n", play.stdout.readline()
            ).groups()
            with window.browser.new_page() as page:
                page.goto(address)
                page.get_by_role("button", name="Draw while safe").click()
                expect(page.locator("#board")).to_have_attribute("data-step", "1")
                pot = chat.call("get_state", seat=seat)["you"]["pot"]
                page.reload()
                expect(page.locator("#pieces > g")).to_have_count(1 + len(pot))
        finally:
            play.send_signal(signal.SIGINT)
        assert "Traceback" not in play.stdout.read()
    assert play.returncode == 0


def test_at_a_real_table_a_click_reports_the_chip_that_was_drawn(chat):
    board = chat.show(chat.call("new_game", mode="table", opponents=["friend:Ben"], hints=False)["seat"])
    expect(board["#decision"]).to_contain_text("Say in the chat")
    chat.call("report", card="Living in Luxury")
    board.button("drew-white3").click()
    board.reach(2)
    assert pieces(board) == ["droplet@0", "white3@3"]
    expect(board["#gauges"]).to_contain_text("3 of 9")
    expect(board.button("drew-white3")).to_have_count(0)
    expect(board[".player"].last).to_contain_text("Ben")


def test_a_hint_marks_the_advised_button_and_fills_the_basket(chat):
    chat.call("new_game", **PLAIN)
    board = chat.show(chat.call("draw_chip")["seat"])
    board.button("hint").click()
    expect(board[".advised"]).to_have_text("Draw")  # no second chip can explode the starting bag
    chat.call("draw_chip", max_risk=0)
    chat.call("stop")
    board.reach(3)
    expect(board["#notice"]).to_be_empty()
    board.button("hint").click()
    chips = chat.call("advise")["advice"][0]["arguments"]["chips"]
    assert chips
    for chip in chips:
        expect(board.button(f"ware-{chip}")).to_have_attribute("aria-pressed", "true")
