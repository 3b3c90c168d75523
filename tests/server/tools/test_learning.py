"""Moments, practice, puzzles and progress, through the tools."""

import json
import shutil
from dataclasses import replace

import anyio
import pytest
from typer.testing import CliRunner

from hosted import sql
from player import Player, in_memory
from quacks_engine import Record
from quacks_mcp.cli.app import build_app
from quacks_mcp.server import build_server
from quacks_mcp.tables import progress, reviewer
from quacks_mcp.tables.host import Host
from quacks_mcp.tables.players import players_of
from quacks_mcp.tables.storage import copies
from quacks_mcp.tables.storage.store import Store

pytestmark = pytest.mark.anyio
DAY = 24 * 3600
RULES = {"fortune_cards": False, "seed": "learn"}


class Server:
    def __init__(self, path):
        self.now, self.store = 0.0, Store(path)
        self.host = Host(self.store, clock=lambda: self.now)

    def caller(self, name="local", seat=None):
        return Player(build_server(self.host, lambda: name), seat)

    def add_copies(self, key, count, owner="local", change=lambda table: None):
        """Finished games with no review kept, as from an earlier release."""
        for number in range(count):
            saved = self.store.open(key)
            table, steps = saved.table, self.store.record(saved).steps
            table.seats[0] = replace(
                table.seats[0], key=f"{owner}{number}{len(self.store.games_of(owner, 99))}"
            )
            table.new_steps = lambda steps=steps: steps
            change(table)
            self.store.create(table, owner)
        sql(self.store.database.path.parent, "UPDATE games SET over = 1")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder with Ann's one finished game, her key, and its review."""
    folder = tmp_path_factory.mktemp("played")

    async def play():
        ann = (server := Server(folder / "games.db")).caller()
        await ann.new_game(name="Ann", aids="none", **RULES)
        await ann.finish_timidly()
        review = await ann.call("review_game", top=99)
        server.store.close()
        return folder, ann.seat, review

    return anyio.run(play)


@pytest.fixture
def server(played, home):
    shutil.copytree(played[0], home)
    server = Server(home / "games.db")
    yield server
    server.store.close()


@pytest.fixture
def thoughts(monkeypatch, played):
    """The rounds that get reviewed. Every game is given the review of Ann's."""
    rounds = []
    kept = json.loads(sql(played[0], "SELECT review FROM reviews")[0][0])
    monkeypatch.setattr(reviewer, "review_round", lambda *job: rounds.append(job[2]) or reviewer.Review())
    monkeypatch.setattr(
        reviewer, "sum_up", lambda *job: {part: kept[part] for part in ("summary", "faults", "puzzles")}
    )
    return rounds


async def answer(player, *, well):
    ranked = (await player.call("advise", top=99))["advice"][0 if well else -1]
    return (await player.call(ranked["tool"], **ranked["arguments"]))["verdict"]


async def test_a_moment_opens_in_full_and_practice_from_it_gets_the_same_advice(server, played):
    _, key, review = played
    mistake = next(each for each in review["mistakes"] if each["round"] == 8)
    async with in_memory(server.store) as ann:  # a real client checks each result against the schema
        before = await ann.call("get_state", seat=key, include=["record"])
        moment = await ann.call("review_game", moment=mistake["moment"].upper())
        assert (moment["played"], moment["given_away"]["point_cost"]) == (
            mistake["played"],
            mistake["point_cost"],
        )
        assert moment["rivals"][0]["bag"]
        assert "more" not in moment
        few = await ann.call("review_game", moment=mistake["moment"], top=1)
        assert len(few["advice"]) == 2  # the best, and the one played
        state = await ann.call("practice", moment=mistake["moment"])
        assert (state["round"], state["you"]) == (8, moment["you"])
        assert (await ann.call("advise", top=99))["advice"] == moment["advice"]
        assert await Player(ann.client, key).call("get_state", include=["record"]) == before
        assert (await Player(ann.client).call("review_game"))["games"] == 1


async def test_practice_has_fresh_luck_and_is_saved_exported_reviewed_and_kept_apart(server, played):
    _, key, review = played
    moment = next(each["moment"] for each in review["mistakes"] if each["round"] == 9)
    pots = set()
    for _ in range(6):
        await (ann := server.caller(seat=key)).call("practice", moment=moment)
        pots.add(tuple((await ann.call("draw_chip", max_risk=0, then_stop=True))["you"]["pot"]))
    assert len(pots) > 1
    ann = Server(server.store.database.path).caller(seat=ann.seat)
    await ann.call("get_state")
    await ann.finish()
    state = await ann.call("get_state", include=["record", "scores"])
    assert Record.from_data(state["record"]).replay().players[0].score == sum(state["scores"]["Ann"])
    assert {each["round"] for each in (await ann.call("review_game"))["mistakes"]} <= {9}
    mine = await server.caller().call("review_game")
    assert (mine["games"], list(mine["kept_apart"])) == (1, ["practice"])
    ann.client.backend.store.close()


