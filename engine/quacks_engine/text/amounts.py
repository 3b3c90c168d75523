"""Numbers of things, and rewards, in plain English. Effects may use these, unlike the rest of `words`."""

from __future__ import annotations

from collections.abc import Sequence

from quacks_engine.rewards import Reward


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(items: Sequence[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def describe_reward(reward: Reward) -> str:
    """For example "2 points, 1 droplet step for 1 ruby"."""
    gains, costs = gains_and_costs(reward)
    if not gains:
        return f"rid of {costs}" if costs else "nothing"
    return f"{gains} for {costs}" if costs else gains


def gains_and_costs(reward: Reward) -> tuple[str, str]:
    amounts = [
        (reward.points, "point", ""),
        (reward.coins, "coin", ""),
        (reward.rubies, "ruby", "rubies"),
        (reward.droplet + reward.pot_steps, "droplet step", ""),
        (reward.tube_steps, "test tube", ""),
        (reward.rats, "extra rat" if reward.rats > 0 else "rat", ""),
        (reward.spaces, "extra space", ""),
        (reward.rolls, "roll of the bonus die", "rolls of the bonus die"),
    ]
    gains = [plural(count, one, many) for count, one, many in amounts if count > 0]
    gains += [chip.name for chip in reward.chips] + (["a full flask"] if reward.flask else [])
    gains += [counter.words(change) for counter, change in reward.counters if change > 0]
    costs = [plural(-count, one, many) for count, one, many in amounts if count < 0]
    costs += [counter.words(-change) for counter, change in reward.counters if change < 0]
    costs += [chip.name for chip in reward.from_bag + reward.from_pot]
    return ", ".join(gains), ", ".join(costs)
