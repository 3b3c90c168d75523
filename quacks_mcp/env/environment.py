"""PettingZoo's agent-environment cycle around one game at a time."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from quacks_engine import Bot, Dealer, Game, Options, View
from quacks_engine.seats import check_names
from quacks_mcp.env.actions import action_names, move_of
from quacks_mcp.env.observation import BOUND, observation_names, observe
from quacks_mcp.env.turns import Turns
from quacks_strategy import BOTS

REWARDS: Final = ("win", "points")
RENDER_MODES: Final = ("ansi", "human")


class QuacksEnv(AECEnv[str, Any, Any]):
    """The agents have the first seats, and any `opponents` the rest."""

    metadata = {"name": "quacks_v0", "render_modes": list(RENDER_MODES), "is_parallelizable": False}

    def __init__(
        self,
        players: int | None = None,
        opponents: Sequence[Any] | str = (),
        reward: str = "win",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.options = Options(**options)
        bots = [opponents] if isinstance(opponents, str) else opponents
        self._opponents: list[Any] = [
            BOTS.get(bot.lower(), bot) if isinstance(bot, str) else bot for bot in bots
        ]
        seats = max(2, len(bots) + 1) if players is None else players
        self._names = [f"player_{seat}" for seat in range(min(seats, 100))]
        check_names(self._names, self.options.content.most_seats)
        if len(bots) >= seats:
            raise ValueError(f"{len(bots)} opponents leave none of the {seats} seats for an agent.")
        if unknown := [bot for bot in self._opponents if not callable(bot)]:
            raise ValueError(f"An opponent is a bot's class or one of {', '.join(BOTS)}, not {unknown[0]!r}.")
        if reward not in REWARDS:
            raise ValueError(f"reward is one of {', '.join(REWARDS)}, not {reward!r}.")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode is ansi or human, not {render_mode!r}.")
        self.render_mode = render_mode
        self.possible_agents = self._names[: seats - len(bots)]
        self.action_names = action_names(self.options)
        self.observation_names = observation_names(self.options)
        self.action_spaces = {
            agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (len(self.observation_names),), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._reward = reward
        self._seed, self._games = secrets.token_hex(16), 0

    @property
    def game(self) -> Game:
        return self._turns.game

    def view(self, agent: str) -> View:
        return View(self.game, self._names.index(agent))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the next game of the series that the last seed began."""
        if seed is not None:
            self._seed, self._games = str(seed), 0
        dealer = Dealer(f"{self._seed}/{self._games}" if self._games else self._seed)
        self._games += 1
        self._turns = Turns(Game(self._names, self.options, events=False), dealer)
        self._bots: list[Bot | None] = [None] * len(self.possible_agents)
        self._bots += [make() for make in self._opponents]
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {} for agent in self.agents}
        self._paid = self.rewards.copy()
        self._let_the_opponents_move()

    def observe(self, agent: str) -> dict[str, Any]:
        seen = observe(self.view(agent))
        if agent != self.agent_selection:
            seen["action_mask"][:] = 0
        return seen

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        self._turns.play(move_of(self.view(agent), action))
        self._cumulative_rewards[agent] = 0.0
        self._let_the_opponents_move()
        winners = self.game.winners()
        for seat, name in enumerate(self.agents):
            won = 1 / len(winners) if seat in winners else 0.0
            earned = won if self._reward == "win" else float(self.view(name).score)
            self.rewards[name], self._paid[name] = earned - self._paid[name], earned
            if winners:
                self.terminations[name] = True
                self.infos[name] = {
                    "score": self.view(name).score,
                    "rank": self.game.ranks()[seat],
                    "win": won,
                }
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What everyone at the table can see."""
        views = [View(self.game, seat) for seat in range(len(self._names))]
        lines = [
            "Game over" if self.game.over else f"Round {self.game.round}, {self.agent_selection} to decide"
        ]
        for view in views:
            pot = " ".join([chip.name for chip in view.pot]) or "empty"
            lines.append(f"{view.name}: score {view.score}, rubies {view.rubies}, {view.status}, pot {pot}")
        if self.render_mode != "human":
            return "\n".join(lines)
        print("\n".join(lines))
        return None

    def close(self) -> None:
        """It holds nothing."""

    def _let_the_opponents_move(self) -> None:
        turns = self._turns
        while not turns.game.over and (bot := self._bots[turns.seat]):
            turns.play(bot.choose(View(turns.game, turns.seat)))
        self.agent_selection = self._names[0 if turns.game.over else turns.seat]
