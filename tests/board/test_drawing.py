"""The text board, the picture and the page's data, without a browser."""

import json
import math
import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from player import in_memory
from quacks_engine import (
    BOOKS,
    DRAW,
    STOP,
    Dealer,
    Game,
    Options,
    Position,
    Record,
    SeatFacts,
    View,
    advance,
    amend,
    chip_named,
)
from quacks_engine.chips import KNOWN_CHIPS
from quacks_engine.summary import History, history_of
from quacks_mcp.board.art import SIZE, centres, symbols
from quacks_mcp.board.frame import frame
from quacks_mcp.board.page import page
from quacks_mcp.board.picture import picture
from quacks_mcp.board.scene import Scene, percent
from quacks_mcp.board.story import story
from quacks_mcp.board.teaching import lessons
from quacks_mcp.board.text import text_board
from quacks_strategy import Random

BOTH = ["herb_witches", "alchemists"]
FOR_THE_PAGE = {"id", "arguments", "fact", "tag", "by", "about", "patient", "name", "signs"}
SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = '</text><img src=x onerror="go()">&'


def ids_in(data):
    """Names meant for programs, in what people read."""
    if isinstance(data, dict):
        read = [value for key, value in data.items() if key not in FOR_THE_PAGE]
        return ids_in(read + list(data.get("points", ())) if "bought" in data else read)
    if isinstance(data, list | tuple):
        return [found for part in data for found in ids_in(part)]
    return re.findall(r"\w+_\w+|[a-z]+:\d|\{\w+\}", data) if isinstance(data, str) else []


def brewed(*chips, names=("Anna", "Ben"), **options):
    game = Game(names, Options(fortune_cards=False, **options))
    advance(game, Dealer("1"), [None, None])
    for name in chips:
        game.play(0, DRAW)
        game.deal(0, chip_named(name))
    return game


@pytest.mark.parametrize(("pot", "covered"), [("white3 blue1", True), ("white3 blue1 white2", False)])
def test_every_board_shows_while_a_crow_skull_covers_the_next_chip(pot, covered):
    seats = [SeatFacts(bought="blue1", pot=pot), SeatFacts()]
    scene = Scene(View(Position(seats, round=2, options=Options(2)).build(), 0))
    words = BOOKS["blue:2"].cover_words
    assert frame(scene)["players"][0]["cover"] == words * covered
    assert (words in text_board(scene), words in picture(scene)) == (covered, covered)


def test_an_offered_white_that_would_explode_the_pot_says_so():
    game = brewed("white3", "white2", "white1")
    amend.add_chip(game, 0, chip_named("blue2"))
    amend.carry_on(game)
    game.play(0, DRAW)
    for name in ("blue2", "white2", "white1"):
        game.deal(0, chip_named(name))
    warnings = {
        option["id"]: option["warning"] for option in frame(Scene(View(game, 0)))["decision"]["options"]
    }
    assert warnings == {"white2": "Explodes your pot: whites 8 of 7", "white1": "", "none": ""}


@pytest.mark.parametrize(
    ("pot", "points", "parts"),
    # From space 20: space 26 pays 20 coins and 6 points, and space 29 pays 22 coins and 7 points.
    [
        ("white3 white2", 6 + 4, "6 + 4 for 20 coins"),
        ("white3 white2 white1 white2", 7, "7, or 4 for 22 coins"),
    ],
)
def test_in_the_last_round_a_space_pays_its_coins_as_points(pot, points, parts):
    seats = [SeatFacts(pot=pot, droplet=20), SeatFacts()]
    pays = frame(Scene(View(Position(seats, round=9).build(), 0)))["players"][0]["pays"]
    assert (pays["points"], pays["coins"], pays["sum"]) == (points, 0, parts)


def test_the_text_board_has_the_pot_the_whites_the_risk_and_the_bag():
    # Of the six chips left, only the white2 takes the whites past 7.
    game = brewed("white3", "white2", "white1")
    assert text_board(Scene(View(game, 0))).splitlines() == [
        "Round 1 of 9",
        "Anna: 0 points, 1 ruby, flask full",
        "  Pot    (droplet 0) white3 white2 white1; space pays 7 coins, 1 point",
        "  Whites [######-] 6/7 brewing, next draw explodes 17%",
        "  Bag    3x white1, 1x white2, 1x orange1, 1x green1",
        "Ben: 0 points, 1 ruby; whites [-------] 0/7 brewing; space pays 1 coin, 0 points",
    ]


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.001, "1%"), (0.5, "50%"), (0.999, "99%"), (1, "100%")]
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, shown):
    assert percent(chance) == shown


def test_the_picture_lays_each_chip_on_its_space_and_keeps_names_as_text():
    game = brewed("orange1", "white2", "white3", names=(HOSTILE, "Ben"))
    root = ElementTree.fromstring(picture(Scene(View(game, 0))))
    placed = {(use.get("href"), use.get("transform")) for use in root.iter(f"{SVG}use")}
    for name, space in (("droplet", 0), ("orange1", 1), ("white2", 3), ("white3", 6)):
        assert (f"#{name}", "translate({} {}) scale(1)".format(*centres()[space])) in placed
    assert f"{HOSTILE}: 0 points" in [text.text for text in root.iter(f"{SVG}text")]


