"""The whole of training: generations of self-play and fitting, each saved as soon as it is done."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from quacks_strategy.value.network import FIRST_WEIGHTS, FORMAT, load
from quacks_training.chances import links, sharpening
from quacks_training.fit import Lesson, Weights
from quacks_training.store import Job, play_job, read, save
from quacks_training.targets import Targets


class Generation(NamedTuple):
    """With no `lesson` the network stays as it is, and the games calibrate its forecasts."""

    base: int  # games
    expanded: int
    lesson: Lesson | None = None
    memory: int = 1  # it learns from the expansion games of so many generations, and from every base game


SCHEDULE: Final = [
    Generation(200, 500, Lesson(12, 0.003, 5.0, 0.7), 1),
    Generation(300, 700, Lesson(10, 0.002, 5.0, 0.7), 2),
    Generation(1000, 1200, Lesson(10, 0.002, 4.0, 0.6), 3),
    Generation(0, 1800, Lesson(12, 0.002, 3.0, 0.6), 4),
    Generation(0, 2200, Lesson(14, 0.003, 1.6, 0.6), 5),
    Generation(1200, 800),
]
_JOB: Final = 25  # games


class WrongFolder(Exception):
    pass


def train(
    folder: Path, seed: int, schedule: list[Generation], pool: Executor, report: Callable[[str], None]
) -> Weights:
    """Carry on from whatever `folder` holds. The result depends on the seed and the schedule alone."""
    _claim(folder, seed, schedule)
    weights = first = load(FIRST_WEIGHTS).arrays
    jobs = [_jobs(folder, seed, number, generation) for number, generation in enumerate(schedule, 1)]
    for number, generation in enumerate(schedule, 1):
        saved, new = folder / f"weights-{number}.npz", jobs[number - 1]
        if saved.exists():
            weights = load(saved).arrays
            continue
        began = time.monotonic()
        for playing in [pool.submit(play_job, weights, job) for job in new]:
            playing.result()
        played = time.monotonic()
        line = f"Generation {number} of {len(schedule)}: {generation.base + generation.expanded} games"
        line += f" in {played - began:.0f} s"
        if generation.lesson:
            remembered = [
                job
                for age, old in enumerate(reversed(jobs[:number]))
                for job in old
                if age < generation.memory or not job.expanded
            ]
            weights, noise = _fit(
                remembered, weights, first, generation.lesson, np.random.default_rng([seed, number])
            )
            line += f", fitted in {time.monotonic() - played:.0f} s. Error in a round's lead: {noise}"
        else:
            weights = weights | {"links": links(Targets(read(new)), weights)}
        save(saved, weights)
        weights = load(saved).arrays  # as a run that was interrupted would have them
        report(line)
    return weights


def _fit(
    jobs: list[Job], weights: Weights, first: Weights, lesson: Lesson, random: np.random.Generator
) -> tuple[Weights, str]:
    targets = Targets(read(jobs))
    weights = targets.fit(weights, first, lesson, random)
    noise = [
        f"{error:.3f} {'with' if kind else 'without'} expansions" for kind, error in targets.noise.items()
    ]
    return weights | {"sharpening": sharpening(targets, weights)}, ", ".join(noise)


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


def _jobs(folder: Path, seed: int, number: int, generation: Generation) -> list[Job]:
    """The slower games come first, so that the workers finish together."""
    jobs = []
    for kind, count in (("expanded", generation.expanded), ("base", generation.base)):
        seeds = [f"training/{seed}/{number}/{kind}/{game}" for game in range(count)]
        for at in range(0, count, _JOB):
            path = folder / f"games-{number}-{kind}-{at}.npz"
            jobs.append(Job(path, seeds[at : at + _JOB], kind == "expanded", generation.lesson is not None))
    return jobs
