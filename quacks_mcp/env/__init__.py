"""The game as a PettingZoo environment, for learning agents."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from quacks_mcp.env.actions import action_names, move_of
from quacks_mcp.env.observation import observation_names, observe

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = ["action_names", "env", "move_of", "observation_names", "observe"]


def env(**options: Any) -> AECEnv[str, Any, Any]:
    """Takes `players`, `opponents`, `reward`, `render_mode`, and whatever `quacks_engine.Options` takes."""
    # Imported late, so that a trained policy can play where PettingZoo is not installed.
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            'The environment needs the rl extra. In a clone of quacks-mcp: pip install ".[rl]"'
        ) from error
    from quacks_mcp.env.environment import QuacksEnv

    return OrderEnforcingWrapper(QuacksEnv(**options))