async def test_a_guests_moment_opens_only_for_that_seat_and_makes_it_the_creator(server):
    host = server.caller()
    state = await host.new_game(opponents=["steady", "guest:Anna"], expansions=["herb_witches"], **RULES)
    anna = server.caller("anna", state["guest_seats"]["Anna"])
    await anna.call("draw_chip", then_stop=True)
    moment = (await anna.call("review_game"))["mistakes"][0]["moment"]
    for tool in ("review_game", "practice"):
        assert "no moment" in await host.refusal(tool, moment=moment)
        assert "needs the seat" in await server.caller().refusal(tool, moment=moment)
    advice = (await anna.call("review_game", moment=moment))["advice"]
    state = await anna.call("practice", moment=moment)
    assert [state["you"]["name"], *[rival["name"] for rival in state["rivals"]]] == [
        "Anna",
        "Player",
        "Steady",
    ]
    assert (await anna.call("advise", top=99))["advice"] == advice


async def test_practice_is_no_way_round_aids(server):
    async def begun(aids):
        await (ann := server.caller("other")).new_game(aids=aids, **RULES)
        await ann.call("draw_chip", then_stop=True)
        return ann

    moment = (await (await begun("coach")).call("review_game"))["mistakes"][0]["moment"]
    ann = await begun("odds")  # the same seed and moves, so the id would fit
    for tool in ("review_game", "practice"):
        assert "aids set to odds" in await ann.refusal(tool, moment=moment)
    assert "own games" not in (await ann.call("practice", theme="explosion"))["puzzle"]


async def test_a_real_tables_moment_is_posed_as_a_puzzle_and_then_played_on_against_bots(server):
    ann = server.caller()
    await ann.call("new_game", mode="table", opponents=["friend:Ben"], fortune_cards=False, hints=False)
    await ann.call("draw_chip", chips=["white1"], then_stop=True)
    moment = (await ann.call("review_game"))["mistakes"][0]["moment"]
    posed = await ann.call("practice", moment=moment)
    assert "friends' seats" in posed["puzzle"]
    verdict = (await ann.call("draw_chip"))["verdict"]
    assert verdict["correct"]
    again = await ann.call("practice", moment=verdict["moment"])
    assert again["you"] == posed["you"]
    await ann.call("draw_chip", then_stop=True)
    await ann.play_until(lambda state: state["round"] == 2)
    assert ann.state["last_round"]["Ben"]["space"]["index"] > 1


async def test_a_puzzle_gives_nothing_away_and_one_move_ends_it(server):
    ann = server.caller()
    posed = await ann.call("practice", theme="Stop/Draw")
    assert "own games" in posed["puzzle"]
    assert not {"hint", "verdict", "warning"} & {*posed, *await ann.call("get_state")}
    assert not any(word in ann.text for word in ("too soon", "Best", "Better"))
    await ann.refusal("buy")
    state = await ann.call("stop", step=0)
    assert (state["status"], state["you"]) == ("over", posed["you"])
    assert (state["verdict"]["correct"], state["verdict"]["best"]) == (False, "draw")
    assert state["verdict"]["reason"] in ann.text
    assert (await ann.call("stop", step=0))["repeated"]
    assert (await ann.call("review_game"))["advice"][0]["tool"] == "draw_chip"
    assert "has been answered" in await ann.refusal("draw_chip")
    assert "puzzle" not in await ann.call("practice", moment=state["verdict"]["moment"])
    assert len((await ann.call("list_games"))["games"]) == 2  # the first, and the one just begun


async def test_a_missed_mistake_returns_later_each_time_until_it_is_answered_well(server):
    async def pose():
        await (ann := server.caller()).call("practice", theme="stop or draw")
        return ann, server.store.open(ann.seat).table.practice.mistake

    ann, first = await pose()
    for days in (1, 2):
        assert not (await answer(ann, well=False))["correct"]
        server.now += days * DAY - 1
        other, mistake = await pose()
        assert mistake != first
        await answer(other, well=True)
        server.now += 1
        ann, mistake = await pose()
        assert mistake == first
    assert (await answer(ann, well=True))["correct"]
    server.now += 100 * DAY
    assert (await pose())[1] != first
    puzzles = (await server.caller().call("review_game"))["puzzles"]
    assert (puzzles["answered"], puzzles["correct"]) == (5, 3)