def test_the_spiral_runs_in_even_strides_inside_the_pot_with_room_for_every_chip():
    assert len(centres()) == 54
    assert all(math.dist(a, b) < 50 for a, b in pairwise(centres()))
    assert all(math.dist(a, b) > 45 for a, b in combinations(centres(), 2))
    assert all(math.dist(centre, (SIZE / 2, SIZE / 2)) < 200 for centre in centres())


def test_every_colour_has_a_sign_of_its_own():
    groups = ElementTree.fromstring(symbols()).iter("g")
    signs = [group for group in groups if group.get("id", "").endswith("-sign")]
    assert len({tuple(path.get("d") for path in sign.iter("path")) for sign in signs}) == len(
        {chip.colour for chip in KNOWN_CHIPS}
    )


def test_the_page_names_no_address_and_never_reads_text_as_markup():
    assert set(re.findall(r"https?://[^\"' )]+", page())) == {"http://www.w3.org/2000/svg"}
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|eval\(", page())
    ids = re.findall(r' id="([^"]+)"', page())
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize(
    ("books", "seats", "expansions"),
    [("2", 2, []), ("random", 3, []), ("5", 5, BOTH), ("6", 2, BOTH)],
)
def test_every_decision_of_a_random_game_can_be_drawn_and_answered(books, seats, expansions):
    options = Options(books, test_tubes=True, ask_every_action=True, expansions=expansions)
    game, dealer = Game(["Anna", "Ben", "Cleo", "Dev", "Eve"][:seats], options), Dealer(books)
    view, drawings = View(game, 0), set(re.findall(r' id="([^"]+)"', symbols()))
    while advance(game, dealer, [None, *[Random()] * (seats - 1)]) or not game.over:
        data = json.loads(json.dumps(frame(Scene(view))))
        decision = data["decision"]
        offered = decision.get("options") or decision.get("baskets") or decision.get("ways")
        offered = offered or {"draw", "stop", "flask"} - set(decision["why_not"])
        assert len(offered) + len(decision["optional"]) == len(view.legal_moves())
        options = [*decision.get("options", ()), *decision["optional"]]
        assert {sign for option in options for sign in option["signs"]} <= drawings
        assert {name for player in data["players"] for name, _ in player["pieces"]} <= drawings
        assert ids_in(data) == []
        if decision["kind"] == "buy":
            assert view.name in ElementTree.fromstring(picture(Scene(view))).find(f"{SVG}title").text
        game.play(0, Random().choose(view))
    told = story(Scene(view), history_of(Record.of(game))) | lessons(Scene(view))
    assert ids_in(told) == []
    for seat, player in enumerate(game.players):
        causes = [each["players"][seat]["points"] for each in told["summaries"]]
        assert sum(sum(points.values()) for points in causes) == player.score
    assert "Game over" in ElementTree.fromstring(picture(Scene(view))).find(f"{SVG}title").text


@pytest.mark.parametrize("seat", [0, 1])
def test_a_committed_stir_looks_the_same_whichever_it_is(seat):
    def everything(stir):
        game, dealer = brewed(always_stir=True), Dealer("1")
        game.play(0, DRAW)
        game.play(1, DRAW)
        advance(game, dealer, [None, None])
        game.play(0, stir)
        scene = Scene(View(game, seat))
        assert scene.players[-seat].status == "committed"
        return frame(scene), story(scene, History(game.events, [])), picture(scene)

    assert everything(DRAW) == everything(STOP)


@pytest.mark.anyio
async def test_show_board_is_enough_to_play_from_and_never_has_the_seed_or_other_keys():
    async with in_memory() as player:
        state = await player.new_game(opponents=["guest:Ben"], seed="very-secret", fortune_cards=False)
        assert (await player.call("show_board"))["board"] in player.text  # some hosts show only that half
        assert f"seat={player.seat} step=0" in player.text
        assert "[-------] 0/7" in player.text
        assert "Your move: draw_chip" in player.text
        shown = player.text + json.dumps(await player.call("show_board", page="now")) + player.text
        (drawing,) = (await player.client.read_resource(f"quacks://seats/{player.seat}/board.svg")).contents
        assert drawing.mime_type == "image/svg+xml"
        assert ElementTree.fromstring(drawing.text).tag == f"{SVG}svg"
        for secret in ("very-secret", state["guest_seats"]["Ben"]):
            assert secret not in shown + drawing.text


@pytest.mark.anyio
async def test_a_game_without_aids_shows_no_odds_and_offers_no_hint():
    async with in_memory() as player:
        await player.new_game(aids="none", fortune_cards=False)
        await player.call("show_board")
        assert "%" not in player.text
        await player.call("show_board", page="now")
        data = json.loads(player.text)
        assert (data["risk"], data["hints"]) == (None, False)
        assert "%" not in data["told"]


@pytest.mark.anyio
async def test_the_page_gets_a_frame_only_when_something_has_changed():
    async with in_memory() as player:
        await player.new_game(fortune_cards=False)
        await player.call("show_board", page="now")
        tag = json.loads(player.text)["tag"]
        await player.call("show_board", page=tag)
        assert player.text == "{}"
        await player.call("draw_chip")
        await player.call("show_board", page=tag)
        assert json.loads(player.text)["step"] == 1
