import itertools
from types import SimpleNamespace

import pytest

from player import in_memory
from quacks_engine import Position, SeatFacts, View
from quacks_mcp.server.results.advice import advice_result
from quacks_strategy.advice import advise
from quacks_strategy.rollout import second_opinion

pytestmark = pytest.mark.anyio

SENTENCE = {"round": 4, "bought": "a blue2, a red1 and two pumpkins", "pot": "white 2, orange, white 3"}


async def test_advice_is_a_call_that_can_be_made_at_every_kind_of_decision():
    async with in_memory() as player:
        await player.new_game(seed="advice", books="4", test_tubes=True)
        advised = set()
        while advised != {"brew", "choice", "buy", "rubies"}:
            kind, step = player.state["decision"]["kind"], player.state["step"]
            if kind in advised:
                await player.move()
                continue
            result = await player.call("advise")
            assert player.text.splitlines()[0] == f"Best: {result['best']}"
            for ranked in result["advice"]:
                assert ranked["tool"] in player.state["decision"]["tools"]
                assert ranked["reason"] in player.text
            best = result["advice"][0]
            assert (await player.call(best["tool"], **best["arguments"]))["step"] == step + 1
            advised.add(kind)


async def test_advice_repeats_and_changes_nothing():
    async with in_memory() as player:
        await player.new_game(seed=1)
        await player.play_until(lambda state: state["decision"]["kind"] == "buy")
        before = await player.call("get_state")
        assert await player.call("advise") == await player.call("advise")
        assert await player.call("get_state") == before


async def test_advice_does_not_know_the_draws_to_come():
    async with in_memory() as player:
        told = []
        for seed in ("one", "two"):
            await player.new_game(seed=seed, opponents=["guest"], fortune_cards=False)
            told.append(await player.call("advise"))
        assert told[0] == told[1]


async def test_advice_does_not_know_a_committed_stir():
    async with in_memory() as player:
        told = []
        for secret in ("draw_chip", "stop"):
            game = await player.new_game(
                seed=1, opponents=["guest:Ben"], always_stir=True, fortune_cards=False
            )
            own, ben = game["seat"], game["guest_seats"]["Ben"]
            for tool, seat in [("draw_chip", own), ("draw_chip", ben), (secret, ben)]:
                await player.call(tool, seat=seat)
            told.append(await player.call("advise", seat=own))
        assert told[0] == told[1]
        assert (await player.call("advise", seat=ben))["advice"] == []
        assert "Waiting for" in player.text


@pytest.mark.parametrize("aids", ["odds", "none"])
async def test_without_the_coach_there_is_no_advice_or_review_during_the_game(aids):
    async with in_memory() as player:
        await player.new_game(aids=aids)
        for tool in ("advise", "review_game"):
            assert f"aids set to {aids}" in await player.refusal(tool)


async def test_a_finished_game_is_reviewed_with_progress_whatever_its_aids():
    async with in_memory() as player:
        await player.new_game(seed=2, aids="odds", name="Ann")
        result = (await player.finish_timidly())["result"]
        assert "review_game" in await player.refusal("advise")
        steps = []

        async def note(done, total, message):
            steps.append((done, total))

        reply = await player.client.call_tool("review_game", {"seat": player.seat}, progress_callback=note)
        data, text = reply.structured_content, reply.content[0].text
        assert steps == [(done, 9) for done in range(1, 10)]
        assert (data["scores"], data["winners"]) == (result["scores"], result["winners"])
        assert data["win_chances"]["end"] == ("Ann" in result["winners"])
        assert sum(part["moves"] for part in data["by_kind"].values()) == data["given_away"]["moves"]
        assert all(mistake["better"] in text and mistake["moment"] in text for mistake in data["mistakes"])
        assert 0 < len(data["mistakes"]) <= 5
        assert len(text) < 2500


async def test_a_position_is_analysed_from_one_sentence():
    async with in_memory() as player:
        result = await player.call("analyze_position", **SENTENCE | {"pot": "white 2, orange, white 3, W1"})
        assert result["you"]["explode_chance"] == round(1 / 9, 4)
        assert {ranked["tool"] for ranked in result["advice"]} == {"draw_chip", "stop", "use_flask"}
        assert result["next_chip"]["1x white2"].startswith("explodes")
        assert sum(int(key.split("x")[0]) for key in result["next_chip"]) == 9
        assert "1 of your 9 chips explodes" in player.text
        assert "Assumed: " in player.text