async def test_progress_is_the_mean_of_the_kept_reviews_and_needs_no_thought(server, played, thoughts):
    _, key, review = played
    found = await (ann := server.caller()).call("review_game")
    assert found["given_away"]["point_cost"] == pytest.approx(review["given_away"]["point_cost"], abs=0.11)
    assert (found["decisions"], found["luck"]["points"]) == (review["decisions"], review["luck"]["points"])
    assert found["habit"].startswith("you stop too soon in rounds")
    assert found["habit"] in ann.text
    assert f"seat={key} moment={review['mistakes'][0]['moment']}" in ann.text
    assert await ann.call("review_game", seat=key, top=99) == review
    assert thoughts == []


async def test_the_assistants_games_and_other_callers_are_kept_apart(server, played, thoughts):
    def named_claude(table):
        table.game.players[0].name = "Claude 4"

    def said(table):
        table.seats[0].is_assistant = True

    def handed_over(table):
        table.seats[0].was_handed_over = True

    for change in (named_claude, said, handed_over):
        server.add_copies(played[1], 1, change=change)
    server.add_copies(played[1], 3, "ben")
    mine = await server.caller().call("review_game")
    assert (mine["games"], mine["kept_apart"]) == (1, {"assistant": 2})
    assert (await server.caller().call("review_game", player="Assistant"))["games"] == 2
    assert (await server.caller("ben").call("review_game"))["games"] == 3
    assert (await server.caller("cy").call("review_game"))["games"] == 0
    assert "own games" not in (await server.caller("cy").call("practice", theme="explosion"))["puzzle"]
    assert "anonymous" in await server.caller(None).refusal("review_game")


async def test_of_many_old_games_the_newest_are_reviewed_at_once_and_the_rest_later(
    server, played, thoughts, monkeypatch
):
    monkeypatch.setattr(progress, "FEW", 6)
    server.add_copies(played[1], 7, "ben")
    found = await (ben := server.caller("ben")).call("review_game")
    assert (found["games"], found["pending"]) == (5, 2)
    assert "background" in ben.text
    with anyio.fail_after(60):
        while server.host.reviewer.is_behind("ben", "person"):
            await anyio.sleep(0.01)
    found = await ben.call("review_game")
    assert (found["games"], found["pending"], len(thoughts)) == (7, 0, 7 * 9)


@pytest.mark.parametrize("fault", ["damage", "version", "coach"])
async def test_a_kept_review_that_does_not_fit_is_made_again(
    server, played, thoughts, home, monkeypatch, fault
):
    if fault == "damage":
        sql(home, "UPDATE reviews SET review = replace(review, 'Ann', 'Anm')")
    elif fault == "version":
        monkeypatch.setattr("quacks_mcp.tables.storage.reviews.REVIEW_VERSION", 2)
    else:
        monkeypatch.setattr(reviewer, "weights_mark", lambda: "retrained")
    for _ in range(2):
        assert (await server.caller(seat=played[1]).call("review_game"))["player"] == "Ann"
    assert thoughts == [*range(1, 10)]


async def test_reviews_and_answers_are_backed_up_rescued_and_deleted_with_their_games(
    server, played, home, tmp_path
):
    await (ann := server.caller()).call("practice")
    await answer(ann, well=True)
    await server.caller().call("review_game")
    kept = sql(home, "SELECT * FROM reviews")
    assert [row[3] for row in kept] == ["person", "puzzle"]
    for name in ("backup", "rescue"):
        (tmp_path / name).mkdir()
    assert copies.back_up(server.store.database, tmp_path / "backup/games.db") == 2
    assert copies.rescue(home / "games.db", tmp_path / "rescue/games.db").whole == 2
    assert [sql(tmp_path / name, "SELECT * FROM reviews") for name in ("backup", "rescue")] == [kept, kept]
    for key in (played[1], ann.seat):
        await ann.call("manage_game", seat=key, action="delete")
    assert sql(home, "SELECT * FROM reviews") == []


def test_the_command_plots_each_game(server, played, thoughts):
    server.add_copies(played[1], 2)
    printed = CliRunner().invoke(build_app(), ["progress"]).stdout
    assert printed.count(f"{'#' * 40} {played[2]['given_away']['point_cost']:.1f}") == 3
    assert "you stop too soon" in printed
    assert (
        json.loads(CliRunner().invoke(build_app(), ["progress", "--json", "--caller", "ben"]).stdout)["games"]
        == 0
    )


async def test_the_one_human_guest_of_an_assistant_is_the_person_and_other_guests_are_nobody(server):
    async def players(**arguments):
        state = await server.caller().new_game(**arguments)
        table = server.store.open(state["seat"]).table
        table.game.over = True
        return list(players_of(table).values())

    assert await players(name="Claude", opponents=["steady", "guest:Ann"]) == ["assistant", "person"]
    assert await players(name="Wizard", assistant=True, opponents=["guest:Ann", "guest:Ben"]) == [
        "assistant",
        "",
        "",
    ]
    assert await players(name="Claude", assistant=False, opponents=["guest:Kai", "guest:GPT-5"]) == [
        "person",
        "",
        "assistant",
    ]
