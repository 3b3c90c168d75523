"""The page in real Chromium, hosted by the official AppBridge."""

import json
import re

import pytest
from playwright.sync_api import expect

from app_host import PHONE, taps_to_spend
from quacks_engine import DRAW, Dealer, Game, Options, View, advance
from quacks_mcp.server.results.advice import call_for
from quacks_mcp.tables import reviewer
from quacks_strategy import Expert
from quacks_strategy.review import Review

HOSTILE = "<img src=x onerror=window.hacked=1>"
PLAIN = {"opponents": ["expert"], "fortune_cards": False, "seed": "1"}
POINTS_GAINED = """(accounts) => accounts.map((account) =>
  [...account.querySelectorAll('.gains .amount:has([aria-label="points"])')].map((gain) => gain.innerText))"""


def taps_for(move, view):
    if move.kind == "choose":
        return [f"option-{move.option}"]
    if move.kind == "buy":
        return [*[f"ware-{chip}" for chip in move.chips], "confirm"]
    if move.kind == "rubies":
        return taps_to_spend(move, len(view.legal_moves()))
    return [move.kind]


def pieces(board):
    lying = board["#pieces > g"].evaluate_all("nodes => nodes.map(node => node.dataset.piece)")
    return sorted(lying, key=lambda piece: int(piece.split("@")[1]))


def test_a_whole_game_on_a_phone_ends_as_the_engine_alone_plays_it_and_every_point_has_a_cause(
    chat, tapped, monkeypatch
):
    judge = reviewer.review_round  # judging all nine rounds would double the test's time
    monkeypatch.setattr(reviewer, "review_round", lambda *job: judge(*job) if job[2] == 2 else Review())
    names, seed = [HOSTILE, "Expert"], "5"
    game, dealer, person = Game(names, Options()), Dealer(seed), Expert()
    view, made, running, caught_up = View(game, 0), [], False, 1
    board = chat.show(chat.call("new_game", name=HOSTILE, opponents=["expert"], seed=seed)["seat"], **PHONE)
    board.reach(0)

    def tap(move, safe):
        assert board.hidden() == []
        if move.kind not in made and move.kind in ("choose", "buy", "rubies"):
            assert board.faults() == []
        if move.kind == "choose":
            assert board[".resumes"].count() == (running and view.status == "brewing")
        if move.kind == "stop":
            laid = [f"{chip}@{space}" for chip, space in zip(view.pot, view.spaces, strict=True)]
            assert [piece for piece in pieces(board) if not piece.startswith(("rat", "droplet"))] == laid
        board.tap(*["run"] if safe else taps_for(move, view))
        made.append(move.kind)

    while advance(game, dealer, [None, Expert()]) or not game.over:
        safe = view.can_draw and view.explode_chance == 0 and not view.stirring
        move = DRAW if safe else person.choose(view)
        if safe and running:  # "Draw while safe" goes on by itself
            pass
        elif game.round in tapped(1, 6, 9):
            if caught_up < game.round:
                caught_up = game.round
                expect(board["#sheet-title"]).to_have_text(f"Round {game.round - 1} is over")
                board.reach(chat.call("get_state")["step"])
                board.tap("close")
            tap(move, safe)
        else:
            chat.call(call_for(move)["tool"], **{"max_risk": 0} if safe else call_for(move)["arguments"])
        game.play(0, move)
        running = safe or (running and move.kind == "choose" and view.status == "brewing" and bool(view.pot))
    expect(board["#sheet-title"]).to_have_text("Round 9 is over")
    assert board.faults() == []

    causes = [0, 0]
    for number in range(1, 10):
        board.tap("close", "open-scores", f"round-{number}")
        for seat, gains in enumerate(board[".account"].evaluate_all(POINTS_GAINED)):
            causes[seat] += sum(map(int, gains))
    board.tap("close")
    scores = [player.score for player in game.players]
    assert causes == scores
    assert set(made) == {"draw", "stop", "flask", "choose", "buy", "rubies"}
    shown = zip(board[".standings .name"].all_inner_texts(), board[".total"].all_inner_texts(), strict=True)
    assert dict(shown) == dict(zip(names, map(str, scores), strict=True))
    expect(board[".verdict"]).to_have_text(f"Victory for {names[game.winners()[0]]}")
    curve = re.findall(r"(\d+)%", board[".graph"].get_attribute("aria-label"))
    assert (len(curve), curve[-1]) == (10, "100" if game.winners() == [0] else "0")
    assert board[".curve .mark"].count() == len(chat.call("review_game")["mistakes"])
    assert "Game over" in board.told()[-1]
    board.tap("progress")
    expect(board["#sheet .figures"]).to_contain_text(f"{int(game.winners() == [0])} of 1games won")
    board.tap("close")

    board.tap("open-scores")
    by_round = [int(cell) for cell in board[".tally tbody td"].all_inner_texts()]
    assert (len(by_round), [sum(by_round[::2]), sum(by_round[1::2])]) == (18, scores)
    board.tap("close", "open-log")
    assert board["#sheet h3"].count() == 9
    assert board[".log li"].count() > 40
    assert (board["img"].count(), board.frame.evaluate("window.hacked")) == (0, None)

    board.tap("close", "again")
    expect(board["h1"]).to_have_text("Round 1 of 9")
    expect(board[".player .name"]).to_have_text(names)


