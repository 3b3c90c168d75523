"""A comparison in words. It leads with what is shown, and never puts a plain result down to luck."""

from __future__ import annotations

from typing import Final

from quacks_engine.text.amounts import plural
from quacks_mcp.arena.results import FEWEST_SEEDS, Comparison, Interval

SMALLEST_GAP: Final = 0.01  # in win share: nobody is told to chase less


def statement_of(pair: Comparison, *, winless: bool, new_run: int, forfeits: dict[str, int]) -> str:
    if pair.more_games is None and not pair.real:
        return f"{pair.ahead} and {pair.behind} had exactly the same wins and points on every seed."
    sentences = [_finding(pair, winless)]
    if pair.points_lost_real and pair.points_lost_gap is not None:
        sign = 1 if pair.points_lost_gap > 0 else -1
        fewer = gap_words(pair.points_lost_gap, pair.points_lost_gap_interval, sign, "points a game", ".1f")
        sentences.append(f"{_sides(pair, sign)[0]} decides better: it gives away less, by {fewer}.")
    sentences += forfeit_words(forfeits)
    if pair.better is None and not winless and pair.seeds >= FEWEST_SEEDS:
        gap = "a gap in wins of that size" if pair.win_share_gap >= SMALLEST_GAP else "a gap of 1 win in 100"
        sentences.append(f"It would take a new run of about {new_run:,} games to show {gap}.")
    return " ".join(sentences)


def forfeit_words(forfeits: dict[str, int]) -> list[str]:
    return [f"{name} forfeited {plural(count, 'game')}." for name, count in forfeits.items() if count]


def _finding(pair: Comparison, winless: bool) -> str:
    sign = _leader(pair)
    first, second = _sides(pair, sign)
    wins = gap_words(pair.win_share_gap, pair.win_share_gap_interval, sign * 100, "wins in 100 games")
    points = gap_words(pair.score_gap, pair.score_gap_interval, sign, "points a game")
    places = gap_words(pair.rank_gap, pair.rank_gap_interval, sign, "places a game", "+z.2f")
    above = pair.above if sign > 0 else pair.below
    finishes = (
        f"finished higher in {above:,} of their {plural(pair.met, 'meeting')}"
        if pair.met
        else f"gained {places}"
    )
    if pair.real:
        return f"{first} is better than {second}: {wins} and {points}."
    aside = "Neither won a game." if winless else f"The gap in wins is no proof by itself: {wins}."
    if not winless and _side_of(pair.win_share_gap_interval) == sign:
        aside = f"It leads by {wins}, which falls short of proof among all the comparisons made."
    if pair.rank_real:
        # Meetings can be few, or go the other way, where both mostly played others.
        shown = finishes if 2 * above > pair.met else f"gained {places}"
        return f"{first} is better than {second}: it {shown}, with {points}. {aside}"
    if pair.score_real:
        return f"{first} scores more than {second}, {points}, and {finishes}. {aside}"
    facts = f"{finishes}, with {points} and {'no win for either' if winless else wins}"
    if pair.seeds < FEWEST_SEEDS:
        seen = f"it {finishes}, with" if pair.met else "they never met, and it had"
        seen += f" {sign * pair.score_gap:+z.1f} points a game"
        return f"Too few games for a verdict on {first} against {second}: {seen}, but on {plural(pair.seeds, 'seed')}."
    intervals = (pair.win_share_gap_interval, pair.rank_gap_interval, pair.score_gap_interval)
    if any([_side_of(interval) == sign for interval in intervals]):
        return (
            f"{first} leads {second}: it {facts}. That falls short of proof, among all the comparisons made."
        )
    return f"{first} and {second} are too close to call: {wins} and {points} could be luck."


def _leader(pair: Comparison) -> int:
    """1 if the strongest evidence is for `ahead`, which may have won more games by chance; otherwise -1."""
    shown = [(pair.real, 1.0), (pair.rank_real, pair.rank_gap), (pair.score_real, pair.score_gap)]
    intervals = (pair.win_share_gap_interval, pair.rank_gap_interval, pair.score_gap_interval)
    signs = [gap for real, gap in shown if real] + [_side_of(interval) for interval in intervals]
    return 1 if next(filter(None, signs), 1) > 0 else -1


def _side_of(interval: Interval) -> int:
    return 0 if interval is None else (interval[0] > 0) - (interval[1] < 0)


def _sides(pair: Comparison, sign: int) -> tuple[str, str]:
    return (pair.ahead, pair.behind) if sign > 0 else (pair.behind, pair.ahead)


def gap_words(size: float, interval: Interval, scale: int, unit: str, form: str = "+z.1f") -> str:
    ends = " to ".join([f"{end:{form}}" for end in sorted([end * scale for end in interval or ()])])
    return f"{size * scale:{form}} {unit}{f' ({ends})' if ends else ''}"
