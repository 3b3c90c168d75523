"""How someone's play has gone over many games: as plain data, and as text worded from that data."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean, variance
from typing import Any, Final

from quacks_engine.text.amounts import plural
from quacks_strategy.review.decisions import TOO_LONG, TOO_SOON
from quacks_strategy.review.report import Data, tidy, write_cost

RECENT: Final = 20  # games, in which a habit is looked for
_LEAST_FOR_A_TREND: Final = 4
_SURE: Final = 2.5  # standard errors; more than the usual 2, since there may be few games
_STAGE: Final = 3  # rounds
_HABITS: Final = {
    TOO_SOON: "stop too soon",
    TOO_LONG: "draw too long",
    "flask": "misjudge the flask",
    "buying": "buy the wrong chips",
    "rubies": "spend rubies badly",
    "points or coins": "choose wrongly between points and coins",
}
_TRENDS: Final = {"better": "you are improving", "worse": "you are slipping", "unclear": "no clear change"}


def progress(reviews: Mapping[str, Data], top: int) -> Data:
    """From kept reviews by their games' names, oldest first. Costs and luck are means for a game."""
    count, summaries = len(reviews), [review["summary"] for review in reviews.values()]
    faults = [fault for review in reviews.values() for fault in review["faults"]]
    by_kind = defaultdict(list)
    for fault in faults:
        by_kind[fault[1]].append(fault)
    kinds = {kind: _a_game(part, count) for kind, part in by_kind.items()}
    history = [_in_brief(name, review["summary"]) for name, review in reviews.items()]
    recent = dict(list(reviews.items())[-RECENT:])
    data: Data = {
        "games": count,
        "won": sum([game["won"] for game in history]),
        "decisions": sum([each["decisions"] for each in summaries]),
        "best_moves": sum([each["decisions"] for each in summaries]) - len(faults),
        "given_away": _a_game(faults, count),
        "by_kind": dict(sorted(kinds.items(), key=lambda pair: -pair[1]["point_cost"])),
        "luck": {"points": tidy(sum([game["luck"] for game in history]) / max(count, 1), 1)},
        "mistakes": _worst(recent)[:top],
        "history": history,
    }
    found = {"trend": _trend([game["points"] for game in history]), "habit": _habit(list(recent.values()))}
    return data | {key: value for key, value in found.items() if value}


def _in_brief(name: str, summary: Data) -> Data:
    return {
        "game": name,
        "points": summary["given_away"]["point_cost"],
        "luck": summary["luck"]["points"],
        "score": summary["scores"][summary["player"]],
        "won": summary["player"] in summary["winners"],
    }


def _a_game(faults: list[list[Any]], games: int) -> Data:
    games = max(games, 1)
    return {
        "moves": tidy(len(faults) / games, 1),
        "win_cost": tidy(sum([fault[3] for fault in faults]) / games, 3),
        "point_cost": tidy(sum([fault[2] for fault in faults]) / games, 1),
    }


def _worst(reviews: Mapping[str, Data]) -> list[Data]:
    mistakes = [
        {"game": name} | {key: value for key, value in mistake.items() if key not in ("reason", "repeats")}
        for name, review in reviews.items()
        for mistake in review["summary"]["mistakes"][:1]
    ]
    return sorted(mistakes, key=lambda mistake: -mistake["point_cost"])


def _trend(points: list[float]) -> Data:
    """The later half of the games against the earlier."""
    if len(points) < 2:
        return {}
    half = len(points) // 2
    earlier, recent = points[:-half], points[-half:]
    change, direction = fmean(recent) - fmean(earlier), "unclear"
    if len(points) >= _LEAST_FOR_A_TREND:
        error = (variance(earlier) / len(earlier) + variance(recent) / half) ** 0.5
        if abs(change) > _SURE * error:
            direction = "better" if change < 0 else "worse"
    return {
        "earlier": tidy(fmean(earlier), 1),
        "recent": tidy(fmean(recent), 1),
        "games": half,
        "direction": direction,
    }


def _habit(reviews: list[Data]) -> str:
    costs: dict[tuple[str, int], float] = defaultdict(float)
    for review in reviews:
        for round_, kind, points, _ in review["faults"]:
            costs[kind, (round_ - 1) // _STAGE] += points / len(reviews)
    (kind, stage), points = max(costs.items(), key=lambda pair: pair[1], default=(("", 0), 0.0))
    if points < 0.1:
        return ""
    if kind == "patients":  # picked once, before round 1
        return f"you pick the wrong patient: {points:.1f} points a game"
    habit, first = _HABITS.get(kind, f"go wrong with {kind}"), stage * _STAGE + 1
    return f"you {habit} in rounds {first} to {first + _STAGE - 1}: {points:.1f} points a game"


def write_progress(data: Data) -> list[str]:
    if not data["games"]:
        return [f"Progress ({data['player']}): no finished game has been reviewed yet.", *_write_rest(data)]
    lines = [
        f"Progress ({data['player']}): {plural(data['games'], 'finished game')}, {data['won']} won.",
        f"Given away: {data['given_away']['point_cost']:.1f} points a game. "
        f"{data['best_moves']:,} of {data['decisions']:,} real decisions were the best move.",
    ]
    if trend := data.get("trend"):
        latest = plural(trend["games"], "game").removeprefix("1 ")
        lines.append(
            f"Trend: {trend['recent']:.1f} in the latest {latest}, "
            f"{trend['earlier']:.1f} before: {_TRENDS[trend['direction']]}."
        )
    if "habit" in data:
        lately = f" in the last {RECENT} games" if data["games"] > RECENT else ""
        lately += f" in only {plural(data['games'], 'game')}" if data["games"] < _LEAST_FOR_A_TREND else ""
        lines.append(f"The habit that costs most{lately}: {data['habit']}.")
    costly = {kind: part for kind, part in data["by_kind"].items() if part["point_cost"]}
    if kinds := ", ".join([f"{kind} {part['point_cost']:.1f}" for kind, part in costly.items()]):
        lines.append(f"Points a game, by kind: {kinds}.")
    lines.append(f"Luck, counted apart: {data['luck']['points']:+.1f} points a game.")
    lines += ["The worst decisions of recent games:"] if data["mistakes"] else []
    lines += [
        f"- {each['game']}, round {each['round']}, {each['position']}. Played: {each['played']}. "
        f"Better: {each['better']}. Cost: {write_cost(each)}."
        + (f" seat={each['seat']} moment={each['moment']}" if "seat" in each else "")
        for each in data["mistakes"]
    ]
    return lines + _write_rest(data)


def _write_rest(data: Data) -> list[str]:
    lines, puzzles = [], data["puzzles"]
    parts = [f"{puzzles['correct']} of {puzzles['answered']} right"] if puzzles["answered"] else []
    parts += [f"{plural(puzzles['waiting'], 'mistake')} of your own to try"] if puzzles["waiting"] else []
    lines += [f"Puzzles: {'; '.join(parts)}."] if parts else []
    if apart := ", ".join([f"{whose} {count}" for whose, count in data["kept_apart"].items()]):
        lines.append(f"Games kept apart, by player: {apart}.")
    return [*lines, " ".join(data["notes"])]