def test_the_keyboard_is_enough_and_a_purchase_is_two_keys_away(chat):
    board = chat.show(chat.call("new_game", **PLAIN)["seat"], theme="dark")
    board.reach(0)
    keyboard = board.page.keyboard
    board.button("draw").focus()
    expect(board.button("draw").locator("kbd")).to_have_text("D")
    for step, key in enumerate(["Enter", "Space", "d", "w"], 1):
        keyboard.press(key)
        board.reach(step)
        expect(board.button("draw")).to_be_focused()
    keyboard.press("s")
    board.reach(5)
    expect(board["#decision"]).to_be_focused()
    keyboard.press("1")
    keyboard.press("b")
    board.reach(6)
    assert "Player bought green1" in " ".join(chat.call("get_state", include=["log"])["log"])


@pytest.mark.parametrize(
    "rules",
    [PLAIN | {"always_stir": True}, {"mode": "table", "fortune_cards": False, "aids": "odds"}],
    ids=["in a stir", "at a real table"],
)
def test_a_double_click_makes_one_move(chat, rules):
    board = chat.show(chat.call("new_game", **rules)["seat"])
    key = "drew-white1" if "mode" in rules else "draw"
    board.button(key).click()
    board.reach(1)  # the second click may well come after the first one's answer
    board.button(key).dispatch_event("click", {"detail": 2})
    board.tap(key)
    assert len(chat.call("get_state")["you"]["pot"]) == 2


def test_everything_explains_itself_on_a_click(chat):
    board = chat.show(chat.call("new_game", opponents=["steady"], test_tubes=True, seed="2")["seat"])
    board.reach(0)
    card = chat.player.state["fortune"].split(":")[0]
    meanings = {
        "card": card,
        "white3": "Cherry bomb",
        "green1": "last",
        "tube1": "1 ruby",
        "risk": "explodes",
    }
    for subject, words in meanings.items():
        board[f'button[data-about="{subject}"]'].click()
        expect(board["#about"]).to_contain_text(words)
        board.page.keyboard.press("Escape")
    board.button("stop").click(force=True)
    expect(board["#notice"]).to_contain_text("at least one chip")
    board.page.keyboard.press("?")
    expect(board["#sheet"]).to_contain_text("Most points at the end wins")


def test_a_rivals_figures_carry_their_name_and_a_cover_is_in_sight(chat):
    chat.call("new_game", mode="table", opponents=["guest:Ben"], books="2", fortune_cards=False, hints=False)
    chat.call("correct", add=["blue2"])
    board = chat.show(chat.call("report", chips=["white3", "blue2"])["seat"])
    expect(board[".cover"]).to_be_visible()
    expect(board[".player:has(.you) .name"]).to_have_text(["Player"])
    expect(board["#gauges"]).to_contain_text("Your whites 3 of 7")
    board.tap("player-1")
    for part, words in {"whose": "Ben's pot", "gauges": "Ben's whites 0 of 7", "bag": "Ben's bag"}.items():
        expect(board[f"#{part}"]).to_contain_text(words)
    assert board[".cover, .risk"].count() == 0


def test_the_shop_offers_no_second_chip_of_a_colour_and_nothing_too_dear(chat):
    chat.call("new_game", **PLAIN)
    chat.call("draw_chip", max_risk=0)
    coins = chat.call("stop")["decision"]["coins"]
    assert 8 <= coins <= 9  # set 1: orange 3, green 4 and 8, blue 5, red 6, black 10; yellow is not open
    board = chat.show(chat.player.seat)
    board.reach(2)
    for closed in ("black1", "yellow1", "green4"):
        expect(board.button(f"ware-{closed}")).to_be_disabled()
    board.button("ware-yellow1").click(force=True)
    expect(board["#notice"]).to_contain_text("until round 2")
    board.button("ware-green1").click()
    expect(board.button("ware-red1")).to_be_disabled()
    expect(board[".purse"]).to_contain_text(f"{coins - 4} of {coins} left")
    board.button("ware-green2").click()
    expect(board.button("confirm")).to_contain_text("Buy green 2")


