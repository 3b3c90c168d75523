"""Sets an exam if need be, has the entrants sit it, and writes the folder. The same command carries on."""

from __future__ import annotations

import hashlib
import itertools
import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Final

from quacks_engine import parse_move
from quacks_mcp.arena.admission import options_of, screen
from quacks_mcp.arena.errors import GameStopped, TournamentError
from quacks_mcp.arena.exam import marking
from quacks_mcp.arena.exam.marking import ExamResults, Marked
from quacks_mcp.arena.exam.paper import Paper
from quacks_mcp.arena.exam.sitting import AT_A_SITTING, Script, Sitting
from quacks_mcp.arena.grading.grades import this_judge
from quacks_mcp.arena.output.folder import replacing, table
from quacks_mcp.arena.output.terminal import Commentary
from quacks_mcp.arena.plan import BUILT_IN, MODEL, Plan
from quacks_mcp.arena.running.dispatch import do_all
from quacks_mcp.arena.running.referee import this_version
from quacks_mcp.arena.running.venues import check_entrants, open_venue
from quacks_mcp.arena.settings import Tournament
from quacks_mcp.tables.storage.places import tournaments_folder
from quacks_strategy.advice.names import name_of

SEATS: Final = 4
SCRIPTS: Final = "scripts"
SCRIPT_FORMAT: Final = {"format": "quacks-exam-script", "version": 1}
# For a position, as examples/scripted_model.py counts them, and for each expansion's rules on top.
TOKENS: Final = 800
EXPANSION_TOKENS: Final = 200
# Short, since it is sent with every position, and without advice.
PROMPT: Final = (
    "You are playing The Quacks of Quedlinburg, to win. There are nine rounds, and most points wins. Each round you "
    "draw chips from your bag into your pot, and further spaces pay more points and coins. If your white chips total "
    "more than the limit, the pot explodes: you then get the points or the coins, not both. Coins buy chips that "
    "stay in your bag, and rubies buy a head start or refill your flask.\n"
)
_COLUMNS: Final = ("position", "name", "round", "kind", "risk", "lead", "move", "best", "cost", "win_cost")


def candidates_of(tournament: Tournament, *, progress: bool = False) -> Plan:
    """Who sits, with the seats and rules that a fresh exam would have."""
    if tournament.against:
        raise TournamentError("against: an exam has no rivals to choose. Take that key out.")
    sound, left_out = screen(tournament, [], Commentary(not progress).say, fewest=1)
    sound = [replace(c, prompt=PROMPT) if c.kind == MODEL and not c.prompt_file else c for c in sound]
    rules = (tournament.players or SEATS, options_of(tournament).to_data(), tournament.aids)
    return Plan(tuple(sound), *rules, tournament.seed or "", this_version(), left_out=left_out)


def run_exam(tournament: Tournament, plan: Plan, paper: Paper, *, progress: bool = False) -> ExamResults:
    """Of `tournament`, only where and how to work counts."""
    plan = replace(plan, players=paper.players, options=paper.options)
    keys = _keys(plan, paper)
    folder = tournament.out or _own_folder(keys)
    try:
        if not (folder / SCRIPTS).is_dir() and any(
            map(Path.exists, [folder / "results.json", folder / "answers.csv"])
        ):
            raise TournamentError(
                f"{folder} holds other results, which would be overwritten. Choose another --out."
            )
        scripts = _Scripts(folder, keys, paper)
        if any(scripts.missing()):
            _sit(tournament, plan, scripts, Commentary(not progress, "positions"))
        return _publish(plan, paper, scripts)
    except GameStopped as stop:
        if not stop.transcripts:
            raise
        (folder / SCRIPTS).mkdir(parents=True, exist_ok=True)
        path = folder / f"position-{stop.number + 1:03}-stopped.json"
        path.write_text("".join(stop.transcripts.values()), encoding="utf-8")
        raise TournamentError(f"{stop}\nThe conversation, with the traceback: {path}") from stop
    except OSError as error:
        raise TournamentError(
            f"Cannot keep the exam in {folder}: {error}. Mend that, or choose another --out."
        ) from error


class _Scripts:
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
        with replacing(self._path(sitting)) as file:
            file.write(json.dumps(SCRIPT_FORMAT | data, indent=1) + "\n")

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


