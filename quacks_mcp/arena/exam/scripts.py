"""The candidates' answers as an exam's folder keeps them, so that the same command carries on."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Final

from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.exam.paper import Paper
from quacks_mcp.arena.exam.sitting import AT_A_SITTING, Script, Sitting
from quacks_mcp.arena.grading.grades import this_judge
from quacks_mcp.arena.output.files import write_json
from quacks_mcp.arena.plan import BUILT_IN, Plan

SCRIPTS: Final = "scripts"
SCRIPT_FORMAT: Final = {"format": "quacks-exam-script", "version": 1}


class Scripts:
    """Each sitting is stored as it ends, under a key that changes with the entrant, so none goes stale."""

    def __init__(self, folder: Path, keys: list[str], paper: Paper) -> None:
        self.folder, self._keys = folder, keys
        games = [position.game for position in paper.positions]
        self.sittings = [
            Sitting(entrant, first, games[first : first + AT_A_SITTING])
            for first in range(0, len(games), AT_A_SITTING)
            for entrant in range(len(keys))
        ]

    def missing(self) -> Iterator[Sitting]:
        return (sitting for sitting in self.sittings if not self._path(sitting).exists())

    def of(self, entrant: int) -> list[Script]:
        paths = [self._path(sitting) for sitting in self.sittings if sitting.entrant == entrant]
        return [self._read(path) for path in paths if path.exists()]

    def keep(self, sitting: Sitting, script: Script) -> None:
        (self.folder / SCRIPTS).mkdir(parents=True, exist_ok=True)
        data = asdict(script) | {"transcripts": [json.loads(text) for text in script.transcripts]}
        write_json(self._path(sitting), SCRIPT_FORMAT | data, indent=1)

    def _read(self, path: Path) -> Script:
        try:
            data = json.loads(path.read_bytes())
            return Script(data["moves"], data["faults"], data["usage"])
        except (ValueError, KeyError, TypeError):
            raise TournamentError(
                f"{path} is damaged. Delete it, and those positions are posed again."
            ) from None

    def _path(self, sitting: Sitting) -> Path:
        return self.folder / SCRIPTS / f"{self._keys[sitting.entrant]}-{sitting.first + 1:03}.json"


def keys_of(plan: Plan, paper: Paper) -> list[str]:
    keys: list[str] = []
    for place, contestant in enumerate(plan.contestants):
        copies = sum([other.identity() == contestant.identity() for other in plan.contestants[:place]])
        facts = [
            contestant.identity(),
            copies,
            plan.aids,
            paper.digest,
            contestant.kind == BUILT_IN and this_judge(),
        ]
        keys.append(hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12])
    return keys
