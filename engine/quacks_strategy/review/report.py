"""A review, cut down to what fits in a chat: as plain data, and as text worded from that data."""

from __future__ import annotations

from typing import Any, Final

from quacks_engine import Record
from quacks_engine.phases import PHASE_NUMBERS
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import plural
from quacks_strategy.review.curve import win_curves
from quacks_strategy.review.judge import Fluke, Mistake, Review

Data = dict[str, Any]

WORST: Final = 5
_FITS_A_CHAT: Final = 2500  # characters, unless more mistakes are asked for
LONGEST_GAME: Final = 5000  # steps; four seats take about 1,500


def objection(record: Record, seat: int) -> str:
    """Why this seat cannot be reviewed, if it cannot."""
    if seat in record.unfollowed:
        return f"{record.names[seat]} was not followed, so the record holds none of their moves."
    if len(record.steps) > LONGEST_GAME:
        return f"A review covers at most {LONGEST_GAME:,} steps, and this record has {len(record.steps):,}."
    return ""


def summary(record: Record, seat: int, found: Review, top: int = WORST) -> Data:
    game = record.replay()
    kinds = list(dict.fromkeys([mistake.kind for mistake in found.mistakes]))
    by_kind = {kind: [mistake for mistake in found.mistakes if mistake.kind == kind] for kind in kinds}
    kinds.sort(key=lambda kind: -sum([mistake.point_cost for mistake in by_kind[kind]]))
    data: Data = {
        "player": record.names[seat],
        "finished": game.over,
        "scores": {player.name: player.score for player in game.players},
        "winners": [record.names[winner] for winner in game.winners()],
        "decisions": found.decisions,
        "mistakes": _worst(found.mistakes)[:top],
        "given_away": _total(found.mistakes),
        "by_kind": {kind: _total(by_kind[kind]) for kind in kinds},
        "luck": _luck(found.flukes),
        "win_chances": {
            "end" if played == LAST_ROUND else str(int(played) + 1): round(chance, 2)
            for played, chance in win_curves(record)[seat]
        },
        "notes": [
            "All figures are estimates. Go by the points: win chances, added move by move, do not sum to the result."
        ],
    }
    for gap in dict.fromkeys([gap for _, gap in found.unjudged]):
        rounds = ", ".join([str(round_) for round_, other in found.unjudged if other == gap])
        data["notes"].append(f"Not judged: {gap} (round {rounds}).")
    if found.rough:
        data["notes"].append(f"Rough: {'; '.join(found.rough)}.")
    if record.unfollowed:
        data["notes"].append("Friends were taken to have bags like yours, and the scores that were reported.")
        begun = range(2, game.round + (game.phase > PHASE_NUMBERS["brewing"] or game.over))
        if old := ", ".join([str(round_) for round_ in begun if str(round_) not in data["win_chances"]]):
            data["notes"].append(f"Some were old in round {old}, so leads and win chances there may be off.")
    return data


def write_summary(data: Data, *, with_moments: bool = False) -> str:
    """The moments' ids are for an assistant, who can open one for a reason that a chat has no room for."""
    explained = len(data["mistakes"])
    text = _write(data, explained, with_moments)
    while with_moments and len(text) > _FITS_A_CHAT and 1 < explained <= WORST:
        explained -= 1
        text = _write(data, explained, with_moments)
    return text