def test_a_watched_board_follows_the_chat_and_has_no_moves(chat):
    board = chat.show(chat.call("new_game", name="Claude", **PLAIN)["seat"], watch=True)
    board.reach(0)
    you = chat.call("draw_chip", max_risk=0)["you"]
    board.reach(1)
    assert [piece.split("@")[0] for piece in pieces(board)] == ["droplet", *you["pot"]]
    expect(board[".risk b"]).to_have_text(f"{you['explode_chance']:.0%}")
    expect(board["#latest"]).to_contain_text("Claude drew")
    expect(board["#decision button"]).to_have_text([re.compile("Ask the assistant to move")])
    board.button("player-1").click()
    expect(board["#whose .name"]).to_have_text("Expert's pot")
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
    expect(board["p.waiting"]).to_have_text("You chose to stop, in secret. Waiting for Claude…")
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
    expect(board["#notice"]).to_contain_text("nothing was done")
    assert chat.call("get_state")["step"] == 1


def test_the_board_says_when_the_server_is_gone_and_recovers(chat):
    board = chat.show(chat.call("new_game", **PLAIN)["seat"])
    board.reach(0)
    board.server = lambda tool, arguments: "not a result"
    expect(board["#link"]).to_contain_text("cannot reach the game")
    board.server = chat.raw
    expect(board["#link"]).to_be_empty()
    board.button("draw").click()
    board.reach(1)


@pytest.mark.usefixtures("unused_page")
def test_a_wrong_key_is_explained_in_words_for_people(chat):
    board = chat.show("nosuchseat")
    expect(board["#link"]).to_contain_text("Its game was not found")
    expect(board["body"]).not_to_contain_text("list_games", use_inner_text=True)


@pytest.mark.usefixtures("unused_page")
def test_the_board_fits_the_host_takes_its_theme_and_offers_fullscreen(chat):
    board = chat.show(chat.call("new_game", test_tubes=True, **PLAIN)["seat"])
    board.reach(0)
    frame = board.page.locator("iframe")
    expect(frame).to_have_css("height", "500px")
    assert board.hidden() == []
    expect(board["html"]).to_have_css("color-scheme", "light")
    board.page.evaluate("bridge.setHostContext({theme: 'dark', containerDimensions: {maxHeight: 420}})")
    expect(board["html"]).to_have_css("color-scheme", "dark")
    expect(frame).to_have_css("height", "420px")
    board.tap("fullscreen")
    expect(board["#board"]).to_have_css("height", "800px")


@pytest.mark.usefixtures("unused_page")
def test_a_board_that_has_stopped_asking_says_so_and_wakes_on_a_click(chat):
    board = chat.show(chat.call("new_game", **PLAIN)["seat"])
    board.reach(0)
    board.page.mouse.move(0, 700)
    board.frame.evaluate("() => { const now = Date.now; Date.now = () => now() + 11 * 60_000; }")
    expect(board["#link"]).to_contain_text("Paused")
    chat.call("draw_chip")
    board["#link"].dispatch_event("click")
    board.reach(1)
    expect(board["#link"]).to_be_empty()


def test_a_real_tables_chips_keep_their_places_and_a_skipped_card_can_be_named_later(chat):
    chat.call("new_game", mode="table", opponents=["Ben"], aids="odds")
    board = chat.show(chat.player.seat, **PHONE)
    board.reach(0)
    board.tap("skip")
    place = board.button("drew-green1").bounding_box()["x"]
    board.tap("drew-white3")
    assert board.button("drew-green1").bounding_box()["x"] == place
    expect(board.button("drew-white3")).to_have_attribute("aria-disabled", "true")
    board.tap("mend")
    board.button("late-living_in_luxury").click()
    expect(board["#gauges"]).to_contain_text("3 of 9")


def test_two_rows_of_chips_leave_a_phone_its_pot(chat):
    chat.call("new_game", mode="table", opponents=["Ben", "Cara"])
    chat.call("correct", round=4, bought="red1 blue1 green2", score=5)
    board = chat.show(chat.call("report", card="Seasoned Perfectly", rats=2)["seat"], **PHONE)
    board.wait_for("#notice.hint b")
    assert board["#pot"].is_visible()
    assert board.hidden() == []


def test_a_real_tables_page_jumps_to_a_later_round(chat):
    chat.call("new_game", mode="table", opponents=["Ben"], aids="odds")
    board = chat.show(chat.player.seat, **PHONE)
    board.reach(0)
    board.tap("mend")
    board['input[name="round"]'].fill("6")
    board['input[name="score"]'].fill("14")
    board.button("enter").click()
    board.reach(1)
    state = chat.call("get_state")
    assert (state["round"], state["you"]["score"], state["you"]["bag"]["white1"]) == (6, 14, 5)


