"""What `master` gives away, and where, judged by playing its options out.

PYTHONPATH=build/compiled python benchmarks/rollouts.py [ROW ...] [--decisions 500] [--keep FILE]

Decisions are sampled from self-play, equally of each kind. `master`'s move is played out against its runner-up and,
in the shop, against the best basket with a colour that it passed over. One decision's rollouts are too noisy to
say which move is right. So for each kind, the rollouts' gaps are fitted to `master`'s, and their scatter beyond
their own noise is `master`'s error. The loss is what a player without that error would gain, on average.
"""

import argparse
import json
import os
import random
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import NormalDist, fmean, variance

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from strength import ROWS

from quacks_engine import DRAW, STOP, Dealer, Game, Options, View, advance
from quacks_engine.evaluation import EXPLOSION
from quacks_strategy.advice import is_close
from quacks_strategy.advice.names import name_of
from quacks_strategy.bots.master import Master, draws_freely
from quacks_strategy.rollout.options import Rollout, interval
from quacks_strategy.search.analysis import analyze

KINDS = ["draw or stop", "flask", "shop", "rubies", "explosion", "cards and chips", "last round"]
NORMAL = NormalDist()


def kind_of(view):
    if view.round == 9:
        return "last round"
    if view.kind == "brew":
        return "flask" if view.can_flask else "draw or stop"
    if view.source is EXPLOSION:
        return "explosion"
    return {"buy": "shop", "rubies": "rubies"}.get(view.kind, "cards and chips")


class Watched:
    """`master`, keeping each real decision and its move."""

    def __init__(self):
        self.bot, self.seen = Master(), defaultdict(list)

    def choose(self, view):
        move = self.bot.choose(view)
        is_free = draws_freely(view, 1) or (view.legal_moves() == [DRAW, STOP] and not view.explode_chance)
        if len(view.legal_moves()) > 1 and not is_free:
            self.seen[kind_of(view)].append((View(view.game(), view.seat), move))
        return move


def judge(view, move, games, rounds, dice):
    """For each rival move, its gap to `master`'s in chance of winning: as rated, and as played out."""
    games *= 5 if view.round == 9 else 1  # its rollouts are the shortest and the noisiest
    ratings = {rating.move: rating for rating in analyze(view)}
    others = [other for other in ratings if other != move]
    rivals = others[:1]
    if passed := sorted(
        {chip.colour for other in others for chip in other.chips} - {chip.colour for chip in move.chips}
    ):
        colour = dice.choice(passed)
        rivals.append(next(other for other in others if colour in [chip.colour for chip in other.chips]))
    rollout = Rollout(view, list(dict.fromkeys([move, *rivals])), rounds, str(dice.random())).play(games)
    found = []
    for other in rollout.moves[1:]:
        wins, leads = (np.subtract(table[other], table[move]) for table in (rollout.wins, rollout.leads))
        found.append(
            {
                "round": view.round,
                "played": name_of(move, view),
                "other": name_of(other, view),
                "runner_up": other == rivals[0],
                "new": sorted({chip.colour for chip in other.chips} - {chip.colour for chip in move.chips}),
                "close": is_close(ratings[move], ratings[other]),
                "chance": ratings[move].win_chance,
                "rated": ratings[other].win_chance - ratings[move].win_chance,
                "rated_points": ratings[other].expected_score - ratings[move].expected_score,
                "gap": fmean(wins),
                "noise": variance(wins) / games,
                "lead": fmean(leads),
                "lead_noise": variance(leads) / games,
            }
        )
    return found


def fit(rows):
    """The true gap of each row, as a normal distribution given `master`'s rating alone."""
    rated, gap, noise = (np.array([row[name] for row in rows]) for name in ("rated", "gap", "noise"))
    # Errors in points count for most in an open game, and for little in one that is decided.
    scale = np.array([row["chance"] * (1 - row["chance"]) + 0.02 for row in rows])
    known = np.stack([rated / scale, np.ones(len(rows))], axis=1)
    weights = 1 / np.sqrt(1 + (known[:, 0] / 0.2) ** 2)  # close decisions are the ones that can go wrong
    line = np.linalg.lstsq(known * weights[:, None], gap / scale * weights, rcond=None)[0]
    scatter = np.average((gap / scale - known @ line) ** 2 - noise / scale**2, weights=weights**2)
    return scale * (known @ line), scale * max(scatter, 1e-12) ** 0.5