def _write(data: Data, explained: int, with_moments: bool) -> str:
    scores = ", ".join(
        [f"{name} {score}" for name, score in sorted(data["scores"].items(), key=lambda s: -s[1])]
    )
    ending = f"won by {' and '.join(data['winners'])}" if data["finished"] else "unfinished"
    lines = [f"Review for {data['player']}. {scores}: {ending}."]
    lines.append("Worst decisions:" if data["mistakes"] else "No clear mistakes.")
    for number, mistake in enumerate(data["mistakes"], 1):
        lines.append(
            f"{number}. Round {mistake['round']}, {mistake['position']}. Played: {mistake['played']}. "
            f"Better: {mistake['better']}. Cost: {write_cost(mistake)}."
        )
        lines[-1] += f" Why: {mistake['reason']}." if number <= explained else " Its moment says why."
        if "repeats" in mistake:
            lines[-1] += f" The round had {mistake['repeats']} more of this kind."
        lines[-1] += f" moment={mistake['moment']}" if with_moments else ""
        lines += [f"   {mistake['rollouts']}"] if "rollouts" in mistake else []
    total = data["given_away"]
    best = data["decisions"] - total["moves"]
    lines.append(f"Skill: {best} of {plural(data['decisions'], 'real decision')} were the best move.")
    if total["moves"]:
        lines[-1] += f" The rest, added up, gave away {write_cost(total)}."
        kinds = [
            f"{kind} {part['point_cost']:.1f} ({part['moves']})" for kind, part in data["by_kind"].items()
        ]
        lines.append(f"Points (and moves) by kind: {', '.join(kinds)}.")
    luck = data["luck"]
    lines.append(
        f"Luck of your own draws and rolls: {luck['points']:+.1f} points, {luck['win_chance']:+.1%} win chance."
    )
    lines[-1] += "".join([f" {end.capitalize()}: {luck[end]}." for end in ("best", "worst") if end in luck])
    curve = [f"{round_}: {chance:.0%}" for round_, chance in data["win_chances"].items()]
    lines += [f"Chance of winning as each round began: {', '.join(curve)}."] if curve else []
    return "\n".join([*lines, " ".join(data["notes"])])


def _worst(mistakes: list[Mistake]) -> list[Data]:
    """The same mistake, made again in the same round, teaches nothing new and is only counted."""
    worst: dict[tuple[int, str], Data] = {}
    for mistake in mistakes:
        if mistake.close:
            continue
        key = (mistake.round, mistake.kind)
        if key in worst:
            worst[key]["repeats"] = worst[key].get("repeats", 0) + 1
        else:
            worst[key] = _mistake(mistake)
    return list(worst.values())


def _mistake(mistake: Mistake) -> Data:
    return {
        "round": mistake.round,
        "kind": mistake.kind,
        "position": mistake.position,
        "played": mistake.played,
        "better": mistake.better,
        "win_cost": tidy(mistake.win_cost, 3),
        "point_cost": tidy(mistake.point_cost, 1),
        "reason": mistake.reason,
        "moment": mistake.moment,
    }


def _total(mistakes: list[Mistake]) -> Data:
    return {
        "moves": len(mistakes),
        "win_cost": tidy(sum([mistake.win_cost for mistake in mistakes]), 3),
        "point_cost": tidy(sum([mistake.point_cost for mistake in mistakes]), 1),
    }


def _luck(flukes: list[Fluke]) -> Data:
    luck: Data = {
        "win_chance": tidy(sum([fluke.win_chance for fluke in flukes]), 3),
        "points": tidy(sum([fluke.points for fluke in flukes]), 1),
    }
    plain = [each for each in flukes if each.win_chance * each.points >= 0]  # good or bad by both measures
    ordered = sorted(plain, key=lambda fluke: fluke.weight)
    for end, sign, fluke in [("best", 1, f) for f in ordered[-1:]] + [("worst", -1, f) for f in ordered[:1]]:
        if sign * fluke.weight > 0:
            luck[end] = (
                f"round {fluke.round}, {fluke.what} ({fluke.points:+.1f} points, {fluke.win_chance:+.1%} win chance)"
            )
    return luck


def write_cost(part: Data) -> str:
    """A move can score more on average and still win less often."""
    points, chance = part["point_cost"], f"{part['win_cost']:.1%} win chance"
    return f"{points:.1f} points, {chance}" if points >= 0 else f"{chance}, despite {-points:.1f} more points"


def tidy(number: float, digits: int) -> float:
    return round(number, digits) + 0.0  # never minus zero
