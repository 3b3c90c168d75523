"""Self-play in files of a few games each. The workers import only this, and so never load JAX."""

from __future__ import annotations

import gc
from pathlib import Path
from typing import NamedTuple

import numpy as np

from quacks_strategy.value.inputs import Array
from quacks_strategy.value.network import Network
from quacks_training.selfplay import play


class Job(NamedTuple):
    path: Path
    seeds: list[str]
    expanded: bool
    exploring: bool


def save(path: Path, arrays: dict[str, Array]) -> None:
    """All or nothing, so that an interruption leaves no half-written file."""
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
    partial.replace(path)


def play_job(weights: dict[str, Array], job: Job) -> None:
    if job.path.exists():
        return
    gc.set_threshold(200_000, 20)  # looking for cycles as often as usual takes a third of the time
    played = play(Network(weights), job.seeds, job.expanded, job.exploring)
    save(
        job.path,
        {f"{seats} {name}": array for seats, games in played.items() for name, array in games.items()},
    )


def read(jobs: list[Job]) -> list[dict[str, Array]]:
    """Their games, joined by their seats and by whether they have an expansion."""
    parts: dict[tuple[bool, str], dict[str, list[Array]]] = {}
    for job in jobs:
        with np.load(job.path, allow_pickle=False) as stored:
            for key in stored.files:
                seats, name = key.split()
                parts.setdefault((job.expanded, seats), {}).setdefault(name, []).append(stored[key])
    return [
        {name: np.concatenate(arrays) for name, arrays in parts.pop(kind).items()} for kind in sorted(parts)
    ]