def _keys(plan: Plan, paper: Paper) -> list[str]:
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


def _own_folder(keys: list[str]) -> Path:
    """An unfinished run of the same command, or else a new folder."""
    mark = hashlib.sha256("".join(keys).encode()).hexdigest()[:8]
    folders = (tournaments_folder() / f"exam-{mark}-{run}" for run in itertools.count(1))
    return next(folder for folder in folders if not (folder / "results.json").exists())


def _sit(tournament: Tournament, plan: Plan, scripts: _Scripts, commentary: Commentary) -> None:
    total, left = [sum([len(each.games) for each in some]) for some in (scripts.sittings, scripts.missing())]
    models = [place for place, contestant in enumerate(plan.contestants) if contestant.kind == MODEL]
    spent = sum([_tokens(script) for model in models for script in scripts.of(model)])
    # One that breaks down all through its first sitting is not waited for again.
    absent: set[int] = set()

    def affordable(sitting: Sitting) -> bool:
        return sitting.entrant not in models or spent < (tournament.max_tokens or spent + 1)

    with open_venue(plan, tournament.cluster, tournament.workers) as venue:
        check_entrants(plan, venue)
        if models:
            each = TOKENS + EXPANSION_TOKENS * len(plan.options.get("expansions", ()))
            asked = sum([len(sitting.games) for sitting in scripts.missing() if sitting.entrant in models])
            commentary.say(
                f"Estimate: {each * asked:,} tokens (mostly input; a model that reasons takes more)."
            )
        commentary.say(f"Posing {left:,} positions in {scripts.folder}")
        with commentary.following([], total - left, total):
            for opening in (True, False):
                due = [sitting for sitting in scripts.missing() if (sitting.first == 0) == opening]
                for sitting in [sitting for sitting in due if sitting.entrant in absent]:
                    scripts.keep(sitting, Script([None] * len(sitting.games)))
                present = (sitting for sitting in due if sitting.entrant not in absent)
                for sitting, script in do_all(venue, filter(affordable, present)):
                    scripts.keep(sitting, script)
                    commentary.advance(len(sitting.games))
                    spent += _tokens(script)
                    if opening and not any(script.moves) and len(script.faults) < len(script.moves):
                        absent.add(sitting.entrant)
    if any(scripts.missing()):
        raise TournamentError(
            f"Stopped at {spent:,} tokens. The same command with a higher --max-tokens carries on."
        )


def _tokens(script: Script) -> int:
    return script.usage.get("input_tokens", 0) + script.usage.get("output_tokens", 0)


def _publish(plan: Plan, paper: Paper, scripts: _Scripts) -> ExamResults:
    names = [contestant.name for contestant in plan.contestants]
    sat = [scripts.of(entrant) for entrant in range(len(names))]
    marked = [marking.mark(paper, each) for each in sat]
    about = {
        "name": paper.name,
        "digest": paper.digest,
        "valued_by": paper.valued_by,
        "players": paper.players,
    }
    settings = plan.settings()
    results = ExamResults(
        len(paper.positions),
        about | paper.options,
        {key: settings[key] for key in ("agents", "aids", "quacks_mcp")},
        [marking.standing_of(*each) for each in zip(plan.contestants, marked, sat, strict=True)],
        marking.comparisons_of(names, marked),
        dict(plan.left_out),
        scripts.folder,
    )
    with table(scripts.folder / "answers.csv", "utf-8" if "".join(names).isascii() else "utf-8-sig") as row:
        row(_COLUMNS)
        for name, answers in zip(names, marked, strict=True):
            for number, answer in enumerate(answers, 1):
                row([number, name, *_cells(answer)])
    # Last, because it marks the run as finished.
    with replacing(scripts.folder / "results.json") as file:
        file.write(json.dumps(results.to_data(), indent=2) + "\n")
    return results


def _cells(answer: Marked) -> list[object]:
    position, view = answer.position, answer.position.view
    moves = [move and name_of(parse_move(move), view) for move in (answer.move, position.best)]
    return [
        view.round,
        position.kind,
        round(view.explode_chance, 4),
        view.lead,
        *moves,
        answer.cost,
        answer.win_cost,
    ]