async def test_a_long_list_is_cut_and_says_so():
    async with in_memory() as player:
        cut = await player.call("analyze_position", round=2, coins=7)
        whole = await player.call("analyze_position", round=2, coins=7, top=99)
        # nothing, orange1, green1, blue1, red1, and orange1 with green1
        assert (len(cut["advice"]), cut["more"], len(whole["advice"])) == (5, 1, 6)


def test_a_counted_out_ending_is_called_exact():

    # Stopping on space 8 pays 2 points. Of the two chips, red4 reaches space 12 for 4 and wins.
    me = SeatFacts(pot="white3 white2 white2", bag="white1 red4", flask=False, score=50)
    rival = SeatFacts(pot="white3 white2 white2 white1", droplet=30, score=43)  # explodes for 10 points
    view = View(Position([me, rival], 9).build(), 0)
    data = advice_result(advise(view), view)
    assert data["precision"] == "All numbers are exact."
    assert [ranked["tool"] for ranked in data["advice"]] == ["draw_chip", "stop"]
    # Stopping makes 52 and needs the die's 2 points, as a tie at 53 goes to the further pot. That is 1 in 6.
    assert [ranked["win_chance"] for ranked in data["advice"]] == [0.5, 0.167]


async def test_an_impossible_position_is_a_tool_error():
    async with in_memory() as player:
        assert "holds 2 white3" in await player.refusal("analyze_position", round=2, pot="white3 white3")
        assert "from 1 to 9" in await player.refusal("analyze_position", round=10)


@pytest.mark.parametrize("name", ["coach", "review"])
async def test_prompts_keep_the_numbers_with_the_tools(name):
    async with in_memory() as player:
        text = (await player.client.get_prompt(name)).messages[0].content.text
        assert "every number from a tool" in text
        assert "$" not in text


async def test_at_a_real_table_the_coach_says_what_it_needs_assumed_and_could_not_judge():
    async with in_memory() as player:
        await player.new_game(mode="table", opponents=["friend:Ben"])
        assert (await player.call("advise"))["advice"] == []
        assert "Report this first" in player.text
        assert "card" in player.text
        await player.call("correct", round=4, bought="blue2, red1", scores={"Ben": 9})
        await player.call("report", card="Lucky Devil", chips="white2, blue2")
        hint = (await player.call("choose", option="red1"))["hint"]
        assert (await player.call("advise"))["best"] == hint
        assert "Ben 9" in player.text
        assert (await player.call("review_game"))["decisions"] == 0  # neither draw had any risk
        assert "shown but not listed (round 4)" in player.text


async def test_at_a_real_table_a_skipped_purchase_puts_advice_in_doubt_and_is_no_mistake():
    async with in_memory() as player:
        await player.new_game(mode="table", opponents=["friend:Ben"], fortune_cards=False)
        await player.call("report", chips="white3, orange1, white2, green1, white2", then_stop=True)
        await player.call("report", round=2, chips="white3, white2, white2")
        advice = await player.call("advise")
        assert "Your bag is in doubt" in advice["best"]
        assert "exact" not in advice["precision"]
        reviewed = await player.call("review_game")
        assert "buying" not in reviewed["by_kind"]
        assert "Not judged: moves that were not reported (round 1)" in player.text


@pytest.mark.parametrize("real_table", [False, True])
async def test_deep_advice_plays_the_best_options_out(monkeypatch, real_table):
    ticks = itertools.count(0, 1.5)  # so that 10 s hold six games, on any machine
    monkeypatch.setattr(second_opinion, "time", SimpleNamespace(monotonic=lambda: next(ticks)))
    monkeypatch.setattr(second_opinion, "_ROUNDS", 0)
    async with in_memory() as player:
        if real_table:
            await player.new_game(mode="table", opponents=["Ann"], fortune_cards=False)
            await player.call("report", chips=["white2"])
        else:
            await player.new_game(seed="deep", opponents=["steady"], fortune_cards=False)
            await player.call("draw_chip")
        result = await player.call("advise", deep=True)
        rollouts = result["rollouts"]
        assert rollouts["verdict"] in player.text
        assert rollouts["games"] == 6
        gaps = {option["tool"]: option for option in rollouts["options"]}
        assert list(gaps) == [ranked["tool"] for ranked in result["advice"][:3]]
        assert gaps["draw_chip"]["interval"] == [0, 0]
        assert gaps["stop"]["interval"][1] < 0  # stopping after one chip throws the round away
        assert "rollouts" not in await player.call("advise")
