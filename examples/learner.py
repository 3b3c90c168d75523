"""Trains a policy against `random`, saves it beside this file, and enters it in a tournament.

pip install ".[rl]" sb3-contrib
python examples/learner.py
"""

from functools import cache
from pathlib import Path

import gymnasium
import torch
from sb3_contrib import MaskablePPO

from quacks_mcp.arena import Tournament, run_tournament
from quacks_mcp.env import env, move_of, observe

POLICY = Path(__file__).with_name("policy.zip")
torch.set_num_threads(1)  # the network is small, and a tournament has a worker on each core


class OneSeat(gymnasium.Env):
    """The game as one agent sees it, which is what Stable-Baselines3 trains on."""

    def __init__(self):
        self.game = env(opponents=["random"], reward="points")
        self.observation_space = self.game.observation_space("player_0")["observation"]
        self.action_space = self.game.action_space("player_0")

    def reset(self, seed=None, options=None):
        self.game.reset(seed)
        self.seen = self.game.observe("player_0")
        return self.seen["observation"], {}

    def step(self, action):
        self.game.step(action)
        self.seen, points, over, _, info = self.game.last()
        return self.seen["observation"], points / 10, over, False, info

    def action_masks(self):
        return self.seen["action_mask"]


class Learner:
    load = staticmethod(cache(MaskablePPO.load))

    def __init__(self):
        self.model = self.load(POLICY)

    def choose(self, view):
        seen = observe(view)
        action, _ = self.model.predict(
            seen["observation"], action_masks=seen["action_mask"], deterministic=True
        )
        return move_of(view, action)


def main():
    model = MaskablePPO("MlpPolicy", OneSeat(), n_steps=1024, batch_size=256, learning_rate=1e-3, seed=1)
    while True:
        model.learn(10_240, reset_num_timesteps=False).save(POLICY)
        (verdict,) = run_tournament(
            Tournament(agents=[Learner, "random"], games=60, seed=model.num_timesteps)
        ).comparisons
        print(f"After {model.num_timesteps:,} steps: {verdict.statement}")
        if verdict.real and verdict.ahead == "Learner":
            break


if __name__ == "__main__":
    main()
