"""The whole of training: generations of self-play and fitting, each saved as soon as it is done."""

from __future__ import annotations

import gc
import json
import time
from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from quacks_strategy.value.network import FORMAT, Network, load
from quacks_training.fit import Weights, untrained
from quacks_training.selfplay import Games, play
from quacks_training.targets import Targets


class Generation(NamedTuple):
    games: int
    memory: int  # how many generations' games it learns from, its own included
    passes: int
    rate: float


SCHEDULE: Final = [
    Generation(200, 1, 30, 0.01),
    Generation(300, 2, 20, 0.006),
    Generation(500, 2, 16, 0.006),
    Generation(800, 2, 16, 0.006),
    Generation(1200, 2, 14, 0.005),
    Generation(1600, 3, 12, 0.005),
    Generation(2000, 3, 12, 0.005),
    Generation(2600, 3, 10, 0.005),
    Generation(3000, 4, 10, 0.005),
    Generation(3600, 4, 8, 0.005),
    Generation(4000, 5, 8, 0.005),
    Generation(4600, 6, 8, 0.005),
    Generation(5000, 7, 20, 0.005),
]
_JOB: Final = 100  # games


class WrongFolder(Exception):
    pass


def train(
    folder: Path, seed: int, schedule: list[Generation], pool: Executor, report: Callable[[str], None]
) -> Weights:
    """Carry on from whatever `folder` holds. The result depends on the seed and the schedule alone."""
    _claim(folder, seed, schedule)
    weights = untrained(np.random.default_rng([seed, 0]))
    for number, generation in enumerate(schedule, 1):
        saved = folder / f"weights-{number}.npz"
        if saved.exists():
            weights = load(saved).arrays
            continue
        began = time.monotonic()
        jobs = [
            pool.submit(_play, weights, seeds, path)
            for path, seeds in _jobs(folder, seed, number, generation).items()
        ]
        for job in jobs:
            job.result()
        played = time.monotonic()
        remembered = range(max(1, number - generation.memory + 1), number + 1)
        targets = Targets(
            _read([p for old in remembered for p in _jobs(folder, seed, old, schedule[old - 1])])
        )
        weights = targets.fit(
            weights, generation.passes, generation.rate, np.random.default_rng([seed, number])
        )
        save(saved, weights)
        report(
            f"Generation {number} of {len(schedule)}: {generation.games} games in {played - began:.0f} s, "
            f"fitted in {time.monotonic() - played:.0f} s, error {targets.noise:.3f} points of lead a round"
        )
    return weights


def save(path: Path, arrays: Weights) -> None:
    """All or nothing, so that an interruption leaves no half-written file."""
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
    partial.replace(path)


def _claim(folder: Path, seed: int, schedule: list[Generation]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    plan = json.dumps({"format": FORMAT, "seed": seed, "course": schedule})
    path = folder / "plan.json"
    if not path.exists():
        path.write_text(plan)
    elif path.read_bytes() != plan.encode():
        raise WrongFolder(
            f"{folder} holds a run with another seed or schedule. Name another folder with --work."
        )


def _jobs(folder: Path, seed: int, number: int, generation: Generation) -> dict[Path, list[str]]:
    seeds = [f"training/{seed}/{number}/{game}" for game in range(generation.games)]
    return {folder / f"games-{number}-{at}.npz": seeds[at : at + _JOB] for at in range(0, len(seeds), _JOB)}


def _play(weights: Weights, seeds: list[str], path: Path) -> None:
    if path.exists():
        return
    gc.set_threshold(100_000)  # the search makes no cycles, and looking for them took a fifth of the time
    played = play(Network(weights), seeds)
    save(path, {f"{seats} {name}": array for seats, games in played.items() for name, array in games.items()})


def _read(paths: list[Path]) -> list[Games]:
    """The games of these files, joined by their number of seats."""
    parts: dict[str, dict[str, list[np.ndarray]]] = {}
    for path in paths:
        with np.load(path, allow_pickle=False) as stored:
            for key in stored.files:
                seats, name = key.split()
                parts.setdefault(seats, {}).setdefault(name, []).append(stored[key])
    return [
        {name: np.concatenate(arrays) for name, arrays in parts[seats].items()} for seats in sorted(parts)
    ]
