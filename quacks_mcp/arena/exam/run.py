"""Has the entrants sit an exam, and writes its results."""

from __future__ import annotations

import hashlib
import itertools
from dataclasses import replace
from pathlib import Path
from typing import Final

from quacks_engine import parse_move
from quacks_mcp.arena.admission import options_of, screen
from quacks_mcp.arena.errors import GameStopped, TournamentError
from quacks_mcp.arena.exam import marking
from quacks_mcp.arena.exam.marking import ExamResults, Marked
from quacks_mcp.arena.exam.paper import Paper
from quacks_mcp.arena.exam.scripts import SCRIPTS, Scripts, keys_of
from quacks_mcp.arena.exam.sitting import Script, Sitting
from quacks_mcp.arena.output.files import sheet, write_json
from quacks_mcp.arena.output.terminal import Commentary
from quacks_mcp.arena.plan import MODEL, Plan, tokens_in
from quacks_mcp.arena.running.dispatch import do_all
from quacks_mcp.arena.running.referee import this_version
from quacks_mcp.arena.running.venues import check_entrants, open_venue
from quacks_mcp.arena.settings import Tournament
from quacks_mcp.tables.storage.places import tournaments_folder
from quacks_strategy.advice.names import name_of

SEATS: Final = 4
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
    keys = keys_of(plan, paper)
    folder = tournament.out or _own_folder(keys)
    try:
        if not (folder / SCRIPTS).is_dir() and any(
            map(Path.exists, [folder / "results.json", folder / "answers.csv"])
        ):
            raise TournamentError(
                f"{folder} holds other results, which would be overwritten. Choose another --out."
            )
        scripts = Scripts(folder, keys, paper)
        if any(scripts.missing()):
            _sit(tournament, plan, scripts, Commentary(not progress, "answers"))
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


def _own_folder(keys: list[str]) -> Path:
    """An unfinished run of the same command, or else a new folder."""
    mark = hashlib.sha256("".join(keys).encode()).hexdigest()[:8]
    folders = (tournaments_folder() / f"exam-{mark}-{run}" for run in itertools.count(1))
    return next(folder for folder in folders if not (folder / "results.json").exists())


def _sit(tournament: Tournament, plan: Plan, scripts: Scripts, commentary: Commentary) -> None:
    total, left = [sum([len(each.games) for each in some]) for some in (scripts.sittings, scripts.missing())]
    models = [place for place, contestant in enumerate(plan.contestants) if contestant.kind == MODEL]
    spent = sum([tokens_in(script.usage) for model in models for script in scripts.of(model)])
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
        commentary.say(f"Collecting {left:,} answers in {scripts.folder}")
        with commentary.following([], total - left, total):
            for opening in (True, False):
                due = [sitting for sitting in scripts.missing() if (sitting.first == 0) == opening]
                for sitting in [sitting for sitting in due if sitting.entrant in absent]:
                    scripts.keep(sitting, Script([None] * len(sitting.games)))
                present = (sitting for sitting in due if sitting.entrant not in absent)
                for sitting, script in do_all(venue, filter(affordable, present)):
                    scripts.keep(sitting, script)
                    commentary.advance(len(sitting.games))
                    spent += tokens_in(script.usage)
                    if opening and not any(script.moves) and len(script.faults) < len(script.moves):
                        absent.add(sitting.entrant)
    if any(scripts.missing()):
        raise TournamentError(
            f"Stopped at {spent:,} tokens. The same command with a higher --max-tokens carries on."
        )


def _publish(plan: Plan, paper: Paper, scripts: Scripts) -> ExamResults:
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
    with sheet(scripts.folder / "answers.csv", names) as row:
        row(_COLUMNS)
        for name, answers in zip(names, marked, strict=True):
            for number, answer in enumerate(answers, 1):
                row([number, name, *_cells(answer)])
    # Last, because it marks the run as finished.
    write_json(scripts.folder / "results.json", results.to_data())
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
