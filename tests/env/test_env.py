import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from quacks_engine import DRAW, STOP, Dealer, Game, Options, Record, View, advance
from quacks_mcp.env import action_names, env, move_of, observation_names, observe
from quacks_mcp.env.actions import legal_actions
from quacks_strategy import Random, Steady

ALL = ["herb_witches", "alchemists", "alchemist_cards"]
TABLES = {
    "base": {},
    "witches": {"players": 3, "expansions": ["herb_witches"], "books": "random", "reward": "points"},
    "all": {
        "players": 5,
        "expansions": ALL,
        "books": "random",
        "test_tubes": True,
        "opponents": ["steady"] * 3,
    },
}


def make_move(game, move):
    actions = {move: action for action, move in legal_actions(game.view(game.agent_selection)).items()}
    game.step(actions[move])


@pytest.mark.filterwarnings(
    "ignore:Observation space for each agent probably"
)  # it is a Dict, as in PettingZoo's chess
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_it_passes_pettingzoos_own_tests(table):
    api_test(env(**table), num_cycles=200)
    seed_test(lambda: env(**table), num_cycles=10)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("expansions", [[], ALL], ids=["base", "all"])
def test_a_game_is_the_one_that_a_tournament_would_play_and_every_legal_move_is_an_action(expansions, seed):
    options = {"expansions": expansions, "books": "random", "test_tubes": seed % 2}
    game, bot = env(players=3, reward="points", **options), Random() if seed % 2 else Steady()
    game.reset(seed)
    earned = dict.fromkeys(game.agents, 0)
    while not game.unwrapped.game.over:
        view = game.view(game.agent_selection)
        assert sorted(map(repr, legal_actions(view).values())) == sorted(map(repr, view.legal_moves()))
        make_move(game, bot.choose(view))
        earned = {agent: earned[agent] + game.rewards[agent] for agent in earned}
    looped = Game(game.possible_agents, Options(**options))
    advance(looped, Dealer(seed), [type(bot)() for _ in range(3)])
    assert Record.of(game.unwrapped.game).steps == Record.of(looped).steps
    assert list(earned.values()) == [player.score for player in looped.players]


def until(game, condition):
    while not condition(view := game.view(game.agent_selection)):
        make_move(game, Steady().choose(view))
    return view


@pytest.mark.parametrize("expansions", [[], ALL], ids=["base", "all"])
def test_a_secret_stir_shows_in_nobodys_observation(expansions):
    seen = []
    for secret in (DRAW, STOP):
        game = env(players=3, expansions=expansions, render_mode="ansi")
        game.reset(3)
        first = until(game, lambda v: v.stirring and v.can_stop and v.can_draw and v.seat == v.start_player)
        make_move(game, secret)
        assert first.status == "committed"
        rivals = [agent for agent in game.agents if agent != first.name]
        seen.append(
            [game.agent_selection, game.render(), *map(game.observe, rivals), game.infos, game.rewards]
        )
    np.testing.assert_equal(*seen)


def test_an_observation_follows_from_the_public_record_and_so_not_from_the_chips_to_come():
    game = env(players=3, expansions=ALL, books="random")
    game.reset(4)
    for round_ in (1, 4, 8):
        view = until(game, lambda view: view.round == round_ and view.can_stop)  # noqa: B023
        public = Record(game.possible_agents, view.settings, Record.of(game.unwrapped.game).steps).replay()
        np.testing.assert_equal(game.last()[0], observe(View(public, view.seat)))


def test_the_first_observation_says_what_the_rules_give_a_player():
    game = env(fortune_cards=False)
    game.reset(1)
    seen = game.last()[0]
    facts = dict(zip(observation_names(Options()), seen["observation"], strict=True))
    bag = {name[8:]: 4 * value for name, value in facts.items() if name.startswith("you.bag.") and value}
    assert bag == {"white1": 4, "white2": 2, "white3": 1, "orange1": 1, "green1": 1}
    assert [
        facts[name] for name in ("round.1", "you.flask", "you.limit", "rival1.brewing", "rival2.brewing")
    ] == [1, 1, 1, 1, 0]
    assert [action_names(Options())[action] for action in np.flatnonzero(seen["action_mask"])] == ["draw"]


def test_a_choice_is_described_by_what_its_options_give():
    game = env(fortune_cards=False)
    game.reset(1)
    while (view := game.view(game.agent_selection)).kind != "choice":
        make_move(game, view.legal_moves()[0])  # draws until the pot explodes
    facts = dict(zip(game.observation_names, game.last()[0]["observation"], strict=True))
    assert [repr(move_of(view, action)) for action in (3, 4)] == ["choose points", "choose coins"]
    assert [
        10 * facts["option0.points"],
        35 * facts["option1.coins"],
        facts["option2.offered"],
    ] == pytest.approx([view.space.points, view.space.coins, 0])


def test_the_win_is_paid_at_the_end_and_a_reset_deals_a_new_game():
    game, chance, records = env(opponents=[Steady]), random.Random(1), []
    for seed in (5, None):
        game.reset(seed)
        rewards = []
        while not game.terminations["player_0"]:
            view = game.view("player_0")
            make_move(game, Steady().choose(view) if seed else chance.choice(view.legal_moves()))
            rewards.append(game.rewards["player_0"])
        winners = game.unwrapped.game.winners()
        assert (any(rewards[:-1]), rewards[-1]) == (False, (0 in winners) / len(winners))
        records.append(view.cards_seen)
    assert records[0] != records[1]


def test_the_manuals_example_plays_a_game_and_its_size_is_right(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "environment.md").read_text(encoding="utf-8")
    exec(page.split("```python")[1].split("```")[0], names := {})
    assert names["game"].unwrapped.game.over
    assert f"{len(observation_names(Options())):,} in the base game" in page


def test_an_illegal_action_changes_nothing():
    game = env(fortune_cards=False)
    game.reset(1)
    before = game.last()
    with pytest.raises(ValueError, match=r"Action 1 is not legal now. The action_mask allows: 0 \(draw\)"):
        game.step(1)
    for wrong in (None, 0.0, "draw", np.zeros(2, int)):
        with pytest.raises(TypeError, match=r"An action is one whole number.*None is only for"):
            game.step(wrong)
    np.testing.assert_equal(game.last(), before)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"players": 5}, "2 to 4 seats"),
        ({"players": 2, "opponents": ["steady"] * 2}, "none of the 2 seats"),
        ({"opponents": "stedy"}, "not 'stedy'"),
        ({"reward": "score"}, "win, points"),
    ],
)
def test_bad_options_are_refused(options, said):
    with pytest.raises(ValueError, match=said):
        env(**options)
