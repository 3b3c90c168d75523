"""Tournaments with five seats and both expansions."""

import contextlib
import json
import sys

import pytest
from typer.testing import CliRunner

from arena_kit import EXAMPLES, records, run, write
from quacks_engine import Dealer, Game, Options, Record, View, advance
from quacks_mcp.arena import Tournament, TournamentError
from quacks_mcp.arena.admission import plan_of
from quacks_mcp.arena.running.referee import Guard, Referee
from quacks_mcp.cli.app import build_app
from quacks_strategy import Steady

BOTH = ["herb_witches", "alchemists"]
# A stand-in for a language model that calls each witch as soon as it may.
EAGER = """
    import re, runpy
    from pydantic_ai.messages import ModelResponse, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    usual = runpy.run_path({example!r})["decide"]

    def answer(messages, info):
        text = messages[-1].parts[-1].content
        offered = re.findall(r"\\b(silver|copper|gold) \\(call", text.rpartition("Your move: ")[2])
        tool, arguments = ("choose", {{"option": offered[0]}}) if offered else usual(text)
        seat = re.findall(r"Your seat key is (\\w+)", messages[0].parts[0].content)[0]
        return ModelResponse([ToolCallPart(tool, arguments | {{"seat": seat}})])

    model = FunctionModel(answer)
"""


@pytest.mark.usefixtures("referee_here")
def test_five_seats_from_the_command_line_give_the_engines_own_games_and_say_what_was_played(tmp_path):
    words = [
        "--expansion",
        "Herb Witches",
        "--expansion",
        "alchemists",
        "--witch",
        "gold4",
        "--patient",
        "vampirism",
    ]
    words += ["--books", "5", "--games", "1", "--workers", "1", "--out", str(tmp_path)]
    done = CliRunner().invoke(build_app(), ["tournament", *["steady"] * 4, "quacks_strategy:Steady", *words])
    said = "5 seats, The Herb Witches, The Alchemists, books 5, witches gold4, patients vampirism"
    assert said in done.stdout
    assert said in (tmp_path / "report.html").read_text(encoding="utf-8")
    standings = json.loads((tmp_path / "results.json").read_text())["standings"]
    assert [(standing["win_share"], standing["faults"]) for standing in standings] == [(0.2, 0)] * 5

    played = records(tmp_path)
    game = Game(played[0].names, Options("5", expansions=BOTH, witches=["gold4"], patients=["vampirism"]))
    advance(game, Dealer(played[0].seed), [Steady() for _ in range(5)])
    assert [record.steps for record in played] == [Record.of(game).steps] * 5
    assert played[4].replay().ranks() == game.ranks()

    with pytest.raises(TournamentError, match=r'witches was \["gold4"\] and is now \[\]'):
        run(tmp_path, *["steady"] * 4, "quacks_strategy:Steady", seed=None, books=5, expansions=BOTH)


def test_an_entrant_that_plays_through_tools_calls_its_witches(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", sys.path.copy())
    model = write(tmp_path / "eager.py", EAGER.format(example=str(EXAMPLES / "scripted_model.py")))
    settings = {"expansions": BOTH, "witches": ["silver2", "copper2", "gold1"], "seed": 1}
    with contextlib.closing(
        Referee(plan_of(Tournament(agents=[f"llm:{model}:model", "steady"], **settings)))
    ) as one:
        game = one.play(0)
    calls = json.dumps(json.loads(game.transcripts[0])["messages"])
    assert (game.seats[0].faults, game.seats[0].usage["illegal_moves"]) == ([], 0)
    assert [calls.count(f'"option": "{metal}"') for metal in ("silver", "copper", "gold")] == [1, 1, 1]


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_the_moves_made_for_a_forfeited_seat_finish_the_game_and_spend_no_penny(number):
    class Broken:
        def choose(self, view):
            raise ValueError("broken")

    witches = [f"{metal}{number}" for metal in ("silver", "copper", "gold")]
    game = Game(["a", "b"], Options("random", expansions=BOTH, witches=witches))
    advance(game, Dealer(str(number)), [Guard(Broken(), trusted=True), Steady()])
    assert game.over
    assert View(game, 0).counters["pennies"] == ["silver", "copper", "gold"]