def test_confirming_your_chips_ends_a_real_tables_doubt(chat):
    chat.call("new_game", mode="table", opponents=["Ben"], aids="odds")
    board = chat.show(chat.player.seat, **PHONE)
    board.reach(0)
    board.tap("skip", "drew-white3")
    expect(board.button("drew-red1")).to_have_count(1)  # the card may have given any chip
    board.tap("mend")
    board.button("chips-right").click()
    expect(board.button("drew-red1")).to_have_count(0)
    you = chat.call("get_state")["you"]
    assert ("doubt" in you, you["pot"], sum(you["bag"].values())) == (False, ["white3"], 8)


def test_a_real_table_with_both_expansions_is_set_up_on_the_page_and_shows_the_essences_sum(chat):
    rules = {"expansions": ["herb_witches", "alchemists"], "fortune_cards": False, "aids": "odds"}
    chat.call("new_game", mode="table", opponents=["Ben", "Cara", "Dev", "Eve"], **rules)
    board = chat.show(chat.player.seat, **PHONE)
    board.reach(0)
    board.tap("lot-silver3", "lot-copper2", "skip", "lot-locoweed:8", "lot-vampirism")
    expect(board.button("lot-vampirism")).to_have_count(0)
    board.tap("lot-forgetfulness", "lot-ear_worm")
    expect(board['[data-key^="option-"]']).to_have_count(3)
    board.tap("option-forgetfulness")
    expect(board[".portrait"]).to_have_text(["Witch of Two Whites", "Witch of Double Coins"])
    board.tap("drew-green1", "drew-red1", "drew-white2")
    assert board.hidden() + board.faults() == []
    board.button("stop").focus()
    board.page.keyboard.press("z")
    expect(board[".portrait.spent"]).to_contain_text("Two Whites")
    assert pieces(board) == ["droplet@0", "green1@1", "red1@2"]
    board.tap("stop", "exploded-2")
    expect(board[".heard"]).to_contain_text("3 essence (2 colours, +1 for Ben's explosion)")

    board.tap("mend")
    board.button("late-gold1").click()
    expect(board[".portrait"]).to_have_count(3)
    board.tap("close", "confirm", "way-0-0-0", "rats-0", "drew-green1")
    expect(board[".alchemy"]).to_contain_text("3 essence can be spent now")
    board.tap("option-return_green1")
    expect(board[".glass.held small"]).to_have_text("2")


def test_a_hint_marks_the_advised_button_and_fills_the_basket(chat):
    chat.call("new_game", **PLAIN)
    board = chat.show(chat.call("draw_chip")["seat"])
    board.button("hint").click()
    expect(board[".advised"]).to_have_attribute(
        "data-key", "draw"
    )  # no second chip can explode the starting bag
    chat.call("draw_chip", max_risk=0)
    chat.call("stop")
    board.reach(3)
    assert board["#notice.hint"].count() == 0
    board.button("hint").click()
    chips = chat.call("advise")["advice"][0]["arguments"]["chips"]
    assert chips
    for chip in chips:
        expect(board.button(f"ware-{chip}")).to_have_attribute("aria-pressed", "true")
    board.tap("compare")
    assert board[".ranking li"].count() == 5


def test_a_hint_leaves_the_chips_that_were_picked_and_marks_its_own(chat):
    chat.call("new_game", **PLAIN)
    chat.call("draw_chip", max_risk=0)
    board = chat.show(chat.call("stop")["seat"])
    advised = chat.call("advise")["advice"][0]["arguments"]["chips"]
    assert "green2" not in advised
    board.tap("ware-green2")
    board.button("hint").click()
    expect(board[".ware.advised"]).to_have_count(len(advised))
    expect(board.button("confirm")).to_contain_text("Buy green 2")


def test_a_tip_with_no_room_is_folded_and_opens_in_full(chat):
    witches = {"expansions": ["herb_witches"], "books": "6", "witches": ["silver4", "copper3", "gold3"]}
    chat.call("new_game", opponents=["steady"] * 2, seed="1", **witches)
    chat.call("choose", option="points")  # Just in Time
    chat.call("draw_chip", max_risk=0)
    board = chat.show(chat.call("stop")["seat"], width=360, height=500)
    assert board.hidden() == []
    board.button("tip").click()
    expect(board["#about"]).to_contain_text("leftover coins are lost")


def test_an_exploded_pot_at_a_real_table_shops_at_once_or_takes_the_points(chat):
    chat.call("new_game", mode="table", fortune_cards=False, aids="odds")
    chips = ["white3", "white2", "white2", "white1"]  # to space 9: 9 coins or 1 point
    board = chat.show(chat.call("report", chips=chips)["seat"], **PHONE)
    board.tap("option-points")
    assert chat.call("get_state")["you"]["score"] == 1
    board.tap("undo", "ware-green2")
    you = chat.call("get_state")["you"]
    assert (you["score"], you["bag"]["green2"]) == (0, 1)