def loss(rows):
    """The mean of the gap where it is positive, for each decision."""
    parts = [
        sd * NORMAL.pdf(mean / sd) + mean * NORMAL.cdf(mean / sd) for mean, sd in zip(*fit(rows), strict=True)
    ]
    return sum(parts) / sum(row["runner_up"] for row in rows)


def report(rows, a_game):
    dice, totals = random.Random(0), np.zeros(200)
    print(
        f"{'kind':16} {'sampled':>7} {'a game':>7} {'rated gap':>10} {'played out':>16} {'lost a game':>20}"
    )
    for kind in KINDS:
        if own := [row for row in rows if row["kind"] == kind]:
            again = a_game[kind] * np.array([loss(dice.choices(own, k=len(own))) for _ in totals])
            totals += again
            gap, (low, high) = interval([row["gap"] for row in own]), np.quantile(again, [0.025, 0.975])
            print(
                f"{kind:16} {sum(row['runner_up'] for row in own):7} {a_game[kind]:7.1f}"
                f" {fmean(row['rated'] for row in own):10.2%} {gap.mean:8.2%} ± {gap.error:5.2%}"
                f" {a_game[kind] * loss(own):6.2%} ({low:.2%}-{high:.2%})"
            )
    print(
        "Chance of winning lost in a game: {1:.1%} ({0:.1%} to {2:.1%}).".format(
            *np.quantile(totals, [0.025, 0.5, 0.975])
        )
    )
    for close in (True, False):
        own = [row for row in rows if row["runner_up"] and row["close"] == close]
        wrong = fmean(NORMAL.cdf(mean / sd) for mean, sd in zip(*fit(own), strict=True))
        print(
            f"{len(own)} decisions {'too close to call' if close else 'called'}: the other is better in {wrong:.0%}."
        )
    print("Forced into the basket, a colour does better than rated by:")
    for colour, count in Counter(colour for row in rows for colour in row["new"]).most_common():
        if count > 4:
            mean, error = interval([row["gap"] - row["rated"] for row in rows if colour in row["new"]])
            print(f"  {colour:9} {mean:+.2%} ± {error:.2%} ({count} baskets)")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "rows", nargs="*", metavar="ROW", default=["set1", "set4", "random", "tubes"], help=", ".join(ROWS)
    )
    parser.add_argument("--decisions", type=int, default=504)
    parser.add_argument("--games", type=int, default=12, help="rollouts of each move")
    parser.add_argument(
        "--rounds", type=int, default=1, help="played after the current one; 8 reaches the end"
    )
    parser.add_argument("--seed", default="1")
    parser.add_argument("--keep", type=Path, help="a file of the decisions so far, to carry on from")
    arguments = parser.parse_args()
    kept = arguments.keep.read_text().splitlines() if arguments.keep and arguments.keep.exists() else []
    games = [json.loads(line) for line in kept]
    while sum(row["runner_up"] for game in games for row in game["rows"]) < arguments.decisions:
        seed = f"rollouts/{arguments.seed}/{len(games)}"
        name = arguments.rows[len(games) % len(arguments.rows)]
        _, seats, options, _ = ROWS[name]
        watched, dice = Watched(), random.Random(seed)
        advance(Game("ABCDE"[:seats], Options(**options), events=False), Dealer(seed), [watched] * seats)
        rows = [
            row | {"kind": kind, "row": name}
            for kind, seen in sorted(watched.seen.items())
            for row in judge(*dice.choice(seen), arguments.games, arguments.rounds, dice)
        ]
        games.append({"counts": {kind: len(watched.seen[kind]) / seats for kind in KINDS}, "rows": rows})
        if arguments.keep:
            with arguments.keep.open("a") as file:
                print(json.dumps(games[-1]), file=file)
    a_game = {kind: fmean(game["counts"][kind] for game in games) for kind in KINDS}
    report([row for game in games for row in game["rows"]], a_game)
    print(f"{time.process_time():.0f} CPU seconds.")


if __name__ == "__main__":
    main()
